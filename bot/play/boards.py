"""What every conflict's board and panel have in common."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.engine.absence.clocks import deadline, shown_deadline
from bot.engine.characters import Character, owner_of
from bot.engine.conflicts import Conflict, conflict_of, running
from bot.engine.gm.autoplay import PlaySuggested
from bot.engine.gm.interventions import Skip
from bot.engine.gm.practice import EndPractice, known_prompts
from bot.engine.gm.shelving import Resume
from bot.engine.gm.takeover import is_left_waiting
from bot.engine.moves import OfASystem, Request, ShowPanel, Who
from bot.engine.names import clipped, listing
from bot.engine.referees import Prompt, referee_of
from bot.engine.rooms import conflicts_here, is_shelved
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World
from bot.play.gm_tools import ShowGmTools, with_tools
from bot.registry import registry
from bot.ui.markup import ago, bold, code, lines, mention, plain, small, with_commands
from bot.ui.parts import Button, Menu, Message, Row, Style, allowed
from bot.ui.payloads import BUTTONS
from bot.ui.presenting import shows

# A board gets a title line unless its message has the first this many characters of the conflict's topic.
TOPIC_PREFIX = 30
SHELVED = "⏸️ Shelved, until the GM resumes it."


class ShowHand(Request, verb="hand"):
    """All that the caller holds at a table or, from a board's button, in one conflict."""

    conflict: int = 0


class ShowStatus(OfASystem, verb="status"):
    by = Who.ANYONE


def deciders(world: World, prompt: Prompt) -> Sequence[int]:
    """The people whom a prompt awaits."""
    owner = owner_of(world, prompt.actor)
    return list(world.table.gms) if owner is None else [owner]


def who_is_up(world: World, prompts: Sequence[Prompt], *, mentions: bool = True) -> str:
    by_task: dict[str, list[Prompt]] = {}
    for prompt in prompts:
        if not prompt.secret:
            by_task.setdefault(prompt.task, []).append(prompt)
    found = []
    for task, group in by_task.items():
        names = listing("The GM" if p.actor == GM else bold(world.get(Character, p.actor).name) for p in group)
        people = dict.fromkeys(user for prompt in group for user in deciders(world, prompt)) if mentions else {}
        found.append(" ".join(["▸", names, task, *map(mention, people)]))
    return lines(*found)


def time_left(world: World, conflict: int, actors: Iterable[int]) -> str:
    """The earliest deadline of these actors, who are awaited or seem to be, or nothing."""
    waiting = world.get(Waiting, conflict)
    due = min(filter(None, (shown_deadline(world, waiting, actor) for actor in actors)), default=None)
    return small(f"⏳ Deadline {ago(due)}") if due else ""


def way_out(world: World) -> str:
    """What a player can do about a GM who has long kept them waiting, or nothing."""
    if world.is_gm or not is_left_waiting(world):
        return ""
    return small(with_commands(f"Play has waited days for the GM. {world.table.whom_to_ask}"))


def waiting_lines(world: World, conflict: Conflict, prompts: Sequence[Prompt], *, mentions: bool = True) -> str:
    if is_shelved(world, conflict.id):
        return SHELVED
    prompts = referee_of(conflict).seems_awaited(world, conflict, prompts)
    openly = (prompt.actor for prompt in prompts if not prompt.secret)
    return lines(who_is_up(world, prompts, mentions=mentions), time_left(world, conflict.id, openly))


def board(world: World, conflict: Conflict, prompts: Sequence[Prompt], story: str = "") -> Message | None:
    """A conflict's public board. `story` is the text that comes before it in the same message."""
    presenter = registry.presenters[conflict.kind]
    shown = presenter.board(presenter.view(world, conflict))
    if shown and conflict.topic()[:TOPIC_PREFIX] not in plain(story + shown.text):
        title = small(f"{presenter.emoji} {clipped(conflict.topic(), 2 * TOPIC_PREFIX)}")
        shown = replace(shown, text=lines(title, shown.text))
    return shown and _with_footer(world, conflict, prompts, shown)


def skip_gm_button(conflict: Conflict, prompts: Sequence[Prompt], style: Style = Style.PLAIN) -> list[Button]:
    """The button that makes the GM's harmless choice, if they are awaited."""
    skip = Skip(conflict=conflict.id, actor=GM)
    return [Button(prompt.if_skipped, skip, style) for prompt in prompts if prompt.actor == GM][:1]


def _buttons_without_a_gm(world: World, conflict: Conflict, prompts: Sequence[Prompt]) -> list[Button]:
    """Buttons that play for the GM or the NPCs. While every GM is practising, no GM's panel is sent to offer them."""
    if not conflict.has_begun or not world.table.all_gms_practise:
        return []
    actors = [each.actor for each in referee_of(conflict).seems_awaited(world, conflict, prompts) if not each.secret]
    if any(owner_of(world, actor) is not None for actor in actors):
        return []
    if GM in actors:
        return skip_gm_button(conflict, prompts, Style.GOOD)
    return [Button("Play for the NPCs", PlaySuggested(conflict=conflict.id), Style.GOOD)] if actors else []


