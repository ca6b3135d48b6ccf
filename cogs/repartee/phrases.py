"""Pieces of wording that Repartee's events, board and panels share."""

from collections.abc import Iterable, Sequence

from bot.engine.moves import Request
from bot.engine.names import clipped, counted, listing
from bot.engine.waiting import GM
from bot.rules.repartee.cards import STATS, Card, arcanum, face_of, is_major, suit_of, title_of
from bot.rules.repartee.courtier import TOP_STAT, Favour, Level
from bot.rules.repartee.hands import HAND_SIZE, over_limit
from bot.rules.repartee.view import AttemptView, SideView
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Button, Style
from cogs.repartee.pictures import TarotHand

EMOJI = "⚜️"
PANEL_LABEL = "My cards"
PLAY_LABEL = "Play a card"
PARTICIPATE_LABEL = "Participate (no card)"
# With more sides than this, each is given less room.
FEW_SIDES = 4


def quoted(text: str, most: int = 200) -> str:
    return f"“{clipped(text, most)}”"


def beliefs_line(beliefs: Iterable[tuple[str, int]], most: int = 60) -> str:
    return ", ".join(f"{quoted(text, most)} {value}" for text, value in beliefs)


def with_sign(points: int) -> str:
    return f"{'−' if points < 0 else '+'}{abs(points)}"


def card_hint(card: Card) -> str:
    return f"Interrupt: {arcanum(card).meaning}" if is_major(card) else f"{STATS[suit_of(card)]}, worth {face_of(card)}"


def hand_line(holder: int, cards: Sequence[Card], new: Sequence[Card] = ()) -> str:
    held = ", ".join(bold(title_of(card)) if card in new else title_of(card) for card in cards) or "no cards"
    over = over_limit(holder, cards)
    return lines(
        f"🃏 {'The NPCs’ hand' if holder == GM else 'In hand'}: {held}",
        small(f"New: {listing(map(title_of, new))}") if 0 < len(new) < len(cards) else None,
        small(f"That is over the limit of {HAND_SIZE}: discard {over} before you next play a card.") if over else None,
    )


def hand_picture(cards: Sequence[Card]) -> TarotHand | None:
    return TarotHand(cards=tuple(cards)) if cards else None


def discard_button(request: Request) -> Button:
    """It opens a form, since a menu would look just like the menu for playing a card."""
    return Button("Discard", request, form=True)


def opening_button(request: Request) -> Button:
    return Button("Choose the opening card", request, Style.PRIMARY, form=True)


def total_breakdown(side: SideView) -> str:
    notes = [str(face_of(side.card))] if face_of(side.card) > TOP_STAT else []
    if side.partial:
        notes.append("partial victory")
    parts = [f"{title_of(side.card)} ({', '.join(notes)})" if notes else title_of(side.card)]
    if side.counters:
        parts.append(f"+ {counted(side.counters, 'counter')}")
    others = ((side.favours, "in Favours"), (side.belief, "Belief"), (side.stat_points, "for the stat"))
    parts += [f"{'+' if points > 0 else '−'} {abs(points)} {source}" for points, source in others if points]
    return " ".join(parts)


def _score(side: SideView) -> str:
    return "conceded" if side.conceded else f"{bold(side.total)} = {total_breakdown(side)}"


def side_lines(sides: Sequence[SideView]) -> str:
    most = 80 if len(sides) <= FEW_SIDES else 40
    return lines(*(f"{quoted(side.text, most)} {_score(side)}" for side in sides))


def _a_favour(level: Level) -> str:
    return "an Oath" if level is Level.OATH else f"a {level.label} Favour"


def favour_sought(attempt: AttemptView) -> str:
    favour = _a_favour(attempt.level)
    return f"release from {favour} to {attempt.target}" if attempt.shed else f"{favour} from {attempt.target}"


def attempt_line(attempt: AttemptView) -> str:
    needs = f"so the asker's side must win with a total of {bold(attempt.difficulty + 1)} or more"
    return f"🤝 At stake: {bold(favour_sought(attempt))}. Difficulty {attempt.difficulty}, {needs}."


def favour_phrase(favour: Favour, *, owed: bool) -> str:
    return f"{'owes a Favour to' if owed else 'holds a Favour from'} {favour.label}"
