"""A character's panels apart from a turn: waiting, a duel's terms, the rarer choices, and between scenes."""

from collections.abc import Iterator

from bot.engine.characters import Character, is_npc, name_of
from bot.engine.moves import InConflict, ShowPanel
from bot.engine.names import checksum, counted, listing
from bot.engine.world import World
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Advantage, Keeping, Per, Policy
from bot.rules.strife import debate_sync, schools
from bot.rules.strife.actions import Act
from bot.rules.strife.drafts import ShowDraft
from bot.rules.strife.duel import terms_contest
from bot.rules.strife.duel.terms_contest import RAISES_TO_SWAY
from bot.rules.strife.duel.terms_moves import NameTerms, Seal, WithdrawChallenge
from bot.rules.strife.intents import ASSESSMENT, Deed, Flag, GaugeTopic, Intent, Practice, Rider, Stance, intent_of
from bot.rules.strife.lookup import scenes_of, sheet
from bot.rules.strife.orders import SetDefence, SetGuard, SetOrder
from bot.rules.strife.recovery_moves import Recover
from bot.rules.strife.rulings import Trigger
from bot.rules.strife.sheet_changes import feelings, firings_left
from bot.rules.strife.state import Scene, TermsPhase
from bot.rules.strife.targets import possible_targets
from bot.rules.strife.unmasking_moves import Unmask, UnmaskWay
from bot.ui.controls import fits
from bot.ui.folding import as_options
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Button, Menu, Message, Option, Row, Style, allowed
from bot.ui.presenting import shows
from cogs.strife.phrases import ORDER_LABELS, compromised_help, maneuver_name, strife_of

UNMASK_LABELS = {
    UnmaskWay.PLAIN: "Unmask",
    UnmaskWay.ESCALATE: "Escalate to a duel",
    UnmaskWay.BARD: "Unmask as a bard",
    UnmaskWay.ROUSING: "Unmask, spending all Void",
}
FREE_ACTION_LABELS = {
    Deed.ROLL: "Roll without a turn",
    Deed.ASSIST: "Assist by Cadence",
    Deed.PREDICT: "Predict for a Void Point",
    Deed.TECHNIQUE: "Assessment",
}
# More buttons of one kind than this become a menu.
MOST_IN_A_ROW = 2


class More(InConflict[Scene], verb="strife.more"):
    pass


def own_numbers(world: World, actor: int) -> str:
    own, name = sheet(world, actor), bold(name_of(world, actor))
    return f"{name} · {strife_of(own.strife, own.composure)} · {counted(own.void_points, 'Void Point')}"


def condition(world: World, actor: int) -> str:
    own, numbers = sheet(world, actor), own_numbers(world, actor)
    return lines(
        numbers, small(compromised_help(is_enlightened=own.has(Advantage.ENLIGHTENED))) if own.compromised else None
    )


def rider_text(world: World, rider: Rider) -> str:
    target = f" on {name_of(world, rider.target)}" if rider.target else ""
    return f"{maneuver_name(rider)}{target}, for {counted(rider.raises, 'Raise')}"


def private_status(world: World, scene: Scene, actor: int) -> str:
    """The lines that only the character's keeper sees: their numbers, bonuses, Predicts and sealed riders."""
    me = scene.participant(actor)
    if me.has_left:
        return condition(world, actor)
    notes = ["The next roll has Void stance's bonus"] if me.has_void_bonus else []
    if me.helpers:
        notes.append(f"Assisted by {listing(name_of(world, helper) for helper in me.helpers)}")
    notes += [
        f"🔮 Secretly predicts {prediction.guess.title()} for {name_of(world, other.character)}"
        for other in scene.participants
        for prediction in other.predictions
        if prediction.by == actor
    ]
    notes += [f"Sealed with the argument: {rider_text(world, rider)}" for rider in me.riders]
    return lines(condition(world, actor), small(" · ".join(notes)))


def _feelings_menu(world: World, actor: int) -> Menu:
    own, options = sheet(world, actor), []
    for name, feeling in feelings(own).items():
        trigger = Trigger(actor=actor, key=checksum(name))
        if left := firings_left(own, name):
            options.append(Option(name, trigger, f"{feeling.strife:+} Strife, {left} left this scene"))
        if own.used(name, Per.SCENE) and is_npc(world, actor):
            options.append(Option(f"Renew {name}", trigger.but(renew=True)))
    return Menu("Call on a Passion or Anxiety", options)


