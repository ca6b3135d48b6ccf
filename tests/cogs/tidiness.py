"""The check that old boards and stale controls have been taken away."""

from bot.engine.moves import Expiry, InConflict
from bot.engine.waiting import Waiting
from bot.rules.debate.base_requests import MemberMove
from bot.ui import controls
from storage import queries


def requests_on(shown):
    for part in shown.parts:
        control = controls.read(part.custom_id, part.options[0].value if part.options else None)
        if isinstance(control.request, InConflict):
            yield control.request, control.origin.stamp


async def assert_tidy(stage):
    """In public, a conflict's turn buttons all come from one move. Nowhere is one left that has gone stale."""
    cache = stage.bot.services.table_cache
    tables = await queries.tables_of_guild(cache.database, stage.server.guild_id)
    world = tables and await cache.peek(tables[0])
    for place in {shown.place for shown in stage.shown} if world else ():
        stamps = {}
        for shown in (each for each in stage.server.as_it_stands(place) if each.to == place):
            for request, stamp in requests_on(shown):
                assert world.find(Waiting, request.conflict) or not request.conflict, (place, shown.text, request)
                if request.expires is Expiry.WITH_TURN or isinstance(request, MemberMove):
                    stamps.setdefault(request.conflict, set()).add(stamp)
                    assert place == "table" or request.is_current(world, stamp), (place, shown.text, request)
        assert place != "table" or all(len(each) == 1 for each in stamps.values()), stamps
