"""Runs real sites as processes and plays on them, for the stack tests and the benchmarks."""
