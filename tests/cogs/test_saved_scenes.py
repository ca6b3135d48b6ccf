"""A scene that the GM saves starts again as it was, and stays the GM's secret until then."""

import pytest

from bot.engine.conflicts import running
from bot.engine.prose import parts_of
from bot.engine.scenarios.saved import SavedScene
from bot.engine.waiting import Waiting
from tests.cogs.test_play_command import own_scene, ready, world_of
from tests.secrecy import assert_indistinguishable


async def saved_and_started_again(stage, lines):
    await stage.play(f"gm> /table open\n{lines}\ngm> /play\ngm> [Save or forget]\ngm> [Save a scene = Tolls]")
    while (await world_of(stage)).all(Waiting):
        await stage.play("gm> /gm end")
    await stage.play("! restart\ngm> /play\ngm> [Start a saved scene = Tolls]")


async def test_a_saved_hand_keeps_its_damage_its_order_and_the_ratings_that_were_typed(stage):
    await saved_and_started_again(
        stage,
        """ann> /character create game:l5r name:Ada stats:"courtier 5"
        gm> /holdem start stakes:Tolls damage:2 players:"Thief 2, Ada 4, Monk 3, Cook 1"
        gm> /holdem see
        ann> /holdem see
        gm> /holdem fold""",
    )
    await stage.play("? table: Tolls 2 damage cards\n? table: Thief Rating 2 Ada Rating 4 Monk Rating 3 Cook Rating 1")


async def test_a_saved_debate_keeps_its_arguments_until_their_author_is_forgotten(stage):
    await saved_and_started_again(
        stage,
        """ann> /character create game:mm name:Ada stats:"presence 9"
        ! dice 10
        gm> /parley start topic:Tolls arguments:"Raise them" characters:"Ada, Monk 3"
        ann> /parley propose argument:"Burn the booth" """,
    )
    await stage.play("? table: 1. Raise them\n? table: 2. Burn the booth")
    (saved,) = (await world_of(stage)).all(SavedScene)
    assert parts_of(saved.scenario.options["argument 2"])[0].author == stage.server.member("ann").id


async def test_a_saved_repartee_keeps_what_each_side_holds(stage):
    await saved_and_started_again(
        stage,
        """ann> /character create game:versailles name:Ada
        gm> /character create game:versailles name:Monk
        ! cards 6 cups, 3 cups, 9 swords, 4 cups, 5 cups, 2 coins, 3 coins
        gm> /repartee deal
        gm> /repartee start topic:Tolls card:"6 cups" with:Ada
        ann> /repartee play card:"2 coins" new_side:"Burn the booth" aloud:true""",
    )
    await stage.play("""? table: Monk opens
        ann> [Play a card]
        ann> [Discard]
        ann> {cards:"3 of Coins"}
        ? ann: Your side, Burn the booth, needs a card
    """)
    (saved,) = (await world_of(stage)).all(SavedScene)
    assert [side.name for side in saved.scenario.sides] == ["", ""]


async def test_a_saved_scene_is_the_gms_secret():
    plain = own_scene("holdem") + "gm> [Save for later]\n"
    await assert_indistinguishable(plain + "gm> /play", plain + "gm> /help", to=["ann"], probes=["ann> /help"])


