"""The file formats. Each reader gives rows, and `formats.py` picks the reader for a file."""
