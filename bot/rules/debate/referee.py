"""Debate's answers to the engine: who is awaited, what they may do, and what an NPC would."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.engine.absence.away import is_away
from bot.engine.characters import Character, is_npc
from bot.engine.forecast import ShowForecast
from bot.engine.moves import Move, make
from bot.engine.names import listing
from bot.engine.referees import Number, Prompt, Referee
from bot.engine.refusal import Refusal
from bot.engine.simulation import shuffle_for_trial
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.debate import ending, events, lobby, membership, npcs, rounds
from bot.rules.debate.action_table import LISTED, techniques_of
from bot.rules.debate.actions import Abstain, Declare, Repeat, awaited_members
from bot.rules.debate.arithmetic import Concession
from bot.rules.debate.conceding import AnswerOffer, Concede, Counter, DeferAnswer, answering_members
from bot.rules.debate.dice_choices import React, ways_to_keep
from bot.rules.debate.feature_moves import Use, usable_keys
from bot.rules.debate.lobby import Begin
from bot.rules.debate.orders import ORDERS
from bot.rules.debate.rolling import awaiting_assent, dice_to_keep, question_for
from bot.rules.debate.rulings import RecordAftermath, Resolve, SetTn, Sway
from bot.rules.debate.state import MOST_POPULARITY, MOST_RAISES, MOST_SUPPORT, Action, Debate, Faction, Phase
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.sheet_parts import Feature

TITLE = "Courtly Debate"


class Forecast(ShowForecast, verb="debate.forecast"):
    system: str = "debate"


def _is_anyone_present(world: World, faction: Faction) -> bool:
    return not all(is_away(world, member) for member in awaited_members(world, faction))


def _set_support(world: World, debate: Debate, faction: Faction, support: int) -> None:
    """Set Support and check for 0. During the rolls or a duel, that check is left until afterwards."""
    faction.support = support
    if debate.is_between_rounds:
        membership.eliminate_and_proceed(world, debate, by_support=True)


def _declarations(world: World, debate: Debate, side: Faction, actor: int) -> Iterator[Declare]:
    basis = Declare(conflict=debate.id, actor=actor, replace=side.declaration is not None)
    for rival in debate.rivals(side):
        aimed = basis.but(faction=rival.id)
        yield from (aimed.but(action=action, void=void) for action in LISTED for void in (False, True))
        yield aimed.but(action=Action.CUSTOM, skill="Sincerity")
        for technique in techniques_of(named_sheet(world, actor).sheet):
            yield aimed.but(action=Action.TECHNIQUE, technique=technique.key)
    yield basis


class DebateReferee(Referee[Debate]):
    """In a hosted debate the host awaits the turns and the dice, so this referee may await nobody."""

    title = TITLE
    late_way_in = "/debate join brings you into a faction."
    counts_rounds = True
    orders = ORDERS

    begin = staticmethod(lobby.begin)

    def why_not_ready(self, world: World, debate: Debate) -> str:
        needs = "A debate needs two factions, each with a member. Use /debate faction, or press Join."
        return "" if sum(bool(faction.members) for faction in debate.factions) > 1 else needs

    def awaited(self, world: World, debate: Debate) -> list[Prompt]:
        if not debate.has_begun:
            label = "Call it off" if self.why_not_ready(world, debate) else "Begin"
            return [Prompt(GM, "to begin, once the factions are in", "begin", if_skipped=label)]
        if debate.phase is Phase.ROLLING:
            return self._prompts_while_rolling(world, debate)
        review = Prompt(GM, "to review the round", f"review.{debate.round}", if_skipped="Roll the round")
        prompts = [review] if debate.phase is Phase.REVIEW else []
        for faction in debate.remaining:
            if debate.offer and debate.awaits_answer_from(faction):
                task, decision = "to answer the offer", f"offer.{debate.offer.made}"
                members = answering_members(world, faction, debate.offer)
            elif debate.phase is Phase.DECLARING and not debate.host and not faction.declaration:
                task, decision = "to declare", f"declare.{debate.opened}"
                members = awaited_members(world, faction)
            else:
                continue
            if len(members) > 1:
                task += f" for {faction.name} (one of them is enough)"
            on_hold = debate.offer is not None and not debate.awaits_answer_from(faction)
            prompts += [Prompt(member, task, decision, on_hold=on_hold) for member in members]
        return prompts

    def _prompts_while_rolling(self, world: World, debate: Debate) -> list[Prompt]:
        if contest := awaiting_assent(debate):
            decision = f"pressed.{debate.round}.{contest.faction}"
            return [Prompt(GM, "to say whether they go along", decision, if_skipped="They do not go along")]
        asked = {
            contest.asking.character: f"react.{debate.round}.{contest.faction}.{contest.asking.key}"
            for contest in reversed(debate.contests)
            if contest.asking
        }
        keeping = {actor: throw for actor, throw in dice_to_keep(debate).items() if actor not in asked}
        return [
            *(Prompt(actor, "to use a technique or not", decision, secret=True) for actor, decision in asked.items()),
            *(Prompt(actor, "to keep dice", f"keep.{throw.serial}", secret=True) for actor, throw in keeping.items()),
        ]

    def candidates(self, world: World, debate: Debate, actor: int) -> Iterator[Move]:
        side, id_ = debate.faction_of(actor), debate.id
        if side is None:
            yield self.skip(world, debate, GM)
            yield from (SetTn(conflict=id_, faction=faction.id, tn=20) for faction in debate.remaining)
            yield from (Sway(conflict=id_, amount=amount, gain=gain) for amount in (0, 2) for gain in (False, True))
            yield from (RecordAftermath(conflict=id_, deed=aftermath.id) for aftermath in debate.aftermaths)
        elif debate.phase is Phase.ROLLING:
            yield from (React(conflict=id_, actor=actor, takes=takes) for takes in (False, True))
            yield from (keep for keep, _ in ways_to_keep(debate, actor))
        else:
            yield from (move for move in _declarations(world, debate, side, actor) if move.is_possible(world))
            yield Repeat(conflict=id_, actor=actor, replace=side.declaration is not None)
            yield Concede(conflict=id_, actor=actor, terms="A quiet withdrawal")
            yield Counter(conflict=id_, actor=actor, terms="A public apology")
            yield from (AnswerOffer(conflict=id_, actor=actor, accepts=accepts) for accepts in (False, True))
            others = [named_sheet(world, other).name for other in debate.cast() if other != actor]
            for name in usable_keys(named_sheet(world, actor), debate.participant(actor)) if others else ():
                choice = Feature.COURIERS.value if name == Feature.UNSEEN_ALLY else ""
                yield Use(conflict=id_, actor=actor, name=name, choice=choice, target=others[0])

    def skip(self, world: World, debate: Debate, actor: int) -> Move:
        """A member passes, turns down an offer, declines a reroll or keeps the least Strife."""
        if actor == GM:
            if not debate.has_begun:
                return Begin(conflict=debate.id).or_call_off(world)
            if debate.phase is Phase.ROLLING:
                return Sway(conflict=debate.id)
            return Resolve(conflict=debate.id, usual_tns=True)
        if question_for(debate, actor):
            return React(conflict=debate.id, actor=actor)
        if ways := ways_to_keep(debate, actor):
            return ways[-1][0]
        move = DeferAnswer if debate.awaits_answer_from(debate.faction_of(actor)) else Abstain
        return move(conflict=debate.id, actor=actor)

    def suggest(self, world: World, debate: Debate, actor: int) -> Move:
        side = debate.faction_of(actor)
        if side is None or question_for(debate, actor):
            return React(conflict=debate.id, actor=actor, takes=True)
        if ways := ways_to_keep(debate, actor):
            return ways[0][0]
        if is_away(world, actor) and (debate.awaits_answer_from(side) or _is_anyone_present(world, side)):
            return self.skip(world, debate, actor)
        if debate.offer and debate.awaits_answer_from(side):
            return npcs.choose_answer(world, debate, side, debate.offer, actor)
        return npcs.choose_free_move(world, debate, side, actor) or npcs.choose_declaration(world, debate, actor)

    def add(self, world: World, debate: Debate, character: Character, detail: str) -> None:
        if not detail.strip() and len(debate.remaining) > 1:
            names = listing((faction.name for faction in debate.remaining), "or")
            raise Refusal(f"Give the faction that {character.name} joins as the detail: {names}.")
        only = debate.remaining[0] if len(debate.remaining) == 1 and not detail.strip() else None
        membership.enlist(world, debate, only or membership.faction_named(debate, detail), [character])

    def remove(self, world: World, debate: Debate, character: Character) -> None:
        membership.dismiss(world, debate, character.id)

    def end(self, world: World, debate: Debate) -> None:
        world.emit(events.CalledOff(debate.subject))
        ending.close_down(world, debate)

    def advance(self, world: World, debate: Debate) -> None:
        if not debate.has_begun:
            make(world, Begin(conflict=debate.id))
        elif debate.phase is Phase.ROLLING and (prompts := self.awaited(world, debate)):
            while prompts:
                make(world, self.skip(world, debate, prompts[0].actor))
                prompts = self.awaited(world, debate) if debate.phase is Phase.ROLLING else []
        else:
            make(world, Resolve(conflict=debate.id))

    def host(self, debate: Debate) -> int:
        return debate.host_id if debate.host else 0

    def teams(self, world: World, debate: Debate) -> dict[str, Sequence[int]]:
        return {each.name: list(each.members) for each in debate.remaining if each.members or each.is_championed}

    def reshuffle(self, world: World, debate: Debate) -> None:
        """For a forecast, withdraw what players have sealed, and put each faction's likeliest speaker first."""
        debate.factions = shuffle_for_trial(world, debate.factions)
        for faction in debate.remaining:
            faction.members = membership.likeliest_speakers(world, faction)
        for faction in debate.remaining:
            if debate.is_between_rounds and faction.declaration and not is_npc(world, faction.declaration.speaker):
                rounds.withdraw(world, debate, faction)

    def costs(self, world: World, debate: Debate) -> dict[str, float]:
        winner = next((faction for faction in debate.factions if faction.name == debate.winning_team), None)
        # Terms that were agreed take the place of a concession.
        owed = ending.concession_owed(debate, winner) if winner and not debate.offer else None
        factions = sorted(debate.factions, key=lambda each: each.id)
        return {
            "Rounds in all": debate.round - 1,
            **{f"The winner makes {level.phrase}": level is owed for level in Concession},
            **{f"Support that {each.name} loses": each.start - max(0, each.support) for each in factions},
        }

    def numbers(self, world: World, debate: Debate) -> Iterator[Number]:
        for faction in debate.remaining:
            rows = [
                ("compulsory Raises", "raises", 0, MOST_RAISES, False),
                ("popularity", "popularity", -MOST_POPULARITY, MOST_POPULARITY, False),
            ]
            if debate.has_begun:
                correct = partial(_set_support, world, debate, faction)
                yield Number(faction.name + "'s Support", faction.support, correct, -MOST_SUPPORT, MOST_SUPPORT, True)
                rows.append(("starting Support", "start", 1, MOST_SUPPORT, True))
            for name, field, low, high, public in rows:
                change = partial(setattr, faction, field)
                yield Number(faction.name + f"'s {name}", getattr(faction, field), change, low, high, public)
