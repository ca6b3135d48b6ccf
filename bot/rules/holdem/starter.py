"""How /play starts a hand."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.engine import conflicts
from bot.engine.characters import is_npc
from bot.engine.scenarios.starter import Starter, Team
from bot.engine.world import World
from bot.rules.holdem.lobby import Start, sit_in
from bot.rules.holdem.ratings import rated_entrant
from bot.rules.holdem.sheet import WarringSheet
from bot.rules.holdem.state import Hand, Phase
from bot.rules.holdem.turns import begin_round


class HoldemStarter(Starter[Hand]):
    conflict = Hand
    game = WarringSheet.game
    character_options = ("rating",)
    number_options = r"damage|rating( \d+)?"
    asks = ("What does the loser suffer?", "Who backs down?")
    has_sides = False
    deals_cards = True
    coaching: ClassVar[Mapping[str, str]] = {
        Phase.BETTING: "My hand shows your cards. More come with each card on the table, until you hold as many as "
        "your Rating. Press See to stay in for the next, or Raise if yours look strong.",
        Phase.ANSWERING: "Someone has ended the betting. See to stay in at the raised stakes, or Fold and suffer only "
        "the ones that you had accepted.",
        Phase.LAST_EXCHANGES: "This is your last chance to improve. Press Exchange and choose the cards marked spare, "
        "or Stand if you like your hand.",
    }

    def options_of(self, world: World, hand: Hand) -> dict[str, int | str]:
        """A player's Warring States character brings their best trait as it is then. Others keep their Rating."""
        ratings = {
            f"rating {each.character}": each.rating
            for each in hand.participants
            if is_npc(world, each.character) or not world.find(WarringSheet, each.character)
        }
        return {"damage": hand.ladder[0].damage, "raises": "\n".join(hand.written_stakes), **ratings}

    def start(self, world: World, topic: str, teams: Sequence[Team], options: Mapping[str, int | str]) -> None:
        start = Start(stakes=topic, damage=int(options["damage"]) if "damage" in options else None)
        hand = conflicts.create(world, start.build(world))
        hand.written_stakes = str(options.get("raises", "")).splitlines()
        with world.within(hand.id):
            start.open(world, hand)
            cast = (each for team in teams for each in team.characters)
            entrants = [rated_entrant(world, each, str(options.get(f"rating {each.id}", ""))) for each in cast]
            sit_in(world, hand, entrants)
            begin_round(world, hand)
