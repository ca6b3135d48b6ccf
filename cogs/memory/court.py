"""The GM's view of the whole court."""

from itertools import islice

from bot.engine import roster
from bot.engine.characters import Character
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.memory import reading
from bot.engine.memory.approval import waiting_proposals
from bot.engine.memory.ledger import Kind
from bot.engine.memory.proposals import ChangeProposed, Proposal
from bot.engine.memory.visibility import Visibility, visibility_of
from bot.engine.moves import Request, Who
from bot.engine.names import clipped, counted
from bot.engine.refusal import Refusal
from bot.engine.table import Calendar
from bot.engine.world import World
from bot.ui.markup import bold, heading, lines, small
from bot.ui.paging import Paging
from bot.ui.parts import Button, Menu, Message, Option, Style
from bot.ui.presenting import shows, word_event
from cogs.memory.history import ShowHistory, standing_line
from cogs.memory.phrases import MARKS, entry_lines, players_first

PAGE = 10
OUTSTANDING_SHOWN = 4
PROPOSALS_SHOWN = 4
EMPTY_LEDGER = "The ledger is empty. It fills itself in from play, and from /gm award and /gm note."


class ShowCourt(Request, verb="ledger.court"):
    by = Who.GM

    page: int = 0

    def check(self, world: World) -> None:
        require_gm_secrets(world)


class ShowProposals(Request, verb="ledger.proposals"):
    by = Who.GM


def _character_lines(world: World, character: Character) -> str:
    visibility = visibility_of(world, character)
    who = (character.player_name(world) or "NPC") + ("" if visibility is Visibility.KNOWN else f", {visibility}")
    return lines(f"{bold(character.name)} · {who}", small(clipped(standing_line(world, character), 240)))


def _outstanding_lines(world: World) -> list[str]:
    to_come = [f"{MARKS[Kind.APPOINTMENT]} {clipped(text, 150)}" for _, text in reading.appointments(world)]
    notes = islice(reading.entries(world, outstanding=True), OUTSTANDING_SHOWN)
    return to_come[:OUTSTANDING_SHOWN] + [entry_lines(entry, 150) for entry in notes]


@shows
def show_court(request: ShowCourt, world: World) -> Message:
    everyone = players_first(character for character in world.all(Character) if not character.passing)
    page = Paging(everyone, PAGE, request, request.page)
    shown, outstanding = page.shown, _outstanding_lines(world) if not page.number else []
    is_empty = next(reading.entries(world), None) is None
    text = lines(
        heading(f"The court on day {world.ensure(Calendar).day}"),
        *(_character_lines(world, character) for character in shown),
        page.position,
        heading("What stands") if outstanding else None,
        *outstanding,
        small(EMPTY_LEDGER) if is_empty else None,
    )
    buttons = page.buttons + ([] if is_empty else [Button("History", ShowHistory())])
    if outstanding:
        buttons.append(Button("Debts and appointments", ShowHistory(outstanding=True)))
    if waiting := waiting_proposals(world):
        buttons.append(Button(f"{counted(len(waiting), 'change')} to approve", ShowProposals(), Style.PRIMARY))
    histories = Menu("One character's history…", [Option(c.name, ShowHistory(character=c.id)) for c in shown])
    return Message(text, [buttons, histories, page.jump_menu(lambda each: each.name)])


def _proposal_message(world: World, proposal: Proposal) -> Message:
    character = world.get(Character, proposal.id)
    try:
        changes = roster.proposed_changes(world, character, proposal.lines)
    except Refusal as refusal:
        changes = f"it no longer fits the sheet. {refusal}"
    return word_event(
        ChangeProposed(character.id, character.name, world.table.name_of(proposal.user), changes, proposal.edition)
    )


@shows
def show_proposals(_: ShowProposals, world: World) -> list[Message]:
    waiting = waiting_proposals(world)
    messages = [_proposal_message(world, each) for each in waiting[:PROPOSALS_SHOWN]]
    if more := len(waiting) - len(messages):
        text = f"{counted(more, 'more is', 'more are')} waiting."
        messages.append(Message(text, [[Button("Show the next", ShowProposals())]]))
    return messages or [Message("Nothing is waiting.")]
