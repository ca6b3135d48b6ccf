"""Courtly Debate's balance."""

from collections.abc import Callable
from contextlib import suppress

from benchmarks.balance.harness import Rate, Target, compare_choices, head_to_head, target_table, trials
from benchmarks.figures import table, verdict
from bot.engine.characters import Temperament
from bot.engine.conflicts import Conflict
from bot.engine.moves import Move, make
from bot.engine.refusal import Refusal
from bot.engine.simulation import Policy, as_npc, at_random
from bot.engine.world import World
from bot.rules.debate.action_table import LISTED
from bot.rules.debate.actions import Declare
from bot.rules.debate.conceding import Concede
from bot.rules.debate.lobby import Begin, Start, StateFaction
from bot.rules.debate.state import Action, Debate
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.strife.lobby import Start as StartScene
from bot.rules.strife.stances import PREDICTABLE
from bot.rules.strife.state import Scene
from tests.games import Game

GAMES = 2400
SEATS = ("Ada", "Bo")
ALL_ROUNDER = (
    "awareness 3, intelligence 3, strength 3, willpower 3, courtier 5, oratory 3, lore: law 3, intimidation 3, "
    "etiquette 3, status 4, void 3"
)
# What both sheets add to the all-rounder's, and the compulsory Raises on both positions.
COURTS = {
    "All-rounders": ("", 0),
    "Orators": ("awareness 4, oratory 5", 0),
    "Lawyers": ("intelligence 4, lore: law 5", 0),
    "Courtiers with hard positions": ("oratory 1, lore: law 1, intimidation 1, willpower 4", 3),
    "Bullies": ("strength 5, intimidation 5, willpower 2, etiquette 1", 0),
}


def court(extra: str = "", raises: int = 0, ada: str = "", *, in_a_scene: bool = False) -> Game:
    game = Game()
    game.create("gm", "l5r", "Ada", ", ".join(filter(None, (ALL_ROUNDER, extra, ada))))
    game.create("gm", "l5r", "Bo", ", ".join(filter(None, (ALL_ROUNDER, extra))))
    if in_a_scene:
        game.do("gm", StartScene(sides="Ada vs Bo"))
    game.do("gm", Start(topic="Who keeps the ford?"))
    for name in SEATS:
        game.do("gm", StateFaction(name=f"{name}'s", intent="We do", members=name, raises=raises))
    game.do("gm", Begin())
    return game


def plan(action: Action) -> Policy:
    """That action every round, with a Void Point while any is left."""

    def choose(world: World, conflict: Conflict, actor: int) -> Move:
        move = Declare(conflict=conflict.id, actor=actor, action=action)
        return next(
            each for each in (move.but(void=True), move, move.but(action=Action.PASS)) if each.is_possible(world)
        )

    return choose


def declares_at_random(world: World, conflict: Conflict, actor: int) -> Move:
    """Random play mostly offers to concede, so this is the harder test."""
    return plan(world.chance.choice(list(LISTED)))(world, conflict, actor)


def temperament_row(temperament: Temperament, games: int) -> list[object]:
    moves: list[Move] = []

    def watched(world: World, conflict: Conflict, actor: int) -> Move:
        moves.append(as_npc(world, conflict, actor))
        return moves[-1]

    game = court(ada=f"temperament {temperament}")
    wins = Rate.of(trial.score("Ada") for trial in trials(game, games, {"Ada": watched}))
    declared = [move for move in moves if isinstance(move, Declare)]
    void = Rate.of(move.void for move in declared)
    in_person = Rate.of(bool(move.person) for move in declared)
    offers = Rate(sum(isinstance(move, Concede) for move in moves), games)
    return [temperament, str(wins), *(f"{rate.percent:.0f}%" for rate in (void, in_person, offers))]


