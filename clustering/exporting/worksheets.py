"""Writing to a worksheet so that text stays text and no digit is lost."""

from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet


class Exact(float):
    """XlsxWriter formats a number to 16 digits, and a float can need 17."""

    def __format__(self, _: str) -> str:
        return repr(self).removesuffix(".0")


def write_text(page: Worksheet, row: int, at: int, text: str, style: Format) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would pass this through as its own markup.
        page.write_rich_string(row, at, text[:1], style, text[1:], style)
    else:
        page.write_string(row, at, text, style)
