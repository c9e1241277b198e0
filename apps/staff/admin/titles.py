from django.db.models import Q
from django.utils.dates import MONTHS

from apps.games.registry import GAMES

MOST_WORDS = 8


def where_title_has(word: str) -> Q:
    """Finds challenges by a word of their title. A daily's is made from its game and its day."""
    word = word.strip(",") or word
    games = [game.id for game in GAMES.values() if word.casefold() in game.title.casefold()]
    months = [number for number, name in MONTHS.items() if word.casefold() in name.casefold()]
    of_daily = Q(game__in=games) | Q(day__month__in=months)
    if word.isdecimal() and len(word) <= 4 and int(word):
        of_daily |= Q(day__day=int(word)) | Q(day__year=int(word))
    return Q(title__icontains=word) | Q(of_daily, title="")
