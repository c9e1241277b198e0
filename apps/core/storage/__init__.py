"""Ways of using the database and the cache."""
