"""The ladder of stakes, and what losing them means."""

import re
from collections.abc import Sequence

from bot.engine import limits
from bot.engine.characters import Character
from bot.engine.conflicts import finish
from bot.engine.memory import ledger
from bot.engine.names import counted, fold
from bot.engine.prose import joined, signed_like
from bot.engine.refusal import Refusal
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.holdem.cards import DECK, Card
from bot.rules.holdem.dealing import shown_name
from bot.rules.holdem.events import FoldRevised, Loss, Raised, Showdown, ShownHand
from bot.rules.holdem.ranking import strength
from bot.rules.holdem.state import (
    LEVELS,
    MOST_DAMAGE,
    BeforeRaise,
    Draw,
    Hand,
    HoldemSettings,
    LostByFolding,
    Participant,
    PokerConflict,
    Stakes,
)

_DAMAGE_IN_WORDS = re.compile(r"\bfor ([0-9]{1,3}) (?:damage )?cards?\b", re.IGNORECASE)


def damage_named(text: str) -> int:
    """The damage cards that the words name, as in "who gets hurt for 1 card?", or 0."""
    return int(named[1]) if (named := _DAMAGE_IN_WORDS.search(text)) else 0


def read_stakes(text: str, damage: int | None, raiser: int | None = None, before: int = 0) -> Stakes:
    """Stakes that name no damage, in a number or in their words, keep the damage from `before`."""
    text = limits.line(text, "The stakes")
    if damage is None:
        damage = damage_named(text) if _DAMAGE_IN_WORDS.search(text) else before
    if not 0 <= damage <= MOST_DAMAGE:
        raise Refusal(f"Stakes carry from 0 to {MOST_DAMAGE} damage cards. Choose a number in that range.")
    return Stakes(text=text, damage=damage, raiser=raiser)


def with_more_damage(stakes: Stakes, cards: int) -> Stakes | None:
    """None if the damage cannot rise, or the new words would be too long."""
    damage = min(stakes.damage + cards, MOST_DAMAGE)
    text = signed_like(stakes.text, _DAMAGE_IN_WORDS.sub(f"for {counted(damage, 'card')}", stakes.text))
    return Stakes(text=text, damage=damage) if damage > stakes.damage and len(text) <= limits.TOPIC else None


def raise_is_newer(world: World, conflict: int, level: int | None, stamp: int) -> bool:
    """Whether that level, or else the top one, is a later raise than the one that a control was made for."""
    found = world.find(Hand, conflict) or world.find(Draw, conflict)
    ladder = found.ladder if found else []
    return any(stakes.serial > stamp for stakes in ladder[: None if level is None else level + 1])


def check_room_to_raise(conflict: PokerConflict) -> None:
    if len(conflict.ladder) >= LEVELS:
        raise Refusal(f"The ladder holds {LEVELS} levels of stakes, and it is full. Play on at these.")


def add_level(world: World, conflict: PokerConflict, raiser: Participant, text: str, damage: int | None) -> None:
    """A raise or an escalation. One that the GM makes in person needs no approval."""
    top = conflict.ladder[-1]
    stakes = read_stakes(text, damage, raiser.character, top.damage)
    if stakes.damage < top.damage:
        raise Refusal(
            f"The stakes already carry {counted(top.damage, 'damage card')}, and a raise cannot lower that. "
            f"Name {top.damage} or more, or leave the number out."
        )
    if (fold(stakes.text), stakes.damage) == (fold(top.text), top.damage):
        raise Refusal("Those are the stakes already. Write something worse.")
    stakes.serial = world.serial
    conflict.ladder.append(stakes)
    conflict.before_raise = BeforeRaise(
        levels={each.character: each.level for each in conflict.participants},
        acted=[each.character for each in conflict.participants if each.acted],
        earlier=conflict.before_raise,
    )
    raiser.has_raised = True
    is_the_gms_own = world.is_gm and raiser.character not in world.unattended
    conflict.raise_is_waiting = world.ensure(HoldemSettings).raises_wait and not is_the_gms_own
    world.emit(Raised(shown_name(world, raiser), stakes.text, stakes.damage, buys_a_draw=isinstance(conflict, Draw)))


