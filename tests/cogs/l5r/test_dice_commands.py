import json
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import bot.rehearsal
from cogs.l5r.phrases import percent
from tests.bot.rules.l5r.saves import foundry_actor, openningia_save
from tests.secrecy import Typing, assert_indistinguishable
from tests.tables import last, refusal, text

SCENE = (Path(bot.rehearsal.__file__).parent / "scenes/dice.scene").read_text()


def seated(ai="courtier 3, awareness 3", bo="etiquette 1"):
    return f"""
        gm> /table open gm_channel:#screen
        ann> /character create game:l5r name:Ai stats:"{ai}"
        gm@screen> /character create game:l5r name:Bo stats:"{bo}"
        bob> /character create game:l5r name:Cy
    """


async def test_the_bundled_scene_plays_and_its_reroll_outlasts_a_restart(stage):
    await stage.play(SCENE.replace("ann> [Reroll]", "! restart\nann> [Reroll]"))
    assert "cowed" in text(stage.shown, "table")


async def test_dice_and_odds_answer_in_a_dm_a_thread_and_a_channel_with_no_table(stage):
    stage.server.add_thread("aside", "table")
    for place, to in (("ann", "table"), ("ann@dm", "dm:ann"), ("ann@aside", "aside")):
        (rolled, odds) = await stage.play(f"! dice 4\n{place}> /roll dice:6k3\n{place}> /odds dice:5k3 tn 20")
        assert (rolled.to, odds.to) == (to, to)
        assert "`6k3`: **12**" in rolled.text
        assert "71.8%" in odds.text
        assert Image.open(BytesIO(odds.files["odds.png"])).width == 700
        assert "71.8%" in odds.alt_texts["odds.png"]


async def test_bad_dice_are_refused_in_private(stage):
    for command in ("roll", "odds"):
        for typed, reason in (("6k", "keep"), ("0k0", "one die"), ("999k999", "100"), ("courtier", "at a table")):
            assert reason in await refusal(stage, f"ann> /{command} dice:{typed}")
    assert "no table" in await refusal(stage, "ann> /roll dice:6k3 show:gm")
    assert "from a sheet" in await refusal(stage, "ann> /roll dice:6k3 target:Bo")


async def test_a_label_stays_text_and_pings_nobody(stage):
    (shown,) = await stage.play(r'ann> /roll dice:"6k3 # @everyone <@1> **loud** \\"')
    assert not shown.pings
    assert "@everyone" not in shown.text
    assert r"\<@1> \*\*loud\*\* \\*" in shown.text


async def test_endless_explosions_and_the_longest_results_each_fit_one_message(stage):
    for typed in ("100k100 emphasis vs 100k100", "100d100 vs 100d100"):
        for command in ("roll", "odds"):
            (shown,) = await stage.play(f'! dice 10\nann> /{command} dice:"{typed} # {"*" * 200}"')
            assert shown.to == "table"


async def test_a_d20_check_shows_its_margin_a_natural_twenty_and_its_odds(stage):
    await stage.play("""
        ! dice 20, 3
        ann> /roll dice:"1d20+7 dc 15"
        ? table: 20 natural
        ? table: Success by 12 against DC 15
        ann> /roll dice:"d20 vs d20-1"
        ? table: The other side wins
        ann> /odds dice:"1d20+7 dc 15"
        ? table: DC 15 65%
        ann> /odds dice:"1d20 vs 1d20"
        ? table: To win 50%
        ann> /odds dice:"5k3 r:1"
        ? table: 1 Raise called
        ? table: TN 15 71.8%
        ann> /odds dice:"5k3 vs 5k3" private:true
        ? only:ann: 0 Raises 50%
    """)


@pytest.mark.parametrize("dice", ["6k3", "courtier"])
async def test_a_roll_goes_only_to_those_it_is_shown_to(stage, dice):
    await stage.play(seated() + "! dice 7")
    for show, places in (("gm", {"screen"}), ("both", {"screen", "only:ann"}), ("me", {"only:ann"})):
        shown = await stage.play(f"ann> /roll dice:{dice} show:{show}")
        assert {message.to for message in shown if "21" in message.text} == places
        assert not text(shown, "table")


async def test_a_sheet_roll_from_the_gm_channel_or_a_dm_stays_there_unless_shown_to_everyone(stage):
    await stage.play(f"""{seated()}
        ! dice 4
        gm@screen> /roll dice:etiquette
        ? screen: Bo Etiquette 3k2 8
        ann@dm> /roll dice:courtier
        ? ann: Ai Courtier 6k3 12
        ?! table: rolls
        gm@screen> /roll dice:etiquette show:everyone
        ? table: Bo Etiquette 8
        ?! table: 3k2
    """)


