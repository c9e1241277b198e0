"""Summit Solitaire, solved exactly."""
