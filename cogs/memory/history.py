"""The ledger's entries, for one character or for the whole table."""

from itertools import islice

from bot.engine.characters import Character, any_sheet, known_characters
from bot.engine.memory import reading
from bot.engine.memory.ledger import Kind, LedgerEntry
from bot.engine.memory.notes import SettleEntry
from bot.engine.memory.proposals import Proposal
from bot.engine.memory.switches import FlipSwitch, key_of
from bot.engine.moves import Request
from bot.engine.names import clipped
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.ui.markup import bold, heading, lines, small
from bot.ui.paging import page_buttons
from bot.ui.parts import Button, Menu, Message, Option, Row, Style
from bot.ui.presenting import shows
from cogs.memory.phrases import MARKS, entry_lines

PAGE = 8
ENTRIES_UNDER_A_SHEET = 4


class ShowHistory(Request, verb="ledger.history"):
    """Anyone may ask, and is shown the entries that they may read. `character` 0 is the whole table."""

    character: int = 0
    page: int = 0
    outstanding: bool = False

    def check(self, world: World) -> None:
        if self.character:
            require_known(world, self.character)


def require_known(world: World, character: int) -> None:
    if all(each.id != character for each in known_characters(world)):
        raise Refusal("There is no such character here. /who lists those that you know of.")


@shows
def show_history(request: ShowHistory, world: World) -> Message:
    page, about = min(max(request.page, 0), 1000), request.character
    found = reading.entries(world, about, outstanding=request.outstanding)
    entries = list(islice(found, page * PAGE, (page + 1) * PAGE))
    has_more = next(found, None) is not None
    to_come = [] if page else [f"{MARKS[Kind.APPOINTMENT]} {text}" for _, text in reading.appointments(world, about)]
    title = "What stands" if request.outstanding else "The ledger"
    standing = ""
    if about:
        character = world.get(Character, about)
        title = f"{title}: {character.name}"
        if world.sees_gm_secrets or character.owner == world.user:
            standing = clipped(standing_line(world, character), 600)
    text = lines(
        heading(title),
        small(standing),
        *to_come,
        *map(entry_lines, entries),
        None if entries or to_come else "Nothing is recorded here yet. Results, awards and notes will be.",
    )
    buttons = page_buttons(request, page, has_more=has_more)
    return Message(text, [buttons, *(_gm_menus(entries) if world.sees_gm_secrets else ())])


def standing_line(world: World, character: Character) -> str:
    sheet = any_sheet(world, character)
    best = sorted(sheet.ratings().items(), key=lambda pair: -pair[1])[:4]
    numbers = sheet.standing() or {name: str(rating) for name, rating in best}
    waiting = [f"next {sheet.bonus_terms.occasion} {sheet.bonus_terms.amount(bonus)}" for bonus in sheet.rewards]
    return " · ".join([*(f"{name} {value}" for name, value in numbers.items()), *waiting])


def _gm_menus(entries: list[LedgerEntry]) -> list[Row]:
    def option(entry: LedgerEntry, *, strike: bool) -> Option:
        return Option(clipped(entry.text, 80), SettleEntry(entry=entry.id, strike=strike), f"Day {entry.day}")

    return [
        Menu("Settle…", [option(entry, strike=False) for entry in entries if entry.is_outstanding]),
        Menu("Strike out…", [option(entry, strike=True) for entry in entries]),
    ]


def below_the_sheet(world: World, character: Character) -> Message | None:
    """What goes under a sheet: its unsettled and latest ledger entries, and its switches."""
    outstanding = list(islice(reading.entries(world, character.id, outstanding=True), ENTRIES_UNDER_A_SHEET))
    latest = list(islice(reading.entries(world, character.id), ENTRIES_UNDER_A_SHEET))
    entries = outstanding + [entry for entry in latest if entry not in outstanding]
    to_come = [f"{MARKS[Kind.APPOINTMENT]} {text}" for _, text in reading.appointments(world, character.id)]
    proposal = world.find(Proposal, character.id)
    text = lines(
        small("A change is waiting for the GM's approval.") if proposal and proposal.user == character.owner else None,
        bold("In the ledger") if entries or to_come else None,
        *to_come,
        *(entry_lines(entry, 200) for entry in entries),
    )
    switches = {key_of(each): each for each in any_sheet(world, character).bonuses if each.switched_on is not None}
    buttons = [
        Button(
            f"Switch {'off' if bonus.switched_on else 'on'} {bonus.name}",
            FlipSwitch(character=character.id, key=key, is_on=not bonus.switched_on),
            Style.GOOD if bonus.switched_on else Style.PLAIN,
        )
        for key, bonus in switches.items()
    ]
    if entries:
        buttons.append(Button("History", ShowHistory(character=character.id)))
    return Message(text, [buttons]) if text or buttons else None