def _orders_menu(world: World, actor: int) -> Menu:
    own = sheet(world, actor)
    keeping = own.keeping or (None if is_npc(world, actor) else Keeping.ASK)
    options = [
        Option(f"Always {ORDER_LABELS[o]}", SetOrder(actor=actor, order=o), "As now" if o is keeping else "")
        for o in Keeping
    ]
    for order in (Policy.ALWAYS, Policy.NEVER):
        now = "As now" if order is own.void_defence else ""
        options.append(Option(f"Resist a contest with Void: {order}", SetDefence(actor=actor, order=order), now))
    for order in Policy if schools.INSCRUTABLE.known_by(own) else ():
        now = "As now" if order is own.void_reactions else ""
        options.append(Option(f"Resist a Gauge with Void: {order}", SetGuard(actor=actor, order=order), now))
    return Menu("Standing orders", options)


def _free_drafts(world: World, scene: Scene, actor: int) -> Iterator[Act]:
    own, free = sheet(world, actor), Act(conflict=scene.id, actor=actor, flags=(Flag.FREE,))
    yield free.but(deed=Deed.ROLL, skill=max(own.skills, key=own.skill, default="Awareness"))
    for deed in (Deed.ASSIST, Deed.PREDICT):
        for target in possible_targets(scene, actor, deed)[:1]:
            yield free.but(deed=deed, target=target, guess=Stance.WATER if deed is Deed.PREDICT else None)
    for target in possible_targets(scene, actor, Deed.TECHNIQUE)[:1] if scene.is_combat else ():
        yield free.but(deed=Deed.TECHNIQUE, technique=ASSESSMENT, target=target, flags=())


def _free_buttons(world: World, scene: Scene, actor: int, deeds: tuple[Deed, ...]) -> list[Button]:
    drafts = (draft for draft in _free_drafts(world, scene, actor) if draft.deed in deeds and draft.allowed(world))
    shown = (ShowDraft(conflict=scene.id, actor=actor, draft=intent_of(draft)) for draft in drafts)
    return [Button(FREE_ACTION_LABELS[each.draft.deed], each) for each in shown if fits(each)]


def change_declaration(world: World, scene: Scene, actor: int) -> Iterator[Button]:
    me, debate = scene.participant(actor), debate_sync.hosted_debate(world, scene)
    if debate and me.has_declared and debate.is_between_rounds:
        sealed = tuple(rider for rider in me.riders if rider.asks is not GaugeTopic.OTHER)
        draft = Intent(target=me.presses, riders=sealed, flags=me.flags)
        change = ShowDraft(conflict=scene.id, actor=actor, draft=draft, speaking=True)
        yield Button("Change the declaration", change if fits(change) else change.but(draft=Intent()))


def _debate_buttons(world: World, scene: Scene, actor: int) -> Iterator[Button]:
    yield from change_declaration(world, scene, actor)
    if (debate := debate_sync.hosted_debate(world, scene)) and debate.faction_of(actor):
        yield Button("Debate", ShowPanel(conflict=debate.id, actor=actor))


def ways_to_unmask(
    world: World, scene: Scene, actor: int, ways: tuple[UnmaskWay, ...] = tuple(UnmaskWay)
) -> list[Button]:
    unmask = Unmask(conflict=scene.id, actor=actor, is_answer=bool(scene.open_outburst(scene.participant(actor))))
    plain = "Unmask" if scene.is_combat else "Unmask and leave"
    labels = UNMASK_LABELS | {UnmaskWay.PLAIN: "Narrate it" if unmask.is_answer else plain}
    if scene.participant(actor).has_left:
        labels |= {UnmaskWay.PLAIN: "Narrate it and leave", UnmaskWay.ESCALATE: "Escalate to a duel and stay"}
    buttons = [Button(labels[way], unmask.but(way=way), Style.DANGER, form=True) for way in ways]
    return allowed(world, *buttons)


def is_unmasking_likely(world: World, scene: Scene, actor: int) -> bool:
    """Whether they are Compromised, or have an Expose to answer."""
    return sheet(world, actor).compromised or bool(scene.open_outburst(scene.participant(actor)))


def _buttons_or_menu(placeholder: str, buttons: list[Button]) -> Row:
    return Menu(placeholder, as_options(buttons)) if len(buttons) > MOST_IN_A_ROW else buttons


def _rare_choices(world: World, scene: Scene, actor: int) -> list[Row]:
    return [
        _feelings_menu(world, actor),
        _orders_menu(world, actor),
        _buttons_or_menu("Act without a turn", _free_buttons(world, scene, actor, tuple(FREE_ACTION_LABELS))),
        _buttons_or_menu("Unmask", ways_to_unmask(world, scene, actor)),
    ]


