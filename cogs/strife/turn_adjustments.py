"""The Adjust menu of a turn: Raises, Void, another skill, and switches."""

from collections.abc import Iterator
from typing import Any

from bot.engine.names import counted
from bot.rules.l5r.contest import Throw
from bot.rules.l5r.dice import RAISE
from bot.rules.l5r.modifiers import SWITCH_LABELS, Switch, named_sheet
from bot.rules.l5r.technique_effects import switches_for
from bot.rules.l5r.traits import SOCIAL_SKILLS, is_one_of
from bot.rules.l5r.void import why_no_void
from bot.rules.strife import maneuvers, schools
from bot.rules.strife.intents import Deed, Flag, GaugeTopic
from bot.rules.strife.maneuvers import MANEUVERS
from bot.ui.parts import Option
from cogs.strife.phrases import FLAG_LABELS, GAUGE_LABELS, ticked
from cogs.strife.turn_menus import TurnPanel

USUAL_TNS = (10, 15, 20, 25, 30, 40)


def _toggle(panel: TurnPanel, label: str, mark: Flag | Switch) -> Option:
    field, marks = ("flags", panel.draft.flags) if isinstance(mark, Flag) else ("switches", panel.draft.switches)
    changed = tuple(other for other in marks if other is not mark) if mark in marks else (*marks, mark)
    change: dict[str, Any] = {field: changed}
    return panel.option(ticked(label, is_on=mark in marks), **change)


def flag_options(panel: TurnPanel) -> list[Option]:
    return [_toggle(panel, FLAG_LABELS[flag], flag) for flag in offered_flags(panel)]


def offered_flags(panel: TurnPanel) -> Iterator[Flag]:
    draft, own, throw = panel.draft, panel.own, panel.throw
    if draft.deed in MANEUVERS and MANEUVERS[draft.deed].scales and throw and throw.plan.known().free_raises:
        yield Flag.EFFECT
    if draft.deed is Deed.ROLL and panel.scene.is_combat:
        yield Flag.FULL_ATTACK
    if (draft.technique == schools.PRESSING.key or panel.speaking) and schools.PRESSING.is_ready(own):
        yield Flag.PRESS
    if schools.SOOTHING.is_ready(own) and Deed.DEESCALATE in (draft.deed, *(rider.deed for rider in draft.riders)):
        yield Flag.SOOTHE
    if draft.is_assessment:
        yield from (entry.needs for _, entry in schools.duel_riders(own) if entry.needs)


def adjustments(panel: TurnPanel, throw: Throw) -> Iterator[Option]:
    draft, who = panel.draft, named_sheet(panel.world, panel.actor)
    if draft.deed is Deed.ROLL:
        yield from (panel.option(f"TN {tn}", tn=tn) for tn in USUAL_TNS if tn != draft.tn)
    if draft.void or not why_no_void(who, on_a_roll=True):
        yield panel.option(ticked("Void Point", is_on=draft.void), "Roll and keep one more die", void=not draft.void)
    yield from flag_options(panel)
    spare = throw.plan.spare_raises(who.sheet.void) - throw.plan.attempt.raises + draft.raises
    for raises in range(max(spare, 0) + 1):
        if raises != draft.raises:
            about = f"{RAISE * raises} harder, for a greater effect" if raises else ""
            yield panel.option(counted(raises, "Raise"), about, raises=raises)
    if draft.deed in MANEUVERS:
        usual = [roll.skill for roll in maneuvers.usual_rolls(who.sheet, draft)]
        usual += [s for s in who.sheet.skills if MANEUVERS[draft.deed].flexible and is_one_of(s, SOCIAL_SKILLS)]
        for skill in dict.fromkeys(usual):
            if skill != throw.plan.attempt.skill and who.sheet.skill(skill):
                yield panel.option(f"Roll {skill} {who.sheet.skill(skill)}", skill=skill)
    if draft.technique in schools.GAUGING:
        for asks in (asks for asks in GaugeTopic if asks is not draft.asks):
            yield panel.option(f"Gauge {GAUGE_LABELS[asks]}", asks=asks)
    for switch in switches_for(who, throw.plan.attempt):
        if switch is not Switch.DISTRACTED or not panel.participant.is_distracted:
            yield _toggle(panel, SWITCH_LABELS[switch], switch)
