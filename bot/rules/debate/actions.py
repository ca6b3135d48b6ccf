"""Declaring a faction's action, which stays sealed until the round resolves."""

from typing import Any, Self

from pydantic import model_validator

from bot.engine.characters import Character, is_npc, keeper_of, name_of, owner_of
from bot.engine.events import CALLER, GMS
from bot.engine.moves import Caution
from bot.engine.names import pick
from bot.engine.packing import Packed
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import hand_back, take_speech
from bot.engine.world import World
from bot.rules.debate import aiming, ending, events, planning, released, rolling, rounds
from bot.rules.debate.action_table import ROLLED_TECHNIQUES
from bot.rules.debate.base_requests import MemberMove
from bot.rules.debate.features import available_switches
from bot.rules.debate.host import host_of
from bot.rules.debate.membership import faction_named
from bot.rules.debate.state import LEAST_TN, MOST_TN, Action, Debate, Declaration, Faction
from bot.rules.l5r.modifiers import NamedSheet, Switch, named_sheet

# The value of "Spend a Void Point" in a form's menu of options, where every other value is a switch.
VOID = "void"


def checked_tn(tn: int) -> int:
    if not LEAST_TN <= tn <= MOST_TN:
        raise Refusal(f"A TN can be from {LEAST_TN} to {MOST_TN}.")
    return tn


def switch_named(who: NamedSheet, typed: str) -> str:
    labels = available_switches(who)
    options = {name: name for name in labels} | {labels[switch]: switch.value for switch in Switch if switch in labels}
    return typed if typed in labels else pick(typed, options, f"switch for {who.name}")


def awaited_members(world: World, faction: Faction) -> list[int]:
    """The faction's players who have not been skipped or, in a faction of NPCs, whoever spoke last."""
    players = [member for member in faction.members if not is_npc(world, member)]
    if players:
        return [member for member in players if member not in faction.silent] or players
    return [id_ for id_ in (faction.last_speaker, faction.lead, *faction.members) if id_ in faction.members][:1]


def is_callers_own(world: World, declaration: Declaration) -> bool:
    """Whether the caller alone plays the speaker. With several GMs, another may have chosen an NPC's action."""
    owner = owner_of(world, declaration.speaker)
    return (list(world.table.gms) if owner is None else [owner]) == [world.user]


def seal(
    world: World, debate: Debate, side: Faction, declaration: Declaration, stance: str = "", *, quietly: bool = False
) -> None:
    """Store the faction's declaration, hand back any speech that it replaces, and roll the round if it is the last."""
    earlier, round_ = side.declaration, debate.round
    # The GM's TN lasts until the action changes, and its speech and riders are no part of that.
    apart = {"speech": "", "rider": "", "tn": None}
    if earlier and earlier.model_copy(update=apart) == declaration.model_copy(update=apart):
        declaration.tn = earlier.tn if declaration.tn is None else declaration.tn
    # A withdrawn declaration waits in `last` with its speech. A pass leaves that speech there.
    withdrawn = None if declaration.action is Action.PASS else debate.participant(declaration.speaker).last
    for replaced in filter(None, (earlier, withdrawn)):
        is_own = is_callers_own(world, replaced) and declaration.speaker not in world.unattended
        hand_back(world, replaced.speech, declaration.speech, CALLER if is_own else keeper_of(world, replaced.speaker))
        replaced.speech = ""
    side.declaration, side.declared_at = declaration, world.serial
    host_of(debate).declared(world, debate, declaration, stance)
    # The host may have withdrawn the declaration, or closed the round already.
    if side.declaration is not declaration:
        return
    if debate.is_between_rounds:
        # Checked after the host's turn, since a stance can change what is possible.
        planning.checked_throws(world, debate, side, declaration)
        rounds.proceed(world, debate)
    if quietly or debate.round != round_ or not ending.is_running(world, debate):
        return
    # Final dice have just been announced to the table, which makes `Declared` needless.
    if earlier is None and not (debate.contests and rolling.dice_are_final(debate)):
        world.emit(events.Declared())
    if side.declaration and debate.is_between_rounds:
        declared = planning.named_declaration(world, debate, side, declaration)
        if earlier and earlier.speaker in side.members and not is_callers_own(world, earlier):
            told = events.DeclarationReplaced(name_of(world, earlier.speaker), declared)
            world.emit(told, keeper_of(world, earlier.speaker))
        if planning.lacks_tn(declaration) and not planning.lacks_tn(earlier):
            world.emit(events.TnWanted(debate.id, side.id, side.name), GMS)


def _replacement_warning(world: World, sealed: Declaration) -> str:
    what = "action and speech" if sealed.speech else "action"
    return f"This replaces the {what} that {name_of(world, sealed.speaker)} has sealed."


