"""The websocket side: logging in, events, and resuming after a drop."""

import asyncio
import json
from collections import deque

from aiohttp import WSMsgType, web

from tests.standin.world import snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, AUTHENTICATION_FAILED = 4000, 4004


class Session:
    def __init__(self):
        self.id = str(snowflake())
        self.sequence = 0
        self.sent = deque(maxlen=10_000)
        self.socket = None
        self.outgoing = None

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.socket is not None:
            self.outgoing.put_nowait(frame)


class Gateway:
    def __init__(self, standin):
        self._standin = standin
        self._sessions = {}  # shard -> its newest session
        self.shards = 1
        self.logins = 0
        self.logins_reset_in = 86_400
        self.resumes = 0
        self.intents = None
        # Clear it to keep a bot that has lost its connection from getting back.
        self.reachable = asyncio.Event()
        self.reachable.set()

    @property
    def url(self):
        return f"ws://127.0.0.1:{self._standin.port}/gateway"

    @property
    def connected(self):
        return sum(session.socket is not None for session in self._sessions.values()) == self.shards

    def dispatch(self, event, data, guild=None):
        """Events that come while the bot is away wait for it to resume, and are lost if it logs in afresh."""
        if session := self._sessions.get(self._shard_of(guild)):
            session.dispatch(event, data)

    async def drop(self, code=UNKNOWN_ERROR, *, resumable=True):
        for session in list(self._sessions.values()):
            socket, session.socket = session.socket, None
            if not resumable:
                session.id = None
            if socket is not None:
                await socket.close(code=code)

    async def serve(self, request):
        await self.reachable.wait()
        socket = web.WebSocketResponse(max_msg_size=0, timeout=1)
        await socket.prepare(request)
        outgoing = asyncio.Queue()
        pump = asyncio.create_task(self._pump(socket, outgoing))
        outgoing.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41_250}}))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(json.loads(frame.data), socket, outgoing)
        finally:
            pump.cancel()
            for session in self._sessions.values():
                if session.socket is socket:
                    session.socket = None
        return socket

    async def _pump(self, socket, outgoing):
        try:
            while True:
                await socket.send_str(await outgoing.get())
        except ConnectionError:
            return

    async def _receive(self, frame, socket, outgoing):
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            outgoing.put_nowait(json.dumps({"op": HEARTBEAT_ACK}))
        elif op in (IDENTIFY, RESUME) and data["token"] != self._standin.token:
            await socket.close(code=AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            self._identify(data, socket, outgoing)
        elif op == RESUME:
            self._resume(data, socket, outgoing)

    def _identify(self, data, socket, outgoing):
        world = self._standin.world
        shard = data.get("shard", [0, 1])
        self.logins += 1
        self.intents = data["intents"]
        session = self._sessions[shard[0]] = Session()
        session.socket, session.outgoing = socket, outgoing
        guilds = [guild for guild in world.guilds.values() if world.bot in guild.members]
        guilds = [guild for guild in guilds if self._shard_of(guild) == shard[0]]
        ready = {
            "v": 10,
            "user": world.bot.payload(),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": shard,
            "application": {"id": str(world.bot.id), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.payload(world.bot))

    def _resume(self, data, socket, outgoing):
        session = next((session for session in self._sessions.values() if session.id == data["session_id"]), None)
        if session is None:
            outgoing.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))
            return
        self.resumes += 1
        session.socket, session.outgoing = socket, outgoing
        for sequence, frame in session.sent:
            if sequence > (data["seq"] or 0):
                outgoing.put_nowait(frame)
        session.dispatch("RESUMED", {})

    def _shard_of(self, guild):
        return 0 if guild is None else (guild.id >> 22) % self.shards
