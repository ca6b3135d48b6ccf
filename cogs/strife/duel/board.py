"""A duel's board, a duellist's panel and the GM's."""

from collections.abc import Iterator

from bot.engine.characters import is_npc, name_of
from bot.engine.names import counted, listing
from bot.engine.world import World
from bot.rules.l5r import odds
from bot.rules.l5r.describing import tenths
from bot.rules.l5r.dice import RAISE
from bot.rules.strife import schools
from bot.rules.strife.duel import steps
from bot.rules.strife.duel.actions import Concede, Learn, ShowChoices, UnmaskInDuel
from bot.rules.strife.duel.lobby import Begin, NameChampion
from bot.rules.strife.duel.state import ROLLED_STEPS, Duel, Duellist, Fact, Step
from bot.rules.strife.duel.terms_moves import RecordDuel
from bot.rules.strife.duel.view import DuelView, SideView, public_view
from bot.rules.strife.intents import Rider
from bot.rules.strife.lookup import sheet
from bot.ui.markup import bold, heading, lines, small
from bot.ui.parts import Button, Menu, Message, Option, Style, allowed, joined
from bot.ui.presenting import Presenter, shows
from cogs.l5r.phrases import percent, plan_text, pool_text
from cogs.strife import dice
from cogs.strife.duel.phrases import FACTS, STEP_HELP, VERBS, fact_text
from cogs.strife.gm_panel import turn_buttons
from cogs.strife.panels import condition, own_numbers, rider_text
from cogs.strife.phrases import FLAG_LABELS, effect_of, terms_of, ticked


def _due_text(view: DuelView) -> str:
    if view.step is not Step.APPOINTED:
        return ""
    days = view.days_left
    if days < 0:
        return f"{counted(-days, 'day')} overdue"
    return f"within {days} days" if days > 1 else "within a day" if days else "today"


def _appointment(view: DuelView) -> str:
    return lines("⚔️ Duel: " + bold(view.topic), terms_of(view.terms, _due_text(view)))


def _side_line(view: DuelView, side: SideView) -> str:
    if not side.duellist:
        return f"▫️ Nobody fights for {bold(side.name)} yet"
    sealed = " ✓" if side.has_sealed and view.step in ROLLED_STEPS else ""
    notes = (
        bold(side.duellist) + ("" if side.name == side.duellist else f", for {side.name}") + sealed,
        "read the other better: one more die on Focus" if side.has_edge and view.step is Step.FOCUS else "",
        "strikes first" if side.strikes_first else "",
        "off guard" if side.has_opening else "",
        f"needs {RAISE * side.free_raises} less to hit if trained" if side.free_raises and side.has_hit is None else "",
        "" if side.has_hit is None else "hit" if side.has_hit else "missed",
    )
    return f"🗡️ {' · '.join(filter(None, notes))}"


def _result_buttons(view: DuelView) -> list[Button]:
    record = RecordDuel(conflict=view.id)
    wins = [Button(f"{s.duellist or s.name} wins", record.but(side=n), form=True) for n, s in enumerate(view.sides)]
    return [*wins, Button("No winner", record, form=True)]


def _public_buttons(view: DuelView) -> list[Button]:
    if view.step is Step.APPOINTED:
        champion = Button("Name a champion", NameChampion(conflict=view.id), form=True)
        return [Button("Begin the duel", Begin(conflict=view.id), Style.PRIMARY), champion]
    if view.step is Step.RULING:
        return _result_buttons(view)
    return [] if view.is_rolling else [Button(VERBS[view.step], ShowChoices(conflict=view.id), Style.PRIMARY)]


def _assessment_panel(world: World, duel: Duel, me: Duellist) -> Message:
    other = name_of(world, duel.opponent(me).character)
    known = listing(fact_text(fact, value) for fact, value in me.learned.items())
    text = small(f"🔍 {other} has {known}.") if known else ""
    if not me.facts_due:
        return Message(text)
    options = [Option(FACTS[fact], fact.value) for fact in Fact if fact not in me.learned]
    things, learn = counted(me.facts_due, "thing"), Learn(conflict=duel.id, actor=me.character)
    menu = Menu(f"Learn {things} about them", options, learn, "facts", most=me.facts_due)
    return Message(lines(text, f"🔍 The Assessment tells you {things} about {bold(other)}. Choose below."), [menu])


def _adjustments(world: World, duel: Duel, draft: ShowChoices) -> Iterator[Option]:
    own, is_assessment = sheet(world, draft.actor), duel.step is Step.ASSESSMENT
    yield Option(ticked("Void Point", is_on=draft.void), draft.but(void=not draft.void), "Roll and keep one more die")
    for raises in range(min(own.void, len(Fact) - 1) + 1) if duel.step is not Step.FOCUS else ():
        buys = f"to learn {counted(raises + 1, 'thing')}" if is_assessment else "for an effect that the GM rules on"
        if raises != draft.raises:
            price = f"{RAISE * raises} harder, {buys}" if raises else ""
            yield Option(counted(raises, "Raise"), draft.but(raises=raises), price)
    # Where two techniques allow one maneuver, the first is offered.
    for deed, entry in dict(reversed(schools.duel_riders(own))).items() if is_assessment else ():
        for raises in range(1, min(own.void, 4) + 1):
            added = draft.but(riders=(Rider(deed=deed, raises=raises),), flags=tuple(filter(None, [entry.needs])))
            about = [f"It {effect_of(deed, raises)}", FLAG_LABELS[entry.needs] if entry.needs else ""]
            if entry.honor:
                about.append(f"It costs {tenths(entry.honor * raises)} Honor")
            label = f"{deed.label} for {counted(raises, 'Raise')}"
            yield Option(label, added, ". ".join(filter(None, about)))
    if draft.riders:
        yield Option("No maneuver", draft.but(riders=(), flags=()))


