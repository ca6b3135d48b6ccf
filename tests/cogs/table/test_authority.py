"""Who may run a table, and what is left to someone who has gone."""

import json

import pytest

from tests.guards.driver import Driver
from tests.tables import DEALT, SEATED, last, refusal, text

NEEDS_NO_TABLE = ("roll", "odds", "rules", "help", "privacy", "character export")


async def test_a_new_gm_accepts_first(stage):
    await stage.play(f"{DEALT}gm> /table gm user:cat")
    assert "no open invitation" in await refusal(stage, "ann> [Accept]")
    assert "needs a GM" in await refusal(stage, "gm> /table gm user:gm remove:true")
    assert "Only the GM" in await refusal(stage, "cat> /gm undo")
    await stage.play("ann> /holdem see\nbob> /holdem see\ncat> [Decline]\n? table: cat will not be a GM")
    assert not text(stage.shown, "dm:cat")
    await stage.play("gm> /table gm user:cat\ncat> [Accept]\n? table: run by gm and cat")


async def test_an_invitation_lapses_when_a_gm_is_removed(stage):
    await stage.play(f"{SEATED}gm> /table gm user:bob\nbob> [Accept]\nbob> /table gm user:cat")
    await stage.play("gm> /table gm user:bob remove:true")
    assert "no open invitation" in await refusal(stage, "cat> [Accept]")


async def test_a_gm_who_gives_up_a_seat_is_not_said_to_have_left(stage):
    await stage.play(f"""{SEATED}gm> /table gm user:bob
        bob> [Accept]
        gm> /table leave player:bob
        ? table: bob gives up their seat, and is still a GM
        ?! table: leaves the table
    """)


async def test_a_former_gm_has_no_recap_of_a_private_conflict_and_is_not_told_that_it_was_undone(stage):
    await stage.play(f"""! thread den: gm, ann, bot
        {SEATED}gm@den> /holdem start stakes:poison players:"Ada, Cy"
        gm> /table gm user:bob
        bob> [Accept]
        gm> /table gm user:bob remove:true
    """)
    assert "holds nothing of that" in await refusal(stage, "bob> /table recap view:mine conflict:poison")


async def test_a_gm_who_has_left_the_server_is_removed_by_a_button(stage):
    await stage.play(f"{SEATED}gm> /table gm user:cat\ncat> [Accept]")
    stage.server.remove_member("cat")
    assert "Only the GM" in await refusal(stage, "ann> /table gm remove:true")
    assert "Say whom" in await refusal(stage, "gm> /table gm")
    await stage.play("gm> /table gm remove:true\ngm> [Remove cat]\n? table: now run by gm")


@pytest.mark.parametrize("user", ["ann", "cat"])
async def test_someone_removed_from_the_server_can_use_no_command_or_control_by_dm(stage, user):
    await stage.play(f"{DEALT}gm> /table gm user:cat\ncat> [Accept]\n{user}@dm> /hand")
    panel = last(stage, f"only:{user}")
    driver = Driver(stage, seed=0)
    options = {name: await driver.options(user, f"dm:{user}", name, share=0) for name in driver.tree}
    stage.server.remove_member(user, shares_another_server=True)
    await stage.play("! wait 301s")
    before = await driver.records()
    for name in (name for name in driver.tree if name not in NEEDS_NO_TABLE):
        (answer,) = await driver.command(user, f"dm:{user}", name, options[name])
        assert "no longer in that table's server" in answer.text or "lives in a server" in answer.text, name
    for label in panel.controls:
        assert "no longer in" in text(await stage.press(user, panel, label))
    assert await stage.complete(f"{user}@dm", "/character show", "name") == []
    assert "Ada" not in text(await stage.play(f"{user}@dm> /help"))
    assert await driver.records() == before
    assert not driver.faults, driver.report()


async def test_they_can_still_export_their_own_character_and_nobody_elses(stage):
    await stage.play(f"{SEATED}gm> /table gm user:ann\nann> [Accept]")
    stage.server.remove_member("ann", shares_another_server=True)
    (answer,) = await stage.play("! wait 301s\nann@dm> /character export")
    assert [each["name"] for each in json.loads(answer.files["ada.json"])["characters"]] == ["Ada"]
    assert "no character of yours" in await refusal(stage, "ann@dm> /character export name:Cy")
    await stage.play("ann@dm> /privacy\n? ann: What I store")


async def test_a_gm_removed_from_the_server_is_sent_no_more_secrets(stage):
    await stage.play(SEATED.replace(" gm_channel:#screen", "").replace("@screen", ""))
    await stage.play("gm> /table gm user:cat\ncat> [Accept]")
    stage.server.remove_member("cat", shares_another_server=True)
    shown = await stage.play('! wait 301s\ngm> /holdem start stakes:who? players:"Cy, Ada"\n? dm:gm: Cy holds')
    assert not text(shown, "dm:cat")


async def test_undo_never_hands_on_the_card_of_a_player_who_has_left(stage):
    await stage.play(f"{DEALT}ann> /holdem fold\nbob> /holdem fold\nbob> /table leave")
    assert "has since left" in await refusal(stage, "gm> /gm undo")
    await stage.play("gm> /hand\n?! gm: K♥")


async def test_time_when_the_bot_was_down_does_not_count_toward_a_takeover(stage):
    stage.server.grant("mod", manage_channels=True)
    await stage.play(f"""{SEATED}mod> /table takeover
        ! wait 10h
        ! restart 73h
        ! wait 61h
        ?! table: takes over as GM
        ! wait 2h
        ? table: mod takes over as GM
    """)


async def test_nor_toward_a_reminder(stage):
    await stage.play(f"""{DEALT}gm> /table settings name:reminders value:on
        ! restart 30h
        ! wait 23h
        ?! table: A reminder
        ! wait 2h
        ? table: A reminder
    """)


@pytest.fixture
async def orphan(stage):
    """A table whose channel is deleted and whose GM has left."""
    stage.server.add_channel("inn")
    stage.server.grant("mod", manage_guild=True)
    await stage.play("cat@inn> /table open name:Inn\ncat@inn> /character create game:warring name:Cy")
    stage.server.delete_channel("inn")
    stage.server.remove_member("cat")
    await stage.play("mod> /table manage\n? mod: Inn channel is gone\nmod> [Table = Inn]")
    return stage


async def test_a_manager_takes_over_and_moves_a_table_that_nobody_can_reach(orphan):
    await orphan.play("""mod> [Move it here]
        mod> [Move the table here]
        ? table: now plays here
        mod> /table manage
        mod> [Table = Inn]
        mod> [Take over]
        ? table: mod takes over
        mod> /character show name:Cy
        ? mod: Cy
    """)


async def test_a_manager_closes_it_and_nobody_else_can(orphan):
    assert "Manage Server" in await refusal(orphan, "ann> /table manage")
    await orphan.play("mod> [Close it]\n? mod: for good")
    orphan.server.take_role("mod", "mod: manage_guild")
    assert "Manage Server" in await refusal(orphan, "mod> [Close the table]")
    orphan.server.give_role("mod", "mod: manage_guild")
    await orphan.play("mod> [Close the table]\nmod> /table manage\n? mod: 0 tables")
