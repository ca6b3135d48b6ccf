import io
import json

import pytest

from bot.rehearsal import command
from bot.rehearsal.command import rehearse
from tests.bot.rehearsal.toy import Toy

SCENE = "# A deal\n! cards K♠\nann> /deal\n? dm:ann: K♠\nann> [Raise]\nann> [See]\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(data, as_json=False):
        (tmp_path / "a.scene").write_bytes(data)
        return rehearse(str(tmp_path / "a.scene"), as_json, Toy), *capsys.readouterr()

    return run


def test_json_is_one_object_for_each_thing_shown_and_nothing_else(run):
    status, out, err = run(SCENE.encode(), as_json=True)
    objects = [json.loads(line) for line in out.splitlines()]
    assert (status, err, [each["line"] for each in objects]) == (0, "", [3, 3, 3, 5, 6])
    expected = {"line": 3, "to": "dm:ann", "text": "You hold `K♠`", "controls": [], "files": ["hand.png"], "pings": []}
    assert objects[2] == expected
    assert [each["to"] for each in objects[:3]] == ["only:ann", "table", "dm:ann"]


def test_the_transcript_says_who_saw_what_in_plain_text(run):
    _, out, _ = run(SCENE.encode())
    for piece in (
        "┌ DM to ann\n  │ You hold K♠\n  │ ▣ hand.png: Your card",
        "┌ #table · pings ann\n  │ @ann is up_next\n  │ [See all]",
        "[Exchange (1) ▾ 2♣ | 7♦]",
        "┌ only ann, in #table · form",
        'Said how {how}: "coldly"',
        "┌ #table · edited",
    ):
        assert piece in out
    assert "\x1b" not in out


def test_a_file_as_windows_saves_it_plays_the_same(run):
    saved = SCENE.replace("\n", " \r\n\t").encode("utf-8-sig")
    assert run(saved, as_json=True) == run(SCENE.encode(), as_json=True)


def test_a_failed_check_ends_the_run_with_its_line(run):
    status, out, err = run(b"ann> /echo text:one\n? table: two\nann> /echo text:three", as_json=True)
    assert (status, len(out.splitlines())) == (1, 1)
    assert err.startswith("line 2: ")


@pytest.mark.parametrize(("data", "reason"), [(SCENE.encode("utf-16"), "UTF-8"), (b"", "empty")])
def test_a_file_that_holds_no_scene_is_refused_in_a_line(run, data, reason):
    status, _, err = run(data)
    assert (status, err.count("\n")) == (1, 1)
    assert reason in err


def test_a_bundled_scene_goes_by_name_and_a_wrong_name_lists_them(tmp_path, monkeypatch, capsys):
    (tmp_path / "duel.scene").write_text("ann> /roll")
    monkeypatch.setattr(command, "SCENES", tmp_path)
    assert (rehearse("duel", True, Toy), rehearse("dual", True, Toy)) == (0, 1)
    assert "one of: duel" in capsys.readouterr().err


@pytest.mark.parametrize(("keyboard", "status", "shown"), [(True, 0, 1), (False, 1, 0)])
def test_a_mistake_ends_a_pipe_but_not_a_session_at_the_keyboard(monkeypatch, capsys, keyboard, status, shown):
    stdin = io.TextIOWrapper(io.BytesIO(b"ann> /rool\nann> /roll\n"))
    stdin.isatty = lambda: keyboard
    monkeypatch.setattr("sys.stdin", stdin)
    assert rehearse(None, True, Toy) == status
    out, err = capsys.readouterr()
    assert len(out.splitlines()) == shown
    assert "Did you mean `/roll`" in err
