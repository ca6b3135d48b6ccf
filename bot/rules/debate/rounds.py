"""A round, from its last declaration to the check for 0 Support. Any step may stop and wait for someone."""

from bot.engine.characters import keeper_of, name_of
from bot.engine.events import GMS
from bot.engine.refusal import Refusal
from bot.engine.table import Room
from bot.engine.world import World
from bot.rules.debate import ending, events, planning, rolling
from bot.rules.debate.action_table import ROLLED_TECHNIQUES, resistance_of, support_moved
from bot.rules.debate.arithmetic import BOREDOM_DAMAGE, DAMAGE_STEP, damage
from bot.rules.debate.features import LASTING_SWITCHES
from bot.rules.debate.host import host_of, host_of_dice
from bot.rules.debate.state import (
    MOST_TN,
    Action,
    ActionContest,
    Aftermath,
    Debate,
    Declaration,
    Faction,
    KnownTn,
    Phase,
)
from bot.rules.l5r import plans
from bot.rules.l5r.contest import DiceWait, Throw, reset_void_limits
from bot.rules.l5r.dice import Kept
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.outsiders import is_outside
from bot.rules.l5r.results import plausible_total, score_told
from bot.rules.l5r.rolling import tell_technique_worked
from bot.rules.l5r.settings import settings
from bot.rules.l5r.techniques import ALL_TECHNIQUES
from bot.rules.l5r.void import reset_void_limit

AFTERMATHS_KEPT = 5


def proceed(world: World, debate: Debate) -> None:
    """Take the round as far as it can go by itself."""
    if debate.phase is Phase.ROLLING:
        _continue_rolling(world, debate)
    elif debate.phase is Phase.REVIEW or (
        debate.phase is Phase.DECLARING and not debate.host and all(f.declaration for f in debate.remaining)
    ):
        close(world, debate)


def close(world: World, debate: Debate, *, reviewed: bool = False) -> None:
    """Close the declarations and roll, or wait for the GM's review. A faction with no declaration passes."""
    if not debate.is_between_rounds or _withdraw_impossible(world, debate):
        return
    if (debate.review and not reviewed) or any(planning.lacks_tn(f.declaration) for f in debate.remaining):
        debate.phase = Phase.REVIEW
        return
    let_offer_lapse(world, debate)
    debate.phase = Phase.ROLLING
    debate.contests = [
        ActionContest(faction=faction.id, declaration=declaration, throws=throws)
        for faction in debate.remaining
        if (declaration := faction.declaration)
        and (throws := planning.checked_throws(world, debate, faction, declaration))
    ]
    for contest in debate.contests:
        plans.pay(named_sheet(world, contest.declaration.speaker), contest.attack.plan)
        if contest.defence:
            reset_void_limit(world, contest.defence.character)
    _continue_rolling(world, debate)
    if debate.phase is Phase.ROLLING:
        world.emit(DiceWait())


def let_offer_lapse(world: World, debate: Debate) -> None:
    """Drop any offer to concede. The table is told, unless the conceding faction is already out."""
    if debate.offer and not (conceder := debate.faction(debate.offer.faction)).is_out:
        world.emit(events.OfferLapsed(conceder.name))
    debate.offer = None


def set_kept_dice(world: World, debate: Debate, number: int, dice: Kept) -> None:
    """Take from the host the dice that were kept of the throw with that `number`, and continue the round."""
    for contest in debate.contests:
        for throw in contest.throws:
            if contest.number(throw) == number:
                throw.kept = dice
    proceed(world, debate)


def withdraw(world: World, debate: Debate, faction: Faction) -> None:
    """Take back a declaration. It becomes the speaker's `last`, with its speech and without its Void Point."""
    if declaration := faction.declaration:
        debate.participant(declaration.speaker).last = declaration.model_copy(update={"void": False})
        faction.declaration, faction.silent = None, []
        if debate.phase is Phase.REVIEW:
            debate.phase = Phase.DECLARING
        if declaration.speaker in faction.members:
            host_of(debate).must_declare_again(world, debate, declaration.speaker)


