"""How a duel's events are told."""

from bot.engine.names import counted, listing
from bot.rules.l5r.dice import RAISE
from bot.rules.strife.duel import events
from bot.rules.strife.duel.lobby import Begin
from bot.ui.markup import bold, lines, quote, small, speech
from bot.ui.parts import Button, Message, Style
from bot.ui.presenting import says
from cogs.strife.duel.phrases import fact_text
from cogs.strife.phrases import terms_of


def _speeches(results: tuple[events.Result, ...]) -> str:
    return lines(*(speech(result.name, result.speech) for result in results))


def _total(result: events.Result) -> str:
    return bold(result.total) + (f" with {counted(result.raises, 'Raise')}" if result.raises else "")


@says
def say_challenged(event: events.Challenged) -> str:
    return f"⚔️ {bold(event.name)} will not leave, and escalates."


@says
def say_raises_sealed(event: events.RaisesSealed) -> Message:
    side = "" if event.side == event.name else f" for {event.side}"
    return Message(f"{bold(event.name)} will speak{side}, and has sealed their Raises.", in_panel=True)


@says
def say_terms_contested(event: events.TermsContested) -> str:
    rolls = (
        f"{bold(n)} {total}" + (f", less {RAISE * r} for {counted(r, 'Raise')}" if r else "")
        for n, total, r in event.entries
    )
    scores = {name: total - RAISE * raises for name, total, raises in event.entries}
    is_behind = any(score >= scores[event.winner] for name, score in scores.items() if name != event.winner)
    how = ", with 5 more for each Free Raise" if is_behind else ""
    return f"🎲 For the terms: {'; '.join(rolls)}. {bold(event.winner)} wins the right to name them{how}."


@says
def say_terms_set(event: events.TermsSet) -> str:
    return f"⚔️ The terms are set. {terms_of(event.terms)}."


@says
def say_challenge_withdrawn(event: events.ChallengeWithdrawn) -> str:
    return f"🕊️ {bold(event.name)} talks the challenge away."


@says
def say_duel_ended(event: events.DuelEnded) -> str:
    if event.side is None:
        return lines("⚔️ The duel has no winner.", quote(event.how))
    won = (
        f"{bold(event.duellist)} wins the duel for {event.side}"
        if event.duellist
        else f"{bold(event.side)} wins the duel"
    )
    return lines(f"⚔️ {won}.", quote(event.how))


@says
def say_duel_appointed(event: events.DuelAppointed) -> str:
    return f"⚔️ A challenge to a duel is given and accepted: {event.topic}"


@says
def say_duel_called_off(event: events.DuelCalledOff) -> str:
    return f"🕊️ The duel is called off, with no winner: {event.topic}"


@says
def say_duel_fell_due(event: events.DuelFellDue) -> Message:
    begin = Button("Begin the duel", Begin(conflict=event.conflict), Style.PRIMARY)
    return Message(f"⚔️ A duel is due, for the time that its terms allow has run out: {event.topic}", [[begin]])


@says
def say_champion_named(event: events.ChampionNamed) -> str:
    return f"🗡️ {bold(event.name)} will fight " + ("in person." if event.name == event.side else f"for {event.side}.")


@says
def say_duellist_left(event: events.DuellistLeft) -> str:
    successor = f" {bold(event.successor)} will fight instead, from the first step." if event.successor else ""
    return f"{bold(event.name)} is out of the duel.{successor}"


@says
def say_duel_began(event: events.DuelBegan) -> str:
    terms = "the death" if event.to_the_death else "first blood"
    return lines(
        f"⚔️ {listing(map(bold, event.names))} face each other, to {terms}.",
        small("Three rolls decide it: sizing each other up, gathering the will to draw, and the stroke itself."),
    )


@says
def say_roll_sealed(event: events.RollSealed) -> Message:
    """No text: the board shows a tick."""
    return Message(in_panel=True)


@says
def say_assessed(event: events.Assessed) -> str:
    rolls = (
        f"👁️ {bold(each.name)} assesses: {_total(each)}, and learns {'something' if each.succeeded else 'nothing'}."
        for each in event.results
    )
    edge = f"↳ {bold(event.has_edge)} is 10 or more ahead, and gains a die (+1k1) on Focus." if event.has_edge else None
    return lines(_speeches(event.results), *rolls, edge)


@says
def say_learned(event: events.Learned) -> Message:
    facts = listing(fact_text(fact, value) for fact, value in event.facts)
    return Message(f"🔍 {bold(event.name)} sees that {event.about} has {facts}.", in_panel=True, routine=True)


@says
def say_focused(event: events.Focused) -> str:
    totals = " against ".join(f"{each.name} {_total(each)}" for each in event.results)
    easier = f", and needs {RAISE * event.free_raises} less to hit if trained in Iaijutsu" if event.free_raises else ""
    result = (
        f"{bold(event.first)} will strike first{easier}." if event.first else "Too close: they will strike together."
    )
    return lines(_speeches(event.results), f"🌑 Focus: {totals}.", f"↳ {result}")


@says
def say_struck(event: events.Struck) -> str:
    blows = (
        f"🗡️ {bold(e.name)} strikes: {_total(e)}, and {'hits' if e.succeeded else 'misses'}." for e in event.results
    )
    together = small("They strike as one, so neither is first.") if len(event.results) > 1 else None
    return lines(_speeches(event.results), *blows, together)


@says
def say_left_to_the_gm(event: events.LeftToTheGm) -> str:
    why = "Both have missed." if event.both_missed else "Blood is drawn, and this is to the death."
    return f"↳ {why} The GM says how it ends."


@says
def say_conceded(event: events.Conceded) -> str:
    return lines(speech(event.name, event.speech), f"🙇 {bold(event.name)} concedes.")
