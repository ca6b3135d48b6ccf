"""Reading what players type to roll: `7k4+10 tn 25 r:2 # plea`, `1d20+7 dc 15`, `courtier vs 6k3`."""

import re
import unicodedata
from dataclasses import dataclass, field

from bot.engine import limits
from bot.engine.names import clipped
from bot.engine.refusal import Refusal
from bot.rules.l5r.holdings import TOP_RANK
from bot.rules.l5r.modifiers import Modifier, Switch

MOST_TYPED = 400
MOST_ROLLED = 100
MOST_SIDES = 100
MOST_NUMBER = 999
EXAMPLES = "Try 6k3, 7k4+10 tn 25 raises:2, 6k3 vs 5k3, 1d20+7 dc 15, or a skill such as courtier."

_N = r"[0-9]+"
_WORD = r"[^\W\d_](?:[^\W\d_]|['’]|-(?=[^\W\d_]))*"
_END = r"(?![^\W\d_])"
_TOKEN = re.compile(
    rf"""[\s,]*(?:
      (?P<pool>(?P<sign>[+-])?\s*(?P<rolled>{_N})\s*(?P<d10>d\s*10\s*(?P<bang>!)?\s*)?kh?\s*(?P<kept>{_N}))
    | (?P<dice>(?P<dice_sign>[+-])?\s*(?P<count>{_N})?\s*d\s*(?P<sides>{_N}))
    | (?P<flat>[+-]\s*{_N})
    | (?:tn|dc|(?:vs\.?|versus|against)\s*(?:tn|dc)?)\s*[:=]?\s*(?P<tn>{_N})(?![0-9]|\s*(?:k|d(?!c)))
    | (?P<versus>(?:vs|versus|against){_END}\.?)
    | (?:free\s*raises?|free|fr)\s*[:=]?\s*(?P<free>{_N})
    | (?P<free_before>{_N})\s*free(?:\s*raises?)?{_END}
    | effects?\s*[:=]?\s*(?P<effect>{_N})
    | (?:raises?|r)\s*[:=]?\s*(?P<raises>{_N})
    | (?P<raises_before>{_N})\s*raises?{_END}
    | (?P<flag>unskilled|emphasis|emph|void){_END}
    | (?P<switch>{"|".join(Switch)}){_END}
    | \((?P<about>[^()]+)\)
    | /\s*(?P<trait>{_WORD})
    | (?P<word>{_WORD}(?:\s*:\s*{_WORD})?)
    )""",
    re.VERBOSE,
)
_UNFINISHED = {
    "tn": "TN",
    "dc": "DC",
    "r": "Raises",
    "raise": "Raises",
    "raises": "Raises",
    "free": "Free Raises",
    "fr": "Free Raises",
}


@dataclass(slots=True)
class Side:
    """One roller's part of a line: a pool, ordinary dice as (count, sides), or words that name a skill or Trait."""

    pool: tuple[int, int] | None = None
    dice: list[tuple[int, int]] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    about: str = ""
    trait: str = ""
    flat: int = 0
    added: list[Modifier] = field(default_factory=list)
    raises: int | None = None
    free: int | None = None
    effect: int | None = None
    flags: set[str] = field(default_factory=set)
    switches: list[Switch] = field(default_factory=list)

    @property
    def modifiers(self) -> list[Modifier]:
        if self.flat or self.free:
            return [*self.added, Modifier("", flat=self.flat, free_raises=self.free or 0)]
        return self.added


@dataclass(slots=True)
class Line:
    """`sides` has a second for a contested roll."""

    sides: list[Side]
    tn: int | None = None
    label: str = ""

    @property
    def needs_sheet(self) -> bool:
        return any(side.words for side in self.sides)


def unlabelled(typed: str) -> tuple[str, str]:
    """The dice, and the label that follows a #."""
    dice, _, label = typed.partition("#")
    return dice, limits.line(label, "A label", required=False) if label else ""


def read(typed: str) -> Line:
    typed, label = unlabelled(limits.passage(typed, "A roll", MOST_TYPED))
    text = (typed if typed.isascii() else unicodedata.normalize("NFKC", typed).replace("−", "-")).lower()
    # The token pattern backtracks over a long run of spaces, and one ligature can spell out to eighteen letters.
    text = limits.line(text, "A roll", MOST_TYPED, required=False).rstrip(" ,")
    line, place = Line([Side()], label=label), 0
    while place < len(text):
        token = _TOKEN.match(text, place)
        if token is None:
            raise _leftover(text[place:], line.sides[-1])
        _take(line, token)
        place = token.end()
    for side in line.sides:
        _check(side)
    if len(line.sides) > 1:
        if line.tn is not None:
            raise Refusal("A contested roll has no TN. Take out the TN, or the second roll.")
        if bool(line.sides[0].dice) != bool(line.sides[1].dice):
            raise Refusal("Both sides of a contest need the same kind of dice, as in 6k3 vs 5k3 or 1d20+4 vs 1d20+2.")
    return line


