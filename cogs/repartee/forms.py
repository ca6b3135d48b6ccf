"""Repartee's forms."""

from collections.abc import Sequence

from bot.engine.characters import name_of
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.limits import STAT_LINE
from bot.engine.moves import InConflict
from bot.engine.names import clipped, listing
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.repartee.actions import Concede, Participate, PlayCard, Voice
from bot.rules.repartee.belief_changes import (
    Bearing,
    BeliefChange,
    BeliefChanges,
    Reword,
    SettleBeliefs,
    new_beliefs_checksum,
    with_current_beliefs,
)
from bot.rules.repartee.cards import arcanum, is_major, title_of
from bot.rules.repartee.events import Action
from bot.rules.repartee.favour_cashing import CashFavour
from bot.rules.repartee.hands import Discard, DiscardInRepartee, hand_of, holder_of, own_holders
from bot.rules.repartee.laid_cards import NO_BELIEF
from bot.rules.repartee.lobby import Instigate, LayOpening, usual_opening
from bot.rules.repartee.reputation import UseReputation, check_reputation
from bot.rules.repartee.rulings import CorrectBelief
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee, Side
from bot.rules.repartee.view import side_view
from bot.ui.parts import Choice, Form, Option, Part, Text, Tick, speech_box
from bot.ui.presenting import shows
from cogs.repartee.drafts import aim_without_side
from cogs.repartee.phrases import card_hint, quoted

ALOUD = Tick("aloud", "I said it aloud", description="At the table or in a voice channel.")
# For a move that always involves speaking, a blank can only mean that it was said aloud, so no tick is needed.
BLANK_IS_ALOUD = "Leave it blank if you said it aloud."
BLANK_IS_SILENT = "Leave it blank, and anyone may voice your card for you."
# A form has five parts, one of which is for the amounts. A menu has 25 options: two for each Belief, and two more.
MOST_MENUS = 4
BELIEFS_IN_A_MENU = 11


def _side_choice(sides: Sequence[Side], usual: Side | None, adding: Sequence[int] = ()) -> Choice:
    """`adding` is each amount that the form might add to the side."""
    options = []
    for side in sides:
        after = listing((str(side.total + amount) for amount in adding), "or")
        total = f"Total {side.total} → {after}" if adding else f"Total {side.total}"
        options.append(Option(side.text, str(side.number), total, chosen=side is usual))
    return Choice("side", "Side", options)


@shows
def show_instigate(move: Instigate, world: World) -> Form:
    reputations = world.get(VersaillesSheet, move.actor).reputations
    who = "Names, with commas. " + (
        "Ask the first. You see the difficulty next." if move.favour else "Blank posts a Join button."
    )
    parts: list[Part] = [
        Text("topic", "What do you ask?" if move.favour else "What should they believe?"),
        Text("company", "With whom?", required=bool(move.favour), most=STAT_LINE, description=who),
        speech_box(world, description=BLANK_IS_SILENT),
        ALOUD,
    ]
    if reputations:
        held = ", ".join(f"{name} {value}" for name, value in reputations.items())
        hint = f"Each adds 1. You have {held}"
        parts.insert(2, Text("reputation", "Reputation counters", required=False, most=2, description=hint))
    return Form(f"Instigate with the {title_of(move.card)}", move, parts)


@shows
def show_lay_opening(move: LayOpening, world: World) -> Form:
    cards = [card for card in hand_of(world, holder_of(world, move.actor)) if not is_major(card)]
    if not cards:
        raise Refusal("You hold no card of the four suits to open with.", [("Draw until I do, and open", move)])
    usual, held = usual_opening(cards), move.named_belief(world)
    options = [Option(title_of(card), str(card), card_hint(card), chosen=card == usual) for card in cards]
    about = f"It stands for {quoted(move.conflict_in(world).topic(), 60)}"
    parts: list[Part] = [Choice("card", "Card", options, description=about)]
    if beliefs := world.get(VersaillesSheet, move.actor).beliefs:
        options = [Option(each.text, str(each.id), f"Adds {each.value}", chosen=each is held) for each in beliefs]
        parts.append(Choice("belief", "A Belief that bears on it", options, required=False))
    speech = speech_box(world, description=BLANK_IS_SILENT)
    return Form("Open the repartee", move.but(belief=NO_BELIEF), [*parts, speech, ALOUD])


