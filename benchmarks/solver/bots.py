"""How the racing bots do on deals such as races get, which are those proved winnable."""

from itertools import pairwise
from statistics import mean, median, stdev

from apps.engine.games import GAMES
from apps.engine.playthrough import Playthrough
from apps.solver.appraisal import find_winnable
from apps.solver.bots import STRENGTHS, race_line
from apps.solver.games import SOLVERS
from apps.solver.solve import warm_up
from benchmarks.solver.measures import decks, print_table, share, timed

TIMED_DEALS = 30


def report(deals: int) -> None:
    warm_up()
    for game in GAMES:
        _report_on(game, deals)


def _report_on(game: str, deals: int) -> None:
    ends: dict[str, list[Playthrough]] = {strength: [] for strength in STRENGTHS}
    bot_seconds = []
    for deck in decks(game, deals):
        start = Playthrough.start(game, deck, practice=False)
        if SOLVERS[game].confirmed_solution(start.position, quick=True).winnable:
            lines = [timed(race_line, game, deck, strength) for strength in STRENGTHS]
            bot_seconds.append(sum(seconds for _, seconds in lines))
            for strength, (line, _) in zip(STRENGTHS, lines, strict=True):
                ends[strength].append(start.play_all(line))

    count = len(bot_seconds)
    scores = {strength: [end.position.score for end in ends[strength]] for strength in STRENGTHS}
    against = {STRENGTHS[0]: ""}
    for weaker, strength in pairwise(STRENGTHS):
        leads = [a - b for a, b in zip(scores[strength], scores[weaker], strict=True)]
        ahead, behind = (sum(lead * sign > 0 for lead in leads) / count for sign in (1, -1))
        against[strength] = f"{ahead:.0%} higher, {behind:.0%} lower"
    rows = [
        (
            strength,
            f"{mean(scores[strength]):,.1f} ± {stdev(scores[strength]) / count**0.5:.1f}",
            share(sum(end.position.won for end in ends[strength]), count),
            f"{median(end.seq for end in ends[strength]):.0f}",
            against[strength],
        )
        for strength in STRENGTHS
    ]
    heading = ("bot", "mean score", "wins", "median moves", "score against the bot above")
    print_table(f"{GAMES[game].title}, {count:,} winnable deals of {deals:,}", [heading, *rows])
    finding = mean(timed(find_winnable, game)[1] for _ in range(TIMED_DEALS))
    print(f"  A deal takes {finding * 1e3:.0f} ms, and its bots {mean(bot_seconds) * 1e3:.0f} ms")
