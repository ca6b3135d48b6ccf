"""Repartee's answers to the engine: who is awaited, what they may do, and what an NPC would."""

from collections.abc import Iterator
from functools import partial

from bot.engine import limits
from bot.engine.characters import Character
from bot.engine.conflicts import Number, Prompt, Referee
from bot.engine.events import Audience, Event
from bot.engine.interventions import End
from bot.engine.moves import Move, make
from bot.engine.names import clipped
from bot.engine.systems import Span, System
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.repartee import hands
from bot.rules.repartee.actions import Concede, Participate, Pass, PlayCard, pass_for, plays_of
from bot.rules.repartee.beliefs import Reckoning
from bot.rules.repartee.cards import face_of, is_major
from bot.rules.repartee.ending import call_off, finish
from bot.rules.repartee.events import Departed, Ending
from bot.rules.repartee.hands import DiscardDuring, Holding, Tarot
from bot.rules.repartee.leverage import CashFavour, RuleOnFavour, UseReputation
from bot.rules.repartee.opening import Begin, bring_in
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import MOST_POINTS, NOBODY, Repartee
from bot.rules.repartee.turns import TakeBackFavour, drop_claim, end_turns

TITLE = "Repartee"
# Raising and arguing down can go on for ever, so an NPC lets the matter rest after this round.
NPC_PATIENCE = 3


class ReparteeSystem(System, name="repartee"):
    title = TITLE

    def hands(self, world: World) -> Iterator[tuple[Audience, Event]]:
        for holder in (GM, *world.table.seats):
            yield hands.audience(holder), Holding(holder, tuple(hands.hand_of(world, holder)))

    def time_passes(self, world: World, span: Span) -> list[str]:
        in_use = span is Span.DAY and world.find(Tarot)
        return ["Favours can be sought again, and Beliefs can change again."] if in_use else []

    def player_left(self, world: World, user: int) -> None:
        if tarot := world.find(Tarot):
            tarot.hands.pop(user, None)
        for game in world.all(Repartee):
            game.took_part = [holder for holder in game.took_part if holder != user]
            for side in game.sides:
                if side.laid.holder == user:
                    side.laid.holder = NOBODY

    def character_removed(self, world: World, character: Character) -> None:
        for reckoning in world.all(Reckoning):
            reckoning.dues = [due for due in reckoning.dues if due.character != character.id]
            if not reckoning.dues:
                world.delete(reckoning)

    def gms_changed(self, world: World, user: int) -> None:
        """A new GM is shown the NPCs' hand. One who steps down knows it, so it is drawn afresh."""
        if held := hands.hand_of(world, GM):
            if user not in world.table.gms:
                world.ensure(Tarot).hands[GM] = []
                hands.draw(world, GM, len(held))
            hands.show(world, GM)


