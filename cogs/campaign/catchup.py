"""/catchup: the lines of the log that the caller may read and has missed, and the decisions that wait for them."""

from contextlib import aclosing
from dataclasses import dataclass, field, replace

from pydantic import Field

from bot.delivery.outbox import TO_GMS, TO_TABLE, is_public, thread_of, to_player
from bot.engine.absence.away import CaughtUp, MarkCaughtUp, absence_of
from bot.engine.characters import Character, plays_any
from bot.engine.conflicts import running, short_topic
from bot.engine.gm.practice import known_prompts
from bot.engine.gm.reminders import Remind
from bot.engine.moves import Request
from bot.engine.names import clipped
from bot.engine.rooms import channel_of, is_shelved, where_it_plays
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World
from bot.play.boards import ShowHand, time_left, way_out, who_is_up
from bot.play.cog import own_tables
from bot.play.context import InteractionContext
from bot.play.logged import Logged
from bot.play.presses import handles
from bot.registry import registry
from bot.ui.markup import ago, bold, channel, dissect, heading, lines, small
from bot.ui.parts import Button, Message, Style, joined
from storage import history

# The most characters of story in one answer. The Earlier button shows what is older.
MOST_STORY_LENGTH = 6000
# Moves that are further apart than this each say when they were made.
LONG_GAP = 3 * 3600


class CatchUp(Request, verb="catchup"):
    """With `before`, it tells of the moves before that one, whether or not the caller has seen them."""

    before: int = Field(default=0, ge=0, lt=2**63)


@dataclass(frozen=True)
class Passage:
    room: int
    at: float
    text: str


@dataclass
class News:
    """`passages` is newest first. The two serials go into controls, so neither may betray a move that is secret."""

    # The serial from which the log has been told. Earlier shows the moves before it.
    oldest: int
    newest: int = 0
    passages: list[Passage] = field(default_factory=list)
    is_cut_short: bool = False


def _mark_secret(text: str) -> str:
    block, _ = dissect(text.partition("\n")[0])
    return lines("🔒", text) if block else f"🔒 {text}"


def _passages(world: World, logged: Logged, at: float) -> list[Passage]:
    """What the reader was told of one move, by room.

    A secret goes under the room of a public line that they heard, or of a conflict that they can see, or else the
    table's channel. So it never names a room that is kept from them.
    """
    audiences = {TO_TABLE, to_player(world.user)}
    if world.sees_gm_secrets:
        audiences.add(TO_GMS)
    heard = [(to, text) for to, text in logged.lines if audiences.intersection(to)]
    secrets_room = next((thread_of(to[0]) for to, _ in heard if is_public(to[0])), None)
    if secrets_room is None:
        secrets_room = next((channel_of(world, each.id) for each in running(world) if each.id in logged.conflicts), 0)
    said: dict[int, list[str]] = {}
    for to, text in heard:
        room = thread_of(to[0]) if is_public(to[0]) else secrets_room
        said.setdefault(room, []).append(text if is_public(to[0]) else _mark_secret(text))
    return [Passage(room, at, lines(*texts)) for room, texts in said.items()]


def _is_play(logged: Logged) -> bool:
    """Whether a move was public or in a conflict. Giving orders, say, does not show that someone has read the rooms."""
    return bool(logged.conflicts) or any(is_public(to[0]) for to, _ in logged.lines if to)


