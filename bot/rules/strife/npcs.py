"""The turns that a character might take, and the one that an NPC would."""

from collections.abc import Iterator
from itertools import chain

from bot.engine.characters import Temperament, temperament_of
from bot.engine.moves import Move
from bot.engine.world import World
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.strife import turns
from bot.rules.strife.actions import Act
from bot.rules.strife.dice.roll_plans import ROLLED_TECHNIQUES
from bot.rules.strife.duel.terms_contest import RAISES_TO_SWAY
from bot.rules.strife.duel.terms_moves import NameTerms, Seal, WithdrawChallenge
from bot.rules.strife.intents import Deed, Flag, GaugeTopic, Rider, Stance
from bot.rules.strife.lookup import sheet
from bot.rules.strife.maneuvers import MANEUVERS, needs_target, usual_rolls
from bot.rules.strife.npc_tactics import Tactician
from bot.rules.strife.schools import CADENCE, FREE_ACTIONS
from bot.rules.strife.stances import PREDICTABLE
from bot.rules.strife.state import Scene
from bot.rules.strife.targets import possible_targets
from bot.rules.strife.unmasking_moves import Unmask, UnmaskWay

# Ranks of Iaijutsu.
ABLE_DUELLIST, MASTER_DUELLIST = 3, 5


def possible_turns(world: World, scene: Scene, actor: int) -> Iterator[Act]:
    """One turn of each kind. The target and the stance rotate with the round, which keeps the list short."""
    own, turn = sheet(world, actor), scene.round + actor
    stance = turns.usable_stance(scene.participant(actor), (Stance.VOID,))
    act = Act(conflict=scene.id, actor=actor, stance=stance)
    yield from (act.but(stance=other) for other in (stance, Stance.VOID))
    for deed, maneuver in MANEUVERS.items():
        named = possible_targets(scene, actor, deed) if needs_target(deed, GaugeTopic.STRIFE) else [0]
        for target in named[turn % len(named) :][:1] if named else ():
            aimed = act.but(deed=deed, target=target, guess=PREDICTABLE[turn % 4] if deed is Deed.PREDICT else None)
            yield aimed
            if deed in FREE_ACTIONS:
                yield aimed.but(flags=(Flag.FREE,), stance=None)
            elif maneuver.scales:
                yield aimed.but(stance=PREDICTABLE[turn % 4], raises=turn % 2, void=turn % 3 == 0)
            if maneuver.as_rider and aimed.deed is not Deed.PREDICT:
                rider = Rider(deed=deed, target=target, raises=maneuver.as_rider)
                yield act.but(deed=Deed.ROLL, skill="awareness", tn=10, riders=(rider,))
    for technique in ROLLED_TECHNIQUES.values():
        if technique.taught_by and technique.known_by(own):
            for target in possible_targets(scene, actor, Deed.TECHNIQUE)[:1]:
                yield act.but(deed=Deed.TECHNIQUE, technique=technique.key, target=target)


def _rank(own: L5RSheet, deed: Deed) -> int:
    return own.skill(usual_rolls(own, Rider(deed=deed, target=own.id))[0].skill)


def best_maneuver(world: World, scene: Scene, actor: int) -> Deed:
    """A panel's first suggestion: Incite, unless they have no rank for it and would inflict nothing."""
    own = sheet(world, actor)
    fallback = Deed.ASSIST if possible_targets(scene, actor, Deed.ASSIST) else Deed.GAUGE
    return next((deed for deed in (Deed.INCITE, Deed.GAUGE) if _rank(own, deed)), fallback)


def _unmasking_ideas(world: World, scene: Scene, actor: int) -> Iterator[Move]:
    """Once Compromised, a bard Unmasks for nothing, and a bold swordsman would sooner fight than be Exposed."""
    own, unmask = sheet(world, actor), Unmask(conflict=scene.id, actor=actor)
    if own.compromised:
        yield unmask.but(way=UnmaskWay.ROUSING if own.void_points else UnmaskWay.BARD)
        if temperament_of(world, actor) is Temperament.BOLD and own.skill("Iaijutsu") >= ABLE_DUELLIST:
            yield unmask.but(way=UnmaskWay.ESCALATE)


def sensible_turn(world: World, scene: Scene, actor: int) -> Move:
    """An NPC's turn, chosen from its own sheet and what it has seen. A Free Action comes before the turn."""
    act = Act(conflict=scene.id, actor=actor)
    ideas = list(_unmasking_ideas(world, scene, actor))
    if CADENCE.known_by(sheet(world, actor)):
        allies = (ally for ally in possible_targets(scene, actor, Deed.ASSIST) if not scene.participant(ally).helpers)
        ideas += [act.but(deed=Deed.ASSIST, target=ally, flags=(Flag.FREE,)) for ally in allies]
    weighed = (act.but(**dict(intent)) for intent in Tactician(world, scene, actor).turns())
    passing = act.but(stance=turns.usable_stance(scene.participant(actor)))
    return next((idea for idea in chain(ideas, weighed) if idea.allowed(world)), passing)


def sensible_terms(world: World, scene: Scene, actor: int) -> Move:
    """The cautious try to talk the challenge away, or else to put it off. A bold master wants it to the death."""
    temperament, own = temperament_of(world, actor), sheet(world, actor)
    is_cautious = temperament is Temperament.CAUTIOUS
    is_deadly = temperament is Temperament.BOLD and own.skill("Iaijutsu") >= MASTER_DUELLIST
    seal, terms = Seal(conflict=scene.id, actor=actor), NameTerms(conflict=scene.id, actor=actor)
    wanted = (RAISES_TO_SWAY, 1, 0) if is_cautious else (RAISES_TO_SWAY, 0) if is_deadly else (0,)
    ideas: list[Move] = [seal.but(raises=raises, void=void) for raises in wanted for void in (raises > 1, False)]
    if is_cautious:
        ideas.append(WithdrawChallenge(conflict=scene.id, actor=actor))
    ideas += [terms.but(to_the_death=is_deadly), terms]
    return next(idea for idea in ideas if idea.allowed(world))
