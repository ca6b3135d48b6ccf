import pytest

from bot.engine.files.ready_made import ready_made
from bot.engine.gm.autoplay import SetAuto
from bot.engine.gm.interventions import Skip, Withdraw
from bot.engine.memory.ledger import LedgerEntry
from bot.engine.sheet_moves import Edit
from bot.rules.holdem import events
from bot.rules.holdem.actions import Call, Exchange, Fold, Raise, See, Stand
from bot.rules.holdem.cards import DECK
from bot.rules.holdem.draw import Escalate, Grant, StartDraw
from bot.rules.holdem.lobby import Deal, Join, RuleOnRating, Start
from bot.rules.holdem.rulings import AllowRaise, Reword, Veto
from bot.rules.holdem.state import Draw, Hand
from tests.bot.rules.holdem.saloon import (
    dealt,
    dealt_for_a_quick_call,
    drawing,
    hand,
    losses,
    sizes,
    table,
    to_the_river,
)
from tests.games import play_at_random


def test_cards_go_to_the_table_first_and_then_to_each_player_in_order():
    game = to_the_river(dealt("Bo 3, Ada 2", "2S 3S 4S 5S 6S 7S 8S 9S"))
    assert hand(game).table == ["2♠", "5♠", "8♠"]
    assert [player.cards for player in hand(game).participants] == [["3♠", "6♠", "9♠"], ["4♠", "7♠"]]


def test_a_rating_of_n_ends_with_n_cards_and_rating_zero_with_one():
    game = dealt("Ada 5, Bo 1, Cy 0")
    assert sizes(game) == [1, 1, 1]
    for name in ("Ada", "Bo", "Cy"):
        game.act(name, See())
    assert sizes(game) == [2, 1, 1]
    assert sizes(to_the_river(game)) == [5, 1, 1]
    assert [player.exchanges for player in hand(game).participants] == [5, 1, 0]


def test_a_setting_stops_hands_at_two_cards_and_keeps_the_exchanges():
    game = to_the_river(dealt("Ada 5, Bo 1", "", "two_card_hands"))
    assert (sizes(game), hand(game).participants[0].exchanges) == ([2, 1], 5)


@pytest.mark.parametrize(
    ("typed", "rating"),
    [
        ("Ada", 5),
        ("ada 3", 3),
        ("Ada: 0", 0),
        ("Ada liar", 2),
        ("Ada (fencer)", 5),
        ("Ada expert fencer 4", 4),
        ("Ad 7", 7),
    ],
)
def test_a_rating_is_typed_or_taken_from_a_trait(typed, rating):
    assert hand(dealt(f"{typed}, Bo")).participants[0].rating == rating


@pytest.mark.parametrize(
    ("players", "why"),
    [
        ("Ada 11, Bo", "0 to 10"),
        ("Ada -1, Bo", "0 to 10"),
        ("Ada lier, Bo", "Did you mean liar"),
        ("Adda 3, Bo", "Did you mean Ada"),
        ("Ada 3 Bo 1", "Put a comma"),
        ("Ada, Ada", "already in this one"),
        ("Ada 10, Bo 10, Cy 10, Di 10, Ed 10", "could need 53 cards"),
    ],
)
def test_a_bad_list_of_players_is_refused(players, why):
    table().refuses("gm", Start(stakes="x", players=players), why)


@pytest.mark.parametrize(
    ("game", "stats", "ability", "rating"),
    [("versailles", "wit 7", "wit", 7), ("l5r", "courtier 4", "courtier", 4), ("mm", "deception 14", "deception", 10)],
)
def test_a_character_of_another_game_sits_in_with_a_number_or_an_ability_held_to_10(game, stats, ability, rating):
    saloon = table()
    saloon.create("cat", game, "Guest", stats)
    saloon.refuses("gm", Start(stakes="x", players="Guest, Cy"), "another game, so give a Rating")
    assert hand(saloon.fork().do("gm", Start(stakes="x", players="Guest 2, Cy"))).participants[0].rating == 2
    saloon.do("gm", Start(stakes="x", players=f"Guest {ability}, Cy"))
    assert sizes(to_the_river(saloon)) == [rating, 1]
    assert saloon.act("Guest", Call()).told(events.Showdown)


