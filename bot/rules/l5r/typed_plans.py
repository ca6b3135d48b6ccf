"""Turning one side of a typed roll into a plan from its numbers, or into an attempt at a skill on a sheet."""

import re
from dataclasses import replace

from bot.engine.names import clipped, fold, nearest, pick
from bot.engine.refusal import Refusal
from bot.rules.l5r.modifiers import Attempt, Modifier, NamedSheet
from bot.rules.l5r.notation import EXAMPLES, Side
from bot.rules.l5r.plans import Plan, void_modifier
from bot.rules.l5r.traits import (
    EMPHASES,
    KNOWN_SKILLS,
    RINGS,
    SKILL_FAMILIES,
    TRAIT_NAMES,
    Trait,
    nearest_sibling,
    skill_family,
    skill_name,
    titled,
    trait_named,
)

# Shared, since most typed rolls have no Raises or Void, and making an `Attempt` is a tenth of their work.
_DEFAULT_ATTEMPT = Attempt()


class Misspelt(Refusal):
    def __init__(self, kind: str, typed: str, meant: str) -> None:
        super().__init__(f"There is no {kind} called “{clipped(typed)}”. Did you mean {meant}?")
        self.typed, self.meant = typed, meant

    def corrected(self, line: str) -> str:
        return re.sub(re.escape(self.typed), lambda _: self.meant, line, count=1, flags=re.IGNORECASE)


def typed_plan(side: Side, *, odd_die: bool = False) -> Plan:
    """The plan for a typed pool, such as 6k3. No sheet is read, so `void` adds its dice and spends nothing."""
    if side.dice:
        raise Refusal("Both sides of a contest need the same kind of dice, as in courtier vs 6k3.")
    void, untrained = "void" in side.flags, "unskilled" in side.flags
    if untrained and not void and (side.raises or side.free):
        raise Refusal("An unskilled roll allows no Raises, called or Free. Take them out, or add void for rank 1.")
    if untrained and "emphasis" in side.flags:
        raise Refusal("An unskilled roll cannot have an emphasis. Take out one or the other.")
    if (side.effect or 0) > (side.free or 0):
        raise Refusal("Only Free Raises can be spent on an effect. Say how many you have, as in free:2 effect:1.")
    modifiers = [Modifier("", *side.pool or ()), *side.modifiers]
    if void:
        modifiers.append(void_modifier(untrained=untrained))
    attempt = _DEFAULT_ATTEMPT
    if side.raises or void or side.effect:
        attempt = Attempt(raises=side.raises or 0, void=void, free_for_effect=side.effect or 0)
    return Plan(attempt, tuple(modifiers), untrained and not void, "emphasis" in side.flags, odd_die)


def _known_emphases(who: NamedSheet, skill: str) -> list[str]:
    return [*who.sheet.emphases(skill), *EMPHASES.get(skill, ())]


def _exact_skill(who: NamedSheet, typed: str) -> str | None:
    name = skill_name(typed)
    known = next((skill for skill in (*who.sheet.skills, *KNOWN_SKILLS) if fold(skill) == fold(name)), None)
    return None if known in SKILL_FAMILIES and known not in who.sheet.skills else known


def _skill_and_rest(who: NamedSheet, side: Side) -> tuple[str, str]:
    """The skill that the words begin with, and the words that follow it."""
    typed = " ".join(side.words)
    words = typed.replace(":", ": ").split()
    for count in range(len(words), 0, -1):
        if skill := _exact_skill(who, " ".join(words[:count]).rstrip(" :")):
            return skill, " ".join(words[count:])
    if (ring := titled(typed.removesuffix(" ring"))) in RINGS:
        raise Refusal(f"{ring} is a Ring. Roll and keep its rank as plain dice, such as 3k3 for rank 3.")
    partial_matches = {skill: skill for skill in who.sheet.skills if f" {fold(typed)}" in f" {fold(skill)}"}
    if partial_matches:
        return pick(typed, partial_matches, "skill"), ""
    name = skill_name(typed)
    if skill_family(name) in SKILL_FAMILIES:
        close = nearest_sibling(name, who.sheet.skills)
    else:
        close = nearest(name, (*who.sheet.skills, *KNOWN_SKILLS, *Trait), cutoff=0.8)
    if close:
        raise Misspelt("skill", typed, close)
    if skill_family(name) not in SKILL_FAMILIES and not side.trait:
        raise Refusal(
            f"{who.name} has no skill called “{clipped(typed)}”. To roll it unskilled, add its Trait, as in "
            f"“{clipped(typed)}/awareness”. {EXAMPLES}"
        )
    return name, ""


def _with_brackets_reread(who: NamedSheet, side: Side) -> Side:
    """Read brackets as a Trait in `courtier (willpower)`, or as a subject in `lore (heraldry)`, not an emphasis."""
    about, typed = side.about, " ".join(side.words)
    if not about or any(about == each.lower() for skill in who.sheet.skills for each in who.sheet.emphases(skill)):
        return side
    if about in TRAIT_NAMES and about != "void" and not side.trait:
        return replace(side, about="", trait=about)
    if titled(typed) in SKILL_FAMILIES and not _exact_skill(who, typed) and not re.search("[0-9]", about):
        return replace(side, about="", words=[f"{typed}: {about}"])
    if re.search(r"[0-9]|^(void|void point|emphasis|unskilled)$", about):
        raise Refusal(f"Brackets name an emphasis, so I rolled nothing. Write “{clipped(about)}” without them.")
    return side


def sheet_attempt(who: NamedSheet, side: Side, *, contested: bool) -> Attempt:
    """Reads `courtier`, `courtier (manipulation)/willpower`, `courtier manipulation` or `awareness`."""
    if side.advantage:
        raise Refusal("Advantage and disadvantage are for a d20. On a skill of this game, add dice, as in +1k0.")
    side = _with_brackets_reread(who, side)
    about, trait = side.about, side.trait
    if " ".join(side.words) in TRAIT_NAMES and not trait and not about:
        skill, trait = "", " ".join(side.words)
    else:
        skill, rest = _skill_and_rest(who, side)
        if rest in TRAIT_NAMES and not trait:
            trait = rest
        elif rest and not about and fold(rest) in map(fold, _known_emphases(who, skill)):
            about = rest
        elif rest:
            raise Refusal(f"I read {skill}, but not “{clipped(rest)}”, so I rolled nothing. A label goes after a #.")
    if about and (close := nearest(about, _known_emphases(who, skill), cutoff=0.8)) and fold(close) != fold(about):
        raise Misspelt("emphasis", about, close)
    if "emphasis" in side.flags and not about:
        if len(own := who.sheet.emphases(skill)) != 1:
            raise Refusal("Name the emphasis in brackets, as in “courtier (manipulation)”.")
        about = own[0]
    if "unskilled" in side.flags and (not skill or who.sheet.skill(skill)):
        raise Refusal("The sheet says whether a roll is unskilled, and this one is not. Leave that word out.")
    return Attempt(
        skill,
        trait_named(trait) if trait else None,
        titled(about),
        side.raises or 0,
        "void" in side.flags,
        contested,
        switches=tuple(side.switches),
        free_for_effect=side.effect or 0,
    )
