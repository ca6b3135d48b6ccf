"""The effects that powers are built from, by which a pasted block's powers are told from its other text."""

import re

from bot.rules.parley.traits import ABILITIES, DEFENCES

_EFFECTS = (
    "affliction, alternate form, blast, burrowing, communication, comprehend, concealment, concealment attack, create, "
    "damage, dazzle, deflect, duplication, element control, elongation, energy absorption, energy aura, "
    "energy control, environment, extra limbs, feature, features, flight, force field, growth, healing, illusion, "
    "immortality, immunity, insubstantial, invisibility, leaping, luck control, magic, mental blast, mimic, "
    "mind control, mind reading, morph, move object, movement, nullify, power-lifting, protection, quickness, "
    "regeneration, remote sensing, senses, shapeshift, shrinking, sleep, snare, speed, strike, suffocation, summon, "
    "super-speed, swimming, telekinesis, telepathy, teleport, transform, variable, weaken"
)
_MODIFIERS = (
    "accurate, area, auditory, broad, burst, close, cloud, concentration, cone, contagious, continuous, cumulative, "
    "cylinder, damaging, impervious, line, linked, mental, multiattack, partial, penetrating, perception, "
    "perception range, perception ranged, perception-ranged, progressive, radio, ranged, reaction, selective, "
    "shapeable, str-based, strength-based, subtle, sustained, visual"
)
_TRAITS = [name.lower() for name in (*ABILITIES, *DEFENCES, "trait", "traits")]
EFFECTS_ON_TRAITS = tuple(f"{effect} {trait}" for effect in ("enhanced", "weaken", "impervious") for trait in _TRAITS)
# Damage alone is more often an attack's, so it needs a name or a modifier.
_POWER = re.compile(
    r"(?!damage$)(?:[^\W\d][^\d:.]{0,40}: )?"
    rf"(?:(?:{_MODIFIERS.replace(', ', '|')}) )*"
    rf"(?:{_EFFECTS.replace(', ', '|')}|{'|'.join(EFFECTS_ON_TRAITS)})",
    re.IGNORECASE,
)


def is_a_power(name: str) -> bool:
    """`Flight` and `Roar: Burst Area Damage` are. `Impervious` and `Defensive Roll` are not."""
    return _POWER.fullmatch(name) is not None
