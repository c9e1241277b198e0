"""Keeps strangers out of a private site. A stranger is anyone who is not signed in."""
