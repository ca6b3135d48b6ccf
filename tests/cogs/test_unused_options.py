"""An option that is typed has its effect, or the command is refused with the reason."""

from tests.cogs.debate.openings import BEGUN, GATHERED
from tests.cogs.parley import well
from tests.cogs.repartee.openings import START, dealt
from tests.cogs.strife.openings import seated, started
from tests.tables import SEATED, refusal


async def test_a_debate_refuses_what_an_action_a_feature_or_an_answer_would_drop(stage):
    await stage.play(f"""{BEGUN}
        ann> /character set stats:"favours 1, clergy, school ide emissary 2, path kitsuki debater"
        gm@screen> /debate concede terms:Half
    """)
    technique = "declare action:technique technique:"
    for typed, reason in {
        "declare action:pass void:true": "no roll",
        "declare action:speech target:Crane against:Lion": "one faction",
        f'{technique}"Ide Emissary 2" trait:Strength': "of its own",
        f'{technique}"Kitsuki Debater" target:Bun': "aimed at nobody",
        "feature name:Favours on:false": "no use for on:",
        "feature name:Clergy speech:Amen target:Bun": "no use for target: or speech:",
        "concede answer:accept terms:All": "answer:counter",
    }.items():
        assert reason in await refusal(stage, f"ann> /debate {typed}")
    await stage.play("ann> /debate declare action:pass raises:0 void:false speech:Enough\n? ann: Sealed passes")


async def test_an_intent_for_a_faction_that_has_one_is_handed_back(stage):
    await stage.play(f"""{GATHERED}
        bob> /character create game:l5r name:Bo
        bob> /debate join faction:Crane intent:"Nobody does"
        ? table: Bo speaks for Crane
        ? bob: Nobody does
    """)


async def test_a_wording_that_comes_with_a_merger_is_handed_back(stage):
    await stage.play(f"""{well.seated()}
        gm@screen> /parley start topic:Well characters:"Ada, Mayor" arguments:"Dig; Delve"
        gm@screen> [Rulings = Arguments]
        gm@screen> {{argument_number:Dig text:"Go deeper" into_number:Delve}}
        ? gm: Go deeper
    """)


async def test_a_story_switch_counts_on_an_assessment_and_is_refused_after_it(stage):
    await stage.play(f"""{seated(ada="iaijutsu 2, school yoritomo courtier 1")}
        gm> /duel start duellists:"Ada vs Cy"
        ! dice 5
        ann> /duel roll extras:outlaw
        gm@screen> /duel roll
        ? screen: 1 Free Raise Yoritomo Courtier 1
    """)
    assert "Only the Assessment" in await refusal(stage, "ann> /duel roll extras:outlaw")
    assert "not seated" in await refusal(stage, 'eve> /duel roll rider:"incite Adx"')


async def test_strife_refuses_what_a_turn_a_rest_or_a_challenge_would_drop(stage):
    await stage.play(started())
    for typed, reason in {
        'gm> /strife start sides:"Ada vs Cy" combat:true heat:true': "no Heat",
        "gm> /strife recover how:fasting aim:void": "Fasting only",
        "ann> /strife unmask combat:true": "the scene sets the price",
        "ann> /strife gauge question:Heat target:Cy": "whole room",
        "ann> /strife technique technique:Assessment target:Cy question:Why": "Leave out question",
        'ann> /strife incite skill:"courtier # a sneer"': "as speech",
        'ann> /strife roll skill:"courtier tn 30" tn:5': "two TNs",
        "ann> /strife duel terms:death void:true": "one at a time",
        "ann> /strife duel terms:withdraw weeks:0": "withdrawn",
        "gm> /strife duel winner:Ada place:Here": "one at a time",
    }.items():
        assert reason in await refusal(stage, typed)


async def test_an_abstention_with_an_argument_is_not_sealed_as_a_vote_for_it(stage):
    await stage.play(f"""{well.seated()}
        gm> /parley start topic:Well characters:"Ada, Mayor" arguments:Dig players_vote:true
        gm> /parley end
    """)
    assert "Give one of them" in await refusal(stage, "ann> /parley vote choice:abstain argument:Dig")


async def test_repartee_refuses_against_or_a_side_with_no_belief_to_go_on(stage):
    await stage.play(dealt())
    assert "name one with belief" in await refusal(stage, f"{START.strip()} against:true")
    await stage.play(START)
    for typed, reason in {
        'bob> /repartee play card:"8 staves" against:true': "play a lower card",
        "gm> /repartee belief side:1 against:true": "goes with the card",
        'gm> /repartee belief belief:"Priests are good" wording:Amen side:1': "one at a time",
    }.items():
        assert reason in await refusal(stage, typed)


async def test_the_shared_commands_and_a_draw_refuse_what_they_would_drop(stage):
    await stage.play(SEATED)
    for typed, reason in {
        "ann> /roll dice:6k3 save:spying show:me": "keeps only its dice",
        "gm> /table settings value:off": "which setting",
        "gm> /table move gm_channel:#screen use_dms:true": "not both",
        "gm> /holdem draw stakes:who? player:Ada opponent:Bo gm_draws:true": "Leave out gm",
    }.items():
        assert reason in await refusal(stage, typed)


async def test_typed_dice_for_everyone_reach_the_table_from_the_gm_channel_or_a_dm(stage):
    await stage.play(f"""{SEATED}
        ! dice 4
        gm@screen> /roll dice:6k3 show:everyone
        ? table: gm rolls 6k3 12
        ? gm: gm rolls 6k3 12
        ann@dm> /roll dice:1d20 show:everyone
        ? table: ann rolls 1d20 4
    """)


async def test_bonuses_are_taken_back_with_the_reason(stage):
    await stage.play(f"""{well.seated()}
        gm> /gm bonus character:Ada bonus:+2
        gm> /gm bonus character:Ada bonus:none reason:"The crowd has gone"
        ? table: The crowd has gone
    """)


async def test_a_parley_refuses_a_latecomers_detail(stage):
    await stage.play(f"""{well.seated()}
        gm> /parley start topic:"The well" characters:"Ada, Mayor"
        gm> /gm add character:Warlord detail:Share
        ? gm: give no detail
        ?! table: Warlord
    """)


async def test_belief_as_someone_shows_their_beliefs_to_whoever_may_read_them(stage):
    await stage.play(f"""{dealt()}
        gm> /repartee belief as:Orsay
        ? gm: Orsay believes Priests are good
        gm> /repartee belief as:Ben
        ? gm: Ben holds no Beliefs
        bob> /repartee belief as:Anne
        bob> /repartee belief as:Orsay
        ?! bob: Priests
    """)
