from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import amount, quoted

# By the start of pydantic's name for the fault. The braces take the limits that it reports.
CURES = {
    "missing": "is missing",
    "extra_forbidden": "is not one that this Commensura knows",
    "greater_than_equal": "must be {ge} or more",
    "greater_than": "must be more than {gt}",
    "less_than_equal": "must be {le} or less",
    "less_than": "must be less than {lt}",
    "literal_error": "must be {expected}",
    "string_too_long": "can have {max_length} characters at most",
    "string_too_short": "cannot be empty",
    "string_type": "must be text",
    "too_long": "can have {max_length} entries at most",
    "too_short": "needs {min_length} or more entries",
    "int": "must be a whole number",
    "float": "must be a number",
    "finite_number": "must be a number",
    "bool": "must be true or false",
    "tuple": "must be a list",
}


class Frozen(BaseModel):
    """An immutable, hashable, validated value that can travel as JSON."""

    # A bound on length makes pydantic refuse text that is not valid Unicode.
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        str_min_length=0,
        defer_build=True,
        validate_by_name=True,
        serialize_by_alias=True,
    )

    def __init__(self, /, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError as error:
            raise _refusal(error) from None

    # Without this mark pydantic would send every nested value through the method above.
    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]

    @classmethod
    def checked(cls, fields: object) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise _refusal(error) from None

    def but(self, **changes: Any) -> Self:
        return self.checked({**self.__dict__, **changes})


def _refusal(error: ValidationError) -> InputError:
    """pydantic wraps any ValueError that a validator raises, so an InputError is taken out."""
    problems = error.errors()
    causes = (problem.get("ctx", {}).get("error") for problem in problems)
    own = next((cause for cause in causes if isinstance(cause, InputError)), None)
    return own or InputError(_in_plain_words(problems[0]))


def _in_plain_words(problem: Mapping[str, Any]) -> str:
    """Names the setting itself, without the path to it."""
    names = [step for step in problem["loc"] if isinstance(step, str)]
    if not names:
        return "These settings are damaged, so they cannot be used."
    limits = {
        name: amount(limit) if isinstance(limit, int | float) else str(limit).replace("'", "")
        for name, limit in problem.get("ctx", {}).items()
    }
    cures = (CURES[start] for start in CURES if problem["type"].startswith(start))
    cure = next(cures, "cannot have that value")
    return f"The setting {quoted(names[-1])} {cure.format(**limits)}."
