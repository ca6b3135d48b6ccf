"""How /play starts a scene."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.engine import conflicts
from bot.engine.characters import Auto, name_of
from bot.engine.scenarios.starter import Starter, Team
from bot.engine.world import World
from bot.rules.strife import lobby, membership
from bot.rules.strife.events import SceneOpened
from bot.rules.strife.state import Scene


class StrifeStarter(Starter[Scene]):
    conflict = Scene
    game = "l5r"
    needs_topic = False
    character_options = ("bystander",)
    number_options = r"host_status|heat|combat|bystander( \d+)?"
    asks = ("What is the scene about?", "Who sits at the governor's right hand")
    coaching: ClassVar[Mapping[str, str]] = {
        "act": "Start by pressing Incite. A rival who is hit for about 8 is usually past their Composure.",
        "reroll": "Your school lets you roll a failure again. Only the dice that stand cost Strife.",
        "resist": "Someone is trying to read you. A Void Point makes that much harder.",
        "exposed": "You have been Exposed. Tell how your mask slips, or stay and demand a duel.",
        "seal": "It has come to a duel. Roll for the right to name its terms: Raises are a gamble for more say.",
        "terms": "You won the right to say where and when the duel is fought.",
        "assessment": "A duel is three rolls. First size up your opponent.",
        "focus": "Now the roll that matters most: win it by 5 to strike first. If you can, spend a Void Point.",
        "strike": "Strike. The first to hit wins.",
    }

    def is_made_up(self, world: World, scene: Scene, words: str) -> bool:
        names = (name_of(world, id_) for id_ in scene.cast())
        is_named_for_someone = words.removesuffix(membership.SIDE_SUFFIX) in names
        return is_named_for_someone if words in scene.sides else not scene.title

    def options_of(self, world: World, scene: Scene) -> dict[str, int | str]:
        options: dict[str, int | str] = {"heat": int(scene.tracks_heat), "combat": int(scene.is_combat)}
        if scene.host_status is not None:
            options["host_status"] = scene.host_status
        return options | {f"bystander {id_}": 1 for id_ in scene.people_of(None)}

    def start(self, world: World, topic: str, teams: Sequence[Team], options: Mapping[str, int | str]) -> None:
        status = int(options["host_status"]) if "host_status" in options else None
        start = lobby.Start(host_status=status, heat=bool(options.get("heat", 1)), combat=bool(options.get("combat")))
        scene = start.build(world)
        scene.title = topic
        conflicts.create(world, scene)
        for side, team in enumerate(teams):
            # A side needs someone, even if only bystanders are left of those who were saved with it.
            members = [each for each in team.characters if not options.get(f"bystander {each.id}")] or team.characters
            scene.sides.append(team.name or membership.default_side_name(members))
            for character in team.characters:
                membership.enter(world, scene, character, side if character in members else None)
        world.emit(SceneOpened(scene.topic(), scene.host_status, scene.is_combat))
        lobby.begin(world, scene)
        # NPCs who play themselves would otherwise all act, and could Expose a player who has not yet had a turn.
        cast = [character for team in teams for character in team.characters]
        if any(character.owner is not None for character in cast):
            for character in cast:
                scene.participant(character.id).has_acted = character.owner is None and character.auto is Auto.PLAY
