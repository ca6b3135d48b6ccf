"""The wording of Hold'em's events."""

from collections.abc import Iterator, Sequence

from bot.engine.names import counted, listing
from bot.play.boards import ShowHand
from bot.rules.holdem import events
from bot.rules.holdem.ranking import strength, without_kickers
from bot.rules.holdem.state import TABLE_CARDS
from bot.ui.markup import bold, heading, lines, small, speech
from bot.ui.parts import Button, Message
from bot.ui.presenting import says
from cogs.holdem.phrases import EMOJI, cards_and_worth, cards_text, hand_line, stakes_text
from cogs.holdem.pictures import HandPicture, ShowdownPicture


def _outcome(losses: Sequence[events.Loss]) -> str:
    """Stakes that ask a question are answered with the losers' names. All of them lose the same stakes."""
    text, names = losses[0].stakes, listing(bold(loss.name) for loss in losses)
    if text.endswith("?"):
        return f"{text} {names}"
    return f"{names} {'loses' if len(losses) == 1 else 'lose'}: “{text}”"


def _damage(losses: Sequence[events.Loss]) -> str:
    drawn = [f"Damage to {bold(loss.name)}: {cards_text(loss.damage)}" for loss in losses if loss.damage]
    return lines(*drawn, small("Each card is harm done to the loser. The GM says what kind.") if drawn else None)


@says
def say_opened(event: events.Opened) -> str:
    game = "Five-card draw" if event.is_draw else "Hold’em"
    return f"{EMOJI} {bold(game)} for {stakes_text(event.stakes, event.damage)}"


def _entry_notes(entry: events.Entered) -> Iterator[str]:
    if entry.bonuses:
        added = listing(f"{name} {size:+}" for name, size in entry.bonuses)
        yield small(f"{entry.name}'s Rating includes {added}.")
    if entry.claimed_rating is not None:
        yield f"{bold(entry.name)} asks for Rating {entry.claimed_rating}, more than their sheet gives. The GM decides."


@says
def say_sat_in(event: events.SatIn) -> str:
    names = listing(f"{bold(entry.name)} (Rating {entry.rating})" for entry in event.entered)
    verb = "sits in" if len(event.entered) == 1 else "sit in"
    return lines(f"{names} {verb}.", *(note for entry in event.entered for note in _entry_notes(entry)))


@says
def say_rating_ruled(event: events.RatingRuled) -> str:
    if event.allowed:
        return f"The GM allows {bold(event.name)} Rating {event.rating}."
    return f"{bold(event.name)} keeps Rating {event.rating}, from their sheet."


@says
def say_table_dealt(event: events.TableDealt) -> str:
    new = cards_text(event.table[-event.new :])
    if event.new > 1:
        return f"The table's last cards are {new}, and everyone's hand is filled."
    if len(event.table) == TABLE_CARDS:
        return f"The river, the table's last card, is {new}."
    return f"The {('first', 'second')[len(event.table) - 1]} card on the table is {new}."


@says
def say_holding(event: events.Holding) -> Message:
    drew = f" (new: {cards_text(event.new)})" if 0 < len(event.new) < len(event.cards) else ""
    text = hand_line(event.name, event.cards, event.table) + drew
    if event.among_others:
        return Message(text, in_panel=True, fleeting=True)
    return Message(
        text,
        [[Button("My hand", ShowHand(conflict=event.conflict))]],
        HandPicture(hand=event.cards, table=event.table),
        in_panel=True,
        fleeting=True,
    )


@says
def say_saw(event: events.Saw) -> str:
    if event.stakes is None:
        return f"{bold(event.name)} stays in."
    if event.was_just_said:
        return f"{bold(event.name)} sees the raise."
    return f"{bold(event.name)} sees the raise, and now risks {stakes_text(event.stakes, event.damage)}"


@says
def say_raised(event: events.Raised) -> str:
    verb = "escalates, for one more draw," if event.buys_a_draw else "raises the stakes"
    return f"🔺 {bold(event.name)} {verb} to {stakes_text(event.stakes, event.damage)}"


