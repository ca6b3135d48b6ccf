"""The GM's preparation of NPCs, before a debate or during one."""

from enum import StrEnum

from bot.engine import limits
from bot.engine.characters import Character, named
from bot.engine.conflicts import conflicts_with
from bot.engine.events import CALLER
from bot.engine.moves import Move, Who
from bot.engine.names import fold, split_list
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.parley import arguments
from bot.rules.parley.checks import LEANINGS
from bot.rules.parley.events import Briefed, Leaned
from bot.rules.parley.profile import MOST_DC, MOST_POINTS, Profile
from bot.rules.parley.sheet import MutantSheet, sheet
from bot.rules.parley.sides import is_npc
from bot.rules.parley.state import Parley

NONE = "none"


def _npc(world: World, name: str) -> tuple[Character, Profile]:
    character = named(world, name)
    profile = sheet(world, character.id).profile
    if character.owner is not None:
        raise Refusal(f"{character.name} is a player's character, and keeps no keywords, group or points. Name an NPC.")
    return character, profile


def _show(world: World, character: Character) -> None:
    world.emit(Briefed(character.name, tuple(sheet(world, character.id).secrets())), CALLER)


def _or_blank(typed: str) -> str:
    return "" if fold(typed) == NONE else typed


class Briefing(Move):
    by = Who.GM

    def label(self, world: World) -> str:
        return "a change to the GM's notes on an NPC"


class Effect(StrEnum):
    POSITIVE = "positive"
    NEGATIVE = "negative"
    REMOVE = "remove"


class SetKeyword(Briefing, verb="parley.keyword"):
    npc: str
    word: str
    effect: Effect = Effect.POSITIVE
    major: bool = False

    def apply(self, world: World) -> None:
        character, profile = _npc(world, self.npc)
        if self.effect is Effect.REMOVE:
            profile.drop_keyword(self.word)
        else:
            profile.set_keyword(self.word, positive=self.effect is Effect.POSITIVE, major=self.major)
        _show(world, character)


class Lean(Briefing, verb="parley.lean"):
    """Sets the points for an argument in the NPC's debate, or else where it will start once someone makes it."""

    npc: str
    argument: str
    points: int = LEANINGS["leaning"]

    def apply(self, world: World) -> None:
        character, profile = _npc(world, self.npc)
        if abs(self.points) > MOST_POINTS:
            raise Refusal(f"Points run from -{MOST_POINTS} to {MOST_POINTS}.")
        for debate in conflicts_with(world, character.id):
            if isinstance(debate, Parley) and (argument := arguments.stated(debate, self.argument)):
                arguments.apply_leanings(world, debate)
                debate.seat(character.id).points[argument.number] = self.points
                world.emit(Leaned(character.name, argument.statement, self.points, live=True), CALLER)
                return
        profile.lean(self.argument, self.points)
        world.emit(Leaned(character.name, " ".join(self.argument.split()), self.points, live=False), CALLER)


class SetGroup(Briefing, verb="parley.group"):
    """`members` join the group. `enemies` replaces its outspoken enemies, on both sides, and `none` clears them."""

    name: str
    members: str = ""
    enemies: str = ""

    def apply(self, world: World) -> None:
        name = limits.line(self.name, "A group's name", limits.NAME)
        profiles = {stats.id: stats.profile for stats in world.all(MutantSheet) if is_npc(world, stats.id)}
        for typed in split_list(self.members):
            _, profile = _npc(world, typed)
            if profile.group and fold(profile.group) != fold(name):
                profile.enemies = []
            profile.group = name
        members = {id_: profile for id_, profile in profiles.items() if fold(profile.group) == fold(name)}
        if not members:
            raise Refusal(f"Nobody is in {name} yet. Name its NPCs in members.")
        enemies = [enemy for profile in members.values() for enemy in profile.enemies]
        if self.enemies.strip():
            enemies = split_list(_or_blank(self.enemies))
            for profile in profiles.values():
                profile.set_enemy(name, hostile=False)
        if fold(name) in map(fold, enemies):
            raise Refusal(f"{name} cannot be its own enemy. Name other groups.")
        for id_, profile in members.items():
            profile.enemies = []
            for enemy in enemies:
                profile.set_enemy(enemy)
            _show(world, world.get(Character, id_))


class Brief(Briefing, verb="parley.npc"):
    """Shows an NPC's secrets, after changing any that are given. `none` clears one."""

    npc: str
    mind: str = ""
    party: str = ""
    dc: int | None = None

    def apply(self, world: World) -> None:
        character, profile = _npc(world, self.npc)
        for field, typed in (("mind", self.mind), ("party", self.party)):
            if typed.strip():
                profile.set_text(field, _or_blank(typed))
        if self.dc is not None:
            if not 0 <= self.dc <= MOST_DC:
                raise Refusal(f"A DC runs from 0 to {MOST_DC}.")
            profile.dc = self.dc
        _show(world, character)
