"""Whether a request may go ahead: the caller's authority, and that its control has not gone stale."""

from typing import TypeVar

from bot.engine.conflicts import Conflict
from bot.engine.gm.practice import keep_gm_secrets_from
from bot.engine.moves import Expiry, InConflict, Move, Play, Request, Ruling, Who
from bot.engine.refusal import Refusal
from bot.engine.rooms import is_shelved
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World

R = TypeVar("R", bound=Request)


class Stale(Refusal):
    """The refusal of an expired control, worded alike for any cause. `why` is for the log, and has no user's words."""

    def __init__(self, why: str = "") -> None:
        super().__init__("That moment has passed.")
        self.why = why


def _why_stale(world: World, request: Request, stamp: int) -> str:
    why = f"{request.verb}, stamped {stamp}, fails {request.is_current.__qualname__}"
    if not isinstance(request, InConflict):
        return why
    waiting = world.find(Waiting, request.conflict)
    if waiting is None:
        return f"{why}: conflict {request.conflict} is not running"
    since = {actor: turn.since for actor, turn in waiting.turns.items()}
    serials = f"{since=} epoch={waiting.epoch} latest={waiting.latest}"
    return f"{why}: expires={request.expires.name} actor={request.actor} {serials}"


def last_secret_move(world: World, move: Play[Conflict]) -> int:
    waiting = world.find(Waiting, move.conflict)
    return waiting.turns[move.actor].secret_move if waiting and move.actor in waiting.turns else 0


def _predates_secret_move(world: World, request: Request, stamp: int) -> bool:
    """Whether a panel's move expired when its actor acted in secret, or shows a secret that has been undone.

    It is no part of `is_current`, which also judges the board's buttons, and they must outlast a secret.
    """
    if not (isinstance(request, Play | Ruling) and (waiting := world.find(Waiting, request.conflict))):
        return False
    if isinstance(request, Play) and request.expires is Expiry.WITH_TURN and stamp < last_secret_move(world, request):
        return True
    return stamp in range(*waiting.secret_undos.get(GM if request.by is Who.GM else request.actor, (0, 0)))


def admit_request(world: World, request: R, stamp: int | None = None) -> R:
    """Check the caller's authority and, for a control, that its moment has not passed."""
    if stamp is not None and not request.is_current(world, stamp):
        raise Stale(_why_stale(world, request, stamp))
    if stamp is not None and _predates_secret_move(world, request, stamp):
        raise Stale(f"{request.verb}, stamped {stamp}, is older than its actor's secret move or its undo")
    request = request.resolved(world)
    if stamp is not None and not request.is_current(world, stamp):
        if isinstance(request, InConflict) and not world.get(Waiting, request.conflict).awaits(request.actor):
            request.check(world)  # "It is Mae's turn" says more than "that has passed".
        raise Stale(_why_stale(world, request, stamp))
    keep_gm_secrets_from(world, request)
    if (
        isinstance(request, InConflict)
        and isinstance(request, Move)
        and not request.while_shelved
        and is_shelved(world, request.conflict)
    ):
        how = "/gm resume takes it up again" if world.is_gm else "Play goes on when the GM resumes it"
        raise Refusal(f"“{request.conflict_in(world).topic()}” is shelved. {how}.")
    return request
