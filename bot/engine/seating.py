"""Opening a table, and the moves that change who runs it and who sits at it."""

from bot.engine import limits
from bot.engine.characters import Character, characters_of
from bot.engine.conflicts import conflicts_with, running
from bot.engine.events import CALLER, Event
from bot.engine.moves import Caution, Move, Who
from bot.engine.names import listing
from bot.engine.referees import ends_without, referee_of
from bot.engine.refusal import Refusal
from bot.engine.table import Room, Seat, Table
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.registry import registry


class TableOpened(Event):
    gm: str


class ChannelsSet(Event):
    channel: int
    gm_channel: int | None


class TableMoved(Event):
    pass


class Seated(Event):
    name: str


class Welcomed(Event):
    pass


class Left(Event):
    name: str
    characters: tuple[str, ...]
    is_gm: bool


class TrustChanged(Event):
    name: str
    trusted: bool


class Housekeeping(Move):
    """A change to the table itself, which undo never reverts."""

    undoable = False
    table_wide = True
    undo_label = "a change to the table"


def seat(world: World) -> bool:
    """Seat the caller, which is their consent to DMs. False if they already had a seat."""
    table = world.table
    if world.user in table.seats:
        return False
    if len(table.seats) >= limits.SEATS:
        raise Refusal(f"This table is full: it seats {limits.SEATS}. The GM can free a seat with /table leave.")
    world.put(table.but(seats={**table.seats, world.user: Seat(name=world.user_name)}))
    return True


def set_practising(world: World, user: int, *, practises: bool) -> None:
    others = tuple(gm for gm in world.table.practising if gm != user)
    world.put(world.table.but(practising=(*others, user) if practises else others))


def withdraw(world: World, character: Character) -> None:
    """Take a character out of every conflict."""
    for conflict in conflicts_with(world, character.id):
        # Leaving one conflict can end or empty another that it hosts.
        if world.find(type(conflict), conflict.id) and character.id in conflict.cast():
            with world.within(conflict.id):
                referee_of(conflict).remove(world, conflict, character)


def unseat(world: World, user: int) -> None:
    """Remove a player. Their characters leave play before becoming NPCs, so that no hidden hand passes to the GM."""
    characters = characters_of(world, user)
    names = tuple(character.name for character in characters)
    world.emit(Left(world.table.name_of(user), names, is_gm=user in world.table.gms))
    for character in characters:
        withdraw(world, character)
    for hooks in registry.hooks.values():
        hooks.player_left(world, user)
    for character in characters:
        world.put(character.but(owner=None, offered_to=None, left_at=world.serial))
    set_practising(world, user, practises=False)
    world.put(world.table.but(seats={id_: kept for id_, kept in world.table.seats.items() if id_ != user}))


def replace_gms(world: World, gms: dict[int, str], gm_channel: int | None) -> None:
    """Set the table's GMs. If any GM is removed, every invitation lapses, since that GM may have made it."""
    old = world.table
    changed, practising = sorted(gms.keys() ^ old.gms.keys()), tuple(gm for gm in old.practising if gm in gms)
    invited = {user: name for user, name in old.invited.items() if user not in gms and old.gms.keys() <= gms.keys()}
    table = world.put(old.but(gms=gms, gm_channel=gm_channel, invited=invited, practising=practising))
    for user in changed:
        for hooks in registry.hooks.values():
            hooks.gms_changed(world, user)
            if user not in gms and user not in table.seats:
                hooks.player_left(world, user)


class Open(Housekeeping, verb="table.open"):
    by = Who.ANYONE
    internal_only = True

    name: str
    guild: int
    channel: int
    gm_channel: int | None = None
    parent: int | None = None

    def apply(self, world: World) -> None:
        name = limits.line(self.name, "A table's name", limits.NAME)
        gms = {world.user: world.user_name}
        table = Table(name=name, guild=self.guild, channel=self.channel, gm_channel=self.gm_channel, gms=gms)
        world.put(table.but(parent=self.parent))
        world.emit(TableOpened(world.user_name))
        world.emit(ChannelsSet(self.channel, self.gm_channel), CALLER)


