"""Every page and admin list on a site with ten times the players, each with the same 50 games.

Both sites run at once and take turns, and each figure is a median of the time to answer. The reader
is a middling player with the same history and league on both, or an admin.
"""

import html
import re
import time
from contextlib import ExitStack
from dataclasses import dataclass
from statistics import median

from benchmarks.service.history import ADMIN, History, daily_id, league_id, name_of
from benchmarks.service.measures import UNDER_LOAD, Rows, Target, ms, run_on_each, settle
from benchmarks.service.network import Network
from tests.stack.rig.players import sign_in
from tests.stack.rig.sites import Site

# The board of win rates asks for 20 ranked games of Mount Sunflower.
DAYS, FREE_GAMES = 22, 6
GAMES_EACH, PAGE_SIZE = 2 * DAYS + FREE_GAMES, 50
READER = name_of(1)
ATTEMPTS = "/admin/play/attempt/"


@dataclass(frozen=True)
class Sizes:
    small: int = 50_000
    large: int = 500_000
    rounds: int = 9
    # A regular expression, for the names of the pages to measure.
    only: str = ""


def site_pages(players: int) -> dict[str, str]:
    last = -(-players // PAGE_SIZE)
    places = {"first": 1, "middle": (last + 1) // 2, "last": last}
    boards = {"best scores": "summit/best", "month": "summit/month", "win rate": "sunflower/wins"}
    pages = {"home": "/", "boards": "/boards/"}
    for name, board in boards.items():
        pages |= {f"{name}, {at}": f"/boards/{board}/?page={n}" for at, n in places.items()}
    for game in ("summit", "sunflower"):
        for at, page in {"first": 1, "last": last, "me": "me"}.items():
            pages[f"{game} challenge, {at}"] = f"/challenges/{daily_id(game)}/?page={page}"
    return pages | {
        "sealed challenge": f"/challenges/{daily_id('summit', 2)}/",
        "archive": "/archive/",
        "profile": f"/players/{READER}/",
        "leagues": "/leagues/",
        "league": f"/leagues/{league_id(0)}/",
        "fairness": "/fairness/",
        "account": "/account/",
        "daily table": "/daily/summit/",
        "free table": "/play/summit/",
    }


async def admin_pages(admin: Network) -> dict[str, str]:
    """The filters of attempts are those that the list itself offers."""
    sidebar = (await admin.get(ATTEMPTS)).text.partition('id="changelist-filter"')[2]
    links = re.findall(r'<a href="\?([^"]+)"', sidebar.partition("</nav>")[0])
    filters = [html.unescape(link) for link in links if not link.startswith("_facets")]
    assert filters
    return {
        "admin": "/admin/",
        "admin attempts": ATTEMPTS,
        **{f"admin attempts, {query}": f"{ATTEMPTS}?{query}" for query in filters},
        "admin attempts, search by name": f"{ATTEMPTS}?q={READER}",
        "admin attempts, search by title": f"{ATTEMPTS}?q=Summit",
        "admin users": "/admin/accounts/user/",
        "admin users, search": f"/admin/accounts/user/?q={READER}",
        "admin challenges": "/admin/challenges/challenge/",
        "admin schedule": "/admin/challenges/challenge/schedule/",
        "admin deal": f"/admin/challenges/challenge/{daily_id('summit')}/preview/",
        "admin staff actions": "/admin/staff/staffaction/",
    }


async def open_site(
    stack: ExitStack, kind: type[Site], attempts: int
) -> dict[str, tuple[Network, str]]:
    """Each page by name, with who opens it."""
    history = History(attempts // GAMES_EACH, DAYS, FREE_GAMES)
    site = stack.enter_context(kind(prepare=history, **UNDER_LOAD))
    reader, admin = (Network(site.webs[0].port, each) for each in sign_in(site, [READER, ADMIN]))
    assert READER in (await reader.get("/")).text
    await settle(site)
    pages = {name: (reader, path) for name, path in site_pages(history.players).items()}
    return pages | {name: (admin, path) for name, path in (await admin_pages(admin)).items()}


async def time_to_open(network: Network, path: str) -> float:
    began = time.perf_counter()
    response = await network.get(path)
    assert response.status == 200, (path, response.status)
    return time.perf_counter() - began


async def measure(kind: type[Site], sizes: Sizes) -> Rows:
    with ExitStack() as stack:
        sites = [await open_site(stack, kind, size) for size in (sizes.small, sizes.large)]
        names = [name for name in sites[0] if re.search(sizes.only, name)]
        times = {name: (list[float](), list[float]()) for name in names}
        for _ in range(sizes.rounds):
            for name in names:
                for pages, taken in zip(sites, times[name], strict=True):
                    taken.append(await time_to_open(*pages[name]))

    rows: Rows = []
    for name, taken_on_each in times.items():
        small, large = map(median, taken_on_each)
        label = f"{name}: {ms(small)}, then {ms(large)}"
        rows.append((label, Target(large / small, most=1.5)))
    return rows


if __name__ == "__main__":
    run_on_each("Pages at {small:,} attempts, and at {large:,} (median)", measure, Sizes())
