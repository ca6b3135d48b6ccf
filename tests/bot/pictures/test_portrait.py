"""Pictures as people really have them, with detail, transparency and odd metadata."""

import base64
import io
import struct
from random import Random

import pytest
from PIL import Image

from bot.engine.portraits import Portrait
from bot.engine.refusal import Refusal
from bot.pictures.portrait import SIDE, shrink_portrait


def portrait(picture, kind="PNG", **options):
    picture.save(saved := io.BytesIO(), kind, **options)
    stored = Portrait(id=1, webp=shrink_portrait(saved.getvalue()))
    return Image.open(io.BytesIO(base64.b64decode(stored.webp))).convert("RGBA")


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_the_most_detailed_picture_fits_its_record(mode):
    specks = Image.frombytes(mode, (SIDE, SIDE), Random(0).randbytes(SIDE * SIDE * len(mode)))
    assert portrait(specks.point(lambda level: 255 * (level > 127))).size == (SIDE, SIDE)


def test_a_faint_picture_stays_faint_and_does_not_vanish():
    assert portrait(Image.new("RGBA", (300, 300), (200, 0, 0, 110))).getpixel((9, 9))[3] == pytest.approx(110, abs=9)


def test_sixteen_bit_grey_stays_grey():
    assert portrait(Image.new("I;16", (300, 300), 100 * 257)).getpixel((9, 9))[0] == pytest.approx(100, abs=3)


def test_a_photograph_is_turned_upright():
    (exif := Image.Exif())[0x112] = 6
    sideways = Image.new("RGB", (300, 300), "black")
    sideways.paste("white", (0, 0, 150, 300))
    assert portrait(sideways.convert("CMYK"), "JPEG", exif=exif).getpixel((120, 9))[0] > 240


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_damaged_exif_costs_only_the_turning(kind):
    assert portrait(Image.new("RGB", (300, 300), "red"), kind, exif=b"not exif at all").getpixel((9, 9))[0] > 240


def test_a_photograph_whose_exif_has_a_value_of_the_wrong_type_is_still_turned():
    turned, resolution_as_text = struct.pack("<HHII", 0x112, 3, 1, 6), struct.pack("<HHI4s", 0x11A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + turned + resolution_as_text + bytes(4)
    sideways = Image.new("RGB", (300, 300), "black")
    sideways.paste("white", (0, 0, 150, 300))
    assert portrait(sideways, "JPEG", exif=exif).getpixel((120, 9))[0] > 240


def progressive_jpeg():
    Image.new("RGB", (16, 16)).save(saved := io.BytesIO(), "JPEG", progressive=True)
    return saved.getvalue()


def test_a_small_jpeg_that_claims_a_vast_size_is_refused():
    data = progressive_jpeg().replace(struct.pack(">BHH", 8, 16, 16), struct.pack(">BHH", 8, 7200, 7200))
    with pytest.raises(Refusal, match="million pixels"):
        shrink_portrait(data)


def test_a_jpeg_of_endless_scans_is_refused():
    whole = progressive_jpeg()
    with pytest.raises(Refusal, match="too many pieces"):
        shrink_portrait(whole[:-2] + whole[whole.rindex(b"\xff\xda") : -2] * 200 + whole[-2:])


def test_a_picture_of_endless_rows_is_refused():
    with pytest.raises(Refusal, match="65,535 pixels long"):
        portrait(Image.new("L", (1, 65_536)))
