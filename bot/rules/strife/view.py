"""What the table may know of a scene."""

from dataclasses import dataclass

from bot.engine.characters import name_of
from bot.engine.world import World
from bot.rules.strife import debate_sync
from bot.rules.strife.intents import ForAction, ForRest, Level, Stance
from bot.rules.strife.state import Challenge, Participant, Scene, StressContest, Terms, TermsPhase


@dataclass(frozen=True)
class ParticipantView:
    """`provoked` is the Strife that has been announced against them."""

    name: str
    side: int | None
    stance: Stance
    has_acted: bool
    has_left: bool
    has_opening: bool
    provoked: int
    has_sealed: bool


@dataclass(frozen=True)
class SceneView:
    id: int
    topic: str
    sides: tuple[str, ...]
    participants: tuple[ParticipantView, ...]
    round: int
    level: Level | None
    host_status: int | None
    is_combat: bool
    has_turns: bool
    has_debate: bool
    # These two are set once a duel has been called.
    stage: TermsPhase | None
    terms: Terms | None
    # Dice that were rolled together, for a debate or a duel's terms, are unresolved.
    is_rolling: bool

    @property
    def has_begun(self) -> bool:
        return self.round > 0

    def people_of(self, side: int) -> list[ParticipantView]:
        return [each for each in self.participants if each.side == side]

    @property
    def sides_still_in(self) -> list[int]:
        return [side for side in range(len(self.sides)) if not all(each.has_left for each in self.people_of(side))]

    def harm(self, side: int) -> tuple[int, int]:
        """How many of the side have left, and the most Strife announced against one who has not."""
        people = self.people_of(side)
        return sum(each.has_left for each in people), max(each.provoked for each in people if not each.has_left)


def _participant(world: World, each: Participant, challenge: Challenge | None) -> ParticipantView:
    sealed = challenge.speakers if challenge else []
    state = (each.stance, each.has_acted, each.has_left, each.has_opening, each.seen.provoked)
    return ParticipantView(name_of(world, each.character), each.side, *state, each.character in sealed)


def known_contests(scene: Scene) -> list[StressContest]:
    """The contests that the table knows of: dice rolled together. One character's roll is secret until resolved."""
    return [contest for contest in scene.contests if not isinstance(contest.purpose, ForAction | ForRest)]


def public_view(world: World, scene: Scene) -> SceneView:
    challenge = scene.challenge
    return SceneView(
        scene.id,
        scene.topic(),
        tuple(scene.sides),
        tuple(_participant(world, each, challenge) for each in scene.participants),
        scene.round,
        scene.level if scene.tracks_heat else None,
        scene.host_status,
        scene.is_combat,
        scene.has_turns,
        debate_sync.hosted_debate(world, scene) is not None,
        challenge.stage if challenge else None,
        challenge.terms if challenge and challenge.stage is TermsPhase.AGREED else None,
        bool(known_contests(scene)),
    )
