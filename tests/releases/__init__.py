"""What each release offered and stored. docs/releases.md describes these files."""
