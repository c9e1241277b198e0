"""The solver's reviews and hints, asked for by players and computed in Celery."""
