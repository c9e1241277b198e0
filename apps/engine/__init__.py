"""The rules of both games, in plain Python."""
