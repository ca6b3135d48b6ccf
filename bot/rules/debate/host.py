"""What a debate needs of a scene that hosts it. The defaults are those of a debate that stands alone."""

from collections.abc import Sequence

from bot.engine.hooks import Host
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.registry import registry
from bot.rules.debate.state import ActionContest, Debate, Declaration
from bot.rules.l5r.contest import Throw
from bot.rules.l5r.dice import Kept, Roll
from bot.rules.l5r.modifiers import Attempt, Modifier, named_sheet
from bot.rules.l5r.sheet_parts import Per


class DebateHost(Host):
    """A host awaits the turns, and closes each round."""

    def attach_debate(self, world: World, debate: Debate) -> int:
        """The id of the conflict that a debate joins as it begins, or 0."""
        return 0

    def round(self, world: World, debate: Debate) -> int:
        return debate.round

    def stances(self) -> Sequence[str]:
        return ()

    def riders(self, world: World, debate: Debate, actor: int) -> Sequence[str]:
        return ()

    def check_turn(self, world: World, debate: Debate, speaker: int) -> None:
        """Refuse if the speaker may not declare now."""

    def declared(self, world: World, debate: Debate, declaration: Declaration, stance: str) -> None:
        """A declaration was stored or changed. This may still refuse it, or undo it with `host_api.withdraw`."""
        if stance or declaration.rider:
            raise Refusal("Stances and riders belong to a debate inside a Strife scene. Leave them out.")

    def must_declare_again(self, world: World, debate: Debate, speaker: int) -> None:
        """The speaker's declaration was withdrawn, so their turn is open again."""

    def modify_roll(
        self, world: World, debate: Debate, declaration: Declaration, attempt: Attempt, *, defending: bool
    ) -> tuple[Attempt, Sequence[Modifier]]:
        """The attempt as the scene changes it, and the scene's modifiers. Panels call this, so it stores nothing."""
        return attempt, ()

    def close_round(self, world: World, debate: Debate) -> None:
        """The GM wants the round resolved now. Called only for a hosted debate."""

    def keep(self, world: World, debate: Debate, number: int, throw: Throw) -> Kept | None:
        """The dice kept of `throw.roll`, or None until `set_kept_dice` is given them. A reroll keeps its `number`."""
        raise NotImplementedError("Only a hosted debate asks")

    def modifies_rolls_of(self, world: World, character: int) -> bool:
        """Whether this host changes the character's rolls even in a debate that stands alone."""
        return False

    def keep_by_order(self, world: World, throw: Throw, roll: Roll) -> Kept | None:
        """The dice kept of a roll in a debate that stands alone, or None to ask the roller."""
        return roll.highest()

    def pay_for_dice(self, world: World, throw: Throw, margin: int | None) -> None:
        """Charge whatever the kept dice cost, once a roll in a debate that stands alone is final."""

    def on_round_resolved(self, world: World, debate: Debate, contests: Sequence[ActionContest]) -> None:
        """Support has changed, and the check for 0 comes next."""
        for member in debate.cast():
            named_sheet(world, member).sheet.refresh(Per.ROUND)

    def ended(self, world: World, debate: Debate) -> None:
        """The debate is about to be deleted, in whatever phase."""


ALONE = DebateHost()


def debate_hosts() -> dict[str, DebateHost]:
    return {name: host for name, host in registry.hosts.items() if isinstance(host, DebateHost)}


def host_of(debate: Debate) -> DebateHost:
    return debate_hosts()[debate.host] if debate.host else ALONE


def host_of_dice(world: World, debate: Debate, character: int) -> DebateHost:
    """The debate's own host or, where it stands alone, any host that changes that character's rolls."""
    if debate.host:
        return host_of(debate)
    return next((host for host in debate_hosts().values() if host.modifies_rolls_of(world, character)), ALONE)
