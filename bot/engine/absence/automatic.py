"""The moves that the bot makes after any move: for self-playing NPCs, standing orders and players who are away."""

from collections import Counter

from bot.engine.absence.away import Cover, PlayedWhileAway, absence_of
from bot.engine.absence.orders import OrderCarriedOut, applicable_order, carry_out_order, drop_lapsed_orders, orders_of
from bot.engine.absence.unattended import for_gms_eyes, try_move_for
from bot.engine.absence.undo_hold import hold_through_secret_move, resting_prompts
from bot.engine.characters import Auto, Character, is_npc, knows_of
from bot.engine.conflicts import Conflict, conflict_of
from bot.engine.events import GMS, TABLE
from bot.engine.moves import make
from bot.engine.referees import Prompt, referee_of
from bot.engine.rooms import is_shelved
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World

# Characters left to themselves could go on for ever, so each makes only so many moves before a person must.
MOST_AUTO_MOVES = 6


def may_play_itself(world: World, id_: int) -> bool:
    character = world.find(Character, id_)
    if character is None or character.owner is None:
        return character is not None and character.auto is Auto.PLAY
    orders = orders_of(world, character)
    return (orders.at_once and bool(orders.given)) or absence_of(world, character.owner) is not None


def plays_itself_now(world: World, waiting: Waiting, id_: int) -> bool:
    """Whether the bot would now move for a character who is awaited in that conflict."""
    if is_shelved(world, waiting.id) or waiting.turns[id_].is_held_in_secret or not may_play_itself(world, id_):
        return False
    character = world.get(Character, id_)
    if character.owner is None or absence_of(world, character.owner):
        return True
    order = applicable_order(world, conflict_of(world, waiting), character)
    return order is not None and order[1].allowed(world)


def play_automatic_moves(world: World) -> None:
    """Make the automatic moves that are due in each conflict that the move has read."""
    made: Counter[tuple[int, int]] = Counter()
    # The prompts for which nothing can be played until something changes.
    passed_over: set[tuple[int, Prompt]] = set()
    reported: set[tuple[int, Prompt]] = set()
    while turn := next(
        (
            (conflict, prompt)
            for conflict in _conflicts_to_play(world)
            if world.table.all_gms_practise or any(may_play_itself(world, id_) for id_ in conflict.cast())
            for prompt in referee_of(conflict).awaited(world, conflict)
            if may_play_itself(world, prompt.actor) or _has_nobody_to_ask(world, prompt)
            if made[conflict.id, prompt.actor] < MOST_AUTO_MOVES and (conflict.id, prompt) not in passed_over
            if prompt not in resting_prompts(world, conflict)
        ),
        None,
    ):
        conflict, prompt = turn
        if _play_one(world, conflict, prompt, report_faults=(conflict.id, prompt) not in reported):
            made[conflict.id, prompt.actor] += 1
            passed_over.clear()
        else:
            passed_over.add((conflict.id, prompt))
            reported.add((conflict.id, prompt))
    world.acted.update(made)
    for conflict in _conflicts_to_play(world):
        hold_through_secret_move(world, conflict)
        for id_ in conflict.cast():
            drop_lapsed_orders(world, conflict, world.get(Character, id_))


def _has_nobody_to_ask(world: World, prompt: Prompt) -> bool:
    """Whether an NPC must choose in secret, while no GM may be shown the choice."""
    return prompt.secret and world.table.all_gms_practise and prompt.actor != GM and is_npc(world, prompt.actor)


def _conflicts_to_play(world: World) -> list[Conflict]:
    read = [record for record in world.touched.values() if isinstance(record, Conflict)]
    return [conflict for conflict in read if not is_shelved(world, conflict.id) and not _is_left_alone(world, conflict)]


def _is_left_alone(world: World, conflict: Conflict) -> bool:
    """Whether the move only read a conflict that the caller may not know of."""
    waiting = world.find(Waiting, conflict.id)
    if waiting is None or not world.user or knows_of(world, waiting):
        return False
    return not world.has_changed(conflict)


def _play_one(world: World, conflict: Conflict, prompt: Prompt, *, report_faults: bool) -> bool:
    """Make an NPC's move, a standing order's, or that of a player who is away. False if none is made."""
    character, referee, first_event = world.get(Character, prompt.actor), referee_of(conflict), len(world.events)
    if character.owner is None:
        world.unattended.add(character.id)
        with for_gms_eyes(world, GMS):
            make(world, referee.suggest(world, conflict, character.id))
        return True
    # Their move would withdraw what they have asked, before it is answered.
    if prompt.on_hold:
        return False
    waiting, away, topic = world.get(Waiting, conflict.id), absence_of(world, character.owner), conflict.topic()
    # An order that cannot be carried out is explained when the decision opens, or when its player next does anything.
    is_new = not waiting.awaits(character.id) or waiting.turns[character.id].decision != prompt.decision
    report_faults = report_faults and (is_new or character.owner == world.user)
    # A turn can take several moves, of which the table hears only the last.
    last_told = next((event for to, event in reversed(world.events) if to.table and to.conflict == conflict.id), None)
    if away and not prompt.secret and last_told != PlayedWhileAway(character.name):
        with world.within(conflict.id):
            world.emit(PlayedWhileAway(character.name), TABLE)
    if order := carry_out_order(world, conflict, character, report_faults=report_faults and not away):
        if not away:
            world.emit(OrderCarriedOut(topic, character.name, order), character.keeper)
        return True
    if away:
        choosers = [referee.skip] if away.cover is Cover.ORDERS else [referee.suggest, referee.skip]
        for choose in choosers:
            if not try_move_for(world, character, choose(world, conflict_of(world, waiting), character.id)):
                return True
        del world.events[first_event:]
    return False
