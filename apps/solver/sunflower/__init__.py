"""Mount Sunflower, searched within a budget."""
