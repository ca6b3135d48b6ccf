import datetime
import io
import sys
import zipfile
from contextlib import suppress
from random import Random

import pytest

import tests.games  # noqa: F401
from bot.engine.refusal import Refusal
from bot.play.unpacking import read_file
from tests.bot.engine.files.workbooks import ods, repacked, xlsx

ROWS = [["Winter Court"], [], ["Name", "Awareness", "Status", "Voice"], ["Doji Shōko", 4, 1.1 + 1.2, "x"], ["Taro", 2]]
CSV = "Name,Awareness,Status,Voice\nDoji Shōko,4,2.3,x\nTaro,2,,\n"
FORMATTED_TO_THE_END = (
    '<table:table-row><table:table-cell table:number-columns-repeated="16383"/>'
    '<table:table-cell table:style-name="ce1"/></table:table-row>'
)


def arrivals(name, data, game="l5r"):
    return read_file(name, data, game).arrivals


@pytest.mark.parametrize(("name", "write"), [("court.xlsx", xlsx), ("COURT.ODS", ods)])
def test_a_workbook_is_read_as_its_csv_is(name, write):
    assert arrivals(name, write(ROWS)) == arrivals("court.csv", CSV.encode())


def test_the_first_worksheet_with_names_is_read_and_the_others_are_listed():
    parcel = read_file("a.xlsx", xlsx([["Read me"]], ROWS, [["Name", "Void"], ["Ghost", 9]]), "l5r")
    assert [arrival.name for arrival in parcel.arrivals] == ["Doji Shōko", "Taro"]
    assert parcel.skipped == ("the worksheet Page 1", "the worksheet Page 3")


@pytest.mark.parametrize("cell", [datetime.date(2024, 5, 3), "#DIV/0!"])
def test_a_date_or_an_error_in_a_stat_is_refused_with_its_place(cell):
    with pytest.raises(Refusal, match=r"Row 3 \(Aya\), column Status"):
        arrivals("a.xlsx", xlsx([[], ["Name", "Status"], ["Aya", cell]]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_names_keep_their_letters_in_each_encoding(encoding):
    random, western = Random(0), ["Hélène de Sévigny", "François d’Aubré", "Zoë", "Œuvre", "É", "Søren", "Ann"]
    for _ in range(50):
        names = random.sample(western + ["Иван", "道司 菊", "Shōju"] * (encoding != "cp1252"), random.randint(1, 3))
        data = "".join(["Name\tWit\r\n", *(f"{name}\t7\r\n" for name in names)]).encode(encoding)
        assert [arrival.name for arrival in arrivals("court.txt", data, "versailles")] == names


def test_a_name_whose_letters_excel_lost_gets_a_warning():
    assert "Doji Sh?ko: plain CSV" in read_file("a.csv", CSV.encode("cp1252", "replace"), "l5r").advice
    assert not read_file("a.csv", CSV.encode(), "l5r").advice


def test_zero_is_no_under_a_heading_that_takes_a_tick_and_a_value_under_any_other():
    """LibreOffice can save FALSE as the number 0."""
    rows = [["Name", "Voice", "Brash", "Favours", "Doji Courtier", "Status"], ["Aya", 0, 0, 0, 0, 0]]
    assert arrivals("a.ods", ods(rows)) == arrivals("a.csv", b"Name,Status\nAya,0.0")


def with_a_row(cells):
    return repacked(xlsx(ROWS), "sheet1.xml", lambda xml: xml.replace("</sheetData>", f"{cells}</sheetData>"))


def with_one_long_text_in_many_cells():
    return xlsx([["Name", "Notes"], *[["Aya", "x" * 30_000]] * 600])


def with_a_long_text_in_repeated_cells():
    text = f'office:value-type="string" office:string-value="{"x" * 50_000}"'
    cell = f'<table:table-cell table:number-columns-repeated="100" {text}/>'
    return with_ods_rows(f'<table:table-row table:number-rows-repeated="100">{cell}</table:table-row>')


@pytest.mark.parametrize(
    ("name", "make", "fault"),
    [
        ("a.xlsx", with_one_long_text_in_many_cells, "too large"),
        ("a.xlsx", lambda: with_a_row('<row r="999999"><c r="XFD999999"><v>1</v></c></row>'), "stray cell"),
        ("a.xlsx", lambda: with_a_row('<row r="1000"><c r="XFD1000"><v>1</v></c></row>'), "too large.*stray cell"),
        ("a.ods", with_a_long_text_in_repeated_cells, "too large"),
        ("a.xlsx", lambda: xlsx(ROWS)[:-300], "damaged"),
        ("a.xlsx", CSV.encode, "not a workbook"),
        ("a.xlsx", lambda: xlsx([["Who", "Status"]]), "no column headed Name"),
        ("a.xls", lambda: b"", r"Save it as \.xlsx"),
    ],
)
def test_a_workbook_that_is_too_large_or_broken_is_refused(name, make, fault):
    with pytest.raises(Refusal, match=fault):
        arrivals(name, make())


def with_ods_rows(rows):
    return repacked(
        ods(ROWS), "content.xml", lambda xml: xml.replace("<table:table-row table:n", f"{rows}<table:table-row table:n")
    )


def with_a_part(data, name, content):
    with zipfile.ZipFile(saved := io.BytesIO(data), "a") as archive:
        archive.writestr(name, content)
    return saved.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(
            lambda: repacked(ods(ROWS), "content.xml", lambda xml: xml.replace("</table:", "\n </table:")),
            id="indented",
        ),
        pytest.param(lambda: with_a_part(ods(ROWS), "Configurations2/accelerator/current.xml", ""), id="an empty part"),
        pytest.param(lambda: with_ods_rows(FORMATTED_TO_THE_END * 500), id="formatted blanks"),
    ],
)
def test_what_other_programs_leave_in_an_ods_makes_no_difference(make):
    assert arrivals("a.ods", make()) == arrivals("a.csv", CSV.encode())


