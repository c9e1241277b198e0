import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.accounts.models import User
from apps.challenges.models import Challenge
from apps.challenges.voiding import void
from apps.core import clock
from apps.games.summit import SUMMIT
from apps.operations import backlog, tasks, upkeep
from apps.personal_data import deletion
from apps.play import endings
from apps.play.models import Attempt
from apps.play.moderation import remove_result, restore_result
from apps.scouting import totals, weighing
from apps.scouting.models import Evidence, EvidenceTotal
from apps.solver import coach
from apps.solver.coaching import METHOD_VERSION
from apps.solver.solve import solve
from tests.pages.reading import links, words
from tests.support.clients import Caller
from tests.support.coaching import give_evidence
from tests.support.factories import (
    finish,
    make_daily,
    make_organiser,
    make_special,
    make_user,
    play,
    start_free,
    start_ranked,
)

LIST = "/admin/scouting/evidencetotal/"
SCOUTING = SUMMIT.coach.scouting
DAY = timedelta(days=1)


@pytest.fixture
def organiser(db):
    return Caller(make_organiser())


@pytest.fixture
def asked(monkeypatch):
    """The solver gives each game its number of moves as its weight, and fails on three moves."""
    decks = []

    def evidence(game, deck, line):
        decks.append(deck)
        assert len(line) != 3
        return {"weight": len(line), "moves": []}

    monkeypatch.setattr(coach, "evidence", evidence)
    yield decks
    backlog.EVIDENCE.failed.clear()


def played(user, days_ago, moves=1, game="summit", **fields):
    with clock.pretend(clock.now() - days_ago * DAY):
        daily = Challenge.objects.filter(game=game, day=clock.today()).first()
        return finish(start_ranked(user, daily or make_daily(game, **fields)), moves)


def total(user):
    return EvidenceTotal.objects.values_list("weight", "dailies").get(user=user)


def page_of(user):
    return f"{LIST}{EvidenceTotal.objects.get(user=user).pk}/games/"


def test_a_scout_ranks_above_an_honest_player_and_their_moves_are_shown(
    organiser, user, time_machine
):
    """On many deals the best line needs no telling move. On this one it does."""
    daily, scout = make_daily(seed="e"), make_user("scout")
    cheated = play(start_ranked(scout, daily), solve(SUMMIT.rules.deal(daily.cards)).line)
    honest = start_ranked(user, daily)
    while not honest.over:
        honest = play(honest, [coach.advise("summit", daily.cards, honest.entries)["move"]])
    time_machine.move_to(daily.seals_at)
    assert backlog.weigh_evidence()

    assert total(scout)[0] > max(0, total(user)[0])
    assert re.search("not proof.* scout Summit .* ada Summit", words(organiser.get(LIST)))
    page = organiser.get(page_of(scout))
    move = Evidence.objects.get(attempt=cheated).moves[0]
    assert f"Move {move['at'] + 1} The player" in words(page)
    assert f"Gained {round(move['gain']):,} points, as the cards lay" in words(page)
    assert "No move was both poor" in words(organiser.get(page_of(user)))


def test_only_ranked_games_at_recent_sealed_dailies_are_weighed(user, asked):
    wanted = played(user, 2)
    played(user, 0)
    played(user, 3, moves=0)
    played(user, 4, known=True)
    played(user, weighing.LOOK_BACK.days + 1)
    played(user, 2, game="sunflower")
    void(played(user, 5).challenge_id, "Leaked")
    with clock.pretend(clock.now() - 2 * DAY):
        finish(start_ranked(user, make_special()), 1)
        finish(start_free(user), 1)
    assert backlog.weigh_evidence()
    assert list(Evidence.objects.values_list("attempt", "version")) == [(wanted.pk, METHOD_VERSION)]


