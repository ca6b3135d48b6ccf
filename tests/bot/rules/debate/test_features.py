import pytest

from bot.engine import sheet_moves
from bot.engine.gm.interventions import End
from bot.engine.refusal import Refusal
from bot.rules.debate import events
from bot.rules.debate.actions import Declare
from bot.rules.debate.arithmetic import Concession
from bot.rules.debate.feature_moves import Use
from bot.rules.debate.lobby import Begin, Join, Leave, Start
from tests.bot.rules.debate.court import Court


def dealt(court, action="speech", face=6, **choices):
    return court.alone(action, face, **choices).outcomes[0].damage


def pool(court, action="speech", **choices):
    return str(court.alone(action, 1, **choices).pools[0])


def afresh(court):
    court.do("gm", End()).do("gm", Start(topic="Tea?")).position("A", intent="a", members="Aya")
    return court.position("B", intent="b", members="Bun").do("gm", Begin())


@pytest.mark.parametrize("feature", ["Matchmaking", "Bureaucrat", "Clergy", "Explorer"])
def test_a_topic_feature_adds_one_damage_for_the_debate_once_switched_on(feature):
    court = Court(Aya=feature)
    assert dealt(court) == 2
    assert [dealt(court.use("Aya", feature)), dealt(court)] == [3, 3]
    assert dealt(court.use("Aya", feature)) == 2


@pytest.mark.parametrize("feature", ["Couriers", "Secretaries"])
def test_couriers_and_secretaries_add_a_die_for_the_debate_once_switched_on(feature):
    court = Court(Aya=feature)
    assert [pool(court), pool(court.use("Aya", feature)), pool(court, "precedent")] == ["5k3", "6k3", "6k3"]
    assert pool(afresh(court)) == "5k3"


def test_a_switch_that_is_turned_on_twice_stays_on():
    assert pool(Court(Aya="couriers").use("Aya", "couriers", on=True).use("Aya", "couriers", on=True)) == "6k3"


def test_a_switch_can_be_set_before_the_debate_begins():
    assert pool(Court(begin=False, Aya="couriers").use("Aya", "couriers", on=True).do("gm", Begin())) == "6k3"


def test_rumourmonger_adds_two_damage_to_one_roll():
    court = Court(Aya="rumourmonger")
    assert [dealt(court, options=("rumour",)), dealt(court)] == [4, 2]
    court = Court(Aya="rumourmonger")
    assert [dealt(court.use("Aya", "rumourmonger")), dealt(court)] == [4, 2]


def test_a_switch_for_the_roll_can_be_taken_off_a_sealed_declaration():
    court = Court(Aya="rumourmonger").faces(6).declare("Aya", "speech", options=("Rumourmonger",))
    assert court.use("Aya", "rumourmonger").declare("Bun").outcomes[0].damage == 2


def test_a_members_switch_leaves_a_fellows_sealed_declaration_alone():
    court = Court({"Crane": "Aya, Dai", "Lion": "Bun"}, Aya="rumourmonger", Dai="rumourmonger").faces(6)
    court.declare("Aya", "speech", options=("Rumourmonger",)).use("Dai", "rumourmonger")
    assert court.declare("Bun").outcomes[0].damage == 4


def test_different_features_stack_and_extra_damage_needs_a_success():
    court = Court(Aya="clergy, explorer, rumourmonger").use("Aya", "clergy").use("Aya", "explorer")
    assert dealt(court, face=1, options=("Rumourmonger",)) == 0
    assert dealt(court, options=("Rumourmonger",)) == 6


def test_out_of_clan_official_adds_a_die_to_one_roll_until_a_rank_of_infamy():
    court, switch = Court(Aya="out-of-clan official, infamy 0.9"), ("Out-of-Clan Official",)
    assert [pool(court, options=switch), pool(court)] == ["6k3", "5k3"]
    court.edit(court.sheet("Aya"), lambda sheet: sheet.gain("infamy", 1))
    court.refuses("Aya", Use(name="out-of-clan official"), "Infamy")
    court.refuses("Aya", Declare(action="speech", options=switch), "no switch")


def test_an_informant_helps_only_against_that_courtier_in_person():
    court = Court({"Crane": "Aya", "Lion": "Bun, Eri"}, Aya="informant 1 (Bun)")
    assert [pool(court, "intimidate"), pool(court, "outmaneuver")] == ["6k3", "10k3"]
    assert [pool(court, "intimidate", target="Eri"), pool(court, "speech", target="Bun")] == ["5k3", "5k3"]


