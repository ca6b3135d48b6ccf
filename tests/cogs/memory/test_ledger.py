"""Awards, bonuses and notes, and who reads them afterwards."""

import json

from tests.cogs.privacy.stored import found_in_bytes
from tests.secrecy import Typing, assert_indistinguishable
from tests.tables import refusal, text

COURT = """
gm> /table open gm_channel:#screen
ann> /character create game:l5r name:Hana stats:"glory 2, honor 6"
bob> /character create game:l5r name:Ren stats:"glory 9.9"
gm@screen> /character create game:l5r name:Kenji
"""
FORGET = "{0}> /privacy\n{0}> [Delete it all]\n{0}> [Delete for good]\n? {0}: Deleted\n"


async def history(stage, name):
    return text(await stage.play(f"gm> /gm ledger character:{name}"))


async def test_an_award_changes_each_sheet_and_is_recorded_with_its_reason_until_undone(stage):
    await stage.play(f"""{COURT}
        gm@screen> /gm award character:players change:"glory +0.1, honor -0.2" reason:"The tea ceremony"
        ? dm:ann: Glory 2.0 2.1
        ? dm:bob: Glory 9.9 10.0
        ?! table: tea ceremony
        ann> /character show
        ? ann: The tea ceremony
        ?! ann: 9.9
        gm> /gm undo
        ann> /character show
        ? ann: Honor 6.0, Glory 2.0
    """)
    assert "tea" not in await history(stage, "Hana")


BAD_INPUT = [
    ('gm> /gm award character:"Hana, Ren" change:"glory +0.3"', "For Ren"),
    ('gm> /gm award character:Hana change:"glory -3"', "For Hana"),
    ('gm> /gm award character:Hana change:"glroy +1"', "For Hana"),
    ('gm> /gm award character:"Hana, Jubei" change:"glory +1"', "For Jubei: The sheet has no glory"),
    ('gm> /gm award character:Hana change:"glory 2"', "changes nothing"),
    ('gm> /gm award character:Hanna change:"glory +1"', "Did you mean Hana"),
    (f'gm> /gm award character:Hana change:"glory +1" reason:{"x" * 101}', "at most 100"),
    ('ann> /gm award character:Hana change:"glory +1"', "Only the GM"),
    ("gm> /gm bonus character:Hana bonus:lots", "cannot read"),
    ('gm> /gm bonus character:Hana bonus:"a counter"', "does not fit"),
    ("gm> /gm bonus character:Hana bonus:none", "no bonus waiting"),
    ("ann> /gm bonus character:Hana bonus:+2", "Only the GM"),
    (f"gm> /gm note text:{'x' * 501}", "at most 500"),
    ("ann> /gm ledger character:Kenji", "Only the GM"),
]


async def test_bad_input_gets_a_clear_answer_and_changes_nothing(stage):
    await stage.play(f"{COURT}gm> /character create game:warring name:Jubei")
    before = text(await stage.play("gm> /gm ledger"))
    for line, reason in BAD_INPUT:
        assert reason in await refusal(stage, line)
        assert text(await stage.play("gm> /gm ledger")) == before


async def test_a_note_of_the_longest_length_with_markup_stays_text(stage):
    note = ("**@everyone** <@1> [a](http://b) `{}` ||" * 20)[:499] + "!"
    shown = await stage.play(f'{COURT}gm> /gm note character:Hana text:"{note}" public:true')
    assert not any(message.pings for message in shown)
    for said in (text(shown, "table"), await history(stage, "Hana")):
        assert note in said.replace("\\", "").replace("\u200b", "")
        assert "**@everyone" not in said


async def test_a_debt_stands_on_the_sheet_and_in_the_court_until_it_is_settled(stage):
    await stage.play(f"""{COURT}
        gm> /gm note character:Hana text:"Owes Kenji a horse" kind:debt players:true
        ann> /character show
        ? ann: Owes Kenji a horse
        gm> /gm ledger
        ? gm: Owes Kenji a horse
        gm> [Debts and appointments]
        gm> [Settle = Hana]
    """)
    assert "horse" not in text(await stage.play("gm> /gm ledger"))
    assert "settled" in await history(stage, "Hana")
    await stage.play("gm> [Strike out = Hana]\ngm> [Strike it]")
    assert "horse" not in await history(stage, "Hana")


