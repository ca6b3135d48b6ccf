"""Pieces of wording that Debate Combat's events and panels share."""

from collections.abc import Iterable

from bot.engine.names import counted
from bot.rules.parley.checks import CHECKS, Action
from bot.rules.parley.events import Aim, Roll, ShownFinding, Totals
from bot.rules.parley.keywords import Keyword
from bot.rules.parley.state import QuietRoll, StudyFinding
from bot.ui.markup import bold, lines, small

EMOJI = "🗣️"
_ACTION_PHRASES = {
    Action.PROPOSE: "proposes “{}”",
    Action.REFUTE: "refutes “{}”",
    Action.STUDY: "studies {}",
    Action.REVIEW: "reviews",
    Action.POSTURE: "postures",
    Action.HUNT: "hunts",
    Action.DEFEND: "defends",
    Action.CONNECT: "connects with {}'s group",
    Action.STOCK: "takes stock of the room",
    Action.CLOSE: "moves to close the debate",
    Action.PASS: "passes",
}


_KEYWORD_USES = {
    True: "Use it in a speech for a bonus with them, once a debate.",
    False: "Every speech that uses it takes a penalty with them.",
}


def action_text(aim: Aim) -> str:
    return f"{bold(aim.name)} {_ACTION_PHRASES[aim.action].format(aim.at)}"


def roll_text(roll: Roll) -> str:
    die = "natural 20" if roll.natural else f"die {roll.die}"
    parts = [die, f"{roll.trait} {roll.rank:+}", *(f"{kind} {amount:+}" for kind, amount in roll.bonuses)]
    return f"{bold(roll.total)} ({', '.join(parts)})"


def keywords_text(keywords: Iterable[Keyword]) -> str:
    return ", ".join(f"“{keyword.word}” ({'pleases' if keyword.positive else 'offends'})" for keyword in keywords)


def connect_text(bonus: int) -> str:
    return (
        f"For the rest of the debate: {bonus:+} toward that group, and {-bonus} toward its enemies."
        if bonus
        else f"It wins no goodwill: it needed {CHECKS[Action.CONNECT].dc}."
    )


def finding_text(finding: ShownFinding) -> str:
    if isinstance(finding, Totals):
        return _totals_text(finding)
    if isinstance(finding, StudyFinding):
        return _study_text(finding)
    return f"🤫 In secret, {finding.action}: {bold(finding.total)} with {finding.trait}. {quiet_result(finding)}"


def _totals_text(totals: Totals) -> str:
    if not totals.seen and not totals.picks_left:
        return f"📊 The room is unreadable: Take Stock needs {CHECKS[Action.STOCK].dc}."
    return lines(
        *(f"📊 “{statement}” had {bold(counted(points, 'point'))} among the NPCs" for statement, points in totals.seen),
        f"📊 The points of {counted(totals.picks_left, 'more argument')} can be read." if totals.picks_left else None,
    )


def _study_text(finding: StudyFinding) -> str:
    name = bold(finding.name)
    if not finding.success:
        return f"🔍 {name} gives nothing away."
    if finding.is_player:
        return f"🔍 {name} is read: ask their player for their state of mind."
    return lines(
        f"🔍 {name} " + (f"favoured “{finding.favours}”" if finding.favours else "had no favourite argument"),
        f"State of mind: {finding.mind}" if finding.mind else None,
        f"Keyword: {keywords_text([finding.keyword])}" if finding.keyword else None,
        small(_KEYWORD_USES[finding.keyword.positive]) if finding.keyword else None,
        "There is no keyword left to learn." if finding.knows_all else None,
    )


def quiet_result(roll: QuietRoll) -> str:
    if roll.action is Action.REVIEW:
        return (
            f"{roll.bonus:+} on a Propose or Refute next turn."
            if roll.bonus
            else f"No bonus: it needed {CHECKS[roll.action].dc}."
        )
    if roll.action is Action.DEFEND:
        return (
            f"Nobody caught, but opponents now need {roll.bonus} more to Hunt." if roll.bonus else "A hunter is caught!"
        )
    return "Whether it works is told on the hunter's next turn, or at a Close."
