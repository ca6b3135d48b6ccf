"""The Versailles sheet: a `Courtier`, with how it is typed and shown."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from bot.engine.bonuses import BonusTerms
from bot.engine.characters import Item, Section, rated_items
from bot.engine.names import fold
from bot.engine.statline import TypedStat
from bot.rules.repartee import released, stat_lines
from bot.rules.repartee.cards import title_of
from bot.rules.repartee.courtier import TOP_REPUTATION, USUAL_STAT, Courtier
from bot.rules.repartee.society import TITLES, station_named
from bot.rules.repartee.stat_blocks import LAYOUT


class VersaillesSheet(Courtier, game="versailles"):
    title = "Versailles"
    example = "wit 7, rank baron, reputation noble 2, belief The King is wise 3, favour from Orsay minor"
    bonus_terms = BonusTerms("counter or 2 counters", unit="counter", lowest=1, highest=TOP_REPUTATION, occasion="card")
    passing_line = "wit {0}, flattery {0}, conviction {0}, spite {0}"
    layout = LAYOUT
    version = 2

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        return released.sheet(data)

    def update(self, entries: Sequence[TypedStat]) -> None:
        stat_lines.read(self, entries)

    def _class_and_rank(self) -> list[Item]:
        rank = Item(self.station.title) if self.social_class in TITLES else Item("rank", str(self.rank))
        return [Item(self.social_class), rank]

    def public_facts(self) -> list[str]:
        groups = [*(f"Family: {name}" for name in self.families), *(f"Guild: {name}" for name in self.guilds)]
        return [", ".join(item.text for item in self._class_and_rank()), *groups]

    def standing(self) -> dict[str, str]:
        numbers = Counter({f"Reputation with {name}": value for name, value in self.reputations.items()})
        numbers.update({f"Belief “{belief.text}”": belief.value for belief in self.beliefs})
        numbers.update(f"Favour held from {favour.person} ({favour.level.label})" for favour in self.favours_held)
        numbers.update(f"Favour owed to {favour.person} ({favour.level.label})" for favour in self.favours_owed)
        numbers.update(f"Partial victory with the {title_of(card)}" for card in self.partial_victories)
        return {name: str(number) for name, number in numbers.items()}

    def describe(self) -> list[Section]:
        return [
            Section("Stats", rated_items(self.ratings())),
            Section("Class", self._class_and_rank()),
            Section("Guilds", [Item(name) for name in self.guilds]),
            Section("Families", [Item(name) for name in self.families]),
            Section("Reputations", rated_items(self.reputations)),
            Section("Beliefs", [Item(f"“{belief.text}”", str(belief.value)) for belief in self.beliefs]),
            Section("Favours held from", [Item(favour.label) for favour in self.favours_held]),
            Section("Favours owed to", [Item(favour.label) for favour in self.favours_owed]),
            Section("Partial victories", [Item(title_of(card)) for card in self.partial_victories]),
        ]

    def defaults(self, entries: Sequence[TypedStat]) -> str:
        typed = {entry.key for entry in entries}
        taken = [f"{name} {USUAL_STAT}" for name in self.ratings() if fold(name) not in typed]
        if not any(entry.after("rank", "title") is not None or station_named(entry.name) for entry in entries):
            taken.append(f"rank {self.station.title}")
        return ", ".join(taken)
