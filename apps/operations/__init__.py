"""An operator's tools: the commands, upkeep, audit, backups and health."""
