"""A draft of a turn, and the menus that change its action, target and stance."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from bot.engine.characters import name_of
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.l5r.contest import Throw
from bot.rules.l5r.technique_types import Aim
from bot.rules.l5r.techniques import TECHNIQUES
from bot.rules.l5r.traits import Trait
from bot.rules.strife import debate_sync, turns
from bot.rules.strife.dice import roll_plans
from bot.rules.strife.drafts import ShowDraft
from bot.rules.strife.intents import Deed, GaugeTopic, Intent, Rider, Stance
from bot.rules.strife.lookup import sheet
from bot.rules.strife.maneuvers import MANEUVERS, needs_heat, needs_target
from bot.rules.strife.sheet_changes import needs_calming
from bot.rules.strife.stances import PREDICTABLE, STANCES
from bot.rules.strife.state import Scene
from bot.rules.strife.targets import possible_targets
from bot.ui.parts import Menu, Option, Row
from bot.ui.payloads import OPTIONS
from cogs.strife.phrases import ACTION_HELP, STANCE_EMOJI, STANCE_HELP, maneuver_name

_VARIANTS = {
    Deed.GAUGE: [Rider(deed=Deed.GAUGE, asks=asks) for asks in GaugeTopic],
    Deed.PREDICT: [Rider(deed=Deed.PREDICT, guess=guess) for guess in PREDICTABLE],
}
# Each maneuver, with each of its questions or guesses.
KINDS = [kind for deed in ACTION_HELP if deed in MANEUVERS for kind in _VARIANTS.get(deed, [Rider(deed=deed)])]


class TurnPanel:
    """With `speaking`, the draft is the stance and riders of a declaration in the hosted debate."""

    def __init__(self, world: World, scene: Scene, actor: int, draft: Intent, *, speaking: bool = False) -> None:
        self.world, self.scene, self.actor, self.draft, self.speaking = world, scene, actor, draft, speaking
        self.participant, self.own = scene.participant(actor), sheet(world, actor)
        self.stance = draft.stance or self.participant.stance
        self.rivals = [other.character for other in scene.opponents(self.participant)]
        self._fitting: dict[Deed, list[int]] = {}

    @cached_property
    def throw(self) -> Throw | None:
        """None if the draft needs no roll, or cannot have one."""
        return self.throw_for(self.draft) if roll_plans.is_rolled(self.draft) else None

    def throw_for(self, draft: Intent) -> Throw | None:
        try:
            return roll_plans.prepare(self.world, self.scene, self.actor, draft, self.stance)
        except Refusal:
            return None

    def redraft(self, *, riding: bool = False, **changes: object) -> ShowDraft:
        """The request that shows this panel again, with those changes to the draft."""
        draft = self.draft.but(**changes)
        return ShowDraft(conflict=self.scene.id, actor=self.actor, draft=draft, riding=riding, speaking=self.speaking)

    def _switch_to(self, draft: Intent, *, speaking: bool = False) -> ShowDraft:
        return ShowDraft(conflict=self.scene.id, actor=self.actor, draft=draft, speaking=speaking)

    def option(self, label: str, description: str = "", *, chosen: bool = False, **changes: Any) -> Option:
        return Option(label, self.redraft(**changes), description, chosen)

    def targets(self, maneuver: Rider) -> list[int]:
        if self.draft.is_assessment and maneuver in self.draft.riders:
            return [self.actor, self.draft.target] if maneuver.deed is Deed.CALM else [self.draft.target]
        if maneuver.deed is not Deed.TECHNIQUE and not needs_target(maneuver.deed, maneuver.asks):
            return []
        if maneuver.deed not in self._fitting:
            self._fitting[maneuver.deed] = possible_targets(self.scene, self.actor, maneuver.deed)
        return self._fitting[maneuver.deed]

    def target_for(self, maneuver: Rider, wanted: int) -> int:
        """The target that was wanted if it still fits, and otherwise the likeliest."""
        named = self.targets(maneuver)
        if not named or self.draft.is_assessment:
            return wanted if wanted in named else next(iter(named), 0)
        if maneuver.deed is Deed.CALM:
            friends = [id_ for id_ in self.scene.people_of(self.participant.side) if id_ != self.actor and id_ in named]
            return self.actor if needs_calming(self.own) else max(friends or named, key=self._provoked)
        likely = [id_ for id_ in named if id_ in self.rivals] or named
        return wanted if wanted in likely else likely[0]

    def first_target(self, maneuver: Rider, wanted: int) -> int:
        """The default target of the turn's own action. An Expose goes for the rival who has been hit hardest."""
        aimed = self.target_for(maneuver, wanted)
        return max([aimed, *self.rivals], key=self._provoked) if maneuver.deed is Deed.EXPOSE and self.rivals else aimed

    def _provoked(self, id_: int) -> int:
        return self.scene.participant(id_).seen.provoked

    def maneuvers(self) -> Iterator[Rider]:
        """The maneuvers that the stance allows, and that have a target or Heat to work on."""
        for kind in KINDS:
            has_object = self.scene.tracks_heat if needs_heat(kind.deed, kind.asks) else self.targets(kind)
            if has_object and kind.deed not in STANCES[self.stance].bars:
                yield kind

    def _action(self, label: str, description: str, kind: Rider, technique: str = "") -> Option:
        draft = self.draft
        is_same = (draft.deed, draft.asks, draft.guess) == (kind.deed, kind.asks, kind.guess)
        if is_same and draft.technique == technique and not self.speaking:
            return Option(label, self._switch_to(draft), description, chosen=True)
        stance = turns.usable_stance(self.participant, (Stance.VOID,)) if self.stance is Stance.VOID else draft.stance
        aim = self.first_target(kind, draft.target)
        if technique and TECHNIQUES[technique].aim is Aim.FRIEND:
            aim = self.target_for(Rider(deed=Deed.ASSIST), draft.target) or aim
        new = Intent(deed=kind.deed, target=aim, stance=stance, guess=kind.guess, asks=kind.asks, technique=technique)
        return Option(label, self._switch_to(new), description)

    def action_menu(self) -> Menu:
        options = [self._action(maneuver_name(kind), ACTION_HELP[kind.deed], kind) for kind in self.maneuvers()]
        if debate_sync.undeclared_faction(self.world, self.scene, self.actor):
            speak = self._switch_to(Intent(stance=turns.usable_stance(self.participant, (Stance.VOID,))), speaking=True)
            options.insert(0, Option("Speak in the debate", speak, "Your faction's action this round", self.speaking))
        options.append(self._action("Another roll", ACTION_HELP[Deed.ROLL], Rider(deed=Deed.ROLL)))
        options += [
            self._action(technique.name, technique.summary, Rider(deed=Deed.TECHNIQUE), technique.key)
            for technique in roll_plans.ROLLED_TECHNIQUES.values()
            if technique.taught_by and technique.known_by(self.own)
        ]
        return Menu("Action", [*options[: OPTIONS - 1], self._action("Pass", "", Rider(deed=Deed.PASS))])

    def stance_menu(self) -> list[Row]:
        if self.participant.has_chosen or not self.draft.takes_turn:
            return []
        options = [
            Option(
                f"{STANCE_EMOJI[stance]} {stance.title()} stance",
                self._switch_to(Intent(stance=stance)) if stance is Stance.VOID else self.redraft(stance=stance),
                STANCE_HELP[stance],
                stance is self.stance,
            )
            for stance in Stance
            if stance is not self.participant.barred
        ]
        return [Menu("Stance", options)]

    def _person(self, id_: int) -> tuple[str, str]:
        other = self.scene.participant(id_)
        if other.side is None:
            return name_of(self.world, id_), "A bystander"
        whose = "On your side" if other.side == self.participant.side else self.scene.sides[other.side]
        hit = f", hit for {other.seen.provoked} Strife" if other.seen.provoked else ""
        return name_of(self.world, id_), f"{whose}, in {other.stance.title()}{hit}"

    def object_menu(self) -> list[Row]:
        """Whom it is aimed at or, for a plain roll, what is rolled."""
        draft = self.draft
        if draft.deed is Deed.ROLL:
            skills = sorted(self.own.skills, key=lambda skill: -self.own.skill(skill))[: OPTIONS - len(Trait)]
            return [Menu("Skill", [self.option(s, chosen=s == draft.skill, skill=s) for s in (*skills, *Trait)])]
        if draft.deed is Deed.PREDICT and not draft.takes_turn:
            guesses = [self.option(guess.title(), chosen=guess is draft.guess, guess=guess) for guess in PREDICTABLE]
            return [Menu("Guess", guesses), *self._target_menu()]
        return self._target_menu()

    def _target_menu(self) -> list[Row]:
        named, wanted = self.targets(self.draft.as_maneuver()), self.draft.target
        options = (
            self.option(*self._person(id_), chosen=id_ == wanted, target=id_, riders=self._riders_for(id_))
            for id_ in named
        )
        return [Menu("Target", list(options))] if len(named) > 1 else []

    def _riders_for(self, target: int) -> tuple[Rider, ...]:
        return () if self.draft.is_assessment and target != self.draft.target else self.draft.riders
