"""/play takes someone from nothing to a first decision, by buttons."""

import pytest

from bot.engine.characters import Character, Temperament
from bot.engine.files.ready_made import ready_made
from bot.engine.scenarios.casting import Casting
from bot.engine.scenarios.roles import ScenarioRole, sheet_from, startable, starter_of
from bot.engine.waiting import Waiting
from bot.registry import registry
from bot.rules.strife.npcs import ABLE_DUELLIST
from tests.guards.driver import Driver
from tests.tables import text

SCENES = [(system, number) for system in startable() for number in range(len(starter_of(system).scenarios))]


async def world_of(stage):
    return await Driver(stage, seed=0).world()


def title(system):
    return registry.primers[system].title


def test_every_system_has_prepared_scenes():
    assert startable() == list(registry.primers)
    assert all(2 <= len(starter_of(system).scenarios) <= 3 for system in startable())


@pytest.mark.parametrize(("system", "number"), SCENES)
def test_every_role_has_a_secret_and_a_sheet_that_reads(system, number):
    starter = starter_of(system)
    roles = [role for side in starter.scenarios[number].sides for role in side.roles]
    assert all(role.secret and sheet_from(starter.game, role.stats, role.npc_stats) for role in roles)
    assert any(role.line for role in roles)


@pytest.mark.parametrize("system", startable())
async def test_alone_it_takes_one_command_and_two_taps_to_a_first_decision(stage, system):
    await stage.play("you> /play\nyou> [Try it alone]")
    shown = await stage.play(f"you> [{title(system)}]")
    lead, *others = (role for side in starter_of(system).scenarios[0].sides for role in side.roles)
    assert "💡" in text(shown, "table")
    assert lead.secret[:20] in text(shown, "only:you")
    assert not [role for role in others if role.secret[:20] in text(stage.shown)]
    world = await world_of(stage)
    assert any(
        waiting.awaits(id_) and world.get(registry.records["character"], id_).name == lead.name
        for waiting in world.all(Waiting)
        for id_ in waiting.cast
    )


@pytest.mark.parametrize(("system", "number"), SCENES)
async def test_two_friends_cast_a_prepared_scene_in_five_taps(stage, system, number):
    scenario = starter_of(system).scenarios[number]
    first, second, *_ = (role for side in scenario.sides for role in side.roles if not role.npc_only)
    await stage.play(f"""
        gm> /play
        gm> [{title(system)}]
        gm> [{scenario.title}]
        ann> [Take a character = {first.name}]
        bob> [Take a character = {second.name}]
        gm> [Begin]
    """)
    assert first.secret[:20] in text(stage.shown, "dm:ann")
    assert first.secret[:20] not in text(stage.seen_by("bob"))
    assert "casting" not in [waiting.conflict_kind for waiting in (await world_of(stage)).all(Waiting)] != []


def own_scene(system):
    return f"""
        gm> /play
        gm> [{title(system)}]
        gm> [A scene of our own]
        gm> {{topic:"Who keeps the key?"}}
        ann> [Make my own]
        ann> {{name:Ada}}
        bob> [Take a character = {ready(system, 0)}]
        gm> [Take a character = {ready(system, 1)}]
        gm> [They are my NPC]
    """


def ready(system, number):
    return ready_made(starter_of(system).game)[number].name


@pytest.mark.parametrize("system", startable())
async def test_a_scene_of_their_own_takes_nine_taps_and_can_be_saved_and_started_in_one(stage, system):
    await stage.play(f"""{own_scene(system)}
        gm> [Save for later]
        gm> [Begin]
        ? table: Who keeps the key
    """)
    while (await world_of(stage)).all(Waiting):
        await stage.play("gm> /gm end")
    await stage.play("! restart\ngm> /play\ngm> [Start a saved scene = Who keeps]\n? table: Who keeps the key")
    assert {len(waiting.cast) for waiting in (await world_of(stage)).all(Waiting)} == {3}


