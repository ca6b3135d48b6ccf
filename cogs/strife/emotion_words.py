"""How changes of Strife and Heat, and Unmasking, are told."""

from bot.engine.moves import ShowPanel
from bot.engine.names import clipped, counted, listing
from bot.rules.l5r.describing import tenths
from bot.rules.strife import events
from bot.rules.strife.unmasking import COMBAT_ARMOR
from bot.rules.strife.unmasking_moves import Unmask
from bot.ui.markup import bold, lines, small, speech
from bot.ui.parts import Button, Message, Style
from bot.ui.presenting import says
from cogs.strife.phrases import LEVEL_RISES, STRIFE_EXPLAINED, compromised_help, strife_of


@says
def say_strife_changed(event: events.StrifeChanged) -> Message:
    recovered = ", no longer Compromised" if event.strife <= event.composure < event.strife - event.change else ""
    standing = strife_of(event.strife, event.composure) + recovered
    change = f"{event.change:+} from {event.why}" + (f", and {event.ignored} more ignored" if event.ignored else "")
    if not event.change:
        change = f"ignored {event.ignored} from {event.why}" if event.ignored else f"no change from {event.why}"
    return Message(f"{bold(event.name)}: {standing} ({change})", routine=True)


@says
def say_strife_explained(event: events.StrifeExplained) -> Message:
    text = compromised_help(is_enlightened=event.is_enlightened) if event.is_compromised else STRIFE_EXPLAINED
    return Message(small(text), in_panel=True, routine=True)


@says
def say_standing_changed(event: events.StandingChanged) -> Message:
    changes = ", ".join(
        f"{name} {tenths(now)} ({'+' if points > 0 else '-'}{tenths(abs(points))})"
        for name, points, now in event.changes
    )
    return Message(f"{bold(event.name)}: {changes}, from {event.why}", routine=True)


@says
def say_void_changed(event: events.VoidChanged) -> Message:
    points = f"{event.points} of {counted(event.ring, 'Void Point')}"
    return Message(f"{bold(event.name)}: {points} ({event.why})", routine=True)


@says
def say_breached(event: events.Breached) -> str:
    if not event.name:
        return "↳ Letting it come to this is a Major Breach of etiquette, which costs Honor on every side."
    if event.in_fire:
        return small(f"↳ Fire is brash, so {event.name} commits a Minor Breach of etiquette, at a cost in Honor.")
    return (
        f"↳ {bold(event.name)} commits a {'Major' if event.major else 'Minor'} Breach of etiquette, at a cost in Honor."
    )


@says
def say_heat_changed(event: events.HeatChanged) -> Message:
    parts = f", of which {event.offset} was stirred up and the rest is Strife" if event.offset else ""
    text = f"Heat {event.heat} in “{clipped(event.topic, 30)}”{parts}"
    return Message(small(text), in_panel=True, routine=True)


@says
def say_level_changed(event: events.LevelChanged) -> str:
    level = bold(event.level.title)
    return "🌡️ " + (LEVEL_RISES[event.level].format(level) if event.rose else f"The room cools to {level}.")


@says
def say_unmasked(event: events.Unmasked) -> str:
    losses = [f"{tenths(points)} {name}" for name, points in (("Honor", event.honor), ("Glory", event.glory)) if points]
    follows = [f"loses {listing(losses)}"] if losses else ["loses nothing by it"]
    if event.leaves:
        follows.append("leaves the scene, defeated")
    if event.has_opening:
        follows.append(f"has {COMBAT_ARMOR} less Armor TN until their next turn")
    return lines(
        speech(event.name, event.speech),
        f"💥 {bold(event.name)} Unmasks, and lets it all show!",
        f"↳ {event.name} {listing(['sheds all Strife', *follows])}.",
    )


@says
def say_exposed(event: events.Exposed) -> Message:
    answer = Unmask(conflict=event.conflict, actor=event.actor, is_answer=True)
    narrate = Button("Narrate it", answer, Style.PRIMARY, form=True)
    options = Button(
        "Try to stay" if event.has_left else "My panel", ShowPanel(conflict=event.conflict, actor=event.actor)
    )
    text = f"{bold(event.name)} is Exposed. How the mask slips is yours to tell."
    return Message(text, [[narrate, options]], in_panel=event.is_in_panel)


@says
def say_unmasking_narrated(event: events.UnmaskingNarrated) -> str:
    return speech(event.name, event.speech) or f"💥 {bold(event.name)}'s mask slips without a word."


@says
def say_unmasking_forgiven(event: events.UnmaskingForgiven) -> str:
    return f"A bard's passion is no shame. {bold(event.name)} stays, and loses nothing by Unmasking."


@says
def say_escalation_requested(event: events.EscalationRequested) -> str:
    if event.is_refused:
        return f"The GM does not let {bold(event.name)} escalate. Nothing has changed."
    return f"{bold(event.name)} asks the GM to escalate to a duel instead of leaving."


@says
def say_escalation_lapsed(event: events.EscalationLapsed) -> str:
    return f"A duel has been called, so {bold(event.name)}'s request to escalate lapses, at no cost."


@says
def say_feeling_renewed(event: events.FeelingRenewed) -> str:
    return f"The scene has shifted, and {bold(event.name)}'s {event.feeling} can fire again."
