"""The wording of a table's own events, its status and its settings."""

from itertools import groupby

from bot.engine import seating
from bot.engine.characters import Character
from bot.engine.conflicts import running
from bot.engine.gm import invitations
from bot.engine.moves import Request, Who
from bot.engine.names import listing
from bot.engine.referees import referee_of
from bot.engine.rooms import channel_of
from bot.engine.settings import ChangeSetting, Setting, SettingChanged, SettingsListed, settings
from bot.engine.table import Calendar
from bot.engine.world import World
from bot.play.boards import ShowStatus, waiting_lines, way_out
from bot.registry import registry
from bot.ui.markup import bold, channel, code, heading, lines, mention, small
from bot.ui.parts import Button, Menu, Message, Option, Style
from bot.ui.presenting import says, shows, word_event


class ShowTable(Request, verb="table.status"):
    by = Who.ANYONE


class ShowSettings(Request, verb="table.settings"):
    pass


@shows
def show_table(request: ShowTable, world: World) -> Message:
    table, characters, conflicts = world.table, world.all(Character), running(world)
    players = []
    for user, seat in table.seats.items():
        own = [character.name for character in characters if character.owner == user]
        players.append(seat.name + (f" ({listing(own)})" if own else ""))
    playing = [
        lines(
            f"{registry.presenters[conflict.kind].emoji} {bold(referee_of(conflict).title)}: {conflict.topic()}"
            + (f" · {channel(room)}" if (room := channel_of(world, conflict.id)) else ""),
            waiting_lines(world, conflict, referee_of(conflict).awaited(world, conflict), mentions=False),
        )
        for conflict in conflicts
    ]
    run_by = listing(table.gms.values()) or "nobody"
    run_from = f" from {channel(table.gm_channel)}" if table.gm_channel and world.is_gm else ""
    text = lines(
        heading(table.name),
        f"Day {world.ensure(Calendar).day}, in {channel(table.channel)}, run by {run_by}{run_from}",
        f"Players: {', '.join(players) or 'none yet'}",
        *playing or [f"Nothing is being played. The GM starts a scene with {code('/play')}."],
        way_out(world),
    )
    return Message(
        text, [Menu("Look at a conflict", [Option(c.topic(), ShowStatus(conflict=c.id)) for c in conflicts])]
    )


@shows
def show_settings(request: ShowSettings, world: World) -> Message:
    listed = word_event(SettingsListed(tuple(settings(world).values())))
    return listed if world.is_gm else Message(listed.text)


def _value(setting: Setting) -> str:
    if isinstance(setting.value, bool):
        return "on" if setting.value else "off"
    return str(setting.value)


def _switch(setting: Setting, choice: str) -> Option:
    change = f"turn {choice}" if isinstance(setting.value, bool) else choice
    return Option(f"{setting.title}: {change}", ChangeSetting(name=setting.name, value=choice))


@says
def say_settings_listed(event: SettingsListed) -> Message:
    entries = []
    for system, its in groupby(event.settings, key=lambda setting: setting.system):
        entries += [heading(system), *(lines(f"{s.title}: {bold(_value(s))}", small(s.description)) for s in its)]
    switches = [_switch(s, choice) for s in event.settings for choice in s.choices if choice != _value(s)]
    numbers = [setting for setting in event.settings if not setting.choices]
    typed = f"/table settings name:{numbers[-1].name} value:{numbers[-1].value}" if numbers else ""
    return Message(
        lines(*entries, small(f"The GM types a number, as in {code(typed)}") if typed else None),
        [Menu("Change a setting", switches), [] if event.are_all else [Button("All settings", ShowSettings())]],
    )


@says
def say_setting_changed(event: SettingChanged) -> str:
    return lines(f"⚙️ {bold(event.setting.title)}: now {_value(event.setting)}.", small(event.setting.description))


@says
def say_table_opened(event: seating.TableOpened) -> Message:
    text = lines(
        heading(f"🎭 {event.gm} opens a table"),
        small("Friends who join get their secrets by DM. Taking a character in a scene seats them too."),
    )
    return Message(text, [[Button("Join", seating.TakeSeat(), Style.GOOD)]])


@says
def say_channels_set(event: seating.ChannelsSet) -> str:
    secrets = f"go to {channel(event.gm_channel)}" if event.gm_channel else "come by DM"
    return lines(
        f"The table plays in {channel(event.channel)}, and the GM's secrets {secrets}.",
        small(f"{code('/table move')} changes either. {code('/play')} starts a scene."),
    )


@says
def say_table_moved(event: seating.TableMoved) -> str:
    return f"🎭 The table now plays here. {code('/table status')} shows where things stand."


@says
def say_seated(event: seating.Seated) -> str:
    return f"{bold(event.name)} takes a seat."


@says
def say_welcomed(event: seating.Welcomed) -> str:
    return small(f"You have a seat. Secrets come by DM, and {code('/hand')} shows them here too.")


@says
def say_left(event: seating.Left) -> str:
    kept = f" The GM keeps {listing(event.characters)}." if event.characters else ""
    if event.is_gm:
        how = small(f"{code('/table gm')} with remove:True removes a GM.")
        return lines(f"{bold(event.name)} gives up their seat, and is still a GM.{kept}", how)
    return f"{bold(event.name)} leaves the table.{kept}"


@says
def say_gm_invited(event: invitations.GmInvited) -> Message:
    text = f"{mention(event.user)}, {bold(event.by)} asks you to be a GM here. You would get the GM's secrets."
    buttons = [
        Button("Accept", invitations.AnswerInvitation(accepts=True), Style.GOOD),
        Button("Decline", invitations.AnswerInvitation()),
    ]
    return Message(text, [buttons], pings=[event.user])


@says
def say_invitation_dropped(event: invitations.InvitationDropped) -> str:
    return f"{bold(event.name)} will not be a GM here."


@says
def say_gm_channel_unlinked(event: invitations.GmChannelUnlinked) -> str:
    return lines(
        f"The GM's secrets now come by DM, since the former GM may still read {channel(event.channel)}.",
        small(f"Once they cannot, {code('/table move gm_channel:')} links it again."),
    )


@says
def say_gms_changed(event: invitations.GmsChanged) -> str:
    return f"This table is now run by {listing(map(bold, event.gms))}."


@says
def say_trust_changed(event: seating.TrustChanged) -> str:
    if event.trusted:
        return f"Your secrets now go to the GM channel even if {bold(event.name)} can read it."
    return f"Your secrets now come by DM whenever {bold(event.name)} can read the GM channel."
