"""Deadlines, and shelving."""

import pytest

from tests.cogs.debate.openings import BEGUN, GATHERED
from tests.cogs.repartee.openings import START, dealt
from tests.cogs.strife.openings import CHOICE, debating, started
from tests.tables import DEALT, SEATED, refusal, text

TIMED = f"{DEALT}gm> /table settings name:deadline_hours value:24\n"


async def test_a_reminder_comes_first_and_then_the_harmless_move_once_across_restarts(stage):
    shown = await stage.play(f"""{TIMED}
        bob> /holdem status
        ? bob: Deadline
        ! wait 17h
        ?! table: reminder
        ! wait 2h
        ? table: reminder
        ! restart
        ! wait 4h
        ?! table: Time is up
        ! wait 2h
        ? table: Time is up for Ada
        ? dm:ann: deadline passed harmless move
        ! restart
        ! wait 1h
    """)
    assert [text(shown, "table").count(said) for said in ("A reminder", "Time is up", "stays in")] == [1, 1, 1]


async def test_time_when_the_bot_was_down_does_not_count(stage):
    await stage.play(f"""{TIMED}
        ! wait 10h
        ! restart 5d
        ! wait 13h
        ?! table: Time is up
        ! wait 2h
        ? table: Time is up for Ada
    """)


@pytest.mark.parametrize(
    ("downtime", "hours_left"), [("! restart 2d", 48), ("! wait 84h\n! restart 5d", 12)], ids=["early", "late"]
)
async def test_only_downtime_in_its_last_day_puts_a_date_off(stage, downtime, hours_left):
    await stage.play(f"""{DEALT}gm> /gm deadline when:in 4 days
        {downtime}
        ! wait {hours_left - 1}h
        ?! table: Time is up
        ! wait 3h
        ? table: Time is up for Ada
    """)
    assert text(stage.shown, "table").count("A reminder") == 1


@pytest.mark.parametrize("loss", ["lock", "delete"])
async def test_no_deadline_acts_in_a_room_that_is_lost(stage, loss):
    await stage.play(f"""! thread den
        {TIMED}gm@den> /gm move
        ! {loss} den
        ! wait 50h
        ?! dm:ann: deadline passed
        gm> /gm move
        ! wait 25h
        ? table: Time is up for Ada
    """)


async def test_a_room_that_is_unlocked_just_before_the_deadline_still_gets_its_reminder_in_time(stage):
    await stage.play(f"""! thread den
        {TIMED}gm@den> /gm move
        ! lock den
        ! wait 23h
        ? gm: I cannot post in den
        ! unlock den
        ! wait 14h
        ? den: reminder
        ?! den: Time is up
        ! wait 6h
        ? den: Time is up for Ada
    """)


async def test_reminders_do_not_pile_up_behind_a_locked_room(stage):
    await stage.play(f"! thread den\n{TIMED}gm@den> /gm move\n! lock den\n! wait 5d\n! unlock den")
    assert text(await stage.play("! wait 2h"), "den").count("A reminder") == 1
    await stage.play("! wait 30h\n? den: A reminder\n? den: Time is up for Ada")


async def test_a_reminder_that_waited_for_its_room_names_no_deadline_that_has_since_moved(stage):
    await stage.play(f"! thread den\n{TIMED}gm@den> /gm move\n! lock den\n! wait 5d\n! unlock den")
    await stage.play("! wait 2h\n? den: A reminder\n?! den: asked deadline\n! wait 18h\n? den: asked deadline")


async def test_turning_it_on_finds_nobody_late_and_turning_it_off_stops_it(stage):
    await stage.play(f"""{DEALT}! wait 2d
        gm> /table settings name:deadline_hours value:24
        ! wait 23h
        gm> /table settings name:deadline_hours value:off
        ! wait 2d
        ?! table: Time is up
    """)


async def test_a_deadline_never_accepts_a_raise_and_never_moves_an_npc(stage):
    await stage.play(f"""{TIMED}ann> /holdem raise stakes:"who hangs?"
        ! wait 25h
        ? table: Bo folds
        ! wait 2d
        ?! table: Time is up for Cy
    """)


