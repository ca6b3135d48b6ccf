import re

import pytest

from benchmarks import history as long_log
from bot.rules.strife.referee import LoneRollReferee
from bot.ui.markup import bold, code, heading, lines, mention, quote
from cogs.table import recap
from cogs.table.markdown import markdown
from storage.history import PIECE
from tests.cogs.strife.openings import CHOICE, started
from tests.secrecy import assert_indistinguishable
from tests.tables import DEALT, SEATED, START, refusal


async def story(stage, line):
    answers = await stage.play(line)
    assert all(answer.to.startswith("only:") for answer in answers)
    return "".join(data.decode() for answer in answers for data in answer.files.values())


async def test_each_reader_gets_only_what_they_were_told_even_after_the_end(stage):
    await stage.play(f"{DEALT}gm> /holdem end\n! restart")
    for line, cards in [
        ("ann> /table recap", "2♣"),
        ("gm> /table recap", "2♣"),
        ("ann> /table recap view:mine", "2♣ A♠"),
        ("bob@dm> /table recap view:mine conflict:last", "2♣ K♥"),
        ("gm> /table recap view:gm", "2♣ Q♦"),
    ]:
        told = await story(stage, line)
        assert [card for card in ("2♣", "A♠", "K♥", "Q♦") if card in told] == cards.split()
    assert "Only the GM" in await refusal(stage, "ann> /table recap view:gm")
    assert "not seated" in await refusal(stage, "eve> /table recap")
    assert await stage.complete("eve", "/table recap", "conflict") == []
    await stage.play("eve> [Take a seat]\n? table: eve takes a seat\neve> /table recap\n? eve: story")


async def test_a_recap_does_not_depend_on_another_players_hand():
    probes = ["bob> /table recap view:mine", "gm> /table recap view:gm"]
    await assert_indistinguishable(DEALT, DEALT.replace("AS", "3S"), to=["bob", "gm"], probes=probes)


async def test_one_conflict_is_chosen_from_all_that_were_played(stage):
    await stage.play(f"{DEALT}gm> /holdem end\n! wait 2d\n! cards 5C\n{START.replace('backs down', 'pays')}")
    offered = await stage.complete("ann", "/table recap", "conflict")
    assert [label for label, _ in offered] == ["Sengoku Hold'em: who pays?", "Sengoku Hold'em: who backs down?"]
    for chosen in (offered[1].value, "backs"):
        first = await story(stage, f'ann> /table recap conflict:"{chosen}"')
        assert first.startswith("# Sengoku Hold'em: who backs down?")
        assert "pays" not in first
    whole = (await story(stage, "ann> /table recap")).splitlines()
    assert [line for line in whole if line.startswith("## ")] == [f"## {label}" for label, _ in reversed(offered)]
    assert "no conflict called" in await refusal(stage, "ann> /table recap conflict:zzz")


async def test_by_dm_a_conflict_is_chosen_from_all_of_the_callers_tables(stage):
    await stage.play(f"{DEALT}! channel inn\ngm@inn> /table open name:Inn\nann@inn> /table join")
    ((label, value),) = await stage.complete("ann@dm", "/table recap", "conflict")
    told = await story(stage, f'ann@dm> /table recap conflict:"{value}"\nann@dm> [#table]')
    assert told.startswith(f"# {label}")


async def test_an_undone_move_is_left_out_or_marked_until_it_is_redone(stage):
    await stage.play(f'{DEALT}ann> /holdem raise stakes:"who swims?"\ngm> /gm undo')
    assert "swims" not in await story(stage, "ann> /table recap")
    marked = await story(stage, "ann> /table recap undone:true")
    assert "later undone:*\n\n🔺 **Ada** raises the stakes to “who swims?”\n\n*The undone move ends here.*" in marked
    await stage.play("gm> /gm redo")
    assert "swims" in await story(stage, "ann> /table recap")
    assert "later undone" not in await story(stage, "ann> /table recap undone:true")


async def test_a_story_too_long_for_one_file_comes_whole_in_several(stage, monkeypatch):
    await stage.play(DEALT)
    whole = await story(stage, "ann> /table recap")
    monkeypatch.setattr(recap, "MOST_FILE_BYTES", 150)
    parts = await story(stage, "ann> /table recap")
    assert "Part 2" in parts
    assert [line for line in parts.splitlines() if line in whole.splitlines()[4:] and line] == [
        line for line in whole.splitlines()[4:] if line
    ]