class TakeSeat(Housekeeping, verb="table.join"):
    by = Who.ANYONE

    def apply(self, world: World) -> None:
        if not seat(world):
            raise Refusal("You already have a seat here. /character create makes you a character.")
        world.emit(Seated(world.user_name))
        world.emit(Welcomed(), CALLER)


class LeaveSeat(Housekeeping, verb="table.leave"):
    """Give up the caller's own seat. A GM may unseat anyone."""

    undo_label = "a player's leaving the table"

    user: int = 0
    # Only the confirmations of 0.1.0 set it.
    sure: bool = False

    def check(self, world: World) -> None:
        user = self.user or world.user
        if user != world.user and not world.is_gm:
            raise Refusal("Only the GM can unseat someone else.")
        if user not in world.table.seats:
            if user in world.table.gms:
                raise Refusal("A GM has no seat to leave. /table gm with remove:True removes one, if another remains.")
            raise Refusal("They have no seat here. /table status lists the players.")

    def _costs(self, world: World) -> list[str]:
        user = self.user or world.user
        busy = [c for c in characters_of(world, user) if conflicts_with(world, c.id)]
        costs = [f"takes {listing(c.name for c in busy)} out of a running conflict"] if busy else []
        costs += [f"ends “{each.topic()}”" for each in running(world) if ends_without(world, each, busy)]
        costs += [f"loses {lost}" for hooks in registry.hooks.values() for lost in hooks.lost_by_leaving(world, user)]
        return costs

    def confirms_when_typed(self, world: World) -> bool:
        return bool(self._costs(world))

    def caution(self, world: World) -> Caution | None:
        if self.sure:
            return None
        is_own = self.user in (0, world.user)
        if costs := self._costs(world):
            anyway = "Leave anyway" if is_own else "Unseat them anyway"
            return Caution(f"That {listing(costs)}, and cannot be undone.", anyway)
        name = world.table.name_of(self.user)
        return None if is_own else Caution(f"The GM takes {name}'s characters. That cannot be undone.", "Unseat")

    def apply(self, world: World) -> None:
        unseat(world, self.user or world.user)


class Trust(Housekeeping, verb="table.trust"):
    by = Who.GM

    user: int
    trusted: bool = True

    def apply(self, world: World) -> None:
        seats = world.table.seats
        if self.user not in seats:
            raise Refusal("They have no seat here. /table status lists the players.")
        changed = Seat(name=seats[self.user].name, trusted=self.trusted)
        world.put(world.table.but(seats={**seats, self.user: changed}))
        world.emit(TrustChanged(changed.name, self.trusted), CALLER)


class Relocate(Housekeeping, verb="table.move"):
    by = Who.GM
    internal_only = True

    channel: int
    gm_channel: int | None
    parent: int | None = None

    def apply(self, world: World) -> None:
        if self.channel == self.gm_channel:
            raise Refusal(
                "The GM channel must differ from the table's. Type /table move where the table is to play, "
                "or give gm_channel: one that players cannot read."
            )
        if self.channel != world.table.channel:
            world.emit(TableMoved())
            world.put(world.table.but(parent=self.parent))
        # If the new channel was one of the table's rooms, it stops being a room.
        for room in world.all(Room):
            if room.channel == self.channel:
                if room.private and world.find(Waiting, room.id):
                    raise Refusal(
                        "A conflict plays there in private, and every player would learn of it. "
                        "Choose another channel for the table, or use /gm move to move just one conflict."
                    )
                world.delete(room)
        attached = tuple(each for each in world.table.attached if each != self.channel)
        world.put(world.table.but(channel=self.channel, gm_channel=self.gm_channel, attached=attached))
        world.emit(ChannelsSet(self.channel, self.gm_channel), CALLER)
