"""The largest model that is fitted. Each limit is checked before the design matrix is built."""

from linreg_app.tables.errors import Refusal

MAX_LEVELS = 200
MAX_TERMS = 1_000
MAX_CELLS = 50_000_000


class ModelError(Refusal):
    """A choice of terms that gives no model."""

    texts = "model.refused"


def require_within(code: str, count: int, limit: int, **fields: object) -> None:
    if count > limit:
        raise ModelError(code, count=count, limit=limit, **fields)
