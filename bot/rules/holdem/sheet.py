"""The Warring States sheet."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from bot.engine.bonuses import BonusTerms
from bot.engine.characters import Item, Section, Sheet, rated_items
from bot.engine.layout import PARTICULARS, UNUSED, Layout
from bot.engine.names import fold_name, pick
from bot.engine.statline import TypedStat, confusable_names, find_stored

TOP_RATING = 10


class WarringSheet(Sheet, game="warring"):
    title = "The Warring States"
    example = "expert fencer 5, quick draw 2"
    bonus_terms = BonusTerms("+1 card", unit="card", lowest=1, highest=5, occasion="hand")
    passing_line = "rating {0}"
    layout = Layout(
        lists=dict.fromkeys(("traits", "trait", "skills", "abilities", "stats"), "trait") | {"notes": UNUSED},
        unused=(*PARTICULARS, "total"),
    )

    traits: dict[str, Annotated[int, Field(ge=0, le=TOP_RATING)]] = Field(default_factory=dict)

    def update(self, entries: Sequence[TypedStat]) -> None:
        established = list(self.traits)
        for entry in entries:
            known = find_stored(entry.name, self.traits)
            if entry.remove:
                del self.traits[pick(entry.name, {name: name for name in self.traits}, "trait")]
                continue
            if entry.notes:
                raise entry.refuse("a trait is just words and a Rating. Take out the brackets.")
            if known is None:
                like = established if entry.is_change else confusable_names(entry.name, established)
                entry.check_near_miss(like, is_the_sheets=True)
                # `easy to talk to 2` is a trait, but `set fencer to 2` is about one.
                words = f" {entry.key} "
                is_about_one = any(f" {fold_name(name)} " in words for name in (*self.traits, "rating"))
                entry.check_new_name(may_be_a_phrase=not is_about_one)
            name = known or entry.name
            self.traits[name] = entry.changed(self.traits.get(name, 0), 0, TOP_RATING)

    def describe(self) -> list[Section]:
        return [Section("Traits", rated_items(self.traits) or [Item("none")])]

    def ratings(self) -> dict[str, int]:
        return self.traits

    def defaults(self, entries: Sequence[TypedStat]) -> str:
        return "" if self.traits else "Rating 0, unless one is typed when a hand starts"
