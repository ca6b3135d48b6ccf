import pytest

from tests.cogs.strife.openings import CHOICE, debating, seated, started
from tests.secrecy import Typing, assert_indistinguishable

PROBES = ["bob> /hand", "bob> /strife status", Typing("bob", "/strife expose", "target")]
OTHERS = ["bob", "table"]


async def test_strife_and_being_compromised_are_secret():
    def scene(strife):
        return f"""{started(ada=f"strife {strife}", cy=f"strife {strife // 2}")}! dice 2
            bob> /strife expose target:Ada rider:"calm Cy 1"
            ann> /strife pass stance:void
            gm@screen> /strife incite target:Bo
            bob> /strife calm target:Ada"""

    await assert_indistinguishable(scene(0), scene(8), to=OTHERS, probes=PROBES)


async def test_heat_within_a_level_is_secret():
    def scene(amount):
        return f"""{started()}gm@screen> /strife award character:Cy amount:{amount}
            ! dice 3
            bob> /strife deescalate
            ann> /strife gauge question:heat"""

    await assert_indistinguishable(scene(16), scene(30), to=["ann", *OTHERS], probes=PROBES[:2])


async def test_a_prediction_that_misses_looks_like_a_pass():
    def scene(turn):
        return f"""{started("Ada vs Bo")}ann> /strife {turn}
            bob> /strife pass stance:earth
            bob> /strife pass stance:fire"""

    await assert_indistinguishable(scene("pass"), scene("predict guess:fire"), to=OTHERS, probes=PROBES)


async def test_anxieties_are_secret():
    def scene(stats):
        return f"""{started(ada=stats)}! dice 5
            ann> /strife incite
            ann> /strife trigger name:crowds"""

    probes = [PROBES[0], Typing("bob", "/strife trigger", "name"), "bob> /strife trigger name:crowds as:Ada"]
    anxious = scene("anxiety courtier 3, anxiety crowds 2")
    await assert_indistinguishable(anxious, scene("passion crowds 2"), to=OTHERS, probes=probes)


async def test_what_the_dice_would_cost_is_secret_while_they_wait_and_after():
    def scene(faces):
        return f"""{started()}! dice {faces}
            ann> /strife incite
            bob> /strife pass
            ann> /strife keep dice:highest"""

    await assert_indistinguishable(
        scene("9, 5, 4, 4, 2, 1, 1"), scene("10, 2, 3, 3, 1, 1, 1, 1"), to=OTHERS, probes=PROBES[:2]
    )


async def test_the_table_cannot_tell_whose_choice_a_roll_waits_for():
    def scene(ada, cy):
        return f"{started(ada=ada, cy=cy)}{CHOICE}ann> /strife gauge target:Cy"

    targets_choice = scene("keep highest", "school scorpion instigator 2, void reactions ask")
    probes = [*PROBES[:2], "bob> /table status", "dee> /help"]
    await assert_indistinguishable(scene("", ""), targets_choice, to=[*OTHERS, "dee"], probes=probes)


async def test_a_keep_prompt_gives_no_hint_of_the_tn():
    def scene(stats):
        return f"{started(cy=stats)}! dice 9, 5, 4, 4, 2, 1, 1\nann> /strife incite"

    await assert_indistinguishable(scene("etiquette 1"), scene("etiquette 9"), to=["ann"], probes=["ann> /hand"])


async def test_waiting_for_an_exposed_speaker_does_not_tell_whether_they_are_a_bard():
    def scene(stats):
        return f"{debating(ada=f'strife 12, {stats}')}! dice 9\ngm@screen> /strife expose"

    await assert_indistinguishable(scene(""), scene("school ikoma bard 2"), to=OTHERS, probes=PROBES[:2])


async def test_what_a_duellist_has_sealed_and_the_armor_that_they_face_are_secret():
    def scene(stats, sealed):
        return f"""{seated(ada=f"iaijutsu 3, {stats}")}gm@screen> /duel start duellists:"Ada vs Bo"
            ann> /duel roll {sealed}"""

    hidden = scene("insight 4, armor tn 40", 'raises:2 void:true speech:"Draw."')
    await assert_indistinguishable(scene("", ""), hidden, to=OTHERS, probes=["bob> /hand", "bob> /duel status"])


