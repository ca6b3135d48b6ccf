from io import BytesIO

import pytest
from PIL import Image

from cogs.strife.pictures import DicePicture, ShownDie, ShownKeep
from tests.cogs.strife.openings import CHOICE, seated, started
from tests.tables import last, refusal, text


async def test_dice_survive_a_restart_and_no_press_rolls_them_again(stage):
    await stage.play(started() + "ann> [My turn]")
    panel = stage.shown[-1]
    await stage.play(CHOICE + "ann> [Incite Cy]\n! dice 10, 8")
    dice = last(stage, "dm:ann")
    assert list(dice.files) == ["dice.png"]
    await stage.press("ann", panel, "Incite Cy")
    await stage.play("! restart\nann> /strife incite\n? ann: dice to keep first\nann> /hand")
    assert stage.shown[-1].files == dice.files
    await stage.play("ann@dm> [Highest]\n? table: Ada 18")
    await stage.play("bob> /strife pass\ngm@screen> /strife pass\n" + CHOICE + "ann> /strife incite")
    assert "That moment has passed" in text(await stage.press("ann", dice, "Least Strife"))
    await stage.play("ann> /strife keep dice:least\n? table: Ada 13")


async def test_dice_chosen_by_hand_show_their_total_and_cost_first(stage):
    await stage.play(f"""{started()}{CHOICE}ann> /strife incite
        ann@dm> [By hand = 🔥9, 5, 2]
        ? ann: Keep these 16 for 1 Strife
        ?! table: incites
        ann@dm> [Keep these]
        ? table: Ada 16
        ? ann: Ada Strife 1, Composure 7""")


async def test_a_move_made_in_a_dm_shows_its_dice_there_once(stage):
    await stage.play(started())
    shown = await stage.play(f"{CHOICE}ann@dm> /strife incite")
    assert [each.to for each in shown if "Least Strife" in each.text] == ["dm:ann"]
    await stage.play("ann@dm> [Least Strife]\n? table: Ada 13")


async def test_with_dms_closed_the_dice_are_kept_from_the_channel(stage):
    await stage.play(f"""{started()}! dm-closed ann\n{CHOICE}ann> /strife incite
        ann> [My turn]
        ann> [Least Strife]
        ? table: Ada 13""")


async def test_every_maneuver_has_a_command(stage):
    await stage.play(f"""{started(ada="meditation 3, strife 4, keep highest", cy="strife 5")}! dice 9
        ann> /strife calm target:Ada
        ? table: Ada sheds 3 Strife
        bob> /strife gauge question:heat stance:air
        ? dm:bob: the Heat is 6
        gm@screen> /strife escalate raises:1
        ? table: Heat rises by 4
        ann> /strife deescalate rider:"incite Cy 1" void:true
        ? table: Heat falls by 2
        ? screen: Cy Strife 6
        bob> /strife gauge question:"Whom does he fear?"
        gm@screen> [Answer]
        gm@screen> {{text:"His aunt."}}
        ? dm:bob: His aunt
        gm@screen> /strife stance stance:void
        ? table: Cy in Void
        ann> /strife roll skill:"courtier +1k0" tn:20 rider:"calm Cy"
        ? table: Ada rolls Courtier 27 against TN 20 and its Raises a success
        bob> /strife status
        ? bob: Cy Void
        gm@screen> /gm next
        ? table: no turn for Bo and Cy
        gm@screen> /strife breach character:Bo major:true
        ? bob: Honor 4.8
        gm@screen> /gm scene
        ? table: The scene ends""")


