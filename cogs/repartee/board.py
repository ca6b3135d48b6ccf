"""Repartee's public board."""

from bot.engine.names import counted, listing
from bot.rules.repartee.actions import Concede, Participate, Pass, Voice
from bot.rules.repartee.cards import KING, face_of
from bot.rules.repartee.lobby import Begin, Join, LayOpening
from bot.rules.repartee.state import Repartee
from bot.rules.repartee.view import ReparteeView, SideView, public_view
from bot.ui.markup import bold, heading, lines, small
from bot.ui.parts import Button, Message, Row, Style
from bot.ui.presenting import Presenter
from cogs.repartee.gm_panel import gm_panel
from cogs.repartee.panels import ChooseCard, panel
from cogs.repartee.phrases import (
    EMOJI,
    FEW_SIDES,
    PANEL_LABEL,
    PARTICIPATE_LABEL,
    PLAY_LABEL,
    attempt_line,
    opening_button,
    quoted,
    total_breakdown,
)
from cogs.repartee.pictures import SidesPicture

MOST_NAMED = 4


def _buttons(view: ReparteeView) -> list[Row]:
    id_ = view.id
    if not view.sides:
        return [[opening_button(LayOpening(conflict=id_))]]
    if view.round:
        turn = [
            Button(PLAY_LABEL, ChooseCard(conflict=id_), Style.PRIMARY),
            Button(PARTICIPATE_LABEL, Participate(conflict=id_), form=True),
            Button("Pass", Pass(conflict=id_)),
        ]
    else:
        turn = [Button("Join", Join(conflict=id_), Style.GOOD), Button("Begin", Begin(conflict=id_))]
    others = [Button("Concede", Concede(conflict=id_), form=True)] if view.may_concede else []
    if any(not side.upright and not side.conceded for side in view.sides):
        others.append(Button("Voice a card", Voice(conflict=id_), form=True))
    return [turn, others]


def _side_text(side: SideView, view: ReparteeView) -> str:
    few = len(view.sides) <= FEW_SIDES
    words = quoted(side.text, 80 if few else 40)
    if side.conceded:
        return small(f"🏳️ {words} is conceded")
    leads = view.highest == (side.number,) and sum(not each.conceded for each in view.sides) > 1
    title = f"{'👑 ' if leads else ''}{words}: total\N{NO-BREAK SPACE}{side.total}"
    names = [each.name for each in view.participants if each.side == side.number]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [counted(len(names) - MOST_NAMED + 1, "other")]
    notes = [
        f"For it: {listing(names)}" if names else "",
        total_breakdown(side),
        f"argued down by {side.laid_by}" if side.argued else "",
        "" if side.upright else "horizontal",
    ]
    return lines(heading(title) if few else bold(title), small(" · ".join(filter(None, notes))))


def _hints(view: ReparteeView) -> str:
    face_up = [side for side in view.sides if not side.conceded]
    hints = []
    if any(not side.upright for side in face_up):
        hints.append("A horizontal card was played with no speech. Anyone may voice it, to earn a card.")
    if view.round and any(face_of(side.card) == KING for side in face_up):
        hints.append("A King is showing, so this round is the last. A lone King beats any total.")
    elif view.round and len(face_up) == 1:
        hints.append("This round is the last, and this side wins, unless someone starts another.")
    elif view.round and view.no_card_changed:
        result = "👑 wins" if len(view.highest) == 1 else "it ends in a tie"
        hints.append(f"If no card is played in this round, {result}.")
    if view.shortfall:
        hints.append(f"The asker's side is {view.shortfall} short of the Favour.")
    return small(lines(*hints))


def _picture(view: ReparteeView) -> SidesPicture | None:
    return SidesPicture(sides=view.sides) if view.sides else None


def _board_text(view: ReparteeView) -> str:
    stakes = attempt_line(view.attempt) if view.attempt else None
    return lines(stakes, *(_side_text(side, view) for side in view.sides), _hints(view))


class ReparteePresenter(Presenter[Repartee, ReparteeView]):
    emoji = EMOJI
    colour = 0x3F5BB5
    panel_label = PANEL_LABEL

    view = staticmethod(public_view)
    panel = staticmethod(panel)
    gm_panel = staticmethod(gm_panel)

    def board(self, view: ReparteeView) -> Message:
        return Message(_board_text(view), _buttons(view), _picture(view))

    def status(self, view: ReparteeView) -> Message:
        people = (
            f"{bold(each.name)} {'has conceded, and ' if each.conceded else ''}holds {counted(each.cards, 'card')}"
            for each in view.participants
        )
        order = small(f"Round {view.round}. Still to act: {', '.join(view.to_act)}") if view.round else None
        text = lines(small(f"{EMOJI} Repartee: {view.topic}"), _board_text(view), *people, order)
        # /help and /play send a latecomer here. The board leaves Join out, to show the opener one thing to press.
        join: list[Row] = [] if view.sides else [[Button("Join", Join(conflict=view.id), Style.GOOD)]]
        return Message(text, [*join, *_buttons(view)], _picture(view))
