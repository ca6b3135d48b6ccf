"""Each side's chances in a conflict, from playing the rest of it many times with what the GM knows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from bot.engine.chance import Chance
from bot.engine.conflicts import Conflict, conflict_of, host_of
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.linking import with_linked
from bot.engine.moves import OfASystem, Who
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.engine.simulation import moves_to_the_end
from bot.engine.waiting import Waiting
from bot.engine.world import World

MOST_TRIALS = 2000


class ShowForecast(OfASystem, verb="gm.forecast"):
    by = Who.GM

    def check(self, world: World) -> None:
        require_gm_secrets(world)
        conflict = self.conflict_in(world)
        if reason := referee_of(conflict).why_no_forecast(conflict):
            raise Refusal(reason)
        # It cannot be played out until its host can, such as the duel that settles a debate.
        for id_ in filter(None, (conflict.id, host_of(world, conflict.id))):
            each = conflict_of(world, world.get(Waiting, id_))
            if not each.has_begun and (needs := referee_of(each).why_not_ready(world, each)):
                raise Refusal(f"There is nothing to forecast yet. {needs}")


@dataclass
class Forecast:
    """Counts and sums over the trials so far. Several teams can win one trial."""

    topic: str
    wins: dict[str, int]
    trials: int = 0
    nobody_won: int = 0
    unfinished: int = 0
    moves: int = 0
    costs: Counter[str] = field(default_factory=Counter)
    # The costs that a system gives as true or false, whose average is a chance.
    yes_or_no: set[str] = field(default_factory=set)


def _reshuffle(world: World, conflict: Conflict) -> None:
    for each in with_linked(world, conflict):
        referee_of(each).reshuffle(world, each)


class Forecaster:
    """Runs a forecast's trials. It uses a copy of the table, since play goes on meanwhile, and dice of its own."""

    def __init__(self, live: World, conflict: int) -> None:
        self._state, self._user, self._now = live.state.snapshot(), live.user, live.now
        self._conflict, self._chance = conflict, Chance(Random(0))
        world, found = self._new_trial()
        self._teams = referee_of(found).teams(world, found)
        self.forecast = Forecast(found.topic(), dict.fromkeys(self._teams, 0))

    def steps(self) -> Iterator[None]:
        """Run trials, yielding after each move so that the caller can stop on time. Only whole trials count."""
        while self.forecast.trials < MOST_TRIALS:
            world, conflict = self._new_trial()
            _reshuffle(world, conflict)
            if not conflict.has_begun:
                referee_of(conflict).begin(world, conflict)
                # Beginning may have linked it to another conflict, which needs reshuffling too.
                if len(with_linked(world, conflict)) > 1:
                    _reshuffle(world, conflict)
            moves = 0
            for _ in moves_to_the_end(world, conflict):
                moves += 1
                yield
            self._record_trial(world, conflict, moves)

    def _new_trial(self) -> tuple[World, Conflict]:
        world = World(self._state, self._user, self._chance, self._now)
        return world, conflict_of(world, world.get(Waiting, self._conflict))

    def _winning_teams(self, world: World, conflict: Conflict) -> list[str]:
        if named := conflict.winning_team:
            return [named if named in self._teams else referee_of(conflict).new_team or named]
        winners = set(world.winners.get(conflict.id, ()))
        return [name for name, members in self._teams.items() if winners.intersection(members)]

    def _record_trial(self, world: World, conflict: Conflict, moves: int) -> None:
        forecast, won = self.forecast, self._winning_teams(world, conflict)
        for name in won:
            forecast.wins[name] = forecast.wins.get(name, 0) + 1
        if conflict.id not in world.winners:
            forecast.unfinished += 1
        elif not won:
            forecast.nobody_won += 1
        costs = referee_of(conflict).costs(world, conflict)
        forecast.costs.update(costs)
        forecast.yes_or_no.update(label for label, cost in costs.items() if isinstance(cost, bool))
        forecast.trials += 1
        forecast.moves += moves