async def test_bad_input_is_refused_in_private_with_the_reason(stage):
    await stage.play(started(bo="strife 8") + CHOICE + "ann> /strife incite")
    for line, reason in [
        ('ann> /strife keep dice:"9, 5"', "Keep exactly 3"),
        ("ann> /strife keep", "Say which dice"),
        ("bob> /strife keep dice:highest", "no dice to keep"),
        ("bob> /strife incite void:true", "Compromised"),
        ("bob> /strife assist stance:fire", "Fire stance bars Assist"),
        ("bob> /strife incite target:Cyy", "Did you mean Cy"),
        ("bob> /strife incite skill:cortier", "Did you mean Courtier"),
        ("bob> /strife incite skill:6k3", "Name one skill"),
        ("bob> /strife incite extras:luck", "no switch called"),
        ("bob> /strife incite as:Cy", "played by the GM"),
        ("bob> /strife technique technique:defiler target:Cy", "does not have Shosuro Defiler"),
        ("bob> /strife duel raises:1", "No duel has been called"),
        ("bob> /strife trigger name:spiders", "no Passion or Anxiety"),
        ("bob> /strife award character:Cy amount:3", "Only the GM"),
        ("bob> /duel roll", "No duel is being fought"),
        ("gm> /duel result winner:Bo", "No duel is being fought"),
    ]:
        assert reason in await refusal(stage, line)


async def test_a_roll_outside_a_scene_and_recovery_by_buttons(stage):
    await stage.play(f"""{seated(ada="anxiety heights 3, meditation 3")}{CHOICE}ann> /strife roll skill:courtier tn:15
        ann@dm> [Highest]
        ? table: Ada 18 against TN 15 a success
        ann> /hand
        ann> [Call on = Anxiety: Heights]
        ? ann: Strife 4, Composure 7
        ann> /strife keep order:highest
        ann> /hand
        ann> [Meditate]
        ? table: removes 6 Strife
        ann> /strife unmask host_status:2
        ? table: loses 0.4 Honor""")


async def test_people_join_by_buttons_and_the_gm_brings_in_latecomers(stage):
    await stage.play(f"""{seated()}gm> /strife start
        ann> [Join The party]
        gm> [Join The opposition]
        gm> [Begin]
        ? table: Ada and Cy to act
        gm> /gm add character:Bo detail:Cy
        ? table: Bo joins The opposition
        gm> [Award Strife]
        gm> {{amount:6, reason:"an oni at the gate"}}
        ? dm:bob: Strife 6 an oni at the gate
        ? table: Intense
        gm> /gm set number:"Heat beyond everyone's Strife" value:13
        ? table: Shouting Match""")


async def test_free_actions_techniques_and_switches_are_buttons(stage):
    scene = started(ada="school doji courtier 2, path kitsuki debater", bo="school asako loremaster 2")
    await stage.play(f"""{scene}! dice 9
        ann> [My turn]
        ann> [More]
        ann> [Assist by Cadence]
        ann> [Assist Bo]
        ? table: Ada assists Bo as a Free Action
        ann> [Action = Kitsuki Debater]
        ann> [Adjust = "☐ On a success"]
        ann> [With a speech]
        ann> {{speech:"And the third witness?"}}
        ? screen: Cy Strife 1
        bob> [My turn]
        bob> [More]
        bob> [Predict for a Void Point]
        bob> [Guess = Air]
        bob> [Predict Air]
        ? bob: predicts Air
        bob> [Action = Another roll]
        bob> [Skill = Etiquette]
        bob> [Adjust = TN 15]
        bob> [Adjust = Add a second]
        bob> [Second maneuver = Escalate]
        bob> [Done]
        bob> [Roll Etiquette]
        ? table: Bo follows up with Escalate Heat rises by 1""")


