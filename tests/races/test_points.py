"""Standings against a recount that shares no code with them but the rules of the cards."""

from fractions import Fraction
from random import Random

import pytest

from apps.engine.decks import shuffled
from apps.engine.playthrough import Playthrough
from apps.personal_data.deletion import delete_account
from apps.play import endings, moderation
from apps.races import auditing, head_to_head
from tests.races.racing import Racing, callers, column
from tests.support.factories import play
from tests.support.vectors import WINS


def worth(game, moves):
    """Higher is better."""
    position = Playthrough.start(game, shuffled(game, WINS[game]["seed"]), practice=True).position
    for move in moves:
        position = position.play(move)
    return (position.score, -len(moves)) if game == "sunflower" else (position.score,)


def points_in(results):
    return {
        name: 1
        + sum(own > other for other in results.values())
        + Fraction(sum(own == other for other in results.values()) - 1, 2)
        for name, own in results.items()
    }


def ranks_of(values):
    return {name: 1 + sum(other > own for other in values.values()) for name, own in values.items()}


class History:
    """Plays a random race, and keeps its own notes of what happened."""

    def __init__(self, game, seed, wait):
        self.game, self.random, self.wait = game, Random(seed), wait
        self.people = {each.user.username: each for each in callers(*(f"p{n}" for n in range(12)))}
        self.waiting = list(self.people)[7:]
        self.present, self.gone, self.left = list(self.people)[:7], set(), set()
        self.race = Racing(*map(self.people.get, self.present), game=game, rounds=5, minutes=1)
        self.rounds, self.attempts, self.struck = [], {}, set()

    def play_round(self):
        logs = {}
        self.admit_latecomer()
        for name in self.present:
            # Few lengths, so that ties are common. An absentee makes no move.
            moves = WINS[self.game]["moves"][: self.random.choice([0, 0, 1, 4, 4, 5, 12, None])]
            attempt = self.race.attempt(self.people[name])
            if moves and self.game == "sunflower" and self.random.random() < 0.3:
                attempt = self.dither(attempt)
            attempt = play(attempt, moves)
            if name != "p0" and self.random.random() < 0.5:
                endings.resign(attempt.pk)
            if moves:
                logs[name], self.attempts[len(self.rounds), name] = moves, attempt.pk
        self.rounds.append(logs)

    def dither(self, attempt):
        """A move that is undone costs nothing."""
        for move in attempt.playthrough.legal():
            if "u" in attempt.playthrough.play(move).legal():
                return play(attempt, [move, "u"])
        return attempt

    def admit_latecomer(self):
        if self.random.random() < 0.7:
            self.present.append(name := self.waiting.pop())
            self.race.do("join", self.people[name])

    def meddle(self, *kinds):
        name = self.random.choice(self.present[1:])
        match self.random.choice(kinds):
            case "leave":
                self.race.do("leave", self.people[name])
                self.left.add(name)
            case "remove":
                self.race.do("remove", player=name)
            case "delete":
                delete_account(self.people[name].user)
            case _:
                return
        self.present.remove(name)
        if name not in self.left:
            self.gone.add(name)

    def moderate(self):
        for key in self.random.sample([key for key in self.attempts if key[1] not in self.gone], 2):
            if key in self.struck:
                moderation.restore_result(self.attempts[key])
            else:
                moderation.remove_result(self.attempts[key], "A second name")
            self.struck ^= {key}

    def results(self):
        return [
            {
                name: worth(self.game, moves)
                for name, moves in logs.items()
                if name not in self.gone and (number, name) not in self.struck
            }
            for number, logs in enumerate(self.rounds)
        ]

    def check(self):
        by_round = list(map(points_in, self.results()))
        names = {*self.present, *self.left}
        totals = {name: sum(points.get(name, 0) for points in by_round) for name in names}
        document = self.race.read()
        assert column(document, "points") == totals
        assert column(document, "rank") == ranks_of(totals)
        assert (ranks := [each["rank"] for each in document["players"]]) == sorted(ranks)
        for shown, results in zip(self.race.rounds(), self.results(), strict=True):
            assert {r["player"]: r["points"] for r in shown["results"]} == points_in(results)
            assert {r["player"]: r["rank"] for r in shown["results"]} == ranks_of(results)


@pytest.mark.parametrize("game", WINS)
@pytest.mark.parametrize("seed", range(3))
def test_points_equal_a_recount_after_a_random_history(deals, wait, game, seed):
    history = History(game, seed, wait)
    history.race.begin(wait)
    for _ in range(5):
        history.play_round()
        history.meddle("leave", "remove", "delete", "nothing")
        wait(0 if history.race.read()["state"] != "running" else 60)
        history.check()
        history.moderate()
        history.check()
        wait(15)
    history.meddle("delete")
    history.check()
    assert history.race.stage() == ("finished", 5)
    assert any(len(set(each.values())) < len(each) for each in history.results()), "No tie"
    # The test's deals do not follow from their seeds.
    assert all("of the seed" in fault for fault in auditing.faults_of(history.race.id))

    ids = {history.people[name].user.pk: name for name in history.present[1:]}
    records = head_to_head.records(history.people["p0"].user.pk, ids)
    for rival_id, name in ids.items():
        met = [(each["p0"], each[name]) for each in history.results() if {"p0", name} <= set(each)]
        tally = sum(a > b for a, b in met), sum(a == b for a, b in met), sum(a < b for a, b in met)
        assert records[rival_id] == tally


def test_the_example_in_the_rules(deals, wait):
    people = callers("ada", "ben", "cy", "dee", "eve")
    race = Racing(*people).begin(wait)
    for who, moves in zip(people, [None, 9, 9, 1, 0], strict=True):
        race.finish(who, moves)
    document = race.read()
    assert column(document, "points") == {"ada": 4, "ben": 2.5, "cy": 2.5, "dee": 1, "eve": 0}
    assert list(column(document, "rank").values()) == [1, 2, 2, 4, 5]
