"""What the site calls itself, and its logo."""

NAME = "Daily Summit"
# Static files, by their size in pixels. `frontend/tools/icons.py` draws them.
ICONS = {192: "art/icon-192.png", 512: "art/icon-512.png"}
MASKABLE_ICON = "art/icon-maskable.png"
APPLE_ICON = "art/icon-apple.png"
