import json

from bot.rules.l5r.sheet import L5RSheet
from tests.cogs.repartee.openings import START, dealt
from tests.guards.driver import Driver
from tests.tables import DEALT, SEATED, refusal


async def exported(stage, tmp_path):
    (answer,) = await stage.play("gm> /table export")
    assert answer.to == "only:gm"
    (tmp_path / "table.json").write_bytes(data := answer.files["table.json"])
    return data, f'file:"{tmp_path / "table.json"}"'


async def test_an_exported_table_imports_equal_with_nobody_seated(stage, tmp_path):
    await stage.play(f"""{DEALT}
        gm> /table settings name:two_card_hands
        gm> /gm day
        gm> /character ready-made name:"Doji Harue"
        gm> [Save]
    """)
    data, file = await exported(stage, tmp_path)
    for absent in ("ann", str(stage.server.member("ann").id), "backs down", "cards"):
        assert f'{absent}"' not in data.decode()
    stage.server.add_channel("new")
    await stage.play(f"""cat@new> /table open
        cat@new> /table import {file}
        ? cat: calendar day 2
        ! restart
        cat@new> [Save all]
        ? cat: offers Ada and Bo back
        cat@new> /table status
        ? cat: Players none yet
        ? cat: Nothing is being played
    """)
    (again,) = await stage.play("cat@new> /table export")
    assert again.files["new.json"] == data.replace(b'"had_player": true', b'"had_player": false')
    assert json.loads(data)["table"]["holdem.settings"]["two_card_hands"] is True
    await stage.play("cat@new> /character give name:Ada player:ann\nann@new> [Accept]\n? ann: fencer 2")


async def test_saved_rolls_travel_with_their_owners_character_and_the_gms_with_the_table(stage, tmp_path):
    await stage.play(f"""{SEATED}
        ann> /roll dice:"{"+".join(["1d4"] * 3) + " +1" * 80}" save:tirade
        ann> /roll dice:5k3 save:flatter
        gm> /roll dice:9k4 save:ambush
    """)
    _, file = await exported(stage, tmp_path)
    (own,) = await stage.play("ann> /character export")
    (tmp_path / "ada.json").write_bytes(own.files["ada.json"])
    await stage.play(f"""! channel new
        cat@new> /table open
        cat@new> /table import {file}
        cat@new> [Save all]
        ? cat: Saved rolls came too: ambush
        cat@new> /character give name:Ada player:ann
        ann@new> [Accept]
        ? ann: Saved rolls came too: tirade and flatter
        ann@new> /roll dice:flatter
        ? new: 5k3
        ! channel third
        cat@third> /table open
        ann@third> /table join
        ann@third> /roll dice:2k2 save:Flatter
        ann@third> /character import file:"{tmp_path / "ada.json"}"
        ann@third> [Save]
        ? ann: came too: tirade
        ? ann: left out flatter
        ann@third> /roll dice:flatter
        ? third: 2k2
    """)
    await stage.play("cat@new> /roll dice:ambush\n? new: 9k4")


async def test_only_a_gm_moves_a_table_and_not_over_a_running_conflict(stage, tmp_path):
    await stage.play(DEALT)
    _, file = await exported(stage, tmp_path)
    assert "Only the GM" in await refusal(stage, "ann> /table export")
    assert "Only the GM" in await refusal(stage, f"ann> /table import {file}")
    assert "/table import" in await refusal(stage, f"ann> /character import {file}")
    await stage.play(f"gm> /table import {file}\ngm> [Leave out]\ngm> [Save all]\n? gm: finish the running conflicts")


async def test_a_preview_is_of_no_use_to_someone_who_has_stopped_being_gm(stage, tmp_path):
    await stage.play(SEATED)
    _, file = await exported(stage, tmp_path)
    await stage.play(f"""gm> /table import {file}
        gm> /table gm user:ann
        ann> [Accept]
        ann> /table gm user:gm remove:true
        gm> [Save all]
        ? gm: Only the GM
    """)


