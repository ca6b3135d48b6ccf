"""One user cannot take the bot from everyone else. `python -m benchmarks floods` measures it."""

import json

import pytest

from bot.engine import limits
from bot.engine.refusal import Refusal
from bot.play import work_limits
from bot.play.work_limits import Lane, WorkLimiter
from storage import queries
from tests.cogs.privacy.stored import rows
from tests.tables import SEATED, refusal


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(work_limits, "monotonic", lambda: now[0])
    return now


@pytest.fixture
def strict():
    made = WorkLimiter()
    made.enforced = True
    return made


async def work(strict, clock, user, server, seconds):
    async with strict.job(Lane.ODDS, user, server):
        clock[0] += seconds


async def test_a_user_past_their_share_is_told_when_to_retry_and_can_then(strict, clock):
    await work(strict, clock, 1, 10, 1.8)
    with pytest.raises(Refusal, match=r"You have .* in 1[01] seconds"):
        await work(strict, clock, 1, 11, 0)
    await work(strict, clock, 2, 10, 0)
    clock[0] += 11
    await work(strict, clock, 1, 10, 0)


async def test_a_server_has_one_share_and_its_players_can_still_move(strict, clock):
    for user in (1, 2, 3):
        await work(strict, clock, user, 10, 1.4)
    with pytest.raises(Refusal, match="This server"):
        await work(strict, clock, 4, 10, 0)
    strict.admit_large_move(4)
    await work(strict, clock, 4, 11, 0)


async def test_a_user_has_one_job_at_a_time_and_no_move_waits_for_it(stage):
    await stage.play(SEATED)
    held = stage.bot.services.runner.work_limiter
    held.enforced = True
    async with held.job(Lane.ODDS, stage.server.member("ann").id, 0):
        assert "still working" in await refusal(stage, "ann> /odds dice:6k3")
        await stage.play('gm> /holdem start stakes:who? players:"Ada, Bo"\nann> [See]\n? table: Ada stays in')


def spreadsheet(tmp_path, count, skills):
    path = tmp_path / "court.csv"
    line = ", ".join(f"lore: x{number:x}q{number * 7919 % 997} 1" for number in range(skills))
    rows_ = [f'Npc{number},l5r,"{line}"' for number in range(count)]
    path.write_text("\n".join(["Name,Game,Stats", *rows_]))
    return path.as_posix()


async def test_a_users_previews_are_bounded_across_all_their_tables(stage, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.play.uploads.USERS_PREVIEWS", 30_000)
    file = spreadsheet(tmp_path, 10, 10)
    for number in range(6):
        stage.server.add_channel(f"hall{number}")
        await stage.play(f'gm@hall{number}> /table open\ngm@hall{number}> /character import file:"{file}"')
    ((count, size),) = rows(stage, "SELECT count(*), sum(length(body)) FROM records WHERE kind = 'import'")
    assert 0 < count < 6
    assert size <= 30_000
    await stage.play("gm@hall5> [Save all]\n? gm: Saved")


async def test_the_tables_in_memory_are_bounded_by_their_size(stage, monkeypatch):
    monkeypatch.setattr("bot.table_cache.TEXT_KEPT", 500)
    for number in range(8):
        stage.server.add_channel(f"hall{number}")
        await stage.play(f"gm@hall{number}> /table open")
    assert len(stage.bot.services.table_cache._tables) < 4
    await stage.play("gm@hall0> /table status\n? gm: hall0")


async def test_an_undo_reads_only_the_records_of_the_move_that_it_reverts(stage, monkeypatch):
    await stage.play(SEATED + "gm> /gm day\n" * 5)
    read, texts = [], queries.journal_texts
    monkeypatch.setattr(queries, "journal_texts", lambda *arguments: read.append(1) or texts(*arguments))
    await stage.play("gm> /gm panel\ngm> /gm undo\n? gm: Undone")
    assert len(read) == 1


async def test_undo_keeps_fewer_moves_when_they_are_huge(stage, monkeypatch):
    monkeypatch.setattr("bot.play.commits.LARGE_ENTRY", 0)
    monkeypatch.setattr(limits, "UNDO_SIZE", 200)
    await stage.play(SEATED + "gm> /gm day\n" * 20 + "gm> /gm undo\n? gm: Undone")
    assert 0 < rows(stage, "SELECT sum(length(texts)) FROM journal")[0][0] <= 200


async def test_the_fullest_export_imports(stage, tmp_path):
    await stage.play("gm> /table open\ngm> /character create game:l5r name:Npc")
    (exported,) = await stage.play("gm> /table export")
    document = json.loads(*exported.files.values())
    (model,) = document["characters"]
    model["sheet"]["skills"] = {f"Lore: {number}": {"rank": 1, "emphases": []} for number in range(160)}
    document["characters"] = [model | {"name": f"Npc{number}"} for number in range(limits.CHARACTERS)]
    (path := tmp_path / "full.json").write_text(json.dumps(document))
    for place in ("first", "second"):
        stage.server.add_channel(place)
        await stage.play(f'gm@{place}> /table open\ngm@{place}> /table import file:"{path.as_posix()}"')
        (exported,) = (await stage.play(f"gm@{place}> [Save all]\n? gm: Saved\ngm@{place}> /table export"))[-1:]
        path.write_bytes(*exported.files.values())
    assert json.loads(path.read_bytes())["characters"][499]["sheet"]["skills"]["Lore: 159"]["rank"] == 1
