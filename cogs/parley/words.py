"""The wording of Debate Combat's events."""

from collections.abc import Iterable

from bot.engine.names import clipped, counted, listing
from bot.rules.parley import events
from bot.rules.parley.checks import ARGUING, CHECKS, MOST_KEYWORD_BONUS, Action
from bot.rules.parley.keywords import keyword_bonus
from bot.rules.parley.leanings import KeepLeanings
from bot.rules.parley.state import Ballot, QuietRoll
from bot.ui.markup import bold, code, heading, lines, quote, small, speech
from bot.ui.parts import Button, Message, Style
from bot.ui.presenting import says
from cogs.parley.phrases import EMOJI, action_text, connect_text, finding_text, quiet_result, roll_text
from cogs.parley.turn import ShowHits, finding_rows, hero_button, hunt_outcome_button, veto_buttons

FEW_LISTENERS = 2
SHIFTS_LISTED = 30
_VOTED = {
    Ballot.END: "To end",
    Ballot.RECESS: "For a break",
    Ballot.CONTINUE: "To go on",
    Ballot.ABSTAIN: "Abstaining",
}


_EXPLANATIONS = {
    Action.PROPOSE: "One who is set on something else may be harder to move.",
    Action.REFUTE: "One who is set on it may be harder to move.",
    Action.STUDY: "What it reveals is under My panel, for {} and the GM alone.",
    Action.STOCK: "How the arguments stand is under My panel, for {} and the GM alone.",
    Action.PASS: "A quiet turn may be a pass, or a secret Review, Hunt or Defend.",
}


def _names(names: Iterable[str]) -> str:
    return listing(map(bold, names))


@says
def say_opened(event: events.Opened) -> str:
    return f"A debate opens: {bold(event.topic)}"


@says
def say_joined(event: events.Joined) -> str:
    return f"{_names(event.names)} {'joins' if len(event.names) == 1 else 'join'} the debate."


@says
def say_initiative_rolled(event: events.InitiativeRolled) -> str:
    order = " · ".join(f"{bold(name)} {total}" for name, total in event.initiative)
    return f"{'Joining late, with initiative' if event.late else 'Initiative, which sets the order'}: {order}"


@says
def say_keywords_lacking(event: events.KeywordsLacking) -> Message:
    alike: dict[str, list[str]] = {}
    for name, missing in event.lacking:
        alike.setdefault(listing(missing, "or"), []).append(name)
    gaps = (f"⚠️ No {missing} keyword: {_names(names)}" for missing, names in alike.items())
    how = f"A keyword in a speech helps or hurts it with that NPC. {code('/parley keyword')} adds one at any time."
    return Message(lines(*gaps, small(how)), routine=True)


def _result(event: events.Rolled) -> str:
    action, dc = event.aim.action, CHECKS[event.aim.action].dc
    if action is Action.POSTURE:
        gain = f"Their party gains {event.bonus:+}, each on their next roll."
        return gain if event.bonus else f"Nobody is impressed: it needed {dc}."
    if action is Action.CONNECT:
        return connect_text(event.bonus)
    meaning = _EXPLANATIONS.get(action, "").format(event.aim.name) if event.is_first else ""
    if action not in ARGUING or event.worth is None:
        return small(meaning)
    if not event.worth:
        return small(f"Short of the {dc} that moves an undecided NPC.")
    way = "toward" if action is Action.PROPOSE else "away from"
    return small(f"Enough to move an undecided NPC {counted(event.worth, 'point')} {way} it. {meaning}".strip())


@says
def say_rolled(event: events.Rolled) -> str:
    die = f"🎲\N{NO-BREAK SPACE}{roll_text(event.roll)}"
    roll = f"{'✨ With a hero point, ' if event.rerolled else ''}{action_text(event.aim)}: {die}"
    return lines(speech(event.aim.name, event.speech), roll, _result(event))


@says
def say_kept_quiet(event: events.KeptQuiet) -> str:
    return lines(f"{bold(event.name)} keeps quiet.", small(_EXPLANATIONS[Action.PASS]) if event.is_first else None)


