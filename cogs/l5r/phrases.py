"""How pools, dice, modifiers and odds are written, wherever they appear."""

from bot.engine.names import counted
from bot.rules.l5r.dice import Die, Kept, Pool, Roll
from bot.rules.l5r.modifiers import Modifier
from bot.rules.l5r.plans import Plan
from bot.ui.markup import bold

STRESS = "🔥"


def percent(chance: float) -> str:
    """A chance as a percentage. One that is not exactly 0 or 1 is never rounded to 0% or 100%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def die_text(die: Die) -> str:
    """Such as `🔥24 (10+10+4)`, or `7 (1→7)` after an emphasis. It has no markup, so it also serves as a label."""
    *tens, last = die.faces
    chain = f"10×{len(tens)}+{last}" if len(tens) > 4 else "+".join(map(str, die.faces))
    breakdown = f" ({'1→' if die.rerolled else ''}{chain})" if tens or die.rerolled else ""
    return f"{STRESS if die.stress else ''}{die.value}{breakdown}"


def dice_text(roll: Roll, kept: Kept | None = None) -> str:
    """The dice as they fell or, once some are kept, those in bold and then the rest."""
    if kept is None:
        return ", ".join(map(die_text, roll.dice))
    places = sorted(range(len(roll.dice)), key=lambda place: -roll.dice[place].value)
    taken = ", ".join(bold(die_text(roll.dice[place])) for place in places if place in kept.places)
    left = ", ".join(die_text(roll.dice[place]) for place in places if place not in kept.places)
    return f"kept {taken}" + (f" {roll.pool.flat:+}" if roll.pool.flat else "") + (f" · dropped {left}" if left else "")


def pool_notes(pool: Pool, *, unskilled: bool = False) -> list[str]:
    notes = ["emphasis"] if pool.emphasis else []
    if not pool.explodes:
        notes.append("unskilled" if unskilled else "no explosions")
    if pool.stress:
        notes.append(counted(pool.stress, "Stress Die", "Stress Dice"))
    return notes


def pool_text(pool: Pool) -> str:
    """Such as `7k4+5, emphasis, 2 Stress Dice`."""
    return ", ".join([str(pool), *pool_notes(pool)])


def _effects(modifier: Modifier) -> str:
    rolled, kept = modifier.rolled, modifier.kept
    dice = f"{'-' if (rolled or kept) < 0 else '+'}{abs(rolled)}k{abs(kept)}" if rolled or kept else ""
    effects = (
        dice + (f"{modifier.flat:+}" if modifier.flat else ""),
        counted(modifier.free_raises, "Free Raise") if modifier.free_raises else "",
        counted(modifier.raises, "compulsory Raise") if modifier.raises else "",
        f"TN {modifier.tn:+}" if modifier.tn else "",
        counted(modifier.stress, "Stress Die", "Stress Dice") if modifier.stress else "",
        "no explosions" if modifier.no_explosions else "",
        "no Void" if modifier.no_void else "",
    )
    return ", ".join(filter(None, effects))


def modifier_text(modifier: Modifier) -> str:
    """Such as `+1k1 (Voice)`."""
    effects = _effects(modifier)
    return f"{effects} ({modifier.source})" if effects and modifier.source else effects or modifier.source


def plan_text(plan: Plan) -> str:
    """Where a pool comes from, a modifier at a time. For a player, pass `plan.known()`."""
    base, *others = plan.modifiers
    pool, (rolled, kept) = plan.pool, plan.dice_before_limits
    limit = (
        "Ten Dice Rule" if rolled >= 10 else "never less than 1k1" if min(rolled, kept) < 1 else "no more are rolled"
    )
    spent = plan.effect_raises - plan.attempt.raises
    changed = (rolled, kept) != (pool.rolled, pool.kept)
    start = f"{base.rolled}k{base.kept}" + (f" ({base.source})" if base.source else "")
    unskilled = "unskilled, so no Free Raise counts" if any(m.free_raises for m in others) else "unskilled"
    parts = (
        "" if changed and not others and not base.source else start,
        *map(modifier_text, others),
        unskilled if plan.unskilled else "",
        counted(plan.attempt.raises, "Raise") + " called" if plan.attempt.raises else "",
        counted(spent, "Free Raise") + " spent on an effect" if spent else "",
        f"{rolled}k{kept} becomes {pool} ({limit})" if changed else "",
    )
    return " · ".join(filter(None, parts))
