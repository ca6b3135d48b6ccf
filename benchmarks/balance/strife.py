"""Strife's balance: its NPC against random play and fixed plans, its temperaments, and where each choice is best."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from benchmarks.balance.harness import Rate, Target, compare_choices, head_to_head, target_table, trials
from benchmarks.figures import table, verdict
from bot.engine.characters import Temperament
from bot.engine.conflicts import Conflict
from bot.engine.gm.interventions import End
from bot.engine.moves import Move
from bot.engine.simulation import Policy, as_npc, at_random
from bot.engine.world import World
from bot.rules.strife import after_action
from bot.rules.strife.actions import Act
from bot.rules.strife.intents import Deed, Rider, Stance
from bot.rules.strife.lobby import Start
from bot.rules.strife.lookup import sheet
from bot.rules.strife.maneuvers import MANEUVERS
from bot.rules.strife.npc_tactics import Tactician
from bot.rules.strife.stances import PREDICTABLE
from bot.rules.strife.state import Scene
from bot.rules.strife.targets import possible_targets
from tests.games import Game

GAMES = 400
SEATS = ("Ada", "Bo")
EQUAL = "awareness 3, willpower 3, void 3, courtier 4, etiquette 2, investigation 2, meditation 2"
ONE_ON_ONE = Start(sides="Ada vs Bo", host_status=4)
# Someone who only ever keeps still cannot be beaten, so a scene is called a draw after this many rounds.
MOST_ROUNDS = 12


def _table(**stats: str) -> Game:
    game = Game()
    for name, line in stats.items():
        game.create("gm", "l5r", name, line)
    return game


def _turn(world: World, scene: Scene, actor: int, stance: Stance, deed: Deed, *, exposes: bool = False) -> Move | None:
    """That action in that stance, on the likeliest target, if it is allowed."""
    target = next(iter(possible_targets(scene, actor, deed)), 0) if deed in MANEUVERS else 0
    guess = scene.participant(target).stance if deed is Deed.PREDICT and target else None
    riders = (Rider(deed=Deed.EXPOSE, target=target, raises=2),) if exposes else ()
    act = Act(conflict=scene.id, actor=actor, stance=stance, deed=deed, target=target, guess=guess, riders=riders)
    return next((each for each in (act.but(void=True), act) if each.allowed(world)), None)


def _plan(stance: Stance, *deeds: Deed, exposes: bool = False) -> Policy:
    """These actions in rotation, with a Void Point if it can, and in Void for a pass.

    Where that is not allowed it takes Water or Air, and else plays as the NPC.
    """

    def choose(world: World, scene: Conflict, actor: int) -> Move:
        assert isinstance(scene, Scene)
        if scene.round > MOST_ROUNDS:
            return End(conflict=scene.id)
        deed = deeds[(scene.round - 1) % len(deeds)]
        stances = (Stance.VOID,) if deed is Deed.PASS else (stance, Stance.WATER, Stance.AIR)
        turns = (_turn(world, scene, actor, each, deed, exposes=exposes and deed is Deed.INCITE) for each in stances)
        return next(filter(None, turns), None) or as_npc(world, scene, actor)

    return choose


PLANS = {
    "Always Incite": _plan(Stance.WATER, Deed.INCITE),
    "Incite twice, then Expose": _plan(Stance.WATER, Deed.INCITE, Deed.INCITE, Deed.EXPOSE),
    "Incite and Expose by turns, in Air": _plan(Stance.AIR, Deed.INCITE, Deed.EXPOSE),
    "Always Incite with an Expose rider": _plan(Stance.WATER, Deed.INCITE, exposes=True),
    "The same, in Fire": _plan(Stance.FIRE, Deed.INCITE, exposes=True),
    "Void and Incite by turns, with a rider": _plan(Stance.WATER, Deed.PASS, Deed.INCITE, exposes=True),
    "Always Predict, in Earth": _plan(Stance.EARTH, Deed.PREDICT),
    "Always Void stance": _plan(Stance.VOID, Deed.PASS),
}


def _strength(games: int) -> str:
    game = _table(Ada=EQUAL, Bo=EQUAL)
    targets = [
        Target(
            "The NPC against random play",
            head_to_head(game, SEATS, as_npc, at_random, max(2, games // 2), ONE_ON_ONE),
            70,
        )
    ]
    for name, plan in PLANS.items():
        # Every game against the last plan is a draw, and it takes many to show that half is under 55%.
        count = games if name == "Always Void stance" else max(2, games // 2)
        targets.append(Target(name, head_to_head(game, SEATS, plan, as_npc, count, ONE_ON_ONE), at_most=55))
    return target_table(targets)


def _temperament_row(temperament: Temperament, games: int) -> list[object]:
    game, turns = _table(Ada=f"{EQUAL}, temperament {temperament}", Bo=EQUAL), list[Act]()

    def watched(world: World, scene: Conflict, actor: int) -> Move:
        move = as_npc(world, scene, actor)
        turns.extend([move] if isinstance(move, Act) else [])
        return move

    rate = Rate.of(trial.score("Ada") for trial in trials(game, games, {"Ada": watched}, ONE_ON_ONE))
    stances = Counter(act.stance for act in turns)
    counts = [*(stances[stance] for stance in Stance), sum(a.void for a in turns), sum(bool(a.riders) for a in turns)]
    return [temperament.title(), str(rate), *(f"{count / len(turns):.0%}" for count in counts)]


def _temperaments(games: int) -> str:
    heads = ["Temperament", "Beats steady", *(stance.title() for stance in Stance), "Void Point", "Rider"]
    return table(heads, (_temperament_row(temperament, games // 2) for temperament in Temperament))


class Position(NamedTuple):
    """Round 3, with Ada to act. The stats are added to `EQUAL`, and Cy is her ally if he has any.

    Everyone has heard what Strife the others have. Where Bo has several sheets, each is as likely, and nobody knows.
    """

    wanted: Deed | Stance
    about: str
    ada: str = ""
    bo: str | tuple[str, ...] = ""
    cy: str = ""
    escalated: int = 0
    bo_holds: Stance = Stance.WATER
    # A narrow lead takes this many times the usual games to show.
    times: int = 1


STRONG = "courtier 7, awareness 4"
UNKNOWN = "honor 10, courtier 4, willpower 5, etiquette 1, temperament bold"
POSITIONS = (
    Position(Deed.EXPOSE, "Both are Compromised", "strife 9, void 1", f"{STRONG}, strife 9"),
    Position(Stance.FIRE, "The same, with a rival hard to reach", "strife 9", f"{STRONG}, strife 9, etiquette 3"),
    Position(Deed.INCITE, "Only the mover is Compromised", f"{STRONG}, strife 12", f"{STRONG}, strife 3, void 4"),
    Position(
        Stance.EARTH,
        "The mover is Compromised, and the rival can call only one Raise",
        f"{STRONG}, strife 12, void 2, etiquette 0",
        f"{STRONG}, void 1, strife 3, etiquette 1, temperament bold",
        bo_holds=Stance.AIR,
    ),
    Position(
        Stance.AIR,
        "The mover is Compromised, and the rival is unskilled",
        "strife 11, courtier 6, etiquette 0, void 2",
        "courtier 0, awareness 6, willpower 1, void points 0, strife 5",
        bo_holds=Stance.AIR,
    ),
    Position(
        Stance.VOID, "The mover is near the edge, and the rival hard to reach", "strife 7", "strife 9, etiquette 5"
    ),
    Position(
        Deed.CALM,
        "The ally who can win it is Compromised",
        "courtier 0, etiquette 8, awareness 5",
        "etiquette 4, willpower 4, courtier 5",
        "courtier 6, awareness 4, willpower 2, etiquette 1, strife 9",
    ),
    Position(
        Stance.WATER,
        "The same, with few dice to calm them",
        "courtier 0, void points 0, void 1",
        "etiquette 8, willpower 2, courtier 7, strife 7",
        "courtier 6, awareness 4, willpower 1, etiquette 0, strife 8",
    ),
    Position(
        Deed.ASSIST,
        "An ally is a little short of an Expose",
        "courtier 9, awareness 1, etiquette 0, void 1, void points 0",
        "etiquette 4, strife 11, courtier 8, awareness 5, temperament bold",
        "courtier 3, etiquette 5, void points 0, strife 4",
    ),
    Position(
        Deed.ESCALATE,
        "The mover is losing, and a Shouting Match would make that a duel",
        "strife 10, courtier 8, awareness 5, etiquette 0",
        "etiquette 7, willpower 5, courtier 6",
        escalated=13,
    ),
    Position(
        Deed.DEESCALATE,
        "An ally is about to win, but in a Shouting Match",
        "etiquette 7, awareness 5, courtier 0",
        f"{STRONG}, strife 9, willpower 2, etiquette 3",
        f"{STRONG}, etiquette 0, strife 2",
        escalated=23,
    ),
    Position(
        Deed.PREDICT,
        "The mover has no skill to Incite, and the rival keeps to Fire",
        "courtier 0, awareness 5, etiquette 3, strife 12, void 1",
        "strife 5, etiquette 1, temperament bold",
        bo_holds=Stance.FIRE,
    ),
    Position(
        Deed.GAUGE,
        "The rival may have come in Compromised",
        "investigation 8, courtier 2, void 2, void points 1, etiquette 3, willpower 4",
        (f"{UNKNOWN}, strife 12", UNKNOWN),
        times=6,
    ),
)


def _staged(position: Position, bo: str) -> tuple[Game, Callable[[World], None]]:
    game = _table(Ada=f"{EQUAL}, {position.ada}", Bo=f"{EQUAL}, {bo}", Cy=f"{EQUAL}, {position.cy}")
    game.do("gm", ONE_ON_ONE.but(sides="Ada, Cy vs Bo" if position.cy else "Ada vs Bo"))
    rival = game.id("Bo")

    def opening(world: World) -> None:
        scene = world.all(Scene)[0]
        scene.round, scene.offset, scene.participant(rival).stance = 3, position.escalated, position.bo_holds
        scene.participant(rival).seen.stances = (position.bo_holds,) * 2
        for each in scene.participants:
            if each.character != rival or isinstance(position.bo, str):
                each.seen.strife = sheet(world, each.character).strife
        after_action.follow_up(world)

    return game, opening


def _every_turn(world: World, scene: Scene, actor: int) -> Iterator[Act]:
    """Each action on each target in each stance. Raises, riders and a Void Point are as an NPC would have them."""
    blank, seen = Act(conflict=scene.id, actor=actor), set()
    plain = (
        blank.but(stance=stance, deed=deed, target=target, guess=scene.participant(target).stance if guesses else None)
        for stance in PREDICTABLE
        for deed, maneuver in MANEUVERS.items()
        for guesses in [deed is Deed.PREDICT]
        for target in (
            possible_targets(scene, actor, deed)[: 2 if deed is Deed.CALM else 1] if maneuver.targeted else [0]
        )
    )
    for act in chain((blank.but(**dict(intent)) for intent in Tactician(world, scene, actor).turns()), plain):
        if (key := (act.stance, act.deed, act.target)) not in seen and act.allowed(world):
            seen.add(key)
            yield act


def _best_turns(position: Position, games: int) -> tuple[tuple[Act, Rate], ...]:
    """NPCs play all the rest."""
    stages = [_staged(position, bo) for bo in ([position.bo] if isinstance(position.bo, str) else position.bo)]

    def play(act: Act, count: int, seed: int) -> Rate:
        def choose(world: World, scene: Conflict, actor: int) -> Move:
            assert isinstance(scene, Scene)
            if scene.round == 3 and act.actor == actor and act.allowed(world):
                return act
            return End(conflict=scene.id) if scene.round > MOST_ROUNDS else as_npc(world, scene, actor)

        each = -(-count // len(stages))
        played = (trials(game, each, {"Ada": choose}, opening, seed) for game, opening in stages)
        return Rate.of(trial.score("Ada") for trial in chain.from_iterable(played))

    game, opening = stages[0]
    opening(world := game.world())
    turns = _every_turn(world, world.all(Scene)[0], game.id("Ada"))
    return compare_choices(turns, lambda act: position.wanted in (act.deed, act.stance), play, games)


def _choice_row(position: Position, games: int) -> list[object]:
    best = _best_turns(position, games * position.times)
    told = (f"{act.deed.label} in {str(act.stance).title()}: {rate}" for act, rate in best)
    name = position.wanted.label if isinstance(position.wanted, Deed) else position.wanted.title()
    return [name, position.about, *told, verdict(best[0][1].beats(best[1][1]))]


def _choices(games: int) -> str:
    rows = (_choice_row(position, games) for position in POSITIONS[: max(1, games // 10)])
    return table(["Choice", "Position", "Best turn with it", "Best without", "Target"], rows)


def report(games: int) -> str:
    return "\n\n".join([_strength(games), _temperaments(games), _choices(games)])
