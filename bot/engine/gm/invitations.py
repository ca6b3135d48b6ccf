"""Adding and removing GMs. Nobody becomes one without accepting, since a GM is sent secrets by DM."""

from bot.engine import limits
from bot.engine.events import GMS, Event
from bot.engine.gm import takeover
from bot.engine.moves import Who
from bot.engine.prose import signed
from bot.engine.refusal import Refusal
from bot.engine.seating import Housekeeping, replace_gms
from bot.engine.world import World


class GmInvited(Event):
    user: int
    by: str


class GmChannelUnlinked(Event):
    channel: int


class InvitationDropped(Event):
    name: str


class GmsChanged(Event):
    gms: tuple[str, ...]


def _drop_invitation(world: World, user: int) -> None:
    table = world.table
    world.put(table.but(invited={id_: name for id_, name in table.invited.items() if id_ != user}))
    world.emit(InvitationDropped(table.invited[user]))


class SetGm(Housekeeping, verb="table.gm"):
    """Invite someone to be a GM or, with `gm` off, remove them or take the invitation back."""

    by = Who.GM

    user: int
    name: str
    gm: bool = True

    def apply(self, world: World) -> None:
        if not self.gm and self.user in world.table.invited:
            _drop_invitation(world, self.user)
        elif self.gm == (self.user in world.table.gms):
            raise Refusal(f"{self.name} is {'already' if self.gm else 'not'} a GM here. /table status lists them.")
        elif self.gm:
            self._invite(world)
        else:
            self._remove(world)

    def _invite(self, world: World) -> None:
        table = world.put(world.table.but(invited={**world.table.invited, self.user: signed(self.name, self.user)}))
        if len(table.gms) + len(table.invited) > limits.GMS:
            raise Refusal(f"A table has at most {limits.GMS} GMs, counting those who are invited. Remove one first.")
        world.emit(GmInvited(self.user, world.user_name))

    def _remove(self, world: World) -> None:
        gms = {id_: name for id_, name in world.table.gms.items() if id_ != self.user}
        if not gms:
            raise Refusal("A table needs a GM. Add another first, and wait for them to accept, or use /table close.")
        # A former GM can usually still read the GM channel, and with no seat they would escape its check.
        if world.table.gm_channel is not None:
            world.emit(GmChannelUnlinked(world.table.gm_channel), GMS)
        replace_gms(world, gms, None)
        world.emit(GmsChanged(tuple(gms.values())))


class AnswerInvitation(Housekeeping, verb="table.gm-answer"):
    by = Who.ANYONE

    accepts: bool = False

    def check(self, world: World) -> None:
        if world.user not in world.table.invited:
            raise Refusal("You have no open invitation to be a GM here. A GM can make one with /table gm.")

    def apply(self, world: World) -> None:
        if self.accepts:
            replace_gms(world, {**world.table.gms, world.user: world.user_name}, world.table.gm_channel)
            world.emit(GmsChanged(tuple(world.table.gms.values())))
            takeover.drop_claim(world)
        else:
            _drop_invitation(world, world.user)
