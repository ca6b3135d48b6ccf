"""The /gm commands for the ledger, awards, bonuses, notes and the who's who."""

from collections.abc import Callable

from bot.engine import limits
from bot.engine.characters import Character, character_named
from bot.engine.memory.awards import Award, GiveBonus
from bot.engine.memory.ledger import Kind
from bot.engine.memory.notes import Note
from bot.engine.memory.visibility import SetPresence, Visibility
from bot.engine.moves import Request
from bot.engine.name_lists import split_names
from bot.engine.names import fold
from bot.engine.world import World
from bot.play.cog import any_character, character_list
from bot.play.options import SlashOption, command
from cogs.memory.court import ShowCourt
from cogs.memory.history import ShowHistory

PLAYERS = ("players", "the players", "party", "the party")
REASON = SlashOption("Why, in a few words")
NOTE_KINDS = (Kind.NOTE, Kind.WOUND, Kind.DEBT, Kind.APPOINTMENT, Kind.DEATH)
VISIBILITIES = {
    Visibility.KNOWN: "listed in /who and in menus",
    Visibility.UNKNOWN: "found only by their exact name, until they appear",
    Visibility.SECRET: "found by nothing, until they appear",
}


def _ids(world: World, typed: str) -> tuple[int, ...]:
    everyone = world.all(Character)
    ids = []
    for name in split_names(world, typed, limits.CHARACTERS):
        if fold(name) in PLAYERS and all(fold(each.name) != fold(name) for each in everyone):
            ids += [each.id for each in everyone if each.owner is not None]
        else:
            ids.append(character_named(world, name).id)
    return tuple(ids)


WHO = SlashOption(
    "A name, several with commas, or “players”", required=True, complete=character_list, name="character", find=_ids
)


def _ledger(character: str = "") -> Callable[[World], Request]:
    def ask(world: World) -> Request:
        court = ShowCourt().resolved(world)
        return ShowHistory(character=character_named(world, character).id) if character else court

    return ask


ledger_command = command(
    "ledger",
    "The whole court: everyone's numbers, debts and appointments, and what has happened",
    _ledger,
    character=SlashOption("One character's history", complete=any_character),
)
award_command = command(
    "award",
    "Change a number on one or more sheets, and record why",
    Award,
    characters=WHO,
    change=SlashOption("Such as: glory +0.3, honor -0.2", required=True),
    reason=REASON,
    public=SlashOption("Tell the table. Default: only their players", bool),
)
bonus_command = command(
    "bonus",
    "Reward good play on a character's next roll or card",
    GiveBonus,
    characters=WHO,
    bonus=SlashOption(
        "In their game's terms: +1k0, free raise, +2, a counter, +1 card. “none” takes it back", required=True
    ),
    reason=REASON,
    public=SlashOption("Tell the table. Default: yes, unless it is for an NPC", bool),
)
note_command = command(
    "note",
    "Record a wound, a debt, a death or anything else in the ledger",
    Note,
    text=SlashOption("What to record", required=True),
    characters=WHO.but(description="Whom it is about: a name, or several with commas", required=False),
    what=SlashOption(
        "A wound, a debt or an appointment stands until you settle it",
        choices={kind: kind.value for kind in NOTE_KINDS},
        name="kind",
    ),
    public=SlashOption("Tell the table. Default: only the GM knows", bool),
    players=SlashOption("Tell those characters' players", bool),
)
who_command = command(
    "who",
    "Make an NPC known or secret, and set what /who says of anyone",
    SetPresence,
    characters=WHO,
    visibility=SlashOption(
        "Whether the players know of them",
        choices={each: f"{each}: {meaning}" for each, meaning in VISIBILITIES.items()},
        name="show",
    ),
    title=SlashOption("Such as: Emerald Magistrate. “none” clears it"),
    known_for=SlashOption("What everyone knows of them. “none” clears it"),
)
