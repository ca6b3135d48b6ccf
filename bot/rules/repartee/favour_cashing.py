"""Cashing in a Favour, which costs no action."""

from bot.engine.characters import Character, anyone_named, is_npc, name_of
from bot.engine.moves import Expiry, Play
from bot.engine.names import clipped, pick
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import take_speech
from bot.engine.world import World
from bot.rules.repartee.courtier import Favour
from bot.rules.repartee.events import FavourCashed
from bot.rules.repartee.favour_sheets import strike_favour
from bot.rules.repartee.released import ReadsOldReferences
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import PendingFavour, Repartee
from bot.rules.repartee.turns import check_turn, speech_needed
from bot.rules.repartee.view import side_view


class CashFavour(ReadsOldReferences, Play[Repartee], verb="repartee.favour"):
    """The Favour waits for the GM's approval, unless the GM makes this move or the actor is an NPC."""

    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s cashing of a Favour"

    favour: int = 0
    side: int = 0
    speech: Prose = ""
    aloud: bool = False
    favour_name: str = ""
    side_name: str = ""

    def check(self, world: World) -> None:
        check_turn(world, self.conflict_in(world), self.actor)
        if not world.get(VersaillesSheet, self.actor).favours_held:
            raise Refusal(
                f"{name_of(world, self.actor)} holds no Favour. To seek one, use /repartee start with favour:."
            )

    def _chosen_favour(self, world: World) -> Favour:
        held = world.get(VersaillesSheet, self.actor).favours_held
        held = [favour for favour in held if self.favour in (0, favour.id)]
        by_label = {favour.label: favour for favour in held}
        if not held:
            raise Refusal("That Favour has since been spent or renamed. /character show lists those that you hold.")
        if not self.favour_name and len(by_label) > 1:
            raise Refusal("You hold several Favours. Say which, with favour:.")
        return pick(self.favour_name, by_label, "Favour") if self.favour_name else held[0]

    def summary(self, world: World) -> str:
        side = self.conflict_in(world).side_to_help(self.actor, self.side, self.side_name)
        return f"Cash in the Favour from {self._chosen_favour(world).label} for “{clipped(side.text)}”"

    def apply(self, world: World) -> None:
        repartee, speech = self.conflict_in(world), take_speech(world, self.speech, self.actor)
        favour, side = self._chosen_favour(world), repartee.side_to_help(self.actor, self.side, self.side_name)
        if not speech and not self.aloud:
            raise speech_needed("Cashing a Favour", self)
        pending = PendingFavour(character=self.actor, favour=favour.model_copy(), side=side.number, speech=speech)
        if world.is_gm or is_npc(world, self.actor):
            cash_favour(world, repartee, pending)
        else:
            repartee.pending = pending


def cash_favour(world: World, repartee: Repartee, pending: PendingFavour) -> None:
    character, favour, side = world.get(Character, pending.character), pending.favour, repartee.sides[pending.side - 1]
    if favour not in world.get(VersaillesSheet, character.id).favours_held:
        raise Refusal(f"That Favour is no longer on {character.name}'s sheet. Refuse it.")
    side.favours += favour.level
    repartee.pending = None
    world.emit(FavourCashed(character.name, favour.level, side_view(world, side), pending.speech))
    strike_favour(world, character, favour.person, favour.level, owed=False)
    if debtor := anyone_named(world, favour.person):
        strike_favour(world, debtor, character.name, favour.level, owed=True)
