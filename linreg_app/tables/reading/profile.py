"""What the first rows of a block hold, and how much each is like a record."""

import numpy as np

from linreg_app.tables.reading.grid import DATE, EMPTY, MEASURE, NUMBER, TEXT, Grid, after_gap
from linreg_app.tables.reading.vocabulary import SLIP


class Profile:
    """Its arrays have an entry for each of `rows`, the block's first that hold anything.

    A value column is one that holds numbers or dates. A record has values there, and a header has words.
    """

    def __init__(self, grid: Grid, rows: np.ndarray) -> None:
        self.rows = rows = rows[: min(1200, max(20_000 // len(grid.columns), 60))]
        self.look, self.comment, self.after_gap = grid.looks(rows), grid.is_comment[rows], after_gap(rows)
        look, filled, valued = self.look, grid.filled[rows], (self.look >= DATE).any(axis=1)
        telling = next(each for each in (valued & ~self.comment, valued, filled > 0) if each.any())
        usual = np.sort(filled[telling])[3 * (telling.sum() - 1) // 4]
        self.wide, self.cut_short = filled >= max(usual / 2, min(usual, 2)), grid.cut_short(rows, usual)
        self.wide[0] |= filled[0] == usual - 1 and not look[0, 0] and look[1:, 0].all()  # no first name
        self.first_wide = int((self.wide & ~self.comment).argmax())
        typical = look[telling & self.wide]
        words, dates, bare, measures = ((typical == kind).sum(axis=0) for kind in range(TEXT, MEASURE + 1))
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
        self.texts = grid.texts(rows[: self.first_record + 200])

    def recurring(self, row: int) -> np.ndarray:
        """Which of the row's words the records under it have too."""
        is_record = self.is_record[row + 1 : len(self.texts)] | ~self.is_value.any()
        same = self.texts[row + 1 :][is_record] == self.texts[row]
        return same[~same.all(axis=1)].any(axis=0) & (self.look[row] == TEXT)

    def likeness(self, row: int) -> float:
        """From 1 for values and familiar words, to −1 for new words in place of values."""
        recurring = self.recurring(row)
        words = self.texts[row, self.misfits[row] & ~recurring]
        # A column may well be called "absent", but not in a row that has values or stands under a header.
        may_slip = len(set(words)) == 1 and (self.values[row] or self.wide[:row].any())
        like, unlike = self.values[row] + recurring.sum(), len(words)
        return 1.0 if may_slip and SLIP.search(words[0]) else float((like - unlike) / max(like + unlike, 1))

    def is_joined(self, row: int) -> bool:
        """Whether the row and the next could belong to one table."""
        return not (self.after_gap[row + 1] or self.comment[row] or self.cut_short[row])
