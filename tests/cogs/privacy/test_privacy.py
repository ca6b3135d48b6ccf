import sqlite3
from contextlib import closing

from PIL import Image

from bot.engine.prose import Prose, signed
from bot.engine.records import PermanentRecord
from bot.engine.sheet_moves import Create
from bot.registry import registry
from storage.errors import StorageError
from tests.cogs.privacy.stored import found_in_bytes, rows
from tests.tables import SEATED, refusal, text

FORGET = "zuleika> /privacy\nzuleika> [Delete it all]\nzuleika> [Delete for good]\n? zuleika: Deleted\n"
PLAYED = f"""{SEATED}
zuleika> /character create game:warring name:Quillon stats:"xylographer 3"
zuleika> /character set rename:Quennell
gm@screen> /holdem start stakes:"who backs down?" players:"Quennell, Ada, Bo, Cy"
zuleika> /holdem raise stakes:"who *forfeits* the vineyard at Oxbarrow"
ann> /holdem see
bob> /holdem see
"""
THEIRS = ["zuleika", "Quillon", "Quennell", "xylographer", "Oxbarrow"]


def theirs(stage):
    return [*THEIRS, stage.server.member("zuleika").id]


async def test_privacy_shows_every_table_that_knows_the_caller(stage):
    assert await refusal(stage, "zuleika> /privacy") == "I store nothing about you."
    stage.server.add_channel("inn")
    await stage.play(f"{PLAYED}cat@inn> /table open name:Inn\nzuleika@inn> /table join\nzuleika@inn> /table leave")
    (answer,) = await stage.play("zuleika@dm> /privacy")
    for told in ("· player ·", "hand of Quennell", "3 moves", "**Inn**", "· no seat ·", "DM channel"):
        assert told in answer.text
    assert answer.files["your-words.txt"].endswith(b"who *forfeits* the vineyard at Oxbarrow")


async def test_a_portrait_orders_and_an_absence_are_listed_and_deleted(stage, tmp_path):
    Image.new("RGB", (64, 64), "teal").save(tmp_path / "face.png")
    await stage.play(f"""{PLAYED}zuleika> /catchup
        zuleika> /character portrait picture:"{(tmp_path / "face.png").as_posix()}"
        zuleika> /say speech:"Good evening"
        zuleika> /roll dice:3k2 save:xylographer
        zuleika> /orders
        zuleika> [Give = Keep my cards]
        zuleika> /away until:3d
        zuleika> /privacy
        ? zuleika: a portrait of Quennell
        ? zuleika: your saved rolls
        ? zuleika: your standing orders
        ? zuleika: until when you are away
        ? zuleika: how far you have caught up
    """)
    # Every WebP begins so in base 64.
    stored = ["UklG", *theirs(stage)]
    assert found_in_bytes(stage, stored) == stored
    await stage.play(FORGET)
    assert found_in_bytes(stage, stored) == []


async def test_deletion_leaves_no_byte_of_them_and_the_others_play_on(stage):
    stage.server.add_channel("inn")
    await stage.play(f"""! dm-closed zuleika
        {PLAYED}
        cat@inn> /table open
        zuleika@inn> /character ready-made name:Oharu
        zuleika@inn> [Correct]
        zuleika@inn> {{name:Quillon}}
        gm> /character give name:Cy player:zuleika
    """)
    stage.server.grant("zuleika", manage_channels=True)
    await stage.play("zuleika@inn> /table takeover\n? inn: zuleika")
    assert found_in_bytes(stage, theirs(stage)) == theirs(stage)
    serials = rows(stage, "SELECT table_id, serial FROM log")
    await stage.play(FORGET)
    assert found_in_bytes(stage, theirs(stage)) == []
    assert set(serials) < set(rows(stage, "SELECT table_id, serial FROM log"))
    await stage.play("""zuleika> /privacy
        ? zuleika: I store nothing
        ! restart
        gm> /gm undo
        ? gm: nothing to undo
        gm> /holdem see
        ? table: Cy sees
    """)
    (recap,) = await stage.play("ann> /table recap")
    assert "**Ada** sees the raise, and now risks “███”" in recap.files["the-story-of-table.md"].decode()
    assert found_in_bytes(stage, theirs(stage)) == []


