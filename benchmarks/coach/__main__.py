import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

SECTIONS = {
    "vectors": (120, "Summit's costs against an independent exact search"),
    "summit": (200, "Summit's luck, expert bot, evidence of scouting, CPU and memory"),
    "sunflower": (200, "whom Mount Sunflower's coach blames, and what it costs"),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.coach",
        epilog=" ".join(f"{name}: {about}." for name, (_, about) in SECTIONS.items()),
    )
    parser.add_argument("section", nargs="?", choices=SECTIONS, help="all of them by default")
    parser.add_argument("--games", type=int, help="how many seeded deals to use")
    options = parser.parse_args()
    missed = []
    for section in [options.section] if options.section else SECTIONS:
        # A process each, so that peak memory belongs to that section alone.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            games = options.games or SECTIONS[section][0]
            run = import_module(f"benchmarks.coach.{section}").run
            if not process.submit(run, games).result():
                missed.append(section)
    if missed:
        sys.exit(f"\nMissed a target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
