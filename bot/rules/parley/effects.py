"""What each action does. An effect can run again for the same attempt, and then corrects its earlier result."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.engine.characters import is_npc, name_of
from bot.engine.d20 import degrees
from bot.engine.rooms import private_channel
from bot.engine.world import World
from bot.rules.parley import arguments, parties, points
from bot.rules.parley.checks import (
    ARGUING,
    CHECKS,
    DEGREES_FOR_KEYWORD,
    MOST_MOVED_BY_AN_NPC,
    Action,
    review_bonus,
    roadblock_bonus,
    standard_bonus,
)
from bot.rules.parley.events import Reaction
from bot.rules.parley.keywords import Keyword, keyword_bonus
from bot.rules.parley.learnt_keywords import KnownKeywords, LearntKeywords, PrivateStudy
from bot.rules.parley.sheet import sheet
from bot.rules.parley.state import (
    Attempt,
    Boost,
    Finding,
    Motion,
    OpenRoll,
    Parley,
    ParleySettings,
    PendingHunt,
    QuietRoll,
    Roadblock,
    StockFinding,
    StudyFinding,
)
from bot.rules.parley.turns import remove_hunt

OPEN_ROLLS_KEPT = 100


@dataclass(frozen=True, slots=True)
class Result:
    reactions: tuple[Reaction, ...] = ()
    finding: Finding | None = None
    hunt_dc: int | None = None
    caught: tuple[int, ...] = ()


def listeners_of(world: World, parley: Parley, attempt: Attempt) -> list[int]:
    """The NPCs for whom an attempt is judged separately, and whose keywords count."""
    if attempt.action in ARGUING:
        return [npc.character for npc in parties.npcs(world, parley) if npc.character != attempt.actor]
    return [attempt.target] if attempt.target and is_npc(world, attempt.target) else []


def _reaction(world: World, parley: Parley, attempt: Attempt, listener: int, dc: int) -> Reaction:
    hits, connection = attempt.hits.get(listener, []), parties.connection_toward(world, parley, attempt.actor, listener)
    total = attempt.total + keyword_bonus(hits) + connection
    return Reaction(
        name_of(world, listener), total, dc, degrees(total, dc, natural=attempt.natural), tuple(hits), connection
    )


def _degrees(attempt: Attempt) -> int:
    return degrees(attempt.total, CHECKS[attempt.action].dc, natural=attempt.natural)


def _quiet_roll(attempt: Attempt) -> QuietRoll:
    return QuietRoll(
        number=attempt.number, action=attempt.action, trait=attempt.trait, total=attempt.total, bonus=attempt.bonus
    )


def _points_earned(world: World, speaker: int, degrees_: int) -> int:
    is_limited = is_npc(world, speaker) and world.ensure(ParleySettings).conviction
    return max(0, min(degrees_, MOST_MOVED_BY_AN_NPC) if is_limited else degrees_)


def _argue(world: World, parley: Parley, attempt: Attempt) -> Result:
    reactions, sign = [], 1 if attempt.action is Action.PROPOSE else -1

    for npc in attempt.hits:
        listener, conviction = parley.participant(npc), attempt.convictions.get(npc, 0)
        reaction = _reaction(world, parley, attempt, npc, sheet(world, npc).profile.dc + conviction)
        earned = _points_earned(world, attempt.actor, reaction.degrees)
        before = attempt.moved.get(npc, 0)
        moved = before + points.add_points(world, listener, attempt.argument, sign * earned - before)
        attempt.moved[npc], held = moved, listener.points[attempt.argument]
        reactions.append(replace(reaction, points=held, moved=moved, conviction=conviction))
    _remember_open_roll(parley, attempt)
    return Result(tuple(reactions))


def _remember_open_roll(parley: Parley, attempt: Attempt) -> None:
    roll = OpenRoll(
        number=attempt.number,
        round=attempt.round,
        speaker=attempt.actor,
        action=attempt.action,
        argument=attempt.argument,
        total=attempt.public_total,
    )
    others = [other for other in parley.open_rolls if other.number != attempt.number]
    parley.open_rolls = sorted([*others, roll], key=lambda each: each.number)[-OPEN_ROLLS_KEPT:]


def _known_keywords(world: World, parley: Parley, attempt: Attempt) -> KnownKeywords:
    """The party's record of the target's keywords. For a private Study it is a copy, with the actor's own added."""
    party = parties.party_of(world, attempt.actor)
    if party != parties.PLAYERS:
        return parley.known_by_npcs.setdefault(party, {}).setdefault(attempt.target, KnownKeywords())
    learnt = world.ensure(LearntKeywords, attempt.target)
    return learnt.known_to(attempt.actor) if attempt.confidants else learnt.known


def _update_private_studies(world: World, attempt: Attempt, keyword: Keyword | None) -> None:
    """Keep what a player's Study taught in private. In public, drop any private one that it shows to be out of date."""
    learnt = world.ensure(LearntKeywords, attempt.target)
    if attempt.confidants:
        study = PrivateStudy(serial=attempt.serial, characters=attempt.confidants, keyword=keyword)
        learnt.private_studies = [*learnt.private_studies[-99:], study]
    elif keyword:
        flipped = keyword.model_copy(update={"positive": not keyword.positive})
        learnt.private_studies = [study for study in learnt.private_studies if study.keyword != flipped]


