"""Carrying out a declared action: the roll, the keywords, the effect, and who is told what."""

from bot.engine.bonuses import rewards_spent
from bot.engine.characters import is_npc, keeper_of, name_of
from bot.engine.d20 import D20, degrees
from bot.engine.events import GMS
from bot.engine.world import World
from bot.rules.parley import arguments, events, points, votes
from bot.rules.parley.checks import ARGUING, CHECKS, Action, hero_face
from bot.rules.parley.effects import EFFECTS, Result, listeners_of
from bot.rules.parley.keywords import Keyword, bare_words
from bot.rules.parley.renaming import studied_id, studied_name
from bot.rules.parley.sheet import sheet
from bot.rules.parley.state import (
    Attempt,
    Finding,
    Parley,
    ParleySettings,
    Participant,
    Phase,
    QuietRoll,
    StockFinding,
    StudyFinding,
)
from bot.rules.parley.turns import end_turn, open_turn, resolve_hunts, resolve_hunts_at_close, rolled_in_this_move

FINDINGS_KEPT = 8


def carry_out(world: World, parley: Parley, attempt: Attempt) -> None:
    participant = parley.participant(attempt.actor)
    held = list(participant.bonuses)
    attempt.serial, attempt.round = world.serial, parley.round
    participant.last_attempt, participant.kept_quiet = attempt.number, CHECKS[attempt.action].quiet
    resolve_hunts(world, parley, attempt.actor)
    points.apply_leanings(world, parley)
    if not rolled_in_this_move(world, parley):
        parley.last = attempt
    if CHECKS[attempt.action].quiet:
        # A pass keeps bonuses and a quiet roll spends them, so showing one later would reveal which this was.
        for bonus in participant.bonuses:
            bonus.public = False
        participant.hides_rewards = bool(sheet(world, attempt.actor).rewards)
    if attempt.action is not Action.PASS:
        _roll(world, parley, attempt)
    if parley.up == attempt.actor:
        attempt.turn = end_turn(parley)
    else:
        participant.next_turn_spent = True
    attempt.lost = [bonus for bonus in held if bonus not in participant.bonuses]
    announce(world, parley, attempt, apply_effect(world, parley, attempt))
    if 0 < attempt.die <= attempt.hero_on and sheet(world, attempt.actor).hero_points:
        spend_hero_point(world, parley, attempt)
    if attempt.action is Action.CLOSE:
        resolve_hunts_at_close(world, parley)
        parley.phase = Phase.CLOSE_VOTE
        votes.count_when_complete(world, parley)
    else:
        open_turn(world, parley)


def _roll(world: World, parley: Parley, attempt: Attempt) -> None:
    participant = parley.participant(attempt.actor)
    attempt.die = world.chance.die(D20)
    attempt.natural = attempt.die == D20
    kinds = (Action.POSTURE, Action.REVIEW) if attempt.action in ARGUING else (Action.POSTURE,)
    attempt.used = [bonus for kind in kinds if (bonus := participant.take_bonus(kind))]
    _take_sheet_bonuses(world, participant, attempt)
    attempt.connection_before = participant.connections.get(attempt.target, 0)
    attempt.trait_before = participant.last_traits.get(attempt.action, "")
    attempt.argument_before = participant.last_arguments.get(attempt.action, 0)
    participant.last_traits[attempt.action] = attempt.trait
    if attempt.action in ARGUING:
        argument = arguments.by_wording(parley, parley.statement(attempt.argument) or attempt.statement)
        only_attempt = 0 if argument else attempt.number
        argument = argument or arguments.create(world, parley, attempt.statement)
        argument.only_attempt = only_attempt
        attempt.argument = participant.last_arguments[attempt.action] = argument.number
    spoken, settings = bare_words(attempt.speech), world.ensure(ParleySettings)
    for npc in listeners_of(world, parley, attempt):
        listener, attempt.hits[npc] = parley.participant(npc), []
        if attempt.action in ARGUING and settings.conviction:
            held, key = points.effective(world, parley, listener), points.key_of(parley, attempt.argument)
            attempt.convictions[npc] = points.conviction(held, attempt.action, key)
        for keyword in sheet(world, npc).profile.keywords if spoken else ():
            has_paid = keyword.positive and keyword.key in listener.paid
            if not has_paid and keyword.is_in(spoken, any_ending=settings.keyword_endings):
                add_hit(listener, attempt, keyword)


