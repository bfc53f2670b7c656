"""Claims from English, by the phrasings that an ontology declares."""