def _forget_keyword(world: World, parley: Parley, attempt: Attempt) -> None:
    """Forget only what this Study taught, since the party may since have learnt more in another debate."""
    study = next((f for f in parley.participant(attempt.actor).findings if f.number == attempt.number), None)
    if attempt.confidants:
        learnt = world.ensure(LearntKeywords, attempt.target)
        learnt.private_studies = [each for each in learnt.private_studies if each.serial != attempt.serial]
    elif attempt.known_before and isinstance(study, StudyFinding) and (study.keyword or study.knows_all):
        known, before = _known_keywords(world, parley, attempt), attempt.known_before
        taught = study.keyword.key if study.keyword else None
        known.keywords = [k for k in known.keywords if k.key != taught]
        known.keywords += [k for k in before.keywords if k.key == taught]
        known.complete = before.complete


def _study(world: World, parley: Parley, attempt: Attempt) -> Result:
    target = sheet(world, attempt.target)
    dc = CHECKS[attempt.action].dc + max(target.rank("Deception"), target.rank("Will"))
    reaction = _reaction(world, parley, attempt, attempt.target, dc)
    finding = StudyFinding(
        number=attempt.number, name=reaction.name, success=reaction.degrees > 0, target=attempt.target
    )
    if not is_npc(world, attempt.target):
        finding.is_player = True
        return Result((reaction,), finding)
    is_player = not is_npc(world, attempt.actor)
    if attempt.known_before is None:
        if is_player and private_channel(world):
            attempt.confidants = parties.allies(world, parley, attempt.actor)
        attempt.known_before = _known_keywords(world, parley, attempt).model_copy(deep=True)
        favourite = points.favourite(points.effective(world, parley, parley.participant(attempt.target)))
        attempt.favours = points.statements(world, parley).get(favourite, "")
    _forget_keyword(world, parley, attempt)
    known = _known_keywords(world, parley, attempt)
    if finding.success:
        finding.mind, finding.favours = target.profile.mind, attempt.favours
    if reaction.degrees >= DEGREES_FOR_KEYWORD:
        # Always the first keyword that the party lacks, so that a reroll or a veto never reveals a second.
        held = {(keyword.key, keyword.positive) for keyword in known.keywords}
        lacking = next((k for k in target.profile.keywords if (k.key, k.positive) not in held), None)
        finding.knows_all = known.complete = lacking is None
        if lacking:
            finding.keyword = lacking.model_copy(update={"major": False})
            known.keywords = [*(k for k in known.keywords[-99:] if k.key != lacking.key), finding.keyword]
        if is_player:
            _update_private_studies(world, attempt, finding.keyword)
    return Result((reaction,), finding)


def _grant_bonus(world: World, parley: Parley, attempt: Attempt, holders: list[int]) -> None:
    """Give the `holders` the attempt's bonus. If it has already made one, change that instead, whoever now holds it."""
    is_large = attempt.action is Action.REVIEW and world.ensure(ParleySettings).large_review
    amount = (review_bonus if is_large else standard_bonus)(_degrees(attempt))
    for participant in parley.participants:
        for bonus in participant.bonuses:
            if bonus.source == attempt.number:
                bonus.amount = amount
        if amount and not attempt.bonus and participant.character in holders:
            # Showing it on another NPC's roll would tell the table which NPCs are allies.
            obvious = participant.character == attempt.actor or not is_npc(world, participant.character)
            public = obvious and not CHECKS[attempt.action].quiet
            participant.bonuses.append(Boost(kind=attempt.action, amount=amount, source=attempt.number, public=public))
    attempt.bonus = amount


def _review(world: World, parley: Parley, attempt: Attempt) -> Result:
    _grant_bonus(world, parley, attempt, [attempt.actor])
    return Result(finding=_quiet_roll(attempt))


def _posture(world: World, parley: Parley, attempt: Attempt) -> Result:
    _grant_bonus(world, parley, attempt, parties.allies(world, parley, attempt.actor))
    return Result()


def _hunt(world: World, parley: Parley, attempt: Attempt) -> Result:
    hunt = next((hunt for hunt in parley.hunts if hunt.number == attempt.number), None)
    if hunt is None:
        watchers = [sheet(world, id_).rank("Perception") for id_ in parties.opponents(world, parley, attempt.actor)]
        party = parties.party_of(world, attempt.actor)
        blocks = sum(amount for whose, amount in parties.roadblocks(world, parley).items() if whose != party)
        dc = CHECKS[attempt.action].dc + max(watchers, default=0) + blocks
        hunt = PendingHunt(
            number=attempt.number, hunter=attempt.actor, total=0, natural=False, dc=dc, plan=attempt.speech
        )
        parley.hunts.append(hunt)
    hunt.total, hunt.natural = attempt.total, attempt.natural
    return Result(finding=_quiet_roll(attempt), hunt_dc=hunt.dc)


