"""A story as one web page, with its portraits and cards inside it. It loads nothing, and runs nothing."""

import base64
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from html import escape
from importlib.resources import files
from itertools import groupby

from PIL.Image import Image

from bot.engine.characters import Character, any_sheet
from bot.engine.memory.former_names import former_names
from bot.engine.memory.presence import Presence
from bot.engine.names import listing
from bot.engine.portraits import Portrait
from bot.engine.prose import unsigned
from bot.engine.world import World
from bot.registry import registry
from bot.ui.markup import dissect
from cogs.table.markdown import token_text
from cogs.table.speech_markup import convert_speech
from cogs.table.story import CONTINUED, Step

# A browser enforces this even if something in the page were wrongly escaped.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_TAGS = {"bold": "b", "italic": "i", "code": "code"}
_EMPHASIS = {tag: (f"<{tag}>", f"</{tag}>") for tag in ("em", "strong", "s", "code")}
_FIRST_HEADING = re.compile(r"<h3>[^\w<]*(\w[^<]*)</h3>")
_BLOCKS = {"heading": "<h3>{}</h3>", "quote": "<blockquote>{}</blockquote>", "small": '<p class="small">{}</p>'}
Line = tuple[str, list[tuple[str, str]]]


@dataclass(frozen=True)
class Person:
    name: str
    title: str
    facts: str
    webp: str
    formerly: tuple[str, ...]


def person(world: World, character: Character) -> Person:
    presence, portrait = world.find(Presence, character.id), world.find(Portrait, character.id)
    facts = " · ".join(any_sheet(world, character).public_facts())
    title, webp = presence.title if presence else "", portrait.webp if portrait else ""
    # An NPC's new name may be a disguise.
    formerly = () if character.owner is None else former_names(world, character.id)
    return Person(character.name, title, facts, webp, formerly)


def _by_name(people: Sequence[Person]) -> dict[str, Person]:
    """People by name, and by any former name that nobody else has or had."""
    bearers = Counter(name for each in people for name in each.formerly)
    former = {name: each for each in people for name in each.formerly if bearers[name] == 1}
    return former | {each.name: each for each in people}


@cache
def _cards() -> dict[str, Callable[[], Image]]:
    return {name: draw for feature in registry.features.values() for name, draw in feature.cards.items()}


@cache
def _card_names() -> re.Pattern[str]:
    """A pattern that captures cards' names. It skips text in quotation marks, which is someone's own words."""
    names = sorted(_cards(), key=len, reverse=True)
    return re.compile(rf"“[^”]*”|\b({'|'.join(map(re.escape, names)) or '(?!)'})\b")


@cache
def _card_png(name: str) -> str:
    png = io.BytesIO()
    _cards()[name]().save(png, "PNG")
    return base64.b64encode(png.getvalue()).decode()


def _box(kind: str, label: str, html: str) -> str:
    """A named group, since a screen reader cannot tell from a border where it ends."""
    caption = f'<p class="small" aria-hidden="true">{label}</p>'
    return f'<div class="{kind}" role="group" aria-label="{label}">{caption}{html}</div>'


