"""Repartee's balance: single repartees between two hands, and campaigns of twelve."""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import fmean

from benchmarks.balance.harness import Rate, Target, always, as_gm, head_to_head, open_prepared, target_table, trials
from benchmarks.figures import table, verdict
from bot.engine.chance import Chance
from bot.engine.characters import Temperament, character_named
from bot.engine.conflicts import Conflict, running
from bot.engine.gm.game_time import PassTime
from bot.engine.hooks import Span
from bot.engine.moves import Move
from bot.engine.referees import legal_moves
from bot.engine.scenarios.starter import Scenario
from bot.engine.simulation import Policy, as_npc, at_random, play_out
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.repartee import hands
from bot.rules.repartee.actions import Concede, Pass, PlayCard
from bot.rules.repartee.belief_changes import BeliefChanges, SettleBeliefs
from bot.rules.repartee.cards import face_of, is_major
from bot.rules.repartee.courtier import TOP_STAT
from bot.rules.repartee.events import Action
from bot.rules.repartee.lobby import Instigate
from bot.rules.repartee.npcs import worst_card
from bot.rules.repartee.reputation import UseReputation
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.starter import ReparteeStarter
from bot.rules.repartee.state import Repartee
from tests.games import Game

GAMES = 2000
SEATS = ("Ada", "Bo")
ORDINARY = "wit 7, flattery 5, conviction 6, spite 4, reputation noble 2"
# Each is a topic, and a Belief that speaks against it.
QUARRELS = (("The Cardinal is a fraud", "The Cardinal is devout"), ("Opera is wholesome", "Opera corrupts the young"))
COURT = {"Ada": "ann", "Bo": "bob", "Cy": "cat", "Dee": "gm", "Eli": "gm"}
REPARTEES = 12
REPORTED_AFTER = (1, 3, 6, 12)
GAMES_A_CAMPAIGN = 25


def _pair(ada: str = ORDINARY, bo: str = ORDINARY, setting: str = "") -> Game:
    """Both have players, so that each has a hand of its own."""
    game = Game()
    game.create("ann", "versailles", "Ada", ada)
    game.create("bob", "versailles", "Bo", bo)
    if setting:
        game.set(setting)
    return game


def _open(world: World, opener: str, company: str, topic: str) -> None:
    """With the opener's highest card, whoever chooses their later moves."""
    actor = character_named(world, opener).id
    holder, sheet = hands.holder_of(world, actor), world.get(VersaillesSheet, actor)
    hands.fill(world, holder)
    while all(map(is_major, hands.hand_of(world, holder))):
        hands.redraw_hands(world, [holder])
    card = max((card for card in hands.hand_of(world, holder) if not is_major(card)), key=face_of)
    belief = sheet.believes(topic)
    as_gm(world, Instigate(actor=actor, card=card, topic=topic, company=company, belief=belief.id if belief else 0))


def _opened_by(opener: str) -> Callable[[World], None]:
    return lambda world: _open(world, opener, ", ".join(SEATS), QUARRELS[0][0])


def _against(game: Game, ours: Policy, theirs: Policy, games: int) -> Rate:
    return head_to_head(game, SEATS, ours, theirs, games, _opened_by("Ada"))


def _passing(_world: World, conflict: Conflict, actor: int) -> Move:
    return Pass(conflict=conflict.id, actor=actor)


def _highest_card(world: World, repartee: Conflict, actor: int) -> Move:
    """For its own side, which it Introduces if it has none."""
    assert isinstance(repartee, Repartee)
    own = repartee.side_of(actor)
    plays = (move for move in legal_moves(world, repartee, actor) if isinstance(move, PlayCard))
    action = Action.ENCOURAGE if own else Action.INTRODUCE
    fitting = [play for play in plays if play.action(repartee) is action and play.side == (own.number if own else 0)]
    return max(fitting, key=lambda play: face_of(play.card), default=None) or _passing(world, repartee, actor)


def _reputation_and_highest_card(world: World, repartee: Conflict, actor: int) -> Move:
    reputation = UseReputation(conflict=repartee.id, actor=actor)
    return reputation if reputation.allowed(world) else _highest_card(world, repartee, actor)


def _arguing(world: World, repartee: Conflict, actor: int) -> Move:
    """With its lowest card, once it has a side."""
    assert isinstance(repartee, Repartee)
    if (own := repartee.side_of(actor)) is None:
        return _highest_card(world, repartee, actor)
    plays = (move for move in legal_moves(world, repartee, actor) if isinstance(move, PlayCard))
    fitting = (play for play in plays if play.action(repartee) is Action.ARGUE and play.side != own.number)
    return next(fitting, None) or _passing(world, repartee, actor)


def _is_interrupt(move: Move) -> bool:
    return isinstance(move, PlayCard) and is_major(move.card)


