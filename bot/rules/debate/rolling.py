"""A round's dice, with the reactions that only a debate has: a guard, a rebuttal and a Void Point on a defence."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from bot.engine.characters import keeper_of, name_of
from bot.engine.events import GMS, TABLE, Audience
from bot.engine.table import Room
from bot.engine.world import World
from bot.rules.debate import planning
from bot.rules.debate.action_table import resistance_of, support_moved
from bot.rules.debate.events import DiceShown, FeatureUsed
from bot.rules.debate.host import host_of, host_of_dice
from bot.rules.debate.state import ActionContest, Debate, Declaration, Participant, Phase
from bot.rules.l5r import plans, resisting
from bot.rules.l5r.contest import Reaction, SheetRoller, Throw
from bot.rules.l5r.dice import Kept, Roll
from bot.rules.l5r.modifiers import NamedSheet, named_sheet
from bot.rules.l5r.outsiders import is_outside
from bot.rules.l5r.settings import settings
from bot.rules.l5r.sheet_parts import Policy
from bot.rules.l5r.technique_types import Technique
from bot.rules.l5r.techniques import ALL_TECHNIQUES, GUARDS, REBUTTALS
from bot.rules.l5r.traits import Trait
from bot.rules.l5r.void import VOID_USE_KEY, spend_void, why_no_void

# The reactions that are taken before the roll. Each costs a Void Point, and the table is not told.
BEFORE_THE_DICE = (*GUARDS, VOID_USE_KEY)


def reaction_name(key: str) -> str:
    return ALL_TECHNIQUES[key].name if key in ALL_TECHNIQUES else "a Void Point"


def awaiting_assent(debate: Debate) -> ActionContest | None:
    """A technique that has won its roll, if the GM has yet to say whether its target goes along."""
    if debate.phase is not Phase.ROLLING or not dice_are_final(debate):
        return None
    for contest in debate.contests:
        moved = support_moved(contest.declaration)
        if moved and moved.needs_assent and contest.sway is None and contest.is_won:
            return contest
    return None


def dice_are_final(debate: Debate) -> bool:
    return not any(contest.is_waiting for contest in debate.contests)


def question_for(debate: Debate, character: int) -> ActionContest | None:
    return next((each for each in debate.contests if each.asking and each.asking.character == character), None)


def dice_to_keep(debate: Debate) -> dict[int, Throw]:
    """The throws whose dice have yet to be kept, by character. Empty in a hosted debate, where the host asks."""
    throws = (throw for contest in debate.contests for throw in contest.throws)
    return {} if debate.host else {throw.character: throw for throw in throws if throw.awaits_keeping}


def _keeper_to_tell(world: World, debate: Debate, character: int) -> Audience:
    """The character's keeper, or the GMs if that is a player who is outside the debate's private room."""
    return GMS if is_outside(world, world.find(Room, debate.id), character) else keeper_of(world, character)


def _defensive_techniques(
    world: World, declaration: Declaration, techniques: Mapping[str, Technique]
) -> list[tuple[NamedSheet, Technique]]:
    """The person whom the TN comes from, with each of those techniques that they have."""
    if resistance_of(declaration) is None or declaration.tn is not None:
        return []
    who = named_sheet(world, declaration.person)
    return [(who, technique) for technique in techniques.values() if technique.known_by(who.sheet)]


def useful_guards(world: World, debate: Debate, declaration: Declaration) -> Iterator[tuple[NamedSheet, Technique]]:
    """The guards that the declaration's target could take just now, and that would raise its TN."""
    resistance = resistance_of(declaration)
    for who, guard in _defensive_techniques(world, declaration, GUARDS):
        is_free = not (debate.participant(who.sheet.id).guard or why_no_void(who))
        is_higher = resistance and who.sheet.trait(guard.best_guard(who.sheet)) > who.sheet.trait(resistance.trait)
        if is_free and is_higher and planning.can_be_guarded(world, declaration):
            yield who, guard


