"""Logs that a host can paste into a bug report: they hold no token, hand or speech at any level."""

import asyncio
import logging
import re
import sqlite3
import traceback
from collections.abc import Mapping
from types import TracebackType

import aiohttp
import discord

from storage.errors import StorageError

_OURS = ("bot", "cogs", "storage")
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/?\s'\"]+")
# Any other exception may quote what it was given: a row, a model's fields, a card.
_QUOTABLE = (OSError, ImportError, sqlite3.Error, aiohttp.ClientError, discord.HTTPException, StorageError)
_NETWORK_TROUBLE = (OSError, aiohttp.ClientError, discord.ConnectionClosed)

_ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


def start_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(token))
    # Libraries log whole payloads and rows below WARNING.
    logging.basicConfig(level=logging.ERROR if level == "ERROR" else logging.WARNING, handlers=[handler], force=True)
    for name in _OURS:
        logging.getLogger(name).setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def log_loop_error(_loop: asyncio.AbstractEventLoop, context: Mapping[str, object]) -> None:
    """Stand in for asyncio's own handler, which prints the failed task's result and a callback's arguments."""
    error = context.get("exception")
    summary = str(context["message"]).partition("(")[0]
    logging.getLogger("asyncio").error(summary, exc_info=error if isinstance(error, BaseException) else None)


class DiscreetFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        record.exc_text = None
        if record.name == "discord.shard" and isinstance(error, _NETWORK_TROUBLE):
            record.exc_text = _headline(error)
        return _INTERACTION_TOKEN.sub(r"\1[token]", super().format(record).replace(self._token, "[token]"))

    def formatException(self, ei: _ExcInfo) -> str:  # noqa: N802
        chain: list[BaseException] = []
        error = ei[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nThat led to:\n".join(_trace(error) for error in reversed(chain))


def _trace(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    return "\n".join([f"Traceback (most recent call last):\n{frames}{_headline(error)}", *map(_trace, members)])


def _headline(error: BaseException) -> str:
    name = type(error).__qualname__
    return f"{name}: {error}" if isinstance(error, _QUOTABLE) else name
