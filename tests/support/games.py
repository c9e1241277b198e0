"""The games that the tests have winning lines for, and so offer. A new game is not yet one."""

OFFERED = {"DAILY_SUMMIT_GAMES": "summit,sunflower"}