def _panel_after_leaving(world: World, scene: Scene, actor: int) -> Message:
    ways, mine = ways_to_unmask(world, scene, actor), private_status(world, scene, actor)
    if not ways:
        return Message(lines(mine, small("Has left the scene. The others play on.")))
    why = f"{bold(name_of(world, actor))} is Exposed, and out of the scene unless you choose a way to stay."
    return Message(lines(mine, why, small("How the mask slips is yours to tell. You need not answer.")), [ways])


def waiting_panel(world: World, scene: Scene, actor: int) -> Message:
    """The panel between turns: only the likely choices, and a button for the rest."""
    me, mine = scene.participant(actor), private_status(world, scene, actor)
    if me.has_left:
        return _panel_after_leaving(world, scene, actor)
    pressing = (UnmaskWay.PLAIN, UnmaskWay.BARD, UnmaskWay.ROUSING) if is_unmasking_likely(world, scene, actor) else ()
    buttons = [
        *_debate_buttons(world, scene, actor),
        *_free_buttons(world, scene, actor, (Deed.ASSIST, Deed.PREDICT)),
        *ways_to_unmask(world, scene, actor, pressing),
        Button("More", More(conflict=scene.id, actor=actor)),
    ]
    doing = "Looking on." if me.side is None else "Waiting for the others."
    if scene.is_rolling(actor):
        doing = "The roll is made, and has yet to land."
    return Message(lines(mine, small(doing)), [_feelings_menu(world, actor), buttons])


def _seal_option(seal: Seal) -> Option:
    buys = f"{counted(seal.raises, 'week')} of delay" if seal.raises else "Name the place and the hour"
    buys += ", or call it off, or make it to the death" if seal.raises >= RAISES_TO_SWAY else ""
    return Option(counted(seal.raises, "Raise") + (", with a Void Point" if seal.void else ""), seal, buys)


def terms_panel(world: World, scene: Scene, actor: int) -> Message | None:
    challenge, mine = scene.challenge, private_status(world, scene, actor)
    more = Button("More", More(conflict=scene.id, actor=actor))
    if scene.participant(actor) in terms_contest.yet_to_seal(scene):
        seal, most = Seal(conflict=scene.id, actor=actor), sheet(world, actor).void
        seals = (seal.but(raises=raises, void=void) for void in (False, True) for raises in range(most + 1))
        text = "Roll Courtier against the other side. The winner says where and when the duel is fought.\n" + small(
            "Raises are a gamble that you need not take. Each takes 5 off your total and, if you still win, "
            f"buys a week's delay. With {RAISES_TO_SWAY} you can call the duel off, or make it to the death."
        )
        menu = Menu("Seal your Raises", [_seal_option(move) for move in seals if move.allowed(world)])
        return Message(lines(mine, text), [[Button("Roll with no Raises", seal, Style.PRIMARY), more], menu])
    if challenge and challenge.stage is TermsPhase.NAMING and challenge.winner == actor:
        buttons = [
            Button("Name the terms", NameTerms(conflict=scene.id, actor=actor), Style.PRIMARY, form=True),
            Button("Withdraw the challenge", WithdrawChallenge(conflict=scene.id, actor=actor)),
        ]
        to_spend = f", with {counted(challenge.raises, 'Raise')} to spend" if challenge.raises else ""
        text = f"The terms are yours to name{to_spend}. That ends the scene, and the duel follows."
        return Message(lines(mine, text), [[*allowed(world, *buttons), more]])
    return None


@shows
def show_more(request: More, world: World) -> Message:
    scene, back = request.conflict_in(world), Button("Back", ShowPanel(conflict=request.conflict, actor=request.actor))
    return Message(private_status(world, scene, request.actor), [*_rare_choices(world, scene, request.actor), [back]])


def between_scenes(world: World) -> Message | None:
    """The caller's panel outside a scene, where Strife lasts and can be shed."""
    own = (sheet(world, c.id) for c in world.all(Character) if c.owner == world.user and c.game == L5RSheet.game)
    mine = [each.id for each in own if (each.strife or feelings(each)) and not scenes_of(world, each.id)]
    if len(mine) != 1:
        return Message(lines(*(condition(world, id_) for id_ in mine))) if mine else None
    rests = (("Relax for a few hours", Practice.RELAXATION), ("Meditate", Practice.MEDITATION))
    buttons = [Button(label, Recover(actor=mine[0], practice=practice)) for label, practice in rests]
    buttons = allowed(world, *buttons) if sheet(world, mine[0]).strife else []
    return Message(condition(world, mine[0]), [_feelings_menu(world, mine[0]), buttons])
