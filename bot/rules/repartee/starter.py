"""Starting a repartee from /play, with nothing typed."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.engine import limits
from bot.engine.characters import is_npc
from bot.engine.conflicts import conflicts_with, create
from bot.engine.moves import make
from bot.engine.names import fold
from bot.engine.scenarios.roles import ScenarioRole
from bot.engine.scenarios.starter import Starter, Team
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.repartee import hands
from bot.rules.repartee.events import Opened
from bot.rules.repartee.lobby import LayOpening, bring_in, new_repartee, opening_cards
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee


def _deal(world: World, holder: int) -> None:
    """Replace a hand whose characters are all idle roles from prepared scenes. Only top up a campaign's hand."""
    characters = (id_ for id_ in world.ids(VersaillesSheet) if hands.holder_of(world, id_) == holder)
    if all(world.find(ScenarioRole, id_) and not conflicts_with(world, id_) for id_ in characters):
        hands.deal_anew(world, holder)
    else:
        hands.fill(world, holder)


class ReparteeStarter(Starter[Repartee]):
    """The team whose aim is the topic Instigates, or else the first. A player chooses their own opening card."""

    conflict = Repartee
    game = VersaillesSheet.game
    character_options = ("aim",)
    asks = ("What would the party have them believe?", "The new canal is worth its cost")
    deals_cards = True
    coaching: ClassVar[Mapping[str, str]] = {
        "open": "Your card will stand for your side. The higher it is, the harder to beat or replace.",
        "act": "Press Play a card. One with a ✓ helps your side, and one with a 👑 puts it ahead. If you are "
        "behind, do not wait: a round in which no card changes is the last.",
    }

    def is_made_up(self, world: World, repartee: Repartee, words: str) -> bool:
        """True of all but the topic: a side has no name, so its team's name only quotes the side's words."""
        return words != repartee.topic()

    def options_of(self, world: World, repartee: Repartee) -> dict[str, int | str]:
        sides = {id_: repartee.side_of(id_) for id_ in repartee.cast()}
        return {f"aim {id_}": side.text if side else repartee.participant(id_).aim for id_, side in sides.items()}

    def start(self, world: World, topic: str, teams: Sequence[Team], options: Mapping[str, int | str]) -> None:
        proposing = next((team for team in teams if fold(team.aim) == fold(topic)), teams[0])
        cast, opener = [each for team in teams for each in team.characters], proposing.characters[0].id
        for holder in dict.fromkeys(hands.holder_of(world, character.id) for character in cast):
            _deal(world, holder)
        opening_cards(world, hands.holder_of(world, opener))
        repartee = new_repartee([opener])
        repartee.subject = limits.line(topic, "A topic")
        with world.within(create(world, repartee).id):
            world.emit(Opened(repartee.subject))
            hands.fill(world, GM)
            bring_in(world, repartee, [character for character in cast if character.id != opener])
        for team in teams:
            for character in team.characters:
                saved = options.get(f"aim {character.id}")
                aim = saved if isinstance(saved, str) else topic if team is proposing else team.aim
                repartee.participant(character.id).aim = aim
        if is_npc(world, opener):
            make(world, LayOpening(conflict=repartee.id, actor=opener, aloud=True))