async def test_a_player_is_shown_what_to_join_and_can_start_nothing(stage):
    await stage.play(f"""{own_scene("holdem")}
        cat> /play
        ?! cat: Try it alone
        cat> [Who keeps the key]
        cat> [Begin]
        ? cat: Only the GM
    """)


async def test_a_role_is_taken_once_and_is_free_again_when_its_player_steps_out(stage):
    scenario = starter_of("holdem").scenarios[0]
    name = scenario.sides[0].roles[0].name
    await stage.play(f"gm> /play\ngm> [{title('holdem')}]\ngm> [{scenario.title}]")
    board = next(shown for shown in reversed(stage.shown) if shown.to == "table")
    await stage.play(f"ann> [Take a character = {name}]")
    assert "has been taken" in text(await stage.press("bob", board, f"Take a character = {name}"))
    await stage.play(f"ann> [Step out]\nbob> [Take a character = {name}]\n? bob: secret")


@pytest.mark.parametrize(
    ("meanwhile", "kept"),
    [("", []), ('ann> /character set stats:"spear 5"', ["Kiku Calloway"]), ("ann> /character set rename:Mo", ["Mo"])],
)
async def test_stepping_out_gives_back_a_role_unless_its_player_has_made_it_their_own(stage, meanwhile, kept):
    await stage.play(f"""gm> /play
        gm> [Sengoku Hold'em]
        gm> [The Last Ferry]
        ann> [Take a character = Kiku]
        {meanwhile}
        ann> [Step out]
        ann> [Take a character = Widow]
        gm> [Begin]
    """)
    characters = (await world_of(stage)).all(Character)
    assert [each.name for each in characters if each.owner] == [*kept, "Widow Hatsu"]
    assert len(characters) == 3 + len(kept)


@pytest.mark.parametrize("taken", ["ann> [Take a character = Kiku]", "gm> [Take a character = Kiku]\ngm> [They are]"])
async def test_a_role_that_the_gm_takes_out_of_a_casting_is_free_again_under_its_own_name(stage, taken):
    await stage.play(f"""gm> /play
        gm> [Sengoku Hold'em]
        gm> [The Last Ferry]
        {taken}
        gm> /gm remove character:Kiku
        bob> [Take a character = Kiku]
    """)
    assert [each.name for each in (await world_of(stage)).all(Character)] == ["Kiku Calloway"]


async def test_stepping_out_keeps_a_character_from_an_earlier_scene(stage):
    casting = "gm> /play\ngm> [Sengoku Hold'em]\ngm> [The Last Ferry]\nann> [Take a character = Kiku]\n"
    await stage.play(f"{casting}gm> [Call it off]\n{casting}ann> [Step out]\nann> /character show\n? ann: Kiku")


async def test_the_gms_tools_say_what_skipping_a_casting_would_do(stage):
    await stage.play("""gm> /play
        gm> [Strife]
        gm> [The Broken Betrothal]
        gm> /gm panel
        ? gm: Call it off
        ann> [Take a character = Ide Naran]
        gm> /gm panel
        ?! gm: Move on
        gm> [Begin]
        ? table: The scene begins
    """)


def test_no_prepared_courtier_turns_every_defeat_into_a_duel():
    """A bold NPC who can fight escalates as soon as it is Compromised, so its rival could hardly ever win by words."""
    roles = [role for scenario in starter_of("strife").scenarios for side in scenario.sides for role in side.roles]
    sheets = [sheet_from("l5r", role.stats, role.npc_stats) for role in roles]
    assert max(sheet.skill("Iaijutsu") for sheet in sheets if sheet.temperament is Temperament.BOLD) < ABLE_DUELLIST


