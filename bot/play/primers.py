"""How /help takes a group from nothing to a system's first move, in commands that can be typed as they stand."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.engine.characters import Character
from bot.engine.world import World
from bot.ui.markup import bold, code, lines, small


@dataclass(frozen=True)
class Sample:
    """Characters of one game. Players take names from the front, and NPCs from the back."""

    game: str
    names: tuple[str, ...]
    stats: str

    def create_command(self, *, npc: bool = False, taken: Sequence[str] = ()) -> str:
        """A command that creates a sample character, under a name that is not `taken`."""
        name = next((name for name in (reversed(self.names) if npc else self.names) if name not in taken), "NAME")
        return code(f"/character create game:{self.game} name:{name} stats:{self.stats}")


@dataclass(frozen=True)
class Primer:
    """In `start`, {a} and {b} stand for two opponents, and {all} for everyone. `then` is the first move.

    `usual` has the commands to name on a turn that allows too many to list, and `answers` the one for each kind of
    decision that other legal moves leave open. Where `start` opens no conflict, `has_started` says whether it has
    been done for the caller.
    """

    title: str
    sample: Sample
    pitch: str
    start: tuple[str, ...]
    then: str
    needs_npc: bool = False
    usual: tuple[str, ...] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    has_started: Callable[[World], bool] = lambda _: False

    def introduction(self) -> str:
        return lines(bold(self.title), small(self.pitch[0].upper() + self.pitch[1:]))

    def start_commands(self, cast: Sequence[Character]) -> list[str]:
        players = [character.name for character in cast if character.owner is not None]
        npcs = [character.name for character in cast if character.owner is None]
        names = [*players[:5], *npcs[: 1 if players else 2]]
        names = names if len(names) > 1 else [self.sample.names[0], self.sample.names[-1]]
        return [code(line.format(a=names[0], b=names[-1], all=", ".join(names))) for line in self.start]
