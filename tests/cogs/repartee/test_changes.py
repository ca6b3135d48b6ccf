"""A repartee and its result, when the table changes around them."""

import pytest

from tests.cogs.repartee.openings import START, dealt

FORGET = "ann> /privacy\nann> [Delete]\nann> [Delete for good]\n"


@pytest.mark.parametrize("lines", [FORGET + "gm> /gm next\n", "gm> /gm next\n" + FORGET])
async def test_a_side_whose_words_were_deleted_is_not_proposed_as_a_belief(stage, lines):
    await stage.play(f"""{dealt()}{START}{lines}
        gm@screen> /repartee belief
        ? gm: Orsay 6
        gm@screen> [Apply as proposed]
        ? gm: no Belief changed
    """)


async def test_the_gm_words_a_new_belief_in_place_of_deleted_words(stage):
    await stage.play(f"""{dealt()}{START}{FORGET}
        gm> /gm next
        gm@screen> [Mark Beliefs]
        gm@screen> {{lines:"Orsay 6: new Cardinals cheat\\nBen 6: new"}}
        ? gm: Orsay now believes Cardinals cheat at 6
        ? gm: Ben winning side's words were deleted
    """)


async def test_a_result_that_waits_follows_a_rename(stage):
    await stage.play(f"""{dealt()}{START}
        gm> /gm next
        gm@screen> /character set name:Orsay rename:Duc
        gm@screen> /repartee belief
        ? gm: Duc 6
        gm@screen> [Mark Beliefs]
        gm@screen> {{lines:"Duc 4: opposed 1"}}
        ? gm: Duc's Belief Priests are good was 1, and turns into its opposite at 3
    """)


REWORD = 'ann> /repartee belief belief:"Priests lie" wording:"Priests always lie"\n'


@pytest.mark.parametrize("lines", [REWORD + "gm> /repartee end\n", "gm> /repartee end\n" + REWORD])
async def test_a_belief_that_was_played_is_still_the_one_that_moves_once_reworded(stage, lines):
    await stage.play(f"""{dealt()}
        ann> /repartee start topic:Fraud card:"6 staves" with:Orsay belief:"Priests lie"
        gm> /repartee play card:"king coins" new_side:Devout aloud:true
        {lines}
        gm@screen> [Apply as proposed]
        ? gm: Anne's Belief Priests always lie was 3, and turns into its opposite at 5
    """)


async def test_someone_with_several_characters_rewords_the_belief_of_the_one_who_holds_it(stage):
    await stage.play(f"""{dealt()}
        ann> /character create game:versailles name:Zoe stats:"belief Cats lie 2, belief Dogs lie 2"
        ann> /character set name:Anne stats:"belief Dogs lie 1"
        ann> /repartee belief belief:"Cats lie" wording:"Cats fib"
        ? ann: Zoe's Belief now reads Cats fib
        ann> /repartee belief belief:"Dogs lie" wording:"Dogs fib"
        ? ann: Which do you mean: Anne or Zoe
        ann> [Zoe]
        ? ann: Zoe's Belief now reads Dogs fib
    """)


async def test_a_reward_comes_back_with_the_opening_of_a_repartee_that_is_called_off(stage):
    await stage.play(f"""{dealt()}
        gm> /gm bonus character:Anne bonus:"2 counters" reason:Poise
        ann> /repartee start topic:Fraud card:"6 staves"
        ? table: total of 8
        gm> /repartee end
        {START}
        ? table: total of 8
        gm> /repartee end
        ann> /character show
    """)
    assert "2 counters" not in stage.shown[-1].text


ASKING = f'{dealt()}ann> /repartee start topic:Loan card:"6 staves" with:"Orsay, Ben" favour:Minor speech:"Dear Duke."'


async def test_an_attempt_at_a_favour_goes_ahead_after_its_target_is_renamed(stage):
    await stage.play(f"""{ASKING}
        gm@screen> /character set name:Orsay rename:Duc
        ann> [Go ahead]
        ? table: At stake a Minor Favour from Duc. Difficulty 4
    """)


