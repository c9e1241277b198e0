"""Logs, metrics, and the reporting of outages."""
