"""Reminders, corrections and NPC play, on a conflict with secret decisions and no end."""

from functools import partial

import pytest

from bot.engine.absence.automatic import MOST_AUTO_MOVES
from bot.engine.characters import Auto
from bot.engine.conflicts import Conflict, create
from bot.engine.gm.autoplay import MOST_UNWATCHED_RUNS, ContinueAutoPlay, PlaySuggested, SetAuto
from bot.engine.gm.corrections import Correct, numbers_in_play
from bot.engine.gm.reminders import Remind
from bot.engine.moves import Move, Play
from bot.engine.referees import Number, Prompt, Referee
from bot.engine.undo import Undo
from bot.features import ConflictKind, Feature, install
from bot.play import boards
from bot.ui.parts import Message
from bot.ui.presenting import Presenter
from tests.games import Game


class Vigil(Conflict, kind="test.vigil"):
    candles: dict[int, int]
    omen: int = 0

    def cast(self):
        return list(self.candles)

    def topic(self):
        return "The vigil"


class Gather(Move, verb="test.gather"):
    who: tuple[int, ...]

    def apply(self, world):
        create(world, Vigil(candles=dict.fromkeys(self.who, 0)))


class Light(Play[Vigil], verb="test.light"):
    def apply(self, world):
        self.conflict_in(world).candles[self.actor] += 1


class VigilReferee(Referee[Vigil]):
    title = "vigil"
    add = remove = end = candidates = None

    def awaited(self, world, vigil):
        least = min(vigil.candles.values())
        return [Prompt(who, "to light", str(least), secret=True) for who, lit in vigil.candles.items() if lit == least]

    def suggest(self, world, vigil, actor):
        return Light(conflict=vigil.id, actor=actor)

    skip = suggest

    def numbers(self, world, vigil):
        return [Number("The omen", vigil.omen, partial(setattr, vigil, "omen"), -5, 5)]


class VigilPresenter(Presenter):
    view = board = status = panel = gm_panel = staticmethod(lambda *_: Message("Candles burn."))


install(Feature(name="vigil", packages=(__name__,), conflicts=(ConflictKind(Vigil, VigilReferee(), VigilPresenter()),)))


def vigil_of(*users):
    game = Game()
    who = [game.create(user, "warring", f"Monk{'abcdefgh'[n]}") for n, user in enumerate(users)]
    return game.do("gm", Gather(who=who))


def candles(game):
    return list(game.awaited()[0][0].candles.values())


def test_a_secret_decision_is_reminded_in_private_and_only_to_those_still_awaited():
    game = vigil_of("ann", "bob", "gm")
    game.set("reminders")
    game.do("bob", Light())
    remind = Remind(conflict=game.awaited()[0][0].id)
    game.refuses("bot", remind, "Nobody is due")
    game.now += 25 * 3600
    game.do("bot", remind)
    assert set(game.said) == {f"player:{game.user('ann')}", "gms"}
    assert "Monka" not in game.said["gms"]
    game.refuses("bot", remind, "Nobody is due")


def test_the_table_hears_nothing_of_a_secret_numbers_correction_or_its_undo():
    game = vigil_of("ann")
    game.do("gm", Correct(key=numbers_in_play(game.world())[0].key, value=-3))
    assert game.awaited()[0][0].omen == -3
    assert set(game.said) == {"gms"}
    assert "table" not in game.do("gm", Undo()).said


def test_npcs_left_to_themselves_carry_on_only_so_far_until_the_gm_taps():
    game = vigil_of("gm", "gm").do("gm", SetAuto(mode=Auto.PLAY))
    for _ in range(MOST_UNWATCHED_RUNS):
        game.do("bot", ContinueAutoPlay())
    assert candles(game) == [MOST_AUTO_MOVES * (MOST_UNWATCHED_RUNS + 1)] * 2 == [30, 30]
    game.refuses("bot", ContinueAutoPlay(), "No conflict")
    game.do("gm", PlaySuggested()).do("bot", ContinueAutoPlay())
    assert min(candles(game)) > 40


def test_npcs_do_not_carry_on_over_an_undo_or_past_a_player():
    vigil_of("gm", "gm").do("gm", SetAuto(mode=Auto.PLAY)).do("gm", Undo()).refuses(
        "bot", ContinueAutoPlay(), "No conflict"
    )
    game = vigil_of("ann", "gm").do("gm", SetAuto(mode=Auto.PLAY))
    game.refuses("bot", ContinueAutoPlay(), "No conflict")
    assert candles(game) == [0, 1]


@pytest.mark.parametrize("count", [2, 6])
def test_each_awaited_npc_offers_its_move_and_one_tap_plays_them_all(count):
    game = vigil_of("ann", *["gm"] * count).do("gm", SetAuto(mode=Auto.OFFER))
    panel = boards.gm_panel(game.world(), game.awaited()[0][0])
    assert panel.text.count("💡") == count
    (everyone,) = (button for button in panel.rows[-1] if button.label.startswith(("Play both", "Play all")))
    assert candles(game.do("gm", everyone.request)) == [0, *[1] * count]
