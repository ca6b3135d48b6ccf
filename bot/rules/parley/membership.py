"""Who is in a debate and in what order: entering, initiative and leaving."""

from bot.engine import conflicts
from bot.engine.characters import Character, is_npc, name_of, owner_of
from bot.engine.d20 import D20
from bot.engine.events import GMS
from bot.engine.speech import leave_unsaid
from bot.engine.world import World
from bot.rules.parley import ending, events, points, votes
from bot.rules.parley.sheet import sheet
from bot.rules.parley.state import Parley, Participant, Phase
from bot.rules.parley.turns import open_turn, start_round_if_due

# A rehearsal's fixed dice could tie for ever. After this many, whoever was named first goes first.
MOST_ROLL_OFFS = 5


def _goes_before(world: World, participant: Participant, rival: Participant) -> bool:
    mine, theirs = ((each.initiative, sheet(world, each.character).rank("Presence")) for each in (participant, rival))
    if mine != theirs:
        return mine > theirs
    for n in range(MOST_ROLL_OFFS):
        for roller in (rival, participant):
            if len(roller.roll_off) == n:
                roller.roll_off.append(world.chance.die(D20))
        if participant.roll_off[n] != rival.roll_off[n]:
            return participant.roll_off[n] > rival.roll_off[n]
    return False


def roll_initiative(world: World, parley: Parley, newcomers: list[Participant]) -> None:
    order = [participant for participant in parley.participants if participant not in newcomers]
    current = order[parley.place] if order else None
    for participant in newcomers:
        participant.initiative = world.chance.die(D20) + sheet(world, participant.character).rank("Presence")
    for participant in newcomers:
        behind = (place for place, rival in enumerate(order) if _goes_before(world, participant, rival))
        order.insert(next(behind, len(order)), participant)
    parley.participants, parley.place = order, order.index(current) if current else 0
    rolls = tuple((name_of(world, each.character), each.initiative) for each in order if each in newcomers)
    world.emit(events.InitiativeRolled(rolls, late=current is not None))
    _warn_of_missing_keywords(world, [each.character for each in newcomers if is_npc(world, each.character)])


def _warn_of_missing_keywords(world: World, npcs: list[int]) -> None:
    lacking = []
    for npc in npcs:
        signs = {"positive" if keyword.positive else "negative" for keyword in sheet(world, npc).profile.keywords}
        if missing := tuple(sign for sign in ("positive", "negative") if sign not in signs):
            lacking.append((name_of(world, npc), missing))
    if lacking:
        world.emit(events.KeywordsLacking(tuple(lacking)), GMS)


def enter(world: World, parley: Parley, characters: list[Character]) -> None:
    for character in characters:
        sheet(world, character.id)
        conflicts.check_can_join(world, parley, character)
        parley.participants.append(Participant(character=character.id))
    points.apply_leanings(world, parley)
    if parley.has_begun:
        roll_initiative(world, parley, parley.participants[-len(characters) :])


def leave(world: World, parley: Parley, character: int) -> None:
    """Take the character out of the order, the totals and the votes. A vote that they called is dropped."""
    world.emit(events.Left(name_of(world, character)))
    place, is_recounted = parley.cast().index(character), ending.is_part_of_tie(world, parley, character)
    del parley.participants[place]
    if place < parley.place:
        parley.place -= 1
    parley.extra = [turn for turn in parley.extra if turn.character != character]
    parley.hunts = [hunt for hunt in parley.hunts if hunt.hunter != character]
    parley.successful_hunters = [id_ for id_ in parley.successful_hunters if id_ != character]
    _drop_pending_of(world, parley, character)
    if is_recounted:
        parley.phase = Phase.FINAL_VOTE
        ending.count_final_vote(world, parley)
        return
    if parley.phase in (Phase.GATHERING, Phase.TIE):
        return
    start_round_if_due(parley)
    if not parley.participants:
        ending.conclude(world, parley, 0)
    elif parley.phase is Phase.DEBATING:
        open_turn(world, parley)
    elif parley.motion or parley.phase is Phase.FINAL_VOTE:
        votes.count_when_complete(world, parley)


def _drop_pending_of(world: World, parley: Parley, character: int) -> None:
    if parley.last and character in (parley.last.actor, parley.last.target):
        parley.last = None
    elif parley.last:
        parley.last.hits.pop(character, None)
        parley.last.moved.pop(character, None)
    if parley.declared and character in (parley.declared.actor, parley.declared.target):
        if character != parley.declared.actor:
            leave_unsaid(world, parley.declared.actor, parley.declared.speech, keep=True)
        elif owner_of(world, character) != world.user:
            # A player takes themselves out only by leaving the table, which may be to have their words deleted.
            leave_unsaid(world, character, parley.declared.speech)
        parley.declared, parley.phase = None, Phase.DEBATING
    if parley.motion and parley.motion.mover == character:
        parley.motion, parley.phase = None, Phase.DEBATING
        world.emit(events.MotionDropped(name_of(world, character)))
    elif parley.motion:
        parley.motion.votes.pop(character, None)
