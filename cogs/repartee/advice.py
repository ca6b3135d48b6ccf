"""What a character's cards can do for their side, and how that side stands."""

from collections.abc import Iterable, Sequence

from bot.engine.names import listing
from bot.engine.world import World
from bot.rules.repartee.cards import KING, Card, face_of, is_major, suit_of, title_of
from bot.rules.repartee.courtier import TOP_STAT
from bot.rules.repartee.events import Action
from bot.rules.repartee.hands import hand_of, holder_of
from bot.rules.repartee.reputation import applicable_reputation
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee, Side
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Menu, Message, Option
from cogs.repartee.drafts import CardDraft, Preview, aim_without_side, helps_own_side, own_side, preview
from cogs.repartee.phrases import PLAY_LABEL, card_hint, quoted

MOST_LISTED = 6


def previews(world: World, draft: CardDraft, sides: Iterable[Side | None]) -> list[Preview]:
    """The card's legal plays on those sides."""
    return [each for side in sides if isinstance(each := preview(world, draft, side), Preview)]


def helpful_plays(world: World, repartee: Repartee, actor: int) -> dict[Card, list[Preview]]:
    """Each card's plays that help the actor's side. If their aim is not yet a side, only Introducing counts."""
    needs_side, own, by_card = bool(aim_without_side(repartee, actor)), own_side(world, repartee, actor), {}
    for card in hand_of(world, holder_of(world, actor)):
        draft = CardDraft(conflict=repartee.id, actor=actor, card=card)
        plays = [] if is_major(card) else previews(world, draft, [None] if needs_side else repartee.face_up)
        by_card[card] = [each for each in plays if helps_own_side(own, each)]
    return by_card


def _leads_after(repartee: Repartee, wanted: Side | None, each: Preview) -> bool:
    play, is_arguing = each.play, each.action is Action.ARGUE
    totals = {side.number: side.total for side in repartee.face_up} | {play.side: each.total}
    own = (wanted.number if wanted else -1) if is_arguing else play.side
    if repartee.kings or own not in totals or repartee.shortfall(own, totals[own]):
        return False
    return face_of(play.card) == KING or all(total < totals[own] for number, total in totals.items() if number != own)


def takes_lead(repartee: Repartee, own: Side | None, plays: Sequence[Preview]) -> bool:
    """Whether one of these plays would leave its player's side ahead of every other, and of any difficulty."""
    return any(_leads_after(repartee, own, each) for each in plays)


def describe_plays(plays: Sequence[Preview]) -> str:
    """The first two plays in brief, as in `Argue “Fraud” 8 → 3`."""
    most = 60 if len(plays) == 1 else 24
    found = [
        f"{each.action.value} {quoted(each.side.text, most)} {each.side.total} → {each.total}"
        if each.side
        else f"Introduce at {each.total}"
        for each in plays[:2]
    ]
    return " · ".join([*found, "…"] if len(plays) > 2 else found)


def card_label(card: Card, plays: Sequence[Preview]) -> str:
    return title_of(card) + (" ✓" if plays else " ⚡" if is_major(card) else "")


def _position_line(repartee: Repartee, actor: int, own: Side | None) -> str:
    highest = repartee.leading_sides
    if aim := aim_without_side(repartee, actor):
        best = "Only a King can match theirs" if repartee.kings else f"The total to beat is {highest[0].total}"
        return f"Your side, {quoted(aim)}, needs a card. {best}."
    if own is None or own.conceded:
        return ""
    short = repartee.shortfall(own.number, own.total)
    if short and (own in highest or (not repartee.kings and own.total + short > highest[0].total)):
        state = f"is {bold(short)} short of the Favour"
    elif len(repartee.face_up) == 1:
        return ""
    elif own in highest:
        state = "leads, and wins if everyone passes" if len(highest) == 1 else "is level, and a tie wins nothing"
    elif len(repartee.kings) > 1:
        state = "cannot win. King answers King, so nobody will"
    elif repartee.kings:
        state = "faces a King, which beats any total. Another King would tie, and an Interrupt would stop it"
    else:
        state = f"is {bold(highest[0].total - own.total)} behind"
    return f"Your side, {quoted(own.text, 60)}, {state}."


def _free_moves_line(world: World, repartee: Repartee, actor: int) -> str:
    """What a Reputation or a Favour would add. Empty unless a higher total would help the actor's side."""
    own = repartee.wanted_side(actor)
    if own is None or own.conceded or (repartee.kings and repartee.kings != [own]):
        return ""
    if repartee.leading_sides == [own] and not repartee.shortfall(own.number, own.total):
        return ""
    counters = 0 if repartee.participant(actor).used_reputation else applicable_reputation(world, repartee, actor)
    favour = max((each.level.value for each in world.get(VersaillesSheet, actor).favours_held), default=0)
    ways = [f"{bold(way)} adds {size}" for way, size in (("Reputation", counters), ("Cash a Favour", favour)) if size]
    return f"For no card and no turn, {listing(ways)}." if ways else ""


def _replacing_hint(world: World, repartee: Repartee, actor: int, cards: Sequence[Card]) -> str:
    """Explain why these suit cards have no helpful play."""
    if all(side.laid.face > TOP_STAT for side in repartee.face_up):
        return "Nothing can replace a Page, Knight, Queen or King."
    sheet = world.get(VersaillesSheet, actor)
    by_stat: dict[int, list[str]] = {}
    for suit in dict.fromkeys(map(suit_of, cards)):
        by_stat.setdefault(sheet.stat(suit), []).append(suit)
    reach = "; ".join(f"{listing(suits)} replace cards up to {stat}" for stat, suits in by_stat.items())
    return f"Lay a higher card on your side, or a lower on theirs. Your {reach}."


def advice(world: World, repartee: Repartee, actor: int, by_card: dict[Card, list[Preview]]) -> Message:
    """What their `helpful_plays` would do, with a menu of all their cards."""
    own = own_side(world, repartee, actor)
    options, helpful, notes = [], [], []
    for card, plays in by_card.items():
        effect = describe_plays(plays) + (" 👑" if takes_lead(repartee, own, plays) else "")
        options.append(Option(card_label(card, plays), str(card), effect or card_hint(card)))
        if plays:
            helpful.append(f"✓ {bold(title_of(card))}: {effect}")
    if unhelpful := [card for card, plays in by_card.items() if not plays and not is_major(card)]:
        notes = [] if helpful else ["None of these can raise your side or lower another."]
        notes += [_replacing_hint(world, repartee, actor, unhelpful), "Any suit card can start a new side."]
    majors = "A ⚡ card Interrupts: it ends the repartee, and nobody wins." if any(map(is_major, by_card)) else None
    text = lines(
        _position_line(repartee, actor, own),
        *helpful[:MOST_LISTED],
        _free_moves_line(world, repartee, actor),
        small(lines(" ".join(notes), majors)),
    )
    return Message(text, [Menu(PLAY_LABEL, options, CardDraft(conflict=repartee.id, actor=actor), "card")])