async def test_an_escalation_and_a_duel_by_commands(stage):
    await stage.play(f"""{started(ada="void 4, awareness 5, keep highest", bo="school mirumoto bushi 2, iaijutsu 3")}
        ann> /strife unmask way:escalate speech:"Draw!"
        gm@screen> [Let them escalate]
        ? table: Ada will not leave
        ann> /strife duel raises:4
        ! dice 9, 9, 9, 9, 9, 9, 9, 9, 1, 1, 1, 1, 1, 1
        gm@screen> /strife duel
        ann> /strife duel terms:death place:"the orchard"
        ? table: To the death the orchard
        ! dice 9
        ann> /duel champion name:Bo
        gm@screen> /gm day
        gm@screen> /duel begin
        bob@dm> [Adjust = Gauge for 1 Raise]
        bob@dm> [Assess]
        gm@screen> /duel roll
        ? dm:bob: Cy has Strife and is not Compromised
        bob> /duel learn fact:reflexes
        ? bob: Cy has Reflexes 2
        gm@screen> /strife duel winner:Bo
        ? table: Bo wins the duel for Ada's side""")


async def test_the_price_of_fire_shows_before_it_is_paid_and_the_next_turn_offers_water(stage):
    await stage.play(f"""{started("Ada vs Cy")}! dice 6
        ann> [Incite]
        ann> [Stance = Fire]
        ? ann: Fire costs 0.2 Honor
        ann> [Incite Cy, for 0.2 Honor]
        gm@screen> /strife pass
        ann> [Expose]
        ? ann: Expose Cy in Water""")


async def test_standing_orders_open_a_turn_in_a_stance_and_keep_its_dice(stage):
    await stage.play(f"""{started("Ada vs Cy")}ann> /orders
        ann> [Give = Open each turn in a stance: Air]
        ann> [Give = Keep my dice for me: The least Strife]
        {CHOICE}ann> /strife incite
        ? table: Ada in Air incites Cy 13""")


async def test_a_declaration_takes_a_stance_and_rider_by_command_and_is_changed_by_buttons(stage):
    await stage.play(f"""{started("Ada vs Cy", ada="perform: oratory 3")}! dice 8
        gm@screen> /debate start topic:Tolls
        gm@screen> /debate faction name:East intent:Lower members:Ada
        gm@screen> /debate faction name:West intent:Higher members:Cy
        gm@screen> /debate begin
        ann> /debate declare action:speech stance:air rider:"escalate 1"
        ? table: Ada ✓ in Air
        ann> [My turn]
        ? ann: Sealed with the argument Escalate for 1 Raise
        ann> [Change the declaration]
        ann> [Adjust = Change the second]
        ann> [Second maneuver = Incite]
        ann> [Done]
        ann> [Speech]
        ann> {{}}
        gm@screen> /strife pass
        ? table: Ada follows up with Incite""")
    assert ("incite Cy 1", "incite Cy 1") in await stage.complete("ann", "/debate declare", "rider", "inc")


async def test_open_numbers_shows_dice_and_tns_to_all(stage):
    await stage.play(f"""{started()}gm> /table settings name:open_numbers value:on
        ! dice 6
        ann> /strife incite
        ? table: Ada 7k3 18 against TN 19
        ? table: kept 6 6 6""")


async def test_autocomplete_offers_what_fits(stage):
    await stage.play(started(ada="passion poetry 2, path shosuro defiler"))

    async def values(command, option, typed="", user="ann"):
        return [value for _, value in await stage.complete(user, f"/strife {command}", option, typed)]

    assert await values("assist", "target") == ["Bo"]
    assert (await values("incite", "skill"))[0] == "Courtier"
    assert await values("incite", "rider", "escalate 1, predict") == ["escalate 1, predict Cy water 5"]
    assert await values("incite", "extras", "lie") == ["lie: This is a lie"]
    assert await values("technique", "technique") == ["Shosuro Defiler", "Assessment"]
    assert await values("trigger", "name") == ["Passion: Poetry"]
    assert await values("start", "sides", "Ada, Bo vs C", "gm") == ["Ada, Bo vs Cy"]
    await stage.play(CHOICE + "ann> /strife incite")
    assert await values("keep", "dice") == ["9s, 5, 4", "5, 4, 4"]
    assert await stage.complete("gm", "/strife keep", "dice", "", as_="Ada") == []


