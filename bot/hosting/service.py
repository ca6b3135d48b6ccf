"""`silvertongue run`: from the settings to a clean exit."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord
from pydantic import SecretStr

from bot.client import Silvertongue
from bot.delivery.pacer import Pacer
from bot.discord_internals import limit_waiting
from bot.hosting.invitation import invite_link
from bot.hosting.logins import seconds_before_login
from bot.hosting.logs import log_loop_error, start_logging
from bot.hosting.problem import HostProblem
from bot.hosting.token import WHERE_TO_GET_ONE, save_token
from bot.settings import HostSettings
from storage.database import StorageError, database_path

log = logging.getLogger(__name__)

# Longer than the gateway goes between heartbeats, and short enough that the retry comes within the nonce's window.
SOCKET_TIMEOUT = 50.0
# The note that a message was sent waits this long to share a move's fsync. A rehearsal would sit through every wait.
LINGER = 0.1
# M_ARENA_MAX, M_MMAP_THRESHOLD and M_TRIM_THRESHOLD. Both sizes are above the 256 KiB that asyncio takes for each read.
_MALLOC_OPTIONS = {-8: 1, -3: 2**19, -1: 2**21}
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_AUTHENTICATION_FAILED = 4004
_NO_CERTIFICATES = (
    "Python cannot verify Discord's certificate. On macOS, run Install Certificates.command in Python's folder under "
    "Applications. Elsewhere, update the system's root certificates."
)
_WRONG_TOKEN = f"Discord refused the token. Get a new one {WHERE_TO_GET_ONE}, and set DISCORD_TOKEN to it."


def run(settings: HostSettings, token: SecretStr) -> int:
    start_logging(settings.log_level, token.get_secret_value())
    try:
        with as_host_problems():
            asyncio.run(_serve(settings, token))
    except HostProblem:
        raise
    except Exception:
        log.exception("Stopped by a fault in Silvertongue. Every confirmed move is saved, so start it again.")
        return 1
    return 0


@contextmanager
def as_host_problems() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise HostProblem(str(error)) from None
    except discord.LoginFailure:
        raise HostProblem(_WRONG_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}. Start the bot again."
        raise HostProblem(_WRONG_TOKEN if error.code == _AUTHENTICATION_FAILED else closed) from None
    except discord.HTTPException as error:
        raise HostProblem(f"Discord answered the start-up with {_summary(error)}. Try again in a while.") from None
    except aiohttp.ClientConnectorCertificateError:
        raise HostProblem(_NO_CERTIFICATES) from None
    except (aiohttp.ClientError, discord.GatewayNotFound, ConnectionError, TimeoutError) as error:
        reason = str(error) or "timed out"
        raise HostProblem(f"Cannot reach Discord ({reason}). Check this machine's connection.") from None


def _summary(error: discord.HTTPException) -> str:
    # Without a code, the text is a proxy's web page.
    detail = f" ({' '.join(error.text.split())[:300]})" if error.code else ""
    return f"error {error.status}{detail}"


async def _serve(settings: HostSettings, token: SecretStr) -> None:
    asyncio.get_running_loop().set_exception_handler(log_loop_error)
    _tune_malloc()
    stop = _stop_on_signal()
    bot = Silvertongue(settings.database_url)
    async with bot:
        # Outside the race below, so that a signal never cuts a migration short.
        await bot.open()
        bot.services.runner.work_limiter.enforced = True
        bot.services.table_cache.database.writer.linger = LINGER
        online = asyncio.create_task(_stay_online(bot, token, settings))
        stop.add_done_callback(lambda _: online.cancel())
        with suppress(asyncio.CancelledError):
            await online
        log.info("Stopping.")
    log.info("Stopped.")


def _stop_on_signal() -> asyncio.Future[None]:
    loop = asyncio.get_running_loop()
    stop: asyncio.Future[None] = loop.create_future()

    def on_signal() -> None:
        # A launcher such as `uv run` may pass on a Ctrl-C that the terminal has already sent here.
        if not stop.done():
            stop.set_result(None)

    # Windows has no such handlers. There asyncio turns Ctrl-C into a cancellation, which drains just the same.
    with suppress(NotImplementedError):
        for number in _STOP_SIGNALS:
            loop.add_signal_handler(number, on_signal)
    return stop


async def _stay_online(bot: Silvertongue, token: SecretStr, settings: HostSettings) -> None:
    await bot.login(token.get_secret_value())
    log.info("Games are kept in %s.", database_path(settings.database_url))
    tune_garbage_collection()
    limit_waiting(bot, SOCKET_TIMEOUT)
    bot.services.courier.use_pacer(Pacer(settings.requests_per_second))
    bot.services.courier.resume()
    if settings.discord_token is None:
        save_token(token)
    assert bot.application_id is not None
    link = invite_link(bot.application_id)
    sys.stdout.write(f"Invite the bot to a server: {link}\n")
    sys.stdout.flush()

    @bot.listen()
    async def on_ready() -> None:
        log.info("Ready as %s. Servers: %d.", bot.user, len(bot.guilds))

    await _pace_login(bot)
    await bot.connect()


def _tune_malloc() -> None:
    """Make glibc return memory. By default each thread keeps a heap, which grows by the largest file it has handled."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in _MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)


def tune_garbage_collection() -> None:
    """Call once all code is loaded. Without `gc.freeze`, a full collection stalls every table for 150 ms."""
    gc.freeze()
    # A busy second makes thousands of short-lived objects, which the default threshold would scan over and over.
    gc.set_threshold(20_000)
    # A thread at heavy work must hand the interpreter back this soon, each time that the event loop wants it.
    sys.setswitchinterval(0.001)


async def _pace_login(bot: Silvertongue) -> None:
    limits = await bot.fetch_session_start_limits()
    if wait := seconds_before_login(limits.total, limits.remaining, limits.reset_after / 1000):
        log.warning(
            "This bot has used %d of the day's %d logins, so it waits %.0f seconds. Find out why it keeps restarting.",
            limits.total - limits.remaining,
            limits.total,
            wait,
        )
        await asyncio.sleep(wait)
