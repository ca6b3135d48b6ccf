"""Will saves against a Close, and the hero points readied for them."""

from bot.engine.bonuses import list_bonuses
from bot.engine.characters import keeper_of, name_of
from bot.engine.d20 import D20, degrees
from bot.engine.events import CALLER
from bot.engine.moves import Expiry, Play
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.parley.checks import SAVES_TO_STAY_OPEN, hero_face
from bot.rules.parley.events import HeroPointReadied, SaveAdjusted, SaveRoll
from bot.rules.parley.sheet import check_hero_point, sheet
from bot.rules.parley.state import Ballot, Motion, Parley, Phase


def _take_will_bonus(world: World, objector: int) -> int:
    """The objector's whole Will bonus. It uses up any one-roll bonuses, and tells their keeper what was added."""
    stats = sheet(world, objector)
    if bonuses := stats.take_bonuses("Will"):
        told = SaveAdjusted(name_of(world, objector), list_bonuses(bonuses, stats.bonus_terms))
        world.emit(told, keeper_of(world, objector))
    return stats.rank("Will") + sum(bonus.flat for bonus in bonuses)


def _judge_save(world: World, objector: int, will: int, face: int, dc: int, failed: SaveRoll | None = None) -> SaveRoll:
    """Judge one die. `failed` is the earlier save, if this is a hero point's reroll."""
    total = (hero_face(face) if failed else face) + will
    success, best = degrees(total, dc, natural=face == D20) > 0, max(total, failed.total) if failed else total
    return SaveRoll(name_of(world, objector), best, success, rerolled=bool(failed), natural=face == D20)


def will_saves(world: World, motion: Motion, objectors: list[int], support: int) -> tuple[SaveRoll, ...]:
    """Roll each objector's save. A readied hero point rerolls a failure, while that could keep the debate open."""
    dc, wills = motion.total + support, {id_: _take_will_bonus(world, id_) for id_ in objectors}
    saves = {id_: _judge_save(world, id_, wills[id_], world.chance.die(D20), dc) for id_ in objectors}
    hopeful = [
        id_
        for id_, save in saves.items()
        if id_ in motion.readied and not save.success and sheet(world, id_).hero_points
        if _judge_save(world, id_, wills[id_], D20, dc).success
    ]
    while 0 < SAVES_TO_STAY_OPEN - sum(save.success for save in saves.values()) <= len(hopeful):
        hero = hopeful.pop(0)
        sheet(world, hero).hero_points -= 1
        saves[hero] = _judge_save(world, hero, wills[hero], world.chance.die(D20), dc, failed=saves[hero])
    return tuple(saves.values())


class ReadyHeroPoint(Play[Parley], verb="parley.brace"):
    """Ready a hero point for a Will save.

    It is offered beforehand since the final vote follows the saves at once, and shows what the NPCs believe.
    """

    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s hero point"

    def check(self, world: World) -> None:
        parley, name = self.conflict_in(world), name_of(world, self.actor)
        motion = parley.motion if parley.phase is Phase.CLOSE_VOTE else None
        if not motion or motion.mover == self.actor or motion.votes.get(self.actor) not in (None, Ballot.CONTINUE):
            raise Refusal("Only a vote to go on against a Close makes a Will save, so keep the hero point.")
        if self.actor in motion.readied:
            raise Refusal(f"{name} already has a hero point ready for that save.")
        check_hero_point(world, self.actor)

    def apply(self, world: World) -> None:
        motion = self.conflict_in(world).motion
        assert motion
        motion.readied.append(self.actor)
        if self.actor not in world.unattended:
            world.emit(HeroPointReadied(name_of(world, self.actor)), CALLER)
