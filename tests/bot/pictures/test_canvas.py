from io import BytesIO

import pytest
from PIL import Image

from bot.pictures.canvas import WIDTH, Canvas
from bot.pictures.cards import blank_card
from bot.pictures.palette import Colour


@pytest.mark.parametrize("colour", Colour)
def test_parts_and_text_leave_no_seam_on_a_ground_of_any_colour(colour):
    canvas = Canvas(300)
    canvas.panel(30, 30, (600, 200), colour, colour)
    canvas.place(blank_card(100, colour, paper=colour).finish(), 60, 60)
    canvas.write("   ", 200, 100, 300, size=30, ink=Colour.GOLD, ground=colour)
    inside = Image.open(BytesIO(canvas.png())).convert("RGB").crop((50, 50, 600, 210))
    assert [found for _, found in inside.getcolors()] == [colour.value]


def test_a_picture_is_opaque_so_that_it_suits_either_theme():
    image = Image.open(BytesIO(Canvas(100).png()))
    assert (image.format, image.width, image.has_transparency_data) == ("PNG", WIDTH, False)
