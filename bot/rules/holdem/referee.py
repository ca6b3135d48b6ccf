"""Hold'em's answers to the engine: who is awaited, what they may do, and what an NPC would."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from bot.engine.characters import Character, is_npc
from bot.engine.conflicts import finish
from bot.engine.moves import Move
from bot.engine.referees import Number, Prompt, Referee
from bot.engine.refusal import Refusal
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.holdem.actions import Call, Exchange, Fold, Raise, See, Stand
from bot.rules.holdem.cards import DECK
from bot.rules.holdem.dealing import shown_name
from bot.rules.holdem.draw import Escalate, TakeDraws
from bot.rules.holdem.events import CalledOff, Withdrew
from bot.rules.holdem.lobby import Deal, allow_rating_move, rule_on_rating, sit_in
from bot.rules.holdem.npcs import choose_bet, choose_escalation, choose_exchange
from bot.rules.holdem.orders import ORDERS
from bot.rules.holdem.ratings import rated_entrant, return_rewards
from bot.rules.holdem.rulings import AllowRaise, Veto
from bot.rules.holdem.stakes import set_damage
from bot.rules.holdem.state import MOST_DAMAGE, Draw, Hand, Phase, PokerConflict
from bot.rules.holdem.turns import begin_round, move_on

TITLE = "Sengoku Hold'em"
MOST_EXCHANGES = 50
_TASKS = {Phase.BETTING: "to bet", Phase.ANSWERING: "to see or fold", Phase.LAST_EXCHANGES: "to exchange or stand"}
P = TypeVar("P", bound=PokerConflict)


def _decision_key(conflict: PokerConflict, decision: str) -> str:
    """The key changes when the GM revises the stakes, so that nobody acts on stakes that they have not read."""
    return f"{decision}.{conflict.revised}" if conflict.revised else decision


def _approval_prompt(conflict: PokerConflict) -> Prompt:
    return Prompt(GM, "to allow or veto the new stakes", f"allow.{conflict.level}", if_skipped="Allow the raise")


def _rulings(conflict: PokerConflict) -> list[Move]:
    return [AllowRaise(conflict=conflict.id), Veto(conflict=conflict.id)]


class PokerReferee(Referee[P], Generic[P]):
    def end(self, world: World, conflict: P) -> None:
        after_a_fold = bool(conflict.folds) or any(each.folded for each in conflict.participants)
        world.emit(CalledOff(conflict.topic(), after_a_fold))
        finish(world, conflict)

    def numbers(self, world: World, conflict: P) -> Iterator[Number]:
        for participant in conflict.still_in:
            name = shown_name(world, participant) + "'s exchanges"
            change = partial(setattr, participant, "exchanges")
            yield Number(name, participant.exchanges, change, 0, MOST_EXCHANGES, public=True)
        for level, stakes in enumerate(conflict.ladder):
            name = f"Damage cards at level {level}"
            yield Number(name, stakes.damage, partial(set_damage, world, conflict, level), 0, MOST_DAMAGE, public=True)

    def teams(self, world: World, conflict: P) -> dict[str, Sequence[int]]:
        return {shown_name(world, each): [each.character] for each in conflict.still_in}

    def reshuffle(self, world: World, conflict: P) -> None:
        """For a forecast, redraw the players' cards, and all the discards, since whose they were is not stored."""
        hidden = [each for each in conflict.still_in if not is_npc(world, each.character)]
        piles = [*(each.cards for each in hidden), conflict.discards]
        sizes = [len(pile) for pile in piles]
        for pile in piles:
            pile.clear()
        for pile, size in zip(piles, sizes, strict=True):
            for _ in range(size):
                pile.append(world.chance.card(DECK, conflict.in_play() + conflict.discards))

    def costs(self, world: World, conflict: P) -> dict[str, float]:
        costs: dict[str, float] = {}
        for each in conflict.participants:
            lost = each.lost_level
            costs[f"Damage cards for {shown_name(world, each)}"] = 0 if lost is None else conflict.ladder[lost].damage
        return costs | {f"{shown_name(world, each)} folds": each.folded for each in conflict.participants}