@pytest.mark.parametrize("count", [1, 7, 10])
def test_the_picture_fits_any_roll_and_its_alt_text_says_the_same(count):
    dice = tuple(ShownDie(faces=(10,) * (place * 11) + (4,), stress=place % 2 == 0) for place in range(count))
    keep = ShownKeep(label="Highest", dice=tuple(range(count)), total=4321, cost=12)
    picture = DicePicture(title="椿 " + "W" * 60, dice=dice, keeps=(keep, keep, keep))
    assert Image.open(BytesIO(picture.draw())).width == 700
    assert "Highest: 4321 for 12 Strife" in picture.alt()
    assert len(picture.alt()) <= 1024


def test_the_alt_text_says_which_dice_are_kept():
    dice = (ShownDie(faces=(10, 6), stress=True), *(ShownDie(faces=(face,), stress=False) for face in (7, 5)))
    keep = ShownKeep(label="Least Strife", dice=(1, 2), total=12, cost=0)
    assert "12 for 0 Strife, keeping 7, 5." in DicePicture(title="Ada", dice=dice, keeps=(keep,)).alt()


async def test_a_debaters_switch_is_a_button_in_a_debate_too(stage):
    await stage.play(f"""{started("Ada vs Cy", ada="path kitsuki debater")}! dice 8
        gm@screen> /debate start topic:Tolls
        gm@screen> /debate faction name:East intent:Lower members:Ada
        gm@screen> /debate faction name:West intent:Higher members:Cy
        gm@screen> /debate begin
        ann> [My turn]
        ann> [Adjust = "☐ On a success"]
        ann> [Adjust = Kitsuki Debater]
        ann> {{}}
        gm@screen> /strife pass
        ? screen: Cy Strife 1""")


async def test_dice_that_the_answer_shows_are_not_pictured_or_sent_again_but_are_in_the_recap(stage):
    await stage.play(started() + CHOICE + "ann> /strife incite")
    kept = await stage.play("ann> [Highest]\n? ann: Ada's Incite 18 cost 1 Strife")
    assert not any(message.files for message in kept)
    plain = await stage.play("! dice 6\nbob> /strife incite\n? only:bob: Bo's Incite 18")
    assert not any(message.files or message.to == "dm:bob" for message in plain)
    [recap] = await stage.play('bob> /table recap view:"As I saw it"')
    assert "kept" in b"".join(recap.files.values()).decode()


async def test_a_plain_roll_in_a_scene_has_stress_dice_and_takes_no_turn(stage):
    await stage.play(f"""{started(bo="void defence always")}{CHOICE}ann> /roll dice:"courtier tn 15"
        ann@dm> [Highest]
        ? table: Ada rolls Courtier 18 against TN 15 a success
        ? table: Ada Bo and Cy to act
        ! dice 6
        ann> /roll dice:"courtier raises:1 vs etiquette" target:Bo
        ? table: Ada on Bo 18 against 24 a failure
        ? dm:bob: 2 of 3 Void Points""")


async def test_a_roll_in_the_gm_channel_stays_there_even_with_open_numbers(stage):
    await stage.play(started() + "gm> /table settings name:open_numbers value:on\n! dice 6")
    shown = await stage.play("gm@screen> /roll dice:investigation\n? screen: Cy rolls Investigation 12")
    assert "table" not in {message.to for message in shown}


async def test_the_gm_fills_a_side_from_a_menu_and_the_boards_say_what_their_numbers_are(stage):
    await stage.play(f"""{seated()}gm@screen> /character create game:l5r name:Di stats:"investigation 2"
        gm@screen> /strife start sides:"Ada, Bo"
        gm@screen> [Add NPCs to The opposition = Cy, Di]
        gm@screen> [Begin]
        ? table: The scene begins Ada Bo against The opposition Cy Di
        ? gm: Di Strife 0, Composure 5
        gm@screen> [Di's turn]
        ? gm: Gauge Strife on Bo
        gm@screen> [Stance = Air]
        gm@screen> [Gauge Strife]
        ? table: Di in Air ✓
        ! dice 7
        ann> /strife incite
        ann> [Cy]
        ? table: Ada incites Cy 21""")