@shows
def show_play_card(move: PlayCard, world: World) -> Form:
    action, title = move.action(move.conflict_in(world)), title_of(move.card)
    if action is Action.INTERRUPT:
        speech = speech_box(world, "What interrupts?", f"Its image, or its meaning: {arcanum(move.card).meaning}.")
        return Form(f"Interrupt: {title}", move.but(aloud=True), [speech])
    if action is Action.INTRODUCE:
        speech = speech_box(world, description=f"What you say for it. {BLANK_IS_ALOUD}")
        aim, total = aim_without_side(move.conflict_in(world), move.actor), f"Its total: {move.total_after(world)}."
        holds = Text("new_side", "What does the new side hold?", aim, description=total)
        return Form(f"Introduce: {title}", move.but(aloud=True), [holds, speech])
    speech = speech_box(world, description=f"This makes the side's total {move.total_after(world)}.")
    return Form(f"{action.value}: {title}", move, [speech, ALOUD])


@shows
def show_participate(move: Participate, world: World) -> Form:
    does = f"It spends your turn, and earns you a card at the end. {BLANK_IS_ALOUD}"
    return Form("Participate, with no card", move, [speech_box(world, description=does)])


@shows
def show_concede(move: Concede, world: World) -> Form:
    repartee = move.conflict_in(world)
    own = [side for side in repartee.face_up if move.but(side=side.number).allowed(world)]
    speech = speech_box(world, description="Your side and its card are lost, but your Beliefs will not change.")
    return Form("Concede", move, [_side_choice(own, move.chosen_side(repartee)), speech])


@shows
def show_voice(move: Voice, world: World) -> Form:
    repartee = move.conflict_in(world)
    usual = move.chosen_side(repartee)
    # A partial victory and the real card can both be out, and a menu cannot offer one value twice.
    silent = {side.laid.card: side for side in repartee.face_up if not side.laid.upright}
    options = [
        Option(
            f"{side_view(world, side).laid_by}’s {title_of(card)}",
            str(card),
            f"{'Against' if side.laid.against_side else 'For'} {quoted(side.text, 80)}",
            chosen=side is usual,
        )
        for card, side in silent.items()
    ]
    speech = speech_box(world, "What do they say?", BLANK_IS_ALOUD)
    return Form("Voice a card", move, [Choice("card", "Card", options), speech])


@shows
def show_discard(move: Discard | DiscardInRepartee, world: World) -> Form:
    holders = own_holders(world) if isinstance(move, Discard) else [holder_of(world, move.actor)]
    held = [card for holder in holders for card in hand_of(world, holder)]
    if not held:
        raise Refusal("You hold no cards to discard.")
    cost = "They go back into the deck, and nothing is drawn instead."
    options = [Option(title_of(card), str(card), card_hint(card)) for card in held]
    return Form("Discard", move, [Choice("cards", "Cards", options, most=len(held), description=cost)])


class ReputationDraft(InConflict[Repartee], verb="repartee.standing"):
    def check(self, world: World) -> None:
        if not self.conflict_in(world).sides:
            raise Refusal("There is no side yet. Wait for the opening card.")
        check_reputation(world, self.conflict_in(world), self.actor, None)


@shows
def show_reputation_draft(request: ReputationDraft, world: World) -> Form:
    repartee, use = request.conflict_in(world), UseReputation(conflict=request.conflict, actor=request.actor)
    best, own = check_reputation(world, repartee, use.actor, None), repartee.wanted_side(use.actor)
    sides = [side for side in repartee.face_up if use.but(side=side.number).allowed(world)]
    if not sides:
        raise Refusal(
            "The Instigator's Reputation can only add to their own side, and they are on none that is face up."
        )
    amounts = [Option(str(count), str(count), chosen=count == best) for count in range(best, 0, -1)]
    parts: list[Part] = [
        _side_choice(sides, own, [best]),
        Choice("counters", "Counters", amounts, description="Each is worth 1. Once a repartee, and it takes no turn."),
    ]
    if use.actor != repartee.instigator and any(side.counters for side in sides):
        parts.append(Tick("remove", "Remove them instead"))
    return Form("Use a Reputation", use, parts)


