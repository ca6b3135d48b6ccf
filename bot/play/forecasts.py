"""Working out the GM's forecast in the time allowed, and wording it."""

import asyncio
from math import ceil
from time import monotonic

from bot.engine.forecast import Forecast, Forecaster, ShowForecast
from bot.engine.names import counted
from bot.engine.refusal import Refusal
from bot.engine.simulation import MOST_MOVES, margin_of_error
from bot.play.context import InteractionContext
from bot.play.presses import handles
from bot.play.work_limits import Lane
from bot.ui.markup import bar, bold, heading, lines, small
from bot.ui.parts import Message

# Counted from the request's arrival, and short enough that the answer needs no deferral.
SECONDS = 1.7
# What a forecast still gets when it has waited for others.
LEAST_SECONDS = 0.3
# A rehearsal stops by count, since its result must not depend on the machine's speed.
REHEARSED_MOVES = 400
MOST_COSTS = 12
# A margin of more points than this is called rough.
ROUGH_MARGIN = 10
# When this many trials all agree, the chance of anything else is under 1%, 19 times in 20.
CONVINCING_TRIALS = 381


def _run_until(forecaster: Forecaster, deadline: float) -> None:
    for _ in forecaster.steps():
        if monotonic() >= deadline:
            return


def _run_fixed_moves(forecaster: Forecaster) -> None:
    for _ in forecaster.steps():
        if forecaster.forecast.moves >= REHEARSED_MOVES:
            return


def _percent(share: float) -> str:
    """Never 0% or 100%, which trials cannot prove."""
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"


def _chance_text(hits: float, trials: int) -> str:
    """A percentage, or a count if the trials all agree but are too few to show that the chance is under 1%."""
    return (
        f"in {hits:.0f} of {trials}" if trials < CONVINCING_TRIALS and hits in (0, trials) else _percent(hits / trials)
    )


def _cost_text(forecast: Forecast, label: str) -> str:
    total = forecast.costs[label]
    amount = _chance_text(total, forecast.trials) if label in forecast.yes_or_no else f"{total / forecast.trials:.1f}"
    return f"{label}: {amount}"


def _margin_text(forecast: Forecast, costs: list[str]) -> str:
    """The margin of error of the sides' chances, and that of the yes-or-no costs if it is wider."""

    def points(counts: list[float]) -> int:
        return max((ceil(100 * margin_of_error(count, forecast.trials)) for count in counts), default=0)

    sides = points([*forecast.wins.values(), forecast.nobody_won, forecast.unfinished])
    others = points([forecast.costs[label] for label in costs if label in forecast.yes_or_no])
    of_others = f", and the others to {others}" if others > sides else ""
    warning = " Take it as a rough guide." if sides > ROUGH_MARGIN else ""
    return (
        f"From {counted(forecast.trials, 'trial')}, so each side's chance is good to {counted(sides, 'point')} "
        f"either way{of_others}, 19 times in 20.{warning}"
    )


def forecast_text(forecast: Forecast) -> str:
    trials = forecast.trials
    teams = sorted(forecast.wins.items(), key=lambda team: -team[1])
    others = {"Nobody wins": forecast.nobody_won, f"Still going after {MOST_MOVES} moves": forecast.unfinished}
    costs = [label for label, total in forecast.costs.items() if total]
    is_contest = bool(teams) or forecast.unfinished
    return lines(
        heading(f"🔮 Forecast: {forecast.topic}"),
        *(f"{bar(wins / trials)} {bold(name)} wins {_chance_text(wins, trials)}" for name, wins in teams),
        *(f"{label}: {_chance_text(count, trials)}" for label, count in others.items() if count and is_contest),
        bold("Likely cost, on average") if costs else None,
        *(_cost_text(forecast, label) for label in costs[:MOST_COSTS]),
        small(f"And {len(costs) - MOST_COSTS} more.") if len(costs) > MOST_COSTS else None,
        None if forecast.unfinished else f"About {counted(round(forecast.moves / trials), 'move')} to go.",
        small(
            f"{_margin_text(forecast, costs[:MOST_COSTS])} "
            "Everyone plays as an NPC would, and whatever the players keep hidden is guessed afresh each time."
        ),
    )


@handles
async def handle_forecast(request: ShowForecast, context: InteractionContext) -> None:
    arrived, world = monotonic(), await context.world(request)
    request = request.resolved(world)
    request.check(world)
    forecaster = Forecaster(world, request.conflict)
    async with context.costly_work(Lane.FORECASTS):
        if context.services.runner.work_limiter.enforced:
            await asyncio.to_thread(_run_until, forecaster, max(arrived + SECONDS, monotonic() + LEAST_SECONDS))
        else:
            await asyncio.to_thread(_run_fixed_moves, forecaster)
    if not forecaster.forecast.trials:
        raise Refusal("I could not play this one to its end even once in the time that I have. Try again later in it.")
    # The caller may have begun to practise, or ceased to be a GM, meanwhile.
    if not (await context.world()).sees_gm_secrets:
        raise Refusal("Only a GM who is not practising can see a forecast.")
    await context.say(Message(forecast_text(forecaster.forecast)), in_place=False)