class TakeTurn(MemberMove):
    undo_label = "{actor}'s declaration"

    def check(self, world: World) -> None:
        debate = self.between_rounds(world)
        self.side(world)
        host_of(debate).check_turn(world, debate, self.actor)

    def sealed_by_another(self, world: World) -> Declaration | None:
        """The faction's declaration, if anyone but the caller could have sealed it."""
        sealed = self.side(world).declaration
        return sealed if sealed and not is_callers_own(world, sealed) else None

    def caution(self, world: World) -> Caution | None:
        sealed = self.side(world).declaration
        if sealed is None or self.sealed_by_another(world) or (sealed.speaker == self.actor and not sealed.speech):
            return None
        return Caution(_replacement_warning(world, sealed), "Replace it")

    def ask_before_replacing(self, world: World) -> None:
        """Refuse to replace another person's action unconfirmed. `caution` would miss a command or a form."""
        if sealed := self.sealed_by_another(world):
            # The button is left out if the speech is too long for it, so the text gives other ways.
            how = "To go ahead, declare it again from /hand, or add replace:true to the command."
            raise Refusal(f"{_replacement_warning(world, sealed)} {how}", [("Replace it", self.but(replace=True))])

    def has_declared_since(self, world: World, stamp: int) -> bool:
        """Whether the faction has sealed an action since that stamp, which the control cannot agree to replace."""
        debate = world.find(Debate, self.conflict)
        side = debate.faction_of(self.actor) if debate else None
        return side is not None and stamp < side.declared_at

    def _choose_reading(self, world: World, readings: list[Self]) -> Self:
        """Prefer a character whose faction has yet to declare, since a hosted debate has no prompts to go by."""
        due = [reading for reading in readings if not reading.side(world).declaration and reading.allowed(world)]
        return super()._choose_reading(world, due or readings)


