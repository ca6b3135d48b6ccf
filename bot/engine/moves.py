"""Requests and moves: who may make one, whose it is, and whether its moment has passed."""

from abc import abstractmethod
from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, ClassVar, Generic, Self, cast

from pydantic import BaseModel, ConfigDict

from bot.engine.characters import Character, is_secret, is_secret_from_caller, name_of, own_characters
from bot.engine.conflicts import C, Conflict, conflict_of, kinds_of, short_topic
from bot.engine.journal import Entry
from bot.engine.names import listing
from bot.engine.refusal import MOST_OFFERS, Refusal
from bot.engine.rooms import channel_of, conflicts_here, has_had_a_conflict, is_shelved
from bot.engine.table import Room
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World
from bot.registry import registry


class Who(Enum):
    ANYONE = auto()
    MEMBER = auto()  # a seated player or a GM
    GM = auto()


class Expiry(Enum):
    """When a control stops working."""

    WITH_TURN = auto()  # when its actor acts, or their decision changes
    WITH_NEXT_MOVE = auto()  # when anyone moves in the conflict
    WITH_UNDO = auto()  # for a move: after an undo, since the ids in it may now mean something else


@dataclass(frozen=True, slots=True)
class Caution:
    """What a move would destroy or spend, and the label of the button that goes ahead."""

    cost: str
    label: str


class NotSeated(Refusal):
    def __init__(self) -> None:
        super().__init__("You are not seated at this table. /play shows what you can join, or use /table join.")


