import pytest

from bot.engine import handover, seating, sheet_moves
from bot.engine.gm.interventions import Admit, End, Skip, Withdraw
from bot.engine.gm.invitations import AnswerInvitation, SetGm
from bot.engine.memory.ledger import Kind, LedgerEntry
from bot.engine.undo import Undo
from bot.rules.repartee.actions import Concede, Participate, Pass, Voice
from bot.rules.repartee.events import BeliefNamed, CalledOff, Ended
from bot.rules.repartee.hands import Deal, Discard, Draw
from bot.rules.repartee.lobby import Begin, Join
from bot.rules.repartee.npcs import PassNpcs
from bot.rules.repartee.reputation import UseReputation
from bot.rules.repartee.rulings import CorrectBelief
from tests.bot.rules.repartee.salon import Salon, card, cards, opening


def test_the_deal_fills_the_gms_hand_first_and_then_each_seats():
    game = Salon()
    assert game.hand("gm") == ["2 of Coins", "8 of Coins", "9 of Swords", "King of Coins", "The Moon"]
    assert "The Tower" in game.hand("ann")
    assert len(game.deck) == 63
    game.refuses("gm", Deal(), "already full")


def test_a_player_may_deal_only_their_own_first_hand():
    game = Salon()
    game.trim("ann").do("cat", seating.TakeSeat()).do("cat", Deal())
    assert [len(game.hand(user)) for user in ("cat", "ann")] == [5, 1]
    game.refuses("ann", Deal(), "only the GM")


def test_discarding_is_allowed_at_any_time_and_draws_nothing():
    game = Salon().start().do("bob", Discard(cards=cards("3 staves, 9 coins, 3 staves")))
    assert len(game.hand("bob")) == 3
    assert "9 of Coins" in game.deck
    game.refuses("bob", Discard(cards=cards("8 staves, the tower")), "The Tower is not in your hand")


def test_a_player_over_the_limit_discards_before_playing_and_nobody_else_waits():
    game = Salon().start()
    game.pass_out()
    assert len(game.hand("ann")) == 6
    game.refuses("Anne", opening(), "Discard 1 first")
    game.start("3 staves", "Anne", by="Ben")
    game.refuses("Anne", card("10 staves"), "over the hand limit")
    game.do("ann", Discard(cards=cards("the tower"))).act("Anne", card("10 staves"))
    assert game.totals == [10]


def test_the_gms_one_hand_is_filled_when_a_repartee_starts_and_has_no_limit():
    game = Salon().do("gm", Discard(cards=cards("2 coins, the moon"))).start()
    assert len(game.hand("gm")) == 5
    game.do("gm", Draw(count=3)).introduce("Orsay", "9 swords")
    assert len(game.hand("gm")) == 7
    game.refuses("ann", Draw(), "Only the GM")


def test_a_round_runs_npcs_then_players_from_the_next_seat_with_the_instigator_last():
    game = Salon()
    game.create("cat", "versailles", "Cleo")
    game.create("gm", "versailles", "Page")
    game.start("3 staves", "Anne, Orsay, Cleo, Page", by="Ben")
    assert game.repartee.to_act == [game.id(name) for name in ("Orsay", "Page", "Cleo", "Anne", "Ben")]
    for move in (Pass(), Participate(), Concede(), card("10 staves")):
        game.refuses("Anne", move, "It is Orsay's turn")


def test_the_instigators_other_character_acts_after_the_other_seats():
    game = Salon()
    game.create("ann", "versailles", "Cleo")
    game.start(company="Cleo, Ben")
    assert game.repartee.to_act == [game.id(name) for name in ("Ben", "Cleo", "Anne")]


def test_the_rounds_go_on_in_seat_order_when_the_instigator_is_deleted():
    game = Salon().start().introduce("Orsay", "9 swords")
    game.do("gm", Withdraw(actor=game.id("Anne")))
    game.do("gm", sheet_moves.Remove(character=game.id("Anne"), sure=True)).act("Ben", Pass())
    assert (game.repartee.round, game.repartee.to_act) == (2, [game.id("Orsay"), game.id("Ben")])


def test_an_npc_who_instigates_comes_last_too():
    game = Salon().start("9 swords", "Ben, Anne", by="Orsay")
    assert game.repartee.to_act == [game.id(name) for name in ("Anne", "Ben", "Orsay")]


def test_the_gm_plays_npcs_in_any_order_once_each_or_passes_for_them_all():
    game = Salon()
    for name in ("Page", "Cook"):
        game.create("gm", "versailles", name)
    game.start(company="Orsay, Page, Cook, Ben").act("Cook", Pass())
    game.refuses("Cook", Pass(), "It is Orsay's turn")
    assert game.do("gm", PassNpcs()).up() == ["Ben"]


