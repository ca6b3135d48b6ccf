from collections import Counter
from contextlib import suppress

import pytest

from bot.engine import handover, seating, sheet_moves
from bot.engine.characters import Character
from bot.engine.gm.game_time import PassTime
from bot.engine.gm.interventions import End, Withdraw
from bot.engine.gm.invitations import AnswerInvitation, SetGm
from bot.engine.hooks import Span
from bot.engine.referees import legal_moves
from bot.engine.refusal import Refusal
from bot.engine.undo import Redo, Undo
from bot.rules.repartee.actions import PlayCard, Voice
from bot.rules.repartee.belief_changes import BeliefChanges, SettleBeliefs
from bot.rules.repartee.cards import DECK, is_major
from bot.rules.repartee.events import CardLaid, Ended, Ending
from bot.rules.repartee.hands import Deal, Discard, Draw, Tarot, hand_of, holder_of
from bot.rules.repartee.lobby import AcceptDifficulty, Instigate, Join
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee
from tests.bot.rules.repartee.salon import Salon, card
from tests.games import play_at_random

RICH = "reputation noble 2, belief Topic 3, favour from Ben minor, favour from Orsay 5"
USERS = ("ann", "bob", "cat", "dan", "eve")


def there_are_78_cards(game):
    world = game.world()
    tarot = world.ensure(Tarot)
    laid = [side.laid for repartee in world.all(Repartee) for side in repartee.sides]
    on_table = [each.card for each in laid if each.holder is not None]
    held = [each for hand in tarot.hands.values() for each in hand]
    assert sorted([*on_table, *held, *DECK.without(tarot.cards_out())]) == list(range(78))
    for sheet in world.all(VersaillesSheet):
        VersaillesSheet.load(sheet.dump())


def instigate(game):
    world, random = game.world(), game.random
    free = world.all(Character) if len(world.ids(Repartee)) < 3 else []
    if free:
        opener, *company = random.sample(free, min(len(free), random.randint(1, 4)))
        holder = holder_of(world, opener.id)
        hand = hand_of(world, holder)
        if hand[5:]:
            game.do(game.player_of(opener.id), Discard(cards=tuple(hand[5:])))
        chosen = random.choice(hand[:5] + world.get(VersaillesSheet, opener.id).partial_victories or [0])
        names, favour = ", ".join(each.name for each in company), random.choice([None, None, 3])
        game.act(opener.name, Instigate(card=chosen, topic="Topic", company=names, favour=favour))
        if favour:
            game.act(opener.name, AcceptDifficulty())


def travel(game, move):
    try:
        game.do("gm", move)
    except Refusal as refusal:
        for _, offer in refusal.offers:
            game.do("gm", offer)


def upset(game):
    world, random = game.world(), game.random
    user, character = random.choice(USERS), random.choice(world.ids(Character))
    running, waiting = (random.choice(world.ids(kind) or [0]) for kind in (Repartee, BeliefChanges))
    choices = [
        lambda: game.create(user, "versailles", f"Guest {world.serial}", RICH),
        lambda: game.do(user, seating.LeaveSeat(sure=True)),
        lambda: game.do(user, Join(conflict=running)),
        lambda: game.do(user, Voice(conflict=running)),
        lambda: game.do(user, Discard(cards=tuple(hand_of(world, game.user(user))[:2]))),
        lambda: game.do("gm", Withdraw(actor=character)),
        lambda: game.do("gm", handover.Give(character=character)),
        lambda: len(world.ids(Character)) > 5 and game.do("gm", sheet_moves.Remove(character=character, sure=True)),
        lambda: game.do("gm", SetGm(user=game.user(user), name=user, gm=game.user(user) not in world.table.gms)).do(
            user, AnswerInvitation(accepts=True)
        ),
        lambda: game.do("gm", random.choice([Deal(), Deal(), Draw(count=9), PassTime(span=Span.DAY)])),
        lambda: game.do("gm", SettleBeliefs(reckoning=waiting)),
        lambda: travel(game, Undo(conflict=running)),
        lambda: travel(game, Undo()),
        lambda: travel(game, Redo()),
    ]
    random.choice(choices)()


