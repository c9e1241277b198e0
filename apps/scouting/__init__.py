"""Evidence, for staff alone, of who knew a daily's hidden cards."""
