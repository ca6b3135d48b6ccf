import copy
import json
from functools import cache
from importlib.resources import files
from random import Random

import pytest

from bot.engine.characters import Character
from bot.engine.files.archive import write_archive
from bot.engine.files.previews import PREVIEWS_KEPT, Pending, ProposeImport, ProposeReady
from bot.engine.files.saving import Save
from bot.engine.refusal import Refusal
from bot.play.unpacking import read_file
from bot.registry import registry
from bot.ui.markup import clean
from tests.games import Game

KIKU = {"name": "Kiku", "game": "warring", "sheet": {"traits": {"spear": 2}}}


def archive(*characters, **top):
    return json.dumps({"format": "silvertongue", "version": 1, "characters": characters} | top).encode()


def save(game, user="gm"):
    game.do(user, Save(edition=game.world().get(Pending, game.user(user)).edition))


def export(game):
    return write_archive(game.world(), game.world().all(Character), with_table=True)


@cache
def everyone():
    game = Game()
    for name in registry.sheets:
        save(game.do("gm", ProposeReady(game=name)))
    return export(game)


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"Name\n\x81\x8d\x90\n\n", "not UTF-8.*CSV UTF-8"),
        (archive(KIKU)[:-20], "cut short"),
        (archive(KIKU)[:-2], "cut short"),
        (b'{\n"format": silvertongue}', "line 2, column 11"),
        (b"[" * 100_000, "nested more than 40"),
        (b'{"a":' * 50 + b"1" + b"}" * 50, "nested more than 40"),
        (b"[" + b"[]," * 525_000 + b"1]", "525,000 lists"),
        pytest.param(b"[" + b"1," * 1_000_001 + b"1]", "1,000,000 values", id="values"),
        (b'{"a": tru', "cut short"),
        (b"// Kiku\n{}", "broken at line 1, column 1"),
        (b"[1]", "one object"),
        (b'{"a": 1, "a": 2}', "“a” twice"),
        (b'{"a": NaN}', "not a number"),
        (b'{"a": 1e999}', "not a number"),
        (b'{"a": ' + b"9" * 5000 + b"}", "not a number"),
        (b'{"class": "wizard"}', "not a character that I can read"),
        (archive(KIKU, version=2), "newer Silvertongue.*version 2"),
        (archive(KIKU | {"sheet": {"version": 9}}), r"\(Kiku\), sheet: A newer"),
        (archive(KIKU | {"sheet": {"version": 0}}), "whole number from 1"),
        (archive(), "no characters"),
        (archive(KIKU, 7), "Character 2: It should be an object"),
        (archive({"name": "Kiku", "game": "warring"}), "Character 1, field sheet: Field required"),
        (archive(KIKU | {"game": "chess"}), "“chess” is not a game"),
        (archive(KIKU | {"name": "x" * 61}), "at most 60"),
        (archive(KIKU, KIKU), "also in character 1"),
        (archive(KIKU | {"sheet": {"traits": {"spear": 11}}}), r"Character 1 \(Kiku\), sheet, field traits.spear.*10"),
        (archive(KIKU | {"sheet": {"traits": {"x" * 201: 1}}}), "traits to one line of 200"),
        (archive(KIKU | {"sheet": {"traits": {"a\nb": 1}}}), "one line"),
        (archive(KIKU | {"sheet": {"bonuses": [{"name": "Luck", "rolled": 1}]}}), "sheet: The bonus Luck does not fit"),
        (archive(KIKU | {"sheet": {"traits": {f"t{n}": 1 for n in range(201)}}}), "at most 200"),
        (archive(KIKU, table={"calendar": {"day": "soon"}}), "table's calendar, field day"),
        (archive(KIKU, table={"calendar": {"day": -4}}), "table's calendar, field day"),
        (archive(KIKU, table={"calendar": {"day": 10**20}}), "day is far too large"),
    ],
    ids=lambda value: str(value[:30]),
)
def test_a_bad_file_is_refused_with_its_fault(data, fault):
    with pytest.raises(Refusal, match=fault):
        read_file("file.json", data)


