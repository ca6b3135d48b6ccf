"""/gm panel: where play stands, and a control for everything that the GM can do about it."""

from collections.abc import Iterable

from bot.delivery.outbox import to_room
from bot.engine.absence.away import absence_of
from bot.engine.characters import Auto, name_of
from bot.engine.conflicts import Conflict, running
from bot.engine.forecast import ShowForecast
from bot.engine.gm.autoplay import PlaySuggested, SetAuto, awaited_npcs
from bot.engine.gm.game_time import PassTime
from bot.engine.gm.interventions import Advance, Skip
from bot.engine.gm.practice import known_prompts
from bot.engine.gm.shelving import Resume, Shelve
from bot.engine.gm.takeover import Claimed, pending_claim
from bot.engine.hooks import Span
from bot.engine.moves import Request, ShowPanel, Who
from bot.engine.names import clipped, counted, short_listing
from bot.engine.referees import Prompt, referee_of
from bot.engine.rooms import channel_of, is_shelved, rooms_in_use
from bot.engine.table import Calendar
from bot.engine.undo import Redo, Undo, last_move
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World
from bot.play.boards import SHELVED, ShowHand, gm_panel, time_left
from bot.play.context import InteractionContext, undelivered_pages
from bot.play.gm_tools import ShowGmTools
from bot.play.presses import handles
from bot.registry import registry
from bot.ui.markup import ago, bold, channel, code, heading, lines, small
from bot.ui.parts import Button, Menu, Message, Option, Style, allowed, allowed_options
from bot.ui.presenting import shows, word_event
from cogs.gm.pickers import AskToEnd, Pick, PickNumber, Tool, cast_of, played_by

PANELS_AT_ONCE = 3
_TOOL_HINTS = {
    Tool.ADD: "Bring a character in",
    Tool.REMOVE: "Take a character out",
    Tool.HAND_OVER: "Give a character to another player, or to yourself",
    Tool.AUTO: "Have me offer or make the NPCs' moves",
}


class ShowOverview(Request, verb="gm.overview"):
    by = Who.GM
    needs_journal = True


@handles
async def handle_gm_tools(request: ShowGmTools, context: InteractionContext) -> None:
    """Show the panel, and then any undelivered messages and stuck rooms, which only the outbox knows of."""
    answer = await context.run(request)
    if answer.request is None:
        return
    courier, held = context.services.courier, await context.held_messages()
    if await context.reply.send(undelivered_pages(held)):
        courier.outbox.drop_held(held)
    world = await context.world()
    backlogs = {
        room: courier.outbox.backlog(context.table_id, to_room(room)) for room in (0, *sorted(rooms_in_use(world)))
    }
    stuck = [
        lines(
            f"📬 {counted(waiting, 'message')} still to reach {channel(room or world.table.channel)}. "
            "I am trying again now.",
            small(f"If it lasts, check my permissions there, or use {code('/gm move' if room else '/table move')}."),
        )
        for room, waiting in backlogs.items()
        if waiting
    ]
    if stuck:
        await context.say(Message(lines(*stuck)), in_place=False)
        courier.retry_now(context.table_id)


@handles
async def handle_set_auto(move: SetAuto, context: InteractionContext) -> None:
    """Set the mode. If it is `offer`, show at once the GM's panel of each conflict that awaits such an NPC."""
    answer = await context.run(move)
    if answer.request is not None and move.mode is Auto.OFFER:
        world = await context.world()
        offering = [c for c in running(world) if any(npc.auto is Auto.OFFER for npc in awaited_npcs(world, c))]
        await context.say(*(gm_panel(world, conflict) for conflict in offering[:PANELS_AT_ONCE]), in_place=False)


def _name(world: World, actor: int) -> str:
    return "You" if actor == GM else name_of(world, actor)


def _awaited_lines(world: World, conflict: Conflict, most: int) -> list[str]:
    """A line for each task, timed from whoever has been awaited for it longest."""
    if is_shelved(world, conflict.id):
        return [SHELVED]
    turns = world.get(Waiting, conflict.id).turns
    by_task: dict[tuple[str, bool], list[Prompt]] = {}
    for prompt in known_prompts(world, conflict):
        by_task.setdefault((prompt.task, prompt.secret), []).append(prompt)
    found = []
    for (task, secret), prompts in by_task.items():
        since = min((turns[p.actor].opened_at for p in prompts if p.actor in turns), default=world.now)
        names = short_listing([bold(_name(world, prompt.actor)) for prompt in prompts], most)
        found.append(f"▸ {names} {task}{' (in secret)' if secret else ''} · asked {ago(since)}")
    return [*found, time_left(world, conflict.id, (prompt.actor for group in by_task.values() for prompt in group))]


def _title(world: World, conflict: Conflict, most: int) -> str:
    emoji, room = registry.presenters[conflict.kind].emoji, channel_of(world, conflict.id)
    where = f" · {channel(room)}" if room else ""
    return f"{emoji} {bold(referee_of(conflict).title)}: {clipped(conflict.topic(), most)}{where}"