async def test_the_odd_die_setting_reaches_typed_dice_at_that_table(stage):
    await stage.play(f"""{seated()}
        gm> /table settings name:odd_die value:on
        ann> /roll dice:11k4
        ? table: 11k4 becomes 10k4+2
    """)


async def test_void_spent_on_a_roll_comes_back_with_the_day(stage):
    await stage.play(f"""{seated("courtier 3, void 1")}
        ann> /roll dice:"courtier void"
        ? ann: 0 Void Points left
        ann> /roll dice:"courtier void"
        ? ann: no Void Point left
        gm> /gm day
        ? table: Void Points refill
        ann> /roll dice:"courtier void"
        ? table: Ai rolls
    """)


async def test_a_debate_holds_open_rolls_to_one_void_point_a_round_and_a_scene_still_allows_them(stage):
    await stage.play(f"""{seated()}
        gm@screen> /debate start topic:"Who pays?"
        gm@screen> /debate faction name:East intent:"They do" members:Ai
        gm@screen> /debate faction name:West intent:"You do" members:Bo
        gm@screen> /debate begin
        ann> /roll dice:"courtier void"
        ann> /roll dice:"courtier void"
        ? ann: already spent this round
        gm@screen> /strife start sides:"Ai vs Bo"
        ann> /roll dice:courtier
        ? table: Ai Courtier
    """)


async def test_a_bard_inspires_an_ally_whose_next_failure_is_rerolled(stage):
    await stage.play(f"""{seated("ikoma bard 4, storytelling 3, awareness 3, honor 3.5")}
        ! dice 9
        ann> /technique name:"ikoma 4" target:Cy
        ? table: Cy is inspired
        ! dice 1, 1, 2, 2, 2, 9, 9
        bob> /roll dice:"awareness tn 15"
        ? bob: 2 failed Ikoma Bard 4 rerolls
        ? bob: +3k0 Inspired
        ? table: Cy 18
    """)
    offered = await stage.complete("ann", "/technique", "name")
    assert [label for label, _ in offered] == ["Ikoma Bard 4", "Assessment"]


async def test_autocomplete_keeps_what_was_typed_and_offers_only_ones_own_skills(stage):
    await stage.play(seated())
    assert [value for _, value in await stage.complete("ann", "/roll", "dice", "cour")] == ["cour", "Courtier"]
    assert not [value for _, value in await stage.complete("ann", "/roll", "dice", "eti", as_="Bo")][1:]


async def test_the_table_cannot_tell_a_compromised_roller_or_their_school():
    rolls = '! dice 6\nann> /roll dice:"courtier tn 10"\nann> /roll dice:"courtier vs 2k2"'
    secret = "courtier 4, awareness 3, strife 30, school asako loremaster 1"
    await assert_indistinguishable(seated() + rolls, seated(secret) + rolls, to=["bob", "table"])


async def test_a_roller_learns_nothing_of_the_targets_sheet_but_the_result():
    rolls = """! dice 2
        ann> /roll dice:"courtier lie tn 20" target:Bo
        ann> /roll dice:"courtier vs etiquette" target:Bo
        ann> /technique name:Assessment target:Bo
    """
    secret = "etiquette 4, insight 3, kitsuki investigator 2, falconry 2, brash 3"
    await assert_indistinguishable(
        seated("courtier 3, awareness 3, bayushi courtier 1") + rolls,
        seated("courtier 3, awareness 3, bayushi courtier 1", secret.replace(", brash 3", "")) + rolls,
        to=["ann", "table"],
        probes=[
            'ann> /odds dice:"courtier lie tn 20" target:Bo',
            'ann> /odds dice:"courtier vs etiquette" target:Bo',
            'ann> /roll dice:"courtier vs falconry" target:Bo',
            Typing("ann", "/roll", "dice"),
        ],
    )


async def test_files_from_both_programs_import_through_the_preview(stage, tmp_path):
    (tmp_path / "nao.json").write_text(json.dumps(foundry_actor()))
    (tmp_path / "ume.l5r").write_text(json.dumps(openningia_save()))
    await stage.play(f"""
        gm> /table open
        ann> /character import file:{tmp_path}/nao.json
        ? ann: Jitte
        ann> [Save]
        ? table: Kitsuki Nao enters
        bob> /character import file:{tmp_path}/ume.l5r
        bob> [Answer]
        bob> {{family:Awareness school:Intelligence honor_down_7:2.5}}
        ? bob: Honor 1.8
        bob> [Save]
        bob> /roll dice:courtier
        ? bob: Shosuro Ume Courtier 6k4
    """)


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(p) for p in (0, 1e-9, 0.5, 0.71794, 0.99999, 1)] == [
        "0%",
        "<0.1%",
        "50%",
        "71.8%",
        ">99.9%",
        "100%",
    ]


