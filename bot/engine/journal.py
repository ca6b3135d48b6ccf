"""What each move replaced, which is all that undo needs to know about any system."""

from pydantic import BaseModel, Field

from bot.engine.records import Key
from bot.engine.table import Room


class Entry(BaseModel):
    """One move, and the keys of the records that it changed."""

    position: int
    serial: int
    label: str
    keys: list[Key]
    # Those records as they were before it or, while it is undone, as it left them. They are stored apart, and
    # loaded only for the entries that `Request.entries_wanted` names.
    texts: list[str | None] = Field(default=[], exclude=True)
    conflicts: list[int] = []
    # The `conflicts` in other rooms, which the move changed only through a shared character.
    elsewhere: list[int] = []
    # The `conflicts` whose rooms were told nothing of the move, and shown no new turn.
    unnoticed: list[int] = []
    # The room where the move was made, if it was not announced only in its conflicts' rooms.
    room: Room | None = None
    # A move that cannot be undone is journalled too, to block the undo of earlier moves on the same records.
    undoable: bool = True
    # The serial of the undo that reverted it.
    undone: int = 0
    public: bool = False
    told_players: list[int] = []
    told_gms: bool = False
    # Of a secret move in a conflict: its maker, its actor's player, and whoever was sent any word of it.
    known_to: list[int] = []
    # The bot made this move by itself, to continue play among NPCs.
    unwatched: bool = False

    def records(self) -> set[Key]:
        return set(self.keys)
