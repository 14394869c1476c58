"""A card for each segment: its name, what it is worth, and what sets it apart."""

from dash import html

from commensura.clustering.base.limits import LONGEST_NAME
from commensura.clustering.base.wording import listed, percent, shortened
from commensura.clustering.explaining.description import Description, Portrait, describe
from commensura.clustering.explaining.leading import Leading
from commensura.clustering.explaining.quality import quality_job
from commensura.clustering.recipes.analysis import LONGEST_REMARK
from commensura.components.cards import Card, Children, hint, ready, table
from commensura.components.native import Input, aria, badge, button, data
from commensura.components.snapshot import Json, Snapshot
from commensura.page_state.describing_edits import PARTS

PROMPTS = {"description": "Who they are, in your words", "action": "What to do about them"}


def draw(snapshot: Snapshot) -> Children:
    study, analysis = snapshot.study, snapshot.state.analysis
    found = describe(study, analysis, ready, brief=True)
    typical = ready(quality_job(study, study.compare(analysis).now)).typical
    return [_card(snapshot, found, each, typical[each.number]) for each in found.segments]


def typed_words(snapshot: Snapshot) -> Json:
    """The browser writes these in, so that typing one redraws no card."""
    study, analysis = snapshot.study, snapshot.state.analysis
    return {kind: study.given_names(analysis, snapshot.now, part) for kind, part in PARTS.items()}


def _card(snapshot: Snapshot, found: Description, segment: Portrait, member: int) -> html.Article:
    number = segment.number
    name = Input(
        f"Name of segment {number}",
        inputMode="text",
        maxLength=LONGEST_NAME,
        title="Type your own name. It follows the segment into every export.",
        **data(edit="name", setting=number, named=number),
    )
    aside = html.Span("Set aside", className="condition hint") if segment.is_aside else None
    is_one_of_several = len(found.segments) > 1
    return html.Article(
        [
            html.Header([badge(number), name, aside]),
            html.Div(_figures(found, segment), className="key-figures"),
            html.P(segment.sentence, className="sentence") if is_one_of_several else None,
            *(html.P(className="own-words", **data(words=kind)) for kind in PARTS),
            _picture(segment) if is_one_of_several and segment.leading else None,
            _details(snapshot, segment, member),
        ],
        className="portrait card",
        **data(segment=number, testid="segment-card"),
    )


def _figures(found: Description, segment: Portrait) -> Children:
    def figure(kind: str, text: str, of: str, beside: str) -> html.P:
        parts = [html.Strong(text), html.Span(of), html.Span(beside, className="hint")]
        return html.P(parts, className=kind)

    count = f"{segment.size:,} {'unweighted' if found.weighting else 'in all'}"
    figures = [figure("members", percent(segment.share), "of customers", count)]
    if found.value and (value := segment.value):
        of = f"of {found.value.title}"
        figures.append(figure("value", percent(value.share), of, f"{value.text} in all"))
    if found.outcome and (outcome := segment.outcome):
        everyone = f"everyone {found.outcome.text}"
        figures.append(figure("outcome", outcome.text, found.outcome.title, everyone))
    return figures


def _picture(segment: Portrait) -> html.Table:
    way = html.Span([html.Span("lower"), html.Span("higher")], className="ways")
    headings = [
        html.Span("Variable", className="unseen"),
        way,
        "Them",
        html.Span("All", title="Everyone"),
    ]
    rows = [
        [_title(each), _bar(each), html.Strong(each.text), each.everyone_text]
        for each in segment.leading
    ]
    return table(headings, rows, "leading")


def _title(leading: Leading) -> html.Span:
    if not leading.repeats:
        return html.Span(leading.title)
    about = f"It stands in for {listed(leading.repeats, 8)}."
    alike = html.Span(f"+{len(leading.repeats)} alike", className="alike hint", title=about)
    return html.Span([leading.title, " ", alike])


def _bar(leading: Leading) -> html.Progress:
    way = "above" if leading.z > 0 else "below"
    meaning = f"{abs(leading.z):.1f} standard deviations {way} everyone"
    return html.Progress(
        value=f"{abs(leading.reach):.3f}",
        max="1",
        title=meaning,
        className=f"meter {way}",
        **aria(label=f"{leading.title}: {meaning}"),
    )


def _details(snapshot: Snapshot, segment: Portrait, member: int) -> html.Details:
    cells, number = snapshot.study.table, segment.number
    boxes = [
        html.Label(
            [
                kind.capitalize(),
                Input(
                    f"{kind.capitalize()} of segment {number}",
                    inputMode="text",
                    maxLength=LONGEST_REMARK,
                    placeholder=prompt,
                    **data(edit=kind, setting=number, words=kind),
                ),
            ]
        )
        for kind, prompt in PROMPTS.items()
    ]
    rows = [
        [each.title, each.middle_half or "–", shortened(cells[each.column].text_at(member, 3), 24)]
        for each in segment.leading
    ]
    outside = [each.title for each in segment.leading if not each.in_use]
    interval = segment.outcome.interval_text if segment.outcome else ""
    remarks = [
        f"The typical member is {shortened(cells.title_of(member), 48)}.",
        *(
            f"{each.title} stands in for {listed(each.repeats, 12)}."
            for each in segment.leading
            if each.repeats
        ),
        f"{listed(outside, 4)} did not shape the segments." if outside else "",
        f"The outcome’s 95% interval is {interval}." if interval else "",
    ]
    return html.Details(
        [
            html.Summary("Your notes, and more detail"),
            *boxes,
            table(["Variable", "Middle half", "Typical member"], rows) if rows else None,
            hint(*remarks),
            _aside(snapshot, number),
        ]
    )


def _aside(snapshot: Snapshot, number: int) -> html.Button | None:
    now = snapshot.now
    if number in now.aside:
        about = "Cluster these customers with the rest again"
        place = now.aside.index(number)
        return button("Bring back", about, "link", **data(edit="bring-back", value=place))
    if not now.is_divided:
        return None
    about = "Keep this segment as it is, and cluster the rest afresh"
    return button("Set aside", about, "link", **data(edit="aside", value=number))


CARD = Card("portraits", "Each segment", "", draw, order=1)
