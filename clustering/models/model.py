"""A saved model: the recipe and everything fitted. docs/applying.md describes each field."""

import re
from collections import defaultdict
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.base.limits import HEAVIEST, LIGHTEST, MOST_SEGMENTS, MOST_SET_ASIDE
from commensura.clustering.base.notes import Note
from commensura.clustering.methods.latent_classes import Classes
from commensura.clustering.methods.rules import Rule, Vector
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.stored import read_as_typed, stored_fields, stored_text
from commensura.clustering.scaling.centring import Centring
from commensura.clustering.scaling.scales import NumberScale, SavedCategoryScale, Scale
from commensura.clustering.scaling.transform import Transform
from commensura.clustering.tables.coding import Options, Wordings
from commensura.clustering.tables.missing import LARGEST_CODE
from commensura.clustering.tables.reading.options import CustomerById, DateOrder, Kind, Reading
from commensura.clustering.tables.transactions.plan import Plan

Number = Annotated[int, Field(ge=1, le=MOST_SEGMENTS)]
# A number as a database writes it. Python and every dialect read this pattern alike.
NUMERAL = "^-?([0-9]{1,38}([.][0-9]{1,38})?|[.][0-9]{1,38})([eE][-+]?[0-9]{1,2})?$"


def _require(is_sound: bool) -> None:
    if not is_sound:
        raise ValueError("its parts do not fit together")


class FileColumn(Frozen):
    """What helps to read one column of a later file."""

    column: str
    kind: Kind
    label: str = Field(default="", exclude_if=lambda label: not label)  # from the file's question
    unit: str = ""
    size: float = Field(default=0, ge=0)  # the mean absolute value
    date_order: DateOrder | None = None
    levels: tuple[tuple[str, ...], ...] | None = None  # each one's spellings, its name first
    merges_spellings: bool = True
    is_flag: bool = Field(default=False, exclude_if=lambda is_flag: not is_flag)
    # How reading took a survey's answers. A later file is not guessed at afresh.
    codes: tuple[str, ...] = Field(default=(), exclude_if=lambda codes: not codes)
    wordings: Wordings = Field(default=(), exclude_if=lambda wordings: not wordings)
    options: Options | None = Field(default=None, exclude_if=lambda options: not options)

    @model_validator(mode="after")
    def _has_its_levels(self) -> Self:
        levels = self.levels or ()
        _require(all(levels) and bool(levels) == (self.kind in ("nominal", "ordinal", "hierarchy")))
        return self

    @property
    def level_names(self) -> tuple[str, ...]:
        return tuple(each[0] for each in self.levels or ())

    @property
    def codes_by_number(self) -> dict[float, int]:
        """The level that each number alone stands for, so that 2.00 and 02 can match 2."""
        codes = defaultdict(set)
        for code, spellings in enumerate(self.levels or ()):
            for each in spellings:
                if re.match(NUMERAL, each) and abs(float(each)) < LARGEST_CODE:
                    codes[float(each)].add(code)
        return {number: min(found) for number, found in codes.items() if len(found) == 1}


class Input(FileColumn):
    # Its own times its group's, which the members share.
    weight: float = Field(ge=LIGHTEST**3, le=HEAVIEST**2)
    # It has one of these two.
    number: NumberScale | None = None
    corners: SavedCategoryScale | None = None  # (dims, levels), and one more level if it had gaps

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        _require(self.kind != "text" and (self.number is None) == (self.corners is not None))
        _require((self.number is None) == (self.kind in ("nominal", "hierarchy")))
        if self.corners is not None:
            _require(self.corners.corners.shape[1] - len(self.level_names) in (0, 1))
        return self

    @property
    def scale(self) -> Scale:
        scale = self.number or self.corners
        assert scale
        return scale


class Clustering(Frozen):
    """One clustering. Each but the last only picks out a segment that was set aside."""

    inputs: tuple[Input, ...] = Field(min_length=1)
    rule: Rule = Field(discriminator="kind")
    segments: tuple[Number | Literal[0], ...]  # for each of the rule's labels; 0 passes a row on
    centrings: tuple[Centring, ...] = Field(default=(), exclude_if=lambda each: not each)

    @property
    def transform(self) -> Transform:
        return Transform({each.column: each.scale for each in self.inputs})

    @property
    def dims(self) -> int:
        return self.transform.width

    @model_validator(mode="after")
    def _fits(self) -> Self:
        lines = len(self.inputs) if isinstance(self.rule, Classes) else self.dims
        _require(self.rule.fits(lines, len(self.segments)))
        _require(len({each.column for each in self.inputs}) == len(self.inputs))
        numbers = {(each.column, len(each.level_names)) for each in self.inputs if each.number}
        answers = (answer for each in self.centrings for answer in each.answers)
        _require(all((each.column, len(each.points)) in numbers for each in answers))
        return self


