"""When reminders go out, and their wording."""

from bot.engine.reminders import Remind, Reminded, next_reminder
from bot.engine.world import World
from bot.play.alarms import Alarm
from bot.play.boards import ShowHand
from bot.play.call import House
from bot.ui.looks import says
from bot.ui.markup import ago, bold, lines, mention
from bot.ui.parts import Button, Message, Style


class Reminder(Alarm, purpose="reminder"):
    def due(self, world: World) -> float | None:
        return next_reminder(world)

    async def ring(self, house: House, table: int) -> None:
        await house.mover.run_unprompted(table, Remind())


@says
def _(event: Reminded) -> Message:
    awaited = [
        " ".join(["▸", bold(late.name), late.task, *map(mention, late.users), "· asked", ago(late.opened_at)])
        for late in event.overdue
    ]
    return Message(
        lines(f"⏰ A reminder: “{event.topic}” is waiting.", *awaited),
        [[Button("Take my turn", ShowHand(conflict=event.conflict), Style.PRIMARY)]],
        pings=[user for late in event.overdue for user in late.users],
    )
