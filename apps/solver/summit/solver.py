from dataclasses import replace
from random import Random

from apps.engine.position import Move
from apps.engine.summit import Summit
from apps.solver.base import Solver
from apps.solver.coaching import Advice, Coaching, Evidence
from apps.solver.lines import confirm_win
from apps.solver.solution import Review, Solution
from apps.solver.summit import racers, simulated_players
from apps.solver.summit.bot import bot_moves
from apps.solver.summit.coach import advise, coach
from apps.solver.summit.evidence import evidence
from apps.solver.summit.plan import Plan
from apps.solver.summit.review import review


class SummitSolver(Solver[Summit]):
    difficulty_thresholds = (0.011, 0.22)  # Near the terciles that `benchmarks.solver` prints.

    def solve(self, position: Summit) -> Solution:
        return Plan(position).solution(position)

    def confirmed_solution(self, deal: Summit, *, quick: bool) -> Solution:
        """The line to par need not win, so the engine replays one that clears the columns."""
        plan = Plan(deal)
        solution = plan.solution(deal)
        if solution.winnable:
            confirm_win(deal, plan.clearing_line(deal))
        return solution

    def fair_score(self, deal: Summit) -> int:
        return simulated_players.fair_score(deal)

    def simple_win_rate(self, deal: Summit) -> float:
        return simulated_players.simple_win_rate(deal)

    def review(self, deal: Summit, line: list[Move], fair: int | None) -> Review:
        return review(deal, line, self.fair_score(deal) if fair is None else fair)

    def coach(self, deal: Summit, line: list[Move], *, resigned: bool) -> Coaching:
        return coach(deal, line)

    def advise(self, deal: Summit, line: list[Move]) -> Advice:
        return advise(deal, line)

    def evidence(self, deal: Summit, line: list[Move]) -> Evidence:
        return evidence(deal, line)

    def warm_up(self, deal: Summit) -> None:
        super().warm_up(deal)
        self.fair_score(replace(deal, columns=tuple(column[:1] for column in deal.columns)))

    def race_line(self, deal: Summit, strength: str, rng: Random) -> list[Move]:
        return racers.race_line(deal, strength, rng)

    def bot_line(
        self, deal: Summit, best_line: list[Move], skill: float, rng: Random
    ) -> list[Move]:
        return list(bot_moves(deal, skill, rng))
