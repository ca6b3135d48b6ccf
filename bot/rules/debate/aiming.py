"""Filling in what a declaration leaves unsaid: its target, its Trait, its technique."""

from bot.engine import limits
from bot.engine.characters import character_named, exactly_named, name_of
from bot.engine.names import fold, listing, nearest, pick, starts_a_word
from bot.engine.prose import signed_like
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.debate.action_table import (
    LISTED,
    ROLLED_TECHNIQUES,
    aim_of,
    is_contested,
    resistance_of,
    support_moved,
    techniques_of,
)
from bot.rules.debate.membership import faction_named, lead_of
from bot.rules.debate.state import Action, Debate, Declaration, Faction
from bot.rules.l5r.modifiers import NamedSheet, named_sheet
from bot.rules.l5r.technique_types import Aim, Technique
from bot.rules.l5r.traits import EMPHASES, KNOWN_SKILLS, skill_name, trait_named


class AmbiguousTarget(Refusal):
    """The declaration does not say which rival faction it is aimed at."""


def technique_named(speaker: NamedSheet, typed: str) -> Technique:
    if typed.strip():
        technique = ROLLED_TECHNIQUES.get(fold(typed).replace(" ", "")) or pick(
            typed, {technique.name: technique for technique in ROLLED_TECHNIQUES.values()}, "technique"
        )
        technique.check(speaker)
        return technique
    known = techniques_of(speaker.sheet)
    if not known:
        raise Refusal(f"{speaker.name} has no technique to use in place of an action. Choose another action.")
    if len(known) > 1:
        raise Refusal(f"Say which with technique: {listing((technique.name for technique in known), 'or')}.")
    return known[0]


def choose_dice(speaker: NamedSheet, declaration: Declaration, skill: str, trait: str, emphasis: str) -> None:
    """Set the skill, Trait and emphasis from the action and from what was typed."""
    action, sheet = declaration.action, speaker.sheet
    chosen = trait_named(trait) if trait.strip() else None
    skill = limits.line(skill, "A skill", limits.NAME, required=False)
    if skill and action is not Action.CUSTOM:
        raise Refusal("That action has a skill of its own. To roll another, declare a custom action.")
    if declaration.technique:
        own = ROLLED_TECHNIQUES[declaration.technique].attempt()
        declaration.skill, declaration.trait, declaration.emphasis = own.skill, own.trait, own.emphasis
        return
    if action in LISTED:
        traits = LISTED[action].traits
        if chosen and chosen not in traits:
            raise Refusal(f"That is rolled with {listing(traits, 'or')}. For {chosen}, declare a custom action.")
        declaration.skill, declaration.trait = LISTED[action].skill, chosen or max(traits, key=sheet.trait)
    else:
        declaration.skill = _custom_skill(speaker, skill)
        declaration.trait = chosen or sheet.usual_trait(declaration.skill)
        if declaration.trait is None:
            raise Refusal(f"Say which Trait {declaration.skill} is rolled with.")
    if emphasis.strip():
        options = {name: name for name in (*EMPHASES.get(declaration.skill, ()), *sheet.emphases(declaration.skill))}
        declaration.emphasis = pick(emphasis, options, f"emphasis of {declaration.skill}")


def _custom_skill(speaker: NamedSheet, typed: str) -> str:
    if not typed:
        raise Refusal("A custom action needs a skill, such as skill:Sincerity. The GM then sets its TN.")
    skill, known = skill_name(typed), (*speaker.sheet.skills, *KNOWN_SKILLS)
    if skill not in known and (close := nearest(skill, known, cutoff=0.85)):
        raise Refusal(f"There is no skill called “{typed}”. Did you mean {close}?")
    return skill if skill in KNOWN_SKILLS else signed_like(typed, skill)


def needs_person(declaration: Declaration) -> bool:
    return bool(resistance_of(declaration)) or is_contested(declaration) or aim_of(declaration) is Aim.FRIEND


def needs_faction(declaration: Declaration) -> bool:
    return not declaration.technique or support_moved(declaration) is not None


