"""Channels and forums as rooms, the room: option, and what acts on one room alone."""

import pytest

from bot.rules.strife.heat import heat
from bot.rules.strife.state import Scene
from tests.tables import SEATED, refusal, text

HAND = '/holdem start stakes:"who poisons the Duke?" players:"Ada, Cy"'


@pytest.fixture
async def court(stage):
    await stage.play(f"""! channel cellar: gm, ann
        ! forum court
        ! thread petition in court
        ! thread garden
        {SEATED}gm@cellar> /table room
        ? gm: private
        gm> /table room channel:#court
        ? gm: Everyone at the table can read it
    """)
    return stage


async def test_a_conflict_plays_in_a_forum_post_or_the_room_that_is_named(court):
    await court.play(f"""gm@petition> /holdem draw stakes:"who rows?" player:"Ada 1"
        ? petition: who rows
        gm@screen> {HAND} room:#cellar
        ? cellar: who poisons
        ! restart
        ann@cellar> /holdem see
        ? cellar: Ada stays in
        bob> /table status
        ? bob: who rows petition
        ?! bob: poisons
        gm@screen> /gm move conflict:poisons room:#garden
        ? garden: now plays here
        bob> /table status
        ? bob: poisons garden
        ?! table: poisons
    """)


async def test_a_bad_room_is_refused_with_the_reason(court):
    await court.play("""! channel inn
        ! thread booth in inn
        ! channel attic
        ! thread nook in screen
        ! thread vault: gm, ann
        ! thread shut
        ! lock shut
        cat@inn> /table open
    """)
    court.server.set_overwrite("attic", "bot", send_messages=False)
    for line, why in [
        ("/table room channel:#inn", "another table"),
        ("/table room channel:#booth", "another table"),
        ("/table room channel:#screen", "secrets"),
        ("/table room channel:#garden", "already a room"),
        ("/table room channel:#attic", "Send Messages"),
        ("/table room channel:#attic remove:true", "not attached"),
        (f"{HAND} room:#booth", "another table"),
        (f"{HAND} room:#attic", "/table room"),
        (f"{HAND} room:#nook", "secrets"),
        (f"{HAND} room:#court", "forum post"),
        (f"{HAND} room:#vault", "mention me"),
        (f"{HAND} room:#shut", "locked"),
    ]:
        assert why in await refusal(court, f"gm@screen> {line}"), line
    assert "Only the GM" in await refusal(court, "ann> /table room channel:#attic")
    assert "already has a table" in await refusal(court, "ann@cellar> /table open")


async def test_the_gm_is_told_of_a_player_who_cannot_read_their_room(court):
    await court.play(f"""gm@cellar> {HAND}
        ?! gm: cannot read it
        gm@cellar> /gm add character:Bo
        ? screen: bob plays in cellar but cannot read it
        bob> /hand
        ? bob: Bo holds
        ?! table: poisons
    """)


async def test_a_room_is_private_for_as_long_as_fewer_can_read_it(court):
    await court.play(f"gm@petition> {HAND}\nbob> /table status\n? bob: poisons")
    for line, is_known in [("! bar court: bob", False), ("! admit court: bob", True)]:
        assert ("poisons" in text(await court.play(f"{line}\nbob> /table status"))) is is_known


@pytest.mark.parametrize(
    ("before", "step"),
    [
        ("", 'ann@dm> /holdem raise stakes:"who hangs?"'),
        ("gm@petition> /gm deadline when:2d", "! wait 3d"),
        ("", "gm@screen> /gm skip"),
        ("gm@petition> /gm end", "gm@screen> /gm undo"),
    ],
    ids=["by DM", "at a deadline", "from the GM channel", "undoing its end"],
)
async def test_a_room_that_became_private_unheard_is_private_for_the_next_move_there(court, before, step):
    await court.play(f"gm@petition> {HAND}\n{before}")
    await court.bot.remove_cog("RoomWatcher")
    await court.play(f"! bar court: bob\nbob@dm> /catchup\n{step}")
    assert "petition" not in text(await court.play("bob@dm> /catchup"))
    assert "poisons" not in text(await court.play("bob> /table status"))


