"""How Stress Dice reach their keeper, and the controls that keep them."""

from bot.engine.characters import is_npc, name_of
from bot.engine.moves import InConflict
from bot.engine.names import counted, listing
from bot.engine.world import World
from bot.rules.l5r.dice import Kept
from bot.rules.strife.dice.choices import Guard, Keep, Retry, waiting_throw
from bot.rules.strife.dice.roller import StressRoller, cheapest_as_good, dice_shown
from bot.rules.strife.events import DiceKept, DiceShown, GuardOffered, RerollOffered
from bot.rules.strife.schools import INSCRUTABLE_TN
from bot.rules.strife.state import HoldsDice
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Button, Menu, Message, Option, Style, joined
from bot.ui.presenting import says, shows, word_event
from cogs.l5r.phrases import STRESS, dice_text, die_text, plan_text
from cogs.strife.phrases import effect_of, strife_of
from cogs.strife.pictures import DicePicture, ShownDie, ShownKeep

MOST_BUTTONS = 4

# Who has to choose, and what, is a secret.
WAITING = "▸ The dice are rolled, and wait for a private choice"


class ByHand(InConflict[HoldsDice], verb="strife.hand"):
    """Shows what some chosen dice come to, before they are kept."""

    serial: int = 0
    places: tuple[int, ...] = ()

    def is_current(self, world: World, stamp: int) -> bool:
        return Keep(conflict=self.conflict, actor=self.actor, serial=self.serial).is_current(world, stamp)


def _price(kept: Kept) -> str:
    return f"{kept.total} for {kept.strife or 'no'} Strife"


def _succeeds(event: DiceShown, kept: Kept) -> bool | None:
    return None if event.tn is None else kept.total >= event.tn


def _result(event: DiceShown, kept: Kept) -> str:
    """What keeping those dice would do, or nothing if the keeper does not know the TN."""
    if event.tn is None:
        return ""
    if kept.total < event.tn:
        return " · ❌ fails"
    gains = event.on_success
    effects = (
        f"succeeds by {kept.total - event.tn}" if gains.margin_counts else "succeeds",
        *(effect_of(deed, amount) for deed, amount in gains.maneuvers),
        f"removes {gains.strife} Strife" if gains.strife else "",
        f"restores {counted(gains.void, 'Void Point')}" if gains.void else "",
        f"makes up for {counted(gains.days, 'day')} without food" if gains.days else "",
    )
    return f" · ✅ {listing(filter(None, effects))}"


def _choices(event: DiceShown) -> list[tuple[str, Kept]]:
    """Highest and Least Strife, and between them the cheapest success and the best totals at other costs."""
    highest, least = event.roll.highest(), event.roll.least_strife()
    cheapest = cheapest_as_good(event.roll, event.tn) if _succeeds(event, highest) else None
    between = [kept for kept in event.roll.trade_offs() if least.strife < kept.strife < highest.strife]
    offered = sorted(between, key=lambda kept: kept != cheapest)[: MOST_BUTTONS - 2]
    middle = [("Cheapest success" if kept == cheapest else "Cheaper", kept) for kept in between if kept in offered]
    return [("Highest", highest), *middle, ("Least Strife", least)]


def _picture(event: DiceShown, keeps: list[tuple[str, Kept]]) -> DicePicture:
    dice = event.roll.dice
    order = sorted(range(len(dice)), key=lambda place: (-dice[place].value, dice[place].stress))
    return DicePicture(
        title=f"{event.name} · {event.title} · {event.roll.pool}",
        dice=tuple(ShownDie(faces=dice[place].faces, stress=dice[place].stress) for place in order),
        keeps=tuple(
            ShownKeep(
                label=label, dice=tuple(sorted(map(order.index, kept.places))), total=kept.total, cost=kept.strife
            )
            for label, kept in keeps
        ),
    )


def _would_compromise(event: DiceShown, kept: Kept) -> bool:
    return event.strife <= event.composure < event.strife + kept.strife


def _keep_button(event: DiceShown, label: str, kept: Kept, style: Style) -> Button:
    keep = Keep(conflict=event.conflict, actor=event.actor, serial=event.serial, places=kept.places)
    text = f"{label}: {_price(kept)}"
    return Button(f"{text} ⚠️", keep, Style.DANGER) if _would_compromise(event, kept) else Button(text, keep, style)


