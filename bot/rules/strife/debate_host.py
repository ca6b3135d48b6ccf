"""Strife as the host of a Courtly Debate and of /roll. A declaration is a turn, and its roll counts in both."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.engine.characters import character_named, is_npc, name_of
from bot.engine.moves import Move
from bot.engine.names import fold, pick, split_list
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.debate import host_api
from bot.rules.debate.host import DebateHost
from bot.rules.debate.state import Action, ActionContest, Debate, Declaration
from bot.rules.l5r.contest import Throw
from bot.rules.l5r.dice import RAISE, Kept, Roll
from bot.rules.l5r.modifiers import Attempt, Modifier
from bot.rules.l5r.outsiders import is_outside, kept_from
from bot.rules.l5r.rolling import SheetRoll, UseTechnique
from bot.rules.l5r.typed_odds import RollHost
from bot.rules.strife import after_action, debate_sync, heat, odds, resolution, riders, rulings, stances, turns
from bot.rules.strife.actions import as_strife_move
from bot.rules.strife.dice import bookkeeping, roll_plans
from bot.rules.strife.dice.outside_scenes import has_stress_dice
from bot.rules.strife.dice.roller import StressRoller, cheapest_as_good, kept_by_order
from bot.rules.strife.duel.state import Duel
from bot.rules.strife.events import StanceTaken
from bot.rules.strife.intents import Deed, Flag, ForDebate, Intent, Rider, Stance
from bot.rules.strife.state import Participant, Scene, StressContest


@contextmanager
def trial_stance(participant: Participant, stance: Stance, sealed: tuple[Rider, ...]) -> Iterator[None]:
    """Give them that stance and those riders for a moment, to ask the debate about a declaration not yet made."""
    before = participant.stance, participant.riders, participant.has_chosen
    participant.stance, participant.riders, participant.has_chosen = stance, sealed, True
    try:
        yield
    finally:
        participant.stance, participant.riders, participant.has_chosen = before


def _parse_rider(world: World, declaration: Declaration) -> Intent:
    """Read the declaration's `rider` text: riders, `soothe`, and `press` with whom to press."""
    flags, pressed, others = [], 0, []
    for entry in split_list(declaration.rider):
        first, _, name = entry.partition(" ")
        if fold(first) in (Flag.PRESS, Flag.SOOTHE):
            flags.append(Flag(fold(first)))
            pressed = character_named(world, name).id if name and flags[-1] is Flag.PRESS else pressed
        else:
            others.append(entry)
    return Intent(
        deed=Deed.TECHNIQUE if declaration.technique else Deed.ROLL,
        technique=declaration.technique,
        target=pressed,
        riders=riders.parse(world, ", ".join(others), declaration.person),
        flags=tuple(flags),
    )


def _debate_contests(scene: Scene) -> dict[int, StressContest]:
    return {each.purpose.number: each for each in scene.contests if isinstance(each.purpose, ForDebate)}


def _outsiders(world: World, character: int) -> list[int]:
    """The character, if they are outside the room. A debate can be aimed at someone who is not in it."""
    return [character] if is_outside(world, world.room, character) else []


