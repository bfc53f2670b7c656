"""What each mutation does, as a job for the write path. A new mutation starts here."""