def read_target(world: World, debate: Debate, declaration: Declaration, typed: str) -> None:
    """Set the faction or the person that `typed` names. Where a name is both, the action decides."""
    person = exactly_named(world, typed)
    sides = [faction for faction in debate.remaining if starts_a_word(fold(typed), fold(faction.name))]
    exact = any(fold(faction.name) == fold(typed) for faction in sides)
    if person is None and not sides and nearest(typed, (faction.name for faction in debate.remaining)):
        faction_named(debate, typed)  # So that a near miss is refused with the factions' names.
    if sides and person is None and not exact and needs_person(declaration):
        _refuse_if_ambiguous(world, debate, faction_named(debate, typed), typed)
    if sides and (person is None or (exact and not needs_person(declaration))):
        declaration.against = faction_named(debate, typed).id
    else:
        declaration.person = (person or character_named(world, typed)).id


def _refuse_if_ambiguous(world: World, debate: Debate, faction: Faction, typed: str) -> None:
    """Refuse a name that fits a person too: “Tsuko” may be Matsu Tsuko, and not whoever leads Tsuko's Lions."""
    people = [id_ for id_ in debate.cast() if starts_a_word(fold(typed), fold(name_of(world, id_)))]
    if people and lead_of(world, faction) not in people:
        meant = [*(name_of(world, id_) for id_ in people), faction.name]
        raise Refusal(f"“{typed}” could be {listing(meant, 'or')}. Say which.")


def aim(world: World, debate: Debate, side: Faction, declaration: Declaration) -> None:
    """Settle the faction and the person that the action is aimed at, or refuse."""
    if declaration.person == declaration.speaker:
        raise Refusal("A speaker cannot be their own target. Name someone else.")
    if aim_of(declaration) is Aim.FRIEND:
        friends = [member for member in side.members if member != declaration.speaker]
        if not declaration.person and len(friends) != 1:
            raise Refusal(f"Name the ally whom {ROLLED_TECHNIQUES[declaration.technique].name} is for, with target:.")
        declaration.person, declaration.against = declaration.person or friends[0], 0
    elif needs_person(declaration) or (declaration.action is Action.CUSTOM and declaration.person):
        _aim_at_person(world, debate, side, declaration)
    elif needs_faction(declaration):
        if declaration.person and not declaration.against and not debate.faction_of(declaration.person):
            raise Refusal("That action is aimed at a faction, and they are in none. Name a faction.")
        theirs = debate.faction_of(declaration.person)
        declaration.against = _target_faction(debate, side, declaration.against or (theirs.id if theirs else 0)).id
        declaration.person = 0
    else:
        declaration.against = declaration.person = 0
    if declaration.person:
        named_sheet(world, declaration.person)


def _aim_at_person(world: World, debate: Debate, side: Faction, declaration: Declaration) -> None:
    theirs, outmaneuvers = debate.faction_of(declaration.person), declaration.action is Action.OUTMANEUVER
    implied = theirs.id if theirs and (theirs is not side or outmaneuvers) else 0
    if needs_faction(declaration) or not declaration.person:
        rival = _target_faction(debate, side, declaration.against or implied)
        declaration.against, declaration.person = rival.id, declaration.person or lead_of(world, rival)
        if not declaration.person:
            raise Refusal(f"Nobody is left to speak for {rival.name}. Choose another action.")
        if outmaneuvers and declaration.person not in rival.members:
            raise Refusal(f"Only someone who speaks for {rival.name} can be outmaneuvered. Name one, or nobody.")
    if not needs_faction(declaration):
        declaration.against = 0


def _target_faction(debate: Debate, side: Faction, id_: int) -> Faction:
    rivals = debate.rivals(side)
    names = listing((rival.name for rival in rivals), "or")
    if id_ == side.id:
        raise Refusal(f"{side.name} cannot target itself. Aim at {names}.")
    if id_:
        rivals = [rival for rival in rivals if rival.id == id_]
    if len(rivals) != 1:
        raise AmbiguousTarget(f"Say which faction this is aimed at: {names}.")
    return rivals[0]
