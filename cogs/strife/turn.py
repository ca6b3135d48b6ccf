"""The panel on which a turn is put together. Each tap shows it again with one choice changed."""

from dataclasses import replace

from bot.engine.characters import is_npc, name_of
from bot.engine.moves import ShowPanel
from bot.engine.names import clipped, listing
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.play.boards import ShowHand
from bot.rules.debate.action_table import techniques_of
from bot.rules.debate.actions import Declare
from bot.rules.debate.state import Action, Debate
from bot.rules.l5r import notation, odds
from bot.rules.l5r.contest import Throw
from bot.rules.l5r.describing import tenths
from bot.rules.l5r.sheet_parts import Policy
from bot.rules.strife import debate_sync, npcs, resolution, turns
from bot.rules.strife.debate_host import trial_stance
from bot.rules.strife.dice import roll_plans
from bot.rules.strife.drafts import ShowDraft, Speak
from bot.rules.strife.impressions import impression_of
from bot.rules.strife.intents import Deed, Flag, GaugeTopic, Intent, Stance
from bot.rules.strife.lookup import holder_for, sheet
from bot.rules.strife.maneuvers import MANEUVERS, PREDICTED_STRIFE, meets_hidden_condition, needs_target
from bot.rules.strife.schools import INSCRUTABLE_TN
from bot.rules.strife.stances import STANCES
from bot.rules.strife.state import Scene
from bot.rules.strife.unmasking_moves import UnmaskWay
from bot.ui.controls import fits
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Button, Menu, Message, Option, Row, Style
from bot.ui.payloads import OPTIONS
from bot.ui.presenting import shows
from cogs.debate.turn import action_choices
from cogs.l5r.phrases import percent, plan_text, pool_text
from cogs.strife import dice, panels
from cogs.strife.panels import More, private_status
from cogs.strife.phrases import ACTION_HELP, effect_of, maneuver_name
from cogs.strife.turn_adjustments import adjustments, flag_options, offered_flags
from cogs.strife.turn_menus import TurnPanel
from cogs.strife.turn_riders import rider_lines, rider_option, rider_rows

MORE = "Unmask, feelings and orders"


def _odds(panel: TurnPanel, throw: Throw) -> str:
    """The TN and the chance of reaching it. A player sees them only for a stated TN, and the GM for any NPC's roll."""
    knows_all = is_npc(panel.world, panel.actor)
    plan, base = (
        (throw.plan, throw.base) if knows_all else (throw.plan.known(), roll_plans.stated_tn(panel.draft, throw))
    )
    if base is None:
        return ""
    target = panel.draft.target if knows_all and panel.draft.deed is Deed.GAUGE else 0
    if target and resolution.order_against_gauge(panel.world, target) is Policy.ALWAYS:
        base += INSCRUTABLE_TN
    return f" · TN {plan.tn(base)}, {percent(odds.chance(plan.pool, plan.tn(base)))}"


def _why_it_cannot_work(panel: TurnPanel) -> str:
    """Warn the GM if the target misses the hidden condition, which the odds leave out. Calming oneself is refused."""
    draft, world = panel.draft, panel.world
    if not is_npc(world, panel.actor) or draft.target in (0, panel.actor):
        return ""
    if meets_hidden_condition(world, panel.scene, draft.as_maneuver()):
        return ""
    lacks = "Compromised" if draft.deed is Deed.EXPOSE else "above half their Composure"
    return f"⚠️ {name_of(world, draft.target)} is not {lacks}, so it fails whatever the dice."


def _title(panel: TurnPanel) -> str:
    draft, throw = panel.draft, panel.throw
    what = throw.title if throw and draft.deed not in MANEUVERS else maneuver_name(draft.as_maneuver())
    link = " " if draft.deed in (Deed.INCITE, Deed.EXPOSE, Deed.ASSIST) else " on "
    target = link + name_of(panel.world, draft.target) if draft.target else ""
    return ("Roll " if draft.deed is Deed.ROLL and throw else "") + what + target


