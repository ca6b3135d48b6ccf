"""How an NPC plays, from its own sheet and from what the whole court has seen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.engine.absence.away import is_away
from bot.engine.characters import Temperament, temperament_of
from bot.engine.moves import Move
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.debate import odds, planning
from bot.rules.debate.action_table import LISTED, USUAL_TN, resistance_of, support_moved, techniques_of
from bot.rules.debate.actions import Declare
from bot.rules.debate.conceding import AnswerOffer, Concede
from bot.rules.debate.feature_moves import Use
from bot.rules.debate.features import available_switches, favours_left
from bot.rules.debate.membership import lead_of
from bot.rules.debate.state import Action, ConcessionOffer, Debate, Declaration, Faction
from bot.rules.l5r import plans
from bot.rules.l5r.dice import RAISE, Pool
from bot.rules.l5r.modifiers import NamedSheet, Switch, named_sheet
from bot.rules.l5r.odds import beats
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.settings import settings
from bot.rules.l5r.sheet_parts import Advantage, Feature
from bot.rules.l5r.void import why_no_void


@dataclass(frozen=True)
class Manner:
    """How a temperament plays. Shares are of the faction's starting Support."""

    # What the NPC adds to its guess at a hidden TN.
    wariness: int = 0
    # An amount of damage is worth that amount to this power: below 1 it likes a sure thing, and above 1 a big one.
    appetite: float = 1
    # Multiplies the worth of an action that is aimed at a person.
    personal_weight: float = 1
    # The Void Points that it never spends, and the likely damage that one must add.
    void_kept: int = 0
    void_worth: float = 0.5
    repeats_itself: bool = False
    hunts_the_weakest: bool = False
    # The share at or below which it calls on its Unseen Ally, and below which it offers to concede, while behind.
    desperate_at: float = 0.5
    concedes_below: float = 0
    # It lets a rival concede unless its own share is this many times theirs.
    mercy: float = 2


MANNERS = {
    Temperament.STEADY: Manner(),
    Temperament.CAUTIOUS: Manner(5, 0.25, void_kept=1, desperate_at=0, concedes_below=0.4, mercy=float("inf")),
    Temperament.BOLD: Manner(-5, 2, 1.15, void_worth=0, hunts_the_weakest=True, desperate_at=1, mercy=1),
    Temperament.STUBBORN: Manner(repeats_itself=True, mercy=0),
}
# A rival's sheet is hidden, but its Traits run to about this share of the Support that it brings.
TRAIT_PER_SUPPORT = 0.25
# How often the target of a technique is expected to go along.
ASSENT_CHANCE = 0.5
# A knock-out as likely as this needs no Void Point.
SURE_KNOCKOUT = 0.9
# The switches that an NPC turns on by itself, and for which actions. The GM judges those that depend on the topic.
AUTOMATIC_SWITCHES = {
    Feature.RUMOURMONGER.value: (Action.OUTMANEUVER, Action.INTIMIDATE, Action.TECHNIQUE),
    Feature.OUT_OF_CLAN_OFFICIAL.value: (Action.SPEECH, Action.PRECEDENT, Action.OUTMANEUVER),
    Switch.TALE.value: (Action.SPEECH,),
}

# Each amount of damage, with its chance.
Damages = tuple[tuple[int, float], ...]


def _manner(world: World, actor: int) -> Manner:
    return MANNERS[temperament_of(world, actor)]


def _support_share(faction: Faction) -> float:
    return faction.support / faction.start


def _guessed_tn(world: World, debate: Debate, side: Faction, declaration: Declaration) -> int:
    if not resistance_of(declaration):
        return USUAL_TN
    if settings(world).open_numbers:
        return planning.base_tn(world, debate, declaration) or USUAL_TN
    return odds.guessed_tn(debate, side, declaration, _manner(world, declaration.speaker).wariness)


