"""What the GM and players are told when delivery goes wrong."""

from bot.delivery.screen import Exposure
from bot.engine.seating import Trust
from bot.engine.table import Table
from bot.ui.markup import bold, channel, code, small
from bot.ui.parts import Button, Message

CHANNEL_FAULTS = {
    10003: "it no longer exists",
    50001: "I cannot see it. Give me View Channel there",
    50013: "I lack a permission. Give me Send Messages and Attach Files there",
    50083: "the thread is archived. Reopen it",
    160005: "the thread is locked. Unlock it",
}


def letterhead(table: Table) -> str:
    named_after_its_channel = table.name.startswith("#")
    return small(f"🎭 {'' if named_after_its_channel else f'{table.name} · '}{channel(table.channel)}")


def exposed(table: Table, exposure: Exposure) -> Message:
    trust = [Button(f"Trust {table.name_of(exposure.player)}", Trust(user=exposure.player))] if exposure.player else []
    return Message(
        f"⚠️ Secrets go to you by DM and not to {channel(table.gm_channel or 0)}, because {exposure.reason}. "
        f"Change its permissions, or choose another with {code('/table move')}.",
        [trust],
    )


def channel_blocked(table: Table, fault: str) -> Message:
    return Message(
        f"⚠️ I cannot post in {channel(table.channel)}: {fault}. The game is safe, and its messages wait. "
        f"They go out once that is fixed, or after {code('/table move')}."
    )


def message_refused(code_: int) -> Message:
    cause = "This server's AutoMod blocked" if code_ == 200000 else "Discord refused"
    return Message(f"⚠️ {cause} one of the table's messages. The move stands, and {code('/gm panel')} has its text.")


def dms_closed(name: str) -> Message:
    return Message(f"{bold(name)} does not take DMs from me. They see the same with {code('/hand')}, so play goes on.")


def your_dms_are_closed() -> Message:
    return Message(
        f"📭 I cannot DM you, and that is fine: {code('/hand')} or any board's last button shows it all here."
    )
