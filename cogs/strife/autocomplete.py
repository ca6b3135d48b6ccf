"""What is offered while a command is typed."""

from collections.abc import Iterator

from discord import app_commands
from discord.app_commands import Namespace

from bot.engine.characters import Character, known_characters, name_of
from bot.engine.conflicts import prefer_here
from bot.engine.world import World
from bot.play.cog import (
    MOST_VALUE_LENGTH,
    Autocomplete,
    Interaction,
    accepts_labels,
    character_list,
    completes,
    finished_part,
    matching,
    named_actor,
    resolve_own,
)
from bot.rules.l5r.modifiers import SWITCH_LABELS, AsSamurai, named_sheet
from bot.rules.l5r.technique_effects import switches_for
from bot.rules.l5r.traits import Trait
from bot.rules.strife import riders
from bot.rules.strife.actions import Act
from bot.rules.strife.dice import roll_plans
from bot.rules.strife.dice.choices import Keep, as_typed, waiting_throw
from bot.rules.strife.duel.state import Duel
from bot.rules.strife.intents import Deed, Rider
from bot.rules.strife.lookup import is_in_a_scene, reachable_scenes, sheet
from bot.rules.strife.maneuvers import MANEUVERS, usual_rolls
from bot.rules.strife.rulings import EVERYONE, PLAYERS
from bot.rules.strife.sheet_changes import feelings, firings_left
from bot.rules.strife.state import Scene, split_sides
from bot.rules.strife.targets import possible_targets
from cogs.l5r.phrases import die_text
from cogs.strife.phrases import FLAG_LABELS, described_extra

_FREE_QUESTIONS = (
    "What is their Social Power?",
    "What is their Disposition?",
    "One of their Virtues",
    "One of their Vices",
)


def _own_character(world: World, options: Namespace) -> int:
    """The character whose sheet an autocomplete may read: the one in a scene, if there is one."""
    in_scene = is_in_a_scene(world, named_actor(world, options))
    return resolve_own(world, Act() if in_scene else AsSamurai(), options).actor


def people(deed: Deed) -> Autocomplete:
    def offers(world: World, options: Namespace) -> list[str]:
        actors = [actor] if (actor := named_actor(world, options)) else []
        found = []
        for scene in prefer_here(world, reachable_scenes(world, world.all(Scene))):
            mine = actors or [id_ for id_ in scene.cast() if world.get(Character, id_).is_played_by(world)]
            found += [id_ for actor in mine if scene.find(actor) for id_ in possible_targets(scene, actor, deed)]
        return [name_of(world, id_) for id_ in found] or [c.name for c in known_characters(world)]

    return completes(offers)


def skills(deed: Deed) -> Autocomplete:
    def offers(world: World, options: Namespace) -> list[tuple[str, str]]:
        mine = sheet(world, _own_character(world, options))
        usual = [roll.skill for roll in usual_rolls(mine, Rider(deed=deed))] if deed in MANEUVERS else []
        others = sorted(mine.skills, key=lambda skill: -mine.skill(skill))
        choices = [(f"{skill} {mine.skill(skill)}", skill) for skill in (*usual, *others)]
        return choices + [(f"{trait} {mine.trait(trait)}", trait.value) for trait in Trait if deed is Deed.ROLL]

    return accepts_labels(completes(offers))


@completes
def riders_to_add(world: World, options: Namespace) -> list[str]:
    act = resolve_own(world, Act(), options)
    return [finished_part(options.rider) + text for text in riders.examples(world, act.conflict_in(world), act.actor)]


@completes
def extras(world: World, options: Namespace) -> list[str]:
    switches = switches_for(named_sheet(world, _own_character(world, options)))
    labels = {switch.value: SWITCH_LABELS[switch] for switch in switches}
    labels |= {flag.value: label for flag, label in FLAG_LABELS.items()}
    before = finished_part(options.extras)
    return [before + described_extra(value, label) for value, label in labels.items()]


@completes
def questions(world: World, options: Namespace) -> list[str]:
    return ["Strife", "Honor", "Heat", *_FREE_QUESTIONS]


@completes
def techniques(world: World, options: Namespace) -> list[str]:
    mine = sheet(world, _own_character(world, options))
    return [name for name, technique in roll_plans.ROLLED_TECHNIQUES.items() if technique.known_by(mine)]


@accepts_labels
@completes
def keeps(world: World, options: Namespace) -> Iterator[tuple[str, str]]:
    keep = resolve_own(world, Keep(), options)
    roll = waiting_throw(world, keep.conflict_in(world), keep.actor)[2]
    names = {roll.least_strife(): "Least Strife", roll.highest(): "Highest"}
    for kept in dict.fromkeys([roll.highest(), *roll.trade_offs(), roll.least_strife()]):
        faces = ", ".join(die_text(roll.dice[place]) for place in kept.places)
        yield f"{names.get(kept, 'Cheaper')}: {kept.total} for {kept.strife} Strife ({faces})", as_typed(roll, kept)


@accepts_labels
@completes
def own_feelings(world: World, options: Namespace) -> list[tuple[str, str]]:
    actor = named_actor(world, options)
    # The GM may read any sheet, and names a player's Anxiety for them.
    mine = sheet(world, actor if actor and world.sees_gm_secrets else _own_character(world, options))
    return [
        (f"{name} ({feeling.strife:+} Strife, {firings_left(mine, name)} left)", name[:MOST_VALUE_LENGTH])
        for name, feeling in feelings(mine).items()
    ]


@completes
def sides(world: World, options: Namespace) -> list[str]:
    running: list[Duel | Scene] = [*world.all(Duel), *world.all(Scene)]
    found = (side for each in prefer_here(world, running) for side in each.sides)
    return [*(side if isinstance(side, str) else side.name for side in found), "nobody"]


@completes
def recipients(world: World, options: Namespace) -> list[str]:
    cast = [name_of(world, id_) for scene in prefer_here(world, world.all(Scene)) for id_ in scene.cast()]
    names = [*cast, EVERYONE, PLAYERS, *(c.name for c in known_characters(world) if c.game == "l5r")]
    return [finished_part(options.character) + name for name in names]


async def side_list(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Completes the last name of the last side, which may have a title."""
    last = split_sides(typed)[-1]
    last = last if "," in last else last.rpartition(": ")[2]
    return matching((typed.removesuffix(last) + choice.value for choice in await character_list(interaction, last)), "")
