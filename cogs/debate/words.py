"""The wording of a debate's events."""

from bot.engine.names import counted, listing
from bot.rules.debate import events
from bot.rules.debate.arithmetic import concession
from bot.rules.debate.ending import WINNERS_GLORY, RecordTerms
from bot.rules.debate.feature_moves import USE_NAMES
from bot.rules.debate.rulings import SetTn
from bot.rules.debate.state import Action
from bot.rules.l5r.ambassador import FAVOUR_SUPPORT
from bot.rules.l5r.describing import tenths
from bot.ui.markup import bold, heading, lines, small, speech
from bot.ui.parts import Button, Message, Style
from bot.ui.presenting import says
from cogs.debate.phrases import EMOJI, declaration_text, pool_in_prose, support_line, terms_text
from cogs.l5r.phrases import dice_text, plan_text

DAMAGE_EXPLAINED = "Each action has a number to reach. The further past it, the more Support is lost."


def _glory(names: tuple[str, ...], points: int) -> str:
    return f"{listing(names)} {'gains' if len(names) == 1 else 'each gain'} {tenths(points)} Glory."


@says
def say_opened(event: events.Opened) -> str:
    return heading(f"{EMOJI} Debate: {event.topic}")


@says
def say_faction_stated(event: events.FactionStated) -> str:
    return f"{bold(event.name)} argues: “{event.intent}”"


@says
def say_position_set(event: events.PositionSet) -> Message:
    lead = f", led by {event.lead}" if event.lead else ""
    position = f"{counted(event.raises, 'compulsory Raise')}, popularity {event.popularity}{lead}"
    return Message(f"{bold(event.name)}: {position}.", in_panel=True, routine=True)


@says
def say_joined(event: events.Joined) -> str:
    verb = "speaks" if len(event.names) == 1 else "speak"
    said = f"{listing(event.names)} {verb} for {bold(event.faction)}"
    return f"{said}: “{event.intent}”" if event.intent else f"{said}."


@says
def say_left(event: events.Left) -> str:
    return f"{bold(event.name)} no longer speaks for {event.faction}."


@says
def say_began(event: events.Began) -> str:
    leads = listing(f"{lead} leads {bold(name)}" for name, lead in event.leads)
    return lines(
        f"The debate begins. {leads}.",
        small("Support is how much of the court backs a faction. Each success takes some away, and at 0 it is out."),
    )


@says
def say_declared(event: events.Declared) -> Message:
    """No text: the board shows a tick."""
    return Message(in_panel=True)


@says
def say_spoke(event: events.Spoke) -> str:
    return speech(event.name, event.speech)


@says
def say_assisting(event: events.Assisting) -> str:
    if not event.is_on:
        return f"{bold(event.name)} stops assisting."
    return f"{bold(event.name)} assists whoever speaks for {event.faction}, whose roll gains their Skill + Trait."


@says
def say_declaration_replaced(event: events.DeclarationReplaced) -> str:
    return f"In place of {event.speaker}’s action, {declaration_text(event.declared, aimed=True)}."


@says
def say_tn_wanted(event: events.TnWanted) -> Message:
    set_tn = SetTn(conflict=event.debate, faction=event.faction)
    button = Button(f"Set TN for {event.name}", set_tn, Style.PRIMARY, form=True)
    return Message(f"{bold(event.name)}’s custom action needs a TN from you.", [[button]], in_panel=True)


@says
def say_tn_set(event: events.TnSet) -> Message:
    text = f"{bold(event.faction)} rolls against TN {event.tn}, before Raises and popularity."
    return Message(text, in_panel=True, routine=True)


@says
def say_declaration_impossible(event: events.DeclarationImpossible) -> str:
    return f"{bold(event.speaker)} must declare again. {event.reason}"


@says
def say_round_reopened(event: events.RoundReopened) -> str:
    return "With a faction gone, everyone declares afresh."


