"""CSV files that open right in a spreadsheet."""

import codecs
import csv
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# Where the list separator is a semicolon, one starts a new cell even between quotes.
_FORMULA_STARTS = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def _as_text(value: object) -> object:
    return _FORMULA_STARTS.sub("'", value) if isinstance(value, str) else value


def csv_response(filename: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    # Without the byte-order mark, Excel reads the file in the system's legacy encoding.
    response = HttpResponse(codecs.BOM_UTF8, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    for row in rows:
        cells = [_as_text(value) for value in row]
        # Quotes keep such a name in one cell wherever both separators are honoured.
        risky = any(isinstance(cell, str) and ";" in cell for cell in cells)
        csv.writer(response, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL).writerow(cells)
    return response
