"""Claims that a model finds to follow from a sentence: which are worth asking it about, and which to keep."""
