"""Sorting a move's events into one message for each audience, the lasting log, and the caller's answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel

from bot.delivery.outbox import TO_GMS, TO_TABLE, to_player
from bot.engine.authorship import names_in, new_prose_in
from bot.engine.characters import Character
from bot.engine.conflicts import referee_of
from bot.engine.events import CALLER, Audience
from bot.engine.moves import InConflict, Move, Who
from bot.engine.path import Outcome, Standing
from bot.engine.undo import TimeTravel
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World
from bot.play import boards
from bot.ui.looks import told
from bot.ui.markup import lines, plain, small
from bot.ui.parts import Message, joined

# Someone who acted this recently is watching, and needs no ping.
WATCHING_SECONDS = 120


class Logged(BaseModel):
    """A move in the lasting log: each thing said, still marked up, with the audiences that it was said to."""

    conflicts: list[int] = []
    lines: list[tuple[list[str], str]] = []
    # The id, system and topic of each conflict that it started.
    began: list[tuple[int, str, str]] = []
    # The serials of the moves that it reverted or brought back.
    undid: list[int] = []
    redid: list[int] = []
    # What its maker wrote, and who took which name, since later moves repeat both.
    prose: list[str] = []
    names: list[tuple[int, str]] = []

    def dump(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


@dataclass(slots=True)
class News:
    notes: dict[str, list[Message]] = field(default_factory=dict)
    for_caller: list[Message] = field(default_factory=list)
    logged: Logged = field(default_factory=Logged)


def _addresses(audience: Audience) -> list[str]:
    if audience.table:
        return [TO_TABLE]
    return [TO_GMS] * audience.gms + [to_player(user) for user in sorted(audience.users)]


def logged(world: World, move: Move, outcome: Outcome, news: News) -> Logged:
    entry = news.logged
    entry.prose, entry.names = new_prose_in(world, move), names_in(world)
    if isinstance(move, TimeTravel):
        (entry.redid if move.redoes else entry.undid).extend(world.swapped)
    else:
        started = (s.conflict for s in outcome.standings if world.state.text((Waiting.kind, s.conflict.id)) is None)
        entry.began = [(conflict.id, referee_of(conflict).title, conflict.topic()) for conflict in started]
    return entry


def gather(world: World, outcome: Outcome) -> News:
    news = News(logged=Logged(conflicts=outcome.conflicts))
    for audience, event in world.events:
        note = told(event)
        if audience == CALLER:
            news.for_caller.append(note)
            continue
        addresses = _addresses(audience)
        for address in addresses:
            news.notes.setdefault(address, []).append(note)
        if note.text:
            news.logged.lines.append((addresses, note.text))
    return news


def deliveries(
    world: World, move: Move, outcome: Outcome, news: News, acted_at: Mapping[int, float]
) -> dict[str, Message]:
    """The table gets the board, and whoever has a new private decision gets their panel."""
    panels: dict[str, list[Message]] = {}
    for standing in outcome.standings:
        for address, shown in _panels_due(world, standing, skip_gm=_is_in_answer(world, move, standing, news)).items():
            panels.setdefault(address, []).extend(shown)
    sent = {}
    opened = [prompt for standing in outcome.standings for prompt in standing.opened if not prompt.secret]
    if TO_TABLE in news.notes or opened:
        up = {user for prompt in opened for user in boards.deciders(world, prompt)} - {world.user}
        pings = Message(pings=[user for user in up if world.now - acted_at.get(user, 0) > WATCHING_SECONDS])
        shown_boards = [boards.board(world, standing.conflict, standing.prompts) for standing in outcome.standings]
        sent[TO_TABLE] = joined([*news.notes.get(TO_TABLE, ()), *shown_boards, pings])
    for address in sorted({*news.notes, *panels} - {TO_TABLE}):
        notes = [note for note in news.notes.get(address, ()) if not (note.in_panel and address in panels)]
        sent[address] = joined([*notes, *panels.get(address, ())])
    return {address: message for address, message in sent.items() if message.text}


def _owner(world: World, actor: int) -> int | None:
    return None if actor == GM else world.get(Character, actor).owner


def _panels_due(world: World, standing: Standing, *, skip_gm: bool) -> dict[str, list[Message]]:
    due: dict[str, list[Message]] = {}
    for prompt in standing.opened:
        owner = _owner(world, prompt.actor)
        if owner is None and not skip_gm and TO_GMS not in due:
            due[TO_GMS] = [boards.gm_panel(world, standing.conflict)]
        elif owner is not None and (prompt.private or prompt.secret):
            due.setdefault(to_player(owner), []).append(boards.panel(world, standing.conflict, prompt.actor))
    return due


def _is_in_answer(world: World, move: Move, standing: Standing, news: News) -> bool:
    """A sole GM who plays one NPC after another works from their answer, and needs no copy of it."""
    return (
        list(world.table.gms) == [world.user]
        and isinstance(move, InConflict)
        and move.conflict == standing.conflict.id
        and not _player_character(world, move)
        and not any(note.rows for note in news.for_caller)
    )


def _player_character(world: World, move: Move) -> int:
    """The player's character whose move this is, or 0."""
    if isinstance(move, InConflict) and move.by is Who.MEMBER and _owner(world, move.actor) is not None:
        return move.actor
    return 0


def calls_on_caller(world: World, outcome: Outcome, news: News) -> bool:
    """Whether the answer is worth showing even to someone who pressed a button on the board in front of them."""
    if news.for_caller or to_player(world.user) in news.notes:
        return True
    return any(
        world.is_gm if (owner := _owner(world, prompt.actor)) is None else owner == world.user and prompt.secret
        for standing in outcome.standings
        for prompt in standing.opened
    )


def answer(world: World, move: Move, outcome: Outcome, news: News, here: str | None) -> list[Message]:
    """The caller's private news and their panel. `here` is the audience whose messages arrive where they are."""
    mine = [to_player(world.user), *[TO_GMS] * world.is_gm]
    private = [note for address in mine if address != here for note in news.notes.get(address, ())]
    private = list({id(note): note for note in private}.values())
    has_controls = any(note.rows for note in news.for_caller)
    panel = None if has_controls else _panel_after(world, move, outcome)
    said = [note for note in private if not (note.in_panel and panel)] + news.for_caller
    if said or panel:
        return [joined([*said, panel])]
    # With no panel to show, someone away from the table's channel is told what happened there.
    public = lines(*(note.text for note in news.notes.get(TO_TABLE, ())))
    return [
        Message(public if public and here != TO_TABLE else small(f"✓ {plain(public).partition(chr(10))[0] or 'Done.'}"))
    ]


def _panel_after(world: World, move: Move, outcome: Outcome) -> Message | None:
    own = move.conflict if isinstance(move, InConflict) else 0
    conflicts = sorted((standing.conflict for standing in outcome.standings), key=lambda conflict: conflict.id != own)
    if not conflicts:
        return None
    if (actor := _player_character(world, move)) in conflicts[0].cast():
        return boards.panel(world, conflicts[0], actor)
    return next(reversed(boards.own_panels(world, conflicts[0])), None)
