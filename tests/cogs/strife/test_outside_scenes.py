"""Stress Dice on rolls that no scene holds, and one character in several scenes."""

import pytest

from tests.cogs.strife.openings import CHOICE, seated, started
from tests.secrecy import assert_indistinguishable

ROLL = 'ann> /roll dice:"courtier tn 15"'
DEBATE = """
gm@screen> /debate start topic:Tolls
gm@screen> /debate faction name:East intent:Lower members:Ada
gm@screen> /debate faction name:West intent:Higher members:Cy
gm@screen> /debate begin
"""


@pytest.mark.parametrize(
    ("opening", "has_stress"),
    [
        (seated(), False),
        (seated(ada="strife 1"), True),
        (seated(ada="passion poetry 2"), True),
        (started("Bo vs Cy") + "gm@screen> /strife end\n", True),
        (seated() + "gm> /table settings name:stress_dice value:on\n", True),
        (seated(ada="strife 1") + "gm> /table settings name:stress_dice value:off\n", False),
    ],
    ids=["plain", "strife", "passion", "after a scene", "on", "off"],
)
async def test_a_roll_has_stress_dice_once_strife_is_in_play(stage, opening, has_stress):
    await stage.play(f"{opening}! dice 6\n{ROLL}\n?{'' if has_stress else '!'} ann: Stress Die\n? table: Success")


async def test_a_technique_and_a_contest_against_typed_dice_have_them_too(stage):
    await stage.play(f"""{seated(ada="anxiety etiquette 2, path doji apologist")}! dice 9
        ann> /technique name:"Doji Apologist" target:Bo
        ? table: Ada smooths over Bo's Minor Breach
        ? ann: Strife 2 Anxiety
        ! dice 9, 5, 4, 4, 2, 1, 5, 5, 5
        ann> /roll dice:"courtier vs 3k3"
        ann@dm> [Highest]
        ? table: Ada wins
        ? ann: Strife 3""")


async def test_a_debate_that_stands_alone_has_them_too(stage):
    await stage.play(f"""{seated(ada="strife 1, perform: oratory 3, keep highest")}{DEBATE}{CHOICE}
        gm@screen> /debate declare action:pass
        ann> /debate declare action:speech
        ? ann: Strife 2 Stress Dice""")


async def test_a_roll_for_the_gms_eyes_shows_the_player_no_dice(stage):
    await stage.play(f"""{seated(ada="strife 1")}{CHOICE}{ROLL} show:gm
        ? screen: Ada 18
        ? ann: Only the GM
        ?! ann: 18""")


async def test_the_table_cannot_tell_whose_roll_had_stress_dice():
    def scene(stats):
        return f"{seated(ada=stats)}! dice 6\n{ROLL}"

    await assert_indistinguishable(scene(""), scene("anxiety courtier 2"), to=["bob", "table"], probes=["bob> /hand"])


async def test_a_private_roll_that_waits_for_its_dice_is_nobody_elses_business():
    def scene(faces):
        return f"{seated(ada='strife 1')}! dice {faces}\n{ROLL} show:both"

    probes = ["bob> /table status", "bob> /hand", "bob> /table recap"]
    await assert_indistinguishable(scene("6"), scene("9, 5, 4"), to=["bob", "table"], probes=probes)


TWO_ROOMS = f"""{seated()}! thread garden
! thread hall
gm@garden> /strife start sides:"Ada vs Cy" topic:Garden
gm@hall> /strife start sides:"Ada vs Bo" topic:Hall
"""


async def test_strife_and_void_are_one_pool_and_a_stance_counts_only_in_its_own_scene(stage):
    await stage.play(f"""{TWO_ROOMS}! dice 9
        ann@garden> /strife stance stance:void
        bob@hall> /strife incite
        ? dm:ann: Ada Strife 3
        gm@garden> /strife incite
        ? dm:ann: Ada Strife 3 ignored 3
        ann@hall> /strife incite void:true
        ? hall: Ada incites Bo 36
        ann@garden> [My turn]
        ? ann: Ada Strife 3 2 Void Points
        gm@hall> /gm undo
        ann@garden> /hand
        ? ann: Ada Strife 3 3 Void Points""")


