"""Adding riders to a turn, one at a time."""

from collections.abc import Iterable
from itertools import takewhile

from bot.engine.characters import name_of
from bot.engine.names import counted
from bot.rules.l5r.dice import RAISE
from bot.rules.l5r.sheet_parts import TOP_RANK
from bot.rules.strife import drafts, schools
from bot.rules.strife.intents import Deed, GaugeTopic, Rider
from bot.rules.strife.maneuvers import MANEUVERS
from bot.rules.strife.riders import raises_to_call
from bot.ui.markup import lines
from bot.ui.parts import Button, Menu, Option, Row, Style
from cogs.strife.panels import rider_text
from cogs.strife.phrases import RIDER_HELP, maneuver_name
from cogs.strife.turn_menus import TurnPanel


def rider_lines(panel: TurnPanel) -> str:
    return lines(*(f"↳ and then {rider_text(panel.world, rider)}" for rider in panel.draft.riders))


def _is_affordable(panel: TurnPanel, riders: tuple[Rider, ...]) -> bool:
    """Whether they can call the riders' Raises. A declaration has no roll yet, so only the Void Ring limits it."""
    if panel.speaking:
        return raises_to_call(panel.world, panel.scene, panel.actor, riders, Deed.ROLL, skilled=True) <= panel.own.void
    throw = panel.throw_for(panel.draft.but(riders=riders))
    return throw is not None and throw.plan.attempt.raises <= throw.plan.spare_raises(panel.own.void)


def rider_option(panel: TurnPanel) -> list[Option]:
    if panel.draft.riders:
        return [Option("Change the second maneuver", panel.redraft(riding=True))]
    about = "Bought with Raises, each 5 harder. It happens only if the roll succeeds"
    return [Option(each.label, each.request, about) for each in _another_rider(panel, "Add a second maneuver")]


def _rider_kinds(panel: TurnPanel) -> Iterable[Rider]:
    if panel.draft.is_assessment:
        deeds = {deed for deed, _ in schools.duel_riders(panel.own)}
        kinds = [Rider(deed=deed) for deed in Deed if deed in deeds]
        return [*kinds, Rider(deed=Deed.GAUGE, asks=GaugeTopic.HONOR)] if Deed.GAUGE in deeds else kinds
    allowed = panel.maneuvers() if panel.draft.takes_turn else ()
    return (kind for kind in allowed if MANEUVERS[kind.deed].as_rider and kind.asks is not GaugeTopic.OTHER)


def _as_rider(panel: TurnPanel, kind: Rider) -> Rider:
    target = panel.draft.target if panel.draft.is_assessment else panel.target_for(kind, panel.draft.target)
    return kind.model_copy(update={"raises": MANEUVERS[kind.deed].as_rider, "target": target})


def _another_rider(panel: TurnPanel, label: str) -> list[Button]:
    taken = {panel.draft.deed, *(rider.deed for rider in panel.draft.riders)}
    if len(panel.draft.riders) >= (drafts.MOST_RIDERS - 1 if panel.speaking else drafts.MOST_RIDERS):
        return []
    for kind in (kind for kind in _rider_kinds(panel) if kind.deed not in taken):
        if _is_affordable(panel, riders := (*panel.draft.riders, _as_rider(panel, kind))):
            return [Button(label, panel.redraft(riders=riders, riding=True))]
    return []


def rider_rows(panel: TurnPanel) -> list[Row]:
    *others, last = panel.draft.riders

    def option(label: str, rider: Rider, description: str = "", *, chosen: bool) -> Option:
        return panel.option(label, description, chosen=chosen, riders=(*others, rider), riding=True)

    kinds = []
    for kind in _rider_kinds(panel):
        rider = _as_rider(panel, kind)
        is_chosen = (kind.deed, kind.asks, kind.guess) == (last.deed, last.asks, last.guess)
        if is_chosen or _is_affordable(panel, (*others, rider)):
            kinds.append(option(maneuver_name(kind), rider, RIDER_HELP[kind.deed], chosen=is_chosen))
    named = [
        option(name_of(panel.world, id_), last.model_copy(update={"target": id_}), chosen=id_ == last.target)
        for id_ in panel.targets(last)
    ]
    least = MANEUVERS[last.deed].as_rider
    most = least if last.deed is Deed.PREDICT else TOP_RANK
    sized = (last.model_copy(update={"raises": raises}) for raises in range(least, most + 1))
    sizes = [
        option(counted(rider.raises, "Raise"), rider, f"{RAISE * rider.raises} harder", chosen=rider == last)
        for rider in takewhile(lambda each: each.raises <= last.raises or _is_affordable(panel, (*others, each)), sized)
    ]
    menus = (Menu("Second maneuver", kinds), Menu("Its target", named), Menu("Raises", sizes))
    buttons = [
        Button("Done", panel.redraft(), Style.PRIMARY),
        *_another_rider(panel, "Add another"),
        Button("Drop it", panel.redraft(riders=tuple(others))),
    ]
    return [*(menu for menu in menus if len(menu.options) > 1), buttons]
