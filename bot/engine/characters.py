"""Characters, their sheets, and finding one by name."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import Field, model_validator

from bot.engine import limits
from bot.engine.bonuses import Bonus, BonusTerms, apply_bonus_entry, is_about_a_bonus, rewards_spent, subject_forms
from bot.engine.events import GMS, Audience, player
from bot.engine.layout import UNUSED, Layout
from bot.engine.memory.presence import Presence
from bot.engine.names import fold, fold_name, listing, nearest, pick
from bot.engine.prose import joined, signed
from bot.engine.records import PermanentRecord, Record
from bot.engine.refusal import Refusal
from bot.engine.rooms import is_private_from
from bot.engine.statline import TypedStat
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World
from bot.registry import registry


class Auto(StrEnum):
    """How much of an NPC's play the bot takes on."""

    OFF = "off"
    OFFER = "offer"
    PLAY = "play"


class Character(PermanentRecord, kind="character"):
    """Who a character is and who plays them. With no owner they are an NPC. Their sheet has the same id."""

    name: str
    game: str
    owner: int | None = None
    offered_to: int | None = None
    auto: Auto = Auto.OFF
    # The serial of the move in which their player last left the table. Undo brings back no secret from before it.
    left_at: int = 0
    # Made up for one conflict, and listed nowhere once it is over.
    passing: bool = False

    def model_post_init(self, _context: object) -> None:
        """Sign the name as its current player's words. The model is frozen, so this writes to `__dict__`."""
        self.__dict__["name"] = signed(self.name, self.owner)

    def but(self, **changes: object) -> Self:
        """Unlike other records' `but`, this builds a new model, so that the name is signed for any new owner."""
        return self.model_validate(dict(self) | changes)

    @property
    def keeper(self) -> Audience:
        """Whoever holds this character's secrets: the player, or the GMs for an NPC."""
        return GMS if self.owner is None else player(self.owner)

    def is_played_by(self, world: World) -> bool:
        return world.sees_gm_secrets if self.owner is None else self.owner == world.user

    def player_name(self, world: World) -> str | None:
        return None if self.owner is None else world.table.name_of(self.owner)


class Temperament(StrEnum):
    """How an NPC plays when the bot chooses for it. Each system's page says what each does there."""

    STEADY = "steady"
    CAUTIOUS = "cautious"
    BOLD = "bold"
    STUBBORN = "stubborn"


_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
_TEMPERAMENT = re.compile(r"temperament\b[\s:=]*(.*)")


class Item(NamedTuple):
    """One thing on a sheet, such as `Item("Law", "3 (Tax)")`. A change to its value is told under the same name."""

    name: str
    value: str = ""

    @property
    def text(self) -> str:
        return joined(" ", filter(None, self))


def rated_items(ratings: Mapping[str, int]) -> list[Item]:
    return [Item(name, str(rating)) for name, rating in ratings.items()]


class Section(NamedTuple):
    """One line of a sheet. With no items it is not shown."""

    title: str
    items: Sequence[Item]
    # Shown beside the title, as a Ring's is. Its changes are not told, so it should follow from the items.
    number: int | None = None
    separator: str = ", "
    # Advice is shown, but its coming and going is no change to the sheet.
    is_advice: bool = False

    def line(self) -> tuple[str, str]:
        heading = self.title if self.number is None else f"{self.title} {self.number}"
        return heading, joined(self.separator, (item.text for item in self.items))


