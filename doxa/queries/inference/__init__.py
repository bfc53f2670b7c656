"""What follows from the stored claims by the ontology, and what goes against it."""
