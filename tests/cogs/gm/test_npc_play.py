"""NPCs who play themselves use the whole of each game, and in character, as the table and the GM see it."""

import re

import pytest

from tests.tables import text

OPEN = "gm> /table open gm_channel:#screen\n"


def cast(game, ada, **npcs):
    made = (f'gm> /character create game:{game} name:{name} stats:"{stats}"\n' for name, stats in npcs.items())
    return f'{OPEN}ann> /character create game:{game} name:Ada stats:"{ada}"\n{"".join(made)}gm> /gm auto mode:play\n'


def parley(*turns, **npcs):
    """Each of `turns` is the dice, and what Ada does. She goes first, and the NPCs in the order given."""
    npcs = {name: f"presence {-place}, {stats}" for place, (name, stats) in enumerate(npcs.items())}
    start = f'gm> /parley start topic:Border characters:"Ada, {", ".join(npcs)}" arguments:"Peace; War"\n'
    played = "".join(f"! dice {dice}\nann> /parley {command}\n" for dice, command in turns)
    return f"{cast('mm', 'presence 5', **npcs)}! dice 5\n{start}{played}"


def debate(cy, ada="", scene="", then=""):
    return f"""{cast("l5r", f"courtier 9, status 8, {ada}", Cy=f"awareness 4, void 4, courtier 6, oratory 6, {cy}")}
        ! dice 8
        {scene}
        gm> /debate start topic:Tolls
        gm> /debate faction name:North intent:Ours members:Ada
        gm> /debate faction name:South intent:Theirs members:Cy
        gm> /debate begin
        {then}
        ann> /debate declare action:pass
    """


def strife(cy, rounds=1, dice="8", ada=""):
    npc = f"awareness 3, willpower 3, void 3, courtier 4, etiquette 2, {cy}"
    start = f'! dice {dice}\ngm> /strife start sides:"Ada vs Cy" host_status:3\n'
    return cast("l5r", f"willpower 3, {ada}", Cy=npc) + start + "ann> /strife pass\n" * (rounds - 1)


def repartee(cy, opening="6 staves", then=""):
    return f"""{cast("versailles", "wit 8", Cy=f"wit 10, flattery 10, conviction 10, spite 10, {cy}")}
        ! cards 5 swords, 2 coins, 3 coins, 4 coins, the moon, 6 staves, 10 staves, 2 staves, 3 staves, 4 staves
        gm> /repartee deal
        ann> /repartee start topic:"The Cardinal is a fraud" card:"{opening}" with:Cy
        {then}
    """


def holdem(cy, damage):
    return f"""{cast("warring", "fencer 1", Cy=f"bully 1, {cy}")}
        ! cards KS, AS, 7D, QH
        gm> /holdem start stakes:"who yields?" players:"Ada, Cy"
        ann> [See]
        ann> /holdem raise stakes:"who pays?" damage:{damage}
    """


def seen(shown, where):
    """Without the table's small print, which explains the rules in the same words."""
    lines = text(shown, where).replace("*", "").splitlines()
    return "\n".join(line for line in lines if where != "table" or not line.startswith("-#"))


HAWK, DOVE = "persuasion 8, leans War 5, group Hawks", "leans Peace 9"
PEACE, WAR, PASS = (12, "propose argument:Peace"), (1, "propose argument:War"), (12, "pass")
INCITED = """
    gm> /gm auto mode:off
    gm> /strife start sides:"Ada vs Cy"
    gm> /strife incite target:Ada raises:1 as:Cy
    gm> /gm next
"""
TONGUE_TIED = "leans War 5, group Hawks, persuasion -5, deception -5, intimidation -5"
ANSWERED = "ann> /repartee pass"
# A scene, where to look, and what shows there.
PLAYS = {
    "repartee: a Belief": (repartee("belief The Cardinal is devout 3"), "table", "The Cardinal is devout"),
    "repartee: Reputation": (repartee("reputation noble 2", then=ANSWERED), "table", "Reputation"),
    "repartee: Argue": (repartee("", then=ANSWERED), "table", "argues"),
    "repartee: Encourage": (repartee("belief The Cardinal is a fraud 3", "2 staves"), "table", "encourages"),
    "parley: a hero point": (
        parley(PEACE, (1, "pass"), Cy=f"{HAWK}, temperament bold", Di=""),
        "table",
        "With a hero point, Cy",
    ),
    "parley: a hero point on a Will save": (
        parley((5, "close"), Cy=HAWK, Di=HAWK, Ed=DOVE, Flo=DOVE, Gus=DOVE) + "gm> /gm next",
        "table",
        "hero point)",
    ),
    "parley: Hunt": (parley(PEACE, PASS, Cy=f"{HAWK}, stealth 9", Di=DOVE, Ed=DOVE), "screen", "Cy hunts"),
    "parley: Defend": (parley(WAR, PASS, Cy=f"{HAWK}, temperament cautious", Di=""), "screen", "Cy defends"),
    "parley: Study": (parley(WAR, WAR, Cy=f"{HAWK}, temperament cautious", Di=""), "table", "Cy studies Di"),
    "parley: Review, given to an ally": (
        parley(PASS, (1, "pass"), Cy=HAWK, Di="insight 9, group Hawks, temperament cautious, dc 40"),
        "screen",
        "Di gives",
    ),
    "parley: Forfeit": (
        parley(
            PASS,
            PASS,
            Cy=f"{HAWK}, persuasion 14",
            Di=TONGUE_TIED,
            Ed="leans Peace 4",
            Flo="",
        ),
        "table",
        "Di forfeits",
    ),
    "debate: a Void Point": (debate(""), "table", "with a Void Point"),
    "debate: a technique": (
        debate("oratory 0, bayushi courtier 5, void points 0, rumourmonger", "status 10"),
        "table",
        "Bayushi",
    ),
    "debate: Raises for a rider": (
        debate("willpower 2", scene=INCITED, then="gm> /gm auto mode:play"),
        "table",
        "Ada Unmasks",
    ),
    "strife: a Void Point": (strife("temperament bold"), "screen", "+1k1 (Void Point)"),
    "strife: Void stance": (strife("strife 8, temperament cautious"), "table", "Void"),
    "strife: a rider": (strife("courtier 7, awareness 5", 2), "table", "follows up with Expose"),
    "strife: a technique": (strife("path shosuro defiler, sincerity 4, glory 6"), "table", "Defiler"),
}


