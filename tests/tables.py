"""Scene lines that many tests begin with, and reading what a step showed."""

from bot.rehearsal.stage import Stage

SEATED = """
gm> /table open gm_channel:#screen
ann> /character create game:warring name:Ada stats:"fencer 2"
bob> /character create game:warring name:Bo stats:"liar 1"
gm@screen> /character create game:warring name:Cy stats:"bully 1"
"""
START = 'gm@screen> /holdem start stakes:"who backs down?" players:"Ada, Bo, Cy"\n'
# The table shows 2♣. Ada holds A♠, Bo K♥ and Cy Q♦.
DEALT = f"{SEATED}! cards 2C, AS, KH, QD\n{START}"


def text(shown, to=None):
    return "\n".join(message.text for message in shown if to in (None, message.to))


async def refusal(stage: Stage, line: str) -> str:
    """The text of a step's answer, which must be private and the only thing that the step showed."""
    (answer,) = await stage.play(line)
    assert answer.to.startswith("only:")
    return answer.text


def last(stage: Stage, to: str):
    return next(shown for shown in reversed(stage.shown) if shown.to == to and not shown.is_edit)
