"""How a scene's turns and rolls are told."""

from bot.engine.names import counted, listing
from bot.play.boards import ShowHand
from bot.rules.l5r.describing import tenths
from bot.rules.l5r.sheet_parts import Policy
from bot.rules.strife import events
from bot.rules.strife.dice.roll_plans import ROLLED_TECHNIQUES
from bot.rules.strife.intents import Deed, GaugeTopic, Practice, Stance
from bot.rules.strife.maneuvers import PREDICTED_STRIFE
from bot.rules.strife.unmasking import cost
from bot.ui.markup import bold, lines, quote, small, speech
from bot.ui.parts import Button, Message
from bot.ui.presenting import says
from cogs.l5r.phrases import dice_text, plan_text
from cogs.strife.phrases import EMOJI, ORDER_LABELS, STANCE_EMOJI

_MANEUVER_PHRASES = {
    Deed.INCITE: "incites {}",
    Deed.EXPOSE: "tries to expose {}",
    Deed.CALM: "offers {} a calming breath",
    Deed.ESCALATE: "escalates",
    Deed.DEESCALATE: "deescalates",
    Deed.GAUGE: "gauges {}",
}
# What sets the secret TN, for a maneuver that can fail in no other way.
_RESISTED_BY = {Deed.INCITE: "Willpower and Etiquette", Deed.GAUGE: "Awareness and Etiquette"}
_PASS_PHRASES = (
    "and lets the silence grow",
    "biding their time",
    "and watches every face",
    "waiting for an opening",
    "and weighs what has been said",
    "listening closely",
    "and leaves the next word to others",
)
_REST_PHRASES = {
    Practice.RELAXATION: "spends a scene at ease",
    Practice.MEDITATION: "meditates",
    Practice.TEA: "holds a tea ceremony",
    Practice.FASTING: "fasts",
}


def _actor(name: str, stance: Stance | None) -> str:
    if stance is None:
        return f"🎲 {bold(name)}"
    return f"{STANCE_EMOJI[stance]} {bold(name)}" + ("" if stance is Stance.WATER else f", in {stance.title()},")


def _order_confirmation(text: str) -> Message:
    return Message(text, [[Button("My panel", ShowHand())]])


def _verdict(*, succeeded: bool | None) -> str:
    return "." if succeeded is None else f", a {'success' if succeeded else 'failure'}."


@says
def say_scene_opened(event: events.SceneOpened) -> str:
    setting = ""
    if event.host_status is not None:
        price = tenths(cost(event.host_status, in_combat=False)[0])
        setting = f"Whoever is driven out loses {price} Honor and Glory, before a host of Status {event.host_status}."
    return lines(f"{EMOJI} {bold(event.topic)}", small("This is combat." if event.is_combat else setting))


@says
def say_scene_began(event: events.SceneBegan) -> str:
    sides = (
        bold(name) if people == (name,) else f"{bold(name)} ({', '.join(people)})"
        for name, people in event.sides
        if name
    )
    onlookers = (f"Looking on: {listing(people)}" for name, people in event.sides if not name)
    return lines(f"The scene begins: {' against '.join(sides)}.", *onlookers)


@says
def say_entered_scene(event: events.EnteredScene) -> str:
    joins = "joins" if len(event.names) == 1 else "join"
    side = "the scene" if event.names == (event.side,) else event.side
    return f"{listing(map(bold, event.names))} " + (f"{joins} {side}." if side else "looks on.")


@says
def say_left_scene(event: events.LeftScene) -> str:
    return f"{bold(event.name)} is out of the scene."


@says
def say_scene_called_off(event: events.SceneCalledOff) -> str:
    return f"{EMOJI} The scene is called off: {event.topic}"


@says
def say_scene_ended(event: events.SceneEnded) -> str:
    return lines(
        f"{EMOJI} The scene ends: {event.topic}",
        f"🏆 The floor belongs to {bold(event.winner)}." if event.winner else None,
        small("Tempers cool: Strife above half Composure drops to half."),
    )


@says
def say_round_cut(event: events.RoundCut) -> str:
    return "The GM ends the round" + (f", with no turn for {listing(map(bold, event.names))}." if event.names else ".")


@says
def say_stance_taken(event: events.StanceTaken) -> Message:
    taken = f"{STANCE_EMOJI[event.stance]} {bold(event.name)} takes {event.stance.title()} stance."
    return Message(lines(speech(event.name, event.speech), taken), in_panel=not event.speech)


