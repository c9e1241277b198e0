"""A player's own mistakes, served back as one-move puzzles."""