async def test_one_conflict_has_a_deadline_of_its_own_or_a_date_for_the_open_decisions(stage):
    await stage.play(f"""{TIMED}gm> /gm deadline when:off
        ! wait 3d
        gm> /gm deadline when:tomorrow
        ? table: open decisions are due
        ?! table: Time is up
        ! wait 2d
        ? table: Time is up for Ada
        ! wait 2d
        gm> /gm deadline when:90m
        ? table: 90 minutes for each decision
        ?! table: Time is up for Bo
        ! wait 91m
        ? table: Time is up for Bo
        gm> /gm deadline when:table
        ? table: 24 hours
    """)


async def test_a_bad_deadline_is_refused(stage):
    await stage.play(DEALT)
    for typed, why in [("2020-01-01", "in the past"), ("5s", "1 minute"), ("15d", "14 days"), ("soon", "cannot read")]:
        assert why in await refusal(stage, f"gm> /gm deadline when:{typed}")
    assert "Only the GM" in await refusal(stage, "ann> /gm deadline when:1h")


async def test_an_undone_deadline_gives_the_player_their_whole_time_again(stage):
    shown = await stage.play(f"""{TIMED}! wait 25h
        gm> /gm undo
        ? table: Ada to bet
        ! wait 23h
    """)
    assert text(shown, "table").count("Time is up") == 1


async def test_a_shelved_conflict_takes_no_move_and_has_no_deadline_until_it_is_resumed(stage):
    await stage.play(f"{TIMED}! wait 17h\ngm> /gm shelve\n? table: Shelved")
    assert "is shelved" in await refusal(stage, "ann> /holdem see")
    assert "already shelved" in await refusal(stage, "gm> /gm shelve")
    await stage.play("ann> /away until:1h\n! restart\n! wait 3d\n?! table: reminder\n?! table: Ada stays in")
    shown = await stage.play("gm> /gm panel\ngm> [Resume]")
    assert [message.pings for message in shown if message.to == "table"] == [["ann"]]
    await stage.play("! wait 23h\n?! table: Time is up\nann> [See]\n? table: Ada stays in")
    assert "not shelved" in await refusal(stage, "gm> /gm resume")


@pytest.mark.parametrize(("before", "name"), [("! wait 23h", "Ada"), ("ann> [See]\nbob> [See]\n! wait 3d", "Cy")])
async def test_whoever_is_handed_an_awaited_character_is_asked_afresh_and_has_their_whole_time(stage, before, name):
    await stage.play(f"""{TIMED}{before}
        gm> /character give name:{name} player:cat
        cat> [Accept]
        ? table: {name} to bet cat
        ! wait 23h
        ? table: A reminder
        ?! table: Time is up
        ! wait 2h
        ? table: Time is up for {name}
    """)


async def test_the_gm_is_told_if_whoever_is_handed_a_character_cannot_read_its_room(stage):
    await stage.play(f"""! thread den: gm, ann, bob, bot
        {DEALT}gm@den> /gm move
        gm> /character give name:Bo player:cat
        cat> [Accept]
        ? screen: cat plays in den but cannot read it
    """)


async def test_a_shelved_conflict_that_is_ended_by_mistake_comes_back_shelved(stage):
    await stage.play(
        f"{TIMED}gm> /gm shelve\ngm> /gm end\ngm> /gm undo\n? table: Shelved\n! wait 2d\n?! table: Time is up"
    )


@pytest.mark.parametrize(
    "reopening",
    [
        "gm> /gm shelve\ngm> /gm resume",
        "gm> /character give name:Ada player:cat\ncat> [Accept]",
        "gm> /gm remove character:Cy\ngm> /gm undo",
    ],
)
async def test_a_date_is_shown_on_asking_and_holds_for_a_decision_that_opens_afresh(stage, reopening):
    await stage.play(f"""{DEALT}gm> /gm deadline when:tomorrow
        {reopening}
        gm> /gm deadline
        ? gm: who backs down open decisions are due
        ! wait 2d
        ? table: Time is up for Ada
    """)


