"""The words and shapes in which people write down a courtier."""

import re

from bot.engine.layout import PARTICULARS, UNUSED, Layout
from bot.engine.names import fold
from bot.engine.statline import TypedStat
from bot.rules.repartee.cards import STATS
from bot.rules.repartee.society import class_named, station_named

# The keywords that begin each kind of entry.
HELD = ("favour from", "favor from", "owed by")
OWED = ("favour to", "favor to", "owes a favour to", "owes a favor to", "owes")
BELIEF = ("belief", "believes that", "believes")
REPUTATION = ("reputation with", "reputation among", "reputation", "rep")
_FACTS = ("class", "rank", "title", "guild", "family")
_KEYWORDS = (*HELD, *OWED, *BELIEF, *REPUTATION, *_FACTS, "partial victory")
_FAVOUR_LISTS = {
    "": "favour",
    " held": HELD[0],
    " held from": HELD[0],
    " owed": OWED[0],
    " owed to": OWED[0],
}


def _pluralise_heading(line: str) -> str:
    return re.sub("^(belief|reputation):?$", r"\1s:", line, flags=re.IGNORECASE)


LAYOUT = Layout(
    # Each label is the word that its entries would begin with by themselves.
    lists={
        "stats": "",
        "beliefs": "belief",
        "reputations": "reputation",
        "guilds": "guild",
        "families": "family",
        **{word + way: label for word in ("favours", "favors") for way, label in _FAVOUR_LISTS.items()},
        "notes": UNUSED,
    },
    unused=PARTICULARS,
    single_values={fold(name): name for name in STATS.values()},
    with_subjects=REPUTATION,
    repeatable=(*HELD, *OWED),
    facts=_FACTS,
    rewrite=_pluralise_heading,
)


def with_its_label(entry: TypedStat) -> TypedStat:
    """After `Reputations:`, `Clergy 1` is `reputation Clergy 1`. An entry with its own keyword is left as it is."""
    if not entry.label:
        return entry
    is_certain = entry.typed.startswith('"') or LAYOUT.lists.get(fold(entry.column)) == entry.label
    if not is_certain:
        is_a_station = entry.number is None and (class_named(entry.name) or station_named(entry.name))
        if is_a_station or entry.key in LAYOUT.single_values:
            return entry
        if (rest := entry.after(*_KEYWORDS)) is not None:
            is_a_sentence = " " in rest and entry.number is not None and ":" not in entry.name
            if entry.label == "belief" and is_a_sentence and entry.after(*BELIEF) is None:
                raise entry.refuse("put it in quotes if it is a Belief, and otherwise before the Beliefs.")
            return entry
        if entry.label == "belief" and " " not in entry.name:
            raise entry.refuse("put it in quotes if it is a Belief.")
        entry.check_near_miss(STATS.values())
    return entry.but(name=f"{entry.label} {entry.name}")