async def test_a_sheet_roll_in_a_thread_answers_there_and_so_does_its_reroll(stage):
    stage.server.add_thread("aside", "table")
    await stage.play(f"""{seated("sincerity 1, yasuki courtier 2, rerolls ask")}
        ! dice 4
        ann@aside> /roll dice:"sincerity tn 15"
        ? aside: Ai rolls Sincerity 8
        ? only:ann: 3k2
        ? screen: Ai 3k2
        ! dice 9
        ann@aside> [Reroll]
        ? aside: Ai rolls Sincerity 18
        ?! aside: 3k2
        ?! table: rolls
        ann@aside> /roll dice:sincerity show:everyone
        ? table: Ai rolls
    """)


async def test_the_gm_gives_back_a_breachs_honor_with_one_press_that_is_good_once(stage):
    await stage.play(f"""{seated("path doji apologist, awareness 3")}
        gm@screen> /character set name:Cy stats:"honor 4.9"
        ! dice 9
        ann> /technique name:"Doji Apologist" target:Cy
    """)
    offer = last(stage, "screen")
    await stage.play("gm@screen> [Give back 0.2 Honor]\n? dm:bob: is at 5.1\n?! table: 5.1")
    assert "moment has passed" in text(await stage.press("gm", offer, "Give back"))


async def test_a_sheet_points_out_an_insight_rank_below_its_school_rank(stage):
    await stage.play(seated("doji courtier 3") + "ann> /character show name:Ai\n? ann: Composure 8\n? ann: insight 3")
    assert "below" not in text(await stage.play('ann> /character set name:Ai stats:"insight 3"'))


async def test_a_misspelt_skill_is_one_tap_from_the_roll(stage):
    await stage.play("""gm> /table open
        ann> /character create game:l5r name:Ada stats:"courtier 4"
        ann> /roll dice:"Curtier tn 15 # a bow"
        ann> [Roll Courtier]
        ? table: Ada rolls Courtier a bow""")


async def test_a_technique_that_helps_someone_is_no_roll_against_them(stage):
    await stage.play(f"""{seated("school ikoma bard 4, storytelling 1", "school bayushi courtier 4, blackmail (Ai)")}
        ! dice 10, 3
        ann> /technique name:"Ikoma Bard 4" target:Bo
        ? table: Ai rolls 26
        ? table: Bo is inspired
    """)


async def test_an_unskilled_roll_says_that_its_free_raise_does_not_count(stage):
    await stage.play(f"""{seated("school yasuki courtier 1")}
        ann> /roll dice:"commerce tn 20"
        ? ann: 1 Free Raise unskilled, so no Free Raise counts
    """)


async def test_a_verdict_that_the_total_contradicts_is_explained(stage):
    await stage.play(f"""{seated("sincerity 3, school bayushi courtier 1", "brash 6, school kitsuki investigator 4")}
        ! dice 5
        ann> /roll dice:"sincerity tn 10 r:1"
        ?! table: made it
        ann> /roll dice:"sincerity tn 20" target:Bo
        ? table: made it easier
        ann> /roll dice:"sincerity lie tn 10" target:Bo
        ? ann: made it harder
    """)


async def test_hidden_free_raises_take_no_defence_below_one(stage):
    await stage.play(f"""{seated("courtier 3, school bayushi courtier 1", "mental disadvantages 9")}
        ! dice 5
        ann> /roll dice:"courtier vs etiquette" target:Bo
        ? table: Bo resists with Etiquette/Awareness: 1
        ? gm: Bo resists with Etiquette/Awareness -5
    """)


async def test_a_tale_that_adds_no_dice_spends_no_use(stage):
    await stage.play('gm> /table open\nann> /character create game:l5r name:Ada stats:"school ikoma bard 5"')
    await stage.play('ann> /roll dice:"courtier tale"\n' * 5)
    await stage.play("""ann> /character set stats:"storytelling 2"
        ann> /roll dice:"courtier tale"
        ? ann: +2k0 (Ikoma Bard 5)
    """)


async def test_a_story_switch_that_fits_no_technique_is_said_to_do_nothing_in_private(stage):
    await stage.play(f"""{seated("courtier 3, school asako loremaster 2")}
        ann> /roll dice:"courtier studied outlaw"
        ? ann: +2k0 (Asako Loremaster 2) “outlaw” does nothing for this roll
        ?! ann: studied
        ?! table: does nothing""")
