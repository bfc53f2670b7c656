"""Creating and dropping spaces, and keeping them in order: heads, retention and upgrades."""
