from functools import cached_property
from typing import Any

from django.core.paginator import Paginator

PAGES_AHEAD = 3


class NearbyPages(Paginator[Any]):
    """Counts only a little beyond the page shown, since a full count grows with the site."""

    def __init__(self, rows: Any, per_page: int, shown: int) -> None:
        super().__init__(rows, per_page)
        self.most = (shown + PAGES_AHEAD) * per_page

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[: self.most].count())

    @property
    def has_more(self) -> bool:
        return self.count == self.most
