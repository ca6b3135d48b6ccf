"""A line of advice at each kind of decision that is new to someone who came in through /play."""

from collections.abc import Iterable

from bot.engine.characters import owner_of
from bot.engine.conflicts import Conflict
from bot.engine.events import CALLER, TABLE, Notice, player
from bot.engine.hooks import TableHooks
from bot.engine.records import PermanentRecord
from bot.engine.referees import Prompt, referee_of
from bot.engine.world import World
from bot.registry import registry


class Coached(PermanentRecord, kind="coached"):
    """Stored under the user's id. `told` has each system and kind of decision that has been explained to them."""

    told: tuple[str, ...] = ()


class Advised(Notice):
    advice: str


class CoachingHooks(TableHooks):
    def player_left(self, world: World, user: int) -> None:
        world.discard(Coached, user)


def start_coaching(world: World, user: int) -> None:
    world.put(world.ensure(Coached, user))


def coach(world: World, conflict: Conflict, opened: Iterable[Prompt]) -> None:
    """Explain each new kind of decision once, beside its buttons. Public advice counts as read by the whole cast."""
    system = referee_of(conflict).system
    starter = registry.features[system].starter
    for prompt in opened:
        user, kind = owner_of(world, prompt.actor), prompt.decision.partition(".")[0]
        coached, lesson = world.find(Coached, user) if user else None, f"{system}.{kind}"
        if not (coached and starter and kind in starter.coaching) or lesson in coached.told:
            continue
        is_alone = list(world.table.seats) == [user] == list(world.table.gms)
        is_public = not prompt.secret and (is_alone or not prompt.private)
        for reader in {owner_of(world, id_) for id_ in conflict.cast()} if is_public else {user}:
            if reader and (each := world.find(Coached, reader)) and lesson not in each.told:
                world.put(each.but(told=(*each.told, lesson)))
        private = CALLER if user == world.user else player(coached.id)
        with world.within(conflict.id):
            world.emit(Advised(starter.coaching[kind]), TABLE if is_public else private)
