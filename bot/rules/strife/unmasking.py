"""Unmasking, and what it costs."""

from bot.engine.characters import is_npc, keeper_of, name_of
from bot.engine.memory import ledger
from bot.engine.speech import leave_unsaid
from bot.engine.world import World
from bot.rules.l5r.schools import School
from bot.rules.strife import impressions
from bot.rules.strife.dice import bookkeeping
from bot.rules.strife.events import EscalationLapsed, Exposed, StrifeInflicted, Unmasked
from bot.rules.strife.intents import Level
from bot.rules.strife.lookup import sheet
from bot.rules.strife.schools import BARDS_PASSION
from bot.rules.strife.sheet_changes import change_standing, inflict, keeper_and_gms, relieve, report_void
from bot.rules.strife.state import Outburst, Participant, Scene

COMBAT_HONOR = 3
COMBAT_ARMOR = 20


def cost(host_status: int, *, in_combat: bool) -> tuple[int, int]:
    """The points of Honor and of Glory that an Unmasking costs."""
    return (COMBAT_HONOR, 0) if in_combat else (2 * host_status, 2 * host_status)


def host_status(world: World, scene: Scene) -> int:
    ranks = (sheet(world, character).rank("status") for character in scene.cast())
    return max(ranks, default=0) if scene.host_status is None else scene.host_status


def clear_strife_and_pay(
    world: World, character: int, price: tuple[int, int], speech: str, *, leaves: bool, has_opening: bool
) -> tuple[int, int]:
    """Clear their Strife and take the price. Returns the points of Honor and Glory that they had to lose."""
    honor, glory = price
    world.emit(Unmasked(name_of(world, character), honor, glory, leaves, has_opening, speech))
    relieve(world, character, sheet(world, character).strife, "Unmasking")
    made = change_standing(world, character, "Unmasking", {"honor": -honor, "glory": -glory})
    return -made["honor"], -made["glory"]


def unmask(
    world: World,
    scene: Scene,
    participant: Participant,
    speech: str = "",
    *,
    stays: bool = False,
    is_free: bool = False,
) -> Outburst:
    """Unmask in a scene. One who `stays` is escalating instead of leaving. An Ikoma Bard's outburst `is_free`."""
    price = (0, 0) if is_free else cost(host_status(world, scene), in_combat=scene.is_combat)
    if participant.plea != speech:
        leave_unsaid(world, participant.character, participant.plea)
    participant.has_opening, participant.plea = scene.is_combat and not is_free, None
    participant.has_left = not (stays or is_free or scene.is_combat)
    honor, glory = clear_strife_and_pay(
        world, participant.character, price, speech, leaves=participant.has_left, has_opening=participant.has_opening
    )
    impressions.note_unmasking(participant)
    ledger.record(world, scene, "{} Unmasked", name_of(world, participant.character), about=[participant.character])
    if stays or (scene.level is Level.SHOUTING_MATCH and participant.side is not None):
        scene.is_challenged = True
    participant.outburst = Outburst(round=scene.round, serial=world.serial, honor=honor, glory=glory)
    participant.outburst.starts_turn = scene.last_to_act != participant.character
    return participant.outburst


def force(world: World, scene: Scene, character: int) -> None:
    participant = scene.participant(character)
    outburst = unmask(world, scene, participant)
    outburst.is_forced, outburst.is_narrated, outburst.starts_turn = True, False, False
    for contest in list(scene.contests) if participant.has_left else ():
        # Someone who has left cannot finish their turn. What they declared in a debate still resolves.
        if contest.intent and contest.attack.character == character:
            bookkeeping.drop(world, scene, contest)
    name, is_in_panel = name_of(world, character), participant.has_left and not is_npc(world, character)
    world.emit(Exposed(scene.id, character, name, participant.has_left, is_in_panel), keeper_of(world, character))


def lapse_escalation_requests(world: World, scene: Scene) -> None:
    """Drop every waiting request to escalate. Once a duel has been called there is nothing left to escalate to."""
    for each in scene.participants:
        if each.plea is not None:
            world.emit(EscalationLapsed(name_of(world, each.character)), keeper_and_gms(world, each.character))
            leave_unsaid(world, each.character, each.plea)
            each.plea = None


def spend_void_on_opponents(world: World, scene: Scene, bard: Participant) -> None:
    """An Ikoma Bard spends every Void Point that they have left on those who oppose them."""
    own, opponents = sheet(world, bard.character), scene.opponents(bard)
    amount, why = own.rank_in(School.IKOMA) + own.void_points, name_of(world, bard.character) + "'s outburst"
    own.set_void_points(0)
    report_void(world, bard.character, BARDS_PASSION.name)
    world.emit(StrifeInflicted(why, tuple(name_of(world, other.character) for other in opponents)))
    for other in opponents:
        inflict(world, scene, other.character, amount, why, by=bard.character)
