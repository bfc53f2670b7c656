"""A space as a folder of Markdown notes for Obsidian."""
