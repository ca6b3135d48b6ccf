"""Keeping a conflict's `Waiting` record in step with whom its referee awaits."""

from dataclasses import dataclass, replace

from bot.engine.conflicts import Conflict, conflict_of
from bot.engine.moves import Move, Play
from bot.engine.records import Key
from bot.engine.referees import Prompt, referee_of, secretly_held_prompts
from bot.engine.waiting import GM, NOT_YET_KEYED, Turn, Waiting
from bot.engine.world import World


@dataclass(slots=True)
class ConflictStatus:
    """A running conflict after a move: who is awaited, and which of them were not before."""

    conflict: Conflict
    prompts: list[Prompt]
    opened: list[Prompt]


def update_waiting(world: World, move: Move, key: Key, *, changed: bool) -> ConflictStatus | None:
    """Open, renew and close a conflict's turns to match whom its referee awaits now. None if the conflict has ended."""
    conflict, waiting, acted = world.touched[key], world.find(Waiting, key[1]), world.acted
    if not isinstance(conflict, Conflict):
        world.discard(Waiting, key[1])
        return None
    waiting = waiting or Waiting(id=conflict.id, conflict_kind=conflict.kind, epoch=world.serial)
    prompts = list(referee_of(conflict).awaited(world, conflict))
    held = {prompt.actor: replace(prompt, on_hold=True) for prompt in secretly_held_prompts(world, conflict, prompts)}
    awaited = {prompt.actor: prompt for prompt in prompts} | held
    turns, opened = _keyed_turns(world, waiting), []
    is_public = world.has_told_table
    for actor in [*turns, *(actor for id_, actor in acted if id_ == conflict.id)]:
        if actor not in awaited and (waiting.awaits(actor) or (conflict.id, actor) in acted):
            turns[actor] = Turn(since=world.serial)
    for actor, prompt in awaited.items():
        turn = turns.get(actor)
        # Whoever ends their own wait has taken back their question. Anyone else who waited is asked again.
        if turn and turn.on_hold and not prompt.on_hold and isinstance(move, Play) and move.actor == actor:
            turn = turn.resumed(world.now, in_public=is_public)
        is_answered = turn and turn.on_hold and not prompt.on_hold and (is_public or not turn.is_excused)
        if turn is None or turn.decision != prompt.decision or is_answered:
            turn = Turn(since=world.serial, decision=prompt.decision, opened_at=world.now, secret=prompt.secret)
            opened.append(prompt)
        elif (conflict.id, actor) in acted and (is_public or prompt.secret or actor == GM):
            turn = turn.renewed(world.serial)
        elif (conflict.id, actor) in acted:
            turn = turn.model_copy(update={"secret_move": world.serial})
        if prompt.on_hold:
            turn = turn.held(world.now, in_secret=actor in held)
        elif turn.on_hold:
            turn = turn.model_copy(update={"on_hold": False})
        turns[actor] = turn
    latest = world.serial if changed else waiting.latest
    world.put(waiting.but(cast=tuple(conflict.cast()), turns=turns, latest=latest))
    return ConflictStatus(conflict, prompts, opened)


def _keyed_turns(world: World, waiting: Waiting) -> dict[int, Turn]:
    """A copy of the turns, with the decision keys that version 1 did not store filled in."""
    turns = dict(waiting.turns)
    if any(turn.decision == NOT_YET_KEYED for turn in turns.values()):
        before = world.as_stored()
        conflict = conflict_of(before, waiting)
        for prompt in referee_of(conflict).awaited(before, conflict):
            if waiting.awaits(prompt.actor):
                turns[prompt.actor] = turns[prompt.actor].model_copy(update={"decision": prompt.decision})
    return turns
