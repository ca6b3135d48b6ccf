"""Mangled input for each parser. A value or a refusal is right, and anything else is raised."""

import json
from contextlib import suppress

from bot.engine import limits, roster, sheet_moves
from bot.engine.characters import Character
from bot.engine.files.archive import write_archive
from bot.engine.refusal import Refusal
from bot.play.unpacking import read_file
from bot.registry import registry
from bot.rules.l5r import notation
from bot.ui.markup import clean
from tests.bot.rules.l5r.saves import foundry_actor, openningia_save
from tests.games import Game
from tests.guards import awkward
from tests.guards.campaigns import stat_line

ROLLS = ("7k4+10 tn 25 r:2 # plea", "1d20+7 dc 15", "courtier (gossip)/awareness void vs 6k3", "5d10!kh3 free 2")
_SPLINTERS = (*awkward.SHORT, *awkward.NUMERALS[:-1], *'()",;:.+-/=\n', " no ", "1e5", ".5", " 0", " -3", " 10", "½")
_VALUES = (None, True, [], {}, [[]], [None], {"": {}}, "", 0.5, -0.0, 1e29, 10**29, *awkward.NUMBERS, *awkward.SHORT)
_VALUES += (*awkward.NUMERALS, "x" * 200, "\ud800")


def mangled(text, random):
    for _ in range(random.randint(1, 3)):
        words = text.split(" ")
        start = random.randrange(len(text) + 1)
        end = start + random.choice([0, 0, 1, 3, 12])
        text = text[:start] + random.choice(["", random.choice(words), random.choice(_SPLINTERS)]) + text[end:]
    return clean(text)


def floods(size):
    """Lines of one thing repeated and then spoiled, which is what makes a pattern backtrack."""
    for unit in (
        " ",
        "1",
        "1 ",
        "a",
        "a ",
        "a-",
        "a:",
        "(",
        "()",
        '"',
        '""',
        ",",
        "1,",
        "1.",
        "+",
        "+ ",
        "k",
        "no ",
        "ﷺ",
    ):
        for head in ("", "6k3", "belief ", "school ", "keyword "):
            yield head + unit * ((size - len(head) - 1) // len(unit)) + "!"


def stat_lines(game, random, count):
    for _ in range(count):
        entries = [*stat_line(game, random, "Secret", npc=True).split(", "), *registry.sheets[game].example.split(", ")]
        yield mangled(", ".join(random.sample(entries, min(len(entries), random.randint(1, 5)))), random)


def takes_roll(typed):
    with suppress(Refusal):
        return bool(notation.read(typed))
    return False


def takes_stats(game, line):
    """A sheet that is taken must also be shown, stored and read back as it was."""
    sheet = registry.sheets[game]()
    try:
        roster.apply_line(sheet, line)
    except Refusal:
        return False
    _use(sheet)
    return True


def _use(sheet):
    sheet.full_description(), sheet.secrets(), sheet.ratings()
    assert type(sheet).load(sheet.dump()).dump() == sheet.dump()


def takes_file(name, data):
    try:
        for arrival in read_file(name, data, "l5r").arrivals:
            _use(arrival.finished())
    except Refusal:
        return False
    return True


def exported(game, random):
    table = Game()
    table.do("gm", sheet_moves.Create(game=game, name="Ada", stats=stat_line(game, random, "Secret", npc=True)))
    world = table.world("gm")
    return json.loads(write_archive(world, world.all(Character), with_table=False))


def spreadsheet(random):
    rows = [f'{game.title()},{game},3,"{registry.sheets[game].example}",a note' for game in registry.sheets]
    return "\n".join(["Name,Game,Will,Stats,Notes", *random.sample(rows, 2), ""]).replace("l5r,3", "l5r,")


def spoiled(document, random):
    """A copy with one value, anywhere in it, changed, removed or put under another key."""
    document = json.loads(json.dumps(document))
    parent, key = random.choice(list(_places(document)))
    luck = random.random()
    if luck < 0.1:
        del parent[key]
    elif luck < 0.25 and isinstance(parent, dict):
        parent[random.choice(awkward.SHORT + awkward.NUMERALS)] = parent.pop(key)
    elif luck < 0.45 and isinstance(parent[key], str):
        parent[key] = mangled(parent[key], random)
    else:
        parent[key] = random.choice(_VALUES)
    return document


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def files(random, count):
    documents = [foundry_actor(), openningia_save(), *(exported(game, random) for game in registry.sheets)]
    for _ in range(count):
        if (luck := random.random()) < 0.25:
            yield "cast.csv", mangled(spreadsheet(random), random).encode()
        elif luck < 0.3:
            yield "cut.json", mangled(json.dumps(random.choice(documents)), random).encode()
        elif luck < 0.32:
            yield "noise.csv", random.randbytes(limits.NAME)
        else:
            yield "sheet.json", json.dumps(spoiled(random.choice(documents), random)).encode()
