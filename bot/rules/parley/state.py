"""A debate as it is stored."""

from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from bot.engine import bonuses, conflicts
from bot.engine.prose import Prose
from bot.engine.records import Record
from bot.engine.table import Settings
from bot.rules.parley.checks import Action
from bot.rules.parley.keywords import Keyword
from bot.rules.parley.learnt_keywords import KnownKeywords
from bot.rules.parley.profile import StatementKey
from bot.rules.parley.released import upgrade_debate


class ParleySettings(Settings, kind="parley.settings"):
    approve_first: bool = Field(
        False, title="The GM approves first", description="A player's action waits for the GM before it is rolled."
    )
    players_vote: bool = Field(
        False, title="Player characters vote", description="They have a say in a debate's final vote."
    )
    conviction: bool = Field(
        True,
        title="NPCs hold their convictions",
        description="An NPC's points raise the DC to move it and stop at 10, and another NPC moves it by at most 1.",
    )
    unspoken_leanings: bool = Field(
        True, title="Unspoken leanings count", description="Off: a leaning counts only once its argument is made."
    )
    large_review: bool = Field(True, title="Review gives +5 or +10", description="Off: it gives +2 or +5.")
    keyword_endings: bool = Field(
        True, title="Keywords ignore plurals", description="“Taxes” and “tax's” count as the keyword “tax”."
    )


class Boost(BaseModel):
    """A Review or Posture bonus, from the attempt numbered `source`. The table knows of it if it is `public`."""

    kind: Action
    amount: int
    source: int
    public: bool = False
    given: bool = False


class StudyFinding(BaseModel):
    """What a Study told."""

    kind: Literal["reading"] = "reading"
    number: int
    name: Prose
    success: bool
    is_player: bool = False
    mind: str = ""
    favours: Prose = ""
    keyword: Keyword | None = None
    knows_all: bool = False
    # The studied character's id, in case they have been renamed.
    target: int = 0


class StockFinding(BaseModel):
    """The totals at a Take Stock. The roller may see `allowed` of them, and has seen those at the places in `seen`."""

    kind: Literal["glance"] = "glance"
    number: int
    totals: list[tuple[Prose, int]]
    allowed: int = 0
    seen: list[int] = Field(default_factory=list)

    @property
    def picks_left(self) -> int:
        return min(self.allowed, len(self.totals)) - len(self.seen)


class QuietRoll(BaseModel):
    """A Review, Hunt or Defend, as its roller knows it."""

    kind: Literal["quiet"] = "quiet"
    number: int
    action: Action
    trait: str
    total: int
    bonus: int = 0


Finding = Annotated[StudyFinding | StockFinding | QuietRoll, Field(discriminator="kind")]


class Participant(conflicts.Participant):
    initiative: int = 0
    roll_off: list[int] = Field(default_factory=list)
    # By argument number. A player character's are ignored.
    points: dict[int, int] = Field(default_factory=dict)
    # Each leaning that has been added to `points`, with the number of its argument, which may since be reworded.
    leaned: dict[StatementKey, int] = Field(default_factory=dict)
    # Positive keywords that have given their one bonus of the debate, each with the number of that attempt.
    paid: dict[str, int] = Field(default_factory=dict)
    bonuses: list[Boost] = Field(default_factory=list)
    # Connect bonuses, by the target NPC and not by group, so that the holder never learns who else is in the group.
    connections: dict[int, int] = Field(default_factory=dict)
    findings: list[Finding] = Field(default_factory=list)
    next_turn_spent: bool = False
    # Set if they held a GM's reward going into a quiet turn. Showing it later would reveal that nothing was rolled.
    hides_rewards: bool = False
    # Their last action was a pass, a Review, a Hunt or a Defend, which all look alike to the table.
    kept_quiet: bool = False
    last_attempt: int = 0
    last_traits: dict[Action, str] = Field(default_factory=dict)
    last_arguments: dict[Action, int] = Field(default_factory=dict)

    def best_bonus(self, kind: Action) -> Boost | None:
        """The largest bonus of that kind, since bonuses of one kind do not stack."""
        return max((b for b in self.bonuses if b.kind is kind), key=lambda bonus: bonus.amount, default=None)

    def giveable_bonus(self, kind: Action) -> Boost | None:
        """The largest bonus of that kind that was not itself a gift."""
        own = (bonus for bonus in self.bonuses if bonus.kind is kind and not bonus.given)
        return max(own, key=lambda bonus: bonus.amount, default=None)

    def take_bonus(self, kind: Action) -> Boost | None:
        """Remove every bonus of that kind, and return the largest."""
        best = self.best_bonus(kind)
        self.bonuses = [bonus for bonus in self.bonuses if bonus.kind is not kind]
        return best


