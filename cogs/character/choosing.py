"""Which character a /character command means."""

from collections.abc import Callable

from bot.engine.characters import character_named, own_characters
from bot.engine.moves import Request
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.ui.controls import fits
from cogs.character.pasting import OpenPaste
from cogs.character.previews import ShowReady

MOST_BUTTONS = 10


def chosen_character(world: World, name: str, offer: Callable[[int], Request] | None = None) -> int:
    """The id of the named character, or else of the caller's only one.

    If they have several, it refuses with a button for each, whose request is `offer(id)`.
    """
    if name:
        return character_named(world, name).id
    own = own_characters(world)
    if not own:
        ways = [("Take a ready-made one", ShowReady()), ("Paste a stat block", OpenPaste())]
        raise Refusal("You have no character here yet. /character create makes one from a line of stats.", ways)
    if len(own) == 1:
        return own[0].id
    offers = [(character.name, offer(character.id)) for character in own] if offer else []
    if 0 < len(offers) <= MOST_BUTTONS and all(fits(request) for _, request in offers):
        raise Refusal("Which character?", offers)
    raise Refusal("You have several characters. Use the command again, and choose one in its “name” option.")
