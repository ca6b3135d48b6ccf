"""Starting a scene in one tap: a prepared one to play alone, or one that the GM has saved."""

from bot.engine.characters import Character, is_npc, name_of
from bot.engine.conflicts import Conflict
from bot.engine.events import CALLER, Event
from bot.engine.limits import NAME
from bot.engine.moves import Caution, Move, Ruling, Who
from bot.engine.names import clipped
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.engine.rooms import channel_here
from bot.engine.scenarios.casting import Casting, checked_system, prepared_scenario
from bot.engine.scenarios.roles import Place, ScenarioRole, cast_role, open_scene, startable, starter_of
from bot.engine.scenarios.saved import MOST_SAVED, SavedScene
from bot.engine.scenarios.starter import Scenario, Side
from bot.engine.seating import set_practising
from bot.engine.table import Room
from bot.engine.world import World


class PlayingAlone(Event):
    name: str
    aim: str
    channel: int
    has_cards: bool


class PlayAlone(Move, verb="play.alone"):
    """Start that `scene`, or else the first that this table has not played, with the caller practising in the lead."""

    by = Who.GM
    starts_here = True
    undo_label = "the start of a prepared scene"

    system: str
    scene: int | None = None

    def apply(self, world: World) -> None:
        starter, roles_played = (
            starter_of(checked_system(self.system)),
            {played.name for played in world.all(ScenarioRole)},
        )
        candidates = [each for each in starter.scenarios if each.sides[0].roles[0].name not in roles_played]
        if self.scene is not None:
            candidates = [prepared_scenario(self.system, self.scene)]
        scenario = candidates[0] if candidates else world.chance.choice(starter.scenarios)
        set_practising(world, world.user, practises=True)
        places = list[Place]()
        for side_number, side in enumerate(scenario.sides):
            for number, role in enumerate(side.roles):
                character = cast_role(world, starter.game, role, None if places else world.user)
                places.append(Place(character=character.id, side=side_number, role=number))
        lead, channel = name_of(world, places[0].character), channel_here(world) or world.table.channel
        world.emit(PlayingAlone(lead, scenario.sides[0].aim, channel, starter.deals_cards), CALLER)
        open_scene(world, self.system, scenario, places)


class SceneSaved(Event):
    title: str


class SceneForgotten(Event):
    title: str


def _as_scenario(world: World, conflict: Conflict) -> tuple[Scenario, list[Place]]:
    """The conflict as a scenario and its cast. Where sides do not matter each character gets one, to keep the order."""
    referee = referee_of(conflict)
    starter, cast = starter_of(referee.system), conflict.cast()
    named = referee.teams(world, conflict).items() if starter.has_sides else [("", [id_]) for id_ in cast]
    teams = [(name, members) for name, members in named if members]
    names = ["" if starter.is_made_up(world, conflict, name) else clipped(name, NAME) for name, _ in teams]
    sides = [Side(name=name) for name in names + [""] * (2 - len(names))]
    side_of = {id_: at for at, (_, members) in enumerate(teams) for id_ in members}
    title, options = conflict.topic(), starter.options_of(world, conflict)
    topic = "" if starter.is_made_up(world, conflict, title) else title
    places = [Place(character=id_, side=side_of.get(id_, 0)) for id_ in cast]
    return Scenario(title=title, topic=topic, sides=sides, options=options), places


class SaveScene(Ruling[Conflict], verb="play.save"):
    """Keeps the topic, the cast and their sides, of a casting or of a conflict that is being played."""

    undo_label = "saving the scene"

    def check(self, world: World) -> None:
        conflict = self.conflict_in(world)
        system = referee_of(conflict).system
        can_restart = system in startable() and isinstance(conflict, starter_of(system).conflict)
        if not (can_restart or isinstance(conflict, Casting)):
            raise Refusal("That kind of conflict cannot be saved as a scene.")
        if len(conflict.cast()) < 2:
            raise Refusal("A saved scene needs two characters. Bring them in first.")
        if len(world.ids(SavedScene)) >= MOST_SAVED:
            raise Refusal(f"A table keeps at most {MOST_SAVED} scenes. Forget one in /play first.")

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        if isinstance(conflict, Casting):
            sides = [Side(name=side.name, aim=side.aim) for side in conflict.scenario.sides]
            scenario = conflict.scenario.model_copy(update={"sides": sides})
            system, places = conflict.system, [Place(character=p.character, side=p.side) for p in conflict.participants]
        else:
            system = referee_of(conflict).system
            scenario, places = _as_scenario(world, conflict)
        room = world.find(Room, conflict.id)
        is_private = room is not None and room.private
        world.put(SavedScene(id=world.new_id(), system=system, scenario=scenario, places=places, is_private=is_private))
        world.emit(SceneSaved(scenario.title), CALLER)


class OnSaved(Move):
    by = Who.GM

    scene: int

    def saved(self, world: World) -> SavedScene:
        if (saved := world.find(SavedScene, self.scene)) is None:
            raise Refusal("That scene is no longer saved. /play shows those that are.")
        return saved


class StartSaved(OnSaved, verb="play.saved"):
    starts_here = True
    undo_label = "the start of a saved scene"

    def caution(self, world: World) -> Caution | None:
        if not self.saved(world).is_private or (world.here and world.here.private):
            return None
        cost = "That scene was saved in a private room. From here, the whole table would see its topic and cast."
        return Caution(f"{cost} To keep it private, use /play in that room.", "Start it in public")

    def apply(self, world: World) -> None:
        saved = self.saved(world)
        places = [place for place in saved.places if world.find(Character, place.character)]
        if len(places) < 2:
            raise Refusal("Too few of that scene's characters are still at this table. Cast it again with /play.")
        if starter_of(saved.system).needs_npc and not any(is_npc(world, place.character) for place in places):
            raise Refusal("That scene has no NPC left to win over. Cast it again with /play.")
        open_scene(world, saved.system, saved.scenario, places)


class ForgetSaved(OnSaved, verb="play.forget"):
    undo_label = "forgetting a saved scene"

    def caution(self, world: World) -> Caution:
        return Caution(f"Forget “{self.saved(world).scenario.title}”? Its characters stay.", "Forget it")

    def apply(self, world: World) -> None:
        world.emit(SceneForgotten(self.saved(world).scenario.title), CALLER)
        world.delete(self.saved(world))
