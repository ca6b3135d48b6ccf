from pathlib import Path

import pytest

import bot.rehearsal
from tests.secrecy import Typing, assert_indistinguishable
from tests.tables import DEALT, SEATED, START, last, refusal, text

SCENE = (Path(bot.rehearsal.__file__).parent / "scenes/holdem.scene").read_text()
TO_THE_RIVER = "ann> [See]\nbob> [See]\ngm> [See]\n" * 2


async def test_the_bundled_scene_plays_with_closed_dms_and_hands_come_by_command(stage):
    await stage.play("! dm-closed ann\n" + SCENE.replace("? dm:ann:", "ann> /hand\n? ann:"))
    assert not stage.shown_in("dm:ann")
    assert text(stage.shown, "screen").count("does not take DMs") == 1
    assert text(stage.shown, "only:ann").count("I cannot DM you") == 1


async def test_a_hand_is_gathered_and_played_by_buttons_alone(stage):
    await stage.play(f"""{SEATED}
        gm> /holdem start stakes:"who backs down?"
        ann> [Join]
        ann> {{rating:"1"}}
        cat> [Join]
        cat> {{name:"Kit" rating:"1"}}
        ? table: Kit asks for Rating 1
        cat> [Allow Kit 1]
        ? cat: Only the GM
        gm> [Allow Kit 1]
        ann> [Deal]
        ? ann: Only the GM
        ! cards 2C, AS, KH, 7D, 9S, AH
        gm> [Deal]
        ? dm:cat: K♥
        ann> [Raise]
        ann> {{stakes:"who dies?" damage:"x"}}
        ? ann: damage must be a whole number
        ann> [Raise]
        ! restart
        ann> {{stakes:"only Kit dies" damage:"2"}}
        gm> [My hand]
        gm> [Veto]
        ? table: Ada to bet
        ann> [See]
        cat> [See]
        ann> [See]
        cat> [See]
        ann> [See]
        cat@dm> [My hand]
        cat@dm> [Exchange = K♥]
        cat@dm> [See]
        ? table: stand-off
    """)


async def test_a_draw_is_played_by_buttons_and_by_commands(stage):
    await stage.play(f"""{SEATED}
        ! cards AS, KH, 9D, 5C, 3S, 8S, 8H, 2D, 4C, 6D, AH, 7C
        gm@screen> /holdem draw stakes:"is seen" player:"Ada 0" difficulty:1
        ? screen: 8♠ 8♥
        gm@screen> [Take the draws]
        ann> /holdem escalate stakes:"is caught"
        ann> [Grant a draw]
        ? ann: Only the GM
        gm> [Grant a draw]
        gm> /holdem grant
        ? table: Ada 3 draws
        ann> [Exchange]
        ann> {{cards:"3♠"}}
        ann> /holdem stand
        gm@screen> [Exchange = 2♦]
        gm> /holdem stand
        ? table: Ada wins
    """)


async def test_bad_input_gets_a_private_sentence_and_changes_nothing(stage):
    await stage.play(DEALT)
    for line, sentence in [
        ("bob> /holdem see", "It is Ada's turn"),
        ("bob> [See]", "It is Ada's turn"),
        ("gm> [Fold]", "It is Ada's turn"),
        ("bob> /holdem see as:Ada", "Ada is played by ann"),
        ("ann> /holdem see as:Cy", "Cy is played by the GM"),
        ("ann> /holdem see as:Adda", "Did you mean Ada"),
        ("cat> [See]", "not seated"),
        ("ann> /holdem end", "Only the GM"),
        ("ann> /gm undo", "Only the GM"),
        ("ann> /holdem exchange cards:zz", "not a card"),
        (f'ann> /holdem raise stakes:"{"x" * 201}"', "at most 200"),
        ("ann> /holdem escalate stakes:x", "/holdem raise"),
        ("gm> /holdem reword stakes:x level:-1", "from level 0"),
    ]:
        assert sentence in await refusal(stage, line), line
    await stage.play("ann> [See]\n? table: Ada stays in")


async def test_a_gm_who_acts_for_a_player_sees_their_hand_and_the_player_is_told_once(stage):
    await stage.play(f"{DEALT}gm> [See]\n?! gm: A♠\ngm> [Act for Ada]\n? gm: A♠\n? dm:ann: acting for Ada\ngm> [See]")
    assert text(stage.shown, "dm:ann").count("acting for") == 1


async def test_even_a_refusal_that_shows_the_gm_a_card_tells_the_player(stage):
    await stage.play(f"{DEALT}{TO_THE_RIVER}gm> /holdem exchange cards:2C as:Ada\n? gm: A♠\n? dm:ann: acting for Ada")


