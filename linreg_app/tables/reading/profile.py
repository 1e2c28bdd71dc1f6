"""What the first rows of a block hold, and how much each is like a record."""

import re

import numpy as np

from linreg_app.tables.reading.cells import DATE, EMPTY, MEASURE, NUMBER, TEXT
from linreg_app.tables.reading.grid import Grid
from linreg_app.tables.reading.vocabulary import STRAY_WORD

_TOP_ROWS = 1200
_TOP_CELLS = 20_000
_COMPARED_RECORDS = 200
_FREE_NUMBER = re.compile(r"(?:^|[ <>~≈])\d+(?:[.,]\d+)?(?:$|[ ?*+])")


class Profile:
    """Its arrays have an entry for each of `rows`, the block's first that hold anything.

    A value column is one that holds numbers or dates. A record has values there, and a header has words.
    """

    def __init__(self, grid: Grid, rows: np.ndarray) -> None:
        self.rows = rows = rows[: min(_TOP_ROWS, max(_TOP_CELLS // len(grid.columns), 60))]
        self.look = look = grid.looks(rows)
        filled = grid.filled[rows]
        self.comment = grid.are_comments(rows)
        self.after_gap = np.diff(rows, prepend=rows[0]) > 1
        self.after_gap &= self.after_gap.mean() < 0.5 or len(rows) < 3  # not in a double-spaced file

        valued = (look >= DATE).any(axis=1)
        valued = valued & ~self.comment if (valued & ~self.comment).any() else valued
        usual = np.sort(filled[valued] if valued.any() else filled)
        usual = usual[3 * (len(usual) - 1) // 4]
        self.wide = filled >= max(usual / 2, min(usual, 2))
        self.wide[0] |= (
            filled[0] == usual - 1 and not look[0, 0] and look[1:, 0].all()
        )  # an unnamed first column
        self.cut_short = np.zeros(len(rows), bool) if grid.widths is None else grid.widths[rows] < usual
        typical = look[valued & self.wide] if valued.any() else look[self.wide]
        words, dates, bare, measures = (
            (typical == kind).sum(axis=0) for kind in (TEXT, DATE, NUMBER, MEASURE)
        )
        self.is_value = np.maximum(bare + measures, dates) > words
        share = (typical != EMPTY).mean(axis=0)
        self.used = np.flatnonzero(share >= min(0.5, share.max()))

        # One `5s` or `25%` over bare numbers is a word.
        is_number = (look == NUMBER) | ((look == MEASURE) & (measures > np.minimum(bare, 1)))
        self.fits = np.where(dates > bare + measures, look == DATE, is_number) & self.is_value
        self.misfits = (look >= TEXT) & ~self.fits & self.is_value
        self.values, self.words = self.fits.sum(axis=1), self.misfits.sum(axis=1)
        self.is_record = self.wide & (self.values > 3 * self.words) & ~(self.comment & (self.words > 0))
        if not self.is_record.any():
            self.is_record = self.wide & (self.values > 0) & (self.values >= self.words)
        self.first_record = int(self.is_record.argmax())
        self.texts = grid.texts(rows[: self.first_record + _COMPARED_RECORDS])

    def recurring(self, row: int) -> np.ndarray:
        """Which of the row's words the records under it have too."""
        below = self.texts[row + 1 :]
        same = (
            below[self.is_record[row + 1 : len(self.texts)]] if self.is_value.any() else below
        ) == self.texts[row]
        return same[~same.all(axis=1)].any(axis=0) & (self.look[row] == TEXT)

    def likeness(self, row: int) -> float:
        """From 1 for values and familiar words, to −1 for new words in place of values."""
        recurring = self.recurring(row)
        words = self.texts[row, self.misfits[row] & ~recurring]
        slips = sum(bool(_FREE_NUMBER.search(word) or STRAY_WORD.fullmatch(word)) for word in words)
        if slips < len(words) or len(set(words)) > 1 or not (self.values[row] or self.wide[:row].any()):
            slips = 0  # a column may well be called "absent"
        like, unlike = self.values[row] + recurring.sum() + slips, len(words) - slips
        return float((like - unlike) / max(like + unlike, 1))
