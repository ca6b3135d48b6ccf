"""The Beliefs screen: a character's Beliefs to reword, or the GM's results to settle."""

from collections.abc import Iterable

from bot.engine import limits
from bot.engine.characters import Character, characters_of, name_of, sheet_of
from bot.engine.gm.practice import keep_gm_secrets_from
from bot.engine.moves import AsCharacter, Request
from bot.engine.world import World
from bot.rules.repartee.belief_changes import BeliefChanges, BeliefChangesListed, Reword, with_current_beliefs
from bot.rules.repartee.courtier import Belief
from bot.rules.repartee.rulings import CorrectBelief
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee
from bot.ui.markup import bold, code, lines, small
from bot.ui.parts import Menu, Message, Option, Row
from bot.ui.payloads import OPTIONS
from bot.ui.presenting import shows, word_event
from cogs.repartee.phrases import beliefs_line, quoted


class ShowBeliefs(Request, verb="repartee.beliefs"):
    """Show `character`'s Beliefs. With none named, show a player their own, and a GM the unsettled results."""

    reckoning: int = 0
    character: int = 0

    def check(self, world: World) -> None:
        if self.character:
            keep_gm_secrets_from(world, AsCharacter(actor=self.character).resolved(world))
            sheet_of(world, VersaillesSheet, self.character)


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
    result = Message("No Beliefs are waiting to be settled.")
    if shown:
        result = word_event(BeliefChangesListed(with_current_beliefs(world, shown)))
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
