"""Resting takes time, which nobody has in a scene or a duel unless the GM gives it."""

from tests.cogs.strife.openings import seated, started

TENSE = seated(ada="strife 7", bo="strife 7")
INVITED = f'{TENSE}ann> /strife recover how:relaxation guests:"Bo, Cy"\nbob> [Accept]\n'


async def test_a_duellist_can_rest_before_the_duel_but_not_between_its_steps(stage):
    await stage.play(f"""{TENSE}gm> /duel start duellists:"Ada vs Cy" weeks:0
        ann> /strife recover how:relaxation
        ? table: Ada spends a scene at ease
        gm> /duel begin
        ann> /strife recover how:meditation
        ? ann: Ada is fighting a duel""")


async def test_an_invitation_lapses_if_its_host_has_since_entered_a_scene(stage):
    await stage.play(f"""{INVITED}gm> /strife start sides:"Ada vs Cy"
        gm> /gm skip conflict:ease
        ? table: will not take place
        ?! ann: from relaxation""")


async def test_a_guest_who_has_since_entered_a_scene_misses_it(stage):
    await stage.play(f"""{INVITED}gm> /strife start sides:"Bo vs Cy"
        gm> /gm skip conflict:ease
        ? ann: from relaxation
        ?! bob: from relaxation""")


async def test_the_gm_can_still_have_those_in_a_scene_rest(stage):
    await stage.play(f"""{started(ada="strife 7", bo="strife 7")}gm> /strife recover how:relaxation guests:Bo as:Ada
        gm> [Accept]
        gm> [Act for Bo]
        gm> [Accept]
        ? ann: from relaxation
        ? bob: from relaxation""")


async def test_what_a_rest_does_reads_as_one_sentence(stage):
    await stage.play(f"""{seated(ada="meditation 7")}! dice 9
        ann> /strife recover how:meditation aim:both
        ? table: It removes up to 10 Strife and restores up to 1 Void Point""")


async def test_an_invitation_takes_no_detail(stage):
    await stage.play(f"""{TENSE}ann> /strife recover how:relaxation guests:Bo
        gm> /gm add character:Cy detail:Crane
        ? gm: give no detail
        ?! table: invites Cy
        gm> /gm add character:Cy
        ? table: invites Cy""")
