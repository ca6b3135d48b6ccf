"""How /play starts a debate."""

from collections.abc import Mapping, Sequence

from bot.engine import conflicts
from bot.engine.scenarios.starter import Starter, Team
from bot.engine.world import World
from bot.rules.parley import arguments, lobby, membership
from bot.rules.parley.checks import Action
from bot.rules.parley.sheet import MutantSheet
from bot.rules.parley.state import Parley


def _argument_for(world: World, parley: Parley, aim: str) -> int:
    return (arguments.by_wording(parley, aim) or arguments.create(world, parley, aim)).number


class ParleyStarter(Starter[Parley]):
    """Each side's aim becomes an argument. The NPCs' own leanings decide who speaks for it."""

    conflict = Parley
    game = MutantSheet.game
    asks = ("What is to be decided?", "Who keeps the harbour?")
    has_sides = False
    needs_npc = True
    coaching = {  # noqa: RUF012
        "act": "Press Propose to speak for your argument. Each NPC has words that move them, so write a speech. "
        "Once the board gives your argument the 👑, press Close debate to call the vote.",
        "close vote": "Someone wants the final vote now. Press End it if the 👑 is yours, and Go on if you need "
        "more time.",
        "recess vote": "A break changes nothing but gives time to talk in private. Vote as you like.",
        "final vote": "You have a vote, like each NPC. Choose the argument that you want to win.",
        "count": "The higher your roll, the harder it is to keep the debate open. Press Count the votes, or first "
        "spend a hero point to roll again.",
    }

    def options_of(self, world: World, parley: Parley) -> dict[str, int | str]:
        return {f"argument {each.number}": each.statement for each in parley.arguments}

    def start(self, world: World, topic: str, teams: Sequence[Team], options: Mapping[str, int | str]) -> None:
        start = lobby.Start(topic=topic)
        parley = conflicts.create(world, start.build(world))
        with world.within(parley.id):
            start.open(world, parley)
            membership.enter(world, parley, [character for team in teams for character in team.characters])
            for key, statement in options.items():
                if key.startswith("argument ") and isinstance(statement, str):
                    _argument_for(world, parley, statement)
            aims = [(team, _argument_for(world, parley, team.aim)) for team in teams if team.aim]
            for team, own in aims:
                # These are what each character's forms open with.
                usual = {Action.PROPOSE: own, Action.REFUTE: next((other for _, other in aims if other != own), 0)}
                for character in team.characters:
                    parley.participant(character.id).last_arguments |= usual
            lobby.begin(world, parley)