@says
def say_dice_shown(event: events.DiceShown) -> Message:
    kept, pool = event.kept, pool_in_prose(event.plan.pool)
    detail = small(lines(dice_text(event.roll, kept), plan_text(event.plan)))
    return Message(lines(f"🎲 {bold(event.name)} rolls {pool} for {bold(kept.total)}", detail), routine=event.is_own)


@says
def say_total_compared(event: events.TotalCompared) -> str:
    if event.base is None:
        sums = f"{event.total} against {event.against}, Raises included"
    else:
        before = f" ({event.base} before Raises and the like)" if event.base != event.against else ""
        margin = event.total - event.against
        by = f"{margin} over" if margin > 0 else f"{-margin} short" if margin else "just enough"
        sums = f"{event.total} against TN {event.against}{before}, {by}"
    extra = "".join(f", +{amount} damage ({source})" for source, amount in event.extra_damage)
    return f"{bold(event.name)}: {sums}{extra}"


@says
def say_assent_wanted(event: events.AssentWanted) -> str:
    won = f"wins the roll, {bold(event.total)} against {event.resisted}"
    return f"{declaration_text(event.declared)} and {won}. Will {event.declared.person} go along?"


def _outcome(outcome: events.ActionResult) -> str:
    declared, against = outcome.declared, f" against TN {outcome.tn}" if outcome.tn else ""
    if outcome.resisted is not None:
        against = f" against {outcome.resisted}"
    if outcome.damage:
        effect = f"{declared.against} loses {bold(outcome.damage)} Support"
    elif outcome.gain:
        effect = f"{declared.faction} gains {bold(outcome.gain)} Support"
    elif outcome.succeeded:
        effect = "a success, though it moves no Support"
    elif against:
        effect = "it fails"
    elif declared.action in (Action.OUTMANEUVER, Action.INTIMIDATE):
        effect = f"it fails, too low to get past {declared.person}"
    else:
        effect = "it fails to sway the court"
    return f"Rolled {bold(outcome.total)}{against}: {effect}."


def _outcome_line(outcome: events.ActionResult, *, aimed: bool) -> str:
    declared = outcome.declared
    said = declaration_text(declared, aimed=aimed and not outcome.damage)
    mark = "✅" if outcome.succeeded else "❌"
    return lines(
        speech(declared.speaker, declared.speech),
        f"{said}." if declared.action is Action.PASS else f"{mark} {said}. {_outcome(outcome)}",
        *(small(f"Rolled again for {name}’s use of {technique}") for name, technique in outcome.reactions),
    )


@says
def say_resolved(event: events.Resolved) -> str:
    return lines(
        heading(f"Round {event.round}"),
        *(_outcome_line(outcome, aimed=len(event.outcomes) > 2) for outcome in event.outcomes),
        "Nobody succeeds. The court grows bored, and every faction loses 1 Support." if event.bored else None,
        small(DAMAGE_EXPLAINED) if event.round == 1 and any(outcome.damage for outcome in event.outcomes) else None,
    )


@says
def say_faction_eliminated(event: events.FactionEliminated) -> str:
    why = "nobody left to speak for it" if event.deserted else "lost the court"
    return f"{bold(event.name)} has {why}, and is out."


def _concession(event: events.Finished) -> str:
    """The concession that the winner makes, to whom, and why it is that size."""
    if event.concession is None:
        return ""
    ((support, start),) = [(support, start) for name, support, start in event.support if name == event.winner]
    lost = f"lost {min(start, start - support)} of its {start} Support" if support < start else "lost no Support"
    moved = event.concession - concession(start, support)
    secret = ", and a Secret was revealed against it" if moved > 0 else ", but it revealed a Secret" if moved else ""
    others = listing(name for name, _, _ in event.support if name != event.winner)
    to = f" to {others}" if event.concession else ""
    return f"{event.winner} {lost}{secret}, so it makes {event.concession.phrase}{to}."


