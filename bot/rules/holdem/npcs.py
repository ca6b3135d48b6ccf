"""What an NPC would do, judged by its own cards, its temperament and what the whole table knows."""

from dataclasses import dataclass
from zlib import crc32

from bot.engine.characters import Temperament, is_npc, temperament_of
from bot.engine.moves import Expiry, Move, Ruling, make
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.holdem.actions import Call, Exchange, Fold, Raise, See, Stand
from bot.rules.holdem.discards import discards
from bot.rules.holdem.draw import Escalate
from bot.rules.holdem.odds import KnownCards, chance_of_winning
from bot.rules.holdem.ranking import Category, category, strength
from bot.rules.holdem.stakes import with_more_damage
from bot.rules.holdem.state import TABLE_CARDS, Draw, Hand, Participant, Phase, PokerConflict


@dataclass(frozen=True, slots=True)
class Manner:
    """How a temperament plays. Each chance of winning is for one rival, and is scaled down when there are more."""

    # The chance that it needs to stay in against a raise that dwarfs what folding would cost.
    stays_with: float
    raises_with: float
    # The damage cards that its raise adds, and the most that it will raise or escalate to.
    raises_by: int
    raises_up_to: int
    # So that a raise does not give its hand away, it also raises with this share of its middling hands.
    bluffs: float
    # It stops further raises by calling when its chance is below this.
    calls_below: float
    # In a draw, it escalates for another card when its hand is no better than this.
    escalates_with: Category | None


MANNERS = {
    Temperament.STEADY: Manner(0.3, 0.75, 1, 5, 0.15, 0.5, Category.HIGH_CARD),
    Temperament.CAUTIOUS: Manner(0.6, 0.9, 1, 2, 0, 0.75, None),
    Temperament.BOLD: Manner(0.2, 0.6, 2, 10, 0.35, 0.3, Category.PAIR),
    Temperament.STUBBORN: Manner(0.05, 0.8, 1, 10, 0, 0, Category.HIGH_CARD),
}
# An NPC cannot judge the words of the stakes, so each level counts as this many damage cards.
LEVEL_IN_CARDS = 0.5
# Where hands show as they stand, it calls early if the cards to come would lower its chance by this much.
WORTH_CALLING_EARLY = 0.2


def _manner(world: World, participant: Participant) -> Manner:
    return MANNERS[temperament_of(world, participant.character)]


def _cost(hand: Hand, level: int) -> float:
    return 1 + LEVEL_IN_CARDS * level + hand.ladder[level].damage


def choose_exchange(world: World, conflict: PokerConflict, participant: Participant) -> Move | None:
    if not participant.exchanges or (isinstance(conflict, Hand) and not conflict.river_is_out):
        return None
    spare = discards(participant.cards, conflict.table)[: participant.exchanges]
    exchange = Exchange(conflict=conflict.id, actor=participant.character, cards=tuple(spare))
    return exchange if spare and exchange.allowed(world) else None


def _chance_now(hand: Hand, participant: Participant) -> float:
    rivals = tuple(len(rival.cards) for rival in hand.still_in if rival is not participant)
    return chance_of_winning(KnownCards(tuple(participant.cards), tuple(hand.table), rivals))


def _chance_at_the_end(hand: Hand, participant: Participant) -> float:
    """The chance at a full showdown. Two exchanges count as one more card. After the river the NPC's own are done."""

    def effective_size(each: Participant) -> int:
        return hand.full_size(each.rating) + each.rating // 2

    rivals = tuple(effective_size(rival) for rival in hand.still_in if rival is not participant)
    to_come = 0 if hand.river_is_out else effective_size(participant) - len(participant.cards)
    known = KnownCards(tuple(participant.cards), tuple(hand.table), rivals, to_come, TABLE_CARDS - len(hand.table))
    return chance_of_winning(known)