def spend_hero_point(world: World, parley: Parley, attempt: Attempt) -> None:
    face = world.chance.die(D20)
    sheet(world, attempt.actor).hero_points -= 1
    attempt.die, attempt.rerolled = max(attempt.die, hero_face(face)), True
    attempt.natural |= face == D20
    announce(world, parley, attempt, apply_effect(world, parley, attempt))


def _take_sheet_bonuses(world: World, participant: Participant, attempt: Attempt) -> None:
    stats = sheet(world, attempt.actor)
    subjects = attempt.trait, attempt.action.value
    attempt.rewards = rewards_spent(stats.rewards, *subjects)
    attempt.sheet_bonuses = stats.take_bonuses(*subjects)
    attempt.hides_rewards = participant.hides_rewards
    if not (CHECKS[attempt.action].quiet or stats.rewards):
        participant.hides_rewards = False


def add_hit(listener: Participant, attempt: Attempt, keyword: Keyword) -> None:
    attempt.hits[listener.character].append(keyword)
    if keyword.positive:
        listener.paid.setdefault(keyword.key, attempt.number)


def _finding_subject(world: World, finding: Finding) -> tuple[str, int | str]:
    return finding.kind, (studied_id(world, finding) or finding.name) if isinstance(finding, StudyFinding) else 0


def apply_effect(world: World, parley: Parley, attempt: Attempt) -> Result:
    result = EFFECTS[attempt.action](world, parley, attempt)
    if result.finding:
        participant = parley.participant(attempt.actor)
        earlier = [finding for finding in participant.findings if finding.number != attempt.number]
        participant.findings = [*earlier[1 - FINDINGS_KEPT :], result.finding]
    return result


def _is_still_relevant(parley: Parley, participant: Participant, roll: QuietRoll) -> bool:
    """Whether a quiet roll is a pending Hunt, or else their latest attempt with any Review bonus still held."""
    if roll.action is Action.HUNT:
        return any(hunt.number == roll.number for hunt in parley.hunts)
    is_held = any(bonus.source == roll.number for bonus in participant.bonuses)
    has_gone = roll.action is Action.REVIEW and roll.bonus > 0 and not is_held
    return roll.number == participant.last_attempt and not has_gone


def latest_findings(world: World, parley: Parley, participant: Participant) -> list[Finding]:
    """The newest finding on each subject, less any stale quiet roll. Older ones are kept only in case of a veto."""
    newest = {_finding_subject(world, finding): finding for finding in participant.findings}.values()
    current = (f for f in newest if not isinstance(f, QuietRoll) or _is_still_relevant(parley, participant, f))
    return sorted(current, key=lambda finding: finding.number)


def shown_finding(world: World, finding: Finding) -> events.ShownFinding:
    if isinstance(finding, StudyFinding):
        return finding.model_copy(update={"name": studied_name(world, finding)})
    if not isinstance(finding, StockFinding):
        return finding
    seen = tuple(finding.totals[place] for place in sorted(finding.seen))
    unseen = tuple((place, text) for place, (text, _) in enumerate(finding.totals) if place not in finding.seen)
    return events.Totals(finding.number, seen, unseen, finding.picks_left)


def aim_of(world: World, parley: Parley, attempt: Attempt) -> events.Aim:
    at = name_of(world, attempt.target) if attempt.target else parley.statement(attempt.argument) or attempt.statement
    return events.Aim(name_of(world, attempt.actor), attempt.action, at)


