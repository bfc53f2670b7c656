"""The one write path: lock a space, admit statements, plan, and store the commit."""
