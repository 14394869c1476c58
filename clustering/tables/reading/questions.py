"""Gives columns what their file says of them: a question, a short label, or a form's own record."""

from collections.abc import Sequence
from dataclasses import replace

from commensura.clustering.base.reasons import Reason
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.form_exports import paradata_among
from commensura.clustering.tables.reading.layout import Layout
from commensura.clustering.tables.reading.options import Role
from commensura.clustering.tables.reading.short_labels import short_labels


def with_questions(columns: Sequence[Column], layout: Layout) -> list[Column]:
    """`columns` are the layout's own, in its order."""
    names = layout.names
    questions = [
        layout.declared[name].question if name in layout.declared else "" for name in names
    ]
    recorded = paradata_among(names, questions)
    texts = {name: question or name for name, question in zip(names, questions, strict=True)}
    labels = short_labels(texts, names if any(recorded) else layout.declared)
    described = []
    for column, question, is_recorded in zip(columns, questions, recorded, strict=True):
        label = labels[column.name]
        # The brackets of “Rate us [Price]” hold an item, and not a unit.
        is_item = label and column.name.endswith(f"[{column.unit}]") and column.unit[:4] in label
        column = replace(
            column,
            label=label,
            question="" if question == column.name else question,
            unit="" if is_item else column.unit,
        )
        if is_recorded:
            role: Role = "profile" if column.varies else "ignore"
            column = replace(column, role=role, reason=Reason.PARADATA)
        described.append(column)
    return described
