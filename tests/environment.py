"""Points the settings at throwaway parts. Loaded as a plugin, so it runs before Django does."""
