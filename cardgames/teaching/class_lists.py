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
from cardgames.support.files import as_path, decode, read_text
from cardgames.support.text import listing, quoted

MOST_STUDENTS = 500

Students = int | str | os.PathLike[str] | Iterable[object]

Column = str | int | Sequence[str | int] | None

# Headings in lower case, without accents, spaces and signs.
_STUDENT = (
    "(student|pupil|learner|schuler(in|innen)?|eleve|etudiant|alumn[oa]|estudiante|alun[oa]|leerling|uczen)s?"
)
_BARE_NAME = "name|nom|nombre|nome|naam"  # the whole name, or either half
_WHOLE_NAME = re.compile(f"(full|display|{_STUDENT})?({_BARE_NAME})[sn]?|{_STUDENT}")
_FIRST_NAME = re.compile("(first|given|fore)names?|vorname|prenom|voornaam|imie")
_LAST_NAME = re.compile(
    "(last|family|sur)names?|(nach|familien)name|nomdefamille|apellidos?|cognome|achternaam|nazwisko"
)
# Excel's note of its separator, and a sheet's last line
_NO_ROW = re.compile(r"^(sep=.|total([\t;,].*)?)\r?$", re.IGNORECASE | re.MULTILINE)
CANVAS_EXTRAS = ("Points Possible", "Student, Test", "Test Student")
TITLE_ROWS = 10

_Rows = Sequence[Sequence[object]]


def class_list(students: Any, column: Column = None) -> list[str]:
    """Different names, without the blanks. A number gives that many numbered sheets."""
    if isinstance(students, str) and re.search("[\r\n]", students):
        names = _in_text(students, "The list of students", "\t;", column)
    elif isinstance(students, os.PathLike) or (isinstance(students, str) and re.search(r"\.\w+$", students)):
        names = _in_file(students, column)
    elif hasattr(students, "columns"):
        rows = [list(students.columns), *students.itertuples(index=False)]
        only = 1 if column is None and len(rows[0]) == 1 else column
        names = _under_heading(rows, name_columns(rows[0], only), "The frame of students", only is not None)
    elif column is not None:
        raise OptionError("column chooses among the columns of a file, a frame or pasted lines.")
    elif isinstance(students, Iterable) and not isinstance(students, str | bytes):
        names = [_cell(student) for student in students]
    else:
        count = whole_number("students, unless it is a list of names or a file,", students, 1, MOST_STUDENTS)
        return [f"Sheet {number}" for number in range(1, count + 1)]
    names = [name for name in names if name and name not in CANVAS_EXTRAS]
    if not 0 < len(names) <= MOST_STUDENTS:
        raise OptionError(f"students must be 1 to {MOST_STUDENTS} names, and has {len(names):,}.")
    for name, count in Counter(names).items():
        if count > 1:
            raise OptionError(
                f"Two students are called {quoted(name)}. Add an initial, so that their sheets differ."
            )
    return names


def class_list_in(data: bytes, name: str) -> list[str]:
    """From an uploaded file or from pasted lines, for somebody who cannot pass a `column`."""
    separators = _separators(name)
    try:
        names = _in_text(decode(data, name), name, separators, None)
    except OptionError:
        raise OptionError(f"It is not plain where {name} has the names. Paste only their column.") from None
    return class_list(names)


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


def _in_file(path: object, column: Column) -> list[str]:
    file = as_path(path)
    separators = _separators(str(file))
    return _in_text(read_text(file), str(file), separators, column)


def _separators(name: str) -> str:
    if name.lower().endswith((".xlsx", ".xls", ".ods", ".numbers")):
        raise FileError(f"{name} is a workbook. Save it as CSV, or paste its column of names.")
    return "\t;," if name.lower().endswith(".csv") else "\t;"


