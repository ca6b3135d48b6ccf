"""/who: the public who's who."""

from itertools import islice

from discord.ext.commands import Cog

from bot.engine.characters import Character, any_sheet, character_named, ids_in_conflicts, known_characters
from bot.engine.memory import reading
from bot.engine.memory.ledger import Kind
from bot.engine.memory.presence import Presence
from bot.engine.memory.visibility import Visibility, visibility_of
from bot.engine.moves import Request
from bot.engine.names import clipped
from bot.engine.portraits import Portrait
from bot.engine.world import World
from bot.pictures.portrait import PortraitPicture
from bot.play.cog import any_character
from bot.play.options import SlashOption, command
from bot.ui.markup import bold, code, heading, italic, lines, small
from bot.ui.paging import Paging
from bot.ui.parts import Button, Menu, Message, Option
from bot.ui.presenting import shows
from cogs.memory.history import ShowHistory, require_known
from cogs.memory.phrases import MARKS, entry_lines, players_first

PAGE = 15
LATEST = 3
HIDDEN = {Visibility.KNOWN: "", Visibility.UNKNOWN: "not yet known to all", Visibility.SECRET: "secret"}


class ShowWho(Request, verb="who.list"):
    page: int = 0


class ShowOne(Request, verb="who.one"):
    character: int

    def check(self, world: World) -> None:
        require_known(world, self.character)


class ShowNamed(Request, verb="who.named"):
    """An exact name also finds an NPC who is not listed."""

    name: str


def _ask(name: str = "") -> Request:
    return ShowNamed(name=name) if name.strip() else ShowWho()


class WhoCommand(Cog):
    who = command("who", "Who is who at this table", _ask, name=SlashOption("Blank: everyone", complete=any_character))


def _presence(world: World, character: Character) -> Presence:
    """What /who may show. A practising GM can name every NPC, but gets a blank for a secret one."""
    presence = world.find(Presence, character.id) or Presence()
    return Presence() if presence.secret and world.user in world.table.practising else presence


def _facts(world: World, character: Character) -> str:
    player = "NPC" if character.owner is None else f"played by {world.table.name_of(character.owner)}"
    hidden = HIDDEN[visibility_of(world, character)] if world.is_gm else ""
    return " · ".join(filter(None, (*any_sheet(world, character).public_facts(), player, hidden and f"🔒 {hidden}")))


def _dead_characters(world: World) -> set[int]:
    return {
        id_ for entry in reading.entries(world, outstanding=True) if entry.what is Kind.DEATH for id_ in entry.about
    }


@shows
def show_who(request: ShowWho, world: World) -> Message:
    present = ids_in_conflicts(world)
    everyone = players_first(each for each in known_characters(world) if not each.passing or each.id in present)
    if not everyone:
        return Message(f"Nobody is known here yet. {code('/character create')} makes a character.")
    page, dead = Paging(everyone, PAGE, request, request.page), _dead_characters(world)
    text = [heading("Who's who")]
    for character in page.shown:
        title = _presence(world, character).title
        name = bold(character.name) + (f", {title}" if title else "")
        if character.id in dead:
            name += f" {MARKS[Kind.DEATH]}"
        text += [name, small(clipped(_facts(world, character), 130))]
    more = Menu("More about…", [Option(each.name, ShowOne(character=each.id)) for each in page.shown])
    return Message(lines(*text, page.position), [page.buttons, more, page.jump_menu(lambda each: each.name)])


@shows
def show_one(request: ShowOne, world: World) -> Message:
    return _card(world, world.get(Character, request.character))


@shows
def show_named(request: ShowNamed, world: World) -> Message:
    return _card(world, character_named(world, request.name))


def _card(world: World, character: Character) -> Message:
    presence = _presence(world, character)
    outstanding = [each for each in reading.entries(world, character.id, outstanding=True) if each.public][:LATEST]
    public = (each for each in reading.entries(world, character.id) if each.public and each not in outstanding)
    entries = [*outstanding, *islice(public, LATEST)]
    text = lines(
        heading(character.name),
        italic(presence.title),
        _facts(world, character),
        presence.known_for,
        *(entry_lines(entry, 200) for entry in entries),
    )
    history = [Button("History", ShowHistory(character=character.id))] if entries else []
    portrait = world.find(Portrait, character.id)
    picture = PortraitPicture(character=character.name, webp=portrait.webp) if portrait else None
    return Message(text, [[Button("Everyone", ShowWho()), *history]], picture)
