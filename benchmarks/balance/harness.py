"""Seeded trials of a conflict by its real rules, and win rates with their margins of error.

Set a table up once with `tests.games.Game`. Every trial then plays on a copy of it that is thrown away.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from benchmarks.figures import MISSED, table, verdict
from bot.engine.admission import admit_request
from bot.engine.chance import Chance
from bot.engine.characters import character_named, name_of
from bot.engine.conflicts import Conflict, running
from bot.engine.moves import Move, make
from bot.engine.referees import legal_moves
from bot.engine.scenarios.roles import cast_role, starter_of
from bot.engine.scenarios.starter import Scenario, Team
from bot.engine.simulation import Policy, as_npc, likely_range, margin_of_error, play_out
from bot.engine.world import World
from tests.games import Game

T = TypeVar("T")
# The GM's move that starts each trial afresh, or a function that makes several. None if the table is already playing.
Opening = Move | Callable[[World], object] | None


@dataclass(frozen=True)
class Trial:
    """One game as it ended. `world.events` is empty, so watch the play through a policy."""

    world: World
    conflict: Conflict
    moves: int

    @property
    def ended(self) -> bool:
        return self.conflict.id in self.world.winners

    @property
    def winners(self) -> set[str]:
        return {name_of(self.world, id_) for id_ in self.world.winners.get(self.conflict.id, ())}

    def score(self, team: str) -> float:
        """1 if one of these characters ("Ada, Bo") won, and a half if nobody did."""
        return float(not self.winners.isdisjoint(team.split(", "))) if self.winners else 0.5


@dataclass(frozen=True)
class Rate:
    hits: float = 0
    trials: int = 0

    @classmethod
    def of(cls, results: Iterable[float]) -> "Rate":
        results = list(results)
        return cls(sum(results), len(results))

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(self.hits + other.hits, self.trials + other.trials)

    @property
    def percent(self) -> float:
        return 100 * self.hits / self.trials

    @property
    def likely(self) -> tuple[float, float]:
        """In percent."""
        low, high = likely_range(self.hits, self.trials)
        return 100 * low, 100 * high

    def beats(self, other: "Rate") -> bool:
        """By more than both margins of error."""
        return self.likely[0] > other.likely[1]

    def __str__(self) -> str:
        return f"{self.percent:.1f}% ± {100 * margin_of_error(self.hits, self.trials):.1f}"


@dataclass(frozen=True)
class Target:
    """A measured rate and its bounds, in percent. It is met only if its whole margin of error is within them."""

    measure: str
    rate: Rate
    at_least: float | None = None
    at_most: float | None = None

    def cells(self) -> list[object]:
        low, high = self.at_least, self.at_most
        least, most = self.rate.likely
        is_within = (low or 0) <= self.rate.percent <= (high or 100)
        is_sure = (low is None or least >= low) and (high is None or most <= high)
        met = verdict(is_sure) if is_sure or not is_within else f"within the margin, so {MISSED}"
        wanted = f"at least {low}%" if high is None else f"at most {high}%" if low is None else f"{low} to {high}%"
        return [
            self.measure,
            str(self.rate),
            f"{self.rate.trials:,}",
            "" if low is high is None else f"{wanted}: {met}",
        ]


def target_table(targets: Iterable[Target]) -> str:
    return table(["Measure", "Result", "Games", "Target"], (target.cells() for target in targets))


def as_gm(world: World, move: Move) -> None:
    """Make a move inside a trial, as typed: its conflict and actor may be left unsaid."""
    make(world, admit_request(world, move))


def open_prepared(world: World, system: str, scenario: Scenario) -> None:
    """As `/play` would, with the caller in the lead and NPCs in every other role."""
    lead, game = scenario.sides[0].roles[0], starter_of(system).game
    teams = []
    for side in scenario.sides:
        cast = [cast_role(world, game, role, world.user if role is lead else None) for role in side.roles]
        teams.append(Team(side.name, side.aim, cast))
    starter_of(system).start(world, scenario.topic, teams, scenario.options)


def always(*wanted: Callable[[Move], bool] | type[Move], otherwise: Policy = as_npc) -> Policy:
    """A fixed plan: the first legal move of the first of these kinds, or tests, that has one."""

    def choose(world: World, conflict: Conflict, actor: int) -> Move:
        legal = list(legal_moves(world, conflict, actor))
        fitting = (m for want in wanted for m in legal if (isinstance(m, want) if isinstance(want, type) else want(m)))
        return next(fitting, None) or otherwise(world, conflict, actor)

    return choose


def trials(
    game: Game, count: int, policies: Mapping[str, Policy] | None = None, opening: Opening = None, seed: int = 0
) -> Iterator[Trial]:
    """Play the table's newest conflict to its end, `count` times.

    `policies` is by team, as in `{"Ada, Bo": at_random}`. Anyone left out plays as an NPC.
    """
    teams = (policies or {}).items()
    by_actor = {character_named(game.world(), name).id: policy for team, policy in teams for name in team.split(", ")}

    def choose(world: World, conflict: Conflict, actor: int) -> Move:
        return by_actor.get(actor, as_npc)(world, conflict, actor)

    chance = Chance(Random(seed))
    for _ in range(count):
        world = World(game.state, game.user("gm"), chance, game.now, "gm")
        if isinstance(opening, Move):
            as_gm(world, opening)
        elif opening:
            opening(world)
        conflict = running(world)[-1]
        yield Trial(world, conflict, play_out(world, conflict, choose))


def win_rate(
    game: Game, team: str, count: int, policies: Mapping[str, Policy] | None = None, opening: Opening = None
) -> Rate:
    """A game that nobody wins counts as half."""
    return Rate.of(trial.score(team) for trial in trials(game, count, policies, opening))


def head_to_head(
    game: Game, teams: tuple[str, str], ours: Policy, theirs: Policy, count: int, opening: Opening = None
) -> Rate:
    """How often `ours` beats `theirs`. The two swap teams for half of the games, so that no seat is favoured."""
    return Rate.of(
        trial.score(us)
        for seed, (us, them) in enumerate((teams, teams[::-1]))
        for trial in trials(game, count // 2, {us: ours, them: theirs}, opening, seed)
    )


def compare_choices(
    choices: Iterable[T], is_wanted: Callable[[T], bool], play: Callable[[T, int, int], Rate], games: int
) -> tuple[tuple[T, Rate], ...]:
    """The best choice of the wanted kind, and the best of all the others. `play` takes a choice, a count and a seed.

    Each is found by dropping the worse half again and again. It is then measured with other dice, so that a lucky
    start does not count.
    """
    found, everything = [], list(choices)
    for kind in (True, False):
        rates = {choice: Rate() for choice in everything if is_wanted(choice) is kind}
        count = max(1, games // 25)
        while len(rates) > 1:
            for choice in rates:
                rates[choice] += play(choice, count, count)
            ranked = sorted(rates.items(), key=lambda entry: -entry[1].percent)
            rates, count = dict(ranked[: len(ranked) // 2]), count + count // 2 + 1
        found += [(choice, play(choice, games, 0)) for choice in rates]
    return tuple(found)
