"""The GM's result and its one form, and the screens for correcting and rewording Beliefs."""

from collections.abc import Iterable

from bot.engine import limits
from bot.engine.characters import Character, characters_of, name_of, sheet_of
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.moves import AsCharacter, Request
from bot.engine.names import clipped
from bot.engine.world import World
from bot.rules.repartee.beliefs import (
    Bearing,
    BeliefChange,
    BeliefChanges,
    BeliefChangesListed,
    BeliefMoved,
    BeliefReworded,
    NoBeliefMoved,
    Reword,
    SettleBeliefs,
    new_beliefs_checksum,
    with_current_beliefs,
)
from bot.rules.repartee.courtier import Belief
from bot.rules.repartee.laying import NO_BELIEF, CorrectBelief
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Measure, Repartee
from bot.ui.markup import bold, code, heading, lines, small
from bot.ui.parts import Button, Choice, Form, Menu, Message, Option, Row, Style, Text, Tick
from bot.ui.payloads import OPTIONS
from bot.ui.presenting import says, shows, told
from cogs.repartee.phrases import beliefs_line, quoted

# A form has five parts, one of them for the amounts, and a menu 25 options.
MOST_MENUS = 4
BELIEFS_IN_A_MENU = 11
_PROPOSALS = {
    Bearing.OPPOSED: " → Belief {} falls",
    Bearing.SAME: " → Belief {} rises",
    Bearing.NEW: " → a new Belief",
    Bearing.NONE: "",
}
_MEASURES = {
    Measure.FACES: "the winning card, less the highest that they laid",
    Measure.TOTALS: "the winning total, less their own side's",
}


class ShowBeliefs(Request, verb="repartee.beliefs"):
    """Show `character`'s Beliefs. With none named, show a player their own, and a GM the unsettled results."""

    reckoning: int = 0
    character: int = 0

    def check(self, world: World) -> None:
        if self.character:
            AsCharacter(actor=self.character).resolved(world)
            sheet_of(world, VersaillesSheet, self.character)


def _mark_labels(change: BeliefChange, result: BeliefChanges) -> dict[str, str]:
    marks = {Bearing.NONE.value: "No change"}
    if not result.is_redacted:
        marks[Bearing.NEW.value] = f"New: {quoted(result.winner, 80)}"
    for number, belief in enumerate(change.beliefs, 1):
        for bearing in (Bearing.OPPOSED, Bearing.SAME):
            marks[f"{bearing} {number}"] = f"{bearing.title()}: {quoted(belief.text, 70)} {belief.value}"
    return marks


def _arithmetic(change: BeliefChange, result: BeliefChanges) -> str:
    if change.is_edited:
        return "as the GM set it"
    working = f"{result.winning} − {change.own}"
    if result.winning <= change.own and change.amount:
        working += ", but at least 1 on a losing side"
    return f"{working} − {change.outranks} for being of higher station" if change.outranks else working


def _change_lines(change: BeliefChange, result: BeliefChanges, most: int) -> str:
    working = _arithmetic(change, result)
    beliefs = (f"{n}. {quoted(belief.text, most)} {belief.value}" for n, belief in enumerate(change.beliefs, 1))
    # /privacy can take the words in the very move that ends the repartee, after the proposal was made.
    is_void = result.is_redacted and change.proposed.bearing is Bearing.NEW
    proposal = "" if is_void else _PROPOSALS[change.proposed.bearing].format(change.proposed.belief)
    return lines(f"{bold(change.name)} {bold(change.amount)} ({working}){proposal}", small(" · ".join(beliefs)))


@says
def say_belief_changes_listed(event: BeliefChangesListed) -> Message:
    result = event.result
    settle = SettleBeliefs(reckoning=result.id)
    most = 80 if len(result.changes) <= MOST_MENUS else 40
    text = lines(
        *(f"⚠️ {problem}" for problem in event.problems),
        heading(f"Beliefs after {quoted(result.winner, 80)}") if result.changes else None,
        small(f"How far each moves: {_MEASURES[result.measure]}.") if result.changes else None,
        *(_change_lines(change, result, most) for change in result.changes),
    )
    buttons = [
        Button("Mark Beliefs", settle, Style.PRIMARY, form=True),
        Button("Apply as proposed", settle),
        Button("Change none", settle.but(lines="")),
    ]
    return Message(text, [buttons] if result.changes else [])


