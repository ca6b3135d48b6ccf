"""The contest for a duel's terms."""

from dataclasses import replace

from bot.engine.absence.away import is_away
from bot.engine.characters import is_npc, name_of
from bot.engine.world import World
from bot.rules.l5r.contest import ChoiceLost, Throw, plan_throw
from bot.rules.l5r.modifiers import Attempt, named_sheet
from bot.rules.l5r.traits import Trait
from bot.rules.l5r.void import why_no_void
from bot.rules.strife.dice import bookkeeping
from bot.rules.strife.duel.events import TermsContested
from bot.rules.strife.intents import ForTerms
from bot.rules.strife.sheet_changes import keeper_and_gms
from bot.rules.strife.stances import scene_modifiers
from bot.rules.strife.state import Challenge, Negotiator, Participant, Scene, StressContest, TermsPhase

TERMS_ROLL = Attempt("Courtier", Trait.AWARENESS, "Manipulation", contested=True)
RAISES_TO_SWAY = 4


def possible_speakers(scene: Scene) -> list[Participant]:
    """Everyone present on a side, and anyone who Unmasked in the round that called the duel."""
    called = scene.challenge.round if scene.challenge else scene.round
    return [
        participant
        for participant in scene.participants
        if participant.takes_turns
        or (participant.side is not None and participant.outburst and participant.outburst.round >= called)
    ]


def yet_to_seal(scene: Scene) -> list[Participant]:
    if scene.challenge is None or scene.challenge.stage is not TermsPhase.SEALING:
        return []
    return [each for each in possible_speakers(scene) if each.side not in scene.challenge.negotiators]


def awaited_to_seal(world: World, scene: Scene) -> list[Participant]:
    """For each side, its players who are here, else those away, else its NPCs.

    Without that order, whoever the bot plays would always seal first.
    """

    def priority(each: Participant) -> tuple[bool, bool]:
        return is_npc(world, each.character), is_away(world, each.character)

    people = yet_to_seal(scene)
    return [each for each in people if priority(each) == min(priority(p) for p in people if p.side == each.side)]


def throw_for(world: World, scene: Scene, negotiator: Negotiator) -> Throw:
    attempt, character = replace(TERMS_ROLL, raises=negotiator.raises, void=negotiator.void), negotiator.character
    extra = scene_modifiers(world, scene, character, attempt, scene.participant(character).stance)
    return plan_throw(world, character, attempt, 0, extra, title="roll for the terms")


def _drop_what_is_impossible(world: World, scene: Scene, negotiator: Negotiator) -> None:
    """Drop a sealed Void Point that can no longer be spent, and any Raises that depended on it."""
    who = named_sheet(world, negotiator.character)
    loses_void = negotiator.void and bool(why_no_void(who, on_a_roll=True))
    negotiator.void &= not loses_void
    loses_raises = negotiator.raises > max(0, throw_for(world, scene, negotiator).plan.spare_raises(who.sheet.void))
    if loses_raises:
        negotiator.raises = 0
    if loses_void or loses_raises:
        world.emit(ChoiceLost(who.name, loses_void, loses_raises), keeper_and_gms(world, negotiator.character))


def contests_due(world: World, scene: Scene, challenge: Challenge) -> list[StressContest]:
    """The roll for the terms, once every side has sealed."""
    if challenge.stage is not TermsPhase.SEALING or yet_to_seal(scene) or scene.contests:
        return []
    challenge.stage = TermsPhase.ROLLING if challenge.negotiators else TermsPhase.AGREED
    made = []
    for _, negotiator in sorted(challenge.negotiators.items()):
        _drop_what_is_impossible(world, scene, negotiator)
        made.append(bookkeeping.pay_up_front(world, scene, throw_for(world, scene, negotiator)))
    return [StressContest(purpose=ForTerms(), throws=made, involved=[each.character for each in made])] if made else []


def resolve(world: World, scene: Scene, contest: StressContest) -> None:
    # A tie that will not break goes to the last throw.
    ranked = sorted(contest.throws, key=lambda throw: throw.score)[::-1]
    entries = tuple((name_of(world, each.character), each.total, each.plan.attempt.raises) for each in contest.throws)
    world.emit(TermsContested(entries, name_of(world, ranked[0].character)))
    bookkeeping.pay_all(world, scene, contest)
    if challenge := scene.challenge:
        sides = {negotiator.character: side for side, negotiator in challenge.negotiators.items()}
        challenge.stage, challenge.ranking = TermsPhase.NAMING, [sides[throw.character] for throw in ranked]
        challenge.winner, challenge.raises = ranked[0].character, ranked[0].plan.attempt.raises