async def test_what_the_players_have_learnt_of_an_npc_moves_with_the_table(stage, tmp_path):
    await stage.play("""gm> /table open
        ann> /character create game:mm name:Juno stats:"insight 20"
        gm> /character create game:mm name:Mayor stats:"keyword harvest +2"
        ! dice 19
        gm> /parley start topic:"The airship" characters:"Juno, Mayor"
        ann> /parley study target:Mayor trait:Insight
    """)
    data, file = await exported(stage, tmp_path)
    assert "harvest" in json.dumps(json.loads(data)["characters"][1]["records"])
    await stage.play(f"""gm> /table close
        gm> [Close]
        gm> /table open
        gm> /character create game:warring name:First
        gm> /table import {file}
        gm> [Save all]
    """)
    again, _ = await exported(stage, tmp_path)
    assert json.loads(again)["characters"][2] == json.loads(data)["characters"][1]


async def test_an_export_that_discord_would_not_take_is_refused_with_a_way_round(stage, monkeypatch):
    monkeypatch.setattr("bot.play.uploads.MOST_TABLE_BYTES", 100)
    await stage.play(SEATED)
    assert "/character export" in await refusal(stage, "gm> /table export")


async def test_an_edit_in_the_ledger_travels_without_its_makers_name(stage, tmp_path):
    await stage.play(f"""{SEATED}ann> /character set stats:"fencer 3"
        gm> /character set name:Ada stats:"fencer 4"
        gm> /table settings name:approve_sheets value:on
        ann> /character set stats:"fencer 5"
        gm@screen> [Approve]
    """)
    data, _ = await exported(stage, tmp_path)
    causes = [entry["cause"] for entry in json.loads(data)["memory"]["ledger"]]
    assert causes == ["an edit by a player", "an edit by the GM", "a player, with the GM's approval"]


async def with_a_saved_hand(stage, tmp_path):
    await stage.play("""gm> /table open
        ann> /character create game:l5r name:Ada stats:"courtier 5"
        ! thread den: gm, ann, bot
        gm@den> /holdem start stakes:Treason damage:2 players:"Spy 2, Cook 1, Ada 4"
        gm@den> /play
        gm@den> [Save or forget]
        gm@den> [Save a scene = Treason]
        gm@den> /gm end
        ! channel new
        cat@new> /table open
        cat@new> /character create game:warring name:Spy
    """)
    return await exported(stage, tmp_path)


async def test_a_saved_scene_moves_with_the_table_and_stays_private(stage, tmp_path):
    data, file = await with_a_saved_hand(stage, tmp_path)
    (own,) = await stage.play("ann> /character export")
    assert b"Treason" not in own.files["ada.json"]
    assert str(stage.server.member("gm").id).encode() not in data
    await stage.play(f"""cat@new> /table import {file}
        ? cat: 1 saved scene Treason
        cat@new> [Check a sheet = Spy]
        cat@new> [Correct]
        cat@new> {{name:Mole}}
        cat@new> [Save all]
        cat@new> /play
        cat@new> [Start a saved scene = Treason]
        ?! new: Treason
        cat@new> [Start it in public]
        ? new: Treason 2 damage cards
        ? new: Mole Rating 2 Cook Rating 1 Ada Rating 4
    """)


async def test_imported_scenes_are_not_doubled_and_keep_to_the_tables_limit(stage, tmp_path):
    data, file = await with_a_saved_hand(stage, tmp_path)
    again = f"gm> /table import {file}\ngm> [Leave out]\ngm> [Save all]"
    await stage.play(again)
    document = json.loads((await exported(stage, tmp_path))[0])
    assert document["scenes"] == json.loads(data)["scenes"]
    document["scenes"] = [document["scenes"][0] | {"title": f"Plot {number}"} for number in range(25)]
    (tmp_path / "table.json").write_text(json.dumps(document))
    await stage.play(f"{again}\n? gm: at most 25 scenes Forget 1")


