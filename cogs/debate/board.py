"""A debate's public board."""

from collections.abc import Iterator

from bot.engine.moves import Request
from bot.engine.world import World
from bot.rules.debate.actions import VOID, Declare, Repeat
from bot.rules.debate.lobby import Begin, Join, StateFaction
from bot.rules.debate.state import Debate, Phase
from bot.rules.debate.view import DebateView, FactionView, public_view
from bot.ui.markup import bold, heading, lines, small
from bot.ui.parts import Button, Message, Row, Style
from bot.ui.presenting import Presenter
from cogs.debate import gm_panel, panels, turn
from cogs.debate.phrases import EMOJI, coloured_bar, support_text, terms_text

# With more factions than this, a board leaves their intents and members to /debate status.
MOST_DESCRIBED = 4


def _intent_and_members(side: FactionView) -> str:
    return small(" · ".join(filter(None, (f"“{side.intent}”", ", ".join(side.members)))))


def _side_in_full(side: FactionView, *, is_ahead: bool) -> str:
    if side.is_out:
        return _side_in_brief(side, is_ahead=False)
    title = f"{side.name} {support_text(side.support, side.start)}"
    return lines(
        heading(f"👑 {title} · ahead" if is_ahead else title),
        coloured_bar(side.support / side.start),
        "✓ declared" if side.has_declared else None,
        _intent_and_members(side),
    )


def _side_in_brief(side: FactionView, *, is_ahead: bool) -> str:
    if side.is_out:
        return small(f"{side.name} is out.")
    title = f"{bold(side.name)} {support_text(side.support, side.start)}"
    return (f"👑 {title} · ahead" if is_ahead else title) + (" ✓ declared" if side.has_declared else "")


def _board_text(view: DebateView, *, described: bool) -> str:
    stage = {Phase.GATHERING: "gathering", Phase.SUSPENDED: "suspended for a duel"}.get(view.phase)
    if view.phase is Phase.GATHERING:
        sides = [lines(bold(side.name), _intent_and_members(side) if described else None) for side in view.sides]
    else:
        left = [side for side in view.sides if not side.is_out]
        ahead = [side for side in left if side.support == max(each.support for each in left)]
        describe = _side_in_full if described else _side_in_brief
        sides = [describe(side, is_ahead=[side] == ahead) for side in view.sides]
    return lines(
        f"{EMOJI} {bold(view.topic)} · {stage or f'round {view.round}'}",
        *sides,
        f"{view.offer.conceder} would concede {terms_text(view.offer.terms)}" if view.offer else None,
        "▸ The round waits for a private choice" if view.awaits_private_answer else None,
    )


def _buttons(view: DebateView) -> list[Row]:
    if view.phase is Phase.GATHERING:
        return [
            [
                Button("Join", Join(conflict=view.id), Style.GOOD, form=True),
                Button("Add a faction", StateFaction(conflict=view.id), form=True),
                Button("Begin", Begin(conflict=view.id)),
            ]
        ]
    rows: list[Row] = [turn.offer_buttons(view.id)] if view.offer else []
    if view.phase is Phase.DECLARING and not view.is_hosted:
        again = [Button("Same as last round", Repeat(conflict=view.id))] if view.can_repeat else []
        rows.append([Button("Declare", panels.Choose(conflict=view.id), Style.PRIMARY), *again])
    return rows


class DebatePresenter(Presenter[Debate, DebateView]):
    emoji = EMOJI
    colour = 0x5B8FC7

    view = staticmethod(public_view)
    panel = staticmethod(panels.panel)
    gm_panel = staticmethod(gm_panel.gm_panel)

    def board(self, view: DebateView) -> Message:
        is_described = len(view.sides) <= MOST_DESCRIBED and not view.is_hosted
        return Message(_board_text(view, described=is_described), _buttons(view))

    def status(self, view: DebateView) -> Message:
        return Message(_board_text(view, described=True), _buttons(view))

    def repairs(self, world: World, request: Request) -> Iterator[Button]:
        if isinstance(request, Declare) and not request.is_possible(world):
            nearby = {"Declare it with no Raises": request.but(raises=0)} if request.raises else {}
            has_void = request.void or VOID in request.options
            others = tuple(option for option in request.options if option != VOID)
            label = f"Declare it {'without' if has_void else 'with'} a Void Point"
            nearby[label] = request.but(void=not has_void, options=others)
            yield from (Button(label, move) for label, move in nearby.items() if move.is_possible(world))
