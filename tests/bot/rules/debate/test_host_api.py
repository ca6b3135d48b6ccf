import pytest

from bot.engine.gm.interventions import Skip
from bot.engine.moves import Ruling
from bot.engine.refusal import Refusal
from bot.registry import registry
from bot.rules.debate import host_api, rounds
from bot.rules.debate.actions import Declare
from bot.rules.debate.arithmetic import Concession
from bot.rules.debate.dice_choices import Keep
from bot.rules.debate.host import DebateHost
from bot.rules.debate.rulings import Resolve
from bot.rules.debate.state import Debate
from bot.rules.l5r.dice import Kept
from bot.rules.l5r.modifiers import Modifier
from bot.ui.parts import Message
from tests.bot.rules.debate.court import Court
from tests.games import assert_gm_is_never_stuck


class Salon(DebateHost):
    """It leaves every roll open, and notes what it is told."""

    def __init__(self):
        self.out, self.again, self.results, self.raises, self.has_ended = {}, [], [], 0, False

    def attach_debate(self, world, debate):
        return 77

    def declared(self, world, debate, declaration, stance):
        if stance == "seated":
            raise Refusal("Stand up first.")

    def modify_roll(self, world, debate, declaration, attempt, *, defending):
        return attempt, [Modifier("The salon", rolled=1, raises=self.raises)]

    def must_declare_again(self, world, debate, speaker):
        self.again.append(speaker)

    def close_round(self, world, debate):
        rounds.close(world, debate)

    def keep(self, world, debate, number, throw):
        assert throw.character not in self.out
        self.out[throw.character] = number, throw.plan

    def on_round_resolved(self, world, debate, results):
        self.results = results

    def ended(self, world, debate):
        self.has_ended = True


class ByDebateHost(Ruling[Debate]):
    verb = "salon.call"

    call: object

    def apply(self, world):
        self.call(world, self.conflict_in(world))


@pytest.fixture
def salon(monkeypatch):
    monkeypatch.setitem(registry.hosts, "salon", Salon())
    monkeypatch.setattr("bot.play.boards.host_panel", lambda *_: Message())
    return registry.hosts["salon"]


def host(court, function, *arguments, **options):
    return court.do("gm", ByDebateHost(call=lambda world, debate: function(world, debate, *arguments, **options)))


def keep(court, salon, name, total):
    return host(court, rounds.set_kept_dice, salon.out.pop(court.id(name))[0], Kept((), total, 0))


def test_a_hosted_debate_awaits_no_declaration_and_resolves_only_when_its_host_closes_the_round(salon):
    court = Court().declare("Aya", "speech").declare("Bun", "speech")
    assert (court.up(), salon.out) == ([], {})
    assert (court.debate.host, court.debate.host_id) == ("salon", 77)
    court.do("gm", Resolve())
    assert [str(plan.pool) for _, plan in salon.out.values()] == ["6k3", "6k3"]


def test_support_changes_only_once_every_speaker_has_kept_their_dice(salon):
    court = host(Court().declare("Aya", "speech", rider="incite").declare("Bun", "speech"), rounds.close)
    assert keep(court, salon, "Bun", 14).support == [12, 12]
    assert keep(court, salon, "Aya", 25).support == [12, 8]
    assert [(r.declaration.rider, r.attack.total, r.is_won) for r in salon.results] == [
        ("incite", 25, True),
        ("", 14, False),
    ]


def test_a_gm_who_names_nobody_declares_for_the_npc_faction_that_has_yet_to(salon):
    court = Court({"Crab": "Cho", "Fox": "Eri"}).declare("Cho", "speech").do("gm", Declare(action="precedent"))
    assert [faction.declaration.action for faction in court.debate.factions] == ["speech", "precedent"]


def test_a_host_may_refuse_a_declaration(salon):
    Court().refuses("Aya", Declare(action="speech", stance="seated"), "Stand up")


def test_a_speaker_whose_action_the_host_has_made_impossible_declares_again(salon):
    court = Court().declare("Aya", "speech")
    salon.raises = 4
    host(court, rounds.close).show_everything()
    assert (salon.again, salon.out) == ([court.id("Aya")], {})


def test_a_reroll_goes_back_to_the_host_under_the_same_number(salon):
    court = host(Court(Aya="yasuki courtier 2").declare("Aya", "intimidate"), rounds.close)
    first = salon.out[court.id("Aya")][0]
    keep(court, salon, "Aya", 3)
    assert salon.out[court.id("Aya")][0] == first
    assert keep(court, salon, "Aya", 15).support == [12, 10]


def test_someone_who_speaks_and_defends_has_one_roll_out_at_a_time(salon):
    court = host(Court(Aya="doji courtier 4").declare("Aya", "technique").declare("Bun", "speech"), rounds.close)
    for name, total in (("Bun", 10), ("Aya", 30), ("Bun", 20)):
        keep(court, salon, name, total)
    assert court.support == [9, 10]


def test_the_action_of_someone_who_leaves_still_lands_and_then_their_faction_is_out(salon):
    court = Court().declare("Aya", "speech")
    host(host(court, host_api.leave, court.id("Aya"), faction_stays=False), rounds.close)
    keep(court, salon, "Aya", 30)
    assert (court.finish.winner, court.finish.concession, salon.has_ended) == ("Lion", Concession.MODERATE, True)


def test_a_duel_suspends_the_debate_and_its_winner_wins_by_the_support_lost_so_far(salon):
    court = Court().leave_with(9, 12)
    host(host(court, host_api.leave, court.id("Aya"), faction_stays=True), host_api.suspend).show_everything()
    court.refuses("Bun", Declare(action="speech"), "suspended")
    host(court, host_api.award, court.id("Aya"))
    assert (court.finish.winner, court.finish.concession) == ("Crane", Concession.MINOR)


def test_a_withdrawn_challenge_resumes_the_round_where_it_stood(salon):
    court = host(host(Court().declare("Aya", "speech"), rounds.close), host_api.suspend)
    assert keep(court, salon, "Aya", 15).support == [12, 12]
    assert host(court, host_api.resume).support == [12, 10]


def test_a_debate_goes_on_alone_when_its_host_ends(salon):
    court = host(Court().faces(6).declare("Aya", "speech"), rounds.close)
    assert (host(court, host_api.detach).support, court.up()) == ([12, 10], ["Aya", "Bun"])


class Nerves(DebateHost):
    """It hosts nothing, and gives everyone two Stress Dice."""

    def __init__(self):
        self.paid = []

    def modifies_rolls_of(self, world, character):
        return True

    def modify_roll(self, world, debate, declaration, attempt, *, defending):
        return attempt, [Modifier("Nerves", stress=2)]

    def keep_by_order(self, world, throw, roll):
        return None

    def pay_for_dice(self, world, throw, margin):
        self.paid.append((throw.kept.strife, margin))


@pytest.mark.parametrize(("by_skipping", "paid"), [(False, (2, 7)), (True, (0, -6))])
def test_a_debate_that_stands_alone_asks_which_stress_dice_are_kept(monkeypatch, by_skipping, paid):
    monkeypatch.setitem(registry.hosts, "strife", nerves := Nerves())
    court = Court().faces(9, 9, 4, 3, 2).declare("Bun").declare("Aya", "speech")
    assert court.up() == ["Aya"]
    court.show_everything()
    assert_gm_is_never_stuck(court)
    nerves.paid.clear()
    court.refuses("Aya", Keep(places=(0,)), "Keep exactly 3")
    court.do("gm", Skip()) if by_skipping else court.act("Aya", Keep(places=(0, 1, 2)))
    assert nerves.paid == [paid]