@dataclass(frozen=True)
class ActionEstimate:
    """A declaration that the NPC could make, with its guesses at the numbers that it cannot see."""

    move: Declare
    plan: Plan
    # The TN before Raises. In a contest, the total that it expects to have to beat.
    tn: int
    # What features add to a success.
    extra: int
    # For a technique: the pool that resists it, the chance that a win moves Support, and how much.
    contest: tuple[Pool, float, int] | None = None

    def damages(self, raises: int = 0) -> Damages:
        """The chance of each amount of damage with that many more Raises, failure first."""
        plan = self.plan
        if self.contest is None:
            return odds.odds_against(plan.pool, plan.tn(self.tn + RAISE * raises), self.extra).damages
        resisting, assent, amount = self.contest
        chance = beats(plan.pool, resisting, plan.edge - RAISE * raises) * assent
        return (0, 1 - chance), (amount + self.extra, chance)


def estimate_action(world: World, debate: Debate, side: Faction, move: Declare) -> ActionEstimate | None:
    """None if the move makes no valid declaration. Its roll is not checked, so the rules may yet refuse it."""
    try:
        declaration = move.declaration(world)
    except Refusal:
        return None
    plan = planning.attack(world, debate, side, declaration).plan.known()
    extra = sum(amount for _, amount in planning.extra_damage(world, debate, declaration))
    moved = support_moved(declaration)
    if moved is None:
        return ActionEstimate(move, plan, _guessed_tn(world, debate, side, declaration), extra)
    support = debate.faction(declaration.against).start
    trait = max(1, min(5, round(TRAIT_PER_SUPPORT * support)))
    # The amount follows from the target's Status, which all the court knows.
    amount = moved.amount(named_sheet(world, declaration.person).sheet)
    contest = Pool(2 * trait, trait), ASSENT_CHANCE if moved.needs_assent else 1, amount
    return ActionEstimate(move, plan, round(odds.TN_PER_SUPPORT * support), extra, contest)


def _damages_if_allowed(who: NamedSheet, estimate: ActionEstimate) -> Damages | None:
    try:
        plans.check(who, estimate.plan)
    except Refusal:
        return None
    return estimate.damages()


@lru_cache(maxsize=1024)
def _worth(damages: Damages, appetite: float = 1) -> float:
    return sum(chance * float(damage**appetite) for damage, chance in damages)


def _people_to_target(world: World, who: NamedSheet, rival: Faction) -> list[int]:
    """The rival's lead, and anyone else there on whom the NPC has an Informant or Blackmail."""
    names = {id_: named_sheet(world, id_).name for id_ in rival.members}
    held = [
        id_ for id_, name in names.items() if who.sheet.informs_on(name) or who.sheet.holds(Advantage.BLACKMAIL, name)
    ]
    return list(dict.fromkeys([lead_of(world, rival), *held]))


def _declarations(world: World, debate: Debate, actor: int, rival: Faction) -> Iterator[Declare]:
    who, basis = named_sheet(world, actor), Declare(conflict=debate.id, actor=actor, faction=rival.id)
    available, people = available_switches(who), _people_to_target(world, who, rival)

    def switches(action: Action) -> tuple[str, ...]:
        return tuple(name for name, actions in AUTOMATIC_SWITCHES.items() if name in available and action in actions)

    for action, listed in LISTED.items():
        emphases = who.sheet.emphases(listed.skill)
        move = basis.but(action=action, emphasis=emphases[0] if emphases else "", options=switches(action))
        yield from (move.but(person=person) for person in (people if listed.resistance else [0]))
    for technique in techniques_of(who.sheet):
        move = basis.but(action=Action.TECHNIQUE, technique=technique.key, options=switches(Action.TECHNIQUE))
        yield from (move.but(person=person) for person in people if technique.support)


