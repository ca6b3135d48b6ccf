from contextlib import suppress
from itertools import product
from random import Random
from time import process_time

import pytest

from bot.engine.chance import Chance
from bot.engine.refusal import Refusal
from bot.rules.l5r import plans, typed_odds
from bot.rules.l5r.dice import Pool
from bot.rules.l5r.notation import read
from bot.rules.l5r.results import roll_line
from bot.rules.l5r.sums import Sum, Term
from bot.rules.l5r.typed_plans import sheet_attempt, typed_plan
from bot.ui.presenting import word_event
from tests.bot.rules.l5r.samurai import showing, who

OTHER_SPELLINGS = [
    *["5d10!!kh3", "5d10e10k3", "5d10k3!", "5d10k3e", "5d10 ie10 k3", "5d10x10k3", "5d10k3x>=10", "5d10!!dl2"],
    *["5k3!", "5k3e", "5k3e10"],
]
COURTIER = "courtier 3 (gossip), lore: law 2, lore: void 1, perform: oratory 2, meditation 1, falconry 2 (perception)"


@pytest.mark.parametrize(
    ("typed", "pool", "tn"),
    [
        ("6k3", Pool(6, 3), None),
        (" 6 K 3 ", Pool(6, 3), None),
        ("６ｋ３−2", Pool(6, 3, -2), None),
        ("7k4+10", Pool(7, 4, 10), None),
        ("6k3 +1k0", Pool(7, 3), None),
        ("6k4 -3k0", Pool(3, 3), None),
        ("6k3+1k1+5-2", Pool(7, 4, 3), None),
        ("5d10!k3", Pool(5, 3), None),
        ("5d10kh3", Pool(5, 3, explodes=False), None),
        *((typed, Pool(5, 3), None) for typed in OTHER_SPELLINGS),
        ("5d10!", Pool(5, 5), None),
        ("5d10ro1!!kh3", Pool(5, 3, emphasis=True), None),
        ("5k3ro1", Pool(5, 3, emphasis=True), None),
        ("6k3+-2", Pool(6, 3, -2), None),
        ("6k3 - -2", Pool(6, 3, 2), None),
        ("6k3 tn 20+5", Pool(6, 3), 25),
        ("6k3+1 vs 20 + 10 - 5", Pool(6, 3, 1), 25),
        ("6k3 tn 20+1k0", Pool(7, 3), 20),
        ("6k3 +2 raises tn 10", Pool(6, 3), 20),
        ("6k3 tn 10+2 raises", Pool(6, 3), 20),
        ("6k3 tn 20 +1 free raise", Pool(6, 3), 15),
        ("6k3+5 raises:2 tn 10", Pool(6, 3, 5), 20),
        ("6k3+5 free raises 2 tn 20", Pool(6, 3, 5), 10),
        ("6k3+12 raises 1 tn 10", Pool(6, 3, 12), 15),
        ("6k3 TN20", Pool(6, 3), 20),
        ("6k3tn:20", Pool(6, 3), 20),
        ("6k3 vs 20", Pool(6, 3), 20),
        ("6k3 vs. TN 20", Pool(6, 3), 20),
        ("tn=20, 6k3", Pool(6, 3), 20),
        ("6k3 tn20 raises:2", Pool(6, 3), 30),
        ("6k3 vs 20 r:2", Pool(6, 3), 30),
        ("6k3 vs 20 2 raises 1 free raise", Pool(6, 3), 25),
        ("6k3 tn 10 free:3", Pool(6, 3), 5),
        ("6k3 tn 20 free:3 effect:2", Pool(6, 3), 15),
        ("6k3 tn 3", Pool(6, 3), 5),
        ("3k3 unskilled", Pool(3, 3, explodes=False), None),
        ("3k3 unskilled void", Pool(4, 3), None),
        ("6k3 Emphasis VOID", Pool(7, 4, emphasis=True), None),
        ("6k3 # 2k2 tn 40", Pool(6, 3), None),
        ("100k100", Pool(10, 10, 360), None),
    ],
)
def test_the_notations_that_players_know_are_read(typed, pool, tn):
    result = roll_line(showing(), read(typed), "ann")
    assert (result.sides[0].roll.pool, result.tn) == (pool, tn)


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("1D20", 12),
        ("d20 + 7 dc 15", 19),
        ("2d20-1d4-1", 11),
        ("2d20kh1+-2", 10),
        ("2d20kh", 12),
        ("2d20kl1", 3),
        ("d20+1 adv", 13),
        ("d20adv+1", 13),
        ("1d20 dc 10 with disadvantage", 3),
        ("3d12k2", 15),
        ("3d12d1", 15),
        ("3d12dh1", 6),
        ("d%", 12),
    ],
)
def test_ordinary_dice_are_added_up(typed, total):
    assert roll_line(showing(12, 3, 3), read(typed), "ann").sides[0].total == total