@shows
def show_settle_beliefs(move: SettleBeliefs, world: World) -> Form:
    require_gm_secrets(world)
    stored = world.get(BeliefChanges, move.reckoning)
    result = with_current_beliefs(world, stored)
    changes, title = result.changes, f"Beliefs: {result.winner}"
    move = move.but(lines="", gained=new_beliefs_checksum(world, stored))
    if len(changes) <= MOST_MENUS and all(len(change.beliefs) <= BELIEFS_IN_A_MENU for change in changes):
        menus = [
            Choice(
                str(change.character),
                change.name,
                [
                    Option(label, mark, chosen=mark == change.proposed.typed)
                    for mark, label in _mark_labels(change, result).items()
                ],
            )
            for change in changes
        ]
        amounts = "\n".join(f"{change.name} {change.amount}" for change in changes)
        how = "To word a new Belief yourself, follow its amount with a colon, new, and the words."
        return Form(title, move, [*menus, Text("lines", "Amounts", amounts, "", False, limits.STAT_LINE, how)])
    how = "After each colon: opposed 1 or same 1 (the Belief's number), new, new and its words, or none."
    marks = "\n".join(
        f"{change.name} {change.amount}: {change.proposed.typed}{_belief_reminder(change)}" for change in changes
    )
    return Form(title, move, [Text("lines", "Amounts and marks", marks, "", False, limits.STAT_LINE, how)])


def _belief_reminder(change: BeliefChange) -> str:
    number = change.proposed.belief
    return f" ({clipped(change.beliefs[number - 1].text, 40)})" if number else ""


@says
def say_belief_moved(event: BeliefMoved) -> Message:
    whose = f"{bold(event.name)}'s Belief {quoted(event.text)}"
    if event.after < 0:
        reword = Button(
            f"Reword {event.name}’s Belief", Reword(character=event.character, belief=event.belief), form=True
        )
        return Message(f"🔄 {whose} was {event.before}, and turns into its opposite at {-event.after}.", [[reword]])
    if event.before == event.after:
        text = f"{whose} stays at {event.after}, as play takes it no higher."
    elif not event.before:
        text = f"{bold(event.name)} now believes {quoted(event.text)} at {event.after}."
    else:
        text = f"{whose} goes from {event.before} to {event.after}" + ("." if event.after else ", and is removed.")
    return Message(text, routine=True)


@says
def say_no_belief_moved(_event: NoBeliefMoved) -> str:
    return "Settled, with no Belief changed."


@says
def say_belief_reworded(event: BeliefReworded) -> Message:
    return Message(f"{bold(event.name)}'s Belief now reads {quoted(event.text)}, at {event.value}.", routine=True)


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


def _correction_options(world: World, repartee: Repartee) -> list[Option]:
    options = []
    for side in repartee.face_up:
        laid, sheet = side.laid, world.find(VersaillesSheet, side.laid.character)
        if sheet and sheet.beliefs and not laid.against_side:
            correct = CorrectBelief(conflict=repartee.id, side=side.number, layer=laid.character)
            now = f"{laid.belief_points:+} {laid.belief}" if laid.belief else "None named"
            options.append(
                Option(f"{name_of(world, laid.character)} on {quoted(side.text, 35)}", correct, now, form=True)
            )
    return options


def listed_beliefs(beliefs: Iterable[Belief]) -> str:
    return beliefs_line((belief.text, belief.value) for belief in beliefs)


def _results_panel(world: World, chosen: int) -> Message:
    """One unsettled result. Its menu offers the results on either side, so that any number can be reached."""
    ids = world.ids(BeliefChanges)
    place = ids.index(chosen) if chosen in ids else 0
    near = [world.get(BeliefChanges, id_) for id_ in ids[max(0, place - OPTIONS // 2) :][: OPTIONS + 1]]
    shown = world.get(BeliefChanges, ids[place]) if ids else None
    result = (
        told(BeliefChangesListed(with_current_beliefs(world, shown)))
        if shown
        else Message("No Beliefs are waiting to be settled.")
    )
    others = [Option(r.winner, ShowBeliefs(reckoning=r.id), f"Day {r.day}") for r in near if r is not shown]
    played = [option for repartee in world.all(Repartee) for option in _correction_options(world, repartee)]
    rows: list[Row] = [*result.rows, Menu("Another result", others), Menu("Correct a Belief in play", played)]
    count = small(f"Result {place + 1} of {len(ids)} that wait, oldest first.") if others else None
    return Message(lines(result.text, count), rows)


@shows
def show_beliefs(request: ShowBeliefs, world: World) -> Message:
    if world.sees_gm_secrets and not request.character:
        return _results_panel(world, request.reckoning)
    whose = [world.get(Character, request.character)] if request.character else characters_of(world, world.user)
    own = [(character, world.find(VersaillesSheet, character.id)) for character in whose]
    believers = [(character, sheet.beliefs) for character, sheet in own if sheet and sheet.beliefs][: limits.CAST]
    options = [
        Option(belief.text, Reword(character=character.id, belief=belief.id), character.name, form=True)
        for character, beliefs in believers
        for belief in beliefs
    ]
    text = lines(*(f"{bold(character.name)} believes {listed_beliefs(beliefs)}" for character, beliefs in believers))
    holder = f"{whose[0].name} holds" if request.character else "You hold"
    none = f"{holder} no Beliefs. Add one with {code('/character set stats:belief The King is wise 3')}."
    return Message(text or none, [Menu("Reword a Belief", options)])
