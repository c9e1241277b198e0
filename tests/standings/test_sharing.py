"""The text of a result, and the link to a free game's cards."""

from itertools import permutations

import pytest

from apps.accounts.players import Player
from apps.engine.cards import PACK
from apps.engine.decks import shuffled
from apps.pages.target import target_setup
from apps.personal_data.deletion import delete_account
from apps.play import endings, moderation, starts
from apps.play.models import Attempt
from apps.standings.sharing import share_text
from apps.standings.targets import code_of
from tests.pages.reading import words, words_of
from tests.support.factories import finish, make_daily, make_user, play, start_free, start_ranked
from tests.support.vectors import WINS


def lines(attempt):
    return share_text(attempt, None, None, "").splitlines()


def link(attempt):
    return f"/deal/{code_of(attempt)}"


def summit_game(daily, runs):
    """A game with runs of these lengths, on a deal whose stock is ordered to give them."""
    ranks = "A23456789TJQK"
    cleared = [rank + "S" for rank in ranks[1 : sum(runs) + 1]]
    drawn = [ranks[sum(runs[:at])] + "H" for at in range(len(runs))]
    rest = [card for card in PACK if card not in cleared + drawn]
    deck = [*rest[: 35 - len(cleared)], *reversed(cleared), *drawn, *rest[35 - len(cleared) :]]
    columns = iter("76543217654321")
    log = " d ".join(" ".join(next(columns) for _ in range(run)) for run in runs)
    attempt = Attempt(game="summit", mode="ranked", challenge=daily, deck=" ".join(deck), log=log)
    attempt.score = attempt.playthrough.position.score
    return attempt


def test_the_order_of_the_runs_and_of_the_stock_leaves_no_trace(db):
    daily = make_daily()
    games = [summit_game(daily, runs) for runs in permutations([1, 2, 3, 5])]
    assert len({game.deck for game in games}) == 24
    assert {tuple(lines(game)) for game in games} == {
        (
            "🏔️ Summit Solitaire #1",
            "⬜⬜⬜⬜⬜⬜⬜ 250 points",
            "⚡ Longest run 5  🃏 11 of 35 cards",
            "/summit/1",
        )
    }


@pytest.mark.parametrize("game", WINS)
def test_other_suits_in_the_same_places_give_the_same_text(user, game):
    attempt = finish(start_ranked(user, make_daily(game)))
    twin = Attempt.objects.get(pk=attempt.pk)
    twin.deck = attempt.deck.translate(str.maketrans("CDHS", "SCDH"))
    assert lines(twin) == lines(attempt)
    assert len(lines(twin)) == 4


def test_mount_sunflower_tells_its_own_story(user):
    won = finish(start_free(user, "sunflower"))
    block = max(int(move[4:]) for move in won.entries if "x" in move)
    assert lines(won) == [
        "🌻 Mount Sunflower · free deal",
        f"🟩🟩🟩🟩🟩🟩🟩 52 of 52 cards 🚩 in {won.move_count} moves",
        f"🔍 12 of 12 turned up  🧱 Longest block {block}",
        f"Try the same cards: {link(won)}",
    ]
    only_dealt = endings.resign(play(start_free(user, "sunflower"), ["d"]).pk)
    assert len(lines(only_dealt)) == 3


def test_a_guest_takes_up_the_link_and_passes_it_on(guest, user):
    free = finish(start_free(user))
    for path in (link(free), link(free) + "/", link(free) + ").", "/deal/" + code_of(free).upper()):
        assert "Can you beat 1,065 points? That is what ada made" in words(guest.get(path))
    assert Attempt.objects.count() == 1

    table = guest.post(link(free), follow=True)
    practice = Attempt.objects.get(mode="practice")
    assert (practice.deck, practice.seq) == (free.deck, 0)
    assert table.context["setup"]["target"] == {"score": 1065, "moves": None, "path": link(free)}
    text = lines(finish(practice, 3))
    assert text[0].endswith(" · practice")
    assert text[-1] == f"Try the same cards: {link(free)}"


def test_a_win_at_mount_sunflower_is_beaten_by_fewer_moves(guest):
    free = finish(start_free(make_user("bo"), "sunflower"))
    assert f"Can you beat a win in {free.move_count} moves?" in words(guest.get(link(free)))
    setup = guest.post(link(free), follow=True).context["setup"]
    assert setup["target"] == {"score": 52, "moves": free.move_count, "path": link(free)}


def test_other_practice_leads_to_its_challenge_or_to_todays_deal(user, time_machine):
    daily = make_daily()
    time_machine.shift(2 * 24 * 3600)
    assert lines(finish(starts.practise_challenge(Player(user.pk), daily.pk)))[-1] == "/summit/1"
    typed = play(starts.practise_seed(Player(user.pk), "summit", "mine"), ["d"])
    assert lines(endings.resign(typed.pk))[-1] == "Try today’s deal: /daily/summit/"


def test_only_a_finished_free_game_that_stands_is_offered(guest, user):
    def free(name, moves):
        return play(start_free(make_user(name), seed=name), moves)

    removed, deleted = (endings.resign(free(name, ["d"]).pk) for name in ("removed", "deleted"))
    assert guest.get(link(removed)).status_code == guest.get(link(deleted)).status_code == 200
    delete_account(deleted.user)
    hidden = [
        free("running", ["d"]),
        endings.resign(free("unplayed", []).pk),
        moderation.remove_result(removed.pk, "A bot"),
        deleted,
        finish(start_ranked(user, make_daily())),
        finish(starts.practise_seed(Player(user.pk), "summit", WINS["summit"]["seed"])),
    ]
    unknown = words_of(guest.get("/deal/" + "a" * 12).text)
    for attempt in hidden:
        for reply in (guest.get(link(attempt)), guest.post(link(attempt))):
            assert (reply.status_code, words_of(reply.text)) == (404, unknown)
        deck = " ".join(shuffled("summit", attempt.seed))
        assert target_setup(Attempt(game="summit", mode="practice", deck=deck)) is None
    assert "/deal/" not in lines(hidden[2])[-1]
