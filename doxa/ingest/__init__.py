"""The one write path: read files, admit statements, plan, commit."""
