"""Hold'em's speed against the usual ways."""

from io import BytesIO
from itertools import combinations
from random import Random
from statistics import mean

import treys
from PIL import Image

from benchmarks.figures import Figure, Ratio, compare
from bot.rules.holdem.cards import DECK
from bot.rules.holdem.ranking import strength
from cogs.holdem.pictures import HandPicture

_LETTERS = str.maketrans("♠♥♦♣", "shdc")


def ranking(random: Random) -> Figure:
    hands = [random.sample(DECK.cards, 13) for _ in range(100)]
    numbered = [[treys.Card.new(card.replace("10", "T").translate(_LETTERS)) for card in hand] for hand in hands]
    evaluator = treys.Evaluator()
    return compare(
        "The best hand of 13 cards, against treys over combinations",
        lambda: [strength(hand) for hand in hands],
        # Its five-card look-up is called directly, which is the fastest that treys can do this.
        lambda: [min(map(evaluator._five, combinations(hand, 5))) for hand in numbered],
        items=len(hands),
        target=100,
    )


def pictures(random: Random) -> list[Figure]:
    """All of our drawing and saving, with the faces cached, against saving alone."""
    deals = [tuple(random.sample(DECK.cards, 3 + rating)) for rating in range(1, 11) for _ in range(3)]
    hands = [HandPicture(table=deal[:3], hand=deal[3:]) for deal in deals]
    files = [hand.draw() for hand in hands]
    drawn = [Image.open(BytesIO(file)).convert("RGB") for file in files]
    drawing = compare(
        "A hand's picture, against a default PNG save of it in RGB",
        lambda: [hand.draw() for hand in hands],
        lambda: [_saved(image) for image in drawn],
        items=len(hands),
        target=5,
    )
    ours, theirs = (mean(map(len, each)) / 1000 for each in (files, map(_saved, drawn)))
    return [drawing, Figure("Its file, against that one", ours, theirs, "kB", Ratio.SHARE)]


def _saved(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def figures() -> list[Figure]:
    return [ranking(Random(1)), *pictures(Random(1))]
