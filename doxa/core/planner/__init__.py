"""The planner. It applies the rules of time and belief to the part of a space that one write reaches."""
