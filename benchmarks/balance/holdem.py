"""Hold'em's balance: the NPC against other ways to play, what a Rating is worth, and how the stakes weigh."""

from collections.abc import Iterator

from benchmarks.balance.harness import Rate, Target, head_to_head, target_table, trials, win_rate
from benchmarks.figures import table, verdict
from bot.engine.characters import Temperament
from bot.engine.moves import Move
from bot.engine.simulation import Policy, as_npc, at_random
from bot.engine.world import World
from bot.rules.holdem.actions import Call, Raise, See, Stand
from bot.rules.holdem.lobby import Start
from bot.rules.holdem.npcs import choose_exchange
from bot.rules.holdem.state import MOST_DAMAGE, TABLE_CARDS, Hand
from tests.games import Game

GAMES = 2000
SEATS = ("Ada", "Bo")
DAMAGES = (0, 1, 3, MOST_DAMAGE)


def _table(temperament: Temperament = Temperament.STEADY) -> Game:
    game = Game()
    for name in SEATS:
        game.create("gm", "warring", name, f"temperament {temperament}")
    return game


def _deal(first: int, second: int) -> Start:
    return Start(stakes="who backs down?", players=f"Ada {first}, Bo {second}")


def _plan(kind: type[See | Call | Raise], damage: int = 0, table_cards: int = 1) -> Policy:
    """It makes one bet whenever it can, once that many cards are on the table. It exchanges as well as an NPC does."""

    def choose(world: World, hand: Hand, actor: int) -> Move:
        ids = {"conflict": hand.id, "actor": actor}
        worse = {"stakes": f"level {hand.level + 1}", "damage": max(damage, hand.ladder[-1].damage)}
        wanted = [kind(**ids, **worse if kind is Raise else {})] if len(hand.table) >= table_cards else []
        bet = next(move for move in (*wanted, See(**ids), Stand(**ids)) if move.allowed(world))
        return choose_exchange(world, hand, hand.participant(actor)) or bet

    return choose


PLANS = {
    "always see": _plan(See),
    "always call": _plan(Call),
    "always raise": _plan(Raise),
    f"always raise to {MOST_DAMAGE} damage cards": _plan(Raise, MOST_DAMAGE),
    f"raise to {MOST_DAMAGE} damage cards at the river": _plan(Raise, MOST_DAMAGE, TABLE_CARDS),
}


def _targets(games: int) -> Iterator[Target]:
    game, equals, few = _table(), _deal(3, 3), max(1, games // 16)
    yield Target("The NPC against random play", head_to_head(game, SEATS, as_npc, at_random, games, equals), 70)
    for name, plan in PLANS.items():
        yield Target(f"“{name}” against the NPC", head_to_head(game, SEATS, plan, as_npc, games, equals), at_most=55)
    for name, plan in {"play as an NPC": as_npc, "play at random": at_random, **PLANS}.items():
        first = win_rate(game, "Ada", few, {"Bo": plan}, _deal(5, 1))
        second = win_rate(game, "Bo", few, {"Ada": plan}, _deal(1, 5))
        yield Target(f"Rating 5 against Rating 1's “{name}”", first + second, 90)
    for rating in (1, 3, 5):
        first = win_rate(game, "Ada", games, opening=_deal(rating, rating))
        yield Target(f"The first seat, both at Rating {rating}", first, 45, 55)


def _folds(temperament: Temperament, damage: int, games: int) -> Rate:
    """Bo raises once, at the river. Each damage is tried on the same deals."""

    def raiser(world: World, hand: Hand, actor: int) -> Move:
        plan = _plan(See) if hand.participant(actor).has_raised else _plan(Raise, damage, TABLE_CARDS)
        return plan(world, hand, actor)

    game = _table(temperament)
    played = (next(trials(game, 1, {"Bo": raiser}, _deal(3, 3), seed)) for seed in range(games))
    return Rate.of(trial.conflict.participants[0].folded for trial in played)


def _temperaments(games: int) -> str:
    rows = []
    for temperament in Temperament:
        folds = [_folds(temperament, damage, games) for damage in DAMAGES]
        among_equals = trials(_table(temperament), games, opening=_deal(3, 3))
        raises = Rate.of(trial.conflict.participants[0].has_raised for trial in among_equals)
        percents = [rate.percent for rate in folds]
        rises = percents[0] < percents[-1] and percents == sorted(percents)
        rows.append([temperament, *folds, verdict(rises), raises])
    return table(["Temperament", *(f"Folds to {n} damage" for n in DAMAGES), "Folds more", "Raises"], rows)


def report(games: int) -> str:
    return f"{target_table(_targets(games))}\n\n{_temperaments(max(1, games // 5))}"
