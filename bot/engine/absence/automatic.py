"""The moves that follow any move by themselves: those of NPCs who play themselves, of orders, and of players away."""

from collections import Counter

from bot.engine.absence.away import Cover, PlayedWhileAway, absence_of
from bot.engine.absence.holding import is_held
from bot.engine.absence.orders import OrderCarriedOut, applying_order, carry_out_order, drop_lapsed_orders, orders_of
from bot.engine.absence.unattended import keep_from_caller, make_for
from bot.engine.characters import Auto, Character, knows_of
from bot.engine.conflicts import Conflict, conflict_of
from bot.engine.events import GMS, TABLE
from bot.engine.moves import make
from bot.engine.referees import Prompt, referee_of
from bot.engine.rooms import is_shelved
from bot.engine.waiting import Waiting
from bot.engine.world import World

# Characters left to themselves could go on for ever, so each makes only so many moves before a person must.
AUTO_MOVES = 6


def may_play_itself(world: World, id_: int) -> bool:
    character = world.find(Character, id_)
    if character is None or character.owner is None:
        return character is not None and character.auto is Auto.PLAY
    standing = orders_of(world, character)
    return (standing.at_once and bool(standing.given)) or absence_of(world, character.owner) is not None


def plays_itself_now(world: World, waiting: Waiting, id_: int) -> bool:
    """For a character who is awaited there."""
    if is_shelved(world, waiting.id) or waiting.turns[id_].is_held_in_secret or not may_play_itself(world, id_):
        return False
    character = world.get(Character, id_)
    if character.owner is None or absence_of(world, character.owner):
        return True
    applying = applying_order(world, conflict_of(world, waiting), character)
    return applying is not None and applying[1].allowed(world)


def play_automatic_moves(world: World) -> None:
    """In each conflict that the move has read."""
    made: Counter[tuple[int, int]] = Counter()
    # Those for whom nothing can be played as things stand.
    passed_over: set[tuple[int, Prompt]] = set()
    reported: set[tuple[int, Prompt]] = set()
    while turn := next(
        (
            (conflict, prompt)
            for conflict in _conflicts_read(world)
            if any(may_play_itself(world, id_) for id_ in conflict.cast())
            for prompt in referee_of(conflict).awaited(world, conflict)
            if may_play_itself(world, prompt.actor)
            if made[conflict.id, prompt.actor] < AUTO_MOVES and (conflict.id, prompt) not in passed_over
        ),
        None,
    ):
        conflict, prompt = turn
        if _play(world, conflict, prompt, report_faults=(conflict.id, prompt) not in reported):
            made[conflict.id, prompt.actor] += 1
            passed_over.clear()
        else:
            passed_over.add((conflict.id, prompt))
            reported.add((conflict.id, prompt))
    world.acted.update(made)
    for conflict in _conflicts_read(world):
        for id_ in conflict.cast():
            drop_lapsed_orders(world, conflict, world.get(Character, id_))


def _conflicts_read(world: World) -> list[Conflict]:
    read = [record for record in world.touched.values() if isinstance(record, Conflict)]
    return [conflict for conflict in read if not is_shelved(world, conflict.id) and not _rests(world, conflict)]


def _rests(world: World, conflict: Conflict) -> bool:
    """Merely reading a conflict sets nothing going after an undo, nor in a room that is private from the caller."""
    waiting, key = world.find(Waiting, conflict.id), (conflict.kind, conflict.id)
    if waiting is None or not (is_held(world, waiting) or (world.user and not knows_of(world, waiting))):
        return False
    return world.text(key) == world.state.text(key)


def _play(world: World, conflict: Conflict, prompt: Prompt, *, report_faults: bool) -> bool:
    character, referee, said = world.get(Character, prompt.actor), referee_of(conflict), len(world.events)
    if character.owner is None:
        world.unattended.add(character.id)
        make(world, referee.suggest(world, conflict, character.id))
        if not world.sees_gm_secrets:
            keep_from_caller(world, said, GMS)
        return True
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
            if not make_for(world, character, choose(world, conflict_of(world, waiting), character.id)):
                return True
        del world.events[said:]
    return False
