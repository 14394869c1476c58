"""A question about weights, as it stands in the handout."""

from typing import Any

from jinja2 import Template

from commensura.components.snapshot import Json

PAGE = Template(
    """<h2>{{ question }}</h2>
{% if found %}<p><strong>{{ found.headline }}.</strong> {{ found.detail }}</p>
<table><tr><th>Variable</th><th>Step</th><th>The room</th><th>Median</th><th>The scaler</th></tr>
{% for each in found.spreads %}<tr><td>{{ each.label }}</td><td>{{ each.step }}</td>
<td>{{ each.range }}</td>{% for mark in each.marks %}<td>{{ mark.text }}</td>{% endfor %}</tr>
{% endfor %}</table>
<p>{{ found.campsTitle }}</p>
<ul>{% for each in found.camps %}<li>{{ each.people }}: {{ each.view }}</li>{% endfor %}</ul>
<p>{{ found.agreed.title }} ({{ found.agreed.count }}).</p>
{% else %}<p>{{ answers }} answered. The answers were not revealed.</p>{% endif %}""",
    autoescape=True,
)


class Printout:
    """Keeps the words of a reveal, and none of its pictures."""

    def __init__(self, question: str) -> None:
        self._question, self._revealed = question, ""

    def keep(self, found: Json) -> None:
        self._revealed = PAGE.render(question=self._question, found=found)

    def html(self, answers: list[Any]) -> str:
        return self._revealed or str(PAGE.render(question=self._question, answers=len(answers)))
