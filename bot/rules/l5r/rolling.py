"""Rolls made at a table but outside a conflict's turns: from a sheet, for the GM, or as a technique."""

from dataclasses import replace

from bot.engine.characters import Character, keeper_of, name_of
from bot.engine.conflicts import go_to_private_room
from bot.engine.events import CALLER, GMS, TABLE, Event
from bot.engine.moves import Move, make
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.table import Room
from bot.engine.world import World
from bot.registry import registry
from bot.rules.l5r import notation, plans, resisting
from bot.rules.l5r.audiences import SentToGm, room_of_roll, tell_result, tell_roller
from bot.rules.l5r.breach_refunds import offer_refund
from bot.rules.l5r.contest import Reaction, SheetRoller, Throw, plan_throw, reset_void_limits
from bot.rules.l5r.modifiers import AsSamurai, Switch, named_sheet
from bot.rules.l5r.outsiders import is_outside
from bot.rules.l5r.results import result_of, roll_line
from bot.rules.l5r.settings import settings
from bot.rules.l5r.sheet_parts import Policy
from bot.rules.l5r.state import Failure, SheetContest, Sight
from bot.rules.l5r.techniques import TECHNIQUES
from bot.rules.l5r.typed_plans import Misspelt, sheet_attempt, typed_plan
from bot.rules.l5r.void import reset_void_limit


class Rerolling(Event):
    source: str
    first_total: int


class DefenceRerolled(Event):
    """For the defender's keeper and the GMs."""

    name: str
    attacker: str
    source: str


class RerollOffered(Event):
    actor: int
    serial: int
    source: str


class VoidSpent(Event):
    name: str
    left: int


class TechniqueUsed(Event):
    key: str
    user: str
    target: str


class TechniqueWorked(TechniqueUsed):
    pass


class RollForGm(Move, verb="l5r.roll-for-gm"):
    """Typed dice that the GM is shown and the table is not."""

    undo_label = "a roll for the GM"

    dice: str
    reason: Prose = ""
    blind: bool = True

    def apply(self, world: World) -> None:
        line = replace(notation.read(self.dice), label=self.reason)
        result = roll_line(world.chance, line, world.user_name, odd_die=settings(world).odd_die)
        world.emit(result, GMS)
        if not world.sees_gm_secrets:
            world.emit(SentToGm() if self.blind else result, CALLER)


class RollForTable(Move, verb="l5r.roll-for-table"):
    """Typed dice that the table is shown, although they were typed where it cannot read."""

    undo_label = "a roll for the table"

    dice: str
    reason: Prose = ""

    def apply(self, world: World) -> None:
        line = replace(notation.read(self.dice), label=self.reason)
        world.emit(roll_line(world.chance, line, world.user_name, odd_die=settings(world).odd_die))


class FromSheet(AsSamurai):
    dice: str
    target: int = 0

    def throws(self, world: World) -> list[Throw]:
        """The roller's throw and, in a contest, the other side's. Nothing is checked or paid for yet."""
        line = notation.read(self.dice)
        mine, *others = line.sides
        if not mine.words:
            raise Refusal("Put the roll from your sheet first, as in “courtier vs 6k3”.")
        attempt = sheet_attempt(named_sheet(world, self.actor), mine, contested=bool(others))
        attack = plan_throw(world, self.actor, attempt, self.target, mine.modifiers, base=None if others else line.tn)
        return [attack, *(self._defence(world, side) for side in others)]

    def _defence(self, world: World, side: notation.Side) -> Throw:
        if not side.words:
            return Throw(plan=typed_plan(side, odd_die=settings(world).odd_die))
        if not self.target:
            raise Refusal("Say who resists, with target:, or give their dice, as in “courtier vs 6k3”.")
        speaks_for_both = world.is_gm or world.get(Character, self.target).is_played_by(world)
        if not speaks_for_both and (side.flags or side.raises or side.effect or side.switches):
            raise Refusal(
                "Only a character's own player or the GM can call Raises or spend Void for them. Leave those out."
            )
        # If the caller may not see the target's sheet, look the skill up on the roller's, so that no refusal leaks it.
        looked_up_on = named_sheet(world, self.target if speaks_for_both else self.actor)
        attempt = sheet_attempt(looked_up_on, side, contested=True)
        trait = attempt.trait or looked_up_on.sheet.usual_trait(attempt.skill)
        if trait is None:
            raise Refusal(f"Say which Trait resists, as in “{attempt.skill}/willpower”.")
        return plan_throw(world, self.target, replace(attempt, trait=trait, resisting=True), self.actor, side.modifiers)


