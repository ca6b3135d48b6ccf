"""The referees of a scene, a lone roll and an invitation: who is awaited, and what they may do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.engine import conflicts
from bot.engine.characters import Character, is_npc, name_of
from bot.engine.gm.interventions import End
from bot.engine.moves import Move
from bot.engine.referees import Number, Prompt, Referee
from bot.engine.refusal import Refusal
from bot.engine.simulation import shuffle_for_trial
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.strife import (
    after_action,
    debate_sync,
    ending,
    lobby,
    membership,
    npc_debating,
    npcs,
    rulings,
    turns,
    unmasking,
)
from bot.rules.strife.actions import Act, TakeStance
from bot.rules.strife.dice import bookkeeping, choices
from bot.rules.strife.dice.choices import harmless_choice
from bot.rules.strife.duel import terms_contest
from bot.rules.strife.duel.terms_moves import NameTerms, Seal, WithdrawChallenge
from bot.rules.strife.events import Invited
from bot.rules.strife.intents import Stance
from bot.rules.strife.lookup import holder_for, sheet
from bot.rules.strife.orders import KEEP_ORDER, STANCE_ORDER
from bot.rules.strife.recovery_moves import AnswerInvitation, begin_once_answered, call_off
from bot.rules.strife.rulings import AnswerGauge
from bot.rules.strife.state import MOST_OFFSET, Gathering, LoneRoll, Scene, TermsPhase
from bot.rules.strife.unmasking_moves import RulePlea, Unmask, UnmaskWay
from bot.rules.strife.view import known_contests

TITLE = "Strife"


def _gm_decision(scene: Scene) -> tuple[Prompt, list[Move]] | None:
    """What waits for the GM, and the answers to it, the harmless one first."""
    id_ = scene.id
    if not scene.has_begun:
        label, move = ("Begin", lobby.Begin) if scene.has_opposition else ("Call it off", End)
        return Prompt(GM, "to begin, once everyone has joined", "begin", if_skipped=label), [move(conflict=id_)]
    for pleader in (each.character for each in scene.participants if each.plea is not None):
        prompt = Prompt(GM, "to rule on an escalation", f"plea.{pleader}", secret=True, if_skipped="Refuse it")
        return prompt, [RulePlea(conflict=id_, actor=pleader, agreed=agreed) for agreed in (False, True)]
    for question in scene.questions:
        task = "to answer a Gauge of " + question.about + " (“" + question.text + "”)"
        prompt = Prompt(GM, task, f"gauge.{question.number}", secret=True, if_skipped="Answer it aloud")
        return prompt, [AnswerGauge(conflict=id_)]
    if scene.challenge and scene.challenge.stage is TermsPhase.AGREED:
        task = "to end the scene, which leaves the duel to come"
        return Prompt(GM, task, "duel", if_skipped="End the scene"), [End(conflict=id_)]
    if not scene.challenge and not scene.has_turns:
        task = "to end the scene, or bring someone in"
        return Prompt(GM, task, "end", if_skipped="End the scene"), [End(conflict=id_)]
    return None


def _public_prompts(world: World, scene: Scene) -> list[Prompt]:
    """Who the table sees as awaited. One with dice to keep still shows as to act, since having a choice is secret."""
    if scene.challenge:
        if scene.challenge.stage is TermsPhase.NAMING:
            return [Prompt(scene.challenge.winner, "to name the duel's terms", "terms")]
        awaited = terms_contest.awaited_to_seal(world, scene)
        return [Prompt(each.character, "to speak for a side in the duel's terms", "seal") for each in awaited]
    if exposed := debate_sync.exposed_last_speakers(world, scene):
        return [Prompt(id_, "to answer being Exposed, with the debate at stake", "exposed") for id_ in exposed]
    if not scene.has_turns:
        return []
    return [
        Prompt(each.character, "to act", f"act.{scene.round}.{scene.debate}.{each.barred}.{each.is_retaking}")
        for each in scene.contenders
        if not each.has_acted and (not scene.is_rolling(each.character) or scene.has_choice(each.character))
    ]


class SceneReferee(Referee[Scene]):
    """A scene's referee. It awaits nobody while a hosted debate waits for a ruling or a reaction of its own."""

    title = TITLE
    orders = (KEEP_ORDER, STANCE_ORDER)
    counts_rounds = True

    begin = staticmethod(lobby.begin)
    add = staticmethod(membership.bring_in)
    remove = staticmethod(membership.take_out)
    end = staticmethod(ending.close)
    advance = staticmethod(rulings.cut_round)

    def why_not_ready(self, world: World, scene: Scene) -> str:
        needs = "A scene needs someone on two sides. Add an NPC with /gm panel, or wait for the players."
        return "" if scene.has_opposition else needs

    def why_no_forecast(self, scene: Scene) -> str:
        return "A fight has no forecast: it is won by wounds, and I count only its Strife." if scene.is_combat else ""

    def awaited(self, world: World, scene: Scene) -> list[Prompt]:
        prompts = {prompt.actor: prompt for prompt in _public_prompts(world, scene)}
        for actor, choice in choices.prompts(scene).items():
            # An NPC that has no GM to ask makes a secret choice at once, so its turn need not hide one.
            stays_up = actor in prompts and not (world.table.all_gms_practise and is_npc(world, actor))
            prompts[actor] = replace(prompts[actor], private=True) if stays_up else choice
        decision = _gm_decision(scene)
        return [*prompts.values(), *([decision[0]] if decision else ())]

    def seems_awaited(self, world: World, scene: Scene, prompts: Sequence[Prompt]) -> Sequence[Prompt]:
        """Show a roller as up until the roll resolves, or the table could tell that its target has a choice."""
        known = known_contests(scene)
        if len(known) == len(scene.contests):
            return prompts
        return self.awaited(world, scene.model_copy(update={"contests": known}))

    def candidates(self, world: World, scene: Scene, actor: int) -> Iterator[Move]:
        if actor == GM:
            yield from decision[1] if (decision := _gm_decision(scene)) else ()
        elif harmless_choice(holder := holder_for(world, scene, actor), actor):
            yield from choices.possible_choices(holder, actor)
        elif scene.challenge:
            for raises in (0, 1, terms_contest.RAISES_TO_SWAY):
                yield Seal(conflict=scene.id, actor=actor, raises=raises)
            yield from (NameTerms(conflict=scene.id, actor=actor, to_the_death=deadly) for deadly in (False, True))
            yield WithdrawChallenge(conflict=scene.id, actor=actor)
        elif scene.participant(actor).has_left:
            yield from (Unmask(conflict=scene.id, actor=actor, way=way) for way in UnmaskWay)
        else:
            yield from npcs.possible_turns(world, scene, actor)
            yield from npc_debating.best_declarations(world, scene, actor)
            yield from (TakeStance(conflict=scene.id, actor=actor, stance=stance) for stance in Stance)
            if sheet(world, actor).compromised:
                yield from (Unmask(conflict=scene.id, actor=actor, way=way, speech="Enough!") for way in UnmaskWay)

    def skip(self, world: World, scene: Scene, actor: int) -> Move:
        """A pass, and never in Fire, which would cost Honor."""
        if actor == GM:
            return next(self.candidates(world, scene, GM))
        if choice := harmless_choice(holder_for(world, scene, actor), actor):
            return choice
        if scene.challenge:
            return (NameTerms if scene.challenge.stage is TermsPhase.NAMING else Seal)(conflict=scene.id, actor=actor)
        if scene.participant(actor).has_left:
            return Unmask(conflict=scene.id, actor=actor)
        return Act(conflict=scene.id, actor=actor, stance=turns.usable_stance(scene.participant(actor)))

    def suggest(self, world: World, scene: Scene, actor: int) -> Move:
        if choice := choices.sensible_choice(world, holder_for(world, scene, actor), actor):
            return choice
        if scene.challenge:
            return npcs.sensible_terms(world, scene, actor)
        if scene.participant(actor).has_left:
            return self.skip(world, scene, actor)
        return npc_debating.sensible_declaration(world, scene, actor) or npcs.sensible_turn(world, scene, actor)

    def linked(self, scene: Scene) -> list[int]:
        return [scene.debate] if scene.debate else []

    def teams(self, world: World, scene: Scene) -> dict[str, Sequence[int]]:
        return {name: people for side, name in enumerate(scene.sides) if (people := scene.people_of(side))}

    def reshuffle(self, world: World, scene: Scene) -> None:
        """For a forecast, randomise what the GM cannot know: the order of turns, and players' sealed Raises."""
        sides, places = (
            [*shuffle_for_trial(world, range(len(scene.sides))), None],
            debate_sync.speaking_order(world, scene),
        )
        scene.participants = shuffle_for_trial(world, scene.participants)
        scene.participants.sort(key=lambda each: (sides.index(each.side), places.get(each.character, 0)))
        challenge = scene.challenge
        for negotiator in challenge.negotiators.values() if challenge and challenge.stage is TermsPhase.SEALING else ():
            if not is_npc(world, negotiator.character):
                negotiator.raises, negotiator.void = 0, False
                plan = terms_contest.throw_for(world, scene, negotiator).plan
                spare = plan.spare_raises(sheet(world, negotiator.character).void)
                negotiator.raises = world.chance.choice(range(max(0, spare) + 1))

    def costs(self, world: World, scene: Scene) -> dict[str, float]:
        before = world.as_stored()
        costs: dict[str, float] = {"Rounds in all": scene.round}
        if scene.tracks_heat:
            costs |= {"It comes to a Shouting Match": scene.has_shouted, "It comes to a duel": bool(scene.challenge)}
        for name, people in self.teams(world, scene).items():
            lost = sum(sheet(before, id_).honor - sheet(world, id_).honor for id_ in people)
            costs[f"Honor lost by {name}"] = lost / 10
        players_first = sorted(scene.participants, key=lambda p: (is_npc(world, p.character), p.side or 0, p.character))
        return costs | {f"{name_of(world, p.character)} Unmasks": p.outburst is not None for p in players_first}

    def numbers(self, world: World, scene: Scene) -> Iterator[Number]:
        def set_offset(offset: int) -> None:
            scene.offset = offset
            after_action.follow_up(world)

        if scene.tracks_heat:
            yield Number("Heat beyond everyone's Strife", scene.offset, set_offset, 0, MOST_OFFSET)
        status = unmasking.host_status(world, scene)
        yield Number("The host's Status rank", status, partial(setattr, scene, "host_status"), 0, 10, public=True)


