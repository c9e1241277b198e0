import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.solver.measures import run_section

SECTIONS = {
    "par": (3, "Summit's par, compiled and in plain Python"),
    "summit": (1_000, "Summit's winnable share and difficulty"),
    "sunflower": (1_000, "the same for Mount Sunflower, and how many deals are decided"),
    "bots": (500, "how the racing bots of each strength do, and what a race's deal costs"),
    "choices": (200, "what winnable and easy free deals cost, and how much easier they are"),
    "service": (20, "start-up, appraisals, reviews and hints"),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.solver",
        epilog=" ".join(f"{name}: {about}." for name, (_, about) in SECTIONS.items()),
    )
    parser.add_argument("section", nargs="?", choices=SECTIONS, help="all of them by default")
    parser.add_argument("--deals", type=int, help="how many seeded deals to use")
    options = parser.parse_args()
    for section in [options.section] if options.section else SECTIONS:
        # A process each, so that peak memory and start-up belong to that section alone.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            process.submit(run_section, section, options.deals or SECTIONS[section][0]).result()


if __name__ == "__main__":
    main()
