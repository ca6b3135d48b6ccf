import pytest

from bot.engine.gm.interventions import End, Skip, Withdraw
from bot.engine.handover import Give as HandOver
from bot.engine.moves import Ruling
from bot.engine.referees import referee_of
from bot.rules.parley import events
from bot.rules.parley.actions import Close, Hunt, Pass, Posture, Propose, Recess
from bot.rules.parley.arguments import Reword
from bot.rules.parley.briefing import Lean
from bot.rules.parley.ending import BreakTie, SetPlayersVote
from bot.rules.parley.hero_points import HeroPoint
from bot.rules.parley.lobby import Begin, Join, Start
from bot.rules.parley.npcs import PlayNpcs
from bot.rules.parley.rulings import Veto
from bot.rules.parley.saves import ReadyHeroPoint
from bot.rules.parley.sheet import sheet
from bot.rules.parley.state import Ballot, Parley, Phase
from bot.rules.parley.votes import CountNow, Resume, Vote, VoteForNpcs
from tests.bot.rules.parley.council import CAST, Council
from tests.games import play_at_random


def order(game):
    by_id = {game.id(name): name for name in CAST}
    return [by_id[id_] for id_ in game.debate.cast()]


def test_initiative_ties_go_to_the_higher_presence_and_then_to_a_roll_off():
    game = Council(start=False, Warlord="presence 3")
    game.chance.dice = [12, 12, 10, 1, 7, 7, 4, 9]
    game.do("gm", Start(topic="x", characters="Mayor, Warlord, Ada, Bo"))
    assert order(game) == ["Ada", "Warlord", "Mayor", "Bo"]


@pytest.mark.parametrize(("leaver", "up"), [("Ada", "Bo"), ("Bo", "Mayor"), ("Mayor", "Bo")])
def test_the_turn_moves_on_only_when_the_leaver_had_it(leaver, up):
    game = Council().to("Bo")
    assert game.do("gm", Withdraw(actor=game.id(leaver))).up() == [up]


def test_a_roll_off_ends_even_if_the_dice_always_tie():
    game = Council(start=False, Warlord="presence 3")
    game.chance.dice = [5] * 100
    assert order(game.do("gm", Start(topic="x", characters="Warlord, Mayor"))) == ["Warlord", "Mayor"]


def test_a_start_that_names_nobody_waits_for_people_to_join():
    game = Council(start=False).do("gm", Start(topic="x")).do("ann", Join(chosen=("Ada",)))
    game.refuses("gm", Begin(), "needs two")
    game.refuses("Ada", Pass(), "has not begun")
    game.refuses("ann", Join(name="Bo"), "played by")
    game.refuses("ann", Join(name="Ada"), "already in")
    game.do("cat", Join(name="Cy", stats="presence 40")).do("gm", Begin())
    assert game.up() == ["Cy"]
    game.refuses("bob", Join(name="Bo"), "has begun")


def test_a_character_of_another_game_cannot_debate():
    game = Council(start=False)
    game.create("gm", "warring", "Ronin")
    game.refuses("gm", Start(topic="x", characters="Ada, Ronin"), "game:mm")


def closing(saves, **stats):
    """Ada closes at 16 with three agreeing, and two objecting."""
    game = Council(start=False, **stats)
    game.create("gm", "mm", "Smith", "will 5")
    game.start((*CAST, "Smith")).roll("Ada", Close, 16).vote(Bo="end", Mayor="end", Warlord="end", Trader="continue")
    assert not game.said
    game.chance.dice = [save - 5 for save in saves]
    return game.vote(Smith="continue")


@pytest.mark.parametrize(("saves", "closed"), [((23, 12), True), ((23, 22), False), ((21, 21), True)])
def test_each_other_who_agrees_adds_two_and_it_takes_two_will_saves_to_stay_open(saves, closed):
    game = closing(saves, Trader="will 5")
    assert (game.one(events.CloseDecided).dc, game.one(events.CloseDecided).closed) == (22, closed)
    assert game.up() == ([] if closed else ["Bo"])


def objecting(dice, *, total=16, readied=("Ada", "Bo"), **stats):
    """The Mayor closes, and the other three vote to go on. Their saves total the die."""
    game = Council(("Ada", "Bo", "Mayor", "Warlord"), **stats).roll("Mayor", Close, total)
    for name in ("Ada", "Bo"):
        game.act(name, Vote(choice=Ballot.CONTINUE, hero=name in readied))
    game.chance.dice = list(dice)
    return game.vote(Warlord="continue")


def hero_points(game):
    return [sheet(game.world(), game.id(name)).hero_points for name in ("Ada", "Bo")]


