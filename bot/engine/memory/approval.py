"""The GM's answer to a player's change to their own sheet."""

from bot.engine import roster
from bot.engine.characters import Character, name_of
from bot.engine.events import CALLER, Notice
from bot.engine.memory.proposals import Proposal
from bot.engine.moves import Move, Who
from bot.engine.world import World


class ProposalRuled(Notice):
    name: str
    gm: str
    approved: bool
    changes: str = ""


def waiting_proposals(world: World) -> list[Proposal]:
    """The proposals that await the GM. A proposal lapses when its character passes to someone else."""
    return [each for each in world.all(Proposal) if world.get(Character, each.id).owner == each.user]


class RuleOnProposal(Move, verb="gm.approve"):
    by = Who.GM

    character: int
    edition: int
    approved: bool = True

    def label(self, world: World) -> str:
        return f"the answer to the change to {name_of(world, self.character)}"

    def is_current(self, world: World, stamp: int) -> bool:
        return any((each.id, each.edition) == (self.character, self.edition) for each in waiting_proposals(world))

    def apply(self, world: World) -> None:
        proposal, character = world.get(Proposal, self.character), world.get(Character, self.character)
        world.delete(proposal)
        changes = ""
        if self.approved:
            cause = world.table.name_of(proposal.user) + ", with the GM's approval"
            people = roster.names_for_proposal(world, proposal.user)
            changes = roster.edit(world, character, proposal.lines, people, cause)
        answered = ProposalRuled(character.name, world.user_name, self.approved, changes)
        world.emit(answered, character.keeper)
        if character.owner != world.user:
            world.emit(answered, CALLER)