def test_a_round_ends_when_all_have_acted_since_the_last_raise():
    game = dealt().act("Ada", See()).act("Bo", Raise(stakes="hurt")).act("Cy", See())
    assert (game.up(), len(hand(game).table)) == (["Ada"], 1)
    game.act("Ada", See())
    assert (game.up(), len(hand(game).table)) == (["Ada"], 2)


def test_nobody_raises_or_calls_out_of_turn():
    game = dealt()
    for move in (Raise(stakes="hurt"), Call()):
        game.refuses("Bo", move, "Ada's turn")


def test_a_round_starts_with_the_first_who_is_still_in():
    assert dealt().act("Ada", Fold()).act("Bo", See()).act("Cy", See()).up() == ["Bo"]


def test_the_showdown_follows_the_third_round():
    game = to_the_river(dealt("Ada 1, Bo 1")).act("Ada", See()).act("Bo", See())
    assert game.told(events.Showdown)
    assert not game.awaited()


@pytest.mark.parametrize(("cards", "loss"), [("2C AS KS", ("Cy", "hurt")), ("2C KS AS", ("Ada", "killed"))])
def test_the_loser_suffers_the_winners_stakes_above_or_below_their_own(cards, loss):
    game = (
        dealt_for_a_quick_call("Ada 1, Cy 1", cards).act("Ada", Raise(stakes="hurt")).act("Cy", Raise(stakes="killed"))
    )
    assert losses(game.act("Ada", Call())) == [loss]


def test_a_folder_loses_their_own_level_and_the_last_one_in_wins_without_showing():
    game = dealt("Ada 1, Cy 1").act("Ada", Raise(stakes="hurt")).act("Cy", Raise(stakes="killed"))
    game.act("Ada", Fold(how="She limps off."))
    assert game.told(events.Folded) == [events.Folded(events.Loss("Ada", "hurt", ()), "She limps off.")]
    assert (game.told(events.Uncontested), game.up()) == ([events.Uncontested("Cy")], [])
    assert not game.told(events.Showdown)


def test_after_a_call_those_yet_to_answer_the_raise_may_only_see_or_fold():
    game = dealt_for_a_quick_call().act("Ada", Raise(stakes="hurt")).act("Bo", Call())
    game.refuses("Cy", Raise(stakes="killed"), "See the last raise, or fold")
    game.refuses("Cy", Call(), "See the last raise, or fold")
    assert game.act("Cy", See()).told(events.Showdown)


def test_a_setting_makes_a_call_show_the_hands_as_they_stand():
    (showdown,) = dealt_for_a_quick_call("Ada 5, Bo 1").act("Ada", Call()).told(events.Showdown)
    assert [len(showdown.table), *(len(shown.cards) for shown in showdown.hands)] == [1, 1, 1]


def test_a_call_deals_the_rest_and_offers_exchanges():
    game = dealt("Ada 3, Bo 0, Cy 1").act("Ada", Call())
    assert (sizes(game), game.up()) == ([3, 1, 1], ["Ada"])
    game.refuses("Ada", See(), "betting is over")
    assert game.act("Ada", Stand()).up() == ["Cy"]
    assert game.act("Cy", Exchange(cards=tuple(hand(game).participants[2].cards))).told(events.Showdown)


def test_the_exchanges_after_a_call_may_be_made_in_several_goes():
    game = dealt("Ada 2, Bo 1", "2C AS").act("Ada", Call())
    assert game.act("Ada", Exchange(cards=("A♠",))).up() == ["Ada"]


def test_a_call_gives_no_second_turn_to_exchange():
    game = to_the_river(dealt("Ada 1, Bo 1, Cy 1"))
    assert game.act("Ada", See()).act("Bo", Call()).up() == ["Cy"]


def test_exchanges_come_after_the_river_on_ones_own_turn_in_one_go_or_several():
    game = dealt("Ada 3, Bo 1", "2S 3S 4S 5S 6S 7S 8S 9S 10S JS")
    game.refuses("Ada", Exchange(cards=("3♠",)), "after the river")
    to_the_river(game).refuses("Bo", Exchange(cards=("4♠",)), "Ada's turn")
    game.refuses("Ada", Exchange(cards=("4♠",)), "does not hold 4♠")
    game.refuses("Ada", Exchange(cards=("3♠", "3♠")), "each card once")
    game.act("Ada", Exchange(cards=("3♠", "6♠"))).refuses("Ada", Exchange(cards=("8♠", "9♠")), "1 exchange left")
    assert hand(game.act("Ada", Exchange(cards=("9♠",)))).participants[0].cards == ["8♠", "10♠", "J♠"]


