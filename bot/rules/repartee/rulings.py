"""The GM's moves in a repartee: correcting a Belief, ruling on a Favour and drawing a card."""

from bot.engine.characters import Character, is_npc
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.moves import Expiry, Ruling
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.repartee.events import BeliefCorrected, StillToAct
from bot.rules.repartee.favour_cashing import cash_favour
from bot.rules.repartee.hands import Draw
from bot.rules.repartee.laid_cards import NO_BELIEF, belief_named, set_card_belief
from bot.rules.repartee.released import ReadsOldReferences
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee, Side
from bot.rules.repartee.turns import drop_pending_favour
from bot.rules.repartee.view import side_view


class CorrectBelief(ReadsOldReferences, Ruling[Repartee], verb="repartee.correct"):
    """Change the Belief on a side's card. `layer` is the character whose card the control was made for, or 0."""

    undo_label = "the GM's correction of a Belief"

    side: int = 0
    belief: int = NO_BELIEF
    against: bool = False
    layer: int = 0
    side_name: str = ""
    belief_name: Prose = ""

    def chosen_side(self, world: World) -> Side:
        return self.conflict_in(world).face_up_side(self.side, self.side_name)

    def check(self, world: World) -> None:
        laid = self.chosen_side(world).laid
        if self.layer not in (0, laid.character):
            raise Refusal("That card has since been replaced. /gm set corrects the Belief that its side has now.")
        if laid.against_side:
            raise Refusal("That card was laid to Argue, so it carries no Belief.")
        world.get(VersaillesSheet, laid.character)
        if is_npc(world, laid.character):
            require_gm_secrets(world)

    def apply(self, world: World) -> None:
        repartee, side = self.conflict_in(world), self.chosen_side(world)
        belief = belief_named(world, side.laid.character, self.belief, self.belief_name)
        set_card_belief(repartee, side, belief, against=self.against)
        world.emit(BeliefCorrected(side_view(world, side)))


class RuleOnFavour(Ruling[Repartee], verb="repartee.rule"):
    expires = Expiry.WITH_TURN
    undo_label = "the GM's ruling on a Favour"

    approve: bool = False

    def check(self, world: World) -> None:
        if self.conflict_in(world).pending is None:
            raise Refusal("No Favour is waiting for your ruling. /gm panel shows what is.")

    def apply(self, world: World) -> None:
        repartee = self.conflict_in(world)
        assert repartee.pending is not None
        character = world.get(Character, repartee.pending.character)
        if self.approve:
            cash_favour(world, repartee, repartee.pending)
        else:
            drop_pending_favour(world, repartee, refused=True)
            world.emit(StillToAct(character.name), character.keeper)


class DrawInRepartee(Ruling[Repartee], verb="repartee.draw-in"):
    """A draw from the GM's panel. It reads the repartee only so that the answer shows that panel again."""

    undo_label = "the GM's draw"

    def apply(self, world: World) -> None:
        self.conflict_in(world)
        Draw().apply(world)
