"""The process that runs the local models, and the client of a language model."""
