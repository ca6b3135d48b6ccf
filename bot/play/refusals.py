"""A refusal as a message, with buttons to go on: its offers, the nearest allowed moves, or the caller's panel."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bot.engine.admission import Stale
from bot.engine.characters import Character, name_of
from bot.engine.conflicts import Conflict, running
from bot.engine.moves import Expiry, InConflict, NotSeated, Request, ShowPanel, Who
from bot.engine.names import clipped
from bot.engine.refusal import Refusal
from bot.engine.rooms import where_it_plays
from bot.engine.seating import TakeSeat
from bot.engine.undo import UndoOrRedo
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.play import boards
from bot.registry import registry
from bot.ui.controls import fits
from bot.ui.markup import channel, lines, with_commands
from bot.ui.parts import Button, Menu, Message, Style, joined

MOST_REPAIRS = 3


def _allowed_repairs(world: World, request: InConflict[Conflict]) -> list[Button]:
    try:
        request = request.resolved(world)
        presenter = registry.presenters[request.conflict_in(world).kind]
    except Refusal:
        return []
    offered = (each for each in presenter.repairs(world, request) if fits(each.request) and each.request.allowed(world))
    return list(islice(offered, MOST_REPAIRS))


def _next_step_buttons(world: World, request: InConflict[Conflict], conflicts: Sequence[Conflict]) -> list[Button]:
    """`conflicts` are those that the request could have meant. Someone with no part in them is offered the board."""
    own = [conflict for conflict in conflicts if world.is_gm or boards.own_characters(world, conflict)]
    if not own:
        statuses = (Button("Show the board", boards.ShowStatus(conflict=each.id)) for each in conflicts)
        return list(statuses) if len(conflicts) == 1 else []
    label, id_ = (registry.presenters[own[0].kind].panel_label, own[0].id) if len(own) == 1 else ("My panels", 0)
    if len(own) == 1 and not boards.own_characters(world, own[0]):
        label = "Game panel"
    return [*_allowed_repairs(world, request), Button(label, boards.ShowHand(conflict=id_))]


def _replacement_panel(world: World, request: InConflict[Conflict], conflict: Conflict) -> Message:
    """The panel to show in place of a stale control: its character's if the move needs no turn, or the caller's."""
    is_out_of_turn = request.by is Who.MEMBER and request.expires is Expiry.WITH_UNDO
    if is_out_of_turn and request.actor in boards.own_characters(world, conflict):
        return boards.panel(world, conflict, request.actor)
    return (boards.own_panels(world, conflict) or [boards.status(world, conflict)])[-1]


def refusal_message(refusal: Refusal, *, after_a_tap: bool = False) -> Message:
    """A lone offer is a confirmation, and skips its move's caution. Several skip it unless a single tap was refused."""
    if isinstance(refusal, NotSeated):
        return Message(with_commands(str(refusal)), [[Button("Take a seat", TakeSeat(), Style.PRIMARY)]])
    sure = len(refusal.offers) == 1 or not after_a_tap
    style = Style.DANGER if len(refusal.offers) == 1 else Style.PLAIN
    return Message(
        with_commands(str(refusal)),
        [[Button(label, offer, style, sure=sure) for label, offer in refusal.offers if fits(offer)]],
    )


def _number_duplicate_offers(world: World, message: Message, refusal: Refusal) -> Message:
    """If offers share a label, as conflicts can share a topic, number them and list each conflict's room and cast."""
    (buttons,) = message.rows
    if isinstance(buttons, Menu) or len({label for label, _ in refusal.offers}) == len(refusal.offers):
        return message
    said, numbered = [], []
    for number, button in enumerate(buttons, 1):
        numbered.append(replace(button, label=f"{number}. {button.label}"))
        if isinstance(button.request, InConflict) and (waiting := world.find(Waiting, button.request.conflict)):
            cast = clipped(", ".join(name_of(world, id_) for id_ in waiting.cast), 100)
            said.append(f"{number}. {channel(where_it_plays(world, waiting.id))} {cast}")
    return Message(lines(message.text, *said), [numbered])


def refusal_reply(
    world: World, request: Request | None, refusal: Refusal, *, names_room: bool, after_a_tap: bool
) -> list[Message]:
    """A stale control is answered with the current panel, and a GM is offered the players who are awaited."""
    # A button does not carry the room that was named, so it would act in the wrong one.
    if names_room and refusal.offers:
        refusal = Refusal(str(refusal), [offer for offer in refusal.offers if isinstance(offer[1], UndoOrRedo)])
    message = refusal_message(refusal, after_a_tap=after_a_tap)
    if isinstance(refusal, NotSeated) or not isinstance(request, InConflict):
        return [message]
    conflicts = [c for c in running(world) if c.kind in request.kinds() and request.conflict in (0, c.id)]
    if isinstance(refusal, Stale) and conflicts:
        return [joined([message, _replacement_panel(world, request, conflicts[0])])]
    if refusal.offers or names_room:
        return [_number_duplicate_offers(world, message, refusal)]
    buttons = []
    if world.sees_gm_secrets and request.by is Who.MEMBER:
        cast = [(c, world.get(Character, id_)) for c in conflicts for id_ in c.cast()]
        players = [(c, who) for c, who in cast if who.owner not in (None, world.user)]
        awaited = [(c, who) for c, who in players if world.get(Waiting, c.id).awaits(who.id)]
        has_no_npc = all(who.owner is not None for _, who in cast)
        offered = awaited or (players if has_no_npc else [])
        buttons = [Button(f"Act for {who.name}", ShowPanel(conflict=c.id, actor=who.id)) for c, who in offered]
    return [Message(message.text, [buttons[:10] or _next_step_buttons(world, request, conflicts)])]
