from random import Random

import pytest
from pydantic import ValidationError

from bot.engine.refusal import Refusal
from bot.rules.l5r.foundry import Foundry
from bot.rules.l5r.imported_sheet import NO_BONUS
from bot.rules.l5r.openningia import OpenNingia
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Advantage
from bot.rules.l5r.traits import Trait
from tests.bot.rules.l5r.saves import foundry_actor, item, openningia_save


def test_each_reader_knows_its_own_files_alone():
    files = (foundry_actor(), openningia_save(), {"name": "x"})
    assert [Foundry().recognises(file) for file in files] == [True, False, False]
    assert [OpenNingia().recognises(file) for file in files] == [False, True, False]


def test_a_foundry_character_is_read_with_old_and_new_spellings_of_its_numbers():
    reading = Foundry().read(foundry_actor())
    shown = dict(reading.sheet.full_description())
    assert (shown["Earth 2"], shown["Water 2"]) == ("Stamina 2, Willpower 3", "Strength 2, Perception 3")
    assert shown["Standing"] == "Honor 5.5, Glory 2.0, Status 1.2, Insight Rank 2"
    assert shown["Skills"] == (
        "Intimidation 1 (Control, Willpower), Investigation 4 (Notice, Search, Interrogation), Lore: Law 2"
    )
    assert (shown["School"], shown["Advantages"]) == ("Kitsuki Investigator 2", "Ally 3 (Doji Rei)")
    assert (reading.sheet.weakness, reading.sheet.void, reading.sheet.ring("Air")) == (4, 3, 2)
    assert [skipped.partition(" (")[0] for skipped in reading.skipped] == ["Advantage: Blackmail", "Weapon: Jitte"]


def test_foundry_offers_the_family_and_school_bonuses_without_insisting():
    reading = Foundry().read(foundry_actor())
    assert [question.required for question in reading.questions] == [False, False]
    Foundry().complete(reading.sheet, {"family": "Awareness", "school": NO_BONUS})
    assert reading.sheet.trait(Trait.AWARENESS) == 4


def test_a_foundry_creature_has_no_void_and_the_default_standing():
    actor = foundry_actor() | {"type": "npc"}
    actor["system"] = {"traits": actor["system"]["traits"], "rings": {"void": {"rank": 0}}}
    reading = Foundry().read(actor)
    assert (reading.sheet.void, reading.sheet.honor, reading.questions) == (0, 50, ())
    assert "defaults" in reading.advice


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"_stats": {"systemId": "dnd5e"}}, "dnd5e"),
        ({"items": [item("skill", "Courtier", rank="three")]}, "Courtier”, rank"),
        ({"items": [item("skill", "Courtier", rank=1)] * 201}, "at most 200"),
    ],
)
def test_a_foundry_file_is_refused_with_its_fault(change, reason):
    with pytest.raises(Refusal, match=reason):
        Foundry().read(foundry_actor() | change)


def test_an_empty_trait_is_a_fault_and_never_a_zero():
    actor = foundry_actor()
    actor["system"]["traits"]["sta"] = None
    with pytest.raises(ValidationError, match=r"system\.traits\.sta"):
        Foundry().read(actor)


def test_a_foundry_item_is_not_taken_for_a_character():
    with pytest.raises(Refusal, match="not an actor"):
        Foundry().read(item("skill", "Courtier") | {"_stats": {"systemId": "l5r4"}})


def test_an_openningia_save_is_added_up_from_its_purchases_and_the_three_answers():
    reading = OpenNingia().read(openningia_save())
    keys = [question.key for question in reading.questions if question.required]
    OpenNingia().complete(reading.sheet, dict(zip(keys, ["Awareness", "Intelligence", "2,5"], strict=True)))
    made, shown = reading.sheet, dict(reading.sheet.full_description())
    assert reading.name == "Shosuro Ume"
    assert [made.trait(trait) for trait in Trait] == [2, 2, 2, 4, 2, 3, 2, 3, 3]
    assert shown["Standing"] == "Honor 1.8, Glory 2.2, Status 1.0, Insight Rank 2"
    assert shown["Skills"] == "Courtier 2 (Gossip, Rhetoric), Lore: Underworld 1, Perform: Song 1, Sleight of Hand 1"
    assert (shown["School"], made.weakness) == ("Bayushi Courtier 2", 4)
    assert made.holds(Advantage.BLACKMAIL, "Goro")
    assert reading.skipped == ["Kata: A form with the fan"]


@pytest.mark.parametrize("answer", ["", "high", "65", "-1", "6.55", "nan"])
def test_a_starting_honor_that_is_no_honor_is_refused(answer):
    reading = OpenNingia().read(openningia_save())
    with pytest.raises(Refusal, match=r"0\.0 to 10\.0"):
        OpenNingia().complete(reading.sheet, {reading.questions[-1].key: answer})


def places(node):
    for key, child in enumerate(node) if isinstance(node, list) else node.items():
        yield node, key
        if isinstance(child, list | dict):
            yield from places(child)


@pytest.mark.parametrize(("reader", "make"), [(Foundry(), foundry_actor), (OpenNingia(), openningia_save)])
def test_a_damaged_file_gives_a_valid_sheet_or_a_fault_and_never_a_crash(reader, make):
    random, read = Random(5), 0
    for _ in range(400):
        file = make()
        node, key = random.choice(list(places(file)))
        node[key] = random.choice([None, "", " ", ":", "()", "x" * 300, -1, 99, 1.5, float("nan"), True, [], {}, [{}]])
        try:
            reading = reader.read(file)
        except (Refusal, ValidationError):
            continue
        assert L5RSheet.load(reading.sheet.dump()).describe() == reading.sheet.describe()
        read += 1
    assert read > 30
