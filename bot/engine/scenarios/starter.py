"""What a system supplies so that /play can start it: its prepared scenes, and how to open one."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import ClassVar, Generic

from pydantic import BaseModel, ConfigDict, Field

from bot.engine.characters import Character
from bot.engine.conflicts import C
from bot.engine.prose import Prose
from bot.engine.world import World


class Role(BaseModel):
    """`about` is for everyone, and `secret` for whoever plays them. As an NPC they open the scene with `line`."""

    model_config = ConfigDict(extra="forbid")

    name: str
    stats: str
    # Entries that only an NPC may have, such as keywords.
    npc_stats: str = ""
    about: str = Field(max_length=100)
    secret: str
    line: str = ""
    # No player can take it.
    npc_only: bool = False


class Side(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Prose
    # What it wants, as a sentence that could be argued for.
    aim: Prose = ""
    roles: list[Role] = Field(default_factory=list)


class Scenario(BaseModel):
    """A prepared scene. Someone who plays alone takes the first role of the first side."""

    model_config = ConfigDict(extra="forbid")

    title: Prose
    # The stakes or the subject, as the conflict will have it.
    topic: Prose
    situation: str = ""
    sides: list[Side] = Field(min_length=2)
    # For the system's `Starter`, such as the host's Status.
    options: dict[str, int | Prose] = Field(default_factory=dict)


@dataclass(frozen=True)
class Team:
    name: str
    aim: str
    characters: Sequence[Character]


class Starter(ABC, Generic[C]):
    """Its prepared scenes are the `[[scene]]` tables of `scenes.toml`, beside the module of its subclass."""

    # What `start` makes. The system's other kinds of conflict cannot be saved as a scene.
    conflict: type[C]
    game: ClassVar[str]
    # What a scene of one's own needs, as the label of a form's field and an example for it.
    asks: ClassVar[tuple[str, str]]
    # Whether it matters which side a character is on.
    has_sides: ClassVar[bool] = True
    needs_npc: ClassVar[bool] = False
    needs_topic: ClassVar[bool] = True
    # Whether each player is shown a hand of cards as it starts.
    deals_cards: ClassVar[bool] = False
    # One line for each kind of decision, by the part of `Prompt.decision` before its first full stop.
    coaching: ClassVar[Mapping[str, str]]
    # One of these words and an id, as in `rating 7`, is the key of an option about that character.
    character_options: ClassVar[tuple[str, ...]] = ()
    # A pattern for the keys of the options that must be whole numbers.
    number_options: ClassVar[str] = ""

    @cached_property
    def scenarios(self) -> list[Scenario]:
        source = files(type(self).__module__.rpartition(".")[0]) / "scenes.toml"
        return [Scenario.model_validate(each) for each in tomllib.loads(source.read_text(encoding="utf-8"))["scene"]]

    def is_made_up(self, world: World, conflict: C, words: str, /) -> bool:
        """Whether a topic or a side's name was generated from other text, and so is saved blank.

        The names in such text can change, and /privacy could not find the words that it quotes.
        """
        return False

    def options_of(self, world: World, conflict: C, /) -> dict[str, int | str]:
        """What `start` needs, besides the topic and the teams, to open this conflict again."""
        return {}

    @abstractmethod
    def start(self, world: World, topic: str, teams: Sequence[Team], options: Mapping[str, int | str]) -> None:
        """Create the conflict and begin it, so that its first turn is open. The caller is a GM, and no team is empty.

        In a scene of the group's own, a team's `aim` is blank.
        """
