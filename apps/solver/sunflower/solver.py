from random import Random

from apps.engine.position import Move
from apps.engine.sunflower import Sunflower
from apps.solver.base import Solver
from apps.solver.coaching import Advice, Coaching
from apps.solver.lines import confirm_win
from apps.solver.solution import Hint, Review, Solution
from apps.solver.sunflower import racers, simulated_players
from apps.solver.sunflower.advice import advise
from apps.solver.sunflower.coach import coach
from apps.solver.sunflower.decide import DEFAULT_BUDGET, QUICK_BUDGET, solve_within
from apps.solver.sunflower.hint import next_action
from apps.solver.sunflower.layout import layout_of, moves_of, stock_of
from apps.solver.sunflower.review import review


class SunflowerSolver(Solver[Sunflower]):
    difficulty_thresholds = (0.24, 0.70)  # Near the terciles that `benchmarks.solver` prints.

    def solve(self, position: Sunflower) -> Solution:
        return solve_within(position)

    def confirmed_solution(self, deal: Sunflower, *, quick: bool) -> Solution:
        solution = solve_within(deal, QUICK_BUDGET if quick else DEFAULT_BUDGET)
        if solution.winnable:
            confirm_win(deal, solution.line)
        return solution

    def fair_score(self, deal: Sunflower) -> int:
        return simulated_players.fair_score(deal)

    def simple_win_rate(self, deal: Sunflower) -> float:
        return simulated_players.simple_win_rate(deal)

    def review(self, deal: Sunflower, line: list[Move], fair: int | None) -> Review:
        return review(deal, line)

    def hint(self, position: Sunflower) -> Hint:
        action, winnable = next_action(layout_of(position), stock_of(position))
        return Hint(None if action is None else moves_of(position, [action])[0], winnable, None)

    def coach(self, deal: Sunflower, line: list[Move], *, resigned: bool) -> Coaching:
        return coach(deal, line, resigned=resigned)

    def advise(self, deal: Sunflower, line: list[Move]) -> Advice:
        return advise(deal, line)

    def race_line(self, deal: Sunflower, strength: str, rng: Random) -> list[Move]:
        return racers.race_line(deal, strength)

    def warm_up(self, deal: Sunflower) -> None:
        super().warm_up(deal)
        self.coach(deal, [], resigned=False)