def test_tied_best_hands_all_win_and_the_rest_suffer_the_lowest_of_their_levels():
    game = (
        dealt_for_a_quick_call(cards="2C AS AH KS").act("Ada", Raise(stakes="hurt")).act("Bo", Raise(stakes="killed"))
    )
    assert losses(game.act("Cy", See()).act("Ada", Call())) == [("Cy", "hurt")]


def test_when_all_tie_it_is_a_stand_off():
    game = dealt_for_a_quick_call("Ada 1, Bo 1", "2C AS AH").act("Ada", Call())
    assert losses(game) == []
    assert "stand-off" in game.said["table"]


def test_a_deal_may_take_the_whole_deck_and_a_rating_that_waits_for_the_gm_counts_in_full():
    assert sizes(dealt("Ada 10, Bo 10, Cy 10, Di 10, Ed 9")) == [1] * 5
    game = table().do("gm", Start(stakes="x"))
    for name in ("Cy", "Di", "Ed", "Flo"):
        game.do("gm", Join(name=name, rating="10"))
    game.refuses("bob", Join(name="Bo", rating="10"), "could need 53 cards")


def test_folded_and_exchanged_cards_stay_out_of_the_deck():
    game = to_the_river(dealt("Ada 1, Bo 2, Cy 1", "2C AS KS QS 3C JS").act("Ada", Fold()))
    game.act("Bo", Exchange(cards=("K♠",))).act("Bo", Exchange(cards=("J♠",)))
    assert hand(game).discards == ["A♠", "K♠", "J♠"]


def test_discards_return_only_when_the_deck_runs_out_and_never_to_the_same_exchange():
    game = to_the_river(dealt("Ada 10, Bo 10, Cy 10, Di 10, Ed 7"))
    first = tuple(hand(game).participants[0].cards[:3])
    game.refuses("Ada", Exchange(cards=first), "only 2 cards")
    assert not set(first[:2]) & set(hand(game.act("Ada", Exchange(cards=first[:2]))).participants[0].cards)
    assert game.act("Ada", Exchange(cards=first[2:])).told(events.Holding)[0].new[0] in first[:2]
    game.act("Ada", Fold()).act("Bo", Exchange(cards=tuple(hand(game).participants[1].cards)))
    assert sizes(game) == [0, 10, 10, 10, 7]


def test_damage_cards_come_from_a_fresh_deck_for_each_loser_and_levels_do_not_add_up():
    game = (
        dealt_for_a_quick_call(cards="2C AS KS QS AS 3D AS KS")
        .act("Ada", Raise(stakes="hurt for 1 card?"))
        .act("Bo", See())
    )
    game.act("Cy", Raise(stakes="maimed", damage=2)).act("Ada", See()).act("Bo", Fold())
    assert game.told(events.Folded)[0].loss.damage == ("A♠",)
    assert game.act("Ada", Call()).told(events.Showdown)[0].losses == (events.Loss("Cy", "maimed", ("A♠", "K♠")),)


def test_a_raise_that_names_no_damage_keeps_the_number_from_before():
    game = dealt().act("Ada", Raise(stakes="hurt", damage=2)).act("Bo", Raise(stakes="maimed"))
    assert hand(game).ladder[2].damage == 2


def test_a_veto_strikes_the_raise_and_returns_the_turn():
    game = dealt().act("Ada", See()).act("Bo", Raise(stakes="only Ada dies")).act("Cy", See())
    game.refuses("ann", Veto(), "Only the GM")
    game.do("gm", Veto())
    assert (game.up(), hand(game).level, [player.level for player in hand(game).participants]) == (["Bo"], 0, [0, 0, 0])
    assert len(hand(game.act("Bo", See()).act("Cy", See())).table) == 2


def test_each_of_two_vetoes_in_one_round_returns_its_raisers_turn():
    game = dealt().act("Ada", See()).act("Bo", Raise(stakes="hurt")).act("Cy", Raise(stakes="maimed"))
    assert game.do("gm", Veto()).up() == ["Cy"]
    assert game.do("gm", Veto()).up() == ["Bo"]
    assert len(hand(game.act("Bo", See()).act("Cy", See())).table) == 2