async def test_an_attempt_at_a_favour_that_is_replaced_hands_back_its_speech(stage):
    await stage.play(f"""{ASKING}
        ann> /repartee start topic:Loan card:"10 staves" with:Orsay favour:Trivial
        ? ann: Dear Duke
    """)


async def test_the_gm_can_correct_a_belief_that_they_had_set_by_number(stage):
    await stage.play(f"""{dealt()}{START}
        gm@screen> /gm set number:"Side 1's Belief" value:5
        gm@screen> /repartee belief belief:"Priests lie"
        ? table: Belief counts +3 for Fraud, which makes its total 9
    """)


async def test_a_shelved_repartee_leaves_its_cast_free_to_start_another(stage):
    await stage.play(f"""{dealt()}{START}
        gm> /gm shelve
        gm@screen> /hand
        ? gm: Deal
        ann> /hand
        ann> [Start a repartee]
        ann> /repartee start topic:Other card:"10 staves" with:Ben
    """)
    assert [value for _, value in await stage.complete("bob", "/repartee play", "side", "")] == ["Other"]


async def test_nobody_is_said_to_be_ahead_when_a_tie_is_interrupted(stage):
    await stage.play(f"""{dealt(gms="6 coins, 2 coins, 8 coins, king coins, the moon")}{START}
        gm> /repartee play card:"6 coins" new_side:Devout aloud:true
        bob> /repartee pass
        ann> /repartee play card:"the tower" aloud:true
        ? table: Anne shared the lead, and has a partial victory
        ? table: Orsay shared the lead, and has a partial victory
    """)


async def test_an_attempt_at_a_favour_names_whoever_was_deleted_before_it_went_ahead(stage):
    await stage.play(f"""{ASKING}
        gm@screen> /character remove name:Orsay
        gm@screen> [Remove]
        ann> [Go ahead]
        ? ann: You named Orsay no longer at the table
    """)


async def test_someone_who_rewords_their_own_belief_is_told_once(stage):
    await stage.play(f"""{dealt()}{REWORD}
        ? only:ann: now reads
        ? screen: now reads
        ?! dm:ann: now reads
    """)


async def test_a_gm_who_also_plays_discards_from_both_hands_in_one_form(stage):
    await stage.play(f"""{dealt()}
        gm> /table gm user:ann
        ann> [Accept]
        ann@dm> /hand
        ann@dm> [Discard]
        ann@dm> {{cards:"2 of Coins, 7 of Chalices"}}
        ? ann: hand 8 of Coins, 9 of Swords
        ? ann: In hand 2 of Swords, 6 of Staves, 10 of Staves
        ann@dm> /repartee discard cards:"2 swords, 3 swords"
        ? ann: 3 of Swords is not in your hand
    """)


async def test_an_amount_that_the_gm_typed_is_not_explained_by_the_cards(stage):
    await stage.play(f"""{dealt()}{START}
        gm> /repartee end
        gm@screen> [Mark Beliefs]
        gm@screen> {{lines:"Anne 2: same 7"}}
        ? gm: Anne 2 as the GM set it
        ?! gm: losing side
    """)


async def test_a_prepared_speech_that_is_cleared_from_the_form_for_a_favour_is_not_said_on_going_ahead(stage):
    await stage.play(f"""{dealt()}ann> >> Use as my speech: "For later."
        ann> [Start a repartee]
        ann> [Opening card = 6 of Staves]
        ann> [Aim = Win a Favour: Trivial]
        ann> [Instigate]
        ann> {{topic:Help, company:Orsay, speech:""}}
        ? ann: For later
        ann> [Go ahead]
        ? table: Anne opens
        ?! table: For later
    """)


async def test_the_form_for_beliefs_reads_a_name_that_looks_like_an_amount(stage):
    await stage.play(f"""{dealt()}{START}
        gm> /gm next
        bob> /character set rename:"Orsay 2: the son"
        gm@screen> /repartee belief
        gm@screen> [Mark Beliefs]
        gm@screen> {{}}
        ? gm: Orsay 2: the son now believes Fraud at 6
        ? gm: Orsay now believes Fraud at 6
        ?! gm: no mark
    """)
