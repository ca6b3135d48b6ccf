"""Opening a debate, stating its factions, joining one, and beginning."""

from typing import Self

from bot.engine import limits, lobby
from bot.engine.characters import Character, character_named
from bot.engine.events import GMS
from bot.engine.memory.passing_npcs import named_or_passing
from bot.engine.moves import Caution, Ruling, Who
from bot.engine.name_lists import split_names
from bot.engine.names import fold
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import hand_back
from bot.engine.world import World
from bot.rules.debate import events, membership
from bot.rules.debate.base_requests import PHASE_REFUSALS, MemberMove, faction_numbered
from bot.rules.debate.host import debate_hosts
from bot.rules.debate.state import MOST_FACTIONS, MOST_POPULARITY, MOST_RAISES, Debate, Faction, Phase
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Per

NO_NEW_FACTIONS = "The debate has begun, and takes no new faction. /debate status shows those that it has."


class Start(lobby.Start[Debate], verb="debate.start"):
    by = Who.GM
    noun = "a debate"

    topic: Prose
    review: bool = False

    def build(self, world: World) -> Debate:
        return Debate(subject=limits.line(self.topic, "A topic"), review=self.review)

    def open(self, world: World, debate: Debate) -> None:
        world.emit(events.Opened(debate.subject))


def _faction_called(debate: Debate, name: str) -> Faction | None:
    return next((faction for faction in debate.remaining if fold(faction.name) == fold(name)), None)


def found_faction(debate: Debate, name: str, intent: str) -> Faction:
    name = limits.line(name, "A faction's name", limits.NAME)
    if debate.has_begun:
        raise Refusal(NO_NEW_FACTIONS)
    if len(debate.factions) >= MOST_FACTIONS:
        raise Refusal(f"A debate holds at most {MOST_FACTIONS} factions. Join some of them together.")
    if not intent.strip():
        raise Refusal(f"{name} is a new faction, so it needs an intent: what does it want from the court?")
    faction = Faction(id=len(debate.factions) + 1, name=name, intent=limits.line(intent, "An intent"))
    debate.factions.append(faction)
    return faction


class StateFaction(Ruling[Debate], verb="debate.faction"):
    """Makes a faction, or changes what is given of the one with that number or name."""

    undo_label = "a change to the factions"

    faction: int = 0
    name: Prose = ""
    intent: Prose = ""
    members: str = ""
    raises: int | None = None
    popularity: int | None = None
    lead: str = ""

    def debates_in_reach(self, world: World) -> list[Debate]:
        """The debate of the caller's room or, from elsewhere, any."""
        return [world.get(Debate, waiting.id) for waiting in self.within_reach(world)]

    def resolved(self, world: World) -> Self:
        """Among several debates, a faction stated in full goes to the newest that is gathering."""
        if self.conflict or self.actor or not world.is_gm:
            return super().resolved(world)
        debates = self.debates_in_reach(world)
        with_name = [debate for debate in debates if _faction_called(debate, self.name)]
        gathering = [debate for debate in debates if not debate.has_begun]
        meant = gathering[-1:] if gathering and self.intent and (self.members or not with_name) else with_name
        return self.but(conflict=meant[0].id).resolved(world) if len(meant) == 1 else super().resolved(world)

    def check(self, world: World) -> None:
        debate = self.conflict_in(world)
        if self.faction:
            faction_numbered(debate, self.faction)
        elif debate.has_begun and not self.name:
            raise Refusal(NO_NEW_FACTIONS)
        elif debate.has_begun:
            membership.faction_named(debate, self.name)

    def apply(self, world: World) -> None:
        debate = self.conflict_in(world)
        before, faction = len(debate.factions), self._found_or_update(world, debate)
        joining = [named_or_passing(world, name, L5RSheet) for name in split_names(world, self.members)]
        new = [who for who in joining if who.id not in faction.members]
        membership.enlist(world, debate, faction, new, founding=len(debate.factions) > before)
        if self.raises is not None:
            faction.raises = _checked_in_range(self.raises, 0, MOST_RAISES, "Compulsory Raises")
        if self.popularity is not None:
            faction.popularity = _checked_in_range(self.popularity, -MOST_POPULARITY, MOST_POPULARITY, "Popularity")
        if self.lead.strip():
            lead = character_named(world, self.lead)
            if lead.id not in faction.members:
                raise Refusal(f"{lead.name} is not in {faction.name}, so cannot lead it. Name them in members too.")
            faction.lead = lead.id
        if self.raises is not None or self.popularity is not None or self.lead.strip():
            lead_name = named_sheet(world, faction.lead).name if faction.lead in faction.members else ""
            world.emit(events.PositionSet(faction.name, faction.raises, faction.popularity, lead_name), GMS)

    def _found_or_update(self, world: World, debate: Debate) -> Faction:
        faction = debate.faction(self.faction) if self.faction else _faction_called(debate, self.name)
        if faction is None and not debate.has_begun:
            return found_faction(debate, self.name, self.intent)
        faction = faction or membership.faction_named(debate, self.name)
        intent = limits.line(self.intent, "An intent", required=False)
        if intent and intent != faction.intent:
            faction.intent = intent
            world.emit(events.FactionStated(faction.name, intent))
        return faction


