"""Reading a bonus in each game's terms, and which rolls it counts for."""

from random import Random

import pytest

from bot.engine import roster
from bot.engine.bonuses import Bonus, BonusTerms, rewards_spent
from bot.engine.refusal import Refusal
from bot.rules.parley.sheet import MutantSheet

POOLS = BonusTerms("+1k0", has_pools=True)
COUNTERS = BonusTerms("counter", unit="counter", lowest=1, highest=20)


@pytest.mark.parametrize(
    ("terms", "typed", "amount"),
    [
        (POOLS, "+1k0", "+1k0"),
        (POOLS, "1K1 + 5", "+1k1 +5"),
        (POOLS, "−1k0", "-1k0"),
        (POOLS, "free raise", "+1 Free Raise"),
        (POOLS, "+0k1 and 2 Free Raises", "+0k1 +2 Free Raises"),
        (COUNTERS, "a counter", "+1 counter"),
        (COUNTERS, "+2", "+2 counters"),
        (BonusTerms(), "-2", "-2"),
    ],
)
def test_a_bonus_is_read_as_players_write_it(terms, typed, amount):
    assert terms.amount(terms.read("Luck", typed)) == amount


@pytest.mark.parametrize(
    ("terms", "typed", "reason"),
    [
        (POOLS, "", "cannot read"),
        (POOLS, "lots", "cannot read"),
        (POOLS, "+1k", "cannot read"),
        (POOLS, "+1.5", "cannot read"),
        (POOLS, "+" + "9" * 5000, "cannot read"),
        (POOLS, "+0k0", "comes to nothing"),
        (POOLS, "+11k0", "at most 10 dice"),
        (POOLS, "a counter", "does not fit"),
        (COUNTERS, "+1k0", "does not fit"),
        (COUNTERS, "-1", r"from \+1 to \+20"),
        (BonusTerms(), "free raise", "does not fit"),
    ],
)
def test_a_bonus_that_cannot_be_read_or_does_not_fit_is_refused(terms, typed, reason):
    with pytest.raises(Refusal, match=reason):
        terms.read("Luck", typed)


def test_any_bonus_reads_back_as_it_is_shown():
    random = Random(0)
    for _ in range(300):
        numbers = {part: random.randint(-3, 3) for part in ("rolled", "kept", "flat")}
        bonus = Bonus(name="Luck", free_raises=random.randint(0 if any(numbers.values()) else 1, 2), **numbers)
        assert POOLS.read("Luck", POOLS.amount(bonus)) == bonus


def sheet_with(*typed):
    sheet = MutantSheet()
    for line in typed:
        roster.apply_line(sheet, line)
    return sheet


def counting(sheet, *subjects):
    return [(bonus.name, bonus.flat) for bonus in sheet.bonuses_for(*subjects)]


def test_a_named_bonus_counts_only_for_what_it_is_on():
    sheet = sheet_with('bonus "Bar, 1st class" +2 on expertise or will, expertise: law 6, will 2, bonus Lucky +1')
    assert counting(sheet, "Expertise: Law") == [("Bar, 1st class", 2), ("Lucky", 1)]
    assert counting(sheet, "Persuasion") == [("Lucky", 1)]


def test_a_switch_starts_off_and_a_name_is_redefined_or_removed():
    line = 'bonus "Home crowd" +2 switch'
    assert counting(sheet_with(line)) == []
    assert counting(sheet_with(line, "bonus home on")) == [("Home crowd", 2)]
    assert counting(sheet_with(line, 'bonus "home crowd" +3')) == [("home crowd", 3)]
    assert sheet_with(line, 'no bonus "Home crowd"').bonuses == []


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('persuasion 3, bonus "Charm" +2 on persuason', "Did you mean Persuasion"),
        ('bonus "Charm"', "and then its size"),
        ('bonus "Charm" +2 on', "Say what it is on"),
        ('bonus "Charm" +1k0', "does not fit"),
        ("no bonus Charm", "no bonus called"),
        (", ".join(f'bonus "B{number}" +1' for number in range(26)), "at most 25"),
    ],
)
def test_a_bad_named_bonus_is_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        sheet_with(line)


def test_a_reward_is_used_once_and_only_by_a_roll_that_it_is_for():
    sheet = sheet_with("bonus Lucky +1")
    sheet.rewards = [Bonus(name="Speech", flat=2), Bonus(name="Clue", flat=3, subjects=("Insight",))]
    assert [reward.name for reward in rewards_spent(sheet.rewards, "Persuasion")] == ["Speech"]
    assert [bonus.name for bonus in sheet.take_bonuses("Persuasion")] == ["Lucky", "Speech"]
    assert [bonus.name for bonus in sheet.take_bonuses("Insight")] == ["Lucky", "Clue"]
    assert [bonus.name for bonus in sheet.take_bonuses("Insight")] == ["Lucky"]
