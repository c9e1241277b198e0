"""Records a release, by running its own code. Its folder must hold only `populate.py` so far."""

import argparse
import json
import re
from datetime import UTC, datetime
from pathlib import Path
from subprocess import check_output

from tests.releases.catalogue import HERE, Release, upgraded, use_code
from tests.releases.returning import Returning, without_versions
from tests.stack.rig.sites import Site
from tests.support.programs import require


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.releases.record", description=__doc__)
    parser.add_argument("name", help="its folder in tests/releases, such as v2")
    parser.add_argument("code", type=Path, help="a checkout of the release")
    options = parser.parse_args()
    release = Release(HERE / options.name)
    if any(release.folder.glob("*.json")):
        parser.error(f"{release} is recorded already, and a record never changes.")
    questions = make_database(release, options.code)
    dump_for_postgresql(release, options.code)
    record_answers(release, options.code, questions)


def make_database(release, code):
    with Site(now=datetime.now(UTC), EMAIL_URL="dummymail://") as site:
        use_code(site, code)
        secret_key = f"for-tests-only-{release}-" + "not-a-secret-" * 3
        site.environment["DAILY_SUMMIT_SECRET_KEY"] = secret_key
        site.run("daily-summit", "migrate")
        # Not through `site.run`, whose time limit is too short for it.
        file = str(release.folder / "populate.py")
        script = f"import runpy; runpy.run_path({file!r}, run_name='__main__')"
        command = ["daily-summit", "shell", "-v0", "-c", script]
        keys, questions = json.loads(check_output(command, env=site.environment, cwd=site.folder))
        site.run("daily-summit", "backup", release.folder / "database.sqlite3")
        write(release, "keys", keys | {"secret_key": secret_key})
        write(release, "offers", site.call("tests.releases.offers.everything"))
    return questions


def dump_for_postgresql(release, code):
    with upgraded(release, "postgresql", "restore", code) as site:
        options = ["--no-owner", "--no-privileges", "--rows-per-insert=1000"]
        url = site.environment["DATABASE_URL"]
        dump = site.run(require("pg_dump", "postgresql"), *options, url).stdout
    # Without comments and psql's own commands, any client can load it.
    statements = re.sub(r"(?m)^(--.*|\\.*|)\n", "", dump)
    (release.folder / "postgresql.sql").write_text(statements, "utf-8")


def record_answers(release, code, questions):
    with upgraded(release, "sqlite", "migrate", code) as site, Returning(release, site) as players:
        write(release, "openapi", site.webs[0].get("/api/schema/").json())
        static = [
            f"nobody OPEN /static/{file.relative_to(folder)}"
            for folder in sorted(code.glob("apps/*/static"))
            for file in sorted(folder.rglob("*.*"))
        ]
        answers = {"stored": players.ask(questions["stored"] + static)}
        games = release.keys["games"].items()
        answers["games"] = {
            name: players.carry_on(game, ("http", "socket")) for name, game in games
        }
        answers["played"] = without_versions(players.ask(questions["played"]))
        answers["monitoring"] = {"metrics": players.metrics(), "health": players.health()}
        players.wait_a_day()
        answers["next day"] = players.ask(questions["next day"])
    write(release, "answers", answers)


def write(release, name, sections):
    """One entry of a section to a line, so that the file can be searched."""

    def text(value, depth):
        if not (isinstance(value, dict) and value and depth < 2):
            return json.dumps(value, ensure_ascii=False)
        indent = "  " * depth
        lines = [
            f"{indent}  {text(key, 0)}: {text(value[key], depth + 1)}" for key in sorted(value)
        ]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"

    (release.folder / f"{name}.json").write_text(text(sections, 0) + "\n", "utf-8")


if __name__ == "__main__":
    main()
