"""The board on which a scene is cast."""

from dataclasses import dataclass

from bot.engine.characters import Character, is_npc, name_of
from bot.engine.files.ready_made import ready_made
from bot.engine.gm.interventions import End
from bot.engine.scenarios.casting import (
    BeginScene,
    Bring,
    Casting,
    ChangeSide,
    MakeOwn,
    PlayAlong,
    StepOut,
    TakeReadyMade,
    TakeRole,
)
from bot.engine.scenarios.quick_start import SaveScene
from bot.engine.scenarios.roles import starter_of
from bot.engine.world import World
from bot.ui.markup import bold, heading, italic, lines, small
from bot.ui.parts import Button, Menu, Message, Option, Style
from bot.ui.payloads import OPTIONS
from bot.ui.presenting import Presenter


@dataclass(frozen=True)
class CastingView:
    casting: Casting
    # Each character's name and player, by id.
    players: dict[int, tuple[str, str]]


def _side_lines(view: CastingView, number: int) -> list[str]:
    casting, side = view.casting, view.casting.scenario.sides[number]
    taken = [view.players[place.character] for place in casting.participants if place.side == number]
    open_ = [role for at, _, role in casting.open_roles() if at == number]
    found = [f"✅ {bold(name)} · {player}" for name, player in taken]
    for role in open_:
        found += [f"🤖 {bold(role.name)} · NPC" if role.npc_only else f"⬜ {bold(role.name)}", small(role.about)]
    if not starter_of(casting.system).has_sides:
        return found
    return [italic(side.name + (f": “{side.aim}”" if side.aim else "")), *(found or [small("Nobody yet")])]


def _character_menu(casting: Casting) -> Menu:
    if any(side.roles for side in casting.scenario.sides):
        roles = ((role, TakeRole(conflict=casting.id, side=side, role=n)) for side, n, role in casting.open_roles())
        return Menu(
            "Take a character", [Option(role.name, move, role.about) for role, move in roles if not role.npc_only]
        )
    offered = enumerate(ready_made(starter_of(casting.system).game)[:OPTIONS])
    options = [Option(each.name, TakeReadyMade(conflict=casting.id, number=n), each.note) for n, each in offered]
    return Menu("Take a character", options)


class CastingPresenter(Presenter[Casting, CastingView]):
    emoji = "🎭"
    colour = 0x8E7CC3

    def view(self, world: World, casting: Casting) -> CastingView:
        cast = (world.get(Character, id_) for id_ in casting.cast())
        return CastingView(casting, {each.id: (each.name, each.player_name(world) or "NPC") for each in cast})

    def board(self, view: CastingView) -> Message:
        casting = view.casting
        sides = (line for number in range(len(casting.scenario.sides)) for line in _side_lines(view, number))
        menu = _character_menu(casting)
        how = "Take a character from the menu." if menu.options else "Every role is taken. To join, press Make my own."
        note = f"{how} I play whoever is left." if casting.open_roles() else how
        buttons = [
            Button("Make my own", MakeOwn(conflict=casting.id), form=True),
            Button("Bring one of mine", Bring(conflict=casting.id)),
            Button("Begin (GM)", BeginScene(conflict=casting.id), Style.GOOD),
        ]
        text = lines(heading(f"Who plays in “{casting.topic()}”"), *sides, note)
        return Message(text, [menu, buttons])

    def panel(self, world: World, casting: Casting, actor: int) -> Message:
        side = ChangeSide(conflict=casting.id, actor=actor)
        buttons = [Button("Change side", side)] if starter_of(casting.system).has_sides and side.allowed(world) else []
        text = f"You play {bold(name_of(world, actor))}. The scene starts when the GM presses Begin."
        return Message(text, [[*buttons, Button("Step out", StepOut(conflict=casting.id, actor=actor))]])

    def gm_panel(self, world: World, casting: Casting) -> Message:
        buttons = [Button("Begin", BeginScene(conflict=casting.id), Style.GOOD)]
        npcs = [p for p in casting.participants if p.role is None and is_npc(world, p.character)]
        if npcs and starter_of(casting.system).has_sides:
            buttons.append(Button("Change an NPC's side", ChangeSide(conflict=casting.id)))
        buttons += [
            Button("I'll play too", PlayAlong(conflict=casting.id)),
            Button("Save for later", SaveScene(conflict=casting.id)),
            Button("Call it off", End(conflict=casting.id)),
        ]
        note = small("You are the GM. To play a character like everyone else, press I'll play too.")
        return Message(lines("Press Begin once everyone has a character.", note), [buttons])
