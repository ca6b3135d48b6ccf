import io
import json

import pytest
from PIL import Image

from bot.engine.files.ready_made import ready_made
from tests.tables import SEATED, last, refusal, text

COURT = "Name,Notes,Spear,Bluster\nKiku,Limps,2,\nTaro,,,1\n"
FOUNDRY = {
    "name": "Doji Aya, the Younger",
    "_stats": {"systemId": "l5r4"},
    "system": {
        "traits": dict.fromkeys(["sta", "wil", "str", "per", "ref", "awa", "agi", "int"], 3),
        "rings": {"void": 2},
    },
    "items": [
        {"type": "skill", "name": "Courtier", "system": {"rank": 4, "trait": "awa"}},
        {"type": "kata", "name": "Striking as Air", "system": {}},
    ],
}
NINGIA = {
    "name": "Doji Mai",
    "starting_traits": [2] * 8,
    "starting_void": 2,
    "honor": 0.0,
    "advans": [{"type": "rank", "school": "crane_doji_courtier_school", "rank": 1, "skills": ["courtier"]}],
}


@pytest.fixture
def file(tmp_path):
    def written(content, name="file.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return f'file:"{tmp_path / name}"'

    return written


async def test_a_spreadsheet_is_previewed_in_private_corrected_and_saved_after_a_restart(stage, file):
    await stage.play(SEATED)
    shown = await stage.play(f"""gm> /character import {file(COURT)}
        ? only:gm: Kiku and Taro
        ? only:gm: Left out the column Notes
        gm> /character show name:Kiku
        ? gm: no character called
        gm> [Check a sheet = Taro]
        gm> [Correct]
        ! restart
        gm> {{name:Jiro stats:"bluster 3"}}
        ? gm: Bluster 3
        ! restart
        gm> [Save all]
        ? gm: Saved Kiku and Jiro
        gm> /character show name:Jiro
        ? gm: Bluster 3
    """)
    assert {message.to for message in shown} == {"only:gm"}


async def test_a_preview_saves_once_and_not_after_it_is_replaced_or_cancelled(stage, file):
    await stage.play(SEATED)
    (first,) = await stage.play(f"gm> /character import {file(COURT)}")
    (second,) = await stage.play(f"gm> /character import {file(COURT.replace('Kiku', 'Ume'))}")
    assert "replaced" in text(await stage.press("gm", first, "Save all"))
    await stage.press("gm", second, "Save all")
    await stage.press("gm", second, "Save all")
    (third,) = await stage.play("gm> /character ready-made name:Oharu")
    await stage.play("gm> [Cancel]")
    assert "cancelled" in text(await stage.press("gm", third, "Save"))
    assert [name for name, _ in await stage.complete("gm", "/character show", "name")] == [
        "Ada",
        "Bo",
        "Cy",
        "Ume",
        "Taro",
    ]


async def test_a_name_that_is_taken_stops_the_whole_import_until_it_is_left_out(stage, file):
    await stage.play(f"""{SEATED}gm> /character import {file(COURT + "ada,,1,1")}
        ? gm: Already at this table ada
        gm> [Save all]
        ? gm: name ada is taken
        gm> /character show name:Kiku
        ? gm: no character called
        gm> [Leave out]
        gm> [Save all]
        ? gm: Saved Kiku and Taro
    """)


async def test_a_bad_file_gets_a_private_reason(stage, file):
    await stage.play(SEATED)
    for who, content, sentence in [
        ("gm", COURT + "Ume,,11,\n", "I cannot import file.csv, and have saved nothing.\nRow 4 (Ume)"),
        ("ann", COURT, "Only the GM can import several"),
        ("gm", json.dumps(FOUNDRY | {"_stats": {"systemId": "dnd5e"}}), "dnd5e"),
    ]:
        name = "file.json" if content[0] == "{" else "file.csv"
        assert sentence in await refusal(stage, f"{who}> /character import {file(content, name)}")


async def test_a_file_that_is_too_large_is_never_downloaded(stage, file, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    await stage.play(SEATED)
    assert "2 MiB" in await refusal(stage, f"gm> /character import {file(bytes(2 * 2**20 + 1))}")


async def test_a_players_export_is_theirs_alone_and_seats_whoever_imports_it(stage, file):
    await stage.play(SEATED)
    assert "played by ann" in await refusal(stage, "bob> /character export name:Ada")
    assert "played by the GM" in await refusal(stage, "bob> /character export name:Cy")
    (export,) = await stage.play("ann> /character export")
    await stage.play(f"""cat> /character import {file(export.files["ada.json"], "ada.json")}
        cat> [Correct]
        cat> {{name:Adah}}
        cat> [Save]
        ? table: Adah enters played by cat
        ? cat: fencer 2
        ? cat: You have a seat
    """)
    (npcs,) = await stage.play("gm> /character export")
    assert [character["name"] for character in json.loads(npcs.files["cy.json"])["characters"]] == ["Cy"]


async def test_a_foreign_file_lists_what_was_not_understood_and_takes_corrections(stage, file):
    await stage.play(f"""{SEATED}cat> /character import {file(json.dumps(FOUNDRY), "actor.json")}
        ? cat: Left out Striking as Air
        cat> [Correct]
        cat> {{stats:"awarness 4"}}
        ? cat: did you mean Awareness
        cat> [Correct]
        cat> {{stats:"awareness 4"}}
        cat> [Save]
        ? cat: Awareness 4
        ? cat: Courtier 4
        ? table: Doji Aya the Younger enters
    """)


async def test_a_preview_with_questions_is_saved_only_once_they_are_answered(stage, file):
    await stage.play(f"""{SEATED}cat> /character import {file(json.dumps(NINGIA), "mai.l5r")}
        cat> [Save]
        ? cat: Press Answer first
        cat> [Answer]
    """)
    family, school, honor = (part.label for part in last(stage, "only:cat").parts)
    await stage.play(f"""cat> {{"{family}":Awareness "{school}":Awareness "{honor}":6.5}}
        cat> [Answer]
        cat> {{}}
        cat> [Save]
        ? cat: Awareness 4
        ? cat: Honor 6.5
    """)


async def test_ready_made_characters_are_a_few_taps_from_an_empty_list(stage):
    await stage.play("""gm> /table open
        gm> /character list
        gm> [Ready-made]
        gm> [Legend]
        gm> [Look before adding = All]
        gm> [Save all]
        gm> /character show name:Noa
        ? gm: Kitsuki Investigator 3
    """)
    offered = await stage.complete("ann", "/character ready-made", "name", "ferry", game="warring")
    assert [value for _, value in offered] == ["Old Gonsuke"]


async def test_an_unsaved_preview_lasts_a_month_and_is_then_deleted(stage, file):
    await stage.play(f"""{SEATED}gm> /character import {file(COURT)}
        ! wait 20d
        ann> /character ready-made game:warring
        ann> [Look before adding = {ready_made("warring")[0].name}]
        ! restart
        ! wait 11d
        gm> [Check a sheet = Taro]
        ? gm: bluster 1
        ! wait 5d
        gm> [Save all]
        ? gm: has expired
        ann> [Correct]
        ? ann: Corrections
        ! wait 20d
        ann> [Save]
        ? ann: has expired""")


async def test_an_imported_or_copied_favour_reaches_the_other_sheet_once(stage, file):
    courtiers = "Name,Stats\nLuc,favour from Orsay minor\nMarie,favour from Noel oath\nNoel,owes Marie oath\nPaul,wit 2"
    await stage.play(f"""{SEATED}gm> /character create game:versailles name:Orsay stats:"favour from Paul oath"
        gm> /character import game:versailles {file(courtiers)}
        gm> [Save all]
        ? gm: Orsay now owes a Favour to Luc
        ?! gm: Paul now owes
        gm> /character copy name:Luc new_name:Remy""")
    sheets = {name: text(await stage.play(f"gm> /character show name:{name}")) for name in ("Orsay", "Noel", "Paul")}
    sheets = {name: shown.partition("In the ledger")[0] for name, shown in sheets.items()}
    assert [sheets["Orsay"].count(name) for name in ("Luc", "Remy", "Paul")] == [1, 1, 1]
    assert sheets["Noel"].count("Marie") == sheets["Paul"].count("Orsay") == 1


async def test_a_summary_says_where_correct_is(stage, file):
    court = COURT + "Ada,,1,1\nT?ru,,1,1"
    await stage.play(f"""{SEATED}gm> /character import {file(court)}
        ? gm: Ada Correct under Check a sheet gives a new name
        ? gm: fix the name with Correct under Check a sheet
        gm> [Check a sheet = Ada]
        gm> [Correct]
    """)


async def test_a_table_with_nobody_new_is_not_headed_by_a_count(stage, file):
    await stage.play(SEATED)
    export = next(shown for shown in await stage.play("gm@screen> /table export") if shown.files)
    ((name, content),) = export.files.items()
    await stage.play(f"""gm@screen> /table import {file(content, name)}
        gm@screen> [Leave out]
        ? gm: A table with no new characters
        ?! gm: 0 NPCs
    """)


async def exported(stage, line):
    return next(data for shown in await stage.play(line) for data in shown.files.values())


async def test_a_detailed_portrait_comes_back_with_its_character_unless_it_is_damaged(stage, file):
    Image.effect_noise((128, 128), 80).save(picture := io.BytesIO(), "PNG")
    await stage.play(f"{SEATED}\nann> /character portrait picture{file(picture.getvalue(), 'face.png')[4:]}")
    data = await exported(stage, "ann> /character export")
    await stage.play(
        f"bob> /character import {file(data, 'ada.json')}\nbob> [Correct]\nbob> {{name:Twin}}\nbob> [Save]"
    )
    before, after = (json.loads(each) for each in (data, await exported(stage, "bob> /character export name:Twin")))
    assert after["characters"][0]["records"] == before["characters"][0]["records"]

    portrait = before["characters"][0]["records"]["portrait"]
    portrait["webp"] = portrait["webp"][:401]
    await stage.play(f"bob> /character import {file(json.dumps(before), 'cut.json')}\n? bob: picture is damaged")


async def test_someone_renamed_in_a_tables_preview_keeps_their_secrecy_title_and_ledger(stage, file):
    table = {
        "format": "silvertongue",
        "version": 1,
        "table": {},
        "characters": [{"name": "Ada", "game": "warring", "sheet": {}}],
        "memory": {
            "ledger": [{"what": "note", "text": "Poisoned the well", "about": ["Ada"], "known_to": ["Ada"]}],
            "who": [{"name": "Ada", "title": "The spy", "secret": True}],
        },
    }
    await stage.play(f"""{SEATED}
        gm> /table import {file(json.dumps(table), "table.json")}
        gm> [Check a sheet = Ada]
        gm> [Correct]
        gm> {{name:Shad}}
        gm> [Correct]
        gm> {{name:Shade}}
        gm> [Save]
    """)
    memory = json.loads(await exported(stage, "gm> /table export"))["memory"]
    assert (memory["ledger"][0]["about"], memory["ledger"][0]["known_to"]) == (["Shade"], ["Shade"])
    assert {"name": "Shade", "title": "The spy", "secret": True} in memory["who"]
