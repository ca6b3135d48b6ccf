"""What the GM can do to any conflict of any system, so that nobody is ever stuck."""

from bot.engine import limits
from bot.engine.absence.unattended import for_gms_eyes
from bot.engine.characters import Character, keeper_of, name_of
from bot.engine.conflicts import Conflict
from bot.engine.events import GMS, TABLE, Notice
from bot.engine.moves import Caution, Expiry, OfASystem, Ruling, make
from bot.engine.names import listing
from bot.engine.referees import Prompt, Referee, ends_without, referee_of
from bot.engine.refusal import Refusal
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World


class Skipped(Notice):
    name: str


class Skip(Ruling[Conflict], verb="gm.skip"):
    """Make the harmless move for `actor` or, with none named, for everyone who is awaited and not on hold."""

    def prompts(self, world: World) -> list[Prompt]:
        conflict = self.conflict_in(world)
        prompts = referee_of(conflict).awaited(world, conflict)
        if self.actor:
            return [prompt for prompt in prompts if prompt.actor == self.actor]
        due = [prompt for prompt in prompts if not prompt.on_hold] or list(prompts)
        return [prompt for prompt in due if prompt.actor != GM] or due

    def is_current(self, world: World, stamp: int) -> bool:
        waiting = world.find(Waiting, self.conflict)
        return waiting is not None and stamp >= (waiting.since(self.actor) if self.actor else waiting.latest)

    def check(self, world: World) -> None:
        if not self.prompts(world):
            whom = name_of(world, self.actor) if self.actor else "anyone"
            raise Refusal(f"That conflict is not waiting for {whom}. /gm panel shows who is awaited.")

    def label(self, world: World) -> str:
        actors = dict.fromkeys(prompt.actor for prompt in self.prompts(world))
        return f"skipping {listing(name_of(world, actor) for actor in actors)}"

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        referee = referee_of(conflict)
        for prompt in self.prompts(world):
            # Skipping one can settle the decision for the rest.
            still_awaited = referee.awaited(world, conflict) if world.find(type(conflict), conflict.id) else ()
            if any((each.actor, each.decision) == (prompt.actor, prompt.decision) for each in still_awaited):
                if prompt.actor != GM:
                    character = world.get(Character, prompt.actor)
                    world.emit(Skipped(character.name), character.keeper | GMS if prompt.secret else TABLE)
                world.unattended.add(prompt.actor)
                with for_gms_eyes(world, keeper_of(world, prompt.actor)):
                    make(world, referee.skip(world, conflict, prompt.actor))


class End(OfASystem, Ruling[Conflict], verb="gm.end"):
    while_shelved = True
    undo_label = "ending the conflict"

    def caution(self, world: World) -> Caution:
        return Caution(f"End “{self.conflict_in(world).topic()}” as it stands?", "End it")

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        referee_of(conflict).end(world, conflict)


class Withdraw(Ruling[Conflict], verb="gm.remove"):
    """Take `actor` out of a conflict."""

    while_shelved = True
    undo_label = "taking out {actor}"

    def caution(self, world: World) -> Caution:
        conflict, character = self.conflict_in(world), world.get(Character, self.actor)
        cost = "that would end it" if ends_without(world, conflict, [character]) else "lose their place in it"
        return Caution(f"{character.name} would leave “{conflict.topic()}”, and {cost}.", f"Take out {character.name}")

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        if self.actor not in conflict.cast():
            raise Refusal(f"{name_of(world, self.actor)} is not in that conflict. /gm panel shows who is.")
        referee_of(conflict).dismiss(world, conflict, world.get(Character, self.actor))


class Admit(Ruling[Conflict], verb="gm.add"):
    """Bring `character` into a conflict. `detail` is whatever its system asks of a latecomer."""

    while_shelved = True

    character: int = 0
    detail: str = ""

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        detail = limits.line(self.detail, "The detail", required=False)
        referee_of(conflict).add(world, conflict, world.get(Character, self.character), detail)

    def label(self, world: World) -> str:
        return f"bringing in {name_of(world, self.character)}"


class Advance(Ruling[Conflict], verb="gm.next"):
    expires = Expiry.WITH_NEXT_MOVE
    undo_label = "ending the round"

    def check(self, world: World) -> None:
        conflict = self.conflict_in(world)
        referee = referee_of(conflict)
        if type(referee).advance is Referee.advance:
            referee.advance(world, conflict)  # It only refuses.

    def caution(self, world: World) -> Caution | None:
        waiting = world.get(Waiting, self.conflict)
        names = [name_of(world, id_) for id_ in waiting.cast if waiting.awaits(id_)]
        return Caution(f"{listing(names)} would lose this turn.", "End the round") if names else None

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        with for_gms_eyes(world, GMS):
            referee_of(conflict).advance(world, conflict)
