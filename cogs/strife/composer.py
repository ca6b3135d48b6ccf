"""The panel on which a turn is put together. Each tap shows it again with one choice changed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.engine.characters import keeper_of, name_of
from bot.engine.events import GMS
from bot.engine.moves import ShowPanel
from bot.engine.names import counted
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.debate.declaring import Declare
from bot.rules.debate.state import Debate
from bot.rules.l5r import odds
from bot.rules.l5r.bonuses import switches_for
from bot.rules.l5r.modifiers import SWITCH_LABELS, Switch, party
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.traits import SOCIAL_SKILLS, Trait, is_one_of
from bot.rules.l5r.void import void_barred
from bot.rules.strife import debates, drafts, maneuvers, rolls, schools, turns
from bot.rules.strife.acting import Act
from bot.rules.strife.drafts import Compose, Go, Speak
from bot.rules.strife.emotions import sheet
from bot.rules.strife.heat import heat
from bot.rules.strife.hosting import supposing
from bot.rules.strife.intents import Asks, Deed, Flag, Intent, Rider, Stance
from bot.rules.strife.maneuvers import MANEUVERS, needs_heat, needs_target
from bot.rules.strife.stances import POSTURES, PREDICTABLE
from bot.rules.strife.state import Member, Scene
from bot.rules.strife.targets import fitting
from bot.ui.controls import fits
from bot.ui.looks import shows
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Button, Menu, Message, Option, Row, Style
from cogs.debate.panels import declaring
from cogs.l5r.wording import percent, plan_text, pool_text
from cogs.strife.options import More, own_line
from cogs.strife.terms import DEED_HELP, FLAG_LABELS, STANCE_EMOJI, STANCE_HELP

MOST_OPTIONS = 25
USUAL_TNS = (10, 15, 20, 25, 30, 40)
_GAUGES = {Asks.STRIFE: "Strife", Asks.HONOR: "Honor", Asks.HEAT: "the Heat", Asks.OTHER: "a question for the GM"}


def maneuver_name(maneuver: Rider) -> str:
    if maneuver.deed is Deed.GAUGE:
        return f"Gauge {_GAUGES[maneuver.asks]}"
    return maneuver.deed.called + (f" {maneuver.guess.title()}" if maneuver.guess else "")


@dataclass(frozen=True)
class Composer:
    world: World
    scene: Scene
    draft: Act
    # The draft is the stance and riders of a declaration in the hosted debate.
    speaking: bool = False

    @property
    def member(self) -> Member:
        return self.scene.member(self.draft.actor)

    @property
    def own(self) -> L5RSheet:
        return sheet(self.world, self.draft.actor)

    @property
    def stance(self) -> Stance:
        return self.draft.stance or self.member.stance

    def showing(self, draft: Intent, *, riding: bool = False) -> Compose:
        code = drafts.pack(self.own, draft)
        return Compose(conflict=self.scene.id, actor=self.draft.actor, code=code, riding=riding, speaking=self.speaking)

    def option(self, label: str, description: str = "", *, chosen: bool = False, **changes: object) -> Option:
        return Option(label, self.showing(self.draft.but(**changes)), description, chosen)

    def targets(self, maneuver: Rider) -> list[int]:
        if self.draft.is_assessment and maneuver in self.draft.riders:
            return [self.draft.actor, self.draft.target] if maneuver.deed is Deed.CALM else [self.draft.target]
        if maneuver.deed is Deed.TECHNIQUE or needs_target(maneuver.deed, maneuver.asks):
            return fitting(self.scene, self.draft.actor, maneuver.deed)
        return []

    def aimed(self, maneuver: Rider, wanted: int) -> int:
        """The target that was wanted if it still fits, and otherwise the likeliest."""
        named = self.targets(maneuver)
        if maneuver.deed is Deed.CALM and self.draft.deed is not Deed.CALM:
            wanted = 0
        return wanted if wanted in named else next(iter(named), 0)

    def maneuvers(self) -> Iterator[Rider]:
        """Each that the stance, the Heat and the company allow, with each of its questions or guesses."""
        for deed in (
            *(deed for deed in DEED_HELP if deed in MANEUVERS and deed is not Deed.PREDICT),
            Deed.GAUGE,
            Deed.PREDICT,
        ):
            kinds = (
                [Rider(deed=deed, guess=guess) for guess in PREDICTABLE] if deed is Deed.PREDICT else [Rider(deed=deed)]
            )
            for kind in [Rider(deed=deed, asks=asks) for asks in Asks] if deed is Deed.GAUGE else kinds:
                has_object = self.scene.tracks_heat if needs_heat(deed, kind.asks) else self.targets(kind)
                if has_object and deed not in POSTURES[self.stance].bars:
                    yield kind

    def _action(self, label: str, description: str, kind: Rider, technique: str = "") -> Option:
        draft = self.draft
        is_same = (kind.deed, kind.asks, kind.guess, technique) == (
            draft.deed,
            draft.asks,
            draft.guess,
            draft.technique,
        )
        stance = turns.usable_stance(self.member, (Stance.VOID,)) if self.stance is Stance.VOID else draft.stance
        fresh = Intent(deed=kind.deed, asks=kind.asks, guess=kind.guess, technique=technique, stance=stance)
        fresh = fresh.model_copy(update={"target": self.aimed(kind, draft.target)})
        is_same = is_same and not self.speaking
        return Option(label, self.showing(draft if is_same else fresh).but(speaking=False), description, is_same)

    def action_menu(self) -> Menu:
        options = [
            self._action(maneuver_name(kind), DEED_HELP.get(kind.deed, "Learn it in private"), kind)
            for kind in self.maneuvers()
        ]
        if debates.voiceless_faction(self.world, self.scene, self.draft.actor):
            speak = self.showing(Intent(stance=turns.usable_stance(self.member, (Stance.VOID,)))).but(speaking=True)
            options.insert(0, Option("Speak in the debate", speak, "Your faction's action this round", self.speaking))
        options.append(self._action("Another roll", DEED_HELP[Deed.ROLL], Rider(deed=Deed.ROLL)))
        options += [
            self._action(technique.name, "A technique", Rider(deed=Deed.TECHNIQUE), technique.key)
            for technique in rolls.ROLLED_TECHNIQUES.values()
            if technique.taught_by and technique.known_by(self.own)
        ]
        return Menu("Action", [*options[: MOST_OPTIONS - 1], self._action("Pass", "", Rider(deed=Deed.PASS))])

    def stance_menu(self) -> list[Row]:
        if self.member.has_chosen or not self.draft.takes_turn:
            return []
        options = [
            Option(
                f"{STANCE_EMOJI[stance]} {stance.title()}",
                self.showing(Intent(stance=stance)).but(speaking=False)
                if stance is Stance.VOID
                else self.showing(self.draft.but(stance=stance)),
                STANCE_HELP[stance],
                stance is self.stance,
            )
            for stance in Stance
            if stance is not self.member.barred
        ]
        return [Menu("Stance", options)]

    def _person(self, id_: int) -> tuple[str, str]:
        other = self.scene.member(id_)
        side = "A bystander" if other.side is None else f"{self.scene.sides[other.side]}, in {other.stance.title()}"
        return name_of(self.world, id_), side

    def object_menu(self) -> list[Row]:
        """Whom it is aimed at or, for a plain roll, what is rolled."""
        draft = self.draft
        if draft.deed is Deed.ROLL:
            skills = sorted(self.own.skills, key=lambda skill: -self.own.skill(skill))[: MOST_OPTIONS - len(Trait)]
            return [Menu("Skill", [self.option(s, chosen=s == draft.skill, skill=s) for s in (*skills, *Trait)])]
        if draft.deed is Deed.PREDICT and not draft.takes_turn:
            guesses = [self.option(guess.title(), chosen=guess is draft.guess, guess=guess) for guess in PREDICTABLE]
            return [Menu("Guess", guesses), *self._target_menu()]
        return self._target_menu()

    def _target_menu(self) -> list[Row]:
        named, wanted = self.targets(self.draft.as_maneuver()), self.draft.target
        options = [
            self.option(*self._person(id_), chosen=id_ == wanted, target=id_, riders=self._riders_for(id_))
            for id_ in named
        ]
        return [Menu("Target", options)] if len(named) > 1 else []

    def _riders_for(self, target: int) -> tuple[Rider, ...]:
        return () if self.draft.is_assessment and target != self.draft.target else self.draft.riders

    def _toggle(self, label: str, mark: Flag | Switch) -> Option:
        field, marks = ("flags", self.draft.flags) if isinstance(mark, Flag) else ("switches", self.draft.switches)
        changed = tuple(other for other in marks if other is not mark) if mark in marks else (*marks, mark)
        return Option(f"{'☑' if mark in marks else '☐'} {label}", self.showing(self.draft.but(**{field: changed})))

    def _flags(self, prepared: rolls.Prepared | None) -> Iterator[Flag]:
        draft, own = self.draft, self.own
        if draft.deed in MANEUVERS and MANEUVERS[draft.deed].scales and prepared and prepared.plan.known().free_raises:
            yield Flag.EFFECT
        if draft.deed is Deed.ROLL and self.scene.is_combat:
            yield Flag.FULL_ATTACK
        if (draft.technique == "debater" or self.speaking) and schools.PRESSING.is_ready(own):
            yield Flag.PRESS
        if schools.SOOTHING.is_ready(own) and Deed.DEESCALATE in (draft.deed, *(rider.deed for rider in draft.riders)):
            yield Flag.SOOTHE
        if draft.is_assessment:
            yield from (entry.needs for entry in schools.duel_riders(own) if entry.needs)

    def _adjustments(self, prepared: rolls.Prepared) -> Iterator[Option]:
        draft, who = self.draft, party(self.world, self.draft.actor)
        if draft.deed is Deed.ROLL:
            yield from (self.option(f"TN {tn}", tn=tn) for tn in USUAL_TNS if tn != draft.tn)
        if draft.void or not void_barred(who, on_a_roll=True):
            yield self.option(f"{'☑' if draft.void else '☐'} Void Point: +1k1", void=not draft.void)
        yield from (self._toggle(FLAG_LABELS[flag], flag) for flag in self._flags(prepared))
        spare = prepared.plan.spare_raises(who.sheet.void) - prepared.attempt.raises + draft.raises
        for raises in range(max(spare, 0) + 1):
            if raises != draft.raises:
                yield self.option(counted(raises, "Raise"), raises=raises)
        if draft.deed in MANEUVERS:
            usual = [roll.skill for roll in maneuvers.usual_rolls(who.sheet, draft.as_maneuver())]
            usual += [s for s in who.sheet.skills if MANEUVERS[draft.deed].flexible and is_one_of(s, SOCIAL_SKILLS)]
            for skill in dict.fromkeys(usual):
                if skill != prepared.attempt.skill and who.sheet.skill(skill):
                    yield self.option(f"Roll {skill} {who.sheet.skill(skill)}", skill=skill)
        if draft.technique == "ide2":
            for asks in (asks for asks in Asks if asks is not draft.asks):
                yield self.option(f"Gauge {_GAUGES[asks]}", asks=asks)
        for switch in switches_for(who, prepared.plan.attempt):
            if switch is not Switch.DISTRACTED or not self.member.is_distracted:
                yield self._toggle(SWITCH_LABELS[switch], switch)

    def _prepared(self) -> rolls.Prepared | None:
        try:
            return (
                rolls.prepare(self.world, self.draft.actor, self.draft, self.stance)
                if rolls.is_rolled(self.draft)
                else None
            )
        except Refusal:
            return None

    def _odds(self, prepared: rolls.Prepared) -> str:
        """Against a TN that was stated, or for the GM's own NPCs, against any."""
        base = prepared.tn
        is_npc = keeper_of(self.world, self.draft.actor) == GMS
        plan = prepared.plan if is_npc else prepared.plan.known()
        if (
            is_npc
            and self.draft.deed in MANEUVERS
            and (self.draft.target or needs_heat(self.draft.deed, self.draft.asks))
        ):
            base = maneuvers.tn_of(self.world, self.draft.as_maneuver(), heat(self.world, self.scene))
        return "" if base is None else f" · TN {plan.tn(base)}, {percent(odds.chance(plan.pool, plan.tn(base)))}"

    def rider_lines(self) -> str:
        return lines(
            *(
                f"↳ with {maneuver_name(rider)}{f' on {name_of(self.world, rider.target)}' if rider.target else ''}, "
                f"for {counted(rider.raises, 'Raise')}"
                for rider in self.draft.riders
            )
        )

    def _summary(self, prepared: rolls.Prepared | None) -> str:
        draft = self.draft
        what = prepared.title if prepared and draft.deed not in MANEUVERS else maneuver_name(draft.as_maneuver())
        target = f" on {name_of(self.world, draft.target)}" if draft.target else ""
        stance = f", in {self.stance.title()}" if draft.takes_turn else ", without taking a turn"
        dice = f": {pool_text(prepared.plan.known().pool)}{self._odds(prepared)}" if prepared else ""
        return lines(
            f"▸ {bold(what + target)}{stance}{dice}",
            self.rider_lines(),
            small(plan_text(prepared.plan.known())) if prepared else None,
        )

    def rider_button(self) -> list[Button]:
        if self.draft.riders:
            return [Button("Riders", self.showing(self.draft, riding=True))]
        return self._another_rider("Rider")

    def _rider_kinds(self) -> list[Rider]:
        if self.draft.is_assessment:
            deeds = {entry.deed for entry in schools.duel_riders(self.own)}
            kinds = [Rider(deed=deed) for deed in Deed if deed in deeds]
            return kinds + [Rider(deed=Deed.GAUGE, asks=Asks.HONOR)] * (Deed.GAUGE in deeds)
        kinds = [kind for kind in self.maneuvers() if MANEUVERS[kind.deed].as_rider and kind.asks is not Asks.OTHER]
        return kinds if self.draft.takes_turn else []

    def _as_rider(self, kind: Rider) -> Rider:
        target = self.draft.target if self.draft.is_assessment else self.aimed(kind, self.draft.target)
        return kind.model_copy(update={"raises": MANEUVERS[kind.deed].as_rider, "target": target})

    def _another_rider(self, label: str) -> list[Button]:
        taken = {self.draft.deed, *(rider.deed for rider in self.draft.riders)}
        kinds = [kind for kind in self._rider_kinds() if kind.deed not in taken]
        if not kinds or len(self.draft.riders) >= drafts.MOST_RIDERS - self.speaking:
            return []
        more = self.draft.but(riders=(*self.draft.riders, self._as_rider(kinds[0])))
        return [Button(label, self.showing(more, riding=True))]

    def rider_rows(self) -> list[Row]:
        *others, last = self.draft.riders

        def option(label: str, rider: Rider, description: str = "", *, chosen: bool) -> Option:
            return Option(
                label, self.showing(self.draft.but(riders=(*others, rider)), riding=True), description, chosen
            )

        kinds = [
            option(maneuver_name(kind), self._as_rider(kind), chosen=maneuver_name(kind) == maneuver_name(last))
            for kind in self._rider_kinds()
        ]
        named = [
            option(name_of(self.world, id_), last.model_copy(update={"target": id_}), chosen=id_ == last.target)
            for id_ in self.targets(last)
        ]
        least = MANEUVERS[last.deed].as_rider
        sizes = [
            option(counted(raises, "Raise"), last.model_copy(update={"raises": raises}), chosen=raises == last.raises)
            for raises in range(least, least + 1 if last.deed is Deed.PREDICT else 11)
        ]
        kept = tuple(flag for flag in self.draft.flags if flag is not Flag.SOOTHE or last.deed is not Deed.DEESCALATE)
        menus = (Menu("Rider", kinds), Menu("Rider's target", named), Menu("Raises", sizes))
        buttons = [
            Button("Done", self.showing(self.draft), Style.PRIMARY),
            *self._another_rider("Another rider"),
            Button("Drop it", self.showing(self.draft.but(riders=tuple(others), flags=kept))),
        ]
        return [*(menu for menu in menus if len(menu.options) > 1), buttons]

    def _declaration(self, debate: Debate, *, riding: bool) -> Message:
        """The debate's own choices, as they would stand in the draft's stance and with its riders."""
        draft, code = self.draft, drafts.pack(self.own, self.draft)
        with supposing(self.member, self.stance, draft.riders):
            choices = declaring(self.world, debate, draft.actor)
        text = lines(
            own_line(self.world, self.scene, draft.actor),
            f"▸ {bold('Speak in the debate')}, in {self.stance.title()}",
            self.rider_lines(),
            choices.text,
        )
        if riding and draft.riders:
            return Message(text, self.rider_rows())
        offered = [button for row in choices.rows if not isinstance(row, Menu) for button in row]
        buttons = [
            replace(button, request=Speak(code=code, **dict(button.request)))
            for button in offered
            if isinstance(button.request, Declare) and button.form
        ]
        toggles = [self._toggle(FLAG_LABELS[flag], flag) for flag in self._flags(None)]
        others = [
            *self.rider_button(),
            *(Button(toggle.label, toggle.value) for toggle in toggles if not isinstance(toggle.value, str)),
            Button("Debate", ShowPanel(conflict=debate.id, actor=draft.actor)),
            Button("More", More(conflict=self.scene.id, actor=draft.actor)),
        ]
        buttons = [button for button in buttons if fits(button.request)]
        action = [] if self.member.has_acted else [self.action_menu()]
        return Message(text, [*action, *self.stance_menu(), buttons, others])

    def message(self, *, riding: bool = False) -> Message:
        if self.speaking and (debate := debates.hosted(self.world, self.scene)):
            return self._declaration(debate, riding=riding)
        draft, prepared = self.draft, self._prepared()
        go = Go(conflict=self.scene.id, actor=draft.actor, code=drafts.pack(self.own, draft))
        try:
            go.check(self.world)
            obstacle = ""
        except Refusal as refusal:
            obstacle = f"⚠️ {refusal}"
        text = lines(own_line(self.world, self.scene, draft.actor), self._summary(prepared), obstacle)
        if riding and draft.riders:
            return Message(text, self.rider_rows())
        needs_words = draft.asks is Asks.OTHER
        buttons = [Button("Go", go, Style.GOOD, form=needs_words)] * (not obstacle)
        buttons += [Button("With a speech", go, form=True)] * (not obstacle and not needs_words)
        buttons += self.rider_button() if prepared else []
        buttons.append(Button("More", More(conflict=self.scene.id, actor=draft.actor)))
        adjustments = list(self._adjustments(prepared))[:MOST_OPTIONS] if prepared else []
        adjust = [Menu("Adjust: Raises, Void, skill", adjustments)] * bool(adjustments)
        action = [self.action_menu()] * draft.takes_turn
        return Message(text, [*action, *self.object_menu(), *self.stance_menu(), *adjust, buttons])


