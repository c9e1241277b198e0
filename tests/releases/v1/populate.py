"""Fills an empty site through version 1's own forms and services. It runs on that version only."""

import json
from datetime import UTC, datetime, timedelta
from io import StringIO
from itertools import count
from random import Random

import time_machine
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.test import Client

from apps.accounts.models import Invitation, User
from apps.accounts.players import Player
from apps.challenges import vetting
from apps.challenges.models import Challenge
from apps.core import clock
from apps.leagues.models import League
from apps.operations import upkeep
from apps.play import endings
from apps.play.batches import Batch
from apps.play.models import Attempt
from apps.play.moves import make_moves
from apps.reviews.models import Analysis
from apps.reviews.tasks import analyse
from apps.solver.solve import solve

NOW = datetime(2026, 9, 8, 12, tzinfo=UTC)
# Over two months, and enough for the board of winning percentages.
DAYS = 22
PASSWORD = "granite ridge at dawn"
GAMES = ("summit", "sunflower")
REGULARS = ("ibex", "marmot", "山羊")
OTHERS = ("Zoë", "lynx", "pika", "vole", "hare", "suspended", "organiser")
NAMES = (*REGULARS, *OTHERS, "newcomer", "admin")
MOVES_LEFT = 6


def populate():
    with time_machine.travel(NOW - timedelta(days=DAYS, hours=1)) as time:
        club = Club()
        club.enrol()
        for days_ago in range(DAYS, 0, -1):
            time.move_to(NOW - timedelta(days=days_ago))
            club.play_dailies(REGULARS + (OTHERS if days_ago <= 3 else ()))
            if days_ago == 4:
                club.void(club.daily("summit"))
            if days_ago == 3:
                club.hold_special("summit", "Exact cards", "--phrase=ridge", "--exact")
                club.abandon("newcomer", club.daily("summit"))
            if days_ago == 2:
                club.remove_result("suspended", club.daily("summit"))
        time.move_to(NOW - timedelta(hours=1))
        club.play_today()
        club.leave_games_under_way()
        club.ask_the_solver()
        upkeep.sweep()
        keys = {
            "now": NOW.isoformat(),
            "password": PASSWORD,
            "signs_in": ["山羊", "ibex"],
            "emails": {
                "ibex": "ibex@example.org Verified",
                "lynx": "lynx@example.org Not verified",
            },
            "cookies": club.cookies(),
            "games": club.under_way,
        }
        return keys, club.questions()


