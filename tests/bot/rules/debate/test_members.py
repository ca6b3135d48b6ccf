"""What a faction's other members may do, and what a debate leaves in the ledger."""

from bot.engine.memory.ledger import Kind, LedgerEntry
from bot.engine.speech import HandedBack
from bot.rules.debate.actions import Declare
from bot.rules.debate.assisting import Assist, Speak
from bot.rules.debate.conceding import AnswerOffer, Concede
from bot.rules.debate.ending import RecordTerms
from bot.rules.debate.lobby import Begin, Start, StateFaction
from tests.bot.rules.debate.court import Court

TRIO = {"Crane": "Aya, Dai, Eri", "Lion": "Bun"}


def assisted(sides=TRIO, **stats):
    court = Court(sides, **stats)
    court.set("debate_assists")
    return court


def results(court):
    return [entry.text for entry in court.world().all(LedgerEntry) if entry.what is Kind.RESULT]


def test_replacing_a_teammates_action_asks_first_even_when_typed_and_hands_back_their_speech():
    court = Court(TRIO).declare("Aya", "speech", speech="The herons agree.")
    refusal = court.refuses("Dai", Declare(action="precedent"), "action and speech that Aya has sealed")
    court.do("dan", refusal.offers[0][1])
    ((to, handed),) = [(to, event) for to, event in court.events if isinstance(event, HandedBack)]
    assert (list(to.users), handed.text) == ([court.user("ann")], "The herons agree.")


def test_any_member_speaks_without_a_roll_and_it_is_not_the_factions_action():
    court = Court(TRIO).act("Dai", Speak(speech="I was at that ford."))
    assert "I was at that ford." in court.said["table"]
    assert court.debate.factions[0].declaration is None
    court.refuses("Dai", Speak(), "cannot be blank")


def test_assists_are_off_unless_the_table_turns_them_on():
    Court(TRIO).refuses("Dai", Assist(), "debate_assists")
    court = Court({"Crane": "Aya", "Crab": "Cho, Eri"}).faces(1).declare("Aya").declare("Cho", "speech")
    assert str(court.pools[0]) == "5k3"


def test_only_the_best_assist_counts_and_never_on_oneself():
    court = assisted(Aya="oratory 7", Dai="oratory 4")
    for name in ("Aya", "Dai", "Eri"):
        court.act(name, Assist())
    assert [str(pool) for pool in court.alone("speech", 1).pools] == ["10k3+7"]
    court.act("Dai", Assist(on=False))
    assert [str(pool) for pool in court.alone("speech", 1).pools] == ["10k3+5"]


def test_the_members_of_a_faction_of_npcs_assist_unasked():
    court = assisted({"Crane": "Aya, Fumi", "Crab": "Cho, Eri"}).faces(1).declare("Aya", "speech")
    assert [str(pool) for pool in court.declare("Cho", "speech").pools] == ["5k3", "5k3+5"]


def test_a_last_void_point_sealed_in_two_debates_is_spent_in_only_one():
    court = Court(Aya="void points 1", Cho="").faces(6).do("gm", Start(topic="Tea?"))
    for name, member in (("Green", "Aya"), ("Black", "Cho")):
        court.do("gm", StateFaction(name=name, intent=name, members=member))
    court.do("gm", Begin())
    for conflict in {conflict.id for conflict, _ in court.awaited()}:
        court.declare("Aya", "speech", void=True, conflict=conflict)
    assert [str(pool) for pool in court.declare("Bun").pools] == ["6k4"]
    assert (court.declare("Cho").pools, court.up().count("Aya")) == ([], 2)


def test_the_ledger_has_the_winner_the_concession_and_the_terms():
    court = Court().leave_with(9, 1).alone("speech").do("gm", RecordTerms(terms="A toll"))
    assert results(court) == [
        "Crane won the debate against Lion, with a minor concession: The Crane keep it",
        "The terms were set: A toll",
    ]


def test_the_ledger_has_a_concession_that_was_agreed():
    court = Court().act("Bun", Concede(terms="A toll")).act("Aya", AnswerOffer(accepts=True))
    assert results(court) == [
        "Lion conceded, on these terms: A toll",
        "Crane won the debate against Lion: The Crane keep it",
    ]


def test_the_table_is_told_why_a_faction_with_no_support_left_has_won():
    court = Court().leave_with(1, 1).faces(*[9] * 5, *[5] * 5).declare("Aya", "speech").declare("Bun", "speech")
    assert "Crane at -1 and Lion at -3" in court.said["table"]
    assert "Crane lost 12 of its 12 Support, so it makes a massive concession to Lion" in court.said["table"]
