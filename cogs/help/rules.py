"""What /rules shows. None of it needs a table."""

from collections.abc import Collection
from itertools import groupby

from bot.engine.moves import Request
from bot.engine.names import clipped
from bot.engine.refusal import Refusal
from bot.play.context import InteractionContext
from bot.play.presses import handles
from bot.ui.markup import code, heading, lines, small
from bot.ui.parts import Button, Menu, Message, Option
from bot.ui.payloads import OPTIONS, ROWS
from cogs.help.manual import Topic, entries, folded_words, manual
from cogs.help.search import search

SUGGESTIONS = 5
_WHOLE_GAME = ("rules", "help", "how to play", "how do i play")


class ShowRule(Request, verb="rules.entry"):
    key: str
    public: bool = False


class ShowContents(Request, verb="rules.contents"):
    """One system's entries, from the menu numbered `start` on, or else the list of systems."""

    system: str = ""
    start: int = 0


def _option(entry: Topic, description: str = "") -> Option:
    return Option(entry.title, ShowRule(key=entry.key), description)


def _text(entry: Topic) -> str:
    return lines(heading(entry.title), small(" · ".join(filter(None, (entry.page, entry.section)))), entry.text)


def entry_message(entry: Topic, related: list[Topic]) -> Message:
    page = manual()[entry.system]
    following = page.entries[page.entries.index(entry) + 1 :][:1]
    buttons = [
        *(Button(f"Next: {clipped(after.title, 30)}", ShowRule(key=after.key)) for after in following),
        Button("Contents", ShowContents(system=entry.system)),
        Button("Show everyone", ShowRule(key=entry.key, public=True)),
    ]
    others = [_option(other, other.page) for other in related if other != entry]
    return Message(_text(entry), [Menu("See also", others[:OPTIONS]), buttons])


def contents(request: ShowContents) -> Message:
    page = manual().get(request.system)
    if page is None:
        return Message(
            f"Pick a game, or look up any action, stance, feature or ruling with {code('/rules topic:')}",
            [[Button(each.title, ShowContents(system=each.system)) for each in manual().values()]],
        )
    menus = []
    for section, grouped in groupby(page.entries, key=lambda entry: entry.section or page.title):
        options = [_option(entry) for entry in grouped]
        menus += [
            Menu(f"{section}, continued" if first else section, options[first : first + OPTIONS])
            for first in range(0, len(options), OPTIONS)
        ]
    end = request.start + ROWS - 1
    buttons = [Button("Other games", ShowContents())]
    if len(menus) >= ROWS:
        buttons.insert(0, Button("More sections", request.but(start=end if end < len(menus) else 0)))
    return Message(lines(heading(page.title), page.opening), [*menus[request.start : end], buttons])


def contents_for(in_play: Collection[str]) -> ShowContents:
    """The contents of the one game that is being played, or else the list of games."""
    systems = [system for system in manual() if system in in_play]
    return ShowContents(system=systems[0] if len(systems) == 1 else "")


def look_up(typed: str, system: str, in_play: Collection[str]) -> Message:
    whole_game = contents_for([system] if system else in_play)
    if not typed.strip() or folded_words(typed) in _WHOLE_GAME:
        return contents(whole_game)
    found = search(typed, system, in_play)
    if found.meant is not None:
        return entry_message(found.meant, found.ranked)
    browse = Button("Contents", whole_game)
    if not found.ranked:
        return Message(f"The rules say nothing of “{clipped(typed)}”. Try another word, or browse.", [[browse]])
    buttons = [Button(entry.label, ShowRule(key=entry.key)) for entry in found.ranked[:SUGGESTIONS]]
    more = [_option(entry, entry.page) for entry in found.ranked[SUGGESTIONS:][:OPTIONS]]
    return Message(f"For “{clipped(typed)}”, did you mean one of these?", [buttons, Menu("Others", more), [browse]])


@handles
async def handle_show_rule(request: ShowRule, context: InteractionContext) -> None:
    entry = entries().get(request.key)
    if entry is None:
        raise Refusal("That entry has been renamed since. /rules finds it.")
    if request.public:
        await context.say(Message(_text(entry)), public=True, in_place=False)
    else:
        await context.say(entry_message(entry, []))


@handles
async def handle_show_contents(request: ShowContents, context: InteractionContext) -> None:
    await context.say(contents(request))
