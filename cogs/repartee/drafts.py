"""The screens that build a play or an opening over a few taps. Each shows the total that it would leave."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.characters import name_of, sheet_of
from bot.engine.moves import Expiry, InConflict, Request, ShowPanel
from bot.engine.names import clipped_apart
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.repartee.actions import PlayCard
from bot.rules.repartee.cards import KING, Card, arcanum, face_of, is_major, title_of
from bot.rules.repartee.courtier import Belief, Level
from bot.rules.repartee.events import Action
from bot.rules.repartee.hands import Deal, check_held, check_within_limit, hand_of, holder_of
from bot.rules.repartee.laid_cards import NO_BELIEF, points_of, total_after
from bot.rules.repartee.lobby import Instigate, OpeningDraft
from bot.rules.repartee.released import ReadsOldReferences
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee, Side
from bot.rules.repartee.turns import check_turn
from bot.rules.repartee.view import side_views
from bot.ui.folding import as_options
from bot.ui.markup import bold, italic, lines, small
from bot.ui.parts import Button, Menu, Message, Option, Row, Style
from bot.ui.presenting import shows
from cogs.repartee.phrases import card_hint, hand_line, hand_picture, quoted, side_lines, with_sign

# More choices than this go in a menu.
MOST_PLAY_BUTTONS = 3
_EXPLANATIONS = {
    Action.ENCOURAGE: "Encourage: lay it over a lower card, and join that side.",
    Action.ARGUE: "Argue: lay it over a higher card, to pull that side down.",
    Action.INTRODUCE: "Introduce: start a side of your own, with a speech.",
    Action.INTERRUPT: "It ends the repartee at once. Nobody wins, and whoever is ahead gets a partial victory.",
}


class CardDraft(ReadsOldReferences, InConflict[Repartee], verb="repartee.card"):
    """Show a card's legal plays. `belief` None means the Belief last played on each side, or else one in its words."""

    expires = Expiry.WITH_TURN

    card: Card = 0
    belief: int | None = None
    against: bool = False

    def check(self, world: World) -> None:
        holder = holder_of(world, self.actor)
        check_turn(world, self.conflict_in(world), self.actor)
        check_held(world, holder, self.card)
        check_within_limit(world, holder)


def aim_without_side(repartee: Repartee, actor: int) -> str:
    """Their aim in a prepared scene, unless it is already a side."""
    aim = repartee.participant(actor).aim
    return "" if any(side.text == aim for side in repartee.sides) else aim


def _belief_for(world: World, draft: CardDraft, side: Side | None) -> tuple[Belief | None, bool]:
    """The Belief that goes with the card on that side, and whether it is against."""
    sheet, participant = world.get(VersaillesSheet, draft.actor), draft.conflict_in(world).participant(draft.actor)
    if draft.belief is not None:
        return next((belief for belief in sheet.beliefs if belief.id == draft.belief), None), draft.against
    if side is None:
        return sheet.believes(aim_without_side(draft.conflict_in(world), draft.actor)), False
    if side.number == participant.side and (played := sheet.believes(participant.belief)):
        return played, participant.against
    denied = sheet.denies(side.text)
    return denied or sheet.believes(side.text), denied is not None


class Preview(NamedTuple):
    """A legal play, the `side` whose card it replaces, and the `total` that it leaves, of which `points` are Belief."""

    play: PlayCard
    action: Action
    side: Side | None = None
    total: int = 0
    points: int = 0


def preview(world: World, draft: CardDraft, side: Side | None) -> Preview | Refusal:
    """The card on that side, with its Belief, or why it cannot go there. With no side, it Introduces or Interrupts."""
    play = PlayCard(
        conflict=draft.conflict,
        actor=draft.actor,
        card=draft.card,
        side=side.number if side else 0,
        introduce=not side and not is_major(draft.card),
    )
    try:
        play.check(world)
    except Refusal as refusal:
        return refusal
    action = play.action(draft.conflict_in(world))
    if action is Action.INTERRUPT:
        return Preview(play, action)
    belief, against = (None, False) if action is Action.ARGUE else _belief_for(world, draft, side)
    if belief:
        play = play.but(belief=belief.id, against=against)
    points = points_of(belief, against=against)
    return Preview(play, action, side, total_after(world, draft.actor, draft.card, side, points), points)


def own_side(world: World, repartee: Repartee, actor: int) -> Side | None:
    """The actor's wanted side or, if they have no side and no aim, the side that matches their strongest Belief."""
    if (wanted := repartee.wanted_side(actor)) or repartee.participant(actor).aim:
        return wanted
    sheet = world.get(VersaillesSheet, actor)
    held = {belief.value: side for side in repartee.face_up if (belief := sheet.believes(side.text))}
    return held[max(held)] if held else None


def helps_own_side(own: Side | None, each: Preview) -> bool:
    """Whether a play raises the player's own side or lowers another. Any play helps someone who has no side.

    This compares totals, since a Belief or a stat can move a total the opposite way to the card.
    """
    if each.side is None or own is None or own.conceded:
        return True
    if each.action is Action.ARGUE:
        return each.side is not own and each.total <= each.side.total
    return each.side is own and (each.total >= own.total or face_of(each.play.card) == KING)


def _draft_menu(placeholder: str, draft: Request, choices: Sequence[tuple[str, Request, str]]) -> Menu:
    """Each choice is a label, the draft that it leads to, and a hint. The present draft is shown as chosen."""
    return Menu(placeholder, [Option(label, value, hint, chosen=value == draft) for label, value, hint in choices])


