"""The service under load, on real servers on loopback. docs/performance.md has the results."""