class Sheet(Record):
    """A character's numbers in one game. Subclass as `class WarringSheet(Sheet, game="warring")`."""

    game: ClassVar[str]
    title: ClassVar[str]
    example: ClassVar[str]
    layout: ClassVar[Layout] = Layout()

    bonus_terms: ClassVar[BonusTerms] = BonusTerms()
    # The typed line of a passing NPC, with {0} for the number that follows their name.
    passing_line: ClassVar[str] = ""

    temperament: Temperament = Temperament.STEADY
    bonuses: list[Bonus] = Field(default_factory=list, max_length=limits.BONUSES)
    # What the GM has given for the next roll or card.
    rewards: list[Bonus] = Field(default_factory=list, max_length=limits.BONUSES)

    def __init_subclass__(cls, game: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(kind=game and f"sheet.{game}", **kwargs)
        if game:
            cls.game = game

    @model_validator(mode="after")
    def _bonuses_fit_the_game(self) -> Self:
        for bonus in (*self.bonuses, *self.rewards):
            if not self.bonus_terms.allows(bonus):
                raise ValueError(f"The bonus {bonus.name} does not fit this game")
        return self

    def read_entries(self, entries: Sequence[TypedStat]) -> None:
        """Apply typed entries: the temperament and bonuses here, and the rest through `update`."""
        entries = [entry for entry in entries if entry.label != UNUSED]
        rest = []
        for entry in entries:
            if (typed := _TEMPERAMENT.fullmatch(entry.key)) and entry.number is None:
                wanted = Temperament.STEADY if entry.remove else typed[1] or " ".join(entry.notes)
                self.temperament = pick(wanted, {each.value: each for each in Temperament}, "temperament")
            elif not is_about_a_bonus(entry):
                rest.append(entry)
        self.update(rest)
        # Last, since a bonus may be on a skill that the same line adds.
        for entry in filter(is_about_a_bonus, entries):
            self.bonuses, new = apply_bonus_entry(self.bonuses, entry, self.bonus_terms)
            if new:
                for subject in new.subjects:
                    self.check_bonus_subject(subject)

    def check_bonus_subject(self, subject: str) -> None:
        """Refuse something that no roll or card of this game is made with, since a bonus on it would never count."""
        known = self.bonus_subjects()
        if fold(subject) not in subject_forms(known):
            close = nearest(subject, known)
            hint = f"Did you mean {close}?" if close else f"It can be on {listing(known[:12], 'or')}, for example."
            raise Refusal(f"A bonus on “{subject}” would never count, since nothing is played with that. {hint}")

    def bonus_subjects(self) -> list[str]:
        """Every subject that this game can pass to `bonuses_for`."""
        return list(self.ratings())

    def bonuses_for(self, *subjects: str) -> list[Bonus]:
        """What counts for a roll or card made with these abilities: named bonuses, then the GM's rewards."""
        return [bonus for bonus in (*self.bonuses, *self.rewards) if bonus.counts_for(subjects)]

    def take_bonuses(self, *subjects: str) -> list[Bonus]:
        """Return `bonuses_for`, and spend the GM's rewards among them. Call as the roll is made or the card is laid."""
        taken, spent = self.bonuses_for(*subjects), rewards_spent(self.rewards, *subjects)
        self.rewards = [reward for reward in self.rewards if reward not in spent]
        return taken

    def return_rewards(self, rewards: Iterable[Bonus]) -> None:
        """Give back the rewards that were spent on a roll or card that has been taken back."""
        self.rewards = [*rewards, *self.rewards][: limits.BONUSES]

    def public_facts(self) -> list[str]:
        """What anyone at court knows, for /who: ["Crane", "Status 3.5"]."""
        return []

    def standing(self) -> dict[str, str]:
        """What lasts and can change in play, by name: {"Glory": "2.3"}. The ledger records each change by itself."""
        return {}

    def sections(self) -> list[Section]:
        """`describe`, followed by the bonuses, the rewards and any temperament other than the default."""
        terms = self.bonus_terms
        return [
            *self.describe(),
            Section("Bonuses", [Item(each.name, terms.effect(each)) for each in self.bonuses]),
            Section(f"For the next {terms.occasion}", [Item(each.name, terms.effect(each)) for each in self.rewards]),
            Section("Temperament", [] if self.temperament is Temperament.STEADY else [Item(self.temperament.value)]),
        ]

    def full_description(self) -> list[tuple[str, str]]:
        """The sheet as headings with a line of plain text each."""
        return [section.line() for section in self.sections() if section.items]

    @abstractmethod
    def update(self, entries: Sequence[TypedStat]) -> None:
        """Apply a typed line's entries, or refuse with `entry.refuse`."""

    @abstractmethod
    def describe(self) -> list[Section]:
        """The sheet in plain words, for its owner and the GM."""

    @abstractmethod
    def ratings(self) -> dict[str, int]:
        """Named abilities, for a system that lets a character of any game sit in."""

    def secrets(self) -> list[tuple[str, str]]:
        """Like `full_description`, for what only a GM may read, even once a player has the character."""
        return []

    def without_secrets(self) -> Self:
        return self

    def fill_implied_stats(self, entries: Sequence[TypedStat]) -> str:
        """Fill in the stats that this game's stat blocks only imply. Returns a note of what was filled in."""
        return ""

    def defaults(self, entries: Sequence[TypedStat]) -> str:
        """The defaults that a new sheet took because `entries` left them out."""
        return ""


SheetT = TypeVar("SheetT", bound=Sheet)


def name_of(world: World, character: int) -> str:
    return "the GM" if character == GM else world.get(Character, character).name


def owner_of(world: World, character: int) -> int | None:
    """The character's player. An NPC has none, and nor has `GM`."""
    return None if character == GM else world.get(Character, character).owner


def characters_of(world: World, user: int | None) -> list[Character]:
    """That player's characters or, for None, the NPCs."""
    return [character for character in world.all(Character) if character.owner == user]


def own_characters(world: World, *games: str) -> list[Character]:
    """The characters whom the caller plays, of those games or, with none named, of any."""
    return [each for each in world.all(Character) if each.is_played_by(world) and (not games or each.game in games)]


def players_in(world: World, conflict: int) -> set[int]:
    """The players who have a character in that conflict. Empty unless it is running."""
    waiting = world.find(Waiting, conflict)
    return {owner for id_ in waiting.cast if (owner := owner_of(world, id_))} if waiting else set()


def current_name(world: World, character: int, last_known: str) -> str:
    """The character's name now, or `last_known` if they have been removed from the table."""
    return found.name if (found := world.find(Character, character)) else last_known


def is_npc(world: World, character: int) -> bool:
    return owner_of(world, character) is None


def temperament_of(world: World, character: int) -> Temperament:
    return Temperament.STEADY if character == GM else any_sheet(world, world.get(Character, character)).temperament


def keeper_of(world: World, character: int) -> Audience:
    return GMS if character == GM else world.get(Character, character).keeper


def any_sheet(world: World, character: Character) -> Sheet:
    return world.get(registry.sheets[character.game], character.id)


def sheet_of(world: World, model: type[SheetT], character: int) -> SheetT:
    sheet = world.find(model, character)
    if sheet is None:
        who = world.get(Character, character)
        raise Refusal(
            f"{who.name} is a character of {registry.sheets[who.game].title}, and this needs one of {model.title}. "
            f"Make one with /character create game:{model.game}."
        )
    return sheet


def knows_of(world: World, waiting: Waiting) -> bool:
    """Whether the caller knows of the conflict. Outside its private room, only its players and the GMs do."""
    return not is_private_from(world, waiting.id) or plays_any(world, waiting.cast)


def hide_private_conflicts(world: World) -> bool:
    """Remove the conflicts that the caller may not know of, and return whether there were any. Never store `world`."""
    hidden = [waiting for waiting in world.all(Waiting) if not knows_of(world, waiting)]
    for waiting in hidden:
        world.delete(waiting)
        world.restore((waiting.conflict_kind, waiting.id), None)
    return bool(hidden)


def ids_in_conflicts(world: World) -> set[int]:
    """The characters in the conflicts that the caller knows of."""
    return {id_ for waiting in world.all(Waiting) if knows_of(world, waiting) for id_ in waiting.cast}


def plays_any(world: World, characters: Iterable[int]) -> bool:
    return any((each := world.find(Character, id_)) and each.owner == world.user for id_ in characters)


def _has_met(world: World, character: Character) -> bool:
    if character.owner is not None or character.offered_to == world.user:
        return True
    presence = world.find(Presence, character.id)
    return presence is not None and not character.passing and (presence.known or plays_any(world, presence.met))


def known_characters(world: World) -> list[Character]:
    """The characters whom the caller may be shown. An NPC is left out until it appears or is made known."""
    everyone = world.all(Character)
    if world.is_gm:
        return everyone
    present = ids_in_conflicts(world)
    return [character for character in everyone if character.id in present or _has_met(world, character)]


def is_secret_from_caller(world: World, character: Character) -> bool:
    # The bot itself names characters when it plays an NPC.
    if world.is_gm or world.unattended or _has_met(world, character):
        return False
    return (character.passing or is_secret(world, character)) and character.id not in ids_in_conflicts(world)


def is_secret_from(world: World, character: Character, other: int) -> bool:
    """Whether they are a secret NPC, and `other` is a player's character who has not met them."""
    return (
        is_secret(world, character) and other not in world.get(Presence, character.id).met and not is_npc(world, other)
    )


def is_secret(world: World, character: Character) -> bool:
    """Whether they are an NPC whom the GM keeps secret."""
    presence = world.find(Presence, character.id)
    return character.owner is None and presence is not None and presence.secret


def anyone_named(world: World, name: str) -> Character | None:
    """The character with that exact name. It finds secret NPCs too, so never tell the caller whether it found one."""
    wanted = fold(name)
    # Look first in the conflicts, including any that this move ends. That usually saves reading the whole roster.
    for moment in (world, world.as_stored()):
        for id_ in (id_ for waiting in moment.all(Waiting) for id_ in waiting.cast):
            if (character := world.find(Character, id_)) and fold_name(character.name) == wanted:
                return character
    return next((c for c in world.all(Character) if fold_name(c.name) == wanted), None)


def _character_of_mentioned(world: World, user: int) -> Character:
    """That person's only character, or their only one in a conflict."""
    theirs, present = characters_of(world, user), ids_in_conflicts(world)
    candidates = [character for character in theirs if character.id in present] if len(theirs) > 1 else theirs
    if not theirs:
        raise Refusal("The person whom you mention has no character here. Name a character instead.")
    if len(candidates) != 1:
        raise Refusal(f"The person whom you mention plays {listing(each.name for each in theirs)}. Name one of them.")
    return candidates[0]


def resolve_mention(world: World, typed: str) -> str:
    """The name of the mentioned player's character, or `typed` unchanged if it is not a mention."""
    mention = _MENTION.fullmatch(typed.strip())
    return _character_of_mentioned(world, int(mention[1])).name if mention else typed


def exactly_named(world: World, name: str) -> Character | None:
    found = anyone_named(world, resolve_mention(world, name))
    return None if found is None or is_secret_from_caller(world, found) else found


def character_named(world: World, name: str) -> Character:
    return exactly_named(world, name) or pick(
        name, {c.name: c for c in known_characters(world)}, "character", "/character list shows who is here."
    )


def id_named(world: World, name: str) -> int:
    return character_named(world, name).id