def _ada_wins(game: Game, games: int) -> Rate:
    """Each opens half of the games."""
    played = (trials(game, games // 2, opening=_opened_by(opener), seed=seed) for seed, opener in enumerate(SEATS))
    return Rate.of(trial.score("Ada") for half in played for trial in half)


def _lead_wins(scenario: Scenario, games: int) -> Rate:
    opening = partial(open_prepared, system="repartee", scenario=scenario)
    allies = ", ".join(role.name for role in scenario.sides[0].roles)
    return Rate.of(trial.score(allies) for trial in trials(Game(), games, opening=opening))


def _single_repartees(games: int) -> str:
    equals = _pair()
    plans: dict[str, Policy] = {
        "Always pass": _passing,
        "Always the highest card": _highest_card,
        "Reputation, and always the highest card": _reputation_and_highest_card,
        "Always Argue": _arguing,
        "Always Interrupt": always(_is_interrupt, otherwise=_passing),
    }
    targets = [Target("The NPC against random play", _against(equals, as_npc, at_random, games), at_least=70)]
    for name, plan in plans.items():
        targets.append(Target(f"{name}, against the NPC", _against(equals, plan, as_npc, games), at_most=55))
    opener = Rate.of(trial.score("Ada") for trial in trials(equals, games, opening=_opened_by("Ada")))
    targets.append(Target("The Instigator, at equal sheets", opener))
    for high, low in ((7, 4), (10, 1)):
        sheets = [VersaillesSheet.passing_line.format(stat) for stat in (high, low)]
        for setting in ("", "stats_add"):
            measure = f"Stats of {high} against {low}" + (f", with `{setting}`" if setting else "")
            targets.append(Target(measure, _ada_wins(_pair(*sheets, setting=setting), games)))
    scenes = (Target(f"The lead in “{each.title}”", _lead_wins(each, games)) for each in ReparteeStarter().scenarios)
    return target_table([*targets, *scenes])


def _temperament_row(temperament: Temperament, games: int) -> list[object]:
    """Bo answers Ada, and each holds a Belief of 3."""
    topic, answer = QUARRELS[0]
    game = _pair(f"{ORDINARY}, belief {topic} 3", f"{ORDINARY}, belief {answer} 3, temperament {temperament}")
    moves: list[Move] = []

    def watched(world: World, conflict: Conflict, actor: int) -> Move:
        moves.append(as_npc(world, conflict, actor))
        return moves[-1]

    score = Rate.of(trial.score("Bo") for trial in trials(game, games, {"Bo": watched}, _opened_by("Ada")))
    conceded, interrupted = sum(isinstance(move, Concede) for move in moves), sum(map(_is_interrupt, moves))
    cards = sum(isinstance(move, PlayCard) for move in moves)
    return [temperament, score, f"{cards / games:.2f}", f"{conceded / games:.0%}", f"{interrupted / games:.0%}"]


def _court(settings: dict[str, str]) -> Game:
    game = Game()
    for place, (name, user) in enumerate(COURT.items()):
        beliefs = ", ".join(f"belief {quarrel[(place >> n) % 2]} 3" for n, quarrel in enumerate(QUARRELS))
        game.create(user, "versailles", name, f"{ORDINARY}, {beliefs}")
    for name, value in settings.items():
        game.set(name, value)
    game.do("gm", hands.Deal())
    return game


def _campaign(game: Game, seed: int) -> tuple[int, int, list[float]]:
    """The highest Belief, the largest move, and the share of court cards in players' hands after each repartee."""
    world, players = World(game.state, game.user("gm"), Chance(Random(seed)), game.now, "gm"), game.users.values()
    hands.redraw_hands(world, [GM, *players])
    highest, largest, shares = 0, 0, []
    for number in range(REPARTEES):
        opener = list(COURT)[number % len(COURT)]
        beliefs = world.get(VersaillesSheet, character_named(world, opener).id).beliefs
        _open(world, opener, ", ".join(COURT), world.chance.choice([each.text for each in beliefs] or QUARRELS[0]))
        play_out(world, running(world)[-1])
        for result in world.all(BeliefChanges):
            largest = max(largest, *(change.amount for change in result.changes))
            as_gm(world, SettleBeliefs(reckoning=result.id))
        as_gm(world, PassTime(span=Span.DAY))
        for holder in players:
            while hands.over_limit(holder, hand := hands.hand_of(world, holder)):
                world.ensure(hands.Tarot).hands[holder].remove(worst_card(hand))
        held = [card for holder in players for card in hands.hand_of(world, holder)]
        shares.append(fmean(not is_major(card) and face_of(card) > TOP_STAT for card in held))
        highest = max([highest, *(each.value for sheet in world.all(VersaillesSheet) for each in sheet.beliefs)])
    return highest, largest, shares


def _campaign_row(title: str, settings: dict[str, str], campaigns: int) -> list[object]:
    game = _court(settings)
    highest, largest, shares = zip(*(_campaign(game, seed) for seed in range(campaigns)), strict=True)
    target = "" if settings else f", at most 10: {verdict(max(highest) <= 10)}"
    by_time = (f"{fmean(each[after - 1] for each in shares):.0%}" for after in REPORTED_AFTER)
    return [title, f"{max(highest)}{target}", max(largest), ", ".join(by_time)]


def report(games: int) -> str:
    campaigns = max(1, games // GAMES_A_CAMPAIGN)
    variants = {
        "The defaults": {},
        "`belief_ceiling` 999": {"belief_ceiling": "999"},
        "`belief_ceiling` 999, and `beliefs_move_by` totals": {"belief_ceiling": "999", "beliefs_move_by": "totals"},
        "`court_cards_are_spent`": {"court_cards_are_spent": "on"},
    }
    after = ", ".join(map(str, REPORTED_AFTER))
    return "\n\n".join(
        [
            _single_repartees(games),
            table(
                ["Temperament", "Wins against a steady Instigator", "Cards laid", "Concedes", "Interrupts"],
                (_temperament_row(temperament, games) for temperament in Temperament),
            ),
            table(
                [f"{campaigns} campaigns of twelve", "Highest Belief", "Largest move", f"Court cards after {after}"],
                (_campaign_row(title, settings, campaigns) for title, settings in variants.items()),
            ),
        ]
    )
