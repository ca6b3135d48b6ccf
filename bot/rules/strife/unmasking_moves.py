"""The moves of Unmasking: choosing to, answering an Expose, and asking to escalate instead of leaving."""

from enum import StrEnum

from bot.engine.characters import is_npc, name_of
from bot.engine.moves import Expiry, Move, Play, Ruling
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import leave_unsaid, take_speech
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.rules.l5r.modifiers import AsSamurai, named_sheet
from bot.rules.l5r.sheet_parts import Standing
from bot.rules.strife import after_action, debate_sync, turns, unmasking
from bot.rules.strife.dice import bookkeeping
from bot.rules.strife.duel.events import Challenged
from bot.rules.strife.events import EscalationRequested, UnmaskingForgiven, UnmaskingNarrated
from bot.rules.strife.lookup import scene_here
from bot.rules.strife.schools import BARDS_PASSION
from bot.rules.strife.sheet_changes import change_standing, keeper_and_gms
from bot.rules.strife.state import Outburst, Participant, Scene


class UnmaskWay(StrEnum):
    """The last two are an Ikoma Bard's. `BARD` costs nothing, and `ROUSING` costs only every Void Point."""

    PLAIN = "plain"
    ESCALATE = "escalate"
    BARD = "bard"
    ROUSING = "rousing"


class Unmask(Play[Scene], verb="strife.unmask"):
    """Unmask by choice or, after an Expose, answer it: narrate it, and choose whether to stay."""

    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s Unmasking"

    way: UnmaskWay = UnmaskWay.PLAIN
    speech: Prose = ""
    # Set on a button that answers an Expose. It must not become a fresh Unmasking if the Expose is undone or lapses.
    is_answer: bool = False

    def is_current(self, world: World, stamp: int) -> bool:
        scene = world.find(Scene, self.conflict)
        participant = scene and scene.find(self.actor)
        if self.is_answer and not (participant and self.outburst_to_answer(world)):
            return False
        outburst = participant.outburst if participant else None
        return super().is_current(world, stamp) and not (outburst and stamp < outburst.serial)

    def summary(self, world: World) -> str:
        return {
            UnmaskWay.PLAIN: "Unmask",
            UnmaskWay.ESCALATE: "Unmask, and escalate to a duel",
            UnmaskWay.BARD: "Unmask as a bard, at no cost",
            UnmaskWay.ROUSING: "Unmask as a bard, spending every Void Point",
        }[self.way]

    def outburst_to_answer(self, world: World) -> Outburst | None:
        scene = self.conflict_in(world)
        return scene.open_outburst(scene.participant(self.actor))

    def check(self, world: World) -> None:
        scene, who = self.conflict_in(world), named_sheet(world, self.actor)
        participant = scene.participant(self.actor)
        if outburst := self.outburst_to_answer(world):
            turns.check_not_awaiting_gm(world, participant)
            if self.way is UnmaskWay.PLAIN and outburst.is_narrated and participant.plea is None:
                raise Refusal(f"{who.name} has already Unmasked, and that has been narrated.")
        else:
            turns.check_in_play(world, scene, participant)
            if participant.has_acted and scene.last_to_act != self.actor and not scene.challenge:
                raise Refusal(f"Unmasking comes at the start or end of one's own turn. {who.name}'s next will do.")
        if self.way in (UnmaskWay.BARD, UnmaskWay.ROUSING):
            BARDS_PASSION.check(who)
        if self.way is UnmaskWay.ESCALATE:
            if not scene.tracks_heat or scene.is_combat or participant.side is None:
                raise Refusal("Only someone on a side, at a court where Heat is tracked, can escalate. Unmask plainly.")
            if scene.challenge:
                raise Refusal("A duel has already been called, so there is nothing left to escalate to.")
            if participant.plea is not None:
                raise Refusal(f"The GM has yet to rule on {who.name}'s last request to escalate.")

    def apply(self, world: World) -> None:
        scene, speech = self.conflict_in(world), take_speech(world, self.speech, self.actor)
        participant, name = scene.participant(self.actor), name_of(world, self.actor)
        is_free = self.way in (UnmaskWay.BARD, UnmaskWay.ROUSING)
        if outburst := self.outburst_to_answer(world):
            # A new answer takes the place of any request to escalate.
            participant.plea = None
            if speech or (self.way is UnmaskWay.PLAIN and not outburst.is_narrated):
                outburst.is_narrated = True
                world.emit(UnmaskingNarrated(name, speech))
            if is_free:
                _refund_unmasking(world, scene, participant, outburst)
            speech = ""
        elif self.way is not UnmaskWay.ESCALATE:
            unmasking.unmask(world, scene, participant, speech, is_free=is_free)
        if is_free:
            BARDS_PASSION.pay(named_sheet(world, self.actor))
        if self.way is UnmaskWay.ROUSING:
            unmasking.spend_void_on_opponents(world, scene, participant)
        if self.way is UnmaskWay.ESCALATE:
            participant.plea = speech
            # Where every GM is playing a character, nobody is there to rule on it.
            if is_npc(world, self.actor) or world.table.all_gms_practise:
                _escalate(world, scene, participant)
            else:
                world.emit(EscalationRequested(name), keeper_and_gms(world, self.actor))
        after_action.follow_up(world)