def _draw_damage(world: World, stakes: Stakes, drawn: Sequence[Card] = ()) -> list[Card]:
    """Each loser's damage cards come from a fresh deck, so they say nothing of anyone's hand."""
    damage = list(drawn[: stakes.damage])
    while len(damage) < stakes.damage:
        damage.append(world.chance.card(DECK, damage))
    return damage


def _record_loss(
    world: World, conflict: PokerConflict, loser: int, loss: Loss, winners: Sequence[Participant] = ()
) -> int:
    how = "to " + joined(" and ", (shown_name(world, winner) for winner in winners)) if winners else "by folding"
    drawn = f", and drew {' '.join(loss.damage)} for damage" if loss.damage else ""
    about = [loser, *(winner.character for winner in winners)]
    return ledger.record(world, conflict, "{} lost “{}” {}{}", loss.name, loss.stakes, how, drawn, about=about).id


def lose(
    world: World, conflict: PokerConflict, loser: Participant, level: int, winners: Sequence[Participant] = ()
) -> Loss:
    """Draw the loser's damage cards and record the loss. With no `winners`, the loser has folded."""
    stakes, loser.lost_level = conflict.ladder[level], level
    damage = _draw_damage(world, stakes)
    loss = Loss(shown_name(world, loser), stakes.text, tuple(damage))
    entry = _record_loss(world, conflict, loser.character, loss, winners)
    if not winners:
        conflict.folds.append(LostByFolding(character=loser.character, level=level, damage=damage, entry=entry))
    return loss


def revise_folds(world: World, conflict: PokerConflict, level: int) -> None:
    """Redo the losses of folds at a level that was just changed or vetoed, keeping damage cards that still count."""
    for lost in conflict.folds:
        if lost.level != level or not (folder := world.find(Character, lost.character)):
            continue
        lost.level = min(level, conflict.level)
        stakes = conflict.ladder[lost.level]
        lost.damage = _draw_damage(world, stakes, lost.damage)
        loss = Loss(folder.name, stakes.text, tuple(lost.damage))
        world.emit(FoldRevised(loss))
        # The GM may have deleted the ledger's entry.
        if entry := world.find(ledger.LedgerEntry, lost.entry):
            world.delete(entry)
            lost.entry = _record_loss(world, conflict, folder.id, loss)


def set_damage(world: World, conflict: PokerConflict, level: int, damage: int) -> None:
    conflict.ladder[level].damage, conflict.revised = damage, world.serial
    revise_folds(world, conflict, level)


def _record_no_loss(world: World, conflict: PokerConflict, winners: Sequence[Participant], stakes: Stakes) -> None:
    """Enter in the ledger a showdown that no character lost: a tie, or a win against the Difficulty."""
    sentence = "{} beat the Difficulty, with “{}” at stake" if isinstance(conflict, Draw) else "{} tied over “{}”"
    names = joined(" and ", (shown_name(world, winner) for winner in winners))
    ledger.record(world, conflict, sentence, names, stakes.text, about=[winner.character for winner in winners])


def showdown(world: World, conflict: PokerConflict) -> None:
    """The losers suffer the winner's stakes: the lowest of them if several win. A tied draw is the player's."""
    remaining = conflict.still_in
    strengths = {each.character: strength([*each.cards, *conflict.table]) for each in remaining}
    winners = [each for each in remaining if strengths[each.character] == max(strengths.values())]
    if isinstance(conflict, Draw):
        winners = winners[:1]
    level = conflict.level if isinstance(conflict, Draw) else min(winner.level for winner in winners)
    hands = tuple(ShownHand(shown_name(world, each), tuple(each.cards), each in winners) for each in remaining)
    losers = [each for each in remaining if each not in winners and each.character != GM]
    losses = tuple(lose(world, conflict, loser, level, winners) for loser in losers)
    if not losses:
        _record_no_loss(world, conflict, winners, conflict.ladder[level])
    spared = conflict.ladder[-1] if level < conflict.level else None
    world.emit(Showdown(tuple(conflict.table), hands, losses, conflict.ladder[level], spared))
    finish(world, conflict, [winner.character for winner in winners] if len(winners) < len(remaining) else ())
