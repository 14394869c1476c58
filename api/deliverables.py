"""The report, the deck, the workbook and the typing tool of a fitted Segmenter."""

import pandas as pd

from commensura.api.data import FilePath, write_bytes
from commensura.api.fitted import WithRows
from commensura.clustering.base.jobs import Job
from commensura.clustering.exporting.opening import with_opening
from commensura.clustering.exporting.report import report_html
from commensura.clustering.exporting.typing_search import typing_job
from commensura.clustering.exporting.typing_tool import typing_tool_xlsx
from commensura.clustering.exporting.workbook import segments_xlsx


def report_of(own: WithRows, path: FilePath | None, title: str | None, words: str | None) -> str:
    html = report_html(own.study, with_opening(own.analysis, title, words), Job.result)
    if path is not None:
        write_bytes(path, html.encode())
    return html


def write_deck(own: WithRows, path: FilePath, title: str | None, words: str | None) -> None:
    # python-pptx is slow to load.
    from commensura.clustering.exporting.deck import deck_pptx

    write_bytes(path, deck_pptx(own.study, with_opening(own.analysis, title, words), Job.result))


def write_workbook(own: WithRows, path: FilePath) -> None:
    write_bytes(path, b"".join(segments_xlsx(own.study, own.analysis, Job.result)))


def typing_tool_of(
    own: WithRows, path: FilePath | None, questions: int | None, title: str | None
) -> pd.DataFrame:
    rules = typing_job(own.study, own.now).result()
    chosen = rules.asking(questions)
    if path is not None:
        analysis = with_opening(own.analysis, title, None)
        write_bytes(path, typing_tool_xlsx(own.study, analysis, chosen))
    lines = [
        {
            "questions": len(rule.questions),
            "accuracy": rule.accuracy,
            "columns": [each.column.name for each in rule.questions],
            "chosen": rule is chosen,
        }
        for rule in rules.rules
    ]
    return pd.DataFrame(lines).set_index("questions")
