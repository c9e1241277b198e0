"""What every app stands on: the clock, refusals, limits, sockets and the server."""
