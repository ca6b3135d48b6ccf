"""Sorting a move's events into one message for each audience, the lasting log, and the caller's answer."""

from collections.abc import Mapping

from bot.delivery.outbox import TO_GMS, TO_TABLE, is_public, to_gm, to_player, to_room
from bot.engine.absence.away import absence_of
from bot.engine.characters import owner_of, players_in
from bot.engine.conflicts import Conflict, conflict_of, running
from bot.engine.events import CALLER, GMS, Audience, Event
from bot.engine.moves import InConflict, Move, Who
from bot.engine.pipeline import Outcome, default_room
from bot.engine.privacy.authorship import new_prose_in, with_authors_from
from bot.engine.referees import Prompt, referee_of
from bot.engine.rooms import channel_here, channel_of, is_private_from, is_shelved
from bot.engine.scenarios.casting import OpenCasting
from bot.engine.table import Room, Table
from bot.engine.turn_keeping import ConflictStatus
from bot.engine.undo import UndoOrRedo
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World
from bot.play import boards
from bot.play.gm_tools import ShowGmTools
from bot.play.hosted_boards import public_boards
from bot.play.logged import Logged
from bot.play.portraits import portraits_in
from bot.registry import registry
from bot.ui.markup import code, lines, small
from bot.ui.parts import Board, Button, Menu, Message, Post, joined
from bot.ui.presenting import word_event

# Someone who acted in a room this recently is watching it, and needs no ping.
WATCHING_SECONDS = 120


