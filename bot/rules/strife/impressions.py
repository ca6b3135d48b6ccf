"""What anyone in a scene can have noticed of the others. An NPC judges by this, and never by their sheets."""

from bot.engine.world import World
from bot.rules.l5r.contest import Throw
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.strife.intents import Deed, Intent, Stance
from bot.rules.strife.lookup import sheet
from bot.rules.strife.state import Impression, Participant, Scene, present_in

# A guess at what someone's dice cost them, since the table sees only totals.
STRIFE_OF_A_ROLL = {Stance.FIRE: 1.5, Stance.EARTH: 0.0}
USUAL_STRIFE_OF_A_ROLL = 0.5
STANCES_REMEMBERED = 3


def note_strife(participant: Participant | None, amount: int) -> None:
    """Record announced Strife. `amount` is what the table was told, before their visible stance softens it."""
    if participant:
        participant.seen.provoked += max(0, amount)
        if amount > 0 and participant.stance in (Stance.EARTH, Stance.VOID):
            amount = max(0, amount - 2) if participant.stance is Stance.EARTH else 0
        # Nobody sheds more than they have, and only a Gauge can have shown more than the table saw.
        gauged = max((each.more_strife for each in participant.readings.values()), default=0)
        participant.seen.strife = max(participant.seen.strife + amount, -max(gauged, 0))


def note_stance(participant: Participant, stance: Stance) -> None:
    """Record the first stance that they tried this turn. The table sees it even if a Predict then bars it."""
    if participant.barred is None:
        participant.seen.stances = (*participant.seen.stances, stance)[-STANCES_REMEMBERED:]
    participant.seen.has_passed = False


def note_unmasking(participant: Participant) -> None:
    participant.seen.strife = participant.seen.provoked = 0
    for impression in participant.readings.values():
        impression.more_strife = 0


def impression_of(other: Participant, observer: int) -> Impression:
    return other.readings.get(observer) or Impression()


def guessed_strife(other: Participant, observer: int) -> float:
    return max(0, other.seen.strife + impression_of(other, observer).more_strife)


def note_gauge(other: Participant | None, observer: int, theirs: L5RSheet) -> None:
    if other:
        impression = other.readings.setdefault(observer, Impression())
        impression.more_strife, impression.has_gauged = theirs.strife - other.seen.strife, True
        if theirs.compromised:
            impression.most_composure = min(theirs.strife - 1, impression.most_composure or theirs.strife)
        else:
            impression.least_composure = max(theirs.strife, impression.least_composure)


def note_roll(world: World, scene: Scene, intent: Intent, throw: Throw, *, won: bool) -> None:
    """Record what a roll shows: an Incite bounds the TN, and an Expose that fails on a good total the Composure."""
    if roller := present_in(scene, throw.character):
        roller.seen.strife += STRIFE_OF_A_ROLL.get(roller.stance, USUAL_STRIFE_OF_A_ROLL)
    other = present_in(scene, intent.target)
    if other is None or intent.deed not in (Deed.INCITE, Deed.EXPOSE):
        return
    impression = other.readings.setdefault(throw.character, Impression())
    reached, honor = throw.total + throw.plan.known().edge, sheet(world, throw.character).rank("honor")
    if intent.deed is Deed.INCITE and won:
        impression.most_tn = min(reached, impression.most_tn or reached)
    elif intent.deed is Deed.INCITE:
        impression.least_tn = max(reached + 1, impression.least_tn)
    elif not won and reached >= (impression.most_tn or impression.least_tn + 20) + honor:
        impression.least_composure = max(round(guessed_strife(other, throw.character)) + 1, impression.least_composure)