def _tie_break_note(event: events.Finished) -> str | None:
    """Explain the tie-break, if the winner too has no Support left."""
    supports = {name: support for name, support, _ in event.support if name in event.fell_last}
    if event.winner not in supports or max(supports.values()) > 0:
        return None
    ends = listing(f"{name} at {support}" for name, support in supports.items())
    return small(f"All ran out of Support: {ends}. The highest wins, and then whoever began with more.")


@says
def say_finished(event: events.Finished) -> str:
    bars = [support_line(*side) + (" · withdrew" if side[0] in event.withdrawn else "") for side in event.support]
    if not event.winner:
        return lines(*bars, heading(f"{EMOJI} No winner"), "They fall together, and the GM will record a compromise.")
    return lines(
        *bars,
        heading(f"{EMOJI} {event.winner} wins"),
        f"“{event.intent}” carries the court.",
        _tie_break_note(event),
        _concession(event),
        small("A concession is ground that the winner gives all the same. Agree on it in the story.")
        if event.concession
        else None,
        small(_glory(event.honoured, WINNERS_GLORY)) if event.honoured else None,
    )


@says
def say_verdict_due(event: events.VerdictDue) -> Message:
    label = "Record the compromise" if event.drawn else "Record terms or add Glory"
    return Message("The debate is over.", [[Button(label, RecordTerms(verdict=event.verdict), form=True)]])


@says
def say_terms_recorded(event: events.TermsRecorded) -> str:
    terms = f"The terms: “{event.terms}”" if event.terms else "The terms are withdrawn."
    return lines(
        None if event.terms is None else lines(f"{EMOJI} {bold(event.topic)}", terms),
        _glory(event.honoured, event.glory) if event.glory else None,
    )


@says
def say_called_off(event: events.CalledOff) -> str:
    return f"{EMOJI} The debate “{event.topic}” is called off, with no winner."


@says
def say_concession_offered(event: events.ConcessionOffered) -> str:
    offer = "offers to concede" if event.by == event.conceder else f"would let {event.conceder} concede"
    return f"{bold(event.by)} {offer} {terms_text(event.terms)}"


@says
def say_offer_answered(event: events.OfferAnswered) -> str:
    if event.accepts:
        return f"{bold(event.name)} agrees."
    return f"{bold(event.name)} {'takes back its offer' if event.is_own else 'says no'}, and the debate goes on."


@says
def say_offer_lapsed(event: events.OfferLapsed) -> str:
    return f"{bold(event.conceder)}'s offer to concede lapses."


@says
def say_conceded(event: events.Conceded) -> str:
    return f"{bold(event.name)} concedes {terms_text(event.terms)}"


@says
def say_switch_set(event: events.SwitchSet) -> str:
    state = f"on for this {'debate' if event.lasting else 'round'}" if event.is_on else "off"
    return f"{bold(event.name)} turns “{USE_NAMES[event.switch]}” {state}."


@says
def say_feature_used(event: events.FeatureUsed) -> str:
    return f"{bold(event.name)}, {event.what}: {event.detail}."


@says
def say_favour_called(event: events.FavourCalled) -> str:
    return f"{bold(event.name)} calls in a favour, which brings {FAVOUR_SUPPORT} Support to {event.faction}."


@says
def say_secret_revealed(event: events.SecretRevealed) -> str:
    said = (
        f"{bold(event.name)} reveals a secret. Their side will concede less if it wins, and be given more if it loses."
    )
    return lines(said, speech(event.name, event.speech))


@says
def say_yojimbo_shown(event: events.YojimboShown) -> str:
    return f"{bold(event.name)} is attended by a yojimbo of Insight Rank {event.rank}."


@says
def say_aftermath_recorded(event: events.AftermathRecorded) -> str:
    return f"{event.technique} tells on {bold(event.person)}: {event.damage} more damage to {event.faction}."


@says
def say_suspended(event: events.Suspended) -> str:
    return f"{EMOJI} The debate “{event.topic}” {'resumes' if event.resumed else 'waits for the duel'}."
