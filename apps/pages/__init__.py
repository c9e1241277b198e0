"""HTML views, templates and static files."""
