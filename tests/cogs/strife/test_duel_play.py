"""Duels through the real cogs, where they meet the rest of a campaign."""

from tests.cogs.strife.openings import CHOICE, debating, seated, started

DI = "gm@screen> /character create game:l5r name:Di\n"
TWO_DUELS = f"""{seated()}{DI}
gm> /duel start duellists:"Ada vs Cy" weeks:1
gm> /duel start duellists:"Ada vs Di" weeks:1
"""


async def test_a_winner_who_has_two_duels_still_wins_the_one_that_the_gm_then_chooses(stage):
    await stage.play(f"""{TWO_DUELS}gm> /duel result winner:Ada
        gm> [“Ada vs Di”]
        ? table: Ada wins the duel""")


async def test_the_loser_can_say_which_duel_is_meant(stage):
    await stage.play(f"""{TWO_DUELS}gm> /duel result winner:Ada as:Di
        ? table: Ada wins the duel
        gm> /duel status
        ? gm: Ada vs Cy""")


async def test_a_bystander_cannot_win_a_scenes_duel(stage):
    await stage.play(f"""{started("Ada vs Cy")}gm> /gm add character:Bo detail:bystander
        gm> /strife award character:Cy amount:50
        gm> /duel result winner:Bo
        ? gm: A bystander
        ?! table: no winner""")


async def test_a_duellists_panel_says_what_the_duel_is_waiting_for(stage):
    both = "ann> /duel roll\ngm> /duel roll\n"
    await stage.play(f"""{seated()}gm> /duel start duellists:"Ada vs Cy"
        ! dice 1
        {both * 3}
        ? table: Both have missed
        ann> /hand
        ? ann: The GM says how it ends""")


async def test_a_player_who_is_away_leaves_the_terms_to_one_who_is_not(stage):
    await stage.play(f"""{started()}bob> /away until:3d
        gm> /strife award character:Cy amount:50
        ? table: Ada and Cy to speak for a side
        ann> /away until:3d
        ? table: speaks for the side ✓""")


async def test_a_duellist_who_unmasks_means_in_the_duel(stage):
    await stage.play(f"""{seated(ada="strife 9")}gm> /duel start duellists:"Ada vs Cy"
        ann> /strife unmask
        ? table: Ada off guard""")


async def test_a_champions_dice_outlast_the_one_who_named_them(stage):
    await stage.play(f"""{seated(bo="iaijutsu 3")}gm> /duel start duellists:"Ada vs Cy" weeks:0
        ann> /duel champion name:Bo
        gm> /duel begin
        {CHOICE}bob> /duel roll
        gm> /duel roll
        ann> /privacy
        ann> [Delete it all]
        ann> [Delete]
        bob@dm> [Highest]
        ? table: Bo assesses 18""")


async def test_the_terms_are_rolled_once_the_last_dice_before_them_are_set_aside(stage):
    await stage.play(f"""{started("Ada vs Cy", ada="tea ceremony 3")}{DI}
        {CHOICE}gm> /strife recover how:tea guests:Di as:Ada
        gm> /strife award character:Cy amount:50
        ann> /strife duel raises:0
        gm> /strife duel raises:0
        ! dice 6, 6, 6, 6, 6, 6, 6, 2, 2, 2, 2, 2, 2, 2
        gm> /character remove name:Di
        gm> [Remove Di]
        ? table: Ada wins the right to name them""")


async def test_skipping_the_gm_shelves_a_duel_whose_duellist_is_fighting_another(stage):
    await stage.play(f"""{seated()}gm> /duel start duellists:"Ada vs Cy" weeks:1 topic:Tolls
        gm> /duel start duellists:"Ada vs Bo" topic:Poems
        gm> /gm skip conflict:Tolls
        ? table: shelves Tolls
        gm> /duel result winner:Bo
        gm> /gm resume
        gm> /gm skip
        ? table: Ada and Cy face each other""")


async def test_once_both_have_sealed_the_board_asks_neither_to_roll(stage):
    await stage.play(f"""{seated(ada="iaijutsu 2, strife 3")}gm> /duel start duellists:"Ada vs Bo"
        ! dice 9, 8, 7, 6, 5
        ann> /duel roll
        bob> /duel roll
        ? table: Bo ✓
        ? table: The dice are rolled, and wait for a private choice
        ? bob: The dice are rolled, and wait for a private choice""")
    assert "to assess" not in stage.server.as_it_stands("table")[-1].text


async def test_the_better_focus_is_not_promised_to_help_the_untrained(stage):
    both = "ann> /duel roll\ngm> /duel roll\n"
    await stage.play(f"""{seated(ada="void 5")}gm> /duel start duellists:"Ada vs Cy"
        ! dice 9
        {both * 2}
        ? table: Ada will strike first, and needs 10 less to hit if trained in Iaijutsu
        ? table: Ada strikes first needs 10 less to hit if trained""")


async def test_the_gm_reads_a_compromised_duellists_armor_beside_their_name(stage):
    await stage.play(f"""{seated(cy="strife 20")}gm> /duel start duellists:"Ada vs Cy"
        ? gm: Cy Compromised Armor TN 15""")


async def test_the_gm_is_not_asked_for_the_side_of_a_champion_who_comes_too_late(stage):
    await stage.play(f"""{seated()}gm> /duel start duellists:"Ada vs Cy"
        gm> /gm add character:Bo
        ? gm: too late for a champion""")


async def test_a_debate_has_no_forecast_while_its_duel_cannot_begin(stage):
    await stage.play(f"""{debating()}gm> /strife award character:Cy amount:50
        gm> /gm skip conflict:Ada
        gm> /gm skip conflict:Ada
        ? table: The terms are set
        gm> /duel start duellists:"Ada vs Bo"
        gm> /debate forecast
        ? gm: nothing to forecast yet Ada is fighting another duel""")
