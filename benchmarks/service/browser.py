"""A person's visit, with every request that a real browser makes for it.

tests/browser/test_simulated_browser.py holds it to what Chromium does.
"""

import asyncio
import html
import json
import re
import time
from collections.abc import Coroutine
from dataclasses import dataclass
from random import Random
from typing import Any
from urllib.parse import urljoin

from websockets import ConnectionClosed, InvalidHandshake

from benchmarks.service.games import choose
from benchmarks.service.network import Failed, Network
from tests.stack.rig.players import Account, Document, Ledger

# After these many seconds the script gives up on a request, or sends a move again.
REQUEST_PATIENCE, MOVE_PATIENCE = 35, 4
# How often release 1's script asks for the player's rank.
POLL_SECONDS = 5
# How many times the script asks for a review before it gives up.
MOST_POLLS = 130
FREE_GAME_MOVES = 10
# Apple's icon is fetched only for a home screen.
ASSET = r'(?<!"apple-touch-icon" )(?:src|href)="(/static/[^"]+)"'
FAILURES = (Failed, OSError, EOFError, ConnectionClosed, InvalidHandshake)


@dataclass(frozen=True)
class Pace:
    """In seconds, on average."""

    move: float
    page: float


class Browser:
    """Whatever would show as an error, or be tried again, goes into the ledger's setbacks."""

    def __init__(
        self, network: Network, account: Account, ledger: Ledger, pace: Pace, seed: int
    ) -> None:
        self.network, self.player, self.ledger, self.pace = network, account.name, ledger, pace
        self.chance = Random(seed)
        self.boards: list[Board] = []
        self.tasks: list[asyncio.Task[None]] = []
        self.script_polls = False

    async def visit(self, *, verdict: bool = True, review: bool = False) -> None:
        """Ends on the challenge's board, which is watched until `leave`.

        Without `verdict`, the daily's result panel leaves out its requests to the review route.
        With `review`, the player also reads the daily's review, and plays and reviews a free game.
        """
        try:
            await self._visit(verdict, review)
        except FAILURES as failure:
            self.ledger.setbacks[repr(failure)] += 1

    async def leave(self) -> None:
        await self._close_page()
        self.network.close()

    async def api(self, route: str, body: Document | None = None) -> Document:
        """A POST if there is a body."""
        path, began = f"/api/v1/{route}", time.perf_counter()
        reply = await (self.network.get(path) if body is None else self.network.post(path, body))
        self.ledger.request_seconds.append(time.perf_counter() - began)
        if self.ledger.request_seconds[-1] > REQUEST_PATIENCE:
            self.ledger.setbacks["a request that the script would give up on"] += 1
        return dict(json.loads(reply.text))

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """Until the page is left."""
        self.tasks.append(asyncio.create_task(work))
        self.tasks[-1].add_done_callback(self._note_failure)

    def _note_failure(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (failure := task.exception()):
            self.ledger.setbacks[repr(failure)] += 1

    async def _visit(self, verdict: bool, review: bool) -> None:
        await self._open("/")
        await self._pause(self.pace.page)
        page = await self._open("/daily/summit/")
        setup = re.search(r'<script id="setup"[^>]*>(.*?)</script>', page)
        assert setup
        challenge = f"challenges/{json.loads(setup[1])['challenge']}/"
        await self._pause(self.pace.page)
        attempt = await self._play(await self.api(f"{challenge}attempt/", {}))
        await self._show_result(attempt, verdict)
        if review:
            await self._review(attempt)
            await self._open("/play/summit/")
            free = await self.api("attempts/", {"game": "summit"})
            free = await self._play(free, resign_after=FREE_GAME_MOVES)
            await self._show_result(free, verdict=True)
            await self._review(free)
        await self._open(f"/{challenge}")

    async def _open(self, path: str) -> str:
        await self._close_page()
        page = (await self.network.get(path)).text
        paths = dict.fromkeys(re.findall(ASSET, page))
        await asyncio.gather(*map(self._load, paths))
        await self._install(page)
        self.boards = [
            (PollingBoard if self.script_polls else Board)(self, tag)
            for tag in re.findall(r"<[^<>]* data-leaderboard=[^>]*>", page)
        ]
        for board in self.boards:
            self.in_background(board.watch())
        await asyncio.gather(*(board.wait_until_shown() for board in self.boards))
        return page

    async def _load(self, path: str) -> None:
        is_new = path not in self.network.cache
        asset = await self.network.asset(path)
        if is_new and re.search(r"/site\.(\w+\.)?js$", path):
            self.script_polls = "dataset.entry" not in asset.text
        # A picture is fetched when it is first shown. The home page shows them all.
        if is_new and path.endswith(".css"):
            pictures = _pictures_in(asset.text)
            await asyncio.gather(*(self.network.asset(urljoin(path, each)) for each in pictures))

    async def _install(self, page: str) -> None:
        """A browser's first page brings the worker, the manifest and one icon."""
        for worker in re.findall(r'data-worker="([^"]+)"', page):
            await self.network.asset(worker)
        for path in re.findall(r'rel="manifest" href="([^"]+)"', page):
            manifest = json.loads((await self.network.asset(path)).text)
            await self.network.asset(manifest["icons"][0]["src"])

    async def _close_page(self) -> None:
        tasks, self.tasks = self.tasks, []
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _pause(self, seconds: float) -> None:
        await asyncio.sleep(seconds * self.chance.uniform(0.5, 1.5))

    async def _play(self, attempt: Document, resign_after: int | None = None) -> Document:
        route, log = f"attempts/{attempt['id']}/", list[str]()
        async with await self.network.socket(f"/ws/{route}") as socket:
            await socket.recv()
            while not attempt["over"] and len(log) != resign_after:
                await self._pause(self.pace.move)
                log.append(choose(attempt["legal"], self.chance))
                began = time.perf_counter()
                await self.network.send(socket, {"seq": attempt["seq"], "moves": log[-1:]})
                attempt = json.loads(await socket.recv())
                if "error" in attempt:
                    raise Failed(f"{attempt['error']['code']} for a move")
                self._time_move(began)
            if not attempt["over"]:
                attempt = await self.api(f"{route}resign/", {"seq": attempt["seq"]})
        self.ledger.confirmed[attempt["id"]] = log
        self.ledger.scores[attempt["id"]] = attempt["view"]["score"]
        return attempt

    def _time_move(self, began: float) -> None:
        self.ledger.seconds.append(time.perf_counter() - began)
        if self.ledger.seconds[-1] > MOVE_PATIENCE:
            self.ledger.setbacks["a move that the script would send again"] += 1

    async def _show_result(self, attempt: Document, verdict: bool) -> None:
        await self.api(f"attempts/{attempt['id']}/summary/")
        for board in self.boards:
            await board.follow({"score": attempt["view"]["score"], "moves": attempt["moves"]})
        if verdict:
            began = time.perf_counter()
            await self._await_review(attempt)
            waits = self.ledger.verdict_seconds.setdefault(attempt["mode"], [])
            waits.append(time.perf_counter() - began)
        await self._pause(self.pace.page)

    async def _review(self, attempt: Document) -> None:
        await self._open(f"/attempts/{attempt['id']}/review/")
        if ((await self._await_review(attempt))["review"] or {}).get("best_line"):
            await self.api(f"attempts/{attempt['id']}/replay/?line=best")
        await self._pause(self.pace.page)

    async def _await_review(self, attempt: Document) -> Document:
        for round in range(MOST_POLLS):
            reply = await self.api(f"attempts/{attempt['id']}/review/", {})
            if reply["state"] != "pending" and not reply["coach_pending"]:
                return reply
            await asyncio.sleep(min(0.25 * 1.3**round, 5))
        self.ledger.setbacks["a review that the script would give up on"] += 1
        return reply


class Board:
    """A live leaderboard. Once told the player's result, the server sends their place with it."""

    has_result = False

    def __init__(self, browser: Browser, tag: str) -> None:
        self.browser = browser
        attributes = re.findall(r"data-([\w-]+)=(.)(.*?)\2", tag)
        self.data = {name: html.unescape(value) for name, _, value in attributes}
        self.greeted = asyncio.Event()
        # Left unparsed, since a crowd hears thousands of these a second.
        self.latest = "{}"

    async def watch(self) -> None:
        self.socket = await self.browser.network.socket(self.data["leaderboard"])
        async with self.socket:
            async for message in self.socket:
                if str(message).startswith('{"playing"'):
                    continue
                self.latest, is_greeting = str(message), not self.greeted.is_set()
                await self.hear(is_greeting)
                self.greeted.set()
        raise Failed("a board's socket was closed")

    async def wait_until_shown(self) -> None:
        await asyncio.wait_for(self.greeted.wait(), 60)

    async def hear(self, is_greeting: bool) -> None:
        if is_greeting and "company" in self.data:
            await self.browser.network.send(self.socket, {"company": True})
        if is_greeting and self.data.get("entry"):
            await self.follow(json.loads(self.data["entry"]))
        elif not self.has_result and f'"{self.browser.player}"' in self.latest:
            entries = json.loads(self.latest)["entries"]
            await self.follow(next(e for e in entries if e["player"] == self.browser.player))

    async def follow(self, result: Document) -> None:
        self.has_result = True
        message = {"score": result["score"], "moves": result["moves"]}
        await self.browser.network.send(self.socket, message)


class PollingBoard(Board):
    """Release 1's, which asks over HTTP for the rank of a player whom the message leaves out."""

    is_due = False

    async def hear(self, is_greeting: bool) -> None:
        board = json.loads(self.latest)
        if any(entry["player"] == self.browser.player for entry in board["entries"]):
            self.has_result = True
        elif board["total"] == len(board["entries"]):
            self.has_result = False
        elif is_greeting:
            await self._ask()
        elif self.has_result and not self.is_due:
            self.is_due = True
            self.browser.in_background(self._ask_later())

    async def follow(self, result: Document) -> None:
        await self._ask()

    async def _ask(self) -> None:
        self.has_result = bool((await self.browser.api(self.data["standing"]))["me"])

    async def _ask_later(self) -> None:
        await asyncio.sleep(POLL_SECONDS * Random().uniform(0.5, 1.5))
        self.is_due = False
        await self._ask()


def _pictures_in(styles: str) -> set[str]:
    return set(re.findall(r"""url\(["']?([./\w-]+\.\w+)["']?\)""", styles))