class Routing:
    """Who is told what of one move. `here` is the audience whose messages arrive where its maker is."""

    def __init__(self, world: World, move: Move, outcome: Outcome, here: str | None = None) -> None:
        self._world, self._move, self._outcome, self._here = world, move, outcome, here
        self.notes: dict[str, list[Message]] = {}
        self._for_caller: list[Message] = []
        self._lines: list[tuple[list[str], str]] = []
        self._panels: dict[tuple[int, int], Message] = {}
        self._sort_events()
        self._own_dm, self._is_sole_gm = to_player(world.user), list(world.table.gms) == [world.user]
        self._answer_panel_of = self._choose_answer_panel()
        self._due_panels = self._panels_to_post()
        # The maker's own addresses at which nothing is posted, since the answer has all their notes.
        self.answered = {
            to
            for to in ((self._own_dm, TO_GMS) if self._is_sole_gm else (self._own_dm,))
            if to in self.notes and to not in self._due_panels and all(note.routine for note in self.notes[to])
        }

    def _sort_events(self) -> None:
        world, usual = self._world, default_room(self._world, self._move, self._outcome)
        for audience, event in world.events:
            note = word_event(event)
            if note.question and not _is_unanswered(world, note):
                continue
            if audience == CALLER:
                self._for_caller.append(note)
                continue
            if audience.table:
                room = audience.room or (world.find(Room, audience.conflict) if audience.conflict else usual)
                addresses = [to_room(room.channel if room else 0)]
                readers = _readers(world, room, self._outcome.conflicts)
            else:
                addresses = _private_addresses(world, audience)
                readers = ([TO_GMS] if audience.gms else []) + [to_player(user) for user in sorted(audience.users)]
            for address in addresses:
                self.notes.setdefault(address, []).append(note)
            if note.text:
                self._lines.append((readers, with_authors_from(note.text, event, _text_of)))

    def _choose_answer_panel(self) -> tuple[Conflict, int] | None:
        """The conflict and the actor whose panel goes in the answer. None if the answer has controls of its own."""
        world, statuses = self._world, self._outcome.statuses
        if not statuses or any(note.rows for note in self._for_caller):
            return None
        own = self._move.own_conflict()
        conflict = min((status.conflict for status in statuses), key=lambda conflict: conflict.id != own)
        if (actor := _player_character(world, self._move)) in conflict.cast():
            return conflict, actor
        actors = [] if world.sees_gm_secrets else boards.own_characters(world, conflict)
        if actors:
            return conflict, actors[-1]
        return (conflict, GM) if world.is_gm else None

    def _panels_to_post(self) -> dict[str, dict[int, list[Message]]]:
        """By address and conflict.

        A sole GM gets no copy of their answer's panel after a move in a conflict, or if it would arrive where they are.
        """
        own_place = TO_GMS if self._world.table.gm_channel else self._own_dm
        plays_on = isinstance(self._move, InConflict | OpenCasting)
        spared = self._answer_panel_of if self._is_sole_gm and (plays_on or self._here == own_place) else None
        due: dict[str, dict[int, list[Message]]] = {}
        for status in _statuses_to_ask(self._world, self._outcome):
            for address, actor in _panels_due(self._world, status):
                if actor != GM or spared != (status.conflict, GM):
                    shown = self._panel(status.conflict, actor)
                    due.setdefault(address, {}).setdefault(status.conflict.id, []).append(shown)
        return due

    def _panel(self, conflict: Conflict, actor: int) -> Message:
        """A character's or the GM's, built once although it may be both posted and shown in the answer."""
        if (key := (conflict.id, actor)) not in self._panels:
            world = self._world
            gm_panel = boards.practice_panel if world.table.all_gms_practise else boards.gm_secrets_panel
            self._panels[key] = gm_panel(world, conflict) if actor == GM else boards.panel(world, conflict, actor)
        return self._panels[key]

    def posts(self, acted_at: Mapping[int, Mapping[str, float]]) -> dict[str, Post]:
        """The table gets the board, and whoever has a new private decision gets their panel."""
        world, move, outcome = self._world, self._move, self._outcome
        by_room: dict[str, list[ConflictStatus]] = {address: [] for address in self.notes if is_public(address)}
        for status in outcome.statuses:
            by_room.setdefault(to_room(channel_of(world, status.conflict.id)), []).append(status)
        sent = {
            room: _public_post(world, self.notes.get(room), its, _watching(world, room, acted_at))
            for room, its in by_room.items()
        }
        for address in sorted({*self.notes, *self._due_panels} - set(by_room) - self.answered):
            sent[address] = self._private_post(address)
        kept = {address: post for address, post in sent.items() if post is not None and post.text}
        for address, post in kept.items():
            post.conflict = move.own_conflict() or next(iter(outcome.conflicts), 0)
            post.silent = post.silent and any(_may_know(world, address, s.conflict.id) for s in outcome.statuses)
        return kept

    def _private_post(self, address: str) -> Post:
        notes, panels = self.notes.get(address, []), self._due_panels.get(address, {})
        story = joined(note for note in notes if not (note.in_panel and panels))
        aside = lines(*(note.text for note in notes if note.in_panel and panels and not note.fleeting))
        shown = [_board(self._world, conflict, joined(its)) for conflict, its in panels.items()]
        asks = bool(panels) or any(note.rows and not note.fleeting for note in notes)
        return Post(story, shown, aside, silent=not asks)

    def is_answer_needed(self) -> bool:
        """False if the maker is in the room and has no private news or new panel, so the public post says it all."""
        world = self._world
        if not is_public(self._here or "") or self._for_caller or self.answered or self._own_dm in self.notes:
            return True
        return any(
            world.is_gm if (owner := owner_of(world, prompt.actor)) is None else owner == world.user and prompt.secret
            for status in self._outcome.statuses
            for prompt in status.opened
        )

    def answer(self) -> list[Message]:
        """The maker's private news and their panel."""
        world, here, panel = self._world, self._here, self._panel_for_answer()
        mine = [self._own_dm, TO_GMS, to_gm(world.user)] if world.sees_gm_secrets else [self._own_dm]
        unseen = [address for address in mine if address != here or address in self.answered]
        private = {id(note): note for address in unseen for note in self.notes.get(address, ())}
        said = [note for note in private.values() if not (note.in_panel and panel)] + self._for_caller
        # Someone away from the room is told what happened there, unless their own news or their panel shows it.
        rooms = [address for address in self.notes if is_public(address)]
        readable = [room for room in rooms if here not in rooms and _may_read(world, room, self._outcome)]
        missed = [note for room in readable for note in self.notes[room]]
        if panel and not said and self._move.by is Who.GM:
            said = [Message(note.text) for note in missed[:1]]
        if said or panel:
            return [joined([*said, panel])]
        text = lines(*(note.text for note in missed)) or small(f"✓ Done. {code('/help')} says what you can do next.")
        return [Message(text, [[Button("GM tools", ShowGmTools())]] if world.is_gm else [])]

    def _panel_for_answer(self) -> Message | None:
        """None if the maker is in their DM, and a post with the same controls is about to arrive there."""
        if self._answer_panel_of is None:
            return None
        conflict, actor = self._answer_panel_of
        is_hidden = actor == GM and not self._world.sees_gm_secrets
        panel = boards.gm_panel(self._world, conflict) if is_hidden else self._panel(conflict, actor)
        if not panel.rows or self._here != self._own_dm or self._own_dm in self.answered:
            return panel
        post = self._private_post(self._own_dm)
        posted = [row for part in (post.story, *(board.shown for board in post.boards)) for row in part.rows]
        return None if all(row in posted for row in panel.rows) else panel

    def logged(self) -> Logged:
        world, move = self._world, self._move
        entry = Logged(conflicts=self._outcome.conflicts, prose=new_prose_in(world, move), signed=True)
        before = world.as_stored()
        # /catchup needs a seat, so the move that takes one must not count as having read what came before.
        takes_seat = not world.is_gm and world.user in world.table.seats and world.user not in before.table.seats
        entry.lines, entry.by_proxy = self._lines, takes_seat or not move.ends_absence
        if isinstance(move, UndoOrRedo):
            (entry.redid if move.redoes else entry.undid).extend(swapped.serial for swapped in world.swapped)
        else:
            running = (status.conflict for status in self._outcome.statuses)
            started = (conflict for conflict in running if world.state.text((Waiting.kind, conflict.id)) is None)
            entry.began = list(map(_log_heading, started))
            entry.private = [id_ for id_, _, _ in entry.began if (room := world.find(Room, id_)) and room.private]
        for id_ in world.state.texts.get(Waiting.kind, ()):
            if (waiting := world.find(Waiting, id_)) and (now := _who_knows(world, id_)) != _who_knows(before, id_):
                entry.known_to[id_] = now
                entry.began.append(_log_heading(conflict_of(world, waiting)))
        begun = (conflict_of(world, world.get(Waiting, id_)) for id_, _, _ in entry.began)
        entry.minor = [conflict.id for conflict in begun if not referee_of(conflict).can_be_won]
        return entry


