"""The wording of deadlines, standing orders, absences and shelved conflicts."""

from bot.engine.absence import away, deadlines, order_requests, orders
from bot.engine.absence.away import Cover
from bot.engine.absence.deserted import ShelvedAsDeserted
from bot.engine.characters import Character
from bot.engine.gm.shelving import ConflictShelved, Resumed
from bot.engine.names import clipped, counted, listing
from bot.engine.times import DAY, HOUR
from bot.engine.world import World
from bot.play.boards import ShowHand
from bot.ui.markup import ago, bold, code, heading, lines, small
from bot.ui.parts import Button, Menu, Message, Option, Style
from bot.ui.presenting import says, shows, word_event
from cogs.campaign.catchup import CatchUp

ABSENCE_LENGTHS = {"1 day": "1d", "3 days": "3d", "1 week": "1w", "2 weeks": "2w"}


def _duration(seconds: float) -> str:
    if seconds > 2 * DAY and not seconds % DAY:
        return counted(int(seconds // DAY), "day")
    return counted(round(seconds / 60), "minute") if seconds % HOUR else counted(int(seconds // HOUR), "hour")


def _each_decision(seconds: float) -> str:
    return f"Players have {bold(_duration(seconds))} for each decision." if seconds else "Decisions have no deadline."


def _due_lines(until: float, seconds: float) -> str:
    later = f"{bold(_duration(seconds))} each" if seconds else "no deadline"
    return lines(f"The players' open decisions are due {ago(until)}.", small(f"Later ones have {later}."))


def _in_topic(topic: str) -> str:
    return f"in “{clipped(topic, 80)}”"


@says
def say_deadline_set(event: deadlines.DeadlineSet) -> str:
    if event.until is not None:
        return f"⏳ {_due_lines(event.until, event.seconds)}"
    then = small(f"Then a standing order is carried out, or else the harmless move. See {code('/orders')}.")
    return lines(f"⏳ {_each_decision(event.seconds)}", then if event.seconds else None)


@says
def say_deadline_shown(event: deadlines.DeadlineShown) -> str:
    deadline = _due_lines(event.until, event.seconds) if event.until else _each_decision(event.seconds)
    return lines(
        f"⏳ “{event.topic}”: {deadline}",
        small(f"{code('/gm deadline when:24h')} changes that. It also takes a date, “off”, or “table”."),
    )


@says
def say_time_is_up(event: deadlines.TimeIsUp) -> str:
    return f"⏰ Time is up for {listing(map(bold, event.names))}."


@says
def say_moved_for_you(event: deadlines.MovedForYou) -> Message:
    done = f"I carried out your standing order: {event.order}" if event.order else "I made the harmless move"
    return Message(
        lines(
            f"⏰ The deadline passed for {bold(event.name)} {event.task} {_in_topic(event.topic)}, so {done}.",
            small(f"{code('/orders')} chooses what I do next time, and {code('/away')} covers a longer absence."),
        ),
        [[Button("Catch up", CatchUp(), Style.PRIMARY)]],
    )


@says
def say_no_harmless_move(event: deadlines.NoHarmlessMove) -> str:
    return lines(
        f"⚠️ The deadline passed for {bold(event.name)} {_in_topic(event.topic)}, and I could make no move: "
        f"{event.reason}",
        small(f"Any usual time limit starts again. {code('/gm panel')} lets you act for them."),
    )


@says
def say_order_carried_out(event: orders.OrderCarriedOut) -> str:
    return f"📜 {bold(event.name)}'s standing order was carried out {_in_topic(event.topic)}: {event.order}."


@says
def say_order_failed(event: orders.OrderFailed) -> Message:
    return Message(
        f"📜 {bold(event.name)}'s standing order “{event.order}” cannot be carried out {_in_topic(event.topic)}. "
        f"{event.reason}",
        [[Button("Play", ShowHand(conflict=event.conflict), Style.PRIMARY)]],
    )


@says
def say_order_lapsed(event: orders.OrderLapsed) -> str:
    return f"📜 Things have changed {_in_topic(event.topic)}, so {bold(event.name)}'s order “{event.order}” has ended."


def _order_options(actor: int, order: order_requests.ListedOrder) -> list[Option]:
    give = order_requests.GiveOrder(actor=actor, order=order.key, seen=order.seen)
    about = clipped(f"{order.system}. {order.description}", 100)
    named = {value: f"{order.title}: {label}" for value, label in order.choices.items()} or {orders.ON: order.title}
    return [Option(label, give.but(choice=value), about) for value, label in named.items() if value != order.choice]


@says
def say_orders_listed(event: order_requests.OrdersListed) -> Message:
    actor, given = event.actor, [order for order in event.orders if order.choice]
    standing = [
        lines(
            f"✅ {bold(order.title)}" + (f": {order.choices[order.choice]}" if order.choice in order.choices else ""),
            small(f"{order.system}. {order.description}"),
        )
        for order in given
    ]
    timing = (
        "An order is carried out as soon as it applies."
        if event.at_once
        else "Orders are carried out only at a deadline, or while you are away."
    )
    withdrawals = [
        Option(order.title, order_requests.GiveOrder(actor=actor, order=order.key), order.system) for order in given
    ]
    switch = order_requests.SetOrderTiming(actor=actor, at_once=not event.at_once)
    buttons = [Button("Only at a deadline" if event.at_once else "As soon as they apply", switch)]
    if len(given) > 1:
        buttons.append(Button("Withdraw all", order_requests.GiveOrder(actor=actor)))
    return Message(
        lines(
            heading(f"📜 {event.name}'s standing orders"),
            *standing or ["None yet. Give one, and I make that move for you, so that nobody waits."],
            timing,
            small("No order accepts worse stakes, concedes, or spends anything that it does not name."),
        ),
        [
            Menu("Give an order", [option for order in event.orders for option in _order_options(actor, order)]),
            Menu("Withdraw an order", withdrawals),
            buttons,
        ],
    )


@shows
def show_orders(request: order_requests.ShowOrders, world: World) -> Message:
    return word_event(order_requests.list_orders(world, world.get(Character, request.actor)))


def _cover_text(cover: Cover, whose: str) -> str:
    otherwise = "choose for myself, as for an NPC" if cover is Cover.BOT else "make the harmless move"
    return f"I follow {whose} standing orders, and otherwise {otherwise}."


@says
def say_went_away(event: away.WentAway) -> str:
    return f"🌙 {bold(event.name)} is away, and back {ago(event.until)}. {_cover_text(event.cover, 'their')}"


@says
def say_away_confirmed(event: away.AwayConfirmed) -> Message:
    return Message(
        lines(
            f"🌙 You are away, and back {ago(event.until)}. The GM has been told. {_cover_text(event.cover, 'your')}",
            small("Any move of your own ends it."),
        ),
        [[Button("Standing orders", order_requests.ShowOrders()), Button("I am back", away.ComeBack())]],
    )


@shows
def show_away(request: away.ShowAway, world: World) -> Message:
    if absence := away.absence_of(world, world.user):
        return word_event(away.AwayConfirmed(absence.until, absence.cover))
    return Message(
        lines(
            f"🌙 For how long will you be away? Meanwhile {_cover_text(request.cover, 'your')}",
            small(f"{code('/away until:')} takes any date, and its play: option lets the bot choose for you."),
        ),
        [[Button(label, away.GoAway(until=length, cover=request.cover)) for label, length in ABSENCE_LENGTHS.items()]],
    )


@says
def say_came_back(event: away.CameBack) -> str:
    return f"☀️ {bold(event.name)} is back."


@says
def say_welcomed_back(event: away.WelcomedBack) -> str:
    return f"☀️ Welcome back. Your moves are your own again, and {code('/catchup')} tells what you missed."


@says
def say_played_while_away(event: away.PlayedWhileAway) -> str:
    return small(f"🌙 Played for {bold(event.name)}, whose player is away.")


@says
def say_conflict_shelved(event: ConflictShelved) -> str:
    return f"⏸️ The GM shelves “{event.topic}”. Everything in it is kept, and no deadline runs."


@says
def say_shelved_as_deserted(event: ShelvedAsDeserted) -> str:
    return lines(
        f"⏸️ Nobody is playing {_in_topic(event.topic)}, so I have shelved it. Everything in it is kept.",
        small(f"{code('/gm resume')} takes it up again."),
    )


@says
def say_resumed(event: Resumed) -> str:
    return f"▶️ The GM resumes “{event.topic}”."
