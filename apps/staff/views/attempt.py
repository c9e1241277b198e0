from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from apps.core.refusals import Forbidden
from apps.play import moderation
from apps.play.models import Attempt, Unreplayable
from apps.staff.views import questions
from apps.staff.views.base import Question, StaffPage

# The session's key for the attempt that this member of staff has chosen to watch.
WATCHING = "watching"


class AttemptPage(StaffPage):
    """One attempt, move by move as its player saw it, and the removal of its result."""

    template = "staff/attempt.html"
    buttons = ("watch", "remove", "restore")

    def attempt(self) -> Attempt:
        return get_object_or_404(Attempt, pk=self.kwargs["id"])

    def context(self) -> dict[str, Any]:
        attempt = self.attempt()
        context: dict[str, Any] = {"title": str(attempt), "attempt": attempt}
        if attempt.is_public or self.request.session.get(WATCHING) == str(attempt.pk):
            try:
                steps = Paginator(attempt.playthrough.steps(), 1)
            except Unreplayable as damage:
                messages.error(self.request, str(damage))
                return context
            page = steps.get_page(self.request.GET.get("step", steps.num_pages))
            context |= {"page": page, "step": page[0], "layout": page[0].position.view()}
        return context

    def question(self, button: str) -> Question | None:
        attempt = self.attempt()
        if button == "watch" and attempt.challenge and attempt.user != self.staff:
            return questions.before_disclosing(attempt.challenge, self.staff)
        return None

    def watch(self) -> None:
        attempt = self.attempt()
        moderation.check_watchable(attempt)
        if attempt.challenge and attempt.user != self.staff:
            moderation.disclose(attempt.challenge, self.staff)
        self.log(attempt, _("Watched the attempt."))
        self.request.session[WATCHING] = str(attempt.pk)

    def remove(self) -> None:
        attempt = moderation.remove_result(self._someone_elses().pk, self.reason())
        self.log(attempt, _("Removed the result: %(reason)s") % {"reason": attempt.removal_reason})

    def restore(self) -> None:
        self.log(moderation.restore_result(self._someone_elses().pk), _("Restored the result."))

    def _someone_elses(self) -> Attempt:
        """A superuser answers to nobody, and may be the site's only member of staff."""
        attempt = self.attempt()
        if attempt.user == self.staff and not self.staff.is_superuser:
            raise Forbidden(_("This result is your own, so another member of staff must judge it."))
        return attempt
