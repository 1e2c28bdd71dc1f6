"""The largest model that is fitted. Each limit is checked before the design matrix is built."""

from linreg_app.texts import Texts

MAX_LEVELS = 200
MAX_TERMS = 1_000
MAX_CELLS = 50_000_000


class ModelError(ValueError):
    """A choice of terms that gives no model. `code` names the cause."""

    def __init__(self, code: str, **fields: object) -> None:
        super().__init__(code)
        self.code = code
        self.fields = fields

    def words(self, t: Texts) -> str:
        return t(f"model.refused.{self.code}", **self.fields)


def require_within(code: str, count: int, limit: int, **fields: object) -> None:
    if count > limit:
        raise ModelError(code, count=count, limit=limit, **fields)