def _raise_or_escalate(
    world: World, conflict: PokerConflict, participant: Participant, kind: type[Raise | Escalate]
) -> Move | None:
    """Add damage cards, with new words only if the scene has some written. An NPC raises once, even if vetoed."""
    manner, top = _manner(world, participant), conflict.ladder[-1]
    worse = with_more_damage(top, min(manner.raises_by, manner.raises_up_to - top.damage))
    if participant.has_raised or worse is None:
        return None
    text = conflict.suggested_stakes() or worse.text
    move = kind(conflict=conflict.id, actor=participant.character, stakes=text, damage=worse.damage)
    return move if move.allowed(world) else None


def choose_escalation(world: World, draw: Draw, participant: Participant) -> Move | None:
    limit = _manner(world, participant).escalates_with
    is_weak = limit is not None and category(strength(participant.cards)) <= limit
    return _raise_or_escalate(world, draw, participant, Escalate) if is_weak and not participant.exchanges else None


def _wants_to_raise(hand: Hand, participant: Participant, manner: Manner, chance: float, share: float) -> bool:
    # A checksum of the cards stands in for a random number, so that the move suggested is the move then made.
    bluff_roll = crc32(" ".join(participant.cards).encode()) % 100 / 100
    is_bluffing = participant.level == hand.level and chance >= share / 2 and bluff_roll < manner.bluffs
    return is_bluffing or chance >= 1 - (1 - manner.raises_with) * 2 * (1 - share)


def choose_bet(world: World, hand: Hand, participant: Participant) -> Move:
    def move(kind: type[See | Fold | Call | Stand]) -> Move:
        return kind(conflict=hand.id, actor=participant.character)

    if hand.phase is Phase.LAST_EXCHANGES:
        return move(Stand)
    faces_a_raise, is_betting = participant.level < hand.level, hand.phase is Phase.BETTING
    # A raise or a call on the first card would end the scene before it had begun.
    may_press = is_betting and len(hand.table) > 1
    if not (faces_a_raise or may_press):
        return move(See)
    manner, share = _manner(world, participant), 1 / len(hand.still_in)
    chance = (_chance_at_the_end if is_betting or hand.call_deals_rest else _chance_now)(hand, participant)
    if may_press:
        wants_more = _wants_to_raise(hand, participant, manner, chance, share)
        if wants_more and (raise_ := _raise_or_escalate(world, hand, participant, Raise)):
            return raise_
        is_early = not hand.call_deals_rest and not hand.river_is_out
        if is_early and _chance_now(hand, participant) >= max(share, chance + WORTH_CALLING_EARLY):
            return move(Call)
    saved_by_folding = 1 - _cost(hand, participant.level) / _cost(hand, hand.level)
    if chance < manner.stays_with * saved_by_folding * 2 * share:
        return move(Fold)
    return move(Call if may_press and faces_a_raise and chance < manner.calls_below * 2 * share else See)


def _npc_is_up(world: World, hand: Hand) -> bool:
    return hand.has_begun and not hand.raise_is_waiting and is_npc(world, hand.turn)


class PlayNpcs(Ruling[Hand], verb="holdem.npcs"):
    """Play each NPC's suggested moves, until a player is up or an NPC's turn comes round again."""

    expires = Expiry.WITH_NEXT_MOVE
    undo_label = "the NPCs' suggested moves"

    def check(self, world: World) -> None:
        if not _npc_is_up(world, self.conflict_in(world)):
            raise Refusal("It is not an NPC's turn. /gm panel shows who is awaited.")

    def apply(self, world: World) -> None:
        hand, done = self.conflict_in(world), set[int]()
        while world.find(Hand, hand.id) and _npc_is_up(world, hand) and hand.turn not in done:
            npc, table = hand.turn, len(hand.table)
            world.unattended.add(npc)
            make(world, referee_of(hand).suggest(world, hand, npc))
            if (hand.turn, len(hand.table)) != (npc, table):
                done.add(npc)
