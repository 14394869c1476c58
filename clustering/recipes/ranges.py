"""The weights and scalers that a user could equally defend."""

from typing import Self

from pydantic import Field, field_validator

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.scaling.scalers import SCALERS, check_scaler

WIDEST = 100
MOST_DRAWS = 10_000


class Ranges(Frozen):
    factor: float = 2.0  # each weight could be this many times more, or less
    factors: tuple[tuple[str, float], ...] = ()  # for the columns that have their own
    scalers: tuple[str, ...] = ()  # beside the recipe's own
    draws: int = Field(default=100, ge=1, le=MOST_DRAWS)

    @field_validator("scalers")
    @classmethod
    def _are_known(cls, scalers: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(set(map(check_scaler, scalers))))

    def model_post_init(self, context: object) -> None:
        if not all(1 <= each <= WIDEST for each in (self.factor, *dict(self.factors).values())):
            raise InputError(f"A range is a factor from 1 (no doubt) to {WIDEST}, such as 2.")

    def factor_of(self, column: str) -> float:
        return dict(self.factors).get(column, self.factor)

    def with_factor(self, column: str, factor: float) -> Self:
        """With no column, for every weight."""
        if not column:
            return self.but(factor=factor, factors=())
        return self.but(factors=tuple(sorted((dict(self.factors) | {column: factor}).items())))

    def scalers_beside(self, own: str) -> list[str]:
        return [own, *(name for name in SCALERS if name in self.scalers and name != own)]