@pytest.mark.parametrize(
    ("dice", "totals", "left", "closed"),
    [
        pytest.param([3, 16, 16], [3, 16, 16], [1, 1], False, id="not when two already hold"),
        pytest.param([3, 4, 16, 6], [16, 4, 16], [0, 1], False, id="only until two hold"),
        pytest.param([14, 4, 16, 1, 17], [14, 17, 16], [0, 0], False, id="keeping the better roll"),
        pytest.param([16, 4, 5, 7], [16, 17, 5], [1, 0], False, id="not by someone who has held"),
        pytest.param([3, 4, 5, 7, 8], [17, 18, 5], [0, 0], False, id="by both when both are needed"),
        pytest.param([3, 4, 5, 2], [12, 4, 5], [0, 1], True, id="not once two can no longer hold"),
    ],
)
def test_a_readied_hero_point_rerolls_a_failed_will_save(dice, totals, left, closed):
    game = objecting(dice)
    decided = game.one(events.CloseDecided)
    assert ([save.total for save in decided.saves], hero_points(game), decided.closed) == (totals, left, closed)


def test_no_hero_point_is_spent_unless_it_was_readied_and_some_roll_could_hold():
    assert hero_points(objecting([3, 4, 16], readied=())) == [1, 1]
    assert hero_points(objecting([3, 4, 20], total=19, Ada="will -5", Bo="will -5", Mayor="strength 2")) == [1, 1]


def test_a_hero_point_is_readied_once_and_only_by_someone_who_may_have_to_save():
    game = Council(Bo="hero points 0")
    game.refuses("Ada", ReadyHeroPoint(), "Only a vote to go on")
    game.roll("Mayor", Close, 10).refuses("Mayor", ReadyHeroPoint(), "Only a vote to go on")
    game.refuses("Bo", Vote(choice=Ballot.CONTINUE, hero=True), "no hero point")
    game.refuses("Ada", Vote(choice=Ballot.END, hero=True), "Only a vote to go on")
    game.vote(Ada="continue").act("Ada", HeroPoint()).refuses("Ada", HeroPoint(), "already has")
    assert game.debate.motion.readied == [game.id("Ada")]


def test_the_gm_counts_a_vote_as_it_stands_and_that_button_counts_no_later_one():
    game = Council().do("gm", SetPlayersVote()).propose("Ada", 15).roll("Bo", Close, 10)
    count = CountNow(number=game.debate.motion_number)
    assert game.do("gm", count).up() == ["Ada", "Bo"]
    game.refuses("gm", count, "has been counted")
    assert game.do("gm", CountNow()).one(events.Concluded).winner == "Share"


def fail_to_close(game, closer):
    game.roll(closer, Close, 1)
    game.chance.dice = [15] * 4
    return game.vote(**{name: "continue" for name in CAST if name != closer})


def test_a_close_out_of_turn_spends_the_closers_next_turn_and_they_cannot_close_again_meanwhile():
    game = fail_to_close(Council(), "Bo")
    game.refuses("Bo", Close(), "already spent")
    assert game.up() == ["Ada"]
    assert game.act("Ada", Pass()).up() == ["Mayor"]
    assert fail_to_close(game, "Bo").up() == ["Mayor"]


def test_a_posture_bonus_counts_in_the_dc_of_a_close():
    game = Council(("Ada", "Mayor")).roll("Ada", Posture, 10).roll("Ada", Close, 10)
    assert game.vote(Mayor="end").one(events.CloseDecided).dc == 10 + 2 + 2


def test_no_bonus_helps_a_will_save():
    game = Council(("Ada", "Mayor")).roll("Ada", Posture, 19).roll("Mayor", Close, 10)
    game.chance.dice = [9]
    assert game.vote(Ada="continue").one(events.CloseDecided).saves == (events.SaveRoll("Ada", 9, False),)


def test_the_closer_does_not_vote_nobody_votes_twice_and_nobody_acts_meanwhile():
    game = Council()
    game.refuses("Ada", Vote(choice=Ballot.END), "Nothing is being voted on")
    game.roll("Bo", Close, 10).refuses("Bo", Vote(choice=Ballot.END), "casts none")
    game.refuses("Ada", Vote(choice=Ballot.RECESS), "Choose end, continue")
    game.vote(Ada="end").refuses("Ada", Vote(choice=Ballot.CONTINUE), "already voted")
    game.refuses("Ada", Pass(), "being voted on")


