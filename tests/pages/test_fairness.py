import re
import subprocess
from datetime import timedelta
from html import unescape

import pytest

from apps.challenges.models import Challenge
from apps.core import clock
from apps.engine.cards import PACK
from tests.pages.reading import words
from tests.support.factories import make_daily, make_special

SEEDS = [
    "example",
    "",
    '-n it\'s "$HOME" `echo a` $(echo b) !! 100%s \\c \\0101',
    " two\r\nlines\t\n",
    "Gipfel ⛰ ü\u202e</pre>&amp;7",
]


def sealed_special(**fields):
    return make_special(opens_at=clock.now() - timedelta(days=2), **fields)


def command_on(page):
    return unescape(re.search(r"<pre data-command>(.*?)</pre>", page.text, re.DOTALL)[1])


def run(command, shell="sh"):
    done = subprocess.run([shell, "-c", command], capture_output=True, text=True, timeout=30)
    assert done.stderr == ""
    return done.stdout.splitlines()


def test_the_commitment_comes_first_and_the_cards_after_sealing(guest, time_machine):
    daily = make_daily(seed="a secret seed")
    for hours, revealed in [(0, False), (12.5, False), (1, True)]:
        time_machine.shift(timedelta(hours=hours))
        text = words(guest.get("/fairness/"))
        assert daily.commitment in text
        assert (daily.seed in text, daily.deck in text) == (revealed, revealed)
    assert "cannot stop someone from trying the deal with a second account" in text


@pytest.mark.parametrize("seed", SEEDS)
def test_the_shell_command_checks_any_seed(guest, seed):
    sealed_special(game="sunflower", seed=seed)
    command = command_on(guest.get("/fairness/"))
    assert command.replace("\n", "").isprintable()
    assert command.isascii()
    for shell in ("sh", "bash"):
        assert run(command, shell) == ["Commitment: matches", "Shuffle: matches"]


def test_the_shell_command_notices_other_cards(guest):
    special = sealed_special(deck=" ".join(PACK))
    command = command_on(guest.get("/fairness/"))
    assert run(command) == ["Commitment: matches", "Shuffle: DIFFERS"]
    assert run(command.replace("AC 2C", "2C AC"))[0] == "Commitment: DIFFERS"

    Challenge.objects.filter(pk=special.pk).update(source="pasted")
    assert run(command_on(guest.get("/fairness/"))) == ["Commitment: matches"]
