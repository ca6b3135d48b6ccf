"""/hand, /say, and the message command that keeps a post as one's next speech."""

import discord
from discord.ext import commands

from bot.engine.gm.standing_in import StoodIn
from bot.engine.names import clipped
from bot.engine.portraits import Said, Say
from bot.engine.refusal import Refusal
from bot.engine.speech import HandedBack, KeepSpeech, SpeechKept
from bot.features import Feature
from bot.play.boards import ShowHand
from bot.play.context import InteractionContext
from bot.play.options import AS, SlashOption, command, message_command
from bot.ui.markup import bold, lines, quote, small, speech
from bot.ui.presenting import says


class HandCommand(commands.Cog):
    hand = command("hand", "Your cards, dice and choices, for your eyes only", ShowHand)
    say = command(
        "say",
        "Speak in character, with no move",
        Say,
        speech=SlashOption("What they say. Blank: the post that you chose with Use as my speech"),
        as_=AS,
    )


async def _keep_as_speech(context: InteractionContext, message: discord.Message) -> None:
    if message.author.id != context.caller.user and not message.webhook_id:
        raise Refusal("That post is someone else's. Choose one of your own.")
    await context.run(KeepSpeech(text=message.content))


use_as_speech = message_command("Use as my speech", _keep_as_speech)


@says
def say_said(event: Said) -> str:
    return speech(event.name, event.speech)


@says
def say_speech_kept(event: SpeechKept) -> str:
    move = "move in this private room" if event.is_for_this_room else "move"
    return lines(f"Your next {move} that takes a speech will use this:", quote(clipped(event.text, 300)))


@says
def say_handed_back(event: HandedBack) -> str:
    return lines(small("These words were never said. Here they are, to copy:"), quote(event.text))


@says
def say_stood_in(event: StoodIn) -> str:
    return f"{event.gm}, the GM, is acting for {bold(event.character)}, and can see what you would."


FEATURE = Feature(name="hand", packages=(__name__,), cogs=(HandCommand,), message_commands=(use_as_speech,))
