"""What the campaign keeps when a character is renamed, and forgets when one is removed."""

from collections.abc import Collection, Iterator

from bot.engine.characters import Character, characters_of
from bot.engine.hooks import TableHooks
from bot.engine.memory.former_names import FormerNames, former_names, remember_name
from bot.engine.memory.ledger import LedgerEntry
from bot.engine.memory.presence import Presence
from bot.engine.memory.proposals import Proposal
from bot.engine.memory.reading import stored_entries
from bot.engine.names import counted
from bot.engine.privacy.redaction import unmistakable, with_guessed_parts
from bot.engine.prose import parts_of, signed
from bot.engine.world import World


class MemoryHooks(TableHooks):
    def left_out_of_export(self, world: World) -> Iterator[str]:
        if waiting := len(world.ids(Proposal)):
            yield f"The changes that wait for approval, to {counted(waiting, 'sheet')}. /gm ledger shows them."

    def player_left(self, world: World, user: int) -> None:
        for proposal in world.all(Proposal):
            if proposal.user == user:
                world.delete(proposal)

    def character_renamed(self, world: World, character: Character, old_name: str) -> None:
        """Keep the old name, unless it is an NPC's, whose disguise must hold even if a player takes them on."""
        if character.owner is None:
            world.discard(FormerNames, character.id)
        else:
            remember_name(world, character, old_name)

    def character_removed(self, world: World, character: Character) -> None:
        """Delete their records, and the entries that are private and about them alone."""
        for entry in stored_entries(world, character.id):
            if entry.about == (character.id,) and not entry.public:
                world.delete(entry)
        world.discard(Presence, character.id)
        world.discard(Proposal, character.id)
        world.discard(FormerNames, character.id)


def sign_imported_names(world: World) -> None:
    """Sign the names of the caller's characters in imported ledger entries, so that /privacy finds them."""
    for character in characters_of(world, world.user):
        names = [character.name, *former_names(world, character.id)]
        for entry in stored_entries(world, character.id):
            if entry.imported:
                entry.text = with_guessed_parts(entry.text, world.user, names)
                entry.cause = with_guessed_parts(entry.cause, world.user, names)


def sign_old_phrases(world: World, written: Collection[str]) -> None:
    """Sign the caller's phrases in the ledger. A conflict begun under release 0.1.0 puts them there unsigned."""
    if not written:
        return
    phrases = [unmistakable(text) for text in written]
    for entry in world.all(LedgerEntry):
        entry.text = with_guessed_parts(entry.text, world.user, phrases)
        if entry.cause in written and not parts_of(entry.cause):
            entry.cause = signed(entry.cause, world.user)
