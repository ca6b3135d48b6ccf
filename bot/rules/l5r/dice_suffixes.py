"""What other rollers write after dice: `kh3`, `dl1`, `!!`, `e10`, `ro1`."""

import re
from dataclasses import dataclass

from bot.engine.names import clipped
from bot.engine.refusal import Refusal

# A suffix may be followed by another, but not by the rest of a word: `6k3 effect:1` has no `e`.
_SUFFIX_END = r"(?=k|r[o0-9]|[^a-z]|$)"
_KEEP = r"\s*k\s*[hl]?\s*[0-9]+|\s*k[hl](?![a-z])"
_DROP = r"(?:\s*[dp][hl]|d)[0-9]+"
_EXPLODE = rf"(?:\s*!!?|\s*i?e{_SUFFIX_END}|x{_SUFFIX_END})(?:(?:>=|=)?[0-9]+)?"
_REROLL = r"\s*ro=?1(?![0-9])"
AFTER_A_POOL = rf"(?:{_EXPLODE}|{_REROLL})*"
AFTER_DICE = rf"(?:{_KEEP}|{_DROP}|{_EXPLODE}|{_REROLL})*"
_SUFFIX = re.compile(rf"(?P<keep>{_KEEP})|(?P<drop>{_DROP})|(?P<explode>{_EXPLODE})|(?P<reroll>{_REROLL})")
_NUMBER = re.compile(r"[0-9]+")


@dataclass(slots=True)
class Suffixes:
    """`keep` is as in a `Term`. `explode` and `reroll` are as they were typed."""

    keep: int = 0
    explode: str = ""
    reroll: str = ""


def read_suffixes(text: str, count: int, sides: int) -> Suffixes:
    found = Suffixes()
    for suffix in _SUFFIX.finditer(text):
        kind, typed = suffix.lastgroup or "", "".join(suffix[0].split())
        number = int(digits[0]) if (digits := _NUMBER.search(typed)) else None
        if getattr(found, "keep" if kind == "drop" else kind):
            raise Refusal(f"I did not understand “{clipped(typed)}”, since those dice already have one like it.")
        if kind in ("keep", "drop"):
            found.keep = _keep_count(typed, count, 1 if number is None else number, is_drop=kind == "drop")
        elif kind == "explode" and number not in (None, sides):
            raise Refusal(
                f"I did not understand “{clipped(typed)}”. I explode dice only on their highest face, and I do not "
                "multiply. To repeat a roll, write 3x 6k3."
            )
        else:
            setattr(found, kind, typed)
    return found


def _keep_count(typed: str, count: int, number: int, *, is_drop: bool) -> int:
    kept = count - number if is_drop else number
    if kept < 1 or count < 1:
        raise Refusal(f"“{clipped(typed)}” leaves nothing to add up. Roll at least one die and keep at least one.")
    keeps_lowest = "h" in typed if is_drop else "l" in typed
    return -kept if keeps_lowest else kept
