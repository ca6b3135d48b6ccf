"""The ways a scene fails."""


class SceneError(Exception):
    """A line that cannot be read or made, or a check that failed. The stage adds which line it was."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = 0
        self.source = ""

    def __str__(self) -> str:
        where = f"line {self.line}: " if self.line else ""
        return f"{where}{self.source}\n  {self.reason}" if self.source else f"{where}{self.reason}"


class BotError(SceneError):
    """The scene was sound, but the bot crashed, left someone unanswered or broke one of Discord's limits."""
