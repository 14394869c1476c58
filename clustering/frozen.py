from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from clustering.errors import InputError


class Frozen(BaseModel):
    """An immutable, hashable, validated value that can travel as JSON."""

    # A bound on length makes pydantic refuse text that is not valid Unicode.
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, str_min_length=0, defer_build=True
    )

    @classmethod
    def checked(cls, fields: object) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"])) or "settings"
            raise InputError(f"The setting “{place}” cannot be used. {problem['msg']}.") from None

    def but(self, **changes: Any) -> Self:
        return self.checked({**self.__dict__, **changes})
