"""Taking a person out of a table's state, at their own request."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from bot.engine.characters import GAMES, Character
from bot.engine.desk.takeover import Claim
from bot.engine.events import Event
from bot.engine.moves import Who
from bot.engine.privacy.authorship import people
from bot.engine.privacy.redaction import DISTINCTIVE, Redactor
from bot.engine.records import KINDS, Record, Stored
from bot.engine.refusal import Refusal
from bot.engine.roster import character_records, erase
from bot.engine.seating import Housekeeping, Left, replace_gms, unseat
from bot.engine.world import World

# Shorter values in a conflict are codes, such as a card's, whatever someone has called themselves.
SHORTEST_TEXT = 3


@dataclass(frozen=True)
class Forgotten(Event):
    gm_channel_unlinked: bool


def own_names(world: World) -> set[str]:
    own = {character.name for character in world.all(Character) if character.owner == world.user}
    return own | {name for user, name in people(world.table) if user == world.user}


def others_names(world: World) -> set[str]:
    others = {character.name for character in world.all(Character) if character.owner != world.user}
    return others | {name for user, name in people(world.table) if user != world.user}


def is_sole_gm(world: World) -> bool:
    return list(world.table.gms) == [world.user]


class Forget(Housekeeping, verb="privacy.forget"):
    """`names` and `written` are all that the log knows to be the caller's."""

    by = Who.ANYONE
    heavy = True
    vouched_for = True

    names: tuple[str, ...] = ()
    written: tuple[str, ...] = ()

    def check(self, world: World) -> None:
        if is_sole_gm(world):
            raise Refusal(f"You are the only GM of {world.table.name}. Use /table gm or /table close first.")

    def apply(self, world: World) -> None:
        unlinked = world.is_gm and world.table.gm_channel is not None
        _leave(world)
        for kind, model in KINDS.items():
            if world.text((kind, world.user)) is not None:
                world.delete(world.get(model, world.user))
        self._redact(world)
        world.emit(Forgotten(unlinked))

    def _redact(self, world: World) -> None:
        """A sheet can name their character, or hold their words as a Belief. A conflict can quote anything."""
        spared, long = others_names(world), [text for text in self.written if len(text) >= DISTINCTIVE and " " in text]
        sentences = Redactor(world.user, (), long, spared)
        on_sheets = Redactor(world.user, self.names, long, spared)
        everything = Redactor(world.user, self.names, self.written, spared)

        def in_play(text: str) -> str:
            return everything(text) if len(text) >= SHORTEST_TEXT else text

        on_characters = {*GAMES.values(), *character_records().values()}
        for model in KINDS.values():
            for record in world.all(model) if issubclass(model, Record) else ():
                if not _rewrite(world, record, on_sheets if model in on_characters else in_play, sentences):
                    _rewrite(world, record, sentences, sentences)


def _leave(world: World) -> None:
    user = world.user
    own = [character.id for character in world.all(Character) if character.owner == user]
    if user in world.table.seats:
        unseat(world, user)
        # It would say that the GM keeps their characters.
        world.events[:] = [told for told in world.events if not isinstance(told[1], Left)]
    for id_ in own:
        erase(world, world.get(Character, id_))
    for character in world.all(Character):
        if character.offered_to == user:
            world.put(character.but(offered_to=None))
    if world.is_gm:
        # They can usually still read the GM channel, and would now escape its check.
        replace_gms(world, {id_: name for id_, name in world.table.gms.items() if id_ != user}, None)
    if claim := world.find(Claim):
        world.put(claim.but(gms=tuple(gm for gm in claim.gms if gm != user)))
        if claim.user == user:
            world.delete(claim)


def _rewrite(world: World, record: Stored, values: Callable[[str], str], keys: Callable[[str], str]) -> bool:
    """False if a name was also a word that the record's rules depend on, and so nothing was changed."""

    def redacted(value: object, redact: Callable[[str], str] = values) -> object:
        if isinstance(value, dict):
            return {redacted(key, keys): redacted(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return (list if isinstance(value, list) else tuple)(map(redacted, value))
        # An enum's member is a str too, and is nobody's words.
        return redact(value) if type(value) is str else value

    data = record.model_dump()
    with suppress(ValidationError):
        if (changed := redacted(data)) != data:
            world.put(record.model_validate(changed))
        return True
    return False
