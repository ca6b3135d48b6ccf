"""Taking over a table whose GM has gone."""

from enum import StrEnum
from typing import Self

from bot.engine.absence.clocks import open_decisions
from bot.engine.characters import owner_of
from bot.engine.events import CALLER, GMS, Audience, Event
from bot.engine.hooks import hands_in_play
from bot.engine.moves import Caution, Who
from bot.engine.prose import Prose
from bot.engine.records import PermanentRecord
from bot.engine.refusal import Refusal
from bot.engine.seating import Housekeeping, replace_gms
from bot.engine.table import Seat
from bot.engine.times import HOUR
from bot.engine.world import World

HOURS_TO_OBJECT = 72


class Claim(PermanentRecord, kind="claim"):
    """A takeover that has been asked for. `serial` ties its buttons to it, and `gms` are those who were told."""

    user: int
    name: Prose
    serial: int
    # The deadline as it was announced, before any downtime is added.
    deadline: float
    gms: tuple[int, ...]

    def due(self, world: World) -> float:
        """When the time to object ends. Downtime is added, since no GM can object while the bot is down."""
        return world.time_after(self.deadline - HOURS_TO_OBJECT * HOUR, HOURS_TO_OBJECT * HOUR)

    def is_moot(self, world: World) -> bool:
        """Whether a GM has been added since. They had no notice of the claim, and the table is evidently being run."""
        return not set(world.table.gms) <= set(self.gms)


class Grounds(StrEnum):
    AGREED = "agreed"
    GONE = "gone"
    SILENCE = "silence"


class Claimed(Event):
    claim: Claim


class ClaimDropped(Event):
    """`by` objected or withdrew. With nobody, it has lapsed."""

    name: str
    by: str | None
    objected: bool


class TakenOver(Event):
    name: str
    former: tuple[str, ...]
    grounds: Grounds


class TableInherited(Event):
    pass


def pending_claim(world: World) -> Claim | None:
    claim = world.find(Claim)
    return None if claim is None or claim.is_moot(world) else claim


def is_left_waiting(world: World) -> bool:
    """Whether all play openly waits for the GM and NPCs alone, and has for as long as a GM would have to object."""
    turns = ((actor, waiting.turns[actor]) for waiting, actor in open_decisions(world))
    shown = [(actor, turn) for actor, turn in turns if not turn.secret]
    long_ago = world.now - HOURS_TO_OBJECT * HOUR
    return bool(shown) and all(owner_of(world, actor) is None and turn.opened_at < long_ago for actor, turn in shown)


def drop_claim(world: World) -> None:
    if claim := world.find(Claim):
        world.delete(claim)
        world.emit(ClaimDropped(claim.name, None, objected=False))


def _take_over(world: World, user: int, name: str, grounds: Grounds) -> None:
    """Make that user the only GM. The GM channel, and which players were trusted to read it, are dropped."""
    table = world.table
    world.discard(Claim)
    seats = {id_: Seat(name=seat.name) for id_, seat in table.seats.items()}
    world.put(table.but(seats=seats, practising=()))
    world.emit(TakenOver(name, tuple(table.gms.values()), grounds))
    world.emit(TableInherited(), GMS)
    replace_gms(world, {user: name}, None)
    hands = [hand for hand in hands_in_play(world) if hand[0] == GMS]
    world.events += [hand for hand in hands if hand not in world.events]


class Ask(Housekeeping, verb="table.takeover"):
    """The cog has checked the caller's permission, and found that those in `gone` have left the server."""

    by = Who.ANYONE
    internal_only = True

    gone: tuple[int, ...] = ()

    def apply(self, world: World) -> None:
        if world.is_gm:
            raise Refusal("You are already a GM here. /table gm adds or removes another.")
        if set(world.table.gms) <= set(self.gone):
            _take_over(world, world.user, world.user_name, Grounds.GONE)
        elif (claim := pending_claim(world)) is None:
            deadline, gms = world.now + HOURS_TO_OBJECT * HOUR, tuple(world.table.gms)
            claim = Claim(user=world.user, name=world.user_name, serial=world.serial, deadline=deadline, gms=gms)
            world.emit(Claimed(world.put(claim)))
            # Each GM is told by DM, since an absent one is not watching their channel.
            world.emit(Claimed(claim), Audience(users=frozenset(gms)))
        else:
            world.emit(Claimed(claim.but(deadline=claim.due(world))), CALLER)


class ClaimMove(Housekeeping):
    serial: int

    def claim(self, world: World) -> Claim:
        claim = pending_claim(world)
        if claim is None or claim.serial != self.serial:
            raise Refusal("That takeover is no longer open. /table status shows who runs the table.")
        return claim


class Agree(ClaimMove, verb="table.agree"):
    by = Who.GM

    # Only the confirmations of earlier releases set it.
    sure: bool = False

    def caution(self, world: World) -> Caution | None:
        name = self.claim(world).name
        cost = f"{name} becomes the only GM, and sees every NPC and the GM's record. You cannot undo it."
        return None if self.sure else Caution(cost, f"Hand the table to {name}")

    def apply(self, world: World) -> None:
        claim = self.claim(world)
        _take_over(world, claim.user, claim.name, Grounds.AGREED)


class Object(ClaimMove, verb="table.object"):
    by = Who.GM

    def apply(self, world: World) -> None:
        claim = self.claim(world)
        world.delete(claim)
        world.emit(ClaimDropped(claim.name, world.user_name, objected=True))


class Retract(ClaimMove, verb="table.retract"):
    by = Who.ANYONE

    def apply(self, world: World) -> None:
        claim = self.claim(world)
        if claim.user != world.user:
            raise Refusal(f"Only {claim.name} can withdraw that. A GM can object to it.")
        world.delete(claim)
        world.emit(ClaimDropped(claim.name, claim.name, objected=False))


class DecideClaim(Housekeeping, verb="table.settle"):
    """The bot's own move: grant or drop the claim, given what Discord says of the claimant and the GMs."""

    internal_only = True

    serial: int
    entitled: bool
    gone: tuple[int, ...]

    def resolved(self, world: World) -> Self:
        claim = world.find(Claim)
        if world.user or claim is None or claim.serial != self.serial:
            raise Refusal("That takeover is no longer open.")
        return self

    def apply(self, world: World) -> None:
        claim = world.get(Claim)
        if claim.is_moot(world) or not self.entitled:
            drop_claim(world)
        elif set(world.table.gms) <= set(self.gone):
            _take_over(world, claim.user, claim.name, Grounds.GONE)
        elif world.now >= claim.due(world):
            _take_over(world, claim.user, claim.name, Grounds.SILENCE)
        else:
            raise Refusal("The GM still has time to object.")
