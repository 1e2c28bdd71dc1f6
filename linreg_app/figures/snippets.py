"""A few lines of numpy that reproduce a picture's numbers, put together from `linreg_core.textbook`."""

import inspect
import io
import re
import textwrap
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from linreg_app.figures.scene import Snippet
from linreg_core.arrays import Array

_WIDEST = 100  # data that needs a longer line goes into a file


def snippet(X: Array, y: Array, *lines: str) -> Snippet:
    """`lines` under those that load the data: `y`, and `x` if X is a vector, or else `X`."""
    name = "x" if X.ndim == 1 else "X"
    if X.size <= _WIDEST:
        written = [f"{name} = {literal(X)}", f"y = {literal(y)}"]
        if max(map(len, written)) <= _WIDEST:
            return plain_snippet(*written, *lines)
    load = 'data = np.loadtxt("points.csv", delimiter=",", skiprows=1)'
    columns = "x, y = data.T" if X.ndim == 1 else "X, y = data[:, :-1], data[:, -1]"
    return Snippet(plain_snippet(load, columns, *lines).text, partial(_csv, X, y))


def plain_snippet(*lines: str) -> Snippet:
    """For code that needs no data, or makes its own. Empty strings are left out."""
    text = "\n".join(["import numpy as np\n", *filter(None, lines)])
    return Snippet(text.replace("\n\n\n", "\n\n"))


def literal(values: float | Array) -> str:
    """Python for exactly this number or array."""
    text = re.sub(r"\.0\b", "", repr(np.asarray(values, float).tolist()))
    return f"np.array({text})" if np.ndim(values) else text


def steps_of(function: Callable[..., Any], result: str) -> str:
    """A textbook function's body, with what it returns named `result`. Its arguments must exist by name."""
    *steps, last = _body(function)
    value = last.removeprefix("return ")
    value = value[len("float(") : -1] if value.startswith("float(") else value
    return "\n".join(steps if value == result else [*steps, f"{result} = {value}"])


def definition_of(function: Callable[..., Any]) -> str:
    """A textbook function without its annotations, for code that calls it more than once."""
    signature = inspect.signature(function)
    bare = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    head = f"def {function.__name__}({', '.join(map(str, bare))}):"
    return "\n{}\n".format("\n    ".join([head, *_body(function)]))


def prints(**values: str) -> str:
    """A line that prints each of these expressions after its name."""
    return "print({})".format(", ".join(f'"{name}:", {value}' for name, value in values.items()))


@cache
def _body(function: Callable[..., Any]) -> list[str]:
    after_docstring = inspect.getsource(function).split('"""')[2]
    return textwrap.dedent(after_docstring).strip().splitlines()


def _csv(X: Array, y: Array) -> str:
    names = ["x"] if X.ndim == 1 else [f"x{i + 1}" for i in range(X.shape[1])]
    file = io.StringIO()
    np.savetxt(file, np.column_stack([X, y]), "%s", ",", header=",".join([*names, "y"]), comments="")
    return file.getvalue()
