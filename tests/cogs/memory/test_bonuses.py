"""Named bonuses, the GM's rewards and saved rolls, in L5R play."""

import pytest

from tests.secrecy import assert_indistinguishable
from tests.tables import SEATED, refusal, text

# The rules' tables do not have this school.
SEPPUN = (
    r"awareness 3, courtier 3, oratory 3, keeping highest, bonus \"Seppun 1\" +1k0 on courtier or oratory, "
    r"bonus \"Seppun 2\" free raise on social, bonus \"Seppun 3\" +0k1 on awareness switch"
)
COURT = f"""
gm> /table open gm_channel:#screen
ann> /character create game:l5r name:Hana stats:"{SEPPUN}"
gm> /character create game:l5r name:Kenji stats:"awareness 3, courtier 3, keeping highest"
! dice 4
"""
REWARD = 'gm> /gm bonus character:Hana bonus:+2 reason:"A fine poem"\n'


async def is_waiting(stage):
    return "For the next roll" in text(await stage.play("ann> /character show"))


async def test_an_unknown_school_plays_from_named_bonuses_in_a_roll_and_its_odds(stage):
    await stage.play(f"""{COURT}
        ann> /roll dice:"courtier tn 17"
        ? ann: 7k3 12
        ? ann: 1k0 Seppun 1 Free Raise Seppun 2
        ? ann: Success TN 12
        ann> /roll dice:stamina
        ? ann: 2k2 8
        ann> /character show
        ann> [Switch on Seppun 3]
    """)
    from_sheet = text(await stage.play('ann> /odds dice:"courtier tn 35"'))
    typed = text(await stage.play('ann> /odds dice:"7k4 free:1 tn 35"'))
    chances = [[line for line in each.split("\n") if "%" in line][:2] for each in (from_sheet, typed)]
    assert chances[0] == chances[1] != []


@pytest.mark.parametrize(
    "play",
    [
        """gm@screen> /debate start topic:"Whose fields?"
        gm@screen> /debate faction name:Crane intent:Ours members:Hana
        gm@screen> /debate faction name:Lion intent:Theirs members:Kenji
        gm@screen> /debate begin
        gm@screen> /debate declare action:pass
        ann> /debate declare action:speech""",
        """gm> /strife start sides:"Hana vs Kenji"
        ann> /strife incite target:Kenji skill:courtier""",
    ],
    ids=["debate", "strife"],
)
async def test_they_count_in_a_conflict_and_a_reward_is_used_up_until_that_is_undone(stage, play):
    await stage.play(COURT + REWARD)
    shown = text(await stage.play(play))
    for itemised in ("+1k0 (Seppun 1)", "1 Free Raise (Seppun 2)", "+2 (A fine poem)", "k3+2"):
        assert itemised in shown
    assert not await is_waiting(stage)
    await stage.play("gm> /gm undo")
    assert await is_waiting(stage)


async def test_a_reward_is_not_spent_on_odds_on_resisting_or_on_another_skill(stage):
    await stage.play(f"""{COURT}
        gm> /gm bonus character:Hana bonus:"+1k1 on courtier"
        ann> /odds dice:courtier
        ? ann: 8k4
        ann> /roll dice:oratory
        gm> /roll dice:"courtier vs courtier" as:Kenji target:Hana
    """)
    assert await is_waiting(stage)
    await stage.play("ann> /roll dice:courtier\n? ann: 8k4\nann> /roll dice:courtier\n? ann: 7k3")


async def test_a_reroll_keeps_the_reward_that_the_first_roll_used(stage):
    await stage.play(f'{COURT}gm> /character set name:Hana stats:"school yasuki courtier 3, sincerity 3"\n{REWARD}')
    shown = text(await stage.play('ann> /roll dice:"sincerity tn 90"'), "only:ann")
    assert "+2 (A fine poem)" in shown.partition("rerolls it")[2]
    assert not await is_waiting(stage)


async def test_a_saved_roll_is_its_owners_and_can_be_added_to_or_forgotten(stage):
    await stage.play(f"""{COURT}
        ann> /roll dice:"courtier tn 20" save:Flatter
        ?! table: Flatter
        ann> /roll dice:"1d20+7" save:"old friend"
        ! restart
        ! dice 4
        ann> /roll dice:"flatter +1k1"
        ? ann: 8k4 Flatter
        ann@dm> /odds dice:flatter
        ? ann: 7k3
        ann> /roll dice:"old friend # again"
        ? table: 11 again
    """)
    assert "Flatter" in [value for _, value in await stage.complete("ann", "/roll", "dice", "fl")]
    assert "flatter" in await refusal(stage, "gm> /roll dice:flatter as:Kenji")
    assert "words alone" in await refusal(stage, "ann> /roll dice:6k3 save:5k2")
    assert "how many dice to keep" in await refusal(stage, "ann> /roll dice:6k save:half")
    await stage.play("ann> /roll dice:none save:flatter\n? ann: forgotten")
    assert "no skill called" in await refusal(stage, "ann> /roll dice:flatter")


@pytest.mark.parametrize(
    "given",
    [
        "gm@screen> /gm bonus character:Cy",
        "gm> /gm bonus character:Ada public:false",
        "gm@den> /gm bonus character:Ada",
    ],
)
async def test_spending_a_reward_tells_the_table_no_reason_that_it_was_not_told(given):
    def scene(reason):
        return f"""! thread den: gm, ann, bot
            {SEATED}{given} bonus:+1 reason:{reason}
            gm> /holdem start stakes:Who? players:"Ada, Cy"
            ? table: Rating includes"""

    await assert_indistinguishable(scene("Bribed"), scene("Blackmailed"), to=["table"])