class SheetRoll(FromSheet, Move, verb="l5r.roll"):
    stands_alone = True

    reason: Prose = ""
    sight: Sight = Sight.EVERYONE

    def room(self, world: World) -> Room | None:
        return room_of_roll(world, self.sight)

    def apply(self, world: World) -> None:
        if self.sight.is_open:
            go_to_private_room(world, [self.actor])
        try:
            if not _hand_to_host(world, self):
                contest = SheetContest(throws=self.throws(world), sight=self.sight, room=self.room(world))
                _pay_and_roll(world, contest, self.reason)
        except Misspelt as misspelt:
            corrected = self.but(dice=misspelt.corrected(self.dice))
            raise Refusal(str(misspelt), [(f"Roll {misspelt.meant}", corrected)] if corrected != self else []) from None


class UseTechnique(AsSamurai, Move, verb="l5r.technique"):
    stands_alone = True

    key: str
    target: int
    raises: int = 0
    void: bool = False
    switch: Switch | None = None

    def check(self, world: World) -> None:
        TECHNIQUES[self.key].check(named_sheet(world, self.actor))

    def apply(self, world: World) -> None:
        go_to_private_room(world, [self.actor])
        if _hand_to_host(world, self):
            return
        technique, user, target = TECHNIQUES[self.key], named_sheet(world, self.actor), named_sheet(world, self.target)
        world.emit(TechniqueUsed(self.key, user.name, target.name))
        if technique.roll:
            switches = (self.switch,) if self.switch else ()
            attempt = replace(technique.attempt(), raises=self.raises, void=self.void, switches=switches)
            base = None if technique.resisted else technique.tn_against(target)
            throws = [plan_throw(world, self.actor, attempt, self.target, base=base)]
            if technique.resisted:
                throws.append(plan_throw(world, self.target, technique.defence(), self.actor))
            _pay_and_roll(world, SheetContest(throws=throws, room=world.here))
        elif self.raises or self.void or self.switch:
            raise Refusal(f"{technique.name} needs no roll, so leave out Raises, Void and switches.")
        else:
            check_target(self.actor, self.target)
            technique.pay(user)
            _apply_technique(world, self.key, self.actor, self.target, world.here)


class TakeReroll(AsSamurai, Move, verb="l5r.reroll"):
    serial: int

    def apply(self, world: World) -> None:
        failure, roller = world.find(Failure, self.actor), SheetRoller[SheetContest](world)
        offered = roller.asked(failure.contest) if failure and failure.serial == self.serial else None
        if not failure or not offered:
            raise Refusal("That roll can no longer be rerolled. Only a character's latest can, and only once.")
        world.delete(failure)
        roller.answer(failure.contest, takes=True)
        _roll_and_tell(world, failure.contest, f"rerolled with {offered.name}")