async def test_coaching_comes_once_for_each_kind_of_decision(stage):
    await stage.play(f"you> /play\nyou> [Try it alone]\nyou> [{title('holdem')}]")
    while (await world_of(stage)).all(Waiting):
        await stage.play("you> /gm skip")
    await stage.play(f"you> /play\nyou> [Try it alone]\nyou> [{title('holdem')}]")
    advice = [line for shown in stage.shown for line in shown.text.split("\n") if "💡" in line]
    assert advice
    assert len(set(advice)) == len(advice)


@pytest.mark.parametrize("system", startable())
async def test_a_scene_played_alone_ends_with_its_secrets_and_the_next_scene_a_tap_away(stage, system):
    first, second, *_ = starter_of(system).scenarios
    await stage.play(f"you> /play\nyou> [Try it alone]\nyou> [{title(system)}]\nyou> /hand\n?! you: practising")
    while (await world_of(stage)).all(Waiting):
        await stage.play("you> /gm end")
    shown = await stage.play("you> [What were they hiding?]")
    assert first.sides[-1].roles[-1].secret[:20] in text(shown, "only:you")
    await stage.play("cat> [What were they hiding?]\n? cat: Only the GM")
    await stage.play(f"you> [Next: {second.title}]\n? table: {second.sides[0].roles[0].name}")


async def test_alone_the_board_itself_offers_the_way_on_when_only_npcs_are_awaited(stage):
    await stage.play(f"you> /play\nyou> [Try it alone]\nyou> [{title('holdem')}]\nyou> /gm auto mode:off")
    board = next(shown for shown in reversed(await stage.play("you> [See]")) if shown.to == "table" and shown.parts)
    assert board.controls == ["Play for the NPCs", "My hand"]
    assert "Black Tom Ishida" in text(await stage.press("you", board, "Play for the NPCs"), "table")


async def test_a_hand_that_is_dealt_and_played_from_in_one_move_is_shown_once(stage):
    await stage.play("gm> /play\ngm> [Repartee]\ngm> [The Comet]\nann> [Take a character = Father Anselme]")
    assert text(await stage.play("gm> [Begin]"), "dm:ann").count("🃏") == 1


@pytest.mark.parametrize("taps", ["gm> [I'll play too]\n{}", "{}\n?! gm: secret: You\ngm> [I'll play them]"])
async def test_a_gm_who_plays_too_has_a_role_of_their_own_and_learns_no_other_secret(stage, taps):
    scenario = starter_of("holdem").scenarios[0]
    own, friends, left = (role for side in scenario.sides for role in side.roles)
    await stage.play(f"""
        gm> /play
        gm> [{title("holdem")}]
        gm> [{scenario.title}]
        {taps.format(f"gm> [Take a character = {own.name}]")}
        ann> [Take a character = {friends.name}]
        gm> [Begin]
        gm> [See]
        ? table: {own.name} stays in
    """)
    seen = text(stage.seen_by("gm"))
    assert [role.secret[:20] in seen for role in (own, friends, left)] == [True, False, False]


@pytest.mark.parametrize(
    "taps", ["gm> [Take a character = Oharu]\ngm> [I'll play them]", "gm> [Make my own]\ngm> {name:Oharu plays:true}"]
)
async def test_a_host_plays_in_a_scene_of_their_own_and_any_further_character_plays_itself(stage, taps):
    await stage.play(f"""
        gm> /play
        gm> [Sengoku]
        gm> [A scene of our own]
        gm> {{topic:Tolls}}
        {taps}
        gm> [Make my own]
        gm> {{name:Rival plays:false}}
        gm> [Begin]
        gm> [See]
        ? table: Oharu stays in
        ? table: Rival stays in
        ?! gm: Rival holds
    """)


async def test_an_npc_that_the_gm_took_before_choosing_to_play_is_not_left_unplayed(stage):
    await stage.play("""
        gm> /play
        gm> [Sengoku]
        gm> [The Last Ferry]
        gm> [Take a character = Kiku]
        gm> [They are my NPC]
        gm> [I'll play too]
        gm> [Take a character = Black Tom]
        gm> [Begin]
        ? table: Kiku Calloway stays in
    """)


