"""A speech stands under its speaker's name and portrait, as it was written."""

import io

import pytest
from PIL import Image

from bot.engine import limits
from bot.ui import components
from bot.ui.controls import Origin
from bot.ui.markup import lines, speech
from bot.ui.pages import Page, colour_of, pages
from bot.ui.parts import Message
from tests.tables import DEALT, last

POST = "*Softly*, [see](https://example.com) ||this|| <:fan:123456789012345678>\n\n```py\n||never closed"


def as_sent(stage, shown):
    return stage.server._backend.get_message(stage.server.channel(shown.place).id, shown.message_id).components


def picture(path, size=(300, 400), kind="PNG", **options):
    Image.new("RGB", size, "teal").save(path, kind, **options)
    return path


async def test_a_post_is_shown_as_written_pings_nobody_and_cannot_reach_the_rest_of_its_message(stage):
    await stage.play(DEALT)
    post = f"{POST} <@{stage.server.member('bob').id}> <@&{stage.server.guild_id}> @everyone"
    typed = post.replace("\n", "\\n")
    await stage.play(f'ann> >> Use as my speech: "{typed}"\nann> /say')
    shown = last(stage, "table")
    ((spoken,),) = (card["components"] for card in as_sent(stage, shown))
    assert spoken["content"].replace("\u200b", "") == f"**Ada**\n{post}"
    assert shown.pings == []


def test_what_follows_a_speech_is_a_text_of_its_own_and_stays_escaped():
    (page,) = pages(Message(lines("Before *", speech("A*", POST), "After *")), Origin())
    assert components.texts_in(page.story) == ["Before \\*", f"**A\\***\n{POST}", "After \\*"]
    assert page.story[1]["accent_color"] == colour_of("A*")


def test_the_longest_speeches_of_a_whole_cast_fit_discords_limits():
    text = lines(*(speech("N" * limits.NAME, "*" * limits.SPEECH) for _ in range(limits.CAST)))
    built = pages(Message(text), Origin())
    assert sum(page.content.count("*" * limits.SPEECH) for page in built) == limits.CAST
    for page in built:
        count, length = components.size_of(Page.load(page.dump()).components)
        assert count < components.MOST_COMPONENTS
        assert length < components.MOST_TEXT


async def test_a_portrait_comes_only_with_a_speech_and_travels_with_its_character(stage, tmp_path):
    await stage.play(f"{DEALT}ann> /character portrait picture:{picture(tmp_path / 'a.png')}\nann> /holdem see")
    assert not [name for name in last(stage, "table").files if "portrait" in name]
    await stage.play("ann> /say speech:Well met")
    (data,) = last(stage, "table").files.values()
    assert (Image.open(io.BytesIO(data)).size, len(data) < 2000) == ((128, 128), True)
    assert list(last(stage, "table").alt_texts.values()) == ["A portrait of Ada"]
    (export,) = (data for shown in await stage.play("ann> /character export") for data in shown.files.values())
    (tmp_path / "ada.json").write_bytes(export)
    await stage.play("ann> /character portrait\nann> /say speech:Again")
    assert not last(stage, "table").files
    await stage.play("ann> /character set rename:Old")
    await stage.play(f"ann> /character import file:{tmp_path / 'ada.json'}\nann> [Save]\nann> /say speech:Back as:Ada")
    assert list(last(stage, "table").files.values()) == [data]


async def test_an_animated_portrait_is_made_still(stage, tmp_path):
    frames = [Image.new("RGB", (64, 64), colour) for colour in ("red", "blue")]
    gif = picture(tmp_path / "a.gif", (64, 64), "GIF", save_all=True, append_images=frames)
    (shown,) = await stage.play(f"{DEALT}ann> /character portrait picture:{gif}") and [last(stage, "only:ann")]
    (data,) = shown.files.values()
    assert Image.open(io.BytesIO(data)).n_frames == 1


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda path: Image.new("1", (9000, 9000)).save(path), "million pixels"),
        (lambda path: Image.new("1", (15000, 15000)).save(path), "million pixels"),
        (lambda path: path.write_text("<svg/>"), "cannot read that as a picture"),
        (lambda path: path.write_bytes(picture(path).read_bytes()[:200]), "cannot read that as a picture"),
    ],
    ids=["huge", "a bomb", "no picture", "cut short"],
)
async def test_a_bad_portrait_is_refused(stage, tmp_path, make, said):
    make(path := tmp_path / "a.png")
    await stage.play(f"{DEALT}ann> /character portrait picture:{path}\n? ann: {said}")


async def test_nobody_speaks_or_paints_for_anothers_character(stage, tmp_path):
    await stage.play(f"""{DEALT}
        bob> /say speech:Hello as:Ada
        ? bob: only for your own
        bob> /character portrait name:Ada picture:{picture(tmp_path / "a.png")}
        ? bob: only for your own
        gm> /say speech:"Order!" as:Cy
        ? table: Order
    """)


async def test_a_mention_names_that_persons_character(stage):
    await stage.play(DEALT)
    await stage.play(f"gm> /holdem see as:<@{stage.server.member('ann').id}>\n? table: Ada")
    await stage.play(f"gm> /holdem see as:<@{stage.server.member('zed').id}>\n? gm: has no character")


async def test_a_command_that_a_message_names_can_be_clicked(stage):
    (refusal,) = await stage.play("ann> /hand")
    table = next(command["id"] for command in stage.server.commands if command["name"] == "table")
    assert f"</table open:{table}>" in components.texts_in(as_sent(stage, refusal))[0]


async def test_a_prepared_speech_that_is_cleared_from_a_form_is_handed_back_and_not_said(stage):
    await stage.play(f"""{DEALT}
        ann> >> Use as my speech: "For later."
        ann> [Fold]
        ann> {{how:""}}
        ? table: Ada folds
        ? ann: never said
        ? ann: For later
        ?! table: For later
    """)


async def test_a_speech_prepared_in_a_private_room_is_said_only_there(stage):
    await stage.play("""
        ! thread den: gm, ann, bot
        gm> /table open
        ann> /character create game:warring name:Ada
        gm> /character create game:warring name:Cy
        gm> /holdem start stakes:"who goes?" players:"Ada 2, Cy 1"
        gm@den> /holdem start stakes:"who dies?" players:"Ada 2, Cy 1"
        ann@den> >> Use as my speech: "I poisoned the tea."
        ? ann: in this private room
        ann> [Fold]
        ann> {}
        ?! table: poisoned
        ann@den> /holdem fold
        ? den: poisoned
    """)