LEFT_TO_ITSELF = """
    gm> /table open gm_channel:#screen
    ann> /character create game:mm name:Juno stats:"presence 5"
    gm@screen> /character create game:mm name:Mayor stats:"presence 1"
    gm@screen> /table settings name:deadline_hours value:2
    gm@screen> /table settings name:reminders value:on
    ! dice 12
    gm@screen> /parley start topic:Ship characters:"Juno, Mayor"
    gm@screen> /gm auto
    ann> /away until:3d
"""


async def test_a_conflict_that_has_played_itself_to_a_halt_leaves_a_player_who_is_away_in_peace(stage):
    await stage.play(LEFT_TO_ITSELF)
    shown = await stage.play("! wait 10m\n? table: Round 31")
    assert not any("ann" in each.pings for each in shown)
    assert not await stage.play("! wait 2d")


@pytest.mark.parametrize("return_", ["! wait 3d", "! wait 1d\nann> /away until:now"])
async def test_the_time_of_a_player_who_was_away_counts_from_their_return(stage, return_):
    await stage.play(f"""{LEFT_TO_ITSELF}
        {return_}
        ! wait 80m
        ?! table: A reminder
        ! wait 20m
        ? table: A reminder
        ?! table: Time is up
        ! wait 30m
        ? table: Time is up for Juno
    """)


ENDLESS = f"{started('Ada vs Bo')}gm> /gm deadline when:2m\n"


async def test_a_conflict_that_nobody_plays_is_shelved_and_does_not_play_itself_for_ever(stage):
    await stage.play(f"{ENDLESS}! wait 5m\nann> /strife pass")
    shown = await stage.play("! wait 1h\n? table: I have shelved it\n? screen: I have shelved it")
    assert text(shown, "table").count("Time is up") == 10
    await stage.play("gm> /gm resume\n! wait 3m\n? table: Time is up")


async def test_time_does_not_start_again_for_ever_in_a_room_that_is_gone(stage):
    await stage.play(f"! thread den\n{ENDLESS}gm@den> /gm move\n! delete den\n! wait 20m\n? screen: I have shelved it")
    await stage.play("gm> /gm move\ngm> /gm resume\n! wait 3m\n? table: Time is up")


async def test_a_scene_and_its_debate_take_one_deadline_without_asking_which(stage):
    await stage.play(f"{debating()}gm> /gm deadline when:2h\n? table: 2 hours for each decision")


async def test_a_debate_takes_the_deadline_that_its_scene_already_has(stage):
    await stage.play(f"""{started("Ada vs Cy")}gm> /gm deadline when:2h
        gm> /debate start topic:Tolls
        gm> /debate faction name:East intent:Lower members:Ada
        gm> /debate faction name:West intent:Higher members:Cy
        gm> /debate begin
        gm> /gm deadline conflict:Tolls
        ? gm: Tolls 2 hours for each decision
    """)


IN_A_SCENE = f"{started('Ada vs Bo')}bob> /strife pass\n"
IN_A_REPARTEE = f'{dealt()}{START}gm@screen> /repartee play card:"9 swords" new_side:No aloud:true\nbob> [Pass]\n'


@pytest.mark.parametrize(
    "free_move",
    [
        "! dice 1\nann> /strife roll skill:courtier free:true",
        f"{CHOICE}ann> /roll dice:courtier show:me",
        "ann> /strife stance stance:air",
    ],
    ids=["a roll", "dice left unkept", "a stance"],
)
async def test_a_move_that_leaves_the_decision_open_wins_no_time(stage, free_move):
    await stage.play(f"{IN_A_SCENE}gm> /gm deadline when:24h\n! wait 23h\n{free_move}\n! wait 2h\n? table: Ada passes")


