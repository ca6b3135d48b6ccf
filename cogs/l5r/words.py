"""The wording of rolls, techniques and odds."""

from dataclasses import replace

from bot.engine.d20 import D20, degrees
from bot.engine.names import counted
from bot.engine.world import World
from bot.rules.l5r import audiences, breach_refunds, resisting, rolling
from bot.rules.l5r.contest import ChoiceLost, DiceWait
from bot.rules.l5r.d20_checks import CheckOdds
from bot.rules.l5r.describing import tenths
from bot.rules.l5r.dice import RAISE
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.results import PoolResult, Repeated, Rolled, Summed, SumResult
from bot.rules.l5r.techniques import TECHNIQUES
from bot.rules.l5r.typed_odds import OddsRow, Prospects, SheetOdds
from bot.rules.l5r.void import VoidReturned
from bot.ui.markup import bold, code, italic, lines, small
from bot.ui.parts import Button, Message, Style
from bot.ui.presenting import says, shows
from cogs.l5r.chart import Column, OddsChart
from cogs.l5r.phrases import dice_text, percent, plan_text, pool_text


def _labelled(text: str, label: str) -> str:
    return f"{text} · {italic(label)}" if label else text


def _verdict(succeeded: bool, margin: int | None) -> str:
    by = f" by {abs(margin)}" if margin else ""
    return f"✅ {bold('Success')}{by}" if succeeded else f"❌ {bold('Failure')}{by}"


def _rerolled_ties(ties: int) -> str:
    return f", after {counted(ties, 'tie')}" if ties else ""


def _breakdown(plan: Plan, *, with_raises: bool = False) -> str:
    """Where the pool came from, in small print. Empty for typed dice that were rolled just as typed."""
    account = plan_text(plan if with_raises else replace(plan, attempt=replace(plan.attempt, raises=0)))
    return "" if account == str(plan.pool) else small(account)


def _pool_result_text(side: PoolResult, opener: str, label: str, *, contested: bool) -> str:
    pool = side.plan.pool if side.plan else side.roll.pool if side.roll else None
    what = " ".join(filter(None, (side.what, code(pool_text(pool)) if pool else "")))
    headline = _labelled(f"{opener} {what}: {bold(side.total)}", label)
    if side.roll is None:
        return headline
    kept = side.roll.highest()
    edge = f" · {side.total - kept.total:+} for Raises and techniques" if contested and side.total != kept.total else ""
    return lines(headline, dice_text(side.roll, kept) + edge, _breakdown(side.plan) if side.plan else None)


@says
def say_rolled(event: Rolled) -> str:
    first, *others = event.sides
    opening = _pool_result_text(first, f"🎲 {bold(first.name)} rolls", event.label, contested=bool(others))
    raises = counted(event.raises, "Raise") if event.raises else ""
    if others:
        other = others[0]
        resists = f"{bold(other.name)} resists with" if other.name else "Against"
        winner = first.name if event.succeeded else other.name or "The other side"
        return lines(
            opening,
            _pool_result_text(other, resists, "", contested=True),
            f"{'✅' if event.succeeded else '❌'} {bold(winner)} wins{_rerolled_ties(event.ties)}"
            + (f" · {first.name} called {raises}" if raises else ""),
        )
    if event.succeeded is None:
        shift = -first.plan.edge if first.plan else 0
        called = f", {raises} included" if raises else ""
        changed = f"Whatever the TN, count it as {abs(shift)} {'higher' if shift > 0 else 'lower'}{called}."
        if shift:
            return lines(opening, changed)
        return lines(opening, f"{raises} called." if raises else None)
    margin = first.total - event.tn if event.exact and event.tn is not None else None
    against = "" if event.tn is None else f" against TN {event.tn}"
    # The table is told the TN as it was stated. Every other reader is told it with the Raises in.
    tn_includes_raises = event.exact or first.plan is not None
    if event.exact and first.plan and first.plan.edge > 0 and not raises:
        against += ", once lowered as above"
    if raises:
        against += f", {raises} {'included' if tn_includes_raises else 'on top'}"
    verdict = _verdict(event.succeeded, margin) + against
    needed = event.tn if event.tn is None or tn_includes_raises else event.tn + RAISE * event.raises
    if needed is None or event.succeeded is (first.total >= needed):
        return lines(opening, verdict)
    why = "or a Free Raise made it easier" if event.succeeded else "or a penalty made it harder"
    return lines(opening, verdict, small(f"A technique {why}."))


def _sum_result_text(side: SumResult, opener: str, label: str = "") -> str:
    what = " ".join(filter(None, (side.what, code(side.dice) if side.dice else "")))
    headline = _labelled(f"{opener} {what}: {bold(side.total)}", label)
    if side.dice is None or side.faces is None:
        return headline
    kept, dropped = side.faces
    natural = " (natural!)" if side.dice.is_check and kept[0] in (1, D20) else ""
    parts = [
        f"{'kept' if dropped else 'rolled'} {kept[0]}{natural}" + "".join(f", {face}" for face in kept[1:]),
        f"{'plus' if side.dice.flat > 0 else 'minus'} {abs(side.dice.flat)}" if side.dice.flat else "",
        f"dropped {', '.join(map(str, dropped))}" if dropped else "",
    ]
    bonuses = ", ".join(f"{size:+} ({name})" for name, size in side.bonuses)
    return lines(headline, " · ".join(filter(None, parts)), small(f"Includes {bonuses}") if bonuses else None)


