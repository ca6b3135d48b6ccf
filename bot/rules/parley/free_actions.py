"""What costs no turn: giving a bonus away, choosing what a Take Stock shows, and sharing a finding."""

from bot.engine.characters import is_npc, keeper_of, name_of
from bot.engine.events import GMS
from bot.engine.moves import Expiry, Play
from bot.engine.names import counted
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.parley.attempts import shown_finding, tell_roller
from bot.rules.parley.checks import Action
from bot.rules.parley.events import BonusGiven, FindingShared
from bot.rules.parley.parties import allies, find_participant
from bot.rules.parley.state import Finding, Parley, StockFinding

GIFTS = (Action.REVIEW, Action.POSTURE)


class Give(Play[Parley], verb="parley.give"):
    """With no `bonus` named, it gives the first kind that `to` can take."""

    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s gift of a bonus"

    bonus: Action | None = None
    to: str = ""
    to_id: int = 0

    def summary(self, world: World) -> str:
        return f"Give the {self.bonus} bonus to {name_of(world, self.to_id)}" if self.bonus and self.to_id else ""

    def takers(self, world: World, kind: Action) -> list[int]:
        parley = self.conflict_in(world)
        if parley.participant(self.actor).giveable_bonus(kind) is None:
            return []
        if kind is Action.REVIEW:
            return [id_ for id_ in allies(world, parley, self.actor) if id_ != self.actor]
        return [id_ for id_ in parley.cast() if id_ != self.actor and is_npc(world, id_)]

    def check(self, world: World) -> None:
        participant = self.conflict_in(world).participant(self.actor)
        held = [bonus for kind in GIFTS if self.bonus in (None, kind) and (bonus := participant.best_bonus(kind))]
        if not held:
            raise Refusal(f"{name_of(world, self.actor)} holds no {self.bonus or 'Review or Posture'} bonus to give.")
        if not any(participant.giveable_bonus(bonus.kind) for bonus in held):
            raise Refusal("That bonus was a gift, and a bonus changes hands only once. Use it yourself.")

    def apply(self, world: World) -> None:
        parley = self.conflict_in(world)
        taker = find_participant(world, parley, self.to, self.to_id)
        kind = next((k for k in GIFTS if self.bonus in (None, k) and taker in self.takers(world, k)), None)
        bonus = kind and parley.participant(self.actor).giveable_bonus(kind)
        if not bonus:
            raise Refusal("A Review bonus goes to an ally, and a Posture bonus to an NPC. Choose someone else.")
        parley.participant(self.actor).bonuses.remove(bonus)
        parley.participant(taker).bonuses.append(bonus.model_copy(update={"given": True, "public": False}))
        gift = BonusGiven(name_of(world, self.actor), name_of(world, taker), bonus.kind, bonus.amount)
        world.emit(gift, keeper_of(world, self.actor) | keeper_of(world, taker) | GMS)


class OnFinding(Play[Parley]):
    expires = Expiry.WITH_UNDO

    number: int = 0

    def finding(self, world: World) -> Finding:
        for finding in self.conflict_in(world).participant(self.actor).findings:
            if finding.number == self.number:
                return finding
        raise Refusal("That answer no longer stands. /hand shows those that do.")

    def check(self, world: World) -> None:
        self.finding(world)


class Share(OnFinding, verb="parley.share"):
    undo_label = "{actor}'s sharing of a finding"

    def apply(self, world: World) -> None:
        world.emit(FindingShared(name_of(world, self.actor), shown_finding(world, self.finding(world))))


class ReadTotals(OnFinding, verb="parley.peek"):
    """The totals are those of the moment of the roll, so waiting to choose gains nothing."""

    undo_label = "{actor}'s look at the totals"

    places: tuple[int, ...] = ()

    def apply(self, world: World) -> None:
        stock = self.finding(world)
        if not isinstance(stock, StockFinding) or not stock.picks_left:
            raise Refusal("You have seen all that the roll allows. Take Stock again to see more.")
        wanted = set(self.places).intersection(range(len(stock.totals))).difference(stock.seen)
        if not 0 < len(wanted) <= stock.picks_left:
            raise Refusal(f"Choose up to {counted(stock.picks_left, 'argument')} that you have not seen.")
        stock.seen += sorted(wanted)
        tell_roller(world, self.conflict_in(world), self.actor, stock)
