"""The GM's panel: the next NPC's turn, with everything rarer one tap away."""

from itertools import islice

from bot.engine.characters import Auto, Character, is_npc, name_of
from bot.engine.gm.interventions import End
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.limits import CAST
from bot.engine.moves import InConflict, ShowPanel, Who
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.play.boards import ShowHand
from bot.rules.repartee.hands import DiscardInRepartee, hand_of
from bot.rules.repartee.lobby import Begin, Join
from bot.rules.repartee.npcs import PassNpcs, PlayNpcs
from bot.rules.repartee.rulings import DrawInRepartee, RuleOnFavour
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import PendingFavour, Repartee
from bot.rules.repartee.turns import npcs_up
from bot.ui.folding import PANEL_CONTROLS, fold_into_menu
from bot.ui.markup import bold, lines, quote, small
from bot.ui.parts import Button, Menu, Message, Option, Row, Style, allowed
from bot.ui.presenting import shows
from cogs.repartee.advice import advice, helpful_plays
from cogs.repartee.beliefs_panel import ShowBeliefs
from cogs.repartee.panels import sheet_lines, table_lines, waiting_line
from cogs.repartee.phrases import discard_button, hand_line, hand_picture, quoted
from cogs.repartee.turn import rarer_buttons, turn_buttons


class ShowMore(InConflict[Repartee], verb="repartee.more"):
    by = Who.GM

    def check(self, world: World) -> None:
        require_gm_secrets(world)


def _favour_ruling_panel(world: World, repartee: Repartee, pending: PendingFavour) -> Message:
    side, favour = repartee.sides[pending.side - 1], pending.favour
    text = lines(
        f"🤝 {bold(name_of(world, pending.character))} would cash in a Favour from {favour.label}.",
        quote(pending.speech),
        f"It would take {quoted(side.text, 80)} from {side.total} to {bold(side.total + favour.level)}.",
        small("Allow it if it is relevant, and would sway everyone on the other sides."),
        table_lines(world, repartee),
    )
    allow = Button("Allow the Favour", RuleOnFavour(conflict=repartee.id, approve=True), Style.GOOD)
    return Message(text, [[allow, Button("Refuse it", RuleOnFavour(conflict=repartee.id), Style.DANGER)]])


def _bring_in_menu(world: World, repartee: Repartee) -> Menu:
    absent = (world.get(Character, id_) for id_ in world.ids(VersaillesSheet) if id_ not in repartee.cast())
    options = [Option(npc.name, str(npc.id)) for npc in islice((c for c in absent if c.owner is None), CAST)]
    return Menu("Bring in NPCs", options, Join(conflict=repartee.id), "characters", most=len(options))


def _gm_buttons(repartee: Repartee) -> list[Button]:
    return [
        Button("Draw", DrawInRepartee(conflict=repartee.id)),
        Button("Beliefs", ShowBeliefs()),
        Button("End and score" if repartee.has_begun else "Call it off", End(conflict=repartee.id)),
    ]


def _npc_status(repartee: Repartee, npc: int) -> str:
    facts = ["Yet to act"] if npc in repartee.to_act else []
    if side := repartee.side_of(npc):
        facts.append(f"For {quoted(side.text, 60)}")
    return " · ".join(facts)


def gm_panel(world: World, repartee: Repartee) -> Message:
    if repartee.pending:
        return _favour_ruling_panel(world, repartee, repartee.pending)
    up, hand, id_ = npcs_up(world, repartee), hand_of(world, GM), repartee.id
    others = [
        Option(name_of(world, npc), ShowPanel(conflict=id_, actor=npc), _npc_status(repartee, npc))
        for npc in repartee.cast()
        if is_npc(world, npc) and npc not in up[:1]
    ]
    state = lines(table_lines(world, repartee), hand_line(GM, hand))
    if not up:
        rows: list[Row] = [] if repartee.has_begun else [_bring_in_menu(world, repartee)]
        begin = allowed(world, Button("Begin", Begin(conflict=id_), Style.PRIMARY))
        rows += [Menu("An NPC’s panel", others), begin + _gm_buttons(repartee)]
        return Message(lines(waiting_line(world, repartee), state), rows)
    buttons = turn_buttons(world, repartee, up[0])
    if len(up) > 1:
        buttons = [*buttons[1:], Button("All NPCs pass", PassNpcs(conflict=id_))]
        if world.get(Character, up[0]).auto is Auto.OFF:
            buttons.append(Button("Play the NPCs for me", PlayNpcs(conflict=id_), Style.GOOD))
    cards = advice(world, repartee, up[0], helpful_plays(world, repartee, up[0]))
    text = lines(f"▸ {sheet_lines(world, up[0])}", state, cards.text)
    more = Button("More", ShowMore(conflict=id_))
    rows = [*cards.rows, buttons, Menu("Another NPC", others), [more]]
    return Message(text, rows, hand_picture(hand))


@shows
def show_more(request: ShowMore, world: World) -> Message:
    repartee, hand = request.conflict_in(world), hand_of(world, GM)
    moves, up = [], npcs_up(world, repartee)
    if up:
        # With several NPCs up, the GM's panel has no room for Participate, so it is offered here.
        participate = turn_buttons(world, repartee, up[0])[:1] if len(up) > 1 else []
        moves = participate + rarer_buttons(world, repartee, up[0])
        if hand:
            moves.append(discard_button(DiscardInRepartee(conflict=repartee.id, actor=up[0])))
    text = lines(sheet_lines(world, up[0]) if up else None, table_lines(world, repartee), hand_line(GM, hand))
    back = Button("Back", ShowHand(conflict=repartee.id))
    return Message(text, [*fold_into_menu([moves, _gm_buttons(repartee)], PANEL_CONTROLS - 1), [back]])
