from bot.engine.admission import admit_request
from bot.engine.pipeline import perform
from bot.engine.privacy.authorship import new_prose_in
from bot.rules.holdem.actions import Raise
from bot.rules.holdem.lobby import Start
from tests.games import Game


def test_a_text_that_is_already_in_play_is_not_the_words_of_whoever_repeats_it():
    game = Game()
    game.create("ann", "warring", "Ada")
    game.create("bob", "warring", "Bo")
    game.do("gm", Start(stakes="who “pays”?", players="Ada, Bo"))
    game.do("ann", Raise(stakes="who walks?"))
    for stakes, written in [("who “pays”?", []), ("who swims?", ["who swims?"])]:
        world = game.world("bob")
        perform(world, move := admit_request(world, Raise(stakes=stakes)))
        assert new_prose_in(world, move) == written
