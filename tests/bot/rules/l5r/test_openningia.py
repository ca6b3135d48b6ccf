import pytest

from bot.rules.l5r.openningia import OpenNingia
from bot.rules.l5r.sheet_parts import Sphere
from tests.bot.rules.l5r.saves import openningia_save


def read(*perks, school=None):
    save = openningia_save() | {"glory": 0.5, "status": 0.5}
    save["advans"][0]["school"] = school or save["advans"][0]["school"]
    save["advans"] += [{"type": "perk", "perk": id_, "cost": cost, "extra": note} for id_, cost, note in perks]
    return OpenNingia().read(save)


def test_a_disadvantage_keeps_its_kind_whatever_its_id_leaves_out_and_however_long_its_note():
    reading = read(("cant_lie", -2, ""), ("soft_hearted", -2, "x" * 5000), ("allies", 3, ""), ("luck", 3, "3 a day"))
    flaws = reading.sheet.disadvantages
    assert [(flaws[name].points, flaws[name].sphere) for name in ("Can't Lie", "Soft-hearted")] == [
        (2, Sphere.MENTAL)
    ] * 2
    assert (reading.sheet.advantages["Ally"].points, reading.sheet.advantages["Luck"].people) == (3, ["3 a day"])
    assert any(part.startswith("The end of a note") for part in reading.skipped)


@pytest.mark.parametrize(
    ("perks", "school", "glory", "status"),
    [
        ([], None, 15, 15),
        ([("fame", 3, ""), ("social_disadvantage", -3, "")], None, 25, 5),
        ([], "dragon_togashi_tattooed_order", 5, 15),
        ([("fame", 3, "")], "brotherhood_four_temples_monk", 15, 15),
    ],
)
def test_glory_and_status_start_from_fame_a_monks_school_and_social_disadvantage(perks, school, glory, status):
    sheet = read(*perks, school=school).sheet
    assert (sheet.glory, sheet.status, sheet.clan, sheet.family) == (glory, status, "Scorpion", "Shosuro")


def test_a_disadvantage_taken_twice_has_the_points_of_both():
    flaw = read(("sworn_enemy", -3, "Goro"), ("sworn_enemy", -5, "Rei")).sheet.disadvantages["Sworn Enemy"]
    assert (flaw.points, flaw.people) == (8, ["Goro", "Rei"])
