from bot.engine.gm.interventions import End, Withdraw
from bot.engine.undo import Undo
from bot.rules.debate import events as debate_events
from bot.rules.debate import planning
from bot.rules.debate.actions import Declare
from bot.rules.debate.lobby import Begin, Start, StateFaction
from bot.rules.debate.rulings import Resolve
from bot.rules.debate.state import Action, Debate, Declaration, Phase
from bot.rules.strife import events, lobby
from bot.rules.strife.dice.choices import Keep
from bot.rules.strife.duel.terms_moves import NameTerms, RecordDuel, Seal, WithdrawChallenge
from bot.rules.strife.intents import Flag
from bot.rules.strife.unmasking_moves import Unmask, UnmaskWay
from tests.bot.rules.strife.court import Court

ORATOR = "perform: oratory 3, courtier 9"
SPEECH = Declare(action=Action.SPEECH)


class Hosted(Court):
    """East and West each start with 13 Support."""

    def __init__(self, sides="Ada vs Cy", east="Ada", west="Cy", review=False, **options):
        stats = {name: f"{ORATOR}, {options.pop(name, '')}" for name in ("ada", "bo", "cy", "di")}
        super().__init__(sides, **stats, **options)
        self.do("gm", Start(topic="The bridge", review=review))
        self.do("gm", StateFaction(name="East", intent="Build", members=east))
        self.do("gm", StateFaction(name="West", intent="Wait", members=west))
        self.do("gm", Begin())

    @property
    def debate(self):
        return next(iter(self.world().all(Debate)), None)

    @property
    def support(self):
        return [faction.support for faction in self.debate.factions]

    def declare(self, name, move=SPEECH, dice=(5,), **fields):
        return self.faces(*dice).act(name, move.but(**fields))


def four(**options):
    return Hosted("Ada, Bo vs Cy, Di", "Ada, Bo", "Cy, Di", **options)


def test_a_debate_among_the_scenes_characters_joins_it_and_any_other_stands_alone():
    assert Hosted().debate.host == "strife"
    assert not Hosted(west="Di").debate.host


def test_a_scene_that_begins_around_a_debate_hosts_it():
    game = Hosted(None).declare("Ada").do("gm", lobby.Start(sides="Ada vs Cy"))
    assert game.up() == ["Cy"]
    assert game.declare("Cy").support == [11, 11]


def test_one_roll_feeds_both_and_one_undo_reverts_both():
    game = Hosted(cy="keep highest").declare("Ada")
    before = game.records()
    game.declare("Cy", dice=(*[5] * 7, 9, 5))
    assert (game.support, game.strife("Cy"), game.scene.round) == ([11, 11], 1, 2)
    assert game.do("gm", Undo()).records() == before


def test_there_is_one_round_counter():
    game = Court("Ada vs Cy", ada=ORATOR, cy=ORATOR).finish_round().turn("Ada")
    for move in (
        Start(topic="Tolls"),
        StateFaction(name="E", intent="a", members="Ada"),
        StateFaction(name="W", intent="b", members="Cy"),
        Begin(),
    ):
        game.do("gm", move)
    game.faces(5).act("Ada", SPEECH).act("Cy", SPEECH)
    assert (game.told(debate_events.Resolved)[0].round, game.scene.round) == (3, 4)


def test_there_is_one_void_pool_and_one_point_a_round():
    game = Hosted().turn("Ada", "roll", skill="awareness", void=True, flags=(Flag.FREE,))
    game.refuses("Ada", SPEECH.but(void=True), "this round")
    assert game.declare("Ada").declare("Cy").declare("Ada", void=True).declare("Cy").sheet("Ada").void_points == 2


def test_declaring_is_the_turn_and_shows_the_stance_but_not_the_action():
    game = four().declare("Ada", stance="fire", rider="incite Cy 1", speech="Planks!")
    assert ("Ada takes Fire stance" in game.public, "Planks" in game.public, "ncite" in game.public) == (
        True,
        False,
        False,
    )
    game.cannot("Ada", "incite", "Cy", match="already acted")
    game.refuses("Bo", SPEECH, "Spend yours on a maneuver")
    game.turn("Di").refuses("Di", SPEECH, "already acted")