def _roll_panel(world: World, duel: Duel, me: Duellist, draft: ShowChoices) -> Message:
    throw, seal, own = steps.throw_for(world, duel, me, draft.intent()), draft.seal_move(), sheet(world, me.character)
    tn = throw.tn if is_npc(world, me.character) else None
    chance = "" if tn is None else f" · TN {tn}, {percent(odds.chance(throw.plan.pool, tn))}"
    text = lines(
        f"▸ {bold(duel.step.title())}: {pool_text(throw.plan.known().pool)}{chance}",
        STEP_HELP[duel.step],
        *(f"↳ and then {rider_text(world, rider)}" for rider in draft.riders),
        small(plan_text(throw.plan.known())),
    )
    label = f"▶ {VERBS[duel.step]}" + (", for a Void Point" if draft.void else "")
    unmask = Button("Unmask", UnmaskInDuel(conflict=duel.id, actor=me.character), Style.DANGER, form=True)
    buttons = [
        Button(label, seal, Style.GOOD),
        Button("With a speech", seal, form=True),
        *([unmask] if own.compromised else []),
        Button("Concede", Concede(conflict=duel.id, actor=me.character), Style.DANGER),
    ]
    options = [
        option
        for option in _adjustments(world, duel, draft)
        if isinstance(option.value, ShowChoices) and option.value.seal_move().allowed(world)
    ]
    return Message(text, [Menu("Adjust: Raises, Void", options), allowed(world, *buttons)])


def _panel(world: World, duel: Duel, actor: int, draft: ShowChoices | None = None) -> Message:
    me, mine = duel.find(actor), Message(condition(world, actor))
    if not duel.has_begun:
        champion = NameChampion(conflict=duel.id, actor=actor)
        principal = duel.sides[duel.side_of(actor)].principal
        label = "Name a champion" if actor == principal else "Step aside"
        return Message(_appointment(public_view(world, duel)), [[Button(label, champion, form=True)]])
    if me is None:
        return Message(f"A champion fights for {bold(name_of(world, actor))}.")
    if waiting := dice.pending_choice(world, duel, actor):
        return waiting
    if me not in duel.undeclared:
        sealed = dice.WAITING if duel.contests else "Sealed. Both rolls are shown once the other is in."
        waits = "The blows have been struck. The GM says how it ends." if duel.step is Step.RULING else sealed
        return joined([mine, _assessment_panel(world, duel, me), Message(small(waits))])
    draft = draft if draft and draft.seal_move().allowed(world) else ShowChoices(conflict=duel.id, actor=actor)
    return joined([mine, _assessment_panel(world, duel, me), _roll_panel(world, duel, me, draft)])


class DuelPresenter(Presenter[Duel, DuelView]):
    emoji = "⚔️"
    colour = 0x8FA3B0

    view = staticmethod(public_view)
    panel = staticmethod(_panel)

    def board(self, view: DuelView) -> Message:
        track = " → ".join(bold(step.title()) if step is view.step else step.title() for step in ROLLED_STEPS)
        stakes = ". The winner's side wins the debate." if view.settles_a_debate else ""
        text = lines(
            heading("⚔️ Duel: " + view.topic),
            track if view.step in ROLLED_STEPS else None,
            *(_side_line(view, side) for side in view.sides),
            small(terms_of(view.terms, _due_text(view)) + stakes),
            dice.WAITING if view.is_rolling else None,
        )
        return Message(text, [_public_buttons(view)])

    def gm_panel(self, world: World, duel: Duel) -> Message:
        view = public_view(world, duel)
        numbers = [
            f"{own_numbers(world, d.character)} · Armor TN {steps.armor_tn(world, d)}" for d in duel.participants
        ]
        state = Message(lines("⚔️ Duel: " + bold(view.topic), *numbers) if duel.has_begun else _appointment(view))
        if waiting := dice.pending_npc_choice(world, duel):
            return joined([state, waiting])
        npcs = [each.character for each in duel.undeclared if is_npc(world, each.character)]
        buttons = turn_buttons(world, duel, npcs)
        if not duel.has_begun:
            buttons += _public_buttons(view)[:1]
        if duel.step not in ROLLED_STEPS:
            buttons += _result_buttons(view)
        return Message(state.text, [buttons])

    def guest_panel(self, world: World, duel: Duel, actor: int) -> Message:
        return Message("⚔️ Waiting for a duel: " + bold(duel.topic()))


@shows
def show_choices(request: ShowChoices, world: World) -> Message:
    return _panel(world, request.conflict_in(world), request.actor, request)
