"""What a move costs, wherever that can be counted and need not be timed."""

from unittest.mock import patch

import pytest

from benchmarks import moves
from benchmarks.tapes import record
from bot.engine.moves import Play
from bot.engine.world import World
from bot.play.work_limits import SLOW_STATE_SIZE, may_take_long
from tests.standin.games import GAMES


async def test_portraits_and_a_ledger_send_no_turn_to_a_thread():
    tape = await record("holdem")
    async with moves.opened() as design:
        await moves.padded(design, 1, tape, 200, 6000)
        answer = await tape.play[0].replay(design.runner, 1)
        assert min(answer.world.state.sizes[kind] for kind in ("portrait", "ledger.entry")) > SLOW_STATE_SIZE
        assert not may_take_long(answer.world, answer.request)


async def costs(tape, characters, history):
    """For each move: the records that it looked up or listed, and those that it wrote."""
    counts, ids = [], World.ids

    def listing(world, model):
        read.update((model.kind, id_) for id_ in ids(world, model))
        return ids(world, model)

    def finding(world, model, id_=0, find=World.find):
        read.add((model.kind, id_))
        return find(world, model, id_)

    async with moves.opened() as design:
        await moves.padded(design, 1, tape, characters, history)
        writer = design.table_cache.database.writer
        with patch.object(World, "ids", listing), patch.object(World, "find", finding):
            for step in tape.play:
                read = set()
                with patch.object(writer, "commit", wraps=writer.commit) as commit:
                    answer = await step.replay(design.runner, 1)
                counts.append((answer.request, len(read), sum(len(call.args[0]) for call in commit.call_args_list)))
    return counts


@pytest.mark.parametrize("scene", GAMES)
async def test_a_turn_reads_and_writes_no_more_at_a_table_ten_times_the_size(scene):
    tape = await record(scene)
    small, large = await costs(tape, 10, 10), await costs(tape, 100, 1000)
    turns = [number for number, (move, _, _) in enumerate(small) if isinstance(move, Play)]
    assert len(turns) > 3
    assert [large[number] for number in turns] == [small[number] for number in turns]
