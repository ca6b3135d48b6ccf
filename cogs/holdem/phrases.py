"""Bits of wording that Hold'em's messages, boards and forms share."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.engine.limits import TOPIC
from bot.engine.names import clipped, counted, listing
from bot.rules.holdem.cards import Card, in_order, spoken_name
from bot.rules.holdem.discards import discards
from bot.rules.holdem.ranking import describe, strength
from bot.rules.holdem.stakes import damage_named
from bot.rules.holdem.state import TABLE_CARDS, Phase
from bot.rules.holdem.view import ParticipantView, PokerView
from bot.ui.markup import bold, code, heading, lines, small
from bot.ui.parts import Option

EMOJI = "🤠"
# How much is shown of stakes that are only being referred to.
SHORT_STAKES = 60
RECENT_LEVELS = 3
FEW_PLAYERS = 4


def cards_text(held: Iterable[Card]) -> str:
    return " ".join(map(code, held))


def damage_note(text: str, damage: int) -> str:
    """Nothing where the stakes' own words already give the number."""
    return "" if damage == damage_named(text) else f" ({counted(damage, 'damage card')})"


def stakes_text(text: str, damage: int, most: int = TOPIC) -> str:
    shown = clipped(text, most)
    return f"“{shown}”{damage_note(shown, damage)}"


@lru_cache(maxsize=2048)
def cards_and_worth(held: tuple[Card, ...], table: tuple[Card, ...]) -> str:
    return f"{cards_text(in_order(held))}: {describe(strength(held + table))}"


def hand_line(name: str, held: Sequence[Card], table: Sequence[Card]) -> str:
    return f"{bold(name)} holds {cards_and_worth(tuple(held), tuple(table))}"


def card_options(held: Sequence[Card], table: Sequence[Card]) -> list[Option]:
    spare = discards(held, table)
    return [Option(f"{card} · spare" if card in spare else card, card, spoken_name(card)) for card in in_order(held)]


def stakes_heading(view: PokerView) -> str:
    top, opening = view.ladder[-1], view.ladder[0]
    game = "Five-card draw" if view.is_draw else "Hold’em"
    raised = f" · raised from {stakes_text(opening.text, opening.damage, SHORT_STAKES)}" if view.level else ""
    damage = f" · each loser draws {counted(top.damage, 'damage card')}" if top.damage else ""
    return lines(heading(f"{EMOJI} {top.text}"), small(f"{game}{damage}{raised}"))


def table_line(view: PokerView) -> str:
    to_come = f" · {view.to_come} to come" if view.to_come else ""
    return f"On the table {cards_text(view.table)}{to_come}" if view.table else ""


def _facts(view: PokerView, each: ParticipantView) -> str:
    if view.is_draw:
        return f"{counted(each.exchanges, 'draw')} left"
    if view.phase is Phase.LOBBY:
        asks = f", and asks for {each.claimed_rating}" if each.claimed_rating is not None else ""
        return f"Rating {each.rating}{asks}"
    full = len(view.table) == TABLE_CARDS
    facts = [counted(each.cards, "card") + (f", {each.to_come} to come" if each.to_come > 0 else "")]
    if full and each.exchanges:
        facts.append(f"may exchange {each.exchanges}")
    if each.stays_below:
        own = view.ladder[each.level]
        facts.append(f"did not accept the raise, so plays for {stakes_text(own.text, own.damage, SHORT_STAKES)}")
    elif each.level < view.level:
        facts.append("yet to accept the raise")
    return " · ".join(facts)


def participant_lines(view: PokerView) -> list[str]:
    """A line for each participant. At a crowded table, participants with the same facts share a line."""
    folded = [each.name for each in view.participants if each.folded]
    stands = [(bold(each.name), _facts(view, each)) for each in view.participants if not each.folded]
    if len(stands) > FEW_PLAYERS:
        kinds = dict.fromkeys(facts for _, facts in stands)
        stands = [(listing(name for name, own in stands if own == facts), facts) for facts in kinds]
    still_in = [f"{names} · {facts}" for names, facts in stands]
    return [*still_in, small(f"🏳️ Folded: {listing(folded)}") if folded else ""]


def ladder_text(view: PokerView, *, in_full: bool) -> str:
    """Unless `in_full`, the stakes are clipped, and early levels at which nobody stands are left out."""
    rows = []
    for level, each in enumerate(view.ladder):
        standing = [one.name for one in view.participants if one.level == level and not one.folded]
        if in_full or standing or level > view.level - RECENT_LEVELS:
            words = stakes_text(each.text, each.damage, TOPIC if in_full else SHORT_STAKES)
            who = "everyone" if 1 < len(standing) == len(view.participants) else ", ".join(standing)
            rows.append(f"Level {level} {words}" + (f" ← {who}" if who else ""))
    return lines(*rows)