async def test_a_damaged_scene_is_refused_by_its_place_and_a_missing_character_is_listed(stage, tmp_path):
    data, file = await with_a_saved_hand(stage, tmp_path)
    document = json.loads(data)
    for change, answer in (
        ({"system": "chess"}, "Scene 1: chess is not a system"),
        ({"options": {"damage": "two"}}, "Scene 1: damage should be a whole number"),
        ({"cast": [{"name": "Ada", "side": 3}]}, "Scene 1: Give Ada a side from 0 to 2"),
        ({"cast": [{"name": "Ada"}, {"name": "ada"}]}, "Scene 1: someone twice"),
        ({"title": ""}, "Scene 1, field title"),
        ({"topic": " "}, "Scene 1: Its topic cannot be blank"),
        ({"topic": "x" * 201}, "Scene 1: Its topic can be at most 200"),
        ({"cast": [{"name": "Ghost"}]}, "Left out: Ghost, of the scene Treason"),
    ):
        (tmp_path / "table.json").write_text(json.dumps(document | {"scenes": [document["scenes"][0] | change]}))
        await stage.play(f"cat@new> /table import {file}\n? cat: {answer}")


async def test_rolls_still_have_stress_dice_after_a_table_that_has_had_a_scene_moves(stage, tmp_path):
    await stage.play("""gm> /table open
        gm> /character create game:l5r name:Ada stats:"keep highest"
        gm> /character create game:l5r name:Cy
        gm> /strife start sides:"Ada vs Cy"
        gm> /strife end
    """)
    _, file = await exported(stage, tmp_path)
    await stage.play(f"""! channel new
        cat@new> /table open
        cat@new> /table import {file}
        cat@new> [Save all]
        cat@new> /roll dice:courtier as:Ada
        ? cat: 1 Stress Die
    """)


async def test_the_days_attempts_at_favours_move_with_the_table(stage, tmp_path):
    await stage.play(f"""{dealt()}
        gm> /repartee start topic:Please card:"9 swords" with:Ben favour:Oath as:Orsay
        gm> [Go ahead]
        gm> /repartee end
    """)
    _, file = await exported(stage, tmp_path)
    await stage.play(f"""! channel new
        cat@new> /table open
        cat@new> /character create game:versailles name:First
        cat@new> /table import {file}
        cat@new> [Save all]
        ! cards 9 swords
        cat@new> /repartee deal
        cat@new> /repartee start topic:Please card:"9 swords" with:Ben favour:Oath as:Orsay
        ? cat: Orsay and Ben have had their one attempt
    """)


async def test_an_effect_left_from_a_private_room_still_points_to_whoever_left_it(stage, tmp_path):
    await stage.play("""gm> /table open
        ann> /character create game:l5r name:Ada stats:"willpower 1"
        gm> /character create game:l5r name:Goro stats:"willpower 9, intimidation 9, school yoritomo courtier 4"
        ! thread den: gm, bot
        ! dice 9
        gm@den> /technique name:"Yoritomo Courtier 4" target:Ada as:Goro
    """)
    (own,) = await stage.play("ann> /character export")
    assert json.loads(own.files["ada.json"])["characters"][0]["sheet"]["effects"][0]["unseen"] == 0
    _, file = await exported(stage, tmp_path)
    await stage.play(f"""gm> /table close
        gm> [Close]
        gm> /table open
        gm> /character create game:warring name:First
        gm> /table import {file}
        gm> [Save all]
    """)
    ada, goro = (await Driver(stage, seed=0).world()).all(L5RSheet)
    assert [effect.unseen for effect in ada.effects] == [goro.id]


async def test_an_export_lists_what_the_table_would_lose(stage):
    await stage.play(f"""{dealt()}{START}gm@screen> /repartee play card:"9 swords" new_side:Devout aloud:true
        gm> /repartee end
        gm> /table settings name:approve_sheets value:on
        bob> /character set stats:"spite 4"
        ann> /away until:3d
        gm> /table export
        ? only:gm: changes to Beliefs from 1 repartee
        ? only:gm: tarot hands
        ? only:gm: wait for approval, to 1 sheet
        ? only:gm: set with /orders or /away""")
