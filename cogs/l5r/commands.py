"""/roll, /odds and /technique."""

import asyncio
from typing import Any

from discord.app_commands import Choice, Namespace, Range
from discord.ext.commands import Cog

from bot.engine.characters import Character, any_sheet, character_named, id_named
from bot.engine.d20 import D20_GAME
from bot.engine.moves import AsCharacter, Request
from bot.engine.names import clipped, pick
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.play.cog import Interaction, any_character, completes, matching, resolve_own
from bot.play.context import InteractionContext, tables_for
from bot.play.end_absence import end_absence
from bot.play.options import AS, SlashOption, command, handler_command
from bot.play.presses import handles
from bot.play.runner import Ask
from bot.play.work_limits import Lane
from bot.rules.l5r import notation, typed_odds
from bot.rules.l5r.audiences import ForThread
from bot.rules.l5r.d20_checks import CheckOdds, SheetCheck, for_rollers_game
from bot.rules.l5r.modifiers import SWITCH_LABELS, AsSamurai, named_sheet
from bot.rules.l5r.notation import TypedRoll
from bot.rules.l5r.results import roll_line
from bot.rules.l5r.rolling import RollForGm, RollForTable, SheetRoll, TakeReroll, UseTechnique
from bot.rules.l5r.saved import SaveRoll
from bot.rules.l5r.settings import settings
from bot.rules.l5r.state import Sight
from bot.rules.l5r.techniques import TECHNIQUES
from bot.ui.presenting import word_event
from cogs.l5r.saved import saved_names, with_saved_roll
from cogs.l5r.words import prospects_message

DICE = SlashOption("Such as 6k3, 7k4+10 tn 25 raises:2, 6k3 vs 5k3, 1d20+7 dc 15, or courtier # a label", required=True)
TARGET = SlashOption("For a roll from a sheet: whom it is aimed at", complete=any_character)
SIGHTS = {
    Sight.EVERYONE: "Everyone",
    Sight.GM: "The GM alone",
    Sight.BOTH: "The GM and me",
    Sight.ME: "Me alone",
}


class AnyRoller(AsCharacter):
    games = ("l5r", D20_GAME)


@completes
def skills(world: World, options: Namespace) -> list[str]:
    return list(any_sheet(world, world.get(Character, resolve_own(world, AnyRoller(), options).actor)).ratings())