def test_a_major_card_only_interrupts():
    game = Salon()
    game.refuses("Anne", opening("the tower"), "cannot open")
    game.start()
    game.refuses("Orsay", card("the moon", "Fraud", aloud=True), "only Interrupts")
    game.refuses("Orsay", card("the moon", new_side="No", aloud=True), "only Interrupts")


def test_introducing_and_interrupting_need_a_speech_or_a_tick():
    game = Salon().start()
    game.refuses("Orsay", card("the moon"), "takes a speech")
    game.refuses("Orsay", card("9 swords", new_side="Devout"), "takes a speech")
    assert game.act("Orsay", card("9 swords", new_side="Devout", speech="Never!")).totals == [6, 9]
    game.refuses("Ben", card("9 coins", new_side="devout", aloud=True), "already a side")


def test_wit_7_replaces_a_7_with_staves_but_not_an_8():
    game = Salon().start("7 chalices").introduce("Orsay", "8 coins")
    game.refuses("Ben", card("queen staves", "Devout"), "takes Wit 8, and Ben has Wit 7")
    assert game.act("Ben", card("queen staves", "Fraud")).totals == [13, 8]


def test_a_stat_of_10_replaces_a_10():
    game = Salon(ben="wit 10").start("10 staves").pass_to("Ben")
    assert game.act("Ben", card("queen staves")).totals == [13]


def test_the_stat_is_that_of_the_suit_played_and_the_old_card_goes_to_the_players_hand():
    game = Salon().start().introduce("Orsay", "8 coins").act("Ben", card("6 swords", "Devout"))
    assert game.totals == [6, 6]
    assert "8 of Coins" in game.hand("bob")


def test_an_equal_card_and_a_court_card_replace_and_are_replaced_by_nothing():
    game = Salon(anne="wit 10").start().pass_to("Ben")
    game.refuses("Ben", card("6 swords", "Fraud"), "equals")
    game.act("Ben", card("queen staves")).refuses("Anne", card("10 staves"), "No stat is high enough")


def test_laying_a_card_for_a_side_joins_it_and_arguing_does_not():
    game = Salon().start().introduce("Orsay", "2 coins").act("Ben", card("3 staves", "Fraud"))
    assert [participant.side for participant in game.repartee.participants] == [1, 2, None]
    game.act("Anne", card("10 staves", "Devout"))
    assert game.repartee.participants[0].side == 2


def test_a_belief_is_added_or_subtracted_and_is_argued_off_while_counters_stay():
    game = Salon("belief Priests lie 3, reputation noble 2", "belief Priests are good 4")
    assert game.start(belief_name="priests", reputation=2).totals == [11]
    game.pass_to("Ben").refuses("Ben", card("3 staves", belief_name="Priests"), "carries no Belief")
    assert game.fork().act("Ben", card("3 staves")).totals == [5]
    assert game.act("Ben", card("8 staves", belief_name="Priests", against=True)).totals == [6]


@pytest.mark.parametrize(
    ("named", "total"),
    [
        ({}, 11),
        ({"belief_name": "Weak"}, 11),
        ({"belief_name": "Strong"}, 13),
        ({"belief_name": "Weak", "against": True}, 7),
    ],
)
def test_encouraging_keeps_the_sides_belief_unless_the_new_one_is_stronger_or_against(named, total):
    game = Salon("belief Priests lie 3", "belief Weak 1, belief Strong 5").start(belief_name="Priests").pass_to("Ben")
    assert game.act("Ben", card("8 staves", **named)).totals == [total]
    assert game.do("gm", CorrectBelief(belief_name="none")).totals == [11]


def test_a_belief_that_was_argued_off_does_not_come_back_with_the_next_card():
    game = Salon("belief Priests lie 3").start(belief_name="Priests").act("Orsay", card("2 coins"))
    assert game.act("Ben", card("8 staves")).totals == [8]


def test_arguing_ones_own_side_is_leaving_it():
    game = Salon().start("7 chalices").introduce("Orsay", "9 swords").pass_to("Anne")
    assert game.act("Anne", card("6 staves", "Fraud")).repartee.participants[0].side is None


def test_arguing_another_side_is_not_leaving_ones_own():
    game = Salon().start().introduce("Orsay", "8 coins").pass_to("Anne")
    assert game.act("Anne", card("7 chalices", "Devout")).repartee.participants[0].side == 1


def test_a_bonus_adds_counters_to_a_card_laid_for_a_side_and_is_told():
    game = Salon(ben='bonus "Silver tongue" +2 on wit').start().pass_to("Ben")
    assert game.fork().act("Ben", card("3 staves")).totals == [3]
    assert game.fork().act("Ben", card("9 coins")).totals == [9]
    assert game.act("Ben", card("8 staves")).totals == [10]
    assert "A sheet bonus adds 2 counters" in game.said["table"]