def take_guard(world: World, debate: Debate, character: int, guard: Technique, trait: Trait) -> None:
    who = named_sheet(world, character)
    spend_void(who)
    debate.participants.setdefault(character, Participant(character=character)).guard = trait
    detail = f"{trait} sets their TN this round, for a Void Point. They have {who.sheet.void_points} left"
    prepared = FeatureUsed(who.name, guard.name, detail)
    world.emit(prepared, _keeper_to_tell(world, debate, character) | GMS)
    set_tns(world, debate)


def set_tns(world: World, debate: Debate) -> None:
    for contest in debate.contests:
        contest.attack.base = planning.base_tn(world, debate, contest.declaration, contest.substitute)


def tell_dice(world: World, debate: Debate, throw: Throw) -> None:
    if throw.roll and throw.kept:
        name, keeper = name_of(world, throw.character), _keeper_to_tell(world, debate, throw.character)
        world.emit(DiceShown(name, throw.plan, throw.roll, throw.kept), GMS)
        known = DiceShown(name, throw.plan.known(), throw.roll, throw.kept)
        if settings(world).open_numbers:
            world.emit(known, TABLE)
        elif keeper != GMS:
            world.emit(replace(known, is_own=True), keeper)


class DebateRoller(SheetRoller[ActionContest]):
    def __init__(self, world: World, debate: Debate) -> None:
        super().__init__(world)
        self.debate = debate
        set_tns(world, debate)

    def keep(self, contest: ActionContest, throw: Throw, roll: Roll) -> Kept | None:
        world, debate = self.world, self.debate
        if debate.host:
            return host_of(debate).keep(world, debate, contest.number(throw), throw)
        kept = host_of_dice(world, debate, throw.character).keep_by_order(world, throw, roll)
        return kept or (None if throw.character in debate.cast() else roll.highest())

    def on_rolled(self, contest: ActionContest, throw: Throw) -> None:
        if not self.debate.host:
            tell_dice(self.world, self.debate, throw)

    def order_for(self, contest: ActionContest, reaction: Reaction) -> Policy:
        """Someone outside the debate cannot be asked, and takes only what costs no Void Point."""
        if reaction.order is Policy.ASK and reaction.character not in self.debate.cast():
            return Policy.NEVER if reaction.key in BEFORE_THE_DICE else Policy.ALWAYS
        return reaction.order

    def precautions(self, contest: ActionContest) -> Iterator[Reaction]:
        world, debate = self.world, self.debate
        if (defence := contest.defence) and resisting.could_spend_void(world, defence):
            order = named_sheet(world, defence.character).sheet.void_defence
            take = partial(self._spend_void_on_defence, contest)
            yield Reaction(defence.character, VOID_USE_KEY, reaction_name(VOID_USE_KEY), order, take)
        for who, guard in useful_guards(world, debate, contest.declaration):
            take = partial(take_guard, world, debate, who.sheet.id, guard, guard.best_guard(who.sheet))
            yield Reaction(who.sheet.id, guard.key, guard.name, who.sheet.void_reactions, take)

    def reactions(self, contest: ActionContest) -> Iterator[Reaction]:
        if contest.is_won:
            for who, rebuttal in _defensive_techniques(self.world, contest.declaration, REBUTTALS):
                take = partial(self._rebut, contest, rebuttal)
                yield Reaction(who.sheet.id, rebuttal.key, rebuttal.name, who.sheet.reactions, take)
        yield from super().reactions(contest)

    def _spend_void_on_defence(self, contest: ActionContest) -> None:
        world, debate, declaration = self.world, self.debate, contest.declaration
        contest.throws[1] = defence = planning.defence(world, debate, declaration, void=True)
        who = named_sheet(world, declaration.person)
        plans.pay(who, defence.plan)
        spent = resisting.VoidInDefence(who.name, name_of(world, declaration.speaker), who.sheet.void_points)
        world.emit(spent, _keeper_to_tell(world, debate, declaration.person) | GMS)

    def _rebut(self, contest: ActionContest, rebuttal: Technique) -> None:
        contest.substitute, contest.attack.may_reroll = rebuttal.rebuts, False
        contest.attack.pick_up()
        set_tns(self.world, self.debate)
