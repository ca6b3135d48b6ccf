"""What the GM and players are told when delivery goes wrong."""

from dataclasses import replace

from bot.delivery.gm_channel import Exposure
from bot.engine.seating import LeaveSeat, Trust
from bot.engine.table import Table
from bot.ui import components
from bot.ui.markup import bold, channel, code, small, to_discord
from bot.ui.pages import Page
from bot.ui.parts import Button, Message

DELETED, REMOVED, HIDDEN, NOT_PERMITTED, AUTOMOD = 10003, 10004, 50001, 50013, 200000
CHANNEL_FAULTS = {
    DELETED: "it no longer exists",
    # A GM who shares no other server with the bot gets this only once it is back.
    REMOVED: "I was removed from that server. Invite me back, if nobody has yet",
    HIDDEN: "I cannot see it. Give me View Channel there or, in a private thread, mention me to add me",
    NOT_PERMITTED: "I lack a permission. Give me Send Messages there or, for a thread, Send Messages in Threads",
    50083: "the thread is archived. Reopen it",
    160005: "the thread is locked. Unlock it",
}
GM_CHANNEL_FAULTS = CHANNEL_FAULTS | {AUTOMOD: "AutoMod blocked a message there"}


def with_table_heading(page: Page, table: Table, room: int = 0) -> Page:
    """A private message says which table it is from, and leads to its room."""
    named_after_its_channel = table.name.startswith("#")
    head = small(f"📍 {'' if named_after_its_channel else f'{table.name} · '}{channel(room or table.channel)}")
    return replace(page, story=[components.text(to_discord(head)), *page.story])


def exposed(table: Table, exposure: Exposure) -> Message:
    trust = [Button(f"Trust {table.name_of(exposure.player)}", Trust(user=exposure.player))] if exposure.player else []
    remedy = exposure.remedy or f"Change its permissions, or choose another with {code('/table move gm_channel:')}."
    return Message(
        f"⚠️ Secrets go to you by DM and not to {channel(table.gm_channel or 0)}, because {exposure.reason}. {remedy}",
        [trust],
    )


def channel_blocked(place: int, fault: str, *, is_room: bool) -> Message:
    move = f"{code('/gm move')} in another room of the table" if is_room else f"{code('/table move')} there"
    return Message(
        f"⚠️ I cannot post in {channel(place)}: {fault}. The game is safe, and its messages wait. "
        f"To play elsewhere, the GM types {move}."
    )


def no_pictures(place: int) -> Message:
    return Message(f"⚠️ I lack Attach Files in {channel(place)}, so I leave my pictures out there. Play goes on.")


def room_deleted() -> Message:
    return Message(
        f"⚠️ A room in which a conflict plays has been deleted. The game is safe, and {code('/gm panel')} has its "
        f"messages. {code('/gm move')} brings a conflict to the room where you type it."
    )


def _refuser(code_: int) -> str:
    return "This server's AutoMod blocked" if code_ == AUTOMOD else "Discord refused"


def message_refused(code_: int) -> Message:
    fix = " Exempt my role or that channel in Server Settings, AutoMod." if code_ == AUTOMOD else ""
    return Message(
        f"⚠️ {_refuser(code_)} one of the table's messages. The move stands, and {code('/gm panel')} has its text.{fix}"
    )


def placeholder_for(page: Page, code_: int) -> Page:
    said = f"⚠️ {_refuser(code_)} what I wrote here. The move stands, and the GM can read it."
    notice = components.text(" ".join([said, *(f"<@{user}>" for user in page.pings)]))
    story, board = (components.without(part, lambda each: "custom_id" not in each) for part in (page.story, page.board))
    return replace(page, story=[notice, *story], board=board, pictures=[])


def private_refused(name: str) -> Message:
    return Message(f"⚠️ Discord refused a private message to {bold(name)}. They can read it with {code('/hand')}.")


def yours_was_refused() -> Message:
    return Message(f"📭 Discord refused one of my DMs to you. {code('/hand')} has its text.")


def warning_waits() -> Message:
    return Message(f"⚠️ I have a warning for you, which I could not DM. {code('/hand')} shows it.")


def left(name: str, user: int) -> Message:
    """It has a button because a command's user option cannot name someone who has left."""
    return Message(
        f"⚠️ {bold(name)} seems to have left the server. {code('/gm skip')} plays on without them.",
        [[Button("Unseat them, and take their characters", LeaveSeat(user=user))]],
    )


def dms_closed(name: str) -> Message:
    return Message(f"{bold(name)} does not take DMs from me. They see the same with {code('/hand')}, so play goes on.")


def your_dms_are_closed() -> Message:
    return Message(
        f"📭 I cannot DM you, and that is fine: {code('/hand')} or any board's last button shows it all here."
    )
