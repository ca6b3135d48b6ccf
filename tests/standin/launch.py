"""Run the installed `silvertongue` command with discord.py pointed at a stand-in on this machine.

    python launch.py PORT [ARGUMENT ...]

It imports nothing from the checkout, so any environment's Python can run it. STANDIN_ENTRY=module:function runs
another bot instead.
"""

import os
import pkgutil
import sys
from importlib.metadata import distribution

import discord
import yarl


def main():
    port = int(sys.argv[1])
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.asset.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    entry = os.environ.get("STANDIN_ENTRY") or distribution("silvertongue").entry_points["silvertongue"].value
    sys.argv = ["silvertongue", *sys.argv[2:]]
    return pkgutil.resolve_name(entry)()


if __name__ == "__main__":
    sys.exit(main())
