"""`serve --room`, with 127.0.0.2 in the place of an address on the network."""

import re

import httpx
import pytest

from apps.operations import terminal_qr
from tests.stack.rig.processes import START_SECONDS
from tests.stack.rig.sites import Site
from tests.stack.rig.visitors import Visitor, read
from tests.support.waiting import eventually


@pytest.mark.drill
def test_a_room_gets_into_a_private_site_by_what_is_printed():
    with Site(DAILY_SUMMIT_PRIVATE="on", DAILY_SUMMIT_DAYS_AHEAD="1") as site:
        web = site.serve("web", ["daily-summit", "serve", "--room", "127.0.0.2"])
        web.wait()
        eventually(lambda: "plain HTTP" in web.log.read_text(), START_SECONDS)
        said, room = web.log.read_text(), f"http://127.0.0.2:{web.port}"
        [link] = re.findall(r"open (\S+)", said)
        assert link.startswith(room)
        assert "\n".join(terminal_qr.draw(link, encoding="utf-8", has_colour=False)) in said

        phone, host = Visitor(room), Visitor(f"http://localhost:{web.port}")
        assert "By invitation only" in phone.get("/accounts/signup/").text
        assert phone.get("/api/v1/challenges/today/").status_code == 403
        for visitor, name in ((phone, "ada"), (host, "ben")):
            visitor.get(link.removeprefix(room))
            race = visitor.sign_up(name).call("races/", {"game": "summit"}).json()["id"]
            page = visitor.get(f"/races/{race}/").text
            assert f"A QR code for {room}/races/{race}/" in page
            with visitor.socket(f"races/{race}/") as socket:
                assert read(socket)["id"] == race

        with pytest.raises(httpx.ConnectError):
            Visitor(f"http://127.0.0.3:{web.port}")
