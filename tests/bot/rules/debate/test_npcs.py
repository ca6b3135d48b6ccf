import pytest

from bot.engine.forecast import Forecaster
from bot.engine.referees import referee_of
from bot.rules.debate.actions import Declare
from bot.rules.debate.conceding import AnswerOffer, Concede
from tests.bot.rules.debate.court import THREE, Court

NPC = {"Crane": "Aya", "Crab": "Cho"}
# Speeches and precedents are out of reach, so that only actions against a person are left.
PERSONAL = "oratory 0, lore: law 0, void points 0"


def choice(court, name="Cho"):
    return referee_of(court.debate).suggest(court.world(), court.debate, court.id(name))


def play_round(court, face):
    court.faces(face).declare("Aya")
    return court.do("gm", choice(court))


def forecast(court, trials):
    forecaster = Forecaster(court.world(), court.debate.id)
    return next(forecaster.forecast for _ in forecaster.steps() if forecaster.forecast.trials >= trials)


def test_it_argues_with_its_best_skill_its_emphasis_and_a_void_point():
    move = choice(Court(NPC, Cho="lore: law 6 (Edicts)"))
    assert (move.action, move.emphasis, move.void, move.raises) == ("precedent", "Edicts", True, 0)


def test_it_saves_its_void_point_when_the_rival_is_as_good_as_beaten():
    assert not choice(Court(NPC, Cho="oratory 6").leave_with(1, 12)).void
    assert choice(Court(NPC, Cho="oratory 6").leave_with(1, 1)).void


def test_it_chooses_the_same_whatever_is_on_a_rivals_sheet_or_sealed():
    weak = Court(NPC, Aya="willpower 1", Cho=PERSONAL).position("Crab", raises=1).declare("Aya", "speech")
    strong = Court(NPC, Aya="willpower 9, ikoma bard 2", Cho=PERSONAL).position("Crab", raises=1, popularity=9)
    assert choice(weak) == choice(strong)


@pytest.mark.parametrize(("temperament", "then"), [("steady", "intimidate"), ("stubborn", "outmaneuver")])
def test_it_learns_from_a_failure_unless_it_is_stubborn(temperament, then):
    cho = f"{PERSONAL}, awareness 4, intimidation 5, temperament {temperament}"
    court = Court(NPC, Aya="awareness 7, courtier 3", Cho=cho).position("Crab", raises=1)
    assert choice(court).action == "outmaneuver"
    assert choice(play_round(court, 9)).action == then


def test_it_turns_to_a_technique_and_to_rumours_when_its_position_is_hard_to_argue():
    court = Court(NPC, Aya="status 10", Cho="bayushi courtier 5, rumourmonger, awareness 4").position("Crab", raises=3)
    move = choice(court)
    assert (move.technique, move.options) == ("bayushi5", ("Rumourmonger",))
    assert play_round(court, 6).outcomes[1].damage == 8


def test_it_aims_at_the_rival_on_whom_it_has_an_informant():
    court = Court({"Crane": "Aya, Dai", "Crab": "Cho"}, Cho=f"{PERSONAL}, informant (Dai)").position("Crab", raises=1)
    assert choice(court).person == court.id("Dai")


def test_once_it_is_losing_it_uses_each_feature_and_then_declares():
    court, used = Court(NPC, Cho="favours 2, secrets, unseen ally").leave_with(12, 3), []
    while not isinstance(move := choice(court), Declare):
        used.append(move.name)
        court.do("gm", move)
    assert used == ["Favours", "Favours", "Secrets", "Unseen Ally"]


def test_a_bold_one_attacks_in_person_and_hunts_the_weakest_rival():
    sides = NPC | {"Lion": "Bun"}
    steady, bold = (
        choice(Court(sides, Cho=f"temperament {t}, courtier 7, oratory 1, lore: law 1").leave_with(12, 12, 4))
        for t in ("steady", "bold")
    )
    assert [(move.action, move.faction) for move in (steady, bold)] == [("speech", 1), ("outmaneuver", 3)]


def test_a_cautious_one_keeps_its_last_void_point_and_offers_once_to_concede():
    court = Court(NPC, Cho="temperament cautious, void points 1").leave_with(12, 3)
    assert isinstance(choice(court), Concede)
    court.do("gm", choice(court)).act("Aya", AnswerOffer())
    assert (type(choice(court)), choice(court).void) == (Declare, False)


@pytest.mark.parametrize(
    ("temperament", "answers"),
    [("cautious", [True, True]), ("steady", [True, False]), ("bold", [False, False]), ("stubborn", [False, False])],
)
def test_whether_it_lets_a_rival_concede_depends_on_its_lead(temperament, answers):
    courts = (Court(NPC, Cho=f"temperament {temperament}").leave_with(left, 12) for left in (9, 2))
    assert [choice(court.act("Aya", Concede())).accepts for court in courts] == answers


def test_a_forecast_counts_void_points():
    assert forecast(Court(Aya="void 5", Bun="void points 0"), 40).wins["Crane"] > 30


@pytest.mark.parametrize("school", ["yasuki courtier 5", "bayushi courtier 5"])
def test_a_forecast_counts_rerolls_and_techniques(school):
    """Both keep to Intimidation, which mostly fails. The Yasuki rolls it again, and the Bayushi has a better action."""
    sheet = f"{PERSONAL}, intelligence 1, intimidation 7, willpower 4, honor 10, status 10, temperament stubborn"
    court = Court(Aya=f"{sheet}, {school}", Bun=sheet).position("Crane", raises=1).position("Lion", raises=1)
    assert forecast(court, 60).wins["Crane"] > 37


def test_a_forecast_does_not_use_what_a_player_has_sealed():
    assert forecast(Court().declare("Aya"), 5) == forecast(Court().declare("Aya", "outmaneuver", void=True), 5)


@pytest.mark.parametrize("begin", [True, False])
def test_a_forecast_has_players_speak_through_their_lead_and_not_whoever_joined_first(begin):
    weak = "awareness 1, intelligence 1, courtier 0, intimidation 0, oratory 0, lore: law 0"
    courts = (Court({"Crane": order, "Lion": "Bun"}, begin=begin, Dai=weak) for order in ("Aya, Dai", "Dai, Aya"))
    assert forecast(next(courts), 5) == forecast(next(courts), 5)


def test_a_forecast_does_not_favour_the_last_of_three_equal_factions():
    assert max(forecast(Court(THREE), 30).wins.values()) < 18


def test_equal_factions_do_not_all_turn_on_the_first():
    court = Court(THREE)
    assert len({choice(court, name).faction for name in THREE.values()}) == 3