class _ImmediateRoller(SheetRoller[SheetContest]):
    """Rolls outside a conflict's turns. The result is told at once, while the attacker's reroll is still on offer."""

    def order_for(self, contest: SheetContest, reaction: Reaction) -> Policy:
        """A defender is never asked. Nobody rerolls a roll that is hidden from them, since that would reveal it."""
        if reaction.character != contest.attack.character:
            is_known = _is_known_to(self.world, contest, reaction.character)
            return Policy.ALWAYS if is_known and reaction.order is not Policy.NEVER else Policy.NEVER
        return Policy.NEVER if contest.sight is Sight.GM and not self.world.sees_gm_secrets else reaction.order

    def on_taking(self, contest: SheetContest, reaction: Reaction) -> None:
        world, attacker = self.world, contest.attack.character
        if reaction.character == attacker:
            tell_roller(world, contest, Rerolling(reaction.name, result_of(contest, [""]).sides[0].total))
        else:
            told = DefenceRerolled(name_of(world, reaction.character), name_of(world, attacker), reaction.name)
            world.emit(told, keeper_of(world, reaction.character) | GMS)


def _hand_to_host(world: World, roll: SheetRoll | UseTechnique) -> bool:
    """Make a host's own move in place of this roll, and return whether any host had one."""
    if instead := next(filter(None, (host.replacement_move(world, roll) for host in registry.hosts.values())), None):
        make(world, instead)
    return instead is not None


def check_target(actor: int, target: int) -> None:
    if target == actor:
        raise Refusal("A character cannot be their own target. Name someone else.")


def _pay_and_roll(world: World, contest: SheetContest, label: str = "") -> None:
    attack, defence = contest.attack, contest.defence
    check_target(attack.character, attack.target)
    who = named_sheet(world, attack.character)
    if attack.plan.attempt.void:
        reset_void_limit(world, attack.character)
    plans.check(who, attack.plan)
    plans.pay(who, attack.plan)
    if defence and defence.character:
        contest.throws[1] = _pay_for_defence(world, contest, defence)
    reset_void_limits(world, contest)
    world.discard(Failure, attack.character)
    _roll_and_tell(world, contest, label)
    if attack.plan.attempt.void:
        tell_roller(world, contest, VoidSpent(who.name, who.sheet.void_points))


def _is_known_to(world: World, contest: SheetContest, defender: int) -> bool:
    return contest.sight.is_open and not is_outside(world, contest.room, defender, contest.attack.character)


def _pay_for_defence(world: World, contest: SheetContest, defence: Throw) -> Throw:
    """Check and pay for the defence. A standing order spends Void only on a roll that the defender may know of."""
    defender = defence.character
    reset_void_limit(world, defender)
    if _is_known_to(world, contest, defender):
        defence = resisting.with_void_by_order(world, defence)
    plans.check(named_sheet(world, defender), defence.plan)
    resisting.pay(world, defence)
    return defence


def _roll_and_tell(world: World, contest: SheetContest, label: str) -> None:
    roller, attack = _ImmediateRoller(world), contest.attack
    roller.advance(contest)
    names = [name_of(world, id_) if id_ else "" for id_ in (attack.character, attack.target)]
    tell_result(world, contest, result_of(contest, names, label))
    if offered := roller.asked(contest):
        world.put(Failure(id=attack.character, serial=world.serial, contest=contest))
        world.emit(RerollOffered(attack.character, world.serial, offered.name), CALLER)
    elif attack.plan.attempt.technique and contest.succeeded(attack):
        _apply_technique(world, attack.plan.attempt.technique, attack.character, attack.target, contest.room)


def _apply_technique(world: World, key: str, user: int, target: int, room: Room | None) -> None:
    unseen = is_outside(world, room, target, user)
    TECHNIQUES[key].succeed(named_sheet(world, user), named_sheet(world, target), unseen=unseen)
    tell_technique_worked(world, key, user, target, room)


def tell_technique_worked(world: World, key: str, user: int, target: int, room: Room | None = None) -> None:
    """Tell the table and, if the technique cancels a breach, offer the GM to refund its Honor."""
    world.emit(TechniqueWorked(key, name_of(world, user), name_of(world, target)), replace(TABLE, room=room))
    if TECHNIQUES[key].cancels_breach:
        offer_refund(world, target)
