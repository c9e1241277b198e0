"""Who is playing: users, their names, guests and invitations."""
