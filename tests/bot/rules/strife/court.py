"""A table for testing Strife's rules: Ada is ann's, Bo is bob's, and Cy and Di are NPCs."""

from functools import cache

from bot.engine import sheet_moves
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.strife import events, riders
from bot.rules.strife.actions import Act, RollAlone
from bot.rules.strife.duel.state import Duel
from bot.rules.strife.heat import heat
from bot.rules.strife.intents import Deed
from bot.rules.strife.lobby import Start
from bot.rules.strife.rulings import Award
from bot.rules.strife.state import Scene
from tests.games import Game

PLAYERS = {"Ada": "ann", "Bo": "bob", "Cy": "gm", "Di": "gm"}
ABLE = "awareness 3, willpower 3, void 4, courtier 3, etiquette 2, investigation 2"


@cache
def _seated():
    game = Game()
    for name, user in PLAYERS.items():
        game.create(user, "l5r", name, ABLE)
    return game


class Court(Game):
    """Everyone has `ABLE` and then their own stats. With `sides=None` no scene is running."""

    def __init__(self, sides="Ada, Bo vs Cy, Di", *, seed=0, ada="", bo="", cy="", di="", **start):
        super().__init__(seed)
        seated = _seated().fork()
        self.state, self.users = seated.state, dict(seated.users)
        for name, stats in zip(PLAYERS, (ada, bo, cy, di), strict=True):
            if stats:
                self.edit(name, stats)
        if sides:
            self.do("gm", Start(sides=sides, **{"host_status": 4} | start))

    def edit(self, name, stats):
        return self.do("gm", sheet_moves.Edit(character=self.id(name), stats=stats))

    def sheet(self, name):
        return self.world().get(L5RSheet, self.id(name))

    def strife(self, name):
        return self.sheet(name).strife

    @property
    def scene(self):
        return self.world().all(Scene)[0]

    @property
    def duel(self):
        return self.world().all(Duel)[0]

    @property
    def heat(self):
        return heat(self.world(), self.scene)

    def participant(self, name):
        return self.scene.participant(self.id(name))

    def faces(self, *faces):
        """These dice come first, and then the last of them for as long as any roll needs."""
        self.chance.dice[:] = [*faces, *[faces[-1]] * 200]
        return self

    def move(self, deed, target="", rider="", alone=False, **fields):
        aimed = self.id(target) if target else 0
        kind = RollAlone if alone else Act
        return kind(deed=Deed(deed), target=aimed, riders=riders.parse(self.world(), rider, aimed), **fields)

    def turn(self, name, deed="pass", target="", dice=(9,), **fields):
        """With equal dice, plain ones are kept for as long as there are any."""
        return self.faces(*dice).act(name, self.move(deed, target, **fields))

    def cannot(self, name, deed, target="", *, match, **fields):
        return self.refuses(name, self.move(deed, target, **fields), match)

    def finish_round(self):
        round_ = self.scene.round
        for name in PLAYERS:
            participant = self.scene.find(self.id(name))
            if self.scene.round == round_ and participant and participant.takes_turns and not participant.has_acted:
                self.turn(name, stance=None if participant.has_chosen else "water")
        return self

    def award(self, names, amount):
        return self.do("gm", Award(characters=names, amount=amount))

    @property
    def rolled(self):
        """The first roll that the last move landed, as the GM was told it."""
        return self.told(events.RollDetailed)[0]

    @property
    def succeeded(self):
        return self.told(events.RollResolved)[0].succeeded

    @property
    def public(self):
        return self.said.get("table", "")