class Segment(Frozen):
    number: Number
    name: str
    size: int = Field(ge=0, le=10**12)
    centre: Vector  # in the last stage's coordinates
    reach: float = Field(ge=0, le=1e150)


class Average(Frozen):
    """A variable's mean, or a level's share, when the model was fitted."""

    column: str
    level: str | None = None
    spread: float = Field(ge=0)
    means: tuple[tuple[Number, Annotated[float, Field(ge=-1e100, le=1e100)]], ...]


class Weighting(Frozen):
    """What a model that was fitted with case weights needs to judge a later file."""

    columns: tuple[str, ...]  # the case weight, and all that it is made from
    shares: tuple[Annotated[float, Field(ge=0, le=1)], ...]  # in the order of the segments
    plain_averages: tuple[Average, ...]  # to set beside a file that has no case weights


class Model(Frozen):
    table: str
    identifier: str | None = None
    segment_column: str = Field(min_length=1)  # a name that its own table had free
    analysis: Analysis = Field(validation_alias="work", serialization_alias="work")
    plan: Plan | None = None  # how its table was made from transactions
    # The recipe's formulas that it needs, and the columns that they, a filter or a code act on.
    formulas: tuple[str, ...] = Field(default=(), exclude_if=lambda names: not names)
    sources: tuple[FileColumn, ...] = Field(default=(), exclude_if=lambda columns: not columns)
    stages: tuple[Clustering, ...] = Field(min_length=1, max_length=MOST_SET_ASIDE + 1)
    segments: tuple[Segment, ...] = Field(min_length=1)
    averages: tuple[Average, ...]
    weighting: Weighting | None = Field(default=None, exclude_if=lambda each: each is None)
    # Where the nearest centre stands in for the method: how often the two agreed on its own table.
    agreement: float | None = Field(default=None, ge=0, le=1)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        _require(all(len(each.centre) == self.stages[-1].dims for each in self.segments))
        _require({n for stage in self.stages for n in stage.segments} <= {0, *self.names})
        kinds = {(each.column, each.kind) for stage in self.stages for each in stage.inputs}
        _require(len(kinds) == len(self.inputs))
        _require(not self.weighting or len(self.weighting.shares) == len(self.segments))
        made = {each.name for each in self.analysis.reading.derived}
        made.update(*(each.options.columns(each.column) for each in self.sources if each.options))
        _require(set(self.formulas) <= made)
        return self

    @property
    def preparation(self) -> Reading:
        """For a later file. Rows chosen by place, repeats and case weights do not apply."""
        reading = self.analysis.reading
        asked = {each.column: each for each in reading.columns}
        for each in (each for each in self.sources if each.codes):
            own = reading.of(each.column)
            asked[each.column] = own.model_copy(update={"missing": (*own.missing, *each.codes)})
        return reading.but(
            columns=tuple(asked.values()),
            derived=tuple(each for each in reading.derived if each.name in self.formulas),
            left_out=tuple(each for each in reading.left_out if isinstance(each, CustomerById)),
            drop_repeats=False,
            case_weight="",
        )

    @property
    def columns(self) -> dict[str, FileColumn]:
        """Those that a later file must have."""
        ids = (each for each in self.analysis.reading.left_out if isinstance(each, CustomerById))
        return {
            **{each.column: FileColumn(column=each.column, kind="text") for each in ids},
            **{name: each for name, each in self.inputs.items() if name not in self.formulas},
            **{each.column: each for each in self.sources},
        }

    @property
    def names(self) -> dict[int, str]:
        return {each.number: each.name for each in self.segments}

    @property
    def plain_shares(self) -> dict[int, float]:
        rows = sum(each.size for each in self.segments) or 1
        return {each.number: each.size / rows for each in self.segments}

    @property
    def shares(self) -> dict[int, float]:
        """Under any case weights."""
        if self.weighting:
            return dict(zip(self.names, self.weighting.shares, strict=True))
        return self.plain_shares

    @property
    def inputs(self) -> dict[str, Input]:
        return {each.column: each for stage in self.stages for each in stage.inputs}

    @property
    def remarks(self) -> list[Note]:
        if self.agreement is None:
            return []
        return [Note.of(Code.NEAREST_CENTRE, agreement=self.agreement)]

    @property
    def sql_remarks(self) -> list[Note]:
        if percents := tuple(name for name, each in self.columns.items() if each.unit == "%"):
            return [*self.remarks, Note.of(Code.PER_CENT_AS_STORED, columns=percents)]
        return self.remarks


def model_text(model: Model) -> str:
    return stored_text("model", model)


def parse_model(text: str | bytes) -> Model:
    fields = stored_fields(
        "model", text, lambda old: old | {"work": read_as_typed(old.get("work"))}
    )
    try:
        return Model.checked(fields)
    except InputError as error:
        raise InputError(f"This model is damaged. Save it again. {error}") from None
