"""A release's players, back with their old cookies. The recorder and the tests both use them."""

import json
from contextlib import ExitStack
from datetime import timedelta
from itertools import cycle

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.releases.pages import figures_of
from tests.stack.rig.visitors import Visitor, read
from tests.support.waiting import eventually


class Returning(ExitStack):
    def __init__(self, release, site):
        super().__init__()
        self.release, self.site, self.web = release, site, site.webs[0]
        self.players = {"nobody": self.stranger()}
        for name, cookies in release.keys["cookies"].items():
            self.players[name] = player = self.stranger()
            for cookie, value in cookies.items():
                player.cookies.set(cookie, value, domain="127.0.0.1")

    def stranger(self):
        visitor = Visitor(self.web.url)
        self.callback(visitor.close)
        return visitor

    def ask(self, questions):
        return {question: self.answer(question) for question in questions}

    def answer(self, question):
        """A question is a player, a verb and an address. OPEN looks at the headers alone."""
        name, verb, address = question.split()
        player = self.players[name]
        if verb == "LISTEN":
            with player.socket(address.removeprefix("/ws/")) as socket:
                return read(socket)
        if verb == "POST":
            response = player.call(address.removeprefix("/api/v1/"))
        else:
            response = player.get(address)

        answer = {"status": response.status_code}
        if response.is_redirect:
            return answer | {"to": response.headers["Location"]}
        answer["type"] = response.headers["Content-Type"].partition(";")[0]
        if "attachment" in response.headers.get("Content-Disposition", ""):
            answer["file"] = response.headers["Content-Disposition"]
        if verb != "OPEN":
            answer["body"] = _READERS[answer["type"]](response.text.replace(self.web.url, ""))
        return answer

    def carry_on(self, game, transports):
        """Makes the moves that were left, by each transport in turn. Returns the replies."""
        player, route = self.players[game["player"]], f"attempts/{game['attempt']}/"
        with player.socket(route) as socket:

            def send(transport, moves, seq):
                batch = {"seq": seq, "moves": moves}
                if transport == "http":
                    return _without_prose(player.call(f"{route}moves/", batch).json())
                socket.send(json.dumps(batch))
                return _without_prose(read(socket))

            replies = [read(socket)]
            for move, transport in zip(game["moves"], cycle(transports)):
                replies.append(send(transport, [move], replies[-1]["seq"]))
            too_late = [send(transport, ["d"], replies[-1]["seq"]) for transport in transports]
        return {"first": replies[0], "last": replies[-1], "too late": too_late}

    def metrics(self):
        address = f"http://127.0.0.1:{self.web.metrics_port}/metrics"
        found = {}
        for family in text_string_to_metric_families(httpx.get(address, trust_env=False).text):
            if family.name.startswith("daily_summit_") and not family.name.endswith("_created"):
                labels = {label for sample in family.samples for label in sample.labels}
                found[family.name] = {"type": family.type, "labels": {"(includes)": sorted(labels)}}
        return found

    def health(self):
        return {part: type(state).__name__ for part, state in self.web.health().items()}

    def wait_a_day(self):
        before = self.site.today()
        self.site.set_clock(self.release.now + timedelta(days=1))
        eventually(lambda: self.site.today()["id"] != before["id"])


def without_versions(answers):
    """For boards that have changed since the upgrade. How far a version rises is not promised."""
    return json.loads(
        json.dumps(answers),
        object_hook=lambda fields: {key: fields[key] for key in fields if key != "version"},
    )


def _without_prose(document):
    """A refusal's words may change. Its code may not."""
    if "error" in document:
        document["error"]["message"] = type(document["error"]["message"]).__name__
    return document


_READERS = {
    "application/json": lambda text: _without_prose(json.loads(text)),
    "application/jsonl": lambda text: [json.loads(line) for line in text.splitlines()],
    "text/html": figures_of,
}
