"""One reminder for each decision that has waited too long, or whose deadline is near."""

from dataclasses import dataclass

from bot.engine.absence.clocks import Clock, reminder_due, restart_deadline, shown_deadline
from bot.engine.absence.deserted import shelve_if_deserted
from bot.engine.absence.timed_moves import TimedMove
from bot.engine.characters import name_of, owner_of
from bot.engine.conflicts import conflict_of
from bot.engine.events import GMS, TABLE, Audience, Event, player
from bot.engine.referees import referee_of, secretly_held_prompts
from bot.engine.seating import Housekeeping
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World


@dataclass(frozen=True)
class Overdue:
    name: str
    task: str
    users: tuple[int, ...]
    opened_at: float
    deadline: float | None


class Reminded(Event):
    conflict: int
    topic: str
    overdue: tuple[Overdue, ...]


class CannotRemind(Event):
    topic: str
    overdue: Overdue


class Remind(TimedMove, Housekeeping, verb="table.remind"):
    """Remind whoever is due. The room hears only of a player's decision that is not secret.

    If a deadline's reminder cannot be posted, the deadline restarts, so that nobody loses a turn unwarned.
    """

    due = reminder_due
    too_soon = "Nobody is due a reminder."

    # The players who cannot read the conflict's room. They are reminded by DM.
    shut_out: tuple[int, ...] = ()
    # The players whom DMs are not reaching.
    without_dms: tuple[int, ...] = ()

    def apply(self, world: World) -> None:
        waiting, clock = world.get(Waiting, self.conflict), world.ensure(Clock, self.conflict)
        timed = [actor for actor in self.actors(world) if shown_deadline(world, waiting, actor)]
        if not (self.room_is_lost and timed):
            self._send_reminders(world)
        elif shelve_if_deserted(world, waiting, timed):
            return
        elif any(turn.opened_at < turn.reminded_at <= clock.unheard_at for turn in waiting.turns.values()):
            # The last reminder is still queued and the GM knows, so restart the clock instead of queueing another.
            restart_deadline(world, clock)
            self._send_reminders(world)  # Reminds only whoever is still due.
        else:
            self._send_reminders(world)
            restart_deadline(world, clock.but(unheard_at=world.now))

    def _send_reminders(self, world: World) -> None:
        conflict = conflict_of(world, world.get(Waiting, self.conflict))
        prompts = referee_of(conflict).awaited(world, conflict)
        asked = {prompt.actor: prompt for prompt in (*prompts, *secretly_held_prompts(world, conflict, prompts))}
        notices: dict[Audience, list[Overdue]] = {}
        for actor in self.actors(world):
            waiting = world.get(Waiting, self.conflict)
            turn = waiting.turns[actor].model_copy(update={"reminded_at": world.now})
            world.put(waiting.but(turns={**waiting.turns, actor: turn}))
            owner, name = owner_of(world, actor), "The GM" if actor == GM else name_of(world, actor)
            users = tuple(world.table.gms) if owner is None else (owner,)
            # While the bot cannot post in the room the deadline keeps restarting, so none is named.
            due = None if self.room_is_lost else shown_deadline(world, waiting, actor)
            if prompt := asked.get(actor):
                by_dm = prompt.secret or owner in self.shut_out
                audience = GMS if owner is None else player(owner) if by_dm else TABLE
                overdue = Overdue(name, prompt.task, users, turn.opened_at, due)
                notices.setdefault(audience, []).append(overdue)
                if by_dm and owner in self.without_dms:
                    world.emit(CannotRemind(conflict.topic(), overdue), GMS)
        with world.within(conflict.id):
            for audience, awaited in notices.items():
                world.emit(Reminded(conflict.id, conflict.topic(), tuple(awaited)), audience)
