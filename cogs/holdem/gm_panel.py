"""The GM's panel: the NPCs' cards and moves, and the GM's rulings."""

from bot.engine.characters import Auto, Character, is_npc
from bot.engine.gm.interventions import End
from bot.engine.world import World
from bot.play.gm_tools import MOST_CONTROLS
from bot.rules.holdem.dealing import shown_name
from bot.rules.holdem.draw import Grant, TakeDraws
from bot.rules.holdem.lobby import Deal, Join, RuleOnRating
from bot.rules.holdem.npcs import PlayNpcs
from bot.rules.holdem.rulings import AllowRaise, Reword, Veto
from bot.rules.holdem.state import Draw, Hand, Phase, PokerConflict
from bot.rules.holdem.view import PokerView, public_view
from bot.ui.folding import as_options, controls_in
from bot.ui.markup import lines, small
from bot.ui.parts import Button, Menu, Message, Row, Style, allowed
from cogs.holdem.panels import stakes_and_table, turn_rows
from cogs.holdem.phrases import hand_line, ladder_text, participant_lines
from cogs.holdem.pictures import HandPicture
from cogs.holdem.turn import folding_cost


def lobby_rows(view: PokerView) -> list[Row]:
    rulings = []
    for each in view.participants:
        if each.claimed_rating is not None:
            allow = RuleOnRating(conflict=view.id, character=each.character, rating=each.claimed_rating)
            rulings.append(Button(f"Allow {each.name} {each.claimed_rating} (GM)", allow))
            rulings.append(Button(f"Keep {each.name} at {each.rating} (GM)", allow.but(allow=False)))
    buttons = [
        Button("Join", Join(conflict=view.id), Style.GOOD, form=True),
        Button("Deal (GM)", Deal(conflict=view.id)),
    ]
    return [Menu("Rule on a Rating (GM)", as_options(rulings)), buttons] if len(rulings) > 2 else [buttons, rulings]


def _corrections(view: PokerView) -> list[Button]:
    reword = Button("Reword the stakes", Reword(conflict=view.id, level=view.level), form=True)
    return [Button("Veto the raise", Veto(conflict=view.id)), reword] if view.level else [reword]


def approval_buttons(view: PokerView) -> list[Button]:
    return [Button("Allow the raise", AllowRaise(conflict=view.id), Style.PRIMARY), *_corrections(view)]


def _rulings(world: World, conflict: PokerConflict, view: PokerView) -> list[Button]:
    rulings = approval_buttons(view) if view.raise_is_waiting else _corrections(view)
    if isinstance(conflict, Draw):
        take = TakeDraws(conflict=conflict.id, gm_draws=not conflict.gm_draws)
        rulings.append(Button("Grant a draw", Grant(conflict=conflict.id)))
        rulings.append(Button("Take the draws yourself" if take.gm_draws else "Let the bot draw", take))
    return allowed(world, *rulings)


def gm_panel(world: World, conflict: PokerConflict) -> Message:
    view = public_view(world, conflict)
    if view.phase is Phase.LOBBY:
        others = [*_corrections(view), Button("Call it off", End(conflict=conflict.id))]
        text = lines(
            stakes_and_table(view), *participant_lines(view), None if view.participants else "Nobody has joined yet."
        )
        return Message(text, [*lobby_rows(view), others])
    npcs = [each for each in conflict.participants if each.cards and is_npc(world, each.character)]
    up = next((npc for npc in npcs if view.up and npc.character == view.up.character), None)
    rows, rulings = turn_rows(world, conflict, view) if up else [], _rulings(world, conflict, view)
    if up and isinstance(conflict, Hand) and len(npcs) > 1 and world.get(Character, up.character).auto is Auto.OFF:
        rows.append([Button("Play the NPCs for me", PlayNpcs(conflict=conflict.id), Style.GOOD)])
    is_crowded = controls_in([*rows, rulings]) > MOST_CONTROLS
    return Message(
        lines(
            *(("▸ " if npc is up else "") + hand_line(shown_name(world, npc), npc.cards, view.table) for npc in npcs),
            stakes_and_table(view),
            small(ladder_text(view, in_full=False))
            if any(each.level < view.level for each in conflict.still_in)
            else None,
            small(folding_cost(view, view.up)) if up and view.up and not view.is_draw else None,
            f"Waiting for {view.up.name}." if view.up and not up else None,
            f"{shown_name(world, up)}'s turn." if up and len(npcs) > 1 else None,
        ),
        [*rows, Menu("Veto or reword the stakes", as_options(rulings)) if is_crowded else rulings],
        HandPicture(hand=tuple(up.cards), table=view.table) if up else None,
    )
