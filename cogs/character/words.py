"""The wording of sheets and of changes to the roster."""

from bot.engine import handover, roster, sheet_moves
from bot.engine.characters import Character, known_characters
from bot.engine.moves import Request
from bot.engine.names import clipped
from bot.engine.world import World
from bot.registry import registry
from bot.ui.markup import bold, code, heading, lines, mention, small
from bot.ui.paging import Paging
from bot.ui.parts import Button, Message, Style, joined
from bot.ui.presenting import says, shows, word_event
from cogs.character.previews import ShowReady
from cogs.memory.history import below_the_sheet

PAGE = 25


class ShowSheet(sheet_moves.SheetRequest, verb="character.show"):
    pass


class ShowRoster(Request, verb="character.list"):
    page: int = 0


@shows
def show_sheet(request: ShowSheet, world: World) -> Message:
    character = world.get(Character, request.character)
    return joined([word_event(roster.sheet_event(world, character)), below_the_sheet(world, character)])


@shows
def show_roster(request: ShowRoster, world: World) -> Message:
    everyone = sorted(known_characters(world), key=lambda character: character.owner is None)
    page = Paging(everyone, PAGE, request, request.page)
    entries = [
        f"{bold(c.name)} · {c.player_name(world) or 'NPC'} · {registry.sheets[c.game].title}" for c in page.shown
    ]
    buttons = page.buttons + ([Button("Ready-made characters", ShowReady())] if world.is_gm or not everyone else [])
    return Message(lines(*entries) or f"There are no characters yet. {code('/character create')} makes one.", [buttons])


@says
def say_sheet_shown(event: roster.SheetShown) -> str:
    return lines(
        heading(event.name),
        small(f"{event.game} · {'NPC' if event.keeper is None else f'played by {event.keeper}'}"),
        *(f"{bold(title)} {text}" for title, text in event.lines),
        f"⚠️ {bold('Left out:')} {clipped('; '.join(event.left_out), 600)}" if event.left_out else None,
        small(f"Defaults used: {event.defaults}. {code('/character set')} changes them.") if event.defaults else None,
    )


@says
def say_introduced(event: roster.Introduced) -> str:
    return f"{bold(event.name)} enters, played by {event.player}."


@says
def say_sheet_edited(event: sheet_moves.SheetEdited) -> str:
    return f"{event.editor} changed {bold(event.name)}'s sheet: {event.line}"


@says
def say_renamed(event: sheet_moves.Renamed) -> str:
    return f"{event.editor} renamed {bold(event.old)} to {bold(event.new)}."


@says
def say_secret_npc_renamed(event: roster.SecretNpcRenamed) -> str:
    return lines(
        f"{event.player} has named a character {bold(event.old)}, not knowing of yours, who is now {bold(event.new)}.",
        small(f"They were told nothing. {code('/character set')} can rename either."),
    )


@says
def say_character_offered(event: handover.CharacterOffered) -> Message:
    asked = [] if event.user == handover.VOLUNTEER else [event.user]
    question = f"{mention(event.user)}, will you play" if asked else "Who will play"
    text = f"{question} {bold(event.name)}? Accepting seats you, and secrets then come by DM."
    accept = Button(f"Accept {event.name}", handover.Accept(character=event.character), Style.GOOD)
    return Message(text, [[accept]], pings=asked)


@says
def say_handed_over(event: handover.HandedOver) -> str:
    return f"{bold(event.name)} is now played by {event.player or 'the GM'}."


@says
def say_removed(event: sheet_moves.Removed) -> str:
    return f"{bold(event.name)} is removed from the table."
