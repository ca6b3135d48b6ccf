"""Taking a person out of a table's state, at their own request."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum

from pydantic import BaseModel, Field

from bot.engine.characters import Character, any_sheet, characters_of, plays_any
from bot.engine.conflicts import Conflict
from bot.engine.events import Event
from bot.engine.gm.takeover import Claim
from bot.engine.memory.former_names import forget_callers_names
from bot.engine.memory.hooks import sign_imported_names, sign_old_phrases
from bot.engine.moves import Who
from bot.engine.names import fold
from bot.engine.privacy.redaction import BLOT, redacted, unmistakable, with_guessed_parts
from bot.engine.prose import Signed, parts_of, signed, with_prose_changed
from bot.engine.records import Stored
from bot.engine.refusal import Refusal
from bot.engine.roster import erase
from bot.engine.seating import Housekeeping, Left, replace_gms, unseat
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.registry import registry


class Forgotten(Event):
    gm_channel_unlinked: bool


def own_names(world: World) -> set[str]:
    table, user = world.table, world.user
    own = {character.name for character in characters_of(world, user)}
    return own | ({table.name_of(user)} if user in table.gms or user in table.seats else set())


def unshared_names(world: World, names: Iterable[str]) -> frozenset[str]:
    """The `names` that are neither a stat nor part of someone else's name."""
    table, user = world.table, world.user
    others = [character for character in world.all(Character) if character.owner != user]
    in_use = {table.name_of(id_) for id_ in (*table.gms, *table.seats) if id_ != user}
    for character in others:
        sheet = any_sheet(world, character)
        in_use.update([character.name, *sheet.ratings(), *sheet.layout.known])
    text = f" {' | '.join(map(fold, in_use))} "
    return frozenset(name for name in names if f" {fold(name)} " not in text)


def _typed_texts(value: object) -> Iterator[str]:
    """The unsigned free text in a record's fields. Enums are choices, and are left out."""
    if isinstance(value, BaseModel):
        value = [held for _, held in value]
    elif isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        yield from (text for each in value for text in _typed_texts(each))
    elif isinstance(value, str) and not isinstance(value, Enum) and not parts_of(value):
        yield value


def sheet_phrases(world: World) -> frozenset[str]:
    """Texts that only the caller's sheets hold, such as a Belief, each in a form that can mean nothing else."""
    if not characters_of(world, world.user):
        return frozenset()
    own, others = set[str](), set[str]()
    for character in world.all(Character):
        (own if character.owner == world.user else others).update(_typed_texts(any_sheet(world, character)))
    return frozenset(unmistakable(text) for text in own - others if text)


def is_sole_gm(world: World) -> bool:
    return list(world.table.gms) == [world.user]


class Forget(Housekeeping, verb="privacy.forget"):
    """`unsigned` is what the caller wrote under release 0.1.0, by conflict. `old_names` are those they took then."""

    by = Who.ANYONE
    heavy = True
    internal_only = True
    undo_label = "a deletion of someone's data"

    unsigned: dict[int, frozenset[str]] = Field(default_factory=dict)
    # They are no longer in the server, so they cannot hand the table over. A moderator can take it.
    has_left_server: bool = False
    old_names: frozenset[str] = frozenset()

    def check(self, world: World) -> None:
        if is_sole_gm(world) and not self.has_left_server:
            raise Refusal(f"You are the only GM of {world.table.name}. Use /table gm or /table close first.")

    def apply(self, world: World) -> None:
        unlinked = world.is_gm and world.table.gm_channel is not None
        sign_imported_names(world)
        named_in = {each.id for each in world.all(Waiting) if self.old_names and plays_any(world, each.cast)}
        _leave(world)
        forget_callers_names(world)
        sign_old_phrases(world, frozenset[str]().union(*self.unsigned.values()))
        for kind, model in registry.records.items():
            world.discard(model, world.user)
            for id_ in world.ids(model):
                if id_ in self.unsigned or id_ in named_in or str(world.user) in (world.text((kind, id_)) or ""):
                    self._blot_out(world, world.get(model, id_))
        world.events[:] = [
            (to, with_prose_changed(event, lambda text: redacted(text, world.user))) for to, event in world.events
        ]
        world.emit(Forgotten(unlinked))

    def _with_authors(self, world: World, record: Stored, text: Signed) -> str:
        if text.parts:
            return text
        if text in self.unsigned.get(record.id, ()):
            return signed(text, world.user)
        return with_guessed_parts(text, world.user, self.old_names if isinstance(record, Conflict) else ())

    def _blot_out(self, world: World, record: Stored) -> None:
        """Replace the caller's words in the record. Each text gets its own blot, so that two factions still differ."""
        blots: dict[str, str] = {}

        def blotted(text: Signed) -> str:
            blot = blots.get(text) or BLOT + "█" * (len(blots) + lengths_used)
            result = redacted(guessed := self._with_authors(world, record, text), world.user, blot)
            if result is guessed:
                return text
            blots[text] = blot
            return result

        lengths_used = max((len(run) - len(BLOT) + 1 for run in re.findall(f"{BLOT}+", record.dump())), default=0)
        world.put(with_prose_changed(record, blotted))


def _leave(world: World) -> None:
    user = world.user
    own = [character.id for character in characters_of(world, user)]
    if user in world.table.seats:
        unseat(world, user)
        # Drop the `Left` event, which would say that the GM keeps their characters.
        world.events[:] = [told for told in world.events if not isinstance(told[1], Left)]
    for id_ in own:
        erase(world, world.get(Character, id_))
    for character in world.all(Character):
        if character.offered_to == user:
            world.put(character.but(offered_to=None))
    if user in world.table.invited:
        world.put(world.table.but(invited={id_: name for id_, name in world.table.invited.items() if id_ != user}))
    if world.is_gm:
        # Unlink the GM channel: they can usually still read it, and its privacy check would now miss them.
        replace_gms(world, {id_: name for id_, name in world.table.gms.items() if id_ != user}, None)
    if claim := world.find(Claim):
        world.put(claim.but(gms=tuple(gm for gm in claim.gms if gm != user)))
        if claim.user == user:
            world.delete(claim)
