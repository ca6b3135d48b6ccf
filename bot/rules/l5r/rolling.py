"""Rolls made at a table but outside a conflict's turns: from a sheet, for the GM, or as a technique."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.engine.characters import Character, keeper_of, name_of
from bot.engine.conflicts import conflicts_with, referee_of
from bot.engine.events import CALLER, GMS, Audience, Event
from bot.engine.moves import AsCharacter, Move
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.l5r import notation, plans
from bot.rules.l5r.asking import sheet_attempt, typed_plan
from bot.rules.l5r.holdings import Order, Per
from bot.rules.l5r.modifiers import Attempt, Modifier, Switch, party
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.results import Rolled, Thrown, roll_line, throw
from bot.rules.l5r.system import settings
from bot.rules.l5r.techniques import TECHNIQUES, rerolls, succeed, take_reroll
from bot.rules.l5r.undertakings import Failure, Sight, Undertaking

# A system whose conflicts change every roll of their cast adds a check here, which refuses and names its own command.
ROLL_GUARDS: list[Callable[[World, int, Attempt], None]] = []


@dataclass(frozen=True)
class SentToGm(Event):
    pass


@dataclass(frozen=True)
class Rerolling(Event):
    source: str
    first_total: int


@dataclass(frozen=True)
class RerollOffered(Event):
    actor: int
    serial: int
    source: str


@dataclass(frozen=True)
class VoidSpent(Event):
    name: str
    left: int


@dataclass(frozen=True)
class TechniqueUsed(Event):
    key: str
    user: str
    target: str


@dataclass(frozen=True)
class TechniqueWorked(TechniqueUsed):
    pass


class RollForGm(Move, verb="l5r.roll-for-gm"):
    """Typed dice that the GM is shown and the table is not."""

    dice: str
    reason: str = ""
    blind: bool = True

    def apply(self, world: World) -> None:
        line = replace(notation.read(self.dice), label=self.reason)
        result = roll_line(world.chance, line, world.user_name, odd_die=settings(world).odd_die)
        world.emit(result, GMS)
        if not world.is_gm:
            world.emit(SentToGm() if self.blind else result, CALLER)


class FromSheet(AsCharacter):
    games = ("l5r",)

    dice: str
    target: int = 0

    def undertaking(self, world: World) -> Undertaking:
        line, who = notation.read(self.dice), party(world, self.actor)
        mine, *others = line.sides
        if not mine.words:
            raise Refusal("Put the roll from your sheet first, as in “courtier vs 6k3”.")
        opposed = None
        if others and others[0].words:
            opposed = self._resistance(world, others[0])
        elif others:
            opposed = typed_plan(others[0], odd_die=settings(world).odd_die)
        attempt = sheet_attempt(who, mine, contested=bool(others))
        return Undertaking(self.actor, attempt, tuple(mine.modifiers), self.target, line.tn, opposed)

    def _resistance(self, world: World, side: notation.Side) -> Plan:
        if not self.target:
            raise Refusal("Say who resists, with target:, or give their dice, as in “courtier vs 6k3”.")
        if side.flags or side.raises or side.effect or side.switches:
            raise Refusal("Only a character's own player can call Raises or spend Void for them. Leave those out.")
        # The skill is looked up on the caller's sheet, so that no refusal tells what is on the target's.
        attempt = sheet_attempt(party(world, self.actor), side, contested=True)
        return resistance(world, self.target, attempt, self.actor, side.modifiers)


def plan_of(world: World, undertaking: Undertaking) -> Plan:
    roller, target = party(world, undertaking.actor), party(world, undertaking.target) if undertaking.target else None
    return plans.plan(roller, undertaking.attempt, target, undertaking.extra, odd_die=settings(world).odd_die)


def resistance(world: World, defender: int, attempt: Attempt, attacker: int, extra: list[Modifier]) -> Plan:
    usual = attempt.trait or party(world, attacker).sheet.usual_trait(attempt.skill)
    if usual is None:
        raise Refusal(f"Say which Trait resists, as in “{attempt.skill}/willpower”.")
    planned = replace(attempt, trait=usual)
    return plans.plan(party(world, defender), planned, party(world, attacker), extra, odd_die=settings(world).odd_die)


class SheetRoll(FromSheet, Move, verb="l5r.roll"):
    reason: str = ""
    sight: Sight = Sight.EVERYONE

    def apply(self, world: World) -> None:
        undertake(world, replace(self.undertaking(world), sight=self.sight), self.reason)


class UseTechnique(AsCharacter, Move, verb="l5r.technique"):
    games = ("l5r",)

    key: str
    target: int
    raises: int = 0
    void: bool = False
    switch: Switch | None = None

    def check(self, world: World) -> None:
        TECHNIQUES[self.key].check(party(world, self.actor))

    def apply(self, world: World) -> None:
        technique, user, target = TECHNIQUES[self.key], party(world, self.actor), party(world, self.target)
        technique.pay(user)
        world.emit(TechniqueUsed(self.key, user.name, target.name))
        switches = (self.switch,) if self.switch else ()
        attempt = replace(technique.attempt(), raises=self.raises, void=self.void, switches=switches)
        undertaking = Undertaking(self.actor, attempt, target=self.target)
        if technique.resisted:
            opposed = resistance(world, self.target, technique.defence(), self.actor, [])
            undertake(world, replace(undertaking, opposed=opposed))
        elif technique.roll:
            undertake(world, replace(undertaking, tn=technique.tn_against(target)))
        elif self.raises or self.void or self.switch:
            raise Refusal(f"{technique.name} needs no roll, so leave out Raises, Void and switches.")
        else:
            _check_target(undertaking)
            _work(world, undertaking)


class TakeReroll(AsCharacter, Move, verb="l5r.reroll"):
    serial: int

    def apply(self, world: World) -> None:
        failure, who = world.find(Failure, self.actor), party(world, self.actor)
        offered = rerolls(who, failure.undertaking.attempt) if failure and failure.serial == self.serial else []
        if not failure or not offered:
            raise Refusal("That roll can no longer be rerolled. Only a character's latest can, and only once.")
        world.delete(failure)
        take_reroll(who, offered[0])
        again = failure.undertaking.again(offered[0])
        _settle(world, again, _throw(world, again, f"rerolled with {offered[0].source}"))


def _check_target(undertaking: Undertaking) -> None:
    if undertaking.target == undertaking.actor:
        raise Refusal("A character cannot be their own target. Name someone else.")


def _counts_rounds(world: World, character: int) -> bool:
    """Where nobody counts rounds, each roll may have its Void Point."""
    return any(referee_of(conflict).system in ("debate", "strife") for conflict in conflicts_with(world, character))


def undertake(world: World, undertaking: Undertaking, label: str = "") -> None:
    _check_target(undertaking)
    for guard in ROLL_GUARDS:
        guard(world, undertaking.actor, undertaking.attempt)
    who, planned = party(world, undertaking.actor), plan_of(world, undertaking)
    if planned.attempt.void and not _counts_rounds(world, undertaking.actor):
        who.sheet.refresh(Per.ROUND)
    plans.check(who, planned)
    plans.pay(who, planned)
    if earlier := world.find(Failure, undertaking.actor):
        world.delete(earlier)

    result = _throw(world, undertaking, label)
    # A reroll would tell the player that a roll for the GM's eyes had failed.
    blind = undertaking.sight is Sight.GM and not world.is_gm
    offered = rerolls(who, planned.attempt) if result.succeeded is False and not blind else []
    if offered and who.sheet.rerolls is Order.ALWAYS:
        take_reroll(who, offered[0])
        _tell_roller(world, undertaking, Rerolling(offered[0].source, result.sides[0].total))
        undertaking = undertaking.again(offered[0])
        result = _throw(world, undertaking, label)
    _settle(world, undertaking, result)
    if planned.attempt.void:
        _tell_roller(world, undertaking, VoidSpent(who.name, who.sheet.void_points))
    if offered and who.sheet.rerolls is Order.ASK:
        world.put(Failure(id=undertaking.actor, serial=world.serial, undertaking=undertaking))
        world.emit(RerollOffered(undertaking.actor, world.serial, offered[0].source), CALLER)


def _throw(world: World, undertaking: Undertaking, label: str) -> Rolled:
    names = (name_of(world, undertaking.actor), name_of(world, undertaking.target) if undertaking.target else "")
    sides = [plan_of(world, undertaking), *filter(None, [undertaking.opposed])]
    return throw(world.chance, names, sides, undertaking.tn, label)


def _settle(world: World, undertaking: Undertaking, result: Rolled) -> None:
    if undertaking.sight is Sight.EVERYONE:
        world.emit(_for_table(world, undertaking, result))
    _tell_gm(world, undertaking, result)
    if player := _player(world, undertaking):
        world.emit(SentToGm() if undertaking.sight is Sight.GM else _for_player(undertaking, result), player)
    if result.succeeded and undertaking.attempt.technique:
        _work(world, undertaking)


def _work(world: World, undertaking: Undertaking) -> None:
    key, user, target = undertaking.attempt.technique, party(world, undertaking.actor), party(world, undertaking.target)
    succeed(TECHNIQUES[key], user, target)
    world.emit(TechniqueWorked(key, user.name, target.name))


def _tell_gm(world: World, undertaking: Undertaking, event: Event) -> None:
    # Rolling against someone is a way to sound out their sheet, so a player never does it in private.
    if undertaking.sight is not Sight.ME or (undertaking.target and not world.is_gm):
        world.emit(event, GMS)
    elif world.is_gm:
        world.emit(event, CALLER)


def _player(world: World, undertaking: Undertaking) -> Audience | None:
    """Where the roller's own account goes. A GM who rolls for a player in secret tells them nothing of the dice."""
    if not world.is_gm:
        return CALLER
    for_player = world.get(Character, undertaking.actor).owner not in (None, world.user)
    return (
        keeper_of(world, undertaking.actor)
        if for_player and undertaking.sight in (Sight.EVERYONE, Sight.BOTH)
        else None
    )


def _tell_roller(world: World, undertaking: Undertaking, event: Event) -> None:
    _tell_gm(world, undertaking, event)
    if player := _player(world, undertaking):
        world.emit(event, player)


def _stated_tn(undertaking: Undertaking) -> int | None:
    """An Assessment's TN comes from the opponent's sheet."""
    return None if undertaking.attempt.technique == "assessment" else undertaking.tn


def _bare(side: Thrown) -> Thrown:
    """Typed dice are nobody's secret."""
    return replace(side, roll=None, plan=None) if side.what else side


def _for_table(world: World, undertaking: Undertaking, result: Rolled) -> Rolled:
    if settings(world).open_numbers:
        return replace(result, sides=tuple(replace(side, plan=None) for side in result.sides))
    return replace(result, sides=tuple(map(_bare, result.sides)), tn=_stated_tn(undertaking), exact=False)


def _for_player(undertaking: Undertaking, result: Rolled) -> Rolled:
    mine, *theirs = result.sides
    if not undertaking.target or mine.plan is None:
        return result
    known, base = mine.plan.known(), _stated_tn(undertaking)
    sides = (replace(mine, plan=known), *map(_bare, theirs))
    return replace(result, sides=sides, tn=None if base is None else known.tn(base), exact=False)