async def test_a_scene_saved_in_a_private_room_asks_before_it_starts_in_public(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        ann> /character create game:warring name:Ada stats:"spear 2"
        ! thread den: gm, ann, bot
        gm@den> /holdem start stakes:Treason players:"Ada, Spy 2"
        gm@den> /play
        gm@den> [Save or forget]
        gm@den> [Save a scene = Treason]
        gm@den> /gm end
        gm@den> /play
        gm@den> [Start a saved scene = Treason]
        ? den: Ada Spy sit in
        gm@den> /gm end
        gm@screen> /play
        gm@screen> [Start a saved scene = Treason]
        ?! table: Treason
        gm@screen> [Start it in public]
        ? table: Treason
    """)


async def test_a_saved_debate_does_not_start_once_its_only_npc_is_gone(stage):
    await stage.play(f"""{own_scene("parley")}
        gm> [Save for later]
        gm> /gm end
        gm> /character give name:"{ready("parley", 1)}" player:cat
        cat> [Accept]
        gm> /play
        gm> [Start a saved scene = Who keeps]
        ? gm: no NPC left
    """)


@pytest.mark.parametrize(
    "start",
    [
        'gm> /strife start topic:Tolls sides:"East: Ada vs West: Cy"',
        """gm> /debate start topic:Tolls
        gm> /debate faction name:East intent:Lower members:Ada
        gm> /debate faction name:West intent:Higher members:Cy""",
    ],
    ids=["strife", "debate"],
)
async def test_a_saved_scene_keeps_the_names_of_its_sides_and_who_wrote_them(stage, start):
    cast = "ann> /character create game:l5r name:Ada\ngm> /character create game:l5r name:Cy\n"
    await saved_and_started_again(stage, cast + start)
    await stage.play("? table: East\n? table: West\n?! table: Side 1")
    (saved,) = (await world_of(stage)).all(SavedScene)
    assert parts_of(saved.scenario.sides[0].name)[0].author == stage.server.member("gm").id


async def test_a_saved_debate_keeps_each_factions_position(stage):
    await saved_and_started_again(
        stage,
        """ann> /character create game:l5r name:Ada
        gm> /character create game:l5r name:Cy
        gm> /debate start topic:Tolls
        gm> /debate faction name:East intent:Lower members:Ada raises:1
        gm> /debate faction name:West intent:Higher members:Cy""",
    )
    (debate,) = running(await world_of(stage))
    assert [(each.intent, each.raises) for each in debate.factions] == [("Lower", 1), ("Higher", 0)]


async def test_a_saved_strife_scene_keeps_its_bystanders_and_its_setting(stage):
    await saved_and_started_again(
        stage,
        """ann> /character create game:l5r name:Ada
        gm> /character create game:l5r name:Cy
        gm> /character create game:l5r name:Di
        gm> /strife start topic:Tolls sides:"Ada vs Cy" bystanders:Di host_status:0 heat:False""",
    )
    (scene,) = running(await world_of(stage))
    assert [each.side for each in scene.participants] == [0, None, 1]
    assert (scene.host_status, scene.tracks_heat) == (0, False)


async def test_a_saved_strife_scene_takes_its_made_up_names_from_the_cast_as_it_is_now(stage):
    await stage.play("""gm> /table open
        ann> /character create game:l5r name:Ada
        gm> /character create game:l5r name:Assassin
        gm> /character create game:l5r name:Cy
        gm> /character create game:l5r name:Di
        gm> /strife start sides:"Ada vs Assassin, Cy" bystanders:Di
        gm> /play
        gm> [Save or forget]
        gm> [Save a scene = Ada]
        gm> /gm end
        gm> /character set name:Assassin rename:Monk
        gm> /play
        gm> [Start a saved scene = Ada]
    """)
    (scene,) = running(await world_of(stage))
    assert (scene.topic(), scene.sides) == ("Ada vs Monk's side", ["Ada", "Monk's side"])


async def test_a_debate_saved_with_one_faction_starts_with_two(stage):
    await stage.play("""gm> /table open
        gm> /character create game:l5r name:Ada
        gm> /character create game:l5r name:Cy
        gm> /debate start topic:Tolls
        gm> /debate faction name:East intent:Lower members:"Ada, Cy"
        gm> /play
        gm> [Save or forget]
        gm> [Save a scene = Tolls]
        gm> /gm end
        gm> /play
        gm> [Start a saved scene = Tolls]
        ? table: Cy speaks for Side 2""")


async def test_a_duel_is_not_offered_for_saving(stage):
    await stage.play(
        """gm> /table open
        gm> /duel start duellists:"Ronin 2 vs Guard 3" weeks:3
        gm> /play"""
    )
    assert not any("Save or forget" in label for label in stage.shown[-1].labels)
