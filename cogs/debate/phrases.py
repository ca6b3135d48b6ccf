"""Pieces of wording that a debate's events, boards and panels share."""

from functools import lru_cache

from bot.engine.names import counted
from bot.rules.debate.events import NamedDeclaration
from bot.rules.debate.odds import Outlook
from bot.rules.debate.state import Action
from bot.rules.l5r.dice import Pool
from bot.ui.markup import bar, bold
from cogs.l5r.phrases import percent, pool_notes

EMOJI = "🎎"
# A bar this long fits on one line of a phone, with the faction's name and numbers.
SHORT_BAR = 5
LABELS = {action: action.value.capitalize() for action in Action}
_VERBS = {
    Action.SPEECH: "makes a speech",
    Action.PRECEDENT: "cites precedent",
    Action.OUTMANEUVER: "tries to outmaneuver",
    Action.INTIMIDATE: "tries to intimidate",
    Action.TECHNIQUE: "uses",
    Action.CUSTOM: "rolls",
    Action.PASS: "passes",
}


def coloured_bar(share: float) -> str:
    return bar(share, "🟩" if share > 2 / 3 else "🟨" if share > 1 / 3 else "🟥", "⬛")


def support_text(support: int, start: int) -> str:
    if support <= 0:
        return "no Support left"
    return f"{support} of {start} Support" if support <= start else f"{support} Support, up from {start}"


def support_line(name: str, support: int, start: int) -> str:
    return f"{bar(support / start, length=SHORT_BAR)} {bold(name)} {support_text(support, start)}"


def terms_text(terms: str) -> str:
    return f"on these terms: “{terms}”" if terms else "with no conditions"


def action_text(declared: NamedDeclaration, *, aimed: bool = False) -> str:
    """Such as "tries to outmaneuver Shoju". `aimed` adds the faction that it is against."""
    link = "on" if declared.what and declared.person else ""
    said = " ".join(filter(None, (_VERBS[declared.action], declared.what, link, declared.person)))
    if aimed and declared.against:
        said += f", to hurt {declared.against}" if declared.person else f" against {declared.against}"
    spent = [counted(declared.raises, "Raise")] if declared.raises else []
    if declared.void:
        spent.append("a Void Point")
    return said + (f", with {' and '.join(spent)}" if spent else "")


def declaration_text(declared: NamedDeclaration, *, aimed: bool = False) -> str:
    who = f"{bold(declared.speaker)} ({declared.faction})" if declared.speaker else bold(declared.faction)
    return f"{who} {action_text(declared, aimed=aimed)}"


@lru_cache(maxsize=256)
def pool_in_prose(pool: Pool, *, unskilled: bool = False) -> str:
    """Such as "7k4 (emphasis, 2 Stress Dice)"."""
    notes = pool_notes(pool, unskilled=unskilled)
    return f"{pool} ({', '.join(notes)})" if notes else str(pool)


def outlook_text(outlook: Outlook) -> str:
    """Such as "8k4 against TN 15: 98% for about 5 damage"."""
    pool, known = pool_in_prose(outlook.plan.pool, unskilled=outlook.plan.unskilled), outlook.known
    if outlook.plan.attempt.contested:
        return f"{pool} against their roll" + ("" if outlook.contest is None else f": {percent(outlook.contest)}")
    if known is None:
        guess = f": perhaps {min(9, max(1, round(10 * outlook.guess.chance)))} in 10" if outlook.guess else ""
        return f"{pool} against a hidden TN{guess}"
    odds, chance = f"{pool} against TN {known.tn}", known.chance
    if outlook.plan.attempt.technique or chance < 0.001:
        return f"{odds}: {percent(chance)}"
    return f"{odds}: {percent(chance)} for about {round(known.mean / chance)} damage"