def test_house_rules_add_the_stat_and_spend_court_cards():
    game = Salon()
    game.set("stats_add")
    game.set("court_cards_are_spent")
    assert game.start("7 chalices").totals == [11]
    assert game.pass_to("Ben").act("Ben", card("queen staves")).totals == [15]
    game.chance.cards = ["the sun", "the star"]
    game.pass_out()
    assert "Queen of Staves" in game.deck


def test_the_gm_brings_in_a_passing_npc_by_a_name_and_a_number():
    game = Salon().start("9 swords", "Anne, Footman 2", by="Orsay")
    assert (game.sheet("Footman").wit, len(game.repartee.cast())) == (2, 3)


def test_faces_and_not_totals_decide_what_is_legal():
    game = Salon("belief Priests lie 9").start(belief_name="Priests").pass_to("Ben").act("Ben", card("8 staves"))
    assert "encourages" in game.said["table"]


def test_the_gm_is_shown_a_players_beliefs_and_can_correct_the_one_played():
    game = Salon("belief Priests lie 3, belief Cats rule 5").start()
    assert game.told(BeliefNamed)[0].beliefs == (("Priests lie", 3), ("Cats rule", 5))
    game.refuses("ann", CorrectBelief(belief_name="Cats"), "Only the GM")
    assert game.do("gm", CorrectBelief(belief_name="Cats", against=True)).totals == [1]
    assert game.do("gm", CorrectBelief(belief_name="none")).totals == [6]
    game.act("Orsay", card("2 coins")).refuses("gm", CorrectBelief(belief_name="none"), "carries no Belief")
    game.refuses("gm", CorrectBelief(belief_name="Cats", layer=game.id("Anne")), "replaced")


def test_the_highest_applicable_reputation_is_used_once_and_costs_no_action():
    game = Salon(ben="reputation noble 2, reputation baron 3, reputation clergy 9").start()
    game.refuses("Ben", UseReputation(counters=4), "highest Reputation here is 3")
    game.refuses("Ben", UseReputation(counters=0, side_name="1"), "use 1 to 3")
    game.refuses("Ben", UseReputation(), "on no side")
    assert game.fork().act("Ben", UseReputation(counters=1, side_name="1")).totals == [7]
    assert game.act("Ben", UseReputation(side_name="1")).totals == [9]
    assert game.up() == ["Orsay"]
    game.refuses("Ben", UseReputation(), "once a repartee")
    game.refuses("Orsay", UseReputation(), "no Reputation")


def test_a_reputation_removes_counters_down_to_0_and_the_instigators_only_adds_to_their_own():
    game = Salon("reputation noble 2", "reputation noble 5").start().introduce("Orsay", "9 swords")
    game.refuses("Anne", UseReputation(side_name="Devout"), "only add")
    game.refuses("Anne", UseReputation(side_name="Fraud", remove=True), "only add")
    game.refuses("Ben", UseReputation(side_name="Fraud", remove=True), "no counters")
    assert game.act("Anne", UseReputation()).totals == [8, 9]
    assert game.act("Ben", UseReputation(remove=True)).totals == [6, 9]


def test_a_reputation_with_ones_own_rank_needs_someone_else_of_it():
    game = Salon("reputation duke 2").edit("Anne", "rank duke").start()
    game.refuses("Anne", UseReputation(), "no Reputation")


def test_a_card_that_names_no_side_is_refused_when_there_are_two():
    Salon().start().introduce("Orsay", "2 coins").refuses("Ben", card("8 staves"), "several sides")


def test_an_opening_cannot_take_more_counters_than_the_reputation():
    Salon("reputation noble 2").refuses("Anne", opening(reputation=3), "highest Reputation here is 2")


def test_words_for_no_named_card_go_to_the_last_silent_side():
    game = Salon().start().introduce("Orsay", "8 coins").act("Ben", card("6 swords", "Devout"))
    assert [side.laid.upright for side in game.do("ann", Voice(speech="Amen.")).repartee.sides] == [False, True]


def test_a_card_that_was_spoken_for_is_not_voiced_again():
    game = Salon().start().introduce("Orsay", "8 coins")
    game.refuses("bob", Voice(side_name="Devout"), "spoken for")
    assert game.do("bob", Voice(speech="Amen.")).repartee.sides[0].laid.upright