@says
def say_passed(event: events.Passed) -> str:
    does = (
        "keeps still, and sheds 1 Strife if they have any"
        if event.stance is Stance.VOID
        else f"passes, {_PASS_PHRASES[event.variant % len(_PASS_PHRASES)]}"
    )
    return lines(speech(event.name, event.speech), f"{_actor(event.name, event.stance)} {does}.")


@says
def say_assisted(event: events.Assisted) -> str:
    how = ", as a Free Action" if event.is_free else ""
    return lines(
        speech(event.name, event.speech), f"{_actor(event.name, event.stance)} assists {bold(event.target)}{how}."
    )


def _why_it_failed(event: events.RollResolved) -> str:
    """Each thing that can have made a maneuver fail, without telling which did."""
    if event.succeeded is not False or event.deed not in _MANEUVER_PHRASES:
        return ""
    if not event.target:
        why = "Too low for the Heat of the room"
    elif event.deed in _RESISTED_BY:
        why = f"Too low for {event.target}'s {_RESISTED_BY[event.deed]}"
    elif event.deed is Deed.EXPOSE:
        why = f"Either {event.target}'s Strife is still within their Composure, or the roll was too low"
    elif event.target == event.name:
        why = "Too low to master their own feelings"
    else:
        why = f"Either {event.target} is too calm to need it, or the roll was too low"
    harder = [f"{event.guard.title()} stance"] if event.guard else []
    if event.is_raised:
        harder.append("Raises")
    return small(f"↳ {why}, made harder by {listing(harder)}." if harder else f"↳ {why}.")


def _why_the_totals_mislead(event: events.RollResolved) -> str:
    """Where the verdict is not what the numbers shown would give."""
    needed = event.tn if event.against is None else event.against + 1
    if not needed or event.succeeded is (event.total >= needed):
        return ""
    if event.succeeded:
        return small("↳ A stance, a technique or a Free Raise made it easier.")
    return "" if event.tn and event.is_raised else small("↳ Raises, a stance or a technique made it harder.")


@says
def say_roll_resolved(event: events.RollResolved) -> str:
    target = bold(event.target) if event.target else ""
    if event.deed is Deed.CALM and event.target == event.name:
        does = "takes a calming breath"
    elif event.deed in _MANEUVER_PHRASES:
        does = _MANEUVER_PHRASES[event.deed].format(target or "the room")
    else:
        verb = "uses" if event.deed is Deed.TECHNIQUE else "rolls"
        does = f"{verb} {event.what}" + (f" on {target}" if target else "")
    against = f" against TN {event.tn}" if event.tn else ""
    if event.against is not None:
        against = f" against {event.against}"
    raised = " and its Raises" if event.tn and event.is_raised else ""
    result = f"{bold(event.total)}{against}{raised}{_verdict(succeeded=event.succeeded)}"
    technique = ROLLED_TECHNIQUES.get(event.what) if event.deed is Deed.TECHNIQUE else None
    return lines(
        speech(event.name, event.speech),
        f"{_actor(event.name, event.stance)} {does}: {result}",
        _why_the_totals_mislead(event),
        small(f"{technique.summary}.") if technique else _why_it_failed(event),
    )


@says
def say_maneuver_resolved(event: events.ManeuverResolved) -> str:
    if not event.amount and not event.by:
        return "↳ With no rank in the skill and no Raises, it has no effect."
    target = bold(event.target) if event.target else "the room"
    # A rider is told alike whether or not its target has the Strife to qualify.
    condition = "if they need calming" if event.by else "or all that they had"
    effects = {
        Deed.INCITE: f"{target} is hit for {event.amount} Strife",
        Deed.CALM: f"{target} sheds {event.amount} Strife, {condition}",
        Deed.ESCALATE: f"Heat rises by {event.amount}, towards a duel",
        Deed.DEESCALATE: f"Heat falls by {event.amount}, or as far as tempers allow",
        Deed.EXPOSE: f"{target} {'is exposed' if event.worked else 'keeps their mask'}",
        Deed.GAUGE: f"{target} {'is read' if event.worked else 'gives nothing away'}",
    }
    return f"↳ {f'{event.by} follows up with {event.deed.label}: ' if event.by else ''}{effects[event.deed]}."


@says
def say_disgraced(event: events.Disgraced) -> str:
    return f"↳ {bold(event.name)} is disgraced, loses Honor, and gains Infamy and Strife."