class StrifeHost(DebateHost, RollHost):
    def replacement_move(self, world: World, move: Move) -> Move | None:
        return as_strife_move(world, move) if isinstance(move, SheetRoll | UseTechnique) else None

    def throws_for_odds(self, world: World, roll: SheetRoll) -> list[Throw] | None:
        return odds.throws_for(world, roll)

    def attach_debate(self, world: World, debate: Debate) -> int:
        """Attach the debate to a scene that can host it. If a debater has had their turn, a new round begins."""
        for scene in world.all(Scene):
            if debate_sync.can_host(world, scene, debate):
                scene.debate = debate.id
                if any(scene.participant(id_).has_acted for id_ in debate.cast()):
                    turns.begin_round(world, scene)
                return scene.id
        return 0

    def round(self, world: World, debate: Debate) -> int:
        scene = world.find(Scene, debate.host_id)
        return scene.round if scene else debate.round

    def stances(self) -> list[str]:
        return [stance.value for stance in Stance]

    def riders(self, world: World, debate: Debate, actor: int) -> list[str]:
        scene = world.find(Scene, debate.host_id)
        return riders.examples(world, scene, actor) if scene and scene.find(actor) else []

    def check_turn(self, world: World, debate: Debate, speaker: int) -> None:
        scene, faction = world.get(Scene, debate.host_id), debate.faction_of(speaker)
        participant, declared = scene.find(speaker), faction.declaration if faction else None
        if participant is None:
            raise Refusal(f"{name_of(world, speaker)} is not in the debate's scene. The GM can use /gm add.")
        if declared and declared.speaker != speaker:
            raise Refusal(
                f"{name_of(world, declared.speaker)} has spent a turn speaking for the faction this round. "
                "Spend yours on a maneuver, such as /strife assist."
            )
        if not participant.has_declared:
            turns.check_has_turn(world, scene, participant)

    def declared(self, world: World, debate: Debate, declaration: Declaration, stance: str) -> None:
        scene, speaker = world.get(Scene, debate.host_id), declaration.speaker
        participant = scene.participant(speaker)
        faction = next(each for each in debate.remaining if each.declaration is declaration)
        wanted = pick(stance, {option.title(): option for option in Stance}, "stance") if stance.strip() else None
        if declaration.action is not Action.PASS:
            wanted = turns.stance_to_act_in(participant, wanted)
        taken, intent = turns.stance_for(world, participant, wanted), _parse_rider(world, declaration)
        sealed = riders.with_default_targets(scene, speaker, intent.riders)
        if declaration.action is Action.PASS and sealed:
            raise Refusal("A pass has no roll for a rider to go on. Leave it out.")
        if declaration.action is not Action.PASS and taken is Stance.VOID:
            raise Refusal("Void stance is the whole turn, with no action. Name another stance to speak in.")
        riders.check(world, scene, speaker, sealed, taken)
        roll_plans.check_flags(world, speaker, intent)
        if intent.target:
            roll_plans.check_roll_target(world, scene, speaker, intent.target)
        # Check before taking the stance, or a refusal would reveal that the stance had not been predicted.
        with trial_stance(participant, taken, sealed):
            host_api.checked_throws(world, debate, faction, declaration)
        is_told = participant.has_chosen
        if not turns.take_stance(world, scene, participant, taken):
            host_api.withdraw(world, debate, faction)
        else:
            participant.riders, participant.flags, participant.presses = sealed, intent.flags, intent.target
            # Changing a declaration does not take a second turn.
            if participant.has_declared:
                return
            participant.has_declared = True
            if not is_told:
                world.emit(StanceTaken(name_of(world, speaker), taken, ""))
            turns.end_turn(world, scene, participant)
        after_action.follow_up(world)

    def must_declare_again(self, world: World, debate: Debate, speaker: int) -> None:
        scene = world.find(Scene, debate.host_id)
        participant = scene.find(speaker) if scene else None
        if participant and participant.has_declared:
            participant.has_acted = participant.has_declared = False
            participant.is_retaking, participant.riders = True, ()

    def modify_roll(
        self, world: World, debate: Debate, declaration: Declaration, attempt: Attempt, *, defending: bool
    ) -> tuple[Attempt, list[Modifier]]:
        scene, roller = world.find(Scene, debate.host_id), declaration.person if defending else declaration.speaker
        participant = scene.find(roller) if scene else None
        if participant is None:
            return attempt, list(stances.scene_modifiers(world, None, roller, attempt, None))
        sealed = () if defending else participant.riders
        attempt = roll_plans.full_attempt(world, scene, roller, attempt, Intent(deed=Deed.ROLL, riders=sealed))
        opponent = None if defending else host_api.opponent(world, declaration)
        aimed = [*([opponent.sheet.id] if opponent else ()), *(rider.target for rider in sealed)]
        stance = participant.stance if defending else turns.default_stance(participant)
        return attempt, list(stances.scene_modifiers(world, scene, roller, attempt, stance, aimed))

    def close_round(self, world: World, debate: Debate) -> None:
        rulings.cut_round(world, world.get(Scene, debate.host_id))

    def keep(self, world: World, debate: Debate, number: int, throw: Throw) -> Kept | None:
        """Copy the throw into the scene until the round resolves. Returns what is kept, or None if a choice waits."""
        scene, character, own = world.get(Scene, debate.host_id), throw.character, throw.model_copy()
        own.title, participant = "resistance" if own.plan.attempt.resisting else "argument", scene.find(character)
        contest = StressContest(purpose=ForDebate(debate=debate.id, number=number), throws=[own], involved=[character])
        contest.unaware = _outsiders(world, character)
        stances.use_next_roll_bonuses(scene, contest)
        if earlier := _debate_contests(scene).get(number):
            bookkeeping.remove_contest(world, scene, earlier)
            contest.guarded, contest.boosts = earlier.guarded, earlier.boosts | contest.boosts
        elif participant and not own.plan.attempt.resisting:
            resolution.alert_instigators(world, contest, participant.riders)
        scene.contests.append(contest)
        roller = StressRoller(world, scene)
        assert own.roll is not None
        # Someone outside the scene has no panel in it on which to be asked.
        own.kept = roller.keep(contest, own, own.roll) or (None if participant else own.roll.highest())
        roller.on_rolled(contest, own)
        roller.offer_guards(contest)
        return None if contest.undecided else own.kept

    def modifies_rolls_of(self, world: World, character: int) -> bool:
        return has_stress_dice(world, character)

    def keep_by_order(self, world: World, throw: Throw, roll: Roll) -> Kept | None:
        tn = throw.tn if is_npc(world, throw.character) else None
        return kept_by_order(world, throw.character, roll, cheapest_as_good(roll, tn, RAISE))

    def pay_for_dice(self, world: World, throw: Throw, margin: int | None) -> None:
        with kept_from(world, _outsiders(world, throw.character)):
            bookkeeping.pay_for_throw(world, None, throw, margin)
        after_action.follow_up(world)

    def on_round_resolved(self, world: World, debate: Debate, contests: Sequence[ActionContest]) -> None:
        scene = world.get(Scene, debate.host_id)
        copies, heat_before = _debate_contests(scene), heat.heat(world, scene)
        margins = {each.number(each.attack): each.margin(each.attack) for each in contests if not each.defence}
        for number, copy in copies.items():
            bookkeeping.remove_contest(world, scene, copy)
            bookkeeping.report_in_detail(world, copy)
            with kept_from(world, copy.unaware):
                bookkeeping.pay_for_throw(world, scene, copy.attack, margins.get(number))
        for contest in contests:
            if contest.is_won:
                guarded = copies[contest.number(contest.attack)].guarded
                _apply_success(world, scene, debate, contest, heat_before, guarded)
            speaker = scene.find(contest.declaration.speaker)
            if speaker and Flag.SOOTHE in speaker.flags:
                resolution.soothe(world, scene, speaker.character)
        heat.update_level(world, scene)
        for character in debate_sync.departed_debaters(world, scene, debate):
            host_api.remove_member(world, debate, character, faction_stays=scene.challenge is not None)
        turns.begin_round(world, scene)
        # Support is judged first, so that a duel suspends only a debate that is still unfinished.
        host_api.eliminate_factions(world, debate)
        after_action.follow_up(world)

    def ended(self, world: World, debate: Debate) -> None:
        if duel := world.find(Duel, debate.host_id):
            duel.debate = 0
        if scene := world.find(Scene, debate.host_id):
            scene.debate = 0
            for contest in _debate_contests(scene).values():
                bookkeeping.drop(world, scene, contest)
            after_action.follow_up(world)


def _press_target(world: World, scene: Scene, debate: Debate, participant: Participant) -> int:
    """Whom a Kitsuki Debater presses, since the debate names nobody: their choice, or the strongest rival's lead."""
    side = debate.faction_of(participant.character)
    if scene.find(participant.presses):
        return participant.presses
    return host_api.lead_of(world, max(debate.rivals(side), key=lambda rival: rival.support)) if side else 0


def _apply_success(
    world: World, scene: Scene, debate: Debate, contest: ActionContest, heat_before: int, guarded: Sequence[int]
) -> None:
    """What a successful argument does in the scene: its riders, and what Strife adds to its technique."""
    declaration, speaker = contest.declaration, contest.declaration.speaker
    participant = scene.find(speaker) or Participant(character=speaker, side=None)
    if declaration.technique and (target := declaration.person or _press_target(world, scene, debate, participant)):
        used = Intent(deed=Deed.TECHNIQUE, technique=declaration.technique, target=target, flags=participant.flags)
        with kept_from(world, _outsiders(world, target)):
            if not resolution.apply_technique_extras(world, scene, speaker, used, heat_before):
                host_api.tell_technique_effect(world, declaration)
    riders.resolve(world, scene, contest, participant.riders, heat_before, guarded)
