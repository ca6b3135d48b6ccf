"""A table with Anne (ann), Ben (bob) and the NPC Orsay, and short ways to play at it."""

from bot.engine import sheet_moves
from bot.engine.waiting import GM
from bot.rules.repartee.actions import Pass, PlayCard
from bot.rules.repartee.belief_changes import BeliefChanges
from bot.rules.repartee.cards import DECK, read_card, title_of
from bot.rules.repartee.events import DifficultyShown, Ended
from bot.rules.repartee.hands import Deal, Discard, Tarot, hand_of
from bot.rules.repartee.lobby import AcceptDifficulty, Instigate
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee
from tests.games import Game

GMS = "9 swords, 2 coins, 8 coins, king coins, the moon"
ANNS = "6 staves, 7 chalices, 10 staves, king chalices, the tower"
BOBS = "queen staves, 3 staves, 8 staves, 6 swords, 9 coins"


def cards(typed):
    return tuple(read_card(name) for name in typed.split(","))


def card(typed, side="", **fields):
    return PlayCard(card=read_card(typed), side_name=side, **fields)


def opening(typed="6 staves", company="Orsay, Ben", topic="Fraud", **fields):
    return Instigate(card=read_card(typed), topic=topic, company=company, **fields)


def favour_lists(game, name):
    sheet = game.sheet(name)
    return [favour.label for favour in sheet.favours_held], [favour.label for favour in sheet.favours_owed]


class Salon(Game):
    def __init__(self, anne="", ben="", orsay="", seed=0, hands=(GMS, ANNS, BOBS)):
        super().__init__(seed)
        self.create("ann", "versailles", "Anne", f"wit 7, flattery 9, conviction 6, spite 3, rank baron, {anne}")
        self.create("bob", "versailles", "Ben", f"wit 7, flattery 4, conviction 9, spite 9, rank baron, {ben}")
        self.create("gm", "versailles", "Orsay", f"wit 5, flattery 5, conviction 7, spite 8, rank baron, {orsay}")
        self.chance.cards = [name for hand in hands for name in hand.split(",")]
        self.do("gm", Deal())

    def start(self, *args, by="Anne", **fields):
        self.act(by, opening(*args, **fields))
        return self.act(by, AcceptDifficulty()) if self.told(DifficultyShown) else self

    def introduce(self, who, typed, side="Devout", **fields):
        return self.act(who, card(typed, new_side=side, aloud=True, **fields))

    def pass_to(self, name):
        while self.up() != [name]:
            self.act(self.up()[0], Pass())
        return self

    def pass_out(self):
        """Everyone passes until it ends. Returns the result."""
        while self.up():
            self.act(self.up()[0], Pass())
        return self.told(Ended)[0]

    def edit(self, name, stats):
        return self.do("gm", sheet_moves.Edit(character=self.id(name), stats=stats))

    def trim(self, user, keeping="6 staves"):
        spare = [held for held in hand_of(self.world(), self.user(user)) if held not in cards(keeping)]
        return self.do(user, Discard(cards=tuple(spare)))

    def hand(self, user):
        return [title_of(held) for held in hand_of(self.world(), GM if user == "gm" else self.user(user))]

    def sheet(self, name):
        return self.world().get(VersaillesSheet, self.id(name))

    def beliefs(self, name):
        return {belief.text: belief.value for belief in self.sheet(name).beliefs}

    @property
    def repartee(self):
        return self.world().all(Repartee)[-1]

    @property
    def totals(self):
        return [side.total for side in self.repartee.sides]

    @property
    def reckoning(self):
        return self.world().all(BeliefChanges)[-1]

    @property
    def amounts(self):
        return {change.name: change.amount for change in self.reckoning.changes}

    @property
    def deck(self):
        return [title_of(spare) for spare in DECK.without(self.world().ensure(Tarot).cards_out())]