def _keep_prompt(event: DiceShown, by_hand: Kept | None = None) -> Message:
    roll, choices = event.roll, _choices(event)
    # Where the TN is known, only the cheapest choice that does as much as the highest stands out.
    # Otherwise it is the highest that keeps them within their Composure.
    safe = next((kept for _, kept in choices if not _would_compromise(event, kept)), choices[-1][1])
    best = safe if event.tn is None else cheapest_as_good(roll, event.tn)
    buttons = [
        _keep_button(event, label, kept, Style.PRIMARY if best.strife == kept.strife and not by_hand else Style.PLAIN)
        for label, kept in choices
    ]
    options = [
        Option(
            die_text(die),
            str(place),
            f"A Stress Die: keeping it costs {die.strife} Strife" if die.stress else "",
            chosen=by_hand is not None and place in by_hand.places,
        )
        for place, die in sorted(enumerate(roll.dice), key=lambda entry: -entry[1].value)
    ]
    pick = ByHand(conflict=event.conflict, actor=event.actor, serial=event.serial)
    menu = Menu(f"By hand: choose {roll.pool.kept}", options, pick, "places", roll.pool.kept, roll.pool.kept)
    is_risky = any(_would_compromise(event, kept) for kept in (roll.highest(), by_hand) if kept)
    goal = "" if event.tn is None else f", to reach {event.tn}"
    text = lines(
        f"🎲 {bold(event.name)}'s {event.title}, {roll.pool}: keep {roll.pool.kept}{goal}",
        ", ".join(option.label for option in options),
        *(f"{bold(label)}: {_price(kept)}{_result(event, kept)}" for label, kept in choices),
        f"By hand: {dice_text(roll, by_hand)}{_result(event, by_hand)}" if by_hand else None,
        small(
            f"Each {STRESS} Stress Die kept adds to your own Strife. Now: {strife_of(event.strife, event.composure)}"
        ),
        small("What is enough is secret, so higher is surer.") if event.tn is None else None,
        small("⚠️ may take you past your Composure, where a rival can Expose you.") if is_risky else None,
        small(plan_text(event.plan)),
    )
    own = [[_keep_button(event, "Keep these", by_hand, Style.GOOD)]] if by_hand else []
    pictured = [choices[0], choices[-1], *([("By hand", by_hand)] if by_hand else ())]
    return Message(text, [buttons, menu, *own], _picture(event, pictured), in_panel=True, question=True)


@says
def say_dice_shown(event: DiceShown) -> Message:
    """Ask which dice to keep, or show those kept. The panel has explained the pool, so only the DM gets the latter.

    The exception is a typed switch that did nothing, which no panel has mentioned.
    """
    if event.kept is None:
        return _keep_prompt(event)
    picture = _picture(event, [("Kept", event.kept)])
    return Message(small(plan_text(event.plan)), picture=picture, in_panel=not event.plan.has_idle_switch, routine=True)


@says
def say_dice_kept(event: DiceKept) -> Message:
    cost = f", and the {STRESS} dice kept cost {event.kept.strife} Strife" if event.kept.strife else ""
    headline = f"🎲 {bold(event.name)}'s {event.title}, {event.roll.pool}: {bold(event.kept.total)}{cost}"
    return Message(lines(headline, small(dice_text(event.roll, event.kept))), routine=True)


@shows
def show_by_hand(request: ByHand, world: World) -> Message:
    holder = request.conflict_in(world)
    contest, throw, roll = waiting_throw(world, holder, request.actor, request.serial)
    return _keep_prompt(dice_shown(world, holder, contest, throw), roll.keep(request.places))


@says
def say_reroll_offered(event: RerollOffered) -> Message:
    retry = Retry(conflict=event.conflict, actor=event.actor)
    buttons = [Button("Reroll", retry, Style.PRIMARY), Button("Let it stand", retry.but(wanted=False))]
    text = f"{bold(event.name)}'s roll has failed. Reroll it with {event.source}? Only the final dice cost Strife."
    return Message(text, [buttons], in_panel=True, question=True)


@says
def say_guard_offered(event: GuardOffered) -> Message:
    guard = Guard(conflict=event.conflict, actor=event.actor)
    buttons = [Button("Spend a Void Point", guard, Style.PRIMARY), Button("Let them look", guard.but(wanted=False))]
    text = f"Someone is trying to Gauge {bold(event.name)}. A Void Point adds {INSCRUTABLE_TN} to their TN."
    return Message(text, [buttons], in_panel=True, question=True)


def pending_choice(world: World, holder: HoldsDice, actor: int) -> Message | None:
    """The private choice that they have to make before anything else, if there is one."""
    name = name_of(world, actor)
    if holder.guard_asked_of(actor):
        return word_event(GuardOffered(holder.id, actor, name))
    if found := holder.dice_to_keep(actor):
        return _keep_prompt(dice_shown(world, holder, *found[:2]))
    if contest := holder.reroll_asked_of(actor):
        reaction = StressRoller(world, holder).asked(contest)
        return word_event(RerollOffered(holder.id, actor, name, reaction.name if reaction else "a technique"))
    return None


def pending_npc_choice(world: World, holder: HoldsDice) -> Message | None:
    """The first NPC's choice, and whose follow it."""
    npcs = (id_ for id_ in holder.cast() if is_npc(world, id_))
    waiting = [(id_, choice) for id_ in npcs if (choice := pending_choice(world, holder, id_))]
    if not waiting:
        return None
    later = listing(name_of(world, id_) for id_, _ in waiting[1:])
    return joined([waiting[0][1], Message(f"▸ Then choose for {later}.") if later else None])