def best_plan(name: str, game: Game, games: int) -> Target:
    """A short run picks the plan. It is then measured with other dice, so that a lucky start does not count."""

    def rate(action: Action) -> float:
        plays = trials(game, max(2, games // 16), {"Ada": plan(action)}, seed=2)
        return Rate.of(trial.score("Ada") for trial in plays).percent

    best = max(LISTED, key=rate)
    return Target(f"{name}: always {best}", head_to_head(game, SEATS, plan(best), as_npc, games), at_most=55)


def _bored_court() -> tuple[Game, Callable[[World], None]]:
    """Three poor speakers have 1 Support each, and Ada has 2."""
    game, rivals = Game(), ("Bo", "Cy", "Di")
    game.create("gm", "l5r", "Ada", ALL_ROUNDER)
    game.do("gm", Start(topic="Who keeps the ford?"))
    game.do("gm", StateFaction(name="Ada's", intent="We do", members="Ada"))
    for name in rivals:
        game.create("gm", "l5r", name, "oratory 1, intelligence 1, void points 0")
        game.do("gm", StateFaction(name=f"{name}'s", intent="We do", members=name, raises=1))
    game.do("gm", Begin())

    def opening(world: World) -> None:
        for place, faction in enumerate(world.all(Debate)[0].factions):
            faction.support = 1 if place else 2

    return game, opening


def _hosted_court() -> tuple[Game, Callable[[World], None]]:
    """In a Strife scene, Ada has half of Bo's Support, and all have seen him Compromised."""
    game = court("oratory 5, awareness 4", in_a_scene=True)

    def opening(world: World) -> None:
        world.all(Debate)[0].factions[0].support //= 2
        bo = world.all(Scene)[0].participant(game.id("Bo"))
        bo.seen.strife = world.get(L5RSheet, bo.character).strife = 9

    return game, opening


def choice_row(name: str, about: str, staged: tuple[Game, Callable[[World], None]], games: int) -> list[object]:
    """Ada's best declaration with a pass or with Raises, and her best without. NPCs play all the rest."""
    (game, opening), ada = staged, staged[0].id("Ada")
    debate = game.world().all(Debate)[0]
    blank = Declare(conflict=debate.id, actor=ada, faction=debate.factions[1].id)
    stances, riders = (PREDICTABLE, ("", "expose Bo 2", "expose Bo 3")) if debate.host else ([""], [""])
    choices = [blank.but(action=a, void=True, stance=s, rider=r) for a in LISTED for s in stances for r in riders]

    def play(move: Declare, count: int, seed: int) -> Rate:
        def declare(world: World) -> None:
            opening(world)
            # A declaration that the rules refuse counts as whatever an NPC would do instead.
            with suppress(Refusal):
                make(world, move)

        return Rate.of(trial.score("Ada") for trial in trials(game, count, opening=declare, seed=seed))

    def is_wanted(move: Declare) -> bool:
        return bool(move.rider) if debate.host else move is blank

    best = compare_choices([*choices, blank], is_wanted, play, games)
    told = (f"{', '.join(filter(None, (move.action, move.stance, move.rider)))}: {rate}" for move, rate in best)
    return [name, about, *told, verdict(best[0][1].beats(best[1][1]))]


def _choices(games: int) -> str:
    rows = [choice_row("Pass", "Three poor rivals have 1 Support each, and the mover 2", _bored_court(), games)]
    if games > 2:
        rows.append(choice_row("Raises", "In a scene, the leading rival is Compromised", _hosted_court(), games))
    return table(["Choice", "Position", "Best declaration with it", "Best without", "Target"], rows)


def report(games: int) -> str:
    equals, fewer = court(), max(2, games // 6)
    targets = [
        Target("The NPC against random legal play", head_to_head(equals, SEATS, as_npc, at_random, fewer), 70),
        Target(
            "The NPC against a random listed action", head_to_head(equals, SEATS, as_npc, declares_at_random, fewer)
        ),
        *(best_plan(name, court(*setting), games) for name, setting in COURTS.items()),
    ]
    headings = ["Against a steady NPC", "Wins", "Actions with Void", "Actions at a person", "Offers to concede"]
    rows = (temperament_row(temperament, fewer) for temperament in Temperament)
    return f"{target_table(targets)}\n\n{table(headings, rows)}\n\n{_choices(fewer)}"
