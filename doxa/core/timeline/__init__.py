"""The rules of time: which statements are rivals, how long each lasts, and how statements become claims."""
