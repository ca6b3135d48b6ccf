import asyncio

from bot.rules.debate.forecast import forecast
from cogs.debate.forecasting import forecast_text, in_slices
from tests.bot.rules.debate.court import Court


async def test_other_tables_are_served_while_a_forecast_is_worked_out(monkeypatch):
    monkeypatch.setattr("cogs.debate.forecasting.SLICE_SECONDS", 0)
    court, other = Court(), Court()
    work = asyncio.create_task(in_slices(forecast(court.world(), court.debate.id)))
    for _ in range(3):
        await asyncio.sleep(0)
        other.alone("pass")
    assert (other.support, work.done()) == ([9, 9], False)
    assert (await work).trials == 5000


async def test_a_forecast_never_claims_a_certainty_and_copes_with_a_faction_that_can_do_nothing():
    court = Court(Aya="oratory 9", Bun="awareness 1, courtier 0, oratory 0, lore: law 0, intimidation 0")
    court.position("Lion", raises=1, popularity=-50)
    text = forecast_text(await in_slices(forecast(court.world(), court.debate.id)))
    assert "wins over 99%, most likely with no concession" in text
    assert text.count("best:") == 1
