"""The ledger and the who's who in a table's file. Characters are referred to by name, and no authors are kept."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from bot.engine import limits
from bot.engine.characters import Character
from bot.engine.memory import ledger
from bot.engine.memory.former_names import MOST_FORMER_NAMES, former_names, remember_name
from bot.engine.memory.ledger import Kind, LedgerEntry
from bot.engine.memory.presence import Presence
from bot.engine.names import fold_name
from bot.engine.prose import rewrite_parts
from bot.engine.world import World

MOST_ENTRIES = limits.LEDGER + limits.OUTSTANDING
ONE_LINE = AfterValidator(lambda text: " ".join(text.split()))
Name = Annotated[str, Field(max_length=limits.NAME), ONE_LINE]
Words = Annotated[str, Field(max_length=ledger.LONGEST), ONE_LINE]


class WrittenEntry(BaseModel):
    what: Kind
    text: Words
    cause: Words = ""
    about: list[Name] = Field(default_factory=list, max_length=limits.CHARACTERS)
    public: bool = False
    known_to: list[Name] = Field(default_factory=list, max_length=limits.CHARACTERS)
    day: int = Field(default=1, ge=1, le=limits.LAST_DAY)
    at: int = Field(default=0, ge=0, le=10**11)
    settled: bool = False


class Dossier(BaseModel):
    name: Name
    title: Name = ""
    known_for: Annotated[str, Field(max_length=limits.NOTE), ONE_LINE] = ""
    known: bool = False
    met: list[Name] = Field(default_factory=list, max_length=limits.CHARACTERS)
    secret: bool = False
    passing: bool = False
    formerly: list[Name] = Field(default_factory=list, max_length=MOST_FORMER_NAMES)


class Memories(BaseModel):
    ledger: list[WrittenEntry] = Field(default_factory=list, max_length=MOST_ENTRIES)
    who: list[Dossier] = Field(default_factory=list, max_length=limits.CHARACTERS)


def memories_of(world: World) -> Memories:
    everyone = world.all(Character)
    names = {character.id: str(character.name) for character in everyone}

    def by_name(ids: Iterable[int]) -> list[str]:
        return [names[id_] for id_ in ids if id_ in names]

    def role_of(_name: str, user: int) -> str:
        return "the GM" if user in world.table.gms else "a player"

    memories = Memories()
    for entry in world.all(LedgerEntry)[-MOST_ENTRIES:]:
        # An edit's cause names whoever made it.
        cause = rewrite_parts(entry.cause, role_of) if entry.what is Kind.EDIT else entry.cause
        words = {"text": str(entry.text), "cause": str(cause)}
        people = {"about": by_name(entry.about), "known_to": by_name(entry.known_to)}
        memories.ledger.append(WrittenEntry.model_validate(dict(entry) | words | people))
    for character in everyone:
        presence = world.find(Presence, character.id) or Presence()
        dossier = Dossier(
            name=names[character.id],
            title=str(presence.title),
            known_for=str(presence.known_for),
            # A player's character is imported as an NPC, and must stay known to everyone.
            known=presence.known or character.owner is not None,
            met=by_name(presence.met),
            secret=presence.secret and character.owner is None,
            passing=character.passing,
            formerly=list(map(str, former_names(world, character.id))),
        )
        if dossier != Dossier(name=dossier.name):
            memories.who.append(dossier)
    return memories


def import_memories(world: World, memories: Memories, ids: Mapping[str, int], new: set[int]) -> None:
    """Import the ledger and the who's who, leaving out ledger entries that the table already has.

    `ids` maps the file's folded names to characters here, and `new` holds the ids of those just imported.
    """

    def by_id(names: Iterable[str]) -> tuple[int, ...]:
        return tuple(ids[fold_name(name)] for name in names if fold_name(name) in ids)

    existing = {(entry.at, entry.what, " ".join(entry.text.split())) for entry in world.all(LedgerEntry)}
    for written in memories.ledger:
        if (written.at, written.what, written.text) not in existing:
            people = {"about": by_id(written.about), "known_to": by_id(written.known_to)}
            ledger.append(world, LedgerEntry.model_validate(dict(written) | people | {"imported": True}))
    for dossier in memories.who:
        if (id_ := ids.get(fold_name(dossier.name))) in new:
            world.put(Presence.model_validate(dict(dossier) | {"id": id_, "met": by_id(dossier.met)}))
            # The preview may have renamed them.
            for name in (*dossier.formerly, dossier.name):
                remember_name(world, world.get(Character, id_), name)
            if dossier.passing:
                world.put(world.get(Character, id_).but(passing=True))
