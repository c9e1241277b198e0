from collections import Counter
from statistics import mean, quantiles

from apps.solver.difficulty import DIFFICULTIES, difficulty_of


def difficulty_rows(game: str, win_rates: list[float]) -> list[tuple[str, str]]:
    """`win_rates` are the simple player's, on the winnable deals."""
    labels = Counter(difficulty_of(game, rate) for rate in win_rates)
    return [
        ("simple player's mean win rate", f"{mean(win_rates):.1%}"),
        ("its terciles", ", ".join(f"{cut:.4f}" for cut in quantiles(win_rates, n=3))),
        *((label, f"{labels[label] / len(win_rates):.1%}") for label in DIFFICULTIES),
    ]
