"""The moves of recovering: resting alone, inviting guests, and answering an invitation."""

from collections.abc import Sequence

from bot.engine import conflicts, limits
from bot.engine.characters import Character, character_named, name_of
from bot.engine.moves import Expiry, Move, Play
from bot.engine.name_lists import split_names
from bot.engine.refusal import Refusal
from bot.engine.rooms import is_shelved
from bot.engine.table import Room
from bot.engine.world import World
from bot.rules.l5r import plans
from bot.rules.l5r.modifiers import AsSamurai, named_sheet
from bot.rules.strife import after_action, recovery
from bot.rules.strife.dice import bookkeeping, contests
from bot.rules.strife.duel.state import duel_being_fought
from bot.rules.strife.events import InvitationAnswered, InvitationLapsed, Invited
from bot.rules.strife.intents import ForRest, Practice, Rest, RestAim
from bot.rules.strife.lookup import all_in_play, in_room_of, scene_here, scenes_of, sheet
from bot.rules.strife.state import Gathering, StressContest

BOTH = (RestAim.BOTH, RestAim.BOTH_VOID)


def _is_over_relaxation_limit(world: World, character: int, rest: Rest) -> bool:
    return rest.practice is Practice.RELAXATION and not rest.is_extra and not recovery.may_relax(world, character)


def _occupation(world: World, character: int) -> str:
    """“in a scene” or “fighting a duel” if that leaves them no time to rest, or else nothing."""
    if scenes_of(world, character):
        return "in a scene"
    duel = duel_being_fought(world, character)
    return "fighting a duel" if duel and not is_shelved(world, duel.id) else ""


def _check_may_rest(world: World, character: int, rest: Rest, offers: Sequence[tuple[str, Move]] = ()) -> None:
    name = name_of(world, character)
    if (occupation := _occupation(world, character)) and not world.is_gm:
        raise Refusal(f"{name} is {occupation}, and this takes time. Wait for it, or ask the GM.")
    if _is_over_relaxation_limit(world, character, rest):
        raise Refusal(f"{name} has relaxed already today, which takes hours. The GM can allow it again.", offers)


def _check_roll(world: World, host: int, rest: Rest) -> None:
    scene = scene_here(world, host)
    bookkeeping.check_no_dice_out(world, scene, host)
    if rest.practice is not Practice.RELAXATION:
        plans.check(named_sheet(world, host), recovery.throw_for(world, scene, host, rest).plan)


def _begin_rest(world: World, company: list[int], rest: Rest) -> None:
    if rest.practice is Practice.RELAXATION:
        recovery.relax(world, company)
    else:
        scene = scene_here(world, company[0])
        throw = bookkeeping.pay_up_front(world, scene, recovery.throw_for(world, scene, company[0], rest))
        purpose = ForRest(practice=rest.practice, aim=rest.aim)
        contests.roll(world, scene, StressContest(purpose=purpose, throws=[throw], involved=company))
    after_action.follow_up(world)


