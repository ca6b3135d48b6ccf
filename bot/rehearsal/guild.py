"""The people, roles and places of a simulated Discord server, which go by name."""

import re
from collections.abc import Iterable
from hashlib import blake2b

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType, OverwriteType

from bot.hosting.invitation import PERMISSIONS
from bot.rehearsal.errors import SceneError
from bot.rehearsal.matching import hint
from bot.rehearsal.simulator import StrictEnv

_MENTION = re.compile(r"<(@&|@!?|#)(\d+)>")


class Guild:
    """Has #table, and #screen for `gm` and the bot. An id depends only on the name, so it holds from run to run.

    A `place` is a channel's name or `dm:NAME`. A `who` is a user, a role, `everyone` or `bot`.
    """

    def __init__(self, env: StrictEnv) -> None:
        self._env, self._backend = env, env.backend
        self.names: dict[int, str] = {}
        self._members: dict[str, simcord.MemberActor] = {}
        self._places: dict[str, simcord.ChannelHandle] = {}
        self._backend.bot_user.name = self.names[self._backend.bot_user.id] = "Silvertongue"
        self._guild = self._env.create_guild("Rehearsal", id=self._id_for("role", "everyone"))
        self._backend.get_role(self.guild_id, self.role("Silvertongue").id).permissions = PERMISSIONS.value
        self.add_channel("table")
        self.add_channel("screen", private_to=["gm"])

    @property
    def guild_id(self) -> int:
        return self._guild.id

    def has_channel(self, name: str) -> bool:
        return name in self._places

    def has_user(self, name: str) -> bool:
        return name in self._members

    def member(self, name: str) -> simcord.MemberActor:
        if name not in self._members:
            self._backend.next_id = self._id_for("user", name)
            user = self._env.create_user(name)
            self._members[name] = self._guild.add_member(user)
            self._backend.next_id = self._id_for("place", f"dm:{name}")
            self._places[f"dm:{name}"] = user.dm_channel
        return self._members[name]

    def channel(self, place: str) -> simcord.ChannelHandle:
        if place.startswith("dm:"):
            self.member(place.removeprefix("dm:"))
        if place not in self._places:
            raise SceneError(f"There is no #{place}. {hint(place, (name for name in self._places if ':' not in name))}")
        return self._places[place]

    def kind_of(self, place: str) -> str:
        """Returns "thread", "forum" or "channel". Raises if the place has been deleted."""
        channel = self._backend.channels.get(self.channel(place).id)
        if channel is None:
            raise SceneError(f"#{place} has been deleted.")
        return "thread" if channel.thread_metadata else "forum" if channel.type == ChannelType.FORUM else "channel"

    def role(self, name: str) -> simcord.RoleHandle:
        roles = self._guild.roles | {"everyone": self._guild.default_role}
        if name not in roles:
            raise SceneError(f"There is no role `{name}`. {hint(name, roles)}")
        return roles[name]

    def with_names(self, text: str) -> str:
        """The text with its mentions as Discord draws them."""
        return _MENTION.sub(lambda found: found[1][0] + self.names.get(int(found[2]), "unknown"), text)

    def add_channel(self, name: str, *, private_to: Iterable[str] | None = None, forum: bool = False) -> None:
        overwrites = []
        if private_to is not None:
            overwrites = [
                self._overwrite(who, view_channel=who != "everyone") for who in ("everyone", "bot", *private_to)
            ]
        self._backend.next_id = self._id_for("place", name)
        kind = ChannelType.FORUM if forum else ChannelType.TEXT
        channel = self._backend.create_channel(self.guild_id, name, type=kind, overwrites=overwrites)
        self._places[name] = simcord.ChannelHandle(self._env, self._guild, channel)

    def add_thread(self, name: str, parent: str = "table", *, private_to: Iterable[str] | None = None) -> None:
        """A thread that `gm` starts, or a post if the parent is a forum. A private one lacks the bot unless named."""
        kind = ChannelType.PUBLIC_THREAD if private_to is None else ChannelType.PRIVATE_THREAD
        parent_id, owner_id = self.channel(parent).id, self.member("gm").id
        self._backend.next_id = self._id_for("place", name)
        thread = self._backend.create_thread(parent_id, name, owner_id, type=kind, broadcast=False)
        self._backend.announce_thread_create(thread)
        self._places[name] = simcord.ChannelHandle(self._env, self._guild, thread)
        for who in private_to or ():
            self.add_to_thread(name, who)

    def add_to_thread(self, thread: str, who: str) -> None:
        self._backend.add_thread_member(self.channel(thread).id, self._id_of(who))

    def remove_from_thread(self, thread: str, who: str) -> None:
        self._backend.remove_thread_member(self.channel(thread).id, self._id_of(who))

    def archive_thread(self, thread: str, *, archived: bool = True, locked: bool = False) -> None:
        self._backend.edit_channel(
            self.channel(thread).id, {}, thread_metadata={"archived": archived, "locked": locked}
        )

    def delete_channel(self, name: str) -> None:
        self._backend.delete_channel(self.channel(name).id)

    def set_overwrite(self, channel: str, who: str, **permissions: bool) -> None:
        """Replace what a channel allows and denies someone, as in `view_channel=True`."""
        self._backend.set_overwrite(self.channel(channel).id, self._overwrite(who, **permissions))

    def add_role(self, name: str, **permissions: bool) -> None:
        self._backend.next_id = self._id_for("role", name)
        self._guild.create_role(name, permissions=discord.Permissions(**permissions))

    def edit_role(self, name: str, **permissions: bool) -> None:
        role = self._backend.get_role(self.guild_id, self.role(name).id)
        changed = discord.Permissions(role.permissions)
        changed.update(**permissions)
        self._backend.edit_role(self.guild_id, role.id, {"permissions": changed.value})

    def give_role(self, user: str, role: str) -> None:
        """Without the members intent the bot hears nothing of this."""
        self._backend.add_member_role(self.guild_id, self._id_of(user), self.role(role).id)

    def take_role(self, user: str, role: str) -> None:
        self._backend.remove_member_role(self.guild_id, self._id_of(user), self.role(role).id)

    def grant(self, user: str, **permissions: bool) -> None:
        """Give a user permissions across the server, as in `manage_channels=True`."""
        role = f"{user}: {', '.join(permissions)}"
        self.add_role(role, **permissions)
        self.give_role(user, role)

    def set_nickname(self, user: str, nickname: str) -> None:
        self._backend.get_member(self.guild_id, self._id_of(user)).nick = nickname

    def remove_member(self, user: str, *, shares_another_server: bool = False) -> None:
        self._guild.remove_member(self.member(user))
        if not shares_another_server:
            self.close_dms(user)

    def remove_bot(self) -> None:
        self._backend.remove_guild(self.guild_id)

    def close_dms(self, user: str) -> None:
        self._backend.closed_dms.add(self.member(user).id)

    def open_dms(self, user: str) -> None:
        self._backend.closed_dms.discard(self.member(user).id)

    def _id_for(self, kind: str, name: str) -> int:
        snowflake = 10**18 + int.from_bytes(blake2b(f"{kind} {name}".encode(), digest_size=7).digest())
        self.names[snowflake] = name
        return snowflake

    def _id_of(self, who: str) -> int:
        if who == "bot":
            return self._backend.bot_user.id
        return self.role(who).id if who == "everyone" or who in self._guild.roles else self.member(who).id

    def _overwrite(self, who: str, **permissions: bool) -> Overwrite:
        target = self._id_of(who)
        allow, deny = discord.PermissionOverwrite(**permissions).pair()
        kind = OverwriteType.MEMBER if target in self._backend.users else OverwriteType.ROLE
        return Overwrite(target, kind, allow.value, deny.value)
