"""The wording of the GM's interventions."""

from bot.engine.characters import Auto
from bot.engine.gm.autoplay import AutoSet
from bot.engine.gm.corrections import Corrected
from bot.engine.gm.game_time import TimePassed
from bot.engine.gm.interventions import Skipped
from bot.engine.gm.move_conflict import MovedHere
from bot.engine.gm.practice import PracticeBegan, PracticeEnded
from bot.engine.gm.reminders import CannotRemind, Overdue, Reminded
from bot.engine.hooks import Span
from bot.engine.names import clipped, counted, listing, short_listing
from bot.engine.undo import Reverted, RevertedInFull
from bot.engine.undo_notices import NoteReverted, SecretMoveReverted, SheetReverted
from bot.play.boards import ShowHand
from bot.ui.markup import ago, bold, code, lines, mention, quote, small
from bot.ui.parts import Button, Message, Style
from bot.ui.presenting import says

AUTO_MODES = {
    Auto.OFF: "you play them",
    Auto.OFFER: "each move is offered for one tap",
    Auto.PLAY: "the bot plays them",
}


@says
def say_reverted(event: Reverted) -> str:
    moves = "the last move" if event.count == 1 else counted(event.count, "move")
    return f"↪️ The GM restores {moves}." if event.redone else f"↩️ The GM undoes {moves}."


@says
def say_reverted_in_full(event: RevertedInFull) -> str:
    if event.redone:
        return f"Redone: {listing(event.labels)}."
    seen = f"⚠️ Undo cannot take back the secrets that {listing(event.seen_by)} already saw."
    waits = f"I play for no NPC or absent player until someone moves there. You can, from {code('/gm panel')}."
    return lines(
        f"Undone: {listing(event.labels)}.",
        seen if event.seen_by else None,
        waits if event.leaves_bot_waiting else None,
        small(f"{code('/gm redo')} restores it."),
    )


@says
def say_secret_move_reverted(event: SecretMoveReverted) -> Message:
    done = "↪️ The GM restores" if event.redone else "↩️ The GM undoes"
    return Message(f"{done} a move that the table did not see.", [[Button("My hand", ShowHand(), Style.PRIMARY)]])


@says
def say_sheet_reverted(event: SheetReverted) -> str:
    done = "↪️ The GM restores" if event.redone else "↩️ The GM undoes"
    return f"{done} a change to {bold(event.name)}'s sheet. {code('/character show')} has it as it stands."


@says
def say_note_reverted(event: NoteReverted) -> str:
    return lines("↪️ The GM restores a note:" if event.redone else "↩️ The GM takes back a note:", quote(event.text))


@says
def say_skipped(event: Skipped) -> str:
    return f"⏭️ The GM moves on for {bold(event.name)}."


@says
def say_time_passed(event: TimePassed) -> str:
    headline = {
        Span.SCENE: f"🎬 {bold('The scene ends.')}",
        Span.DAY: f"🌅 {bold(f'Day {event.number} begins.')}",
        Span.NIGHT: f"🌙 {bold(f'Game night {event.number} begins.')}",
    }[event.span]
    return lines(headline, *(f"• {reset}" for reset in event.resets) if event.resets else [small("Nothing is reset.")])


@says
def say_corrected(event: Corrected) -> str:
    told = f"✏️ The GM corrects {bold(event.name)} from {event.old} to {bold(event.new)}."
    return told if event.public else lines(told, small("The table is not told."))


@says
def say_auto_set(event: AutoSet) -> str:
    return f"🤖 {short_listing(event.names, 6)}: {AUTO_MODES[event.mode]}."


@says
def say_practice_began(event: PracticeBegan) -> str:
    return lines(
        f"You play {bold(event.name)}, and see only what a player would. {code('/play')} starts a scene.",
        small(f"The GM's commands still work. {code('/gm practise')} with no name shows you the GM's secrets again."),
        small(f"{code('/gm auto')} automates later NPCs. {code('/character give')} makes this one an NPC again."),
    )


@says
def say_practice_ended(event: PracticeEnded) -> str:
    return f"You see the GM's secrets again. {code('/hand')} has your panels."


@says
def say_moved_here(event: MovedHere) -> Message:
    return Message(" ".join([f"“{event.topic}” now plays here.", *map(mention, event.players)]), pings=event.players)


def _overdue_line(late: Overdue) -> str:
    asked = " ".join(["▸", bold(late.name), late.task, *map(mention, late.users), "· asked", ago(late.opened_at)])
    return asked + (f" · deadline {ago(late.deadline)}" if late.deadline else "")


@says
def say_reminded(event: Reminded) -> Message:
    return Message(
        lines(f"⏰ A reminder: “{event.topic}” is waiting.", *map(_overdue_line, event.overdue)),
        [[Button(f"Play: {clipped(event.topic, 25)}", ShowHand(conflict=event.conflict), Style.PRIMARY)]],
        pings=[user for late in event.overdue for user in late.users],
    )


@says
def say_cannot_remind(event: CannotRemind) -> str:
    return lines(
        f"📭 “{event.topic}” is waiting for a player whom I can remind only by DM, and my DMs are not reaching them.",
        _overdue_line(event.overdue),
        small(f"Ask them to use {code('/hand')}, or act for them from {code('/gm panel')}."),
    )
