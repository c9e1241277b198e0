"""Commands that are run before the site has ever started."""

from tests.stack.rig.sites import Site


def test_a_command_says_to_migrate_and_then_works():
    admin = ["daily-summit", "createsuperuser", "--no-input", "--username=ann", "--email=a@b.org"]
    with Site() as site:
        for command in admin, ["daily-summit", "token", "ann"]:
            done = site.run(*command, check=False)
            assert (done.returncode, done.stderr.count("\n")) == (1, 1)
            assert done.stderr.endswith("Run: daily-summit migrate\n")
        site.run("daily-summit", "migrate")
        site.run(*admin)