def _total_and_dc(reaction: events.Reaction) -> str:
    causes = [f"“{hit.word}” {hit.value:+}" for hit in reaction.hits]
    if keyword_bonus(reaction.hits) != sum(hit.value for hit in reaction.hits):
        causes.append(f"keywords capped at {MOST_KEYWORD_BONUS}")
    if reaction.connection:
        causes.append(f"Connect {reaction.connection:+}")
    if reaction.conviction:
        causes.append(f"DC {reaction.conviction:+} for points held")
    return f"{reaction.total} vs DC {reaction.dc}" + (f" ({', '.join(causes)})" if causes else "")


def _reactions(event: events.ReportedInFull) -> str:
    """A line for each result. Listeners with the same one share a line, each with the points that they now hold."""
    alike: dict[str, list[str]] = {}
    for reaction in event.reactions:
        if reaction.points is None:
            result = f"{counted(abs(reaction.degrees), 'degree')} of {'success' if reaction.degrees > 0 else 'failure'}"
            alike[f"{_total_and_dc(reaction)}:"] = [result]
        else:
            unmoved = "at the limit" if reaction.degrees > 0 else "unmoved"
            lead = f"{_total_and_dc(reaction)}: {bold(f'{reaction.moved:+}' if reaction.moved else unmoved)} →"
            alike.setdefault(lead, []).append(f"{reaction.name} {reaction.points}")
    if event.routine and len(alike) == 1 and len(event.reactions) > FEW_LISTENERS:
        return f"{next(iter(alike))} all {len(event.reactions)} listeners"
    return lines(*(f"{lead} {' · '.join(cells)}" for lead, cells in alike.items()))


def _finding_summary(finding: events.ShownFinding) -> str:
    return quiet_result(finding) if isinstance(finding, QuietRoll) else finding_text(finding)


@says
def say_passed(event: events.Passed) -> Message:
    return Message(lines(f"{action_text(event.aim)}.", quote(event.note)), routine=True)


@says
def say_reported_in_full(event: events.ReportedInFull) -> Message:
    against = "" if event.hunt_dc is None else f" against DC {event.hunt_dc}"
    text = lines(
        f"{'Worked out again: ' if event.again else ''}{action_text(event.aim)}: {roll_text(event.roll)}{against}",
        quote(event.note),
        _reactions(event),
        small(_finding_summary(event.finding)) if event.finding and event.hunt_dc is None else None,
    )
    return Message(text, routine=True)


@says
def say_revision_controls(event: events.RevisionControls) -> Message:
    buttons = veto_buttons(event)
    if event.has_keywords:
        buttons.append(Button("Keyword hits", ShowHits(conflict=event.conflict, number=event.number)))
    return Message(rows=[buttons], in_panel=True, routine=True)


@says
def say_finding_told(event: events.FindingTold) -> Message:
    hero = [hero_button(event.conflict, event.actor, event.finding.number)] if event.may_reroll else []
    is_choosing = isinstance(event.finding, events.Totals) and event.finding.picks_left > 0
    rows = finding_rows(event.conflict, event.actor, [event.finding], hero)
    return Message(finding_text(event.finding), rows, in_panel=True, routine=not is_choosing)


@says
def say_hidden_bonus_used(event: events.HiddenBonusUsed) -> Message:
    return Message(f"🤫 With the bonus that the others cannot see, your roll is {roll_text(event.roll)}", routine=True)


@says
def say_connect_revised(event: events.ConnectRevised) -> str:
    return lines(f"The GM looks again at how {action_text(event.aim)}.", connect_text(event.bonus))


@says
def say_finding_shared(event: events.FindingShared) -> str:
    return lines(f"{bold(event.name)} shares:", finding_text(event.finding))


@says
def say_bonus_given(event: events.BonusGiven) -> Message:
    text = f"{bold(event.giver)} gives {bold(event.taker)} a {event.kind} bonus of {event.amount:+}."
    return Message(text, routine=True)