@pytest.mark.parametrize("seed", range(3))
def test_a_campaign_with_joins_leaves_and_undos_always_holds_78_cards(seed):
    game, endings = Salon(RICH, RICH, RICH, seed, hands=()), Counter()
    for _ in range(400):
        roll = game.random.random()
        if roll > 0.4 and game.awaited():
            endings.update(result.ending for result in game.random_move().told(Ended))
        else:
            with suppress(Refusal):
                (upset if 0.04 < roll < 0.4 else instigate)(game)
        there_are_78_cards(game)
    assert endings.total() > 10
    assert Ending.UNCHANGED in endings or Ending.UNCONTESTED in endings


@pytest.mark.parametrize("seed", range(6))
def test_random_repartees_end_with_exact_undo_and_the_gm_never_stuck(seed):
    game = Salon(RICH, RICH, RICH, seed).start(company="Orsay, Ben" if seed else "")
    assert play_at_random(game, there_are_78_cards)


@pytest.mark.parametrize("seed", range(4))
def test_every_play_leaves_the_total_that_it_showed(seed):
    game, compared = Salon(*[f'{RICH}, bonus "Poise" +1 on wit'] * 3, seed=seed), 0
    game.set("stats_add", "on" if seed % 2 else "off")
    game.start(belief_name="Topic", reputation=2)
    while game.awaited() and compared < 12:
        (repartee, prompt), *_ = game.awaited()
        legal = legal_moves(game.world(), repartee, prompt.actor)
        plays = [move for move in legal if isinstance(move, PlayCard) and not is_major(move.card)]
        if not plays:
            break
        play = game.random.choice([each for each in plays if each.side] or plays).but(against=compared % 4 == 3)
        shown = play.total_after(game.world())
        assert game.do(game.player_of(prompt.actor), play).told(CardLaid)[0].side.total == shown
        compared += 1
    assert compared


def two_at_once():
    """Anne and Ben are in both, and it is Ben's turn in each."""
    game = Salon().start(company="Ben")
    first = game.repartee.id
    return game, first, game.start("7 chalices", "Ben", topic="Wigs").repartee.id


def test_a_card_laid_in_one_repartee_cannot_be_played_in_another_and_the_card_taken_can():
    game, first, second = two_at_once()
    game.act("Ben", card("8 staves", conflict=first))
    game.refuses("Ben", card("8 staves", conflict=second), "not in your hand")
    game.act("Ben", card("6 staves", conflict=second))
    assert {"7 of Chalices"} == set(game.hand("bob")) & {"6 of Staves", "7 of Chalices", "8 of Staves"}
    there_are_78_cards(game)


def test_undo_in_one_repartee_takes_with_it_what_another_then_did_with_the_cards():
    game, first, second = two_at_once()
    before = game.records()
    game.act("Ben", card("8 staves", conflict=first)).act("Ben", card("6 staves", conflict=second))
    after = game.records()
    game.fork().do("gm", Undo(conflict=second))
    ((_, both),) = game.refuses("gm", Undo(conflict=first), "also means undoing").offers
    assert game.do("gm", both).records() == before
    assert game.do("gm", Redo()).records() == after


def test_one_repartees_clean_up_leaves_the_others_cards_on_the_table():
    game, first, second = two_at_once()
    game.do("gm", End(conflict=first))
    assert ("6 of Staves" in game.hand("ann"), "7 of Chalices" in game.hand("ann") + game.deck) == (True, False)
    game.do("gm", Undo(conflict=first)).do("gm", End(conflict=second))
    assert ("6 of Staves" in game.hand("ann") + game.deck, "7 of Chalices" in game.hand("ann")) == (False, True)
    there_are_78_cards(game)
