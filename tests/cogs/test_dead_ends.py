"""Whatever Discord or its client does, there is a way forward."""

import shutil

import pytest

from storage.backup import back_up
from tests.cogs.parley import well
from tests.guards.campaigns import SYSTEMS, Campaign
from tests.guards.driver import LISTS, Driver
from tests.guards.monkey import Monkey
from tests.tables import DEALT, SEATED, START, last, refusal, text


async def open_tables(stage, count):
    for number in range(count):
        stage.server.add_channel(f"hall{number}")
        await stage.play(f"gm@hall{number}> /table open name:Hall{number}x")


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("/table export", "This file holds"),
        ("/table recap", "The story of Hall1x"),
        ("/table close", "Closing Hall1x"),
        (f'/character create game:warring name:Ada stats:"{"very " * 30}long 2"', "Ada"),
        ("/table gm user:bob", "asks you to be a GM"),
    ],
)
async def test_any_command_by_dm_is_finished_by_choosing_its_table(stage, command, answer):
    await open_tables(stage, 2)
    await stage.play(
        f"gm@dm> {command}\n? gm: Which table\ngm@dm> [Hall1x]\n? gm: {answer}\ngm@dm> /table status\n? gm: Which"
    )


async def test_any_number_of_tables_can_be_chosen_from_and_a_choice_serves_no_other_command(stage):
    await open_tables(stage, 30)
    await stage.play("""gm@dm> /table close
        gm@dm> [Table = Hall9x]
        ? gm: Closing Hall9x
        gm@dm> /table status
        ! restart
        gm@dm> [Table = Hall29x]
        ? gm: Type it again
        gm@dm> /gm day
        ?! hall29: Day 2
    """)


async def test_a_command_for_a_table_that_has_since_closed_does_not_go_to_the_other(stage):
    await open_tables(stage, 2)
    await stage.play("""gm@dm> /gm day
        gm@hall1> /table close
        gm@hall1> [Close the table]
        gm@dm> [Hall1x]
        ? gm: no longer use that table from here
        ?! hall0: Day 2
    """)


@pytest.mark.parametrize("system", SYSTEMS)
async def test_every_label_that_autocomplete_offers_reaches_the_command_as_its_value(stage, system, monkeypatch):
    driver = Driver(stage, seed=2)
    campaign = await Campaign(driver, system).open()
    await campaign.start()
    await Monkey(campaign, meddles=False).play(6)
    received, check = {}, type(stage.bot.tree).interaction_check

    async def stop_before_the_command(tree, interaction):
        if not await check(tree, interaction) or interaction.type.name == "autocomplete":
            return True
        received.update(iter(interaction.namespace))
        await interaction.response.send_message("Seen", ephemeral=True)
        return False

    monkeypatch.setattr(type(stage.bot.tree), "interaction_check", stop_before_the_command)
    tried = 0
    for name in driver.commands(*campaign.groups, "table", "character", "gm", "rules", "roll", "odds", "technique"):
        for option in (option["name"] for option in driver.tree[name] if option.get("autocomplete")):
            for user in ("ann", "gm"):
                offered = await driver.complete(user, "table", name, option)
                assert option not in (*LISTS, "extras", "switches") or all(label == value for label, value in offered)
                for label, value in [pair for pair in offered if pair[0] != pair[1]][:2]:
                    required = {
                        each["name"]: "1" for each in driver.tree[name] if each.get("required") and each["type"] == 3
                    }
                    others = await driver.options(user, "table", name, share=0, given=required)
                    await driver.command(user, "table", name, others | {option: label})
                    assert received[option] == value, (name, option, label)
                    tried += 1
    assert tried > 10


async def test_a_list_of_cards_is_completed_past_its_first(stage):
    await stage.play(f"{DEALT}! cards 3C, 4C, 5C\nann> [See]\nbob> [See]\ngm> /holdem see")
    assert await stage.complete("ann", "/holdem exchange", "cards", "A♠, 4c") == [("A♠, 4♣", "A♠, 4♣")]


async def test_a_menu_is_reset_so_that_a_dismissed_form_can_be_opened_again(stage):
    await stage.play(well.started())
    shown = await stage.play("ann> [Other actions = Study]\nann> [Other actions = Study]")
    assert [message.is_form for message in shown] == [True, True]
    await stage.play("bob> [Other actions = Study]\n? bob: turn\nbob> [Other actions = Study]\n? bob: turn")


async def test_if_the_menu_cannot_be_reset_a_button_opens_the_form_again(stage):
    await stage.play(well.started())
    stage.server.fail("PATCH", "/webhooks/*", status=404, code=10008)
    await stage.play("ann> [Other actions = Study]\nann> [Open the form again]\n? ann: Whom do you study")


async def test_where_uploads_are_limited_a_board_goes_without_its_picture(stage):
    await stage.play(SEATED)
    stage.server.limit_uploads()
    await stage.play(f"{START}? table: The first card\nann> /hand\n? ann: Ada holds\ngm> /table export\n? gm: by DM")
    assert not last(stage, "table").files
    assert "See (stay in)" in last(stage, "table").controls


async def test_a_server_that_has_only_the_commands_is_given_the_invite_link(stage):
    stage.server._backend.emit("GUILD_DELETE", {"id": str(stage.server.guild_id)})
    assert "<https://discord.com/oauth2/authorize?client_id=" in await refusal(stage, "gm> /table open")


async def test_commands_that_another_copy_overwrote_are_restored_and_others_are_left_alone(stage):
    def syncs():
        return sum(request.startswith("PUT") for request in stage.server.requests)

    whole, before = len(stage.server.commands), syncs()
    await stage.play("! restart")
    assert syncs() == before
    stage.server._backend.commands[None].popitem()
    await stage.play("! restart")
    assert (len(stage.server.commands), syncs()) == (whole, before + 1)


async def test_a_button_from_moves_that_a_restored_backup_lost_does_nothing(stage, tmp_path):
    await stage.play(SEATED)
    back_up(f"sqlite:///{stage.database}", tmp_path / "backup.db")
    await stage.play(f"gm> /character create game:warring name:Extra\ngm> /character remove name:Extra\n{START}")
    remove = next(shown for shown in stage.shown if "Remove Extra" in shown.controls)
    board, joining = last(stage, "table"), stage.shown_in("table")[0]
    await stage.server.as_bot(stage.bot.release())
    shutil.copy(tmp_path / "backup.db", stage.database)
    await stage.play(f"! restart 1m\ngm> /character create game:warring name:Precious\n{START}! restart")
    assert "That moment has passed" in text(await stage.press("gm", remove, "Remove Extra"))
    assert "That moment has passed" in text(await stage.press("ann", board, "See"))
    assert "takes a seat" in text(await stage.press("cat", joining, "Join"))
    await stage.play("gm> /character show name:Precious\n? gm: Precious\nann> [See]\n? table: Ada stays in")


async def test_a_form_opens_although_one_of_its_menus_has_nothing_in_it(stage):
    shown = await stage.play("""gm> /table open gm_channel:#screen
        gm> /strife start sides:"Monk 1 vs Bandit 1"
        gm> /gm remove character:Monk
        gm> /gm remove character:Bandit
        gm> [Award Strife]
    """)
    assert shown[-1].is_form
    await stage.play("gm> {}")
