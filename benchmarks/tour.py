"""A table that types every command, opens every autocomplete and uses every kind of control that it is shown."""

import re

from bot.engine import limits
from tests.standin.games import TOPIC
from tests.standin.interactions import AUTOCOMPLETE, PRESS, Interaction
from tests.standin.load import Party, stamp_of

# These end what the others need, so they come last, and in this order.
_LAST = ("leave", "remove", "end", "practise", "takeover", "privacy", "close")
_PUT_OFF = re.compile(r"\b(end|leave|remove|withdraw|close|privacy|practise|move|gm$)")
_ALWAYS_GIVEN = ("as", "target", "character", "conflict", "name")
_TEXTS = {"dice": "10k10 tn 60", "new_name": "Twin", "name": "Newcomer", "stats": ""}
_SUBCOMMAND_GROUP, _TEXT, _NUMBER, _SWITCH, _USER, _CHANNEL = 2, 3, 4, 5, 6, 7
_OTHERS_CAST = (limits.CHARACTERS - limits.CAST) // limits.CONFLICTS


def leaves(node, path=()):
    """Every command, with its options."""
    path, options = (*path, node["name"]), node.get("options", [])
    if subcommands := [option for option in options if option["type"] <= _SUBCOMMAND_GROUP]:
        return [leaf for subcommand in subcommands for leaf in leaves(subcommand, path)]
    return [(" ".join(path), options)]


def _verb(action):
    """The verb of a custom_id or a menu's value, marked if it opens a form."""
    found = re.match(r"(?:\w+:\w+:\w+:)?([df])\d*:([a-z][\w.-]*):", action)
    return found and found[2] + (" (form)" if found[1] == "f" else "")


def name_of(interaction):
    data = node = interaction.data
    if "custom_id" in data:
        verb = _verb(data["custom_id"]) or _verb(next(iter(data.get("values", ())), ""))
        return f"{'Control' if interaction.type == PRESS else 'Form'} `{verb}`"
    path = [data["name"]]
    while node.get("options") and node["options"][0]["type"] <= _SUBCOMMAND_GROUP:
        node = node["options"][0]
        path.append(node["name"])
    if interaction.type == AUTOCOMPLETE:
        return f"Autocomplete `/{' '.join(path)} {node['options'][-1]['name']}:`"
    return f"`/{' '.join(path)}`"


