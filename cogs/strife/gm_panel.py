"""The GM's panel of a scene."""

from bot.engine.characters import Character, is_npc, name_of
from bot.engine.gm.interventions import End
from bot.engine.moves import ShowPanel
from bot.engine.referees import referee_of
from bot.engine.world import World
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Mark
from bot.rules.strife.dice import choices
from bot.rules.strife.heat import THRESHOLDS, heat
from bot.rules.strife.intents import Level, Stance
from bot.rules.strife.lobby import AddNpcs, Begin
from bot.rules.strife.lookup import sheet
from bot.rules.strife.rulings import AnswerGauge, Award, Distract
from bot.rules.strife.state import HoldsDice, Participant, Scene, TermsPhase
from bot.rules.strife.unmasking_moves import RulePlea
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Button, Menu, Message, Option, Row, Style, joined
from bot.ui.payloads import OPTIONS
from cogs.strife import dice
from cogs.strife.phrases import EMOJI, STANCE_EMOJI, strife_of

MOST_NPC_BUTTONS = 3
MOST_NPC_MENUS = 4


def lobby_rows(world: World, scene: Scene) -> list[Row]:
    npcs = [c for c in world.all(Character) if c.owner is None and c.game == L5RSheet.game and not scene.find(c.id)]
    options = [Option(npc.name, str(npc.id)) for npc in npcs[-OPTIONS:]]
    menus = [
        Menu(f"Add NPCs to {name}", options, AddNpcs(conflict=scene.id, side=side), "characters", most=len(options))
        for side, name in enumerate(scene.sides[:MOST_NPC_MENUS])
    ]
    return [*menus, [Button("Begin", Begin(conflict=scene.id), Style.PRIMARY)]]


def _person_line(world: World, scene: Scene, each: Participant) -> str:
    own, name = sheet(world, each.character), name_of(world, each.character)
    notes = [strife_of(own.strife, own.composure)]
    if each.has_left:
        notes.append("left")
    elif each.takes_turns and each.stance is not Stance.WATER:
        notes.append(each.stance.title())
    done = " ✓" if each.takes_turns and each.has_acted else ""
    secrets = [f"has yet {choice.task}"] if (choice := choices.prompts(scene).get(each.character)) else []
    secrets += ["asks you to allow a duel"] if each.plea is not None else []
    secrets += ["awaits your answer to a Gauge"] if any(q.asker == each.character for q in scene.questions) else []
    secrets += [f"{name_of(world, p.by)} predicts {p.guess.title()}" for p in each.predictions]
    return lines(
        f"{STANCE_EMOJI[each.stance] if each.takes_turns else '▫️'} {bold(name)}{done} · {' · '.join(notes)}",
        small(f"↳ {' · '.join(secrets)}") if secrets else None,
    )


def _scene_summary(world: World, scene: Scene) -> str:
    state = f"Round {scene.round}"
    if scene.tracks_heat:
        following = Level(min(scene.level + 1, Level.DUEL))
        ahead = f" ({following.title} at {THRESHOLDS[following]})" if following > scene.level else ""
        state += f" · Heat {heat(world, scene)}, {scene.level.title}{ahead}"
    found: list[str] = []
    for side, name in (*enumerate(scene.sides), (None, "Looking on")):
        people = [each for each in scene.participants if each.side == side]
        is_alone = [name_of(world, each.character) for each in people] == [name]
        if people and (found or not is_alone):
            found.append(small("against" if is_alone else name))
        found += [_person_line(world, scene, each) for each in people]
    return lines(f"{EMOJI} {bold(scene.topic())}", state, *found)


def _decision(world: World, scene: Scene) -> Message | None:
    for each in scene.participants:
        if each.plea is not None:
            rule = RulePlea(conflict=scene.id, actor=each.character)
            buttons = [Button("Let them escalate", rule, Style.DANGER), Button("Refuse", rule.but(agreed=False))]
            return Message(f"▸ May {bold(name_of(world, each.character))} escalate to a duel?", [buttons])
    for question in scene.questions:
        answer = Button("Answer", AnswerGauge(conflict=scene.id, number=question.number), Style.PRIMARY, form=True)
        asker = bold(name_of(world, question.asker))
        return Message(f"▸ {asker} asks of {question.about}: “{question.text}”", [[answer]])
    return None


def turn_buttons(world: World, conflict: HoldsDice, npcs: list[int]) -> list[Button]:
    panel = ShowPanel(conflict=conflict.id)
    return [Button(f"{name_of(world, id_)}'s turn", panel.but(actor=id_), Style.PRIMARY) for id_ in npcs]


def _npc_rows(world: World, scene: Scene, most_buttons: int) -> list[Row]:
    """Buttons for the first NPCs who are awaited, and a menu for everything else that the GM does to one character."""
    awaited = [prompt.actor for prompt in referee_of(scene).awaited(world, scene)]
    npcs = sorted((id_ for id_ in scene.cast() if is_npc(world, id_)), key=lambda id_: id_ not in awaited)
    up = [id_ for id_ in npcs if id_ in awaited][:most_buttons]
    panel = ShowPanel(conflict=scene.id)
    rest = npcs[len(up) :]
    others = [Option(name_of(world, id_), panel.but(actor=id_), "To act" if id_ in awaited else "") for id_ in rest]
    for each in scene.present:
        if sheet(world, each.character).marked(Mark.DISTRACTED):
            label = f"{name_of(world, each.character)} is {'off' if each.is_distracted else 'on'} the distracting topic"
            change = Distract(conflict=scene.id, actor=each.character, is_on=not each.is_distracted)
            others.append(Option(label, change))
    return [turn_buttons(world, scene, up), Menu("Open an NPC's panel", others[:OPTIONS])]


def running_panel(world: World, scene: Scene) -> Message:
    numbers = Message(_scene_summary(world, scene))
    if waiting := dice.pending_npc_choice(world, scene):
        return joined([numbers, waiting])
    is_over = scene.challenge.stage is TermsPhase.AGREED if scene.challenge else not scene.has_turns
    tools = [Button("End the scene", End(conflict=scene.id), Style.DANGER, sure=True)] if is_over else []
    tools.append(Button("Award Strife", Award(scene=scene.id), form=True))
    decision = _decision(world, scene)
    npcs = _npc_rows(world, scene, 1 if decision else MOST_NPC_BUTTONS)
    return joined([numbers, decision, Message(rows=[*npcs, tools])])
