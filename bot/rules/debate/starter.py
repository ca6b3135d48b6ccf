"""Opening a debate from /play."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.engine import conflicts
from bot.engine.scenarios.starter import Starter, Team
from bot.engine.world import World
from bot.rules.debate import lobby, membership
from bot.rules.debate.state import Debate


class DebateStarter(Starter[Debate]):
    """A scene's `options` may give a side compulsory Raises, as `"Crane raises" = 1`."""

    conflict = Debate
    game = "l5r"
    character_options = ("intent", "raises")
    number_options = r".+ raises|raises( \d+)?"
    asks = ("What is the court debating?", "Who hosts Winter Court?")
    coaching: ClassVar[Mapping[str, str]] = {
        "declare": "Press Declare, and choose how to argue. Both sides choose in secret, and then both roll at once.",
        "offer": "A faction offers to give up on terms. Accept to end it there, Counter with your own, or Refuse.",
        "react": "Your training lets you change this roll. Use it now, or save it for a later round.",
        "keep": "Choose which dice count. A higher total does more damage, but each Stress Die kept adds Strife.",
    }

    def options_of(self, world: World, debate: Debate) -> dict[str, int | str]:
        """A faction's intent and Raises are saved under each member, so that they survive the loss of any one."""
        options = dict[str, int | str]()
        for faction in debate.remaining:
            for member in faction.members:
                options |= {f"intent {member}": faction.intent, f"raises {member}": faction.raises}
        return options

    def start(self, world: World, topic: str, teams: Sequence[Team], options: Mapping[str, int | str]) -> None:
        debate = conflicts.create(world, lobby.Start(topic=topic).build(world))
        for number, team in enumerate(teams, 1):
            member, name = team.characters[0].id, team.name or f"Side {number}"
            intent = team.aim or options.get(f"intent {member}") or "The court sides with " + name
            faction = lobby.found_faction(debate, name, intent if isinstance(intent, str) else str(intent))
            faction.raises = int(options.get(f"{name} raises") or options.get(f"raises {member}", 0))
            membership.enlist(world, debate, faction, team.characters)
        lobby.begin(world, debate)
