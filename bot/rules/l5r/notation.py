"""Reading what players type to roll: `7k4+10 tn 25 r:2 # plea`, `1d20+7 dc 15`, `courtier vs 6k3`."""

import re
import unicodedata
from dataclasses import dataclass, field

from bot.engine import limits
from bot.engine.d20 import D20
from bot.engine.names import clipped
from bot.engine.refusal import Refusal
from bot.rules.l5r.dice import MOST_DICE
from bot.rules.l5r.dice_suffixes import AFTER_A_POOL, AFTER_DICE, Suffixes, read_suffixes
from bot.rules.l5r.modifiers import Modifier, Switch
from bot.rules.l5r.sheet_parts import TOP_RANK
from bot.rules.l5r.sums import Sum, Term
from bot.rules.l5r.traits import TRAIT_NAMES

MOST_TYPED = 400
MOST_ROLLED = 100
MOST_SIDES = 100
MOST_NUMBER = 999
MOST_REPEATS = 10
EXAMPLES = "Try 6k3, 7k4+10 tn 25 raises:2, 6k3 vs 5k3, 1d20+7 dc 15, or a skill such as courtier."
_TOO_MANY_DICE = f"A roll can have at most {MOST_ROLLED} dice. Use fewer."

_N = r"[0-9]+"
_WORD = r"[^\W\d_](?:[^\W\d_]|['’]|-(?=[^\W\d_]))*"
_WORD_END = r"(?![^\W\d_])"
_SIGN = r"[+-](?:\s*[+-])?"
# A number that is not a count of dice.
_BARE_NUMBER = rf"{_N}(?![0-9]|\s*(?:k(?![a-gi-z])|d\s*[0-9%]))"
# What makes the number before it a count of Raises, as in `+2 raises`, and not a bonus, as in `+5 raises:2`.
_OF_RAISES = rf"\s*(?:free\s*raises?|free(?!\s*raise)|raises?){_WORD_END}(?!\s*[:=]?\s*[0-9])"
_TOKEN = re.compile(
    rf"""[\s,]*(?:
      (?P<pool>(?P<sign>{_SIGN})?\s*(?P<rolled>{_N})\s*kh?\s*(?P<kept>{_N})(?P<after_pool>{AFTER_A_POOL}))
    | (?P<dice>(?P<dice_sign>{_SIGN})?\s*(?P<count>{_N})?\s*d\s*(?P<sides>{_N}|%)(?P<after_dice>{AFTER_DICE}))
    | (?P<flat>{_SIGN}\s*{_N})(?![0-9]|{_OF_RAISES})
    | (?:tn|dc|(?:vs\.?|versus|against)\s*(?:tn|dc)?)\s*[:=]?\s*
      (?P<tn>{_BARE_NUMBER}(?:\s*{_SIGN}\s*{_BARE_NUMBER}(?!{_OF_RAISES}))*)
    | (?P<versus>(?:vs|versus|against){_WORD_END}\.?)
    | (?:free\s*raises?|free|fr)\s*[:=]?\s*(?P<free>{_N})
    | (?:\+\s*)?(?P<free_before>{_N})\s*free(?:\s*raises?)?{_WORD_END}
    | effects?\s*[:=]?\s*(?P<effect>{_N})
    | (?P<bare_r>r\s*{_N})
    | (?:raises?|r)\s*[:=]?\s*(?P<raises>{_N})
    | (?:\+\s*)?(?P<raises_before>{_N})\s*raises?{_WORD_END}
    | (?P<repeats>{_N}\s*(?:[x×]|times)(?![a-ce-z])|(?:x|repeat\s*[:=]?\s*){_N})
    | (?:with\s+)?(?P<advantage>adv(?:antage)?|dis(?:adv(?:antage)?)?){_WORD_END}
    | (?P<flag>unskilled|emphasis|emph|void(?!\s+ring)){_WORD_END}
    | (?P<switch>{"|".join(Switch)}){_WORD_END}
    | \((?P<about>[^()]+)\)
    | /\s*(?P<trait>{_WORD})
    | (?P<word>{_WORD}(?:\s*:\s*{_WORD})?)
    )""",
    re.VERBOSE,
)
_SIGNED = re.compile(rf"(\s*)({_SIGN})?(\s*)({_N})")
_REPEATS_BY_HASH = re.compile(r"^\s*([0-9]+)\s*#")
_NEEDS_A_NUMBER = {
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
    """One roller's part of a line: a pool, ordinary dice, or words that name a skill or Trait."""

    pool: tuple[int, int] | None = None
    dice: list[Term] = field(default_factory=list)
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
    # The d20 is rolled twice. 1 keeps the higher, and -1 the lower.
    advantage: int | None = None

    def sum(self) -> Sum:
        return Sum(tuple(self.dice), self.flat)

    @property
    def modifiers(self) -> list[Modifier]:
        if self.flat or self.free:
            return [*self.added, Modifier("", flat=self.flat, free_raises=self.free or 0)]
        return self.added


@dataclass(slots=True)
class TypedRoll:
    """A parsed roll. `sides` has two entries if it is contested."""

    sides: list[Side]
    tn: int | None = None
    label: str = ""
    repeats: int | None = None

    @property
    def needs_sheet(self) -> bool:
        return any(side.words for side in self.sides)


def split_label(typed: str) -> tuple[str, str]:
    """The dice, and the label that follows a #. A # straight after an opening number is a repeat, as in `3#d20`."""
    dice, _, label = (_REPEATS_BY_HASH.sub(r"\1x ", typed) if "#" in typed else typed).partition("#")
    return dice, limits.line(label, "A label", required=False) if label else ""


def read(typed: str) -> TypedRoll:
    typed, label = split_label(limits.passage(typed, "A roll", MOST_TYPED))
    text = (typed if typed.isascii() else unicodedata.normalize("NFKC", typed).replace("−", "-")).lower()
    # The token pattern backtracks over a long run of spaces, and one ligature can spell out to eighteen letters.
    text = limits.line(text, "A roll", MOST_TYPED, required=False).rstrip(" ,")
    line, place = TypedRoll([Side()], label=label), 0
    while place < len(text):
        token = _TOKEN.match(text, place)
        if token is None:
            raise _leftover_refusal(text[place:], line.sides[-1], text[:place])
        _read_token(line, token)
        place = token.end()
    for side in line.sides:
        _finish_side(side)
    if line.repeats and line.needs_sheet:
        raise Refusal("A roll from a sheet can spend things, so it is made once. Leave out the repeat.")
    if line.repeats and line.repeats * sum(abs(term.number) for term in line.sides[0].dice) > MOST_ROLLED:
        raise Refusal(f"A roll can have at most {MOST_ROLLED} dice, counting its repeats. Use fewer.")
    if len(line.sides) > 1:
        if line.tn is not None:
            raise Refusal("A contested roll has no TN. Take out the TN, or the second roll.")
        if {bool(side.dice) for side in line.sides if not side.words} == {True, False}:
            raise Refusal("Both sides of a contest need the same kind of dice, as in 6k3 vs 5k3 or 1d20+4 vs 1d20+2.")
    return line


def _leftover_refusal(rest: str, side: Side, before: str = "") -> Refusal:
    rest = rest.strip(" ,")
    if not side.pool and (half := re.match(rf"({_N})\s*k(?!\s*[0-9])", rest)):
        return Refusal(f"Say how many dice to keep, as in {clipped(half[1], 4)}k3.")
    if side.words and side.words[-1] in _NEEDS_A_NUMBER:
        return Refusal(f"Give the {_NEEDS_A_NUMBER[side.words[-1]]} as a whole number, as in {side.words[-1]}:2.")
    first, *others = rest.split()
    # A lone sign says little, so what follows it is shown too.
    return _not_understood(f"{first} {others[0]}" if others and len(first) == 1 else first, before)


def _not_understood(text: str, before: str = "") -> Refusal:
    after = f" after “{clipped(before.strip(' ,'))}”" if before else ""
    return Refusal(
        f"I did not understand “{clipped(text)}”{after}, so I rolled nothing. {EXAMPLES} A label goes after a #."
    )


def _sign(typed: str | None) -> int:
    return -1 if typed and typed.count("-") == 1 else 1


def _bounded_number(digits: str, what: str, most: int = MOST_NUMBER) -> int:
    number = _sign(digits) * int(digits.lstrip("+- "))
    if abs(number) > most:
        raise Refusal(f"{what} can be at most {most}. Use a smaller number.")
    return number


def _refuse_repeat(before: object, what: str) -> None:
    if before not in (None, ""):
        raise Refusal(f"That gives {what} twice. Give it once.")


def _read_token(line: TypedRoll, token: re.Match[str]) -> None:
    side, kind = line.sides[-1], token.lastgroup or ""
    if kind == "pool":
        _read_pool(side, token)
    elif kind == "dice":
        _read_dice(side, token)
    elif kind == "tn":
        _refuse_repeat(line.tn, "a TN")
        line.tn = _read_tn(token)
    elif kind == "repeats":
        if token.string[: token.start(kind)][-1:].isdigit():
            raise Refusal(f"“{clipped(token[kind])}” could multiply, which I do not. To repeat a roll, write 3x 6k3.")
        _refuse_repeat(line.repeats, "a repeat")
        line.repeats = _bounded_number(re.sub("[^0-9]", "", token[kind]), "Repeats", MOST_REPEATS)
        if not line.repeats:
            raise Refusal(f"“{clipped(token[kind])}” rolls nothing. Repeat a roll from 1 to {MOST_REPEATS} times.")
    elif kind == "versus":
        _refuse_repeat(line.sides[1:] or None, "an opponent")
        line.sides.append(Side())
    elif token[kind] == "v" and kind == "word" and token.start():
        raise Refusal("“v” could be vs or void, so I rolled nothing. Write it out, as in 6k3 vs 5k3 or 6k3 void.")
    else:
        _read_detail(side, kind, token[kind])


def _read_tn(token: re.Match[str]) -> int:
    """The TN, which may be a sum. `tn 20 +5` is refused, since the +5 may be meant for the roll."""
    typed, parts = token[0].strip(" ,"), _SIGNED.findall(token["tn"])
    is_doubtful = any(sign and before and not after for before, sign, after, _ in parts)
    if is_doubtful:
        glued = "".join(token["tn"].split())
        raise Refusal(
            f"“{clipped(typed)}” could change the target or the roll. For the target, write {clipped(glued)} with no "
            "space. For the roll, put the bonus straight after the dice."
        )
    if re.match(rf"{_SIGN}[0-9]*d[0-9%]", token.string[token.end() :]):
        raise Refusal(f"I cannot add dice to “{clipped(typed)}”. To add them to the roll, put them before it.")
    target = sum(_sign(sign) * int(digits) for _, sign, _, digits in parts)
    if target < 0:
        raise Refusal(f"“{clipped(typed)}” comes to less than 0. Use a higher target.")
    return _bounded_number(str(target), "A TN or DC")


def _read_pool(side: Side, token: re.Match[str]) -> None:
    rolled, kept = int(token["rolled"]), int(token["kept"])
    if rolled > MOST_ROLLED or kept > MOST_ROLLED:
        raise Refusal(_TOO_MANY_DICE)
    if token["sign"]:
        sign = _sign(token["sign"])
        side.added.append(Modifier("", sign * rolled, sign * kept))
    else:
        _set_pool(side, rolled, kept)
    if token["after_pool"]:
        suffixes = read_suffixes(token["after_pool"], rolled, 10)
        if suffixes.reroll:
            side.flags.add("emphasis")
        elif suffixes.explode == "e":
            # Some rollers use an e for an emphasis.
            side.added.append(Modifier("e read as exploding. To reroll 1s, type emphasis"))


def _set_pool(side: Side, rolled: int, kept: int) -> None:
    if side.pool:
        raise Refusal("That has two pools. Add one with a +, as in 6k3 +1k0, or oppose them, as in 6k3 vs 5k3.")
    if not rolled or not kept:
        raise Refusal("Roll at least one die and keep at least one, as in 1k1.")
    side.pool = rolled, kept


def _is_roll_and_keep(count: int, suffixes: Suffixes) -> bool:
    """Whether some d10s are an L5R pool: they keep the highest, or they all count and explode.

    The second case excludes `x`, which may mean multiplying, and more than ten dice, which the Ten Dice Rule would cut.
    """
    return suffixes.keep > 0 or (not suffixes.keep and suffixes.explode[:1] not in ("", "x") and count <= MOST_DICE)


def _read_dice(side: Side, token: re.Match[str]) -> None:
    typed = token["dice"].strip()
    if side.dice and not token["dice_sign"]:
        raise _not_understood(typed, token.string[: token.start()])
    if side.dice and re.match(r"[+-][0-9]+ d", typed):
        raise Refusal(
            f"“{clipped(typed)}” could be more dice, or a bonus and another roll. For dice, take out the space."
        )
    count = _bounded_number(token["count"] or "1", "The dice in a roll", MOST_ROLLED)
    sides = 100 if token["sides"] == "%" else _bounded_number(token["sides"], "A die's sides", MOST_SIDES)
    suffixes = read_suffixes(token["after_dice"], count, sides)
    if sides == 10 and not token["dice_sign"] and _is_roll_and_keep(count, suffixes):
        _set_pool(side, count, _bounded_number(str(suffixes.keep or count), "The dice in a roll", MOST_ROLLED))
        if suffixes.reroll:
            side.flags.add("emphasis")
        if not suffixes.explode:
            side.added.append(Modifier("no ! typed", no_explosions=True))
    elif extra := suffixes.explode or suffixes.reroll:
        raise Refusal(
            f"I did not understand “{clipped(extra)}” in “{clipped(typed)}”. Only roll-and-keep dice explode or "
            "reroll, as in 6k3 or 6d10!!kh3."
        )
    elif abs(suffixes.keep) > count:
        raise Refusal(f"“{clipped(typed)}” keeps more dice than it rolls. Keep at most {count}.")
    else:
        side.dice.append(Term(_sign(token["dice_sign"]) * count, sides, suffixes.keep))


def _read_bare_r(side: Side, text: str) -> None:
    """Read `r1` as Raises after a skill. Refuse it after dice, where other rollers read it as “reroll 1s”."""
    number = text[1:].strip()
    if side.dice:
        raise Refusal(f"I did not understand “{clipped(text)}”. Only roll-and-keep dice reroll, as in 6k3 emphasis.")
    if side.pool:
        raise Refusal(
            f"“{clipped(text)}” rerolls dice on other rollers, so I rolled nothing. For Raises, write "
            f"r:{clipped(number, 4)}. To reroll 1s once, write emphasis."
        )
    _read_detail(side, "raises", number)


def _read_detail(side: Side, kind: str, text: str) -> None:
    match kind:
        case "bare_r":
            _read_bare_r(side, text)
        case "advantage":
            _refuse_repeat(side.advantage, "advantage or disadvantage")
            side.advantage = 1 if text.startswith("adv") else -1
        case "flat":
            side.flat = _bounded_number(str(side.flat + _bounded_number(text, "A bonus")), "A bonus")
        case "raises" | "raises_before":
            _refuse_repeat(side.raises, "Raises")
            side.raises = _bounded_number(text, "Raises are limited by the Void Ring, so they", TOP_RANK)
        case "free" | "free_before":
            _refuse_repeat(side.free, "Free Raises")
            side.free = _bounded_number(text, "Free Raises", 2 * TOP_RANK)
        case "effect":
            _refuse_repeat(side.effect, "Free Raises for an effect")
            side.effect = _bounded_number(text, "Free Raises", 2 * TOP_RANK)
        case "flag":
            side.flags.add("emphasis" if text == "emph" else text)
        case "switch":
            side.switches.append(Switch(text))
        case "about" | "trait":
            _refuse_repeat(getattr(side, kind), "an emphasis" if kind == "about" else "a Trait")
            setattr(side, kind, text.strip())
        case _:
            side.words.append(text)


def _finish_side(side: Side) -> None:
    """Refuse a side that makes no sense, read a lone `void` as a Trait roll, and apply advantage to the d20."""
    if side.words and side.words[-1] in _NEEDS_A_NUMBER:
        raise _leftover_refusal("", side)
    if not (side.pool or side.dice or side.words):
        if side.about and "void" not in side.flags:
            raise _not_understood(f"({side.about})")
        if "void" not in side.flags:
            raise Refusal(f"Say what to roll. {EXAMPLES}")
        side.flags.remove("void")
        side.words.append("void")
    if (side.pool or side.dice) and (side.words or side.about or side.trait or side.switches):
        raise _not_understood(" ".join([*side.words, side.about, side.trait, *side.switches]).strip())
    _check_skill_comes_first(side)
    if side.pool and side.dice:
        raise Refusal("A roll cannot mix roll-and-keep with other dice. Roll them one at a time.")
    if side.advantage and not side.words:
        if not side.dice or side.dice[0] != Term(1, D20):
            raise Refusal("Advantage and disadvantage are for a roll that starts with one d20, as in 1d20+5 adv.")
        side.dice[0] = d20_term(side.advantage)
    if side.dice:
        _check_dice(side)
    elif side.added:
        rolled, kept = side.pool or (0, 0)
        if max(rolled + sum(m.rolled for m in side.added), kept + sum(m.kept for m in side.added)) > MOST_ROLLED:
            raise Refusal(_TOO_MANY_DICE)


def _check_skill_comes_first(side: Side) -> None:
    if side.trait and side.trait not in TRAIT_NAMES and " ".join(side.words) in TRAIT_NAMES:
        raise Refusal(f"Put the skill before its Trait, as in {clipped(side.trait)}/{' '.join(side.words)}.")


def d20_term(advantage: int | None) -> Term:
    return Term(2, D20, advantage) if advantage else Term(1, D20)


def check_no_l5r_words(side: Side) -> None:
    if side.added or side.flags or side.raises or side.free or side.effect:
        raise Refusal("Raises, Void, emphasis and unskilled belong to roll-and-keep, such as 6k3. Leave them out here.")


def _check_dice(side: Side) -> None:
    check_no_l5r_words(side)
    if any(not term.number or term.sides < 2 for term in side.dice):
        raise Refusal("Roll at least one die, of at least two sides, as in 1d20.")
    if sum(abs(term.number) for term in side.dice) > MOST_ROLLED:
        raise Refusal(_TOO_MANY_DICE)
