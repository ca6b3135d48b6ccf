"""From a declaration to its pool, its TN and its description."""

from dataclasses import replace

from bot.engine.characters import is_npc, name_of
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.debate.action_table import LISTED, ROLLED_TECHNIQUES, USUAL_TN, is_contested, resistance_of
from bot.rules.debate.events import NamedDeclaration
from bot.rules.debate.features import damage_from_features, dice_from_features
from bot.rules.debate.host import host_of_dice
from bot.rules.debate.state import Action, Debate, DebateSettings, Declaration, Faction
from bot.rules.l5r import plans, technique_effects
from bot.rules.l5r.contest import Throw, plan_throw
from bot.rules.l5r.modifiers import Attempt, Modifier, NamedSheet, Switch, named_sheet
from bot.rules.l5r.traits import Trait


def _switches(debate: Debate, declaration: Declaration) -> set[str]:
    return {*debate.participant(declaration.speaker).switches, *declaration.switches}


def opponent(world: World, declaration: Declaration) -> NamedSheet | None:
    """Whoever the roll is against in person. An uncontested technique's target is a friend."""
    is_friendly = declaration.technique and not is_contested(declaration)
    return named_sheet(world, declaration.person) if declaration.person and not is_friendly else None


def attempt_of(declaration: Declaration, switches: set[str]) -> Attempt:
    """A technique's skill, Trait and emphasis are in the declaration, like any other."""
    return Attempt(
        declaration.skill,
        declaration.trait,
        declaration.emphasis,
        declaration.raises,
        declaration.void,
        contested=is_contested(declaration),
        social=True,
        switches=tuple(switch for switch in Switch if switch in switches) if switches else (),
        technique=declaration.technique,
    )


def is_assisting(world: World, debate: Debate, faction: Faction, member: int) -> bool:
    choice = debate.participant(member).assists
    return all(is_npc(world, each) for each in faction.members) if choice is None else choice


def _best_assist(world: World, debate: Debate, faction: Faction, declaration: Declaration) -> list[Modifier]:
    """The assisting member's Skill + Trait for the speaker's roll, as a flat number."""
    if debate.host or declaration.trait is None or not world.ensure(DebateSettings).debate_assists:
        return []
    others = [
        id_ for id_ in faction.members if id_ != declaration.speaker and is_assisting(world, debate, faction, id_)
    ]
    assists = [
        Modifier(who.name + "'s Assist", flat=who.sheet.skill(declaration.skill) + who.sheet.trait(declaration.trait))
        for who in (named_sheet(world, id_) for id_ in others)
    ]
    return sorted(assists, key=lambda assist: -assist.flat)[:1]


def attack(world: World, debate: Debate, faction: Faction, declaration: Declaration) -> Throw:
    """The speaker's roll, not yet checked or paid for."""
    speaker, other = declaration.speaker, opponent(world, declaration)
    switches = _switches(debate, declaration)
    extra = dice_from_features(named_sheet(world, speaker).sheet, debate.participant(speaker), switches, other)
    extra += _best_assist(world, debate, faction, declaration)
    if faction.raises and declaration.action in LISTED and other is None:
        extra.append(Modifier("the position", raises=faction.raises))
    if faction.popularity and not is_contested(declaration):
        extra.append(Modifier("popularity", tn=-faction.popularity, secret=True))
    attempt, added = host_of_dice(world, debate, speaker).modify_roll(
        world, debate, declaration, attempt_of(declaration, switches), defending=False
    )
    return plan_throw(world, speaker, attempt, other.sheet.id if other else 0, [*extra, *added])


def defence(world: World, debate: Debate, declaration: Declaration, *, void: bool = False) -> Throw:
    person, participant = declaration.person, debate.participant(declaration.person)
    attempt = replace(ROLLED_TECHNIQUES[declaration.technique].defence(), social=True, void=void)
    if Switch.STUDIED in participant.switches:
        attempt = replace(attempt, switches=(Switch.STUDIED,))
    attempt, added = host_of_dice(world, debate, person).modify_roll(
        world, debate, declaration, attempt, defending=True
    )
    extra = (*dice_from_features(named_sheet(world, person).sheet, participant, participant.switches, None), *added)
    return plan_throw(world, person, attempt, declaration.speaker, extra)


def checked_throws(world: World, debate: Debate, faction: Faction, declaration: Declaration) -> list[Throw]:
    """The speaker's roll and any defence against it, or none for a pass. It refuses what cannot be rolled just now."""
    if declaration.action is Action.PASS:
        return []
    speaker, throw = named_sheet(world, declaration.speaker), attack(world, debate, faction, declaration)
    if declaration.technique:
        ROLLED_TECHNIQUES[declaration.technique].check(speaker)
    plans.check(speaker, throw.plan)
    return [throw, defence(world, debate, declaration)] if is_contested(declaration) else [throw]


def base_tn(world: World, debate: Debate, declaration: Declaration, substitute: Trait | None = None) -> int | None:
    """The TN before Raises and popularity. None for a pass, a contest, or a custom action that the GM has to rate."""
    if declaration.tn is not None:
        return declaration.tn
    if resistance := resistance_of(declaration):
        guard = debate.participant(declaration.person).guard
        trait = substitute or (guard if guard and can_be_guarded(world, declaration) else None)
        return resistance.tn(named_sheet(world, declaration.person).sheet, trait)
    return usual_tn(declaration)


def can_be_guarded(world: World, declaration: Declaration) -> bool:
    """False if a mark stops the target from spending Void Points against the speaker, since a guard costs one."""
    return not technique_effects.is_denied_void(
        named_sheet(world, declaration.person), named_sheet(world, declaration.speaker)
    )


def usual_tn(declaration: Declaration) -> int | None:
    """The fixed TN of an action whose TN comes from nobody's sheet, or None if it has none."""
    if declaration.technique:
        return ROLLED_TECHNIQUES[declaration.technique].tn or None
    return USUAL_TN if declaration.action in LISTED else None


def check_has_tn(declaration: Declaration) -> None:
    if declaration.action is Action.PASS or is_contested(declaration):
        raise Refusal("A pass or a contested roll has no TN to set.")


def lacks_tn(declaration: Declaration | None) -> bool:
    return declaration is not None and declaration.action is Action.CUSTOM and declaration.tn is None


def extra_damage(world: World, debate: Debate, declaration: Declaration) -> list[tuple[str, int]]:
    sheet, participant = named_sheet(world, declaration.speaker).sheet, debate.participant(declaration.speaker)
    return damage_from_features(sheet, participant, _switches(debate, declaration))


def named_declaration(world: World, debate: Debate, faction: Faction, declaration: Declaration) -> NamedDeclaration:
    what = ROLLED_TECHNIQUES[declaration.technique].name if declaration.technique else ""
    if declaration.action is Action.CUSTOM:
        what = declaration.skill + (f"/{declaration.trait}" if declaration.trait else "")
    return NamedDeclaration(
        faction.name,
        name_of(world, declaration.speaker),
        declaration.action,
        debate.faction(declaration.against).name if declaration.against else "",
        name_of(world, declaration.person) if declaration.person else "",
        what,
        declaration.raises,
        declaration.void,
        declaration.speech,
    )
