"""Repartee's answers to the engine: who is awaited, what they may do, and what an NPC would."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.engine.characters import Character, is_npc, name_of
from bot.engine.moves import Move, make
from bot.engine.referees import Number, Prompt, Referee
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.repartee import hands
from bot.rules.repartee.actions import Concede, Participate, Pass, PlayCard, pass_for
from bot.rules.repartee.belief_changes import BeliefChanges
from bot.rules.repartee.cards import is_major
from bot.rules.repartee.ending import call_off, conclude, team_name
from bot.rules.repartee.events import Departed, Ending, PlacedOnSide
from bot.rules.repartee.favour_cashing import CashFavour
from bot.rules.repartee.hands import DiscardInRepartee
from bot.rules.repartee.lobby import Begin, LayOpening, bring_in
from bot.rules.repartee.npcs import favoured_side, sensible_move
from bot.rules.repartee.orders import ORDERS
from bot.rules.repartee.reputation import UseReputation
from bot.rules.repartee.rulings import RuleOnFavour
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import MOST_POINTS, Repartee
from bot.rules.repartee.turns import TakeBackFavour, begin_round, drop_pending_favour, end_turns

TITLE = "Repartee"


class ReparteeReferee(Referee[Repartee]):
    title = TITLE
    late_way_in = "/repartee join brings you in."
    new_team = "A new side"
    orders = ORDERS

    begin = staticmethod(begin_round)

    def why_not_ready(self, world: World, repartee: Repartee) -> str:
        if not repartee.sides:
            return f"{name_of(world, repartee.instigator)} has yet to choose the opening card. /gm skip chooses one."
        needs = "A repartee needs someone to convince. Wait for someone to press Join."
        return "" if len(repartee.cast()) > 1 else needs

    def awaited(self, world: World, repartee: Repartee) -> list[Prompt]:
        if not repartee.sides:
            return [Prompt(repartee.instigator, "to open", "open")]
        if not repartee.has_begun:
            first, *others = repartee.cast()
            task, if_skipped = "to begin, once everyone has joined", "Begin" if others else "Call it off"
            return [Prompt(GM if is_npc(world, first) else first, task, "begin", if_skipped=if_skipped)]
        turn = Prompt(repartee.to_act[0], "to act", f"act.{repartee.round}", on_hold=repartee.pending is not None)
        if repartee.pending:
            return [turn, Prompt(GM, "to rule on a Favour", "claim", secret=True, if_skipped="Refuse the Favour")]
        return [turn]

    def seems_awaited(self, world: World, repartee: Repartee, prompts: Sequence[Prompt]) -> list[Prompt]:
        """No turn looks on hold, since the table hears of a Favour only once the GM allows it."""
        return [replace(prompt, on_hold=False) for prompt in prompts]

    def candidates(self, world: World, repartee: Repartee, actor: int) -> Iterator[Move]:
        if not repartee.has_begun:
            yield self.skip(world, repartee, actor)
            return
        if actor == GM:
            yield from (RuleOnFavour(conflict=repartee.id, approve=approve) for approve in (True, False))
            return
        for move in (Pass, Participate, Concede, TakeBackFavour):
            yield move(conflict=repartee.id, actor=actor)
        sheet, holder = world.get(VersaillesSheet, actor), hands.holder_of(world, actor)
        hand = hands.hand_of(world, holder)
        for card in hand:
            if hands.over_limit(holder, hand):
                yield DiscardInRepartee(conflict=repartee.id, actor=actor, cards=(card,))
            blank = PlayCard(conflict=repartee.id, actor=actor, card=card)
            spoken = blank.but(new_side="" if is_major(card) else f"Side {len(repartee.sides) + 1}", aloud=True)
            for play in (*(blank.but(side=side.number) for side in repartee.face_up), spoken):
                yield play
                yield from (play.but(belief=belief.id) for belief in sheet.beliefs[:1])
        for side in repartee.face_up:
            for remove in (False, True):
                yield UseReputation(conflict=repartee.id, actor=actor, side=side.number, remove=remove)
            for favour in sheet.favours_held:
                yield CashFavour(conflict=repartee.id, actor=actor, favour=favour.id, side=side.number, aloud=True)

    def skip(self, world: World, repartee: Repartee, actor: int) -> Move:
        if not repartee.sides:
            return LayOpening(conflict=repartee.id, actor=repartee.instigator)
        if not repartee.has_begun:
            return Begin(conflict=repartee.id).or_call_off(world)
        return RuleOnFavour(conflict=repartee.id) if actor == GM else Pass(conflict=repartee.id, actor=actor)

    def suggest(self, world: World, repartee: Repartee, actor: int) -> Move:
        if repartee.pending is not None:
            return TakeBackFavour(conflict=repartee.id, actor=actor)
        return sensible_move(world, repartee, actor) if repartee.has_begun else self.skip(world, repartee, actor)

    def add(self, world: World, repartee: Repartee, character: Character, detail: str) -> None:
        """`detail` names a side that they stand on from the start."""
        bring_in(world, repartee, [character])
        if detail:
            side = repartee.face_up_side(name=detail)
            repartee.participant(character.id).side = side.number
            world.emit(PlacedOnSide(character.name, side.text))

    def remove(self, world: World, repartee: Repartee, character: Character) -> None:
        repartee.participant(character.id).left = True
        world.emit(Departed(character.name))
        if repartee.has_begun:
            end_turns(world, repartee, character.id)
        elif not repartee.cast() or (not repartee.sides and character.id == repartee.instigator):
            call_off(world, repartee)

    def end(self, world: World, repartee: Repartee) -> None:
        drop_pending_favour(world, repartee)
        if repartee.has_begun:
            conclude(world, repartee, Ending.CUT_SHORT)
        else:
            call_off(world, repartee)

    def advance(self, world: World, repartee: Repartee) -> None:
        if repartee.has_begun:
            pass_for(world, repartee, *repartee.to_act)
        else:
            make(world, Begin(conflict=repartee.id) if repartee.sides else self.skip(world, repartee, GM))

    def numbers(self, world: World, repartee: Repartee) -> Iterator[Number]:
        for side in repartee.face_up:
            for name, value, setter, low in (
                ("counters", side.counters, partial(setattr, side, "counters"), 0),
                ("Favours", side.favours, partial(setattr, side, "favours"), 0),
                ("Belief", side.belief, side.set_belief, -MOST_POINTS),
            ):
                yield Number(f"Side {side.number}'s {name}", value, setter, low, MOST_POINTS, public=True)
        if repartee.attempt is not None:
            setter = partial(setattr, repartee.attempt, "distance")
            name, distance = "Difficulty from class or rank", repartee.attempt.distance
            yield Number(name, distance, setter, -MOST_POINTS, MOST_POINTS, public=True)

    def teams(self, world: World, repartee: Repartee) -> dict[str, Sequence[int]]:
        """Someone on no side counts with the one that they would take."""
        teams: dict[str, list[int]] = {team_name(side.text): [] for side in repartee.face_up}
        for id_ in repartee.cast():
            side = favoured_side(world, repartee, id_)
            words = side.text if side else repartee.participant(id_).aim
            teams.setdefault(team_name(words) if words else self.new_team, []).append(id_)
        return dict(teams)

    def reshuffle(self, world: World, repartee: Repartee) -> None:
        hands.redraw_hands(world, world.table.seats)

    def costs(self, world: World, repartee: Repartee) -> dict[str, float]:
        if repartee.attempt is not None:
            return {}
        result = world.find(BeliefChanges, repartee.id)
        return {f"How far {each.name}'s Belief moves": each.amount for each in (result.changes if result else ())}
