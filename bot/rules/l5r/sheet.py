"""The sheet that Debate and Strife share: its `Stats`, with how they are typed and shown."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from bot.engine.bonuses import BonusTerms
from bot.engine.characters import Section
from bot.engine.files.references import PointsToCharacters
from bot.engine.statline import TypedStat
from bot.rules.l5r import describing, released
from bot.rules.l5r.line import reading
from bot.rules.l5r.sheet_parts import STANDINGS, TOP_RANK
from bot.rules.l5r.stat_blocks import LAYOUT
from bot.rules.l5r.stats import Stats
from bot.rules.l5r.traits import CONTESTED, EMPHASES, KNOWN_SKILLS, SOCIAL, Trait


class L5RSheet(PointsToCharacters, Stats, game="l5r"):
    version = 2
    title = "Legend of the Five Rings"
    example = "awareness 4, courtier 5 (manipulation), perform: oratory 4, status 3.5, school doji courtier 2"
    layout = LAYOUT
    bonus_terms = BonusTerms("+1k0, free raise or +2", has_pools=True)
    passing_line = (
        "awareness {0}, willpower {0}, intelligence {0}, perception {0}, courtier {0}, etiquette {0}, sincerity {0}"
    )

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        return released.upgrade_sheet(data)

    def repoint(self, new_id: Callable[[int], int]) -> None:
        for effect in self.effects:
            effect.unseen = new_id(effect.unseen)

    def update(self, entries: Sequence[TypedStat]) -> None:
        reading.read(self, entries)

    def describe(self) -> list[Section]:
        return describing.describe(self)

    def fill_implied_stats(self, entries: Sequence[TypedStat]) -> str:
        if self.insight > 1 and reading.unranked_school(self, entries):
            return "It gives no School Rank, so that is 1."
        ranks = min(sum(self.schools.values()), TOP_RANK)
        if ranks <= self.insight or "insight" in reading.stats_named(entries):
            return ""
        self.insight = ranks
        return f"It gives no Insight Rank, so that is {ranks}, from the School Rank."

    def defaults(self, entries: Sequence[TypedStat]) -> str:
        return describing.defaults(self, reading.stats_named(entries) | ({"insight"} if self.insight > 1 else set()))

    def bonus_subjects(self) -> list[str]:
        skills = [*self.skills, *KNOWN_SKILLS]
        emphases = [*(skill.emphases for skill in self.skills.values()), *EMPHASES.values()]
        specialities = (skill.partition(": ")[2] for skill in skills if ": " in skill)
        return list(dict.fromkeys([SOCIAL, CONTESTED, *skills, *Trait, *specialities, *chain(*emphases)]))

    def public_facts(self) -> list[str]:
        return describing.public_facts(self)

    def standing(self) -> dict[str, str]:
        return {name.title(): describing.tenths(getattr(self, name)) for name in STANDINGS}
