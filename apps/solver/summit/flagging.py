"""When evidence is enough to show to a moderator. A web process may import this."""

DAILIES = 5
FLAGGED_FROM = 4