async def _read_news(context: InteractionContext, world: World, before: int) -> News:
    """Read the log back to the caller's last move and, in each conflict that they play in, to their last move there."""
    after = 0 if before else world.ensure(CaughtUp, world.user).serial
    news, size, end = News(after + 1), 0, before or world.state.serial + 1
    database, has_acted = context.services.table_cache.database, False
    unread = {each.id for each in world.all(Waiting) if plays_any(world, each.cast) and not is_shelved(world, each.id)}
    async with aclosing(history.read_log_backwards(database, context.table_id, after, end)) as rows:
        async for row in rows:
            logged = Logged.model_validate_json(row.body)
            if not before and row.user == world.user and _is_play(logged) and not logged.by_proxy:
                if not has_acted:
                    news.oldest, has_acted = row.serial + 1, True
                unread.difference_update(logged.conflicts)
            if has_acted and not unread:
                break
            is_seen = has_acted and unread.isdisjoint(logged.conflicts)
            passages = [] if is_seen or row.receipt.startswith(Remind.verb) else _passages(world, logged, row.at)
            unread.difference_update(id_ for id_, _, _ in logged.began if id_ not in logged.known_to)
            size += sum(len(passage.text) for passage in passages)
            if passages and news.passages and size > MOST_STORY_LENGTH:
                news.is_cut_short = True
                break
            if passages:
                news.passages += passages
                news.newest = news.newest or row.serial
                if not has_acted:
                    news.oldest = row.serial
    return news


def _story(world: World, news: News) -> str:
    by_room: dict[int, list[str]] = {}
    last_at: dict[int, float] = {}
    for passage in reversed(news.passages):
        told = by_room.setdefault(passage.room, [heading(channel(passage.room or world.table.channel))])
        if passage.at - last_at.get(passage.room, 0) > LONG_GAP:
            told.append(small(ago(passage.at)))
        last_at[passage.room] = passage.at
        told.append(passage.text)
    return lines(*(line for told in by_room.values() for line in told))


def _caller_decides(world: World, actor: int) -> bool:
    if actor == GM:
        return world.is_gm
    return world.get(Character, actor).is_played_by(world)


def _waiting_message(world: World) -> Message:
    said, buttons = [], []
    for conflict in running(world):
        prompts = [
            replace(prompt, secret=False)
            for prompt in known_prompts(world, conflict)
            if _caller_decides(world, prompt.actor)
        ]
        if prompts and not is_shelved(world, conflict.id):
            place, topic = channel(where_it_plays(world, conflict.id)), conflict.topic()
            said += [
                f"{registry.presenters[conflict.kind].emoji} {bold(clipped(topic, 80))} in {place}",
                who_is_up(world, prompts, mentions=False),
                time_left(world, conflict.id, [prompt.actor for prompt in prompts]),
            ]
            label = f"Play: {short_topic(world, conflict, 25)}"
            buttons.append(Button(label, ShowHand(conflict=conflict.id), Style.PRIMARY))
    if absence := absence_of(world, world.user):
        said.append(small(f"🌙 You are away, and back {ago(absence.until)}. Any move of your own ends that."))
    title = heading("Waiting for you") if buttons else "Nothing waits for you."
    return Message(lines(title, *said, way_out(world)), [buttons])


@handles
async def handle_catch_up(request: CatchUp, context: InteractionContext) -> None:
    world = await context.world(request)
    request.resolved(world)
    news = await _read_news(context, world, request.before)
    if request.before:
        intro = f"📖 Earlier at {bold(world.table.name)}" + ("." if news.passages else ", nothing happened.")
    else:
        happened = "Since you last acted or caught up:" if news.passages else "Nothing new has happened."
        intro = f"📖 {bold(world.table.name)}. {happened}"
    more = small("There is more than fits. Earlier shows what came before this.") if news.is_cut_short else None
    earlier = [Button("Earlier", CatchUp(before=news.oldest))] if news.is_cut_short or not request.before else []
    story = Message(lines(intro, more, _story(world, news)))
    await context.say(
        joined([story, None if request.before else _waiting_message(world), Message(rows=[earlier])]), in_place=False
    )
    if news.passages and not request.before:
        caller = replace(context.caller, stamp=None, receipt=f"{MarkCaughtUp.verb}@{context.interaction.id}")
        await context.services.runner.run(context.table_id, caller, MarkCaughtUp(serial=news.newest))


async def catch_up_everywhere(context: InteractionContext) -> None:
    """Catch up at this table or, by DM or in a GM channel, at each of the caller's tables."""
    tables = [table async for table, _ in own_tables(context.interaction, most=None)]
    for table in tables or [0]:
        context.table_id = table
        await handle_catch_up(CatchUp(), context)
