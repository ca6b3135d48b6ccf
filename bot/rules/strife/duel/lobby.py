"""A duel's appointment, its champions, its beginning and its end."""

from typing import Self

from bot.engine import conflicts, limits, lobby
from bot.engine.characters import Character, character_named, name_of, resolve_mention
from bot.engine.memory import ledger
from bot.engine.memory.passing_npcs import named_or_passing
from bot.engine.moves import Expiry, Play, Request, Who
from bot.engine.names import pick
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import leave_unsaid
from bot.engine.table import Calendar, Room
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.strife import debate_sync
from bot.rules.strife.dice import bookkeeping
from bot.rules.strife.duel import events
from bot.rules.strife.duel.events import DuelEnded
from bot.rules.strife.duel.state import Duel, Duellist, Side, Step, duel_being_fought
from bot.rules.strife.lookup import sheet
from bot.rules.strife.state import Challenge, Scene, Terms, split_sides

DAYS_IN_A_WEEK = 7


def _due_day(world: World, terms: Terms) -> int:
    return world.ensure(Calendar).day + DAYS_IN_A_WEEK * terms.weeks + 1


def days_left(world: World, duel: Duel) -> int:
    return duel.due_day - world.ensure(Calendar).day


def _seat_principals(duel: Duel) -> None:
    duel.participants = [Duellist(character=s.principal, side=n) for n, s in enumerate(duel.sides) if s.principal]


def _side_from(world: World, scene: Scene, challenge: Challenge, side: int) -> Side:
    """A duel's side, made from the scene's. Whoever spoke for it in the terms is its principal."""
    negotiator = challenge.negotiators.get(side)
    people = ([negotiator.character] if negotiator else []) + scene.people_of(side)
    debater = debate_sync.debater_among(world, scene.debate, people)
    return Side(name=scene.sides[side], principal=next(iter(people), 0), debater=debater)


def appoint(world: World, scene: Scene, challenge: Challenge) -> Duel:
    """Make the duel that a scene has agreed. It takes over the ended scene's room and its suspended debate."""
    places = sorted(list(dict.fromkeys([*challenge.ranking, *challenge.negotiators, *range(len(scene.sides))]))[:2])
    duel = Duel(
        id=world.new_id(world.find(Room, scene.id)),
        title=scene.title,
        sides=[_side_from(world, scene, challenge, side) for side in places],
        terms=challenge.terms,
        due_day=_due_day(world, challenge.terms),
        debate=scene.debate,
    )
    _seat_principals(duel)
    if room := world.find(Room, scene.id):
        world.put(room.but(id=duel.id))
    world.put(Waiting(id=duel.id, conflict_kind=duel.kind, epoch=world.serial))
    debate_sync.hand_to_duel(world, duel.debate, duel.id)
    names = (side.name for side in duel.sides)
    ledger.record(world, scene, "{} and {} agreed to a duel", *names, about=duel.cast())
    return world.put(duel)


def why_not_ready(world: World, duel: Duel) -> str:
    for place, side in enumerate(duel.sides):
        duellist = duel.fighter_for(place)
        if duellist is None:
            return f"Nobody fights for {side.name}. Name someone with /gm add, or use /duel result."
        if duel_being_fought(world, duellist.character):
            name = name_of(world, duellist.character)
            return f"{name} is fighting another duel. Finish that first, or name a champion."
    return ""


def side_named(world: World, duel: Duel, typed: str) -> int:
    """A side by its name, its principal or its duellist."""
    sides = {side.name: place for place, side in enumerate(duel.sides)}
    return pick(
        resolve_mention(world, typed), {name_of(world, id_): duel.side_of(id_) for id_ in duel.cast()} | sides, "side"
    )


def check_in_time_for_champion(duel: Duel) -> None:
    if duel.has_begun:
        raise Refusal("The duel has begun, so it is too late for a champion.")


def name_champion(world: World, duel: Duel, side: int, champion: Character) -> None:
    """Have `champion` fight for the side. Naming the principal has them fight for themselves again."""
    sheet(world, champion.id)  # Refuses a champion who has no L5R sheet.
    if champion.id in duel.people_of(1 - side):
        raise Refusal(f"{champion.name} is on the other side of this duel. Name someone else.")
    if duel.find(champion.id):
        raise Refusal(f"{champion.name} already fights for {duel.sides[side].name}.")
    others = [each for each in duel.participants if each.side != side]
    duel.participants = sorted([*others, Duellist(character=champion.id, side=side)], key=lambda each: each.side)
    duel.sides[side].principal = duel.sides[side].principal or champion.id
    world.emit(events.ChampionNamed(champion.name, duel.sides[side].name))


def _cancel_rolls(world: World, duel: Duel) -> None:
    """Set aside any dice that are out, and hand back the speeches of sealed rolls."""
    bookkeeping.drop_all(world, duel)
    for duellist in duel.participants:
        if duellist.declared and duellist.has_hit is None:
            leave_unsaid(world, duellist.character, duellist.declared.speech)


