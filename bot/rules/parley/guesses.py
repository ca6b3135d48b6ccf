"""What a character would guess that the NPCs believe, from what was said aloud and what they have found out."""

from collections.abc import Collection, Sequence

from bot.engine.characters import is_npc
from bot.engine.d20 import degrees
from bot.engine.world import World
from bot.rules.parley import parties, points
from bot.rules.parley.checks import CHECKS, LEANINGS, MOST_MOVED_BY_AN_NPC, POINTS_LIMIT, POINTS_TO_CAMPAIGN, Action
from bot.rules.parley.profile import statement_key
from bot.rules.parley.renaming import studied_id
from bot.rules.parley.state import Finding, OpenRoll, Parley, StockFinding, StudyFinding

# For each NPC, its points by statement key.
Guess = dict[int, dict[str, int]]
# No statement's key has a space in it.
UNNAMED = "something else"


def guess_points(world: World, parley: Parley, character: int) -> Guess:
    """Each NPC's points, as the character would guess them. An NPC knows its own, and those of NPCs in its party."""
    guess = _guess_from(world, parley, parley.participant(character).findings)
    if is_npc(world, character):
        for ally in filter(guess.__contains__, parties.allies(world, parley, character)):
            guess[ally] = points.beliefs(world, parley, parley.participant(ally))
    return guess


def likely_votes(world: World, parley: Parley) -> dict[int, str]:
    """Each NPC's vote as a bystander would guess it. Only the open rolls are used, so the table may see this."""
    return {npc: points.favourite(held) for npc, held in _guess_from(world, parley, ()).items()}


def _guess_from(world: World, parley: Parley, findings: Sequence[Finding]) -> Guess:
    """Replay the open rolls and the findings. An NPC who spoke in round 1 starts committed, and the rest undecided."""
    keys = {argument.number: statement_key(argument.statement) for argument in parley.arguments}
    guess: Guess = {npc.character: {} for npc in parties.npcs(world, parley)}
    for roll in parley.open_rolls:
        if roll.round == 1 and roll.speaker in guess:
            guess[roll.speaker][_implied_cause(roll, keys)] = LEANINGS["committed"]
    for clue in sorted([*parley.open_rolls, *findings], key=lambda each: each.number):
        if isinstance(clue, OpenRoll):
            _apply_roll(guess, clue, keys[clue.argument])
            if clue.action is Action.PROPOSE and clue.speaker in guess:
                _make_favourite(guess[clue.speaker], keys[clue.argument])
        elif isinstance(clue, StockFinding):
            _correct_totals(guess, clue, keys.values())
        elif isinstance(clue, StudyFinding) and clue.favours and (npc := studied_id(world, clue)) in guess:
            _make_favourite(guess[npc], statement_key(clue.favours))
    return guess


def _implied_cause(roll: OpenRoll, keys: dict[int, str]) -> str:
    """Someone who opens with a Refute is for the only other argument, or for something that they have not named."""
    others = [key for number, key in keys.items() if number != roll.argument]
    return keys[roll.argument] if roll.action is Action.PROPOSE else others[0] if len(others) == 1 else UNNAMED


def _make_favourite(held: dict[str, int], key: str) -> None:
    if points.favourite(held) != key:
        held[key] = min(POINTS_LIMIT, max([POINTS_TO_CAMPAIGN - 1, *held.values()]) + 1)


def _apply_roll(guess: Guess, roll: OpenRoll, key: str) -> None:
    sign, dc = 1 if roll.action is Action.PROPOSE else -1, CHECKS[roll.action].dc
    most = MOST_MOVED_BY_AN_NPC if roll.speaker in guess else POINTS_LIMIT
    for npc, held in guess.items():
        if npc != roll.speaker:
            earned = degrees(roll.total, dc + points.conviction(held, roll.action, key))
            if earned > 0:
                held[key] = max(-POINTS_LIMIT, min(POINTS_LIMIT, held.get(key, 0) + sign * min(earned, most)))


def _correct_totals(guess: Guess, stock: StockFinding, made: Collection[str]) -> None:
    """Share out each seen total's error evenly among the NPCs, unless its argument has since been merged away."""
    for statement, total in (stock.totals[place] for place in stock.seen):
        if (key := statement_key(statement)) not in made:
            continue
        error = total - sum(held.get(key, 0) for held in guess.values())
        for held in guess.values():
            held[key] = held.get(key, 0) + round(error / len(guess))


def latest_rolls(parley: Parley) -> list[OpenRoll]:
    """Each speaker's latest open roll, if it was in this round or the last."""
    return list({roll.speaker: roll for roll in parley.open_rolls if roll.round >= parley.round - 1}.values())


def a_round_later(parley: Parley, guess: Guess) -> Guess:
    """The guess after one more round, if everyone repeats their latest roll."""
    later = {npc: dict(held) for npc, held in guess.items()}
    for roll in latest_rolls(parley):
        _apply_roll(later, roll, points.key_of(parley, roll.argument))
    return later


def lead(guess: Guess, cause: str) -> int:
    """1 if the cause would win a vote, -1 if another would, and 0 if none would."""
    leader = points.leader({npc: points.favourite(held) for npc, held in guess.items()})
    return 0 if not leader else 1 if leader == cause else -1