@says
def say_distracted(event: events.Distracted) -> str:
    if event.is_on:
        return f"↳ {bold(event.name)} is distracted, and must waste a Raise on social rolls about this."
    return f"The talk moves on from what distracted {bold(event.name)}."


@says
def say_breach_smoothed_over(event: events.BreachSmoothedOver) -> str:
    return f"↳ {bold(event.name)}'s breach is smoothed over, and costs no Honor."


@says
def say_room_soothed(event: events.RoomSoothed) -> str:
    return f"↳ {bold(event.name)}'s calm takes 1 Strife from everyone who has any."


@says
def say_strife_inflicted(event: events.StrifeInflicted) -> str:
    return f"↳ {event.source} inflicts Strife on {listing(map(bold, event.names)) or 'nobody'}."


@says
def say_rerolled(event: events.Rerolled) -> str:
    return f"{bold(event.name)} fails, and rerolls with {event.source}."


@says
def say_tied(event: events.Tied) -> str:
    return "A tie, so the contest is rolled again. Only the final dice cost Strife."


@says
def say_roll_detailed(event: events.RollDetailed) -> str:
    tn = "" if event.tn is None else f" against TN {event.tn}"
    return lines(
        f"🎲 {bold(event.name or 'The other side')} rolls {event.roll.pool}: {bold(event.kept.total)}{tn}",
        small(lines(f"{event.plan.label} · {dice_text(event.roll, event.kept)}", plan_text(event.plan))),
    )


@says
def say_gauged(event: events.Gauged) -> str:
    state = "Compromised" if event.is_compromised else "not Compromised"
    found = {
        GaugeTopic.HEAT: f"the Heat is {event.value}",
        GaugeTopic.HONOR: f"{event.about} has Honor {tenths(event.value)}",
        GaugeTopic.STRIFE: f"{event.about} has {event.value} Strife, and is {state}",
    }
    return f"🔍 {bold(event.name)} learns that {found[event.asks]}."


@says
def say_gauge_asked(event: events.GaugeAsked) -> str:
    return f"🔍 {bold(event.name)} has earned the GM's answer about {event.about}: “{event.question}”"


@says
def say_gauge_answered(event: events.GaugeAnswered) -> str:
    answer = quote(event.answer) or small("The GM answers it at the table.")
    return lines(f"🔍 {bold(event.name)} asked of {event.about}: “{event.question}”", answer)


@says
def say_predicted(event: events.Predicted) -> Message:
    text = f"🔮 {bold(event.name)} secretly predicts {event.guess.title()} for {event.target}'s next turn."
    return Message(text, in_panel=True, routine=True)


@says
def say_prediction_came_true(event: events.PredictionCameTrue) -> str:
    return (
        f"🔮 {bold(event.name)} had secretly predicted {event.guess.title()} stance! {bold(event.target)} is hit for "
        f"{PREDICTED_STRIFE} Strife, and must take the turn in another."
    )


@says
def say_rested(event: events.Rested) -> str:
    company = f" with {listing(map(bold, event.guests))}" if event.guests else ""
    result = "." if event.total is None else f": {bold(event.total)}{_verdict(succeeded=event.succeeded)}"
    effects = (
        f"removes up to {event.strife} Strife" if event.strife else "",
        f"restores up to {counted(event.void, 'Void Point')}" if event.void else "",
        f"makes up for {counted(event.days, 'day')} without food or water" if event.days else "",
        "then brings Strife down to half Composure at most" if event.practice is Practice.RELAXATION else "",
    )
    gains = [effect for effect in effects if effect]
    gained = f"↳ {'For each of them, it' if event.guests else 'It'} {listing(gains)}." if gains else None
    return lines(f"🍵 {bold(event.name)} {_REST_PHRASES[event.practice]}{company}{result}", gained)


@says
def say_order_set(event: events.OrderSet) -> Message:
    return _order_confirmation(f"For {bold(event.name)}'s rolls from now on, I will {ORDER_LABELS[event.order]}.")


@says
def say_void_order_set(event: events.VoidOrderSet) -> Message:
    does = {Policy.ALWAYS: "always spends", Policy.NEVER: "never spends", Policy.ASK: "is asked before spending"}
    purpose = "resisting a contested roll" if event.is_for_contests else "a reaction, such as resisting a Gauge"
    return _order_confirmation(f"{bold(event.name)} {does[event.order]} a Void Point on {purpose}.")


@says
def say_dice_dropped(event: events.DiceDropped) -> str:
    return f"{bold(event.name)}'s dice are set aside unkept, at no cost."
