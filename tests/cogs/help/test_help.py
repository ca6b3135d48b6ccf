import pytest

from tests.cogs.strife.openings import CHOICE, seated
from tests.tables import DEALT, SEATED, refusal


async def test_with_no_table_help_says_how_to_open_one_and_its_pages_still_work(stage):
    await stage.play("""
        ann@dm> /help
        ? ann: at no table yet /play
        ann@dm> [About a game = Sengoku]
        ? ann: /holdem start
        ! restart
        ann@dm> [List commands = /gm]
        ? ann: /gm skip harmless move
        ann@dm> [Back]
        ann@dm> [Rules]
        ? ann: Sengoku Hold'em
        ann> /help
        ? ann: no table here yet /play
    """)


async def test_help_tells_each_person_their_own_next_step_in_a_running_game(stage):
    await stage.play(f"""{DEALT}
        bob> /help
        ? bob: Ada to bet
        ? bob: not your turn
        eve> /help
        ? eve: no seat yet
        ? eve: /character create game warring
        gm@screen> /help
        ? gm: /gm skip
        ann@dm> /help
        ? ann: waits for Ada to bet /holdem see /holdem raise
        ?! ann: /holdem stand
        ann@dm> [Play]
        ? only:ann: A♠
    """)


async def test_help_leads_a_gm_to_a_scene_and_a_player_to_its_casting(stage):
    await stage.play("""
        gm> /table open
        gm> /help
        gm> [Start a scene]
        gm> [Sengoku]
        gm> [Water Rights]
        eve> /help
        eve> [Join in]
        eve> [Take a character = Jonah]
        ? eve: You play Jonah Mori
    """)


async def test_help_names_no_npc_and_no_game_that_the_gm_is_still_preparing(stage):
    await stage.play("gm> /table open\nann> /table join")
    before = await refusal(stage, "ann> /help")
    await stage.play("gm> /character create game:warring name:Okiku")
    assert await refusal(stage, "ann> /help") == before
    await stage.play("ann> [About a game = Sengoku]\n? ann: name Okiku")


async def test_in_a_dm_with_two_tables_help_asks_which_and_elsewhere_it_points_to_them(stage):
    for name in ("den", "lobby"):
        stage.server.add_channel(name)
    await stage.play(f"""{SEATED}
        bob@den> /table open name:Den
        ann@den> /table join
        ann@dm> /help
        ann@dm> [Which table = Den]
        ? ann: Den is run by bob
        ann@lobby> /help
        ? ann: You already play in
    """)


async def test_help_offers_a_seat_and_a_character_that_waits_to_be_accepted(stage):
    await stage.play(f"""{SEATED}
        gm> /character give name:Cy player:eve
        eve> /help
        ? only:eve: Take a seat
        eve> [Accept Cy]
        eve> /help
        ? only:eve: You have a seat playing Cy
    """)


async def test_help_asks_nobody_to_type_a_character_or_a_start_around_a_prepared_scene(stage):
    await stage.play("""
        gm> /play
        gm> [Courtly]
        gm> [The Drowned Fields]
        eve> /help
        ?! eve: When the GM starts
        ann> [Take a character = Doji]
        eve> /help
        ?! eve: /character create
        ann> /help
        ? ann: You are in it
        gm> [Begin (GM)]
        gm> /gm end
        gm> /help
        ? gm: Press Start a scene
        ?! gm: /debate faction
    """)


async def test_help_names_the_usual_moves_of_a_long_list_and_never_advises_ending_a_lobby(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:l5r name:Sen
        bob> /character create game:l5r name:Jun
        gm> /strife start sides:Sen vs Jun
        ann> /help
        ? ann: type /strife incite, /strife expose or another /strife command
        ?! ann: /strife pass
        gm> /debate start topic:Rice
        gm> /help
        ? gm: It waits for you to begin
        ?! gm: type /gm end
    """)


async def test_once_tarot_is_dealt_help_says_that_anyone_can_open(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:versailles name:Odile
        bob> /character create game:versailles name:Luc
        gm> /repartee deal
        ann> /help
        ? ann: anyone opens with /repartee start
        gm> /help
        ?! gm: Start with
    """)


async def test_help_names_the_command_that_answers_an_offer(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:l5r name:Sen
        bob> /character create game:l5r name:Jun
        gm> /debate start topic:Rice
        ann> /debate join faction:East intent:More
        bob> /debate join faction:West intent:Less
        gm> /debate begin
        bob> /debate concede terms:Peace
        ann> /help
        ? ann: to answer the offer. Press Play, or type /debate concede
        ?! ann: Press Play, or type /debate declare
    """)


@pytest.mark.parametrize(
    "opening",
    [
        f'{seated()}gm> /duel start duellists:"Ada vs Cy" weeks:1',
        f"{seated()}{CHOICE}ann> /strife roll skill:courtier",
        f"{SEATED}gm> /holdem draw stakes:Shame player:Ada",
    ],
    ids=["an appointed duel", "a lone roll", "a draw"],
)
async def test_help_offers_an_onlooker_no_way_into_what_nobody_can_join(stage, opening):
    await stage.play(f"""{opening}
        bob> /help
        ? bob: You are not in it
        ?! bob: /gm add
        ?! bob: join in
    """)