class Argument(BaseModel):
    number: int
    statement: Prose
    # The attempt that created the argument, or 0 once another has argued it. A veto of that attempt removes it.
    only_attempt: int = 0


class OpenRoll(BaseModel):
    """A Propose or Refute as the table saw it. `number` is its attempt's."""

    number: int
    round: int
    speaker: int
    action: Action
    argument: int
    total: int


class PendingHunt(BaseModel):
    number: int
    hunter: int
    total: int
    natural: bool
    dc: int
    plan: Prose


class Roadblock(BaseModel):
    """A Defend's bonus for its `defender`'s present party, or for `party` if they are deleted or were not recorded."""

    source: int
    party: str
    amount: int
    defender: int = 0


class ExtraTurn(BaseModel):
    """A turn that was forfeited to the character, or that a veto gave back."""

    character: int
    forfeited: bool
    vetoed: bool = False


class Attempt(BaseModel):
    """One action, from its declaration. It records what it did, so that it can be worked out again or taken back.

    Nothing is rewound for that, so NPCs who have played since keep their moves and their dice.
    """

    number: int
    action: Action
    actor: int
    trait: str = ""
    rank: int = 0
    speech: Prose = ""
    target: int = 0
    argument: int = 0
    statement: Prose = ""
    # A die that shows this or less is rolled again at once, with a hero point.
    hero_on: int = 0

    serial: int = 0
    round: int = 0
    die: int = 0
    natural: bool = False
    rerolled: bool = False
    used: list[Boost] = Field(default_factory=list)
    sheet_bonuses: list[bonuses.Bonus] = Field(default_factory=list)
    # Those of `sheet_bonuses` that the GM gave for this one roll.
    rewards: list[bonuses.Bonus] = Field(default_factory=list)
    hides_rewards: bool = False
    hits: dict[int, list[Keyword]] = Field(default_factory=dict)
    # What each listener's points added to the DC when the roll was made.
    convictions: dict[int, int] = Field(default_factory=dict)

    # The turn that a veto gives back. None for a Close made out of turn.
    turn: ExtraTurn | None = None
    lost: list[Boost] = Field(default_factory=list)
    moved: dict[int, int] = Field(default_factory=dict)
    bonus: int = 0
    connection_before: int = 0
    # The actor's usual trait and argument for this action, before this attempt replaced them.
    trait_before: str = ""
    argument_before: int = 0
    known_before: KnownKeywords | None = None
    # Who alone learn from a player's Study that was rolled in a private room, wherever the debate has since moved.
    confidants: list[int] = Field(default_factory=list)
    favours: Prose = ""
    caught: list[PendingHunt] = Field(default_factory=list)

    def itemised(self, *, public: bool = False) -> tuple[tuple[str, int], ...]:
        """Each bonus, as its source and its amount. `public` leaves out those that the table does not know of."""
        hidden = self.rewards if public and self.hides_rewards else []
        named = bonuses.for_the_table(self.sheet_bonuses, self.rewards) if public else self.sheet_bonuses
        return (
            *((bonus.kind, bonus.amount) for bonus in self.used if bonus.public or not public),
            *((bonus.name, bonus.flat) for bonus in named if bonus not in hidden),
        )

    @property
    def total(self) -> int:
        """Before keywords and connections, which differ from one listener to the next."""
        return self.die + self.rank + sum(amount for _, amount in self.itemised())

    @property
    def can_be_rerolled(self) -> bool:
        return not (self.rerolled or self.natural)

    @property
    def announced_bonus(self) -> int:
        """The bonus that the table is told. A successful Connect keeps the better of its own and the earlier one."""
        return max(self.bonus, self.connection_before) if self.bonus else 0

    @property
    def public_total(self) -> int:
        return self.die + self.rank + sum(amount for _, amount in self.itemised(public=True))


class Phase(StrEnum):
    GATHERING = "gathering"
    DEBATING = "debating"
    APPROVING = "approving"
    RECESS_VOTE = "recess vote"
    RECESS = "recess"
    CLOSE_VOTE = "close vote"
    FINAL_VOTE = "final vote"
    TIE = "tie"


