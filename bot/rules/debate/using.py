"""Using a feature, a switch, or a technique that takes no action."""

from collections.abc import Callable

from bot.engine.characters import keeper_of, name_of, named
from bot.engine.events import CALLER, GMS, Event
from bot.engine.moves import Caution
from bot.engine.names import fold, listing, pick
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import take_speech
from bot.engine.world import World
from bot.rules.debate import events, rolling
from bot.rules.debate.actions import UNROLLED
from bot.rules.debate.features import LASTING, SWITCHED, favours_left, switches_open_to
from bot.rules.debate.moves import Speaking
from bot.rules.debate.state import Participant
from bot.rules.l5r.ambassador import FAVOUR_SUPPORT, FEATURES, LEVEL_ONE
from bot.rules.l5r.describing import tenths
from bot.rules.l5r.holdings import Feature
from bot.rules.l5r.modifiers import SWITCH_LABELS, NamedSheet, Switch, named_sheet
from bot.rules.l5r.outsiders import is_outside
from bot.rules.l5r.techniques import GUARDS
from bot.rules.l5r.traits import trait_named
from bot.rules.l5r.void import void_barred

# The techniques that take no action.
FREE = GUARDS | UNROLLED
# What is shown, and may be typed, for each key that `Use` takes.
NAMES = (
    {feature.value: feature.value for feature in Feature}
    | {key: technique.name for key, technique in FREE.items()}
    | {switch.value: label for switch, label in SWITCH_LABELS.items()}
)
_SPELLINGS = {key: key for key in (*(switch.value for switch in Switch), *FREE)} | {
    "favors": Feature.FAVOURS.value,
    "rumormonger": Feature.RUMOURMONGER.value,
}


def usable(who: NamedSheet, participant: Participant) -> list[str]:
    """The keys that `Use` takes for this character just now."""
    sheet, may_guard = who.sheet, not participant.guard and not void_barred(who)
    held = {
        Feature.FAVOURS.value: favours_left(sheet, participant),
        Feature.SECRETS.value: sheet.feature(Feature.SECRETS) and not participant.secret_told_for,
        Feature.UNSEEN_ALLY.value: sheet.feature(Feature.UNSEEN_ALLY),
        Feature.YOJIMBO.value: sheet.feature(Feature.YOJIMBO),
        **{key: may_guard and guard.known_by(sheet) for key, guard in GUARDS.items()},
    } | {key: technique.known_by(sheet) for key, technique in UNROLLED.items()}
    return [*(name for name, is_held in held.items() if is_held), *switches_open_to(who)]


