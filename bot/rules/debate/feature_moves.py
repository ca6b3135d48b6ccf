"""Using a feature, a switch, or a technique that takes no action."""

from collections.abc import Callable

from bot.engine.characters import character_named, keeper_of, name_of
from bot.engine.events import CALLER, GMS, Event
from bot.engine.moves import Caution
from bot.engine.names import fold, listing, pick
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import take_speech
from bot.engine.world import World
from bot.rules.debate import events, rolling
from bot.rules.debate.action_table import UNROLLED_TECHNIQUES
from bot.rules.debate.base_requests import MemberMove
from bot.rules.debate.features import LASTING_SWITCHES, SWITCHED_FEATURES, available_switches, favours_left
from bot.rules.debate.state import Participant
from bot.rules.l5r.ambassador import FAVOUR_SUPPORT, FEATURES, LEVEL_ONE, NO_IRON_WILL
from bot.rules.l5r.describing import tenths
from bot.rules.l5r.modifiers import SWITCH_LABELS, NamedSheet, Switch, named_sheet
from bot.rules.l5r.outsiders import is_outside
from bot.rules.l5r.sheet_parts import Feature
from bot.rules.l5r.techniques import GUARDS
from bot.rules.l5r.traits import trait_named
from bot.rules.l5r.void import why_no_void

FREE_TECHNIQUES = GUARDS | UNROLLED_TECHNIQUES
# What is shown, and may be typed, for each key that `Use` takes.
USE_NAMES = (
    {feature.value: feature.value for feature in Feature}
    | {key: technique.name for key, technique in FREE_TECHNIQUES.items()}
    | {switch.value: label for switch, label in SWITCH_LABELS.items()}
)
_SPELLINGS = {key: key for key in (*(switch.value for switch in Switch), *FREE_TECHNIQUES)} | {
    "favors": Feature.FAVOURS.value,
    "rumormonger": Feature.RUMOURMONGER.value,
}


def usable_keys(who: NamedSheet, participant: Participant) -> list[str]:
    """The keys that `Use` takes for this character just now."""
    sheet, may_guard = who.sheet, not participant.guard and not why_no_void(who)
    held = {
        Feature.FAVOURS.value: favours_left(sheet, participant),
        Feature.SECRETS.value: sheet.feature(Feature.SECRETS) and not participant.secret_told_for,
        Feature.UNSEEN_ALLY.value: sheet.feature(Feature.UNSEEN_ALLY),
        Feature.YOJIMBO.value: sheet.feature(Feature.YOJIMBO),
        **{key: may_guard and guard.known_by(sheet) for key, guard in GUARDS.items()},
    } | {key: technique.known_by(sheet) for key, technique in UNROLLED_TECHNIQUES.items()}
    return [*(name for name, is_held in held.items() if is_held), *available_switches(who)]