async def test_acting_after_a_turn_in_void_needs_no_stance_named(stage):
    await stage.play(f"""{started("Ada vs Cy")}! dice 6
        ann> /strife stance stance:void
        gm@screen> /strife pass
        ann> /strife incite
        ? table: Ada incites Cy 27""")


async def test_riders_and_questions_are_read_as_people_type_them(stage):
    await stage.play(started() + "! dice 9")
    for typed, result in [
        ('escalate rider:"incite 2"', "table: follows up with Incite Cy is hit for 2"),
        ('escalate rider:"Incite: 2"', "table: follows up with Incite Cy is hit for 2"),
        ('escalate rider:"incite cy 2 raises"', "table: follows up with Incite Cy is hit for 2"),
        ('gauge question:"The Heat?"', "dm:ann: the Heat is 0"),
        ('gauge question:"his strife"', "dm:ann: Cy has 0 Strife"),
    ]:
        await stage.play(f"ann> /strife {typed}\n? {result}\ngm@screen> /gm undo")


async def test_someone_who_plays_alone_has_the_first_turn_and_escalates_with_no_gm_to_ask(stage):
    await stage.play("""you> /play
        you> [Try it alone]
        you> [Strife]
        ?! table: incites
        you> /strife unmask way:escalate
        ? table: Only a Duel can settle this""")


async def test_dice_that_are_set_aside_give_their_void_point_back(stage):
    await stage.play(f"""{started("Ada vs Bo, Cy")}{CHOICE}ann> /strife incite target:Cy void:True
        gm> /gm remove character:Cy
        ? ann: set aside at no cost
        ann> /hand
        ? ann: Ada 3 Void Points
        ann> /strife incite void:True
        ? ann: +1k1 (Void Point)""")


async def test_two_questions_from_one_roll_are_answered_apart(stage):
    shown = await stage.play(f"""{started()}! dice 9
        ann> /strife gauge target:Cy question:"Who pays him?" rider:"gauge Bo 1: whom does he love?" """)
    first = next(each for each in shown if "Answer" in each.labels)
    await stage.play('gm@screen> [Answer]\ngm@screen> {text:"The Lion"}\n? gm: Ada asks of Bo')
    assert not any(each.is_form for each in await stage.press("gm", first, "Answer"))


async def test_the_next_turn_opens_on_a_typed_skill_without_what_was_added_to_that_roll(stage):
    await stage.play(f"""{started("Ada vs Cy", ada="keep highest")}! dice 3
        ann> /strife incite skill:"etiquette/willpower void +2k1 r:1"
        gm@screen> /strife pass
        ann> /hand
        ? ann: Incite Cy, in Water: 6k3
        ? ann: Etiquette 2 + Willpower 3
        ? ann: it inflicts 2 Strife""")


async def test_a_draft_drops_a_tick_that_it_no_longer_offers(stage):
    await stage.play(f"""{started("Ada vs Cy", ada="school ide emissary 4")}ann> [Incite]
        ann> [Adjust = Add a second maneuver]
        ann> [Second maneuver = Deescalate]
        ann> [Done]
        ann> [Adjust = ☐ Also take]
        ann> [Adjust = Change the second maneuver]
        ann> [Second maneuver = Escalate]
        ann> [Done]
        ? ann: With a speech""")


async def test_a_technique_opens_on_an_ally_if_it_helps_and_otherwise_on_a_rival(stage):
    await stage.play(f"""{started(ada="school ikoma bard 4, path shosuro defiler")}ann> [Incite]
        ann> [Action = Ikoma Bard 4]
        ? ann: Ikoma Bard 4 on Bo
        ann> [Action = Assist]
        ann> [Action = Shosuro Defiler]
        ? ann: Shosuro Defiler on Cy""")
