"""A GM who practises is a player, and sees what a player would."""

import pytest

from tests.cogs.debate.openings import BEGUN
from tests.cogs.repartee.openings import START, dealt
from tests.secrecy import Typing, assert_indistinguishable
from tests.tables import SEATED, refusal

PROBES = ["gm> /hand", "gm> /gm panel", "gm> /table recap view:gm", Typing("gm", "/gm set", "number")]


def practising(game, stats="", rival=""):
    return f"""gm> /table open gm_channel:#screen
        gm> /character create game:{game} name:Oharu {f'stats:"{stats}"' * bool(stats)}
        gm> /character create game:{game} name:Kuroda {f'stats:"{rival or stats}"' * bool(stats)}
        gm> /gm practise character:Oharu
    """


def hand(card):
    return (
        practising("warring", "sword 3")
        + f'! cards 2S, KH, {card}\ngm> /holdem start stakes:who? players:"Oharu, Kuroda"\n'
    )


def tarot(card):
    return practising("versailles") + f"! cards {card}, 2 coins, 3 coins, 4 coins, 5 coins\ngm> /repartee deal\n"


def debate(rival):
    return (
        practising("l5r", "courtier 3", rival)
        + """gm> /debate start topic:Who?
        gm> /debate faction name:Crane intent:Ours members:Oharu
        gm> /debate faction name:Lion intent:Theirs members:Kuroda
        gm> /debate begin
    """
    )


@pytest.mark.parametrize(
    ("scene", "secret"),
    [(hand("8C"), "8♣"), (tarot("the moon"), "The Moon"), (debate("courtier 3, oratory 9"), "Kuroda makes a speech")],
)
async def test_the_rivals_secrets_are_hidden_until_they_ask_to_be_the_gm_again(stage, scene, secret):
    await stage.play(f"{scene}gm> /hand\ngm> /gm panel\ngm> /help\n?! gm: {secret}")
    await stage.play(f"gm> /gm practise\ngm> /hand\n? gm: {secret}")


async def test_no_probe_tells_the_rivals_card():
    ending = "gm> /gm end\n"
    second_gm = "gm> /table gm user:cat\ncat> [Accept]\n"
    scenes = [hand(card).replace("! cards", f"{second_gm}! cards") + ending for card in ("8C", "9D")]
    await assert_indistinguishable(*scenes, to=["gm"], probes=PROBES)


async def test_acting_for_the_rival_asks_to_end_the_practice_first(stage):
    await stage.play(hand("8C"))
    assert "practising" in await refusal(stage, "gm> /holdem exchange cards:2H as:Kuroda")
    assert await stage.complete("gm", "/holdem exchange", "cards", as_="Kuroda") == []
    await stage.play("?! gm: 8♣\ngm> [Be the GM again]\n? gm: Kuroda 8♣")


async def test_a_slip_in_a_rating_does_not_list_an_npcs_traits(stage):
    await stage.play(practising("warring", "sword 3", "poisoner 4"))
    assert "poisoner" not in await refusal(stage, 'gm> /holdem start stakes:who? players:"Oharu, Kuroda tea"')


async def test_the_form_that_marks_beliefs_waits_until_practice_is_over(stage):
    await stage.play("""gm> /table open gm_channel:#screen
        ann> /character create game:versailles name:Anne
        gm> /character create game:versailles name:Oharu
        gm> /character create game:versailles name:Kuroda stats:"belief The King must die 3"
        ! cards 2 cups, 3 cups, 4 cups, 5 cups, 6 cups, 2 wands, 3 wands, 4 wands, 5 wands, 6 wands
        gm> /repartee deal
        ann> /repartee start topic:Wigs card:"6 wands" with:Kuroda
        gm> /repartee end
        gm> /gm practise character:Oharu
    """)
    assert "you are practising" in await refusal(stage, "gm@screen> [Mark Beliefs]")


async def test_a_secret_npc_is_not_named_to_the_table_without_asking(stage):
    await stage.play(f"""{SEATED}gm@screen> /gm who character:Cy show:secret
        gm@screen> /gm practise character:Cy
        ?! table: Cy
        gm@screen> [Play them anyway]
        ? table: Cy is now played by gm""")


async def test_a_gm_can_practise_again_with_the_character_that_they_kept(stage):
    await stage.play(f"""{practising("warring")}gm> /gm practise
        gm> /gm practise character:Oharu
        ? gm: You play Oharu
        gm> /character show name:Kuroda
        ? gm: you are practising""")