class Use(MemberMove, verb="debate.feature"):
    """A switch is flipped unless `on` says which way. `choice` is an Unseen Ally's feature, or a guard's Trait."""

    name: str = ""
    on: bool | None = None
    choice: str = ""
    target: str = ""
    speech: Prose = ""

    def label(self, world: World) -> str:
        return f"{name_of(world, self.actor)}'s use of “{USE_NAMES[self.what]}”"

    def caution(self, world: World) -> Caution | None:
        if self.what != Feature.FAVOURS:
            return None
        left = favours_left(named_sheet(world, self.actor).sheet, self._participant(world))
        spent = "the last" if left == 1 else f"1 of the {left}"
        return Caution(f"This spends {spent} that you have left, for +{FAVOUR_SUPPORT} Support.", "Call in the Favour")

    def summary(self, world: World) -> str:
        return f"use {USE_NAMES[self.what]}"

    @property
    def what(self) -> str:
        """The key of the feature, switch or technique that `name` spells."""
        if fold(self.name) == "iron will":
            raise Refusal(NO_IRON_WILL)
        if self.name in USE_NAMES:
            return self.name
        by_name = {name: key for key, name in USE_NAMES.items()}
        return _SPELLINGS.get(fold(self.name).replace(" ", "")) or pick(self.name, by_name, "feature")

    def options_taken(self) -> tuple[str, ...]:
        """The fields that this feature reads, besides its name."""
        taken: dict[str, tuple[str, ...]] = {
            Feature.FAVOURS: (),
            Feature.SECRETS: ("speech",),
            Feature.UNSEEN_ALLY: ("choice", "target"),
            Feature.YOJIMBO: (),
            **dict.fromkeys(GUARDS, ("choice",)),
            **dict.fromkeys(UNROLLED_TECHNIQUES, ("target",)),
        }
        return taken.get(self.what, ("on",))

    def check(self, world: World) -> None:
        debate, who, what = self.conflict_in(world), named_sheet(world, self.actor), self.what
        if debate.has_begun or what in (Feature.FAVOURS, Feature.SECRETS, Feature.UNSEEN_ALLY, *GUARDS):
            self.between_rounds(world)
        if what not in usable_keys(who, debate.participant(self.actor)):
            raise Refusal(_why_unusable(who, what))

    def apply(self, world: World) -> None:
        uses: dict[str, Callable[[World, NamedSheet], None]] = {
            Feature.FAVOURS: self._call_favour,
            Feature.SECRETS: self._reveal_secret,
            Feature.UNSEEN_ALLY: self._call_unseen_ally,
            Feature.YOJIMBO: self._show_yojimbo,
            **dict.fromkeys(GUARDS, self._take_guard),
            **dict.fromkeys(UNROLLED_TECHNIQUES, self._use_technique),
        }
        uses.get(self.what, self._set_switch)(world, named_sheet(world, self.actor))

    def _participant(self, world: World) -> Participant:
        return self.conflict_in(world).participant(self.actor)

    def _tell_privately(self, world: World, event: Event) -> None:
        """Tell the GMs and the actor's keeper. A player who made the move reads it in their answer, not in a DM."""
        world.emit(event, keeper_of(world, self.actor) | GMS if world.sees_gm_secrets else GMS)
        if not world.sees_gm_secrets:
            world.emit(event, CALLER)

    def _target_id(self, world: World) -> int:
        if not self.target.strip():
            raise Refusal("That needs a person. Name them as the target.")
        target = character_named(world, self.target).id
        if target == self.actor:
            raise Refusal("That is for someone else. Name another character.")
        return target

    def _set_switch(self, world: World, who: NamedSheet) -> None:
        participant, what, declaration = self._participant(world), self.what, self.side(world).declaration
        lists = [participant.switches]
        if declaration and declaration.speaker == self.actor:
            lists.append(declaration.switches)
        is_on = not any(what in switches for switches in lists) if self.on is None else self.on
        for switches in lists:
            switches[:] = [switch for switch in switches if switch != what]
        if is_on:
            participant.switches.append(what)
        self._tell_privately(world, events.SwitchSet(who.name, what, is_on, what in LASTING_SWITCHES))

    def _gain_support(self, world: World, who: NamedSheet) -> None:
        self.side(world).support += FAVOUR_SUPPORT
        world.emit(events.FavourCalled(who.name, self.side(world).name))

    def _call_favour(self, world: World, who: NamedSheet) -> None:
        self._participant(world).favours_called += 1
        self._gain_support(world, who)

    def _reveal_secret(self, world: World, who: NamedSheet) -> None:
        self._participant(world).secret_told_for = self.side(world).id
        world.emit(events.SecretRevealed(who.name, take_speech(world, self.speech, self.actor)))

    def _show_yojimbo(self, world: World, who: NamedSheet) -> None:
        world.emit(events.YojimboShown(who.name, who.sheet.feature(Feature.YOJIMBO)))

    def _call_unseen_ally(self, world: World, who: NamedSheet) -> None:
        if not self.choice.strip():
            raise Refusal(f"Give the Level One feature that it stands for as the choice: {listing(LEVEL_ONE, 'or')}.")
        feature = pick(self.choice, {feature.value: feature for feature in LEVEL_ONE}, "Level One feature")
        who.sheet.unseen_ally_spent, detail = True, f"it counts as {feature}"
        if feature in SWITCHED_FEATURES:
            self._participant(world).unseen_ally = feature.value
        elif feature is Feature.INFORMANT:
            self._participant(world).unseen_informant = target = self._target_id(world)
            detail += f" on {name_of(world, target)}"
        elif feature is Feature.FAVOURS:
            self._gain_support(world, who)
        elif grant := FEATURES[feature].grants:
            detail += f", for {tenths(who.sheet.gain(*grant))} {grant[0].title()}"
        self._tell_privately(world, events.FeatureUsed(who.name, Feature.UNSEEN_ALLY.value, detail))

    def _take_guard(self, world: World, who: NamedSheet) -> None:
        guard = GUARDS[self.what]
        trait = trait_named(self.choice) if self.choice.strip() else guard.best_guard(who.sheet)
        if trait not in guard.guards:
            raise Refusal(f"Choose a Mental Trait: {listing(guard.guards, 'or')}.")
        rolling.take_guard(world, self.conflict_in(world), self.actor, guard, trait)

    def _use_technique(self, world: World, who: NamedSheet) -> None:
        target = named_sheet(world, self._target_id(world))
        UNROLLED_TECHNIQUES[self.what].succeed(who, target, unseen=is_outside(world, world.room, target.sheet.id))
        used = events.FeatureUsed(who.name, USE_NAMES[self.what], f"on {target.name}, for the day")
        self._tell_privately(world, used)


def _why_unusable(who: NamedSheet, what: str) -> str:
    feature = next((feature for feature in who.sheet.features if feature == what), None)
    if what in GUARDS and GUARDS[what].known_by(who.sheet):
        return why_no_void(who) or f"{who.name} has already chosen their Trait for this round."
    if feature is None:
        return (
            f"{who.name} has nothing on their sheet for “{USE_NAMES[what]}”. /character set adds a feature or a school."
        )
    entry = FEATURES[feature]
    return f"{feature} needs no using: it {entry.always}." if entry.always else f"{who.name} {entry.spent}."
