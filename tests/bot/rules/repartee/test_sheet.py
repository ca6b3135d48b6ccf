import pytest
from pydantic import ValidationError

from bot.engine.files.ready_made import ready_made
from bot.engine.refusal import Refusal
from bot.engine.roster import apply_line
from bot.rules.repartee.cards import DECK, MAJORS, face_of, is_major, read_card, title_of
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.society import Class


def sheet(*lines):
    made = VersaillesSheet()
    for line in lines:
        apply_line(made, line)
    return made


def test_the_deck_has_78_cards_and_each_is_read_back_from_its_name():
    assert [read_card(title_of(card)) for card in DECK.cards] == list(range(78))
    assert sum(map(is_major, DECK.cards)) == len({major.meaning for major in MAJORS}) == 22


def test_faces_run_from_the_ace_at_1_to_the_king_at_14():
    faces = [face_of(read_card(f"{name} coins")) for name in ("ace", "10", "page", "knight", "queen", "king")]
    assert faces == [1, 10, 11, 12, 13, 14]


@pytest.mark.parametrize(
    ("title", "spellings"),
    [
        ("7 of Staves", ["7 of staves", "7 wands", "7 WIT", "seven of Wands", "7wands", "7 de bâtons"]),
        ("Queen of Chalices", ["queen cups", "13 flattery", "Reine de Coupes"]),
        ("Knight of Swords", ["cavalier d’épées", "knight conviction"]),
        ("Ace of Coins", ["1 pentacles", "ace spite", "as de deniers"]),
        ("The Tower", ["tower", "La Maison-Dieu"]),
    ],
)
def test_a_card_goes_by_its_suit_the_suits_other_name_its_stat_or_its_french_name(title, spellings):
    assert {title_of(read_card(typed)) for typed in spellings} == {title}


@pytest.mark.parametrize(("typed", "hint"), [("The Towre", "mean The Tower"), ("15 cups", "not a"), ("", "not a")])
def test_an_unknown_card_is_refused(typed, hint):
    with pytest.raises(Refusal, match=hint):
        read_card(typed)


def test_one_line_holds_a_whole_sheet():
    made = sheet(
        'WIT: 7; spite=2, rank Comtesse, family Bourbon, guild Glovers, reputation with nobles 2, belief "God, King" 3,'
        "favour from Orsay minor, favor from Old Ben (Oath), owes the Abbe 7, partial victory 9 of cups"
    )
    assert dict(made.full_description()) == {
        "Stats": "Wit 7, Flattery 5, Conviction 5, Spite 2",
        "Class": "Noble, Count",
        "Guilds": "Glovers",
        "Families": "Bourbon",
        "Reputations": "Noble 2",
        "Beliefs": "“God, King” 3",
        "Favours held from": "Orsay (Minor, 3), Old Ben (Oath, 10)",
        "Favours owed to": "the Abbe (Major, 7)",
        "Partial victories": "9 of Chalices",
    }
    assert VersaillesSheet.load(made.dump()) == made


def test_a_number_before_a_favours_level_is_part_of_the_name_unless_it_is_that_level():
    made = sheet("favour from Guard 2 (major), favour from Orsay 7 (major)")
    assert [favour.person for favour in made.favours_held] == ["Guard 2", "Orsay"]


def test_no_takes_an_entry_off():
    full = "guild Glovers, reputation noble 2, belief Cats rule 3, favour from Orsay 3, favour to Ben 1"
    off = "no guild glovers, no reputation nobility, no belief cats, no favour from Orsay, no favour to Ben trivial"
    assert sheet(full, off) == sheet()


