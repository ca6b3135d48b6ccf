import pytest

from tests.cogs.parley.well import started
from tests.secrecy import Typing, assert_indistinguishable

NPCS_PASS = "gm@screen> /parley pass\n" * 2
BOB_PRIES = ["bob> /hand", "bob> /parley status", "bob> /parley hero", Typing("bob", "/parley propose", "argument")]


async def test_points_leanings_and_groups_show_to_no_player():
    def scene(mayor, points):
        return f"""{started(mayor)}
            ann> /parley propose argument:Share
            gm@screen> /parley lean npc:Warlord argument:Share points:{points}
            bob> /parley posture
            gm@screen> /parley group name:{"Town" if points else "Raiders"} members:Warlord
            gm@screen> /parley posture
            gm@screen> /parley refute argument:Share
        """

    probes = [*BOB_PRIES, *(Typing("bob", "/parley lean", option) for option in ("npc", "argument"))]
    await assert_indistinguishable(
        scene("group Town, leans Share 5, leans Flee 3, dc 25, mind afraid", 9),
        scene("", 0),
        to=["ann", "bob", "table"],
        probes=[*probes, Typing("bob", "/parley group", "name")],
    )


async def test_a_keyword_hit_changes_nothing_that_the_speaker_or_anyone_else_is_shown():
    def scene(mayor):
        return f"""{started(mayor)}
            ann> /parley propose argument:Share speech:"Think of the children"
            gm@screen> [Keyword hits]
            gm@screen> [Add or cancel = Add oil]
            ann> [Hero point]
            bob> /parley refute argument:Share speech:"The children pay no taxes"
        """

    await assert_indistinguishable(
        scene("keyword oil +2, keyword children +5, keyword taxes -2"),
        scene("keyword oil -5"),
        to=["ann", "bob", "table"],
        probes=["ann> /hand"],
    )


@pytest.mark.parametrize("quiet", ["hunt trait:persuasion", "defend", "review"])
async def test_a_quiet_action_looks_like_a_pass_even_when_a_posture_bonus_comes_up_later(quiet):
    def scene(action):
        return f"""{started()}
            ann> /parley posture trait:claws
            bob> /parley pass
            {NPCS_PASS}
            ann> /parley {action}
            bob> /parley pass
            {NPCS_PASS}
            ann> /parley propose argument:Share
        """

    await assert_indistinguishable(scene(quiet), scene("pass"), to=["bob", "table"], probes=BOB_PRIES[:1])


async def test_a_doomed_hunt_looks_like_a_pass_through_the_buttons_approval_and_a_veto():
    def scene(action):
        return f"""{started("perception 20")}
            gm@screen> /table settings name:approve_first value:on
            ann> [Other actions = {action}]
            ann> {{speech:"Psst"}}
            gm@screen> [Approve]
            gm@screen> [Veto]
            ann> [Other actions = {action}]
            ann> {{}}
            gm@screen> [Approve]
        """

    await assert_indistinguishable(scene("Hunt"), scene("Pass"), to=["bob", "table"], probes=BOB_PRIES[:3])


async def test_a_bonus_that_a_veto_gives_back_does_not_tell_what_was_vetoed():
    def scene(action):
        return f"""{started()}
            ann> /parley posture
            bob> /parley {action}
            gm@screen> [Veto]
            bob> /parley propose argument:Share
        """

    await assert_indistinguishable(scene("hunt"), scene("pass"), to=["ann", "table"])


async def test_a_hero_point_on_a_quiet_action_is_quiet_too():
    def scene(action):
        return f"{started()}ann> /parley {action}\nann> /parley hero\nbob> /parley pass"

    await assert_indistinguishable(scene("hunt"), scene("review"), to=["bob", "table"])


async def test_a_defend_that_catches_nobody_reads_the_same_whether_or_not_anyone_was_hunting():
    def scene(action):
        return f"""{started("stealth 15")}
            ann> /parley pass
            bob> /parley pass
            gm@screen> /parley {action}
            gm@screen> /parley pass
            ann> /parley defend
            bob> /parley hunt
        """

    await assert_indistinguishable(scene("hunt"), scene("pass"), to=["ann", "bob", "table"], probes=["ann> /hand"])


@pytest.mark.parametrize(("motion", "button"), [("close", "End it"), ("recess", "Take a break")])
async def test_a_vote_is_sealed_from_everyone_else_until_the_last_is_cast(motion, button):
    def scene(choice):
        return f"{started()}ann> /parley {motion}\nbob> [{choice}]\ngm@screen> /parley vote as:Mayor choice:end"

    await assert_indistinguishable(
        scene(button), scene("Go on"), to=["ann", "gm", "table"], probes=["ann> /hand", "gm@screen> /gm panel"]
    )


async def test_a_readied_hero_point_is_as_sealed_as_the_vote():
    def scene(button):
        return f"{started()}ann> /parley close\nbob> [{button}]"

    await assert_indistinguishable(
        scene("Go on, with"), scene("End it"), to=["ann", "gm", "table"], probes=["gm@screen> /gm panel"]
    )


async def test_what_study_and_take_stock_tell_is_the_rollers_alone():
    def scene(mayor):
        return f"""{started(mayor)}
            gm@screen> /parley argument wording:Share
            ann> /parley study target:Mayor trait:claws
            bob> /parley forfeit to:Ada
            ann> /parley stock
        """

    await assert_indistinguishable(
        scene("mind afraid, leans Share 5"), scene("will 9"), to=["bob", "table"], probes=["bob> /hand"]
    )