async def test_a_change_of_standing_records_itself_and_is_undone_with_its_move(stage):
    await stage.play(f"""{COURT}gm> /gm set number:"Hana's Honor points" change:-5""")
    assert "Honor: 6.0 → 5.5" in await history(stage, "Hana")
    await stage.play("gm> /gm undo")
    assert "→" not in await history(stage, "Hana")


async def test_what_the_gm_keeps_back_or_tells_another_player_cannot_be_told_apart():
    scene = f"""{COURT}
        ! thread den: gm, ann, bot
        gm@screen> /gm note character:Ren text:"Is WORD"
        gm@screen> /gm note character:Hana text:"Is WORD" kind:death players:true
        gm@den> /gm note character:"Hana, Kenji" text:"Plot WORD" kind:debt public:true
        gm@screen> /gm award character:"Hana, Kenji" change:"honor -1" reason:WORD
        gm@screen> /gm bonus character:Kenji bonus:+2 reason:WORD
        gm@screen> /gm note character:Hana text:"Sings" public:true
    """
    other = scene.replace("WORD", "other").replace("kind:death", "").replace('"Hana, Kenji"', "Hana")
    probes = [
        "bob> /who",
        "bob> /who name:Hana\nbob> [History]",
        "bob> /who name:Kenji",
        "bob> /character show",
        "bob> /table recap format:html view:mine",
        Typing("bob", "/gm ledger", "character"),
    ]
    await assert_indistinguishable(scene, other, to=["bob", "table"], probes=probes)


async def test_a_gm_who_is_practising_is_not_shown_the_court(stage):
    await stage.play(f'{COURT}gm> /gm note character:Kenji text:"A traitor"\ngm> /gm practise character:Kenji')
    assert "you are practising" in await refusal(stage, "gm> /gm ledger")
    assert "traitor" not in text(await stage.play("gm> /character show name:Kenji"))


async def test_privacy_takes_a_players_name_and_their_own_entries_out(stage):
    await stage.play(f"""{COURT}
        zed> /character create game:l5r name:Qxname
        zed> /character set stats:"lore: qxlore 3"
        gm> /gm note character:"Qxname, Hana" text:"Betrothed" public:true
        {FORGET.format("zed")}
    """)
    assert "███, Hana: Betrothed" in await history(stage, "Hana")
    assert found_in_bytes(stage, ["Qxname", "Qxlore", stage.server.member("zed").id]) == []


async def test_the_ledger_and_who_is_known_travel_in_an_export(stage, tmp_path):
    await stage.play(f"""{COURT}
        gm> /character create game:l5r name:Spy
        gm> /gm who character:Spy show:secret
        gm> /gm who character:Kenji show:known title:Magistrate
        gm> /gm note character:Hana text:"Owes a horse" kind:debt players:true
        gm> /gm note character:Hana text:"Watched"
        gm> /gm note character:"Hana, Ren" text:"Betrothed" public:true
        gm> /gm bonus character:Hana bonus:+2 reason:"A fine poem"
    """)
    (answer,) = await stage.play("gm> /table export")
    (path := tmp_path / "table.json").write_bytes(data := answer.files["table.json"])
    assert not any(str(stage.server.member(user).id).encode() in data for user in ("gm", "ann"))
    stage.server.add_channel("new")
    await stage.play(f"""cat@new> /table open
        cat@new> /table import file:"{path}"
        ? cat: ledger has 3 entries
        cat@new> [Save all]
        cat@new> /table import file:"{path}"
        cat@new> [Leave out]
        cat@new> [Save all]
    """)
    (again,) = await stage.play("cat@new> /table export")
    assert json.loads(again.files["new.json"])["memory"] == json.loads(data)["memory"]
    await stage.play("""cat@new> /character give name:Hana player:dee
        dee@new> [Accept]
        dee@new> /character show
        ? dee: Owes a horse
        ? dee: A fine poem +2
        dee@new> /who
        ? dee: Kenji, Magistrate
        dee@new> /who name:Spy
        ? dee: no character called
        ?! dee: Watched
    """)
    await stage.play(FORGET.format("dee"))
    assert "███, Ren: Betrothed" in text(await stage.play("cat@new> /gm ledger character:Ren"))