@pytest.mark.parametrize(
    ("line", "station"),
    [
        ("rank 3, class clergy", (Class.CLERGY, 3)),
        ("merchant 2", (Class.MERCHANT, 2)),
        ("class peasant", (Class.PEASANT, 1)),
        ("rank grand-duc", (Class.NOBLE, 1)),
        ("chevalier", (Class.NOBLE, 8)),
        ("rank reine", (Class.ROYALTY, 2)),
        ("class royalty", (Class.ROYALTY, 4)),
    ],
)
def test_a_title_gives_the_class_and_other_classes_number_their_ranks(line, station):
    assert sheet(line).station == station


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("wit 11", "1 to 10"),
        ("wit 0", "1 to 10"),
        ("flatery 4", "did you mean Flattery"),
        ("fencing 4", "start with"),
        ("class wizard", "Royalty, Noble"),
        ("rank sultan", "Grand Duke"),
        ("class noble, rank 9", "1 to 8"),
        ("belief The King is wise", "add a number"),
        ("reputation 3", "name the class"),
        ("favour from Orsay 4", "Trivial"),
        ("favour Orsay 3", "which way"),
        ("partial victory the tower", "no partial victory"),
        (",".join(f"belief Thing{n}x 1" for n in range(26)), "at most 25"),
    ],
)
def test_a_bad_entry_is_refused_with_the_reason(line, sentence):
    with pytest.raises(Refusal, match=sentence):
        sheet(line)


@pytest.mark.parametrize(
    "data", [{"wit": 11}, {"rank": 9}, {"reputations": {"x": -1}}, {"partial_victories": [60]}, {"guilds": [""]}]
)
def test_an_imported_sheet_is_held_to_the_same_bounds(data):
    with pytest.raises(ValidationError):
        VersaillesSheet.model_validate(data)


@pytest.mark.parametrize(
    ("held", "other"),
    [
        ("nobles", "rank count"),
        ("comte", "rank count"),
        ("the Glovers", "guild glovers"),
        ("Bourbon family", "family Bourbon"),
        ('"clergy 2"', "clergy 2"),
    ],
)
def test_a_reputation_applies_when_someone_present_is_of_its_class_rank_guild_or_family(held, other):
    made = sheet(f"reputation {held} 3, reputation royalty 9")
    assert made.best_reputation([sheet("peasant"), sheet(other)]) == 3
    assert made.best_reputation([sheet("peasant")]) == 0


def test_the_ready_made_courtiers_each_have_a_belief_and_a_reputation():
    courtiers = {arrival.name: arrival.finished() for arrival in ready_made("versailles")}
    assert [each.station.title for each in courtiers.values()] == [
        "Servant 2",
        "Merchant 1",
        "Military 3",
        "Clergy 2",
        "Duke",
    ]
    assert all(each.beliefs and each.reputations for each in courtiers.values())


def test_a_signed_number_changes_a_value_and_at_0_takes_the_entry_off():
    line = "wit 7, class clergy, rank 3, reputation noble 2, reputation clergy 1, belief Cats rule 3, belief Dogs 2"
    made = sheet(
        line, "wit -2, rank -1, reputation nobles +1, reputation clergy -1, belief cats rule +2, belief Dogs -2"
    )
    assert (made.wit, made.rank, made.reputations) == (5, 2, {"Noble": 3})
    assert [(belief.text, belief.value) for belief in made.beliefs] == [("Cats rule", 5)]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ("wit +4", "it is 7 now"),
        ("rank +1", "Grand Duke"),
        ("belief Cats rul +1", "did you mean"),
        ("rep king -1", "0 now"),
    ],
)
def test_a_change_that_is_doubtful_or_out_of_range_is_refused(change, problem):
    with pytest.raises(Refusal, match=problem):
        sheet("wit 7, belief Cats rule 3", change)


def test_the_ledger_is_given_what_lasts_and_the_court_only_what_is_public():
    made = sheet("wit 9, rank duc, family Guise, belief Cats 3, owes Ben minor, owes Ben minor, reputation noble 2")
    assert made.public_facts() == ["Noble, Duke", "Family: Guise"]
    assert made.standing() == {"Reputation with Noble": "2", "Belief “Cats”": "3", "Favour owed to Ben (Minor)": "2"}
