"""Drives a race through the API, as its players would."""

from apps.leagues import members
from apps.play.models import Attempt
from tests.support.clients import Caller
from tests.support.factories import finish, make_user, play
from tests.support.vectors import WINS


def callers(*names):
    return [Caller(make_user(name)) for name in names]


def league_of(owner, *others):
    league = members.create_league(owner.user, "The Ridge")
    for other in others:
        members.join(other.user, league.invite_token)
    return league


def column(document, field):
    return {each["player"]: each[field] for each in document["players"]}


class Racing:
    def __init__(self, host, *others, game="summit", **settings):
        reply = host.call("races/", {"game": game, **settings})
        assert reply.status_code == 201, reply.text
        self.host, self.id = host, reply.json()["id"]
        for other in others:
            self.do("join", other)

    def call(self, route, who=None, **body):
        return (who or self.host).call(f"races/{self.id}/{route}/", body)

    def do(self, route, who=None, **body):
        reply = self.call(route, who, **body)
        assert reply.status_code in (200, 201), reply.text
        return reply.json()

    def get(self, who=None):
        return (who or self.host).read(f"races/{self.id}/")

    def read(self, who=None):
        return self.get(who).json()

    def stage(self, who=None):
        document = self.read(who)
        return document["state"], document["round"]

    def rounds(self, who=None):
        return (who or self.host).read(f"races/{self.id}/rounds/").json()

    def begin(self, wait):
        self.do("start")
        wait(5)
        return self

    def attempt(self, who):
        return Attempt.objects.get(pk=self.read(who)["attempt"])

    def play(self, who, moves):
        """So many more moves of the winning line."""
        attempt = self.attempt(who)
        return play(attempt, WINS[attempt.game]["moves"][attempt.seq :][:moves])

    def finish(self, who, moves=None):
        return finish(self.attempt(who), moves)
