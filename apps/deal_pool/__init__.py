"""Secret deals that the solver has proved winnable, kept ready for use."""
