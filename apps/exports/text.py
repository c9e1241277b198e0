"""Standings as a few lines for a chat."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from apps.core.typed_text import runs_leftwards
from apps.exports.shape import Table

# A chat that reads Markdown would number "2.", "2.", "4." afresh, and so undo a tie.
RANKS = ["🥇", "🥈", "🥉", *(f"{n}\ufe0f\u20e3" for n in range(4, 10)), "🔟"]


def standings_text(table: Table, site_url: str) -> str:
    heading = f"{table.emoji} {table.title}"
    return "\n".join([heading, table.state, *_leaders(table), site_url + table.path])


def _leaders(table: Table) -> list[str]:
    texts = [
        f"{RANKS[rank - 1]} {_isolated(player)}{' 🤖' * bot} · {table.describe(*figures)}"
        for rank, player, bot, figures in table.rows(len(RANKS))
        if rank
    ]
    if not texts:
        return [_("No results.")]
    if (more := table.total - len(texts)) > 0:
        rest = ngettext("…and %(count)s more player", "…and %(count)s more players", more)
        texts.append(rest % {"count": intcomma(more)})
    return texts


def _isolated(name: str) -> str:
    return f"\u2068{name}\u2069" if runs_leftwards(name) else name
