"""A turn that is put together over several taps."""

from pydantic import BaseModel

from bot.engine.characters import name_of
from bot.engine.moves import Expiry, InConflict
from bot.engine.packing import Packed
from bot.engine.world import World
from bot.rules.debate.actions import Declare
from bot.rules.strife import riders
from bot.rules.strife.actions import Act
from bot.rules.strife.intents import Flag, Intent
from bot.rules.strife.schools import PRESSING
from bot.rules.strife.state import Scene

MOST_RIDERS = 3


class HasDraft(BaseModel):
    """As a base class it puts `draft` first among the fields, so that another base's new fields cannot move it."""

    draft: Intent = Intent()


class ShowDraft(InConflict[Scene], HasDraft, Packed, verb="strife.do"):
    """Shows a draft or, with `riding`, its last rider. With `speaking` it is for a declaration in a debate."""

    expires = Expiry.WITH_TURN

    riding: bool = False
    speaking: bool = False

    def is_current(self, world: World, stamp: int) -> bool:
        """Also current while a roll is unresolved, since the board still shows the roller as up."""
        scene = world.find(Scene, self.conflict)
        is_rolling = scene is not None and any(map(scene.is_rolling, [self.actor] if self.actor else scene.cast()))
        return is_rolling or super().is_current(world, stamp)

    def act(self) -> Act:
        return Act(conflict=self.conflict, actor=self.actor, **dict(self.draft))


class Speak(Declare, HasDraft, Packed, verb="strife.argue"):
    """A declaration whose stance and riders come from a draft."""

    def apply(self, world: World) -> None:
        draft = self.draft
        flags: list[str] = [flag for flag in draft.flags if flag is not Flag.PRESS]
        if Flag.PRESS in draft.flags and self.technique == PRESSING.key:
            flags.append(f"{Flag.PRESS} {name_of(world, draft.target) if draft.target else ''}")
        typed = ", ".join([*(riders.as_typed(world, rider) for rider in draft.riders), *flags])
        Declare.apply(self.but(stance=draft.stance or "", rider=typed), world)
