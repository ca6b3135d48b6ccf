"""Turns and rounds: who may act, taking a stance, and a Predict coming true."""

from bot.engine.absence.away import is_away
from bot.engine.characters import name_of
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.l5r.sheet_parts import Per
from bot.rules.strife import impressions
from bot.rules.strife.dice.bookkeeping import check_no_dice_out
from bot.rules.strife.events import Breached, PredictionCameTrue
from bot.rules.strife.intents import Stance
from bot.rules.strife.lookup import sheet
from bot.rules.strife.maneuvers import PREDICTED_STRIFE
from bot.rules.strife.sheet_changes import breach, inflict, relieve
from bot.rules.strife.state import Participant, Scene


def check_not_awaiting_gm(world: World, participant: Participant) -> None:
    """Refuse a move that the bot makes for someone whose request to escalate awaits the GM.

    That is any move at a deadline and, while they are away, one that would give up their only way to stay. Their prompt
    is not put on hold instead, since the board would lose its deadline and so reveal the request.
    """
    character = participant.character
    if participant.plea is None or character not in world.unattended:
        return
    if not world.user or (participant.has_left and is_away(world, character)):
        raise Refusal(f"The GM has yet to rule on {name_of(world, character)}'s request to escalate, on /gm panel.")


def check_in_play(world: World, scene: Scene, participant: Participant) -> None:
    name = name_of(world, participant.character)
    if not scene.has_begun:
        raise Refusal("The scene has not begun. The GM presses Begin once everyone has joined.")
    if participant.has_left:
        raise Refusal(f"{name} has Unmasked and left the scene. The GM can bring them back with /gm add.")
    check_no_dice_out(world, scene, participant.character)
    check_not_awaiting_gm(world, participant)


def check_turn(world: World, scene: Scene, participant: Participant, stance: Stance | None) -> Stance:
    """Refuse unless they may take their turn now. Returns the stance that they would take it in."""
    check_has_turn(world, scene, participant)
    return stance_for(world, participant, stance)


def check_has_turn(world: World, scene: Scene, participant: Participant) -> None:
    name = name_of(world, participant.character)
    check_in_play(world, scene, participant)
    if participant.side is None:
        raise Refusal(f"{name} is a bystander, and takes no turns. The GM can put them on a side with /gm add.")
    if scene.challenge:
        raise Refusal("Words have failed, and only a duel can settle this now. /hand shows where it stands.")
    if participant.has_acted:
        raise Refusal(f"{name} has already acted this round. The next begins once everyone has.")


def default_stance(participant: Participant) -> Stance:
    """Their last stance, or Water if that was Fire, which costs Honor each time."""
    return Stance.WATER if participant.stance is Stance.FIRE and not participant.has_chosen else participant.stance


def stance_for(world: World, participant: Participant, stance: Stance | None) -> Stance:
    name, wanted = name_of(world, participant.character), stance or default_stance(participant)
    if participant.has_chosen and wanted is not participant.stance:
        raise Refusal(f"{name} has already taken {participant.stance.title()} stance for this turn. Act in it.")
    if wanted is participant.barred:
        raise Refusal(f"{wanted.title()} was predicted, so {name} must take this turn in another stance. Name one.")
    return wanted


def stance_to_act_in(participant: Participant, named: Stance | None) -> Stance | None:
    """The stance named. With none, someone in Void gets the plainest other, since Void allows no action."""
    return named or (usable_stance(participant, (Stance.VOID,)) if participant.stance is Stance.VOID else None)


def usable_stance(participant: Participant, avoid: tuple[Stance, ...] = ()) -> Stance:
    """The stance taken this turn, or the first of `default_stance`, Water and Air that is not barred or avoided."""
    if participant.has_chosen:
        return participant.stance
    plainest_first = (default_stance(participant), Stance.WATER, Stance.AIR)
    return next(stance for stance in plainest_first if stance not in (participant.barred, *avoid))


def take_stance(world: World, scene: Scene, participant: Participant, stance: Stance) -> bool:
    """Take the stance for this turn. False if it was predicted, and the turn must be taken again in another."""
    if participant.has_chosen:
        return True
    here, outburst, hits = [other.character for other in scene.present], participant.outburst, []
    # A Predict made while this turn is being taken again is about their next.
    if participant.barred is None:
        hits = [each.by for each in participant.predictions if each.guess is stance and each.by in here]
        participant.predictions = []
    participant.has_opening &= outburst is not None and outburst.starts_turn and outburst.round == scene.round
    impressions.note_stance(participant, stance)
    for by in hits:
        impressions.note_strife(participant, PREDICTED_STRIFE)
        world.emit(PredictionCameTrue(name_of(world, by), name_of(world, participant.character), stance))
        inflict(world, scene, participant.character, PREDICTED_STRIFE, name_of(world, by) + "'s Predict", by=by)
    if hits:
        participant.barred = stance
        return False
    participant.stance, participant.has_chosen, participant.barred = stance, True, None
    return True


def end_turn(world: World, scene: Scene, participant: Participant) -> None:
    """End the turn, and apply what the stance costs or gives. Call it after the action's events, which come first."""
    participant.has_acted, scene.last_to_act = True, participant.character
    if participant.is_retaking:
        return
    participant.fire_breach = None
    if participant.stance is Stance.FIRE:
        world.emit(Breached(name_of(world, participant.character), in_fire=True))
        participant.fire_breach = breach(world, participant.character, major=False)
    elif participant.stance is Stance.VOID:
        participant.has_void_bonus = True
        impressions.note_strife(participant, -1)
        relieve(world, participant.character, 1, "Void stance")


def lose_turn(world: World, scene: Scene, participant: Participant) -> None:
    """End a turn with no action. A stance already taken for it is paid for. Otherwise Fire drops to Water."""
    if participant.has_chosen:
        end_turn(world, scene, participant)
    else:
        participant.has_acted, participant.stance = True, default_stance(participant)


def begin_round(world: World, scene: Scene) -> None:
    scene.round += 1
    for participant in scene.participants:
        participant.has_chosen = participant.has_acted = participant.has_declared = participant.is_retaking = False
        participant.has_used_severed_hand = participant.has_used_cadence = False
        participant.riders, participant.flags = (), ()
        participant.barred, participant.ignored_in_earth = None, 0
        # NPCs can play several rounds in the move that Exposed someone, so extend the time that they have to answer.
        if (outburst := participant.outburst) and outburst.is_forced and outburst.serial == world.serial:
            outburst.round = max(outburst.round, scene.round - 1)
        sheet(world, participant.character).refresh(Per.ROUND)
