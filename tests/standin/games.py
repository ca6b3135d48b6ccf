"""How a table of each system is set up, and how a conflict is started there. The rest is found by playing."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sealed:
    """A choice that everyone makes at once. Where it must be opened, the GM does that with `opening`."""

    command: str
    choices: tuple[dict, ...]
    opening: tuple[str, dict] | None = None


@dataclass(frozen=True)
class Game:
    """Ann plays Ume and Bob plays Taro. The GM has Kaji, and types each of `start` in the GM channel."""

    sheet: str
    stats: str
    start: tuple[tuple[str, dict], ...]
    sealed: Sealed | None = None


TOPIC = "who keeps the lighthouse?"
_COURTIER = "awareness 3, willpower 3, intelligence 3, courtier 3, etiquette 2, intimidation 2, status 2"

GAMES = {
    "holdem": Game("warring", "haggler 2", (("holdem start", {"stakes": TOPIC, "players": "Ume, Taro, Kaji"}),)),
    "debate": Game(
        "l5r",
        _COURTIER,
        (
            ("debate start", {"topic": TOPIC}),
            ("debate faction", {"name": "Heron", "intent": "Ume keeps it", "members": "Ume"}),
            ("debate faction", {"name": "Otter", "intent": "Taro keeps it", "members": "Taro"}),
            ("debate faction", {"name": "Wasp", "intent": "Kaji keeps it", "members": "Kaji"}),
            ("debate begin", {}),
        ),
        Sealed("debate declare", ({"action": "speech"}, {"action": "precedent"}, {"action": "pass"})),
    ),
    "strife": Game("l5r", _COURTIER, (("gm day", {}), ("strife start", {"sides": "Ume, Taro vs Kaji"}))),
    "repartee": Game(
        "versailles",
        "wit 6, flattery 5, conviction 5, spite 4, class noble, rank baron",
        (
            ("gm night", {}),
            ("repartee deal", {}),
            ("repartee start", {"as_": "Kaji", "topic": TOPIC, "card": ..., "with_": "Ume, Taro"}),
        ),
    ),
    "parley": Game(
        "mm",
        "presence 3, persuasion 5, insight 4, will 4",
        (("parley start", {"topic": TOPIC, "characters": "Ume, Taro, Kaji"}),),
        Sealed("parley vote", ({"choice": "end"}, {"choice": "continue"}), ("parley close", {"trait": "presence"})),
    ),
}