def test_a_veto_after_the_next_card_only_lowers_the_stakes():
    game = dealt("Ada 1, Bo 1").act("Ada", Raise(stakes="hurt")).act("Bo", See()).act("Ada", See()).do("gm", Veto())
    assert (game.up(), hand(game).level, len(hand(game).table)) == (["Bo"], 0, 2)


def test_a_veto_after_the_next_card_does_not_hand_the_raiser_the_turn():
    game = dealt("Ada 1, Bo 1").act("Ada", See()).act("Bo", Raise(stakes="hurt")).act("Ada", See())
    assert game.do("gm", Veto()).up() == ["Ada"]


def test_a_vetoed_raiser_has_not_accepted_the_raise_before_their_own():
    game = dealt().act("Ada", Raise(stakes="hurt")).act("Bo", Raise(stakes="killed")).do("gm", Veto())
    assert game.act("Bo", Fold()).told(events.Folded)[0].loss.stakes == "backs down"


def test_after_a_call_a_veto_leaves_an_answer_only_to_those_below_the_raise_that_remains():
    game = dealt_for_a_quick_call("Ada 1, Bo 1, Cy 1, Di 1").act("Ada", Raise(stakes="hurt"))
    game.act("Bo", Raise(stakes="killed")).act("Cy", Call())
    assert game.do("gm", Veto()).up() == ["Di"]
    assert game.act("Di", See()).told(events.Showdown)


def test_whoever_folded_at_a_vetoed_level_loses_the_stakes_below_it():
    game = (
        dealt().act("Ada", Raise(stakes="hurt")).act("Bo", See()).act("Cy", See()).act("Ada", Fold()).do("gm", Veto())
    )
    assert [(told.loss.name, told.loss.stakes) for told in game.told(events.FoldRevised)] == [("Ada", "backs down")]


def test_the_gm_rewords_stakes_and_their_damage_stays():
    game = dealt().act("Ada", Raise(stakes="Cy dies", damage=3)).do("gm", Reword(stakes="who dies?"))
    assert (hand(game).ladder[1].text, hand(game).ladder[1].damage) == ("who dies?", 3)


def test_the_gm_rewords_a_lower_level_with_new_damage_and_the_raise_above_it_still_waits():
    game = dealt("Ada 1, Bo 1", "", "raises_wait").act("Ada", Raise(stakes="hurt", damage=3))
    game.do("gm", Reword(level=0, stakes="flees", damage=1))
    assert [(stakes.text, stakes.damage) for stakes in hand(game).ladder] == [("flees", 1), ("hurt", 3)]
    assert game.up() == ["GM"]


def test_the_ladder_holds_twenty_levels():
    game = dealt()
    for level in range(19):
        game.act(game.up()[0], Raise(stakes=f"level {level}"))
    game.refuses(game.up()[0], Raise(stakes="more"), "20 levels")


def test_several_hands_run_at_once():
    game = dealt("Ada, Cy")
    game.do("gm", Start(stakes="other", players="Bo, Di")).do("bob", See())
    assert game.up() == ["Ada", "Di"]
    game.do("ann", See()).refuses("gm", See(), "Cy or Di")


def test_an_absent_player_checks_or_folds_and_never_sees_a_raise():
    game = dealt().do("gm", Skip())
    assert game.told(events.Saw) == [events.Saw("Ada", None)]
    game.act("Bo", Raise(stakes="hurt")).act("Cy", See()).do("gm", Skip())
    assert game.told(events.Folded)[0].loss.stakes == "backs down"


def test_removing_whoever_is_up_passes_the_turn_and_shows_nothing():
    game = dealt(cards="2C AS").do("gm", Withdraw(actor=table().id("Ada")))
    assert game.up() == ["Bo"]
    assert "A♠" not in str(game.said)


def test_a_start_with_no_names_gathers_players_until_the_gm_deals():
    game = table().do("gm", Start(stakes="x")).do("ann", Join(name="Ada"))
    game.refuses("gm", Deal(), "needs two")
    game.refuses("ann", Join(name="Bo"), "played by bob")
    game.do("cat", Join(name="Newcomer")).do("gm", Deal())
    assert ratings(game) == [5, 0]


def ratings(game):
    return [each.rating for each in hand(game).participants]