async def test_a_file_with_a_faulty_ledger_is_refused_whole(stage, tmp_path):
    memory = {"ledger": [{"what": "rumour", "text": "x"}]}
    document = {"format": "silvertongue", "version": 1, "table": {}, "characters": [], "memory": memory}
    (path := tmp_path / "table.json").write_text(json.dumps(document))
    await stage.play(COURT)
    assert "memory.ledger.0.what" in text(await stage.play(f'gm> /table import file:"{path}"'))


async def test_a_player_hears_of_what_is_given_them_in_a_private_room_that_they_are_not_playing_in(stage):
    await stage.play(f"""! channel den: gm, ann
        {COURT}gm@den> /table room
        gm@den> /strife start sides:"Hana vs Kenji"
        gm@den> /gm award character:players change:"glory +0.1" reason:"A poem" public:true
        ? dm:bob: Ren Glory 9.9 10.0
        gm@den> /gm bonus character:Ren bonus:+1k0
        ? dm:bob: Ren has +1k0
        gm@den> /gm note character:Ren text:"Owes a horse" public:true
        ? dm:bob: Owes a horse
        ?! dm:ann: A poem
        ?! bob: Hana
    """)
    assert str(stage.server.channel("den").id) not in text(stage.shown, "dm:bob")


async def test_a_player_is_told_when_undo_takes_back_a_note_that_they_were_sent(stage):
    await stage.play("""gm> /table open gm_channel:#screen
        ann> /character create game:l5r name:Hana
        gm> /gm note character:Hana text:"Is a spy"
        gm> /gm undo
        gm> /gm note character:Hana text:"Owes a life" kind:debt players:true
        gm> /gm undo
        ? dm:ann: takes back a note
        ? dm:ann: Owes a life
        gm> /gm redo
        ? dm:ann: restores a note
        ?! dm:ann: spy
        ?! table: Owes
    """)


async def test_a_player_hears_of_the_undoing_of_what_was_given_them_in_a_room_that_they_are_not_in(stage):
    await stage.play("""gm> /table open gm_channel:#screen
        ann> /character create game:l5r name:Hana
        ! thread den: gm, bot
        gm@den> /gm award character:Hana change:"glory +1" public:true
        gm@den> /gm undo
        ? dm:ann: undoes a change to Hana's sheet
        gm@den> /gm note character:Hana text:"Owes a life" public:true
        gm@den> /gm undo
        ? dm:ann: takes back a note
    """)
    shown = await stage.play('gm> /gm award character:Hana change:"glory +1" public:true\ngm> /gm undo')
    assert not text(shown, "dm:ann")


async def test_a_change_is_credited_to_the_conflict_that_an_automatic_move_ended(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        ann> /character create game:l5r name:Ada stats:"awareness 3"
        gm> /character create game:l5r name:Cy stats:"awareness 3, oratory 8"
        gm> /debate start topic:Tolls
        gm> /debate faction name:North intent:Ours members:Ada
        gm> /debate faction name:South intent:Theirs members:Cy
        gm> /debate begin
        gm> /gm set number:"North's Support" value:1
        ! dice 8
        ann> /debate declare action:pass
        gm> /gm auto
    """)
    (ledger,) = await stage.play("gm@screen> /gm ledger character:Cy\n? gm: Glory 1.0 1.1")
    assert ledger.text.count("· Tolls") == 2
