"""Making the characters of a prepared scene, and opening it."""

from collections.abc import Sequence
from typing import Any

from bot.engine import roster
from bot.engine.characters import Auto, Character, Sheet, any_sheet, characters_of, exactly_named
from bot.engine.conflicts import Participant, conflicts_with
from bot.engine.events import Event
from bot.engine.portraits import Portrait, Said
from bot.engine.records import Record
from bot.engine.scenarios.coaching import start_coaching
from bot.engine.scenarios.starter import Role, Scenario, Starter, Team
from bot.engine.seating import seat
from bot.engine.world import World
from bot.registry import registry


class ScenarioRole(Record, kind="role"):
    """Marks a character who was made for a prepared scene. Playing that scene again uses them again."""

    name: str
    # The scene that they were last cast in has ended.
    is_over: bool = False
    # That scene had one player, who ran it.
    is_alone: bool = False


class Place(Participant):
    side: int
    # Its position among that side's roles, if it is one of them.
    role: int | None = None
    # The character was made for this casting.
    is_new: bool = False


class RoleGiven(Event):
    name: str
    secret: str


class SceneSet(Event):
    title: str
    situation: str
    # Each character's name, and what everyone knows of them.
    cast: tuple[tuple[str, str], ...]


def starter_of(system: str) -> Starter[Any]:
    starter = registry.features[system].starter
    assert starter is not None
    return starter


def startable() -> list[str]:
    return [name for name, feature in registry.features.items() if feature.starter]


def secret_of(world: World, character: Character) -> str:
    """The secret of the character's role, or "" unless they are playing its scene."""
    played = world.find(ScenarioRole, character.id)
    if played is None or played.is_over or not conflicts_with(world, character.id):
        return ""
    starters = (starter for starter in map(starter_of, startable()) if starter.game == character.game)
    sides = (side for starter in starters for scenario in starter.scenarios for side in scenario.sides)
    return next((role.secret for side in sides for role in side.roles if role.name == played.name), "")


def free_name(world: World, name: str) -> str:
    numbered = (f"{name} {number}" for number in range(2, len(world.ids(Character)) + 3))
    return next(each for each in (name, *numbered) if exactly_named(world, each) is None)


def sheet_from(game: str, *lines: str) -> Sheet:
    sheet = registry.sheets[game]()
    for line in filter(None, lines):
        roster.apply_line(sheet, line)
    return sheet


def _role_sheet(game: str, role: Role, owner: int | None) -> Sheet:
    return sheet_from(game, role.stats, role.npc_stats if owner is None else "")


def _is_named_for(character: Character, role: Role) -> bool:
    return character.name.rstrip("0123456789 ") == role.name


def _left_by_an_undo(world: World, role: Role, sheet: Sheet, owner: int | None) -> Character | None:
    """The role's character from a casting that was undone. Undo removes the role's mark, but never a character."""
    for character in characters_of(world, owner):
        is_alike = character.game == sheet.game and _is_named_for(character, role)
        is_free = is_alike and not world.find(ScenarioRole, character.id) and not conflicts_with(world, character.id)
        if is_free and any_sheet(world, character).ratings() == sheet.ratings():
            return character
    return None


def cast_role(world: World, game: str, role: Role, owner: int | None) -> Character:
    """Make the role's character, or reuse the one that this owner played it with before.

    `owner` is the caller, or None for an NPC who plays itself.
    """
    for played in world.all(ScenarioRole):
        character = world.get(Character, played.id)
        is_same = (played.name, character.game, character.owner) == (role.name, game, owner)
        if is_same and not conflicts_with(world, character.id):
            break
    else:
        sheet = _role_sheet(game, role, owner)
        left = _left_by_an_undo(world, role, sheet, owner)
        character = left or roster.enrol(world, free_name(world, role.name), sheet)
    world.put(ScenarioRole(id=character.id, name=role.name))
    if owner is not None:
        seat(world)
    character = world.put(character.but(owner=owner, auto=Auto.PLAY if owner is None else Auto.OFF))
    world.emit(RoleGiven(character.name, role.secret), character.keeper)
    return character


def erase_if_unchanged(world: World, character: Character, role: Role) -> None:
    """Deletes a character that is still just as its role made it."""
    sheet, made = any_sheet(world, character), _role_sheet(character.game, role, character.owner)
    is_as_made = (
        _is_named_for(character, role)
        and (sheet.full_description(), sheet.secrets()) == (made.full_description(), made.secrets())
        and not world.find(Portrait, character.id)
    )
    if is_as_made and not conflicts_with(world, character.id):
        roster.erase(world, character)


def _teams(world: World, scenario: Scenario, places: Sequence[Place]) -> list[Team]:
    """The sides that have characters. If everyone is on one side, they alternate between the first two."""
    sides = [place.side for place in places]
    if len(set(sides)) == 1:
        sides = [number % 2 for number in range(len(places))]
    cast: list[list[Character]] = [[] for _ in scenario.sides]
    for place, side in zip(places, sides, strict=True):
        cast[side].append(world.get(Character, place.character))
    return [Team(side.name, side.aim, its) for side, its in zip(scenario.sides, cast, strict=True) if its]


def open_scene(world: World, system: str, scenario: Scenario, places: Sequence[Place]) -> None:
    teams = _teams(world, scenario, places)
    roles = {p.character: scenario.sides[p.side].roles[p.role] for p in places if p.role is not None}
    cast = [character for team in teams for character in team.characters]
    players = {character.owner for character in cast} - {None}
    for id_ in roles:
        world.get(ScenarioRole, id_).is_alone = len(players) == 1 and players <= set(world.table.practising)
    if scenario.situation:
        known = tuple((each.name, roles[each.id].about) for each in cast if each.id in roles)
        world.emit(SceneSet(scenario.title, scenario.situation, known))
    for character in cast:
        if character.owner is not None:
            start_coaching(world, character.owner)
        elif character.id in roles and roles[character.id].line:
            world.emit(Said(character.name, roles[character.id].line))
    starter_of(system).start(world, scenario.topic, teams, scenario.options)
