from io import BytesIO
from itertools import combinations

from PIL import Image, ImageChops, ImageStat

from bot.pictures.canvas import CLOTH, WIDTH
from bot.rules.repartee.cards import DECK, MINORS, read_card
from bot.rules.repartee.view import SideView
from cogs.repartee.faces import face
from cogs.repartee.pictures import SidesPicture, TarotHand


def side(card="9 swords", number=1, text="He is devout", **fields):
    return SideView(number=number, text=text, card=read_card(card), laid_by="Anne", **fields)


def test_all_78_faces_differ():
    assert len({face(card, 120, CLOTH).tobytes() for card in DECK.cards}) == 78


def test_the_majors_and_the_suits_differ_plainly_at_a_phones_size_without_their_names():
    cards = [*range(4, MINORS, 14), *DECK.cards[MINORS:]]
    small = [face(card, 120, CLOTH).convert("RGB").reduce(2).crop((0, 0, 60, 68)) for card in cards]
    for one, other in combinations(small, 2):
        assert sum(ImageStat.Stat(ImageChops.difference(one, other)).mean) > 40


def test_the_table_shows_how_a_card_lies_and_its_counters_in_the_picture_and_in_words():
    states = [side(), side(upright=False), side(conceded=True), side(counters=2), side(counters=12, belief=-2)]
    pictures = [SidesPicture(sides=(state,)) for state in states]
    assert len({picture.draw() for picture in pictures}) == len({picture.alt() for picture in pictures}) == 5
    assert pictures[1].alt() == "He is devout: 9 of Swords, horizontal, 0 counters, total 9."


def test_a_hands_alt_text_gives_each_suits_stat_as_the_faces_do():
    cards = tuple(map(DECK.read, ("2 staves", "3 staves", "king coins", "death")))
    assert TarotHand(cards=cards).alt() == (
        "In hand: 2 of Staves, 3 of Staves, King of Coins, Death. Staves use Wit. Coins use Spite."
    )


def test_the_largest_table_and_hand_fit_discord():
    sides = tuple(side(number=n, text="漢" * 200 if n % 2 else "W" * 200, counters=999) for n in range(1, 26))
    for picture in (SidesPicture(sides=sides, interruption=MINORS), TarotHand(cards=DECK.cards[:20] * 3)):
        drawn = picture.draw()
        assert Image.open(BytesIO(drawn)).width == WIDTH
        assert len(drawn) < 500_000
        assert len(picture.alt()) <= 1024
