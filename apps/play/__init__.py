"""Attempts: start, move, end."""
