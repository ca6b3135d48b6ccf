"""A scene's moves once a duel is called: sealing Raises, naming the terms, withdrawing, and recording a result."""

from bot.engine import limits
from bot.engine.characters import name_of
from bot.engine.memory import ledger
from bot.engine.moves import Play, Ruling
from bot.engine.names import counted
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.l5r import plans
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.strife import after_action
from bot.rules.strife.duel import lobby as duel_lobby
from bot.rules.strife.duel import terms_contest
from bot.rules.strife.duel.events import ChallengeWithdrawn, DuelEnded, RaisesSealed, TermsSet
from bot.rules.strife.duel.state import Duel
from bot.rules.strife.duel.terms_contest import RAISES_TO_SWAY
from bot.rules.strife.ending import close
from bot.rules.strife.membership import side_named
from bot.rules.strife.state import Challenge, HoldsDice, Negotiator, Scene, Terms, TermsPhase

_WAITING_FOR = {
    TermsPhase.SEALING: "Each side has first to seal its Raises for the terms, with /strife duel raises.",
    TermsPhase.ROLLING: "The dice for the terms are out. Wait for them to be kept.",
    TermsPhase.NAMING: "The contest for the terms is over, and its winner has to name them.",
    TermsPhase.FOUGHT: "The duel is over.",
    TermsPhase.AGREED: "The terms are set. The GM ends the scene, and begins the duel with /duel begin.",
}


def _challenge_at(scene: Scene, stage: TermsPhase | None = None) -> Challenge:
    if scene.challenge is None:
        raise Refusal("No duel has been called. It takes Heat 50, an Unmasking in a Shouting Match, or escalating.")
    if stage not in (None, scene.challenge.stage):
        raise Refusal(_WAITING_FOR[scene.challenge.stage])
    return scene.challenge


class Seal(Play[Scene], verb="strife.seal"):
    """Seal Raises for the contest over the terms. Whoever seals first speaks for their side."""

    undo_label = "{actor}'s bid to name the terms"

    raises: int = 0
    void: bool = False

    def summary(self, world: World) -> str:
        return f"Roll for the terms, with {counted(self.raises, 'Raise')}{' and a Void Point' if self.void else ''}"

    def _negotiator(self) -> Negotiator:
        return Negotiator(character=self.actor, raises=self.raises, void=self.void)

    def check(self, world: World) -> None:
        scene, who = self.conflict_in(world), named_sheet(world, self.actor)
        challenge, participant = _challenge_at(scene, TermsPhase.SEALING), scene.participant(self.actor)
        if participant not in terms_contest.possible_speakers(scene):
            raise Refusal(f"{who.name} cannot speak for a side. One who is present on it, or has just Unmasked, can.")
        if earlier := challenge.negotiators.get(participant.side or 0):
            raise Refusal(f"{name_of(world, earlier.character)} already speaks for that side.")
        plans.check(who, terms_contest.throw_for(world, scene, self._negotiator()).plan)

    def apply(self, world: World) -> None:
        scene = self.conflict_in(world)
        side = scene.participant(self.actor).side or 0
        _challenge_at(scene).negotiators[side] = self._negotiator()
        world.emit(RaisesSealed(name_of(world, self.actor), scene.sides[side]))
        after_action.follow_up(world)


class _WinnersMove(Play[Scene]):
    def _checked_challenge(self, world: World, raises: int, purpose: str) -> Challenge:
        challenge = _challenge_at(self.conflict_in(world), TermsPhase.NAMING)
        if challenge.winner != self.actor:
            raise Refusal(f"{name_of(world, challenge.winner)} won the contest, and names the terms.")
        if raises > challenge.raises:
            raise Refusal(f"{purpose} takes {raises} Raises, and the roll was won with {challenge.raises}.")
        return challenge