def claiming():
    """Ada's best trait is 5, and Bo has none."""
    game = table().do("gm", Start(stakes="x")).do("gm", Join(name="Cy", rating="9"))
    return game.do("ann", Join(name="Ada", rating="5")).do("bob", Join(name="Bo", rating="4"))


def test_a_rating_that_a_player_types_above_their_best_trait_waits_for_the_gm():
    game = claiming()
    assert ratings(game) == [9, 5, 0]
    allow = RuleOnRating(character=game.id("Bo"), rating=4)
    game.refuses("bob", allow, "Only the GM")
    game.refuses("gm", allow.but(rating=3), "no longer waiting")
    offers = game.refuses("gm", Deal(), "waits for you: Bo 4").offers
    assert [label for label, _ in offers] == ["Allow Bo 4", "Deal by the sheets"]
    game.do("gm", allow).do("gm", Deal())
    assert (ratings(game), hand(game).participants[2].exchanges) == ([9, 5, 4], 4)


@pytest.mark.parametrize("move", [Deal(by_the_sheets=True), Skip()])
def test_a_rating_that_the_gm_has_not_allowed_is_never_dealt(move):
    game = claiming().do("gm", move)
    assert (ratings(game), hand(game).has_begun) == ([9, 5, 0], True)


@pytest.mark.parametrize("lower", [{"stakes": "killed", "damage": 1}, {"stakes": "killed for 1 card"}])
def test_a_raise_or_an_escalation_never_lowers_the_damage(lower):
    dealt().act("Ada", Raise(stakes="hurt", damage=2)).refuses("Bo", Raise(**lower), "cannot lower")
    drawing(damage=2).refuses("Ada", Escalate(**lower), "cannot lower")


@pytest.mark.parametrize(
    ("ruling", "up", "level"),
    [(AllowRaise(), "Bo", 1), (Skip(), "Bo", 1), (Reword(stakes="who dies?"), "Bo", 1), (Veto(), "Ada", 0)],
)
def test_a_setting_makes_each_raise_wait_for_the_gm(ruling, up, level):
    game = dealt("Ada 1, Bo 1", "", "raises_wait").act("Ada", Raise(stakes="Bo dies"))
    assert game.up() == ["GM"]
    game.refuses("Bo", Fold(), "yet to allow")
    game.refuses("ann", AllowRaise(), "Only the GM")
    assert (game.do("gm", ruling).up(), hand(game).level) == ([up], level)


def test_an_escalation_waits_too_but_not_a_raise_that_the_gm_makes():
    assert dealt("Cy 1, Bo 1", "", "raises_wait").act("Cy", Raise(stakes="hurt")).up() == ["Bo"]
    game = drawing()
    game.set("raises_wait")
    game.act("Ada", Escalate(stakes="is caught")).refuses("Ada", Stand(), "yet to allow")
    assert game.do("gm", Grant()).up() == ["Ada"]


def test_the_ledger_records_each_loser_with_their_stakes_and_damage():
    game = dealt_for_a_quick_call(cards="2C AS KS QS 3D").act("Ada", Raise(stakes="hurt", damage=1))
    game.act("Bo", Fold()).act("Cy", Call())
    assert [entry.text for entry in game.world().all(LedgerEntry)] == [
        "Bo lost “backs down” by folding",
        "Cy lost “hurt” to Ada, and drew 3♦ for damage",
    ]


def test_the_ledger_records_a_stand_off_and_a_win_against_the_difficulty():
    tied = dealt_for_a_quick_call("Ada 1, Bo 1", "2C AS AH").act("Ada", Call())
    won = drawing("AS AH 9D 5C 3S KS QD 9C 5S 3H", difficulty=0).act("Ada", Escalate(stakes="is caught"))
    entries = [entry for game in (tied, won.act("Ada", Stand())) for entry in game.world().all(LedgerEntry)]
    assert [(entry.text, len(entry.about)) for entry in entries] == [
        ("Ada and Bo tied over “backs down”", 2),
        ("Ada beat the Difficulty, with “is caught” at stake", 1),
    ]


def test_a_bonus_on_the_trait_that_is_used_adds_to_the_rating():
    game = table()
    game.do("gm", Edit(character=game.id("Ada"), stats='bonus "Fine blade" +2 on expert fencer'))
    assert ratings(game.fork().do("gm", Start(stakes="x", players="Ada liar, Cy"))) == [2, 0]
    assert ratings(game.do("gm", Start(stakes="x", players="Ada, Cy"))) == [7, 0]
    assert "includes A sheet bonus +2" in game.said["table"]