async def test_messages_still_waiting_for_others_are_redacted_and_then_delivered(stage):
    await stage.play(SEATED)
    stage.server.fail_sends("table", times=None)
    await stage.play(PLAYED.removeprefix(SEATED) + FORGET)
    dm_channel = stage.server.channel("dm:zuleika").id
    assert found_in_bytes(stage, [*theirs(stage), dm_channel]) == []
    stage.server.mend()
    late = text(await stage.play("! wait 1h"), "table")
    assert "**Ada** sees the raise, and now risks “███”" in late
    assert not any(word in late for word in THEIRS)


async def test_a_sole_gm_hands_over_first_and_then_loses_their_words_but_not_the_tables_npcs(stage):
    await stage.play("""zuleika> /table open
        zuleika> /character create game:warring name:Cy stats:"bully 1"
        ann> /character create game:warring name:Ada stats:"fencer 2"
        zuleika> /holdem start stakes:"who inherits Oxbarrow?" players:"Ada, Cy"
        zuleika> /privacy
        zuleika> [Delete it all]
        ? zuleika: only GM deleted nothing
        zuleika> /table gm user:bob
        bob> [Accept]
    """)
    await stage.play(f"{FORGET}bob> /character show name:Cy\n? bob: bully 1\nann> /holdem see\n? table: Ada")
    assert found_in_bytes(stage, theirs(stage)) == []


async def test_someone_who_was_only_ever_named_by_others_is_found_too(stage):
    await stage.play(f"{SEATED}gm> /table gm user:zuleika\ngm> /table gm user:zuleika remove:true\n{FORGET}")
    assert found_in_bytes(stage, theirs(stage)) == []


async def test_another_players_sheet_and_hand_stay_as_they_were(stage):
    await stage.play(f"""{SEATED}
        zuleika> /character create game:warring name:AS
        zuleika> /character create game:warring name:Quillon
        cat> /character create game:l5r name:Kiku stats:"blackmail (Quillon, Bo)"
        ! cards 2C, AS, KH
        gm> /holdem start stakes:"who?" players:"Ada, Bo"
        {FORGET}
        ann> /hand
        ? ann: A♠
    """)
    assert "Quillon, Bo" in text(await stage.play("cat> /character show"))


async def test_a_deletion_that_is_interrupted_is_finished_by_the_next(stage, monkeypatch):
    await stage.play(PLAYED)
    with monkeypatch.context() as patch:

        def full(*_):
            raise StorageError("The disk is full.")

        patch.setattr("bot.play.erasure._log_writes", full)
        await stage.play(FORGET.replace("? zuleika: Deleted", "? zuleika: not finished"))
    await stage.play(f"! restart\n{FORGET}")
    assert found_in_bytes(stage, theirs(stage)) == []


async def test_a_database_too_large_to_rebuild_during_play_is_rebuilt_at_the_next_start(stage, monkeypatch):
    monkeypatch.setattr("storage.compaction.REBUILT_DURING_PLAY", 0)
    speeches = "".join(f'zuleika> >> Use as my speech: "{"Oxbarrow " * 200}{n}"\n' for n in range(8))
    await stage.play(f"{SEATED}zuleika> /table join\n{speeches}{FORGET}")
    assert rows(stage, "PRAGMA freelist_count") != [(0,)]
    await stage.play("! restart")
    assert rows(stage, "PRAGMA freelist_count") == [(0,)]


async def test_a_sealed_speech_goes_although_it_was_the_gms_move_that_read_it_out(stage):
    await stage.play(f"""gm> /table open
        zuleika> /character create game:l5r name:Quillon stats:"courtier 5"
        gm> /character create game:l5r name:Shoju stats:"courtier 4"
        gm> /debate start topic:"Who hosts?"
        gm> /debate faction name:Crane intent:"We do" members:Quillon
        gm> /debate faction name:Scorpion intent:"No, we do" members:Shoju
        gm> /debate begin
        ! dice 2
        zuleika> >> Use as my speech: "My lords.\\nConsider   Oxbarrow, and weep."
        zuleika> /debate declare action:speech
        gm> /debate declare action:speech
        ? table: Oxbarrow
        zuleika> /debate declare action:speech speech:"Or ask any xylographer."
        {FORGET}
    """)
    assert found_in_bytes(stage, theirs(stage)) == []


async def test_moves_that_they_had_no_part_in_can_still_be_undone(stage):
    await stage.play(f"""{SEATED}zuleika> /character create game:warring name:Quillon
        gm> /holdem start stakes:"who backs down?" players:"Ada, Bo"
        ann> /holdem raise stakes:"who bleeds?"
        {FORGET}
        gm> /gm undo
        ? gm: Undone Ada's raise
    """)


