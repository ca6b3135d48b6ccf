"""How long the largest imports, exports, recaps and deletions keep other tables waiting."""

import asyncio
import csv
import json
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep

import openpyxl

from benchmarks.history import write_log
from bot.hosting.service import tune_garbage_collection
from bot.play.unpacking import MOST_VALUES
from bot.rehearsal.stage import Stage

CHARACTERS = 499


@contextmanager
def watched(label: str) -> Iterator[None]:
    """Asks the event loop for a turn every millisecond, and reports the longest gap between two.

    By the clock, a gap includes whatever else the machine ran. In processor time it is our own threads' work alone.
    """
    loop, turns, done = asyncio.get_running_loop(), list[tuple[float, float]](), threading.Event()

    def turn() -> None:
        turns.append((perf_counter(), process_time()))

    def ask() -> None:
        while not done.is_set():
            loop.call_soon_threadsafe(turn)
            sleep(0.001)

    turn()
    threading.Thread(target=ask).start()
    try:
        yield
    finally:
        done.set()
    turn()
    clock, processor = (max(b - a for a, b in pairwise(times)) * 1000 for times in zip(*turns, strict=True))
    print(
        f"{label:44} takes {turns[-1][0] - turns[0][0]:5.1f} s, and holds the loop for at most "
        f"{processor:3.0f} ms of processor time, or {clock:3.0f} ms by the clock"
    )


def write_files(folder: Path) -> None:
    traits = {f"{number:03} " + "a long trait " * 7: 5 for number in range(199)}
    characters = [{"name": f"N{n}", "game": "warring", "sheet": {"traits": traits}} for n in range(CHARACTERS)]
    (folder / "table.json").write_text(
        json.dumps({"format": "silvertongue", "version": 1, "table": {}, "characters": characters})
    )
    row = ',3,4,5 (gossip),3.5,Doji Courtier 2,"etiquette 3, lore: law 2, sincerity 4"\n'
    rows = "".join(f"N{number}{row}" for number in range(CHARACTERS))
    (folder / "court.csv").write_text(f"Name,Awareness,Willpower,Courtier,Status,School,Skills\n{rows}")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for cells in csv.reader((folder / "court.csv").read_text().splitlines()):
        sheet.append(cells)
    book.save(folder / "court.xlsx")
    with zipfile.ZipFile(folder / "huge.xlsx", "w", zipfile.ZIP_DEFLATED) as huge:
        huge.writestr("xl/worksheets/sheet1.xml", " " * 2**29)
    (folder / "junk.json").write_text("[" + "[]," * 149_000 + "1," * 5_000_000 + "1]")
    (folder / "most.json").write_text('{"a":[' + "[]," * 149_000 + "1," * (MOST_VALUES - 149_000) + "1]}")


async def run(stage: Stage, label: str, scene: str) -> None:
    with watched(label):
        await stage.play(scene)


async def main(folder: Path) -> None:
    async with Stage.open(folder=folder) as stage:
        tune_garbage_collection()  # As the running bot does, once it has loaded its code.
        await stage.play("gm> /table open\nann> /character create game:warring name:Ada")
        await run(stage, "Preview of 499 rows of CSV", "gm> /character import file:court.csv game:l5r\n? gm: 499 NPCs")
        await run(stage, "The same as a workbook", "gm> /character import file:court.xlsx game:l5r\n? gm: 499 NPCs")
        await run(stage, "Refusing a workbook of 512 MiB", "gm> /character import file:huge.xlsx\n? gm: too large")
        skills = ", ".join(f"Art{chr(97 + n % 26)}{chr(97 + n // 26) * 9} 3" for n in range(190))
        paste = f'gm> /character paste game:l5r\ngm> {{block:"Skills: {skills}"}}\n? gm: A preview'
        await run(stage, "A pasted block of 190 unknown skills", paste)
        await run(stage, "Refusing 10 MiB of the smallest values", "gm> /table import file:junk.json\n? gm: cannot")
        await run(stage, "Refusing the most values that are parsed", "gm> /table import file:most.json\n? gm: cannot")
        await run(stage, "Preview of 499 characters in 10 MiB", "gm> /table import file:table.json\n? gm: 499 NPCs")
        await stage.play("! restart")
        await run(stage, "Saving them after a restart", "gm> [Save all]\n? gm: Saved")
        await run(stage, "Exporting them", "gm> /table export\n? gm: 500 characters")
        write_log(stage)
        await stage.play("! restart")
        await run(stage, "Recap of 100,000 moves", "gm> /table recap\n? gm: story")
        await run(stage, "/privacy, for 25,000 of them", "ann> /privacy\n? ann: moves")
        await run(stage, "Deleting those", "ann> [Delete it all]\nann> [Delete for good]\n? ann: Deleted")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        write_files(Path(scratch))
        asyncio.run(main(Path(scratch)))
