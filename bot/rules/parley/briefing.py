"""The GM's preparation of NPCs, before a debate or during one."""

from enum import StrEnum

from bot.engine import limits
from bot.engine.characters import Character, character_named, is_npc, name_of
from bot.engine.conflicts import prefer_here
from bot.engine.events import CALLER
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.moves import Move, Who
from bot.engine.name_lists import split_names
from bot.engine.names import fold, split_list
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.rooms import is_shelved
from bot.engine.world import World
from bot.rules.parley import arguments, points
from bot.rules.parley.checks import LEANINGS
from bot.rules.parley.events import LeaningSet, SecretsShown
from bot.rules.parley.parties import enmities, group_of, refresh_enmities
from bot.rules.parley.profile import MOST_DC, Profile, statement_key
from bot.rules.parley.sheet import MutantSheet, sheet
from bot.rules.parley.state import Argument, Parley, ParleySettings

NONE = "none"


def _named_npc(world: World, name: str) -> tuple[Character, Profile]:
    character = character_named(world, name)
    profile = sheet(world, character.id).profile
    if not is_npc(world, character.id):
        raise Refusal(f"{character.name} is a player's character, and keeps no keywords, group or points. Name an NPC.")
    return character, profile


def _enemies(world: World, group: str) -> list[str]:
    """The names of this group's enemies, whichever group declared the enmity, as their own members spell them."""
    spelt = {fold(enemy): enemy for stats in world.all(MutantSheet) for enemy in stats.profile.enemies}
    spelt |= {group_of(world, s.id): s.profile.group or name_of(world, s.id) for s in world.all(MutantSheet)}
    return [spelt[other] for pair in enmities(world) if fold(group) in pair for other in pair if other != fold(group)]


def _show_secrets(world: World, character: Character, enemies: list[str] | None = None) -> None:
    if enemies is None:
        enemies = _enemies(world, group_of(world, character.id))
    profile = sheet(world, character.id).profile.model_copy(update={"enemies": enemies})
    world.emit(SecretsShown(character.name, tuple(profile.describe())), CALLER)


def _blank_if_none(typed: str) -> str:
    return "" if fold(typed) == NONE else typed


class Briefing(Move):
    by = Who.GM
    undo_label = "a change to the GM's notes on an NPC"

    def check(self, world: World) -> None:
        require_gm_secrets(world)


class KeywordChange(StrEnum):
    POSITIVE = "positive"
    NEGATIVE = "negative"
    REMOVE = "remove"


class SetKeyword(Briefing, verb="parley.keyword"):
    npc: str
    word: str
    effect: KeywordChange = KeywordChange.POSITIVE
    major: bool = False

    def apply(self, world: World) -> None:
        character, profile = _named_npc(world, self.npc)
        if self.effect is KeywordChange.REMOVE:
            profile.drop_keyword(self.word)
        else:
            profile.set_keyword(self.word, positive=self.effect is KeywordChange.POSITIVE, major=self.major)
        _show_secrets(world, character)


def unshelved_if_any(world: World, parleys: list[Parley]) -> list[Parley]:
    """The debates that are not shelved, or all of them if every one is."""
    return [parley for parley in parleys if not is_shelved(world, parley.id)] or parleys