def test_a_long_list_on_an_earlier_worksheet_is_passed_over():
    assert arrivals("a.xlsx", xlsx([[1]] * 5001, ROWS)) == arrivals("a.csv", CSV.encode())


def test_only_so_many_worksheets_are_searched():
    with pytest.raises(Refusal, match="no column headed Name"):
        arrivals("a.xlsx", xlsx(*[[]] * 30, ROWS))


def test_a_number_too_large_for_its_cells_format_is_refused():
    whole = xlsx([*ROWS, ["Aya", datetime.timedelta(days=77)]])
    with pytest.raises(Refusal, match="damaged"):
        arrivals("a.xlsx", repacked(whole, "sheet1.xml", lambda xml: xml.replace("<v>77<", "<v>-1e18<")))


def test_a_digit_that_changed_on_the_way_is_noticed():
    with zipfile.ZipFile(io.BytesIO(xlsx(ROWS))) as old, zipfile.ZipFile(saved := io.BytesIO(), "w") as uncompressed:
        for name in old.namelist():
            uncompressed.writestr(name, old.read(name))
    assert arrivals("a.xlsx", saved.getvalue())
    with pytest.raises(Refusal, match="damaged"):
        arrivals("a.xlsx", saved.getvalue().replace(b"<v>4</v>", b"<v>5</v>"))


def test_only_the_reader_loads_its_library():
    assert arrivals("a.xlsx", xlsx(ROWS))
    assert "python_calamine" not in sys.modules


def test_a_reader_that_cannot_start_is_not_blamed_on_the_file(monkeypatch, tmp_path):
    (tmp_path / "psutil.py").write_text("raise ImportError('not installed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(RuntimeError, match="not installed"):
        arrivals("a.xlsx", xlsx(ROWS))


@pytest.mark.parametrize(("name", "part", "write"), [("a.xlsx", "sheet1.xml", xlsx), ("a.ods", "content.xml", ods)])
def test_a_spoiled_workbook_is_read_or_refused(name, part, write):
    random, whole, read = Random(0), write(ROWS), 0

    def spoil(xml):
        at = random.randrange(len(xml) // 2, len(xml))
        return xml[:at] + random.choice(["", "0", "9", "-", "Z", "<", '"']) + xml[at + random.randint(0, 2) :]

    for _ in range(10):
        with suppress(Refusal):
            read += bool(arrivals(name, repacked(whole, part, spoil)))
    assert 0 < read < 10
