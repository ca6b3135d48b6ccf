"""What a full ledger and a full roster cost: the processor time of a move, and of each screen that reads them."""

import io
from collections.abc import Callable
from functools import cache, partial
from random import Random
from statistics import median
from time import process_time

from PIL import Image

from bot.engine import limits, pipeline, roster
from bot.engine.memory import ledger
from bot.engine.memory.awards import Award
from bot.engine.memory.presence import Presence
from bot.engine.moves import Request
from bot.engine.portraits import Portrait
from bot.engine.records import Record, State
from bot.pictures.portrait import shrink_portrait
from bot.ui.pages import pages
from bot.ui.presenting import screen
from cogs.character.words import ShowSheet
from cogs.memory.court import ShowCourt
from cogs.memory.history import ShowHistory
from cogs.memory.who import ShowWho
from tests.games import LARGE, Game

_SENTENCE = "Somebody won a debate, and somebody else made a moderate concession."
# Beyond any id that a benchmark's play reaches.
_FIRST_ENTRY = 1_000_000


@cache
def _portrait() -> str:
    """Blurred noise, which takes about as much room as a photograph."""
    Image.frombytes("RGB", (32, 32), Random(0).randbytes(3072)).save(file := io.BytesIO(), "PNG")
    return shrink_portrait(file.getvalue())


def campaign_records(characters: list[int], entries: int = 30) -> list[Record]:
    """A portrait for each character, and a ledger about them."""
    about = tuple(characters[:2])
    return [
        *(Portrait(id=id_, webp=_portrait()) for id_ in characters),
        *(
            ledger.LedgerEntry(id=_FIRST_ENTRY + number, what=ledger.Kind.RESULT, text=_SENTENCE, about=about)
            for number in range(entries)
        ),
    ]


def court(entries: int) -> Game:
    """One player, 499 known NPCs, and that many entries, spread evenly among them."""
    game = Game()
    game.create("ann", "l5r", "Ada")
    world = game.world()
    sheets = [(f"Courtier {number}", roster.game_named("l5r")()) for number in range(limits.CHARACTERS - 1)]
    for character in roster.enrol_all(world, sheets):
        world.put(Presence(id=character.id, known=True))
    for number in range(entries):
        ledger.record(world, "Whose are the river fields?", _SENTENCE, about=[number % limits.CHARACTERS + 1])
    pipeline.commit_to_state(world, pipeline.Outcome(world.changes(permanent=True) | world.changes(permanent=False)))
    return game


def milliseconds(work: Callable[[], object], times: int) -> float:
    spent = []
    for _ in range(times):
        began = process_time()
        work()
        spent.append(process_time() - began)
    return 1000 * median(spent)


def _look(game: Game, user: str, request: Request) -> object:
    return pages(screen(request, game.world(user)), LARGE)


def _award(game: Game) -> object:
    return pipeline.perform(game.world(), Award(characters=(1,), change="glory +0.1"))


def report(times: int = 50) -> str:
    games = court(0), court(limits.LEDGER)
    rows = {
        "A move that writes an entry": _award,
        "`/who`": partial(_look, user="ann", request=ShowWho()),
        "`/character show`": partial(_look, user="ann", request=ShowSheet(character=1)),
        "`/gm ledger`": partial(_look, user="gm", request=ShowCourt()),
        "One character's history": partial(_look, user="gm", request=ShowHistory(character=1)),
    }
    lines = [f"| Median processor time | No entries | {limits.LEDGER:,} entries |", "|---|---|---|"]
    for name, work in rows.items():
        cells = (f"{milliseconds(partial(work, game), times):.1f} ms" for game in games)
        lines.append(f"| {name} | {' | '.join(cells)} |")
    size = State(games[1].state.texts).sizes[ledger.LedgerEntry.kind]
    return "\n".join([*lines, "", f"The entries take {size / 2**20:.1f} MiB."])


if __name__ == "__main__":
    print(report())
