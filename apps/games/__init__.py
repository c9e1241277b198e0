"""What the site knows of each game: its ranking, its charts, its words and its templates."""