class WebPage:
    """One page of a recap. Each picture is stored once, as a CSS class, however often it is shown."""

    def __init__(self, people: Sequence[Person], name_of: Callable[[int], str]) -> None:
        self._people = _by_name(people)
        self._name_of = name_of
        self._pictures: dict[str, str] = {}
        # The people who appear, each with the names that they appear under.
        self._cast: dict[Person, list[str]] = {}
        self._chapters: list[str] = []
        self._body: list[bytes] = []
        self.size = 0

    def add(self, step: Step) -> None:
        chapter, day, paragraphs, is_undone = step
        html = ""
        if chapter:
            self._chapters.append(chapter)
            html += f'<h2 id="chapter-{len(self._chapters)}" dir="auto">{escape(chapter)}</h2>\n'
            self.size += 2 * len(chapter)
        if day:
            html += f'<p class="day">{day}</p>\n'
        said = "".join(
            self._paragraphs_html([unsigned(text) for text, _ in alike], is_secret=is_secret)
            for is_secret, alike in groupby(paragraphs, key=lambda paragraph: paragraph[1])
        )
        # Drop a conflict's opening heading if it repeats the chapter's.
        first = _FIRST_HEADING.match(said)
        if first and chapter and escape(chapter).endswith(first[1]):
            said = said[first.end() :]
        if is_undone:
            said = _box("undone", "This was later undone", said)
        self._body.append(f'{html}<div class="move">{said}</div>\n'.encode())
        self.size += len(self._body[-1])

    def render(self, title: str, subtitle: str) -> bytes:
        cast = "".join(map(self._cast_entry, self._cast))
        links = list(self._links())
        contents = f"<nav><ol>{''.join(links)}</ol></nav>" if len(links) > 1 else ""
        pictures = "".join(f".{name}{{background-image:url({uri})}}\n" for uri, name in self._pictures.items())
        head = (
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(title)}</title>\n"
            f"<style>\n{files(__package__).joinpath('recap.css').read_text('utf-8')}{pictures}</style>\n"
            f'</head>\n<body>\n<h1 dir="auto">{escape(title)}</h1>\n<p class="subtitle">{escape(subtitle)}</p>\n'
            f'<div class="cast">{cast}</div>\n{contents}\n<main>\n'
        )
        return b"".join([head.encode(), *self._body, b"</main>\n</body>\n</html>\n"])

    def _links(self) -> Iterator[str]:
        """The table of contents. A conflict is listed once, however often other rooms interrupt it."""
        listed = set[str]()
        for number, name in enumerate(self._chapters, 1):
            title = name.removesuffix(CONTINUED)
            if title == name or title not in listed:
                yield f'<li><a href="#chapter-{number}">{escape(name)}</a></li>'
            listed.add(title)

    def _picture(self, kind: str, data: str) -> str:
        """The CSS class that shows this picture."""
        uri = f"data:image/{kind};base64,{data}"
        if uri not in self._pictures:
            self._pictures[uri] = f"p{len(self._pictures)}"
            self.size += len(uri)
        return self._pictures[uri]

    def _add_to_cast(self, name: str) -> None:
        found = self._people.get(name)
        if found and name not in self._cast.setdefault(found, []):
            self._cast[found].append(name)
            self.size += len(self._cast_entry(found))

    def _face(self, name: str) -> str:
        found = self._people.get(name)
        if found and found.webp:
            return f'<span class="face {self._picture("webp", found.webp)}" aria-hidden="true"></span>'
        return f'<span class="face" aria-hidden="true">{escape(name[:1].upper())}</span>'

    def _cast_entry(self, who: Person) -> str:
        title = f", <i>{escape(who.title)}</i>" if who.title else ""
        former = listing(name for name in self._cast[who] if name != who.name)
        facts = " · ".join(filter(None, (former and f"Formerly {former}", who.facts)))
        about = f'<p><b>{escape(who.name)}</b>{title}</p><p class="small">{escape(facts)}</p>'
        return f'<div class="person">{self._face(who.name)}<div>{about}</div></div>'

    def _card(self, name: str, text: str = "") -> str:
        """The picture covers `text`, which remains for screen readers, for copying, and where pictures are off."""
        picture = self._picture("png", _card_png(name))
        return f'<span class="card {picture}" title="{escape(name)}">{escape(text)}</span>'

    def _paragraphs_html(self, texts: list[str], *, is_secret: bool) -> str:
        html = "".join(block for text in texts for block in self._blocks([dissect(line) for line in text.split("\n")]))
        return _box("secret", "🔒 Secret", html) if is_secret else html

    def _blocks(self, lines: list[Line]) -> Iterator[str]:
        speaker = ""
        for block, group in groupby(lines, key=lambda line: line[0]):
            if block == "speaker":
                speaker = "".join(text for _, text in list(group)[-1][1])
            elif block == "speech":
                self._add_to_cast(speaker)
                speech = "\n".join("".join(text for _, text in runs) for _, runs in group)
                words = convert_speech(speech, escape, _EMPHASIS, partial(token_text, name_of=self._name_of))
                spoken = f'<p><b>{escape(speaker)}</b></p><p class="words">{words}</p>'
                yield f'<div class="speech">{self._face(speaker)}<div>{spoken}</div></div>'
            else:
                for _, runs in group:
                    if html := "".join(self._run_html(kind, text) for kind, text in runs):
                        html = _BLOCKS.get(block, "<p>{}</p>").format(html)
                        yield html if block else self._with_cards(html, runs)

    def _run_html(self, kind: str, text: str) -> str:
        if kind == "token":
            return escape(token_text(text, self._name_of))
        if kind == "code" and text in _cards():
            return self._card(text, text)
        if kind == "bold":
            self._add_to_cast(text)
        return f"<{_TAGS[kind]}>{escape(text)}</{_TAGS[kind]}>" if kind else escape(text)

    def _with_cards(self, html: str, runs: list[tuple[str, str]]) -> str:
        """Add pictures of the cards that the line names, beside it."""
        words = "".join(text for kind, text in runs if kind != "code" and text not in self._people)
        names = list(dict.fromkeys(filter(None, _card_names().findall(words))))
        # A one-word name, such as Justice, counts as a card only beside a longer card name.
        if not any(" " in name for name in names):
            return html
        return f'<div class="laid">{html}<div aria-hidden="true">{"".join(map(self._card, names))}</div></div>'