async def test_a_room_with_the_same_readers_as_a_closed_table_is_not_private(stage):
    await stage.play("""! channel hall: gm, ann, bob
        ! channel annex: gm, ann, bob
        ! channel closet: gm, ann
        gm@hall> /table open
        gm@annex> /table room
        ? gm: Everyone at the table
        gm@closet> /table room
        ? gm: private
    """)


async def test_a_locked_room_holds_its_messages_and_holds_up_no_other(court):
    await court.play(f"""gm@garden> {HAND}
        gm@petition> /holdem draw stakes:"who rows?" player:"Bo 1"
        ! lock garden
        ann@dm> /holdem raise stakes:"who hangs?"
        ? gm: cannot post in garden locked
        bob@petition> /holdem stand
        ? petition: Bo
        gm> /gm panel
        ? gm: still to reach garden
        ! unlock garden
        ! wait 1s
        ? garden: who hangs
        ?! table: hangs
    """)


async def test_an_archived_thread_plays_on_and_its_deadline_acts(court):
    await court.play(f"""gm@garden> {HAND}
        gm@garden> /gm deadline when:2d
        ! archive garden
        ! restart
        ! wait 49h
        ? garden: Time is up for Ada
    """)


async def test_a_detached_room_keeps_its_conflict_to_the_end(court):
    await court.play(f"""gm@cellar> {HAND}
        gm> /table room
        gm> [Detach = Room 2]
        ? gm: goes on
        ann@cellar> /holdem fold
        ? cellar: Ada folds
        ann@cellar> /hand
        ? ann: no table here
    """)


async def test_undo_and_end_act_on_the_room_where_they_are_typed(court):
    await court.play(f"""gm@garden> {HAND}
        gm@petition> /holdem start stakes:"who rows?" players:"Ada, Bo"
        ann@garden> /holdem raise stakes:"who hangs?"
        ann@petition> /holdem see
        gm@garden> /gm undo
        ? garden: undoes
        ?! petition: undoes
        gm@screen> /gm undo room:#petition
        ? petition: undoes
        gm@garden> /gm end
    """)
    assert "in this room" in await refusal(court, "gm@garden> /gm end")
    assert "in this room" in await refusal(court, "gm@cellar> /gm undo")


async def test_void_spent_in_two_rooms_comes_from_one_pool_and_undo_says_so(court):
    async def void_left():
        return dict(await court.complete("gm", "/gm set", "number", "Kyo's Void")).popitem()[0][-1]

    await court.play("""ann> /character create game:l5r name:Kyo stats:"void 3, courtier 2"
        ann@cellar> /roll dice:"courtier void"
        ? cellar: Kyo
        ann@garden> /roll dice:"courtier void"
    """)
    assert await void_left() == "1"
    await court.play("""gm@screen> /gm undo room:#cellar
        ? gm: also means undoing
        gm@screen> [Undo both]
        ? cellar: undoes the last move
        ? garden: undoes the last move
        ?! table: undoes
    """)
    assert await void_left() == "3"


async def test_strife_taken_in_two_rooms_adds_up_and_undo_in_either_takes_back_its_own(court):
    async def strife():
        (offer,) = await court.complete("gm", "/gm set", "number", "Kyo's Strife")
        return int(offer.label.rpartition(" ")[2])

    await court.play("""ann> /character create game:l5r name:Kyo
        gm> /character create game:l5r name:Aki
        gm@garden> /strife start sides:"Kyo vs Aki"
        gm@cellar> /strife start sides:"Kyo vs Aki"
        gm@garden> /strife award character:Kyo amount:1
        gm@cellar> /strife award character:Kyo amount:2
    """)
    assert await strife() == 3
    shown = await court.play("gm@cellar> /gm undo\ngm@cellar> /gm redo")
    assert not text(shown, "garden"), "the public room heard nothing of that move, and hears nothing of its undoing"
    for lines, left in [
        ("gm@cellar> /gm undo", 1),
        ("gm@cellar> /gm redo", 3),
        ("gm@garden> /gm undo", 3),
        ("gm@garden> [Undo both]", 0),
    ]:
        await court.play(lines)
        assert await strife() == left, lines