async def test_the_form_that_corrects_an_npcs_belief_waits_until_practice_is_over(stage):
    await stage.play(f"""{dealt()}{START}
        gm@screen> /repartee play card:"9 swords" new_side:Devout aloud:true
        gm@screen> /character create game:versailles name:Pupil
        gm> /hand
        gm> [Beliefs]
        gm@screen> /gm practise character:Pupil
        gm> [Correct a Belief in play = Orsay]
        ? gm: you are practising
    """)


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("gm> /strife pass\ngm> [Play for the NPCs]", "Kuroda incites Oharu"),
        ('gm> /strife technique technique:"Yoritomo Courtier 4" target:Kuroda', "Oharu Yoritomo Courtier 4"),
    ],
    ids=["its own roll", "a roll against it"],
)
async def test_an_npc_keeps_its_own_dice_while_no_gm_may_see_them(stage, line, result):
    oharu = "intimidation 3, school yoritomo courtier 4, keep highest"
    await stage.play(f"""{practising("l5r", oharu, "courtier 7, etiquette 3, strife 3, keep ask")}gm> /gm auto mode:off
        gm> /strife start sides:"Oharu vs Kuroda"
        ! dice 9, 8, 7, 6, 5, 4, 3
        {line}
        ? table: {result}""")


DICE = "iaijutsu 3, courtier 3, investigation 3, strife 3, keep ask"
WITH_ADA = f"""gm> /table open gm_channel:#screen
    ann> /character create game:l5r name:Ada stats:"{DICE}"
    gm> /character create game:l5r name:Oharu stats:"{DICE}"
    gm> /character create game:l5r name:Kuroda stats:"{DICE}"
    ! dice 9, 8, 7, 6, 5, 4, 3
"""
PRACTISE = "gm> /gm practise character:Oharu\n"
SCENE = 'gm> /strife start sides:"Ada, Oharu vs Kuroda"\n'


async def test_an_npc_that_waits_for_the_gm_does_not_seal_its_own_roll_in_a_duel(stage):
    await stage.play(f"""{WITH_ADA}{PRACTISE}gm> /duel start duellists:"Ada vs Kuroda"
        ? table: Ada and Kuroda to assess
        ann> /duel roll
        gm> [Play for the NPCs]
        ann@dm> [Highest]
        ? table: Ada and Kuroda to focus""")


@pytest.mark.parametrize(
    "lines",
    [
        f"{PRACTISE}ann> /strife incite target:Kuroda\ngm> /gm skip character:Ada",
        f"{PRACTISE}ann> /strife incite target:Kuroda\ngm> /gm next",
        f"gm@screen> /strife incite target:Ada as:Kuroda\n{PRACTISE}gm> /gm undo\ngm@dm> [Play for the NPCs]",
    ],
    ids=["a skip", "a round cut short", "an NPC's choice"],
)
async def test_moving_on_for_another_character_does_not_show_their_dice(stage, lines):
    await stage.play(f"{WITH_ADA}{SCENE}{lines}\n? table: incites\n?! gm: dropped")


CO_GM = "gm> /table gm user:cat\ncat> [Accept]\n"


@pytest.mark.parametrize(
    ("before", "change", "told"),
    [
        (PRACTISE, CO_GM, "dm:cat: Does he love her"),
        (PRACTISE, "gm> /gm practise\n", "screen: Does he love her"),
        (CO_GM, PRACTISE, "dm:cat: Does he love her"),
        (CO_GM + PRACTISE, "gm> /table gm user:cat remove:true\n", "dm:gm: The GM to answer a Gauge"),
    ],
    ids=["a GM is added", "practice ends", "practice begins", "a GM is removed"],
)
async def test_an_open_ruling_is_asked_again_when_the_gms_change(stage, before, change, told):
    await stage.play(f"""{WITH_ADA}{before}{SCENE}! dice 9
        ann> /strife gauge target:Kuroda question:"Does he love her?"
        {change}? {told}""")


async def test_a_gm_who_is_practising_is_not_shown_an_npcs_beliefs(stage):
    await stage.play(practising("versailles", "belief Kings lie 3") + "gm> /repartee belief as:Oharu\n? gm: Kings lie")
    await stage.play("gm> /repartee belief as:Kuroda\n? gm: you are practising")


@pytest.mark.parametrize(("co_gm", "check"), [("", "?"), (CO_GM, "?!")], ids=["the only GM", "beside another"])
async def test_a_gauges_question_is_put_to_a_gm_who_is_practising_only_if_nobody_else_can_answer(stage, co_gm, check):
    await stage.play(f'{WITH_ADA}{co_gm}{PRACTISE}{SCENE}! dice 9\nann> /strife gauge target:Kuroda question:"Loyal?"')
    for command in ("/hand", "/catchup", "/gm panel"):
        await stage.play(f"gm> {command}\n{check} only:gm: answer a Gauge{' Kuroda Loyal' * (not co_gm)}")


@pytest.mark.parametrize("option", ["TN for Lion", "Position of Lion"])
async def test_a_form_from_before_practice_does_not_show_a_factions_numbers(stage, option):
    await stage.play(f"""{BEGUN}gm@screen> /debate declare action:outmaneuver as:Bun
        gm@screen> /character create game:l5r name:Oharu
        {PRACTISE}gm@screen> [Adjust a TN = {option}]
        ? gm: you are practising""")
