from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from apps.accounts.models import User
from apps.challenges import scheduling, vetting
from apps.challenges.models import Challenge, Difficulty
from apps.challenges.typed_decks import Layout
from apps.core.refusals import Refusal
from apps.staff import drafting
from apps.staff.forms import ChallengeForm
from apps.staff.models import StaffAction


class Command(BaseCommand):
    help = "Schedules a special deal, or replaces a daily, as the admin's form does."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--game", required=True, type=str.lower)
        add("--title", help="a daily needs none")
        add("--description", default="")
        add("--opens-at", help="in the site's time zone, as 2027-02-01 18:30; default: now")
        add("--closes-at", help="default: a day after opening")
        add("--extra-time", metavar="MINUTES", help="to finish in after closing; default: 60")
        add("--announced", action="store_true", help="show its title and time before it opens")
        add("--day", help="replace this day's daily instead of adding a special")
        cards = parser.add_mutually_exclusive_group().add_argument
        cards("--phrase", help="seeds the deal, with a secret suffix")
        cards("--cards", help="all 52, in dealing order")
        cards("--difficulty", choices=Difficulty.values, help="find a winnable deal of this kind")
        add("--layout", choices=Layout.values, help="how --cards runs; asked for if in doubt")
        add("--exact", action="store_true", help="use the phrase as the exact seed")
        add("--draft", action="store_true", help="leave it unpublished, to preview in the admin")
        add("--allow-unproved", action="store_true", help="publish even if not proved winnable")
        add("--by", metavar="NAME", help="your account, to be unranked if you know the cards")

    def handle(self, *args: Any, **options: Any) -> None:
        form = ChallengeForm({name: options.get(name) for name in ChallengeForm.base_fields})
        try:
            form.author = User.objects.named(options["by"]) if options["by"] else None
            if not form.is_valid():
                raise CommandError(_errors_of(form))
            challenge = self._schedule(form, options)
        except Refusal as refusal:
            raise CommandError(refusal) from None
        if (asked := form.cleaned_data["opens_at"]) and asked < challenge.opens_at:
            self.stderr.write("--opens-at has passed, so it has opened at once.")
        opens_at = timezone.localtime(challenge.opens_at)
        self.stdout.write(
            f"{challenge.pk} “{challenge}” is {challenge.state}; it opens at "
            f"{opens_at:%Y-%m-%d %H:%M %Z}. {challenge.verdict}."
        )

    def _schedule(self, form: ChallengeForm, options: dict[str, Any]) -> Challenge:
        draft = drafting.save(form.draft)
        if options["difficulty"]:
            scheduling.find_me_a_deal(draft.pk, options["difficulty"])
            vetting.search_for_deal(draft.pk)
        vetting.appraise_challenge(draft.pk)
        draft.refresh_from_db()

        if not options["draft"]:
            if not (draft.winnable or options["allow_unproved"]):
                scheduling.discard(draft.pk)
                raise CommandError(f"{draft.verdict}. Add --allow-unproved to publish it anyway.")
            draft = scheduling.publish(draft.pk, even_if_unproved=True)
        StaffAction.objects.create(
            actor=f"{form.author or 'An operator'}, by command",
            subject=f"{draft} ({draft.pk})",
            action="Published." if draft.published else "Added.",
        )
        return draft


def _errors_of(form: ChallengeForm) -> str:
    return "\n".join(
        (f"--{name.replace('_', '-')}: " if name in form.fields else "")
        + " ".join(map(str, errors))
        for name, errors in form.errors.items()
    )
