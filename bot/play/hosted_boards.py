"""Drawing a conflict that plays inside another in its host's board, so that a move is still one message."""

from collections.abc import Iterator, Sequence

from bot.engine.conflicts import Conflict, conflict_of, host_of
from bot.engine.referees import Prompt, referee_of
from bot.engine.turn_keeping import ConflictStatus
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.play import boards
from bot.registry import registry
from bot.ui.parts import Message, joined


def _as_guest(world: World, guest: Conflict) -> Message | None:
    presenter, prompts = registry.presenters[guest.kind], referee_of(guest).awaited(world, guest)
    return joined([presenter.board(presenter.view(world, guest)), Message(boards.who_is_up(world, prompts))])


def _with_guests(world: World, host: Conflict, prompts: Sequence[Prompt], story: str) -> Message | None:
    shown = boards.board(world, host, prompts, story)
    ids = [id_ for id_ in referee_of(host).linked(host) if host_of(world, id_) == host.id]
    guests = [_as_guest(world, conflict_of(world, world.get(Waiting, id_))) for id_ in ids]
    return joined([*guests, shown]) if guests else shown


def public_boards(world: World, statuses: Sequence[ConflictStatus], story: str) -> Iterator[tuple[int, Message]]:
    """The boards that show these conflicts, each with the id of the conflict whose board it is."""
    known = {status.conflict.id: status.prompts for status in statuses}
    for id_ in dict.fromkeys(host_of(world, each) or each for each in known):
        conflict = conflict_of(world, world.get(Waiting, id_))
        prompts = known[id_] if id_ in known else referee_of(conflict).awaited(world, conflict)
        if shown := _with_guests(world, conflict, prompts, story):
            yield id_, shown
