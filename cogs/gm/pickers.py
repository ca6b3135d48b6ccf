"""The second step of the panel's tools: choosing whom or what, and the forms that follow."""

from collections.abc import Callable
from enum import StrEnum

from bot.engine.characters import Auto, Character, name_of
from bot.engine.conflicts import Conflict
from bot.engine.gm.autoplay import SetAuto
from bot.engine.gm.corrections import Correct, numbers_in_play
from bot.engine.gm.interventions import Admit, End, Withdraw
from bot.engine.handover import VOLUNTEER, Give
from bot.engine.moves import InConflict, Request, Who
from bot.engine.world import World
from bot.play.gm_tools import ShowGmTools
from bot.registry import registry
from bot.ui.markup import bold, code, lines, small
from bot.ui.paging import Paging
from bot.ui.parts import Button, Form, Menu, Message, Option, Style, Text
from bot.ui.payloads import OPTIONS
from bot.ui.presenting import shows
from cogs.gm.words import AUTO_MODES

PAGE_SIZE = 3 * OPTIONS


class Tool(StrEnum):
    ADD = "Add"
    REMOVE = "Remove"
    HAND_OVER = "Hand over"
    AUTO = "Auto"


class Pick(InConflict[Conflict], verb="gm.pick"):
    by = Who.GM

    tool: Tool = Tool.ADD
    page: int = 0


class PickNumber(Request, verb="gm.numbers"):
    """List a conflict's numbers and the table's lasting ones. With no conflict, list all."""

    by = Who.GM

    conflict: int = 0
    page: int = 0


class PickPlayer(Request, verb="gm.players"):
    by = Who.GM

    character: int
    conflict: int


class AskToEnd(InConflict[Conflict], verb="gm.ending"):
    by = Who.GM


def played_by(world: World, character: Character) -> str:
    return character.player_name(world) or ("NPC" if character.auto is Auto.OFF else f"NPC, auto {character.auto}")


def cast_of(world: World, conflict: Conflict) -> list[Character]:
    return [world.get(Character, id_) for id_ in conflict.cast()]


def _add_options(world: World, conflict: Conflict) -> list[Option]:
    cast = set(conflict.cast())
    outside = sorted((c for c in world.all(Character) if c.id not in cast), key=lambda c: (c.owner is None, c.name))
    return [
        Option(
            c.name,
            Admit(conflict=conflict.id, character=c.id),
            f"{played_by(world, c)} · {registry.sheets[c.game].title}",
            form=True,
        )
        for c in outside
    ]


def _remove_options(world: World, conflict: Conflict) -> list[Option]:
    return [
        Option(c.name, Withdraw(conflict=conflict.id, actor=c.id), played_by(world, c))
        for c in cast_of(world, conflict)
    ]


def _hand_over_options(world: World, conflict: Conflict) -> list[Option]:
    return [
        Option(c.name, PickPlayer(character=c.id, conflict=conflict.id), played_by(world, c))
        for c in cast_of(world, conflict)
    ]


def _auto_options(world: World, conflict: Conflict) -> list[Option]:
    npcs = [c for c in cast_of(world, conflict) if c.owner is None]
    everyone = [
        Option(f"All NPCs here: {mode}", SetAuto(mode=mode, conflict=conflict.id), meaning)
        for mode, meaning in AUTO_MODES.items()
    ]
    each = [
        Option(f"{npc.name}: {mode}", SetAuto(mode=mode, characters=(npc.id,)), meaning)
        for npc in npcs
        for mode, meaning in AUTO_MODES.items()
        if mode is not npc.auto
    ]
    return everyone + each if len(npcs) > 1 else each


_TOOLS: dict[Tool, tuple[str, Callable[[World, Conflict], list[Option]], str]] = {
    Tool.ADD: ("Who comes in?", _add_options, "Every character is in it already. /character create makes another."),
    Tool.REMOVE: ("Who is taken out?", _remove_options, "Nobody is in it yet."),
    Tool.HAND_OVER: ("Whose player changes?", _hand_over_options, "Nobody is in it yet."),
    Tool.AUTO: ("Who plays the NPCs?", _auto_options, "No NPC is in it."),
}


def _paged_menu(question: str, options: list[Option], request: Pick | PickNumber) -> Message:
    page = Paging(options, PAGE_SIZE, request, request.page)
    back = Button("Back", ShowGmTools(conflict=request.conflict))
    return Message(question, [Menu(question, page.shown), [back, *page.buttons]])


@shows
def show_pick(request: Pick, world: World) -> Message:
    question, list_options, if_empty = _TOOLS[request.tool]
    options = list_options(world, request.conflict_in(world))
    return _paged_menu(question if options else if_empty, options, request)


@shows
def show_pick_number(request: PickNumber, world: World) -> Message:
    options = [
        Option(each.title, Correct(key=each.key), f"Now {each.number.value}", form=True)
        for each in numbers_in_play(world)
        if not request.conflict or each.conflict in (0, request.conflict)
    ]
    return _paged_menu("Which number is wrong?", options, request)


@shows
def show_pick_player(request: PickPlayer, world: World) -> Message:
    character, table = world.get(Character, request.character), world.table
    options = [
        Option(seat.name, Give(character=character.id, user=user), "They are asked to accept")
        for user, seat in table.seats.items()
        if user != character.owner and user not in table.gms
    ]
    anyone = Give(character=character.id, user=VOLUNTEER)
    options.append(Option("Whoever volunteers", anyone, "Asks the channel. They need no seat yet"))
    if character.owner is not None:
        options.insert(0, Option("The GM", Give(character=character.id), "As an NPC, at once"))
    return Message(
        lines(
            f"Who takes {bold(character.name)}, with all that they hold?",
            small(f"{code('/character give')} asks someone by name, with or without a seat."),
        ),
        [Menu("Who takes them?", options), [Button("Back", ShowGmTools(conflict=request.conflict))]],
    )


@shows
def show_ask_to_end(request: AskToEnd, world: World) -> Message:
    end = Button("End it", End(conflict=request.conflict), Style.DANGER, sure=True)
    return Message(
        f"End “{request.conflict_in(world).topic()}” as it stands?",
        [[end, Button("Back", ShowGmTools(conflict=request.conflict))]],
    )


@shows
def show_admit(move: Admit, world: World) -> Form:
    detail = Text("detail", "Rating, faction or side", required=False, description="Only where the system needs one")
    return Form(f"Bring in {name_of(world, move.character)}", move, [detail])


@shows
def show_correct(move: Correct, world: World) -> Form:
    listed = move.listed(world)
    number = listed.number
    hint = f"From {number.low:,} to {number.high:,}. The table is {'told' if number.public else 'not told'}."
    return Form("Correct a number", move, [Text("value", listed.title, str(number.value), most=10, description=hint)])
