import pytest

from bot.engine.privacy.redaction import Redactor

SPEECH = "The Crane  owe us a debt.\nAnd they know it."
redact = Redactor(123456789012345678, ["Ann", "Bo"], [SPEECH, "No", "借りは必ず返していただきます"], spared=["Ann Lee"])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"Cy answers “{SPEECH}”", "Cy answers “███”"),
        ("> The Crane owe us a debt.\n> And they know it.", "> ███\n> ███"),
        ("Undo “The Crane owe us a d…” now", "Undo “███” now"),
        ("“借りは必ず返していただきます”", "“███”"),
        ("Ann's Anna bows to Bo and Ann Lee", "███'s Anna bows to ██ and Ann Lee"),
        ("“No” · No card is dealt · Say No", "“██” · No card is dealt · Say No"),
        ("<@123456789012345678> 9123456789012345678", "███ 9123456789012345678"),
        ("The Crane owe nothing.", "The Crane owe nothing."),
    ],
)
def test_a_persons_words_and_names_are_blotted_and_nobody_elses(text, left):
    assert redact(text) == left
