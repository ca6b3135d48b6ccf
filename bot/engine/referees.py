"""The questions that every system answers about its own conflicts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, Generic

from bot.engine.chance import Chance
from bot.engine.characters import Character, name_of
from bot.engine.conflicts import C, Conflict
from bot.engine.moves import Move
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.registry import registry


@dataclass(frozen=True, slots=True)
class Prompt:
    """Someone who is awaited: a character, or `GM`. `task` follows their name, as in "Jubei *to bet*".

    `decision` is a key for what they must decide, such as "bet.2". While it stays the same, their deadline stands and,
    until they act, their controls keep working, whatever others do. `task` is only shown, so it can be reworded freely.
    A `private` prompt also sends them their panel. A `secret` one does, and is not shown to the table.
    `if_skipped` labels the button that skips the GM's decision, with what then happens.
    One that is `on_hold` waits on someone else's answer. It has no deadline meanwhile, and opens afresh afterwards.
    """

    actor: int
    task: str
    decision: str
    private: bool = False
    secret: bool = False
    if_skipped: str = "Move on"
    on_hold: bool = False


@dataclass(frozen=True, slots=True)
class Number:
    """A number in play that the GM may correct. The table is told when it is `public`.

    Where it is on the sheet of a `character`, their player is told.
    """

    name: str
    value: int
    set: Callable[[int], None]
    low: int
    high: int
    public: bool = False
    character: int = 0


@dataclass(frozen=True)
class Order(Generic[C]):
    """A standing order that a player can give. It never accepts worse stakes, concedes or spends what it does not name.

    `move` is given the world, the conflict, an awaited character and the choice, and returns None where the order does
    not apply. It may read only what that player knows. `choices` maps each stored value to its label. With none, the
    order is on or off. One with a `watch` holds only in the conflicts where it was given, until that text changes.
    """

    key: str
    title: str
    description: str
    move: Callable[[World, C, int, str], Move | None]
    choices: Mapping[str, str] = field(default_factory=dict)
    watch: Callable[[World, C, int], str] | None = None


class Referee(ABC, Generic[C]):
    """A system's answers for one kind of conflict.

    `awaited` and `candidates` drive pings, panels, reminders, skipping, NPC play and the random-game tests.
    """

    title: ClassVar[str]
    # The command that starts one, if that is not `/SYSTEM start`.
    started_by = ""
    # Tried in this order. A key never changes once released.
    orders: Sequence[Order[C]] = ()
    # Whether it renews what may be used once a round.
    counts_rounds: ClassVar[bool] = False
    # Installing its feature sets these.
    system: str
    conflict: type[C]
    # False for a wait that nobody wins, such as an invitation's, which therefore has no forecast.
    can_be_won = True
    # False where there is no place for one more, as in a duel.
    can_be_joined = True
    # What a player is told who is not in one that has begun.
    late_way_in = "The GM can bring you in with /gm add."
    # What a forecast calls any winner that was not yet among its `teams`. With none, each goes by its own name.
    new_team = ""

    def why_not_ready(self, world: World, conflict: C, /) -> str:
        """What a conflict in its lobby still needs before it can begin, or nothing."""
        return ""

    def why_no_forecast(self, conflict: C, /) -> str:
        """Why playing it out would never find a winner, or nothing."""
        if self.can_be_won:
            return ""
        return "There is nothing to forecast yet. Nobody wins that, so wait for a contest to begin."

    def begin(self, world: World, conflict: C, /) -> None:
        """Leave the lobby, and open the first turn."""
        raise NotImplementedError(f"{self.title} has no lobby")

    @abstractmethod
    def awaited(self, world: World, conflict: C, /) -> Sequence[Prompt]:
        """Never empty: a conflict that waits for nobody else waits for the GM."""

    def seems_awaited(self, world: World, conflict: C, prompts: Sequence[Prompt], /) -> Sequence[Prompt]:
        """The prompts that are shown, timed and reminded: `prompts`, unless they would reveal a secret."""
        return prompts

    @abstractmethod
    def candidates(self, world: World, conflict: C, actor: int, /) -> Iterable[Move]:
        """Complete moves that an awaited actor might make. `legal_moves` keeps those whose check passes."""

    @abstractmethod
    def skip(self, world: World, conflict: C, actor: int, /) -> Move:
        """The harmless move for an absent actor, or the one that moves things on for the GM."""

    @abstractmethod
    def suggest(self, world: World, conflict: C, actor: int, /) -> Move:
        """A legal and sensible move for an awaited NPC, from only what that NPC would know."""

    @abstractmethod
    def add(self, world: World, conflict: C, character: Character, detail: str, /) -> None:
        """Bring someone in, in any phase. `detail` is what the GM typed: a Rating, a faction, a side."""

    @abstractmethod
    def remove(self, world: World, conflict: C, character: Character, /) -> None:
        """Take someone out of the cast, in any phase. It must not refuse."""

    def dismiss(self, world: World, conflict: C, character: Character, /) -> None:
        """Take someone out because the GM asks. Unlike `remove`, it may delete a character made only for this."""
        self.remove(world, conflict, character)

    @abstractmethod
    def end(self, world: World, conflict: C, /) -> None:
        """End the conflict because the GM asks, in any phase. It must not refuse."""

    def advance(self, world: World, conflict: C, /) -> None:
        """End the round because the GM asks."""
        raise Refusal(f"{self.title} has no round to cut short. /gm skip moves past whoever is awaited.")

    def host(self, conflict: C) -> int:
        """The id of the linked conflict that it plays inside, and whose board shows it, or 0."""
        return 0

    def linked(self, conflict: C) -> Iterable[int]:
        """The conflicts that must play in the same room as this one."""
        return [host] if (host := self.host(conflict)) else []

    def numbers(self, world: World, conflict: C, /) -> Iterable[Number]:
        return ()

    def teams(self, world: World, conflict: C, /) -> dict[str, Sequence[int]]:
        """Each side whose chances a forecast gives, by name.

        It wins if `finish` names it or, where that names none, if any of its characters wins.
        """
        return {name_of(world, id_): [id_] for id_ in conflict.cast()}

    def reshuffle(self, world: World, conflict: C, /) -> None:
        """Before each trial of a forecast, replace what the GM does not know, such as a player's cards, at random."""

    def costs(self, world: World, conflict: C, /) -> dict[str, float]:
        """What a trial cost, as labelled numbers for a forecast to average. `conflict` has usually been finished.

        A bool is shown as a chance. A label that a trial leaves out counts as 0.
        """
        return {}


