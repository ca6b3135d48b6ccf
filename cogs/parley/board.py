"""Debate Combat's public board."""

from collections.abc import Sequence

from bot.engine.names import clipped, counted, listing
from bot.rules.parley import actions, votes
from bot.rules.parley.checks import DC_PER_VOTE
from bot.rules.parley.lobby import Begin, Join
from bot.rules.parley.state import VOTING, Parley, Phase
from bot.rules.parley.view import ArgumentView, ParleyView, public_view
from bot.ui.markup import ago, bold, code, heading, lines, small
from bot.ui.parts import Button, Message, Row, Style
from bot.ui.presenting import Presenter
from cogs.parley import gm_panel, panels
from cogs.parley.phrases import EMOJI
from cogs.parley.turn import hero_button, turn_rows, vote_rows

ARGUMENTS_ON_BOARD = 4
NAMES_ON_BOARD = 6
MOST_PIPS = 7


def _names(names: Sequence[str], *, in_full: bool) -> str:
    if in_full:
        return listing(names)
    shown, rest = [clipped(name, 24) for name in names], len(names) - NAMES_ON_BOARD
    return listing([*shown[:NAMES_ON_BOARD], counted(rest, "other")] if rest > 1 else shown)


def _argument(argument: ArgumentView, voters: int, *, in_full: bool) -> str:
    """An argument's lines on the board. `voters` is 0 while there is nothing to guess the NPCs' votes from."""
    sides = (("👍 Backed by", argument.backers), ("👎 Attacked by", argument.attackers))
    voices = " · ".join(f"{words} {_names(names, in_full=in_full)}" for words, names in sides if names)
    statement = argument.statement if in_full else clipped(argument.statement, 100)
    likely = argument.likely_votes
    pips = f"{'🔵' * likely}{'⚪' * (voters - likely)} " if voters <= MOST_PIPS else ""
    return lines(
        f"{'👑 ' if argument.seems_ahead and voters else ''}{bold(f'{argument.number}. {statement}')}",
        f"{pips}about {bold(counted(likely, 'vote'))}" if voters else None,
        small(voices or "Nobody is speaking for it"),
    )


def _arguments(view: ParleyView, *, in_full: bool) -> str:
    """The list of arguments. Unless `in_full`, only the few with the most votes, then speakers, then the newest."""
    ranked = sorted(view.arguments, key=lambda a: (a.likely_votes, len(a.backers) + len(a.attackers), a.number))
    shown = [each for each in view.arguments if in_full or each in ranked[-ARGUMENTS_ON_BOARD:]]
    rest = len(view.arguments) - len(shown)
    # Until each NPC has had a turn, nothing is known of what they came in believing.
    voters = view.voters if view.round > 1 and any(each.backers or each.attackers for each in view.arguments) else 0
    return lines(
        *(_argument(each, voters, in_full=in_full) for each in shown),
        small(f"And {counted(rest, 'more argument')}, in {code('/parley status')}.") if rest else None,
        small("Votes are secret: this is a guess from the open rolls.") if voters else None,
        None if view.arguments else "No argument has been made yet.",
    )


def _order(view: ParleyView, *, in_full: bool) -> str:
    if in_full:
        order = (
            f"{p.name} {p.initiative}{' (next turn spent on a Close)' if p.next_turn_spent else ''}"
            for p in view.participants
        )
        return f"{bold(f'Round {view.round}')} · in order of initiative: {', '.join(order)}"
    coming = " → ".join(clipped(name, 24) for name in view.coming[:NAMES_ON_BOARD])
    more = " → …" if len(view.coming) > NAMES_ON_BOARD else ""
    return small(f"Round {view.round} · {coming}{more}" if coming else f"Round {view.round}")


def _guidance(view: ParleyView) -> str:
    match view.phase:
        case Phase.CLOSE_VOTE if view.all_voted:
            return f"🔒 {bold('All have voted on whether to end the debate.')} {view.mover} rolled {view.close_total}."
        case Phase.CLOSE_VOTE:
            return lines(
                f"🔒 {bold('End the debate and go to the final vote?')} {view.mover} rolled {view.close_total}.",
                small(
                    f"It ends unless two who vote to go on each roll {view.close_total} on Will, plus {DC_PER_VOTE} "
                    "for each vote to end. A hero point rerolls that, and is spent only if it is needed."
                ),
            )
        case Phase.RECESS_VOTE:
            return lines(
                f"🔒 {bold('Take a break?')}", small("It needs a majority. Votes stay sealed until all are in.")
            )
        case Phase.RECESS:
            return f"☕ The recess began {ago(view.recess_began)}. Ten to fifteen minutes is usual."
        case Phase.FINAL_VOTE:
            return f"🔒 {bold('The final vote.')} The argument with the most votes wins."
        case Phase.TIE:
            return f"⚖️ {bold('The final vote is tied.')}"
        case Phase.DEBATING if view.round == 1 and view.player_is_up:
            return small(
                f"{bold('Propose')} gives the NPCs secret points for an argument, and {bold('Refute')} takes some "
                "away. When the debate is closed, each NPC votes for the one that it holds highest."
            )
        case _:
            return ""


def _rows(view: ParleyView) -> list[Row]:
    if view.phase is Phase.GATHERING:
        join = Button("Join", Join(conflict=view.id), Style.GOOD, form=True)
        return [[join, Button("Begin", Begin(conflict=view.id))]]
    if view.phase in VOTING:
        return vote_rows(view)
    if view.phase is Phase.RECESS:
        return [[Button("Resume", votes.Resume(conflict=view.id), Style.PRIMARY)]]
    if view.player_is_up:
        too_soon = () if view.arguments else (actions.Refute, actions.TakeStock)
        return turn_rows([kind(conflict=view.id) for kind in actions.TURN_MOVES if kind not in too_soon])
    return turn_rows([actions.Close(conflict=view.id)]) if view.phase is Phase.DEBATING else []


def _board(view: ParleyView, *, in_full: bool) -> Message:
    is_lobby = view.phase is Phase.GATHERING
    joined = _names([each.name for each in view.participants], in_full=True) or "nobody yet"
    text = lines(
        heading(f"{EMOJI} {view.topic}"),
        f"Joined: {joined}" if is_lobby else _order(view, in_full=in_full),
        _arguments(view, in_full=in_full) if view.arguments or not is_lobby else None,
        small("Player characters have a say in the final vote.") if view.players_vote and in_full else None,
        _guidance(view),
    )
    hero = [hero_button(view.id, roll.actor, roll.number, roll.name)] if (roll := view.rerollable) else []
    return Message(text, [*_rows(view), hero])


class ParleyPresenter(Presenter[Parley, ParleyView]):
    emoji = EMOJI
    colour = 0x3B82C4

    view = staticmethod(public_view)
    panel = staticmethod(panels.panel)
    gm_panel = staticmethod(gm_panel.gm_panel)

    def board(self, view: ParleyView) -> Message:
        return _board(view, in_full=False)

    def status(self, view: ParleyView) -> Message:
        return _board(view, in_full=True)