class Declare(TakeTurn, Packed, verb="debate.declare"):
    """A control aims with `faction` and `person`, and a command with `target` and `against`."""

    action: Action = Action.PASS
    faction: int = 0
    person: int = 0
    technique: str = ""
    target: str = ""
    against: str = ""
    raises: int = 0
    void: bool = False
    skill: Prose = ""
    trait: str = ""
    emphasis: str = ""
    options: tuple[str, ...] = ()
    speech: Prose = ""
    tn: int | None = None
    stance: str = ""
    rider: str = ""
    replace: bool = False
    # From a form that opened on the sealed action. Whatever the form has no room for stays as it was sealed.
    revises: bool = False

    @model_validator(mode="before")
    @classmethod
    def _read_released(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return released.declaration(fields)

    def is_current(self, world: World, stamp: int) -> bool:
        return super().is_current(world, stamp) and not (self.replace and self.has_declared_since(world, stamp))

    def check(self, world: World) -> None:
        super().check(world)
        if self.action is Action.TECHNIQUE:
            aiming.technique_named(named_sheet(world, self.actor), self.technique)
        elif self.technique:
            raise Refusal("A technique takes the place of an action. Declare it with action:technique.")

    def apply(self, world: World) -> None:
        declaration = self.declaration(world)
        if not self.replace:
            self.ask_before_replacing(world)
        declaration.speech = take_speech(world, self.speech, self.actor)
        seal(world, self.conflict_in(world), self.side(world), declaration, self.stance)

    def declaration(self, world: World) -> Declaration:
        """Build this move's declaration, without its speech, and store nothing."""
        declaration = Declaration(speaker=self.actor, action=self.action, rider=self.rider)
        if self.action is Action.PASS:
            return declaration
        speaker = named_sheet(world, self.actor)
        if self.action is Action.TECHNIQUE:
            declaration.technique = aiming.technique_named(speaker, self.technique).key
        aiming.choose_dice(speaker, declaration, self.skill, self.trait, self.emphasis)
        if sealed := self._revised(world):
            if self.action is not Action.CUSTOM:
                declaration.trait = declaration.trait if self.trait else sealed.trait
            elif declaration.skill == sealed.skill:
                declaration.emphasis = sealed.emphasis
        declaration.switches = sorted({switch_named(speaker, option) for option in self.options if option != VOID})
        declaration.raises, declaration.void = self.raises, self.void or VOID in self.options
        self._aim(world, declaration)
        if self.tn is not None:
            if not world.is_gm:
                raise Refusal("Only the GM sets a TN. Leave it out.")
            planning.check_has_tn(declaration)
            declaration.tn = checked_tn(self.tn)
        return declaration

    def _revised(self, world: World) -> Declaration | None:
        sealed = self.side(world).declaration if self.revises else None
        meant = (self.actor, self.action, self.technique)
        return sealed if sealed and (sealed.speaker, sealed.action, sealed.technique) == meant else None

    def summary(self, world: World) -> str:
        debate = self.conflict_in(world)
        what = ROLLED_TECHNIQUES[self.technique].name if self.technique in ROLLED_TECHNIQUES else self.action
        against = debate.faction(self.faction).name if self.faction and len(debate.remaining) > 2 else self.against
        if self.person:
            against = name_of(world, self.person)
        parts = (
            f"declare {what} against {against}" if against else f"declare {what}",
            f"in {self.stance.title()}" if self.stance else "",
            "with a Void Point" if self.void else "",
            f"then {self.rider}" if self.rider else "",
        )
        return ", ".join(filter(None, parts))

    def is_possible(self, world: World) -> bool:
        try:
            planning.checked_throws(world, self.conflict_in(world), self.side(world), self.declaration(world))
        except Refusal:
            return False
        return True

    def _aim(self, world: World, declaration: Declaration) -> None:
        debate = self.conflict_in(world)
        if self.person and self.person not in debate.cast():
            raise Refusal("That person has left the debate. Choose another target.")
        declaration.against, declaration.person = self.faction, self.person
        if self.target.strip():
            aiming.read_target(world, debate, declaration, self.target)
            # If a form names an outsider, the damage goes to the faction of the person chosen in its menu.
            if (chosen := debate.faction_of(self.person)) and not debate.faction_of(declaration.person):
                declaration.against = chosen.id
        if self.against.strip():
            against = faction_named(debate, self.against).id
            if declaration.against not in (0, against):
                raise Refusal("An action is aimed at one faction. Name it with target: or against:, and not both.")
            declaration.against = against
        if (sealed := self._revised(world)) and declaration.person == sealed.person:
            declaration.against = declaration.against or sealed.against
        try:
            aiming.aim(world, debate, self.side(world), declaration)
        except aiming.AmbiguousTarget as ambiguous:
            offers = [(rival.name, self.but(faction=rival.id)) for rival in debate.rivals(self.side(world))]
            raise Refusal(str(ambiguous), offers) from None
        if self.target.strip() and not (declaration.person or declaration.against):
            press = " To press someone, name them in rider:, as in “press Goro”." if debate.host else ""
            raise Refusal(f"That technique is aimed at nobody. Leave out target:.{press}")


def repeated_declaration(world: World, debate: Debate, side: Faction, speaker: int) -> Declaration:
    """A copy of the speaker's last action. If its target is out, it is aimed at the one rival left."""
    last = debate.participant(speaker).last
    if last is None:
        raise Refusal(f"{name_of(world, speaker)} has no earlier action to repeat. Declare one.")
    # Undo or redo can bring back an action whose target has since been deleted.
    if last.person and world.find(Character, last.person) is None:
        raise Refusal(f"The target of {name_of(world, speaker)}'s last action has gone. Declare another.")
    declaration = last.model_copy(update={"switches": list(last.switches)})
    if declaration.against and debate.faction(declaration.against).is_out:
        declaration.against = declaration.person = 0
    elif declaration.action is Action.OUTMANEUVER and declaration.person not in debate.faction(last.against).members:
        declaration.person = 0
    aiming.aim(world, debate, side, declaration)
    has_new_target = (declaration.against, declaration.person) != (last.against, last.person)
    if has_new_target and declaration.action is not Action.CUSTOM:
        declaration.tn = None
    planning.checked_throws(world, debate, side, declaration)
    return declaration


class Repeat(TakeTurn, verb="debate.again"):
    replace: bool = False

    def is_current(self, world: World, stamp: int) -> bool:
        return super().is_current(world, stamp) and not (self.replace and self.has_declared_since(world, stamp))

    def check(self, world: World) -> None:
        super().check(world)
        repeated_declaration(world, self.conflict_in(world), self.side(world), self.actor)

    def apply(self, world: World) -> None:
        debate, side = self.conflict_in(world), self.side(world)
        if not self.replace:
            self.ask_before_replacing(world)
        declaration = repeated_declaration(world, debate, side, self.actor)
        declaration.speech = take_speech(world, "", self.actor) or declaration.speech
        seal(world, debate, side, declaration)


class Abstain(TakeTurn, verb="debate.abstain"):
    """An absent member leaves the action to the others. With nobody else awaited, the faction passes."""

    def check(self, world: World) -> None:
        super().check(world)
        if self.side(world).declaration:
            raise Refusal(f"{self.side(world).name} has already declared.")

    def apply(self, world: World) -> None:
        side = self.side(world)
        if set(awaited_members(world, side)) <= {self.actor, *side.silent}:
            passing = Declaration(speaker=self.actor, action=Action.PASS)
            seal(world, self.conflict_in(world), side, passing, quietly=True)
        else:
            side.silent.append(self.actor)
