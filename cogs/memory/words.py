"""The wording of awards, bonuses, notes and approvals."""

from bot.engine.memory import approval, awards, notes, passing_npcs, proposals, switches, visibility
from bot.engine.memory.ledger import Kind
from bot.engine.memory.visibility import Visibility
from bot.ui.markup import bold, code, italic, lines, small
from bot.ui.parts import Button, Message, Style
from bot.ui.presenting import says
from cogs.memory.court import ShowCourt
from cogs.memory.phrases import MARKS

VISIBILITY_PHRASES = {
    Visibility.KNOWN: "is listed in /who.",
    Visibility.UNKNOWN: "is not listed until they appear, though their exact name finds them.",
    Visibility.SECRET: "is secret: until they appear, no player can find them, even by name.",
}


@says
def say_awarded(event: awards.Awarded) -> str:
    return lines(f"{MARKS[Kind.AWARD]} {bold(event.name)} · {event.changes}", small(event.reason))


@says
def say_bonus_given(event: awards.BonusGiven) -> str:
    return lines(f"✨ {bold(event.name)} has {bold(event.amount)} on their next {event.occasion}.", small(event.reason))


@says
def say_bonuses_withdrawn(event: awards.BonusesWithdrawn) -> str:
    return lines(f"The GM takes back the bonuses that {bold(event.name)} had waiting.", small(event.reason))


@says
def say_noted(event: notes.Noted) -> str:
    return f"{MARKS[event.what]} {bold(event.what.title())} · {event.text}"


@says
def say_note_kept(event: notes.NoteKept) -> str:
    return small(f"It is in the ledger, for {event.readers}.")


@says
def say_entry_settled(event: notes.EntrySettled) -> Message:
    text = lines(f"{'Struck out' if event.struck else 'Settled'}: {event.text}", small("/gm undo brings it back."))
    return Message(text, [[Button("The court", ShowCourt())]])


@says
def say_presence_set(event: visibility.PresenceSet) -> str:
    title = f", {italic(event.title)}," if event.title else ""
    return lines(f"{bold(event.name)}{title} {VISIBILITY_PHRASES[event.visibility]}", small(event.known_for))


@says
def say_change_proposed(event: proposals.ChangeProposed) -> Message:
    answer = approval.RuleOnProposal(character=event.character, edition=event.edition)
    return Message(
        f"{event.player} asks to change {bold(event.name)}'s sheet: {event.changes or 'nothing, after all'}",
        [[Button("Approve", answer, Style.GOOD), Button("Decline", answer.but(approved=False))]],
    )


@says
def say_awaits_approval(event: proposals.AwaitsApproval) -> str:
    return lines(
        f"The GM is asked to approve this change to {bold(event.name)}: {event.changes or 'nothing, after all'}",
        small("The sheet stays as it is until then, and you will be told the answer."),
    )


@says
def say_proposal_ruled(event: approval.ProposalRuled) -> str:
    if not event.approved:
        return f"{event.gm} declined the change to {bold(event.name)}'s sheet."
    return (
        f"{event.gm} approved the change to {bold(event.name)}'s sheet: {event.changes or 'it is the same as before'}"
    )


@says
def say_bonus_switched(event: switches.BonusSwitched) -> Message:
    text = f"{bold(event.name)}'s bonus {italic(event.bonus)} is switched {'on' if event.is_on else 'off'}."
    back = switches.FlipSwitch(character=event.character, key=event.key, is_on=not event.is_on)
    return Message(text, [[Button(f"Switch it {'off' if event.is_on else 'on'}", back)]] if event.character else [])


@says
def say_passing_npc_made(event: passing_npcs.PassingNpcMade) -> str:
    stats = f", with {event.line}" if event.line else ""
    if event.is_another:
        return small(f"So is {event.name}{stats}.")
    return small(f"{event.name} is a passing NPC{stats}. {code('/character set')} makes them a lasting one.")
