from bot.engine import sheet_moves
from bot.engine.undo import Undo
from bot.rules.repartee.events import FavoursDiffer
from bot.rules.repartee.favour_cashing import CashFavour
from bot.rules.repartee.favour_sheets import MatchFavour
from bot.rules.repartee.rulings import RuleOnFavour
from tests.bot.rules.repartee.salon import Salon, favour_lists

NONE = ([], [])


def types(game, user, name, stats):
    return game.do(user, sheet_moves.Edit(character=game.id(name), stats=stats))


def rename(game, old, new):
    return game.do("gm", sheet_moves.Rename(character=game.id(old), name=new))


def test_a_favour_that_the_gm_types_on_or_off_one_sheet_changes_both():
    game = Salon().edit("Anne", "favour from orsay minor, owes Ben oath")
    assert favour_lists(game, "Orsay") == ([], ["Anne (Minor, 3)"])
    assert favour_lists(game, "Ben") == (["Anne (Oath, 10)"], [])
    assert "Ben now holds a Favour from Anne" in game.said[f"player:{game.user('bob')}"]
    assert favour_lists(game.edit("Orsay", "no favour to Anne"), "Anne") == ([], ["Ben (Oath, 10)"])


def test_undo_takes_it_off_both():
    game = Salon().edit("Anne", "favour from Orsay minor").do("gm", Undo())
    assert favour_lists(game, "Anne") == favour_lists(game, "Orsay") == NONE


def test_one_that_a_player_types_reaches_the_other_sheet_only_through_the_gm():
    game = types(Salon(), "ann", "Anne", "favour from Ben oath")
    assert (favour_lists(game, "Ben"), set(game.said)) == (NONE, {"gms"})
    match = MatchFavour(character=game.id("Anne"), other=game.id("Ben"), level=10, owed=False)
    game.refuses("ann", match, "Only the GM")
    assert favour_lists(game.do("gm", match), "Ben") == ([], ["Anne (Oath, 10)"])
    game.refuses("gm", match, "agree by now")
    assert not types(game, "bob", "Ben", "no favour to Anne").told(FavoursDiffer)[0].added
    assert favour_lists(game, "Anne") == (["Ben (Oath, 10)"], [])


def test_the_gms_edit_of_something_else_approves_no_favour_that_a_player_typed():
    game = types(Salon(), "ann", "Anne", "favour from Ben oath").edit("Anne", "wit 8")
    assert favour_lists(game, "Ben") == NONE


def test_typing_it_on_both_sheets_does_not_double_it():
    game = types(Salon(), "ann", "Anne", "favour from Ben minor")
    assert not types(game, "bob", "Ben", "owes Anne minor").told(FavoursDiffer)
    game.edit("Anne", "favour from Cleo major").create("gm", "versailles", "Cleo", "owes Anne major")
    assert favour_lists(game, "Anne") == (["Ben (Minor, 3)", "Cleo (Major, 7)"], [])
    assert favour_lists(game, "Cleo") == ([], ["Anne (Major, 7)"])


def test_a_new_npc_takes_up_the_favours_that_already_name_it_and_a_new_player_is_not_told_of_an_npcs():
    game = Salon("favour from Cleo major", orsay="favour from Denis oath")
    game.create("gm", "versailles", "Cleo")
    assert favour_lists(game, "Cleo") == ([], ["Anne (Major, 7)"])
    game.create("dan", "versailles", "Denis")
    assert favour_lists(game, "Denis") == NONE
    assert [audience for audience, text in game.said.items() if "Orsay" in text] == ["gms"]


def test_a_favour_with_oneself_or_with_someone_of_another_game_stays_on_one_sheet():
    game = Salon()
    game.create("gm", "warring", "Kiku")
    assert favour_lists(game.edit("Anne", "owes Kiku 1, owes Anne 1"), "Anne")[0] == []
    assert "now" not in game.said.get("gms", "")


def test_favours_follow_a_rename_and_can_still_be_shed():
    game = rename(Salon().edit("Anne", "owes Orsay trivial"), "Orsay", "The Count")
    assert favour_lists(rename(game, "Anne", "Annette"), "The Count") == (["Annette (Trivial, 1)"], [])
    game.start(company="The Count", shed=True, by="Annette").pass_out()
    assert favour_lists(game, "Annette") == favour_lists(game, "The Count") == NONE


def test_undo_does_not_bring_an_old_name_back_into_a_favour():
    game = rename(Salon().edit("Anne", "owes Orsay trivial").edit("Ben", "wit 2"), "Orsay", "The Count")
    assert favour_lists(game.do("gm", Undo()), "Anne") == ([], ["The Count (Trivial, 1)"])


def test_a_favour_that_waits_for_the_gm_follows_a_rename():
    game = Salon().edit("Anne", "favour from Ben major").start().pass_to("Anne").act("Anne", CashFavour(aloud=True))
    assert rename(game, "Ben", "Benoit").do("gm", RuleOnFavour(approve=True)).totals == [13]
    assert favour_lists(game, "Anne") == favour_lists(game, "Benoit") == NONE