async def test_a_roll_belongs_to_the_scene_of_the_room_that_it_is_typed_in(stage):
    await stage.play(f"""{TWO_ROOMS}! dice 6
        ann@garden> /strife stance stance:void
        ann@hall> /roll dice:courtier
        ? hall: Ada rolls Courtier 18
        ann> /roll dice:courtier
        ? table: Ada rolls Courtier 18
        ann@garden> /roll dice:courtier
        ? garden: Ada rolls Courtier 27""")


async def test_dice_that_wait_in_one_room_hold_up_no_other_and_a_rooms_scene_ends_alone(stage):
    await stage.play(f"""{TWO_ROOMS}{CHOICE}ann@garden> /strife incite
        ann@hall> /strife pass
        ? hall: Ada passes
        gm@hall> /gm scene
        ? hall: The scene ends Hall
        ann@garden> /strife keep dice:highest
        ? garden: Ada incites Cy 18""")


async def test_a_duel_is_appointed_in_its_scenes_room(stage):
    await stage.play(f"""{TWO_ROOMS}gm@garden> /strife unmask way:escalate
        ann@garden> /strife duel
        ! dice 2, 2, 2, 2, 2, 2, 2, 9
        gm@garden> /strife duel
        gm@screen> /strife duel place:pier
        gm@screen> /duel begin
        ? garden: Ada and Cy face each other""")


@pytest.mark.parametrize(("show", "place"), [("", "garden"), ("show:everyone", "table")])
async def test_a_roll_that_waits_for_its_dice_is_shown_where_any_other_would_be(stage, show, place):
    await stage.play(f"""{seated(ada="strife 1")}! thread garden
        {CHOICE}ann@garden> /roll dice:courtier {show}
        ann@garden> [Highest]
        ? {place}: Ada rolls 18""")


@pytest.mark.parametrize("room", ["table", "hall"])
async def test_unmasking_in_a_fight_does_not_reach_another_rooms_duel(stage, room):
    await stage.play(f"""{seated()}! thread garden
        ! thread hall
        gm@garden> /duel start duellists:"Ada vs Cy"
        gm@{room}> /strife start sides:"Ada vs Bo" combat:true
        ann@{room}> /strife unmask combat:true
        ? {room}: Ada Unmasks""")


async def test_autocomplete_offers_the_rooms_own_targets_and_sides(stage):
    await stage.play(TWO_ROOMS)
    assert await stage.complete("ann@hall", "/strife incite", "target", "") == [("Bo", "Bo")]
    assert [label for label, _ in await stage.complete("gm@hall", "/strife duel", "winner", "")] == [
        "Ada",
        "Bo",
        "nobody",
    ]


async def test_an_apology_can_give_back_the_breach_that_cost_a_rank(stage):
    await stage.play(f"""{seated(ada="path doji apologist")}! dice 9
        gm> /strife breach character:Bo
        ann> /technique name:apologist target:Bo
        gm@screen> [Give back 0.2]
        ? bob: is at 5.0""")


@pytest.mark.parametrize(
    "spending",
    [
        'ann> /roll dice:"courtier void"',
        'bob> /roll dice:"courtier vs etiquette" target:Ada',
        DEBATE.replace("Ada", "Bo")
        + "bob> /debate declare action:pass\ngm@screen> /debate declare action:technique technique:doji4 target:Ada",
    ],
    ids=["on a roll", "in defence", "against a debater"],
)
async def test_a_void_point_spent_where_nobody_counts_rounds_does_not_bar_the_next(stage, spending):
    await stage.play(f"""{seated(ada="void 3, void defence always", cy="doji courtier 4")}
        {spending}
        ? ann: Void Point
        ann> /character set stats:"strife 1"
        ann> /roll dice:"courtier void"
        ?! ann: already spent
    """)
