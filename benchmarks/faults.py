"""The long form of the checks in tests/process, on a real process against the loopback stand-in. Linux only.

python -m benchmarks.faults RUN [--times N] [--seed N] [--disk FOLDER] [--release FOLDER]
"""

import argparse
import asyncio
import errno
import shutil
import signal
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.process import trials
from tests.process.mishaps import IN_ROOMS, MISHAPS, befall
from tests.process.races import SEEDED, Races
from tests.process.trials import Trial
from tests.standin.games import GAMES
from tests.standin.load import Party
from tests.standin.server import StandIn
from tests.standin.supervised import SUPERVISED

BAN, BAN_WINDOW = 10_000, 600
# So that a slip in --disk cannot fill a disk that matters.
LARGEST_DISK = 256 * 1024 * 1024


async def kills(standin, folder, options):
    async with Trial.begin(standin, folder, tables=20, seed=options.seed, pause=0.2, **SUPERVISED) as trial:
        trial.add_courts(5)
        deadlines = await trials.kills(trial, options.times or 200, longest_life=3)
        print(f"{deadlines} deadlines were set, and each acted once")
        return await report(trial)


async def terminations(standin, folder, options):
    async with Trial.begin(standin, folder, tables=20, seed=options.seed) as trial:
        trial.add_courts(5)
        await trials.terminations(trial, options.times or 10)
        return await report(trial)


async def upgrade(standin, folder, options):
    if options.release is None:
        sys.exit("--release names a checkout of the release to upgrade from.")
    async with Trial.begin(standin, folder, tables=20, seed=options.seed, release=options.release.resolve()) as trial:
        print(dict(await trials.upgrade(trial, options.times or 15)))
        return await report(trial)


async def storm(standin, folder, options):
    async with Trial.begin(standin, folder, tables=20, seed=options.seed) as trial:
        trial.add_courts(5)
        await trials.storm(trial, options.times or 90)
        return await report(trial)


async def mishaps(standin, folder, options):
    # Tables take the systems in turn, so each mishap meets each system.
    names = [name for name in MISHAPS for _ in GAMES]
    async with Trial.begin(standin, folder, tables=len(names) + 1, seed=options.seed) as trial:
        await befall(trial, names, IN_ROOMS)
        return await report(trial)


async def disk(standin, folder, options):
    if options.disk is None:
        async with Trial.begin(standin, folder, tables=10, seed=options.seed) as trial:
            trial.add_courts(2)
            await trials.full_disk(trial, options.times or 10)
            return await report(trial)
    if shutil.disk_usage(options.disk).total > LARGEST_DISK:
        sys.exit(
            f"--disk is filled to the brim, so give it a file system of its own, of {LARGEST_DISK >> 20} MiB at most."
        )
    with TemporaryDirectory(dir=options.disk) as small:
        async with Trial.begin(standin, folder, tables=10, seed=options.seed, database=Path(small)) as trial:
            trial.add_courts(2)
            await trials.full_disk(trial, options.times or 10, no_space_left)
            return await report(trial)


@contextmanager
def no_space_left(trial):
    ballast = trial.audit.path.with_name("ballast")
    try:
        with ballast.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(1 << 20))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
    yield
    ballast.unlink()


async def races(standin, folder, options):
    async with Trial.begin(standin, folder, tables=10, seed=options.seed, **SEEDED) as trial:
        trial.add_courts(3)
        contests = Races(trial)
        await contests.run(options.times or 10)
    for (system, kind), made in sorted(contests.made.items()):
        print(f"{system}, {kind}: {made.total()} races; how many made so many moves: {dict(sorted(made.items()))}")
    return []


async def stuck(standin, folder, options):
    """Thousands of tables lose their channel at once, and a third of their GMs take no DMs. Five others play on."""
    world, traffic = standin.world, standin.traffic
    guilds = [world.add_guild() for _ in range(0, options.times or 3000, 10)]
    parties = [Party(standin, guild, "holdem") for guild in guilds for _ in range(10)]
    async with Trial.begin(standin, folder, seed=options.seed, pause=2) as trial:
        await in_batches(party.command(party.gm, party.table, "table open") for party in parties)
        await trial.audit.until_delivered(seconds=600)
        await trial.bot.stop()
        await trial.start(REQUESTS_PER_SECOND=None)
        traffic.requests.clear()
        for number, party in enumerate(parties):
            party.gm.dms_closed = number % 3 == 0
            world.overwrite(party.table, world.bot, send_messages=False)
        async with trial.load as load:
            began = time.perf_counter()
            await in_batches(party.command(party.ann, party.table, "table join") for party in parties)
            await asyncio.sleep(began + BAN_WINDOW / 2 - time.perf_counter())
            await trial.bot.stop(signal.SIGKILL)
            await trial.start(REQUESTS_PER_SECOND=None)
            restarted = time.perf_counter()
            await asyncio.sleep(began + BAN_WINDOW - time.perf_counter())
        mended = time.perf_counter()
        world.overwrite(parties[0].table, world.bot)
        await trial.audit.until_delivered(parties[0], *load.parties)
        resumed = parties[0].table.posts[-1].sent_at - mended
    refused = traffic.most_within(BAN_WINDOW, lambda request: request.refused)
    pace = traffic.most_within(1, lambda request: request.counted)
    told = Counter(party.gm.dm.text.count("I cannot post") for party in parties if not party.gm.dms_closed)
    print(f"{len(parties)} stuck tables: {refused} refused requests in the worst ten minutes, of {BAN} allowed")
    print(f"{sum(r.refused for r in traffic.requests if r.at > restarted)} of them in the five after the restart")
    print(f"At most {pace} requests in any second. GMs, by how often they were told: {dict(told)}")
    print(f"The other tables confirmed {len(load.confirmed)} moves. A mended table resumed in {resumed:.1f} s")
    return trial.audit.faults(load.parties) + (["too near a ban"] if refused > BAN * 0.75 else [])


async def in_batches(acts):
    acts = list(acts)
    for start in range(0, len(acts), 20):
        await asyncio.gather(*acts[start : start + 20])


async def report(trial):
    faults = await trial.faults()
    moves = Counter(party.system for party in trial.load.parties for act in party.acts if act.confirmed)
    print(f"{trial.standin.gateway.logins} logins, {len(trial.load.parties)} tables: {dict(trial.audit.counts)}")
    print(f"Confirmed moves: {dict(moves)}. Refused as unsaved: {len(trial.answers_saying(trials.NOT_SAVED))}")
    print(f"Requests by status: {dict(Counter(request.status for request in trial.standin.traffic.requests))}")
    print(f"Messages sent again under their nonce: {trial.standin.rest.repeats}")
    return faults


RUNS = {run.__name__: run for run in (kills, terminations, upgrade, storm, mishaps, disk, races, stuck)}


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=RUNS)
    parser.add_argument("--times", type=int, help="how many kills, moves a table, rounds or stuck tables")
    parser.add_argument("--seed", type=int, default=0, help="for the players and the faults; the dice are the bot's")
    parser.add_argument("--disk", type=Path, help="a small file system to fill, such as a tmpfs")
    parser.add_argument("--release", type=Path, help="a checkout of an earlier release, to upgrade from")
    options = parser.parse_args()
    # The bot is in a session of its own, so it would outlive an abrupt end.
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, asyncio.current_task().cancel)
    with TemporaryDirectory() as folder:
        async with StandIn() as standin:
            # These runs check what happens, and not how fast a shared machine makes it happen.
            standin.interactions.deadline = 120
            faults = await RUNS[options.run](standin, Path(folder), options) + standin.traffic.violations
    print(*faults or ["No faults."], sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
