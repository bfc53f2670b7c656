"""Turtle in, property behaviours out."""