def _log_heading(conflict: Conflict) -> tuple[int, str, str]:
    return conflict.id, referee_of(conflict).title, conflict.topic()


def _who_knows(world: World, conflict: int) -> list[str]:
    room = world.find(Room, conflict)
    if room is None or not room.private:
        return [TO_TABLE]
    return [TO_GMS, *map(to_player, sorted({*players_in(world, conflict), *world.table.gms}))]


def _may_know(world: World, address: str, conflict: int) -> bool:
    room = world.find(Room, conflict)
    if room is None or not room.private:
        return True
    return address in _who_knows(world, conflict) or (not room.hidden and address == to_room(room.channel))


def _private_addresses(world: World, audience: Audience) -> list[str]:
    """While any GM is practising, the other GMs are told by DM, since that GM may read the GM channel."""
    table = world.table
    gms = [to_gm(gm) for gm in table.gms if gm not in table.practising] if table.practising else [TO_GMS]
    players = [to_player(user) for user in sorted(audience.users)]
    return gms + players if audience.gms else players


def _readers(world: World, room: Room | None, conflicts: list[int]) -> list[str]:
    """Whose recaps have what was said there. For a private room they are the GMs', the cast's and the speaker's."""
    if room is None or not room.channel:
        return [TO_TABLE]
    if not room.private:
        return [to_room(room.channel), TO_TABLE]
    users = {world.user} if channel_here(world) == room.channel else set()
    there = [id_ for id_ in {*conflicts, *world.ids(Waiting)} if channel_of(world, id_) == room.channel]
    for state in (world.as_stored(), world):
        users.update(user for id_ in there for user in players_in(state, id_))
    return [to_room(room.channel), TO_GMS, *map(to_player, sorted(users - {0}))]


