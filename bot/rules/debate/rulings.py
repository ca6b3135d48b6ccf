"""The GM's moves once a debate has begun."""

from bot.engine.characters import keeper_of, name_of
from bot.engine.events import GMS
from bot.engine.moves import Caution, Expiry, Ruling, make
from bot.engine.names import counted, listing
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.debate import ending, events, planning, rolling, rounds
from bot.rules.debate.action_table import ROLLED_TECHNIQUES, USUAL_TN
from bot.rules.debate.actions import Repeat, awaited_members, checked_tn
from bot.rules.debate.base_requests import PHASE_REFUSALS, RoundRuling, faction_numbered
from bot.rules.debate.host import host_of
from bot.rules.debate.membership import faction_named
from bot.rules.debate.state import MOST_SUPPORT, Aftermath, Debate, Declaration, Faction, Phase


def npc_factions(world: World, debate: Debate) -> list[tuple[Faction, int]]:
    """The factions that the GM declares for, each with its speaker."""
    speakers = [(faction, awaited_members(world, faction)) for faction in debate.remaining]
    return [(faction, ids[0]) for faction, ids in speakers if ids and keeper_of(world, ids[0]) == GMS]


class Resolve(RoundRuling, verb="debate.resolve"):
    """Roll the round now. With `usual_tns`, a custom action that has no TN gets the usual one."""

    undo_label = "rolling the round"

    usual_tns: bool = False

    def check(self, world: World) -> None:
        debate = self.conflict_in(world)
        if debate.phase is Phase.ROLLING:
            awaited = {prompt.actor for prompt in referee_of(debate).awaited(world, debate)}
            names = listing(name_of(world, actor) for actor in sorted(awaited)) or "the scene"
            raise Refusal(f"The dice are rolled, and wait for an answer from {names}. /gm skip moves past them.")
        for faction in self.between_rounds(world).remaining:
            if planning.lacks_tn(faction.declaration) and not self.usual_tns:
                raise Refusal(
                    f"{faction.name}'s custom action has no TN. Set it from your panel, or with /debate tn.",
                    [(f"Use TN {USUAL_TN}", self.but(usual_tns=True))],
                )

    def caution(self, world: World) -> Caution | None:
        silent = [faction.name for faction in self.conflict_in(world).remaining if faction.declaration is None]
        cost = (
            f"{counted(len(silent), 'faction has', 'factions have')} not declared, and would pass: {listing(silent)}."
        )
        return Caution(cost, "Resolve without them") if silent else None

    def apply(self, world: World) -> None:
        debate = self.conflict_in(world)
        for faction in debate.remaining:
            if faction.declaration and planning.lacks_tn(faction.declaration):
                faction.declaration.tn = USUAL_TN
        if debate.host and debate.phase is Phase.DECLARING:
            host_of(debate).close_round(world, debate)
        else:
            rounds.close(world, debate, reviewed=True)


class SetTn(RoundRuling, verb="debate.tn"):
    """Set the TN of a faction's declared action, before Raises and popularity. A change of action drops it."""

    undo_label = "the GM's choice of TN"

    faction: int = 0
    name: str = ""
    tn: int = USUAL_TN
    # Ties a form to the declaration that stood when the form was opened.
    declared_at: int | None = None

    def declared_action(self, world: World) -> tuple[Faction, Declaration]:
        debate = self.between_rounds(world)
        faction = faction_numbered(debate, self.faction) if self.faction else faction_named(debate, self.name)
        if faction.declaration is None:
            raise Refusal(f"{faction.name} has not declared, so it has no TN yet. Its popularity changes them all.")
        if self.declared_at not in (None, faction.declared_at):
            raise Refusal(
                f"{faction.name} has declared again, so that TN was not set. Your panel shows the new action."
            )
        planning.check_has_tn(faction.declaration)
        return faction, faction.declaration

    def check(self, world: World) -> None:
        self.declared_action(world)

    def apply(self, world: World) -> None:
        faction, declaration = self.declared_action(world)
        declaration.tn = checked_tn(self.tn)
        world.emit(events.TnSet(faction.name, self.tn), GMS)
        rounds.proceed(world, self.conflict_in(world))