@pytest.mark.parametrize(
    ("marked", "written"),
    [
        ("<script>&amp; ![x](y) *a* `b` $c$ |d|", r"\<script\>\&amp; !\[x\](y) \*a\* \`b\` \$c\$ \|d\|"),
        (
            quote("# one\n    two\n===\n- a\n12. b\n3.5 c"),
            "> \\# one  \n> two  \n> \\===  \n> \\- a  \n> 12\\. b  \n> 3.5 c",
        ),
        (f"{bold('דן')} 9", "**\u2068דן\u2069** 9"),
        (lines(quote("said"), "after"), "> said\n\nafter"),
        (lines(heading("a #"), f"{bold('**b')} {code('`c')} {mention(7)}"), "### a \\#\n\n**\\*\\*b** `ˋc` \\_ann"),
    ],
)
def test_users_text_stays_text_in_markdown(marked, written):
    assert markdown([marked, "", marked], {7: "_ann"}.get) == [written, "", written]


async def test_a_log_of_several_pieces_is_told_whole_and_in_order(stage, monkeypatch):
    monkeypatch.setattr(long_log, "MOVES", count := 2 * PIECE + 7)
    await stage.play(DEALT)
    long_log.write_log(stage)
    told = re.findall(r"^> Speech (\d+) ", await story(stage, "ann> /table recap"), re.MULTILINE)
    assert list(map(int, told)) == list(range(1, count + 1))


async def test_a_reminder_is_no_part_of_the_story(stage):
    await stage.play(f"{DEALT}gm> /table settings name:reminders\n! wait 25h\n? table: A reminder")
    assert "A reminder" not in await story(stage, "ann> /table recap")


@pytest.mark.parametrize("form", ["markdown", "html"])
async def test_a_mention_reads_as_one_and_says_of_nobody_that_they_have_left(stage, form):
    await stage.play(f"{DEALT}gm> /table gm user:dan\ngm> /table gm user:ann")
    (answer,) = await stage.play(f"bob> /table recap format:{form}")
    (story,) = answer.files.values()
    assert b"@someone, " in story
    assert b"@ann, " in story


IN_PRIVATE = f"""! channel den: gm, ann
    {SEATED}gm@den> /table room
    gm@den> /holdem start stakes:"who hides?" players:"Ada, Cy"
    ann@den> /holdem raise stakes:"who is poisoned?"
"""


@pytest.mark.parametrize(
    ("opening", "view"),
    [
        ("gm> /gm move", "table"),
        ("gm@den> /gm add character:Bo", "mine"),
    ],
)
async def test_a_private_conflict_has_its_title_for_whoever_comes_to_know_of_it(stage, opening, view):
    await stage.play(f"{IN_PRIVATE}{opening}")
    assert "## Sengoku Hold'em: who hides?" in await story(stage, f"bob> /table recap view:{view}")
    assert "**Ada** raises" not in await story(stage, f"bob> /table recap view:{view} conflict:hides")


async def test_every_paragraph_of_a_secret_is_marked(stage):
    await stage.play("""! channel den: gm, ann
        gm> /table open
        gm@den> /table room
        ann> /character create game:l5r name:Ada
        gm@den> /strife start sides:"Ada vs Cy 1"
        ann@den> /strife pass speech:"I can wait."
    """)
    assert "> I can wait.\n\n🔒 " in (told := await story(stage, "ann> /table recap view:mine"))
    assert re.search(r"^🔒 .*Ada\*\* passes", told, re.MULTILINE)


async def test_choosing_a_private_conflict_for_the_tables_copy_says_which_view_has_it(stage):
    await stage.play(IN_PRIVATE)
    (offered,) = await stage.complete("ann", "/table recap", "conflict")
    assert "view:mine" in await refusal(stage, f'ann> /table recap conflict:"{offered.value}"')
    assert "no conflict here yet" in await refusal(stage, f'bob> /table recap conflict:"{offered.value}"')


async def test_public_news_that_changes_a_private_conflict_has_no_chapter_of_its_own(stage):
    await stage.play(f"{IN_PRIVATE}ann> /table leave\nann> [Leave anyway]")
    assert "\n## " not in await story(stage, "bob> /table recap")