class LoneRollReferee(Referee[LoneRoll]):
    title = "A roll with Stress Dice"
    can_be_won = False
    can_be_joined = False
    orders = (KEEP_ORDER,)
    counts_rounds = True

    end = staticmethod(bookkeeping.drop_all)

    def awaited(self, world: World, lone: LoneRoll) -> list[Prompt]:
        return list(choices.prompts(lone).values())

    def candidates(self, world: World, lone: LoneRoll, actor: int) -> Iterator[Move]:
        return choices.possible_choices(lone, actor)

    def skip(self, world: World, lone: LoneRoll, actor: int) -> Move:
        return harmless_choice(lone, actor) or End(conflict=lone.id)

    def suggest(self, world: World, lone: LoneRoll, actor: int) -> Move:
        return choices.sensible_choice(world, lone, actor) or End(conflict=lone.id)

    def add(self, world: World, lone: LoneRoll, character: Character, detail: str) -> None:
        raise Refusal("That is a single roll, which nobody can join. /strife start begins a scene.")

    def remove(self, world: World, lone: LoneRoll, character: Character) -> None:
        self.end(world, lone)


class GatheringReferee(Referee[Gathering]):
    title = "An invitation"
    can_be_won = False

    end = staticmethod(call_off)

    def awaited(self, world: World, gathering: Gathering) -> list[Prompt]:
        return [Prompt(id_, "to accept or decline", "reply") for id_ in gathering.invited]

    def candidates(self, world: World, gathering: Gathering, actor: int) -> Iterator[Move]:
        return (AnswerInvitation(conflict=gathering.id, actor=actor, accepts=accepts) for accepts in (True, False))

    def skip(self, world: World, gathering: Gathering, actor: int) -> Move:
        return AnswerInvitation(conflict=gathering.id, actor=actor, accepts=False)

    def suggest(self, world: World, gathering: Gathering, actor: int) -> Move:
        return next(move for move in self.candidates(world, gathering, actor) if move.allowed(world))

    def add(self, world: World, gathering: Gathering, character: Character, detail: str) -> None:
        if detail:
            raise Refusal("An invitation has no sides, so give no detail. Whoever is added is invited as a guest.")
        conflicts.check_can_join(world, gathering, character)
        sheet(world, character.id)  # Refuses a character who has no L5R sheet.
        gathering.invited.append(character.id)
        world.emit(Invited(name_of(world, gathering.company[0]), gathering.rest.practice, (character.name,)))

    def remove(self, world: World, gathering: Gathering, character: Character) -> None:
        if character.id == gathering.company[0]:
            call_off(world, gathering)
            return
        gathering.company = [id_ for id_ in gathering.company if id_ != character.id]
        gathering.invited = [id_ for id_ in gathering.invited if id_ != character.id]
        begin_once_answered(world, gathering)