def approval_request(world: World, parley: Parley, attempt: Attempt) -> events.ApprovalWanted:
    return events.ApprovalWanted(aim_of(world, parley, attempt), attempt.trait, attempt.rank, attempt.speech)


def roll_of(attempt: Attempt, *, public: bool = False) -> events.Roll:
    return events.Roll(attempt.trait, attempt.die, attempt.natural, attempt.rank, attempt.itemised(public=public))


def revision_controls(world: World, parley: Parley) -> events.RevisionControls | None:
    if (attempt := parley.last) is None:
        return None
    has_keywords = any(sheet(world, npc).profile.keywords for npc in attempt.hits)
    name = name_of(world, attempt.actor)
    return events.RevisionControls(parley.id, attempt.number, name, not is_npc(world, attempt.actor), has_keywords)


def announce(world: World, parley: Parley, attempt: Attempt, result: Result) -> None:
    """Tell the table, the roller and the GM. The table hears nothing of a hero point spent on a quiet action."""
    aim, is_player = aim_of(world, parley, attempt), not is_npc(world, attempt.actor)
    as_seen = Action.PASS if CHECKS[attempt.action].quiet else attempt.action
    # Each action is explained the first time, but a Propose or a Refute only when a player makes it.
    if is_first := as_seen not in parley.explained and (is_player or as_seen not in ARGUING):
        parley.explained.append(as_seen)
    if not CHECKS[attempt.action].quiet:
        roll = roll_of(attempt, public=True)
        rolled = events.Rolled(
            aim=aim,
            roll=roll,
            speech="" if attempt.rerolled else attempt.speech,
            bonus=attempt.announced_bonus,
            rerolled=attempt.rerolled,
            worth=max(0, degrees(roll.total, CHECKS[attempt.action].dc, natural=roll.natural)) if is_player else None,
            is_first=is_first,
        )
        world.emit(rolled)
    elif not attempt.rerolled:
        world.emit(events.KeptQuiet(aim.name, is_first))
    has_hidden_bonus = attempt.sheet_bonuses if CHECKS[attempt.action].quiet else attempt.total != attempt.public_total
    if is_player and has_hidden_bonus:
        world.emit(events.HiddenBonusUsed(roll_of(attempt)), keeper_of(world, attempt.actor))
    for hunter in result.caught:
        world.emit(events.HunterCaught(name_of(world, hunter), aim.name))
    if result.finding:
        tell_roller(world, parley, attempt.actor, result.finding)
    tell_gm(world, parley, attempt, result, again=attempt.rerolled)


def tell_roller(world: World, parley: Parley, actor: int, finding: Finding) -> None:
    if not is_npc(world, actor):
        last = parley.last
        is_open = last is not None and last.number == finding.number and last.can_be_rerolled
        may_reroll = is_open and sheet(world, actor).hero_points > 0
        told = events.FindingTold(parley.id, actor, shown_finding(world, finding), may_reroll)
        world.emit(told, keeper_of(world, actor))


def tell_gm(world: World, parley: Parley, attempt: Attempt, result: Result, *, again: bool) -> None:
    note = attempt.speech if CHECKS[attempt.action].quiet and not again else ""
    finding = shown_finding(world, result.finding) if result.finding else None
    aim, routine = aim_of(world, parley, attempt), attempt.actor in world.unattended
    if attempt.action is not Action.PASS:
        roll, dc = roll_of(attempt), result.hunt_dc
        world.emit(events.ReportedInFull(aim, roll, result.reactions, finding, note, dc, again, routine), GMS)
    elif not is_npc(world, attempt.actor):
        world.emit(events.Passed(aim, note), GMS)
    if parley.last is attempt and not is_npc(world, attempt.actor) and (controls := revision_controls(world, parley)):
        world.emit(controls, GMS)
