"""Discord's Components V2, as JSON: building them, measuring them, and taking parts out."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pydantic_core import to_json

Json = dict[str, Any]
ROW, BUTTON, MENU, SECTION, TEXT, THUMBNAIL, GALLERY, FILE, CONTAINER = 1, 2, 3, 9, 10, 11, 12, 13, 17
TEXT_INPUT, LABEL, CHECKBOX = 4, 18, 23
# What one message may hold.
MOST_COMPONENTS = 40
MOST_TEXT = 4000
# Discord does not document this one. Past about 10 KiB it answers with a 413, or with a 500 that looks like an outage.
MOST_BYTES = 10_000
# Corrections to the JSON's size: Discord stores a signed URL for each file, and not the keys that each option repeats.
_MORE_BYTES = {b'"url":': 300, b'"value":': -14, b'"description":': -14}
# A message's largest component must leave room for a board around it, and a line above that.
BLOCK_BYTES = MOST_BYTES - 1000


def text(content: str) -> Json:
    return {"type": TEXT, "content": content}


def container(colour: int, children: list[Json]) -> Json:
    return {"type": CONTAINER, "accent_color": colour, "components": children}


def _media(file_name: str) -> Json:
    return {"url": f"attachment://{file_name}"}


def gallery(file_name: str, alt: str) -> Json:
    return {"type": GALLERY, "items": [{"media": _media(file_name), "description": alt}]}


def with_thumbnail(content: Json, file_name: str, alt: str) -> Json:
    thumbnail = {"type": THUMBNAIL, "media": _media(file_name), "description": alt}
    return {"type": SECTION, "components": [content], "accessory": thumbnail}


def download(file_name: str) -> Json:
    return {"type": FILE, "file": _media(file_name)}


def walk(components: Iterable[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        if "accessory" in component:
            yield component["accessory"]


def texts_in(components: Iterable[Json]) -> list[str]:
    return [each["content"] for each in walk(components) if each["type"] == TEXT]


def controls_in(components: Iterable[Json]) -> list[Json]:
    return [each for each in walk(components) if "custom_id" in each]


def size_of(components: Iterable[Json]) -> tuple[int, int]:
    """How many components, and how many characters of text."""
    every = list(walk(components))
    return len(every), sum(len(each["content"]) for each in every if each["type"] == TEXT)


def bytes_in(components: list[Json]) -> int:
    """An estimate of their size, somewhat above Discord's own count."""
    written = to_json(components)
    return len(written) + sum(more * written.count(key) for key, more in _MORE_BYTES.items())


def without(components: Iterable[Json], is_dropped: Callable[[Json], bool]) -> list[Json]:
    """A copy without those components, or any row or container that they leave empty."""
    kept = []
    for component in components:
        if component["type"] == SECTION and is_dropped(component["accessory"]):
            kept += component["components"]
        elif "components" in component:
            if children := without(component["components"], is_dropped):
                kept.append(component | {"components": children})
        elif not is_dropped(component):
            kept.append(component)
    return kept


def media_of(component: Json) -> Json | None:
    return component["items"][0]["media"] if "items" in component else component.get("media") or component.get("file")


def file_shown_by(component: Json) -> str:
    """The name of the attachment that it shows, or nothing. Discord hands one back as the address of its copy."""
    media = media_of(component)
    return media["url"].partition("?")[0].rpartition("/")[2] if media else ""


def as_sent(components: list[Json]) -> list[Json]:
    """Makes components that came from Discord fit to send back. The addresses of its copies of our files expire."""
    for component in walk(components):
        if (media := media_of(component)) is not None:
            name = file_shown_by(component)
            media.clear()
            media.update(_media(name))
    return components
