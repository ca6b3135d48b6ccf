"""From a command's typed options to a move."""

from collections.abc import Callable
from typing import Any

from bot.engine.characters import character_named, known_characters
from bot.engine.gm.interventions import End
from bot.engine.moves import Request
from bot.engine.names import fold, pick, split_list
from bot.engine.refusal import Refusal
from bot.engine.rooms import has_had_a_conflict
from bot.engine.world import World
from bot.play.boards import ShowStatus
from bot.rules.l5r import notation
from bot.rules.l5r.modifiers import Switch
from bot.rules.l5r.sheet_parts import Keeping
from bot.rules.strife import riders
from bot.rules.strife.actions import Act, RollAlone
from bot.rules.strife.dice import roll_plans
from bot.rules.strife.dice.choices import Keep
from bot.rules.strife.duel import lobby as duel_lobby
from bot.rules.strife.duel.actions import UnmaskInDuel
from bot.rules.strife.duel.state import Duel
from bot.rules.strife.duel.terms_moves import NameTerms, RecordDuel, Seal, WithdrawChallenge
from bot.rules.strife.intents import Deed, Flag, GaugeTopic, Stance, intent_of
from bot.rules.strife.lobby import Start
from bot.rules.strife.lookup import all_in_play, in_this_room, is_among, is_in_a_scene, reachable_scenes
from bot.rules.strife.orders import SetOrder
from bot.rules.strife.schools import ABILITIES
from bot.rules.strife.state import Scene
from bot.rules.strife.unmasking_moves import Unmask, UnmaskAlone, UnmaskWay
from cogs.strife.phrases import FLAG_LABELS

Lookup = Callable[[World], Request]
NOBODY = "nobody"
_ASKS = {
    "strife": GaugeTopic.STRIFE,
    "compromised": GaugeTopic.STRIFE,
    "honor": GaugeTopic.HONOR,
    "honour": GaugeTopic.HONOR,
    "heat": GaugeTopic.HEAT,
}
_EXTRAS: dict[str, Flag | Switch] = {mark.value: mark for mark in (*FLAG_LABELS, *Switch)}


class ShowScene(ShowStatus, verb="strife.status"):
    def kinds(self) -> frozenset[str]:
        return frozenset([Scene.kind])


class EndScene(End, verb="strife.end"):
    def kinds(self) -> frozenset[str]:
        return frozenset([Scene.kind])


def _gauge_topic(question: str) -> GaugeTopic:
    """What a typed question asks. The bot answers “the Heat” or “their Strife?”, and the GM anything longer."""
    words = [word for word in fold(question).strip(" ?.").split() if word not in ("the", "their", "his", "her")]
    return _ASKS.get(" ".join(words), GaugeTopic.OTHER) if words else GaugeTopic.STRIFE


def read_extras(typed: str) -> tuple[tuple[Flag, ...], tuple[Switch, ...]]:
    marks = [pick(word.partition(":")[0], _EXTRAS, "switch") for word in split_list(typed)[: len(_EXTRAS)]]
    return tuple(m for m in marks if isinstance(m, Flag)), tuple(m for m in marks if isinstance(m, Switch))


def start_request(**typed: Any) -> Start:
    if typed.get("combat") and (typed.get("heat") or "host_status" in typed):
        raise Refusal("A fight has no Heat and no host. Leave out heat: and host_status:, or else combat:.")
    return Start(**typed)


def keep_request(dice: str = "", order: str = "") -> Request:
    if dice and order:
        raise Refusal("Keep these dice or set a standing order, one at a time.")
    if order:
        return SetOrder(order=Keeping(order))
    if not dice.strip():
        raise Refusal("Say which dice to keep: highest, least, or their faces. Or give a standing order.")
    return Keep(choice=dice)


