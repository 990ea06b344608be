"""CSV files that open right in a spreadsheet."""

import codecs
import csv
import io
from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import islice

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from games.infrastructure.gil import sharing_the_gil
from games.web.csv_styles import Style
from games.web.streaming import streamed

# Without it, Excel reads the file in the system's legacy encoding.
_MARK = codecs.BOM_UTF8
_ROWS_AT_ONCE = 500


def _lines(rows: Iterable[Iterable[object]], style: Style) -> bytes:
    text = io.StringIO()
    plain = csv.writer(text, delimiter=style.separator)
    quoted = csv.writer(text, delimiter=style.separator, quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = [style.as_text(value) if isinstance(value, str) else value for value in row]
        # Quotes keep such a name in one cell wherever both separators are honoured.
        risky = any(isinstance(cell, str) and ";" in cell for cell in cells)
        (quoted if risky else plain).writerow(cells)
    return text.getvalue().encode()


def _first_line(header: Iterable[object], style: Style) -> bytes:
    """The byte order mark and the header row. Headings are our own words, so are not escaped."""
    return _MARK + _lines([header], style._replace(as_text=str))


def _headers(filename: str) -> dict[str, str]:
    return {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": content_disposition_header(True, filename) or "",
    }


def csv_response(filename: str, table: Iterable[Iterable[object]], style: Style) -> HttpResponse:
    header, *rows = table
    content = _first_line(header, style) + _lines(rows, style)
    return HttpResponse(content, headers=_headers(filename))


def long_csv_response(
    filename: str, header: Iterable[str], rows: Generator[Iterable[object]], style: Style
) -> StreamingHttpResponse:
    """Streams a CSV file. It takes rows only as it sends them, and stops when the browser does."""

    def chunks() -> Generator[bytes]:
        with closing(rows):
            yield _first_line(header, style)
            while lines := _lines(sharing_the_gil(islice(rows, _ROWS_AT_ONCE), every=5), style):
                yield lines

    return StreamingHttpResponse(streamed(chunks()), headers=_headers(filename))
