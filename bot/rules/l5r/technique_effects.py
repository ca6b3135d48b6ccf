"""What a character's masteries, techniques and marks do to one roll. This is the code that reads their tables."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.rules.l5r.bonus_rules import GENERAL_BONUSES, BonusContext, BonusRule
from bot.rules.l5r.modifiers import Attempt, Modifier, NamedSheet, Switch
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Effect, Mark
from bot.rules.l5r.technique_types import Technique
from bot.rules.l5r.techniques import ALL_TECHNIQUES


def _relevant_techniques(sheet: L5RSheet) -> list[Technique]:
    """The techniques of the sheet's schools and paths, and those whose mark is on the sheet."""
    return _taught_or_marked((*sheet.schools, *sheet.paths), tuple([effect.mark for effect in sheet.effects]))


@lru_cache(maxsize=1024)
def _taught_or_marked(teachers: tuple[str, ...], marks: tuple[Mark, ...]) -> list[Technique]:
    return [
        each
        for each in ALL_TECHNIQUES.values()
        if each.taught_by in teachers or (each.leaves and each.leaves.mark in marks)
    ]


def _bonuses_held(
    roller: NamedSheet, attempt: Attempt, target: NamedSheet | None
) -> Iterator[tuple[Technique, BonusRule, BonusContext]]:
    sheet = roller.sheet
    for technique in _relevant_techniques(sheet):
        case, leaves = BonusContext(sheet, attempt, target, technique.school_rank(sheet)), technique.leaves
        if technique.known_by(sheet):
            yield from ((technique, bonus, case) for bonus in technique.bonuses)
        if leaves and leaves.bonus and sheet.marked(leaves.mark):
            yield technique, leaves.bonus, case


def modifiers(roller: NamedSheet, attempt: Attempt, target: NamedSheet | None) -> Iterator[Modifier]:
    case = BonusContext(roller.sheet, attempt, target)
    yield from filter(None, (bonus.modifier(case, bonus.name) for bonus in GENERAL_BONUSES))
    # Switches that did nothing are reported, except a lie: whether that met a technique is the target's secret.
    idle = [switch for switch in attempt.switches if switch is not Switch.LIE]
    for technique, bonus, case in _bonuses_held(roller, attempt, target):
        if modifier := bonus.modifier(case, bonus.name or technique.name):
            idle = [switch for switch in idle if switch is not bonus.switch]
            yield modifier
    for switch in idle:
        yield Modifier(f"“{switch}” does nothing for this roll")
    if target:
        yield from _defence_modifiers(target, attempt, roller)


def _defence_modifiers(target: NamedSheet, attempt: Attempt, roller: NamedSheet) -> Iterator[Modifier]:
    for technique in _relevant_techniques(target.sheet):
        for bonus in technique.defences if technique.known_by(target.sheet) else ():
            case = BonusContext(target.sheet, attempt, roller, technique.school_rank(target.sheet))
            if modifier := bonus.modifier(case, target.name + f"'s {technique.name}"):
                yield replace(modifier, secret=True)


def is_denied_void(who: NamedSheet, against: NamedSheet) -> bool:
    """Whether a mark keeps them from using Void Points against that person."""
    return any(bonus.no_void and bonus.fits(case) for _, bonus, case in _bonuses_held(who, Attempt(), against))


def uses_taken(roller: NamedSheet, attempt: Attempt) -> list[Technique]:
    """The techniques of which this roll takes a use: the one whose roll it is, and those switched on for it."""
    held = _bonuses_held(roller, attempt, None) if attempt.switches else ()
    switched_on = [each for each, bonus, case in held if bonus.switch in attempt.switches and bonus.fits(case)]
    return [each for each in (ALL_TECHNIQUES.get(attempt.technique), *switched_on) if each and each.uses]


def switches_for(roller: NamedSheet, attempt: Attempt | None = None) -> list[Switch]:
    """The switches worth offering, judged by the roller's own sheet alone. Anyone may lie.

    With no `attempt`, they are those for a social roll of any skill.
    """
    switches = []
    for technique, bonus, case in _bonuses_held(roller, attempt or Attempt(social=True), None):
        judged = bonus if attempt else replace(bonus, skills=(), emphasis="")
        if bonus.switch and judged.fits(case) and not technique.spent(case.sheet):
            switches.append(bonus.switch)
    return [*switches, Switch.LIE]


@dataclass(frozen=True, slots=True)
class Reroll:
    """A second try at a failed roll. Plan `attempt` with `extra` added to the modifiers of the first."""

    technique: Technique
    attempt: Attempt
    extra: tuple[Modifier, ...] = ()


def _rolled_as(failed: Attempt, to: Attempt) -> Attempt:
    """The failed attempt with another skill, Trait and emphasis. A lie stays a lie."""
    again = replace(failed, skill=to.skill, trait=to.trait, emphasis=to.emphasis)
    return replace(again, switches=(*again.switches, Switch.LIE)) if failed.is_lie and not again.is_lie else again


def rerolls(roller: NamedSheet, failed: Attempt) -> list[Reroll]:
    """What could reroll this failure. A mark comes first, since it adds dice."""
    sheet, found = roller.sheet, list[Reroll]()
    for technique in _relevant_techniques(sheet):
        leaves, own = technique.leaves, technique.rerolls
        if leaves and leaves.rerolls and (effect := sheet.marked(leaves.mark)):
            dice = Modifier(leaves.mark.name.capitalize(), effect.amount)
            found.insert(0, Reroll(technique, failed, (dice,)))
        if own and failed.skill in own.skills and technique.is_ready(sheet):
            found.append(Reroll(technique, _rolled_as(failed, own.instead or failed)))
    return found


def take_reroll(roller: NamedSheet, reroll: Reroll) -> Effect | None:
    """Pay for a reroll with a mark or else a use of the technique. Returns the mark, if one was used up."""
    leaves = reroll.technique.leaves
    effect = roller.sheet.marked(leaves.mark) if leaves else None
    if effect:
        roller.sheet.effects.remove(effect)
    else:
        reroll.technique.pay(roller)
    return effect
