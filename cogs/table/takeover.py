"""/table takeover: its checks with Discord, the alarm that rechecks a claim, and its wording."""

import discord

from bot.delivery.members import STILL_CONNECTING, NotYetKnown
from bot.engine.gm.takeover import (
    HOURS_TO_OBJECT,
    Agree,
    Ask,
    Claim,
    ClaimDropped,
    Claimed,
    DecideClaim,
    Grounds,
    Object,
    Retract,
    TableInherited,
    TakenOver,
)
from bot.engine.names import listing
from bot.engine.refusal import Refusal
from bot.engine.table import Table
from bot.engine.world import World
from bot.play.alarm_types import Alarm
from bot.play.channels import member_of
from bot.play.context import InteractionContext, Services
from bot.ui.markup import ago, bold, code, lines, mention, small
from bot.ui.parts import Button, Message, Style
from bot.ui.presenting import says

# Without the members intent Discord does not say when someone leaves, so the bot asks this often.
CHECK_EVERY = 6 * 3600


async def _fetch_member(server: discord.Guild, user: int) -> discord.Member | None:
    try:
        return await server.fetch_member(user)
    except discord.NotFound:
        return None


async def _gms_who_left(server: discord.Guild, table: Table) -> tuple[int, ...]:
    return tuple([gm for gm in table.gms if await _fetch_member(server, gm) is None])


async def _is_entitled(services: Services, member: discord.Member, table: Table) -> bool:
    """Manage Server, or Manage Channels where the table plays or, if that channel is gone, across the server."""
    if member.guild_permissions.manage_guild:
        return True
    place = await services.courier.gm_channels.place(table.guild, table.channel)
    if isinstance(place, discord.Thread):
        place = place.parent
    return (place.permissions_for(member) if place else member.guild_permissions).manage_channels


async def ask(context: InteractionContext) -> None:
    member = member_of(context)
    world = await context.world()
    try:
        entitled = world.is_gm or await _is_entitled(context.services, member, world.table)
    except NotYetKnown:
        raise Refusal(STILL_CONNECTING) from None
    if not entitled:
        raise Refusal(
            "Taking over a table needs the Manage Channels permission in its channel. "
            "Ask a moderator to take it over, and then to make you GM with /table gm."
        )
    await context.run(Ask(gone=await _gms_who_left(member.guild, world.table)))


class Takeover(Alarm, purpose="takeover"):
    def due(self, world: World) -> float | None:
        claim = world.find(Claim)
        if claim is None:
            return None
        due = claim.due(world)
        return min(due, world.now + ((due - world.now) % CHECK_EVERY or CHECK_EVERY))

    async def ring(self, services: Services, table: int) -> None:
        world = await services.table_cache.peek(table)
        if world is None or (claim := world.find(Claim)) is None:
            return
        decide = DecideClaim(serial=claim.serial, entitled=False, gone=())
        place = await services.courier.gm_channels.place(world.table.guild, world.table.channel)
        server = services.courier.gm_channels.server(world.table.guild)
        claimant = await _fetch_member(server, claim.user)
        # With the table's channel gone, the GM may have missed the notice, so only a manager's claim stands.
        if claimant is not None and (place or claimant.guild_permissions.manage_guild):
            entitled = await _is_entitled(services, claimant, world.table)
            decide = decide.but(entitled=entitled, gone=await _gms_who_left(server, world.table))
        await services.runner.run_unprompted(table, decide)


@says
def say_claimed(event: Claimed) -> Message:
    claim = event.claim
    text = lines(
        f"🪑 {bold(claim.name)} asks to take over the table as its only GM, with all its NPCs and their secrets.",
        f"{listing(map(mention, claim.gms))}: press Object to stay. Otherwise it happens {ago(claim.deadline)}.",
        small(f"A GM has {HOURS_TO_OBJECT} hours to object, or can agree at once. Only {claim.name} can withdraw."),
    )
    buttons = [
        Button("Object", Object(serial=claim.serial), Style.DANGER),
        Button("Agree", Agree(serial=claim.serial)),
        Button("Withdraw", Retract(serial=claim.serial)),
    ]
    return Message(text, [buttons], pings=claim.gms)


@says
def say_claim_dropped(event: ClaimDropped) -> str:
    if event.by is None:
        return lines(
            f"🪑 {bold(event.name)}'s takeover lapses.",
            small("Either they no longer manage this channel, or the table has a new GM."),
        )
    if event.objected:
        return f"🪑 {bold(event.by)} objects, so {bold(event.name)} does not take over."
    return f"🪑 {bold(event.name)} no longer asks to take over."


@says
def say_taken_over(event: TakenOver) -> str:
    why = {
        Grounds.AGREED: "by agreement",
        Grounds.GONE: "who left the server",
        Grounds.SILENCE: f"after {HOURS_TO_OBJECT} hours with no objection",
    }[event.grounds]
    return f"🪑 {bold(event.name)} takes over as GM from {listing(event.former) or 'someone'}, {why}."


@says
def say_table_inherited(event: TableInherited) -> str:
    return lines(
        f"You run this table now. {code('/gm panel')} shows where play stands.",
        small(f"Your secrets come by DM, until {code('/table move gm_channel:')} links a channel of your own."),
    )
