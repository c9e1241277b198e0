"""Live races: their lobbies, rounds and standings."""
