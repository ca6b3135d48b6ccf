"""An NPC's estimates of what an attack is worth, in points of Strife."""

from collections.abc import Iterator
from functools import lru_cache
from math import exp
from typing import NamedTuple

from bot.rules.l5r import odds
from bot.rules.l5r.dice import RAISE, Pool
from bot.rules.strife.intents import Deed, Stance
from bot.rules.strife.maneuvers import MANEUVERS
from bot.rules.strife.stances import STANCES

# What driving someone from the scene is worth.
VICTORY = 14
HIGHEST_TN = 80
# An NPC tries no Expose on someone who is less likely than this to be Compromised.
UNLIKELY = 0.15


@lru_cache(maxsize=512)
def _chances(rolled: int, kept: int, explodes: bool, emphasis: bool) -> list[float]:
    return odds.chances(Pool(rolled, kept, 0, explodes, emphasis), range(HIGHEST_TN + 1))


def chance(pool: Pool, tn: float) -> float:
    needed = max(0, round(tn) - pool.flat)
    return _chances(pool.rolled, pool.kept, pool.explodes, pool.emphasis)[needed] if needed <= HIGHEST_TN else 0


def chance_above(guess: float, limit: float, doubt: float) -> float:
    """The chance that a whole number is above `limit`, when the `guess` at it may be out by `doubt`."""
    return 1 / (1 + exp(min(50, (limit + 0.5 - guess) / doubt)))


def strife_of_dice(pool: Pool) -> float:
    """A guess at the Strife that a pool costs. Stress Dice are kept a little less often than their share."""
    return round(2 * 0.8 * pool.stress * pool.kept / pool.rolled) / 2


class TargetEstimate(NamedTuple):
    """An attacker's guess at someone's numbers. `doubt` is how many points the guess may be out by."""

    incite_tn: float
    expose_tn: float
    strife: float
    composure: float
    stance: Stance
    doubt: float
    # What Exposing them is worth.
    prize: float

    def chance_compromised(self, more: float = 0) -> float:
        """The chance that they are Compromised, after that much more Strife."""
        return chance_above(self.strife + more, self.composure, self.doubt)

    def strife_taken(self, amount: int) -> int:
        return 0 if self.stance is Stance.VOID else max(0, amount - STANCES[self.stance].ignores)

    def chance_exposed(self, incite: int) -> float:
        """The chance that an Incite of that size leaves them open to an Expose."""
        return self.chance_compromised(self.strife_taken(incite))

    def worth(self, amount: int) -> float:
        """The value of inflicting that much. Strife far past their Composure adds nothing."""
        return min(self.strife_taken(amount), max(0, self.composure + 3 - self.strife))

    def raises_to_expose(self, tn: float) -> int:
        """The Raises that an Expose needs, as a rider on a roll with that TN."""
        return max(MANEUVERS[Deed.EXPOSE].as_rider, -int((tn - self.expose_tn) // RAISE))


def _incite_values(
    pool: Pool, edge: int, spare: int, rank: int, foe: TargetEstimate
) -> Iterator[tuple[float, int, int]]:
    to_expose = foe.raises_to_expose(foe.incite_tn)
    for raises in range(spare + 1):
        tn, worth = foe.incite_tn - edge + RAISE * raises, foe.worth(rank + raises)
        yield chance(pool, tn) * worth, raises, 0
        if raises + to_expose <= spare and (exposed := foe.chance_exposed(rank + raises)) > UNLIKELY:
            gain = exposed * foe.prize + (1 - exposed) * worth
            yield chance(pool, tn + RAISE * to_expose) * gain, raises, to_expose


@lru_cache(maxsize=4096)
def best_incite(pool: Pool, edge: int, spare: int, rank: int, foe: TargetEstimate) -> tuple[float, int, int]:
    """The best Incite's value, its own Raises, and those of an Expose rider. Up to `spare` Raises can be called."""
    return max(_incite_values(pool, edge, spare, rank, foe), default=(0, 0, 0))


def expose_value(pool: Pool, edge: int, foe: TargetEstimate) -> float:
    return chance(pool, foe.expose_tn - edge) * foe.chance_compromised() * foe.prize


@lru_cache(maxsize=4096)
def danger(me: TargetEstimate, stance: Stance, more: float, pool: Pool, rank: int, void_ring: int) -> float:
    """What it costs to hold that stance with that much more Strife: the Strife, and the best reply with that pool."""
    effects, me = STANCES[stance], me._replace(stance=stance, strife=max(0, me.strife + more))
    if stance is Stance.VOID:
        # With no dice to keep and nothing to be dealt, it knows where it will stand.
        me = me._replace(doubt=0.1)
    edge, spare = RAISE * (effects.free_raises - effects.raises), void_ring - effects.raises
    reply = max(best_incite(pool, edge, spare, rank, me)[0], expose_value(pool, edge, me)) if spare >= 0 else 0
    return min(me.strife, me.composure + 3) + reply
