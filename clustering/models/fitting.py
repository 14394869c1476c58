"""From a result to the model that repeats it."""

import re

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Labels
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.explaining.names import segment_names
from commensura.clustering.explaining.profiles import members_of, traits_of
from commensura.clustering.explaining.quality import own_distances, reaches
from commensura.clustering.methods.rules import Prototypes
from commensura.clustering.models.assigning import segments_of
from commensura.clustering.models.later_files import size_of
from commensura.clustering.models.model import (
    Average,
    Clustering,
    FileColumn,
    Input,
    Model,
    Segment,
    Weighting,
)
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.segmentation import Segmentation, segment_in
from commensura.clustering.results.study import Study
from commensura.clustering.scaling.scales import CategoryScale, NumberScale
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.formulas.program import program_of
from commensura.clustering.tables.preparing import with_gaps_for_codes
from commensura.clustering.tables.reading.cells import distinct
from commensura.clustering.tables.reading.layout import unused_name
from commensura.clustering.tables.reading.levels import NO, YES, folded
from commensura.clustering.tables.table import Table


def model_job(study: Study, analysis: Analysis) -> Job[Model]:
    return study.jobs.get(_model, study, analysis.but(shelf=()))


def _model(study: Study, analysis: Analysis) -> Steps[Model]:
    yield Progress("Making the model", 0, 2)
    now, table, aside = study.compare(analysis).now, study.table, analysis.recipe.aside
    stages, is_exact = [], _is_exact(now)
    for at, (each, number) in enumerate(zip(aside, now.aside, strict=True)):
        recipe = each.recipe.but(aside=aside[:at])
        found = segment_in(study.fresh_space(recipe), recipe)
        stages.append(_stage(found, {found.numbers[each.group]: number}))
        is_exact &= _is_exact(found)
    stages.append(_stage(now, {number: number for number in now.numbers}))
    names = segment_names(study, analysis, now)
    parts = zip(
        now.numbers, now.partition.centres.tolist(), reaches(now, own_distances(now)), strict=True
    )
    yield Progress("Making the model", 1, 2)
    formulas, sources = _needed(table, {each.column for stage in stages for each in stage.inputs})
    model = Model(
        table=table.name,
        identifier=ids.name if (ids := table.as_read.lasting_identifier) else None,
        segment_column=unused_name("segment", {column.name for column in table.columns}),
        analysis=analysis.but(reading=analysis.reading.but(sheet=table.form.chosen_sheet)),
        formulas=formulas,
        sources=sources,
        stages=tuple(stages),
        segments=tuple(
            Segment(
                number=number,
                name=names[number],
                size=now.sizes[number],
                centre=centre,
                reach=reach,
            )
            for number, centre, reach in sorted(parts)
        ),
        averages=_averages(now, now.segments, table.case_weights),
        weighting=_weighting(now, now.segments),
    )
    if is_exact:
        return model
    # Later files go by the stand-in too, or its differences would pass for drift.
    segments, _ = segments_of(model, table)
    return model.but(
        agreement=min(
            1.0,
            weighted.mean((segments == now.segments)[now.space.assigned], now.space.case_weights),
        ),
        segments=tuple(
            each.but(size=int((segments == each.number).sum())) for each in model.segments
        ),
        averages=_averages(now, segments, table.case_weights),
        weighting=_weighting(now, segments),
    )


def _weighting(now: Segmentation, segments: Labels) -> Weighting | None:
    if not now.is_weighted:
        return None
    table, reading = now.space.table, now.space.table.reading
    totals = weighted.bincount(segments, table.case_weights, max(now.numbers) + 1)[list(now.sizes)]
    return Weighting(
        columns=(reading.case_weight, *sorted(table.sources_of(reading.case_weight))),
        shares=(totals / totals.sum()).tolist(),
        plain_averages=_averages(now, segments, None),
    )


def _averages(
    now: Segmentation, segments: Labels, case_weights: weighted.CaseWeights
) -> tuple[Average, ...]:
    members = members_of(segments)
    return tuple(
        Average(
            column=name, level=trait.level, spread=trait.spread, means=tuple(trait.means.items())
        )
        for name in now.space.scales
        for trait in traits_of(
            now.space.table[name], members, in_use=True, case_weights=case_weights
        )
    )