def test_a_declaration_may_be_changed_but_not_its_stance():
    game = Hosted().declare("Ada", stance="fire").declare("Ada", rider="incite Cy 1")
    game.refuses("Ada", SPEECH.but(stance="air"), "already taken Fire")
    assert (game.declare("Cy").strife("Cy"), game.sheet("Ada").honor) == (1, 48)


def test_the_round_waits_for_every_turn_and_a_faction_with_no_declaration_passes():
    game = four().declare("Ada").turn("Cy").turn("Di")
    assert game.support == [13, 13]
    assert game.turn("Bo", "assist", "Ada", dice=(5,)).support == [13, 10]


def test_nothing_applies_or_shows_until_every_speaker_has_kept():
    game = Hosted().declare("Cy", rider="incite Ada 1").declare("Ada", dice=(9, *[5] * 6, 9, 8))
    assert (game.support, game.strife("Ada"), game.strife("Cy"), game.up()) == ([13, 13], 0, 0, ["Ada"])
    assert " loses " not in game.public
    game.act("Ada", Keep())
    assert (game.support, game.strife("Ada"), game.strife("Cy")) == ([10, 11], 2, 1)


def test_riders_need_the_declarations_success():
    assert Hosted().declare("Ada", rider="incite Cy 1").declare("Cy").strife("Cy") == 0


def test_a_targets_stance_counts_only_where_the_tn_is_theirs_or_a_rider_names_them():
    def compulsory(**fields):
        game = Hosted().turn("Cy", stance="earth").declare("Ada", **fields)
        return game.rolled.plan.compulsory

    assert [compulsory(), compulsory(action=Action.OUTMANEUVER), compulsory(rider="incite Cy 1")] == [0, 2, 2]


def test_a_speaker_whose_action_a_stance_has_made_impossible_declares_again():
    game = Hosted().declare("Ada", action=Action.OUTMANEUVER, raises=3, stance="fire").declare("Cy", stance="earth")
    assert (game.up(), game.support) == (["Ada"], [13, 13])
    assert (game.declare("Ada").scene.round, game.sheet("Ada").honor) == (2, 48)


def test_a_predict_sends_a_declaration_back():
    game = Hosted().turn("Cy", "predict", "Ada", guess="water").declare("Ada")
    assert (game.strife("Ada"), game.up(), game.debate.factions[0].declaration) == (4, ["Ada"], None)
    assert "✓ declared" not in game.public
    assert game.declare("Ada", stance="air").support == [13, 11]


def test_someone_who_unmasks_leaves_the_debate_and_what_they_declared_still_lands():
    game = four().declare("Ada").act("Ada", Unmask())
    assert game.id("Ada") not in game.debate.cast()
    assert game.turn("Bo").turn("Cy").turn("Di", dice=(5,)).support == [13, 11]


def test_a_faction_whose_last_member_unmasks_loses():
    game = Hosted().act("Cy", Unmask())
    assert (game.debate, game.told(debate_events.Finished)[0].winner) == (None, "East")


def test_an_expose_rider_takes_its_target_out_of_the_debate():
    game = Hosted(cy="strife 8").declare("Ada", rider="expose Cy 2").declare("Cy", dice=(9,))
    assert (game.debate, game.told(debate_events.Finished)[0].winner) == (None, "East")


def test_a_bard_who_is_exposed_and_stays_speaks_for_their_faction_again():
    game = four(ada="school ikoma bard 2, strife 12").turn("Cy", "expose", "Ada").act("Ada", Unmask(way=UnmaskWay.BARD))
    assert game.id("Ada") in game.debate.cast()


def test_an_exposed_last_speaker_may_give_up_a_request_to_escalate():
    game = Hosted(ada="strife 8").turn("Cy", "expose", "Ada").act("Ada", Unmask(way=UnmaskWay.ESCALATE, speech="Draw!"))
    assert game.up() == ["Ada", "GM"]
    assert (game.act("Ada", Unmask()).debate, game.participant("Ada").plea) == (None, None)


def challenge(raises=0):
    """West's only member has Unmasked in a Shouting Match, with both factions down by 2."""
    game = Hosted(ada="awareness 3, void 5").declare("Ada").declare("Cy").award("Cy", 31).act("Cy", Unmask())
    return game.act("Ada", Seal(raises=raises)).faces(*[9] * 10, 1).act("Cy", Seal())