def best_action(world: World, debate: Debate, actor: int) -> ActionEstimate | None:
    """The action that the NPC's temperament values most, if it can take any."""
    side = debate.faction_of(actor)
    if side is None:
        return None
    manner, who, last = _manner(world, actor), named_sheet(world, actor), debate.participant(actor).last
    rival = (min if manner.hunts_the_weakest else max)(debate.rivals_in_turn(side), key=lambda faction: faction.support)
    if manner.repeats_itself:
        rival = odds.usual_rival(debate, side, actor)
    has_void = who.sheet.void_points > manner.void_kept and not why_no_void(who, on_a_roll=True)
    weighed = []
    estimates = (estimate_action(world, debate, side, move) for move in _declarations(world, debate, actor, rival))
    for estimate in filter(None, estimates):
        plain, with_void = _damages_if_allowed(who, estimate), None
        if has_void:
            boosted = replace(estimate, move=estimate.move.but(void=True), plan=estimate.plan.with_void())
            with_void = _damages_if_allowed(who, boosted)
        if with_void and (plain is None or _is_worth_void(manner, side, rival, plain, with_void)):
            weighed.append((boosted, with_void))
        elif plain:
            weighed.append((estimate, plain))
    if manner.repeats_itself and last:
        again = (last.action, last.technique)
        weighed = [each for each in weighed if (each[0].move.action, each[0].move.technique) == again] or weighed

    def worth(estimate: ActionEstimate, damages: Damages) -> float:
        return _worth(damages, manner.appetite) * (manner.personal_weight if estimate.move.person else 1)

    return max(weighed, key=lambda each: worth(*each))[0] if weighed else None


def choose_declaration(world: World, debate: Debate, actor: int) -> Declare:
    """The NPC's best action, or a pass. It calls no Raises, which buy nothing in a debate that stands alone."""
    estimate = best_action(world, debate, actor)
    return estimate.move if estimate else Declare(conflict=debate.id, actor=actor)


def _is_worth_void(manner: Manner, side: Faction, rival: Faction, plain: Damages, with_void: Damages) -> bool:
    """Whether a Void Point adds enough damage.

    A sure knock-out saves the Point only if the faction is well ahead, since the higher Support wins if both fall.
    """
    finishes = sum(chance for damage, chance in plain if damage >= rival.support) >= SURE_KNOCKOUT
    is_needless = manner.void_worth > 0 and finishes and side.support > 2 * rival.support
    return not is_needless and _worth(with_void) - _worth(plain) >= manner.void_worth


def choose_answer(world: World, debate: Debate, side: Faction, offer: ConcessionOffer, actor: int) -> AnswerOffer:
    """An NPC cannot read terms, so it always refuses a counter-offer to its own concession."""
    conceder = debate.faction(offer.faction)
    accepts = conceder is not side and _support_share(side) < _manner(world, actor).mercy * _support_share(conceder)
    return AnswerOffer(conflict=debate.id, actor=actor, accepts=accepts)


def choose_free_move(world: World, debate: Debate, side: Faction, actor: int) -> Move | None:
    """A feature to use or an offer to make, neither of which takes the faction's action."""
    manner, sheet, participant = _manner(world, actor), named_sheet(world, actor).sheet, debate.participant(actor)
    use, rivals = Use(conflict=debate.id, actor=actor), debate.rivals(side)
    is_hurt, is_behind = side.support < side.start, side.support < max(rival.support for rival in rivals)
    if is_hurt and favours_left(sheet, participant):
        return use.but(name=Feature.FAVOURS.value)
    if is_hurt and sheet.feature(Feature.SECRETS) and not participant.secret_told_for:
        return use.but(name=Feature.SECRETS.value)
    # An Unseen Ally and a concession outlast the debate, so the bot chooses neither for an absent player.
    if is_away(world, actor):
        return None
    if is_behind and sheet.feature(Feature.UNSEEN_ALLY) and _support_share(side) <= manner.desperate_at:
        return use.but(name=Feature.UNSEEN_ALLY.value, choice=Feature.COURIERS.value)
    # Once every rival has declared, its own declaration would end the round before anyone could answer.
    may_offer = not debate.offer and not side.has_offered and any(not rival.declaration for rival in rivals)
    if is_behind and may_offer and _support_share(side) < manner.concedes_below:
        return Concede(conflict=debate.id, actor=actor)
    return None
