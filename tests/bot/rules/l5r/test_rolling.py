import pytest

from bot.engine import sheet_moves
from bot.engine.events import GMS, TABLE, player
from bot.engine.gm.game_time import PassTime
from bot.engine.hooks import Span
from bot.engine.undo import Undo
from bot.registry import registry
from bot.rules.l5r.results import Rolled
from bot.rules.l5r.rolling import RerollOffered, SheetRoll, TakeReroll, TechniqueWorked, UseTechnique
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Per
from bot.rules.l5r.state import Failure, Sight
from bot.rules.l5r.techniques import TECHNIQUES
from tests.games import Game


def table(ai="courtier 2", bo=""):
    game = Game()
    game.create("ann", "l5r", "Ai", ai)
    game.create("gm", "l5r", "Bo", bo)
    return game


def sheet(game, name="Ai"):
    return game.world().get(L5RSheet, game.id(name))


def roll(game, dice, *faces, **options):
    game.chance.dice = list(faces)
    return game.do("ann", SheetRoll(dice=dice, **options))


def test_a_void_point_is_spent_from_the_sheet_until_none_is_left_and_undo_gives_it_back():
    game = table()
    roll(roll(game, "courtier void"), "courtier void")
    game.refuses("ann", SheetRoll(dice="courtier void"), "no Void Point left")
    assert sheet(game.do("gm", Undo())).void_points == 1


def test_a_refused_roll_costs_nothing():
    game = table()
    game.refuses("ann", SheetRoll(dice="courtier void r:3"), "at most 2 Raises")
    game.refuses("ann", SheetRoll(dice="courtier void", target=game.id("Ai")), "own target")
    game.refuses("ann", SheetRoll(dice="courtier vs etiquette"), "who resists")
    game.refuses("ann", SheetRoll(dice="courtier vs etiquette void", target=game.id("Bo")), "own player")
    game.refuses("ann", SheetRoll(dice="5k3 vs courtier"), "your sheet first")
    game.refuses("ann", SheetRoll(dice="courtier", actor=game.id("Bo")), "played by the GM")


def test_missing_the_raised_tn_fails():
    game = roll(table(), "courtier tn 10 r:1", 7, 7, 1, 1)
    assert "Failure against TN 10, 1 Raise on top" in game.said["table"]


def test_open_numbers_shows_the_table_the_dice_but_not_the_word_compromised():
    game = table("courtier 2, strife 9")
    game.set("stress_dice", "off")
    assert "4k2" not in roll(game, "courtier").said["table"]
    said = roll(game.set("open_numbers") or game, "courtier tn 15", 10, 6, 1, 1).said["table"]
    assert "4k2" in said
    assert "kept 10, 6" in said
    assert "Compromised" not in said


def test_the_odd_die_setting_reaches_a_roll_from_a_sheet():
    game = table("courtier 7, awareness 4")
    game.set("odd_die")
    assert str(roll(game, "courtier").told(Rolled)[-1].sides[0].plan.pool) == "10k4+2"


@pytest.mark.parametrize(("order", "total", "used"), [("always", 18, 1), ("never", 2, 0)])
def test_a_failure_is_rerolled_by_standing_order(order, total, used):
    game = roll(table(f"sincerity 1, yasuki courtier 2, rerolls {order}"), "sincerity tn 15", 1, 1, 1, 9, 9, 9)
    assert [event.sides[0].total for to, event in game.events if to == TABLE] == [total]
    assert sheet(game).used("yasuki2", Per.NIGHT) == used


def test_a_reroll_that_is_asked_about_is_good_once_and_only_for_the_latest_roll():
    game = table("sincerity 1, yasuki courtier 5, rerolls ask")
    (old,) = roll(game, "sincerity tn 99").told(RerollOffered)
    (new,) = roll(game, "sincerity tn 99 void").told(RerollOffered)
    game.refuses("ann", TakeReroll(serial=old.serial), "no longer")
    game.do("ann", TakeReroll(serial=new.serial))
    assert sheet(game).void_points == 1
    game.refuses("ann", TakeReroll(serial=new.serial), "no longer")


def test_a_pending_reroll_goes_when_its_target_does():
    game = table("sincerity 1, yasuki courtier 2, rerolls ask")
    roll(game, "sincerity tn 99", target=game.id("Bo"))
    assert not game.do("gm", sheet_moves.Remove(character=game.id("Bo"), sure=True)).world().all(Failure)


