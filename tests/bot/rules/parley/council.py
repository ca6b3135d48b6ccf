"""A small cast with round numbers, for the tests of Debate Combat's rules."""

from bot.engine.characters import Auto, Character
from bot.rules.parley import actions
from bot.rules.parley.lobby import Start
from bot.rules.parley.state import Ballot, Parley
from bot.rules.parley.votes import Vote
from tests.games import Game

CAST = {
    "Ada": ("ann", "presence 5, stealth 4, expertise: law 6, claws 3"),
    "Bo": ("bob", "presence 4, perception 1"),
    "Mayor": (
        "gm",
        "pre 3, deception 1, will 2, group Town, enemy Raiders, keyword children, keyword -taxes, mind calm",
    ),
    "Warlord": ("gm", "presence 2, perception 3, deception 4, group Raiders"),
    "Trader": ("gm", "presence 1, keyword profit +2"),
}


class Council(Game):
    """They act in the order of `CAST`. Strength is 0 for all, so a roll with it totals the die."""

    def __init__(self, names=tuple(CAST), seed=0, *, start=True, **stats):
        super().__init__(seed)
        for name, (user, line) in CAST.items():
            self.create(user, "mm", name, f"{line}, {stats.get(name, '')}")
        if start:
            self.start(names)

    def start(self, names=tuple(CAST), **options):
        self.chance.dice = [10] * len(names)
        return self.do("gm", Start(topic="The well", characters=", ".join(names), **options))

    @property
    def debate(self):
        return self.world().all(Parley)[0]

    def participant(self, name):
        return self.debate.participant(self.id(name))

    def to(self, name):
        """Everyone passes until it is that character's turn."""
        while self.up() != [name]:
            self.act(self.up()[0], actions.Pass())
        return self

    def roll(self, name, kind, die, **fields):
        if kind is not actions.Close:
            self.to(name)
        self.chance.dice = [die]
        return self.act(name, kind(**{"trait": "strength"} | fields))

    def propose(self, name, die, argument="Share", **fields):
        return self.roll(name, actions.Propose, die, argument=argument, **fields)

    def points(self, argument=1):
        npcs = [name for name in ("Mayor", "Warlord", "Trader") if self.id(name) in self.debate.cast()]
        return [self.participant(name).points.get(argument, 0) for name in npcs]

    def bonus(self, name, kind):
        best = self.participant(name).best_bonus(kind)
        return best.amount if best else 0

    def vote(self, **choices):
        for name, choice in choices.items():
            self.act(name, Vote(choice=Ballot(choice)))
        return self

    def one(self, kind):
        (event,) = self.told(kind)
        return event

    def automate(self, *names):
        for name in names:
            character = self.world().get(Character, self.id(name)).but(auto=Auto.PLAY)
            self.state.write((Character.kind, character.id), character.dump())
        return self