async def test_a_reward_from_the_gm_does_not_tell_whether_a_quiet_turn_was_rolled():
    def scene(action):
        return f"""{started()}
            gm@screen> /gm bonus character:Ada bonus:+2
            ann> /parley {action}
            bob> /parley forfeit to:Ada
            ann> /parley propose argument:Share
        """

    await assert_indistinguishable(scene("defend"), scene("pass"), to=["bob", "table"])


async def test_kept_leanings_show_to_no_player():
    def scene(last):
        return f"{started()}ann> /parley propose argument:Share\ngm@screen> /parley end\n{last}"

    await assert_indistinguishable(
        scene("gm@screen> [Keep as their leanings]"),
        scene("gm@screen> /parley npc npc:Mayor dc:11"),
        to=["ann", "table"],
        probes=["ann> /character show"],
    )


async def test_a_leaning_of_nothing_is_told_as_its_removal(stage):
    await stage.play("""
        gm> /table open
        gm> /character create game:mm name:Mayor stats:"leans War 3"
        gm> /parley lean npc:Mayor argument:War points:0
        ? gm: has no leaning
    """)


STUDIED_IN_PRIVATE = """
    ! thread den: gm, bob, bot
    gm> /table open gm_channel:#screen
    ann> /character create game:mm name:Ada
    bob> /character create game:mm name:Bo stats:"presence 5"
    gm> /character create game:mm name:Mayor stats:"keyword children"
    ! dice 20
    gm@den> /parley start topic:Hush characters:"Bo, Mayor"
    bob@den> /parley study target:Mayor trait:presence
    gm@den> /gm end
"""
COUNCIL = """
    gm> /parley start topic:Open characters:"Ada, Bo, Mayor"
    bob> /hand
    ? bob: Mayor children
    ann> /hand
    ?! ann: children
"""


async def test_a_keyword_learnt_in_a_private_room_is_remembered_by_that_character_alone(stage):
    await stage.play(STUDIED_IN_PRIVATE + COUNCIL)


async def test_a_keyword_learnt_in_private_stays_so_when_the_table_is_exported_and_imported(stage, tmp_path):
    await stage.play(STUDIED_IN_PRIVATE)
    (answer,) = await stage.play("gm> /table export")
    (file := tmp_path / "table.json").write_bytes(answer.files["table.json"])
    await stage.play(f"""gm> /table close
        gm> [Close]
        gm> /table open
        gm> /character create game:mm name:First
        gm> /table import file:"{file}"
        gm> [Save all]
        ann> /table join
        bob> /table join
        gm> /character give name:Ada player:ann
        ann> [Accept]
        gm> /character give name:Bo player:bob
        bob> [Accept]
        {COUNCIL}
    """)


TWO_KEYWORDS = """
    ! thread den: gm, ann, bob, bot
    gm> /table open gm_channel:#screen
    ann> /character create game:mm name:Ada stats:"presence 5"
    bob> /character create game:mm name:Bo stats:"presence 5"
    gm> /character create game:mm name:Mayor stats:"keyword children, keyword roads"
"""


def studied(room, die=20):
    return f"""
        ! dice {die}
        gm@{room}> /parley start topic:Hush characters:"Bo, Mayor"
        bob@{room}> /parley study target:Mayor trait:presence
    """


async def keys_on_panel(stage, player):
    shown = await stage.play(f"{player}> /hand")
    return "".join(line for each in shown for line in each.text.splitlines() if line.startswith("🔑"))


@pytest.mark.parametrize(("first", "second"), [("den", "table"), ("table", "den")])
@pytest.mark.parametrize(("then", "kept"), [("gm@screen> [Veto]", False), ("bob> /parley hero", True)])
async def test_a_study_is_revised_where_it_was_learnt_after_its_debate_has_moved(stage, first, second, then, kept):
    await stage.play(f"{TWO_KEYWORDS}{studied(first, die=15)}gm@{second}> /gm move\n{then}")
    await stage.play('gm> /gm end\ngm> /parley start topic:Open characters:"Ada, Bo, Mayor"')
    bos, adas = await keys_on_panel(stage, "bob"), await keys_on_panel(stage, "ann")
    assert ("children" in bos, "children" in adas) == (kept, kept and first == "table")
    assert "roads" not in bos + adas


@pytest.mark.parametrize(("first", "second"), [("den", "table"), ("table", "den")])
async def test_a_panel_has_the_sign_that_was_learnt_last_in_any_room(stage, first, second):
    await stage.play(f"""{TWO_KEYWORDS}{studied(first)}
        gm> /gm end
        gm@screen> /parley keyword npc:Mayor word:children effect:negative
        gm@screen> /parley keyword npc:Mayor word:roads effect:remove
        {studied(second)}
    """)
    assert "“children” (offends)" in await keys_on_panel(stage, "bob")


async def test_a_keyword_learnt_in_private_is_shared_with_the_players_in_that_debate(stage):
    await stage.play(f"""{TWO_KEYWORDS}
        ! dice 20, 15, 1
        gm@den> /parley start topic:Hush characters:"Bo, Ada, Mayor"
        bob@den> /parley study target:Mayor trait:presence
    """)
    assert "children" in await keys_on_panel(stage, "ann")


async def test_a_player_who_takes_over_an_npc_does_not_export_what_others_learnt_in_private(stage):
    await stage.play(f"{STUDIED_IN_PRIVATE}gm> /character give name:Mayor player:ann\nann> [Accept]")
    (answer,) = await stage.play("ann> /character export name:Mayor")
    (file,) = answer.files.values()
    assert b"children" not in file