def _with_footer(world: World, conflict: Conflict, prompts: Sequence[Prompt], shown: Message) -> Message:
    """The board with who is up, their deadline and the panel's button."""
    offered = [move_on] if (move_on := _buttons_without_a_gm(world, conflict, prompts)) else shown.rows
    rows: list[Row] = [row for row in offered if row and not is_shelved(world, conflict.id)]
    button = Button(registry.presenters[conflict.kind].panel_label, ShowHand(conflict=conflict.id))
    last = rows[-1] if rows else None
    if last is None or isinstance(last, Menu) or len(last) % BUTTONS == 0:
        rows.append([button])
    else:
        rows[-1] = [*last, button]
    return replace(shown, text=lines(shown.text, waiting_lines(world, conflict, prompts)), rows=rows)


def status(world: World, conflict: Conflict) -> Message:
    presenter = registry.presenters[conflict.kind]
    shown = presenter.status(presenter.view(world, conflict))
    return _with_footer(world, conflict, referee_of(conflict).awaited(world, conflict), shown)


def panel(world: World, conflict: Conflict, actor: int) -> Message:
    shown = registry.presenters[conflict.kind].panel(world, conflict, actor)
    if is_shelved(world, conflict.id):
        return replace(shown, text=lines(shown.text, SHELVED), rows=[])
    timed = [actor] if deadline(world, world.get(Waiting, conflict.id), actor) else []
    return replace(shown, text=lines(shown.text, time_left(world, conflict.id, timed)))


def host_panel(world: World, host: int, actor: int) -> Message:
    """What the conflict with that id adds to a character's panel in one that it hosts."""
    conflict = conflict_of(world, world.get(Waiting, host))
    return registry.presenters[conflict.kind].guest_panel(world, conflict, actor)


def gm_secrets_panel(world: World, conflict: Conflict) -> Message:
    shown = registry.presenters[conflict.kind].gm_panel(world, conflict)
    if is_shelved(world, conflict.id):
        buttons = [
            Button("Resume", Resume(conflict=conflict.id)),
            Button("GM tools", ShowGmTools(conflict=conflict.id)),
        ]
        return replace(shown, text=lines(shown.text, SHELVED), rows=[buttons])
    return with_tools(world, conflict, shown)


def gm_panel(world: World, conflict: Conflict) -> Message:
    """The caller's GM panel."""
    return gm_secrets_panel(world, conflict) if world.sees_gm_secrets else practice_panel(world, conflict)


def practice_panel(world: World, conflict: Conflict) -> Message:
    """A GM who is practising gets no secrets, only the GM's open decision and the buttons that move play on."""
    hidden = small("You are practising as a player, so the GM's secrets are hidden.")
    rulings = [replace(prompt, secret=False) for prompt in known_prompts(world, conflict) if prompt.actor == GM]
    text = lines(SHELVED if is_shelved(world, conflict.id) else who_is_up(world, rulings, mentions=False), hidden)
    return Message(text, [[*_move_on_buttons(world, conflict), Button("Be the GM again", EndPractice())]])


def _move_on_buttons(world: World, conflict: Conflict) -> list[Button]:
    skip = skip_gm_button(conflict, known_prompts(world, conflict))
    ways = allowed(world, Button("Play for the NPCs", PlaySuggested(conflict=conflict.id)), *skip)
    return [] if is_shelved(world, conflict.id) else ways


def own_characters(world: World, conflict: Conflict) -> list[int]:
    """The caller's characters in it. Awaited ones come last, so that their panels are at the bottom of the screen."""
    awaited = {prompt.actor for prompt in referee_of(conflict).awaited(world, conflict)}
    own = [id_ for id_ in conflict.cast() if world.get(Character, id_).owner == world.user]
    return sorted(own, key=lambda id_: id_ in awaited)


def own_panels(world: World, conflict: Conflict) -> list[Message]:
    panels = [panel(world, conflict, id_) for id_ in own_characters(world, conflict)]
    if not world.is_gm or (panels and not world.sees_gm_secrets and not _move_on_buttons(world, conflict)):
        return panels
    return [*panels, gm_panel(world, conflict)] if world.sees_gm_secrets else [gm_panel(world, conflict), *panels]


@shows
def show_hand(request: ShowHand, world: World) -> list[Message]:
    conflicts = running(world)
    chosen = [conflict for conflict in conflicts if conflict.id == request.conflict]
    # What is shelved comes first, and this room's conflicts last, at the bottom of the screen.
    here = conflicts_here(world) if world.is_in_a_room else []
    conflicts.sort(key=lambda conflict: (not is_shelved(world, conflict.id), conflict.id in here))
    panels = [shown for conflict in chosen or conflicts for shown in own_panels(world, conflict)]
    if not (chosen and panels):
        standing = (feature.standing_panel for feature in registry.features.values())
        panels = [shown for draw in standing if draw and (shown := draw(world))] + panels
    if panels and (advice := way_out(world)):
        panels[-1] = replace(panels[-1], text=lines(panels[-1].text, advice))
    return panels or [Message(f"You hold nothing here just now. {code('/table status')} shows what is being played.")]


@shows
def show_panel(request: ShowPanel, world: World) -> Message:
    return panel(world, request.conflict_in(world), request.actor)


@shows
def show_status(request: ShowStatus, world: World) -> Message:
    return status(world, request.conflict_in(world))
