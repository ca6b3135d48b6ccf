import pytest

from bot.engine import limits
from bot.engine.moves import Move
from bot.engine.records import Record
from bot.engine.refusal import Refusal
from bot.engine.undo import Redo, Undo
from bot.features import Feature, install
from bot.rules.holdem.actions import See
from bot.rules.holdem.lobby import Start
from bot.rules.holdem.state import Hand
from tests.games import Game


class Tally(Record, kind="test.tally"):
    count: int = 0


class Count(Move, verb="test.count"):
    also_in: int = 0

    def apply(self, world):
        world.ensure(Tally).count += 1
        if self.also_in:
            world.get(Hand, self.also_in).ladder[0].damage += 1


install(Feature(name="tally", packages=(__name__,)))


def test_undo_reaches_back_a_hundred_moves():
    game = Game()
    for _ in range(limits.UNDO + 5):
        game.do("gm", Count())
    for _ in range(limits.UNDO):
        game.do("gm", Undo())
    game.refuses("gm", Undo(), "nothing to undo")
    assert game.world().get(Tally).count == 5


def test_where_a_later_move_touched_the_same_records_undo_names_it_and_offers_both():
    game = Game()
    for name in ("Cy", "Di"):
        game.create("gm", "warring", name)
    hand = game.do("gm", Start(stakes="x", players="Cy, Di")).do("gm", See()).world().all(Hand)[0].id
    before = game.records()
    after = game.do("gm", Count(also_in=hand)).do("gm", Count()).records()
    ((label, offer),) = game.refuses("gm", Undo(conflict=hand), "also means undoing .*test count").offers
    assert label == "Undo both"
    assert game.do("gm", offer).records() == before
    assert game.do("gm", Redo()).records() == after


def test_a_refused_move_changes_nothing():
    class Fails(Count):
        def apply(self, world):
            super().apply(world)
            raise Refusal("no")

    game = Game().do("gm", Count())
    game.refuses("gm", Fails(), "no")
    assert game.world().get(Tally).count == 1


def test_an_older_record_is_upgraded_and_a_newer_one_is_not_misread():
    class Renamed(Record, kind="test.renamed"):
        version = 2
        total: int

        @classmethod
        def upgrade(cls, version, data):
            return {"total": data["count"]}

    assert Renamed.load('[1,{"count":3}]').total == 3
    assert Renamed.load(Renamed(total=4).dump()).total == 4
    with pytest.raises(ValueError, match="newer release"):
        Renamed.load('[3,{"total":3}]')