@shows
def show_cash_favour(move: CashFavour, world: World) -> Form:
    repartee = move.conflict_in(world)
    held = {str(favour.id): favour for favour in world.get(VersaillesSheet, move.actor).favours_held}
    favours = [Option(favour.label, key, chosen=len(held) == 1) for key, favour in held.items()]
    speech = speech_box(world, "How do you call it in?", f"It must be relevant, and sway all opposed. {BLANK_IS_ALOUD}")
    levels = sorted({favour.level for favour in held.values()})
    side = _side_choice(repartee.face_up, repartee.wanted_side(move.actor), levels)
    return Form("Cash in a Favour", move.but(aloud=True), [Choice("favour", "Favour", favours), side, speech])


def _mark_choice(change: BeliefChange, result: BeliefChanges) -> Choice:
    marks = {Bearing.NONE.value: "No change"}
    if not result.is_redacted:
        marks[Bearing.NEW.value] = f"New: {quoted(result.winner, 80)}"
    for number, belief in enumerate(change.beliefs, 1):
        for bearing in (Bearing.OPPOSED, Bearing.SAME):
            marks[f"{bearing} {number}"] = f"{bearing.title()}: {quoted(belief.text, 70)} {belief.value}"
    options = [Option(label, mark, chosen=mark == change.proposed.typed) for mark, label in marks.items()]
    return Choice(str(change.character), change.name, options)


def _belief_reminder(change: BeliefChange) -> str:
    number = change.proposed.belief
    return f" ({clipped(change.beliefs[number - 1].text, 40)})" if number else ""


@shows
def show_settle_beliefs(move: SettleBeliefs, world: World) -> Form:
    require_gm_secrets(world)
    stored = world.get(BeliefChanges, move.reckoning)
    result = with_current_beliefs(world, stored)
    changes, title = result.changes, f"Beliefs: {result.winner}"
    move = move.but(lines="", gained=new_beliefs_checksum(world, stored))
    if len(changes) <= MOST_MENUS and all(len(change.beliefs) <= BELIEFS_IN_A_MENU for change in changes):
        menus = [_mark_choice(change, result) for change in changes]
        amounts = "\n".join(f"{change.name} {change.amount}" for change in changes)
        how = "To word a new Belief yourself, follow its amount with a colon, new, and the words."
        return Form(title, move, [*menus, Text("lines", "Amounts", amounts, "", False, STAT_LINE, how)])
    how = "After each colon: opposed 1 or same 1 (the Belief's number), new, new and its words, or none."
    marks = "\n".join(
        f"{change.name} {change.amount}: {change.proposed.typed}{_belief_reminder(change)}" for change in changes
    )
    return Form(title, move, [Text("lines", "Amounts and marks", marks, "", False, STAT_LINE, how)])


@shows
def show_reword(move: Reword, world: World) -> Form:
    belief = world.get(VersaillesSheet, move.character).belief(move.belief, move.belief_name)
    return Form("Reword a Belief", move, [Text("wording", "What do they believe?", belief.text)])


@shows
def show_correct_belief(move: CorrectBelief, world: World) -> Form:
    laid = move.chosen_side(world).laid
    beliefs = world.get(VersaillesSheet, laid.character).beliefs
    options = [Option(b.text, str(b.id), f"Worth {b.value}", chosen=b.text == laid.belief) for b in beliefs]
    options.append(Option("No Belief", str(NO_BELIEF), chosen=not laid.belief))
    which = Choice("belief", "The most relevant Belief", options, required=False)
    against = Tick("against", "They argue against it", laid.belief_points < 0, "It is then subtracted.")
    return Form(f"{name_of(world, laid.character)}’s Belief", move, [which, against])