def _is_unanswered(world: World, question: Message) -> bool:
    buttons = question.rows[0]
    assert not isinstance(buttons, Menu)
    return any(button.request.allowed(world) for button in buttons)


def _text_of(event: Event) -> str:
    return word_event(event).text


def _board(world: World, conflict: int, shown: Message) -> Board:
    return Board(conflict, registry.presenters[world.get(Waiting, conflict).conflict_kind].colour, shown)


def _watching(world: World, room: str, acted_at: Mapping[int, Mapping[str, float]]) -> set[int]:
    """Those who need no ping there. A move elsewhere does not count, since it may have been in a private room."""
    return {world.user, *(user for user, at in acted_at.items() if world.now - at.get(room, 0) <= WATCHING_SECONDS)}


def _public_post(
    world: World, notes: list[Message] | None, statuses: list[ConflictStatus], watching: set[int]
) -> Post | None:
    opened = [prompt for status in statuses for prompt in status.opened if not prompt.secret]
    if notes is None and not opened:
        return None
    up = {user for prompt in opened for user in boards.deciders(world, prompt)} - watching
    pings = [user for user in up if not absence_of(world, user)]
    story = joined([*(notes or ()), Message(pings=pings)])
    shown = [_board(world, conflict, message) for conflict, message in public_boards(world, statuses, story.text)]
    if notes and all(note.in_panel for note in notes) and len(shown) == 1 and not opened:
        return Post(Message(), shown, aside=story.text, silent=True, is_update=True)
    return Post(story, shown, portraits=portraits_in(world, story.text), silent=not pings)


def _panels_due(world: World, status: ConflictStatus) -> list[tuple[str, int]]:
    """The address and the actor of each panel to post. A post replaces the last, so it has every choice still open."""
    called = {address for prompt in status.opened for address, _ in _panels_asking(world, prompt)}
    asking = (each for prompt in (*status.prompts, *status.opened) for each in _panels_asking(world, prompt))
    return [(address, actor) for address, actor in dict.fromkeys(asking) if address in called]


def _panels_asking(world: World, prompt: Prompt) -> list[tuple[str, int]]:
    """Where a prompt is asked in private, and on whose panel. The GM's one panel serves for all their NPCs."""
    if (owner := owner_of(world, prompt.actor)) is not None:
        return [(to_player(owner), prompt.actor)] if prompt.private or prompt.secret else []
    if prompt.secret and world.table.all_gms_practise:
        return [(to_player(gm), GM) for gm in world.table.gms]  # The board cannot show that they are awaited.
    return [(address, GM) for address in _private_addresses(world, GMS)]


def _statuses_to_ask(world: World, outcome: Outcome) -> list[ConflictStatus]:
    """If the move changes who holds the GM's secrets, each of the GM's open decisions is new to whoever now does."""
    old, new = world.as_stored().find(Table), world.table
    if old is None or old is new or (old.gms.keys(), old.practising) == (new.gms.keys(), new.practising):
        return outcome.statuses
    opened = {status.conflict.id: status.opened for status in outcome.statuses}
    statuses = []
    for conflict in running(world):
        prompts = [] if is_shelved(world, conflict.id) else list(referee_of(conflict).awaited(world, conflict))
        for_gms = [prompt for prompt in prompts if owner_of(world, prompt.actor) is None]
        statuses.append(ConflictStatus(conflict, prompts, [*opened.get(conflict.id, ()), *for_gms]))
    return statuses


def _player_character(world: World, move: Move) -> int:
    """The player's character whose move this is, or 0."""
    if isinstance(move, InConflict) and move.by is Who.MEMBER and owner_of(world, move.actor) is not None:
        return move.actor
    return 0


def _may_read(world: World, address: str, outcome: Outcome) -> bool:
    """Whether the maker may see that room's notes. A move can affect a private room that they have no part in."""
    there = [id_ for id_ in outcome.conflicts if to_room(channel_of(world, id_)) == address]
    return not any(is_private_from(world, id_) for id_ in there)
