"""The public boards of a scene and of a roll outside one, with their presenters."""

from collections.abc import Iterator
from math import ceil

from bot.engine.moves import Request, ShowPanel
from bot.engine.names import counted, listing
from bot.engine.world import World
from bot.rules.strife.actions import Act
from bot.rules.strife.drafts import ShowDraft
from bot.rules.strife.duel.terms_moves import NameTerms
from bot.rules.strife.intents import Deed, Intent, Level, Stance
from bot.rules.strife.lobby import Begin, Join
from bot.rules.strife.state import LoneRoll, Scene, TermsPhase
from bot.rules.strife.view import ParticipantView, SceneView, public_view
from bot.ui.markup import bar, bold, heading, lines, small
from bot.ui.parts import Button, Message, Style
from bot.ui.presenting import Presenter
from cogs.strife import dice, gm_panel, panels, turn
from cogs.strife.phrases import COLOUR, EMOJI, STANCE_EMOJI, terms_of

LEGEND = f"{STANCE_EMOJI[Stance.WATER]} is Water, the plain stance. ✓ has had this round's turn."
HOW_TO_WIN = "Incite a rival to give them Strife. Once it passes their secret Composure, Expose them to drive them out."
# What a stance means for whoever aims at them.
STANCE_NOTES = {
    Stance.AIR: "harder to reach",
    Stance.EARTH: "hardest to reach",
    Stance.FIRE: "easier to reach",
    Stance.VOID: "takes no Strife",
}
# A bar is full at a Composure that few pass. A larger cast than `MOST_WITH_BARS` gets no bars.
FULL_BAR = 12
SQUARES = 6
MOST_WITH_BARS = 6
# The stances offered after a refusal. Fire costs Honor and Void is a whole turn, so neither is.
PLAIN_STANCES = (Stance.WATER, Stance.AIR, Stance.EARTH)


def _round_and_heat(view: SceneView) -> str:
    if view.level is None:
        return f"Round {view.round}" + (" · Combat" if view.is_combat else "")
    gauge = "".join("▰" if level <= view.level else "▱" for level in Level)
    return f"Round {view.round} · Heat {gauge} {view.level.title}"


def _who_is_ahead(view: SceneView) -> str:
    """The board's line on who is winning, judged by what the table has seen: Strife and Composure are secrets."""
    if view.stage or view.is_combat or view.has_debate or not view.sides_still_in:
        return ""
    if len(view.sides_still_in) == 1:
        return heading(f"🏆 Last standing: {view.sides[view.sides_still_in[0]]}")
    least, *_, most = sorted(map(view.harm, view.sides_still_in))
    if least == most:
        return heading("⚖️ Even so far") if any(most) else ""
    ahead = [view.sides[side] for side in view.sides_still_in if view.harm(side) == least]
    next_least = min(harm for harm in map(view.harm, view.sides_still_in) if harm > least)
    chasing = (each for side in view.sides_still_in if view.harm(side) == next_least for each in view.people_of(side))
    hardest_hit = max((each for each in chasing if not each.has_left), key=lambda each: each.provoked)
    why = "fewer of them have left" if least[0] < next_least[0] else f"{hardest_hit.name} has been hit harder"
    return lines(heading(f"👑 Ahead: {listing(ahead)}"), small(f"Because {why}"))


def _person_line(view: SceneView, each: ParticipantView) -> str:
    speaks = " · speaks for the side ✓" if each.has_sealed else ""
    if each.has_left:
        return f"🚪 {each.name} has left{speaks}"
    if view.stage:
        return f"▫️ {each.name}{speaks}"
    notes = [f"in {each.stance.title()}, {STANCE_NOTES[each.stance]}"] if each.stance in STANCE_NOTES else []
    if each.has_opening:
        notes.append("off guard")
    name = f"{STANCE_EMOJI[each.stance]} {each.name}{' ✓' if each.has_acted else ''}"
    hit = f"hit for {each.provoked} Strife" if each.provoked else ""
    if len(view.participants) > MOST_WITH_BARS:
        return " · ".join(filter(None, (name, *notes, hit)))
    meter = f"{bar(ceil(SQUARES * each.provoked / FULL_BAR) / SQUARES, '🟥', '⬛', SQUARES)} {hit}" if hit else ""
    return lines(" · ".join([name, *notes]), small(meter))


def roster(view: SceneView) -> str:
    """The sides and their people. A side that is named after its only member gets no title."""
    found = []
    for side, name in enumerate(view.sides):
        people = view.people_of(side)
        if not view.has_begun:
            found.append(f"{bold(name)}: {', '.join(each.name for each in people) or 'nobody yet'}")
        elif people:
            is_alone = [each.name for each in people] == [name]
            found += [small("against") if found else ""] if is_alone else [bold(name)]
            found += [_person_line(view, each) for each in people]
    onlookers = listing(each.name for each in view.participants if each.side is None)
    return lines(*found, small(f"Looking on: {onlookers}") if onlookers else None)


