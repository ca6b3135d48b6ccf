"""A character's portrait: any picture, made small, square and still."""

import base64
import io
import re
import struct
from contextlib import suppress
from itertools import islice
from zlib import crc32

from PIL import Image, ImageOps

from bot.engine.portraits import MOST_PORTRAIT_LENGTH
from bot.engine.refusal import Refusal
from bot.pictures.picture import Picture

SIDE = 128
MOST_PIXELS = 4096 * 4096
# A JPEG is read at a fraction of its size, but a progressive one still takes memory for all of it.
MOST_JPEG_PIXELS = 3 * MOST_PIXELS
# Each row takes memory of its own. No JPEG or GIF can be longer than this.
LONGEST_SIDE = 65_535
MOST_SLOW_PARTS = 200
# However short they are, these may each take milliseconds: a JPEG's scans and EXIF, and a PNG's compressed notes.
_SLOW_PART = re.compile(rb"\xff\xda\0[\x08\x0a\x0c\x0e]|Exif\0\0|iCCP|zTXt|iTXt")
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# The qualities of colour and of transparency, from the usual to one at which even noise fits.
_QUALITIES = ((70, 70), (30, 0), (0, 0))


class PortraitPicture(Picture, name="portrait"):
    character: str
    webp: str

    @property
    def file_name(self) -> str:
        return f"portrait-{crc32((self.character + self.webp).encode()):08x}.webp"

    def alt(self) -> str:
        return f"A portrait of {self.character}"

    def is_quick(self) -> bool:
        return True

    def draw(self) -> bytes:
        return base64.b64decode(self.webp)


def shrink_portrait(data: bytes) -> str:
    """As WebP in base 64, with nothing of the original file but its first frame's pixels."""
    too_large = Refusal(f"That picture has over {MOST_PIXELS // 10**6} million pixels. Attach a smaller one.")
    if any(islice(_SLOW_PART.finditer(data), MOST_SLOW_PARTS, None)):
        raise Refusal("That picture is stored in too many pieces. Save it again, or attach a screenshot of it.")
    try:
        picture: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if max(picture.size) > LONGEST_SIDE:
            raise Refusal(f"That picture is over {LONGEST_SIDE:,} pixels long. Attach a smaller one.")
        full_size = picture.width * picture.height
        picture.draft("RGB", (2 * SIDE, 2 * SIDE))
        if full_size > MOST_JPEG_PIXELS or picture.width * picture.height > MOST_PIXELS:
            raise too_large
        # Faces are usually above the middle.
        small = ImageOps.fit(_upright_rgba(picture), (SIDE, SIDE), centering=(0.5, 0.3))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("I cannot read that as a picture. Attach a PNG, JPEG, WebP or GIF.") from None
    small.info.clear()
    for quality, alpha_quality in _QUALITIES:
        small.save(saved := io.BytesIO(), "WEBP", quality=quality, alpha_quality=alpha_quality)
        if len(webp := base64.b64encode(saved.getvalue()).decode()) <= MOST_PORTRAIT_LENGTH:
            break
    return webp


def _upright_rgba(picture: Image.Image) -> Image.Image:
    picture.load()
    # Viewers show a picture whose EXIF is damaged.
    with suppress(SyntaxError, TypeError, ValueError, struct.error):
        ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode == "I;16":
        # Converting would clip it to white.
        picture = picture.point(lambda level: level / 257)
    return picture.convert("RGBA")