def test_one_tap_votes_each_npc_to_end_where_its_favourite_is_ahead():
    game = Council(Warlord="leans Seize 5").propose("Ada", 15).propose("Bo", 1, "Seize").roll("Ada", Close, 10)
    votes = dict(game.do("gm", VoteForNpcs()).vote(Bo="end").one(events.CloseDecided).votes)
    assert votes == {"Bo": "end", "Mayor": "end", "Warlord": "continue", "Trader": "end"}


def test_the_gm_may_cast_the_npcs_votes_by_hand():
    game = Council(("Ada", "Mayor", "Warlord")).roll("Ada", Close, 10)
    game.do("gm", VoteForNpcs(by_hand=True, chosen=(game.id("Warlord"),)))
    assert dict(game.one(events.CloseDecided).votes) == {"Mayor": "continue", "Warlord": "end"}


def test_a_recess_needs_a_majority_of_those_present_and_pauses_play_until_the_gm_resumes():
    four = ("Ada", "Bo", "Mayor", "Warlord")
    assert Council(four).act("Ada", Recess()).vote(Bo="recess", Mayor="continue", Warlord="abstain").up() == ["Bo"]
    game = Council(four).act("Ada", Recess()).vote(Bo="recess", Mayor="end", Warlord="continue")
    assert (game.up(), game.debate.recess_began) == (["GM"], game.now)
    game.refuses("Bo", Propose(argument="x"), "in recess")
    game.refuses("Bo", Close(), "in recess")
    game.refuses("bob", Resume(), "Only the GM")
    assert game.do("gm", Resume()).up() == ["Bo"]


def leaning(**points):
    game = Council(start=False).start(arguments="A; B")
    for name, held in points.items():
        for argument, amount in zip("AB", held, strict=True):
            game.do("gm", Lean(npc=name, argument=argument, points=amount))
    return game


def test_each_npc_votes_for_its_highest_argument_above_zero_and_abstains_on_a_tie():
    game = leaning(Mayor=(1, 2), Warlord=(9, 9), Trader=(0, -3)).do("gm", End())
    assert game.one(events.FinalVoteCounted) == events.FinalVoteCounted((("B", ("Mayor",)),), ("Warlord", "Trader"))
    assert game.one(events.Concluded).winner == "B"
    assert leaning().do("gm", End()).one(events.Concluded).winner == ""


def test_votes_and_not_points_decide_and_the_gm_breaks_a_tie():
    assert leaning(Mayor=(1, 0), Warlord=(1, 0), Trader=(0, 10)).do("gm", End()).one(events.Concluded).winner == "A"
    game = leaning(Mayor=(1, 0), Trader=(0, 10)).do("gm", End())
    game.refuses("gm", BreakTie(argument=3), "not one of")
    assert game.fork().do("gm", End()).one(events.Concluded).winner == ""
    assert game.fork().do("gm", BreakTie()).one(events.Concluded).winner == ""
    assert game.do("gm", BreakTie(argument=1)).one(events.Concluded).winner == "A"


def test_the_gm_may_give_player_characters_a_final_vote():
    game = leaning(Mayor=(1, 0)).do("gm", SetPlayersVote()).do("gm", End())
    game.refuses("Ada", Vote(choice=Ballot.END), "Name an argument")
    game.refuses("Mayor", Vote(argument="B"), "by its points")
    game.refuses("gm", SetPlayersVote(players_vote=False), "too late")
    game.act("Ada", Vote(argument="b")).refuses("Ada", Vote(argument="a"), "already voted")
    assert game.act("Bo", Vote(argument="2")).one(events.Concluded).winner == "B"


def test_a_player_who_abstains_or_is_not_waited_for_casts_no_final_vote():
    game = leaning().do("gm", SetPlayersVote()).do("gm", End()).vote(Ada="abstain")
    assert game.do("gm", CountNow()).one(events.FinalVoteCounted).votes == ()


def test_with_no_argument_the_players_are_not_asked_for_a_final_vote():
    assert Council().do("gm", SetPlayersVote()).do("gm", End()).told(events.Concluded)


def test_the_gm_can_still_count_when_the_last_voter_becomes_an_npc():
    game = leaning(Mayor=(1, 0)).do("gm", SetPlayersVote()).do("gm", End()).vote(Ada="abstain")
    assert game.do("bob", HandOver(character=game.id("Bo"))).up() == ["GM"]
    assert game.do("gm", Skip()).one(events.Concluded).winner == "A"


def test_an_absent_player_passes_or_abstains():
    game = Council().do("gm", Skip())
    assert game.one(events.KeptQuiet).name == "Ada"
    decided = game.roll("Mayor", Close, 10).do("gm", Skip()).one(events.CloseDecided)
    assert [save.name for save in decided.saves] == ["Warlord", "Trader"]


