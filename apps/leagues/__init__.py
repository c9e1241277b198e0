"""Private leagues and their boards."""
