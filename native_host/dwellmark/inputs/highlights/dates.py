"""The dates of an export, which a spreadsheet may have rewritten in its owner's style."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from dateutil import parser

_YEAR_LAST = re.compile(r"(\d{1,2})([./-]) ?(\d{1,2})\2 ?(?:\d{4}|\d\d)\b")
_DAY_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?")  # a spreadsheet's date in a cell without a format
_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_NOON = datetime(1, 1, 1, 12)  # for a date without a time: the same day in nearly every time zone
_YEARS = range(1971, 2200)
_LONGEST = 100  # characters


class Dates:
    """Parses one file's dates. An unambiguous one, such as 25/12/2024, sets the day-month order for all."""

    def __init__(self, column: Iterable[str]) -> None:
        found = [match for written in column if (match := _YEAR_LAST.match(written))]
        shows_day_first = any(int(match[1]) > 12 or match[2] == "." for match in found)
        shows_month_first = any(int(match[3]) > 12 for match in found)
        self._is_day_first = shows_day_first and not shows_month_first
        self._is_order_known = shows_day_first != shows_month_first

    def read(self, written: str) -> tuple[int | None, str]:
        """The time in ms since 1970, and a warning or "". A time without a zone is taken as UTC."""
        if not written:
            return None, ""
        try:
            moment = self._parse(written[:_LONGEST])
            time = round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
        except (ValueError, ArithmeticError):
            moment, time = _NOON, 0
        if moment.year not in _YEARS:
            return None, f"{written[:_LONGEST]!r} is not a date such as 2024-03-14, so it is dated today"
        match = _YEAR_LAST.match(written)
        if match and not self._is_order_known and moment.month != moment.day <= 12:
            return time, f"{match[0]!r} may have the day or the month first; it is dated {moment.date()}"
        return time, ""

    def _parse(self, written: str) -> datetime:
        if _DAY_NUMBER.fullmatch(written):
            return _DAY_ZERO + timedelta(days=float(written.replace(",", ".")))
        if re.fullmatch(r"\d{4}-\d\d-\d\d[T ]\d\d:[\d:.+Z-]+", written):
            return datetime.fromisoformat(written)  # as exported; much quicker than the general parser
        is_day_first = self._is_day_first and bool(_YEAR_LAST.match(written))
        return parser.parse(written, default=_NOON, dayfirst=is_day_first)
