"""The fields of Query and Space."""
