"""Speed, memory and win rates of the solvers. Run `python -m benchmarks.solver --help`."""