def reopen(world: World, debate: Debate) -> None:
    """Have everyone declare again after a faction goes out. Asking only its attackers would reveal their target."""
    if any(faction.declaration for faction in debate.remaining):
        world.emit(events.RoundReopened())
    for faction in debate.remaining:
        withdraw(world, debate, faction)
    let_offer_lapse(world, debate)
    debate.opened = world.serial
    ending.eliminate_factions(world, debate, by_support=False)


def _withdraw_impossible(world: World, debate: Debate) -> bool:
    """Withdraw each declaration that can no longer be rolled. True if a faction with members must declare again."""
    found = False
    for faction in debate.remaining:
        if faction.declaration is None:
            continue
        try:
            planning.checked_throws(world, debate, faction, faction.declaration)
        except Refusal as refusal:
            speaker, found = faction.declaration.speaker, found or bool(faction.members)
            told = events.DeclarationImpossible(name_of(world, speaker), str(refusal))
            world.emit(told, keeper_of(world, speaker) | GMS)
            withdraw(world, debate, faction)
    if found:
        debate.phase = Phase.DECLARING
    return found


def _continue_rolling(world: World, debate: Debate) -> None:
    if not rolling.DebateRoller(world, debate).advance(*debate.contests):
        return
    if contest := rolling.awaiting_assent(debate):
        declared = planning.named_declaration(world, debate, debate.faction(contest.faction), contest.declaration)
        world.emit(events.AssentWanted(declared, *(_public_total(contest, throw) for throw in contest.throws)))
    else:
        _finish_round(world, debate)


def _support_taken(world: World, contest: ActionContest, margin: int) -> int:
    """Support taken before features, or if negative, gained."""
    declaration, moved = contest.declaration, support_moved(contest.declaration)
    if margin < 0 or not declaration.technique:
        return damage(margin)
    if moved is None:
        return 0
    return moved.amount(named_sheet(world, declaration.person).sheet) if contest.sway is None else contest.sway


def _public_total(contest: ActionContest, throw: Throw) -> int:
    """The total that the table is told. In a contest it includes the Raises."""
    if contest.defence is None:
        return throw.total
    other = contest.defence if throw is contest.attack else contest.attack
    return plausible_total(score_told(throw, other), score_told(other, throw))