class ReparteeReferee(Referee[Repartee], conflict=Repartee):
    system = "repartee"
    title = TITLE

    def awaited(self, world: World, game: Repartee) -> list[Prompt]:
        if not game.round:
            host = game.cast()[0]
            return [Prompt(GM if hands.holder_of(world, host) == GM else host, "to begin, once everyone has joined")]
        ruling = [Prompt(GM, "to rule on a Favour", secret=True)] if game.claim else []
        return [Prompt(game.to_act[0], "to act", str(game.round)), *ruling]

    def candidates(self, world: World, game: Repartee, actor: int) -> Iterator[Move]:
        if not game.round:
            yield self.skip(world, game, actor)
            return
        if actor == GM:
            yield from (RuleOnFavour(conflict=game.id, approve=approve) for approve in (True, False))
            return
        for move in (Pass, Participate, Concede, TakeBackFavour):
            yield move(conflict=game.id, actor=actor)
        sheet, holder = world.get(VersaillesSheet, actor), hands.holder_of(world, actor)
        hand = hands.hand_of(world, holder)
        for card in hand:
            if hands.excess(holder, hand):
                yield DiscardDuring(conflict=game.id, actor=actor, cards=(card,))
            for play in plays_of(game, actor, card):
                play = play.but(new_side=f"Side {len(game.sides) + 1}" * play.introduce, aloud=not play.side)
                yield play
                yield from (play.but(belief=belief.key) for belief in sheet.beliefs[:1])
        for side in game.face_up:
            for remove in (False, True):
                yield UseReputation(conflict=game.id, actor=actor, side=side.key, remove=remove)
            for favour in sheet.favours_held:
                yield CashFavour(conflict=game.id, actor=actor, favour=favour.key, side=side.key, aloud=True)

    def skip(self, world: World, game: Repartee, actor: int) -> Move:
        if not game.round:
            return Begin(conflict=game.id) if len(game.cast()) > 1 else End(conflict=game.id)
        return RuleOnFavour(conflict=game.id) if actor == GM else Pass(conflict=game.id, actor=actor)

    def suggest(self, world: World, game: Repartee, actor: int) -> Move:
        """It takes a side against the Instigator, and while that is behind it makes the play that gains most."""
        if game.claim is not None:
            return TakeBackFavour(conflict=game.id, actor=actor)
        debater, side = game.debater(actor), game.side_of(actor)
        if not 0 < game.round <= NPC_PATIENCE or debater.conceded or game.highest == [side]:
            return self.skip(world, game, actor)
        reputation = UseReputation(conflict=game.id, actor=actor)
        if side is not None and reputation.allowed(world):
            return reputation
        plays = [(gain, play) for gain, play in _worthwhile(world, game, actor) if gain > 0 and play.allowed(world)]
        return max(plays, key=lambda pair: pair[0])[1] if plays else self.skip(world, game, actor)

    def add(self, world: World, game: Repartee, character: Character, detail: str) -> None:
        bring_in(world, game, [character])

    def remove(self, world: World, game: Repartee, character: Character) -> None:
        game.debater(character.id).left = True
        world.emit(Departed(character.name))
        if game.round:
            end_turns(world, game, character.id)
        elif not game.cast():
            call_off(world, game)

    def end(self, world: World, game: Repartee) -> None:
        drop_claim(world, game)
        if game.round:
            finish(world, game, Ending.CUT_SHORT)
        else:
            call_off(world, game)

    def advance(self, world: World, game: Repartee) -> None:
        if game.round:
            pass_for(world, game, *game.to_act)
        else:
            make(world, Begin(conflict=game.id))

    def numbers(self, world: World, game: Repartee) -> Iterator[Number]:
        for side in game.face_up:
            for name, owner, field, low in (
                ("counters", side, "counters", 0),
                ("Favours", side, "favours", 0),
                ("Belief", side.laid, "belief_points", -MOST_POINTS),
            ):
                setter = partial(setattr, owner, field)
                yield Number(
                    f"Side {side.number}'s {name}", getattr(owner, field), setter, low, MOST_POINTS, public=True
                )
        if game.bid is not None:
            setter = partial(setattr, game.bid, "gulf")
            yield Number("Difficulty from class or rank", game.bid.gulf, setter, -MOST_POINTS, MOST_POINTS, public=True)


def _worthwhile(world: World, game: Repartee, actor: int) -> Iterator[tuple[int, PlayCard]]:
    """Plays for an NPC, each with the points that it gains on the rival."""
    sheet, debater = world.get(VersaillesSheet, actor), game.debater(actor)
    agreed = next((side for side in game.face_up if sheet.believes(side.text)), None)
    own = game.side_of(actor) or agreed or next((side for side in game.face_up if side.number > 1), None)
    for card in hands.hand_of(world, hands.holder_of(world, actor)):
        play = PlayCard(conflict=game.id, actor=actor, card=card)
        if is_major(card):
            continue
        if own is None:
            denial = clipped(f"Not so: {game.topic()}", limits.TOPIC)
            if all(side.text != denial for side in game.sides):
                yield face_of(card), play.but(new_side=denial, aloud=True)
            continue
        if face_of(card) > own.laid.face:
            belief = sheet.believes(own.text) or sheet.believes("" if debater.against else debater.belief)
            gain = face_of(card) + (belief.value if belief else 0) - own.laid.face - own.laid.belief_points
            yield gain, play.but(side=own.key, belief=belief.key if belief else "")
        for rival in game.highest:
            if rival is not own and face_of(card) < rival.laid.face:
                yield rival.laid.face + rival.laid.belief_points - face_of(card), play.but(side=rival.key)