async def test_autocomplete_offers_only_ones_own_cards(stage):
    await stage.play(DEALT)
    assert await stage.complete("ann", "/holdem exchange", "cards", "") == [("A♠", "A♠")]
    for user in ("gm", "bob", "cat"):
        assert await stage.complete(user, "/holdem exchange", "cards", "", as_="Ada") == []


async def test_a_post_becomes_the_narration_of_a_fold(stage):
    await stage.play(f'{DEALT}ann> >> Use as my speech: "I tip my hat."\nann> /holdem fold\n? table: I tip my hat')


def with_cards(ada, cy, ending):
    return f"{SEATED}! cards 2C, {ada}, KH, {cy}, 7D, 8S, 9H\n{START}{TO_THE_RIVER}{ending}"


def looking(*users):
    return "".join(f"{user}> /hand\n{user}> /holdem status\n" for user in users)


def typing(*users):
    return [Typing(user, "/holdem exchange", "cards") for user in users]


@pytest.mark.parametrize(
    "ending",
    [
        "gm> /gm undo\ngm> /gm redo\nann> /holdem fold\n{look}bob> /holdem call",
        "{look}ann> [See]\n{look}bob> /holdem fold\ngm> /holdem fold",
    ],
    ids=["folding", "uncontested"],
)
async def test_a_players_hidden_card_shows_to_nobody_else_even_when_they_fold_or_win_uncontested(ending):
    scenes = (with_cards(card, "QD", ending.format(look=looking("bob", "gm"))) for card in ("AS", "2D"))
    await assert_indistinguishable(*scenes, to=["bob", "gm", "table"], probes=typing("bob", "gm"))


async def test_an_npcs_hidden_card_shows_to_no_player():
    scenes = (with_cards("AS", card, f"gm> /gm undo\n{looking('ann')}gm> /gm redo") for card in ("QD", "2D"))
    await assert_indistinguishable(*scenes, to=["ann", "bob"], probes=typing("ann"))


async def test_the_board_is_headed_by_the_highest_stakes_and_explains_a_raise_only_the_first_time(stage):
    await stage.play(f'{DEALT}ann> /holdem raise stakes:"who bleeds?"')
    assert "### 🤠 who bleeds?" in last(stage, "table").text
    assert "accepts the new stakes" in last(stage, "table").text
    await stage.play('bob> [See]\ngm> /holdem raise stakes:"who dies?"\n? table: Folding loses only who bleeds')
    assert "accepts the new stakes" not in last(stage, "table").text


async def test_the_first_button_is_the_main_move_and_no_panel_has_over_seven_controls(stage):
    await stage.play(DEALT)
    assert last(stage, "table").labels[0] == "See (stay in)"
    await stage.play(TO_THE_RIVER)
    assert last(stage, "table").labels[0] == "Exchange (2 left)"
    await stage.play("ann> /holdem raise stakes:worse\nbob> /hand\nbob> [See]")
    assert max(len(shown.controls) for shown in stage.shown) == 7


async def test_a_raise_that_waits_is_allowed_from_the_board(stage):
    await stage.play(f"""{DEALT}gm> /table settings name:raises_wait value:on
        ann> /holdem raise stakes:"who dies?"
        ? table: The GM to allow or veto
        bob> [Allow the raise]
        ? bob: Only the GM
        gm> [Allow the raise]
        ? table: Bo to bet
    """)


async def test_the_gms_panel_shows_the_ladder_and_who_stands_where(stage):
    await stage.play(f"""{DEALT}
        ann> /holdem raise stakes:"who bleeds?" damage:2
        bob> /holdem raise stakes:"who dies?"
        ? screen: Level 0 who backs down Cy
        ? screen: Level 1 who bleeds 2 damage cards Ada
        ? screen: Level 2 who dies Bo
    """)


async def test_a_gm_seats_several_npcs_at_once_and_gets_their_hands_as_one_short_list(stage):
    await stage.play(f"""{SEATED}
        gm@screen> /character create game:warring name:Di stats:"sly 4"
        gm@screen> /holdem start stakes:"who backs down?"
        ann> [Join]
        ann> {{}}
        gm> [Join]
        gm> {{names:"Cy, Di"}}
        ? table: Cy 1 and Di 4 sit in
        gm> [Deal]
    """)
    hands = last(stage, "screen")
    assert (hands.text.count("holds"), list(hands.controls), hands.files) == (2, [], {})


async def test_only_whoever_is_up_is_pinged_and_not_if_they_have_just_acted(stage):
    await stage.play(f"{DEALT}! wait 3m\nann> [See]")
    assert list(last(stage, "table").pings) == ["bob"]
    await stage.play("bob> [See]\ngm> [See]")
    assert not last(stage, "table").pings


