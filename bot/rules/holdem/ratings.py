"""Where a Rating comes from: a typed number or a trait, and any bonus."""

import re
from contextlib import suppress
from dataclasses import dataclass

from bot.engine import statline
from bot.engine.bonuses import for_the_table, rewards_spent
from bot.engine.characters import Character, any_sheet, character_named
from bot.engine.conflicts import check_can_join
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.memory.passing_npcs import named_or_passing
from bot.engine.name_lists import leading_name
from bot.engine.names import fold, pick
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.holdem.events import Entered
from bot.rules.holdem.sheet import TOP_RATING, WarringSheet
from bot.rules.holdem.state import Participant, PokerConflict

_NUMBERED = re.compile(r"(?P<words>.*[^ :=])[ :=]+(?P<number>-?\d+)")


@dataclass(frozen=True, slots=True)
class Entrant:
    """A character about to sit in. `trait` is empty when the Rating was typed as a number."""

    character: Character
    rating: int
    trait: str = ""


def _within_range(rating: int) -> int:
    return max(0, min(TOP_RATING, rating))


def rated_entrant(world: World, character: Character, typed: str) -> Entrant:
    """The Rating is a typed number or a named trait. With neither, a Warring States character uses their best trait."""
    sheet = any_sheet(world, character)
    traits = sheet.ratings()
    if not typed.strip():
        if not isinstance(sheet, WarringSheet):
            raise Refusal(
                f"{character.name} is from another game, so give a Rating from 0 to {TOP_RATING}, or name an ability "
                f"on their sheet. In a list of players, that is “{character.name} 3”."
            )
        best = max(traits, key=traits.__getitem__, default="")
        return Entrant(character, traits.get(best, 0), best)
    entry = statline.parse(f"Rating {typed}")[0]
    if entry.number is not None:
        if any(word.isdecimal() for word in entry.name.split()):
            raise Refusal(f"That gives {character.name} two Ratings. Put a comma between one player and the next.")
        return Entrant(character, entry.whole(0, TOP_RATING))
    # The refusal from `pick` would list the NPC's traits, which are the GM's secret.
    if character.owner is None and fold(typed.strip(" ()")) not in map(fold, traits):
        require_gm_secrets(world)
    trait = pick(typed.strip(" ()"), {name: name for name in traits}, f"trait of {character.name}'s")
    return Entrant(character, _within_range(traits[trait]), trait)


def read_entrant(world: World, typed: str) -> Entrant:
    """Reads `Jubei`, `Jubei 3` or `Jubei swordsman`. A name may hold spaces and numbers, or be a passing NPC's."""
    character, rest = leading_name(world, typed)
    rest = rest.lstrip(":= ")
    numbered = _NUMBERED.fullmatch(rest)
    # Words before the number are a trait, or else the sign that someone else is meant.
    between = numbered["words"] if numbered and fold(numbered["words"]) not in statline.RANK_WORDS else ""
    if character is None or (between and character.passing):
        return _entrant_by_partial_name(world, " ".join(typed.split()))
    entrant = rated_entrant(world, character, rest)
    if between:
        rated_entrant(world, character, between)  # Refuses words that are not a trait.
    return entrant


def _character_before_number(world: World, words: str) -> Character | None:
    """The words may end in a trait, but only a whole one: `Doji Ken` must not be read as Doji Kiku's kenjutsu."""
    with suppress(Refusal):
        return character_named(world, words)
    given_name, _, trait = words.partition(" ")
    with suppress(Refusal):
        character = character_named(world, given_name.rstrip(":"))
        if fold(trait.strip("()")) in (*statline.RANK_WORDS, *map(fold, any_sheet(world, character).ratings())):
            return character
    return None


def _entrant_by_partial_name(world: World, typed: str) -> Entrant:
    if numbered := _NUMBERED.fullmatch(typed):
        # Quotes insist on a passing NPC.
        character = None if typed[0] in '"“' else _character_before_number(world, numbered["words"])
        # `Guard 2` is not Guard 1 with a Rating of 2.
        if character is None or (character.name[-1].isdecimal() and not numbered["words"][-1].isdecimal()):
            character = named_or_passing(world, typed, WarringSheet)
        return rated_entrant(world, character, numbered["number"])
    given_name, _, trait = typed.partition(" ")
    try:
        character = character_named(world, typed)
    except Refusal:
        with suppress(Refusal):
            return rated_entrant(world, character_named(world, given_name.rstrip(":")), trait)
        raise
    return rated_entrant(world, character, "")


def enter(world: World, conflict: PokerConflict, entrant: Entrant) -> Entered:
    """Add the participant, using up their rewards. A player's Rating stops at their best trait until the GM rules."""
    character, sheet = entrant.character, any_sheet(world, entrant.character)
    check_can_join(world, conflict, character)
    rewards, bonuses = [], []
    if isinstance(sheet, WarringSheet):
        rewards = rewards_spent(sheet.rewards, entrant.trait)
        bonuses = for_the_table(sheet.take_bonuses(entrant.trait), rewards)
    extra = sum(bonus.flat for bonus in bonuses)
    asked = rating = _within_range(entrant.rating + extra)
    if not world.is_gm:
        rating = _within_range(min(entrant.rating, max(sheet.ratings().values(), default=0)) + extra)
    claimed = asked if asked > rating else None
    conflict.participants.append(
        Participant(character=character.id, rating=rating, exchanges=rating, claimed_rating=claimed, rewards=rewards)
    )
    return Entered(character.name, rating, claimed, tuple((bonus.name, bonus.flat) for bonus in bonuses))


def return_rewards(world: World, participant: Participant) -> None:
    if participant.rewards:
        world.get(WarringSheet, participant.character).return_rewards(participant.rewards)
