"""Reads Markdown, plain text, PDF and docx, and folders of them."""
