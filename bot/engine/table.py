"""A table: where it plays, who runs it, who sits at it, and its settings."""

from pydantic import BaseModel, ConfigDict, Field

from bot.engine.records import Fixture, Record


class Seat(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    # The GM accepts that this player can read the GM channel.
    trusted: bool = False


class Table(Fixture, kind="table"):
    """`gms` maps each GM to their name. `seats` is in the order that people sat down."""

    name: str
    guild: int
    channel: int
    gm_channel: int | None = None
    gms: dict[int, str]
    seats: dict[int, Seat] = Field(default_factory=dict)

    def name_of(self, user: int) -> str:
        return self.seats[user].name if user in self.seats else self.gms.get(user, "someone who has left")


class Calendar(Record, kind="calendar"):
    """Game time. A rule that allows something once a day stores the day on which it was used."""

    scene: int = Field(default=1, ge=1)
    day: int = Field(default=1, ge=1)
    night: int = Field(default=1, ge=1)


class Settings(Fixture):
    """A group of table settings. Each field is a bool or a bounded int, with a title and a description."""
