"""A debate set up in one line, for testing its rules."""

from itertools import cycle

from bot.rules.debate import events
from bot.rules.debate.actions import Declare
from bot.rules.debate.feature_moves import Use
from bot.rules.debate.lobby import Begin, Start, StateFaction
from bot.rules.debate.state import Debate
from bot.rules.l5r.sheet import L5RSheet
from tests.games import Game

# Support 12, and 3 dice kept in every action. TN 27 to outmaneuver, and 15 to intimidate.
COURTIER = "awareness 3, intelligence 3, courtier 6, oratory 2, lore: law 2, intimidation 2, status 6, void 3"
SIDES = {"Crane": "Aya", "Lion": "Bun"}
THREE = SIDES | {"Crab": "Cho"}
PLAYERS = {"Aya": "ann", "Bun": "bob", "Dai": "dan"}


class Court(Game):
    """Aya, Bun and Dai are players' characters and any other is an NPC. A keyword adds to that character's sheet."""

    def __init__(self, sides=SIDES, *, seed=0, review=False, begin=True, **stats):
        super().__init__(seed)
        for name in dict.fromkeys([*", ".join(sides.values()).split(", "), *stats]):
            self.create(PLAYERS.get(name, "gm"), "l5r", name, ", ".join(filter(None, (COURTIER, stats.get(name)))))
        self.do("gm", Start(topic="Who keeps the ford?", review=review))
        for name, members in sides.items():
            self.do("gm", StateFaction(name=name, intent=f"The {name} keep it", members=members))
        if begin:
            self.do("gm", Begin())

    @property
    def debate(self):
        return next(iter(self.world().all(Debate)), None)

    @property
    def support(self):
        if self.debate is None:
            return [support for _, support, _ in self.finish.support]
        return [faction.support for faction in self.debate.factions]

    @property
    def finish(self):
        (finished,) = self.told(events.Finished)
        return finished

    @property
    def outcomes(self):
        (resolved,) = self.told(events.Resolved)
        return resolved.outcomes

    @property
    def pools(self):
        """Those of the last move, as the GM was told them."""
        return [event.plan.pool for to, event in self.events if to.gms and isinstance(event, events.DiceShown)]

    @property
    def tns(self):
        return [event.against for event in self.told(events.TotalCompared)]

    def sheet(self, name):
        return self.world().get(L5RSheet, self.id(name))

    def faces(self, *faces):
        """Dice show these from now on, in a loop."""
        loop = cycle(faces)
        self.chance.die = lambda sides: next(loop)
        return self

    def declare(self, name, action="pass", **choices):
        return self.act(name, Declare(action=action, **choices))

    def alone(self, action, face=6, **choices):
        """A round in which Bun passes and Aya acts."""
        return self.faces(face).declare("Bun").declare("Aya", action, **choices)

    def use(self, character, name, **choices):
        return self.act(character, Use(name=name, **choices))

    def position(self, name, **changes):
        return self.do("gm", StateFaction(name=name, **changes))

    def edit(self, record, change):
        change(record)
        self.state.write((record.kind, record.id), record.dump())
        return self

    def leave_with(self, *supports):
        def change(debate):
            for faction, support in zip(debate.factions, supports, strict=True):
                faction.support = support

        return self.edit(self.debate, change)