async def test_neither_a_refusals_buttons_nor_who_is_ahead_nor_a_failures_reason_tell_of_a_rivals_sheet():
    def scene(stats):
        return f"""{started(cy=stats, ada="keep highest")}! dice 1
            bob> /strife expose raises:9
            bob> /strife incite as:Cy raises:9
            bob> /strife calm target:Cy raises:9
            bob> /strife expose
            ! dice 9
            ann> /strife incite
            ? table: Because Cy has been hit harder"""

    frail = "void 2, strife 9, heartless, path severed hand"
    await assert_indistinguishable(scene(frail), scene("void 5, willpower 4"), to=OTHERS, probes=PROBES[:1])


IN_A_DEN = f'{seated()}! thread den: gm, ann, bot\ngm@den> /strife start sides:"Ada vs Cy"\n! dice 6\n'


@pytest.mark.parametrize(
    "command", ["breach character:everyone", "recover how:meditation as:Cy", "recover how:relaxation as:Cy"]
)
async def test_what_the_gm_does_to_a_private_scene_from_the_gm_channel_is_told_in_its_room(stage, command):
    await stage.play(f"{IN_A_DEN}gm@screen> /strife {command}\n? den: Cy\n?! table: Cy")


async def test_so_is_an_invitation_that_its_host_makes_there(stage):
    await stage.play(f"""{IN_A_DEN}gm@screen> /strife recover how:tea guests:Ada as:Cy
        ? den: Cy invites Ada
        gm@screen> /gm skip conflict:tea
        ? den: Cy holds a tea ceremony
        ?! table: Cy""")


async def test_strife_that_the_gms_panel_awards_in_a_private_scene_heats_no_other(stage):
    await stage.play(f"""{started("Ada vs Bo")}! thread den: gm, ann, bot
        gm@den> /strife start sides:"Ada vs Cy"
        gm@screen> [Award Strife]
        gm@screen> {{amount:16}}
        ? den: Shouting Match
        ?! table: Intense""")


@pytest.mark.parametrize("place", ["table", "garden"])
async def test_a_hidden_roll_that_waits_for_its_dice_stays_hidden_in_a_public_thread(stage, place):
    await stage.play(f"""{seated(bo="strife 1")}! thread garden
        {CHOICE}bob@garden> /roll dice:courtier show:me
        ann@garden> /strife keep order:highest
        ann@{place}> /table status
        ?! ann: Bo's Courtier
        bob@garden> /strife keep dice:highest
        ? bob: Bo rolls 18""")


@pytest.mark.parametrize("show", ["gm", "both", "me"])
@pytest.mark.parametrize("dice", [CHOICE, "! dice 6\n"], ids=["a choice", "no choice"])
async def test_whoever_resists_a_hidden_roll_is_not_told_who_made_it(stage, show, dice):
    await stage.play(f"""{seated(ada="strife 1")}gm> /table settings name:stress_dice value:on
        {dice}gm> /roll dice:"investigation vs etiquette" as:Cy target:Ada show:{show}
        ?! ann: Cy
        ? gm: Ada resists""")


async def test_a_hidden_free_raise_in_a_scenes_contest_looks_like_the_defenders_bad_luck():
    def scene(stats, face):
        return f"""{started(ada="school bayushi courtier 1, keep highest", cy=stats)}
            ! dice {", ".join(["4"] * 7 + [str(face)] * 7)}
            ann> /roll dice:"courtier vs courtier" target:Cy"""

    await assert_indistinguishable(scene("brash 9", 7), scene("", 2), to=["ann", *OTHERS])


@pytest.mark.parametrize("opening", [started, seated])
async def test_a_defender_cannot_read_the_attackers_disadvantages_from_their_own_total(stage, opening):
    sheets = {"ada": "bayushi courtier 1, keep highest, strife 1", "cy": "awareness 4, brash 3, greedy 3, strife 1"}
    await stage.play(f"""{opening(**sheets)}
        ! dice 5
        gm> /roll dice:"courtier vs etiquette" target:Ada as:Cy
        ? dm:ann: resistance to Cy 15
        ? table: Cy rolls 10
        ?! table: 25
    """)
