"""Putting a card down for a side, and the Belief that goes with it."""

from bot.engine.bonuses import for_the_table, rewards_spent
from bot.engine.characters import is_npc, name_of
from bot.engine.events import GMS
from bot.engine.names import fold
from bot.engine.world import World
from bot.rules.repartee import hands
from bot.rules.repartee.cards import STATS, Card, face_of, suit_of
from bot.rules.repartee.courtier import USUAL_STAT, Belief
from bot.rules.repartee.events import Action, BeliefNamed, CardLaid
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import LaidCard, Repartee, ReparteeSettings, Side, belief_that_counts
from bot.rules.repartee.view import side_view

NO_BELIEF = 0
# What is typed to choose no Belief.
NO_BELIEF_NAME = "none"


def belief_named(world: World, character: int, id_: int, name: str) -> Belief | None:
    if id_ == NO_BELIEF and fold(name) in ("", NO_BELIEF_NAME):
        return None
    return world.get(VersaillesSheet, character).belief(id_, name)


def points_of(belief: Belief | None, *, against: bool) -> int:
    return 0 if belief is None else -belief.value if against else belief.value


def _stat_points(world: World, sheet: VersaillesSheet, card: Card) -> int:
    return sheet.stat(suit_of(card)) - USUAL_STAT if world.ensure(ReparteeSettings).stats_add else 0


def total_after(world: World, actor: int, card: Card, side: Side | None, belief_points: int) -> int:
    """The total that laying this card would leave on that side, or on a new one."""
    total = face_of(card) + (side.counters + side.favours if side else 0)
    if side and face_of(card) < side.laid.face:
        return total
    sheet = world.get(VersaillesSheet, actor)
    bonus = sum(each.flat for each in sheet.bonuses_for(STATS[suit_of(card)]))
    belief = belief_that_counts(side.belief if side else 0, belief_points)
    return total + belief + bonus + _stat_points(world, sheet, card)


def lay_card(
    world: World, repartee: Repartee, actor: int, card: Card, *, spoken: bool, partial: bool = False
) -> LaidCard:
    holder = hands.holder_of(world, actor)
    repartee.take_part(holder)
    participant = repartee.participant(actor)
    participant.highest_face = max(participant.highest_face, face_of(card))
    if not partial:
        hands.put_on_table(world, holder, card)
    name, came_from = name_of(world, actor), None if partial else holder
    return LaidCard(card=card, character=actor, name=name, holder=came_from, upright=spoken, serial=world.serial)


def set_card_belief(repartee: Repartee, side: Side, belief: Belief | None, *, against: bool) -> None:
    laid, participant = side.laid, repartee.participant(side.laid.character)
    laid.belief = belief.text if belief else ""
    laid.belief_points = points_of(belief, against=against)
    if participant.side == side.number:
        participant.belief, participant.against = laid.belief, against


def take_side(
    world: World, repartee: Repartee, side: Side, action: Action, speech: str, belief: Belief | None, *, against: bool
) -> None:
    """Put whoever has just laid the side's card on that side, and add their Belief, bonuses and stat.

    If they are a player with Beliefs, the GM is shown which they named, if any, and can correct it.
    """
    laid, sheet = side.laid, world.get(VersaillesSheet, side.laid.character)
    side.backer, repartee.participant(laid.character).side = laid.character, side.number
    set_card_belief(repartee, side, belief, against=against)
    stat = STATS[suit_of(laid.card)]
    rewards = rewards_spent(sheet.rewards, stat)
    if action is Action.INSTIGATE:
        repartee.opening_rewards = rewards
    bonuses = for_the_table(sheet.take_bonuses(stat), rewards)
    side.counters += sum(bonus.flat for bonus in bonuses)
    laid.stat_points = _stat_points(world, sheet, laid.card)
    if sheet.beliefs and not is_npc(world, laid.character):
        beliefs = tuple((each.text, each.value) for each in sheet.beliefs)
        named = (laid.belief, laid.belief_points, beliefs)
        world.emit(BeliefNamed(repartee.id, side.number, laid.character, laid.name, *named), GMS)
    world.emit(CardLaid(laid.name, action, side_view(world, side), speech, tuple(bonuses)))


def oppose_side(world: World, repartee: Repartee, side: Side, speech: str) -> None:
    """Mark the side's new card as laid to Argue, and take whoever laid it off that side if they were on it."""
    side.laid.against_side, participant = True, repartee.participant(side.laid.character)
    if participant.side == side.number:
        participant.side, participant.belief, participant.against = None, "", False
    world.emit(CardLaid(side.laid.name, Action.ARGUE, side_view(world, side), speech))
