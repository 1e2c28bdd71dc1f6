"""What each sentence of a caption claims, as a check against the numbers drawn.

To have a view swept, add a `tests/truth/claims_*.py` that calls `sweep` for the view, and has a `claim` or
a `no_claim` for each catalog text that its captions are made of.
"""

import re
from functools import cache
from string import Formatter

from linreg_app.texts import catalog
from tests.support.pictures import read

SWEPT = {}  # (page, tab): the view, and its further cases
CLAIMS = {}  # a catalog key: its check


def sweep(page, views, **cases):
    """`views` are run on every example and preset, and at each end of their controls.

    `cases` gives further settings for any of them, by its name.
    """
    SWEPT.update({(page, view.name): (view, cases.get(view.name, [])) for view in views})


def claim(*keys):
    """The check gets the `Picture`, and those it names of the text's fields, with numbers as `Printed`.

    It may also name `finding`, the last part of the key.
    """

    def register(check):
        CLAIMS.update(dict.fromkeys(keys, check))
        return check

    return register


def no_claim(*keys):
    """For instructions and definitions, which no picture could contradict."""
    CLAIMS.update(dict.fromkeys(keys))


@cache
def _pattern(key):
    seen, pattern = set(), ""
    for literal, name, _, _ in Formatter().parse(catalog("en")[key]):
        pattern += re.escape(literal)
        if name:
            pattern += f"(?P={name})" if name in seen else f"(?P<{name}>.+?)"
            seen.add(name)
    return re.compile(pattern + ("(?: |$)" if literal and not name else "$"))


@cache
def sentences(caption):
    """The caption as catalog keys, each with its fields."""
    found, rest = [], caption
    while rest:
        matches = [(key, match) for key in CLAIMS if (match := _pattern(key).match(rest))]
        assert matches, f"no claim is registered for: {rest}"
        key, match = min(matches, key=lambda pair: sum(map(len, pair[1].groups())))
        found.append((key, {name: read(text) for name, text in match.groupdict().items()}))
        rest = rest[match.end() :]
    return found


def check_caption(picture):
    """Returns the keys of the caption's sentences."""
    found = sentences(picture.caption)
    for key, fields in found:
        if check := CLAIMS[key]:
            wanted = check.__code__.co_varnames[1 : check.__code__.co_argcount]
            given = fields | {"finding": key.rpartition(".")[2]}
            check(picture, **{name: given.get(name) for name in wanted})
    return [key for key, _ in found]
