"""Rows written as the workbooks that Excel and LibreOffice save."""

import io
import zipfile

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def xlsx(*sheets):
    book = openpyxl.Workbook(write_only=True)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Page {number}")
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods(rows):
    """LibreOffice ends a formatted sheet with a million repeats of an empty row."""
    book, table = OpenDocumentSpreadsheet(), Table(name="Court")
    for row in rows:
        table.addElement(line := TableRow())
        for value in row:
            if isinstance(value, int | float):
                line.addElement(TableCell(valuetype="float", value=value))
            else:
                line.addElement(cell := TableCell(valuetype="string") if value else TableCell())
                if value:
                    cell.addElement(P(text=value))
    table.addElement(rest := TableRow(numberrowsrepeated=1_048_000))
    rest.addElement(TableCell(numbercolumnsrepeated=1024))
    book.spreadsheet.addElement(table)
    book.write(saved := io.BytesIO())
    return saved.getvalue()


def repacked(data, part, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()) if name.endswith(part) else old.read(name))
    return saved.getvalue()