def _is_exact(result: Segmentation) -> bool:
    return bool(result.partition.rule) or result.recipe.method == "kmeans"


def _stage(result: Segmentation, kept: dict[int, int]) -> Clustering:
    """`kept` gives the model's number for each of the result's segments that it keeps."""
    inputs = tuple(_input(result, name) for name in result.space.scales)
    if rule := result.partition.rule:
        numbers = [result.number_of.get(label, 0) for label in range(rule.labels_used)]
    else:
        # Listed by number, so that equal distances go to the lowest.
        numbers = sorted(set(result.numbers) - set(result.aside))
        centres = result.partition.centres[[result.numbers.index(number) for number in numbers]]
        rule = Prototypes(points=centres.tolist(), labels=tuple(range(len(numbers))))
    return Clustering(
        inputs=inputs,
        rule=rule,
        centrings=result.space.centrings,
        segments=tuple(kept.get(number, 0) for number in numbers),
    )


def _needed(table: Table, inputs: set[str]) -> tuple[tuple[str, ...], tuple[FileColumn, ...]]:
    """The formulas that a later file needs, and its columns that are prepared or used in that."""
    file, reading = table.as_read, table.reading
    program = program_of(with_gaps_for_codes(file, reading).columns, reading)
    coded = {each.name for each in file.columns if each.coding.codes or each.coding.wordings}
    prepared = (n for n in inputs if n in program.formulas or n in coded or reading.of(n).missing)
    needed = program.needs(prepared) | program.filtered_by
    return (
        tuple(name for name in program.formulas if name in needed),
        tuple(
            _described(each, table).but(
                is_flag=each.is_flag,
                codes=each.coding.codes,
                wordings=each.coding.wordings,
                options=each.coding.options,
            )
            for each in file.columns
            if each.name in needed
        ),
    )


def _described(column: Column, table: Table) -> FileColumn:
    # A later file will have the file's unit, whatever the user calls it.
    is_derived = column.name not in table.as_read
    return FileColumn(
        column=column.name,
        kind=column.kind,
        label="" if is_derived else table.as_read[column.name].label,
        unit=column.unit if is_derived else table.as_read[column.name].unit,
        size=size_of(column) if column.kind == "numeric" else 0,
        date_order=column.written if column.written in ("dmy", "mdy") else None,
        levels=_spellings(column) or None,
        merges_spellings=table.reading.of(column.name).spellings == "merge",
    )


def _input(result: Segmentation, name: str) -> Input:
    table, scale = result.space.table, result.space.scales[name]
    # Once centred, its scale no longer shows that a database may hold it as true and false.
    is_flag = result.space.is_centred(name) and table[name].is_flag
    return Input(
        **dict(_described(table[name], table).but(is_flag=is_flag)),
        weight=result.recipe.weights[name],
        number=scale if isinstance(scale, NumberScale) else None,
        corners=scale if isinstance(scale, CategoryScale) else None,
    )


def _spellings(column: Column) -> tuple[tuple[str, ...], ...]:
    """With those that saving brings: 3 and 3.0 for the code 03, and true for Yes."""
    if not column.levels:
        return ()
    found, keys = [[level] for level in column.levels], set(map(folded, column.levels))
    typed, positions = distinct(column.cells)
    codes = np.zeros(len(typed))
    codes[positions] = column.values
    for spelling, code in zip(typed.to_pylist(), codes.tolist(), strict=True):
        if not np.isnan(code):
            found[int(code)].append(spelling)
    for spellings in found:
        if whole := re.fullmatch(r"(?:0+(?=\d))?(-?\d+)(\.0+)?", spellings[0]):
            spellings += sorted({whole[1], f"{whole[1]}.0"} - keys)
    answers = [
        next((each for each in (YES, NO) if each & set(map(folded, spellings))), None)
        for spellings in found
    ]
    if all(answers):
        for spellings, synonyms in zip(found, filter(None, answers), strict=True):
            spellings += sorted(synonyms - keys)
    return tuple(tuple(dict.fromkeys(each)) for each in found)