VOTING = (Phase.RECESS_VOTE, Phase.CLOSE_VOTE, Phase.FINAL_VOTE)


class Ballot(StrEnum):
    END = "end"
    RECESS = "recess"
    CONTINUE = "continue"
    ABSTAIN = "abstain"


class Motion(BaseModel):
    """A Recess or a Close being voted on."""

    number: int
    mover: int
    total: int = 0
    public_total: int = 0
    votes: dict[int, Ballot] = Field(default_factory=dict)
    # The voters with a hero point ready for their Will save.
    readied: list[int] = Field(default_factory=list)
    # The round in which a Close was rolled.
    round: int = 0
    # The Close, if the bot made it in the same move as a player's roll. A veto of that roll takes it back too.
    answer: Attempt | None = None


class Parley(conflicts.WithParticipants[Participant], kind="parley.debate"):
    """Once play has begun, its participants are in order of initiative."""

    version = 2

    subject: Prose
    phase: Phase = Phase.GATHERING
    players_vote: bool = False
    round: int = 1
    place: int = 0
    turns_taken: int = 0
    # The last one is taken first, and all of them before the participant at `place`.
    extra: list[ExtraTurn] = Field(default_factory=list)
    arguments: list[Argument] = Field(default_factory=list)
    # The highest number of an argument that was vetoed or merged away. New arguments are numbered above it.
    retired_number: int = 0
    open_rolls: list[OpenRoll] = Field(default_factory=list)
    # The keys of unspoken leanings that the GM has ruled to be about something else.
    set_aside: list[StatementKey] = Field(default_factory=list)
    round_of_last_close: int = 0
    # The actions that the table has been told the meaning of. All quiet ones count as a pass.
    explained: list[Action] = Field(default_factory=list)
    hunts: list[PendingHunt] = Field(default_factory=list)
    roadblocks: list[Roadblock] = Field(default_factory=list)
    # Hostile groups, each pair in alphabetical order.
    enmities: list[tuple[str, str]] = Field(default_factory=list)
    # Hunters, once for each success, until the GM says what came of it.
    successful_hunters: list[int] = Field(default_factory=list)
    # What NPCs' parties have learnt by Study, by party and then by target.
    known_by_npcs: dict[str, dict[int, KnownKeywords]] = Field(default_factory=dict)
    # The attempt that is waiting for the GM's approval.
    declared: Attempt | None = None
    # The attempt that a veto, a hero point or a keyword hit can still change.
    last: Attempt | None = None
    motion: Motion | None = None
    recess_began: float = 0
    # Player characters' final votes by argument, with 0 to abstain, and then the arguments that tied.
    ballots: dict[int, int] = Field(default_factory=dict)
    tied: list[int] = Field(default_factory=list)
    # Everyone's final vote as announced, since their points can still change while the GM breaks a tie.
    counted: dict[int, int] = Field(default_factory=dict)
    # The winning argument, set as the debate is finished.
    carried: int = 0

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        return upgrade_debate(data)

    @property
    def has_begun(self) -> bool:
        return self.phase is not Phase.GATHERING

    def topic(self) -> str:
        return self.subject

    @property
    def up(self) -> int:
        return self.extra[-1].character if self.extra else self.participants[self.place].character

    @property
    def motion_number(self) -> int:
        return self.motion.number if self.motion else 0

    def statement(self, number: int) -> str:
        return next((argument.statement for argument in self.arguments if argument.number == number), "")

    def proposals(self, speaker: int) -> list[int]:
        """The arguments that they have proposed, oldest first."""
        return [roll.argument for roll in self.open_rolls if roll.speaker == speaker and roll.action is Action.PROPOSE]


class ChangedLeaning(BaseModel):
    """An NPC's points for an argument, before and after. `replaces` has the keys of the leanings applied to it."""

    npc: int
    statement: Prose
    before: int
    after: int
    replaces: list[StatementKey] = Field(default_factory=list)


class FinalPoints(Record, kind="parley.final-points"):
    """How the debate with this id changed the NPCs' points. Deleted when the GM keeps them as leanings."""

    topic: Prose
    changes: list[ChangedLeaning]
    # The serial of the move that ended the debate.
    serial: int = 0
