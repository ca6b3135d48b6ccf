"""Ready-made characters. A game supplies its own as `npcs.csv`, beside the module that defines its sheet."""

from functools import cache
from importlib.resources import files

from bot.engine.files.parcel import Arrival
from bot.engine.files.spreadsheet import read_spreadsheet
from bot.registry import registry


@cache
def ready_made(game: str) -> tuple[Arrival, ...]:
    source = files(registry.sheets[game].__module__.rpartition(".")[0]) / "npcs.csv"
    return read_spreadsheet(source.read_text(encoding="utf-8"), game).arrivals if source.is_file() else ()
