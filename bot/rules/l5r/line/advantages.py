"""Reading advantages, disadvantages and the Ambassador's features."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from bot.engine.names import fold, listing, pick
from bot.engine.statline import NO_LAYOUT, TypedStat, find_stored
from bot.rules.l5r.ambassador import FEATURES, NO_IRON_WILL
from bot.rules.l5r.catalogue import OTHER_ADVANTAGES, OTHER_FLAWS
from bot.rules.l5r.line.names import checked_name, merged_names, name_to_remove, with_name
from bot.rules.l5r.sheet_parts import KNOWN_FLAWS, MOST_COST, Advantage, Feature, Flaw, Perk, Sphere
from bot.rules.l5r.stat_blocks import LAYOUT
from bot.rules.l5r.stats import Stats
from bot.rules.l5r.traits import TRAIT_NAMES, titled


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """A form in which `cant_lie` and `Can't Lie` are one name."""
    return re.sub(r"[\W_]", "", fold(name))


ADVANTAGES = {name_key(name): name for name in (*Advantage, *OTHER_ADVANTAGES)}
ADVANTAGES |= {"allies": Advantage.ALLY, "language": "Languages"}
FLAWS = {name_key(name): name for name in (*KNOWN_FLAWS, *OTHER_FLAWS)}
_PERKS = {*ADVANTAGES, *FLAWS}
_FEATURES = {fold(feature).replace("-", " "): feature for feature in Feature} | {
    "favors": Feature.FAVOURS,
    "favour": Feature.FAVOURS,
    "favor": Feature.FAVOURS,
    "informants": Feature.INFORMANT,
    "rumormonger": Feature.RUMOURMONGER,
}


def read_advantage(sheet: Stats, entry: TypedStat) -> None:
    entry = _with_detail_apart(with_name(entry, "advantage"), ADVANTAGES)
    for head in ("ally", "blackmail"):
        if person := entry.after(head):
            entry.check_own_words(person.removeprefix("on "), LAYOUT)
            entry = entry.but(name=head, notes=(person.removeprefix("on "), *entry.notes))
    name = str(find_stored(entry.key, sheet.advantages) or ADVANTAGES.get(name_key(entry.name)) or "")
    if entry.remove:
        _remove_perk(entry.but(name=name or entry.name), sheet.advantages, "advantage")
        return
    if not name:
        _check_new_name(entry, list(Advantage))
    perk = sheet.advantages.setdefault(name or checked_name(entry, titled(entry.name)), Perk())
    _update_perk(perk, entry, entry.notes)
    if name in (Advantage.ALLY, Advantage.BLACKMAIL) and not perk.people:
        raise entry.refuse(f"say who, as in “{name.lower()} (Shoju)”. Quotes keep a number in a name.")


def read_disadvantage(sheet: Stats, entry: TypedStat, sphere: Sphere | None = None) -> None:
    # `social disadvantages 7` gives only their points.
    total = f"{sphere} disadvantages" if sphere and not entry.name else ""
    entry = with_name(entry.but(name=entry.name or total), "disadvantage")
    entry = _with_detail_apart(entry, FLAWS)
    name = find_stored(entry.key, sheet.disadvantages) or FLAWS.get(name_key(entry.name)) or ""
    if not name and not entry.remove:
        _check_new_name(entry, () if total else KNOWN_FLAWS)
        name = checked_name(entry, titled(entry.name))
    details = tuple(note for note in entry.notes if fold(note) not in tuple(Sphere))
    if entry.remove:
        _remove_perk(entry.but(name=name or entry.name, notes=details), sheet.disadvantages, "disadvantage")
        return
    flaw = sheet.disadvantages.setdefault(name, Flaw())
    flaw.sphere = flaw.sphere or KNOWN_FLAWS.get(FLAWS.get(name_key(name), ""))
    spheres = [Sphere(fold(note)) for note in entry.notes if fold(note) in tuple(Sphere)]
    flaw.sphere = spheres[0] if spheres else sphere or flaw.sphere
    _update_perk(flaw, entry, details)


def _remove_perk(entry: TypedStat, held: dict[str, Perk] | dict[str, Flaw], what: str) -> None:
    """Remove the people that the entry names. Remove the whole perk if it names nobody, or nobody is left."""
    name = name_to_remove(entry, held, what)
    people = held[name].people
    for person in entry.notes if people else ():
        people.remove(name_to_remove(entry.but(name=person), people, "person"))
    if not entry.notes or not people:
        del held[name]


def with_people_in_brackets(sheet: Stats, entries: Iterable[TypedStat]) -> list[TypedStat]:
    """`blackmail Guard 2` is `blackmail (Guard 2)`, where the table or the sheet has someone of that name."""
    perks = (*sheet.advantages.values(), *sheet.disadvantages.values())
    written = [*sheet.informants, *(person for perk in perks for person in perk.people)]
    if written:
        entries = [entry.but(people_on_sheet=written) for entry in entries]
    return [_with_person_in_brackets(entry) for entry in entries]


def _with_person_in_brackets(entry: TypedStat) -> TypedStat:
    name = entry.after("advantage", "disadvantage") or entry.name
    head = LAYOUT.head(name)
    rest = name[len(head) :]
    if f'"{name}"' in entry.typed or not (name_key(head) in _PERKS or head == "informant"):
        return entry
    whole, person = entry.with_whole_name(rest.lstrip(" :").removeprefix("on "))
    if not person or not entry.is_a_name(person):
        return entry
    return whole.but(name=entry.name.removesuffix(rest), notes=(person, *entry.notes))


def with_repeats_summed(entries: Sequence[TypedStat]) -> list[TypedStat]:
    """`sworn enemy 3 (Goro), sworn enemy 5 (Rei)` on one typed line is 8 points, as it is in a block."""
    first_details, found = dict[str, list[str]](), []
    for entry in entries:
        head, _, detail = (entry.after("advantage", "disadvantage") or entry.name).partition(":")
        name, details = name_key(head), [fold(each) for each in (detail.strip(), *entry.notes) if each]
        is_counted = entry.number is not None and details and (name in ADVANTAGES or name in FLAWS)
        is_another = is_counted and not entry.is_pasted and first_details.setdefault(name, details) != details
        found.append(entry.but(is_change=True) if is_another else entry)
    return found


def _check_new_name(entry: TypedStat, with_rules: Collection[str]) -> None:
    """Refuse a new name that is probably a slip. Stored as one name, `Brash/Contrary` would have neither's rules."""
    entry.check_near_miss(with_rules)
    entry.check_new_name()
    head = LAYOUT.head(entry.name)
    rest = entry.name[len(head) :].lstrip()
    is_another = not rest[:1].isalpha() or name_key(rest) in _PERKS
    head_has_rules = name_key(head) in map(name_key, with_rules)
    if rest and not entry.is_quoted and (head_has_rules or (name_key(head) in _PERKS and is_another)):
        raise entry.refuse(f'put a comma or brackets after {titled(head)}, or put "{entry.name}" in quotes.')