class RepeatAll(RoundRuling, verb="debate.all-again"):
    """Every NPC faction that has yet to declare does what it did last, where it still can."""

    undo_label = "the NPCs' repeated declarations"

    def _repeats(self, world: World) -> list[Repeat]:
        due = [speaker for faction, speaker in npc_factions(world, self.conflict_in(world)) if not faction.declaration]
        return [move for speaker in due if (move := Repeat(conflict=self.conflict, actor=speaker)).allowed(world)]

    def check(self, world: World) -> None:
        self.between_rounds(world)
        if not self._repeats(world):
            raise Refusal("No NPC faction that has yet to declare has an action to repeat.")

    def apply(self, world: World) -> None:
        for move in self._repeats(world):
            world.unattended.add(move.actor)
            make(world, move)


class Sway(Ruling[Debate], verb="debate.sway"):
    """Whether a technique's target went along. An `amount` of 0 says that they did not."""

    expires = Expiry.WITH_TURN
    undo_label = "the GM's ruling on a technique"

    amount: int = 0
    gain: bool = False

    def check(self, world: World) -> None:
        if rolling.awaiting_assent(self.conflict_in(world)) is None:
            raise Refusal("No technique is waiting for your word.")
        if not 0 <= self.amount <= MOST_SUPPORT:
            raise Refusal(f"The Support that it moves can be from 0 to {MOST_SUPPORT}.")

    def apply(self, world: World) -> None:
        debate = self.conflict_in(world)
        if contest := rolling.awaiting_assent(debate):
            contest.sway = -self.amount if self.gain else self.amount
        rounds.proceed(world, debate)


class RecordAftermath(Ruling[Debate], verb="debate.deed"):
    """Deal the further damage that Doji 4 or Bayushi 5 led to in the story."""

    undo_label = "the GM's record of what a technique led to"

    deed: int = 0
    damage: int = 1

    def _aftermath(self, debate: Debate) -> Aftermath:
        for aftermath in debate.aftermaths:
            if aftermath.id == self.deed:
                return aftermath
        raise Refusal("That has already been recorded. /gm set changes any faction's Support.")

    def check(self, world: World) -> None:
        debate = self.conflict_in(world)
        if not debate.is_between_rounds:
            raise Refusal(PHASE_REFUSALS[debate.phase])
        faction_numbered(debate, self._aftermath(debate).against)
        if not 1 <= self.damage <= MOST_SUPPORT:
            raise Refusal(f"The Support lost can be from 1 to {MOST_SUPPORT}.")

    def apply(self, world: World) -> None:
        debate = self.conflict_in(world)
        aftermath = self._aftermath(debate)
        debate.aftermaths.remove(aftermath)
        faction, technique = debate.faction(aftermath.against), ROLLED_TECHNIQUES[aftermath.technique]
        faction.support -= self.damage
        world.emit(events.AftermathRecorded(aftermath.person, technique.name, faction.name, self.damage))
        if ending.eliminate_factions(world, debate):
            rounds.reopen(world, debate)


class Award(Ruling[Debate], verb="debate.award"):
    """The GM ends the debate in a faction's favour. The winner concedes by the Support lost so far."""

    undo_label = "the GM's award of the debate"

    winner: str = ""

    def check(self, world: World) -> None:
        if not self.conflict_in(world).has_begun:
            raise Refusal("The debate has not begun, so nobody can win it. Leave out the winner to call it off.")
        faction_named(self.conflict_in(world), self.winner)

    def apply(self, world: World) -> None:
        ending.conclude(world, self.conflict_in(world), faction_named(self.conflict_in(world), self.winner))