def _in_text(text: str, source: str, separators: str, column: Column) -> list[str]:
    """Without a heading only `separators` count, so that "Smith, Jo" can be one name."""
    if "```" in text:
        raise FileError(f"{source} has a line of backticks, which is no name.")
    text = _NO_ROW.sub("", text)
    try:
        readers = {sign: csv.reader(io.StringIO(text, newline=None), delimiter=sign) for sign in "\t;,"}
        tables = {sign: [row for row in rows if "".join(row).strip()] for sign, rows in readers.items()}
    except csv.Error as error:
        raise FileError(f"{source} cannot be read: {error}.") from None
    by_number = all(isinstance(one, int) for one in _listed(column)) and column is not None
    for sign, rows in tables.items():
        for above, heading in enumerate(rows[:TITLE_ROWS]):
            if (
                not by_number
                and (found := name_columns(heading, column))
                and (len(heading) > 1 or sign == "\t")
            ):
                return _under_heading(rows[above:], found, source, column is not None)
    rows = next((tables[sign] for sign in separators if any(row[1:] for row in tables[sign])), tables["\t"])
    filled = sorted({index for row in rows for index, cell in enumerate(row) if cell.strip()})
    widest = max(rows, key=len, default=[])
    only = filled if column is None and len(filled) == 1 else []
    found = name_columns(widest, column) if by_number else only
    return _under_heading([widest, *rows], found, source, is_certain=True) if rows else []


def _listed(column: Column) -> list[object]:
    return list(column) if isinstance(column, list | tuple) else [column]


def _plain(title: object) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", str(title).casefold()))


def name_columns(heading: Sequence[object], column: Column = None) -> list[int]:
    """The places of the chosen columns, or else of those whose headings say that they hold the names."""
    titles = list(map(_plain, heading))
    if column is not None:
        places = {title: index for index, title in reversed(list(enumerate(titles)))}
        chosen = [one - 1 if isinstance(one, int) else places.get(_plain(one), -1) for one in _listed(column)]
        return chosen if all(0 <= index < len(titles) for index in chosen) else []
    whole, first, last, bare = (
        [index for index, title in enumerate(titles) if re.fullmatch(pattern, title)]
        for pattern in (_WHOLE_NAME, _FIRST_NAME, _LAST_NAME, _BARE_NAME)
    )
    if (first and last) or (bare and (first or last)):
        return [(first or bare)[0], (last or bare)[0]]
    # "Student" may head the students' numbers.
    whole.sort(key=lambda index: bool(re.fullmatch(_STUDENT, titles[index])))
    return (whole or first or last)[:1]


def _under_heading(rows: _Rows, columns: Sequence[int], source: str, is_certain: bool) -> list[str]:
    """The names in these columns, below the first row. A guess that may be half of each name is refused."""
    heading, *rows = rows
    titles = list(map(_plain, heading))
    if {"id", "sisloginid"} <= set(titles):  # in a Canvas gradebook, a row with no ID is about the marks
        rows = [row for row in rows if _joined(row, [titles.index("id")])]
    names = [_joined(row, columns) for row in rows]
    is_half = not is_certain and len(columns) == 1 and 2 * sum(" " in name for name in names) < len(names)
    others = (index for index in range(len(heading)) if index not in columns)
    if not columns or (is_half and any(_could_be_names(rows, index) for index in others)):
        shown = listing(f"{number} {quoted(title)}" for number, title in enumerate(heading[:12], 1))
        raise OptionError(
            f"{source} has the columns {shown}, and it is not plain which hold the names. Choose by heading, "
            "as in column='Name' or column=['First', 'Last'], or by number if there is no heading."
        )
    return names


def _could_be_names(rows: _Rows, index: int) -> bool:
    cells = [cell for row in rows if index < len(row) and (cell := str(row[index]).strip())]
    are_words = all(re.fullmatch(r"[^\W\d]([^\W\d]|[ '’-])+", cell) for cell in cells)
    return are_words and 2 * len(set(cells)) > len(rows)


def _joined(row: Sequence[object], columns: Sequence[int]) -> str:
    return " ".join(_cell(row[index]) for index in columns if index < len(row)).strip()
