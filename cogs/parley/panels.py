"""A character's own panel: their bonuses, what they have found out, and what they can do now."""

from bot.engine.bonuses import list_bonuses
from bot.engine.characters import name_of
from bot.engine.names import counted
from bot.engine.world import World
from bot.rules.parley import actions, parties, votes
from bot.rules.parley.attempts import latest_findings, shown_finding
from bot.rules.parley.checks import Action
from bot.rules.parley.events import ShownFinding
from bot.rules.parley.free_actions import GIFTS, Give
from bot.rules.parley.hero_points import AcceptRoll, HeroPoint
from bot.rules.parley.learnt_keywords import LearntKeywords
from bot.rules.parley.saves import ReadyHeroPoint
from bot.rules.parley.sheet import sheet
from bot.rules.parley.state import VOTING, Ballot, Parley, Participant, Phase, StudyFinding
from bot.rules.parley.view import public_view
from bot.ui.folding import fold_into_menu
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Button, Menu, Message, Row, Style, allowed
from cogs.parley.phrases import finding_text, keywords_text
from cogs.parley.turn import finding_rows, hero_button, turn_rows, vote_rows

FINDINGS_ON_PANEL = 4
_VOTED = {Ballot.END: "to end", Ballot.RECESS: "for a break", Ballot.CONTINUE: "to go on", Ballot.ABSTAIN: "to abstain"}
_USES = {Action.REVIEW: "a Propose or Refute by the end of your next turn", Action.POSTURE: "your next roll"}


def _bonuses(world: World, participant: Participant) -> str:
    held = [f"{kind} {best.amount:+} on {use}" for kind, use in _USES.items() if (best := participant.best_bonus(kind))]
    held += [
        f"Connect {bonus:+} toward {name_of(world, npc)}'s group, {-bonus} toward its enemies"
        for npc, bonus in parties.connections(world, participant).items()
    ]
    stats = sheet(world, participant.character)
    if stats.rewards:
        held.append(f"{list_bonuses(stats.rewards, stats.bonus_terms)} on your next roll")
    return lines(*(f"⭐ {text}" for text in held))


def _learnt_keywords(world: World, parley: Parley, actor: int) -> str:
    found = []
    for participant in parties.npcs(world, parley):
        learnt = (world.find(LearntKeywords, participant.character) or LearntKeywords()).known_to(actor)
        if learnt.keywords or learnt.complete:
            rest = ", and no others" if learnt.complete else ""
            known = f"{keywords_text(learnt.keywords)}{rest}" if learnt.keywords else "no keywords"
            found.append(f"🔑 {name_of(world, participant.character)}: {known}")
    return lines(*found)


def _without_old_keyword(finding: ShownFinding, participant: Participant) -> ShownFinding:
    """Hide the keyword of any Study but their latest attempt, since the panel lists the party's keywords anyway."""
    if isinstance(finding, StudyFinding) and finding.number != participant.last_attempt:
        return finding.model_copy(update={"keyword": None, "knows_all": False})
    return finding


def _own_rows(world: World, parley: Parley, actor: int) -> list[Row]:
    accept = AcceptRoll(conflict=parley.id, actor=actor)
    if actor in votes.yet_to_vote(world, parley) or (parley.motion and accept.allowed(world)):
        rows = vote_rows(public_view(world, parley), actor)
        return [row if isinstance(row, Menu) else allowed(world, *row) for row in rows]
    is_up = parley.phase is Phase.DEBATING and parley.up == actor
    moves = (kind(conflict=parley.id, actor=actor) for kind in (actions.TURN_MOVES if is_up else [actions.Close]))
    outcome = [Button("See how the Hunt went", accept, Style.PRIMARY)] if accept.allowed(world) else []
    return [outcome, *turn_rows([move for move in moves if move.allowed(world)], is_private=True)]


def _what_is_awaited(world: World, parley: Parley, actor: int) -> str:
    if parley.phase is Phase.DEBATING:
        return "Your turn." if parley.up == actor else f"Waiting for {name_of(world, parley.up)}."
    if actor in votes.yet_to_vote(world, parley):
        return "Your vote."
    if parley.motion and not votes.yet_to_vote(world, parley):
        return "All have voted."
    if parley.motion and (ballot := parley.motion.votes.get(actor)):
        return f"You voted {_VOTED[ballot]}{', with a hero point ready' if actor in parley.motion.readied else ''}."
    return "Waiting for the votes." if parley.phase in VOTING else "Waiting for the GM."


def panel(world: World, parley: Parley, actor: int) -> Message:
    participant = parley.participant(actor)
    latest = latest_findings(world, parley, participant)[-FINDINGS_ON_PANEL:]
    findings = [shown_finding(world, finding) for finding in latest]
    give = Give(conflict=parley.id, actor=actor)
    extras = [Button("Give a bonus", give, form=True)] if any(give.takers(world, kind) for kind in GIFTS) else []
    ready, hint = ReadyHeroPoint(conflict=parley.id, actor=actor), ""
    if parley.last and HeroPoint(conflict=parley.id, actor=actor, number=parley.last.number).allowed(world):
        extras.insert(0, hero_button(parley.id, actor, parley.last.number))
        hint = "Until the next move, a hero point rolls your die again, for at least 11, and keeps the better."
    elif parley.motion and actor in parley.motion.votes and ready.allowed(world):
        extras.insert(0, Button("Hero point, if my save needs it", ready, Style.GOOD))
    cause = parley.statement(participant.last_arguments.get(Action.PROPOSE, 0))
    text = lines(
        f"{bold(name_of(world, actor))} · {counted(sheet(world, actor).hero_points, 'hero point')}",
        f"You are backing “{cause}”" if cause else None,
        _bonuses(world, participant),
        _learnt_keywords(world, parley, actor),
        *(finding_text(_without_old_keyword(finding, participant)) for finding in findings),
        _what_is_awaited(world, parley, actor),
        small(hint) if parley.round <= 2 else None,
    )
    moves, others = _own_rows(world, parley, actor), finding_rows(parley.id, actor, findings, extras)
    is_waiting = parley.phase is Phase.DEBATING and parley.up != actor
    return Message(text, fold_into_menu(others + moves if is_waiting else moves + others))
