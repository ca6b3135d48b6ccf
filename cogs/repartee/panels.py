"""A character's private panel, and a hand between repartees."""

from dataclasses import replace

from bot.engine.characters import is_npc, name_of
from bot.engine.moves import Expiry, InConflict, ShowPanel
from bot.engine.rooms import is_shelved
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.play.boards import ShowHand
from bot.rules.repartee.belief_changes import BeliefChanges
from bot.rules.repartee.favour_cashing import CashFavour
from bot.rules.repartee.hands import (
    HAND_SIZE,
    Deal,
    Discard,
    DiscardInRepartee,
    Draw,
    hand_of,
    holder_of,
    never_dealt,
    over_limit,
    own_holders,
)
from bot.rules.repartee.lobby import OpeningDraft
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee, Side
from bot.rules.repartee.turns import check_turn, npcs_up
from bot.rules.repartee.view import attempt_view, side_views
from bot.ui.folding import fold_into_menu
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Button, Message, Style, allowed
from bot.ui.presenting import shows
from cogs.repartee.advice import advice, card_label, helpful_plays, takes_lead
from cogs.repartee.beliefs_panel import ShowBeliefs, listed_beliefs
from cogs.repartee.drafts import CardDraft, Preview, own_side
from cogs.repartee.phrases import EMOJI, attempt_line, discard_button, hand_line, hand_picture, side_lines
from cogs.repartee.turn import rarer_buttons, reputation_button, turn_buttons


class ChooseCard(InConflict[Repartee], verb="repartee.choose"):
    """The request of the board's Play a card button."""

    expires = Expiry.WITH_TURN

    def check(self, world: World) -> None:
        check_turn(world, self.conflict_in(world), self.actor)


def sheet_lines(world: World, actor: int) -> str:
    sheet = world.get(VersaillesSheet, actor)
    stats = " · ".join(f"{name} {value}" for name, value in sheet.ratings().items())
    believes = small(f"Believes {listed_beliefs(sheet.beliefs)}") if sheet.beliefs else None
    return lines(f"{bold(name_of(world, actor))} {stats}", believes)


def table_lines(world: World, repartee: Repartee) -> str:
    stakes = attempt_line(attempt_view(world, repartee, repartee.attempt)) if repartee.attempt else None
    return small(lines(side_lines(side_views(world, repartee)), stakes))


def waiting_line(world: World, repartee: Repartee) -> str:
    if not repartee.sides:
        return "Waiting for the opening card."
    return f"Waiting for {name_of(world, repartee.to_act[0]) if repartee.has_begun else 'the company to gather'}."


def _is_up(world: World, repartee: Repartee, actor: int) -> bool:
    return actor in repartee.to_act[:1] or actor in npcs_up(world, repartee)


def panel(world: World, repartee: Repartee, actor: int) -> Message:
    holder, is_up = holder_of(world, actor), _is_up(world, repartee, actor)
    hand, others = hand_of(world, holder), rarer_buttons(world, repartee, actor)
    can_play = is_up and not repartee.pending and not over_limit(holder, hand)
    if holder == world.user and never_dealt(world, holder):
        others.append(Button("Deal me in", Deal(), Style.GOOD))
    discard = discard_button(DiscardInRepartee(conflict=repartee.id, actor=actor))
    turn_row = turn_buttons(world, repartee, actor)
    if is_up and over_limit(holder, hand):
        turn_row.insert(0, replace(discard, style=Style.PRIMARY))
    elif hand and not can_play:
        others.append(discard)
    if is_npc(world, actor):
        others.append(Button("All NPCs", ShowHand(conflict=repartee.id)))
    turn = "Your turn." if is_up else waiting_line(world, repartee)
    if repartee.pending and repartee.pending.character == actor:
        turn = f"The GM has been asked to allow the Favour from {repartee.pending.favour.label}."
    cards = advice(world, repartee, actor, helpful_plays(world, repartee, actor)) if can_play else Message()
    text = lines(sheet_lines(world, actor), table_lines(world, repartee), hand_line(holder, hand), cards.text, turn)
    return Message(text, fold_into_menu([*cards.rows, turn_row, others]), hand_picture(hand))


def _card_button(repartee: Repartee, own: Side | None, draft: CardDraft, plays: list[Preview]) -> Button:
    """A card whose one use is to start the player's side leaves nothing to choose, and goes straight to its form."""
    label, style = card_label(draft.card, plays), Style.GOOD if takes_lead(repartee, own, plays) else Style.PLAIN
    if plays and plays[0].play.introduce:
        return Button(label, plays[0].play, style, form=True)
    return Button(label, draft, style)


@shows
def show_choose_card(request: ChooseCard, world: World) -> Message:
    """Someone whom no card helps is shown their panel instead, which has every other move."""
    repartee, actor = request.conflict_in(world), request.actor
    by_card = helpful_plays(world, repartee, actor)
    if len(by_card) > HAND_SIZE or not any(by_card.values()):
        return panel(world, repartee, actor)
    draft, own = CardDraft(conflict=repartee.id, actor=actor), own_side(world, repartee, actor)
    cards = [_card_button(repartee, own, draft.but(card=card), plays) for card, plays in by_card.items()]
    has_favour = CashFavour(conflict=repartee.id, actor=actor).allowed(world)
    others = allowed(world, reputation_button(repartee, actor)) if repartee.wanted_side(actor) else []
    label = "Other moves, or a Favour" if has_favour else "Other moves"
    others.append(Button(label, ShowPanel(conflict=repartee.id, actor=actor)))
    text = lines(
        f"{bold(name_of(world, actor))}, choose a card.",
        hand_line(holder_of(world, actor), list(by_card)),
        advice(world, repartee, actor, by_card).text,
    )
    return Message(text, [cards, others], hand_picture(list(by_card)))


def hands_panel(world: World) -> Message | None:
    """The caller's hands for `/hand`, without any that a running repartee's panel already shows."""
    holders, running = own_holders(world), [each for each in world.all(Repartee) if not is_shelved(world, each.id)]
    busy = {id_ for repartee in running for id_ in repartee.cast()}
    in_panels = {holder_of(world, id_) for id_ in busy} | ({GM} if running else set())
    held = {holder: hand_of(world, holder) for holder in holders if holder not in in_panels}
    can_start = any(holder_of(world, id_) in holders for id_ in world.ids(VersaillesSheet) if id_ not in busy)
    can_deal = world.is_gm and not running and bool(world.ids(VersaillesSheet))
    cards = [card for hand in held.values() for card in hand]
    if not (cards or can_start or can_deal):
        return None
    buttons = [Button("Start a repartee", OpeningDraft(), Style.PRIMARY)] if can_start else []
    buttons += allowed(world, Button("Deal", Deal()))
    if GM in held:
        buttons.append(Button("Draw", Draw()))
    waiting = len(world.ids(BeliefChanges)) if world.sees_gm_secrets else 0
    buttons.append(Button(f"Beliefs ({waiting} to settle)" if waiting else "Beliefs", ShowBeliefs()))
    if cards:
        buttons.append(discard_button(Discard()))
    text = lines(*(hand_line(holder, hand) for holder, hand in held.items())) or f"{EMOJI} Repartee"
    return Message(text, [buttons], hand_picture(cards))
