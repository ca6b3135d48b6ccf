"""Reading a character from a pasted block, a file or someone's post."""

import asyncio
from collections.abc import Iterable, Iterator

import discord

from bot.engine import limits
from bot.engine.files.parcel import Parcel
from bot.engine.files.pasting import read_pasted
from bot.engine.moves import Request, Who
from bot.engine.refusal import Refusal
from bot.engine.roster import game_named, sole_game_here
from bot.engine.world import World
from bot.play import uploads, workbooks
from bot.play.context import InteractionContext
from bot.play.options import message_command
from bot.play.presses import handles
from bot.play.unpacking import read_file
from bot.play.work_limits import Lane
from bot.ui.markup import clean
from bot.ui.parts import Form, Text
from bot.ui.presenting import shows

Post = discord.Message | discord.MessageSnapshot
SHEET_FILES = tuple(f".{ending}" for ending in ("txt", "csv", "tsv", "json", "l5r", *workbooks.ENDINGS))


class OpenPaste(Request, verb="character.paste-form"):
    by = Who.ANYONE

    game: str = ""


class Paste(OpenPaste, verb="character.paste"):
    """A form's box is too small for a long block, so there are two."""

    name: str = ""
    block: str = ""
    more: str = ""


@handles
async def handle_paste(request: Paste, context: InteractionContext) -> None:
    # A full box was most likely cut in the middle of a line.
    text = request.block + ("" if len(request.block) >= limits.STAT_LINE else "\n") + request.more
    world = await context.world()
    async with context.costly_work(Lane.FILES):
        usual_game = sole_game_here(world)
        parcel = await asyncio.to_thread(read_pasted, text, request.game, request.name, usual_game, by_gm=world.is_gm)
        await uploads.preview(context, parcel)


@shows
def show_paste(request: OpenPaste, world: World) -> Form:
    example = "Doji Kiku\nAir 3 (Awareness 4) Earth 2 Fire 3\nSkills: Courtier (Gossip) 5"
    most = limits.STAT_LINE
    return Form(
        "Paste a stat block",
        Paste(game=game_named(request.game).game if request.game else ""),
        [
            Text("block", "Stat block", "", example, True, most, "As it is in the book, the wiki or the forum"),
            Text("more", "The rest", required=False, most=most, description="If it did not all fit above"),
            Text("name", "Name", required=False, most=limits.NAME, description="Blank: the name in the block"),
        ],
    )


async def import_file(context: InteractionContext, file: discord.Attachment, game: str = "") -> None:
    world = await context.world()
    game = game_named(game).game if game else sole_game_here(world)

    def read(name: str, data: bytes) -> Parcel:
        parcel = read_file(name, data, game)
        if parcel.standing is not None:
            raise Refusal("It is a whole table's file. The GM can bring it in with /table import.")
        return parcel

    await uploads.propose(context, file, uploads.MOST_SHEET_BYTES, read)


async def _read_post(context: InteractionContext, message: discord.Message) -> None:
    # A forwarded post keeps all that it had in a snapshot.
    posts: list[Post] = [message, *message.message_snapshots]
    # Discord turns a long paste into message.txt.
    files = [file for post in posts for file in post.attachments if file.filename.lower().endswith(SHEET_FILES)]
    if files:
        await import_file(context, files[0])
    elif text := clean("\n".join(line for post in posts for line in _lines_of(post))).strip():
        await handle_paste(Paste(block=text), context)
    else:
        offers = [("Paste a stat block", OpenPaste())]
        raise Refusal("That post has no text or sheet that I can read. I cannot read a picture.", offers)


read_as_character = message_command("Read as a character", _read_post)


def _lines_of(post: Post) -> Iterator[str]:
    """The post's text. Other bots' embeds and components come first, since a block starts with the name."""
    # The preview of a link is not part of what was written.
    for embed in (embed for embed in post.embeds if embed.type == "rich"):
        yield from (embed.title or embed.author.name or "", embed.description or "")
        for field in embed.fields:
            label, value = (field.name or "").strip("\u200b :"), field.value or ""
            # A label alone on its line lasts until the next blank one.
            gap = "\n" if "\n" in value else " "
            yield f"{label}:{gap}{value}\n" if label else value
    yield from _texts_in(post.components)
    yield post.content


def _texts_in(components: Iterable[object]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        elif isinstance(component, discord.Container | discord.SectionComponent):
            yield from _texts_in(component.children)