class HandReferee(PokerReferee[Hand]):
    title = TITLE
    orders = ORDERS

    def why_not_ready(self, world: World, hand: Hand) -> str:
        needs = "A hand needs two characters. Press Join to seat an NPC, or wait for the players."
        return "" if len(hand.participants) > 1 else needs

    def begin(self, world: World, hand: Hand) -> None:
        for claimant in hand.claimants:
            rule_on_rating(world, claimant, allow=False)
        begin_round(world, hand)

    def awaited(self, world: World, hand: Hand) -> list[Prompt]:
        if hand.raise_is_waiting:
            return [_approval_prompt(hand)]
        decision = f"{hand.phase}.{len(hand.table)}.{hand.level}"
        if hand.has_begun:
            return [Prompt(hand.turn, _TASKS[hand.phase], _decision_key(hand, decision))]
        task, dealing = "to deal, once everyone has joined", "Deal"
        if hand.claimants:
            task, dealing = "to rule on a Rating, and deal", "Deal by the sheets"
            decision = f"ratings.{hand.claimants[-1].character}"
        return [Prompt(GM, task, decision, if_skipped="Call it off" if self.why_not_ready(world, hand) else dealing)]

    def candidates(self, world: World, hand: Hand, actor: int) -> Iterator[Move]:
        if actor == GM:
            yield from _rulings(hand)
            yield from (allow_rating_move(hand.id, claimant) for claimant in hand.claimants)
            yield Deal(conflict=hand.id, by_the_sheets=bool(hand.claimants))
            return
        for move in (See, Fold, Call, Stand):
            yield move(conflict=hand.id, actor=actor)
        yield Raise(conflict=hand.id, actor=actor, stakes=f"Worse than level {hand.level}")
        for card in hand.participant(actor).cards:
            yield Exchange(conflict=hand.id, actor=actor, cards=(card,))

    def skip(self, world: World, hand: Hand, actor: int) -> Move:
        """A check, or a fold at their own level. Nobody sees a raise without choosing to."""
        if hand.raise_is_waiting:
            return AllowRaise(conflict=hand.id)
        if actor == GM:
            return Deal(conflict=hand.id, by_the_sheets=True).or_call_off(world)
        if hand.phase is Phase.LAST_EXCHANGES:
            return Stand(conflict=hand.id, actor=actor)
        return (Fold if hand.participant(actor).level < hand.level else See)(conflict=hand.id, actor=actor)

    def suggest(self, world: World, hand: Hand, actor: int) -> Move:
        participant = hand.participant(actor)
        return choose_exchange(world, hand, participant) or choose_bet(world, hand, participant)

    def add(self, world: World, hand: Hand, character: Character, detail: str) -> None:
        sit_in(world, hand, [rated_entrant(world, character, detail)])
        if hand.phase is Phase.ANSWERING:
            hand.participants[-1].acted = not hand.level

    def remove(self, world: World, hand: Hand, character: Character) -> None:
        """The character loses no stakes, since leaving the game is not folding."""
        participant = hand.participant(character.id)
        place = hand.participants.index(participant)
        hand.participants.remove(participant)
        hand.discards += participant.cards
        world.emit(Withdrew(character.name, participant.folded))
        if hand.has_begun:
            move_on(world, hand, place if hand.turn == character.id else hand.cast().index(hand.turn))
        else:
            return_rewards(world, participant)

    def end(self, world: World, hand: Hand) -> None:
        if not hand.has_begun:
            for participant in hand.participants:
                return_rewards(world, participant)
        super().end(world, hand)

    def numbers(self, world: World, hand: Hand) -> Iterator[Number]:
        yield from super().numbers(world, hand)
        for participant in hand.still_in:
            name = shown_name(world, participant) + "'s level"
            yield Number(name, participant.level, partial(setattr, participant, "level"), 0, hand.level, public=True)


class DrawReferee(PokerReferee[Draw]):
    title = "Five-card draw"
    started_by = "/holdem draw"
    can_be_joined = False

    def awaited(self, world: World, draw: Draw) -> list[Prompt]:
        if draw.raise_is_waiting:
            return [_approval_prompt(draw)]
        decision = _decision_key(draw, f"draw at {draw.level}" if draw.level else "draw")
        return [Prompt(draw.turn, "to draw or stand", decision, if_skipped="Let the bot draw")]

    def candidates(self, world: World, draw: Draw, actor: int) -> Iterator[Move]:
        if draw.raise_is_waiting:
            yield from _rulings(draw)
            return
        yield Stand(conflict=draw.id, actor=actor)
        yield Escalate(conflict=draw.id, actor=actor, stakes=f"Worse than level {draw.level}")
        for card in draw.participant(actor).cards:
            yield Exchange(conflict=draw.id, actor=actor, cards=(card,))

    def skip(self, world: World, draw: Draw, actor: int) -> Move:
        if draw.raise_is_waiting:
            return AllowRaise(conflict=draw.id)
        return TakeDraws(conflict=draw.id, gm_draws=False) if actor == GM else Stand(conflict=draw.id, actor=actor)

    def suggest(self, world: World, draw: Draw, actor: int) -> Move:
        participant = draw.participant(actor)
        improving = choose_exchange(world, draw, participant) or choose_escalation(world, draw, participant)
        return improving or Stand(conflict=draw.id, actor=actor)

    def add(self, world: World, draw: Draw, character: Character, detail: str) -> None:
        raise Refusal("A draw is between two. Start another with /holdem draw, or a hand with /holdem start.")

    def remove(self, world: World, draw: Draw, character: Character) -> None:
        self.end(world, draw)
