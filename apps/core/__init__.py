"""What every app uses. It knows nothing of games or players."""
