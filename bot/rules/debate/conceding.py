"""Conceding: an offer with terms, which ends nothing until every side agrees."""

from bot.engine.memory import ledger
from bot.engine.moves import Caution, make
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.debate import ending, events, rounds
from bot.rules.debate.actions import awaited_members
from bot.rules.debate.base_requests import MemberMove
from bot.rules.debate.ending import checked_terms
from bot.rules.debate.state import ConcessionOffer, Debate, Faction
from bot.rules.debate.unsaid_speeches import hand_back_speeches


class Concede(MemberMove, verb="debate.concede"):
    undo_label = "{actor}'s offer to concede"

    terms: Prose = ""

    def check(self, world: World) -> None:
        debate = self.between_rounds(world)
        if debate.offer is not None and debate.offer.faction != self.side(world).id:
            answer = AnswerOffer(conflict=self.conflict, actor=self.actor)
            raise Refusal(
                f"{debate.faction(debate.offer.faction).name} has offered to concede. "
                "Answer that first, here or with /debate concede answer:.",
                [("Accept", answer.but(accepts=True)), ("Refuse", answer)],
            )

    def apply(self, world: World) -> None:
        debate, side = self.conflict_in(world), self.side(world)
        terms = checked_terms(self.terms)
        debate.offer = ConcessionOffer(faction=side.id, terms=terms, agreed=[side.id], made=world.serial)
        side.has_offered = True
        world.emit(events.ConcessionOffered(side.name, side.name, debate.offer.terms))


class OfferMove(MemberMove):
    def is_current(self, world: World, stamp: int) -> bool:
        """Stale once the offer is gone or countered, so that nobody agrees to terms that they have not read."""
        debate = world.find(Debate, self.conflict)
        if debate is not None and (debate.offer is None or stamp < debate.offer.made):
            return False
        return super().is_current(world, stamp)

    def offer(self, world: World) -> ConcessionOffer:
        offer = self.between_rounds(world).offer
        if offer is None:
            raise Refusal("Nobody has offered to concede. /debate concede makes an offer.")
        return offer


class Counter(OfferMove, verb="debate.counter"):
    undo_label = "{actor}'s counter-offer"

    terms: Prose = ""

    def check(self, world: World) -> None:
        self.offer(world)

    def apply(self, world: World) -> None:
        debate, side, offer = self.conflict_in(world), self.side(world), self.offer(world)
        offer.terms, offer.agreed, offer.made, offer.silent = checked_terms(self.terms), [side.id], world.serial, []
        world.emit(events.ConcessionOffered(side.name, debate.faction(offer.faction).name, offer.terms))


class AnswerOffer(OfferMove, verb="debate.answer"):
    """Accept or refuse the offer. A faction takes back its own offer by refusing it."""

    accepts: bool = False

    def caution(self, world: World) -> Caution | None:
        offer, side = self.offer(world), self.side(world)
        if not self.accepts or offer.faction != side.id:
            return None
        return Caution(f"{side.name} would concede the debate, on these terms: “{offer.terms}”", "Concede on them")

    def summary(self, world: World) -> str:
        return f"{'accept' if self.accepts else 'refuse'} the offer"

    def check(self, world: World) -> None:
        if self.side(world).id in self.offer(world).agreed and self.accepts:
            raise Refusal(f"{self.side(world).name} already agrees to these terms. The others have yet to answer.")

    def apply(self, world: World) -> None:
        debate, side, offer = self.conflict_in(world), self.side(world), self.offer(world)
        world.emit(events.OfferAnswered(side.name, self.accepts, is_own=side.id == offer.agreed[0]))
        offer.agreed.append(side.id)
        if not self.accepts:
            debate.offer = None
        elif all(faction.id in offer.agreed for faction in debate.remaining):
            _carry_out_concession(world, debate, offer)


def answering_members(world: World, faction: Faction, offer: ConcessionOffer) -> list[int]:
    members = awaited_members(world, faction)
    return [member for member in members if member not in offer.silent] or members


class DeferAnswer(OfferMove, verb="debate.leave-answer"):
    """An absent member leaves the answer to the others. With nobody else awaited, the faction refuses."""

    undo_label = "{actor}'s answer"

    def check(self, world: World) -> None:
        self.offer(world)

    def apply(self, world: World) -> None:
        offer = self.offer(world)
        if set(awaited_members(world, self.side(world))) <= {self.actor, *offer.silent}:
            make(world, AnswerOffer(conflict=self.conflict, actor=self.actor))
        else:
            offer.silent.append(self.actor)


def _carry_out_concession(world: World, debate: Debate, offer: ConcessionOffer) -> None:
    conceder = debate.faction(offer.faction)
    world.emit(events.Conceded(conceder.name, offer.terms))
    conceder.is_out = True
    hand_back_speeches(world, debate, conceder)
    sentence = "{} conceded" + (", on these terms: {}" if offer.terms else "{}.")
    ledger.record(world, debate, sentence, conceder.name, offer.terms, about=conceder.members)
    if len(rivals := debate.remaining) == 1:
        ending.conclude(world, debate, rivals[0], agreed=offer.terms)
    else:
        rounds.reopen(world, debate)