def referee_of(conflict: C) -> Referee[C]:
    return registry.referees[conflict.kind]


def ends_without(world: World, conflict: Conflict, characters: Sequence[Character]) -> bool:
    """Whether taking these characters out would end it, by trying that on a copy of the table.

    It is false if two others would remain, since the answer could then rest on what they have sealed, or on dice.
    """
    if len(set(conflict.cast()) - {character.id for character in characters}) > 1:
        return False
    trial = World(world.state, world.user, Chance(Random(0)), world.now)
    for character in characters:
        if (copy := trial.find(type(conflict), conflict.id)) and character.id in copy.cast():
            with trial.within(copy.id):
                referee_of(copy).remove(trial, copy, trial.get(Character, character.id))
    return trial.find(type(conflict), conflict.id) is None


def secretly_held_prompts(world: World, conflict: Conflict, prompts: Sequence[Prompt]) -> list[Prompt]:
    """The prompts of actors who seem free to decide, but are waiting for an answer that the table does not know of."""
    free = {prompt.actor for prompt in prompts if not prompt.on_hold}
    shown = referee_of(conflict).seems_awaited(world, conflict, prompts)
    return [prompt for prompt in shown if not prompt.on_hold and prompt.actor not in free]


def legal_moves(world: World, conflict: Conflict, actor: int) -> Iterator[Move]:
    return (move for move in referee_of(conflict).candidates(world, conflict, actor) if move.allowed(world))
