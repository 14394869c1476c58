"""Bar charts that PowerPoint can edit, in the theme's colours."""

import io
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from pptx.chart.data import CategoryChartData
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LABEL_POSITION,
    XL_LEGEND_POSITION,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.shapes.base import BaseShape
from pptx.shapes.placeholder import ChartPlaceholder
from pptx.util import Pt
from xlsxwriter import Workbook

from commensura.clustering.exporting.deck_text import writable
from commensura.clustering.exporting.worksheets import write_text

MAIN, BELOW, QUIET = MSO_THEME_COLOR.ACCENT_1, MSO_THEME_COLOR.ACCENT_2, MSO_THEME_COLOR.ACCENT_4
# The share of the axis that is left for the label at the end of a bar.
LABEL_ROOM = 0.25
CROWDED = 12  # bars

Series = Mapping[str, Sequence[float | None]]


class _Data(CategoryChartData):
    @property
    def xlsx_blob(self) -> bytes:
        """The library's own workbook would take a label such as =A1 for a formula."""
        output = io.BytesIO()
        with Workbook(output, {"in_memory": True}) as book:
            page, plain = book.add_worksheet(), book.add_format()
            page.set_column(0, 0, 40)
            for row, category in enumerate(self.categories, 1):
                write_text(page, row, 0, category.label, plain)
            for at, series in enumerate(self, 1):
                write_text(page, 0, at, series.name, plain)
                page.write_column(
                    1, at, series.values, book.add_format({"num_format": self.number_format})
                )
        return output.getvalue()


def draw_bars(
    place: BaseShape,
    categories: Sequence[str],
    series: Series,
    span: tuple[float, float],
    number_format: str,
    title: str = "",
) -> None:
    """Fills a placeholder. The last series stands out, and `span` must hold every bar."""
    data: Any = _Data(number_format)  # type: ignore[no-untyped-call]
    data.categories = map(writable, categories)
    for name, values in series.items():
        data.add_series(writable(name), values)
    frame = ChartPlaceholder(place.element, place._parent).insert_chart(
        XL_CHART_TYPE.BAR_CLUSTERED, data
    )
    frame.element.xpath(".//p:cNvPr")[0].set("descr", writable(f"Bars of {' and '.join(series)}"))
    chart = frame.chart
    chart.font.size, chart.has_title, chart.has_legend = Pt(14), bool(title), len(series) > 1
    if title:
        run = chart.chart_title.text_frame.paragraphs[0].add_run()
        run.text, run.font.size, run.font.bold = writable(title), Pt(14), False
    if chart.has_legend:
        chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.TOP, False
    _set_axes(chart, span)
    plot = chart.plots[0]
    plot.gap_width, plot.overlap, plot.vary_by_categories = 60, 0, False
    for at, bars in enumerate(plot.series, 1):
        bars.invert_if_negative = False
        bars.format.fill.solid()
        bars.format.fill.fore_color.theme_color = MAIN if at == len(series) else QUIET
        for point, value in zip(bars.points, bars.values, strict=True):
            if len(series) == 1 and (value or 0) < 0:
                point.format.fill.solid()
                point.format.fill.fore_color.theme_color = BELOW
        for point in bars._element.xpath("c:dPt"):
            # PowerPoint would otherwise leave a negative bar of its own colour hollow.
            point.insert(1, deepcopy(bars._element.invertIfNegative))
        labels = bars.data_labels
        labels.show_value, labels.position = True, XL_LABEL_POSITION.OUTSIDE_END
        labels.number_format, labels.number_format_is_linked = number_format, False
        labels.font.size = Pt(11 if len(series) * len(categories) > CROWDED else 13)


def _set_axes(chart: Any, span: tuple[float, float]) -> None:
    names, values, (low, high) = chart.category_axis, chart.value_axis, span
    names.reverse_order, names.major_tick_mark = True, XL_TICK_MARK.NONE
    names.tick_label_position = XL_TICK_LABEL_POSITION.LOW
    room = LABEL_ROOM * (high - low)
    values.visible = values.has_major_gridlines = False
    values.minimum_scale = low - room if low < 0 else 0
    values.maximum_scale = high + room
