"""The GM's awards: a change to a sheet, or a bonus for the next roll or card."""

import re

from bot.engine import bonuses, limits, roster
from bot.engine.characters import Character, Sheet, any_sheet
from bot.engine.conflicts import go_to_private_room
from bot.engine.events import TABLE, Audience, Event
from bot.engine.memory import differences, ledger
from bot.engine.memory.base_requests import NONE, CharactersMove, tell_about
from bot.engine.memory.ledger import Kind
from bot.engine.names import clipped, fold, listing
from bot.engine.prose import Prose, signed
from bot.engine.refusal import Refusal
from bot.engine.world import World

LONGEST_REASON = 100
# An award is often said number first, as in “+0.3 glory” or “+3 points of glory”.
_NUMBER_FIRST = re.compile(r"(?<![^,;])\s*([+-]\d[\d.]*(?: points?(?= of ))?)(?: of)? ([^\W\d][^,;\d]*)(?![^,;])")


class Awarded(Event):
    name: str
    changes: str
    reason: str


class BonusGiven(Event):
    name: str
    amount: str
    occasion: str
    reason: str


class BonusesWithdrawn(Event):
    name: str
    reason: str


def _refuse_new_abilities(before: Sheet, after: Sheet) -> None:
    """Refuse a change that adds a trait. Some games take any name, so `glory +1` for a mixed party would add one."""
    known = {*before.ratings(), *before.bonus_subjects()}
    if new := [name for name in after.ratings() if name not in known]:
        raise Refusal(f"The sheet has no {new[0]} to change. To add it, leave out the sign.")


class Award(CharactersMove, verb="gm.award"):
    """Change the sheets of all these characters or, if any refuses, of none."""

    change: str
    reason: Prose = ""
    public: bool = False

    def label(self, world: World) -> str:
        return f"the award to {self.names(world)}"

    def apply(self, world: World) -> None:
        reason = limits.line(self.reason, "A reason", LONGEST_REASON, required=False)
        changed, change = [], _NUMBER_FIRST.sub(r"\2 \1", self.change)
        people = roster.mentionable_names(world)
        for character in self.chosen(world):
            before = (sheet := any_sheet(world, character)).model_copy(deep=True)
            try:
                if any(entry.is_change for entry in roster.apply_line(sheet, change, people)):
                    _refuse_new_abilities(before, sheet)
            except Refusal as refusal:
                raise Refusal(f"For {character.name}: {refusal} Nobody's sheet has changed.") from None
            if sheet.secrets() != before.secrets():
                raise Refusal("An award changes what a sheet shows. Use /character set for the GM's secrets.")
            if changes := signed(differences.describe_changes(before, sheet), character.owner):
                to = TABLE if self.public else character.keeper
                tell_about(world, Awarded(character.name, changes, reason), to, [character])
                words = character.name, clipped(changes, limits.NOTE)
                cause = reason or "the GM's award"
                ledger.record(world, cause, "{} · {}", *words, about=[sheet.id], to=to, what=Kind.AWARD)
                changed.append((character, before))
        if not changed:
            raise Refusal("That changes nothing. Name a number and how far it moves, such as glory +0.3.")
        roster.sheets_changed(world, changed)


class GiveBonus(CharactersMove, verb="gm.bonus"):
    """With `public` unset, the table hears of a player's bonus and not of an NPC's."""

    bonus: str
    reason: Prose = ""
    public: bool | None = None

    def label(self, world: World) -> str:
        return f"the bonus for {self.names(world)}"

    def apply(self, world: World) -> None:
        reason = limits.line(self.reason, "A reason", LONGEST_REASON, required=False)
        if self.public is None:
            go_to_private_room(world, self.characters)
        for character in self.chosen(world):
            is_public = character.owner is not None if self.public is None else self.public
            to = TABLE if is_public else character.keeper
            if fold(self.bonus) == NONE:
                self._withdraw(world, character, reason, to)
            else:
                self._give(world, character, reason, to)

    def _give(self, world: World, character: Character, reason: str, to: Audience) -> None:
        sheet = any_sheet(world, character)
        # The roll or card that spends it may name it to the table.
        is_common_knowledge = to.table and not (world.here and world.here.private)
        name = clipped(reason) if reason and is_common_knowledge else "The GM's bonus"
        try:
            bonus = bonuses.parse_bonus(name, self.bonus, sheet.bonus_terms)
            for subject in bonus.subjects:
                sheet.check_bonus_subject(subject)
        except Refusal as refusal:
            raise Refusal(f"For {character.name}: {refusal}") from None
        if bonus.switched_on is not None:
            raise Refusal("This bonus is used once, so it cannot be a switch. /character set adds one that lasts.")
        if len(sheet.rewards) >= limits.BONUSES:
            raise Refusal(f"{character.name} has {limits.BONUSES} bonuses waiting. bonus:none takes them all back.")
        sheet.rewards.append(bonus)
        terms = sheet.bonus_terms
        occasion = terms.occasion + (f" with {listing(bonus.subjects, 'or')}" if bonus.subjects else "")
        tell_about(world, BonusGiven(character.name, terms.amount(bonus), occasion, reason), to, [character])

    def _withdraw(self, world: World, character: Character, reason: str, to: Audience) -> None:
        sheet = any_sheet(world, character)
        if not sheet.rewards:
            raise Refusal(f"{character.name} has no bonus waiting, so there is none to take back.")
        sheet.rewards = []
        tell_about(world, BonusesWithdrawn(character.name, reason), to, [character])
