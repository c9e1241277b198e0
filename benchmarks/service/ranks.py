import time
from contextlib import AsyncExitStack
from statistics import median

import psycopg

from apps.games.registry import GAMES
from benchmarks.service.clients import Http
from benchmarks.service.measures import UNDER_LOAD, Rows, Target, ms, run
from tests.stack.rig.players import enrol
from tests.stack.rig.sites import Deployed

SMALL, LARGE, REQUESTS = 1_000, 1_000_000, 300

# A bell of Summit scores, and an even spread of Mount Sunflower's scores and lengths.
SCORES = {
    "summit": "10 * (20 + 100 * (random() + random() + random()))::int",
    "sunflower": "(52 * random())::int",
}
USERS = """
    INSERT INTO accounts_user (id, username, folded_name, skeleton, password, email, date_joined,
        is_superuser, is_staff, is_active, is_bot)
    SELECT n, n, n, n, '', '', now(), false, false, true, false FROM generate_series(2, {size}) n
"""
# User 1 is the caller, and gets a middling result.
BOARD = """
    INSERT INTO standings_result
        (attempt_id, challenge_id, user_id, merit, score, moves, won, finished_at)
    SELECT lpad(to_hex({number} * 10000000 + n), 32, '0')::uuid, '{id}', n,
        {per_point} * score + {per_move} * moves, score, moves, false, clock_timestamp()
    FROM (
        SELECT n, CASE n WHEN 1 THEN {middle} ELSE {score} END score,
            (30 + 150 * random())::int moves
        FROM generate_series(1, {size}) n
    ) games;
    INSERT INTO standings_tally (challenge_id, merit, score, count)
    SELECT '{id}', merit, score, count(*) FROM standings_result WHERE challenge_id = '{id}'
    GROUP BY merit, score;
    INSERT INTO standings_board (challenge_id, version, total) VALUES ('{id}', 1, {size})
"""


def fill_boards(site: Deployed) -> dict[tuple[str, int], str]:
    boards: dict[tuple[str, int], str] = {}
    with psycopg.connect(site.postgres.url, autocommit=True) as database:
        # Turns off foreign keys. A board never reads the attempts, so none are made.
        database.execute("SET session_replication_role = replica")
        database.execute(USERS.format(size=LARGE))
        for game, middle in (("summit", 1_700), ("sunflower", 26)):
            for size in (SMALL, LARGE):
                id = boards[game, size] = site.call("tests.stack.rig.seeding.special", game, "any")
                sizes = {"size": size, "number": len(boards), "middle": middle}
                rule = {
                    "per_point": GAMES[game].sort_key(1, 0),
                    "per_move": GAMES[game].sort_key(0, 1),
                }
                database.execute(BOARD.format(id=id, score=SCORES[game], **sizes, **rule))
        database.execute("VACUUM ANALYZE")
    return boards


async def measure() -> Rows:
    async with AsyncExitStack() as stack:
        site = stack.enter_context(Deployed(**UNDER_LOAD))
        site.wait_for_deals()
        [account], boards = enrol(site, 1), fill_boards(site)
        http = await stack.enter_async_context(Http(site.webs[0].port, account))
        times: dict[tuple[str, int], list[float]] = {key: [] for key in boards}
        ranks = {}
        for _ in range(REQUESTS):
            for key, id in boards.items():
                began = time.perf_counter()
                board = await http.ask(f"challenges/{id}/leaderboard/")
                times[key].append(time.perf_counter() - began)
                ranks[key] = board["me"]["rank"]
        for key, id in boards.items():
            results = f"standings_result WHERE challenge_id = '{id}'"
            mine = f"SELECT merit FROM {results} AND user_id = 1"
            [(ahead,)] = site.query(f"SELECT count(*) FROM {results} AND merit > ({mine})")
            assert ranks[key] == ahead + 1

    rows: Rows = []
    for game in SCORES:
        small, large = median(times[game, SMALL]), median(times[game, LARGE])
        rows += [
            (f"{game}: rank {ranks[game, SMALL]:,} of {SMALL:,}", ms(small)),
            (f"{game}: rank {ranks[game, LARGE]:,} of {LARGE:,}", ms(large)),
            (f"{game}: large / small", Target(large / small, most=2)),
        ]
    return rows


if __name__ == "__main__":
    run("A board with my rank, over HTTP (median)", measure)
