"""/table recap: the story of a conflict or a campaign, as a Markdown file or a web page."""

import asyncio
from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import islice

from discord.app_commands import Choice

from bot.delivery.outbox import TO_GMS, TO_TABLE, to_player
from bot.engine.characters import known_characters
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.gm.reminders import Remind
from bot.engine.memory.visibility import Visibility, visibility_of
from bot.engine.moves import Request
from bot.engine.names import clipped, pick
from bot.engine.refusal import Refusal
from bot.engine.table import Table
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.play.cog import Interaction, accepts_labels, matching, own_tables, services_of
from bot.play.context import InteractionContext
from bot.play.logged import Logged
from bot.play.uploads import MIB, file_name
from bot.play.work_limits import Lane
from bot.ui.markup import bold, lines, small
from bot.ui.parts import File, Message
from cogs.table.markdown import escaped, markdown
from cogs.table.story import Step, Story, titles_in
from cogs.table.webpage import Person, WebPage, person
from storage import history
from storage.database import Database

MOST_FILE_BYTES = 8 * MIB


class View(StrEnum):
    TABLE = "table"
    MINE = "mine"
    GM = "gm"


class Format(StrEnum):
    MARKDOWN = "markdown"
    HTML = "html"


FORMATS = {Format.MARKDOWN: "Markdown", Format.HTML: "A web page, with portraits and cards"}
VIEWS = {View.TABLE: "As the table saw it", View.MINE: "As I saw it", View.GM: "As the GM saw it"}
FILE_SUFFIXES = {View.TABLE: "", View.MINE: "-private", View.GM: "-gm"}


class AskRecap(Request, verb="table.recap"):
    view: View = View.TABLE

    def audiences(self, world: World) -> set[str]:
        if self.view is View.MINE:
            own = {TO_TABLE, to_player(world.user)}
            return own | {TO_GMS} if world.sees_gm_secrets else own
        return {TO_TABLE, TO_GMS} if self.view is View.GM else {TO_TABLE}


def _mark_secret(written: str) -> str:
    """Mark each paragraph with a lock, since nothing else shows where a secret ends."""
    paragraphs = written.split("\n\n")
    return "\n\n".join(f"🔒\n\n{each}" if each.startswith(("> ", "### ")) else f"🔒 {each}" for each in paragraphs)


def _paragraphs(steps: list[Step], name_of: Callable[[int], str]) -> Iterator[str]:
    written = iter(markdown([text for _, _, said, _ in steps for text, _ in said], name_of))
    for chapter, day, said, is_undone in steps:
        if chapter:
            yield f"## {escaped(chapter)}"
        if day:
            yield f"*{day}*"
        if is_undone:
            yield "↩️ *This was later undone:*"
        for _, is_secret in said:
            yield _mark_secret(next(written)) if is_secret else next(written)
        if is_undone:
            yield "*The undone move ends here.*"


def _mentions(table: Table) -> Callable[[int], str]:
    """A function that words a mention. No name is kept for a former GM, or for someone who was only invited."""
    return lambda user: f"@{table.name_of(user) if user in table.seats or user in table.gms else 'someone'}"


def _as_markdown(story: Story, table: Table, title: str, subtitle: str) -> list[bytes]:
    """The story in as many files as Discord's size limit needs. A NUL ends each paragraph, to split only there."""
    steps, unsplit, parts = story.steps(), bytearray(), list[bytes]()
    while batch := list(islice(steps, history.PIECE)):
        unsplit += "\n{}\0".format("\0\n".join(_paragraphs(batch, _mentions(table)))).encode()
    while unsplit:
        more = f" Part {len(parts) + 1}." if parts else ""
        end = max(unsplit.rfind(0, 0, MOST_FILE_BYTES), unsplit.find(0)) + 1
        head = f"# {escaped(title)}\n\n*{escaped(subtitle)}.{more}*\n"
        parts.append(head.encode() + unsplit[:end].replace(b"\0", b"\n"))
        del unsplit[:end]
    return parts


def _as_pages(story: Story, table: Table, title: str, subtitle: str, people: list[Person]) -> list[bytes]:
    pages = list[WebPage]()
    for step in story.steps():
        if not pages or pages[-1].size > MOST_FILE_BYTES:
            pages.append(WebPage(people, _mentions(table)))
        pages[-1].add(step)
    return [page.render(title, f"{subtitle}.{f' Part {n}.' if n > 1 else ''}") for n, page in enumerate(pages, 1)]


def _people(world: World, view: View) -> list[Person]:
    """The characters whose portraits and titles the page may hold. The table's copy is the same whoever asks."""
    characters = known_characters(world)
    if view is View.TABLE:
        characters = [each for each in characters if visibility_of(world, each) is Visibility.KNOWN]
    return [person(world, each) for each in characters]