@says
def say_forfeited(event: events.Forfeited) -> str:
    return f"{bold(event.name)} forfeits the turn to {bold(event.taker)}."


@says
def say_turn_spent(event: events.TurnSpent) -> str:
    return small(f"{event.name}'s turn was spent on their Close.")


@says
def say_approval_wanted(event: events.ApprovalWanted) -> Message:
    trait = f" with {event.trait} {event.rank:+}" if event.trait else ""
    return Message(lines(f"If you approve, {action_text(event.aim)}{trait}.", quote(event.speech)), in_panel=True)


@says
def say_vetoed(event: events.Vetoed) -> str:
    reaction = "vetoes" if event.rolled else "does not approve"
    return f"The GM {reaction} {bold(event.name)}'s action, so it costs them nothing."


@says
def say_hunter_caught(event: events.HunterCaught) -> str:
    return f"🚨 {bold(event.hunter)} is caught skulking on a Hunt{f' by {bold(event.by)}' if event.by else ''}!"


@says
def say_hunt_unseen(event: events.HuntUnseen) -> str:
    return f"🗡️ {bold(event.hunter)}'s Hunt succeeds, and nobody saw. The GM says what comes of it."


@says
def say_hunt_succeeded(event: events.HuntSucceeded) -> Message:
    if event.is_too_late:
        told = f"🗡️ {bold(event.name)}'s Hunt succeeds, as the debate ends. Say what comes of it in your own words."
        how = f"To keep a victim out of the final vote, use {code('/gm undo')} and then {code('/gm remove')}."
        return Message(lines(told, quote(event.plan), small(how)))
    text = lines(f"🗡️ {bold(event.name)}'s Hunt succeeds. What comes of it?", quote(event.plan))
    return Message(text, [[hunt_outcome_button(event.conflict, event.hunter, event.name)]])


@says
def say_hunt_narrated(event: events.HuntNarrated) -> Message:
    return Message(lines("The GM tells:", quote(event.text)), routine=True)


@says
def say_recess_asked(event: events.RecessAsked) -> str:
    return lines(speech(event.name, event.speech), f"{bold(event.name)} asks for a recess.")


@says
def say_votes_sealed(event: events.VotesSealed) -> str:
    return f"🔒 {_names(event.names)} voted. Votes stay sealed until all are in."


@says
def say_hero_point_readied(event: events.HeroPointReadied) -> str:
    return f"✨ {bold(event.name)} readies a hero point. It is spent only if a reroll could keep the debate open."


def _votes(votes: Iterable[tuple[str, Ballot]]) -> str:
    voters = {title: [name for name, ballot in votes if ballot is choice] for choice, title in _VOTED.items()}
    return lines(*(f"{title}: {_names(names)}" for title, names in voters.items() if names))


@says
def say_recess_decided(event: events.RecessDecided) -> str:
    return lines(_votes(event.votes), "☕ The debate is in recess." if event.granted else "There is no recess.")


@says
def say_resumed(event: events.Resumed) -> str:
    return "The recess is over."


def _save(save: events.SaveRoll, dc: int) -> str:
    failure = "yields to a hidden bonus" if save.total >= dc else "yields"
    natural, hero = " (natural 20)" if save.natural else "", " (✨ hero point)" if save.rerolled else ""
    return f"{save.name} {save.total}{natural}{hero} {'holds out' if save.success else failure}"


@says
def say_close_decided(event: events.CloseDecided) -> str:
    saves = " · ".join(_save(save, event.dc) for save in event.saves)
    ending = "Fewer than two hold out, so the debate closes." if event.saves else "Nobody objects. The debate closes."
    return lines(
        _votes(event.votes),
        f"Will saves to keep talking, against DC {event.dc}: {saves}" if saves else None,
        ending if event.closed else "Enough hold out, and the debate goes on.",
    )


@says
def say_motion_dropped(event: events.MotionDropped) -> str:
    return f"The vote that {bold(event.mover)} called is dropped."


