"""One race of three rounds, on two web processes with no worker, while parts of the site fail.

Each drill plays on from where the one before it stopped.
"""

import json
import re
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
import redis

from apps.engine.playthrough import Playthrough
from apps.races.bots import NAMES
from tests.stack.rig.players import Ledger, enrol
from tests.stack.rig.recount import check_stored
from tests.stack.rig.visitors import Visitor, read
from tests.support.waiting import eventually

ROUNDS, MINUTES = 3, 10
GAMES_PLAYED = """
    SELECT number, username, bot, round.deck, bot_lines, log FROM races_entry entry
    JOIN races_round round ON round.id = round_id JOIN races_racer racer ON racer.id = racer_id
    JOIN play_attempt attempt ON attempt.id = attempt_id
    LEFT JOIN accounts_user account ON account.id = racer.user_id
"""


class Racer:
    """Learns of the race from its socket alone, so no request of theirs moves it on."""

    def __init__(self, account, race_id, ledger):
        self.account, self.name, self.ledger = account, account.name, ledger
        self.route, self.page = f"races/{race_id}/", ExitStack()

    def arrive_at(self, web):
        self.page.close()
        self.visitor = self.page.enter_context(closing(Visitor(web.url, self.account)))
        self.visitor.call(f"{self.route}join/").raise_for_status()
        self.socket = self.page.enter_context(self.visitor.socket(self.route, max_queue=None))
        self.race, self.attempt = {"version": 0}, None
        self._listen()
        return self

    def hears(self, **fields):
        while any(self.race[name] != value for name, value in fields.items()):
            self._listen()
        return self.race

    def sees_score_of(self, name, at_least):
        while not any(
            each["player"] == name and each["score"] >= at_least for each in self.race["players"]
        ):
            self._listen()

    def scores(self):
        """Plays until their score has risen, and returns it."""
        before = self.attempt["view"]["score"]
        while self.attempt["view"]["score"] == before:
            self.move()
        return self.attempt["view"]["score"]

    def move(self):
        move = self.attempt["legal"][0]
        self.attempt = self.visitor.move(self.attempt, move)
        self.ledger.confirmed.setdefault(self.attempt["id"], []).append(move)
        self.ledger.scores[self.attempt["id"]] = self.attempt["view"]["score"]

    def _listen(self):
        message = read(self.socket)
        assert message["version"] >= self.race["version"]
        self.race, self.attempt = message, message.get("deal", self.attempt)


@pytest.fixture(scope="module")
def night(deployed):
    """Ada and Ben wait in a lobby, on different processes. Cy will come late."""
    site, ledger, accounts = deployed, Ledger(), enrol(deployed, 3)
    stock = "SELECT count(*) FROM deal_pool_deal WHERE game = 'summit' AND choice = ''"
    eventually(lambda: site.query(stock)[0][0] >= ROUNDS)
    site.beat.kill()
    site.worker.kill()
    options = {"game": "summit", "rounds": ROUNDS, "minutes": MINUTES, "bots": list(NAMES)}
    race = Visitor(site.webs[0].url, accounts[0]).call("races/", options).raise_for_status().json()
    ada, ben, cy = (Racer(account, race["id"], ledger) for account in accounts)
    with ada.page, ben.page, cy.page:
        ada.arrive_at(site.webs[0])
        ben.arrive_at(site.webs[1])
        yield SimpleNamespace(ada=ada, ben=ben, cy=cy, ledger=ledger)


def skip_to_end(site, race, **later):
    """Just short of it, unless told otherwise, so that the state ends as the clock ticks."""
    site.set_clock(
        datetime.fromisoformat(race["ends_at"]) + timedelta(**later or {"seconds": -0.5})
    )


def start_round(site, number, *racers):
    skip_to_end(site, racers[0].hears(state="countdown", round=number))
    for racer in racers:
        racer.hears(state="running", round=number)
    assert len({json.dumps(racer.attempt["view"]) for racer in racers}) == 1
    assert len({racer.attempt["id"] for racer in racers if not racer.attempt["seq"]}) == len(racers)


def see_each_other_score(*racers):
    for racer in racers:
        score = racer.scores()
        for rival in racers:
            rival.sees_score_of(racer.name, score)