def _against_dc(total: int, dc: int, degree: int | None) -> str:
    if degree is None:
        return f"{_verdict(total >= dc, total - dc)} against DC {dc}"
    kind = "success" if degree > 0 else "failure"
    is_lifted = degree != degrees(total, dc)
    lifted = ", one better for the natural 20" if is_lifted else ""
    margin = total - dc if (degree > 0) == (total >= dc) else None
    return f"{_verdict(degree > 0, margin)} against DC {dc}: {counted(abs(degree), 'degree')} of {kind}{lifted}"


@says
def say_summed(event: Summed) -> str:
    mine, *theirs = event.sides
    opening = _sum_result_text(mine, f"🎲 {bold(mine.name)} rolls", event.label)
    if not theirs:
        return lines(opening, None if event.dc is None else _against_dc(mine.total, event.dc, event.degrees))
    other = theirs[0]
    winner = f"✅ {bold(mine.name)}" if mine.total > other.total else f"❌ {bold(other.name or 'The other side')}"
    against = _sum_result_text(other, f"{bold(other.name)} resists with" if other.name else "Against")
    return lines(opening, against, f"{winner} wins{_rerolled_ties(event.ties)}")


@says
def say_repeated(event: Repeated) -> str:
    return lines(*(say_summed(each) if isinstance(each, Summed) else say_rolled(each) for each in event.results))


@says
def say_sent_to_gm(event: audiences.SentToGm) -> str:
    return "🎲 Rolled. Only the GM sees the result."


@says
def say_for_thread(event: audiences.ForThread) -> str:
    return ""


@says
def say_void_in_defence(event: resisting.VoidInDefence) -> str:
    return f"{bold(event.name)} spends a Void Point to resist {event.attacker}, and has {event.left} left."


@says
def say_defence_rerolled(event: rolling.DefenceRerolled) -> str:
    return f"{bold(event.name)} lost to {event.attacker}, so {event.source} rerolls their defence."


@says
def say_refund_offered(event: breach_refunds.RefundOffered) -> Message:
    refund = breach_refunds.Refund(character=event.character, honor=event.honor)
    buttons = [
        Button(f"Give back {tenths(points)} Honor, to {tenths(event.honor + points)}", refund.but(points=points))
        for points in event.amounts
    ]
    return Message(
        f"{bold(event.name)} has Honor {tenths(event.honor)}. Did you already take some for the breach?", [buttons]
    )


@says
def say_refunded(event: breach_refunds.Refunded) -> str:
    return f"{bold(event.name)} has {tenths(event.points)} Honor back for the apology, and is at {tenths(event.honor)}."


@says
def say_rerolling(event: rolling.Rerolling) -> str:
    return f"A total of {event.first_total} failed, so {event.source} rerolls it."


@says
def say_reroll_offered(event: rolling.RerollOffered) -> Message:
    reroll = rolling.TakeReroll(actor=event.actor, serial=event.serial)
    return Message(
        f"{event.source} lets you roll this again, once. The new roll stands.",
        [[Button("Reroll", reroll, Style.PRIMARY)]],
    )


@says
def say_void_spent(event: rolling.VoidSpent) -> str:
    return small(f"{event.name} has {counted(event.left, 'Void Point')} left.")


@says
def say_void_returned(event: VoidReturned) -> str:
    return f"{bold(event.name)} gets back a Void Point that came to nothing, and now has {event.left}."


@says
def say_technique_used(event: rolling.TechniqueUsed) -> str:
    technique = TECHNIQUES[event.key]
    said = f"{bold(event.user)} uses {technique.name} on {bold(event.target)}."
    return lines(said, small(technique.summary + ".") if technique.roll else None)


@says
def say_technique_worked(event: rolling.TechniqueWorked) -> str:
    return TECHNIQUES[event.key].outcome.format(user=event.user, target=event.target)


def _column(row: OddsRow, target: str) -> Column:
    tn = "" if row.tn is None else f"{target} {row.tn}"
    if row.raises is None:
        return Column(row.chance, tn or "To win", marked=row.asked)
    return Column(row.chance, counted(row.raises, "Raise"), tn, row.asked, f"{row.raises} R")


def _column_text(column: Column) -> str:
    text = f"{column.caption}{f' ({column.below})' if column.below else ''}: {percent(column.chance)}"
    return bold(text) if column.marked else text


def prospects_message(prospects: Prospects) -> Message:
    mine = prospects.sides[0]
    pools = [pool_text(side.pool) if isinstance(side, Plan) else str(side) for side in prospects.sides]
    columns = tuple(_column(row, "TN" if isinstance(mine, Plan) else "DC") for row in prospects.rows)
    whose = f"{prospects.name}'s {mine.label} " if isinstance(mine, Plan) and prospects.name else ""
    aim = " beating ".join(map(code, pools))
    text = lines(
        _labelled(f"📊 Odds of {whose}{aim} · average {prospects.mean:.1f}", prospects.label),
        _breakdown(mine, with_raises=prospects.rows[0].raises is None) if isinstance(mine, Plan) else None,
        *map(_column_text, columns),
    )
    return Message(text, picture=OddsChart(title=" against ".join(pools)[:100], columns=columns))


@shows
def show_sheet_odds(request: SheetOdds | CheckOdds, world: World) -> Message:
    return prospects_message(request.prospects(world))


@says
def say_dice_wait(event: DiceWait) -> Message:
    """No text: the event only causes the board to be redrawn."""
    return Message(in_panel=True)


@says
def say_choice_lost(event: ChoiceLost) -> str:
    lost = " or ".join(filter(None, ("the Void Point" if event.void else "", "the Raises" if event.raises else "")))
    what = f"{lost} that {'were' if event.raises else 'was'} sealed" if lost else "that"
    return f"⚠️ {bold(event.name)} can no longer use {what}, so the roll goes on without."
