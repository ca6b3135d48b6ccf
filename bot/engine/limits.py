"""The stated limits. Past one, the answer is a quick refusal that names it."""

from bot.engine.prose import signed_like
from bot.engine.refusal import Refusal

TABLES = 200
SEATS = 50
GMS = 10
CHARACTERS = 500
CONFLICTS = 25
ROOMS = 25
CAST = 25
NAME = 60
TOPIC = 200
SPEECH = 2000
STAT_LINE = 4000
SHEET_ENTRIES = 200
SHEET_SIZE = 20_000
BONUSES = 25
NOTE = 500
LEDGER = 5000
OUTSTANDING = 1000
LAST_DAY = 100_000
BACKLOG = 500
UNDO = 100
# The most text that undo keeps for a table, in characters. Only moves that change hundreds of sheets come near it.
UNDO_SIZE = 32 * 2**20


def line(text: str, what: str, most: int = TOPIC, *, required: bool = True) -> str:
    """Someone's text as one tidy line."""
    return passage(signed_like(text, " ".join(text.split())), what, most, required=required)


def passage(text: str, what: str = "A speech", most: int = SPEECH, *, required: bool = False) -> str:
    """Someone's text with its line breaks kept."""
    text = signed_like(text, text.strip())
    if required and not text:
        raise Refusal(f"{what} cannot be blank. Write a few words.")
    if len(text) > most:
        raise Refusal(f"{what} can be at most {most:,} characters, and that is {len(text):,}. Shorten it.")
    return text
