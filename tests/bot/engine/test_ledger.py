"""The ledger's size, and what it costs."""

from bot.engine import limits, pipeline, roster
from bot.engine.memory import reading
from bot.engine.memory.awards import Award
from bot.engine.memory.ledger import Kind, LedgerCount, LedgerEntry
from bot.engine.memory.notes import Note, SettleEntry
from bot.engine.moves import Request
from bot.engine.undo import Undo
from bot.play import work_limits
from bot.ui.pages import pages
from bot.ui.presenting import screen
from cogs.memory.court import ShowCourt
from cogs.memory.history import ShowHistory
from cogs.memory.who import ShowWho
from tests.games import LARGE, Game


def fill(game, count, about):
    for id_ in range(1, count + 1):
        entry = LedgerEntry(id=id_, what=Kind.RESULT, text="x" * 300, about=(about,), public=True)
        game.state.write((entry.kind, id_), entry.dump())
    game.state.write((LedgerCount.kind, 0), LedgerCount(last=count).dump())


def test_a_move_reads_and_writes_no_more_records_when_the_ledger_is_long():
    touched = []
    for count in (1, 4000):
        game = Game()
        ada = game.create("ann", "l5r", "Ada")
        fill(game, count, ada)
        world = game.world()
        outcome = pipeline.perform(world, Award(characters=(ada,), change="glory +0.3"))
        touched.append((len(world.touched), len(outcome.changes)))
        assert not work_limits.may_take_long(game.world(), Request())
    assert touched[0] == touched[1]


def test_a_full_ledger_drops_its_oldest_entry_unless_that_still_stands(monkeypatch):
    monkeypatch.setattr(limits, "LEDGER", 3)
    game = Game()
    game.do("gm", Note(characters=(), text="owed", what=Kind.DEBT))
    for text in "abcd":
        game.do("gm", Note(characters=(), text=text))

    def texts():
        return [entry.text for entry in reading.entries(game.world())]

    assert texts() == ["d", "c", "b", "owed"]
    game.do("gm", Undo())
    assert texts() == ["c", "b", "a", "owed"]
    game.do("gm", SettleEntry(entry=1))
    assert texts() == ["c", "b", "a"]


def test_past_the_most_that_can_stand_a_debt_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "OUTSTANDING", 2)
    game, debt = Game(), Note(characters=(), text="owed", what=Kind.DEBT)
    game.do("gm", debt).do("gm", debt).refuses("gm", debt, "Settle some")
    game.do("gm", SettleEntry(entry=1)).do("gm", debt)


def test_with_500_characters_each_screen_is_one_message_and_every_page_is_reached():
    game = Game()
    world = game.world()
    names = [f"{number:03} {'Kakita Yoshi ' * 4}".strip() for number in range(limits.CHARACTERS)]
    roster.enrol_all(world, [(name, roster.game_named("l5r")()) for name in names])
    pipeline.commit_to_state(world, pipeline.Outcome(world.changes(permanent=True) | world.changes(permanent=False)))
    fill(game, 100, 1)
    for request in (ShowWho(), ShowCourt(), ShowWho(page=999), ShowCourt(page=999), ShowHistory(character=1)):
        shown = screen(request, game.world())
        assert len(pages(shown, LARGE)) == 1
        assert (names[-1] in shown.text) is (request.page == 999)
