"""How right the coach is, and what it costs."""
