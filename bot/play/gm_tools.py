"""What is added to every system's GM panel: the moves suggested for NPCs, and the "GM tools" button."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from bot.engine.characters import Auto, Character
from bot.engine.conflicts import Conflict
from bot.engine.gm.autoplay import PlaySuggested, awaited_npcs
from bot.engine.moves import Move, Request, Who
from bot.engine.names import clipped
from bot.engine.referees import referee_of
from bot.engine.world import World
from bot.ui.controls import fits
from bot.ui.folding import PANEL_CONTROLS, controls_in, fold_into_menu
from bot.ui.markup import bold, lines
from bot.ui.parts import Button, Menu, Message, Option, Row, Style
from bot.ui.payloads import BUTTONS, OPTIONS, ROWS

# The fields of a move that hold a character's id.
_CHARACTER_FIELDS = ("target", "character")
# On a panel, not counting the "GM tools" button.
MOST_CONTROLS = PANEL_CONTROLS - 1


class ShowGmTools(Request, verb="gm.panel"):
    """The GM's tools for one conflict, or for the table."""

    by = Who.GM
    needs_journal = True

    conflict: int = 0


def _details(world: World, move: Move) -> Iterator[str]:
    for field, value in move.model_dump(mode="json", exclude_defaults=True, exclude={"actor", "conflict"}).items():
        name = field.replace("_", " ")
        if field in _CHARACTER_FIELDS and isinstance(value, int) and (target := world.find(Character, value)):
            yield target.name
        elif isinstance(value, bool):
            yield name if value else f"no {name}"
        elif isinstance(value, int):
            yield f"{name} {value}"
        elif value:
            yield clipped(" ".join(map(str, value)) if isinstance(value, list) else str(value), 40)


def describe_move(world: World, move: Move) -> str:
    if summary := move.summary(world):
        return summary
    action = move.verb.rpartition(".")[2].replace("-", " ").capitalize()
    details = ", ".join(_details(world, move))
    return f"{action} ({details})" if details else action


def suggested_moves(world: World, conflict: Conflict, npcs: list[Character]) -> Message:
    """A line and a control for each NPC. The control holds the move itself if it fits, so it plays what was shown."""
    said, choices = [], []
    for npc in npcs:
        move = referee_of(conflict).suggest(world, conflict, npc.id)
        said.append(f"💡 {bold(npc.name)}: {describe_move(world, move)}")
        choices.append(
            (f"Play {npc.name}'s move", move if fits(move) else PlaySuggested(conflict=conflict.id, actor=npc.id))
        )
    buttons = [Button(label, move, Style.GOOD) for label, move in choices]
    if len(npcs) < 2:
        return Message(lines(*said), [buttons])
    everyone = Button(
        "Play both" if len(npcs) == 2 else f"Play all {len(npcs)}", PlaySuggested(conflict=conflict.id), Style.GOOD
    )
    if len(npcs) == 2:
        return Message(lines(*said), [[*buttons, everyone]])
    return Message(lines(*said), [Menu("Play one NPC's move", [Option(*choice) for choice in choices]), [everyone]])


def _row_count(rows: list[Row]) -> int:
    return sum(ceil(len(row.options) / OPTIONS if isinstance(row, Menu) else len(row) / BUTTONS) for row in rows)


def with_tools(world: World, conflict: Conflict, shown: Message) -> Message:
    """The GM's panel with the NPCs' suggested moves and the "GM tools" button.

    NPCs that play themselves are included: one is still awaited only when it has paused, or after an undo.
    """
    offered = suggested_moves(
        world, conflict, [npc for npc in awaited_npcs(world, conflict) if npc.auto is not Auto.OFF]
    )
    own = fold_into_menu(shown.rows, MOST_CONTROLS - controls_in(offered.rows)) if offered.text else shown.rows
    rows: list[Row] = [row for row in (*offered.rows, *own) if row]
    if offered.text and _row_count(rows) > ROWS:
        # Merging the rows of buttons keeps the panel to one message, which can then update in place.
        buttons = [button for row in rows if not isinstance(row, Menu) for button in row]
        rows = [buttons, *(row for row in rows if isinstance(row, Menu))]
    tools = Button("GM tools", ShowGmTools(conflict=conflict.id))
    if rows and not isinstance(last := rows[-1], Menu) and len(last) % BUTTONS:
        rows[-1] = [*last, tools]
    elif _row_count(rows) < ROWS:
        rows.append([tools])
    return replace(shown, text=lines(shown.text, offered.text), rows=rows)