async def test_a_sole_gm_who_has_left_the_server_can_be_forgotten_and_a_manager_takes_the_table(stage):
    await stage.play("zuleika> /table open\nann> /character create game:warring name:Ada")
    stage.server.remove_member("zuleika", shares_another_server=True)
    await stage.play("! wait 301s\n" + FORGET.replace("zuleika>", "zuleika@dm>"))
    assert found_in_bytes(stage, theirs(stage)) == []
    stage.server.grant("mod", manage_guild=True)
    await stage.play("ann> /gm day\n? ann: takeover\nmod> /table takeover\n? table: mod takes over")


async def test_deletions_that_follow_one_another_share_one_rebuild(stage, monkeypatch):
    writer, rebuilds = stage.bot.services.table_cache.database.writer, []
    rebuild = writer.rebuild
    monkeypatch.setattr(writer, "rebuild", lambda: rebuilds.append(1) or rebuild())
    await stage.play(SEATED + f"zuleika> /table join\n{FORGET}" * 6)
    assert len(rebuilds) == 1
    await stage.play("! wait 5m")
    assert len(rebuilds) == 2


async def test_a_table_closed_during_a_backup_leaves_the_log_once_the_backup_ends(stage):
    await stage.play(PLAYED)
    with closing(sqlite3.connect(stage.database)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM log").fetchone()
        await stage.play("gm> /table close\ngm> [Close the table]\n? gm: closed\n! wait 1m")
        assert found_in_bytes(stage, ["Oxbarrow"])
    await stage.play("! wait 1m")
    assert found_in_bytes(stage, ["Oxbarrow"]) == []


async def test_a_former_name_goes_from_imported_entries_and_from_a_character_handed_on(stage, tmp_path):
    await stage.play(f"""{SEATED}zuleika> /character create game:warring name:Quillon
        gm> /gm note character:Quillon text:"Is late" public:true
        zuleika> /character set rename:Quennell
    """)
    (answer,) = await stage.play("gm> /table export")
    (tmp_path / "table.json").write_bytes(answer.files["table.json"])
    await stage.play(f"""! channel inn
        cat@inn> /table open
        cat@inn> /table import file:"{(tmp_path / "table.json").as_posix()}"
        cat@inn> [Save all]
        cat@inn> /character give name:Quennell player:zuleika
        zuleika@inn> [Accept]
        zuleika> /character give name:Quennell player:bob
        bob> [Accept]
        {FORGET}
    """)
    assert found_in_bytes(stage, ["Quillon", stage.server.member("zuleika").id]) == []


async def test_a_gms_reason_for_a_bonus_goes_from_the_note_of_a_will_save(stage):
    await stage.play(f"""gm> /table open
        gm> /table gm user:zuleika
        zuleika> [Accept]
        ann> /character create game:mm name:Ada
        bob> /character create game:mm name:Bo
        gm> /character create game:mm name:Cy
        gm> /parley start topic:Tolls characters:"Ada, Bo, Cy" arguments:"Yes; No"
        ann> /parley close
        zuleika> /gm bonus character:Bo bonus:+2 reason:Okapis
        zuleika> /gm bonus character:Bo bonus:+1 reason:Tapirs
        bob> /parley vote choice:continue
        gm> /gm skip
        ? bob: Will save includes Okapis +2 and Tapirs +1
        {FORGET}
        ! wait 1m
    """)
    assert found_in_bytes(stage, ["Okapis", "Tapirs"]) == []


async def test_words_are_deleted_from_a_new_kind_of_record_that_undo_does_not_revert(stage, monkeypatch):
    class Memo(PermanentRecord, kind="memo"):
        text: Prose

    def leave_a_memo(move, world):
        world.put(Memo(text=signed("the Oxbarrow vineyard", world.user)))
        create(move, world)

    create = Create.apply
    monkeypatch.setitem(registry.records, Memo.kind, Memo)
    monkeypatch.setattr(Create, "apply", leave_a_memo)
    await stage.play("gm> /table open\nzuleika> /character create game:warring name:Quillon")
    assert found_in_bytes(stage, ["Oxbarrow"])
    await stage.play(FORGET)
    assert found_in_bytes(stage, theirs(stage)) == []