async def test_with_closed_dms_hand_shows_the_current_cards_and_the_news_but_no_earlier_hand(stage):
    await stage.play(f"! dm-closed ann\n{DEALT}gm> /holdem see as:Ada\nbob> [See]\ngm> [See]")
    shown = text(await stage.play("ann> /hand"))
    assert shown.count("holds") == 1
    assert "is acting for" in shown


async def test_an_order_to_check_stops_for_a_raise_and_for_the_exchanges(stage):
    await stage.play(f"""{DEALT}bob> /orders
        bob> [Give = Check unless raised: Until I can exchange]
        ann> /holdem see
        ? table: Bo stays in
        gm> /holdem raise stakes:worse
        ann> /holdem see
        ? table: Bo to bet
        bob> /holdem see
        ann> /holdem see
        ? table: Bo stays in
        gm> /holdem see
        ann> /holdem see
        ? table: Bo to bet
    """)


async def test_one_tap_plays_a_run_of_npcs_up_to_the_next_player(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        ann> /character create game:warring name:Ada stats:"liar 3"
        gm@screen> /holdem start stakes:who? players:"Thief 2, Monk 3, Cook 2, Ada, Drover 2, Ronin 3"
        ? table: Thief, Cook and Drover 1 card, 1 to come
        ? gm: Thief's turn
        gm@screen> [Play the NPCs]
        ? table: Cook stays in
        ? table: Ada to bet
        ?! table: Drover stays in
    """)


async def test_rewording_takes_a_new_number_of_damage_cards_from_the_words(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        gm@screen> /holdem start stakes:"who is hurt for 1 card?" players:"Thug 1, Bandit 1"
        gm@screen> /holdem reword stakes:"who is hurt for 3 cards?"
        ? table: each loser draws 3 damage cards
        gm@screen> /holdem reword stakes:"who is cut for 3 cards?" damage:4
        gm@screen> /holdem reword stakes:"who is stabbed for 3 cards?"
        ? table: each loser draws 4 damage cards
        gm@screen> /hand
        gm@screen> [Reword]
        gm@screen> {stakes:"who is stabbed for 2 cards?"}
        ? table: each loser draws 2 damage cards
    """)