async def rolls(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Suggest saved rolls and skills. What was typed comes first, so that Enter never swaps it for a suggestion."""
    suggested = [*await saved_names(interaction, typed), *await skills(interaction, typed)]
    return [*matching([typed] if typed.strip() else [], ""), *suggested][:25]


@completes
def techniques(world: World, options: Namespace) -> list[str]:
    sheet = named_sheet(world, resolve_own(world, AsSamurai(), options).actor).sheet
    return [technique.name for technique in TECHNIQUES.values() if technique.known_by(sheet)]


async def odd_die(context: InteractionContext) -> bool:
    """The `odd_die` setting of the table that plays here. Anywhere else it is off, as in the book."""
    tables = [] if context.caller.in_dm else await tables_for(context.services.table_cache, context.interaction)
    world = await context.services.table_cache.peek(tables[0]) if tables else None
    return world is not None and settings(world).odd_die


async def _read_roll(context: InteractionContext, typed: str, *names: str) -> tuple[TypedRoll, str]:
    """The parsed roll, and its text without the label. `names` are the options that only a sheet's roll takes."""
    typed = await with_saved_roll(context, typed)
    line = notation.read(typed)
    if not line.needs_sheet and any(names):
        raise Refusal("as: and target: are for a roll from a sheet. Name a skill, such as courtier, or leave them out.")
    if line.needs_sheet and not await tables_for(context.services.table_cache, context.interaction):
        words = clipped(" ".join(word for side in line.sides for word in side.words))
        raise Refusal(f"“{words}” is not dice, and a skill needs a character at a table. Try 6k3 or 1d20+7 dc 15.")
    return line, notation.split_label(typed)[0]


def _character_ids(world: World, as_: str, target: str) -> dict[str, Any]:
    return {field: character_named(world, name).id for field, name in (("actor", as_), ("target", target)) if name}


def sight_here(context: InteractionContext, world: World) -> Sight:
    """Who sees a roll when `show:` is not given: those who can read the place where it was typed."""
    if context.caller.in_dm:
        return Sight.ME
    if world.table.channel == context.interaction.channel_id:
        return Sight.EVERYONE
    return Sight.THREAD if world.here else Sight.GM


async def roll_from_sheet(context: InteractionContext, ask: Ask) -> None:
    answer = await context.run(ask)
    events = answer.world.events if answer.world else ()
    if results := [word_event(event.result) for _, event in events if isinstance(event, ForThread)]:
        await context.say(*results, public=True, in_place=False)


@handles
async def handle_roll(request: TakeReroll | SheetRoll | SheetCheck, context: InteractionContext) -> None:
    await roll_from_sheet(context, request)


def _technique_key(_world: World, name: str) -> str:
    by_name, typed = {technique.name: key for key, technique in TECHNIQUES.items()}, name.replace(" ", "").lower()
    return typed if typed in TECHNIQUES else pick(name, by_name, "technique")


async def _is_hidden_from_table(context: InteractionContext) -> bool:
    """Whether it was typed where the caller's table cannot read it: by DM, or in a GM channel."""
    table_cache, interaction = context.services.table_cache, context.interaction
    if context.caller.in_dm:
        return bool(await tables_for(table_cache, interaction))
    return bool(await table_cache.run_from(interaction.channel_id or 0))


async def _roll(
    context: InteractionContext, dice: str, show: str = "", target: str = "", save: str = "", as_: str = ""
) -> None:
    if save:
        if show or target or as_:
            raise Refusal("A saved roll keeps only its dice. Give show:, target: and as: each time that you roll it.")
        await context.run(SaveRoll(name=save, dice=dice))
        return
    line, dice = await _read_roll(context, dice, as_, target)
    sight = Sight(show) if show else None

    def from_sheet(world: World) -> Request:
        roll = SheetRoll(dice=dice, reason=line.label, sight=sight or sight_here(context, world))
        return for_rollers_game(world, roll.but(**_character_ids(world, as_, target)), SheetCheck)

    if line.needs_sheet:
        await roll_from_sheet(context, from_sheet)
    elif sight in (Sight.GM, Sight.BOTH):
        await context.run(RollForGm(dice=dice, reason=line.label, blind=sight is Sight.GM))
    elif sight is Sight.EVERYONE and await _is_hidden_from_table(context):
        await context.run(RollForTable(dice=dice, reason=line.label))
    else:
        chance = context.services.table_cache.chance
        result = roll_line(chance, line, context.caller.name, odd_die=await odd_die(context))
        await context.say(word_event(result), public=sight is not Sight.ME)
        await end_absence(context)


async def _odds(context: InteractionContext, dice: str, private: bool = False, target: str = "", as_: str = "") -> None:
    line, dice = await _read_roll(context, dice, as_, target)
    if line.needs_sheet:
        odds = typed_odds.SheetOdds(dice=dice, reason=line.label)
        await context.run(
            lambda world: for_rollers_game(world, odds.but(**_character_ids(world, as_, target)), CheckOdds)
        )
    else:
        async with context.costly_work(Lane.ODDS):
            found = await asyncio.to_thread(typed_odds.of_typed_roll, line, odd_die=await odd_die(context))
        await context.say(prospects_message(found), public=not private)


class DiceCommands(Cog):
    roll = handler_command(
        "roll",
        "Roll and keep, a d20 check, or a skill from your sheet",
        _roll,
        dice=DICE.but(complete=rolls),
        show=SlashOption("Who sees it. Default: whoever is here", choices=SIGHTS),
        target=TARGET,
        save=SlashOption("Save it under this name, and roll nothing. With dice:none, forget the name"),
        as_=AS,
    )
    odds = handler_command(
        "odds",
        "The exact chance of a roll, at each number of Raises",
        _odds,
        dice=DICE.but(complete=rolls),
        private=SlashOption("Show only me. Odds from a sheet always are", bool),
        target=TARGET,
        as_=AS,
    )
    technique = command(
        "technique",
        "Use an L5R technique that is a roll or an act of its own",
        UseTechnique,
        key=SlashOption("The technique", required=True, complete=techniques, name="name", find=_technique_key),
        target=SlashOption("Whom it is used on", required=True, complete=any_character, find=id_named),
        raises=SlashOption("Raises to call", Range[int, 0, 10]),
        void=SlashOption("Spend a Void Point", bool),
        switch=SlashOption("A fact of the story that a bonus hangs on", choices=SWITCH_LABELS),
        as_=AS,
    )
