"""The admin: special deals and moderation."""
