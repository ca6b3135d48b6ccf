"""Showing a long list a page at a time. The request that shows it has a field `page`, which counts from 0."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Generic, TypeVar

from bot.engine.moves import Request
from bot.ui.markup import small
from bot.ui.parts import Button, Menu, Option
from bot.ui.payloads import OPTIONS

T = TypeVar("T")


def page_buttons(request: Request, page: int, *, has_more: bool) -> list[Button]:
    previous = [Button("Previous", request.but(page=page - 1))] if page > 0 else []
    return [*previous, Button("Next", request.but(page=page + 1))] if has_more else previous


class Paging(Generic[T]):
    """One page of a list. A page past the end gives the last, since a list can shrink while its buttons are shown."""

    def __init__(self, items: Sequence[T], size: int, request: Request, page: int) -> None:
        self._items, self._size, self._request = items, size, request
        self.number = max(0, min(page, (len(items) - 1) // size))
        first = self.number * size
        self.shown = items[first : first + size]
        self.position = small(f"{first + 1} to {first + len(self.shown)} of {len(items)}") if len(items) > size else ""
        self.buttons = page_buttons(request, self.number, has_more=first + size < len(items))

    def jump_menu(self, name: Callable[[T], str]) -> Menu:
        """Once there are more than two pages, a menu of them by their first items."""
        pages = ceil(len(self._items) / self._size)
        listed = range(0, pages, ceil(pages / OPTIONS)) if pages > 2 else ()
        options = [Option(name(self._items[page * self._size]), self._request.but(page=page)) for page in listed]
        return Menu("Go to…", options)