def _checked_in_range(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} can be from {low} to {high}.")
    return value


def _faction_to_join(debate: Debate, typed: str) -> Faction:
    try:
        return membership.faction_named(debate, typed)
    except Refusal as refusal:
        if debate.has_begun:
            raise
        raise Refusal(f"{refusal} To found one yourself, give its intent too.") from None


class Join(lobby.Join[Debate], verb="debate.join"):
    """Someone brings in a character of their own. Before the debate begins, an intent founds a faction."""

    games = ("l5r",)

    name: str = ""
    faction: Prose = ""
    founding: Prose = ""
    intent: Prose = ""

    def check(self, world: World) -> None:
        phase = self.conflict_in(world).phase
        if phase in (Phase.ROLLING, Phase.SUSPENDED):
            raise Refusal(PHASE_REFUSALS[phase])
        if not self.name and not self.free_characters(world):
            if own := self.own(world):
                raise Refusal(f"{own[0].name} is in this debate already. To change sides, use /debate leave first.")
            raise Refusal("You have no character who could join. Make one with /character create game:l5r.")

    def named(self, world: World) -> list[Character]:
        return [character_named(world, self.name)] if self.name else []

    def naming(self, character: Character) -> Self:
        return self.but(name=character.name)

    def enter(self, world: World, debate: Debate, characters: list[Character]) -> None:
        name = limits.passage(self.founding) or limits.passage(self.faction)
        if not name:
            raise Refusal("Choose a faction to join, or name a new one and give its intent.")
        faction = _faction_called(debate, name)
        founding = faction is None and bool(self.founding.strip() or self.intent.strip())
        if founding:
            faction = found_faction(debate, name, self.intent)
        faction = faction or _faction_to_join(debate, name)
        hand_back(world, limits.line(self.intent, "An intent", required=False), faction.intent)
        # Joining would let a player read the faction's sealed action.
        if faction.declaration and not world.is_gm:
            raise Refusal(f"{faction.name} has already declared. Join next round, or ask the GM to use /gm add.")
        membership.enlist(world, debate, faction, characters, founding=founding)


class Leave(MemberMove, verb="debate.leave"):
    undo_label = "{actor}'s leaving"

    # Only the confirmations of earlier releases set it.
    sure: bool = False

    def check(self, world: World) -> None:
        if self.conflict_in(world).has_begun:
            self.between_rounds(world)

    def confirms_when_typed(self, world: World) -> bool:
        return True

    def caution(self, world: World) -> Caution | None:
        if self.sure or not self.conflict_in(world).has_begun or len((side := self.side(world)).members) > 1:
            return None
        return Caution(f"Nobody else speaks for {side.name}, so it would be out of the debate.", "Leave anyway")

    def apply(self, world: World) -> None:
        membership.dismiss(world, self.conflict_in(world), self.actor)


class Begin(lobby.Begin[Debate], verb="debate.begin"):
    too_late = "The debate has already begun. /debate status shows where it stands."


def begin(world: World, debate: Debate) -> None:
    """Drop any faction that nobody joined, fix the others' Support, and join a host if one takes the debate."""
    debate.factions = [faction for faction in debate.factions if faction.members]
    for faction in debate.factions:
        faction.lead = membership.lead_of(world, faction)
        faction.start = faction.support = membership.opening_support(world, faction)
    debate.phase, debate.opened = Phase.DECLARING, world.serial
    world.emit(events.Began(tuple((f.name, named_sheet(world, f.lead).name) for f in debate.factions)))
    for name, host in debate_hosts().items():
        if not debate.host and (id_ := host.attach_debate(world, debate)):
            debate.host, debate.host_id = name, id_
    if not debate.host:
        for member in debate.cast():
            named_sheet(world, member).sheet.refresh(Per.ROUND)
