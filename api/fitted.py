"""What a fitted Segmenter holds: its customers while it has them, and its model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from commensura.api.data import Data
from commensura.api.frames import with_added
from commensura.clustering.base.errors import InputError
from commensura.clustering.choosing.examples import Agreed
from commensura.clustering.choosing.learned import Search
from commensura.clustering.models.applying import with_plan
from commensura.clustering.models.fitting import model_job
from commensura.clustering.models.model import Model, model_text, parse_model
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.tables.sheet import Sheet
from commensura.clustering.tables.transactions.plan import Plan


@dataclass(frozen=True, eq=False)
class WithRows:
    """The model is made when it is first needed, since that can take longer than the fit."""

    study: Study
    analysis: Analysis
    plan: Plan | None = None
    data: Data | None = None
    # Where its weights came from the outcome, or from examples.
    search: Search | None = None
    agreed: Agreed | None = None

    @cached_property
    def now(self) -> Segmentation:
        if self.analysis.baseline == self.analysis.recipe:
            return self.study.segment(self.analysis.recipe, self.analysis.numbers)
        return self.study.compare(self.analysis).now

    @cached_property
    def model(self) -> Model:
        model = model_job(self.study, self.analysis).result()
        return with_plan(model, self.plan) if self.plan else model

    def rows_with(self, sheet: Sheet) -> Any:
        """Every row that was given, with the columns that an export adds."""
        table = self.study.table
        formulas = len(table.whole.derived) if table.whole else 0
        return with_added(self.data, table.as_read, formulas, sheet)

    def name_of(self, label: object) -> str:
        return self.data.name_of(label) if self.data else str(label)

    def rows_for(self, method: str) -> "WithRows":
        return self

    def __reduce__(self) -> tuple[Callable[[str], "Saved"], tuple[str]]:
        """A pickle travels, so it holds the model file and none of the rows."""
        return Saved(self.model).__reduce__()


@dataclass(frozen=True, eq=False)
class Saved:
    model: Model

    @classmethod
    def of(cls, text: str | bytes) -> "Saved":
        return cls(parse_model(text))

    @property
    def analysis(self) -> Analysis:
        return self.model.analysis

    def rows_for(self, method: str) -> WithRows:
        raise InputError(
            f"{method}() needs the customers, and a model that was loaded or unpickled holds "
            "none. Fit it to them again."
        )

    def __reduce__(self) -> tuple[Callable[[str], "Saved"], tuple[str]]:
        return Saved.of, (model_text(self.model),)