def take_out(world: World, duel: Duel, character: Character) -> None:
    """Remove a character. If they were a duellist, the duel goes back to being an appointment, and starts afresh."""
    place, duellist = duel.side_of(character.id), duel.find(character.id)
    side, staying = duel.sides[place], [id_ for id_ in duel.people_of(place) if id_ != character.id]
    side.principal = next(iter(staying), 0)
    if duellist:
        _cancel_rolls(world, duel)
        other = duel.fighter_for(1 - place)
        fighters = {place: side.principal, 1 - place: other.character if other else 0}
        duel.participants = [Duellist(character=id_, side=n) for n, id_ in sorted(fighters.items()) if id_]
        duel.step = Step.APPOINTED
    world.emit(events.DuellistLeft(character.name, name_of(world, side.principal) if duellist and staying else ""))


def close(world: World, duel: Duel, victor: int | None = None) -> None:
    """End the duel. The `victor` wins the suspended debate, which otherwise goes on."""
    _cancel_rolls(world, duel)
    conflicts.finish(world, duel, () if victor is None else duel.people_of(victor))
    debate_sync.release(world, duel.debate, 0 if victor is None else duel.sides[victor].debater)


def call_off(world: World, duel: Duel) -> None:
    world.emit(events.DuelCalledOff(duel.topic()))
    close(world, duel)


def conclude(world: World, duel: Duel, victor: int | None, how: str = "") -> None:
    names = [
        name_of(world, duellist.character) if (duellist := duel.fighter_for(place)) else side.name
        for place, side in enumerate(duel.sides)
    ]
    if victor is None:
        world.emit(DuelEnded(None, how))
        ledger.record(world, duel, "The duel between {} and {} had no winner", *names, about=duel.cast())
    else:
        side = duel.sides[victor].name
        world.emit(DuelEnded(side, how, "" if names[victor] == side else names[victor]))
        ledger.record(world, duel, "{} won a duel against {}", names[victor], names[1 - victor], about=duel.cast())
    close(world, duel, victor)


def refuse_without_a_duel(world: World) -> None:
    if not world.ids(Duel):
        raise Refusal("No duel is being fought or awaited here. The GM starts one with /duel start.")


class AboutADuel(Request):
    """A request that can mean only a duel, and says so where there is none."""

    def kinds(self) -> frozenset[str]:
        return frozenset([Duel.kind])

    def resolved(self, world: World) -> Self:
        refuse_without_a_duel(world)
        return super().resolved(world)


class Start(lobby.Start[Duel], verb="duel.start"):
    """With `weeks` it is an appointment. Otherwise it begins at once."""

    by = Who.GM
    noun = "a duel"

    duellists: str
    to_the_death: bool = False
    weeks: int | None = None
    place: Prose = ""
    topic: Prose = ""

    def build(self, world: World) -> Duel:
        names = split_sides(limits.line(self.duellists, "The duellists"))
        if len(names) != 2:
            raise Refusal("Name two duellists, as in “Aiko vs Goro”.")
        passing = "awareness {0}, reflexes {0}, void {0}, iaijutsu {0}"
        one, other = (named_or_passing(world, name, L5RSheet, passing) for name in names)
        if one.id == other.id:
            raise Refusal(f"{one.name} cannot duel themselves. Name two duellists.")
        place = limits.line(self.place, "The place", required=False)
        terms = Terms(place=place, weeks=self.weeks or 0, to_the_death=self.to_the_death)
        duel = Duel(
            title=limits.line(self.topic, "A topic", required=False),
            sides=[Side(name=each.name, principal=sheet(world, each.id).id) for each in (one, other)],
            terms=terms,
            due_day=_due_day(world, terms),
        )
        _seat_principals(duel)
        return duel

    def open(self, world: World, duel: Duel) -> None:
        if self.weeks is not None:
            world.emit(events.DuelAppointed(duel.topic()))
        elif reason := why_not_ready(world, duel):
            raise Refusal(reason)

    def apply(self, world: World) -> None:
        if self.weeks is None:
            super().apply(world)
        else:
            self.open(world, conflicts.create(world, self.build(world)))


class Begin(AboutADuel, lobby.Begin[Duel], verb="duel.begin"):
    too_late = "The duel has already begun. /duel status shows it."


class NameChampion(AboutADuel, Play[Duel], verb="duel.champion"):
    """`actor` is a side's principal, or a champion who steps aside by naming that principal."""

    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s choice of champion"

    champion: str = ""

    def check(self, world: World) -> None:
        check_in_time_for_champion(self.conflict_in(world))

    def apply(self, world: World) -> None:
        duel, champion = (
            self.conflict_in(world),
            character_named(world, limits.line(self.champion, "A champion's name")),
        )
        side = duel.side_of(self.actor)
        if duel.sides[side].principal not in (self.actor, champion.id):
            principal = name_of(world, duel.sides[side].principal)
            raise Refusal(f"Only {principal} chooses who fights. A champion can step aside by naming {principal}.")
        name_champion(world, duel, side, champion)