def test_imported_text_is_cleaned_as_typed_text_is():
    dirty = "Ki\ufdd0k\u202eu\x07"
    as_json = archive(KIKU | {"name": f" {dirty}\ud800", "sheet": {"traits": {dirty: 1}}})
    for data in (as_json, f"Name,{dirty}\n{dirty},1\n".encode()):
        (arrival,) = read_file("file", data, "warring").arrivals
        assert (arrival.name, arrival.finished().traits) == ("Kiku", {"Kiku": 1})


def test_what_a_file_may_not_bring_is_left_out_and_listed():
    extras = {"owner": 5, "sheet": {"mood": "sly"}, "records": {"holdem.hand": {}}}
    parcel = read_file("file.json", archive(KIKU | extras, table={"table": {"gms": {"5": "eve"}}}))
    assert set(parcel.skipped) == {"owner", "mood", "holdem.hand", "table"}
    assert (parcel.standing, parcel.arrivals[0].records) == ({}, {})


def test_a_table_of_every_game_imports_equal():
    game = Game()
    save(game.do("gm", ProposeImport(parcel=(parcel := read_file("table.json", everyone())))))
    assert (export(game), parcel.skipped) == (everyone(), ())


def test_a_table_keeps_only_its_newest_previews_and_drops_a_gms_last():
    game = Game().do("gm", ProposeReady(game="warring"))
    for number in range(PREVIEWS_KEPT + 5):
        game.do(f"user{number}", ProposeReady(game="warring", name="Oharu"))
    assert len(game.world().ids(Pending)) == PREVIEWS_KEPT
    assert game.user("user0") not in game.world().ids(Pending)
    save(game)


def test_an_import_that_overfills_the_table_saves_nobody():
    game = Game()
    game.create("ann", "warring", "Ada")
    parcel = read_file("a.csv", ("Name\n" + "".join(f"N{n}\n" for n in range(500))).encode(), "warring")
    game.do("gm", ProposeImport(parcel=parcel)).refuses("gm", Save(edition=game.state.serial), "at most 500")


SEED, ROUNDS = 1, 400
ODD = [None, True, -1, 0, 1.5, 99, 10**12, "", " ", "x", "3", "\ufdd0", "y" * 300, [], [0], [[]], ["a"], {}, {"": 1}]


def _mutated(value, random):
    if not (isinstance(value, dict | list) and value) or random.random() < 0.1:
        return copy.deepcopy(random.choice(ODD))
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if random.random() < 0.1:
        del value[key]
    else:
        value[key] = _mutated(value[key], random)
    return value


def _is_refused_or_saved(data, game):
    """Whatever is accepted is clean, can be shown and saved, and comes back from an export."""
    try:
        parcel = read_file("file", data, game)
    except Refusal as refusal:
        assert clean(str(refusal)) == str(refusal)  # noqa: PT017
        assert len(str(refusal)) < 700  # noqa: PT017
        return False
    table = Game().do("gm", ProposeImport(parcel=parcel))
    save(table)
    assert [a.finished() for a in read_file("file", export(table)).arrivals] == [a.finished() for a in parcel.arrivals]
    return True


def test_mangled_json_is_refused_or_saved_whole():
    random, whole, saved = Random(SEED), json.loads(everyone()), 0
    for _ in range(ROUNDS):
        character = copy.deepcopy(random.choice(whole["characters"]))
        character["sheet"] = _mutated(character["sheet"], random)
        document = copy.deepcopy(whole | {"characters": [character]})
        data = json.dumps(_mutated(document, random) if random.random() < 0.3 else document).encode()
        saved += _is_refused_or_saved(data[: random.randrange(len(data))] if random.random() < 0.1 else data, "")
    assert 0 < saved < ROUNDS


def test_mangled_spreadsheets_are_refused_or_saved_whole():
    random, saved = Random(SEED), 0
    for _ in range(ROUNDS):
        game = random.choice(list(registry.sheets))
        heading, *rows = (
            (files(registry.sheets[game].__module__.rpartition(".")[0]) / "npcs.csv").read_text().splitlines()
        )
        text = list(f"{heading}\n{random.choice(rows)}\n")
        for _ in range(random.randint(1, 3)):
            place = random.randrange(len(text))
            text[place : place + random.randint(0, 4)] = random.choice(["no ", "\0", "\ufdd1", *',;\t\n"()9-.:= é'])
        saved += _is_refused_or_saved("".join(text).encode(), game)
    assert 0 < saved < ROUNDS