async def test_friends_are_coached_once_above_the_board_and_offered_the_next_scene(stage):
    await stage.play("""
        gm> /play
        gm> [Sengoku]
        gm> [The Last Ferry]
        ann> [Take a character = Kiku]
        bob> [Take a character = Black Tom]
        gm> [Begin]
        ann> [Raise]
        ann> {}
        ? table: raises the stakes to Who is left on the bank with no horse
        gm> /gm end
        ? table: That was The Last Ferry
        ann> [What were they hiding]
        ? ann: Only the GM
        gm> /holdem start stakes:again players:"Kiku, Black Tom, Widow"
    """)
    assert [shown.to for shown in stage.shown if "My hand shows" in shown.text] == ["table"]
    assert "That was" not in text(await stage.play("gm> /gm end"))
    await stage.play("gm> [Next]\n? table: Who plays in Water Rights")


async def test_someone_with_two_characters_chooses_a_sheet_with_a_button(stage):
    await stage.play(f"""{own_scene("holdem")}
        ann> /character create game:warring name:Bea stats:"liar 4"
        ann> /character show
        ann> [Bea]
        ? ann: liar 4
    """)


@pytest.mark.parametrize(("system", "number"), SCENES)
async def test_a_scene_begun_again_after_an_undo_makes_no_second_cast(stage, system, number):
    scenario = starter_of(system).scenarios[number]
    take = f"ann> [Take a character = {scenario.sides[0].roles[0].name}]"
    await stage.play(f"""
        gm> /play
        gm> [{registry.primers[system].title}]
        gm> [{scenario.title}]
        {take}
        gm> /gm undo
        {take}
        gm> [Begin (GM)]
        gm> /gm undo
        gm> [Begin (GM)]
    """)
    names = [character.name for character in (await world_of(stage)).all(Character)]
    assert sorted(names) == sorted(role.name for side in scenario.sides for role in side.roles)


@pytest.mark.parametrize(("first", "second"), [("Marquis", "Duchesse"), ("Duchesse", "Marquis")])
async def test_two_roles_agree_on_the_favour_between_them(stage, first, second):
    await stage.play(f"""gm> /play
        gm> [Repartee]
        gm> [The Queen's Portrait]
        ann> [Take a character = {first}]
        bob> [Take a character = {second}]
        ?! gm: disagrees
    """)


async def test_a_scene_played_alone_is_still_so_when_it_ends_in_a_duel_between_npcs(stage):
    await stage.play("""you> /play
        you> [Try it alone]
        you> [Strife]
        you> /play
        you> [Be the GM again]
        you> /gm set number:"Heat beyond" value:60
        you> /gm remove character:Haruno
        ? table: The scene ends
    """)
    while (await world_of(stage)).all(Waiting):
        await stage.play("you> /gm end")
    assert all(each.is_over for each in (await world_of(stage)).all(ScenarioRole))
    await stage.play("you> [Next]\n? you: You play Kitsuki Sayo")


async def test_choosing_again_from_the_menu_asks_before_it_tells_a_second_secret(stage):
    await stage.play("""gm> /play
        gm> [Sengoku]
        gm> [The Last Ferry]
        ann> [Take a character = Kiku]
        ann> [Take a character = Widow]
        ? ann: You already play Kiku Calloway
        ?! ann: rifles for the rebels
        ann> [Play both]
        ? ann: rifles for the rebels
    """)


async def test_a_casting_with_every_role_taken_sends_nobody_to_its_menu(stage):
    shown = await stage.play("""gm> /play
        gm> [Sengoku]
        gm> [The Last Ferry]
        ann> [Take a character = Kiku]
        bob> [Take a character = Black Tom]
        cat> [Take a character = Widow]
        ? table: Every role is taken
        dee> [Bring one]
    """)
    assert "menu" not in shown[-1].text