class Use(Speaking, verb="debate.feature"):
    """A switch is flipped unless `on` says which way. `choice` is an Unseen Ally's feature, or a guard's Trait."""

    name: str = ""
    on: bool | None = None
    choice: str = ""
    target: str = ""
    speech: Prose = ""

    def label(self, world: World) -> str:
        return f"{name_of(world, self.actor)}'s use of {NAMES[self.what]}"

    def caution(self, world: World) -> Caution | None:
        if self.what != Feature.FAVOURS:
            return None
        left = favours_left(named_sheet(world, self.actor).sheet, self._participant(world))
        return Caution(
            f"This spends 1 of the {left} that you have left, for +{FAVOUR_SUPPORT} Support.", "Call in the Favour"
        )

    def summary(self, world: World) -> str:
        return f"use {NAMES[self.what]}"

    @property
    def what(self) -> str:
        if fold(self.name) == "iron will":
            raise Refusal("Iron Will was dropped when the Ambassador's features were converted for Courtly Debate.")
        if self.name in NAMES:
            return self.name
        by_name = {name: key for key, name in NAMES.items()}
        return _SPELLINGS.get(fold(self.name).replace(" ", "")) or pick(self.name, by_name, "feature")

    def options_taken(self) -> tuple[str, ...]:
        """The fields that this feature reads, besides its name."""
        taken: dict[str, tuple[str, ...]] = {
            Feature.FAVOURS: (),
            Feature.SECRETS: ("speech",),
            Feature.UNSEEN_ALLY: ("choice", "target"),
            Feature.YOJIMBO: (),
            **dict.fromkeys(GUARDS, ("choice",)),
            **dict.fromkeys(UNROLLED, ("target",)),
        }
        return taken.get(self.what, ("on",))

    def check(self, world: World) -> None:
        debate, who, what = self.conflict_in(world), named_sheet(world, self.actor), self.what
        if debate.has_begun or what in (Feature.FAVOURS, Feature.SECRETS, Feature.UNSEEN_ALLY, *GUARDS):
            self.between_rounds(world)
        if what not in usable(who, debate.participant(self.actor)):
            raise Refusal(_why_not(who, what))

    def apply(self, world: World) -> None:
        uses: dict[str, Callable[[World, NamedSheet], None]] = {
            Feature.FAVOURS: self._call_favour,
            Feature.SECRETS: self._reveal,
            Feature.UNSEEN_ALLY: self._call_unseen_ally,
            Feature.YOJIMBO: self._show_yojimbo,
            **dict.fromkeys(GUARDS, self._guard),
            **dict.fromkeys(UNROLLED, self._prepare),
        }
        uses.get(self.what, self._switch)(world, named_sheet(world, self.actor))

    def _participant(self, world: World) -> Participant:
        return self.conflict_in(world).participant(self.actor)

    def _confide(self, world: World, event: Event) -> None:
        """A player who acts for themselves reads it in their answer, and needs no DM."""
        world.emit(event, keeper_of(world, self.actor) | GMS if world.sees_gm_secrets else GMS)
        if not world.sees_gm_secrets:
            world.emit(event, CALLER)

    def _someone_else(self, world: World) -> int:
        if not self.target.strip():
            raise Refusal("That needs a person. Name them as the target.")
        target = named(world, self.target).id
        if target == self.actor:
            raise Refusal("That is for someone else. Name another character.")
        return target

    def _switch(self, world: World, who: NamedSheet) -> None:
        participant, what, declaration = self._participant(world), self.what, self.side(world).declaration
        lists = [participant.switches]
        if declaration and declaration.speaker == self.actor:
            lists.append(declaration.switches)
        is_on = not any(what in switches for switches in lists) if self.on is None else self.on
        for switches in lists:
            switches[:] = [switch for switch in switches if switch != what]
        if is_on:
            participant.switches.append(what)
        self._confide(world, events.Switched(who.name, what, is_on, what in LASTING))

    def _gain_support(self, world: World, who: NamedSheet) -> None:
        self.side(world).support += FAVOUR_SUPPORT
        world.emit(events.FavourCalled(who.name, self.side(world).name))

    def _call_favour(self, world: World, who: NamedSheet) -> None:
        self._participant(world).favours_called += 1
        self._gain_support(world, who)

    def _reveal(self, world: World, who: NamedSheet) -> None:
        self._participant(world).secret_told_for = self.side(world).id
        world.emit(events.SecretRevealed(who.name, take_speech(world, self.speech, self.actor)))

    def _show_yojimbo(self, world: World, who: NamedSheet) -> None:
        world.emit(events.YojimboShown(who.name, who.sheet.feature(Feature.YOJIMBO)))

    def _call_unseen_ally(self, world: World, who: NamedSheet) -> None:
        if not self.choice.strip():
            raise Refusal(f"Give the Level One feature that it stands for as the choice: {listing(LEVEL_ONE, 'or')}.")
        feature = pick(self.choice, {feature.value: feature for feature in LEVEL_ONE}, "Level One feature")
        who.sheet.unseen_ally_spent, detail = True, f"it counts as {feature}"
        if feature in SWITCHED:
            self._participant(world).unseen_ally = feature.value
        elif feature is Feature.INFORMANT:
            self._participant(world).unseen_informant = target = self._someone_else(world)
            detail += f" on {name_of(world, target)}"
        elif feature is Feature.FAVOURS:
            self._gain_support(world, who)
        elif grant := FEATURES[feature].grants:
            detail += f", for {tenths(who.sheet.gain(*grant))} {grant[0].title()}"
        self._confide(world, events.Prepared(who.name, Feature.UNSEEN_ALLY.value, detail))

    def _guard(self, world: World, who: NamedSheet) -> None:
        guard = GUARDS[self.what]
        trait = trait_named(self.choice) if self.choice.strip() else guard.best_guard(who.sheet)
        if trait not in guard.guards:
            raise Refusal(f"Choose a Mental Trait: {listing(guard.guards, 'or')}.")
        rolling.take_guard(world, self.conflict_in(world), self.actor, guard, trait)

    def _prepare(self, world: World, who: NamedSheet) -> None:
        target = named_sheet(world, self._someone_else(world))
        UNROLLED[self.what].succeed(who, target, unseen=is_outside(world, world.room, target.sheet.id))
        self._confide(world, events.Prepared(who.name, NAMES[self.what], f"on {target.name}, for the day"))


def _why_not(who: NamedSheet, what: str) -> str:
    feature = next((feature for feature in who.sheet.features if feature == what), None)
    if what in GUARDS and GUARDS[what].known_by(who.sheet):
        return void_barred(who) or f"{who.name} has already chosen their Trait for this round."
    if feature is None:
        return f"{who.name} has nothing on their sheet for “{NAMES[what]}”. /character set adds a feature or a school."
    entry = FEATURES[feature]
    return f"{feature} needs no using: it {entry.always}." if entry.always else f"{who.name} {entry.spent}."
