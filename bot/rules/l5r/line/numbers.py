"""Reading the entries that are one number: Traits, Rings, standings, Insight Rank and the like."""

import re
from collections.abc import Sequence
from decimal import Decimal

from bot.engine import statline
from bot.engine.names import fold
from bot.engine.statline import TypedStat
from bot.rules.l5r.sheet_parts import MOST_ARMOR_TN, MOST_POINTS, MOST_STRIFE, TOP_RANK
from bot.rules.l5r.stat_blocks import LAYOUT, RING_NAMES, STATS
from bot.rules.l5r.stats import Stats
from bot.rules.l5r.traits import RINGS, TRAIT_NAMES, Trait, titled

# Insight is at least 100 points. Rank 2 begins at 150, and each further rank 25 later.
_LEAST_INSIGHT, _SECOND_RANK, _EACH_RANK = 100, 150, 25
_BRACKETED = re.compile(r"(?:rank )?\+?(\d{1,3}(?:\.\d)?)(?: ?(?:pts?|points?|xp))?\.?", re.ASCII | re.IGNORECASE)
_OUT_OF = re.compile(r"(\d) ?/ ?(\d)$")
_IN_POINTS = re.compile(r"\d ?(?:pts?|points?)\b", re.IGNORECASE)


def is_number_stat(entry: TypedStat) -> bool:
    return entry.key in TRAIT_NAMES or entry.key in RING_NAMES or entry.key in STATS or entry.key == "composure"


def with_bracketed_number(entry: TypedStat) -> TypedStat:
    """`Brash (3)` is `Brash 3`. Any other bracket with a number in it is left out, unless it is known to be a name."""
    if not entry.notes:
        return entry
    notes = []
    for note in entry.notes:
        if (found := _BRACKETED.fullmatch(note)) and entry.number is None:
            is_change = note.startswith("+") and not (entry.is_pasted or entry.column)
            entry = entry.but(number=Decimal(found[1]), is_change=is_change)
        elif re.search(r"\d", note) and (found or not (entry.remove or entry.is_a_name(note))):
            entry.leave_out(note)
        else:
            notes.append(note)
    return entry.but(notes=tuple(notes))


def with_traits_apart(entry: TypedStat) -> list[TypedStat]:
    """`Air 3 (Awareness 4)` is two entries."""
    if entry.key not in RING_NAMES:
        return [entry]
    traits, others = [], []
    for note in entry.notes:
        found = statline.parse(note, LAYOUT) if LAYOUT.head(note) in TRAIT_NAMES else []
        if found and all(each.key in TRAIT_NAMES for each in found):
            traits += [entry.but(name=each.name, number=each.number, notes=(), is_change=False) for each in found]
        else:
            others.append(note)
    return [entry.but(notes=tuple(others)), *traits]


def read(sheet: Stats, entry: TypedStat) -> None:
    if entry.key == "composure":
        raise entry.refuse("Composure is worked out from Willpower, Awareness, Insight Rank and school. Set those.")
    entry = with_bracketed_number(entry)
    # Drop a bracket that only repeats the stat's name, as in `Stamina (STA) 3`.
    others = tuple(note for note in entry.notes if LAYOUT.stat(fold(note)) != LAYOUT.stat(entry.key))
    entry = entry.but(notes=others)
    if entry.number is not None and not any(LAYOUT.head(note) in LAYOUT.single_values for note in entry.notes):
        for note in entry.notes:
            entry.leave_out(note)
    elif entry.remove or entry.notes:
        raise entry.refuse(f"{titled(entry.name)} takes just a number, and cannot be taken off.")
    if TRAIT_NAMES.get(entry.key) is Trait.VOID and (both := _OUT_OF.search(entry.typed)) and both[1] != both[2]:
        points, most = sorted(both.groups())
        raise entry.refuse(f"give the Ring and the points apart, as in “void {most}, void points {points}”.")
    if trait := TRAIT_NAMES.get(entry.key):
        # Creatures have no Void.
        sheet.traits[trait] = entry.changed(sheet.trait(trait), 0 if trait is Trait.VOID else 1, TOP_RANK)
    elif ring := RING_NAMES.get(entry.key):
        _read_ring(sheet, entry, ring)
    else:
        _read_stat(sheet, entry, STATS[entry.key])


def _read_ring(sheet: Stats, entry: TypedStat, ring: str) -> None:
    pair = RINGS[ring]
    if entry.is_change:
        sheet.traits |= {trait: entry.changed(sheet.trait(trait), 1, TOP_RANK) for trait in pair}
        return
    rank = entry.whole(1, TOP_RANK)
    lowered = rank < sheet.ring(ring) and all(trait in sheet.traits for trait in pair)
    sheet.traits |= {trait: rank if lowered else max(rank, sheet.traits.get(trait, rank)) for trait in pair}


def note_overruled_rings(sheet: Stats, entries: Sequence[TypedStat]) -> None:
    for entry in entries:
        ring = RING_NAMES.get(entry.key)
        if ring and not entry.is_change and entry.number not in (None, sheet.ring(ring)):
            entry.left_out.append(f"{ring} {entry.number}, since its Traits make it {sheet.ring(ring)}")


def _read_stat(sheet: Stats, entry: TypedStat, stat: str) -> None:
    if stat == "insight":
        if entry.key == "insight" and not entry.is_change and (entry.number or 0) >= _LEAST_INSIGHT:
            points = entry.whole(_LEAST_INSIGHT, _SECOND_RANK + _EACH_RANK * (TOP_RANK - 1) - 1)
            sheet.insight = max(1, 2 + (points - _SECOND_RANK) // _EACH_RANK)
        elif entry.key == "insight" and entry.is_change and entry.number not in (-1, 0, 1):
            raise entry.refuse("I keep only the Insight Rank. Give all the points, or write “insight rank +1”.")
        else:
            sheet.insight = entry.changed(sheet.insight, 1, TOP_RANK)
    elif stat == "strife":
        sheet.strife = entry.changed(sheet.strife, 0, MOST_STRIFE)
    elif stat == "armor tn":
        if re.search(r"\) ?\+", entry.typed):
            raise entry.refuse("give the total, not the sum.")
        unarmoured = 5 + 5 * sheet.trait(Trait.REFLEXES)
        sheet.armor_tn = entry.changed(max(sheet.armor_tn, unarmoured), 0, MOST_ARMOR_TN)
    elif stat == "void points":
        sheet.set_void_points(entry.changed(sheet.void_points, 0, sheet.void))
    elif stat == "school rank":
        if not sheet.schools:
            raise entry.refuse("name the school too, as in “school doji courtier 2”.")
        school = list(sheet.schools)[-1]
        sheet.schools[school] = entry.changed(sheet.schools[school], 1, TOP_RANK)
    else:
        setattr(sheet, stat, _standing_points(entry, getattr(sheet, stat)))


def _standing_points(entry: TypedStat, current: int) -> int:
    """Ten points make a rank, so `glory +3 points` is `glory +0.3`."""
    if entry.number is not None:
        is_in_points = entry.number == entry.number.to_integral_value() and _IN_POINTS.search(entry.typed)
        if is_in_points and not entry.is_change:
            raise entry.refuse("give the rank, with any points as its decimal: 6.5.")
        points = entry.number * (1 if is_in_points else 10) + (current if entry.is_change else 0)
        if 0 <= points <= MOST_POINTS and not points % 1:
            return int(points)
    if entry.is_change:
        raise entry.refuse(f"it is {current / 10:.1f} now, and must stay from 0.0 to 10.0, with one decimal place.")
    raise entry.refuse("use a number from 0.0 to 10.0, with one decimal place at most.")
