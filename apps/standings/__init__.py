"""Leaderboards, statistics and streaks, all derived from finished attempts."""
