"""Checks a stored race against itself. Each attempt's log is replayed elsewhere."""

from collections.abc import Iterator
from contextlib import suppress
from uuid import UUID

from apps.core.refusals import NotFound
from apps.core.storage.database import one_moment
from apps.engine.decks import shuffled
from apps.play.modes import Mode
from apps.races import changes, joining
from apps.races.models import Entry, Race, Round, State


def faults_of(race_id: UUID) -> list[str]:
    """It reads one moment, so a race that is under way can be audited."""
    with one_moment():
        races = Race.objects.filter(pk=race_id)
        return [fault for race in races for fault in (*_roster_faults(race), *_faults(race))]


def rebuild(race_id: UUID) -> bool:
    """Says whether it changed anything. Points are never stored, so they need no rebuilding."""
    differs = False
    with suppress(NotFound), changes.locked(race_id) as race:  # A lobby may have been cleared.
        if differs := any(_roster_faults(race)):
            joining.store_roster(race)
        else:  # Its attempts' scores may have been mended, which its viewers must hear of.
            changes.store(race, is_activity=False)
    return differs


def _roster_faults(race: Race) -> Iterator[str]:
    if race.racers.filter(user__deleted_at__isnull=False).exists():
        return  # An account is on its way out of it.
    if race.player_count != (present := race.racers.present().count()):
        yield f"it counts {race.player_count} players, but has {present}"
    people = list(race.racers.attending().people().values_list("user", "plays"))
    if (people or race.host_id) and (race.host_id, race.host_plays) not in people:
        yield "its host is not one of its racers"


def _faults(race: Race) -> Iterator[str]:
    rounds = list(Round.objects.filter(race=race).order_by("number"))
    wanted = 0 if race.state == State.LOBBY else race.rounds
    if [round.number for round in rounds] != list(range(1, wanted + 1)):
        yield f"it has {len(rounds)} deals, but should have {wanted}"
    for round in rounds:
        # Once each, however many attempts show it.
        for fault in dict.fromkeys(_round_faults(race, round)):
            yield f"in round {round.number}, {fault}"


def _round_faults(race: Race, round: Round) -> Iterator[str]:
    if tuple(round.deck.split()) != shuffled(race.game, round.seed):
        yield "the cards are not those of the seed"
    is_current = round.number == race.round
    has_ended = round.number < race.round or (
        is_current and race.state in (State.BETWEEN, State.FINISHED)
    )
    if round.over != has_ended:
        yield "the round and its race disagree on whether it has ended"
    is_dealt = has_ended or (is_current and race.state == State.RUNNING)
    entries = Entry.objects.filter(round=round).select_related("attempt", "racer")
    for entry in entries.defer("attempt__log"):
        attempt, racer = entry.attempt, entry.racer
        deal = attempt.mode, attempt.game, attempt.seed, attempt.deck
        if deal != (Mode.RACE, race.game, round.seed, round.deck):
            yield f"attempt {attempt.pk} does not have the round's cards"
        if (racer.race_id, racer.user_id) != (race.pk, attempt.user_id):
            yield f"attempt {attempt.pk} is not its racer's"
        if attempt.round_ends_at != round.ends_at:
            yield f"attempt {attempt.pk} does not end with the round"
        if round.over and not attempt.over:
            yield f"attempt {attempt.pk} is still under way"
        if not is_dealt:
            yield "cards have been dealt before their time"
