"""Classes and ranks, and how far one person stands above another."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from bot.engine.names import fold

LOWEST_RANK = 20
# What each class between two people adds to the difficulty of a Favour.
PER_CLASS = 2


class Class(StrEnum):
    """Highest first."""

    ROYALTY = "Royalty"
    NOBLE = "Noble"
    CLERGY = "Clergy"
    MILITARY = "Military"
    MERCHANT = "Merchant"
    SERVANT = "Servant"
    PEASANT = "Peasant"


# Highest first, each followed by its other forms. Every other class numbers its ranks from 1, the highest.
TITLES = {
    Class.ROYALTY: (("King", "roi"), ("Queen", "reine"), ("Prince",), ("Princess", "princesse")),
    Class.NOBLE: (
        ("Grand Duke", "grand duchess", "grand duc", "grande duchesse"),
        ("Duke", "duchess", "duc", "duchesse"),
        ("Marquis", "marquess", "marchioness", "marquise"),
        ("Count", "countess", "earl", "comte", "comtesse"),
        ("Viscount", "viscountess", "vicomte", "vicomtesse"),
        ("Baron", "baroness", "baronne"),
        ("Baronet", "baronetess", "baronnet"),
        ("Knight", "dame", "chevalier", "chevaliere"),
    ),
}
_CLASS_NAMES = {
    Class.ROYALTY: "royalty royal royaute",
    Class.NOBLE: "noble nobility noblesse",
    Class.CLERGY: "clergy clerge",
    Class.MILITARY: "military militaire",
    Class.MERCHANT: "merchant marchand tradesman",
    Class.SERVANT: "servant serviteur domestique",
    Class.PEASANT: "peasant peasantry paysan",
}


class Station(NamedTuple):
    class_: Class
    rank: int

    @property
    def title(self) -> str:
        return TITLES[self.class_][self.rank - 1][0] if self.class_ in TITLES else f"{self.class_} {self.rank}"

    def classes_above(self, other: "Station") -> int:
        """Negative when below."""
        return list(Class).index(other.class_) - list(Class).index(self.class_)

    def distance_above(self, other: "Station") -> int:
        """What class and rank add to the difficulty of a Favour that `other` asks. Negative when below `other`.

        Across classes, only the lower person's rank counts: the steps from it to the top of their class.
        """
        classes = self.classes_above(other)
        if classes < 0:
            return -other.distance_above(self)
        return PER_CLASS * classes + other.rank - (1 if classes else self.rank)


_CLASSES = {name: class_ for class_, names in _CLASS_NAMES.items() for name in names.split()}
_STATIONS = {
    fold(name): Station(class_, rank)
    for class_, ranks in TITLES.items()
    for rank, names in enumerate(ranks, 1)
    for name in names
}


def _plain_name(typed: str) -> str:
    return fold(typed.replace("-", " ")).removeprefix("the ")


def class_named(typed: str) -> Class | None:
    return _CLASSES.get(_plain_name(typed)) or _CLASSES.get(_plain_name(typed).removesuffix("s"))


def station_named(typed: str) -> Station | None:
    return _STATIONS.get(_plain_name(typed)) or _STATIONS.get(_plain_name(typed).removesuffix("s"))


@lru_cache(maxsize=1024)
def group_key(typed: str) -> str:
    """One spelling for a class, rank, guild or family, so that a Reputation with “nobles” reaches a Noble."""
    station = station_named(typed)
    name = _plain_name(class_named(typed) or (station.title if station else typed))
    return name.removeprefix("guild ").removeprefix("family ").removesuffix(" guild").removesuffix(" family")
