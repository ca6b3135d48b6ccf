"""A player's changes to their own sheet."""

import pytest

from bot.engine.memory.differences import describe_changes
from bot.engine.scenarios.roles import sheet_from
from tests.tables import last, text

TABLE = """
gm> /table open gm_channel:#screen
ann> /character create game:versailles name:Ada stats:"wit 7, reputation noble 2"
"""
APPROVING = f"{TABLE}gm> /table settings name:approve_sheets value:on\n"


async def sheet(stage):
    return text(await stage.play("ann> /character show"))


@pytest.mark.parametrize(
    ("game", "before", "change", "told"),
    [
        ("l5r", "reflexes 3", "awareness 4", "Air: Awareness 2 → 4; Strife: Composure 5 → 7"),
        ("l5r", "acting 3 (Clan)", "acting 4, battle 1", "Skills: Acting 3 (Clan) → 4 (Clan), added Battle 1"),
        ("l5r", "acting 1", "no acting", "Skills: removed Acting 1"),
        ("l5r", "school doji courtier 2", "insight 2", "Standing: Insight Rank 1 → 2; Strife: Composure 7 → 8"),
        ("l5r", 'passion "Tea, then go" 2', 'passion "Tea, then go" 4', "Passions: Tea, Then Go 2 → 4"),
        ("mm", "will 2", "will 4", "Will: 2 → 4"),
        ("mm", 'power "Fire · Ice" 2', 'power "Fire · Ice" 3', "Powers: Fire · Ice 2 → 3"),
        ("versailles", "rank knight", "rank duke", "Class: Knight → Duke"),
        ("versailles", "class merchant, rank 3", "class servant", "Class: rank 3 → 1, Merchant → Servant"),
        ("mm", "bonus Luck +1", "bonus Luck +2, bonus Fame +1", "Bonuses: Luck +1 → +2, added Fame +1"),
        ("versailles", "owes Bo minor", "owes Bo minor", "Favours owed to: added Bo (Minor, 3)"),
        ("versailles", "", 'belief "Bread, then glory" 3', "Beliefs: added “Bread, then glory” 3"),
        ("versailles", 'belief "Bread, glory" 3', 'belief "Bread, glory" 5', "Beliefs: “Bread, glory” 3 → 5"),
        ("versailles", 'guild "Lodge 1"', 'no guild "Lodge 1", guild "Lodge 2"', "Guilds: Lodge 1 → Lodge 2"),
        ("warring", '"tall, dark" 1, sly 1', '"tall, dark" 2', "Traits: tall, dark 1 → 2"),
        ("warring", "", 'bonus "Old, dear friend" +1 card', "Bonuses: added Old, dear friend +1 card"),
    ],
)
def test_a_change_is_told_with_before_and_after(game, before, change, told):
    assert describe_changes(sheet_from(game, before), sheet_from(game, before, change)) == told


async def test_a_change_reaches_the_gm_outside_any_conflict_and_however_long_it_is(stage):
    padding = ", ".join(f"guild {word * 150}" for word in "abcdef")
    await stage.play(f"""{TABLE}
        ann> /character set stats:"{padding}, reputation noble 20"
        ? screen: Noble 2 20
        ann> /character set rename:Adele
        ? screen: renamed Ada to Adele
        gm> /gm ledger character:Adele
        ? gm: an edit by ann
    """)


async def test_with_approval_on_a_change_waits_through_a_restart_and_applies_once(stage):
    await stage.play(f'{APPROVING}ann> /character set stats:"wit +1"\n? screen: Wit 7 8\n! restart')
    asked = last(stage, "screen")
    assert "Wit 7" in await sheet(stage)
    await stage.play("gm@screen> [Approve]\n? dm:ann: approved Wit 7 8")
    await stage.press("gm", asked, "Approve")
    assert "Wit 8" in await sheet(stage)


async def test_a_gm_approves_only_what_they_have_read(stage):
    await stage.play(f'{APPROVING}ann> /character set stats:"wit 8"')
    first = last(stage, "screen")
    await stage.play('ann> /character set stats:"reputation noble 20"\n? screen: Wit 7 8 Noble 2 20')
    await stage.press("gm", first, "Approve")
    assert "Wit 7" in await sheet(stage)
    await stage.play("gm> /gm ledger\ngm> [1 change to approve]\ngm> [Decline]\n? dm:ann: declined")
    assert "Noble 20" not in await sheet(stage)


async def test_with_approval_on_the_gm_is_shown_a_new_characters_sheet(stage):
    await stage.play(f'{APPROVING}ann> /character create game:versailles name:Eve stats:"wit 10"\n? screen: Wit 10')


async def test_a_switch_is_turned_from_the_sheet_without_approval_and_the_gm_hears(stage):
    await stage.play(f"""{APPROVING}
        gm> /character set name:Ada stats:"bonus \\"Home salon\\" +1 on wit switch"
        ann> /character show
        ann> [Switch on Home salon]
        ? screen: Home salon is switched on
    """)
    assert "(switched on)" in await sheet(stage)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("glory +3 points", "Glory 1.0 → 1.3"),
        ("+3 points of glory", "Glory 1.0 → 1.3"),
        ("+0.3 glory, -1 void points", "Glory 1.0 → 1.3"),
        ("honor -2 pts, glory +1", "Honor 5.0 → 4.8, Glory 1.0 → 2.0"),
    ],
)
async def test_an_award_is_read_as_a_gm_would_say_it(stage, change, told):
    await stage.play("gm> /table open\nann> /character create game:l5r name:Aya")
    assert told in text(await stage.play(f'gm> /gm award character:Aya change:"{change}"'))


async def test_a_passing_duellist_can_duel(stage):
    await stage.play("""gm> /table open
        ann> /character create game:l5r name:Aya
        gm> /duel start duellists:"Aya vs Ronin 3"
        gm> /character show name:Ronin
        ? gm: Iaijutsu 3
    """)


async def test_a_player_is_told_when_the_gm_renames_their_character(stage):
    await stage.play("""gm> /table open
        ann> /character create game:warring name:Ada
        gm> /character set name:Ada rename:Ida
        ? dm:ann: gm renamed Ada to Ida
    """)


async def test_a_new_name_in_a_favour_is_no_change_of_standing(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        ann> /character create game:versailles name:Anne stats:"favour from Orsay minor"
        gm@screen> /character create game:versailles name:Orsay
        gm@screen> /character set name:Orsay rename:Duc
        ann> /character show
        ? ann: Duc
        ?! ann: Orsay 1 none
    """)


async def test_an_approved_line_is_read_without_the_secret_names_that_only_the_gm_knows(stage):
    await stage.play(f"""{APPROVING}
        gm@screen> /character create game:versailles name:"Guard 3"
        gm@screen> /gm who character:"Guard 3" show:secret
        ann> /character set stats:"favour from Guard 3"
        gm@screen> [Approve]
        ? dm:ann: approved Guard (Minor, 3)""")