def _refund_unmasking(world: World, scene: Scene, participant: Participant, outburst: Outburst) -> None:
    world.emit(UnmaskingForgiven(name_of(world, participant.character)))
    returned: dict[Standing, int] = {"honor": outburst.honor, "glory": outburst.glory}
    change_standing(world, participant.character, BARDS_PASSION.name, returned)
    participant.has_left = participant.has_opening = outburst.is_forced = False
    debate_sync.rejoin(world, scene, participant.character)


def _escalate(world: World, scene: Scene, participant: Participant) -> None:
    if participant.has_left and participant.outburst:
        participant.has_left = participant.outburst.is_forced = False
        participant.plea, scene.is_challenged = None, True
        debate_sync.rejoin(world, scene, participant.character)
    else:
        unmasking.unmask(world, scene, participant, participant.plea or "", stays=True)
    world.emit(Challenged(name_of(world, participant.character)))


class RulePlea(Ruling[Scene], verb="strife.plea"):
    """The GM's ruling on `actor`'s request to escalate. If refused, one who has not yet Unmasked is unchanged."""

    undo_label = "the GM's ruling on an escalation"

    agreed: bool = True

    def check(self, world: World) -> None:
        participant = self.conflict_in(world).find(self.actor)
        if participant is None or participant.plea is None:
            raise Refusal("That request has been settled. /gm panel shows what is waiting.")

    def apply(self, world: World) -> None:
        scene = self.conflict_in(world)
        participant = scene.participant(self.actor)
        if self.agreed:
            _escalate(world, scene, participant)
        else:
            refused = EscalationRequested(name_of(world, self.actor), is_refused=True)
            world.emit(refused, keeper_and_gms(world, self.actor))
            leave_unsaid(world, self.actor, participant.plea)
            participant.plea = None
            _excuse_lateness(world, scene, self.actor)
        after_action.follow_up(world)


def _excuse_lateness(world: World, scene: Scene, character: int) -> None:
    """Excuse the time spent waiting for the GM. Reopening their decision would ping them in front of the table."""
    waiting = world.get(Waiting, scene.id)
    if waiting.awaits(character):
        turn = waiting.turns[character].model_copy(update={"is_excused": True})
        world.put(waiting.but(turns=waiting.turns | {character: turn}))


class UnmaskAlone(AsSamurai, Move, verb="strife.outburst"):
    """Outside a scene: at a court whose host has that Status rank or, with none, in combat."""

    undo_label = "{actor}'s Unmasking"

    way: UnmaskWay = UnmaskWay.PLAIN
    host_status: int | None = None
    in_combat: bool = False
    speech: Prose = ""

    def check(self, world: World) -> None:
        who = named_sheet(world, self.actor)
        bookkeeping.check_no_dice_out(world, None, self.actor)
        if scene_here(world, self.actor):
            raise Refusal(f"{who.name} is in a scene now. Use /strife unmask again.")
        if self.way in (UnmaskWay.ESCALATE, UnmaskWay.ROUSING):
            raise Refusal("That needs opponents, and so a scene. The GM begins one with /strife start.")
        if self.way is UnmaskWay.BARD:
            BARDS_PASSION.check(who)
        elif self.in_combat == (self.host_status is not None):
            raise Refusal(
                f"{who.name} is in no scene, so say where this happens: at court with host_status, or combat:True."
            )

    def apply(self, world: World) -> None:
        price, is_free = unmasking.cost(self.host_status or 0, in_combat=self.in_combat), self.way is UnmaskWay.BARD
        if is_free:
            BARDS_PASSION.pay(named_sheet(world, self.actor))
        unmasking.clear_strife_and_pay(
            world,
            self.actor,
            (0, 0) if is_free else price,
            take_speech(world, self.speech, self.actor),
            leaves=not (is_free or self.in_combat),
            has_opening=self.in_combat and not is_free,
        )
        after_action.follow_up(world)