def test_a_defenders_technique_counts_on_their_side_of_a_contest():
    game = table("sincerity 1", "kitsuki investigator 2")
    roll(game, "sincerity (deceit) vs investigation", 6, 6, 6, 2, 2, target=game.id("Bo"))
    assert [side.total for side in game.told(Rolled)[0].sides] == [12, 14]


def test_a_private_roll_reaches_nobody_unless_it_has_a_target():
    game = table()
    assert not roll(game, "courtier", sight=Sight.ME).said
    roll(game, "courtier", sight=Sight.ME, target=game.id("Bo"))
    assert GMS in dict(game.events)
    assert TABLE not in dict(game.events)


def test_a_gm_who_rolls_for_a_player_shows_them_the_dice_unless_it_is_secret():
    game = table()
    for sight, told in ((Sight.EVERYONE, True), (Sight.GM, False)):
        game.do("gm", SheetRoll(actor=game.id("Ai"), dice="courtier", sight=sight))
        assert (player(game.user("ann")) in dict(game.events)) is told


@pytest.mark.parametrize("key", TECHNIQUES)
def test_every_technique_needs_its_school_or_path_and_works_on_a_success(key):
    technique = TECHNIQUES[key]
    skills = "awa 5, wil 5, courtier 1, etiquette 1, sincerity 1, intimidation 1, storytelling 1, iaijutsu 1"
    game = table(skills)
    use = UseTechnique(key=key, target=game.id("Bo"))
    if technique.taught_by:
        game.refuses("ann", use, "does not have")
        game.do("ann", sheet_moves.Edit(character=game.id("Ai"), stats=f"{technique.taught_by} {technique.rank or ''}"))
    game.chance.dice = [6] * 30
    assert game.do("ann", use).told(TechniqueWorked)
    if technique.roll:
        game.chance.dice = [1] * game.told(Rolled)[-1].sides[0].roll.pool.rolled + [9] * 10
        assert not game.do("ann", use).told(TechniqueWorked)


def test_a_rationed_technique_has_school_rank_uses_a_night():
    game = table("ikoma bard 4")
    use = UseTechnique(key="ikoma4", target=game.id("Bo"))
    for _ in range(4):
        game.do("ann", use)
    game.refuses("ann", use, "left tonight")


@pytest.mark.parametrize(
    ("span", "void_points", "left"),
    [(Span.SCENE, 0, {Per.DAY, Per.NIGHT}), (Span.DAY, 2, {Per.NIGHT}), (Span.NIGHT, 0, set(Per) - {Per.NIGHT})],
)
def test_void_refills_with_a_new_day_and_each_span_brings_back_its_uses(span, void_points, left):
    game = table("void points 0")
    mine = sheet(game)
    for per in Per:
        mine.use("anything", per)
    game.state.write((mine.kind, mine.id), mine.dump())
    mine = sheet(game.do("gm", PassTime(span=span)))
    assert (mine.void_points, set(mine.uses)) == (void_points, left)


def test_the_gm_can_correct_void_points_strife_and_standing_in_private():
    game = table()
    world = game.world()
    numbers = {number.name: number for number in registry.hooks["l5r"].numbers(world)}
    for name, value in (("Void Points", 1), ("Strife", 4), ("Honor points", 63)):
        numbers[f"Ai's {name}"].set(value)
    mine = world.get(L5RSheet, game.id("Ai"))
    assert (mine.void_points, mine.strife, mine.honor) == (1, 4, 63)
    assert not any(number.public for number in numbers.values())


@pytest.mark.parametrize(
    ("stats", "dice", "rerolled"),
    [("", "sincerity tn 20 r:1", 0), ("", "sincerity tn 20", 1), (", intimidation 1", "sincerity tn 20 r:1", 1)],
)
def test_a_failure_is_not_rerolled_as_an_unskilled_roll_that_could_not_take_its_raise(stats, dice, rerolled):
    game = roll(table(f"yoritomo courtier 3, sincerity 3{stats}"), dice, *[1] * 5, *[9] * 5)
    rolled = game.told(Rolled)[0].sides[0].total
    assert (rolled > 2, sheet(game).used("yoritomo3", Per.NIGHT)) == (rerolled, rerolled)
