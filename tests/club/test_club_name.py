import re
from email import message_from_bytes, policy
from html import unescape
from types import SimpleNamespace

import pytest
from celery.signals import task_prerun
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from apps.club import watch
from apps.club.models import Club
from apps.core import brand
from apps.core.refusals import Unavailable
from apps.core.web.responses import unavailable_response
from apps.pages.previews.drawing import draw
from apps.pages.previews.picture import Picture
from tests.support.clubs import plain

NAME = 'Zoë\'s <b>"Club"</b>, & Co 🏔'


def test_every_kind_of_page_follows_the_name_and_shows_it_as_text(admin, guest):
    def pages():
        return [
            *(guest.get(path).text for path in ("/", "/accounts/login/", "/play/summit/", "/no/")),
            admin.get("/admin/accounts/user/").text,
            unavailable_response("GET", "/", Unavailable("")).text,
        ]

    assert all(brand.SOFTWARE in page for page in pages())
    guest.get("/worker.js")
    admin.press(name=NAME)
    for page in pages():
        assert brand.SOFTWARE not in page
        assert "<b>" + '"Club"' not in page
        assert NAME in unescape(re.search("<title>(.*)</title>", page, re.DOTALL)[1])
    assert guest.get("/manifest.webmanifest").json()["name"] == NAME
    assert "&lt;b&gt;&quot;Club" in guest.get("/worker.js").text


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("\ufeff Cafe\u0301\u00a0 Club\u200b\r\n", "Café Club"),
        ("Rooks\r\nBcc: all\x00", "Rooks Bcc: all"),
        ("\u202eRooks", "Rooks"),
        ("👩\u200d💻 Devs ❤\ufe0f", "👩\u200d💻 Devs ❤\ufe0f"),
        ("\u200d\u3164 ", brand.SOFTWARE),
    ],
)
def test_a_name_is_taken_as_people_paste_it(admin, typed, kept):
    admin.press(name="Before")
    admin.press(name=typed)
    assert brand.name() == kept


@pytest.mark.parametrize(
    "name", [NAME, 'A, B <c@d.org>; "E" \\', "将棋クラブ" * 8, "=?utf-8?q?a=0Ab?="]
)
def test_email_comes_from_the_club(admin, guest, user, delivered, name):
    admin.press(name=name)
    user.emailaddress_set.create(email="ada@example.org", verified=True)
    guest.post("/accounts/password/reset/", {"email": "ada@example.org"})
    [sent] = delivered()
    message = message_from_bytes(sent.message().as_bytes(), policy=policy.default)
    [sender] = message["From"].addresses
    shown = name.replace("=?", "= ?")
    # Python's reader keeps the space at which a long name was folded.
    assert sender.display_name.replace(" ", "") == shown.replace(" ", "")
    assert sender.addr_spec == "noreply@localhost"
    assert message["Subject"].strip().startswith(f"[{shown}] ")
    assert name in message.get_content()


def test_an_operators_own_sender_stays(admin, guest, user, delivered, settings):
    settings.DEFAULT_FROM_EMAIL = "Help desk <help@example.org>"
    admin.press(name="Rooks")
    user.emailaddress_set.create(email="ada@example.org", verified=True)
    guest.post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert delivered()[0].from_email == "Help desk <help@example.org>"


def test_a_preview_leaves_out_what_its_font_cannot_draw():
    def drawn(name):
        return draw(Picture("", "a", "b", "c"), brand.Brand(name))

    assert drawn("Café 🏔\ufe0f Club 👍🏽") == drawn("Café Club") != drawn("")
    assert drawn("将棋 Club") == drawn("")


def test_a_page_asks_the_database_nothing_about_the_club(admin, guest):
    admin.press(name="Rooks", notice="Friday", logo=plain("red"))
    with CaptureQueriesContext(connection) as queries:
        assert "Friday" in guest.get("/").text
    assert queries
    assert not [query for query in queries if "club_" in query["sql"]]


def test_a_worker_hears_of_a_change_and_keeps_it_through_an_outage(transactional_db):
    def fail(*_):
        raise OperationalError

    Club.objects.create(name="Rooks")
    task_prerun.send(None, task=SimpleNamespace(request=SimpleNamespace(is_eager=False)))
    assert brand.name() == "Rooks"
    with connection.execute_wrapper(fail):
        watch.try_refresh()
        assert "Rooks" in unavailable_response("GET", "/", Unavailable("")).text


def test_a_notice_is_text_and_keeps_its_lines(admin, guest):
    admin.press(notice=" <i>Cup</i>\r\n\r\n\u200b\r\nFriday\u2028at five ")
    for path in ("/", "/boards/", "/accounts/login/"):
        assert guest.get(path).text.count(">&lt;i&gt;Cup&lt;/i&gt;\nFriday\nat five<") == 1
    assert "at most 4 lines" in admin.press(notice="a\n" * 5).text
    admin.press(notice="")
    assert "site-notice" not in guest.get("/").text


def test_a_notice_stands_aside_for_the_warning_about_bots(admin):
    admin.press(notice="Cup on Friday")
    page = admin.post("/account/tokens/", {"name": "Mine", "scope": "play"}).text
    assert "cannot be undone" in page
    assert "site-notice" not in page


def test_strangers_to_a_private_site_see_its_name_and_logo_but_not_its_notice(
    admin, guest, settings
):
    admin.press(name="Rooks", notice="The door code is 1234", logo=plain("red"))
    settings.PRIVATE = True
    page, logo = guest.get("/", follow=True).text, brand.current().picture("header")
    assert "Rooks" in page
    assert logo in page
    assert guest.get(logo).status_code == 200
    assert "door code" not in page + unavailable_response("GET", "/", Unavailable("")).text
    assert "door code" in admin.get("/").text
