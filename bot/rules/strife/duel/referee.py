"""A duel's answers to the engine."""

from collections.abc import Iterator, Sequence

from bot.engine.characters import Character, is_npc, name_of
from bot.engine.gm.shelving import Shelve
from bot.engine.moves import Move
from bot.engine.referees import Prompt, Referee
from bot.engine.refusal import Refusal
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.strife.dice import choices
from bot.rules.strife.duel import lobby, npcs, steps
from bot.rules.strife.duel.actions import Concede, Learn, SealRoll, UnmaskInDuel
from bot.rules.strife.duel.state import Duel, Fact, Step
from bot.rules.strife.duel.terms_moves import RecordDuel
from bot.rules.strife.intents import Intent
from bot.rules.strife.lookup import sheet
from bot.rules.strife.orders import KEEP_ORDER

TASKS = {Step.ASSESSMENT: "to assess", Step.FOCUS: "to focus", Step.STRIKE: "to strike"}


def _gm_skip(world: World, duel: Duel) -> tuple[str, Move]:
    """The label and the move for skipping the GM. A duel that only has to wait for another is shelved."""
    if duel.has_begun or len(duel.participants) < len(duel.sides):
        return "End it with no winner", RecordDuel(conflict=duel.id)
    if lobby.why_not_ready(world, duel):
        return "Shelve it for now", Shelve(conflict=duel.id)
    return "Begin the duel", lobby.Begin(conflict=duel.id)


class DuelReferee(Referee[Duel]):
    title = "Duel"
    can_be_joined = False
    orders = (KEEP_ORDER,)

    why_not_ready = staticmethod(lobby.why_not_ready)
    begin = staticmethod(steps.begin)
    remove = staticmethod(lobby.take_out)
    end = staticmethod(lobby.call_off)

    def awaited(self, world: World, duel: Duel) -> list[Prompt]:
        if not duel.has_begun:
            return [Prompt(GM, "to begin the duel, when its time comes", "begin", if_skipped=_gm_skip(world, duel)[0])]
        if duel.step is Step.RULING:
            return [Prompt(GM, "to say how the duel ends", "result", if_skipped=_gm_skip(world, duel)[0])]
        sealing = [Prompt(each.character, TASKS[duel.step], duel.step, private=True) for each in duel.undeclared]
        return sealing or list(choices.prompts(duel).values())

    def candidates(self, world: World, duel: Duel, actor: int) -> Iterator[Move]:
        if actor == GM:
            yield lobby.Begin(conflict=duel.id)
            yield from (RecordDuel(conflict=duel.id, side=side) for side in (None, 0, 1))
            return
        yield from choices.possible_choices(duel, actor)
        seal = SealRoll(conflict=duel.id, actor=actor)
        yield from (seal.but(raises=raises, void=void) for raises in (0, 1) for void in (False, True))
        yield from (Learn(conflict=duel.id, actor=actor, facts=(fact,)) for fact in Fact)
        yield Concede(conflict=duel.id, actor=actor)
        if sheet(world, actor).compromised:
            yield UnmaskInDuel(conflict=duel.id, actor=actor)

    def skip(self, world: World, duel: Duel, actor: int) -> Move:
        """For a duellist, a plain roll."""
        if actor == GM:
            return _gm_skip(world, duel)[1]
        return choices.harmless_choice(duel, actor) or SealRoll(conflict=duel.id, actor=actor)

    def suggest(self, world: World, duel: Duel, actor: int) -> Move:
        return choices.sensible_choice(world, duel, actor) or npcs.sensible_move(world, duel, duel.participant(actor))

    def add(self, world: World, duel: Duel, character: Character, detail: str) -> None:
        """Add a champion. `detail` names the side, and may be left out if a side has nobody."""
        lobby.check_in_time_for_champion(duel)
        empty = [place for place in range(len(duel.sides)) if duel.fighter_for(place) is None]
        if not detail.strip() and not empty:
            sides = " or ".join(side.name for side in duel.sides)
            raise Refusal(f"Say for whom {character.name} fights: {sides}.")
        side = lobby.side_named(world, duel, detail) if detail.strip() else empty[0]
        lobby.name_champion(world, duel, side, character)

    def linked(self, duel: Duel) -> list[int]:
        return [duel.debate] if duel.debate else []

    def teams(self, world: World, duel: Duel) -> dict[str, Sequence[int]]:
        return {name_of(world, each.character): [each.character] for each in duel.participants}

    def reshuffle(self, world: World, duel: Duel) -> None:
        """For a forecast, randomise what a player has sealed, which the GM does not know."""
        for each in duel.participants:
            if each.declared and duel.undeclared and not is_npc(world, each.character):
                each.declared = Intent(void=world.chance.choice((False, True)))

    def costs(self, world: World, duel: Duel) -> dict[str, float]:
        return {f"{name_of(world, duel.opponent(d).character)} is hit": bool(d.has_hit) for d in duel.participants}
