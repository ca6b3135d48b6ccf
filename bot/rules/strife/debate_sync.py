"""Keeping a hosted debate in step with its scene."""

from collections.abc import Iterable

from bot.engine.characters import Character, is_npc
from bot.engine.rooms import channel_of
from bot.engine.world import World
from bot.rules.debate import host_api
from bot.rules.debate.state import Debate, Faction, Phase
from bot.rules.strife.intents import ForDebate
from bot.rules.strife.state import Scene, StressContest

HOST = "strife"


def hosted_debate(world: World, scene: Scene) -> Debate | None:
    return world.find(Debate, scene.debate) if scene.debate else None


def can_host(world: World, scene: Scene, debate: Debate) -> bool:
    """A scene hosts one debate at a time, in its own room, and only among those who take turns in it."""
    if channel_of(world, scene.id) != channel_of(world, debate.id):
        return False
    contenders = {participant.character for participant in scene.contenders}
    return scene.has_begun and not scene.debate and not scene.challenge and contenders.issuperset(debate.cast())


def adopt_running_debate(world: World, scene: Scene) -> None:
    """Have a scene that is beginning host a debate among its cast. A declaration already made counts as a turn."""
    for debate in world.all(Debate):
        if not debate.host and debate.phase is Phase.DECLARING and can_host(world, scene, debate):
            host_api.attach(debate, HOST, scene.id)
            scene.debate = debate.id
            for faction in debate.remaining:
                if faction.declaration and (participant := scene.find(faction.declaration.speaker)):
                    participant.has_chosen = participant.has_acted = participant.has_declared = True


def undeclared_faction(world: World, scene: Scene, character: int) -> Faction | None:
    """Their faction, if it has yet to declare this round."""
    debate = hosted_debate(world, scene)
    faction = debate.faction_of(character) if debate and debate.phase is Phase.DECLARING else None
    return faction if faction and faction.declaration is None else None


def speaking_order(world: World, scene: Scene) -> dict[int, int]:
    """Each debater's place among the likeliest speakers of their faction."""
    debate = hosted_debate(world, scene)
    orders = [host_api.likeliest_speakers(world, faction) for faction in debate.remaining] if debate else []
    return {member: place for order in orders for place, member in enumerate(order)}


def is_resolving(world: World, scene: Scene) -> bool:
    debate = hosted_debate(world, scene)
    return debate is not None and debate.phase is Phase.ROLLING


def exposed_last_speakers(world: World, scene: Scene) -> list[int]:
    """Players' characters who were Exposed as the last of a faction, and have yet to say whether they leave."""
    debate = hosted_debate(world, scene)
    if debate is None or scene.challenge or scene.is_challenged:
        return []
    present = {participant.character for participant in scene.present}
    return [
        participant.character
        for participant in scene.participants
        if (outburst := scene.open_outburst(participant)) and (not outburst.is_narrated or participant.plea is not None)
        if (faction := debate.faction_of(participant.character)) and present.isdisjoint(faction.members)
        if not is_npc(world, participant.character)
    ]


def departed_debaters(world: World, scene: Scene, debate: Debate) -> list[int]:
    gone = [id_ for id_ in debate.cast() if (participant := scene.find(id_)) and participant.has_left]
    return [id_ for id_ in gone if id_ not in exposed_last_speakers(world, scene)]


def keep_in_step(world: World, scene: Scene) -> None:
    """Take whoever has left the scene out of the debate, and suspend it for a duel. Any step may end the debate."""
    while (debate := hosted_debate(world, scene)) and (gone := departed_debaters(world, scene, debate)):
        host_api.leave(world, debate, gone[0], faction_stays=bool(scene.challenge or scene.is_challenged))
    if debate and scene.challenge and debate.phase is not Phase.ROLLING:
        host_api.suspend(world, debate)
    elif debate:
        host_api.resume(world, debate)


def close_round(world: World, debate: Debate) -> None:
    if debate.phase is Phase.DECLARING:
        host_api.close_round(world, debate)


def rejoin(world: World, scene: Scene, character: int) -> None:
    """Put someone who was Exposed, but stays after all, back in their faction if it is still in the debate."""
    debate = hosted_debate(world, scene)
    if debate and not debate.faction_of(character):
        for faction in debate.remaining:
            if faction.id == debate.participant(character).faction:
                host_api.enlist(world, debate, faction, [world.get(Character, character)])


def dismiss(world: World, scene: Scene, character: int) -> None:
    debate = hosted_debate(world, scene)
    if debate and debate.faction_of(character):
        host_api.dismiss(world, debate, character)
    if debate := hosted_debate(world, scene):
        host_api.forget(world, debate, character)


def report_kept(world: World, purpose: ForDebate, contest: StressContest) -> None:
    """Hand the kept dice to the debate at once, since the debate makes its own rerolls."""
    if contest.attack.kept and not contest.undecided:
        host_api.set_kept_dice(world, world.get(Debate, purpose.debate), purpose.number, contest.attack.kept)


def debater_among(world: World, debate_id: int, people: Iterable[int]) -> int:
    """The first of `people` whose faction is still in the debate, even if they have left it, or 0."""
    debate = world.find(Debate, debate_id)
    factions = [faction.id for faction in debate.remaining] if debate else []
    return next((id_ for id_ in people if debate and debate.participant(id_).faction in factions), 0)


def hand_to_duel(world: World, debate_id: int, duel: int) -> None:
    if debate := world.find(Debate, debate_id):
        host_api.attach(debate, HOST, duel)
        host_api.suspend(world, debate)


def release(world: World, debate_id: int, winner: int) -> None:
    """Free a debate whose host has ended. The faction of the duel's `winner` wins it, or else it goes on alone."""
    if debate := world.find(Debate, debate_id):
        if debater_among(world, debate_id, [winner]):
            host_api.award(world, debate, winner)
        else:
            host_api.detach(world, debate)