class Request(BaseModel):
    """Something asked of a table. One that is not a `Move` only looks. Subclass with `verb="holdem.see"`.

    A control carries the verb and the fields in order, so new fields go last and have defaults.
    """

    model_config = ConfigDict(frozen=True)
    verb: ClassVar[str]
    by: ClassVar[Who] = Who.MEMBER
    needs_journal: ClassVar[bool] = False
    # Only the bot's own code may make it, never a control, since its fields are facts that the bot has checked.
    internal_only: ClassVar[bool] = False
    # It starts a conflict wherever it is made, so the same request in another room is no repeat.
    starts_here: ClassVar[bool] = False

    def __init_subclass__(cls, verb: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if verb:
            cls.verb = verb

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def resolved(self, world: World) -> Self:
        """This request with whatever the caller left unsaid filled in. It refuses a caller with no authority."""
        if self.by is Who.GM and not world.is_gm:
            raise Refusal(f"Only the GM can do that. {world.table.whom_to_ask}")
        if self.by is Who.MEMBER and not world.is_gm and world.user not in world.table.seats:
            raise NotSeated
        return self

    def own_conflict(self) -> int:
        """The id of the one conflict that it is about, or 0."""
        return 0

    def is_current(self, world: World, stamp: int) -> bool:
        """Whether a control made at serial `stamp` still means what it did."""
        return True

    def check(self, world: World) -> None:
        """The one test of legality, for enforcement and for the controls shown. It changes nothing.

        It runs before a form opens too, so text that a form supplies is checked in `apply`.
        """

    def entries_wanted(self, world: World) -> list[Entry]:
        """The entries of `world.journal` whose records this request will put back."""
        return []

    def allowed(self, world: World) -> bool:
        try:
            self.check(world)
        except Refusal:
            return False
        return True


class Move(Request):
    undoable: ClassVar[bool] = True
    # It can touch a whole roster, so it runs in a worker thread and other tables are not held up.
    heavy: ClassVar[bool] = False
    # It is announced in the table's own channel, wherever it is made.
    table_wide: ClassVar[bool] = False
    # It belongs to no conflict, so it is announced in its own `room`, even if it changes conflicts elsewhere.
    stands_alone: ClassVar[bool] = False
    # A player who makes it is no longer away.
    ends_absence: ClassVar[bool] = True
    # What the GM's undo calls it. It can hold {caller}, {actor}, {verb}, and {action} for the verb's last part.
    undo_label: ClassVar[str] = "{verb}"

    @abstractmethod
    def apply(self, world: World) -> None:
        """Change the world and emit events. It may still refuse."""

    def label(self, world: World) -> str:
        """Its `undo_label`, filled in before the move is applied. Override it for one that says more."""
        actor = name_of(world, self.actor or GM) if isinstance(self, AsCharacter) else ""
        verb, action = self.verb.replace(".", " "), self.verb.rpartition(".")[2]
        return self.undo_label.format(caller=world.user_name, actor=actor, verb=verb, action=action)

    def caution(self, world: World) -> Caution | None:
        """The warning to confirm when a single tap makes this move or, if it `confirms_when_typed`, a command or form.

        The caller is asked again if the `cost` has changed by the time that they confirm.
        """
        return None

    def confirms_when_typed(self, world: World) -> bool:
        """Whether its `caution` is also shown when it is typed. Otherwise only a single tap is asked to confirm."""
        return False

    def room(self, world: World) -> Room | None:
        """Where the table hears of it, if it changes no conflict."""
        return None if self.table_wide else world.here

    def summary(self, world: World) -> str:
        """This move in a few words, to offer it to the GM. Override it where the fields are unreadable codes."""
        return ""


class AsCharacter(Request):
    """A request that a character's player makes, or a GM for them. `actor` 0 means the caller's own."""

    games: ClassVar[tuple[str, ...]] = ()
    undo_label: ClassVar[str] = "{actor}'s {action}"

    actor: int = 0

    def resolved(self, world: World) -> Self:
        super().resolved(world)
        if self.actor:
            self._authorize(world)
            return self
        own = own_characters(world, *self.games)
        if not own:
            raise self.no_character()
        reading = self._choose_reading(world, [self.but(actor=character.id) for character in own])
        chosen, may_be_announced = world.get(Character, reading.actor), isinstance(self, Move) and self.stands_alone
        if len(own) > 1 and may_be_announced and is_secret(world, chosen) and reading.allowed(world):
            raise Refusal(f"Only {chosen.name} can do that, who is secret. Do you mean them?", [(chosen.name, reading)])
        return reading

    def no_character(self) -> Refusal:
        if self.games:
            return Refusal(f"You have no character for that. Make one with /character create game:{self.games[0]}.")
        return Refusal("You have no character here yet. Take one with /character ready-made, or use /character create.")

    def _authorize(self, world: World) -> None:
        character = world.get(Character, self.actor)
        if character.owner != world.user and not world.is_gm:
            keeper = "the GM" if character.owner is None else world.table.name_of(character.owner)
            name = "That character" if is_secret_from_caller(world, character) else character.name
            raise Refusal(f"{name} is played by {keeper}. You can act only for your own characters.")

    def _choose_reading(self, world: World, readings: list[Self]) -> Self:
        """Choose the only allowed reading of an ambiguous request. If several are allowed, refuse and offer each."""
        if len(readings) > 1:
            readings = [reading for reading in readings if reading.allowed(world)] or readings[:1]
        if len(readings) > 1:
            offers = [(reading._choice_label(world), reading) for reading in readings[:MOST_OFFERS]]
            names = listing([name for name, _ in offers], "or")
            raise Refusal(f"Which do you mean: {names}? {self._how_to_choose(world, readings)}.", offers)
        return readings[0]

    def _choice_label(self, world: World) -> str:
        return name_of(world, self.actor)

    def _how_to_choose(self, world: World, readings: list[Self]) -> str:
        """Another way than the buttons, which a request with a long speech does not fit."""
        return "A command's as: option says which"


def _none_running_text(kinds: frozenset[str]) -> str:
    if kinds == registry.referees.keys():
        return "Nothing is running"
    referees = [registry.referees[kind] for kind in kinds]
    titles = {each.title if len(kinds) == 1 else registry.features[each.system].title for each in referees}
    return f"No game of {listing(sorted(titles), 'or')} is running"


def _what_to_do_instead(world: World, kinds: frozenset[str]) -> str:
    """Advise starting one only to a GM, and not while people are joining another here, such as its own casting."""
    for waiting in (world.get(Waiting, id_) for id_ in conflicts_here(world) if not is_shelved(world, id_)):
        conflict = conflict_of(world, waiting)
        if not conflict.has_begun and registry.referees[conflict.kind].can_be_joined:
            return f"“{conflict.topic()}” has yet to begin, and /help says what you can do"
    if not world.is_gm:
        return "/help says what you can do"
    referees = [referee for kind, referee in registry.referees.items() if kind in kinds]
    if len({referee.system for referee in referees}) > 1:
        return "/play starts a scene"
    return f"{referees[0].started_by or f'/{referees[0].system} start'} begins one"


class InConflict(AsCharacter, Generic[C]):
    """A request within a conflict of type `C`. `conflict` 0 means the one that the actor is in.

    Where `by` is not `MEMBER`, it is the caller's own request, and `actor` is at most a way to name the conflict.
    """

    expires: ClassVar[Expiry] = Expiry.WITH_UNDO
    # Whether a GM may make it as the actor `GM`, with no character.
    open_to_gm: ClassVar[bool] = False

    # Whether it can be made in a shelved conflict, and whether it prefers a shelved one when it names none.
    while_shelved: ClassVar[bool] = False
    seeks_shelved: ClassVar[bool] = False

    conflict_type: ClassVar[type] = Conflict

    conflict: int = 0

    def __class_getitem__(cls, conflict: Any) -> Any:
        """`Play[Hand]` is a class of its own, which remembers `Hand`."""
        made: Any = super().__class_getitem__(conflict)
        if isinstance(conflict, type):
            made.conflict_type = conflict
        return made

    def own_conflict(self) -> int:
        return self.conflict

    def conflict_in(self, world: World) -> C:
        return cast("C", conflict_of(world, world.get(Waiting, self.conflict)))

    def kinds(self) -> frozenset[str]:
        """The kinds of conflict in which it can be made."""
        referees = registry.referees.items()
        return frozenset(kind for kind, referee in referees if issubclass(referee.conflict, self.conflict_type))

    def resolved(self, world: World) -> Self:
        Request.resolved(self, world)
        conflicts = self.within_reach(world)
        if self.by is not Who.MEMBER:
            return self._choose_reading(world, [self.but(conflict=waiting.id) for waiting in conflicts])
        if self.actor > 0:
            self._authorize(world)
        seats = [
            (waiting, id_)
            for waiting in conflicts
            for id_ in waiting.cast
            if (id_ == self.actor if self.actor else world.get(Character, id_).is_played_by(world))
        ]
        if self.open_to_gm and world.is_gm and self.actor <= 0:
            seats += [(waiting, GM) for waiting in conflicts if waiting.awaits(GM) or not seats]
        if not seats:
            raise self._not_in_refusal(world, conflicts)
        seats = [(waiting, id_) for waiting, id_ in seats if waiting.awaits(id_)] or seats
        return self._choose_reading(world, [self.but(conflict=waiting.id, actor=id_) for waiting, id_ in seats])

    def within_reach(self, world: World) -> list[Waiting]:
        """The running conflicts that this request could mean. Refuses if there are none."""
        kinds = self.kinds()
        if self.conflict:
            waiting = world.find(Waiting, self.conflict)
            if waiting is None or waiting.conflict_kind not in kinds:
                raise Refusal("That conflict is over. /table status shows what is running.")
            return [waiting]
        conflicts = [waiting for waiting in world.all(Waiting) if waiting.conflict_kind in kinds]
        if not conflicts:
            raise Refusal(f"{_none_running_text(kinds)} here. {_what_to_do_instead(world, kinds)}.")
        here = conflicts_here(world) if world.is_in_a_room else []
        played_here = [waiting for waiting in conflicts if waiting.id in here]
        if self.actor > 0:
            if not any(self.actor in waiting.cast for waiting in conflicts):
                raise self._not_in_refusal(world, conflicts)
            conflicts = [waiting for waiting in conflicts if self.actor in waiting.cast]
        if any(waiting.id in here for waiting in conflicts):
            conflicts = [waiting for waiting in conflicts if waiting.id in here]
        elif has_had_a_conflict(world):
            if played_here:
                raise self._not_in_refusal(world, played_here)
            raise Refusal(f"{_none_running_text(kinds)} in this room. /table status shows what is playing, and where.")
        return [each for each in conflicts if is_shelved(world, each.id) is self.seeks_shelved] or conflicts

    def _not_in_refusal(self, world: World, conflicts: list[Waiting]) -> Refusal:
        if world.is_gm and self.actor <= 0:
            return Refusal("You have no NPC in that conflict. You can act for a player instead.")
        fault = f"{name_of(world, self.actor)} is not" if world.is_gm else "You have no character"
        with_room = [each for each in conflicts if registry.referees[each.conflict_kind].can_be_joined]
        if not with_room:
            return Refusal(f"{fault} in that conflict.")
        if world.is_gm:
            how = "/gm add brings them in."
        elif all(conflict_of(world, each).has_begun for each in with_room):
            how = registry.referees[with_room[0].conflict_kind].late_way_in
        else:
            how = "It has not begun, so you can still join in from its board."
        return Refusal(f"{fault} in that conflict. {how}")

    def _choice_label(self, world: World) -> str:
        topic = short_topic(world, self.conflict_in(world), 40)
        if self.by is not Who.MEMBER:
            return f"“{topic}”"
        several = sum(self.actor in waiting.cast for waiting in world.all(Waiting)) > 1
        return name_of(world, self.actor) + (f" in “{topic}”" if several else "")

    def _how_to_choose(self, world: World, readings: list[Self]) -> str:
        """Only the GM's commands that serve every system have a conflict: option."""
        if self.by is Who.GM and self.kinds() == registry.referees.keys():
            return "The command's conflict: option says which"
        casts = [[each.actor] if each.actor else world.get(Waiting, each.conflict).cast for each in readings]
        times_cast = Counter(id_ for ids in casts for id_ in ids)
        if all(any(times_cast[id_] == 1 for id_ in ids) for ids in casts):
            return super()._how_to_choose(world, readings)
        if len({channel_of(world, each.conflict) for each in readings}) == len(readings):
            return "The room where a command is typed says which"
        return "/hand has the buttons of each"

    def is_current(self, world: World, stamp: int) -> bool:
        waiting = world.find(Waiting, self.conflict)
        if waiting is None:
            return not self.conflict
        if self.expires is Expiry.WITH_UNDO:
            return stamp >= waiting.epoch or not isinstance(self, Move)
        if self.expires is Expiry.WITH_NEXT_MOVE:
            return stamp >= waiting.latest
        if self.by is Who.GM:
            return stamp >= waiting.since(GM)
        if self.actor:
            return stamp >= waiting.since(self.actor)
        # A board's button belongs to whoever presses it, so it lasts as long as any turn that it was made for.
        return any(t.decision is not None and not t.secret and stamp >= t.since for t in waiting.turns.values())


class Play(InConflict[C], Move, Generic[C]):
    """A character's move in a conflict."""

    expires = Expiry.WITH_TURN


class Ruling(InConflict[C], Move, Generic[C]):
    """The GM's move in a conflict. One that answers a prompt for `GM` sets `expires` to `WITH_TURN`."""

    by = Who.GM
    undo_label = "the GM's {action}"


class OfASystem(InConflict[Conflict]):
    """`system` narrows the search, for a system's own command."""

    system: str = ""

    def kinds(self) -> frozenset[str]:
        return kinds_of(self.system)


class ShowPanel(InConflict[Conflict], verb="panel"):
    """One character's private panel."""


def make(world: World, move: Move) -> None:
    """Make one move as part of another, which has already shown its authority."""
    move.check(world)
    with world.within(move.conflict) if isinstance(move, InConflict) else nullcontext():
        move.apply(world)
