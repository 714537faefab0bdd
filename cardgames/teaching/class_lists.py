"""The names of a class, as teachers have them: a list, a pasted column, a pandas column or a file."""

from __future__ import annotations

import csv
import io
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from cardgames.support.arguments import as_int, whole_number
from cardgames.support.errors import FileError, OptionError
from cardgames.support.files import as_path, read_text
from cardgames.support.text import quoted

MOST_STUDENTS = 500

Students = int | str | os.PathLike[str] | Iterable[object]

_WHOLE_NAME = re.compile(r"(full|display|student|pupil|learner)?s?names?|(student|pupil|learner)s?")
_FIRST_NAME = re.compile(r"(first|given|fore)names?")
_LAST_NAME = re.compile(r"(last|family|sur)names?")
# Excel's note of its separator, a sheet's last line, and the fence round a list that is copied from Markdown
_NO_STUDENT = re.compile(r"^(sep=.|total([\t;,].*)?|```\w*)\r?$", re.IGNORECASE | re.MULTILINE)
_TITLE_ROWS = 10


def class_list(students: Any) -> list[str]:
    """Different names, without the blanks. A number gives that many numbered sheets."""
    if isinstance(students, str) and re.search("[\r\n]", students):
        names = _in_text(students, "The list of students", "\t")
    elif isinstance(students, os.PathLike) or (isinstance(students, str) and re.search(r"\.\w+$", students)):
        names = _in_file(students)
    elif hasattr(students, "columns"):
        names = _in_frame(students)
    elif isinstance(students, Iterable) and not isinstance(students, str | bytes):
        names = [_cell(student) for student in students]
    else:
        count = whole_number("students, unless it is a list of names or a file,", students, 1, MOST_STUDENTS)
        return [f"Sheet {number}" for number in range(1, count + 1)]
    names = [name for name in names if name]
    if not 0 < len(names) <= MOST_STUDENTS:
        raise OptionError(f"students must be 1 to {MOST_STUDENTS} names, and has {len(names):,}.")
    for name, count in Counter(names).items():
        if count > 1:
            raise OptionError(
                f"Two students are called {quoted(name)}. Add an initial, so that their sheets differ."
            )
    return names


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", name)).split())


def _cell(value: object) -> str:
    """pandas has several values for an empty cell, and one of them turns students' numbers into floats."""
    if isinstance(value, str):
        return tidy_name(value)
    if value is None or str(value) in ("nan", "<NA>"):
        return ""
    number = int(value) if isinstance(value, float) and value.is_integer() else as_int(value)
    if number is None:
        raise OptionError(f"students must be names, and has {quoted(value)}.")
    return str(number)


def _in_file(path: object) -> list[str]:
    file = as_path(path)
    if file.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise FileError(f"{file} is a workbook. Save it as CSV, or paste its column of names.")
    return _in_text(read_text(file), str(file), "\t;," if file.suffix.lower() == ".csv" else "\t")


def _in_frame(frame: Any) -> list[str]:
    columns = [0] if len(frame.columns) == 1 else _name_columns(list(frame.columns))
    if not columns:
        raise _which_column("The frame of students")
    return _joined(frame.itertuples(index=False), columns)


def _in_text(text: str, source: str, separators: str) -> list[str]:
    """Without a heading there must be one column. Only `separators` count then: "Smith, Jo" is one name."""
    text = _NO_STUDENT.sub("", text)
    try:
        tables = {
            sign: [
                row
                for row in csv.reader(io.StringIO(text, newline=None), delimiter=sign)
                if "".join(row).strip()
            ]
            for sign in "\t;,"
        }
    except csv.Error as error:
        raise FileError(f"{source} cannot be read: {error}.") from None
    for sign, rows in tables.items():
        for above, heading in enumerate(rows[:_TITLE_ROWS]):
            if (columns := _name_columns(heading)) and (len(heading) > 1 or sign == "\t"):
                return _joined(rows[above + 1 :], columns)
    rows = next(
        (tables[sign] for sign in separators if any(len(row) > 1 for row in tables[sign])), tables["\t"]
    )
    filled = {index for row in rows for index, cell in enumerate(row) if cell.strip()}
    if len(filled) > 1:
        raise _which_column(source)
    return _joined(rows, list(filled))


def _name_columns(heading: Sequence[object]) -> list[int]:
    titles = [re.sub(r"[\s_'’:()-]", "", str(title).lower()) for title in heading]
    whole, first, last = (
        [index for index, title in enumerate(titles) if pattern.fullmatch(title)]
        for pattern in (_WHOLE_NAME, _FIRST_NAME, _LAST_NAME)
    )
    # "Student" may head the students' numbers, and "Name" only one half of their names.
    whole.sort(key=lambda index: "name" not in titles[index])
    half = [index for index in whole if titles[index] == "name"]
    if first or last:
        return (
            (first or half)[:1] + (last or half)[:1]
            if (first and last) or half
            else (whole or first or last)[:1]
        )
    return whole[:1]


def _joined(rows: Iterable[Sequence[object]], columns: Sequence[int]) -> list[str]:
    return [" ".join(_cell(row[index]) for index in columns if index < len(row)).strip() for row in rows]


def _which_column(source: str) -> OptionError:
    return OptionError(
        f"{source} has several columns. Give the names the heading Name, "
        "or the headings First name and Last name."
    )
