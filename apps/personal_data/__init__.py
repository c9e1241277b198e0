"""All that the site holds of one player: downloading it, and deleting it."""