def unmask_request(
    speech: str = "", way: str = UnmaskWay.PLAIN, host_status: int | None = None, combat: bool = False, name: str = ""
) -> Lookup:
    def look_up(world: World) -> Request:
        actor = character_named(world, name).id if name else 0
        # A shelved conflict or an unbegun scene counts only if neither combat: nor host_status: is given.
        has_place = combat or host_status is not None
        scenes = all_in_play(world, Scene) if has_place else world.all(Scene)
        duels = all_in_play(world, Duel) if has_place else [duel for duel in world.all(Duel) if duel.has_begun]
        # From a room with conflicts of its own, ignore duels in other rooms.
        if has_had_a_conflict(world) or (world.is_in_a_room and in_this_room(world, scenes)):
            duels = in_this_room(world, duels)
        fighting = [each.character for duel in duels for each in duel.participants]
        # Someone who was Exposed has left the scene, and still answers within it.
        own = [scene for scene in reachable_scenes(world, scenes) if is_among(world, actor, scene.cast())]
        is_elsewhere = not combat and (own or host_status is not None)
        if way == UnmaskWay.PLAIN and not is_elsewhere and is_among(world, actor, fighting):
            return UnmaskInDuel(actor=actor, speech=speech)
        if own and has_place and not (combat and any(scene.is_combat for scene in own)):
            raise Refusal("In a scene, the scene sets the price of Unmasking. Leave out host_status: and combat:.")
        if own:
            return Unmask(actor=actor, way=UnmaskWay(way), speech=speech)
        return UnmaskAlone(actor=actor, way=UnmaskWay(way), host_status=host_status, in_combat=combat, speech=speech)

    return look_up


def challenge_request(
    raises: int = 0,
    void: bool = False,
    terms: str = "",
    place: str = "",
    time: str = "",
    weeks: int | None = None,
    winner: str = "",
) -> Request | Lookup:
    has_details = bool(place or time or weeks is not None)
    if sum(map(bool, (raises or void, terms or has_details, winner))) > 1:
        raise Refusal("Seal Raises and a Void Point, name the terms, or record a winner, one at a time.")
    if winner:
        return duel_result(winner)
    if terms == "withdraw":
        if has_details:
            raise Refusal("A challenge that is withdrawn has no place, time or weeks. Leave them out.")
        return WithdrawChallenge()
    if terms or has_details:
        return NameTerms(to_the_death=terms == "death", weeks=weeks, place=place, time=time)
    return Seal(raises=raises, void=void)


def duel_result(winner: str, how: str = "") -> Lookup:
    def look_up(world: World) -> Request:
        if not any(scene.challenge for scene in world.all(Scene)):
            duel_lobby.refuse_without_a_duel(world)
        if fold(winner) == NOBODY:
            return RecordDuel(how=how)
        # The winner's name says which duel is meant, where there are several.
        known = {c.name for c in known_characters(world)}
        actor = character_named(world, winner).id if fold(winner) in map(fold, known) else 0
        return RecordDuel(actor=actor, how=how, winner=winner)

    return look_up


def _check_all_is_used(act: Act, question: str) -> None:
    """Refuse a typed option that would be ignored. A panel's draft is exempt, since it may keep an old choice."""
    if act.deed is Deed.GAUGE and act.asks is GaugeTopic.HEAT and act.target:
        raise Refusal("The Heat is the whole room's. Leave out target:, or ask something else.")
    if act.deed is Deed.TECHNIQUE and question:
        ability = ABILITIES.get(act.technique)
        if not (ability and ability.gauges) or act.stance is Stance.FIRE:
            raise Refusal("Only Ide Emissary 2 also Gauges, and not in Fire stance. Leave out question:.")
    if act.skill.strip():
        line = notation.read(act.skill)
        if line.label:
            raise Refusal("A label after # is for /roll. Here, give those words as speech:.")
        if act.tn and line.tn not in (None, act.tn):
            raise Refusal(f"That gives two TNs, {line.tn} and {act.tn}. Leave one out.")


def turn_request(
    deed: Deed,
    name: str = "",
    target: str = "",
    rider: str = "",
    extras: str = "",
    question: str = "",
    free: bool = False,
    **fields: Any,
) -> Lookup:
    """`name` is who acts, and `fields` are the options that need no looking up."""

    def look_up(world: World) -> Request:
        aimed = character_named(world, target).id if target.strip() else 0
        (flags, switches), asks = read_extras(extras), _gauge_topic(question)
        act = Act(
            actor=character_named(world, name).id if name else 0,
            deed=deed,
            target=aimed,
            riders=riders.parse(world, rider, aimed),
            flags=(*flags, Flag.FREE) if free else flags,
            switches=switches,
            asks=asks,
            question=question if asks is GaugeTopic.OTHER else "",
            **fields,
        )
        if deed is Deed.TECHNIQUE:
            act = act.but(technique=roll_plans.technique_of(act).key)
        _check_all_is_used(act, question)
        if deed in (Deed.ROLL, Deed.TECHNIQUE) and not is_in_a_scene(world, act.actor):
            return RollAlone(actor=act.actor, **dict(intent_of(act)))
        return act

    return look_up