async def test_a_draw_that_an_npc_escalates_at_once_is_a_new_decision(stage):
    await stage.play(f"""{SEATED}gm@screen> /character set name:Cy stats:"temperament bold"
        ! cards AS, AH, AD, AC, KS, 2S, 5H, 7D, 9C, JS, 3C, 4D, 8H, 10S, QD
        gm> /holdem draw stakes:"who pays?" player:Ada opponent:"Cy 1"
        gm> /gm auto
        gm> /gm deadline when:24h
        ! wait 23h
        ann> /holdem stand
        ? table: Ada to draw or stand
        ! wait 2h
        ?! table: Time is up""")


each_wait = pytest.mark.parametrize(
    ("opening", "ask", "take_back"),
    [
        (IN_A_REPARTEE, "ann> /repartee favour speech:Orsay", "ann> [Take the Favour back]"),
        (
            BEGUN + "gm> /gm skip character:Bun\n",
            "ann> /debate concede terms:Tea",
            "ann> /debate concede answer:refuse",
        ),
    ],
    ids=["a Favour", "an offer"],
)


@each_wait
@pytest.mark.parametrize("when", ["24h", "in 24 hours"])
async def test_a_wait_that_is_called_off_leaves_the_time_that_was_left(stage, opening, ask, take_back, when):
    await stage.play(f"""{opening}! wait 1d
        gm> /gm deadline when:{when}
        ! wait 22h
        {ask}
        ! wait 5h
        {take_back}
        ! wait 1h
        ?! table: Time is up
        ! wait 2h
        ? table: Time is up""")


@each_wait
@pytest.mark.parametrize("when", ["24h", "in 24 hours"])
async def test_a_wait_adds_nothing_to_a_deadline_that_is_set_after_it(stage, opening, ask, take_back, when):
    await stage.play(f"""{opening}{ask}
        ! wait 6d
        {take_back}
        gm> /gm deadline when:{when}
        ! wait 19h
        ? table: reminder
        ! wait 4h
        ?! table: Time is up
        ! wait 2h
        ? table: Time is up""")


async def test_the_gm_is_shown_a_date_that_a_wait_has_put_off(stage):
    await stage.play(f"""{BEGUN}gm> /gm deadline when:in 2 days
        ann> /debate concede terms:Tea
        ! wait 3d
        ann> /debate concede answer:refuse
        gm> /gm deadline
        ? gm: open decisions are due""")


@pytest.mark.parametrize("usual", ["24", "off"])
async def test_a_date_stands_through_a_move_that_leaves_the_decision_open(stage, usual):
    await stage.play(f"""{IN_A_SCENE}gm> /table settings name:deadline_hours value:{usual}
        gm> /gm deadline when:in 4 days
        ! wait 2d
        ann> /strife stance stance:air
        ! wait 47h
        ?! table: Time is up
        ! wait 2h
        ? table: Time is up for Ada""")


async def test_whoever_else_waited_on_an_offer_is_asked_again_when_it_is_taken_back(stage):
    await stage.play(f"""{GATHERED}cat> /character create game:l5r name:Cho
        gm> /debate faction name:Crab intent:Ours members:Cho
        gm> /debate begin
        ann> /debate concede terms:Tea
        cat> /debate concede answer:accept
        ! wait 1h""")
    shown = await stage.play("ann> /debate concede answer:refuse")
    assert "cat" in [name for each in shown if each.to == "table" for name in each.pings]


@pytest.mark.parametrize(
    ("asked", "answer", "outcome"),
    [
        (f"{IN_A_REPARTEE}ann> /repartee favour speech:Orsay", "gm@screen> [Allow the Favour]", "Anne cashes in"),
        (
            f"{BEGUN}gm> /debate declare action:speech as:Bun\nann> /debate concede terms:Tea",
            "gm> /debate concede answer:accept as:Bun",
            "Lion wins",
        ),
    ],
    ids=["a Favour", "an offer"],
)
async def test_going_away_leaves_what_was_asked_to_be_answered(stage, asked, answer, outcome):
    await stage.play(f"{asked}\nann> /away until:3d\n?! table: Played for\n{answer}\n? table: {outcome}")