class Recover(AsSamurai, Move, verb="strife.recover"):
    """Its fields are those of `Rest`. A guest whom the caller does not play is asked first."""

    stands_alone = True
    undo_label = "{actor}'s recovery"

    practice: Practice
    aim: RestAim = RestAim.STRIFE
    raises: int = 0
    void: bool = False
    again: bool = False
    guests: str = ""
    is_extra: bool = False

    def _guests(self, world: World) -> list[Character]:
        names = split_names(world, self.guests)
        if len(names) >= limits.CAST:
            raise Refusal(f"At most {limits.CAST} characters rest together. Name fewer guests.")
        found = {each.id: each for each in (character_named(world, name) for name in names) if each.id != self.actor}
        for id_ in found:
            sheet(world, id_)  # Refuses a guest who has no L5R sheet.
        return list(found.values())

    def _company(self, world: World) -> list[int]:
        return [self.actor, *(guest.id for guest in self._guests(world) if guest.is_played_by(world))]

    def check(self, world: World) -> None:
        who, rest = named_sheet(world, self.actor), Rest.model_validate(dict(self))
        if self.is_extra and not world.is_gm:
            raise Refusal("Only the GM can allow another relaxation today. Ask them.")
        for id_ in self._company(world):
            _check_may_rest(world, id_, rest, [("Allow it", self.but(is_extra=True))] if world.is_gm else [])
        if self._guests(world) and self.practice in (Practice.MEDITATION, Practice.FASTING):
            raise Refusal("Meditation is solitary. For guests, hold a Tea Ceremony.")
        if self.practice is Practice.RELAXATION and (self.raises or self.void or self.aim is not RestAim.STRIFE):
            raise Refusal("Relaxation needs no roll and only removes Strife. Leave out the aim, Raises and Void.")
        if self.practice is Practice.RELAXATION and self.again and not self.is_extra:
            raise Refusal("again: is for a roll that has failed, and relaxation needs no roll. Leave it out.")
        if self.practice is Practice.FASTING and self.aim is not RestAim.STRIFE:
            raise Refusal("Fasting only makes up for food and water. For Void Points, meditate or hold a Tea Ceremony.")
        if self.aim in BOTH and (rank := who.sheet.skill(skill := recovery.SKILLS[self.practice])) < 7:
            raise Refusal(f"Both at once takes {skill} 7, and {who.name} has {rank}. Choose one.")
        if any(gathering.company[0] == self.actor for gathering in all_in_play(world, Gathering)):
            raise Refusal(f"{who.name} is waiting for guests. /hand can begin without them.")
        _check_roll(world, self.actor, rest)

    def apply(self, world: World) -> None:
        with in_room_of(world, scene_here(world, self.actor)):
            self._rest_or_invite(world)

    def _rest_or_invite(self, world: World) -> None:
        company, rest = self._company(world), Rest.model_validate(dict(self))
        invited = [guest for guest in self._guests(world) if guest.id not in company]
        if not invited:
            _begin_rest(world, company, rest)
            return
        host = name_of(world, self.actor)
        title = Gathering.title_for(host, rest)
        gathering = Gathering(title=title, rest=rest, company=company, invited=[guest.id for guest in invited])
        gathering.excused = [id_ for id_ in company if _occupation(world, id_)]
        conflicts.create(world, gathering, world.room)
        world.emit(Invited(host, self.practice, tuple(guest.name for guest in invited)))


def call_off(world: World, gathering: Gathering) -> None:
    conflicts.finish(world, gathering)
    world.emit(InvitationLapsed(gathering.title))


def begin_once_answered(world: World, gathering: Gathering) -> None:
    """Begin the rest if every guest has answered. It lapses if the host can no longer rest or make the roll."""
    if gathering.invited:
        return
    host, rest = gathering.company[0], gathering.rest
    free = [id_ for id_ in gathering.company if id_ in gathering.excused or not _occupation(world, id_)]
    company = [id_ for id_ in free if not _is_over_relaxation_limit(world, id_, rest)]
    try:
        _check_roll(world, host, rest)
        has_lapsed = host not in company
    except Refusal:
        has_lapsed = True
    if has_lapsed:
        call_off(world, gathering)
        return
    conflicts.finish(world, gathering)
    # Dice that have to wait do so in the gathering's room, wherever the last answer came from.
    answered_from, world.here = world.here, world.find(Room, gathering.id)
    _begin_rest(world, company, rest)
    world.here = answered_from


class AnswerInvitation(Play[Gathering], verb="strife.reply"):
    expires = Expiry.WITH_UNDO

    accepts: bool = True

    def summary(self, world: World) -> str:
        return "Accept the invitation" if self.accepts else "Decline the invitation"

    def check(self, world: World) -> None:
        gathering = self.conflict_in(world)
        if self.actor not in gathering.invited:
            raise Refusal(f"{name_of(world, self.actor)} is already there. This is for those who were invited.")
        if self.accepts:
            _check_may_rest(world, self.actor, gathering.rest)

    def apply(self, world: World) -> None:
        gathering = self.conflict_in(world)
        gathering.invited.remove(self.actor)
        if self.accepts:
            gathering.company.append(self.actor)
            if _occupation(world, self.actor):
                gathering.excused.append(self.actor)
        world.emit(InvitationAnswered(name_of(world, self.actor), self.accepts))
        begin_once_answered(world, gathering)


class StopWaiting(Play[Gathering], verb="strife.go-on"):
    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s going on without the rest"

    def check(self, world: World) -> None:
        if (host := self.conflict_in(world).company[0]) != self.actor:
            raise Refusal(f"Only {name_of(world, host)} can begin without the others.")

    def apply(self, world: World) -> None:
        gathering = self.conflict_in(world)
        gathering.invited = []
        begin_once_answered(world, gathering)
