"""A card for each segment: its name, its size, and what sets it apart."""

from dash import html

from commensura.clustering.base.limits import LONGEST_NAME
from commensura.clustering.base.wording import percent, shortened
from commensura.clustering.explaining.profiles import Trait, profiles_job, standing_out
from commensura.clustering.explaining.quality import quality_job
from commensura.components.cards import Card, Children, hint, ready, table
from commensura.components.native import Input, badge, button, data
from commensura.components.snapshot import Snapshot

TRAITS_SHOWN = 5


def draw(snapshot: Snapshot) -> Children:
    traits = ready(profiles_job(snapshot.study, snapshot.now))
    typical = ready(quality_job(snapshot.study, snapshot.now)).typical
    cards = [_portrait(snapshot, number, traits, row) for number, row in typical.items()]
    return [
        hint("Click a name to type your own. It follows the segment into every export."),
        *cards,
    ]


def _portrait(snapshot: Snapshot, number: int, traits: list[Trait], member: int) -> html.Article:
    size, everyone = snapshot.now.sizes[number], len(snapshot.now.partition.labels)
    name = Input(
        f"Name of segment {number}",
        inputMode="text",
        maxLength=LONGEST_NAME,
        title="Type your own name. Clear it to get a suggestion back.",
        **data(edit="name", setting=number, named=number),
    )
    head = [
        badge(number),
        name,
        html.Span("Set aside", className="condition hint", hidden=number not in snapshot.now.aside),
        html.Strong(f"{size:,}"),
        html.Span(percent(size / everyone), className="hint"),
    ]
    shown = standing_out(traits, number, TRAITS_SHOWN, snapshot.state.recipe.outcome)
    rows = [_line(trait, number, member) for trait in shown]
    first = "What sets it apart" if len(snapshot.now.numbers) > 1 else "Variable"
    foot = [
        html.Span(
            f"* A typical member: {shortened(snapshot.study.table.title_of(member), 36)}",
            className="hint",
        ),
        _aside(snapshot, number),
    ]
    return html.Article(
        [
            html.Header(head),
            table([first, "Average", "Everyone", "Middle half", "Member*"], rows),
            html.Footer(foot),
        ],
        className="portrait card",
        **data(segment=number),
    )


def _line(trait: Trait, number: int, member: int) -> Children:
    z, column = trait.z(number), trait.column
    ends = () if trait.is_share else trait.quartiles.get(number, ())
    meaning = (
        f"{trait.title}: {abs(z):.1f} standard deviations {'above' if z > 0 else 'below'} everyone"
    )
    return [
        html.Span(
            [
                html.Span("▲" if z > 0 else "▼" if z < 0 else "", className="way"),
                shortened(trait.title, 22),
            ],
            title=meaning + ("" if trait.in_use else ". It is not in the distance."),
            className="" if trait.in_use else "profile-only",
        ),
        html.Strong(trait.text(trait.means.get(number))),
        trait.text(trait.everyone),
        html.Td(
            " – ".join(dict.fromkeys(map(trait.text, ends))),
            title=" to ".join(map(trait.text, ends)),
        ),
        html.Td(shortened(column.text_at(member, 3), 10), title=column.text_at(member)),
    ]


def _aside(snapshot: Snapshot, number: int) -> html.Button | None:
    now = snapshot.now
    if number in now.aside:
        about = "Cluster these customers with the rest again"
        return button(
            "Bring back",
            about,
            "link",
            **data(edit="bring-back", value=now.aside.index(number)),
        )
    if not now.is_divided:
        return None
    about = "Keep this segment as it is, and cluster the rest afresh"
    return button("Set aside", about, "link", **data(edit="aside", value=number))


CARD = Card("portraits", "Each segment", "", draw, order=1)