@says
def say_final_vote_counted(event: events.FinalVoteCounted) -> str:
    return lines(
        heading("The final vote"),
        *(
            f"“{statement}” has {bold(counted(len(names), 'vote'))}: {listing(names)}"
            for statement, names in event.votes
        ),
        f"Abstaining: {listing(event.abstained)}" if event.abstained else None,
    )


@says
def say_concluded(event: events.Concluded) -> str:
    if not event.winner:
        return lines(event.topic, heading(f"{EMOJI} No argument wins"))
    return lines(event.topic, heading(f"🏆 “{event.winner}” wins{', as the GM breaks the tie' if event.by_gm else ''}"))


@says
def say_called_off(event: events.CalledOff) -> str:
    return f"“{event.topic}” is called off."


@says
def say_left(event: events.Left) -> str:
    return f"{bold(event.name)} is out of the debate."


@says
def say_round_cut_short(event: events.RoundCutShort) -> str:
    return f"The GM ends round {event.round}."


@says
def say_players_vote_set(event: events.PlayersVoteSet) -> str:
    return f"Player characters have {'a' if event.players_vote else 'no'} say in the final vote."


@says
def say_argument_added(event: events.ArgumentAdded) -> str:
    return f"On the table: “{event.statement}”"


@says
def say_argument_reworded(event: events.ArgumentReworded) -> str:
    verb, link = ("merges", "into") if event.merged else ("rewords", "as")
    return f"The GM {verb} “{event.old}” {link} “{event.new}”"


@says
def say_secrets_shown(event: events.SecretsShown) -> str:
    notes = lines(*(f"{bold(title)} {text}" for title, text in event.lines))
    return lines(heading(event.name), notes or f"No secrets yet. {code('/parley keyword')} adds a keyword.")


@says
def say_leaning_set(event: events.LeaningSet) -> str:
    held = f"{counted(event.points, 'point')} for “{event.statement}”"
    if event.live:
        return f"{bold(event.name)} now holds {held}"
    if not event.points:
        return f"{bold(event.name)} has no leaning for or against “{event.statement}”."
    if event.counts_unspoken:
        return f"{bold(event.name)} now has a leaning of {held}, which counts in their debates even while unspoken."
    return f"{bold(event.name)} will start with {held} once that argument is made. Until then no player sees it."


@says
def say_minds_changed(event: events.MindsChanged) -> Message:
    by_statement: dict[str, list[str]] = {}
    for shift in event.shifts[:SHIFTS_LISTED]:
        by_statement.setdefault(shift.statement, []).append(f"{shift.name} {shift.before} → {shift.after}")
    rest = len(event.shifts) - SHIFTS_LISTED
    text = lines(
        bold("How the NPCs' points changed"),
        *(f"“{clipped(statement)}”: {' · '.join(shifts)}" for statement, shifts in by_statement.items()),
        f"And {counted(rest, 'more change')}." if rest > 0 else None,
        small("If you keep them, the NPCs bring these points to later debates."),
        "🔒 These words are from a private room. Once they are kept, an NPC may say them in any room."
        if event.in_private
        else None,
    )
    return Message(text, [[Button("Keep as their leanings", KeepLeanings(debate=event.debate), Style.GOOD)]])


@says
def say_leanings_kept(event: events.LeaningsKept) -> str:
    if not event.names:
        return "None of them is an NPC at this table any more, so nothing was kept."
    return lines(
        f"Kept as the leanings of {_names(event.names)}. {code('/parley npc')} shows them.",
        f"⚠️ The weakest were left out for {_names(event.full)}, whose leanings are full." if event.full else None,
    )


@says
def say_leanings_set_aside(event: events.LeaningsSetAside) -> str:
    aside = listing(f"“{clipped(statement)}”" for statement in event.statements)
    return f"Set aside for this debate, unless someone makes them: {aside}" if aside else "No leaning is set aside."


@says
def say_save_adjusted(event: events.SaveAdjusted) -> Message:
    return Message(f"{bold(event.name)}'s Will save includes {event.bonuses}.", routine=True)
