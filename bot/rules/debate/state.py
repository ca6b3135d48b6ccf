"""A debate's factions, their sealed declarations, and the round that is being resolved."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, Field

from bot.engine import conflicts
from bot.engine.conflicts import Conflict
from bot.engine.prose import Prose
from bot.engine.table import Settings
from bot.rules.debate import released
from bot.rules.l5r.contest import Contest, Throw
from bot.rules.l5r.traits import Trait

MOST_FACTIONS = 12
MOST_RAISES = 10
MOST_POPULARITY = 50
MOST_SUPPORT = 200
LEAST_TN = 5
MOST_TN = 200


class DebateSettings(Settings, kind="debate.settings"):
    debate_assists: bool = Field(
        default=False,
        title="Debate assists",
        description="Those who do not speak for their faction may Assist, adding their Skill + Trait to its roll",
    )


class Action(StrEnum):
    SPEECH = "speech"
    INTIMIDATE = "intimidate"
    PRECEDENT = "precedent"
    OUTMANEUVER = "outmaneuver"
    TECHNIQUE = "technique"
    CUSTOM = "custom"
    PASS = "pass"


class Phase(StrEnum):
    GATHERING = "gathering"
    DECLARING = "declaring"
    # The declarations are closed, and the GM has TNs to set or review.
    REVIEW = "review"
    ROLLING = "rolling"
    SUSPENDED = "suspended"


class Declaration(BaseModel):
    """`against` is the faction that takes the damage, and `person` whoever the action is aimed at, or 0."""

    speaker: int
    action: Action
    against: int = 0
    person: int = 0
    technique: str = ""
    skill: Prose = ""
    trait: Trait | None = None
    emphasis: str = ""
    raises: int = 0
    void: bool = False
    switches: list[str] = Field(default_factory=list)
    speech: Prose = ""
    # The GM's own TN, before Raises and popularity.
    tn: int | None = None
    # Only a host reads it.
    rider: str = ""


class ActionContest(Contest):
    """A declaration's dice, while its round is resolved."""

    faction: int
    declaration: Declaration
    # The Trait that Asako 4 put in the TN.
    substitute: Trait | None = None
    # The GM's word on a technique that needs its target to go along: Support taken, or if negative, gained.
    sway: int | None = None

    @property
    def is_won(self) -> bool:
        return self.succeeded(self.attack)

    def number(self, throw: Throw) -> int:
        """The throw's id for a host. An attack's is even, its defence's is the next, and a reroll keeps it."""
        return 2 * self.faction + (0 if throw is self.attack else 1)


class Participant(conflicts.Participant):
    """What a character has done in this debate. It is kept if they leave, so rejoining renews nothing."""

    faction: int = 0
    switches: list[str] = Field(default_factory=list)
    favours_called: int = 0
    # The faction for which they revealed their Secret, or 0.
    secret_told_for: int = 0
    # The feature that their Unseen Ally stands for and, for Informant, on whom.
    unseen_ally: str = ""
    unseen_informant: int = 0
    # The Mental Trait that they chose for their own TN this round.
    guard: Trait | None = None
    # Their last action other than a pass, or else a declaration that has since been withdrawn.
    last: Declaration | None = None
    # Whether they Assist their faction's speaker. Until someone says, only those in a faction of NPCs do.
    assists: bool | None = None


class KnownTn(BaseModel):
    """What the rolls of one `roller` or, with 0, of a whole faction have shown of a TN that comes from a person."""

    action: Action
    person: int
    roller: int = 0
    least: int
    most: int


class Faction(BaseModel):
    id: int
    name: Prose
    intent: Prose
    members: list[int] = Field(default_factory=list)
    # 0 until the GM names one or the debate begins.
    lead: int = 0
    raises: int = 0
    popularity: int = 0
    # Its Support when the debate began.
    start: int = 0
    support: int = 0
    is_out: bool = False
    # It stays in with no members, because a duel will settle the matter.
    is_championed: bool = False
    declaration: Declaration | None = None
    # The serial of the move that last sealed one.
    declared_at: int = 0
    last_speaker: int = 0
    # Members who were skipped this round.
    silent: list[int] = Field(default_factory=list)
    has_offered: bool = False
    readings: list[KnownTn] = Field(default_factory=list)

    def known_tn(self, declaration: Declaration, roller: int = 0) -> KnownTn | None:
        wanted = (declaration.action, declaration.person, roller)
        return next((each for each in self.readings if (each.action, each.person, each.roller) == wanted), None)


class ConcessionOffer(BaseModel):
    """Terms on which `faction` would concede, and the factions that agree to them so far."""

    faction: int
    terms: Prose
    agreed: list[int]
    # The serial of the move that set the terms.
    made: int
    # Absent members, who leave the answer to their teammates.
    silent: list[int] = Field(default_factory=list)


class Aftermath(BaseModel):
    """A successful technique, to which the GM may add damage once the story has played out."""

    id: int
    technique: str
    person: Prose
    against: int


class Debate(Conflict, kind="debate.debate"):
    version = 2

    subject: Prose
    review: bool = False
    phase: Phase = Phase.GATHERING
    # The phase that a suspended debate goes back to.
    resumes: Phase = Phase.DECLARING
    round: int = 1
    # The serial of the move that opened this round. Controls made before it are stale.
    opened: int = 0
    factions: list[Faction] = Field(default_factory=list)
    participants: dict[int, Participant] = Field(default_factory=dict)
    contests: list[ActionContest] = Field(default_factory=list)
    offer: ConcessionOffer | None = None
    aftermaths: list[Aftermath] = Field(default_factory=list)
    # The name of a registered `Host`, and the id of its conflict.
    host: str = ""
    host_id: int = 0

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        return released.debate(data)

    def cast(self) -> list[int]:
        return [member for faction in self.remaining for member in faction.members]

    def targets(self) -> list[int]:
        return [f.declaration.person for f in self.remaining if f.declaration and f.declaration.person]

    @property
    def has_begun(self) -> bool:
        return self.phase is not Phase.GATHERING

    def topic(self) -> str:
        return self.subject

    @property
    def remaining(self) -> list[Faction]:
        return [faction for faction in self.factions if not faction.is_out]

    def faction(self, id_: int) -> Faction:
        return next(faction for faction in self.factions if faction.id == id_)

    def faction_of(self, character: int) -> Faction | None:
        return next((faction for faction in self.remaining if character in faction.members), None)

    def awaits_answer_from(self, faction: Faction | None) -> bool:
        return self.offer is not None and faction is not None and faction.id not in self.offer.agreed

    def rivals(self, faction: Faction) -> list[Faction]:
        return [other for other in self.remaining if other is not faction]

    def rivals_in_turn(self, faction: Faction) -> list[Faction]:
        """The faction's rivals, starting with the one after it, so that ties do not make all target the first."""
        place = self.factions.index(faction)
        return [other for other in self.factions[place + 1 :] + self.factions[:place] if not other.is_out]

    def participant(self, character: int) -> Participant:
        """Someone who was never in the debate has a blank record, which is not kept."""
        return self.participants.get(character) or Participant(character=character)

    @property
    def is_between_rounds(self) -> bool:
        return self.phase in (Phase.DECLARING, Phase.REVIEW)

    @property
    def told_secrets(self) -> set[int]:
        """The factions for which a Secret has been revealed."""
        return {participant.secret_told_for for participant in self.participants.values()} - {0}
