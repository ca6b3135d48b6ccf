import pytest

from tests.tables import DEALT, SEATED, refusal, text


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("ann> /character create game:waring name:X", "Did you mean warring"),
        ("ann> /character create game:warring name:ÁDA", "Ada is taken"),
        (f"ann> /character create game:warring name:{'x' * 61}", "at most 60"),
        ('ann> /character create game:warring name:"A, B"', "comma"),
        ('ann> /character create game:warring name:X stats:"fencer"', "add a number"),
        ('ann> /character set stats:"rider 1, fencer 11"', "0 to 10"),
        ("ann> /character show name:Bo", "played by bob"),
        ("ann> /character show name:Cy", "played by the GM"),
        ('ann> /character set name:Bo stats:"liar 0"', "played by bob"),
        ("ann> /character copy name:Cy new_name:Spy", "played by the GM"),
        ("ann> /character give name:Bo player:ann", "played by bob"),
        ("ann> /character remove name:Bo", "played by bob"),
    ],
)
async def test_a_refusal_says_why_and_stores_nothing(stage, line, sentence):
    await stage.play(SEATED)
    assert sentence in await refusal(stage, line)
    await stage.play("ann> /character show\n? ann: fencer 2\n?! ann: Traits rider")


async def test_a_sheet_is_changed_renamed_and_copied(stage):
    await stage.play(f"""{SEATED}
        ann> /character set stats:"Rider: 3; no fencer" rename:Adah
        ann> /character copy name:Adah new_name:Twin
        gm> /character set name:Twin stats:"rider 4"
        ? dm:ann: changed Twin
    """)
    assert "**Traits** Rider 3" in text(await stage.play("gm> /character show name:adah"))


async def test_an_npc_is_unknown_to_players_until_it_is_in_a_conflict(stage):
    await stage.play(f"{SEATED}ann> /character list\n? ann: Bo bob\nann> /character show name:Cyy\n?! ann: Cy")
    assert [name for name, _ in await stage.complete("ann", "/holdem join", "name", "")] == ["Ada", "Bo"]


async def test_a_character_is_an_npc_until_a_player_accepts_and_then_their_hand_follows(stage):
    await stage.play(f"""{DEALT}
        gm> /character give name:Cy player:cat
        bob> [Accept]
        ? bob: not on offer to you
        ?! cat: Q♦
        cat> [Accept]
        ? dm:cat: Q♦
    """)


async def test_removal_asks_first_and_waits_for_the_conflict_to_end(stage):
    await stage.play(f"""{DEALT}
        ann> /character remove name:Ada
        ? ann: Ada is in who backs down
        gm> /holdem end
        ann> /character remove name:Ada
        ann> [Remove Ada]
        ? table: Ada is removed
        gm> /gm undo
        ? gm: has since been removed
    """)


async def test_a_gms_notes_on_an_npc_stay_secret_from_the_player_who_is_given_it(stage):
    await stage.play("""gm> /table open
        gm> /character create game:mm name:Mayor stats:"persuasion 8, keyword zeppelins +2"
        ? gm: zeppelins
        gm> /character give name:Mayor player:ann
        ann> [Accept]
        gm> /character set name:Mayor stats:"persuasion 9, keyword zeppelins +2, group Airmen"
        ? dm:ann: Persuasion 8 → 9
        ann> /character set stats:"keyword taxes -2"
        ? ann: the GM's to set
        ann> /character set stats:"no keyword zepelins"
        ann> /character copy name:Mayor new_name:Deputy
        ?! ann: zeppelins
        ?! ann: Airmen
    """)
    (export,) = await stage.play("ann> /character export name:Mayor")
    assert b"zeppelins" not in export.files["mayor.json"]
    assert "zeppelins" not in text(await stage.play("gm> /character show name:Deputy"))
    assert "zeppelins" in text(await stage.play("gm> /character show name:Mayor"))


async def test_undo_takes_back_the_stats_typed_with_a_new_name_and_keeps_the_name(stage):
    await stage.play(f"""{SEATED}ann> /character set stats:"fencer 4" rename:Adah
        ? ann: fencer 4
        gm> /gm undo
        ? gm: Undone a change to Adah
        ann> /character show name:Adah
        ? ann: fencer 2""")


async def test_a_slip_in_the_stats_or_the_new_name_changes_neither(stage):
    await stage.play(f"""{SEATED}ann> /character set stats:"fencer 999" rename:Adah
        ann> /character set stats:"fencer 4" rename:Bo
        ? ann: Bo is taken
        ann> /character show
        ? ann: fencer 2
        ?! ann: Adah""")


async def test_a_command_that_names_nobody_offers_each_character_or_a_way_to_make_one(stage):
    await stage.play("""
        gm> /table open
        ann> /character show
        ann> [Paste a stat block]
        ann> {block:"Wren\\nPRE 4"}
        ann> [Save]
        ann> /character create game:l5r name:Kiku
        ann> /character set stats:"glory +1"
        ann> [Kiku]
        ? only:ann: Glory 2.0
        ann> /character export
    """)
    (sent,) = await stage.play("ann> [Wren]")
    assert list(sent.files) == ["wren.json"]


async def test_the_other_gm_hears_when_a_gm_renames_their_own_character(stage):
    await stage.play(f"""{SEATED}gm> /table gm user:ann
        ann> [Accept]
        ann> /character set name:Ada rename:Ida
        ? gm: ann renamed Ada to Ida
    """)
