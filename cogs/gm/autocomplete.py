"""What the /gm commands offer for their options, and finding what was picked or typed."""

import re
from collections.abc import Iterable

from discord.app_commands import Namespace

from bot.engine.characters import Character, characters_of, name_of
from bot.engine.conflicts import running, short_topic
from bot.engine.gm.corrections import numbers_in_play, parse_key
from bot.engine.names import clipped, fold, pick, starts_a_word
from bot.engine.referees import referee_of
from bot.engine.rooms import conflicts_here, is_shelved
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World
from bot.play.cog import accepts_labels, completes, completes_list


def _search_text(title: str) -> str:
    """The title folded and without possessives, so that “ada void” finds “Ada's Void Points”."""
    return re.sub(r"'s\b", "", fold(title))


@accepts_labels
@completes
def numbers(world: World, _: Namespace) -> list[tuple[str, str, str]]:
    listed = numbers_in_play(world) if world.is_gm else []
    return [
        (f"{clipped(each.title, 85)}: {each.number.value}", str(each.key), _search_text(each.title)) for each in listed
    ]


def number_named(world: World, typed: str) -> int:
    """The key of a number that was picked or typed."""
    keys = {each.title: each.key for each in numbers_in_play(world)}
    if (key := parse_key(typed)) is not None and key in keys.values():
        return key
    # Discord may send back the choice's label, which ends in a value that may have changed since.
    typed = re.sub(r": -?\d+$", "", typed)
    near = [key for title, key in keys.items() if starts_a_word(_search_text(typed), _search_text(title))]
    return near[0] if len(near) == 1 else pick(typed, keys, "number in play")


def _by_topic(world: World) -> dict[str, int]:
    """The running conflicts' ids by label. This room's come first, and shelved ones last."""
    here = conflicts_here(world) if world.is_in_a_room else []
    found = sorted(running(world), key=lambda c: (is_shelved(world, c.id), c.id not in here))
    return {f"{referee_of(c).title}: {short_topic(world, c, 60)} #{c.id}": c.id for c in found}


def _topics(world: World, *, shelved: Iterable[bool]) -> list[str]:
    """The conflicts' labels, for a GM only: a gap in their numbers would tell a player of a private conflict."""
    return [topic for topic, id_ in _by_topic(world).items() if world.is_gm and is_shelved(world, id_) in shelved]


@completes
def conflicts(world: World, _: Namespace) -> list[str]:
    return _topics(world, shelved=(False, True))


@completes
def unshelved_conflicts(world: World, _: Namespace) -> list[str]:
    return _topics(world, shelved=(False,))


@completes
def shelved_conflicts(world: World, _: Namespace) -> list[str]:
    return _topics(world, shelved=(True,))


def conflict_named(world: World, typed: str) -> int:
    return pick(typed, _by_topic(world), "running conflict")


def _candidate_conflicts(world: World, options: Namespace) -> list[Waiting]:
    """The conflicts that a GM's command could be for: the one named, this room's, or else all."""
    if not world.is_gm:
        return []
    if options.conflict:
        return [world.get(Waiting, conflict_named(world, options.conflict))]
    here = conflicts_here(world) if world.is_in_a_room else []
    return [world.get(Waiting, id_) for id_ in here or world.ids(Waiting)]


@completes
def awaited(world: World, options: Namespace) -> list[str]:
    return [
        name_of(world, actor)
        for waiting in _candidate_conflicts(world, options)
        if not is_shelved(world, waiting.id)
        for actor, turn in waiting.turns.items()
        if actor != GM and waiting.awaits(actor) and (world.sees_gm_secrets or not turn.secret)
    ]


@completes
def participants(world: World, options: Namespace) -> list[str]:
    return [name_of(world, id_) for waiting in _candidate_conflicts(world, options) for id_ in waiting.cast]


@completes
def non_participants(world: World, options: Namespace) -> list[str]:
    candidates = _candidate_conflicts(world, options)
    return [each.name for each in world.all(Character) if any(each.id not in waiting.cast for waiting in candidates)]


def _in_play_first(world: World, characters: Iterable[Character]) -> list[str]:
    playing = {id_ for waiting in world.all(Waiting) for id_ in waiting.cast}
    return [each.name for each in sorted(characters, key=lambda each: each.id not in playing) if world.is_gm]


@completes
def practice_characters(world: World, _: Namespace) -> list[str]:
    return _in_play_first(world, [*characters_of(world, world.user), *characters_of(world, None)])


@completes_list
@completes
def npc_list(world: World, _: Namespace) -> list[str]:
    return _in_play_first(world, characters_of(world, None))