class NameTerms(_WinnersMove, verb="strife.terms"):
    """With no `weeks`, every Raise that is left over puts the duel off by one."""

    to_the_death: bool = False
    weeks: int | None = None
    place: Prose = ""
    time: Prose = ""

    def summary(self, world: World) -> str:
        raises = _challenge_at(self.conflict_in(world)).raises
        delay = f", in {counted(weeks, 'week')}" if (weeks := self._weeks(raises)) else ""
        return f"A duel to {'the death' if self.to_the_death else 'first blood'}{delay}"

    def _weeks(self, raises: int) -> int:
        return raises - self._raises_for_death() if self.weeks is None else self.weeks

    def _raises_for_death(self) -> int:
        return RAISES_TO_SWAY if self.to_the_death else 0

    def check(self, world: World) -> None:
        purpose = "A duel to the death" if self.to_the_death and not self.weeks else "That"
        if (self.weeks or 0) < 0:
            raise Refusal("A duel cannot be put off by a negative number of weeks. Give 0 or more.")
        self._checked_challenge(world, self._raises_for_death() + (self.weeks or 0), purpose)

    def apply(self, world: World) -> None:
        scene = self.conflict_in(world)
        challenge = _challenge_at(scene)
        challenge.stage = TermsPhase.AGREED
        challenge.terms = Terms(
            place=limits.line(self.place, "The place", required=False),
            time=limits.line(self.time, "The time", required=False),
            weeks=self._weeks(challenge.raises),
            to_the_death=self.to_the_death,
        )
        world.emit(TermsSet(challenge.terms))
        close(world, scene)


class WithdrawChallenge(_WinnersMove, verb="strife.withdraw"):
    undo_label = "{actor}'s withdrawal of the challenge"

    def summary(self, world: World) -> str:
        return "Withdraw the challenge"

    def check(self, world: World) -> None:
        self._checked_challenge(world, RAISES_TO_SWAY, "Withdrawing the challenge")

    def apply(self, world: World) -> None:
        scene = self.conflict_in(world)
        world.emit(ChallengeWithdrawn(name_of(world, self.actor)))
        ledger.record(world, scene, "{} had a challenge withdrawn", name_of(world, self.actor), about=scene.cast())
        scene.challenge, scene.offset, scene.is_held_below_duel, scene.is_challenged = None, 0, True, False
        after_action.follow_up(world)


class RecordDuel(Ruling[HoldsDice], verb="strife.result"):
    """The result of a duel, or of a scene that has called one. A button gives `side`, and a command `winner`."""

    undo_label = "the duel's result"

    side: int | None = None
    how: Prose = ""
    winner: str = ""

    def kinds(self) -> frozenset[str]:
        return frozenset([Scene.kind, Duel.kind])

    def duel_or_scene(self, world: World) -> Duel | Scene:
        return world.find(Duel, self.conflict) or world.get(Scene, self.conflict)

    def _victor(self, world: World, conflict: Duel | Scene) -> int | None:
        if not self.winner:
            return self.side
        if isinstance(conflict, Duel):
            return duel_lobby.side_named(world, conflict, self.winner)
        if (side := side_named(world, conflict, self.winner)) is None:
            raise Refusal("A bystander has no side to win for. Name a side, or someone on one.")
        return side

    def check(self, world: World) -> None:
        conflict = self.duel_or_scene(world)
        if isinstance(conflict, Scene):
            _challenge_at(conflict)
        if self._victor(world, conflict) not in (None, *range(len(conflict.sides))):
            raise Refusal("There is no such side. /table status shows what is being played.")

    def apply(self, world: World) -> None:
        conflict, how = self.duel_or_scene(world), limits.passage(self.how)
        side = self._victor(world, conflict)
        if isinstance(conflict, Duel):
            duel_lobby.conclude(world, conflict, side, how)
            return
        winner = None if side is None else conflict.sides[side]
        world.emit(DuelEnded(winner, how))
        ledger.record(world, conflict, "{} won the duel", winner or "Nobody", about=conflict.cast())
        _challenge_at(conflict).stage = TermsPhase.FOUGHT
        close(world, conflict, side)
