"""What staff can do to races. A result is removed as any other is, in `play.moderation`."""

from uuid import UUID

from apps.races import changes, options


def amend(race_id: UUID, *, title: str, listed: bool) -> None:
    """They can unlist a race, but not list one. Its host can then change neither."""
    with changes.locked(race_id) as race:
        amended = options.checked_title(title), listed and race.listed
        if amended != (race.title, race.listed):
            (race.title, race.listed), race.moderated = amended, True
            changes.store(race, is_activity=False)
