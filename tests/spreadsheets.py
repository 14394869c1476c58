"""Small workbooks and archives, built in memory."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook

ODS_SPACES = " ".join(
    f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
    for each in ("office", "table", "text")
)


def zip_of(members):
    output = io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def xlsx_of(rows, then=lambda book, sheet: None):
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
        then(book, sheet)
    return output.getvalue()


def with_sheet_xml(workbook, change):
    archive, path = ZipFile(io.BytesIO(workbook)), "xl/worksheets/sheet1.xml"
    members = {name: archive.read(name) for name in archive.namelist()}
    return zip_of(members | {path: change(members[path].decode())})


def ods_cell(value, attributes=""):
    kind = "string" if isinstance(value, str) else "float"
    number = "" if kind == "string" else f'office:value="{value}"'
    return (
        f'<table:table-cell office:value-type="{kind}" {number} {attributes}>'
        f"<text:p>{value}</text:p></table:table-cell>"
    )


def ods_row(cells, attributes=""):
    """A cell that starts with < is taken as its XML."""
    inside = "".join(each if str(each).startswith("<") else ods_cell(each) for each in cells)
    return f"<table:table-row {attributes}>{inside}</table:table-row>"


def ods_of(*parts):
    content = (
        f"<office:document-content {ODS_SPACES}><office:body><office:spreadsheet>"
        f'<table:table table:name="Data">{"".join(parts)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zip_of(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": content,
        }
    )