def _what_it_does(panel: TurnPanel) -> str:
    draft, throw = panel.draft, panel.throw
    if draft.deed is Deed.TECHNIQUE:
        return roll_plans.technique_of(draft).summary + "."
    if throw and draft.deed in MANEUVERS:
        size = resolution.own_maneuver(panel.world, panel.scene, draft, throw).raises
        needs = " It works only on someone whose Strife is above half their Composure."
        return f"If it succeeds, it {effect_of(draft.deed, size)}.{needs if draft.deed is Deed.CALM else ''}"
    return ACTION_HELP[draft.deed] + "." if draft.deed in MANEUVERS else ""


def _what_rolls_have_shown(panel: TurnPanel) -> str:
    """What a player's earlier Incites on this target have shown of the TN."""
    draft = panel.draft
    if draft.deed is not Deed.INCITE or not draft.target or is_npc(panel.world, panel.actor):
        return ""
    impression = impression_of(panel.scene.participant(draft.target), panel.actor)
    bounds = [f"at least {impression.least_tn}"] if impression.least_tn else []
    bounds += [f"at most {impression.most_tn}"] if impression.most_tn else []
    return f"Your earlier rolls show that it takes {listing(bounds)}, before stances and Raises." if bounds else ""


def _predict_warning(panel: TurnPanel) -> str:
    """Warn of a possible Predict. It uses who was seen to pass, and never who really did Predict."""
    me, draft = panel.participant, panel.draft
    if not draft.takes_turn or me.has_chosen or me.barred or is_npc(panel.world, panel.actor):
        return ""
    names = [name_of(panel.world, other.character) for other in panel.scene.opponents(me) if other.seen.has_passed]
    risk = f"passed, which can hide a Predict: {PREDICTED_STRIFE} Strife if you take the stance that they expect."
    return f"🔮 {listing(names)} {risk}" if names else ""


def _first_turn_help(panel: TurnPanel, throw: Throw) -> str:
    if panel.participant.last or panel.scene.round > 1 or is_npc(panel.world, panel.actor):
        return ""
    pool = throw.plan.known().pool
    return (
        f"💡 Roll {pool.rolled} dice and keep {pool.kept}, to reach a secret total. A Stress Die that you keep adds to "
        "your own Strife. The menus are optional."
    )


def _price_of_fire(panel: TurnPanel) -> str:
    """The Honor that this turn costs for being in Fire, or nothing."""
    is_paid = panel.participant.is_retaking or panel.participant.has_declared
    is_due = panel.stance is Stance.FIRE and panel.draft.takes_turn and not is_paid
    points = panel.own.breach_cost(major=False) if is_due else 0
    return f"{tenths(points)} Honor" if points else ""


def _fire_line(panel: TurnPanel) -> str:
    price = _price_of_fire(panel)
    return f"🔥 A turn in Fire is a breach of etiquette, and costs {price}." if price else ""


def _summary(panel: TurnPanel) -> str:
    throw = panel.throw
    stance = f", in {panel.stance.title()}" if panel.draft.takes_turn else ", without taking a turn"
    pool = f": {pool_text(throw.plan.known().pool)}{_odds(panel, throw)}" if throw else ""
    return lines(
        f"▸ {bold(_title(panel))}{stance}{pool}",
        _what_it_does(panel),
        _why_it_cannot_work(panel),
        rider_lines(panel),
        _fire_line(panel),
        small(lines(_what_rolls_have_shown(panel), _predict_warning(panel))),
        small(lines(plan_text(throw.plan.known()), _first_turn_help(panel, throw))) if throw else None,
    )


def _drop_oversized(rows: list[Row]) -> list[Row]:
    """Leave out the choices whose draft is too long for a control. A command can still make them."""
    kept: list[Row] = []
    for row in rows:
        if isinstance(row, Menu):
            options = [each for each in row.options if isinstance(each.value, str) or fits(each.value)][:OPTIONS]
            kept.append(replace(row, options=options))
        else:
            kept.append([button for button in row if fits(button.request)])
    return kept