@pytest.mark.parametrize(
    ("typed", "face", "degrees"),
    [
        ("1d20+8 dc 15", 12, 2),
        ("1d20 dc 10+5", 15, 1),
        ("1d20 dc 15", 10, -1),
        ("1d20 dc 15", 9, -2),
        ("1d20 dc 25", 20, 1),
        ("2d20 dc 15", 12, None),
    ],
)
def test_a_d20_check_against_a_dc_has_degrees(typed, face, degrees):
    assert roll_line(showing(face, face), read(typed), "ann").degrees == degrees


@pytest.mark.parametrize("typed", ["3x d6", "3xd6", "3#d6 # luck", "d6 x3", "3 times d6", "d6 repeat 3"])
def test_a_repeat_rolls_afresh_each_time(typed):
    assert [each.sides[0].total for each in roll_line(showing(1, 2, 3), read(typed), "ann").results] == [1, 2, 3]


@pytest.mark.parametrize("term", [Term(4, 6, 3), Term(3, 4, -2), Term(-3, 6, 1), Term(-2, 8, -1)], ids=str)
def test_the_odds_of_kept_dice_match_a_count_of_every_roll(term):
    rolls = product(range(1, term.sides + 1), repeat=abs(term.number))
    kept = [sum(sorted(faces, reverse=term.keep > 0)[: term.kept]) for faces in rolls]
    totals = [(total if term.number > 0 else -total) + extra for total in kept for extra in (1, 2, 3)]
    targets = list(range(-10, 23))
    expected = [sum(total >= target for total in totals) / len(totals) for target in targets]
    assert Sum((term, Term(1, 3))).chances(targets) == pytest.approx(expected)


def test_the_odds_of_a_check_count_the_degree_that_a_natural_20_adds():
    assert Sum((Term(1, 20),)).chances_of_success([20, 25, 26]) == pytest.approx([0.05, 0.05, 0])


def test_odds_that_would_take_long_are_refused():
    with pytest.raises(Refusal, match="too long"):
        typed_odds.of_typed_roll(read("100d100kh50"))


@pytest.mark.parametrize("piece", ["!", " e", "k1", "+1", " + ", "d6", "tn1+", "1", "x", "ro1", "- "])
def test_the_longest_lines_are_read_or_refused_quickly(piece):
    began = process_time()
    for opening in ("", "5d10", "6k3 tn 1"):
        with suppress(Refusal):
            read((opening + piece * 400)[:399] + "?")
    assert process_time() - began < 0.2