def test_a_duel_suspends_the_debate_and_its_winner_wins_it_by_the_support_lost_so_far():
    game = challenge().act("Ada", NameTerms())
    assert game.debate.phase is Phase.SUSPENDED
    assert "West wins" in game.do("gm", RecordDuel(side=1)).public
    assert "minor concession" in game.public


def test_a_withdrawn_challenge_resumes_the_debate():
    game = four(ada="void 5").award("Di", 50).act("Ada", Seal(raises=4)).faces(*[9] * 10, 1).act("Cy", Seal())
    assert game.act("Ada", WithdrawChallenge()).debate.phase is Phase.DECLARING
    assert game.up() == ["Ada", "Bo", "Cy", "Di"]


def test_ending_the_debate_leaves_the_scene_and_ending_the_scene_leaves_the_debate():
    game = Hosted().declare("Ada")
    assert game.fork().do("gm", End(system="debate")).turn("Cy").scene.round == 2
    assert game.do("gm", End(system="strife")).declare("Cy").support == [11, 11]


def test_the_gm_can_resolve_before_every_turn_is_taken_or_review_after():
    assert four().declare("Ada").do("gm", Resolve()).support == [13, 11]
    game = Hosted(review=True).declare("Ada").declare("Cy")
    assert game.up() == ["GM"]
    assert game.do("gm", Resolve()).scene.round == 2


def test_removing_a_speaker_whose_dice_are_out_lets_the_round_land():
    game = four().declare("Ada").declare("Cy").turn("Di").turn("Bo", dice=(9, 5))
    game.do("gm", Withdraw(conflict=game.scene.id, actor=game.id("Ada")))
    assert (game.support, game.scene.round) == ([11, 13], 2)


def test_strife_adds_to_a_technique_that_is_declared():
    game = Hosted(ada="path shosuro defiler, sincerity 3, glory 3").turn("Cy")
    game.declare("Ada", Declare(action=Action.TECHNIQUE, technique="defiler", target="Cy"), dice=(*[9] * 7, 1))
    assert (game.strife("Cy"), len(game.told(events.Disgraced))) == (3, 1)
    assert game.said["table"].count("disgraced") == 1


def test_the_mark_of_a_declared_technique_to_which_strife_adds_nothing_is_told():
    game = Hosted(ada="school yoritomo courtier 4, intimidation 3").turn("Cy")
    game.declare("Ada", Declare(action=Action.TECHNIQUE, technique="yoritomo4", target="Cy"), dice=(*[9] * 6, *[1] * 9))
    assert "Cy is cowed" in game.said["table"]


def test_a_declaration_carries_the_switches_of_daily_techniques():
    game = Hosted(ada="path kitsuki debater, insight 3").turn("Cy")
    game.refuses("Ada", SPEECH.but(rider="press"), "own roll")
    game.declare("Ada", Declare(action=Action.TECHNIQUE, technique="debater", rider="press"), dice=(9,))
    assert (game.strife("Cy"), game.sheet("Ada").void_points) == (3, 3)
    game = Hosted(ada="school ide emissary 4", cy="strife 2").turn("Cy").declare("Ada", rider="deescalate 1, soothe")
    assert game.strife("Cy") == 1


def test_an_apologist_who_declares_smooths_over_an_allys_fire():
    game = four(ada="path doji apologist").turn("Bo", stance="fire").turn("Cy").turn("Di")
    assert (
        game.declare("Ada", Declare(action=Action.TECHNIQUE, technique="apologist"), dice=(9,)).sheet("Bo").honor == 50
    )


def test_a_declaration_presses_whoever_it_names():
    game = Hosted("Ada vs Cy, Di", west="Cy, Di", ada="path kitsuki debater, insight 3").turn("Cy").turn("Di")
    game.declare("Ada", Declare(action=Action.TECHNIQUE, technique="debater", rider="press Di"), dice=(9,))
    assert (game.strife("Cy"), game.strife("Di")) == (0, 3)


def test_fire_is_kept_for_a_defence_until_the_defenders_next_turn():
    game = Hosted("Ada vs Cy, Di", west="Cy, Di", ada="school doji courtier 4").turn("Di", stance="fire")
    game.declare("Cy", Declare()).declare("Ada", Declare())
    declaration = Declaration(speaker=game.id("Ada"), action=Action.TECHNIQUE, technique="doji4", person=game.id("Di"))
    sources = [each.source for each in planning.defence(game.world(), game.debate, declaration).plan.modifiers]
    assert any("Fire" in source for source in sources)
