"""The bot in a notebook, without the experiments round it."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

from cardgames.support.errors import FileError
from cardgames.support.files import read_text

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_MAGIC_ROUND_PYTHON = re.compile(r"\A\s*%%(time|timeit|capture|prun|writefile)\b.*")


def bot_code(path: Path) -> ast.Module:
    """The statements that the function called `bot`, or like the file, or else the only one, depends on."""
    statements, faults = _statements(path)
    functions = {
        node.name for node in statements if isinstance(node, ast.FunctionDef) and node.name[0] != "_"
    }
    bound = {name for node in statements for name in _changed(node)}
    needed = bound & {"bot", path.stem} or (functions if len(functions) == 1 else set())
    if not needed:
        raise FileError(" ".join([f"{path.name} has no function called bot.", *faults[:1]]))
    changes = {node: {*_changed(node), *_changed_by_call(node, statements)} for node in statements}
    kept: set[ast.stmt] = set()
    while new := [node for node in statements if node not in kept and changes[node] & {"*", *needed}]:
        kept.update(new)
        needed |= {name for node in new for name in _read(node)}
    return ast.Module([node for node in statements if node in kept], [])


def _statements(path: Path) -> tuple[list[ast.stmt], list[str]]:
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        cells = [
            "".join(cell["source"])
            for cell in json.loads(read_text(path))["cells"]
            if cell["cell_type"] == "code"
        ]
    except (json.JSONDecodeError, LookupError, TypeError):
        raise FileError(f"{path.name} is not a Jupyter notebook.") from None
    statements, faults = [], []
    for number, cell in enumerate((_MAGIC_ROUND_PYTHON.sub("pass", cell) for cell in cells), 1):
        try:
            statements += ast.parse(TransformerManager().transform_cell(cell)).body  # type: ignore[no-untyped-call]
        except SyntaxError as error:
            faults.append(f"Code cell {number} is not Python: {error.msg}, in line {error.lineno}.")
            if "def bot(" in cell:
                raise FileError(faults[-1]) from None
    return statements, faults


def _changed(node: ast.AST) -> Iterator[str]:
    """The global names that a statement binds, stores into or calls a method on."""
    if isinstance(node, _DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield (node.asname or node.name).partition(".")[0]
    elif isinstance(getattr(node, "ctx", None), ast.Store) and not isinstance(node, ast.Tuple | ast.List):
        yield from [part.id for part in ast.walk(node) if isinstance(part, ast.Name)][:1]
    elif isinstance(node, ast.Expr):
        if isinstance(node.value, ast.Call) and getattr(node.value.func, "attr", "") in _MUTATORS:
            yield from [part.id for part in ast.walk(node.value.func) if isinstance(part, ast.Name)][:1]
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _changed(child)


def _changed_by_call(node: ast.stmt, statements: list[ast.stmt]) -> Iterator[str]:
    """What a line such as `setup()` changes, if the function is the notebook's own."""
    called = node.value.func if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) else None
    for function in statements if isinstance(called, ast.Name) else ():
        if isinstance(function, ast.FunctionDef) and function.name == getattr(called, "id", None):
            yield from {name for line in function.body for name in _changed(line)} & _read(function)


def _read(node: ast.AST) -> set[str]:
    """Names that a function only uses as its own are no reason to run a cell that binds the same name."""
    names = {node.id} if isinstance(node, ast.Name) else set()
    names = names.union(*map(_read, ast.iter_child_nodes(node)))
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        body = node.body if isinstance(node.body, list) else []
        shared = {name for part in ast.walk(node) if isinstance(part, ast.Global) for name in part.names}
        stored = (part for line in body for part in ast.walk(line) if isinstance(part, ast.Name))
        own = {part.id for part in stored if isinstance(part.ctx, ast.Store)} - shared
        own |= {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
        return (names - own) | _read(node.args)
    return names


_MUTATORS = {"add", "append", "extend", "insert", "load_state_dict", "remove", "setdefault", "sort", "update"}
