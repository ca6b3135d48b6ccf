"""What the members who do not take their faction's action can do: speak without a roll, and Assist."""

from bot.engine import limits
from bot.engine.characters import name_of
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import take_speech
from bot.engine.world import World
from bot.rules.debate import events, planning
from bot.rules.debate.base_requests import MemberMove
from bot.rules.debate.state import DebateSettings


class Speak(MemberMove, verb="debate.speak"):
    undo_label = "{actor}'s speech"

    speech: Prose = ""

    def is_current(self, world: World, stamp: int) -> bool:
        """Never stale, so that a speech that took a while to write can still be said in the next round."""
        return True

    def check(self, world: World) -> None:
        self.side(world)

    def apply(self, world: World) -> None:
        speech = limits.passage(take_speech(world, self.speech, self.actor), required=True)
        world.emit(events.Spoke(name_of(world, self.actor), speech))


class Assist(MemberMove, verb="debate.assist"):
    """Start or stop assisting. The choice lasts until it is changed, so that no round waits for it."""

    undo_label = "{actor}'s assistance"

    on: bool = True

    def check(self, world: World) -> None:
        debate = self.between_rounds(world)
        if debate.host:
            raise Refusal("In a Strife scene, Assist is a turn of its own. Use /strife assist.")
        if not world.ensure(DebateSettings).debate_assists:
            raise Refusal("This table debates without Assists. The GM can turn on debate_assists in /table settings.")
        if len(self.side(world).members) < 2:
            raise Refusal(f"Nobody else speaks for {self.side(world).name}, so there is nobody to Assist.")
        if planning.is_assisting(world, debate, self.side(world), self.actor) == self.on:
            raise Refusal(f"{name_of(world, self.actor)} is {'already' if self.on else 'not'} assisting.")

    def apply(self, world: World) -> None:
        self.conflict_in(world).participant(self.actor).assists = self.on
        world.emit(events.Assisting(name_of(world, self.actor), self.side(world).name, self.on))
