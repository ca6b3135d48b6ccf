"""What someone can do next, from where they are, who they are and how play stands."""

from collections.abc import Collection
from enum import StrEnum

from bot.engine.characters import Character, known_characters, name_of, plays_any
from bot.engine.conflicts import Conflict, running, short_topic
from bot.engine.gm.practice import known_prompts
from bot.engine.handover import Accept
from bot.engine.names import listing
from bot.engine.referees import Prompt, legal_moves, referee_of
from bot.engine.rooms import is_shelved
from bot.engine.scenarios.casting import Casting
from bot.engine.scenarios.roles import ScenarioRole
from bot.engine.seating import TakeSeat
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.play.boards import SHELVED, ShowHand, ShowStatus, deciders, way_out, who_is_up
from bot.play.gm_tools import ShowGmTools
from bot.play.opening import ShowPlay
from bot.play.primers import Primer
from bot.registry import registry
from bot.ui.markup import bold, channel, code, heading, lines, small, with_commands
from bot.ui.parts import Button, Message, Style, joined

CONFLICTS_SHOWN = 3
COMMANDS_SHOWN = 5


def with_no_table(*, in_dm: bool, elsewhere: list[int]) -> Message:
    state = "You are at no table yet. In a server's channel, type" if in_dm else "There is no table here yet. Type"
    return Message(
        lines(
            heading("🎭 Silvertongue"),
            "I referee social conflicts in five tabletop systems: I deal, roll, keep secrets and say who is up.",
            f"{state} {code('/play')} to try a game alone, or to start one with friends.",
            small(f"For a campaign, {code('/table open')} can also send the GM's secrets to a private channel."),
            f"You already play in {listing(map(channel, elsewhere[:10]))}." if elsewhere else None,
            small(f"{code('/roll')}, {code('/odds')} and {code('/rules')} work anywhere."),
        )
    )


def first_steps(world: World, primer: Primer) -> str:
    """What this caller must still do before the first move of one system."""
    known = known_characters(world)
    cast = [character for character in known if character.game == primer.sample.game]
    create = primer.sample.create_command(npc=world.is_gm, taken=[character.name for character in known])
    has_character = any(character.owner == world.user for character in cast)
    if primer.has_started(world) and (has_character or (world.is_gm and len(cast) > 1)):
        return primer.then
    if not world.is_gm:
        if has_character:
            return lines("You are ready. The GM starts it with:", *primer.start_commands(cast), primer.then)
        return lines("Make your character, with a name and numbers of your own:", create)
    players = [character for character in cast if character.owner is not None]
    if len(players) == len(cast) and (primer.needs_npc or len(cast) < 2):
        own = f"Each player types their own, such as {primer.sample.create_command()}"
        return lines("Make an NPC:", create, None if players else small(own))
    if len(cast) < 2:
        return lines(
            "Ask each player to make a character, such as:",
            primer.sample.create_command(taken=[character.name for character in known]),
            small(f"To practise alone, make a second NPC and take it with {code('/gm practise')}."),
        )
    return lines("Start with:", *primer.start_commands(cast), small(primer.then))


def _between_conflicts(world: World, own: list[Character]) -> str:
    if own and not world.is_gm:
        started = (primer.then for primer in registry.primers.values() if primer.has_started(world))
        step = next(started, "Nothing is being played until the GM starts a scene.")
        return f"{step} {code('/character show')} has your sheet."
    # Characters from prepared scenes do not count, since nobody made them.
    known = world.all(Character) if world.is_gm else known_characters(world)
    games = {character.game for character in known if not world.find(ScenarioRole, character.id)}
    primers = [primer for primer in registry.primers.values() if primer.sample.game in games]
    in_play = {referee_of(conflict).system for conflict in running(world)}
    primers = [primer for system, primer in registry.primers.items() if system in in_play] or primers
    if not primers:
        if not world.is_gm:
            return f"When the GM starts a scene, take a character from its menu, or use {code('/character create')}."
        return lines(
            f"Press {bold('Start a scene')} to try a game alone, or to run one for friends. It comes with characters.",
            small(f"To make your own with {code('/character create')}, choose a game below for the exact command."),
        )
    steps: dict[str, list[str]] = {}
    for primer in primers:
        steps.setdefault(first_steps(world, primer), []).append(primer.title)
    return lines(*(f"{bold(listing(titles, 'or'))}. {step}" for step, titles in steps.items()))