async def test_someone_who_is_removed_after_folding_is_not_said_to_lose_nothing(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        gm@screen> /holdem start stakes:"who is hurt?" players:"Thug 1, Bandit 1, Ronin 1"
        gm@screen> /holdem fold
        gm@screen> /gm remove character:Thug
        ? table: Thug, who had folded, is out of the hand
        ?! table: loses nothing
    """)


@pytest.mark.parametrize("step", ["/holdem end", "/gm remove character:Okiku"])
async def test_a_reward_is_kept_by_someone_who_joins_and_is_never_dealt_in(stage, step):
    await stage.play(f"""
        gm> /table open gm_channel:#screen
        ann> /character create game:warring name:Okiku stats:"fencer 3"
        gm@screen> /gm bonus character:Okiku bonus:"+2 cards"
        gm@screen> /holdem start stakes:"who goes?"
        ann> /holdem join name:Okiku
        gm@screen> {step}
        gm@screen> /holdem start stakes:"who stays?" players:"Okiku, Thug 1"
        ? table: Okiku (Rating 5)
        gm@screen> /gm remove character:Okiku
        gm@screen> /holdem start stakes:"who runs?" players:"Okiku, Bandit 1"
        ? table: Okiku (Rating 3)
    """)


FOLDED_AT_A_RAISE = f"""{DEALT}
    ann> /holdem raise stakes:"who bleeds?" damage:2
    bob> /holdem see
    gm> /holdem see
    ! cards 5H, 9C
    ann> /holdem fold
    ! cards JD
"""


async def history(stage):
    return text(await stage.play("gm@screen> /gm ledger character:Ada"))


@pytest.mark.parametrize(
    ("step", "stakes", "damage"),
    [
        ("gm> /holdem veto", "who backs down?", ""),
        ("gm> /gm remove character:Ada\ngm> /holdem veto", "who backs down?", ""),
        ('gm> /holdem reword stakes:"who is cut?"', "who is cut?", "5♥ 9♣"),
        ('gm> /holdem reword stakes:"who is cut?" damage:3', "who is cut?", "5♥ 9♣ J♦"),
        ('gm> /gm set number:"Damage cards at level 1" value:1', "who bleeds?", "5♥"),
    ],
)
async def test_what_a_fold_lost_follows_a_ruling_on_its_stakes(stage, step, stakes, damage):
    await stage.play(f"{FOLDED_AT_A_RAISE}{step}\n? table: Ada, who folded, now loses {stakes}")
    entries = [line for line in (await history(stage)).split("\n") if "by folding" in line]
    assert entries == [f"⚖️ Ada lost “{stakes}” by folding" + f", and drew {damage} for damage" * bool(damage)]
    await stage.play("gm> /gm undo")
    assert (await history(stage)).count("lost “who bleeds?” by folding, and drew 5♥ 9♣ for") == 1


async def test_a_ruling_on_other_stakes_leaves_a_fold_alone(stage):
    await stage.play(f"""{FOLDED_AT_A_RAISE}
        bob> /holdem raise stakes:"who dies?"
        gm> /holdem veto
        gm> /holdem reword stakes:"who runs?" level:0
        ?! table: who folded
    """)


async def test_a_fold_that_was_struck_from_the_ledger_stays_out_of_it(stage):
    await stage.play(f"""{FOLDED_AT_A_RAISE}
        gm@screen> /gm ledger character:Ada
        gm@screen> [Strike out = Ada lost]
        gm@screen> [Strike it]
        gm> /holdem veto
    """)
    assert "by folding" not in await history(stage)


@pytest.mark.parametrize(
    ("steps", "who"),
    [
        ("", "nobody loses"),
        ("ann> /holdem fold", "nobody else loses"),
        ("ann> /holdem fold\ngm> /gm remove character:Ada", "nobody else loses"),
    ],
)
async def test_calling_a_hand_off_speaks_of_other_losers_only_after_a_fold(stage, steps, who):
    assert who in text(await stage.play(f"{DEALT}{steps}\ngm> /holdem end"), "table")


async def test_a_draw_in_another_room_is_not_taken_for_the_game_in_this_one(stage):
    await stage.play(f"""{SEATED}
        ! thread den
        gm@den> /holdem draw stakes:"is seen" player:Ada
        gm> /holdem start stakes:"who backs down?" players:"Bo, Cy"
        ann> /holdem see
        ? ann: You have no character in that conflict
        ann@den> /holdem see
        ? ann: A five-card draw has no betting
    """)


async def test_tied_winners_at_different_levels_are_not_said_to_have_refused_the_raise(stage):
    await stage.play(f"""{SEATED}
        gm> /table settings name:call_deals_rest value:off
        ! cards 2C, AS, AH, 4D
        {START}
        ann> /holdem raise stakes:"who hangs?"
        bob> [Call]
        gm> [See]
        ? table: not every winner accepted who hangs so Cy loses only who backs down
    """)


async def test_the_board_promises_no_exchanges_that_a_call_has_ruled_out(stage):
    await stage.play(f"{DEALT}{TO_THE_RIVER}ann> [Call]")
    assert last(stage, "table").text.count("may exchange") == 2


async def test_the_board_promises_no_cards_when_a_call_shows_the_hands_as_they_stand(stage):
    await stage.play(f"""{SEATED}
        gm> /table settings name:call_deals_rest value:off
        {START}
        ann> /holdem raise stakes:"who hangs?"
        bob> [Call]
    """)
    board = last(stage, "table")
    assert "to come" not in " ".join([board.text, *board.alt_texts])


async def test_no_exchange_is_offered_when_the_whole_deck_is_dealt(stage):
    await stage.play(f"""{SEATED}
        gm> /holdem start stakes:"who backs down?" players:"Ada 10, Bo 10, Cy 9, Bandit 10, Ronin 10"
        ann> [Call]
        ?! table: Exchange left
        ?! ann: Exchange swaps
    """)


async def test_someone_added_after_a_call_is_not_said_to_have_called(stage):
    await stage.play(f"""{DEALT}ann> /holdem raise stakes:"who hangs?"
        bob> [See]
        gm> [See]
        ann> [Call]
        gm> /character create game:warring name:Di
        gm> /gm add character:Di detail:1
        ? table: Di did not accept the raise, so plays for who backs down""")


async def test_the_gm_gets_one_button_for_all_the_hands_that_a_move_changes(stage):
    await stage.play("""gm> /table open gm_channel:#screen
        gm> /holdem start stakes:Tolls players:"Thief 3, Monk 3, Cook 3" """)
    shown = await stage.play("gm> /gm auto mode:play")
    assert max(each.labels.count("My hand") for each in shown if each.to == "screen") == 1


async def test_those_who_share_a_line_have_yet_to_accept_a_raise(stage):
    await stage.play("""gm> /table open
        gm> /holdem start stakes:Tolls players:"Al 1, Bo 1, Cy 1, Di 1, Ed 1, Flo 1, Gus 1"
        gm> /holdem raise stakes:Taxes
        ? table: Bo, Cy and Gus yet to accept the raise""")


async def test_the_form_for_a_raise_says_that_its_words_can_name_the_damage(stage):
    *_, form = await stage.play(f"{DEALT}ann> [Raise]")
    assert "0 to 10. Blank: 0, unless the stakes name a number" in form.parts[-1].notes
