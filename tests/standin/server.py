"""A stand-in for Discord on 127.0.0.1, for whatever needs a real process: kills, faults, races and benchmarks.

async with StandIn() as discord:
    guild = discord.world.add_guild()
    table, ann = discord.world.add_channel(guild, "table"), discord.world.add_user("ann", guild)
    async with BotProcess(discord, folder) as bot:
        await bot.online()
        answer = await Driver(discord).command(ann, table, "table open")
"""

import asyncio
import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from tests.standin.errors import CODES, Malformed, Refused
from tests.standin.gateway import Gateway
from tests.standin.interactions import Interactions
from tests.standin.rest import Rest
from tests.standin.traffic import Request, Traffic
from tests.standin.world import World

# Without these discord.py sends one request at a time on each route.
_ROOMY_BUCKET = {"X-RateLimit-Limit": "10000", "X-RateLimit-Remaining": "9999", "X-RateLimit-Reset-After": "1"}


@dataclass(frozen=True, slots=True)
class Call:
    path: Mapping
    query: Mapping
    body: dict | list
    files: dict


class StandIn:
    token = "stand-in.token.for-loopback-only"

    def __init__(self):
        self.port = None
        self.traffic = Traffic()
        self.gateway = Gateway(self)
        self.world = World(self.gateway.dispatch)
        self.rest = Rest(self)
        self.interactions = Interactions(self)

    async def __aenter__(self):
        app = web.Application(client_max_size=128 * 1024 * 1024)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/cdn/{upload}", self._download)
        for api, counted in ((self.interactions, False), (self.rest, True)):
            for method, path, handler in api.routes():
                app.router.add_route(method, f"/api/v10{path}", partial(self._serve, handler, counted))
        app.router.add_route("*", "/{anything:.*}", self._unknown)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def until(self, condition, seconds=60, every=0.005):
        """Wait for `condition()` to be true, and return its value."""
        async with asyncio.timeout(seconds):
            while not (value := condition()):  # noqa: ASYNC110 (it may watch anything, so there is no event)
                await asyncio.sleep(every)
        return value

    async def _serve(self, handler, counted, request):
        route = handler.__name__
        try:
            call = Call(request.match_info, request.query, *await _read(request))
        except ConnectionError:
            return web.Response(status=400)
        faults = list(self.traffic.faults_for(route, request.path))
        response = await _trouble(fault for fault in faults if not fault.after)
        if response is None:
            authorised = not counted or request.headers.get("Authorization") == f"Bot {self.token}"
            response = self._handle(handler, call) if authorised else _refusal(Refused(0))
            if (lost := await _trouble(fault for fault in faults if fault.after)) is not None:
                response = lost
        self.traffic.requests.append(Request(route, request.path, response.status, time.perf_counter(), counted))
        return response

    def _handle(self, handler, call):
        try:
            result = handler(call)
        except Refused as refused:
            if isinstance(refused, Malformed):
                self.traffic.violations.append(f"{handler.__name__}: {refused.text}")
            return _refusal(refused)
        return web.Response(status=204) if result is None else _json(200, result, _ROOMY_BUCKET)

    async def _download(self, request):
        return web.Response(body=self.rest.uploads[request.match_info["upload"]])

    async def _unknown(self, request):
        self.traffic.violations.append(f"no such route: {request.method} {request.path}")
        return _json(404, {"code": 0, "message": "404: Not Found"})


async def _read(request):
    if not request.content_type.startswith("multipart/"):
        return json.loads(await request.read() or "{}"), {}
    body, files = {}, {}
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = json.loads(await part.read())
        else:
            files[part.filename] = bytes(await part.read())
    return body, files


async def _trouble(faults):
    for fault in faults:
        await asyncio.sleep(fault.delay)
        if fault.until:
            await fault.until.wait()
        if fault.status == 429:
            body = {"code": fault.code or 0, "retry_after": fault.retry_after, "global": fault.everywhere}
            # Without Via, discord.py takes a 429 for a ban.
            return _json(429, body | {"message": "You are being rate limited."}, {"Via": "1.1 google"})
        if fault.status:
            text = "Injected fault" if fault.code is None else CODES[fault.code][1]
            return _json(fault.status, {"code": fault.code or 0, "message": text})
    return None


def _refusal(refused):
    return _json(refused.status, {"code": refused.code, "message": refused.text})


def _json(status, body, headers=None):
    # discord.py parses a reply only if its type is exactly this, with no charset.
    return web.Response(status=status, body=json.dumps(body).encode(), content_type="application/json", headers=headers)
