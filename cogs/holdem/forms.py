"""Hold'em's forms."""

from bot.engine.limits import CAST, NAME
from bot.engine.names import clipped
from bot.engine.world import World
from bot.rules.holdem.actions import Exchange, Fold, Raise
from bot.rules.holdem.draw import Escalate
from bot.rules.holdem.lobby import Join
from bot.rules.holdem.ranking import describe, strength
from bot.rules.holdem.rulings import Reword
from bot.rules.holdem.sheet import TOP_RATING, WarringSheet
from bot.rules.holdem.state import MOST_DAMAGE
from bot.ui.parts import Choice, Form, Option, Text, speech_box
from bot.ui.presenting import shows
from cogs.holdem.phrases import card_options, stakes_text


def _stakes_parts(hint: str, text: str, damage: int, *, is_new: bool = False) -> list[Text]:
    return [
        Text("stakes", "Stakes", text, "Who gets hurt?", description=hint),
        Text(
            "damage",
            "Damage cards",
            "",
            f"{damage if is_new else 0} to {MOST_DAMAGE}. Blank: {damage}, unless the stakes name a number",
            description="Optional. Each loser draws this many, and the GM reads them as harm.",
            required=False,
            most=2,
        ),
    ]


@shows
def show_raise(move: Raise | Escalate, world: World) -> Form:
    conflict = move.conflict_in(world)
    top = conflict.ladder[-1]
    hint = f"What the loser suffers, even if that is you. Worse than “{clipped(top.text, 40)}”"
    title = "Raise the stakes" if isinstance(move, Raise) else "Escalate"
    return Form(title, move, _stakes_parts(hint, conflict.suggested_stakes(), top.damage, is_new=True))


@shows
def show_reword(move: Reword, world: World) -> Form:
    step = move.conflict_in(world).ladder[move.level or 0]
    return Form("Reword the stakes", move, _stakes_parts("They must apply to everyone.", step.text, step.damage))


@shows
def show_fold(move: Fold, world: World) -> Form:
    hand = move.conflict_in(world)
    own = hand.ladder[hand.participant(move.actor).level]
    lost = f"You give in, and suffer {stakes_text(own.text, own.damage, 50)}"
    how = speech_box(world, "How does it happen?", lost, field="how")
    return Form("Fold", move, [how])


@shows
def show_exchange(move: Exchange, world: World) -> Form:
    conflict = move.conflict_in(world)
    participant = conflict.participant(move.actor)
    label = f"Cards to exchange, up to {participant.exchanges}"
    table = f" with the table's {' '.join(conflict.table)}" if conflict.table else ""
    held = f"You have {describe(strength([*participant.cards, *conflict.table]))}{table}. Choose what to throw away."
    options = card_options(participant.cards, conflict.table)
    return Form("Exchange", move, [Choice("cards", label, options, most=participant.exchanges, description=held)])


@shows
def show_join(move: Join, world: World) -> Form:
    own = move.free_characters(world)
    who: Text | Choice = Text(
        "name", "Character", own[0].name if own else "", "A new name makes a character", most=NAME
    )
    if 1 < len(own) <= CAST:
        who = Choice("names", "Characters", [Option(each.name, each.name) for each in own], most=len(own))
    needed = not any(each.game == WarringSheet.game for each in own)
    hint = f"0 to {TOP_RATING}" + (", or a trait" if own else "") + ("" if needed else ". Blank: the best trait")
    meaning = "How many cards you get." + ("" if world.is_gm else " More than your best trait waits for the GM.")
    rating = Text("rating", "Rating", placeholder=hint, required=needed, most=NAME, description=meaning)
    return Form("Sit in", move, [who, rating])