async def test_play_leads_a_host_back_to_the_scene_that_is_running(stage):
    await stage.play("""you> /play
        you> [Try it alone]
        you> [Sengoku]
        you> /play
        ? you: is being played
        you> [Go back to: Who is left]
        ? only:you: Kiku Calloway to bet
    """)


async def test_a_scene_started_alone_from_a_dm_says_where_it_is(stage):
    await stage.play("you> /play\nyou@dm> /play\nyou@dm> [Try it alone]\nyou@dm> [Strife]\n? you: starts in table")


@pytest.mark.parametrize("number", [1, 2])
def test_the_strife_that_the_coaching_asks_for_is_about_enough_to_expose_a_rival(number):
    lead, rivals = (side.roles for side in starter_of("strife").scenarios[number].sides)
    two_incites = 2 * sheet_from("l5r", lead[0].stats).skill("Courtier")
    assert two_incites == 8 >= max(sheet_from("l5r", role.stats).composure for role in rivals)


async def test_repartees_coaching_does_not_offer_a_losing_move_as_an_equal_one(stage):
    await stage.play("""you> /play
        you> [Try it alone]
        you> [Repartee]
        ? table: a round in which no card changes is the last
        you> [Participate]
        you> {speech:Ice}
        ? table: The comet foretells ruin wins
    """)


async def test_friends_are_told_whose_buttons_end_a_scene(stage):
    await stage.play("""gm> /play
        gm> [Sengoku]
        gm> [The Last Ferry]
        ann> [Take a character = Kiku]
        gm> [Begin]
        gm> /gm end
        ? table: Only the GM can see the secrets
    """)


def test_a_role_is_known_by_its_name():
    names = [
        (starter.game, role.name)
        for starter in map(starter_of, startable())
        for scenario in starter.scenarios
        for side in scenario.sides
        for role in side.roles
    ]
    assert len(names) == len(set(names))


async def test_hand_shows_a_player_their_own_roles_secret_until_the_scene_ends(stage):
    await stage.play("""gm> /play
        gm> [Debate Combat]
        gm> [The Last Pump]
        ann> [Take a character = Wren]
        gm> [Begin (GM)]""")
    shown = text(await stage.play("ann> /hand\n? ann: Wren Calloway's secret You want the water shared"))
    assert shown.count("🤫") == 1
    assert "fever" not in text(await stage.play("gm> /hand\ngm> /gm end\nann> /hand"))


async def test_help_leads_a_latecomer_into_a_repartee_that_waits_for_its_opening_card(stage):
    await stage.play("""gm> /play
        gm> [Repartee]
        gm> [The Comet]
        ann> [Take a character = Father]
        gm> [Begin (GM)]
        bob> /help
        ? bob: /character create game:versailles
        bob> /character create game:versailles name:Late
        bob> /help
        bob> [Join in]
        bob> [Join]
        ? table: Late
        gm> /gm skip
        gm> /repartee status
        ? gm: Late holds 5 cards""")


@pytest.mark.parametrize("system", startable())
async def test_the_first_answer_to_someone_alone_has_one_button(stage, system):
    await stage.play("gm> /play\ngm> [Try it alone]")
    (answer,) = (shown for shown in await stage.play(f"gm> [{title(system)}]") if shown.to == "only:gm")
    assert len(answer.controls) == 1


async def test_the_gm_adds_someone_to_a_casting_on_the_side_that_is_named(stage):
    scenario = starter_of("strife").scenarios[0]
    await stage.play(f"""gm> /play
        gm> [Strife]
        gm> [{scenario.title}]
        gm> /character create game:l5r name:Bun
        gm> /gm add character:Bun detail:"{scenario.sides[0].name}"
    """)
    (casting,) = (await world_of(stage)).all(Casting)
    assert casting.participants[-1].side == 0