def test_removing_the_closer_drops_the_vote_and_removing_the_last_voter_counts_it():
    game = Council(("Ada", "Bo", "Mayor")).roll("Bo", Close, 10).vote(Ada="end")
    assert game.fork().do("gm", Withdraw(actor=game.id("Bo"))).up() == ["Ada"]
    assert game.do("gm", Withdraw(actor=game.id("Mayor"))).one(events.CloseDecided).closed


def test_one_move_plays_a_run_of_npcs_who_raise_their_causes_and_stops_at_a_player():
    game = Council(Mayor="leans Share 3", Warlord="leans Share 2", Trader="leans Share 1").to("Mayor")
    game.chance.dice = [15, 15, 15]
    assert game.do("gm", PlayNpcs(most=9)).up() == ["Ada"]
    assert [event.aim.at for event in game.told(events.Rolled)] == ["Share"] * 3
    game.refuses("gm", PlayNpcs(), "not an NPC's turn")


def test_a_leaning_counts_once_and_is_not_raised_again_after_the_gm_rewords_or_merges_it():
    game = Council(start=False, Mayor="leans A 5").start(arguments="A; B")
    game.do("gm", Reword(argument="A", text="C")).do("gm", Reword(argument="C", into="B")).to("Mayor")
    assert game.do("gm", PlayNpcs()).one(events.Rolled).aim.at == "B"
    assert game.propose("Ada", 1, "A").participant("Mayor").points == {2: 5, 3: 0}


def test_npcs_with_no_opinions_and_no_players_keep_quiet_and_at_last_close():
    game = Council(("Mayor", "Warlord"))
    while game.debate.phase is Phase.DEBATING:
        game.do("gm", PlayNpcs(most=9))
    assert (game.debate.round, game.debate.arguments) == (8, [])
    assert game.do("gm", VoteForNpcs()).one(events.Concluded).winner == ""


def test_an_npcs_suggested_turn_ignores_others_points_keywords_and_hunts():
    def suggestion(game):
        return referee_of(game.debate).suggest(game.world(), game.debate, game.id("Mayor"))

    assert suggestion(leaning(Mayor=(5, 0)).propose("Ada", 1, "A").to("Mayor")) == suggestion(
        leaning(Mayor=(5, 0), Warlord=(0, 4), Trader=(0, 4)).propose("Ada", 1, "A").roll("Bo", Hunt, 15).to("Mayor")
    )


def is_sound(game):
    for debate in game.world().all(Parley):
        numbers = {argument.number for argument in debate.arguments}
        assert all(participant.points.keys() <= numbers for participant in debate.participants)
        assert len({hunt.hunter for hunt in debate.hunts}) == len(debate.hunts)
        assert (debate.motion is not None) == (debate.phase in (Phase.RECESS_VOTE, Phase.CLOSE_VOTE))
        assert (debate.declared is not None) == (debate.phase is Phase.APPROVING)
    for audience, event in game.events:
        assert not (
            audience.table and isinstance(event, events.ReportedInFull | events.FindingTold | events.BonusGiven)
        )
        assert not (
            audience.users and isinstance(event, events.ReportedInFull | events.RevisionControls | events.HuntSucceeded)
        )


@pytest.mark.parametrize("seed", range(12))
def test_random_games_with_vetoes_and_hero_points_end_and_never_strand_the_gm(seed):
    game = Council(seed=seed, start=False, Mayor="leans Argument 1 5", Ada="hero points 9", Trader="party players")
    game.set("approve_first", str(seed % 3 == 0))
    game.set("players_vote", str(seed % 2 == 0))
    game.automate(*("Mayor", "Warlord", "Trader")[: seed % 4]).start(
        [name for name in CAST if seed % 5 or name != "Bo"]
    )

    for _ in range(400):
        if play_at_random(game, is_sound, most=1, checking=0.08):
            return
        last = game.debate.last
        if last and game.random.random() < 0.3:
            move = game.random.choice([Veto(), HeroPoint(actor=last.actor)]).but(conflict=game.debate.id)
            if move.allowed(game.world()):
                is_sound(game.do("gm" if isinstance(move, Ruling) else game.player_of(last.actor), move))
    pytest.fail("The debate never ended")


def test_a_tie_is_counted_again_when_one_of_its_voters_leaves():
    game = leaning(Mayor=(1, 0), Trader=(0, 10)).do("gm", End())
    assert not game.do("gm", Withdraw(actor=game.id("Warlord"))).told(events.FinalVoteCounted)
    concluded = game.do("gm", Withdraw(actor=game.id("Trader"))).one(events.Concluded)
    assert (concluded.winner, concluded.by_gm) == ("A", False)
