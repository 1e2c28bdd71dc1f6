"""Why a formula, a step, a model or a project was refused, and the limits behind some refusals."""

from linreg_app.tables.errors import Refusal
from linreg_app.texts import Texts

MAX_LEVELS = 200
MAX_TERMS = 1_000
MAX_CELLS = 50_000_000
MAX_LEFT_OUT = 2_000
MAX_MODELS = 12  # for one table
MAX_STEPS = 200
MAX_PERIODS = 1_000


class _Refusal(Refusal):
    def words(self, t: Texts) -> str:
        """A field may be a list of names, or another refusal."""

        def worded(value: object) -> object:
            if isinstance(value, list):
                return t.listed(t("model.quote", text=name) for name in value)
            return value.words(t) if isinstance(value, Refusal) else value

        return t(f"{self.texts}.{self.code}", **{name: worded(value) for name, value in self.fields.items()})


class ModelError(_Refusal):
    """A formula, a step or an option that gives no model."""

    texts = "refused.model"


class ProjectError(_Refusal):
    """A project file that cannot be opened."""

    texts = "refused.project"


def require_within(code: str, count: int, limit: int, **fields: object) -> None:
    if count > limit:
        raise ModelError(code, count=count, limit=limit, **fields)
