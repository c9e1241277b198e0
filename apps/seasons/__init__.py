"""A league's seasons, their tables and their champions."""
