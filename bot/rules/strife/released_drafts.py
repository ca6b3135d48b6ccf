"""The drafts in the controls that release 0.1.0 posted. Nothing makes these any more."""

from typing import Any

from pydantic import BaseModel

from bot.engine.moves import Expiry, InConflict, Request
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.debate.actions import Declare
from bot.rules.l5r.modifiers import Switch
from bot.rules.l5r.traits import KNOWN_SKILLS, Trait
from bot.rules.strife.drafts import ShowDraft, Speak
from bot.rules.strife.intents import Deed, Flag, GaugeTopic, Intent, Rider, Stance
from bot.rules.strife.lookup import sheet
from bot.rules.strife.state import Scene

_STANCES = (None, *Stance)
_FLAGS = ("free", "effect", "full attack", "press", "soothe", "intimidated", "merciful")
_TECHNIQUES = (
    *("", "yasuki5", "doji4", "doji5", "ikoma4", "yoritomo4", "asako3", "bayushi5", "ide2", "ide3"),
    *("debater", "apologist", "distracter", "defiler", "assessment"),
)


def _decode_maneuver(code: str) -> Rider:
    deed, asks, guess, raises = (int(digit, 36) for digit in code[:4])
    return Rider(
        deed=list(Deed)[deed],
        asks=list(GaugeTopic)[asks],
        guess=_STANCES[guess],
        raises=raises,
        target=int(code[4:], 16),
    )


def _decode_intent(world: World, actor: int, code: str) -> Intent:
    """A code holds, between dots: stance, technique, Void Point and skill; TN; flags and switches; each maneuver."""
    try:
        head, tn, bits, *maneuvers = code.split(".")
        first, *riders = map(_decode_maneuver, maneuvers)
        marked = [mark for place, mark in enumerate((*map(Flag, _FLAGS), *Switch)) if int(bits, 16) >> place & 1]
        return Intent(
            **first.model_dump(),
            stance=_STANCES[int(head[0], 36)],
            technique=_TECHNIQUES[int(head[1], 36)],
            void=head[2] == "1",
            skill=["", *Trait, *KNOWN_SKILLS, *sheet(world, actor).skills][int(head[3:], 16)],
            tn=int(tn, 16) or None,
            flags=tuple(mark for mark in marked if isinstance(mark, Flag)),
            switches=tuple(mark for mark in marked if isinstance(mark, Switch)),
            riders=tuple(riders),
        )
    except (ValueError, IndexError):
        raise Refusal("That control no longer works. /hand shows your current ones.") from None


class Coded(BaseModel):
    code: str = ""


class CodedDraft(InConflict[Scene]):
    """A request from an old control. It resolves to the current request for the same thing."""

    expires = Expiry.WITH_TURN

    code: str = ""

    def modernise(self, shown: ShowDraft) -> Request:
        raise NotImplementedError

    def resolved(self, world: World) -> Any:
        own = super().resolved(world)
        draft = _decode_intent(world, own.actor, own.code)
        return self.modernise(ShowDraft(conflict=own.conflict, actor=own.actor, draft=draft))


class ShowCodedDraft(CodedDraft, verb="strife.draft"):
    riding: bool = False
    speaking: bool = False

    def modernise(self, shown: ShowDraft) -> Request:
        return shown.but(riding=self.riding, speaking=self.speaking)


class MakeCodedDraft(CodedDraft, verb="strife.go"):
    question: Prose = ""
    speech: Prose = ""

    def modernise(self, shown: ShowDraft) -> Request:
        return shown.act().but(question=self.question, speech=self.speech)


class SpeakCodedDraft(Declare, Coded, verb="strife.speak"):
    def resolved(self, world: World) -> Any:
        own = super().resolved(world)
        declared = {name: getattr(own, name) for name in Declare.model_fields}
        return Speak(draft=_decode_intent(world, own.actor, own.code), **declared)
