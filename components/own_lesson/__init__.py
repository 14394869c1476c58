"""Making, saving and opening a teacher's own lesson. The browser keeps the draft."""

from typing import Literal

from dash import Dash
from flask import Response, request
from pydantic import NonNegativeInt

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.results.source import Source
from commensura.components.snapshot import Json
from commensura.components.upload import ONE_AT_A_TIME
from commensura.page_state.lessons import drafting
from commensura.page_state.lessons.own import UNTITLED, OwnLesson, lesson_text, parse_lesson
from commensura.page_state.state import PageState
from commensura.server.digests import digest_of
from commensura.server.store import current_store


class Asked(Frozen):
    """A draft, and what is open beside it."""

    lesson: OwnLesson | None = None
    table: str
    state: PageState
    at: NonNegativeInt = 0  # the step that is meant
    withTable: bool = False

    def draft(self) -> OwnLesson:
        """One with no step takes the table that is open."""
        if self.lesson and self.lesson.steps:
            return self.lesson.but(rows="")
        store = current_store()
        source, title = store.get(self.table), self.lesson.title if self.lesson else ""
        shipped = self.table if store.shipped(self.table) else ""
        return OwnLesson(title=title, table=source.name, digest=digest_of(source), shipped=shipped)

    def is_on_its_table(self) -> bool:
        return digest_of(current_store().get(self.table)) == self.draft().digest

    def own_key(self) -> str:
        """Of the table that the draft is about."""
        draft = self.draft()
        if not (draft.shipped or self.is_on_its_table()):
            raise InputError(f"This lesson is about {draft.table}. Open that file first.")
        return draft.shipped or self.table

    def finished(self) -> tuple[OwnLesson, Source]:
        draft, source = self.draft(), current_store().get(self.own_key())
        draft.check_finished()
        is_held = self.withTable and not draft.shipped
        return drafting.with_table(draft, source) if is_held else draft, source


def _for_the_editor(lesson: OwnLesson) -> Json:
    """As LessonDraft in assets/panels/own_lesson.d.ts."""
    return {
        "lesson": lesson.but(rows="").model_dump(),
        "pictures": [drafting.picture_in_words(step) for step in lesson.steps],
        "fileName": f"{lesson.title or UNTITLED}.lesson.json",
    }


def change(how: Literal["add", "replace", "up", "down", "remove", "check"]) -> Json:
    asked = Asked.checked(request.get_json())
    draft, at = asked.draft(), asked.at
    if how in ("add", "replace"):
        if not asked.is_on_its_table():
            raise InputError(
                f"A lesson has one table, and this one’s is {draft.table}. "
                "Open that, or start a new lesson."
            )
        draft = drafting.with_picture(draft, asked.state, len(draft.steps) if how == "add" else at)
    elif how in ("up", "down") and at < len(draft.steps):
        draft = drafting.moved(draft, at, -1 if how == "up" else 1)
    elif how == "remove":
        draft = drafting.without(draft, at)
    return _for_the_editor(draft)


def show() -> Json:
    """The place that puts a step's picture on Explore."""
    asked = Asked.checked(request.get_json())
    for step in asked.draft().steps[asked.at : asked.at + 1]:
        state = PageState(analysis=step.analysis, view=step.view)
        return {"table": asked.own_key(), "state": state.model_dump()}
    raise InputError("This lesson has no such step.")


def _opened(lesson: OwnLesson, source: Source) -> Json:
    is_private = not (lesson.rows or lesson.shipped)
    name = current_store().add_lesson(lesson.on(source, is_private), bool(lesson.shipped))
    return {"name": name, "draft": _for_the_editor(lesson), "withTable": bool(lesson.rows)}


def play() -> Json:
    return _opened(*Asked.checked(request.get_json()).finished())


def save() -> Response:
    lesson, _ = Asked.checked(request.get_json()).finished()
    return Response(lesson_text(lesson), mimetype="application/octet-stream")


def receive() -> Json:
    """A lesson with no table of its own opens on the one that is on screen, as a recipe does."""
    store = current_store()
    with ONE_AT_A_TIME:
        lesson = parse_lesson(request.get_data(cache=False))
        lesson.check_finished()
        if lesson.rows:
            source = drafting.table_in(lesson, store.limits)
            return _opened(lesson.but(digest=digest_of(source), shipped=""), source)
        if shipped := store.shipped(lesson.shipped):
            return _opened(lesson.but(digest=digest_of(shipped)), shipped)
        source = store.get(request.args.get("table", ""))
        here = lesson.but(table=source.name, digest=digest_of(source), shipped="")
        try:
            return _opened(here, source)
        except InputError as error:
            raise InputError(
                f"It holds no table, and was made on {lesson.table}. Open that file, then the "
                f"lesson. {error}"
            ) from None


def register(app: Dash) -> None:
    for name, view in (("show", show), ("play", play), ("save", save), ("open", receive)):
        app.server.add_url_rule(f"/api/lesson/{name}", f"lesson-{name}", view, methods=["POST"])
    changes = "/api/lesson/<any(add, replace, up, down, remove, check):how>"
    app.server.add_url_rule(changes, "lesson-change", change, methods=["POST"])