def _absence_lines(world: World) -> list[str]:
    found = ((seat.name, absence_of(world, user)) for user, seat in world.table.seats.items())
    return [small(f"🌙 {name} is away, and back {ago(absence.until)}") for name, absence in found if absence]


def _undo_buttons(world: World, conflict: int) -> list[Button]:
    last = last_move(world, conflict, anywhere=True)
    buttons = [Button(f"Undo {clipped(last.label, 35)}", Undo(conflict=conflict, first=last.position))] if last else []
    undone_at = max((entry.undone for entry in world.journal), default=0)
    if undone_at and all(entry.serial < undone_at for entry in world.journal):
        buttons.append(Button("Redo", Redo()))
    return buttons


def _more_tools(world: World, id_: int) -> Menu:
    forecast = Option("Forecast", ShowForecast(conflict=id_), "Who is likely to win, and at what cost")
    shelve = [] if is_shelved(world, id_) else [Option("Shelve", Shelve(conflict=id_), "Pause it until you resume")]
    options = [
        *(Option(tool, Pick(conflict=id_, tool=tool), hint) for tool, hint in _TOOL_HINTS.items()),
        Option("Correct", PickNumber(conflict=id_), "Change any number"),
        *allowed_options(world, forecast),
        Option("Whole table", ShowOverview(), "Other conflicts, and passing time"),
        *shelve,
        Option("End conflict", AskToEnd(conflict=id_), "You are asked first"),
    ]
    return Menu("More tools", options)


def _skip_button(world: World, conflict: Conflict) -> Button:
    skip, known = Skip(conflict=conflict.id), known_prompts(world, conflict)
    prompts = [prompt for prompt in skip.prompts(world) if prompt in known]
    names = [_name(world, actor) for actor in _actors(prompts) if actor != GM]
    if not names:
        label = next((prompt.if_skipped for prompt in prompts), "Move on")
    elif len(names) == 1:
        label = f"Skip {names[0]}"
    else:
        label = "Skip both" if len(names) == 2 else f"Skip all {len(names)}"
    return Button(label, skip, Style.PRIMARY)


def _actors(prompts: Iterable[Prompt]) -> list[int]:
    return list(dict.fromkeys(prompt.actor for prompt in prompts))


def _conflict_tools(world: World, conflict: Conflict) -> Message:
    id_, cast = conflict.id, cast_of(world, conflict)
    awaited = _actors(known_prompts(world, conflict))
    moves = allowed(world, _skip_button(world, conflict), Button("Play for the NPCs", PlaySuggested(conflict=id_)))
    if conflict.has_begun:
        moves += allowed(world, Button("End round", Advance(conflict=id_)))
    if is_shelved(world, id_):
        moves, awaited = [Button("Resume", Resume(conflict=id_), Style.PRIMARY)], []
    skips = [Option(_name(world, actor), Skip(conflict=id_, actor=actor)) for actor in awaited if actor != GM]
    stand_ins = [
        Option(
            c.name, ShowPanel(conflict=id_, actor=c.id), "NPC" if c.owner is None else f"{played_by(world, c)} is told"
        )
        for c in sorted(cast, key=lambda c: c.id not in awaited)
    ]
    return Message(
        lines(
            _title(world, conflict, 200),
            *_awaited_lines(world, conflict, 25),
            small(", ".join(f"{c.name} ({played_by(world, c)})" for c in cast)),
        ),
        [
            [*moves, *_undo_buttons(world, id_)],
            Menu("Skip just one", skips if len(skips) > 1 else []),
            Menu("Act for", stand_ins),
            _more_tools(world, id_),
            [Button("Game panel", ShowHand(conflict=id_))],
        ],
    )


@shows
def show_overview(_: ShowOverview, world: World) -> Message:
    conflicts, calendar = running(world), world.ensure(Calendar)
    playing = [line for each in conflicts for line in (_title(world, each, 60), *_awaited_lines(world, each, 4))]
    options = [Option(c.topic(), ShowGmTools(conflict=c.id), referee_of(c).title) for c in conflicts]
    spans = {"End scene": Span.SCENE, "New day": Span.DAY, "New game night": Span.NIGHT}
    return Message(
        lines(
            heading(f"🎭 {world.table.name}"),
            small(f"Game night {calendar.night} · day {calendar.day} · scene {calendar.scene}"),
            *playing or [f"Nothing is being played. {code('/play')} starts a scene."],
            *_absence_lines(world),
        ),
        [
            Menu("Manage a conflict", options),
            [*_undo_buttons(world, 0), Button("Correct a number", PickNumber())],
            [Button(label, PassTime(span=span)) for label, span in spans.items()],
        ],
    )


@shows
def show_gm_tools(request: ShowGmTools, world: World) -> list[Message]:
    """One conflict's tools if it is the only candidate, or else the table's overview."""
    conflicts = [conflict for conflict in running(world) if request.conflict in (0, conflict.id)]
    if world.here and not request.conflict:
        conflicts = [each for each in conflicts if channel_of(world, each.id) == world.here.channel] or conflicts
    tools = _conflict_tools(world, conflicts[0]) if len(conflicts) == 1 else show_overview(ShowOverview(), world)
    claim = pending_claim(world)
    return [tools, word_event(Claimed(claim))] if claim else [tools]