class Lean(arguments.NamesArguments, Briefing, verb="parley.lean"):
    """Sets the points for an argument in each of the NPC's debates that has it, or else a leaning on the sheet."""

    npc: str
    argument: Prose
    points: int = LEANINGS["leaning"]
    argument_number: int = 0

    def _argument_in(self, parley: Parley, npc: int) -> Argument | None:
        """Find the argument by its wording, or by the wording of a leaning that was applied to it."""
        number = parley.participant(npc).leaned.get(statement_key(self.argument))
        return arguments.by_wording(parley, self.argument) or (arguments.by_number(parley, number) if number else None)

    def apply(self, world: World) -> None:
        character, profile = _named_npc(world, self.npc)
        if abs(self.points) > (most := points.limit(world)):
            raise Refusal(f"Points run from -{most} to {most}.")
        parleys = [parley for parley in prefer_here(world, world.all(Parley)) if character.id in parley.cast()]
        if not self.argument_number and not arguments.is_number(self.argument):
            matches = [(parley, found) for parley in parleys if (found := self._argument_in(parley, character.id))]
        elif len(playing := unshelved_if_any(world, parleys)) == 1:
            matches = [(playing[0], arguments.by_number(playing[0], self.argument_number))]
        else:
            where = "several debates" if parleys else "no debate here"
            raise Refusal(f"{character.name} is in {where}. Give the argument's words, not its number.")
        for parley, argument in matches:
            points.set_points(world, parley, parley.participant(character.id), argument.number, self.points)
        if matches:
            world.emit(LeaningSet(character.name, matches[0][1].statement, self.points, live=True), CALLER)
            return
        profile.lean(self.argument, self.points)
        statement, counts = limits.line(self.argument, "An argument"), world.ensure(ParleySettings).unspoken_leanings
        world.emit(LeaningSet(character.name, statement, self.points, live=False, counts_unspoken=counts), CALLER)


class SetGroup(Briefing, verb="parley.group"):
    """`members` join the group. `enemies` replaces its outspoken enemies, on both sides, and `none` clears them."""

    name: str
    members: str = ""
    enemies: str = ""

    def apply(self, world: World) -> None:
        name = limits.line(self.name, "A group's name", limits.NAME)
        for typed in split_names(world, self.members, limits.CHARACTERS):
            _move_to_group(world, _named_npc(world, typed)[1], name)
        members = [stats for stats in world.all(MutantSheet) if fold(stats.profile.group) == fold(name)]
        if not members:
            raise Refusal(f"Nobody is in {name} yet. Name its NPCs in members.")
        if self.enemies.strip():
            # A group's own name may hold a comma.
            is_one = any(fold(stats.profile.group) == fold(self.enemies) for stats in world.all(MutantSheet))
            _set_enemies(world, members, [self.enemies.strip()] if is_one else split_list(_blank_if_none(self.enemies)))
        refresh_enmities(world)
        enemies = _enemies(world, name)
        for stats in members:
            _show_secrets(world, world.get(Character, stats.id), enemies)


def _move_to_group(world: World, profile: Profile, group: str) -> None:
    """Move an NPC to a group. The enmities that it declared stay with the group that it leaves."""
    old_group, profile.group = fold(profile.group), group
    if old_group and old_group != fold(group):
        profiles = (stats.profile for stats in world.all(MutantSheet))
        if remaining := next((each for each in profiles if fold(each.group) == old_group), None):
            for enemy in profile.enemies:
                remaining.set_enemy(enemy)
        profile.enemies = []


def _set_enemies(world: World, members: list[MutantSheet], enemies: list[str]) -> None:
    group = members[0].profile.group
    own = {fold(name) for name in (group, *(name_of(world, stats.id) for stats in members))}
    if own.intersection(map(fold, enemies)):
        raise Refusal(f"{group} cannot be its own enemy. Name other groups.")
    for stats in world.all(MutantSheet):
        stats.profile.enemies = [enemy for enemy in stats.profile.enemies if fold(enemy) not in own]
    for stats in members:
        stats.profile.enemies = []
        for enemy in enemies:
            stats.profile.set_enemy(enemy)


class Brief(Briefing, verb="parley.npc"):
    """Shows an NPC's secrets, after changing any that are given. `none` clears the state of mind or the party."""

    npc: str
    mind: Prose = ""
    party: str = ""
    dc: int | None = None

    def apply(self, world: World) -> None:
        character, profile = _named_npc(world, self.npc)
        for field, typed in (("mind", self.mind), ("party", self.party)):
            if typed.strip():
                profile.set_text(field, _blank_if_none(typed))
        if self.dc is not None:
            if not 0 <= self.dc <= MOST_DC:
                raise Refusal(f"A DC runs from 0 to {MOST_DC}.")
            profile.dc = self.dc
        _show_secrets(world, character)
