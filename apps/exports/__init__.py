"""Standings to take away: as a text for a chat, and as a file for a spreadsheet."""
