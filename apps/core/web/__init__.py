"""What every page and API route has in common: bodies, refusals, links and the schema."""