def _declaration_panel(panel: TurnPanel, debate: Debate, *, riding: bool) -> Message:
    """The debate's own choices, as they would stand in the draft's stance and with its riders."""
    world, draft = panel.world, panel.draft
    with trial_stance(panel.participant, panel.stance, draft.riders):
        choices = action_choices(world, debate, panel.actor)
    text = lines(
        private_status(world, panel.scene, panel.actor),
        f"▸ {bold('Speak in the debate')}, in {panel.stance.title()}",
        rider_lines(panel),
        _fire_line(panel),
        choices.text,
    )
    if riding and draft.riders:
        return Message(text, _drop_oversized(rider_rows(panel)))
    offered = [button for row in choices.rows if not isinstance(row, Menu) for button in row]
    buttons = [
        replace(button, request=Speak(draft=draft, **dict(button.request)))
        for button in offered
        if isinstance(button.request, Declare) and button.form
    ]
    may_choose = Flag.PRESS in draft.flags and len(panel.rivals) > 1
    pressed = [id_ for id_ in panel.rivals if may_choose and id_ != draft.target]
    speak = Speak(draft=draft, conflict=debate.id, actor=panel.actor)
    techniques = ((each, speak.but(action=Action.TECHNIQUE, technique=each.key)) for each in techniques_of(panel.own))
    others = [
        *(Option(technique.name, move, technique.summary, form=True) for technique, move in techniques),
        Option("Custom", speak.but(action=Action.CUSTOM), "Argue with any skill, at a TN that the GM sets", form=True),
        *rider_option(panel),
        *flag_options(panel),
        *(panel.option(f"Press {name_of(world, id_)}", target=id_) for id_ in pressed[: OPTIONS // 2]),
        Option("The debate's own panel", ShowPanel(conflict=debate.id, actor=panel.actor)),
        Option(MORE, More(conflict=panel.scene.id, actor=panel.actor)),
    ]
    action = [] if panel.participant.has_acted else [panel.action_menu()]
    more = _drop_oversized([Menu("Adjust, or do more", others)])
    return Message(text, [*_drop_oversized([buttons]), *action, *panel.stance_menu(), *more])


def _urgent_buttons(panel: TurnPanel) -> list[Button]:
    """A button that takes the place of More, which then goes in a menu: Back for the GM, or Unmask."""
    world, scene, actor = panel.world, panel.scene, panel.actor
    if world.is_gm and is_npc(world, actor):
        return [Button("Back", ShowHand(conflict=scene.id))]
    is_likely = panels.is_unmasking_likely(world, scene, actor)
    return panels.ways_to_unmask(world, scene, actor, (UnmaskWay.PLAIN,)) if is_likely else []


def turn_panel(panel: TurnPanel, *, riding: bool = False) -> Message:
    if panel.speaking and (debate := debate_sync.hosted_debate(panel.world, panel.scene)):
        return _declaration_panel(panel, debate, riding=riding)
    draft, act = panel.draft, panel.redraft().act()
    try:
        act.check(panel.world)
        obstacle = ""
    except Refusal as refusal:
        obstacle = f"⚠️ {refusal}"
    text = lines(private_status(panel.world, panel.scene, panel.actor), _summary(panel), obstacle)
    if riding and draft.riders:
        return Message(text, _drop_oversized(rider_rows(panel)))
    needs_words = draft.asks is GaugeTopic.OTHER
    prices = listing(filter(None, (_price_of_fire(panel), "a Void Point" if draft.void else "")))
    label = f"▶ {clipped(_title(panel), 40)}" + (f", for {prices}" if prices else "")
    buttons = [] if obstacle else [Button(label, act, Style.GOOD, form=needs_words)]
    if not obstacle and not needs_words:
        buttons.append(Button("With a speech", act, form=True))
    changes = [*rider_option(panel), *adjustments(panel, panel.throw)] if panel.throw else []
    more, urgent = More(conflict=panel.scene.id, actor=panel.actor), _urgent_buttons(panel)
    if urgent:
        changes.append(Option(MORE, more))
    action = [panel.action_menu()] if draft.takes_turn else []
    buttons += urgent or [Button("More", more)]
    last = _drop_oversized([Menu("Adjust: Raises, Void, skill", changes), buttons])
    return Message(text, [*action, *_drop_oversized(panel.object_menu()), *panel.stance_menu(), *last])


def _default_panel(world: World, scene: Scene, actor: int, draft: Intent, *, speaking: bool = False) -> TurnPanel:
    """The draft's panel, with the usual stance, the likeliest target and the best skill where it names none."""
    me, own = scene.participant(actor), sheet(world, actor)
    if draft.takes_turn and draft.stance is None:
        draft = draft.but(stance=turns.usable_stance(me, (Stance.VOID,)))
    given, maneuver = TurnPanel(world, scene, actor, draft), draft.as_maneuver()
    if draft.deed is Deed.ROLL:
        draft = draft.but(skill=draft.skill or max(own.skills, key=own.skill, default="Awareness"))
    elif not speaking and draft.target not in given.targets(maneuver):
        draft = draft.but(target=given.first_target(maneuver, me.last.target if me.last else 0))
    if needs_target(draft.deed, draft.asks) and not draft.target:
        draft = Intent(stance=draft.stance)
    if not fits(ShowDraft(conflict=scene.id, actor=actor, draft=draft, speaking=speaking)):
        draft = draft.but(skill="")
    panel = TurnPanel(world, scene, actor, draft, speaking=speaking)
    # A tick that is no longer offered could not be taken off.
    flags = tuple(flag for flag in draft.flags if flag is Flag.FREE or flag in offered_flags(panel))
    return panel if flags == draft.flags else TurnPanel(world, scene, actor, draft.but(flags=flags), speaking=speaking)


def _is_up(world: World, scene: Scene, actor: int) -> bool:
    return any(prompt.actor == actor for prompt in referee_of(scene).awaited(world, scene))


def _before_a_turn(world: World, scene: Scene, actor: int) -> Message | None:
    """The panel for whatever they must settle before taking a turn, if anything."""
    if not scene.has_begun:
        return Message(lines(private_status(world, scene, actor), "Waiting for the GM to begin."))
    if actor in debate_sync.exposed_last_speakers(world, scene):
        stakes = "Exposed, and the last to speak for the faction: it loses the debate unless they stay."
        return Message(lines(private_status(world, scene, actor), stakes), [panels.ways_to_unmask(world, scene, actor)])
    return dice.pending_choice(world, holder_for(world, scene, actor), actor) or panels.terms_panel(world, scene, actor)


def _without_additions(last: Intent) -> Intent:
    """A typed skill can hold a Void Point, Raises, switches and bonuses, which were for that roll alone."""
    line = notation.read(last.skill) if last.skill.strip() else None
    if not line or not any(s.flags or s.raises or s.effect or s.switches or s.modifiers for s in line.sides):
        return last
    side = line.sides[0]
    skill = " ".join(side.words) + (f" ({side.about})" if side.about else "") + (f"/{side.trait}" if side.trait else "")
    return last.but(skill=skill, tn=last.tn or line.tn)


def own_panel(world: World, scene: Scene, actor: int) -> Message:
    """A character's panel. Their turn opens on speaking, if their faction has yet to, or their last or best action."""
    if first := _before_a_turn(world, scene, actor):
        return first
    if not _is_up(world, scene, actor):
        return panels.waiting_panel(world, scene, actor)
    if debate_sync.undeclared_faction(world, scene, actor):
        return turn_panel(_default_panel(world, scene, actor, Intent(), speaking=True))
    me = scene.participant(actor)
    usual = _without_additions(me.last) if me.last else Intent(deed=npcs.best_maneuver(world, scene, actor))
    if me.has_chosen and usual.deed in STANCES[me.stance].bars:
        usual = Intent(deed=Deed.INCITE)
    return turn_panel(_default_panel(world, scene, actor, usual))


@shows
def show_draft(request: ShowDraft, world: World) -> Message:
    """Show the draft. Anyone may press a board's button, and gets their usual panel if it is not for them."""
    scene, actor = request.conflict_in(world), request.actor
    me = scene.participant(actor)
    may_speak = me.has_declared or (_is_up(world, scene, actor) and debate_sync.undeclared_faction(world, scene, actor))
    is_for_them = may_speak if request.speaking else _is_up(world, scene, actor) or not request.draft.takes_turn
    if not is_for_them or (request.draft.takes_turn and _before_a_turn(world, scene, actor)):
        return own_panel(world, scene, actor)
    panel = _default_panel(world, scene, actor, request.draft, speaking=request.speaking)
    return turn_panel(panel, riding=request.riding)