def _belief_menu(draft: CardDraft | OpeningDraft, beliefs: Sequence[Belief]) -> Menu:
    choices = [
        (f"{word}: {belief.text}", draft.but(belief=belief.id, against=against), f"{does} {belief.value}")
        for word, against, does in (("For", False, "You speak for it, which adds"), ("Against", True, "It takes off"))
        for belief in beliefs
    ]
    if beliefs:
        choices.append(("No Belief", draft.but(belief=NO_BELIEF, against=False), ""))
    return _draft_menu("Belief that bears on it", draft, choices)


def _play_label(each: Preview, repartee: Repartee) -> str:
    if each.action is Action.INTERRUPT:
        return "Interrupt"
    sides = (side.text for side in repartee.face_up)
    what = quoted(clipped_apart(each.side.text, sides, 32)) if each.side else "a side"
    return f"{each.action.value} {what} → {each.total}" + (f" ({with_sign(each.points)} Belief)" if each.points else "")


@shows
def show_card_draft(draft: CardDraft, world: World) -> Message:
    repartee = draft.conflict_in(world)
    sides = [None] if is_major(draft.card) else [*repartee.face_up, None]
    tried = [(side, preview(world, draft, side)) for side in sides]
    plays = [each for _, each in tried if isinstance(each, Preview)]
    barred = [
        f"✗ {quoted(side.text, 30) if side else 'A new side'}: {why}" for side, why in tried if isinstance(why, Refusal)
    ]
    own, needs_side = own_side(world, repartee, draft.actor), bool(aim_without_side(repartee, draft.actor))
    is_sideless = needs_side and (own is None or own.conceded)
    helpful = [each for each in plays if each.side and helps_own_side(own, each) and not is_sideless]
    replacing = helpful + [each for each in plays if each.side and each not in helpful]
    buttons = [
        Button(_play_label(each, repartee), each.play, Style.PRIMARY if each in helpful else Style.PLAIN)
        for each in replacing
    ]
    rows: list[Row] = []
    if not is_major(draft.card):
        rows.append(_belief_menu(draft, world.get(VersaillesSheet, draft.actor).beliefs))
    if len(buttons) > MOST_PLAY_BUTTONS:
        rows.append(Menu("Play without a speech", as_options(buttons)))
        buttons = []
    style = Style.PLAIN if replacing and not needs_side else Style.PRIMARY
    others = [Button(_play_label(each, repartee), each.play, style, form=True) for each in plays if not each.side]
    buttons = others + buttons if needs_side else buttons + others
    rows.append([*buttons, Button("Back", ShowPanel(conflict=repartee.id, actor=draft.actor))])
    rows.append(
        Menu("With a speech", [Option(_play_label(each, repartee), each.play, form=True) for each in replacing])
    )
    about = italic(arcanum(draft.card).meaning) if is_major(draft.card) else card_hint(draft.card)
    actions = {each.action for each in plays}
    notes = [text for action, text in _EXPLANATIONS.items() if action in actions]
    if len(helpful) < len(replacing):
        notes.append("A grey play works against your own side.")
    if any(each.action is Action.ARGUE and each.side and each.side.belief for each in replacing):
        notes.append("Arguing also takes the side's Belief off.")
    if replacing:
        notes.append("The card that you replace comes into your hand.")
        if len(repartee.face_up) == 1:
            notes.append("With no second side, this one wins after the round.")
    text = lines(
        f"{bold(name_of(world, draft.actor))} takes up {bold(title_of(draft.card))}: {about}",
        side_lines(side_views(world, repartee)),
        small(lines(*notes, *barred[:3])),
    )
    return Message(text, rows)


@shows
def show_opening_draft(draft: OpeningDraft, world: World) -> Message:
    sheet, holder = sheet_of(world, VersaillesSheet, draft.actor), holder_of(world, draft.actor)
    hand = hand_of(world, holder)
    check_within_limit(world, holder)
    cards = [(title_of(c), draft.but(card=c, partial=False), card_hint(c)) for c in hand if not is_major(c)]
    cards += [
        (f"Partial victory: {title_of(c)}", draft.but(card=c, partial=True), f"Worth {face_of(c)}, and costs no card")
        for c in dict.fromkeys(sheet.partial_victories)
    ]
    if not cards:
        offers = [("Deal", Deal())] if Deal().allowed(world) else []
        raise Refusal("You hold no card of the four suits to open with. The GM can use /repartee deal.", offers)
    aims = [("Change their minds", draft.but(favour=None, shed=False), "A win moves their Beliefs")]
    aims += [
        (f"Win a Favour: {level.label}", draft.but(favour=level, shed=False), f"Adds {level} to a side, once")
        for level in Level
    ]
    owed = sorted({favour.level for favour in sheet.favours_owed})
    aims += [(f"Shed a Favour: {each.label}", draft.but(favour=each, shed=True), "One that you owe") for each in owed]
    opening, aim = _draft_menu("Opening card", draft, cards), _draft_menu("Aim", draft, aims)
    rows: list[Row] = [opening, _belief_menu(draft, sheet.beliefs), aim]
    if draft.card is not None:
        move = Instigate(**draft.model_dump())
        rows.append([Button(f"Instigate, at total {move.total_after(world)}", move, Style.PRIMARY, form=True)])
    text = lines(
        f"Choose {bold(name_of(world, draft.actor))}'s opening.",
        small("Your card stands for your side. The higher it is, the harder to beat or replace."),
        hand_line(holder, hand),
    )
    return Message(text, rows, hand_picture(hand))
