"""Giving a character to another player, or to the GM."""

import re
from collections.abc import Iterator

from bot.engine import personal
from bot.engine.absence.clocks import keep_date_in_force
from bot.engine.absence.orders import drop_orders
from bot.engine.characters import Auto, Character, any_sheet, is_secret
from bot.engine.conflicts import conflict_of
from bot.engine.events import CALLER, Event
from bot.engine.hooks import all_hands, resend_changed_hands
from bot.engine.moves import Caution, Who
from bot.engine.names import fold, short_listing
from bot.engine.refusal import Refusal
from bot.engine.rooms import is_shelved
from bot.engine.roster import sheet_event
from bot.engine.seating import Housekeeping, Welcomed, seat
from bot.engine.sheet_moves import SheetRequest
from bot.engine.waiting import Waiting
from bot.engine.world import World

# As `Character.offered_to`: the character is on offer to whoever accepts first.
VOLUNTEER = -1


class CharacterOffered(Event):
    character: int
    name: str
    user: int


class HandedOver(Event):
    name: str
    player: str | None


def _reopen_decisions(world: World, character: int) -> None:
    """Reopen the character's open decisions, so that their new keeper is prompted and gets the full time."""
    for waiting in world.all(Waiting):
        if waiting.awaits(character) and not is_shelved(world, waiting.id):
            keep_date_in_force(world, waiting.id)
            world.put(waiting.but(turns={id_: turn for id_, turn in waiting.turns.items() if id_ != character}))
            # Read the conflict, since a move opens decisions only in the conflicts that it has read.
            conflict_of(world, waiting)


def hand_over(world: World, character: Character, owner: int | None) -> None:
    hands_before = all_hands(world)
    drop_orders(world, character)
    character = world.put(character.but(owner=owner, offered_to=None, auto=Auto.OFF, passing=False))
    world.emit(HandedOver(character.name, character.player_name(world)))
    resend_changed_hands(world, hands_before)
    _reopen_decisions(world, character.id)
    if owner == world.user and not world.is_gm:
        personal.claim_records(world, character.id, world.user)


def _secrets_given_away(world: World, character: Character) -> Iterator[str]:
    """Warnings for the GM who offers an NPC to a player."""
    if character.owner is not None:
        return
    if is_secret(world, character):
        yield f"{character.name} is secret, and an offer names them to the whole table."
    sheet = fold(" ".join(text for _, text in any_sheet(world, character).full_description()))
    secret = (each.name for each in world.all(Character) if each.id != character.id and is_secret(world, each))
    if named := [name for name in secret if re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", sheet)]:
        names = short_listing(named, 5)
        yield f"{character.name}'s sheet names {names}, whom you keep secret. Its player would read that."


class Give(SheetRequest, Housekeeping, verb="character.give"):
    """Offer a character to someone, who must accept. Given to a GM or to nobody, it is an NPC at once."""

    user: int = 0
    even_if_secret: bool = False

    def caution(self, world: World) -> Caution | None:
        character = world.get(Character, self.character)
        if character.owner is None or self.user not in (0, *world.table.gms):
            return None
        player = world.table.name_of(character.owner)
        cost = f"{player} would lose {character.name}, and the GM would see all that they hold."
        return Caution(f"{cost} Undo does not revert that.", f"Take {character.name}")

    def apply(self, world: World) -> None:
        character = world.get(Character, self.character)
        owner = None if self.user in (0, *world.table.gms) else self.user
        if owner == character.owner:
            if character.offered_to is None:
                raise Refusal(f"{character.name} is already theirs. Name the player who should have them.")
            world.emit(sheet_event(world, world.put(character.but(offered_to=None))), CALLER)
        elif owner is None:
            hand_over(world, character, None)
        elif not self.even_if_secret and (secrets := " ".join(_secrets_given_away(world, character))):
            raise Refusal(secrets, [("Offer anyway", self.but(even_if_secret=True))])
        else:
            world.put(character.but(offered_to=owner))
            world.emit(CharacterOffered(character.id, character.name, owner))


class Accept(Housekeeping, verb="character.accept"):
    by = Who.ANYONE
    undo_label = "a character's handover"

    character: int

    def check(self, world: World) -> None:
        character = world.get(Character, self.character)
        may_volunteer = not world.is_gm and character.owner != world.user
        if character.offered_to != world.user and not (character.offered_to == VOLUNTEER and may_volunteer):
            raise Refusal(f"{character.name} is not on offer to you. The GM can use /character give.")

    def apply(self, world: World) -> None:
        if seat(world):
            world.emit(Welcomed(), CALLER)
        hand_over(world, world.get(Character, self.character), world.user)
        world.emit(sheet_event(world, world.get(Character, self.character)), CALLER)