@says
def say_folded(event: events.Folded) -> str:
    loss = event.loss
    return lines(f"🏳️ {bold(loss.name)} folds.", _outcome([loss]), _damage([loss]), speech(loss.name, event.how))


@says
def say_fold_revised(event: events.FoldRevised) -> str:
    loss = event.loss
    damage = f", with {cards_text(loss.damage)} for damage" if loss.damage else ", with no damage cards"
    return f"{bold(loss.name)}, who folded, now loses “{loss.stakes}”{damage}."


@says
def say_called(event: events.Called) -> str:
    called = f"{bold(event.name)} calls: no more raises, and then a showdown."
    if (own := event.stays_at) is None:
        return called
    kept = stakes_text(own.text, own.damage)
    return lines(called, small(f"The winner's stakes apply, so if {event.name} wins, those are only {kept}"))


@says
def say_raise_allowed(event: events.RaiseAllowed) -> str:
    return "The GM allows the new stakes."


@says
def say_exchanged(event: events.Exchanged) -> str:
    return f"{bold(event.name)} exchanges {counted(event.count, 'card')}."


@says
def say_stood(event: events.Stood) -> str:
    return f"{bold(event.name)} stands, ready to show."


@says
def say_withdrew(event: events.Withdrew) -> str:
    if event.had_folded:
        return f"{bold(event.name)}, who had folded, is out of the hand."
    return f"{bold(event.name)} is out of the hand, and loses nothing."


@says
def say_vetoed(event: events.Vetoed) -> str:
    return lines(f"The GM vetoes “{event.stakes}”", small("New stakes must be worse, and apply to everyone."))


@says
def say_reworded(event: events.Reworded) -> str:
    which = f"raise {event.level}" if event.level else "the opening stakes"
    return f"The GM rewords {which}: {stakes_text(event.stakes, event.damage)}"


@says
def say_granted(event: events.Granted) -> str:
    return f"The GM grants {bold(event.name)} {counted(event.draws, 'more draw')}."


def _verdict(event: events.Showdown) -> str:
    winners = [hand for hand in event.hands if hand.won]
    if len(winners) == len(event.hands):
        return "A stand-off: every hand ties, and nobody loses."
    best = strength(event.table + winners[0].cards)
    rivals = [strength(event.table + hand.cards) for hand in event.hands if not hand.won]
    how = ""
    if best in rivals:
        how = ", since a tied draw goes to the player"
    elif without_kickers(best) in map(without_kickers, rivals):
        how = " on the next highest card"
    return f"🏆 {listing(bold(hand.name) for hand in winners)} {'wins' if len(winners) == 1 else 'win'}{how}."


def _why_those_stakes(event: events.Showdown) -> str:
    if event.spared is None or not event.losses:
        return ""
    lost, spared = (stakes_text(each.text, each.damage) for each in (event.stakes, event.spared))
    losers = listing(loss.name for loss in event.losses)
    verb = "loses" if len(event.losses) == 1 else "lose"
    why = "The winner's stakes apply, and the winner never accepted"
    if sum(hand.won for hand in event.hands) > 1:
        why = "The lowest of the winners' stakes apply, and not every winner accepted"
    return small(f"{why} {spared}, so {losers} {verb} only {lost}")


@says
def say_showdown(event: events.Showdown) -> Message:
    text = lines(
        bold("Showdown") + (f" · on the table {cards_text(event.table)}" if event.table else ""),
        *(f"{bold(hand.name)} {cards_and_worth(hand.cards, event.table)}" for hand in event.hands),
        _verdict(event),
        heading(_outcome(event.losses)) if event.losses else None,
        _why_those_stakes(event),
        _damage(event.losses),
    )
    return Message(text, picture=ShowdownPicture(table=event.table, hands=event.hands))


@says
def say_uncontested(event: events.Uncontested) -> str:
    return f"🏆 {bold(event.name)} wins as the last one in, and need not show."


@says
def say_called_off(event: events.CalledOff) -> str:
    nobody = "nobody else" if event.after_a_fold else "nobody"
    return f"“{event.stakes}” is called off. No hand is shown, and {nobody} loses."