async def test_strife_from_a_private_room_moves_no_other_rooms_heat(court):
    table = await court.bot.services.table_cache.playing_in(court.server.channel("table").id)

    async def heats():
        world = await court.bot.services.table_cache.peek(table)
        return [heat(world, scene) for scene in world.all(Scene)]

    await court.play("""ann> /character create game:l5r name:Kyo
        gm> /character create game:l5r name:Aki
        gm@garden> /strife start sides:"Kyo vs Aki"
        gm@cellar> /strife start sides:"Kyo vs Aki"
    """)
    for line, expected in [
        ("gm@garden> /strife award character:Kyo amount:5", [5, 5]),
        ("gm@cellar> /strife award character:Kyo amount:12", [5, 17]),
        ("gm@cellar> /gm undo", [5, 5]),
        ("gm@cellar> /gm redo", [5, 17]),
        ("gm@garden> /strife award character:Kyo amount:-8", [0, 9]),
        ("gm@garden> /strife award character:Kyo amount:3", [3, 12]),
        ("gm@cellar> /strife award character:Kyo amount:-11", [3, 1]),
        ("gm@garden> /strife award character:Kyo amount:-1", [0, 0]),
    ]:
        await court.play(line)
        assert await heats() == expected, line
    await court.play("?! garden: Intense")


async def test_one_tarot_hand_serves_two_rooms_and_undo_in_either_gives_its_card_back(court):
    async def hand():
        return {offer.value for offer in await court.complete("ann", "/repartee start", "card")}

    await court.play("""ann> /character create game:versailles name:Anne stats:"wit 9, flattery 9"
        gm> /character create game:versailles name:Duc
        ! cards 2 cups, 3 cups, 4 cups, 5 cups, 6 cups, 2 wands, 3 wands, 4 wands, 5 wands, 6 wands
        gm> /repartee deal
    """)
    whole = await hand()
    first, second, *_ = sorted(whole)
    start = '/repartee start topic:"Hats" with:Duc card:'
    await court.play(f'ann@garden> {start}"{first}"\n? garden: Hats')
    await refusal(court, f'ann@cellar> {start}"{first}"')
    await court.play(f'ann@cellar> {start}"{second}"\n? cellar: Hats')
    assert await hand() == whole - {first, second}
    await court.play("gm@cellar> /gm undo")
    assert await hand() == whole - {first}
    await court.play("gm@cellar> /gm redo\ngm@garden> /gm undo\ngm@garden> [Undo both]")
    assert await hand() == whole


async def test_a_roll_stays_in_its_private_room_though_it_is_rerolled_and_undone_from_elsewhere(court):
    await court.play("""ann> /character create game:l5r name:Kyo stats:"sincerity 1, yasuki courtier 2, rerolls ask"
        ! dice 4
        ann@cellar> /roll dice:"sincerity tn 15" show:everyone
        ? cellar: Kyo rolls
        ann@cellar> [Reroll]
        ? cellar: Kyo rolls
        gm@screen> /gm undo
        ? cellar: undoes
        ?! table: rolls
        ?! table: undoes
    """)


async def test_a_thread_that_has_had_no_conflict_finds_the_tables(court):
    await court.play(f"""gm> {HAND}
        ann@garden> /say speech:"One moment."
        ann@garden> /holdem see
        ? table: Ada stays in
    """)