def usual_turn(world: World, scene: Scene, actor: int) -> Composer:
    """Speaking, if their faction in a debate has yet to. Otherwise their last action again or, at first, an Incite."""
    member = scene.member(actor)
    if debates.voiceless_faction(world, scene, actor):
        stance = turns.usable_stance(member, (Stance.VOID,))
        return Composer(world, scene, Act(conflict=scene.id, actor=actor, stance=stance), speaking=True)
    last = member.last or Intent(deed=Deed.INCITE)
    draft = Act(conflict=scene.id, actor=actor, **dict(last)).but(stance=turns.usable_stance(member, (Stance.VOID,)))
    if draft.deed is not Deed.ROLL:
        draft = draft.but(target=Composer(world, scene, draft).aimed(draft.as_maneuver(), draft.target))
    if needs_target(draft.deed, draft.asks) and not draft.target:
        draft = Act(conflict=scene.id, actor=actor, stance=draft.stance)
    # What a control can carry is what Go will do, so it is also what the panel describes.
    carried = drafts.unpack(sheet(world, actor), drafts.pack(sheet(world, actor), draft))
    return Composer(world, scene, draft.but(**dict(carried)))


@shows
def _(request: Compose, world: World) -> Message:
    return Composer(world, request.game(world), request.act(world), request.speaking).message(riding=request.riding)
