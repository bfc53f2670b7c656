"""Finding what is relevant to a question and still true."""
