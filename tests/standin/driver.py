"""What people do in Discord. Each act returns its Interaction once answered, and any number may run at once."""

import asyncio
from pathlib import Path

from tests.standin.interactions import AUTOCOMPLETE, COMMAND, PRESS, SUBMISSION, Interaction
from tests.standin.limits import ROW, TEXT_INPUT
from tests.standin.world import Channel, Role, User, snowflake

SLASH, ON_MESSAGE = 1, 3
LABEL, CHECKBOX = 18, 23


class Unanswered(TimeoutError):
    def __init__(self, interaction):
        super().__init__(f"{interaction.user.name} got no answer to {interaction.data}")
        self.interaction = interaction


class Driver:
    def __init__(self, standin, patience=60):
        self._standin = standin
        self.patience = patience

    async def command(self, user, channel, path, /, **options):
        """Options are plain values, users, roles, channels or paths of files. Write `as_` for `as`."""
        return await self.send(Interaction(COMMAND, user, channel, self.command_data(channel, path, options)))

    async def autocomplete(self, user, channel, path, /, **options):
        """The last option is the one being typed."""
        data = self.command_data(channel, path, options, typing=True)
        return await self.send(Interaction(AUTOCOMPLETE, user, channel, data))

    async def message_command(self, user, name, message):
        data = {"id": self._registered(name)["id"], "name": name, "type": ON_MESSAGE, "target_id": str(message.id)}
        resolved = {"resolved": {"messages": {str(message.id): message.payload()}}}
        return await self.send(Interaction(COMMAND, user, message.channel, data | resolved))

    async def press(self, user, where, label):
        """`where` is a message, or a channel in which to find the newest such button that the user can see."""
        message, button = self._control(user, where, label)
        data = {"custom_id": button["custom_id"], "component_type": button["type"]}
        return await self.send(Interaction(PRESS, user, message.channel, data, message))

    async def choose(self, user, where, placeholder, *labels):
        message, menu = self._control(user, where, placeholder)
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"], "values": _values(menu, labels)}
        return await self.send(Interaction(PRESS, user, message.channel, data, message))

    async def submit(self, opened, /, **fields):
        """Fill in the form that `opened` showed, naming fields by custom_id. A menu takes a list of labels."""
        return await self.send(self.submission(opened, **fields))

    def submission(self, opened, /, **fields):
        parts = [_filled(part, fields) for part in opened.form["components"]]
        if fields:
            raise LookupError(f"The form has no field {', '.join(fields)}")
        data = {"custom_id": opened.form["custom_id"], "components": parts}
        return Interaction(SUBMISSION, opened.user, opened.channel, data, opened.source)

    async def send(self, interaction):
        self._standin.interactions.send(interaction)
        try:
            async with asyncio.timeout(self.patience):
                await interaction.answered.wait()
        except TimeoutError:
            raise Unanswered(interaction) from None
        return interaction

    def _control(self, user, where, label):
        for message in reversed(where.messages if isinstance(where, Channel) else [where]):
            if message.only_for in (None, user) and not message.deleted and (control := message.control(label)):
                return message, control
        raise LookupError(f"{user.name} sees no control called {label!r}")

    def _registered(self, name):
        return _named(self._standin.rest.commands, name)

    def command_data(self, channel, path, options, typing=False):
        """Built from the tree that the bot synced, as Discord's client would."""
        name, *subcommands = path.split()
        node = self._registered(name)
        data = leaf = {"id": node["id"], "name": name, "type": SLASH, "resolved": {}}
        for word in subcommands:
            node = _named(node["options"], word)
            leaf["options"] = [{"name": word, "type": node["type"]}]
            leaf = leaf["options"][0]
        declared = node.get("options", [])
        leaf["options"] = []
        for key, value in options.items():
            option = _named(declared, key.removesuffix("_"))
            sent = self._resolve(value, channel, data["resolved"])
            leaf["options"].append({"name": option["name"], "type": option["type"], "value": sent})
        given = {option["name"] for option in leaf["options"]}
        if typing:
            leaf["options"][-1]["focused"] = True
        elif missing := [
            option["name"] for option in declared if option.get("required") and option["name"] not in given
        ]:
            raise LookupError(f"/{path} needs {', '.join(missing)}")
        return data

    def _resolve(self, value, channel, resolved):
        match value:
            case User():
                key, found = str(value.id), {"users": value.payload()}
                if channel.guild and value in channel.guild.members:
                    found["members"] = channel.guild.member_payload(value)
            case Channel():
                key, found = str(value.id), {"channels": value.payload() | {"permissions": "0"}}
            case Role():
                key, found = str(value.id), {"roles": value.payload()}
            case Path():
                key = str(snowflake())
                content = self._standin.rest.uploads[key] = value.read_bytes()
                url = f"http://127.0.0.1:{self._standin.port}/cdn/{key}"
                upload = {"id": key, "filename": value.name, "size": len(content), "url": url, "proxy_url": url}
                found = {"attachments": upload}
            case _:
                return value
        for kind, payload in found.items():
            resolved.setdefault(kind, {})[key] = payload
        return key


def _named(things, name):
    for thing in things:
        if thing["name"] == name:
            return thing
    raise LookupError(f"{name!r} is not among {[thing['name'] for thing in things]}")


def _values(menu, labels):
    by_label = {option["label"]: option["value"] for option in menu["options"]}
    return [by_label[label] for label in labels]


def _filled(part, fields):
    kind = part["type"]
    if kind == ROW:
        return {"type": kind, "components": [_filled(child, fields) for child in part["components"]]}
    if kind == LABEL:
        return {"type": kind, "component": _filled(part["component"], fields)}
    if "custom_id" not in part:
        return {"type": kind}
    name = part["custom_id"]
    if kind == TEXT_INPUT:
        return {"type": kind, "custom_id": name, "value": fields.pop(name, part.get("value") or "")}
    if kind == CHECKBOX:
        return {"type": kind, "custom_id": name, "value": fields.pop(name, part.get("default", False))}
    defaults = [option["label"] for option in part["options"] if option.get("default")]
    return {"type": kind, "custom_id": name, "values": _values(part, fields.pop(name, defaults))}