def test_a_daily_is_weighed_at_sealing_with_the_games_that_it_ends(user, asked, time_machine):
    daily, late = make_daily(), make_user("late")
    finish(start_ranked(user, daily), 1)
    play(start_ranked(late, daily), ["d", "d"])
    time_machine.move_to(daily.seals_at - timedelta(minutes=1))
    backlog.weigh_evidence()
    assert asked == []

    time_machine.move_to(daily.seals_at)
    backlog.work()  # All that a web process does while the worker is away.
    assert asked == []
    Attempt.objects.filter(user=late).update(ended_at=None, ending="")
    backlog.weigh_evidence()
    assert (len(asked), weighing.dailies_due()) == (1, [daily])
    endings.expire_overdue(late.pk)
    backlog.weigh_evidence()
    assert (total(late), weighing.dailies_due()) == ((2, 1), [])


def test_the_sweep_has_the_worker_go_deal_by_deal_in_short_turns(
    user, asked, monkeypatch, django_capture_on_commit_callbacks
):
    for player in (user, make_user("bo")):
        for days_ago in (2, 3):
            with clock.pretend(clock.now() - days_ago * DAY):
                daily = Challenge.objects.filter(day=clock.today()).first()
                attempt = start_ranked(player, daily or make_daily(seed=str(days_ago)))
                endings.resign(play(attempt, ["d"]).pk)
    turns = []

    def run_at_once(args):
        turns.append(len(asked))
        tasks.weigh_evidence()

    monkeypatch.setattr(tasks, "BACKLOG_TURN_SECONDS", 0)
    monkeypatch.setattr(upkeep, "prepare_deals", lambda **_: True)
    monkeypatch.setattr(tasks.work_on_backlog, "apply_async", lambda args: None)
    monkeypatch.setattr(tasks.weigh_evidence, "apply_async", run_at_once)
    for _ in range(2):
        with django_capture_on_commit_callbacks(execute=True):
            tasks.sweep()
    assert turns == [0, 1, 2, 3, 4]
    assert asked[0] == asked[1] != asked[2] == asked[3]


def test_a_pass_does_not_look_back_and_the_next_finds_what_it_left(db, asked, time_machine):
    games = []
    for name in ("ada", "bo", "cy"):
        time_machine.shift(timedelta(seconds=1))
        games.append(played(make_user(name), 2))
    daily = games[0].challenge
    weighing.weigh(games[0].pk)
    assert set(weighing.unweighed(daily)) == set(games[1:])
    Evidence.objects.all().delete()
    backlog.weigh_evidence()
    assert {each.attempt for each in Evidence.objects.all()} == set(games[1:])
    backlog.weigh_evidence()
    assert (Evidence.objects.count(), weighing.dailies_due()) == (3, [])


def test_a_row_that_fails_is_put_off_and_a_damaged_log_weighs_nothing(user, asked, caplog):
    failing, damaged = played(user, 2, moves=3), played(user, 3)
    played(user, 4, moves=2)
    Attempt.objects.filter(pk=damaged.pk).update(log="9")
    for _ in range(2):
        assert backlog.weigh_evidence()
    assert (len(asked), total(user)) == (3, (2, 2))
    assert "put off, since it failed in evidence" in caplog.text
    assert weighing.dailies_due() == [failing.challenge]


def test_a_new_method_weighs_again_and_never_adds_to_the_old(organiser, user, asked, monkeypatch):
    give_evidence(played(user, 30), 100)
    give_evidence(played(user, 2), 100)
    for module in (weighing, totals):
        monkeypatch.setattr(module, "METHOD_VERSION", METHOD_VERSION + 1)
    backlog.weigh_evidence()
    assert total(user) == (1, 1)
    assert "ada" not in words(organiser.get(LIST))  # Which still has the other method.


def test_the_sum_follows_removals_restorations_voids_and_rebuilding(organiser, user):
    count = SCOUTING.dailies
    attempts = [give_evidence(played(user, 2 + n), 2**n) for n in range(count + 1)]
    assert total(user) == (2**count - 1, count)
    remove_result(attempts[0].pk, "<b>Scouted</b>")
    assert total(user) == (2 ** (count + 1) - 2, count)
    assert "Removed, so it is not in the sum: <b>Scouted</b>" in words(organiser.get(page_of(user)))
    void(attempts[1].challenge_id, "Leaked")
    assert total(user) == (2 ** (count + 1) - 4, count - 1)
    restore_result(attempts[0].pk)
    assert total(user) == (2 ** (count + 1) - 3, count)
    EvidenceTotal.objects.update(weight=0)
    call_command("rebuild", stdout=StringIO())
    assert total(user) == (2 ** (count + 1) - 3, count)


