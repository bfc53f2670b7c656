"""Pure rules about text: its words and sentences, the dates and numbers in it, screening and extraction."""