def _buttons(view: SceneView) -> list[Button]:
    if not view.has_begun:
        joins = [
            Button(f"Join {name}", Join(conflict=view.id, side=n), Style.GOOD) for n, name in enumerate(view.sides)
        ]
        return [*joins, Button("Look on", Join(conflict=view.id)), Button("Begin", Begin(conflict=view.id))]
    if view.stage is TermsPhase.SEALING:
        return [Button("Speak for my side", ShowPanel(conflict=view.id), Style.PRIMARY)]
    if view.stage is TermsPhase.NAMING:
        return [Button("Name the terms", NameTerms(conflict=view.id), Style.PRIMARY, form=True)]
    if view.is_rolling or not view.has_turns:
        return []
    draft = ShowDraft(conflict=view.id)
    if view.has_debate:
        return [Button("Speak in the debate", draft.but(speaking=True), Style.PRIMARY)]
    if view.is_combat:
        return [Button("Roll", draft.but(draft=Intent(deed=Deed.ROLL)), Style.PRIMARY)]
    return [
        Button("Incite", draft.but(draft=Intent(deed=Deed.INCITE)), Style.PRIMARY),
        Button("Expose", draft.but(draft=Intent(deed=Deed.EXPOSE))),
    ]


class ScenePresenter(Presenter[Scene, SceneView]):
    emoji = EMOJI
    colour = COLOUR
    panel_label = "My turn"

    view = staticmethod(public_view)
    panel = staticmethod(turn.own_panel)

    def board(self, view: SceneView) -> Message:
        is_new = view.round == 1 and view.has_turns and not (view.is_combat or view.has_debate)
        text = lines(
            f"{EMOJI} {bold(view.topic)}",
            small(_round_and_heat(view)) if view.has_begun else None,
            _who_is_ahead(view) if view.has_begun else None,
            roster(view),
            "⚔️ " + terms_of(view.terms) if view.terms else None,
            small(lines(HOW_TO_WIN, LEGEND)) if is_new else None,
            dice.WAITING if view.is_rolling else None,
        )
        return Message(text, [_buttons(view)])

    def status(self, view: SceneView) -> Message:
        board, has_host = self.board(view), view.host_status is not None and not view.is_combat
        host = small(f"The host has Status {view.host_status}.") if has_host else None
        return Message(lines(board.text, host), board.rows)

    def gm_panel(self, world: World, scene: Scene) -> Message:
        if not scene.has_begun:
            return Message(roster(public_view(world, scene)), gm_panel.lobby_rows(world, scene))
        return gm_panel.running_panel(world, scene)

    def repairs(self, world: World, act: Request) -> Iterator[Button]:
        if not isinstance(act, Act) or act.allowed(world):
            return
        fewer = (act.but(raises=raises) for raises in reversed(range(act.raises)))
        if most := next((each for each in fewer if each.allowed(world)), None):
            yield Button(f"Roll with {counted(most.raises, 'Raise')}", most)
        if act.riders:
            yield Button("Roll without the rider", act.but(riders=()))
        yield Button(f"Roll {'without' if act.void else 'with'} a Void Point", act.but(void=not act.void))
        for stance in PLAIN_STANCES:
            yield Button(f"{act.deed.label} in {stance.title()}", act.but(stance=stance))

    def guest_panel(self, world: World, scene: Scene, actor: int) -> Message:
        if not scene.find(actor):
            return Message()
        back = Button("Stance and maneuvers", ShowPanel(conflict=scene.id, actor=actor))
        text = lines(
            panels.private_status(world, scene, actor), small(f"In {scene.participant(actor).stance.title()} stance")
        )
        buttons = [*panels.change_declaration(world, scene, actor), back]
        return dice.pending_choice(world, scene, actor) or Message(text, [buttons])


class LoneRollPresenter(Presenter[LoneRoll, str]):
    emoji = "🎲"
    colour = COLOUR

    def view(self, world: World, lone: LoneRoll) -> str:
        return lone.topic()

    def board(self, view: str) -> None:
        return None

    def status(self, view: str) -> Message:
        return Message(f"🎲 {view} is rolled, and waits for its dice to be kept.")

    def panel(self, world: World, lone: LoneRoll, actor: int) -> Message:
        return dice.pending_choice(world, lone, actor) or self.status(lone.topic())

    def gm_panel(self, world: World, lone: LoneRoll) -> Message:
        return dice.pending_npc_choice(world, lone) or self.status(lone.topic())