async def test_a_scene_ends_in_one_room_and_the_others_play_on(court):
    sheets = "".join(f"gm> /character create game:l5r name:{name}\n" for name in ("Aki", "Ben", "Cho", "Dai"))
    await court.play(f"""{sheets}gm@garden> /strife start sides:"Aki vs Ben" topic:Tea
        gm@cellar> /strife start sides:"Cho vs Dai" topic:Poison
        gm@petition> /strife start sides:"Aki vs Dai" topic:Taxes
        gm@petition> /gm shelve
        gm@garden> /gm scene
        ? garden: The scene ends
        ?! cellar: scene ends
    """)
    status = text(await court.play("gm> /table status"))
    assert [topic in status for topic in ("Tea", "Poison", "Taxes")] == [False, True, True]
    shown = await court.play("gm> /gm day\n? table: Day 2\ngm> /table status")
    assert [topic in shown[-1].text for topic in ("Poison", "Taxes")] == [False, True]
    assert not [word for word in ("Poison", "Cho", "Dai") if word in text(shown, "table")]


async def test_a_private_room_stays_private_when_the_tables_channel_is_gone(court):
    await court.play(f"""! bar court: bob
        gm@petition> {HAND}
        ! delete table
        ann@petition> /holdem raise stakes:"who hangs?"
        bob@dm> /catchup
        ?! bob: hangs
    """)


async def test_naming_someone_who_plays_only_in_another_room_says_that_they_are_not_in_this_one(court):
    await court.play(f'gm@petition> {HAND}\ngm@garden> /holdem start stakes:"who swims?" players:"Bo, Cy"')
    assert "Ada is not in that conflict" in await refusal(court, "gm@garden> /gm skip character:Ada")


@pytest.mark.parametrize("taking", ["room channel:#inn", "move channel:#inn", "move gm_channel:#inn"])
async def test_undo_brings_no_conflict_back_to_a_room_that_another_table_has_taken(stage, taking):
    await stage.play(f"""! channel inn
        ! channel yard
        {SEATED}gm@inn> /table room
        gm@inn> {HAND}
        gm@inn> /gm end
        gm@inn> /table room remove:true
        cat@yard> /table open name:Cats
        cat@yard> /table {taking}
    """)
    assert "no longer a room of this table" in await refusal(stage, "gm@screen> /gm undo")
    assert "Cats" in await refusal(stage, "cat@inn> /table status")


@pytest.mark.parametrize(("room", "parent"), [("inn", "inn"), ("petition", "court")])
async def test_a_room_that_is_closed_to_the_bot_too_is_private_for_a_move_made_elsewhere(court, room, parent):
    await court.play(f"""! channel inn
        gm@inn> /table room
        gm@{room}> {HAND}
        ! archive petition
        ! bar {parent}: everyone
        ann@dm> /holdem raise stakes:"who hangs?"
        bob> /catchup
        ?! bob: hangs
    """)


@pytest.mark.parametrize("arrival", ["gm@garden> /table open", "gm> /table open\ngm@garden> /table move"])
async def test_a_room_stays_public_when_the_thread_that_is_the_tables_channel_is_archived(stage, arrival):
    stage.server.add_role("unverified")
    await stage.play(f"! channel inn\n! thread garden\n{arrival}\ngm@garden> /table move use_dms:true")
    for channel in ("table", "inn"):
        stage.server.set_overwrite(channel, "unverified", view_channel=False)
    await stage.play("! archive garden\ngm@inn> /table room\n? gm: Everyone at the table can read it")


async def test_the_table_does_not_move_to_where_a_conflict_plays_in_private(court):
    await court.play(f"""gm@cellar> {HAND}
        gm@cellar> /table move
        ? gm: plays there in private
        bob@dm> /table status
        ?! bob: poisons
        gm@screen> /table move
        ? gm: Type /table move where the table is to play
    """)


@pytest.mark.parametrize("move", ["gm@garden> /table move", "ann@garden> /character create game:l5r name:Ada"])
async def test_a_table_that_was_stored_without_its_threads_parent_learns_it_at_a_move(stage, monkeypatch, move):
    monkeypatch.setattr("bot.play.opening.parent_of", lambda _: None)
    stage.server.add_role("unverified")
    await stage.play(f"! channel inn\n! thread garden\ngm@garden> /table open\n{move}")
    for channel in ("table", "inn"):
        stage.server.set_overwrite(channel, "unverified", view_channel=False)
    await stage.play("! archive garden\ngm@inn> /table room\n? gm: Everyone at the table can read it")