def test_players_on_different_processes_get_the_same_cards_by_the_clock(deployed, night):
    ada, ben = night.ada, night.ben
    ada.visitor.call(f"{ada.route}start/").raise_for_status()
    start_round(deployed, 1, ada, ben)
    see_each_other_score(ada, ben)


def test_a_racer_whose_process_is_killed_plays_on_at_the_other(deployed, night):
    ada, ben, attempt = night.ada, night.ben, night.ada.attempt
    # The bots have moves to make, so the process may die among them.
    skip_to_end(deployed, ada.race, minutes=1 - MINUTES)
    deployed.webs[0].kill()
    deployed.webs[0].start()
    assert ada.arrive_at(deployed.webs[1]).attempt == attempt
    see_each_other_score(ada, ben)
    ben.sees_score_of(NAMES["easy"], 10)

    attempt = ada.attempt
    deployed.webs[0].wait()
    assert ada.arrive_at(deployed.webs[0]).attempt == attempt


def test_a_round_ends_by_the_clock_and_the_next_follows(deployed, night):
    ada, ben = night.ada, night.ben
    skip_to_end(deployed, ada.race)
    assert ada.hears(state="between")["players"] == ben.hears(state="between")["players"]
    assert all(each["done"] and each["points"] for each in ada.race["players"])
    late = {"seq": ada.attempt["seq"], "moves": ada.attempt["legal"][:1]}
    refusal = ada.visitor.call(f"attempts/{ada.attempt['id']}/moves/", late).json()
    assert refusal["error"]["code"] == "finished"
    skip_to_end(deployed, ada.race)
    start_round(deployed, 2, ada, ben)


def test_scores_flow_and_a_latecomer_joins_while_redis_restarts(deployed, night):
    ada, ben, cy = night.ada, night.ben, night.cy
    deployed.redis.stop()
    see_each_other_score(ada, ben)
    see_each_other_score(cy.arrive_at(deployed.webs[1]), ada)
    deployed.redis.start()
    with redis.Redis.from_url(deployed.redis.url) as client:
        eventually(lambda: client.pubsub_numsub("asgi__group__changes")[0][1] == 2)
    see_each_other_score(ben)

    # All three make the same moves, so they tie. Both processes then hurry the bots to their end.
    for racer in (ada, ben, cy):
        while not racer.attempt["over"]:
            racer.move()
    for racer in (ada, ben, cy):
        racer.hears(state="between", round=2)


def test_a_round_that_nobody_watches_ends_and_the_points_equal_a_recount(deployed, night):
    ada, ben, cy = night.ada, night.ben, night.cy
    skip_to_end(deployed, ada.race)
    start_round(deployed, 3, ada, ben, cy)
    cy.scores()
    ben.move()
    for racer in (ada, ben, cy):
        racer.page.close()
    skip_to_end(deployed, ada.race, minutes=5)
    route = f"/api/v1/{ada.route}"
    eventually(lambda: all(web.get(route).json()["state"] == "finished" for web in deployed.webs))

    points = recount(deployed)
    truth = {
        name: (own, 1 + sum(others > own for others in points.values()))
        for name, own in points.items()
    }
    assert len(truth) == 6
    for web in deployed.webs:
        players = web.get(route).json()["players"]
        assert {each["player"]: (each["points"], each["rank"]) for each in players} == truth
    check_stored(deployed, night.ledger)
    # The channel layer reports that Redis went away.
    assert set(re.findall(r'"ERROR", "logger": "(\w+)', deployed.logs())) <= {"channels_redis"}


def recount(site):
    """From the logs and the rules alone."""
    rounds, points = defaultdict(dict), Counter()
    for number, name, bot, deck, bot_lines, log in site.query(GAMES_PLAYED):
        # The round is long enough for any bot's whole line.
        assert not bot or log == bot_lines[bot]
        if log:
            start = Playthrough.start("summit", tuple(deck.split()), practice=False)
            rounds[number][name or NAMES[bot]] = start.play_all(log.split()).position.score
    assert [len(rounds[number]) for number in (1, 2, 3)] == [5, 6, 5]
    for scores in rounds.values():
        for name, score in scores.items():
            others = [other for rival, other in scores.items() if rival != name]
            points[name] += 1 + sum(score > other for other in others) + others.count(score) / 2
    return points
