"""The profile page of a player with 10,000 games, against that of a player with 100.

Run as `python -m benchmarks.profile`. With TEST_DATABASE=postgresql it starts a throwaway server.
"""

import sys
from statistics import median
from time import perf_counter

import django

import tests.environment  # noqa: F401  Points the settings at a throwaway data folder.

SIZES = {"newcomer": 100, "veteran": 10_000}
# The veteran has played every daily of these days, and the newcomer the same share of their games.
DAYS = 365
ROUNDS = 40
TARGET = 2.0


def make_players() -> None:
    from apps.accounts.models import User
    from tests.pages.histories import give_history, past_dailies

    dailies = past_dailies(DAYS)
    for name, games in SIZES.items():
        ranked = len(dailies) * games // max(SIZES.values())
        give_history(User.objects.create_user(name), dailies[:ranked], free=games - ranked)


def median_milliseconds(query: str) -> list[float]:
    """The players take turns, so that a busy moment slows both."""
    from django.test import Client

    client = Client(headers={"Host": "localhost"})
    times: dict[str, list[float]] = {name: [] for name in SIZES}
    for _ in range(ROUNDS):
        for name, taken in times.items():
            start = perf_counter()
            response = client.get(f"/players/{name}/{query}")
            taken.append(1_000 * (perf_counter() - start))
            assert response.status_code == 200
    return [median(taken) for taken in times.values()]


def main() -> None:
    django.setup()
    from django.core.management import call_command
    from django.db import connection

    call_command("migrate", verbosity=0)
    make_players()
    print(f"Median of {ROUNDS} requests on {connection.vendor}; the target is at most {TARGET}x.")
    print(f"{'Games shown':<12}{'100 games':>12}{'10,000 games':>15}{'Ratio':>8}")
    ratios = []
    for scope in ("all", "ranked", "free"):
        few, many = median_milliseconds(f"?scope={scope}")
        ratios.append(many / few)
        print(f"{scope:<12}{few:>9.1f} ms{many:>12.1f} ms{ratios[-1]:>7.2f}x")
    sys.exit(max(ratios) > TARGET)


if __name__ == "__main__":
    main()