def test_theatrical_connections_and_writs_change_the_sheet_once():
    court = Court(Aya="theatrical connections, writs of passage")
    court.do("ann", sheet_moves.Edit(character=court.id("Aya"), stats="theatrical connections, writs of passage"))
    assert (court.sheet("Aya").glory, court.sheet("Aya").status) == (13, 61)
    court.refuses("Aya", Use(name="writs"), "needs no using")


def test_each_favour_is_one_support_once_a_debate_and_costs_no_action():
    court = Court({"Crane": "Aya, Dai", "Lion": "Bun"}, Aya="favours 2").use("Aya", "favours").use("Aya", "favors")
    assert (court.support, court.up()) == ([14, 12], ["Aya", "Dai", "Bun"])
    court.act("Aya", Leave()).do("ann", Join(faction="Crane")).refuses("Aya", Use(name="favours"), "all the Favours")
    assert afresh(court).use("Aya", "favours").support == [13, 12]


def test_no_favour_is_called_in_before_the_debate_begins():
    Court(begin=False, Aya="favours 1").refuses("Aya", Use(name="favours"), "has not begun")


def test_the_concession_goes_by_the_net_loss():
    court = Court(Aya="favours 1").leave_with(11, 1).use("Aya", "favours")
    assert court.alone("speech").finish.concession is Concession.NONE


@pytest.mark.parametrize(
    ("teller", "level"), [("Aya", Concession.NONE), ("Bun", Concession.MASSIVE), (None, Concession.MODERATE)]
)
def test_a_secret_counts_only_if_revealed(teller, level):
    court = Court(Aya="secrets", Bun="secrets").leave_with(6, 1)
    if teller:
        assert "forged" in court.use(teller, "secrets", speech="The deed is forged.").said["table"]
        court.refuses(teller, Use(name="secrets"), "already revealed")
    assert court.alone("speech").finish.concession is level


def test_an_unseen_ally_stacks_with_the_same_feature_and_is_spent_for_ever():
    court = Court(Aya="unseen ally, clergy").use("Aya", "clergy").use("Aya", "unseen ally", choice="clergy")
    assert [dealt(court), dealt(court)] == [4, 4]
    afresh(court).refuses("Aya", Use(name="unseen ally", choice="clergy"), "only once")
    assert dealt(court) == 2


def test_an_unseen_ally_can_be_any_level_one_feature_and_no_other():
    def called(choice, **more):
        return Court(Aya="unseen ally, informant (Bun)").use("Aya", "unseen ally", choice=choice, **more)

    assert [dealt(called(topic)) for topic in ("matchmaking", "bureaucrat", "explorer")] == [3, 3, 3]
    assert pool(called("couriers")) == "6k3"
    assert pool(called("informant", target="Bun"), "intimidate") == "7k3"
    assert called("favours").support == [13, 12]
    assert called("theatrical").sheet("Aya").glory == 13
    assert "Theatrical Connections, for 0.3 Glory" in str(called("theatrical").said)
    assert called("writs").sheet("Aya").status == 61
    for choice, reason in (("secrets", "no Level One feature"), ("informant", "needs a person"), ("", "Level One")):
        with pytest.raises(Refusal, match=reason):
            called(choice)


def test_imperial_connections_give_the_side_its_best_support_and_the_owner_the_dice():
    sides = {"Crane": "Aya, Dai", "Lion": "Bun"}
    court = Court(sides, Aya="imperial connections 4", Dai="imperial connections 8, courtier 1")
    assert (court.support, pool(court)) == ([16, 12], "6k3")
    assert str(court.declare("Bun").declare("Dai", "speech").pools[0]) == "7k3"
    assert pool(Court(sides, Dai="imperial connections 8")) == "5k3"


def test_a_yojimbo_is_shown_with_their_rank():
    assert Court(Aya="yojimbo 3").use("Aya", "yojimbo").told(events.YojimboShown) == [events.YojimboShown("Aya", 3)]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *(("iron will", "dropped"), ("clergi", "Did you mean Clergy"), ("flight", "no feature")),
        *(("clergy", "nothing on"), ("secrets", "nothing on")),
    ],
)
def test_a_feature_that_is_unknown_or_not_held_is_refused(name, reason):
    Court().refuses("Aya", Use(name=name), reason)
