"""What /parley's options offer as one types."""

from collections.abc import Iterable

from discord.app_commands import Namespace

from bot.engine.characters import Character, character_named, name_of
from bot.engine.conflicts import prefer_here
from bot.engine.world import World
from bot.play.cog import MOST_VALUE_LENGTH, accepts_labels, completes, named_actor, resolve_own
from bot.rules.parley.actions import Pass
from bot.rules.parley.briefing import unshelved_if_any
from bot.rules.parley.sheet import MutantSheet, sheet
from bot.rules.parley.state import Parley


def _parleys(world: World, options: Namespace) -> list[Parley]:
    """The caller's own debates, or for someone in none, all of them. In a room with a debate, only that room's."""
    parleys = prefer_here(world, world.all(Parley))
    if actor := named_actor(world, options):
        return unshelved_if_any(world, [parley for parley in parleys if actor in parley.cast()])
    own = [d for d in parleys if any(world.get(Character, c).is_played_by(world) for c in d.cast())]
    return unshelved_if_any(world, own or parleys)


def _statements(parleys: Iterable[Parley]) -> list[tuple[str, str]]:
    return [
        (each.statement, each.statement if len(each.statement) <= MOST_VALUE_LENGTH else f"#{each.number}")
        for parley in parleys
        for each in parley.arguments
    ]


def _npc_sheets(world: World) -> list[MutantSheet]:
    everyone = world.all(Character) if world.sees_gm_secrets else []
    return [sheet(world, c.id) for c in everyone if c.owner is None and c.game == MutantSheet.game]


@accepts_labels
@completes
def arguments(world: World, options: Namespace) -> list[tuple[str, str]]:
    return _statements(_parleys(world, options))


@accepts_labels
@completes
def traits(world: World, options: Namespace) -> list[tuple[str, str]]:
    actor = resolve_own(world, Pass(), options).actor
    return [(f"{name} {rank:+}", name) for name, rank in sheet(world, actor).traits().items()]


@completes
def debaters(world: World, options: Namespace) -> list[str]:
    return [name_of(world, id_) for parley in _parleys(world, options) for id_ in parley.cast()]


@completes
def npcs(world: World, _: Namespace) -> list[str]:
    return [name_of(world, stats.id) for stats in _npc_sheets(world)]


@completes
def keywords(world: World, options: Namespace) -> list[str]:
    if not (world.sees_gm_secrets and options.npc):
        return []
    return [keyword.word for keyword in sheet(world, character_named(world, options.npc).id).profile.keywords]


@accepts_labels
@completes
def leanings(world: World, _: Namespace) -> list[str | tuple[str, str]]:
    return [
        *_statements(prefer_here(world, world.all(Parley))),
        *(text for stats in _npc_sheets(world) for text in stats.profile.leanings),
    ]


@completes
def groups(world: World, _: Namespace) -> list[str]:
    return [name for stats in _npc_sheets(world) for name in (stats.profile.group, *stats.profile.enemies) if name]
