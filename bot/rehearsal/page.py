"""simcord's page in a browser, corrected where it would leave a newcomer with no answer."""

import asyncio
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from simcord import SetupError, actors
from simcord.preview import Preview

from bot.rehearsal.errors import SceneError

# From a line that starts with a slash to a command's name and its options.
ReadTyped = Callable[[str], tuple[str, dict[str, object]]]


def follow_new_messages(page: Preview) -> None:
    """Add follow.js to the page, before it is entered. It allows only its own scripts, so ours is appended to one."""
    serve, script = page._server._static, Path(__file__).with_name("follow.js").read_text(encoding="utf-8")

    async def with_script(request: Any) -> Any:
        response = await serve(request)
        if request.path == "/app.js":
            response.text += f"\n{script}"
        return response

    page._server._static = with_script  # type: ignore[method-assign]


def keep_tabs_in_step(page: Preview) -> None:
    """Refresh every tab after a tap. simcord refreshes only the tab that made it."""
    publish = page._publish

    def to_all(tab: Any, *, reason: Any = "action") -> None:
        publish(tab, reason=reason)
        if reason != "action":
            return
        for other in list(page._pages.values()):
            if other is not tab and other.id in page._pages:
                publish(other, reason="refresh")

    page._publish = to_all  # type: ignore[method-assign, assignment]


def serve_taps_under(page: Preview, lock: asyncio.Lock) -> None:
    """Hold `lock` while serving a tap. simcord fails one that comes while the clock is moving, and the page freezes."""
    serve = page._action

    async def serve_locked(tab: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with lock:
            return await serve(tab, body)

    page._action = serve_locked  # type: ignore[method-assign, assignment]


def run_typed_commands(page: Preview, read: ReadTyped) -> None:
    """Run a command that is typed out or pasted. simcord would post it, and runs only one chosen from its list."""
    prepare = page._prepare_action

    def prepared(tab: Any, kind: str, body: Mapping[str, Any]) -> Any:
        post, typed = prepare(tab, kind, body), body.get("content", "")
        if kind != "send_message" or not typed.startswith("/"):
            return post

        async def run(action: Any, cursor: int) -> Any:
            try:
                command = actors._slash(tab.viewer, page.channel, *read(typed))
                return await page._run_interaction_action(tab, action, cursor, command)
            except (SceneError, SetupError) as error:
                # The page has nowhere else to say why.
                said = f"{typed[:1000]}\n-# Not run. {str(error)[:900]}"
                return await prepare(tab, kind, {**body, "content": said})(action, cursor)

        return run

    page._prepare_action = prepared  # type: ignore[method-assign, assignment]