def _update_perk(perk: Perk, entry: TypedStat, details: Iterable[str]) -> None:
    """Add the entry's people and set its points. In a block or a cell, a second Sworn Enemy adds to the points."""
    before, perk.people = perk.people, merged_names(entry, perk.people, details)
    if entry.number is None:
        return
    if (entry.is_pasted or entry.column) and perk.points:
        if before and len(perk.people) > len(before):
            entry = entry.but(is_change=True)
        elif entry.number != perk.points:
            raise entry.refuse(f"it is given as {perk.points} before that.")
    perk.points = entry.changed(perk.points, 0, MOST_COST)


def _with_detail_apart(entry: TypedStat, known: Iterable[str]) -> TypedStat:
    """`Compulsion: Gambling` is `Compulsion (Gambling)`."""
    head, colon, detail = entry.name.partition(":")
    if colon and detail.strip() and name_key(head) in known:
        entry.check_own_words(detail.strip(), LAYOUT if fold(detail) in TRAIT_NAMES else NO_LAYOUT)
        return entry.but(name=head.strip(), notes=(detail.strip(), *entry.notes))
    return entry


def feature_named(entry: TypedStat) -> Feature | None:
    name = entry.after("ability", "service", "ally") or entry.name
    return _FEATURES.get(fold(name).replace("-", " "))


def read_feature(sheet: Stats, entry: TypedStat) -> None:
    entry = with_name(entry, "feature")
    if entry.is_pasted and entry.number is None and not entry.label and not entry.may_be_new:
        raise entry.refuse("put “feature” before it, if it is the Ambassador's.")
    if entry.key == "iron will":
        raise entry.refuse(NO_IRON_WILL)
    feature = feature_named(entry) or pick(entry.name, {f.value: f for f in Feature}, "Ambassador feature")
    if entry.remove:
        del sheet.features[name_to_remove(entry.but(name=feature), sheet.features, "feature")]
        sheet.informants = sheet.informants if Feature.INFORMANT in sheet.features else []
        return
    allowed = FEATURES[feature].points
    informants = merged_names(entry, (), entry.notes) if feature is Feature.INFORMANT else []
    points = entry.number if entry.number is not None else len(informants) or allowed[0]
    if entry.is_change:
        points += sheet.features.get(feature, 0)
    if points not in allowed:
        costs = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 2 else listing(map(str, allowed), "or")
        raise entry.refuse(f"the points for {feature} must be {costs}.")
    if feature is Feature.INFORMANT:
        if len(informants) != points:
            raise entry.refuse("Informant names one courtier for each point, as in “informant 2 (Shoju, Kachiko)”.")
        sheet.informants = informants
    elif feature is Feature.UNSEEN_ALLY and entry.notes:
        sheet.unseen_ally_spent = pick(entry.notes[0], {"spent": True, "unspent": False}, "state of an Unseen Ally")
    sheet.features[feature] = int(points)