def _note_known_tn(faction: Faction, declaration: Declaration, attack: Throw, margin: int, roller: int) -> None:
    """Narrow the range of a hidden TN: it is above a failed total, and a success's damage gives it to one step."""
    reached = attack.total + attack.plan.known().edge - DAMAGE_STEP * max(0, margin // DAMAGE_STEP)
    least, most = (reached + 1, MOST_TN) if margin < 0 else (reached - DAMAGE_STEP + 1, reached)
    if earlier := faction.known_tn(declaration, roller):
        faction.readings.remove(earlier)
        # Readings that disagree mean that the TN has changed, and then the newer one stands.
        if earlier.least <= most and least <= earlier.most:
            least, most = max(least, earlier.least), min(most, earlier.most)
    known = KnownTn(action=declaration.action, person=declaration.person, roller=roller, least=least, most=most)
    faction.readings.append(known)


def _apply_action(world: World, debate: Debate, contest: ActionContest) -> events.ActionResult:
    declaration, attack, defence = contest.declaration, contest.attack, contest.defence
    faction, margin = debate.faction(contest.faction), contest.margin(attack) or 0
    if resistance_of(declaration):
        for roller in (0, declaration.speaker):
            _note_known_tn(faction, declaration, attack, margin, roller)
    harm = _support_taken(world, contest, margin)
    extra = planning.extra_damage(world, debate, declaration) if harm > 0 else []
    harm += sum(amount for _, amount in extra)
    if harm > 0:
        debate.faction(declaration.against).support -= harm
    else:
        faction.support -= harm
    declared = planning.named_declaration(world, debate, faction, declaration)
    total, against = (attack.score, defence.score) if defence else (attack.total, attack.tn or 0)
    world.emit(events.TotalCompared(declared.speaker, total, against, attack.base, tuple(extra)), GMS)
    told = [taken for taken in contest.taken if taken.key not in rolling.BEFORE_THE_DICE]
    return events.ActionResult(
        declared,
        _public_total(contest, attack),
        _public_total(contest, defence) if defence else None,
        attack.tn if settings(world).open_numbers else None,
        margin >= 0,
        max(harm, 0),
        max(-harm, 0),
        tuple((name_of(world, taken.character), ALL_TECHNIQUES[taken.key].name) for taken in told),
    )


def _pass_result(world: World, debate: Debate, faction: Faction) -> events.ActionResult:
    if faction.declaration is None:
        return events.ActionResult(events.NamedDeclaration(faction.name, "", Action.PASS))
    return events.ActionResult(planning.named_declaration(world, debate, faction, faction.declaration))


def tell_technique_effect(world: World, declaration: Declaration) -> None:
    """Tell what a successful technique did besides moving Support, which is all that the round's result tells."""
    technique, target = ROLLED_TECHNIQUES[declaration.technique], declaration.person
    if target and not technique.support:
        tell_technique_worked(world, technique.key, declaration.speaker, target)


def _apply_technique(world: World, debate: Debate, declaration: Declaration) -> None:
    if not (declaration.technique and declaration.person):
        return
    technique, target = ROLLED_TECHNIQUES[declaration.technique], named_sheet(world, declaration.person)
    unseen = is_outside(world, world.find(Room, debate.id), declaration.person)
    technique.succeed(named_sheet(world, declaration.speaker), target, unseen=unseen)
    if not debate.host:
        tell_technique_effect(world, declaration)
    if technique.support and technique.support.sequels:
        id_ = world.new_id(world.find(Room, debate.id))
        aftermath = Aftermath(id=id_, technique=technique.key, person=target.name, against=declaration.against)
        debate.aftermaths = [*debate.aftermaths, aftermath][-AFTERMATHS_KEPT:]


def _pay_for_dice(world: World, debate: Debate, contest: ActionContest) -> None:
    """In a hosted debate the host charges for the dice itself, once the round is resolved."""
    reset_void_limits(world, contest)
    if not debate.host:
        for throw in contest.throws:
            host_of_dice(world, debate, throw.character).pay_for_dice(world, throw, contest.margin(throw))


def _finish_round(world: World, debate: Debate) -> None:
    contests = debate.contests
    results = {contest.faction: _apply_action(world, debate, contest) for contest in contests}
    won = [contest for contest in contests if contest.is_won]
    if not won:
        for faction in debate.remaining:
            faction.support -= BOREDOM_DAMAGE
    outcomes = tuple(results.get(faction.id) or _pass_result(world, debate, faction) for faction in debate.remaining)
    world.emit(events.Resolved(host_of(debate).round(world, debate), outcomes, bored=not won))
    for contest in won:
        _apply_technique(world, debate, contest.declaration)
    for contest in contests:
        _pay_for_dice(world, debate, contest)
    _reset_round(world, debate)
    host_of(debate).on_round_resolved(world, debate, contests)
    if ending.is_running(world, debate):
        ending.eliminate_factions(world, debate)


def _reset_round(world: World, debate: Debate) -> None:
    for faction in debate.remaining:
        declaration = faction.declaration
        if declaration and declaration.action is not Action.PASS:
            fresh = {"speech": "", "void": False, "rider": ""}
            # A custom action keeps the TN that the GM gave it, and any other goes back to its own.
            tn = declaration.tn if declaration.action is Action.CUSTOM else None
            debate.participant(declaration.speaker).last = declaration.model_copy(update={**fresh, "tn": tn})
            faction.last_speaker = declaration.speaker
        faction.declaration, faction.silent = None, []
    for participant in debate.participants.values():
        participant.guard = None
        participant.switches = [switch for switch in participant.switches if switch in LASTING_SWITCHES]
    debate.phase, debate.contests, debate.round, debate.opened = Phase.DECLARING, [], debate.round + 1, world.serial