def _legal_commands(world: World, conflict: Conflict, prompt: Prompt, commands: Collection[str]) -> list[str]:
    """The commands for the moves that are legal now. A move's command is named after its verb or its action."""
    system = referee_of(conflict).system
    primer = registry.primers.get(system)
    if primer and (answer := primer.answers.get(prompt.decision.partition(".")[0])):
        return [code(f"/{system} {answer}")]
    names: dict[str, None] = {}
    for move in legal_moves(world, conflict, prompt.actor):
        actions = [move.verb.removeprefix(f"{system}."), *(value for _, value in move if isinstance(value, StrEnum))]
        names[next((action for action in actions if f"{system} {action}" in commands), "")] = None
    legal = [name for name in names if name]
    if len(legal) <= COMMANDS_SHOWN or primer is None:
        return [code(f"/{system} {name}") for name in legal]
    usual = [name for name in primer.usual if name in legal] or legal[:1]
    return [*(code(f"/{system} {name}") for name in usual), f"another {code(f'/{system}')} command"]


def _in_conflict(world: World, conflict: Conflict, commands: Collection[str]) -> Message:
    referee = referee_of(conflict)
    mine = [prompt for prompt in known_prompts(world, conflict) if world.user in deciders(world, prompt)]
    title, topic = f"{bold(referee.title)}: {conflict.topic()}", short_topic(world, conflict, 25)
    if is_shelved(world, conflict.id):
        return Message(
            lines(title, SHELVED, small(f"{code('/gm resume')} takes it up again.") if world.is_gm else None)
        )
    if mine:
        typed = listing(_legal_commands(world, conflict, mine[0], commands), "or")
        who = "you" if mine[0].actor == GM else bold(name_of(world, mine[0].actor))
        text = f"It waits for {who} {mine[0].task}. Press Play" + (f", or type {typed}." if typed else ".")
        return Message(lines(title, text), [[Button(f"Play: {topic}", ShowHand(conflict=conflict.id), Style.PRIMARY)]])
    skip = f"{code('/gm skip')} moves past anyone who is away."
    if plays_any(world, conflict.cast()) and not (world.is_gm and world.sees_gm_secrets):
        waiting = f"It is not your turn. {code('/hand')} shows what you hold, and {code('/catchup')} what you missed."
        hint = waiting if conflict.has_begun else "You are in it, and it has not begun."
        if world.is_gm:
            hint += f" {skip}"
    elif world.is_gm:
        hint = skip
    elif not referee.can_be_joined:
        hint = "You are not in it."
    else:
        hint = with_commands(f"You are not in it. {referee.late_way_in}")
        if not conflict.has_begun:
            join = Button(f"Join in: {topic}", ShowStatus(conflict=conflict.id), Style.PRIMARY)
            return Message(lines(title, "It has not begun, so you can still join in."), [[join]])
    watch = Button(f"Watch: {topic}", ShowStatus(conflict=conflict.id))
    prompts = referee.seems_awaited(world, conflict, referee.awaited(world, conflict))
    return Message(lines(title, who_is_up(world, prompts, mentions=False), small(hint)), [[watch]])


def _role_at_table(world: World, own: list[Character]) -> str:
    table = world.table
    playing = f", playing {listing(character.name for character in own[:6])}" if own else ""
    if world.is_gm:
        return f"You are the GM of {bold(table.name)}{playing}."
    seat = "a seat" if world.user in table.seats else "no seat yet"
    return f"{bold(table.name)} is run by {listing(table.gms.values()) or 'nobody'}. You have {seat}{playing}."


def at_table(world: World, commands: Collection[str]) -> Message:
    characters = world.all(Character)
    own = [character for character in characters if character.owner == world.user]
    buttons = [
        Button(f"Accept {character.name}", Accept(character=character.id), Style.GOOD)
        for character in characters
        if character.offered_to == world.user
    ][:2]
    if world.is_gm:
        if not running(world):
            buttons.append(Button("Start a scene", ShowPlay(), Style.GOOD))
        buttons.append(Button("GM tools", ShowGmTools()))
    elif world.user not in world.table.seats:
        buttons.append(Button("Take a seat", TakeSeat(), Style.GOOD))

    def is_not_up(conflict: Conflict) -> bool:
        return all(world.user not in deciders(world, p) for p in referee_of(conflict).awaited(world, conflict))

    conflicts = sorted(running(world), key=is_not_up)
    advice = joined(_in_conflict(world, conflict, commands) for conflict in conflicts[:CONFLICTS_SHOWN])
    buttons[:0] = [button for row in advice.rows if isinstance(row, list) for button in row]
    # A scene that is being cast hands out characters itself.
    needs_character = not (own or world.is_gm or any(isinstance(each, Casting) for each in conflicts))
    return Message(
        lines(
            _role_at_table(world, own),
            advice.text,
            way_out(world),
            small(f"{code('/table status')} lists the rest.") if len(conflicts) > CONFLICTS_SHOWN else None,
            _between_conflicts(world, own) if not conflicts or needs_character else None,
        ),
        [buttons],
    )