def _defend(world: World, parley: Parley, attempt: Attempt) -> Result:
    opponents = parties.opponents(world, parley, attempt.actor)
    caught = [
        hunt
        for hunt in parley.hunts
        if hunt.hunter in opponents and hunt.number < attempt.number
        if degrees(attempt.total, hunt.total, natural=attempt.natural) > 0
    ]
    for hunt in caught:
        remove_hunt(parley, hunt)
    attempt.caught += caught
    attempt.bonus = 0 if attempt.caught else roadblock_bonus(attempt.total)
    parley.roadblocks = [block for block in parley.roadblocks if block.source != attempt.number]
    if attempt.bonus:
        party = parties.party_of(world, attempt.actor)
        parley.roadblocks.append(
            Roadblock(source=attempt.number, party=party, amount=attempt.bonus, defender=attempt.actor)
        )
    return Result(finding=_quiet_roll(attempt), caught=tuple(hunt.hunter for hunt in caught))


def _set_connection(parley: Parley, attempt: Attempt, bonus: int) -> None:
    connections = parley.participant(attempt.actor).connections
    if bonus:
        connections[attempt.target] = bonus
    else:
        connections.pop(attempt.target, None)


def _connect(world: World, parley: Parley, attempt: Attempt) -> Result:
    _set_connection(parley, attempt, attempt.connection_before)
    reaction = _reaction(world, parley, attempt, attempt.target, CHECKS[attempt.action].dc)
    attempt.bonus = standard_bonus(reaction.degrees)
    _set_connection(parley, attempt, max(attempt.bonus, attempt.connection_before))
    return Result((reaction,))


def _stock(world: World, parley: Parley, attempt: Attempt) -> Result:
    findings = parley.participant(attempt.actor).findings
    earlier = (f for f in findings if isinstance(f, StockFinding) and f.number == attempt.number)
    sums = [(parley.statement(number), total) for number, total in points.totals(world, parley).items()]
    stock = next(earlier, StockFinding(number=attempt.number, totals=sums)).model_copy(deep=True)
    stock.allowed = _degrees(attempt) + 1 if _degrees(attempt) > 0 else 0
    if stock.allowed >= len(stock.totals):
        stock.seen = list(range(len(stock.totals)))
    return Result(finding=stock)


def _close(world: World, parley: Parley, attempt: Attempt) -> Result:
    parley.motion = parley.motion or Motion(number=attempt.number, mover=attempt.actor, round=attempt.round)
    parley.motion.answer = None if parley.last is attempt else attempt
    parley.motion.total, parley.motion.public_total = attempt.total, attempt.public_total
    return Result()


EFFECTS: dict[Action, Callable[[World, Parley, Attempt], Result]] = {
    Action.PROPOSE: _argue,
    Action.REFUTE: _argue,
    Action.STUDY: _study,
    Action.REVIEW: _review,
    Action.POSTURE: _posture,
    Action.HUNT: _hunt,
    Action.DEFEND: _defend,
    Action.CONNECT: _connect,
    Action.STOCK: _stock,
    Action.CLOSE: _close,
    Action.PASS: lambda *_: Result(),
}


def _restore_usual_choices(parley: Parley, attempt: Attempt) -> None:
    actor = parley.participant(attempt.actor)
    actor.last_traits.pop(attempt.action, None)
    actor.last_arguments.pop(attempt.action, None)
    if attempt.trait_before:
        actor.last_traits[attempt.action] = attempt.trait_before
    if attempt.argument_before:
        actor.last_arguments[attempt.action] = attempt.argument_before


def take_back(world: World, parley: Parley, attempt: Attempt) -> None:
    """Remove all that an attempt did, and nothing that has been done since."""
    _forget_keyword(world, parley, attempt)
    _restore_usual_choices(parley, attempt)
    stats = sheet(world, attempt.actor)
    stats.return_rewards(attempt.rewards)
    parley.participant(attempt.actor).hides_rewards |= attempt.hides_rewards
    parley.open_rolls = [roll for roll in parley.open_rolls if roll.number != attempt.number]
    for participant in parley.participants:
        if moved := attempt.moved.get(participant.character):
            points.add_points(world, participant, attempt.argument, -moved)
        participant.paid = {word: number for word, number in participant.paid.items() if number != attempt.number}
        participant.bonuses = [bonus for bonus in participant.bonuses if bonus.source != attempt.number]
        participant.findings = [finding for finding in participant.findings if finding.number != attempt.number]
    parley.participant(attempt.actor).bonuses += attempt.lost
    for argument in [argument for argument in parley.arguments if argument.only_attempt == attempt.number]:
        arguments.remove(parley, argument)
    uncaught = [hunt for hunt in attempt.caught if hunt.hunter in parley.cast()]
    parley.hunts = [hunt for hunt in parley.hunts if hunt.number != attempt.number] + uncaught
    parley.roadblocks = [block for block in parley.roadblocks if block.source != attempt.number]
    if attempt.action is Action.CONNECT:
        _set_connection(parley, attempt, attempt.connection_before)
    if attempt.action is Action.CLOSE:
        parley.motion = None