async def test_a_gms_own_copy_keeps_a_private_conflicts_chapter_when_its_cast_changes(stage):
    await stage.play(f"{IN_PRIVATE}gm@den> /gm add character:Bo\ngm@den> /gm skip")
    assert "Between conflicts" not in await story(stage, "gm> /table recap view:mine")


async def test_a_gms_own_copy_has_both_sides_of_a_private_room_unless_they_are_practising(stage):
    await stage.play(IN_PRIVATE)
    assert "**Ada** raises" in await story(stage, "gm> /table recap view:mine")
    await stage.play("gm> /character create game:warring name:Di\ngm> /gm practise character:Di")
    assert "**Cy** holds" not in await story(stage, "gm> /table recap view:mine")


async def test_a_speech_with_no_move_belongs_to_the_conflict_that_is_playing_in_its_room(stage):
    await stage.play(f"""! thread inn
        {SEATED}ann> /say speech:Before
        {START}
        ann> /say speech:During
        bob@inn> /say speech:Elsewhere
        ann> /holdem see
        bob> /say speech:Latest
    """)
    assert "Between conflicts" not in await story(stage, "ann> /table recap")
    for ending in ("", "gm> /holdem end\nann> /say speech:After"):
        await stage.play(ending)
        told = await story(stage, "ann> /table recap conflict:last")
        assert re.findall(r"Before|During|Elsewhere|Latest|After", told) == ["During", "Latest"]


async def test_with_two_rooms_in_play_a_speech_is_told_under_its_own_and_each_is_listed_once(stage):
    await stage.play(f"""! thread inn
        {DEALT}gm@inn> /holdem start stakes:"who pays?" players:"Ada, Bo"
        bob> /say speech:"Stand aside."
    """)
    last_chapter = (await story(stage, "ann> /table recap")).rpartition("\n## ")[2]
    assert last_chapter == "Sengoku Hold'em: who backs down? (continued)\n\n> **Bo**  \n> Stand aside.\n"
    assert (await story(stage, "ann> /table recap format:html")).count("<li>") == 2


async def test_a_prepared_scenes_chapter_starts_at_begin(stage):
    await stage.play("gm> /play\ngm> [Sengoku]\ngm> [The Last Ferry]\nann> [Take a character = Kiku]\ngm> [Begin]")
    casting, _, hand = (await story(stage, "ann> /table recap")).partition("## Sengoku Hold'em")
    assert ("is in the cast" in casting, "sit in" in hand) == (True, True)


@pytest.mark.parametrize(
    ("form", "written"),
    [
        ("markdown", "> *She bows, **once**.*\n>\n> \\:fan: @bob, 2 \\* 3 is\\_six \\[a\\](b) \\<i\\>  \n> Aside"),
        ("html", "<em>She bows, <strong>once</strong>.</em>\n\n:fan: @bob, 2 * 3 is_six [a](b) &lt;i&gt;\nAside"),
    ],
)
async def test_a_speech_keeps_its_emphasis_and_paragraphs_and_names_whom_it_mentions(stage, form, written):
    await stage.play(SEATED)
    bob = stage.server.member("bob").id
    post = rf"_She bows, **once**._\n\n<:fan:123> <@{bob}>, 2 * 3 is_six [a](b) <i>\n-# Aside"
    await stage.play(f'ann> /say speech:"{post}"')
    assert written in await story(stage, f"ann> /table recap format:{form}")


@pytest.mark.parametrize(("table", "file"), [("Ōtosan Uchi: 冬", "otosan-uchi.json"), ("宮廷", "silvertongue.json")])
async def test_a_files_name_is_readable_whatever_the_tables_alphabet(stage, table, file):
    await stage.play(f'gm> /table open name:"{table}"')
    (answer,) = await stage.play("gm> /table export")
    assert list(answer.files) == [file]


async def test_the_last_conflict_is_the_scene_and_not_a_later_roll_whatever_that_is_called(stage, monkeypatch):
    await stage.play(f"""{started("Ada vs Cy")}gm> /strife end
        {CHOICE}ann> /strife roll skill:courtier
        ann@dm> [Highest]
    """)
    monkeypatch.setattr(LoneRollReferee, "title", "A lone roll")
    await stage.play("gm> /table recap conflict:last\n? gm: Strife Ada vs Cy")
    offered = await stage.complete("gm", "/table recap", "conflict")
    assert [each.label.partition(":")[0] for each in offered] == ["Strife", "A roll with Stress Dice"]
