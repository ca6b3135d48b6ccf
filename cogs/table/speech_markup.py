"""Converting a speech from Discord's markup to a recap's."""

import re
from collections.abc import Callable, Mapping

from markdown_it import MarkdownIt

# Only emphasis is read. A recap holds no link, picture or HTML of anyone's.
_PARSER = MarkdownIt("zero").enable(["escape", "emphasis", "strikethrough", "backticks"])
_TOKEN = re.compile(r"<a?(:\w+:)\d+>|<(@!?\d{1,20}|@&\d+|#\d+|t:\d{1,11}(?::\w)?)>")
_SMALL = re.compile(r"^-# +", re.MULTILINE)
_LINK = re.compile(r"https?://\S*[^\W_]")


def convert_speech(
    speech: str, escape: Callable[[str], str], tags: Mapping[str, tuple[str, str]], token_text: Callable[[str], str]
) -> str:
    """`tags` has what opens and closes `em`, `strong`, `s` and `code`."""

    def words(text: str) -> str:
        return escape(_TOKEN.sub(lambda token: token[1] or token_text(token[2]), text))

    speech, written = _LINK.sub(lambda link: link[0].replace("_", r"\_"), _SMALL.sub("", speech)), []
    for token in _PARSER.parseInline(speech)[0].children or ():
        opening, closing = tags.get(token.tag, ("", ""))
        if token.nesting:
            written.append(opening if token.nesting > 0 else closing)
        else:
            written.append(opening + words(token.content) + closing)
    return "".join(written)
