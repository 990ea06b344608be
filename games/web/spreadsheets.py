"""CSV files that open right in a spreadsheet."""

import codecs
import csv
import io
import re
from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import islice

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from games.infrastructure.gil import sharing_the_gil
from games.web.streaming import streamed

# Without it, Excel reads the file in the system's legacy encoding.
_MARK = codecs.BOM_UTF8
_ROWS_AT_ONCE = 500
# Where the list separator is a semicolon, one starts a new cell even between quotes.
_FORMULA_STARTS = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def _as_text(value: object) -> object:
    return _FORMULA_STARTS.sub("'", value) if isinstance(value, str) else value


def _lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    plain, quoted = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = [_as_text(value) for value in row]
        # Quotes keep such a name in one cell wherever both separators are honoured.
        risky = any(isinstance(cell, str) and ";" in cell for cell in cells)
        (quoted if risky else plain).writerow(cells)
    return text.getvalue().encode()


def _headers(filename: str) -> dict[str, str]:
    return {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": content_disposition_header(True, filename) or "",
    }


def csv_response(filename: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    return HttpResponse(_MARK + _lines(rows), headers=_headers(filename))


def long_csv_response(
    filename: str, header: Iterable[str], rows: Generator[Iterable[object]]
) -> StreamingHttpResponse:
    """Takes rows only as it sends them, and stops when the browser does."""

    def chunks() -> Generator[bytes]:
        with closing(rows):
            yield _MARK + _lines([header])
            while lines := _lines(sharing_the_gil(islice(rows, _ROWS_AT_ONCE), every=5)):
                yield lines

    return StreamingHttpResponse(streamed(chunks()), headers=_headers(filename))