class Tourist(Party):
    def __init__(self, standin, system, folder, *, large):
        super().__init__(standin, standin.world.add_guild(), system)
        self.large = large
        self._folder = folder
        self._tried = set()
        self._npcs = [f"Extra {number:03}" for number in range(limits.CHARACTERS - 5 if large else 2)]

    async def set_up(self):
        """A large table has every seat taken and as many conflicts as it may, the last with as many as it holds."""
        await self.sit_down()
        for number in range(limits.SEATS - 2 if self.large else 0):
            await self.command(self._standin.world.add_user(f"guest{number}", self.guild), self.table, "table join")
        rows = [f'{name},{self.game.sheet},"{self.game.stats}"' for name in self._npcs]
        await self._import("character import", "npcs.csv", "\n".join(["name,game,stats", *rows, ""]).encode())
        await self.command(self.gm, self.screen, "gm auto", mode="offer")
        for number in range(limits.CONFLICTS - 1 if self.large else 0):
            await self._begin(self._npcs[limits.CAST + number * _OTHERS_CAST :][:_OTHERS_CAST], f"Quarrel {number}")
        await self.start()

    async def start(self):
        self._started_at = self.moves
        await self._begin(["Kaji", "Ume", "Taro", *self._npcs[: limits.CAST - 3 if self.large else 0]], TOPIC)

    async def _begin(self, names, topic):
        async def gm(path, **options):
            await self.command(self.gm, self.screen, path, **options)

        everyone, halves = ", ".join(names), [", ".join(names[first::2]) for first in (0, 1)]
        match self.system:
            case "holdem":
                await gm("holdem start", stakes=topic, players=everyone)
            case "parley":
                await gm("parley start", topic=topic, characters=everyone, arguments="Ours; Theirs")
            case "strife":
                await gm("strife start", topic=topic, sides=" vs ".join(halves))
            case "debate":
                await gm("debate start", topic=topic)
                for name, members in zip(("Heron", "Otter"), halves, strict=True):
                    await gm("debate faction", name=name, intent="We keep it", members=members)
                await gm("debate begin", as_=names[0])
            case "repartee":
                # Dealing to every seat would leave no cards to open with.
                await self.command(self.ann, self.table, "repartee deal")
                while not (card := await self._suggested(self.gm, "repartee start", "card", {"as": names[0]})):
                    await gm("repartee draw", count=1)
                    assert "deck is empty" not in self.acts[-1].interaction.text
                await gm("repartee start", as_=names[0], topic=topic, card=card, with_=", ".join(names[1:]))

    async def _import(self, path, name, content):
        (file := self._folder / name).write_bytes(content)
        preview = await self.command(self.gm, self.screen, path, file=file)
        assert preview.messages[-1].control("Save"), preview.text
        await self.press(self.gm, preview.messages[-1], "Save")

    async def tour(self, commands, turns):
        exported = await self.command(self.gm, self.screen, "table export")
        commands = sorted(commands, key=lambda command: _lateness(command[0]))
        await self._standin.until(lambda: self.table.posts)
        for _ in range(turns):
            seen = len(self.acts)
            await self._tap_about()
            for act in self.acts[seen:]:
                await self._explore(act.interaction)
        for path, options in commands:
            for user in (self.ann, self.gm):
                await self._explore(await self._type(user, path, options), last=bool(_lateness(path)))
        self.screen = self._standin.world.add_channel(self.guild, "elsewhere")
        await self.command(self.gm, self.screen, "table open")
        await self._import("table import", *next(iter(exported.messages[-1].files.items())))

    async def _type(self, user, path, options):
        given = {}
        # Who acts decides what the other options offer.
        for option in sorted(options, key=lambda option: option["name"] != "as"):
            name = option["name"]
            offered = await self._suggested(user, path, name, given) if option.get("autocomplete") else None
            if option.get("required") or (offered and name in _ALWAYS_GIVEN):
                given[name] = offered or self._sample(option)
        return await self.command(user, self.screen if user is self.gm else self.table, path, **given)

    async def _suggested(self, user, path, option, given):
        offered = await self.autocomplete(user, self.table, path, **given, **{option: ""})
        return offered.choices[0]["value"] if offered.choices else None

    def _sample(self, option):
        if choices := option.get("choices"):
            return choices[0]["value"]
        samples = {_TEXT: _TEXTS.get(option["name"], TOPIC), _NUMBER: option.get("min_value") or 1, _SWITCH: True}
        return (samples | {_USER: self.bob, _CHANNEL: self.screen}).get(option["type"], self._folder / "npcs.csv")

    async def _explore(self, answer, *, last=False):
        """Use each kind of control in an answer that this person has not yet, and those that it leads to."""
        if answer.form:
            answer = await self.send(self.filled_in(answer))
        for message in answer.messages[-2:]:
            stamp = stamp_of(message)
            for control, verb in _uses(message):
                if (answer.user, verb) not in self._tried and (last or not _PUT_OFF.search(verb)):
                    self._tried.add((answer.user, verb))
                    used = await self.send(Interaction(PRESS, answer.user, message.channel, control, message))
                    await self._explore(used, last=last)
                    if "moment has passed" in used.text:
                        self._tried.remove((answer.user, verb))
                    # A move has made the rest stale, so they wait until they are shown again.
                    if any((stamp_of(shown) or 0) > stamp for shown in used.messages):
                        return


def _lateness(path):
    name = path.split()[-1]
    return _LAST.index(name) + 1 if name in _LAST and path != "parley close" else 0


def _uses(message):
    for control in message.controls:
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        values = [option["value"] for option in control.get("options", ())]
        if verb := _verb(control["custom_id"]):
            yield data | {"values": values[: max(control.get("min_values", 1), 1)]}, verb
        else:
            yield from ((data | {"values": [value]}, _verb(value)) for value in values)
