"""The scene lines that make and change channels, threads and forums."""

import re

from bot.rehearsal.errors import SceneError
from bot.rehearsal.script import read_list
from bot.rehearsal.server import Server

EXAMPLES = {
    "channel": "cellar: gm, ann",
    "forum": "court",
    "thread": "den: gm, ann, bot",
    "admit": "den: bob",
    "bar": "den: bob",
    "archive": "den",
    "lock": "den",
    "unlock": "den",
    "delete": "den",
}
_LINE = re.compile(r"#?(?P<name>[\w-]+)(?:\s+(?:in|under)\s+#?(?P<parent>[\w-]+))?\s*(?::(?P<people>.+))?")


def change_place(server: Server, verb: str, detail: str) -> None:
    line = _LINE.fullmatch(detail.lower())
    people = [name.removeprefix("@") for name in read_list(line["people"])] if line and line["people"] else None
    is_new, is_about_people = verb in ("channel", "forum", "thread"), verb in ("admit", "bar")
    if not line or (line["parent"] and verb != "thread") or (not is_new and is_about_people != bool(people)):
        raise SceneError(f"Write it like `! {verb} {EXAMPLES[verb]}`.")
    name = line["name"]
    if is_new and (server.has_channel(name) or server.has_user(name) or name == "dm"):
        raise SceneError(f"The name `{name}` is taken. Choose another.")
    if verb == "thread":
        _add_thread(server, name, line["parent"] or "table", people)
    elif is_new:
        server.add_channel(name, private_to=people, forum=verb == "forum")
    elif is_about_people:
        for who in people or ():
            _let_in(server, name, who, is_let_in=verb == "admit")
    elif verb == "delete":
        server.kind_of(name)  # Raises if the place has been deleted already.
        server.delete_channel(name)
    elif server.kind_of(name) != "thread":
        raise SceneError(f"`! {verb}` is for a thread, and #{name} is not one.")
    else:
        server.archive_thread(name, archived=verb != "unlock", locked=verb == "lock")


def _add_thread(server: Server, name: str, parent: str, people: list[str] | None) -> None:
    if server.kind_of(parent) == "thread":
        raise SceneError(f"#{parent} is a thread, and cannot hold another. Name a channel or a forum.")
    if people and server.kind_of(parent) == "forum":
        raise SceneError("A forum post cannot be private. Make the forum private, as in `! forum plots: gm, ann`.")
    server.add_thread(name, parent, private_to=people)


def _let_in(server: Server, name: str, who: str, *, is_let_in: bool) -> None:
    if server.kind_of(name) == "thread":
        (server.add_to_thread if is_let_in else server.remove_from_thread)(name, who)
    else:
        server.set_overwrite(name, who, view_channel=is_let_in)
