"""The textbook ways, which the service is measured against."""
