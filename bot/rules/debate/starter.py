"""Opening a debate from /play."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.engine import conflicts, limits
from bot.engine.scenarios.starter import Starter, Team
from bot.engine.world import World
from bot.rules.debate import lobby, membership
from bot.rules.debate.state import Debate


class DebateStarter(Starter):
    """A scene's `options` may give a side compulsory Raises, as `"Crane raises" = 1`."""

    game = "l5r"
    number_options = ".+ raises"
    asks = ("What is the court debating?", "Who hosts Winter Court?")
    coaching: ClassVar[Mapping[str, str]] = {
        "declare": "Press Declare, and choose how to argue. Both sides choose in secret, and then both roll at once.",
        "offer": "A faction offers to give up on terms. Accept to end it there, Counter with your own, or Refuse.",
        "react": "Your training lets you change this roll. Use it now, or save it for a later round.",
        "keep": "Choose which dice count. A higher total does more damage, but each Stress Die kept adds Strife.",
    }

    def start(self, world: World, topic: str, teams: Sequence[Team], options: Mapping[str, int | str]) -> None:
        debate = conflicts.create(world, Debate(subject=limits.line(topic, "A topic")))
        for team in teams:
            faction = lobby.found(debate, team.name, team.aim or "The court sides with " + team.name)
            faction.raises = int(options.get(f"{team.name} raises", 0))
            membership.enlist(world, debate, faction, team.characters)
        lobby.begin(world, debate)
