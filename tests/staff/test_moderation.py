import pytest
from django.core.management import CommandError, call_command

from apps.accounts.models import User
from apps.personal_data.deletion import delete_account
from apps.staff.models import StaffAction
from tests.support.clients import Caller, refusal
from tests.support.factories import (
    PASSWORD,
    finish,
    make_daily,
    make_special,
    make_user,
    play,
    start_ranked,
)
from tests.support.vectors import WINS


def press(staff, attempt, button, **fields):
    path = f"/admin/play/attempt/{attempt.pk}/review/"
    return staff.post(path, {"do": button} | fields, follow=True)


def superuser():
    return Caller(make_user("root", is_staff=True, is_superuser=True))


def test_a_result_is_removed_with_a_reason_and_restored(organiser, user):
    daily = make_daily()
    attempt = finish(start_ranked(user, daily))

    def figures():
        stats = organiser.read("players/ada/stats/").json()["summit"]
        board = organiser.read(f"challenges/{daily.pk}/leaderboard/").json()
        return board["total"], stats["played"], stats["best_score"], stats["current_streak"]

    assert "required" in press(organiser, attempt, "remove").text
    assert figures() == (1, 1, 1065, 1)
    press(organiser, attempt, "remove", reason="Scouted")
    assert figures() == (0, 0, None, 0)
    press(organiser, attempt, "restore")
    assert figures() == (1, 1, 1065, 1)

    delete_account(organiser.user)
    log = [(entry.actor, entry.action) for entry in StaffAction.objects.all()]
    assert log == [
        ("organiser", "Restored the result."),
        ("organiser", "Removed the result: Scouted"),
    ]


def test_watching_shows_what_the_player_saw_and_unranks_the_watcher(organiser, user):
    daily = make_daily("sunflower")
    attempt = play(start_ranked(user, daily), ["5-f"])
    page = press(organiser, attempt, "watch").text
    assert (page.count("data-rank"), page.count("face-down card")) == (15, 12)
    assert start_ranked(organiser.user, daily).unranked


def test_results_close_to_par_are_listed(organiser):
    line = " ".join(WINS["sunflower"]["moves"])
    deals = {
        "near": make_special(par=1100, fair_score=900),
        "fair": make_special(par=1100, fair_score=1100),
        "far": make_special(par=1300, fair_score=900),
        "short": make_special("sunflower", best_line=line),
        "long": make_special("sunflower", best_line=line[4:]),
    }
    for name, deal in deals.items():
        finish(start_ranked(make_user(name), deal))
    listed = organiser.get("/admin/play/attempt/?look=par").context["cl"].result_list
    assert {attempt.user.username for attempt in listed} == {"near", "short"}


def test_a_suspended_account_can_neither_play_nor_sign_in_until_reinstated(caller, guest):
    attempt, root = start_ranked(caller.user, make_daily()), superuser()
    chosen = {"_selected_action": [caller.user.pk, root.user.pk]}
    root.post("/admin/accounts/user/", {"action": "suspend"} | chosen)
    assert refusal(caller.move(attempt.pk, 0, "d")) == (404, "not_found")
    sign_in = guest.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert sign_in.url == "/accounts/inactive/"
    assert StaffAction.objects.get().action == "Suspended."
    root.post("/admin/accounts/user/", {"action": "reinstate"} | chosen)
    assert refusal(caller.move(attempt.pk, 0, "d")) == (404, "not_found")
    guest.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert guest.move(attempt.pk, 0, "d").status_code == 200


def test_deleting_an_account_in_the_admin_keeps_the_board_right(user):
    daily, root = make_daily(), superuser()
    finish(start_ranked(user, daily))
    root.post(f"/admin/accounts/user/{user.pk}/delete/", {"post": "yes"})
    assert root.read(f"challenges/{daily.pk}/leaderboard/").json()["total"] == 0
    assert StaffAction.objects.get().action == "Deletion"


def edit_account(staff, user, **fields):
    no_addresses = {f"emailaddress_set-{count}_FORMS": 0 for count in ("TOTAL", "INITIAL")}
    form = {"username": user.username} | no_addresses | fields
    assert staff.post(f"/admin/accounts/user/{user.pk}/change/", form).status_code == 302


def test_joining_the_group_makes_an_organiser_until_staff_status_is_taken(organiser, caller):
    root, group = superuser(), organiser.user.groups.get()
    edit_account(root, caller.user, groups=group.pk)
    assert caller.get("/admin/challenges/challenge/add/").status_code == 200
    edit_account(root, caller.user, groups=group.pk)
    assert caller.get("/admin/challenges/challenge/add/").status_code == 302


def test_a_new_name_is_a_change_to_the_board(user, guest):
    daily = make_daily()
    finish(start_ranked(user, daily), 1)
    edit_account(superuser(), user, username="renamed")
    board = guest.read(f"challenges/{daily.pk}/leaderboard/").json()
    assert (board["version"], board["entries"][0]["player"]) == (2, "renamed")


def test_an_invitation_cannot_last_for_ever(db):
    root, path = superuser(), "/admin/accounts/invitation/add/"
    assert root.get(f"{path}?expires_at=2030-01-01").status_code == 200
    form = {"uses_left": 1, "expires_at_0": "9999-12-31", "expires_at_1": "23:59"}
    assert "ten years" in root.post(path, form).text


def test_the_admin_refuses_a_lookalike_name(user):
    form = {"username": "r00t", "password1": PASSWORD, "password2": PASSWORD}
    assert "looks too much like" in superuser().post("/admin/accounts/user/add/", form).text
    assert User.objects.count() == 2
    with pytest.raises(CommandError, match="looks too much like"):
        call_command("createsuperuser", interactive=False, username="r00t", email="a@example.org")
