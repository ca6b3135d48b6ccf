"""Autocomplete for /debate. What comes from a sheet is offered only to whoever plays that character."""

from contextlib import suppress

from discord.app_commands import Namespace

from bot.engine.characters import known_characters, name_of
from bot.engine.names import split_list
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.play.cog import completes, finished_part, resolve_own
from bot.rules.debate.action_table import LISTED, techniques_of
from bot.rules.debate.actions import Declare
from bot.rules.debate.feature_moves import USE_NAMES, Use, usable_keys
from bot.rules.debate.features import available_switches
from bot.rules.debate.host import debate_hosts, host_of
from bot.rules.debate.lobby import StateFaction
from bot.rules.debate.state import Action, Debate
from bot.rules.l5r.ambassador import LEVEL_ONE
from bot.rules.l5r.modifiers import NamedSheet, named_sheet
from bot.rules.l5r.techniques import GUARDS
from bot.rules.l5r.traits import KNOWN_SKILLS, Trait, skill_name


def _speaker(world: World, options: Namespace) -> tuple[Debate, NamedSheet]:
    move = resolve_own(world, Declare(), options)
    return move.conflict_in(world), named_sheet(world, move.actor)


@completes
def factions(world: World, _: Namespace) -> list[str]:
    return [faction.name for debate in StateFaction().debates_in_reach(world) for faction in debate.remaining]


@completes
def targets(world: World, options: Namespace) -> list[str]:
    try:
        move = resolve_own(world, Declare(), options)
        rivals = move.conflict_in(world).rivals(move.side(world))
    except Refusal:
        # A GM with several NPCs may not have said yet which of them acts.
        move = Declare()
        rivals = [faction for debate in StateFaction().debates_in_reach(world) for faction in debate.remaining]
    sides = [rival.name for rival in rivals]
    people = [name_of(world, member) for rival in rivals for member in rival.members]
    if options.action in (Action.SPEECH, Action.PRECEDENT, Action.CUSTOM):
        return sides
    others = [c.name for c in known_characters(world) if c.game == "l5r" and c.id != move.actor]
    return people + sides + ([] if options.action == Action.OUTMANEUVER else others)


@completes
def techniques(world: World, options: Namespace) -> list[str]:
    return [technique.name for technique in techniques_of(_speaker(world, options)[1].sheet)]


@completes
def skills(world: World, options: Namespace) -> list[str]:
    return [*_speaker(world, options)[1].sheet.skills, *KNOWN_SKILLS]


@completes
def traits(_world: World, options: Namespace) -> list[str]:
    return list(LISTED[options.action].traits if options.action in LISTED else Trait)


@completes
def emphases(world: World, options: Namespace) -> list[str]:
    skill = LISTED[options.action].skill if options.action in LISTED else skill_name(options.skill or "")
    return _speaker(world, options)[1].sheet.emphases(skill)


@completes
def switches(world: World, options: Namespace) -> list[str]:
    """Completes the last of a comma-separated list."""
    before = split_list(finished_part(options.switches))
    names = (USE_NAMES[key] for key in available_switches(_speaker(world, options)[1]))
    return [", ".join([*before, name]) for name in names if name not in before]


@completes
def stances(_world: World, _: Namespace) -> list[str]:
    return [stance for host in debate_hosts().values() for stance in host.stances()]


@completes
def riders(world: World, options: Namespace) -> list[str]:
    debate, who = _speaker(world, options)
    return list(host_of(debate).riders(world, debate, who.sheet.id))


@completes
def features(world: World, options: Namespace) -> list[str]:
    debate, who = _speaker(world, options)
    return [USE_NAMES[name] for name in usable_keys(who, debate.participant(who.sheet.id))]


@completes
def choices(_world: World, options: Namespace) -> list[str]:
    """A guard's Traits if `name` is a guard, and otherwise what an Unseen Ally can count as."""
    with suppress(Refusal):
        if guard := GUARDS.get(Use(name=options.name or "").what):
            return list(guard.guards)
    return list(LEVEL_ONE)
