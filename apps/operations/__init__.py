"""What spans the apps: upkeep, a player's data, audit, and the commands."""
