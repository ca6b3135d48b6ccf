"""A table: where it plays, who runs it, who sits at it, and its settings."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from bot.engine.names import listing
from bot.engine.prose import Prose, signed
from bot.engine.records import PermanentRecord, Record


class Seat(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: Prose
    # The GM accepts that this player can read the GM channel.
    trusted: bool = False


class Table(PermanentRecord, kind="table"):
    """`gms` maps each GM to their name. `seats` is in the order that people sat down."""

    version = 2

    name: str
    guild: int
    channel: int
    gm_channel: int | None = None
    gms: dict[int, Prose]
    seats: dict[int, Seat] = Field(default_factory=dict)
    # The users who have been invited to be a GM, and have yet to accept.
    invited: dict[int, Prose] = Field(default_factory=dict)
    # GMs who are playing a character, and are shown no GM's secrets meanwhile.
    practising: tuple[int, ...] = ()
    # The other channels, threads and forums where it plays.
    attached: tuple[int, ...] = ()
    # If `channel` is a thread, its parent, which says who can read it. Discord lists no thread that is archived.
    parent: int | None = None

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Version 1 did not sign people's names."""
        data["gms"] = {user: signed(name, int(user)) for user, name in data["gms"].items()}
        for user, seat in data["seats"].items():
            seat["name"] = signed(seat["name"], int(user))
        return data

    @property
    def all_gms_practise(self) -> bool:
        """Whether the table has GMs, but none who may be shown a GM's secrets."""
        return bool(self.practising) and set(self.gms) <= set(self.practising)

    @property
    def whom_to_ask(self) -> str:
        """Advice for someone who needs a GM. Discord does not tell the bot when one leaves the server."""
        if not self.gms:
            return "This table has no GM. A moderator can use /table takeover."
        return f"Ask {listing(self.gms.values(), 'or')}. If they have gone, a moderator can use /table takeover."

    def name_of(self, user: int) -> str:
        return self.seats[user].name if user in self.seats else self.gms.get(user, "someone who has left")

    def with_name(self, user: int, name: str) -> Self:
        """This table with that player or GM renamed, or itself if that changes nothing."""
        table = self
        if user in self.seats and self.seats[user].name != name:
            table = table.but(seats={**self.seats, user: Seat(name=name, trusted=self.seats[user].trusted)})
        return table if self.gms.get(user, name) == name else table.but(gms={**self.gms, user: name})


class Room(PermanentRecord, kind="room"):
    """Where the conflict with this id plays. One that has no room plays in the table's channel.

    It outlasts its conflict, so that an undo brings the conflict back to the same place.
    """

    channel: int
    # Fewer people can read it than the table's channel.
    private: bool = False
    # The conflict is hidden even from the room's readers, unless they have a part in it.
    hidden: bool = False


class Calendar(Record, kind="calendar"):
    """Game time. A rule that allows something once a day stores the day on which it was used."""

    scene: int = Field(default=1, ge=1)
    day: int = Field(default=1, ge=1)
    night: int = Field(default=1, ge=1)


class Settings(PermanentRecord):
    """A group of table settings. Each field is a bool, a bounded int or a `StrEnum`, with a title and a description."""

    @classmethod
    def names(cls) -> list[str]:
        return [name for name in cls.model_fields if name != "id"]
