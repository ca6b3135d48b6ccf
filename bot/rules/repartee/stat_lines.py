"""Reading a typed line's entries onto a Versailles sheet."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.engine.names import clipped, fold, listing, nearest, pick
from bot.engine.refusal import Refusal
from bot.engine.statline import RANK_WORDS, TypedStat
from bot.rules.repartee.cards import is_major, read_card, title_of
from bot.rules.repartee.courtier import (
    MOST_ENTRIES,
    TOP_BELIEF,
    TOP_REPUTATION,
    TOP_STAT,
    USUAL_STAT,
    Belief,
    Courtier,
    Favour,
    Level,
)
from bot.rules.repartee.society import LOWEST_RANK, TITLES, Class, class_named, group_key, station_named
from bot.rules.repartee.stat_blocks import BELIEF, HELD, OWED, REPUTATION, with_its_label

_RUNS_ON = re.compile(r"\d (?:wit|flattery|conviction|spite|class|rank|guild|family|rep|reputation|belief|favou?r)\b")


def read(sheet: Courtier, entries: Sequence[TypedStat]) -> None:
    entries = [_as_removal(with_its_label(entry)) for entry in entries]
    _refuse_run_together(entries)
    # A rank is read against its class, wherever in the line that comes.
    for entry in sorted(entries, key=lambda entry: entry.after("rank") is not None):
        for words, reader in _READERS:
            if (rest := entry.after(*words)) is not None:
                if fold(rest) in RANK_WORDS and not (entry.remove or '"' in entry.typed):
                    raise entry.refuse("give its name before the number.")
                reader(sheet, entry, rest)
                break
        else:
            _read_without_keyword(sheet, entry)
        if not entry.after(*HELD, *OWED) and entry.key not in REPUTATION:
            for note in entry.notes:
                entry.leave_out(note)
    lists = (sheet.guilds, sheet.families, sheet.reputations, sheet.beliefs, sheet.partial_victories)
    if max(map(len, (*lists, sheet.favours_held, sheet.favours_owed))) > MOST_ENTRIES:
        raise Refusal(f"A sheet holds at most {MOST_ENTRIES} of each kind of entry. Take one off with “no” before it.")


def _as_removal(entry: TypedStat) -> TypedStat:
    """Read `no favour from Guard 2` as a removal whose name ends in a number. No keyword here begins with “no”."""
    rest = entry.after("no", "remove")
    if not rest or entry.number is None:
        return entry
    return entry.but(name=f"{rest} {entry.number}", number=None, remove=True)


def _read_without_keyword(sheet: Courtier, entry: TypedStat) -> None:
    if entry.key in map(fold, sheet.ratings()):
        value = USUAL_STAT if entry.remove else entry.changed(getattr(sheet, entry.key), 1, TOP_STAT)
        setattr(sheet, entry.key, value)
    elif class_named(entry.name):
        _read_class(sheet, entry, entry.name)
    elif station_named(entry.name):
        _read_rank(sheet, entry, entry.name)
    else:
        known = [*sheet.ratings(), "class", "rank", "guild", "family", "reputation", "belief", "favour"]
        close = nearest(entry.name.split()[0], known)
        raise entry.refuse(f"did you mean {close}?" if close else f"start with {listing(known, 'or')}.")


def _read_class(sheet: Courtier, entry: TypedStat, name: str) -> None:
    class_ = class_named(name)
    if class_ is None or entry.remove:
        raise entry.refuse(f"everyone has a class, which is {listing(Class, 'or')}.")
    if class_ is not sheet.social_class:
        sheet.social_class, sheet.rank = class_, len(TITLES.get(class_, ())) or 1
    if entry.number is not None:
        _read_rank(sheet, entry, "")


def _read_rank(sheet: Courtier, entry: TypedStat, name: str) -> None:
    titles = TITLES.get(sheet.social_class, ())
    if (station := station_named(name)) and not entry.remove:
        if entry.number not in (None, station.rank):
            raise entry.refuse(f"a title takes no number. For a Reputation, write “reputation {name} 2”.")
        sheet.social_class, sheet.rank = station
    elif name or entry.remove or (titles and entry.is_change):
        ranks = listing((names[0] for names in titles), "or") or "a number, where 1 is the highest"
        raise entry.refuse(f"a rank among the {sheet.social_class} class is {ranks}.")
    else:
        sheet.rank = entry.changed(sheet.rank, 1, len(titles) or LOWEST_RANK)


def _read_title(sheet: Courtier, entry: TypedStat, name: str) -> None:
    if station_named(name):
        _read_rank(sheet, entry, name)
    elif entry.column:
        entry.left_out.append(f"title {clipped(name, 40)}")
    else:
        raise entry.refuse("that is no title of royalty or nobility.")


def _read_guild(sheet: Courtier, entry: TypedStat, name: str) -> None:
    _read_membership(sheet.guilds, entry, name)


def _read_family(sheet: Courtier, entry: TypedStat, name: str) -> None:
    _read_membership(sheet.families, entry, name)


def _read_reputation(sheet: Courtier, entry: TypedStat, name: str) -> None:
    if not (name := name or " ".join(entry.notes)):
        raise entry.refuse("name the class, rank, guild or family, as in “reputation noble 2”.")
    known = next((held for held in sheet.reputations if group_key(held) == group_key(name)), None)
    if known is None and entry.is_change and not class_named(name) and not station_named(name):
        entry.but(name=name).check_near_miss(sheet.reputations, is_the_sheets=True)
    if entry.column and entry.number == 0:
        return
    if entry.remove:
        del sheet.reputations[known or pick(name, {held: held for held in sheet.reputations}, "Reputation")]
    elif value := _new_value(entry, sheet.reputations.get(known or "", 0), TOP_REPUTATION):
        sheet.reputations[known or class_named(name) or name] = value
    elif known:
        del sheet.reputations[known]


def _read_belief(sheet: Courtier, entry: TypedStat, text: str) -> None:
    if not text or entry.notes:
        raise entry.refuse('write it as belief "The King is wise" 3. Quotes keep its commas and brackets.')
    if entry.remove:
        sheet.beliefs.remove(sheet.belief(name=text))
        return
    known = sheet.believes(text)
    if entry.is_change and not known and (close := nearest(text, (each.text for each in sheet.beliefs), 0.8)):
        raise entry.refuse(f"did you mean “{close}”? For a new Belief, leave the sign off its number.")
    value = _new_value(entry, known.value if known else 0, TOP_BELIEF)
    if known is None:
        sheet.beliefs.append(Belief(text=text, value=value))
    elif value:
        known.value = value
    else:
        sheet.beliefs.remove(known)


def _read_favour_held(sheet: Courtier, entry: TypedStat, text: str) -> None:
    _read_favour(sheet.favours_held, entry, text)


def _read_favour_owed(sheet: Courtier, entry: TypedStat, text: str) -> None:
    _read_favour(sheet.favours_owed, entry, text)


def _refuse_undirected_favour(sheet: Courtier, entry: TypedStat, _: str) -> None:
    raise entry.refuse("say which way it runs: “favour from Orsay minor”, or “favour to Orsay minor”.")


def _read_victory(sheet: Courtier, entry: TypedStat, text: str) -> None:
    card = read_card(text)
    if is_major(card) or (entry.remove and card not in sheet.partial_victories):
        raise entry.refuse(f"there is no partial victory with {title_of(card)}.")
    if entry.remove:
        sheet.partial_victories.remove(card)
    else:
        sheet.partial_victories.append(card)


def _refuse_run_together(entries: Sequence[TypedStat]) -> None:
    for entry in entries:
        if '"' not in entry.typed and not entry.remove and _RUNS_ON.search(entry.key):
            raise entry.refuse("put a comma between one entry and the next. Quotes keep a number in a name.")
    # In `reputation noble 2, clergy 1`, the second entry is unlikely to mean a change of class.
    for before, entry in pairwise(entries):
        if before.after(*REPUTATION) and class_named(entry.name) and entry.number is not None:
            raise entry.refuse("put “reputation” or “class” before it.")
    classes = [(entry, class_) for entry in entries if (class_ := _class_given_by(entry))]
    for (_, first), (entry, second) in pairwise(classes):
        if first is not second:
            raise entry.refuse(f"their class is already given as {first}. A Reputation needs “reputation” before it.")


def _class_given_by(entry: TypedStat) -> Class | None:
    name = entry.after("class", "rank", "title") or entry.name
    return station.class_ if (station := station_named(name)) else class_named(name)


def _new_value(entry: TypedStat, current: int, highest: int) -> int:
    """A signed number may take an entry down to 0, which removes it."""
    return entry.changed(current, 0 if current and entry.is_change else 1, highest)


def _read_membership(groups: list[str], entry: TypedStat, name: str) -> None:
    if not name or entry.number is not None:
        raise entry.refuse("give just its name, as in “family Bourbon”. Quotes keep a number in it.")
    if entry.remove:
        groups.remove(pick(name, {group: group for group in groups}, "guild or family"))
    elif fold(name).strip("-–—?") not in ("", "none", "n/a") and group_key(name) not in map(group_key, groups):
        groups.append(name)


def _read_favour(favours: list[Favour], entry: TypedStat, text: str) -> None:
    """Reads `Orsay minor`, `Orsay (minor)` or `Orsay 3`."""
    levels = {fold(name): level for level in Level for name in (level.name, str(level.value))}
    entry, text = entry.with_whole_name(text)
    person, word = text, entry.notes[0] if entry.notes else "" if entry.number is None else str(entry.number)
    is_a_name = entry.is_a_name(text) or any(fold(favour.person) == fold(text) for favour in favours)
    if not word and not is_a_name and fold(text.rpartition(" ")[2]) in levels:
        person, _, word = text.rpartition(" ")
    person, level = person.rstrip(" :-–—"), levels.get(fold(word))
    if entry.notes and entry.number not in (None, level):
        # `Guard 2 (major)` is held from Guard 2, and `Orsay 7 (major)` says the level twice.
        person = f"{person} {entry.number}"
    if entry.remove:
        by_person = {favour.person: favour for favour in favours if level in (None, favour.level)}
        favours.remove(pick(person, by_person, "such Favour with anyone"))
    elif entry.is_change:
        raise entry.refuse("a Favour's level takes no sign. To change one, take it off with “no”, and add it again.")
    elif level is None or not person:
        worths = listing((f"{level.label} ({level.value})" for level in Level), "or")
        raise entry.refuse(f"give the level after {person if is_a_name else 'the person’s name'}: {worths}.")
    else:
        favours.append(Favour(person=person, level=level))


_READERS = (
    (("class",), _read_class),
    (("rank",), _read_rank),
    (("title",), _read_title),
    (("guild",), _read_guild),
    (("family",), _read_family),
    (REPUTATION, _read_reputation),
    (BELIEF, _read_belief),
    (HELD, _read_favour_held),
    (OWED, _read_favour_owed),
    (("favour", "favor"), _refuse_undirected_favour),
    (("partial victory",), _read_victory),
)
