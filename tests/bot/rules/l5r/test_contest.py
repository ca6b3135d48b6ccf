from bot.rules.l5r.contest import Contest, Reaction, Roller, Throw
from bot.rules.l5r.dice import MOST_TIES
from bot.rules.l5r.modifiers import Attempt, Modifier
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.sheet_parts import Policy
from tests.bot.rules.l5r.samurai import showing


def throw(character=0, rolled=1, raises=0, **fields):
    return Throw(character=character, plan=Plan(Attempt(raises=raises), (Modifier("", rolled, 1),)), **fields)


def stored(contest):
    return Contest.model_validate_json(contest.model_dump_json())


def totals(contest):
    return [each.total for each in contest.throws]


class Choosing(Roller):
    def keep(self, contest, throw, roll):
        return None


class Asking(Roller):
    def reactions(self, contest):
        first = contest.throws[0]
        return [] if contest.succeeded(first) else [Reaction(1, "luck", "Luck", Policy.ASK, first.pick_up)]


def test_a_tie_counts_raises_and_is_rolled_again_by_all():
    contest = Contest(throws=[throw(raises=1), throw()])
    assert Roller(showing(9, 4, 8, 2)).advance(contest)
    assert (totals(contest), contest.ties, contest.succeeded(contest.throws[0])) == ([8, 2], 1, True)


def test_only_the_highest_of_three_wins():
    contest = Contest(throws=[throw(), throw(), throw()])
    assert Roller(showing(5, 9, 2)).advance(contest)
    assert [contest.succeeded(each) for each in contest.throws] == [False, True, False]


def test_a_tie_that_will_not_break_goes_to_the_defender():
    contest = Contest(throws=[throw(), throw()])
    Roller(showing(*[5] * 100)).advance(contest)
    assert (contest.ties, [contest.succeeded(each) for each in contest.throws]) == (MOST_TIES, [False, True])


def test_a_tie_stands_where_the_contest_allows_it_or_each_throw_has_a_tn():
    for contest in (
        Contest(throws=[throw(), throw()], breaks_ties=False),
        Contest(throws=[throw(base=5), throw(base=9)]),
    ):
        assert Roller(showing(5, 5, 1, 2)).advance(contest)
        assert totals(contest) == [5, 5]


def test_it_waits_in_storage_for_dice_to_be_kept():
    contest = Contest(throws=[throw(1, rolled=2, base=5)])
    assert not Choosing(showing(9, 3)).advance(contest)
    contest = stored(contest)
    (mine,) = contest.throws
    mine.kept = mine.roll.keep([1])
    assert Choosing(showing()).advance(contest)
    assert contest.margin(mine) == -2


def test_a_character_keeps_one_throw_before_their_next_is_rolled():
    first, second = Contest(throws=[throw(1)]), Contest(throws=[throw(2), throw(1)])
    Choosing(showing(1, 2, 3)).advance(first, second)
    assert [each.roll is not None for each in second.throws] == [True, False]


def test_a_question_waits_in_storage_and_is_put_only_once():
    contest, roller = Contest(throws=[throw(1, base=9)]), Asking(showing(2, 3))
    assert not roller.advance(contest)
    contest = stored(contest)
    roller.answer(contest, takes=True)
    assert roller.advance(contest)
    assert (totals(contest), [question.key for question in contest.taken]) == ([3], ["luck"])
