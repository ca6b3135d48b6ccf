"""A faction's members and its lead, and what follows when a character joins or leaves."""

from collections.abc import Callable, Sequence

from bot.engine import conflicts
from bot.engine.characters import Character, keeper_of, name_of
from bot.engine.events import GMS
from bot.engine.names import pick
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.debate import ending, events, rolling, rounds
from bot.rules.debate.arithmetic import own_support, side_support
from bot.rules.debate.state import Debate, Declaration, Faction, Participant
from bot.rules.debate.unsaid_speeches import hand_back_speech
from bot.rules.l5r.contest import refund
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.sheet_parts import Per
from bot.rules.l5r.void import reset_void_limit


def faction_named(debate: Debate, typed: str) -> Faction:
    if not debate.remaining:
        raise Refusal("This debate has no faction yet. The GM adds one with /debate faction.")
    return pick(typed, {faction.name: faction for faction in debate.remaining}, "faction")


def lead_of(world: World, faction: Faction) -> int:
    """The lead that was named, or fixed as the debate began. Failing that, the member with the most Support."""
    if faction.lead in faction.members:
        return faction.lead
    return max(faction.members, key=lambda member: own_support(named_sheet(world, member).sheet), default=0)


def likeliest_speakers(world: World, faction: Faction) -> list[int]:
    """Whoever spoke last, then the lead, then the others by the Support that they bring."""
    first = (faction.last_speaker, lead_of(world, faction))
    by_support = sorted(faction.members, key=lambda member: -own_support(named_sheet(world, member).sheet))
    return sorted(by_support, key=(*first, *by_support).index)


def opening_support(world: World, faction: Faction) -> int:
    sheets = [named_sheet(world, member).sheet for member in faction.members]
    return side_support(named_sheet(world, lead_of(world, faction)).sheet, sheets)


def enlist(
    world: World, debate: Debate, faction: Faction, characters: Sequence[Character], *, founding: bool = False
) -> None:
    """Add the characters to the faction. With `founding`, the announcement gives its intent too."""
    for character in characters:
        if side := debate.faction_of(character.id):
            raise Refusal(
                f"{character.name} already speaks for {side.name}, and can be in only one faction. "
                "To change sides, use /debate leave first."
            )
        named_sheet(world, character.id)
        conflicts.check_can_join(world, debate, character)
        reset_void_limit(world, character.id)
        faction.members.append(character.id)
        participant = debate.participants.setdefault(character.id, Participant(character=character.id))
        participant.faction, participant.last, participant.assists = faction.id, None, None
    if names := tuple(character.name for character in characters):
        world.emit(events.Joined(names, faction.name, faction.intent if founding else ""))
    elif founding:
        world.emit(events.FactionStated(faction.name, faction.intent))


def remove_member(world: World, debate: Debate, character: int, *, faction_stays: bool = False) -> None:
    """Take a character out, but let their declaration stand. With `faction_stays`, an emptied faction stays in."""
    if faction := debate.faction_of(character):
        faction.members.remove(character)
        faction.is_championed |= faction_stays
        world.emit(events.Left(name_of(world, character), faction.name))
        for contest in debate.contests:
            if contest.asking and contest.asking.character == character:
                contest.answered.append(contest.asking)
                contest.asking = None
        if (throw := rolling.dice_to_keep(debate).get(character)) and throw.roll:
            throw.kept = throw.roll.least_strife()


def eliminate_and_proceed(world: World, debate: Debate, *, by_support: bool = False) -> None:
    """Put out a faction with nobody left or, `by_support`, with no Support, and continue the round."""
    if not debate.has_begun:
        return
    if not debate.contests and ending.eliminate_factions(world, debate, by_support=by_support):
        rounds.reopen(world, debate)
    if ending.is_running(world, debate):
        rounds.proceed(world, debate)


def dismiss(world: World, debate: Debate, character: int) -> None:
    """Take a character out, and drop their declaration."""
    remove_member(world, debate, character)
    _drop_declarations(world, debate, lambda declared: declared.speaker == character)
    hand_back_speech(world, debate.participant(character).last)
    eliminate_and_proceed(world, debate)


def forget(world: World, debate: Debate, character: int) -> None:
    """Drop every declaration that names a character who is about to be deleted."""
    for faction in debate.remaining:
        if (sealed := faction.declaration) and sealed.person == character and not debate.contests:
            told = events.DeclarationImpossible(name_of(world, sealed.speaker), "Their target has gone.")
            world.emit(told, keeper_of(world, sealed.speaker) | GMS)
    _drop_declarations(world, debate, lambda declared: character in (declared.speaker, declared.person))
    for participant in debate.participants.values():
        if participant.last and character in (participant.last.speaker, participant.last.person):
            hand_back_speech(world, participant.last)
            participant.last = None
    eliminate_and_proceed(world, debate)


def _drop_declarations(world: World, debate: Debate, is_dropped: Callable[[Declaration], bool]) -> None:
    for faction in [each for each in debate.remaining if each.declaration and is_dropped(each.declaration)]:
        if debate.contests and faction.declaration:
            if not debate.host:
                named_sheet(world, faction.declaration.speaker).sheet.refresh(Per.ROUND)
            hand_back_speech(world, faction.declaration)
            faction.declaration = None
        else:
            rounds.withdraw(world, debate, faction)
    for contest in [each for each in debate.contests if debate.faction(each.faction).declaration is None]:
        debate.contests.remove(contest)
        refund(world, contest)
