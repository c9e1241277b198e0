import argparse
import os
import platform
import subprocess
import sys
from itertools import takewhile

BENCHMARKS = {
    "moves": "service.moves",
    "long-game": "service.long_game",
    "broadcast": "service.broadcast",
    "ranks": "service.ranks",
    "crowded": "service.crowded",
    "visit": "service.visit",
    "burst": "service.burst",
    "bystander": "service.bystander",
    "scale": "service.scale",
    "finishing": "service.finishing",
    "rush": "service.rush",
    "race": "service.race",
    "solving": "service.solving",
    "first-start": "service.first_start",
    "profile": "profile",
    "league": "league",
    "solver": "solver",
    "coach": "coach",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        epilog="Options after the names go to each benchmark. `visit --help` lists its own.",
    )
    parser.add_argument("names", nargs="*", help=f"of {', '.join(BENCHMARKS)}; all by default")
    words = list(takewhile(lambda word: not word.startswith("-"), sys.argv[1:]))
    options = sys.argv[1 + len(words) :]
    names = parser.parse_args(words or options).names or list(BENCHMARKS)
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    print(
        f"Python {platform.python_version()}, {os.cpu_count()} cores, "
        f"load {os.getloadavg()[0]:.1f}",
        flush=True,
    )
    commands = {
        name: [sys.executable, "-m", f"benchmarks.{BENCHMARKS[name]}", *options] for name in names
    }
    if failed := [name for name in names if subprocess.run(commands[name]).returncode]:
        sys.exit(f"\nFailed, or missed a target: {', '.join(failed)}")


if __name__ == "__main__":
    main()