def _leftover(rest: str, side: Side) -> Refusal:
    rest = rest.strip(" ,")
    if not side.pool and (half := re.match(rf"({_N})\s*k(?!\s*[0-9])", rest)):
        return Refusal(f"Say how many dice to keep, as in {clipped(half[1], 4)}k3.")
    if side.words and side.words[-1] in _UNFINISHED:
        return Refusal(f"Give the {_UNFINISHED[side.words[-1]]} as a whole number, as in {side.words[-1]}:2.")
    return _unread(rest)


def _unread(text: str) -> Refusal:
    return Refusal(f"I did not understand “{clipped(text)}”, so I rolled nothing. {EXAMPLES} A label goes after a #.")


def _number(digits: str, what: str, most: int = MOST_NUMBER) -> int:
    number = int("".join(digits.split()))
    if abs(number) > most:
        raise Refusal(f"{what} can be at most {most}. Use a smaller number.")
    return number


def _once(before: object, what: str) -> None:
    if before not in (None, ""):
        raise Refusal(f"That gives {what} twice. Give it once.")


def _take(line: Line, token: re.Match[str]) -> None:
    side, kind = line.sides[-1], token.lastgroup or ""
    if kind == "pool":
        _take_pool(side, token)
    elif kind == "dice":
        if side.dice and not token["dice_sign"]:
            raise _unread(token[0].strip())
        count = _number(token["count"] or "1", "The dice in a roll", MOST_ROLLED)
        sides = _number(token["sides"], "A die's sides", MOST_SIDES)
        side.dice.append((-count if token["dice_sign"] == "-" else count, sides))
    elif kind == "tn":
        _once(line.tn, "a TN")
        line.tn = _number(token[kind], "A TN or DC")
    elif kind == "versus":
        _once(line.sides[1:] or None, "an opponent")
        line.sides.append(Side())
    else:
        _take_detail(side, kind, token[kind])


def _take_pool(side: Side, token: re.Match[str]) -> None:
    rolled, kept = int(token["rolled"]), int(token["kept"])
    if rolled > MOST_ROLLED or kept > MOST_ROLLED:
        raise Refusal(f"A roll can have at most {MOST_ROLLED} dice. Use fewer.")
    if token["sign"]:
        sign = -1 if token["sign"] == "-" else 1
        side.added.append(Modifier("", sign * rolled, sign * kept))
    elif side.pool:
        raise Refusal("That has two pools. Add one with a +, as in 6k3 +1k0, or oppose them, as in 6k3 vs 5k3.")
    elif not rolled or not kept:
        raise Refusal("Roll at least one die and keep at least one, as in 1k1.")
    else:
        side.pool = rolled, kept
        if token["d10"] and not token["bang"]:
            side.added.append(Modifier("no ! typed", no_explosions=True))


def _take_detail(side: Side, kind: str, text: str) -> None:
    match kind:
        case "flat":
            side.flat = _number(str(side.flat + _number(text, "A bonus")), "A bonus")
        case "raises" | "raises_before":
            _once(side.raises, "Raises")
            side.raises = _number(text, "Raises are limited by the Void Ring, so they", TOP_RANK)
        case "free" | "free_before":
            _once(side.free, "Free Raises")
            side.free = _number(text, "Free Raises", 2 * TOP_RANK)
        case "effect":
            _once(side.effect, "Free Raises for an effect")
            side.effect = _number(text, "Free Raises", 2 * TOP_RANK)
        case "flag":
            side.flags.add("emphasis" if text == "emph" else text)
        case "switch":
            side.switches.append(Switch(text))
        case "about" | "trait":
            _once(getattr(side, kind), "an emphasis" if kind == "about" else "a Trait")
            setattr(side, kind, text.strip())
        case _:
            side.words.append(text)


def _check(side: Side) -> None:
    if side.words and side.words[-1] in _UNFINISHED:
        raise _leftover("", side)
    if not (side.pool or side.dice or side.words):
        if "void" not in side.flags:
            raise Refusal(f"Say what to roll. {EXAMPLES}")
        side.flags.remove("void")
        side.words.append("void")
    if side.pool and side.dice:
        raise Refusal("A roll cannot mix roll-and-keep with other dice. Roll them one at a time.")
    if (side.pool or side.dice) and (side.words or side.about or side.trait or side.switches):
        raise _unread(" ".join([*side.words, side.about, side.trait, *side.switches]).strip())
    if side.dice:
        _check_dice(side)
    elif side.added:
        rolled, kept = side.pool or (0, 0)
        if max(rolled + sum(m.rolled for m in side.added), kept + sum(m.kept for m in side.added)) > MOST_ROLLED:
            raise Refusal(f"A roll can have at most {MOST_ROLLED} dice. Use fewer.")


def _check_dice(side: Side) -> None:
    if side.added or side.flags or side.raises or side.free or side.effect:
        raise Refusal("Raises, Void, emphasis and unskilled belong to roll-and-keep, such as 6k3. Leave them out here.")
    if any(not count or sides < 2 for count, sides in side.dice):
        raise Refusal("Roll at least one die, of at least two sides, as in 1d20.")
    if sum(abs(count) for count, _ in side.dice) > MOST_ROLLED:
        raise Refusal(f"A roll can have at most {MOST_ROLLED} dice. Use fewer.")
