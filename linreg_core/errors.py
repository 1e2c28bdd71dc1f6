"""The one exception that the core raises."""


class DataError(ValueError):
    """Input that cannot be used. `code` is a short stable name for the cause, for callers to word.

    Codes: "not_numeric", "not_finite", "out_of_range", "shape", "too_few_rows", "bad_parameter",
    "ill_conditioned".
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