def test_a_player_who_joins_has_their_bonus_without_asking_the_gm():
    game = table()
    game.do("gm", Edit(character=game.id("Ada"), stats='bonus "Fine blade" +2 on expert fencer'))
    assert ratings(game.do("gm", Start(stakes="x")).do("ann", Join(name="Ada"))) == [7]


def test_an_unknown_name_with_a_rating_is_a_passing_npc():
    assert ratings(dealt("Ada, Bandit 2")) == [5, 2]


def test_a_slip_for_an_existing_trait_is_questioned():
    game = table()
    game.refuses("ann", Edit(character=game.id("Ada"), stats="expert fencr 6"), "did you mean expert fencer")


def no_card_is_lost_or_doubled(game):
    for wager in (*game.world().all(Hand), *game.world().all(Draw)):
        out = wager.in_play() + wager.discards
        assert len(set(out)) == len(out)
        assert len(out) + len(DECK.without(out)) == 52
        if isinstance(wager, Draw) or wager.river_is_out:
            full = [5 if isinstance(wager, Draw) else wager.full_size(player.rating) for player in wager.still_in]
            assert [len(player.cards) for player in wager.still_in] == full


@pytest.mark.parametrize("seed", range(40))
def test_random_games_end_and_never_lose_or_double_a_card(seed):
    game = table(seed=seed)
    for setting in ("call_deals_rest", "two_card_hands", "raises_wait"):
        game.set(setting, str(game.random.random() < 0.4))
    players = ", ".join(f"{name} {game.random.choice([0, 1, 4, 9])}" for name in ("Ada", "Cy", "Di", "Ed", "Flo"))
    game.do("gm", Start(stakes="x", players=players))
    game.do("gm", StartDraw(stakes="y", player="Bo 10", gm_draws=seed % 2 == 0))
    if seed % 3:
        while game.world().all(Hand) and not game.world().all(Hand)[0].river_is_out:
            game.act(game.up()[0], See())
    assert play_at_random(game, no_card_is_lost_or_doubled)


def test_the_ready_made_npcs_range_from_a_rating_of_3_to_6():
    assert [max(npc.finished().traits.values()) for npc in ready_made("warring")] == [3, 4, 4, 5, 6]


def test_a_move_of_the_other_game_is_refused_with_the_ones_that_fit():
    drawing().refuses("ann", Raise(stakes="hurt"), "draw has no betting")
    dealt().refuses("ann", Escalate(stakes="hurt"), "/holdem raise")
    drawing().refuses("bob", See(), "No game of Sengoku Hold.em is running")


def test_several_losers_share_one_line_and_each_has_their_own_damage():
    game = dealt_for_a_quick_call(cards="2C AS KS QS 3D 4D").act("Ada", Raise(stakes="hurt", damage=1)).act("Bo", See())
    said = game.act("Cy", Call()).said["table"]
    assert "Bo and Cy lose: “hurt”\nDamage to Bo: 3♦\nDamage to Cy: 4♦" in said


def test_a_name_with_brackets_or_a_colon_can_be_given_a_rating():
    game = table()
    game.create("gm", "warring", "Guard (north): Jo")
    assert hand(game.do("gm", Start(stakes="x", players="Guard (north): Jo 4, Cy"))).participants[0].rating == 4


@pytest.mark.parametrize("game", [dealt, drawing])
def test_a_conflict_stored_with_players_opens_with_participants(game):
    conflict = hand(game())
    stored = "[1," + conflict.dump().removeprefix("[2,").replace('"participants"', '"players"')
    assert type(conflict).load(stored) == conflict


def test_an_npcs_exchanges_in_two_hands_are_each_told_in_their_own():
    game = table()
    for _ in range(2):
        game.chance.cards = ["KS", "2H", "QD", "9C", "4D"]
        game.do("gm", Start(stakes="backs down", players="Cy 1, Ada 1"))
        game.act("Cy", Call(conflict=game.world().ids(Hand)[-1]))
    game.do("gm", SetAuto())
    told = [(to.conflict, event.count) for to, event in game.events if isinstance(event, events.Exchanged)]
    assert told == [(id_, 1) for id_ in game.world().ids(Hand)]
