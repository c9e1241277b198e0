"""Deals and their windows: dailies and specials."""