class Club:
    def __init__(self):
        self.clients = {name: Client(headers={"host": "localhost"}) for name in (*NAMES, "guest")}
        self.chance = Random(1)
        self.under_way, self.asked = {}, []

    def submit(self, name, path, /, **fields):
        response = self.clients[name].post(path, fields)
        assert response.status_code == 302, (path, response.text)

    def call(self, name, route, **body):
        response = self.clients[name].post(f"/api/v1/{route}", body, "application/json")
        assert response.status_code in (200, 201), response.text
        return response.json()

    def start(self, name, challenge=None, **body):
        route = f"challenges/{challenge.pk}/attempt/" if challenge else "attempts/"
        return Attempt.objects.get(pk=self.call(name, route, **body)["id"])

    def start_winnable(self, name, game):
        """A free deal, with the moves that win it."""
        while True:
            attempt = self.start(name, game=game)
            if (solution := solve(attempt.playthrough.position)).winnable:
                return attempt, list(solution.line)

    def daily(self, game):
        return Challenge.objects.get(game=game, day=clock.today())

    def enrol(self):
        # These games are adopted at sign-up.
        finish(*self.start_winnable("Zoë", "summit"))
        for name in NAMES:
            email = f"{name}@example.org" if name in ("ibex", "lynx") else ""
            passwords = {"password1": PASSWORD, "password2": PASSWORD}
            self.submit(name, "/accounts/signup/", username=name, email=email, **passwords)
        key = EmailConfirmationHMAC(EmailAddress.objects.get(user__username="ibex")).key
        self.submit("ibex", f"/accounts/confirm-email/{key}/")

        User.objects.filter(username="admin").update(is_staff=True, is_superuser=True)
        User.objects.filter(username="organiser").update(is_staff=True)
        User.objects.named("organiser").groups.add(Group.objects.get(name="organiser"))
        expiry = {"expires_at_0": "2026-12-01", "expires_at_1": "12:00"}
        self.submit("admin", "/admin/accounts/invitation/add/", note="Class", uses_left=3, **expiry)

        self.submit("ibex", "/leagues/", name="Ridge 🏔 walkers")
        self.league = League.objects.get()
        for name in ("山羊", "Zoë", "lynx", "pika", "suspended"):
            self.submit(name, f"/leagues/join/{self.league.invite_token}/")

    def play(self, name, challenge):
        """Follows the best line for all or part of its length, so that there are ties."""
        line = challenge.best_line.split()
        share = self.chance.choice((1, 1, 0.6, 0.3))
        finish(self.start(name, challenge), line[: int(len(line) * share)])

    def play_dailies(self, names):
        vetting.prepare_dailies([clock.today()])
        for game in GAMES:
            for name in names:
                if game == "sunflower" or self.chance.random() < 0.8 or name == "suspended":
                    self.play(name, self.daily(game))

    def hold_special(self, game, title, *options):
        options = [f"--game={game}", f"--title={title}", "--allow-unproved", *options]
        call_command("schedule_deal", *options, stdout=StringIO())
        special = Challenge.objects.get(title=title)
        for name in (*REGULARS, "vole"):
            self.play(name, special)
        return special

    def void(self, challenge):
        page = f"/admin/challenges/challenge/{challenge.pk}/preview/"
        self.submit("organiser", page, do="void", reason="The cards were shown early.")

    def remove_result(self, name, challenge):
        attempt = Attempt.objects.get(user__username=name, challenge=challenge)
        page = f"/admin/play/attempt/{attempt.pk}/review/"
        self.submit("organiser", page, do="remove", reason="Played from two accounts.")

    def abandon(self, name, challenge):
        move(self.start(name, challenge), challenge.best_line.split()[:12])

    def play_today(self):
        self.play_dailies((*REGULARS, "vole", "suspended"))
        self.special = self.hold_special("sunflower", "Harvest 🌻", "--difficulty=easy")
        # Having seen the cards, the organiser is not ranked.
        page = f"/admin/challenges/challenge/{self.special.pk}/preview/"
        self.clients["organiser"].post(page, {"do": "reveal"})
        self.play("organiser", self.special)
        for name in ("ibex", "Zoë", "guest"):
            for game in GAMES:
                finish(*self.start_winnable(name, game))
        suspended = User.objects.named("suspended").pk
        self.submit("admin", "/admin/accounts/user/", action="suspend", _selected_action=suspended)

    def leave_games_under_way(self):
        for title, name, challenge in (
            ("ranked summit", "lynx", self.daily("summit")),
            ("ranked sunflower", "Zoë", self.daily("sunflower")),
            ("ranked special", "pika", self.special),
        ):
            self.pause(title, name, self.start(name, challenge), challenge.best_line.split())
        # Draws alone, for a place at the foot of the board.
        behind = self.start("hare", self.daily("summit"))
        self.pause("ranked summit, behind", "hare", behind, list(draws_first(behind)))
        for game in GAMES:
            self.pause(f"free {game}", "ibex", *self.start_winnable("ibex", game))
            self.pause(f"guest's {game}", "guest", *self.start_winnable("guest", game))
        for seed in count():
            practice = self.start("山羊", game="sunflower", seed=f"practice ✓ {seed}")
            if (solution := solve(practice.playthrough.position)).winnable:
                self.pause("practice", "山羊", practice, ["d", "u", *solution.line])
                break

    def pause(self, title, name, attempt, line):
        move(attempt, line[:-MOVES_LEFT])
        game = {"player": name, "attempt": str(attempt.pk), "moves": line[-MOVES_LEFT:]}
        self.under_way[title] = game | {
            "challenge": attempt.challenge and str(attempt.challenge.pk)
        }

    def ask_the_solver(self):
        ended = Attempt.objects.played().order_by("began_at")
        routes = [("山羊", f"attempts/{self.under_way['practice']['attempt']}/hint/")]
        for game in GAMES:
            ranked = ended.filter(game=game, user__username="marmot", ending="resigned").first()
            free = ended.filter(game=game, user=None).last()
            routes += [("marmot", f"attempts/{ranked.pk}/review/")]
            routes += [("guest", f"attempts/{free.pk}/review/")]
        for name, route in routes:
            self.call(name, route)
            self.asked.append(f"{name} POST /api/v1/{route}")
        for analysis in Analysis.objects.all():
            analyse(analysis.pk)

    def cookies(self):
        for client in self.clients.values():
            client.get("/")
        return {
            name: {cookie: client.cookies[cookie].value for cookie in ("sessionid", "csrftoken")}
            for name, client in self.clients.items()
        }

    def questions(self):
        """What to ask before the games under way go on, after that, and on the next day."""
        api, league = "/api/v1", f"leagues/{self.league.pk}"
        daily, today = self.daily("summit").pk, Challenge.objects.open()
        past = Challenge.objects.sealed().filter(voided_at=None).latest("closes_at").pk
        months = ("?month=2026-08", "?month=2026-09")
        tables = [f"{game}/month/{month}" for game in GAMES for month in months]
        tables += ["summit/best/", "sunflower/best/", "sunflower/wins/"]
        own = Attempt.objects.get(user__username="ibex", challenge=self.special)

        def boards(challenges):
            return [
                f"ibex GET {api}/{scope}challenges/{challenge.pk}/leaderboard/"
                for challenge in challenges
                for scope in ("", f"{league}/")
            ]

        figures = [
            *(f"nobody GET {api}/players/{name}/stats/" for name in NAMES),
            *(f"nobody GET /boards/{table}" for table in tables),
            *(f"ibex GET /{league}/{month}" for month in months),
            f"nobody LISTEN /ws/challenges/{daily}/leaderboard/",
            f"ibex LISTEN /ws/{league}/challenges/{daily}/leaderboard/",
        ]
        stored = [
            *figures,
            *boards(Challenge.objects.visible()),
            *(f"nobody GET {api}/challenges/{each.pk}/" for each in Challenge.objects.visible()),
            *(f"{name} GET /players/{name}/" for name in NAMES),
            *(f"nobody GET /players/{name}/{months[0]}" for name in REGULARS),
            *(
                f"{name} GET /account/export/{kind}/"
                for name in NAMES
                for kind in ("games", "secret")
            ),
            *self.asked,
            *(each.replace("POST", "GET").replace("review", "replay") for each in self.asked[1:3]),
            f"nobody GET {api}/challenges/today/",
            f"nobody GET {api}/challenges/{past}/replay/",
            f"nobody GET {api}/attempts/{own.pk}/",
            f"vole GET {api}/{league}/challenges/{daily}/leaderboard/",
            f"ibex GET {api}/attempts/{own.pk}/summary/",
            f"ibex POST {api}/attempts/{own.pk}/review/",
            f"ibex GET /challenges/{past}/",
            f"nobody GET /accounts/invitation/{Invitation.objects.get().token}/",
            f"vole OPEN /leagues/join/{self.league.invite_token}/",
            "admin GET /admin/accounts/user/",
            "admin GET /admin/accounts/invitation/",
            "admin GET /admin/staff/staffaction/",
            "organiser OPEN /admin/challenges/challenge/",
            "organiser OPEN /admin/accounts/user/",
            *(f"ibex OPEN /{page}" for page in ("", "boards/", "archive/", "leagues/", "account/")),
        ]
        played = [
            *figures,
            *boards(today),
            *(
                f"{game['player']} GET {api}/attempts/{game['attempt']}/summary/"
                for game in self.under_way.values()
            ),
        ]
        next_day = [f"nobody GET {api}/challenges/{each}/" for each in ("today", daily)]
        return {"stored": stored, "played": played, "next day": next_day}


def move(attempt, moves):
    for each in moves:
        owner = Player(attempt.user_id, attempt.guest_id)
        attempt = make_moves(owner, attempt, Batch(attempt.seq, [each]))
    return attempt


def finish(attempt, moves):
    endings.resign(move(attempt, moves).pk)


def draws_first(attempt):
    position = attempt.playthrough.position
    while legal := position.legal():
        yield legal[-1]
        position = position.play(legal[-1])


if __name__ == "__main__":
    print(json.dumps(populate()))