@pytest.mark.parametrize("play", PLAYS)
async def test_an_npc_uses(stage, play):
    scene, where, wanted = PLAYS[play]
    assert wanted in seen(await stage.play(scene), where)


# A scene for a temperament, one that gives itself away by the sign, one that does not, and the sign.
TEMPERAMENTS = {
    "holdem": (lambda cy: holdem(cy, 10), "cautious", "stubborn", "Cy folds"),
    "repartee": (lambda cy: repartee(f"{cy}, spite 1", "10 staves", ANSWERED), "bold", "steady", "Moon"),
    "parley": (lambda cy: parley(PASS, PASS, PASS, Cy=f"{HAWK}, {cy}", Di=""), "bold", "stubborn", "moves to close"),
    "debate": (lambda cy: debate(f"void points 1, {cy}"), "bold", "cautious", "Void Point"),
    "strife": (strife, "bold", "cautious", "in Fire"),
}


@pytest.mark.parametrize("system", TEMPERAMENTS)
@pytest.mark.parametrize("shows", [True, False])
async def test_the_table_can_tell_two_temperaments_apart(stage, system, shows):
    scene, one, other, sign = TEMPERAMENTS[system]
    assert (sign in seen(await stage.play(scene(f"temperament {one if shows else other}")), "table")) is shows


async def test_an_offered_declaration_names_its_stance_and_its_riders(stage):
    told = seen(await stage.play(debate("willpower 2", scene=INCITED, then="gm> /gm auto mode:offer")), "only:gm")
    assert re.search(r"Cy: declare speech, in \w+, with a Void Point, then .*expose Ada 2", told)


async def test_an_npc_keeps_no_stress_die_for_a_total_that_does_no_more(stage):
    """The Stress Die is the highest, and the Incite succeeds without it."""
    told = text(await stage.play(strife("temperament stubborn", dice="9, 8, 8, 8, 8, 8, 8, 8, 8, 8")), "screen")
    assert "dropped 🔥9" in told


PREPARED = 'gm> >> Use as my speech: "Hear me out."\ngm@screen> /hand\n'
# A side so long that the move does not fit in a button.
LONG_SIDE = repartee("belief The Cardinal is the most devout man in all of France 3")
TO_SPEAK = parley(PASS, Cy=HAWK, Di=DOVE)


@pytest.mark.parametrize(
    ("scene", "mode", "button", "is_spoken"),
    [
        (LONG_SIDE, "offer", "Play Cy's move", True),
        (TO_SPEAK, "offer", "Play Cy's move", True),
        (TO_SPEAK, "off", "As suggested", True),
        (TO_SPEAK, "off", "Both as suggested", False),
    ],
    ids=["a long move", "a short move", "as suggested", "several"],
)
async def test_a_tap_that_plays_one_suggestion_speaks_the_prepared_speech(stage, scene, mode, button, is_spoken):
    await stage.play(scene.replace("mode:play", f"mode:{mode}") + PREPARED)
    assert ("Hear me out" in seen(await stage.play(f"gm@screen> [{button}]"), "table")) is is_spoken


async def test_as_suggested_plays_no_turn_beyond_the_one_that_was_shown(stage):
    scene = parley(PASS, Cy=f"{HAWK}, persuasion 14", Di=TONGUE_TIED, Ed="leans Peace 4", Flo="")
    await stage.play(f"""{scene}gm> /gm auto mode:off
        ann> /parley pass
        gm@screen> [As suggested]
        ? gm: Suggested Forfeit to Cy
        gm@screen> [As suggested]
        ? table: Cy to act
    """)