def test_a_deleted_account_leaves_the_list_at_once(organiser, user, monkeypatch):
    monkeypatch.setattr(deletion, "REMOVED_AT_ONCE", 1)
    for days_ago in (2, 3, 4):
        give_evidence(played(user, days_ago), 9)
    page = page_of(user)
    deletion.delete_account(user)
    left = Attempt.objects.first()
    remove_result(left.pk, "Scouted")
    assert (EvidenceTotal.objects.count(), organiser.get(page).status_code) == (0, 404)
    backlog.work()
    assert not Evidence.objects.exists()


def test_a_players_page_gives_each_move_and_the_actions_that_the_reader_has(organiser, user):
    attempt = give_evidence(played(user, 2), SCOUTING.flagged_from)
    page = organiser.get(page_of(user))
    assert re.search(
        "evidence for a person to judge, not proof.* over 1 daily Flagged .*"
        r"Move 1 The player Play the \w+ of \w+ from column 4. The coach Draw from the stock. "
        "Gave up 61 points, by what they could know Gained 1,230 points, as the cards lay",
        words(page),
    )
    assert page.text.count('class="card fits"') == 1
    suspension = "/admin/accounts/user/?q=ada"
    assert f"/admin/play/attempt/{attempt.pk}/review/" in links(page)
    assert suspension not in links(page)
    root = Caller(make_user("root", is_staff=True, is_superuser=True))
    assert suspension in links(root.get(page_of(user)))
    assert "Suspend the selected accounts" in words(root.get(suspension))

    give_evidence(played(user, 3), -0.1)
    assert "staff-flag" not in organiser.get(LIST).text
    assert "1 evidence total" in words(organiser.get(LIST))


def test_staff_without_the_permission_see_nothing(user):
    give_evidence(played(user, 2), 9)
    helper = Caller(make_user("helper", is_staff=True))
    assert [helper.get(path).status_code for path in (LIST, page_of(user))] == [403, 403]
    assert "scouting" not in helper.get("/admin/").text


def test_nothing_outside_the_admin_depends_on_it(guest, caller, user, time_machine):
    time_machine.move_to(clock.now(), tick=False)
    attempt = played(user, 2)
    for game in ("summit", "sunflower"):
        make_daily(game)
    paths = ["/", "/players/ada/", "/boards/", "/account/export/everything/", "/puzzles/"]
    paths += [f"/challenges/{attempt.challenge_id}/", f"/attempts/{attempt.pk}/review/"]
    paths += [f"/api/v1/attempts/{attempt.pk}/{route}" for route in ("", "summary/", "replay/")]
    paths += [
        "/api/v1/players/ada/stats/",
        f"/api/v1/challenges/{attempt.challenge_id}/leaderboard/",
    ]

    def everything():
        replies = [each.get(path).getvalue() for each in (guest, caller) for path in paths]
        return [re.sub(rb"\b[0-9a-zA-Z]{64}\b", b"", reply) for reply in replies]

    everything()  # Reading a review changes the home page.
    before = everything()
    give_evidence(attempt, 99)
    assert everything() == before


def test_the_list_is_paged_and_costs_no_more_on_a_larger_site(organiser, user):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page = organiser.get(LIST)
        return len(made), [row.weight for row in page.context["cl"].result_list]

    give_evidence(played(user, 2), 70.5)
    queries()
    few, _ = queries()
    users = [User.objects.create_user(f"p{n}x") for n in range(120)]
    EvidenceTotal.objects.bulk_create(
        EvidenceTotal(user=each, game="summit", version=METHOD_VERSION, weight=n, dailies=1)
        for n, each in enumerate(users)
    )
    assert queries() == (few, [*range(119, 70, -1), 70.5])
    assert [row.user for row in organiser.get(LIST, {"q": "ad"}).context["cl"].result_list] == [
        user
    ]
    if connection.vendor == "sqlite":
        plan = organiser.get(LIST).context["cl"].result_list.explain()
        assert ("heaviest_evidence" in plan, "TEMP B-TREE" in plan) == (True, False)