def test_a_silent_card_lies_horizontal_until_anyone_seated_voices_it_and_earns_a_card():
    game = Salon().start()
    assert not game.repartee.sides[0].laid.upright
    assert game.refuses("cat", Voice(), "take a seat").offers
    game.do("cat", seating.TakeSeat()).do("cat", Voice(speech="Humbug!"))
    assert game.repartee.sides[0].laid.upright
    game.refuses("bob", Voice(), "spoken for")
    game.pass_out()
    assert (len(game.hand("cat")), len(game.hand("bob"))) == (1, 5)


def test_a_joiner_acts_from_the_next_round():
    game = Salon().start(company="Orsay").introduce("Orsay", "9 swords").do("bob", Join())
    assert game.act("Anne", Pass()).act("Orsay", Pass()).up() == ["Ben"]


def test_a_leavers_card_stays_and_their_beliefs_are_not_spared():
    game = Salon().start("10 staves").introduce("Orsay", "8 coins")
    game.do("gm", Withdraw(actor=game.id("Orsay")))
    assert game.totals == [10, 8]
    game.pass_out()
    assert game.amounts["Orsay"] == 2


def test_a_player_who_leaves_the_table_returns_their_hand_and_in_time_their_card_to_the_deck():
    game = Salon().start().do("ann", seating.LeaveSeat(sure=True))
    assert len(game.deck) == 67
    game.do("ann", seating.TakeSeat()).pass_out()
    assert (game.hand("ann"), len(game.deck)) == ([], 68)


def test_a_hand_stays_with_its_player_when_their_character_is_handed_over():
    game = Salon().start()
    game.do("ann", handover.Give(character=game.id("Anne")))
    game.pass_to("Anne").refuses("Anne", card("10 staves"), "You hold 2 of Coins")
    game.pass_out()
    assert "6 of Staves" in game.hand("ann")


def test_the_npcs_hand_is_drawn_afresh_when_a_gm_steps_down():
    game = Salon()
    known, own = game.hand("gm"), game.hand("bob")
    game.do("gm", SetGm(user=game.user("bob"), name="bob")).do("bob", AnswerInvitation(accepts=True))
    assert (game.hand("gm"), game.hand("bob")) == (known, own)
    game.do("gm", SetGm(user=game.user("bob"), name="bob", gm=False))
    assert game.hand("gm") != known
    assert (len(game.hand("gm")), game.hand("bob")) == (5, own)


def test_undo_cannot_give_back_a_card_that_someone_has_since_drawn():
    game = Salon().start().introduce("Orsay", "king coins")
    over = game.repartee.id
    game.chance.cards = ["the sun", "king coins"]
    game.pass_out()
    game.do("gm", Draw()).refuses("gm", Undo(conflict=over), "also means undoing")


def test_with_no_company_named_people_join_and_the_instigator_begins():
    game = Salon().start(company="")
    game.refuses("ann", Begin(), "needs someone")
    game.do("bob", Join()).refuses("bob", Begin(), "Anne or the GM")
    game.refuses("Ben", Pass(), "still gathering")
    assert game.do("ann", Begin()).up() == ["Ben"]


def test_an_opening_that_nobody_joins_goes_back_and_earns_nothing():
    game = Salon()
    before = game.hand("ann")
    assert game.start(company="").do("gm", Skip()).told(CalledOff)
    assert game.hand("ann") == before


def test_skipping_every_absent_player_reaches_a_result():
    game = Salon().start()
    for _ in range(3):
        game.do("gm", Skip())
    assert game.told(Ended)[0].highest == (1,)


def test_the_gm_may_bring_someone_in_on_a_side_without_a_card():
    game = Salon().start("10 staves", company="Orsay").introduce("Orsay", "8 coins")
    game.refuses("gm", Admit(character=game.id("Ben"), detail="Devot"), "Did you mean Devout")
    assert "Ben stands for “Devout”" in game.do("gm", Admit(character=game.id("Ben"), detail="devout")).said["table"]
    game.pass_out()
    assert game.amounts["Ben"] == 10


def test_a_sheet_full_of_partial_victories_gives_up_its_lowest_and_says_so():
    game = Salon("partial victory 9 cups, " * 24 + "partial victory 2 cups").start()
    game.act("Orsay", card("the moon", aloud=True))
    assert "gives up the lowest: the 2 of Chalices" in game.said[f"player:{game.user('ann')}"]
    assert set(game.sheet("Anne").partial_victories) == set(cards("9 cups, 6 staves"))


def test_the_ledger_records_who_won_and_nothing_of_one_that_was_called_off():
    def results(game):
        return [entry.text for entry in game.world().all(LedgerEntry) if entry.what is Kind.RESULT]

    assert results(Salon().start(company="").do("gm", End())) == []
    assert results(Salon().start().do("gm", End())) == ["“Fraud” won a repartee, with Anne on that side"]