def test_each_raise_called_in_a_contest_takes_five_and_each_free_raise_adds_five():
    result = roll_line(showing(9, 3), read("1k1 r:2 vs 1k1 free:1"), "ann")
    assert ([side.total for side in result.sides], result.succeeded) == ([-1, 8], False)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("6k", "how many dice to keep"),
        ("0k0", "at least one die"),
        ("3k0", "at least one die"),
        ("0d20", "at least one die"),
        ("1d1", "two sides"),
        ("999k999", "at most 100 dice"),
        ("90k3+20k0", "at most 100 dice"),
        ("60d6+60d6", "at most 100 dice"),
        ("1d1000", "at most 100"),
        ("6k3 banana", "did not understand “banana”"),
        ("6k3 10", "did not understand “10”"),
        ("6k3+", "did not understand “\\+”"),
        ("6k3.5", "did not understand"),
        ("6k3k2", "did not understand"),
        ("1d20 1d6", "did not understand"),
        ("6k3 5k3", "two pools"),
        ("6k3 v 20", "could be vs or void"),
        ("courtier v vs 5k3", "could be vs or void"),
        ("6k3 +1d6", "cannot mix"),
        ("6k3 * 2 tn 20", "did not understand “\\* 2” after “6k3”"),
        ("6k3r1", "“r1” rerolls dice on other rollers"),
        ("5d10!k3 r2", "write r:2"),
        ("4d6r1", "did not understand “r1”"),
        ("6k3 tn 20 +5", "the target or the roll"),
        ("1d20 dc 15+1d4", "cannot add dice"),
        ("6k3 tn 5-10", "less than 0"),
        ("6k3 -2 raises", "did not understand"),
        ("5d10e9k3", "did not understand “e9”"),
        ("6k3 tn 5x3", "“x3” could multiply"),
        ("1d20+5x2", "“x2” could multiply"),
        ("(6k3)+5", r"did not understand “\(6k3\)”"),
        ("6d10rr1kh3", "did not understand “rr”"),
        ("d20+5 d20", "could be more dice"),
        ("awareness/courtier", "as in courtier/awareness"),
        ("3d6x10", "do not multiply"),
        ("1d10x10", "Only roll-and-keep"),
        ("3d6!", "“!” in “3d6!”"),
        ("5d10>7", "did not understand “>7”"),
        ("2d20kh3", "more dice than it rolls"),
        ("2d6d2", "nothing to add up"),
        ("4d6k3k2", "did not understand “k2”"),
        ("6k3 adv", "one d20"),
        ("d20 adv dis", "twice"),
        ("11x d6", "at most 10"),
        ("3x 40d6", "counting its repeats"),
        ("0x d6", "rolls nothing"),
        ("2x courtier", "made once"),
        ("6k3 effect:1", "Only Free Raises"),
        ("6k3 r:11", "Void Ring"),
        ("6k3 r:-1", "whole number"),
        ("6k3 tn", "whole number"),
        ("6k3 tn 10 tn 20", "twice"),
        ("6k3 tn 1000", "at most 999"),
        ("6k3 vs", "Say what to roll"),
        ("6k3 vs 5k3 tn 20", "no TN"),
        ("6k3 vs 5k3 vs 4k2", "twice"),
        ("6k3 vs 1d20", "same kind"),
        ("1d20 void", "belong to roll-and-keep"),
        ("3k3 unskilled r:1", "allows no Raises"),
        ("3k3 unskilled emphasis", "cannot have an emphasis"),
        ("# only a label", "Say what to roll"),
        ("6k3 #" + "x" * 201, "at most 200"),
        ("9" * 5000, "at most 400"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_dice_are_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        roll_line(showing(), read(typed), "ann")


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("Courtier", "Courtier/Awareness"),
        ("court", "Courtier/Awareness"),
        ("courtier (manipulation) / wil", "Courtier (Manipulation)/Willpower"),
        ("courtier rhetoric", "Courtier (Rhetoric)/Awareness"),
        ("courtier intelligence", "Courtier/Intelligence"),
        ("courtier emphasis", "Courtier (Gossip)/Awareness"),
        ("lore law", "Lore: Law/Intelligence"),
        ("law", "Lore: Law/Intelligence"),
        ("lore: void", "Lore: Void/Intelligence"),
        ("lore: heraldry", "Lore: Heraldry/Intelligence"),
        ("lore: clan", "Lore: Clan/Intelligence"),
        ("perform", "Perform: Oratory/Awareness"),
        ("meditation (void recovery)/void void", "Meditation (Void Recovery)/Void"),
        ("falconry", "Falconry/Perception"),
        ("juggling/agility", "Juggling/Agility"),
        ("etiquette", "Etiquette/Awareness"),
        ("courtier (intelligence)", "Courtier/Intelligence"),
        ("courtier: gossip", "Courtier (Gossip)/Awareness"),
        ("perform (song)", "Perform: Song/Awareness"),
        ("lore (void)", "Lore: Void/Intelligence"),
        ("void ring", "Void"),
        ("awa", "Awareness"),
        ("void", "Void"),
    ],
)
def test_a_skill_or_trait_is_found_as_players_type_it(typed, label):
    roller = who(COURTIER)
    assert plans.plan(roller, sheet_attempt(roller, read(typed).sides[0], contested=False)).label == label


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("cortier", "Did you mean Courtier"),
        ("lore: histroy", "Did you mean Lore: History"),
        ("awarness", "Did you mean Awareness"),
        ("courtier banana", "not “banana”"),
        ("courtier (gosip)", "Did you mean Gossip"),
        ("courtier/luck", "no Trait"),
        *((f"courtier ({inside})", "Brackets name an emphasis") for inside in ("+1k0", "2 raises", "void")),
        ("earth ring", "Earth is a Ring"),
        ("juggling", "add its Trait"),
        ("lore", "could be Lore: Law or Lore: Void"),
        ("meditation emphasis", "Name the emphasis"),
        ("courtier adv", "for a d20"),
        ("courtier unskilled", "sheet says"),
    ],
)
def test_a_doubtful_skill_is_questioned(typed, reason):
    with pytest.raises(Refusal, match=reason):
        sheet_attempt(who(COURTIER), read(typed).sides[0], contested=False)


def test_any_line_is_rolled_and_worded_or_else_refused():
    random, roller, rolled = Random(3), who(COURTIER), 0
    dice = "6k3 6k3 1d20 k d 0 1 10 99 + - +1k0 -9k9 +5 tn vs r: r2 free1 void unskilled emphasis"
    dice += " kh kl1 dl1 !! e e10 x x2 2x ro1 adv dis % raises dc +2d6 5d10 4d6"
    junk = "courtier lore: law lie ( ) / awa # ! : , . ² ٣ İ ß 🎲 \\ @ tn20"
    pieces = [*dice.split(), *junk.split(), " ", "\n"]
    for count in range(12_000):
        typed = random.choice(["", " "]).join(random.choices(pieces, k=random.randint(0, 5)))
        try:
            line = read(random.choice(["", "6k3 ", "d6 ", "courtier "]) + typed)
            if line.needs_sheet:
                for side in line.sides:
                    if side.words:
                        plans.plan(roller, sheet_attempt(roller, side, contested=False), extra=side.modifiers)
                continue
            assert word_event(roll_line(Chance(random), line, "ann")).text
            assert line.sides[0].dice or 1 <= typed_plan(line.sides[0]).pool.rolled <= 10
            if not count % 10:
                assert all(0 <= row.chance <= 1 for row in typed_odds.of_typed_roll(line).rows)
            rolled += 1
        except Refusal as refusal:
            assert str(refusal).endswith((".", "?"))  # noqa: PT017
    assert rolled > 1000