async def _conflict_titles(database: Database, table: int, audiences: set[str]) -> dict[int, str]:
    """Every conflict that the table has had and that these audiences know of, newest first.

    Those that nobody wins, such as a lone roll, follow all the rest, so that “last” means the last contest.
    """
    titles, minor = dict[int, str](), set[int]()
    # This matches the JSON of `Logged.began`, which is stored only when it is not empty.
    async for rows in history.read_log(database, table, holding='"began":['):
        for _, _, _, body, _ in rows:
            logged = Logged.model_validate_json(body)
            titles |= titles_in(logged, audiences)
            minor.update(logged.minor)
    newest_first = reversed(titles.items())
    return dict(sorted(newest_first, key=lambda each: each[0] in minor))


@accepts_labels
async def conflict_names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Autocomplete for conflicts. With several tables the value is the title, since each has its own numbers."""
    database, tables = services_of(interaction).table_cache.database, [each async for each in own_tables(interaction)]
    found = []
    for table, world in tables:
        titles = await _conflict_titles(database, table, AskRecap(view=View.MINE).audiences(world))
        found += [(title, f"#{id_}" if len(tables) == 1 else title[:100]) for id_, title in titles.items()]
    return matching(found, typed)


def _find_conflict(titles: dict[int, str], typed: str) -> int:
    """The id of the conflict that was typed as `#id`, `last` or a title."""
    if not titles:
        raise Refusal("There has been no conflict here yet. Leave conflict: out for the story so far.")
    by_number = {f"#{id_}": id_ for id_ in titles} | {"last": next(iter(titles))}
    newest_by_title = {title: id_ for id_, title in reversed(titles.items())}
    return by_number.get(typed.strip().lower()) or pick(typed, newest_by_title, "conflict", "Pick one from the list.")


async def _find_readable_conflict(context: InteractionContext, world: World, request: AskRecap, typed: str) -> int:
    """The id of the typed conflict. One that the caller knows of, but this view lacks, is refused as private."""
    database = context.services.table_cache.database
    try:
        return _find_conflict(await _conflict_titles(database, context.table_id, request.audiences(world)), typed)
    except Refusal:
        all_known = AskRecap(view=View.MINE).audiences(world)
        _find_conflict(await _conflict_titles(database, context.table_id, all_known), typed)
        raise Refusal("That conflict is private, so the table's copy has none of it. Add view:mine.") from None


async def send(
    context: InteractionContext,
    conflict: str = "",
    view: View = View.TABLE,
    undone: bool = False,
    form: Format = Format.MARKDOWN,
) -> None:
    request, database = AskRecap(view=view), context.services.table_cache.database
    world = await context.world(request)
    request.resolved(world)
    if view is View.GM and not world.is_gm:
        raise Refusal("Only the GM can have that copy. view:mine has all that you were told.")
    if view is View.GM:
        require_gm_secrets(world)
    audiences, table = request.audiences(world), world.table
    people = _people(world, view) if form is Format.HTML else []
    async with context.costly_work(Lane.HISTORY):
        only = await _find_readable_conflict(context, world, request, conflict) if conflict else 0
        story = Story(audiences, only, keep_undone=undone, running=set(world.ids(Waiting)))
        async for piece in history.read_whole_log(database, context.table_id, skipping=f"{Remind.verb}@"):
            story.read(piece)
        title = story.titles.get(only) or f"The story of {world.table.name}"
        subtitle = f"As {world.table.name_of(world.user)} saw it" if view is View.MINE else VIEWS[view]
        if form is Format.HTML:
            parts = await asyncio.to_thread(_as_pages, story, table, title, subtitle, people)
        else:
            parts = await asyncio.to_thread(_as_markdown, story, table, title, subtitle)
    if not story.passages:
        raise Refusal("Your copy holds nothing of that conflict. Leave conflict: out for the story so far.")
    if not parts:
        raise Refusal("All of that was undone. undone:True shows it anyway.")
    hint = "It holds no secret, so share it freely." if view is View.TABLE else "🔒 marks the secrets in it."
    messages = [Message(lines(bold(clipped(title, 200)), small(f"{subtitle}. {hint}")))]
    messages += [Message(f"Part {number}") for number in range(2, len(parts) + 1)]
    extension = "html" if form is Format.HTML else "md"
    for number, (message, data) in enumerate(zip(messages, parts, strict=True), 1):
        name = file_name(title, f"{FILE_SUFFIXES[view]}{f'-{number}' if len(parts) > 1 else ''}.{extension}")
        await context.say(Message(message.text, file=File(name, data)))
