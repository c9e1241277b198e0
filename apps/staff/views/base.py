from typing import Any, ClassVar, NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views import View

from apps.accounts.models import User
from apps.core.refusals import Malformed, Refusal
from apps.engine.position import Position
from apps.staff.forms import ReasonForm


class Question(NamedTuple):
    what_will_happen: str
    yes: str


class StaffPage(View):
    """A page of the admin. Each button posts `do`, the name of the method that it calls.

    A form that also posts `ask` first gets the page's `question`, if it has one for that button.
    """

    admin: Any = None
    template: ClassVar[str]
    buttons: ClassVar[tuple[str, ...]] = ()

    def context(self) -> dict[str, Any]:
        raise NotImplementedError

    def question(self, button: str) -> Question | None:
        return None

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        self.may_change = self.admin.has_change_permission(request)
        may_read = request.method != "POST" and self.admin.has_view_permission(request)
        if not (self.may_change or may_read):
            raise PermissionDenied
        return super().dispatch(request, *args, **kwargs)

    def get(self, request: HttpRequest, **route: Any) -> HttpResponse:
        return self.show()

    def post(self, request: HttpRequest, **route: Any) -> HttpResponse:
        button = request.POST.get("do", "")
        if button not in self.buttons:
            raise Malformed(_("This page has no such button."))
        try:
            if "ask" in request.POST and (question := self.question(button)):
                return self._ask(question)
            return getattr(self, button)() or redirect(request.path)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return self.show()

    def _ask(self, question: Question) -> HttpResponse:
        left_out = ("ask", "csrfmiddlewaretoken")
        fields = {name: value for name, value in self.request.POST.items() if name not in left_out}
        return self.show("staff/question.html", question=question, fields=fields)

    def show(self, template: str = "", **extra: Any) -> HttpResponse:
        shared = self.admin.admin_site.each_context(self.request) | {"opts": self.admin.opts}
        context = shared | {"may_change": self.may_change} | self.context() | extra
        return render(self.request, template or self.template, context)

    @property
    def staff(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def reason(self) -> str:
        form = ReasonForm(self.request.POST)
        if not form.is_valid():
            raise Malformed(_("Reason: %(problem)s") % {"problem": form.errors["reason"][0]})
        return str(form.cleaned_data["reason"])

    def log(self, subject: Any, action: str) -> None:
        self.admin.log_change(self.request, subject, action)
        messages.success(self.request, action)


def face_up(position: Position) -> dict[str, Any]:
    """A view with nothing hidden."""
    return position.view() | {"columns": position.columns, "stock_cards": position.stock}
