"""Importing another program's character file, through the first reader that recognises it."""

from bot.engine import limits
from bot.engine.files.archive import read_record
from bot.engine.files.parcel import Arrival, Parcel, errors_at, shortlist
from bot.engine.names import clipped, listing
from bot.engine.readers import Document
from bot.engine.refusal import Refusal
from bot.engine.roster import ensure_fits
from bot.registry import registry


def read_foreign(document: Document) -> Parcel:
    for key, reader in registry.readers.items():
        if reader.recognises(document):
            with errors_at(f"Read as {reader.title}"):
                reading = reader.read(document)
                sheet = read_record(type(reading.sheet), reading.sheet.model_dump(mode="json"), [])
                ensure_fits(sheet)
            # Nobody should have to edit another program's file to fix a name, which the preview can change.
            name = clipped(" ".join(reading.name.replace(",", " ").replace(";", " ").split()), limits.NAME)
            arrival = Arrival(
                name=name or "Nameless",
                game=sheet.game,
                sheet=sheet.dump(),
                reader=key,
                questions=tuple(reading.questions),
            )
            skipped = shortlist(list(reading.skipped))
            return Parcel(source=reader.title, arrivals=(arrival,), skipped=skipped, advice=reading.advice)
    known = listing(["/character export", *(reader.title for reader in registry.readers.values())], "or")
    raise Refusal(f"It is JSON, but not a character that I can read. I read files from {known}, and CSV.")
