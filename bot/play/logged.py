"""A move as the lasting log keeps it."""

from pydantic import BaseModel, Field

from bot.engine.prose import Prose


class Authorship(BaseModel):
    """The part of a logged move that says who wrote what, which is quick to read without the rest.

    Very many are read at once, and pydantic would deep-copy each default that was written as `[]`.
    """

    conflicts: list[int] = Field(default_factory=list)
    # What its maker wrote.
    prose: list[str] = Field(default_factory=list)
    # Release 0.1.0 signed nothing. It listed who took which name instead.
    signed: bool = False
    names: list[tuple[int, str]] = Field(default_factory=list)


class Logged(Authorship):
    """A move in the lasting log: each thing said, still marked up, with the audiences that it was said to."""

    lines: list[tuple[list[str], Prose]] = Field(default_factory=list)
    # The id, system and topic of each conflict that it started, or that is in `known_to`.
    began: list[tuple[int, str, Prose]] = Field(default_factory=list)
    # The conflicts that it started in a private room.
    private: list[int] = Field(default_factory=list)
    # Those in `began` that nobody wins, such as a lone roll.
    minor: list[int] = Field(default_factory=list)
    # The audiences that know of a running conflict from now on, where its room or its players changed that.
    known_to: dict[int, list[str]] = Field(default_factory=dict)
    # The serials of the moves that it reverted or brought back.
    undid: list[int] = Field(default_factory=list)
    redid: list[int] = Field(default_factory=list)
    # Its maker only left instructions or took a seat, so they may not have read what came before.
    by_proxy: bool = False

    def dump(self) -> str:
        return self.model_dump_json(exclude_defaults=True)
