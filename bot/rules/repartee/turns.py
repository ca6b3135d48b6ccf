"""The order of a round, and what follows its last action."""

from bot.engine.characters import Character, is_npc, name_of
from bot.engine.events import GMS
from bot.engine.moves import Expiry, Play
from bot.engine.refusal import Refusal
from bot.engine.speech import leave_unsaid
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.repartee.ending import conclude, ending_after_round
from bot.rules.repartee.events import FavourKept, RoundBegan
from bot.rules.repartee.hands import holder_of
from bot.rules.repartee.state import Repartee


def begin_round(world: World, repartee: Repartee) -> None:
    """The order is the NPCs, then the players from the seat after the Instigator's, and the Instigator last."""
    seats = list(world.table.seats)
    instigator = world.find(Character, repartee.instigator)
    if instigator is not None and instigator.owner in seats:
        after = seats.index(instigator.owner) + 1
        seats = seats[after:] + seats[:after]
    places = {holder: place for place, holder in enumerate([GM, *seats])}
    repartee.to_act = sorted(
        repartee.cast(), key=lambda id_: (id_ == repartee.instigator, places.get(holder_of(world, id_), 0))
    )
    repartee.round, repartee.cards_changed = repartee.round + 1, False
    if repartee.round > 1:
        world.emit(RoundBegan(repartee.round))


def npcs_up(world: World, repartee: Repartee) -> list[int]:
    """The NPCs at the head of the order, among whom the GM chooses freely."""
    first_player = next((n for n, id_ in enumerate(repartee.to_act) if not is_npc(world, id_)), len(repartee.to_act))
    return repartee.to_act[:first_player]


class TakeBackFavour(Play[Repartee], verb="repartee.take-back"):
    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s taking back of a Favour"

    def check(self, world: World) -> None:
        pending = self.conflict_in(world).pending
        if pending is None or pending.character != self.actor:
            raise Refusal("No Favour of yours is waiting for the GM. /hand shows where things stand.")

    def apply(self, world: World) -> None:
        drop_pending_favour(world, self.conflict_in(world))


def drop_pending_favour(world: World, repartee: Repartee, *, refused: bool = False) -> None:
    if repartee.pending is not None:
        character = world.get(Character, repartee.pending.character)
        world.emit(FavourKept(character.name, repartee.pending.favour, refused), character.keeper | GMS)
        leave_unsaid(world, character.id, repartee.pending.speech)
        repartee.pending = None


def check_turn(world: World, repartee: Repartee, actor: int) -> None:
    if not repartee.sides:
        raise Refusal(f"{name_of(world, repartee.instigator)} has yet to press Choose the opening card, on the board.")
    if not repartee.has_begun:
        raise Refusal("The company is still gathering. Whoever opened, or the GM, presses Begin on the board.")
    if actor != repartee.to_act[0] and actor not in npcs_up(world, repartee):
        raise Refusal(f"It is {name_of(world, repartee.to_act[0])}'s turn. You will be called when it is yours.")
    if repartee.pending is not None and actor not in world.unattended:
        offer = ("Take it back", TakeBackFavour(conflict=repartee.id, actor=actor))
        raise Refusal("The GM has yet to rule on your Favour. Wait for that, or take it back.", [offer])


def speech_needed(action: str, move: Play[Repartee]) -> Refusal:
    offer = ("I said it aloud", move.but(aloud=True))
    return Refusal(f"{action} takes a speech. Add speech:, or aloud:true if you said it aloud.", [offer])


def end_turns(world: World, repartee: Repartee, *actors: int) -> None:
    if repartee.pending is not None and repartee.pending.character in actors:
        drop_pending_favour(world, repartee)
    repartee.to_act = [id_ for id_ in repartee.to_act if id_ not in actors]
    if repartee.to_act:
        return
    if ending := ending_after_round(repartee):
        conclude(world, repartee, ending)
    else:
        begin_round(world, repartee)
