"""The presenter's requests: what can be asked, asking it, revealing it and taking its weights."""

import secrets
from dataclasses import asdict, dataclass
from functools import partial
from typing import Literal

from dash import Dash
from flask import request

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job
from commensura.clustering.choosing.asking import Inquiry
from commensura.clustering.choosing.camps import Pooled
from commensura.clustering.choosing.opinions import check_weighable
from commensura.clustering.choosing.replies import checked_reply
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.exchange import choose_reference, is_priced
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.verdict import slider_label
from commensura.components.opinions.findings import findings_of, ranges_words
from commensura.components.opinions.printing import Printout
from commensura.components.snapshot import Json, Question, Snapshot
from commensura.page_state.lessons.playing import state_at
from commensura.page_state.state import PageState
from commensura.server.channel import Channel, RoomQuestion
from commensura.server.room import presenters_channel
from commensura.server.scheduler import SCHEDULER
from commensura.server.store import current_store

KIND = "rates"
SLIDERS_TICKED = 3


class Asked(Question):
    way: Literal["rate", "sliders", "likeness"]
    sliders: tuple[str, ...] = ()
    reference: str = ""


class Taken(Question):
    what: Literal["median", "ranges"] | int  # or a camp's place


@dataclass(frozen=True, kw_only=True)
class WeightsQuestion(RoomQuestion):
    """It names its table and holds none of it, so that removing a file removes it."""

    table: str
    state: PageState
    inquiry: Inquiry
    printout: Printout

    @property
    def study(self) -> Study:
        return self.state.study_of(current_store().get(self.table))

    def job(self, channel: Channel) -> Job[Pooled]:
        if not (answers := channel.answers(self.key)):
            raise InputError("Nobody has answered yet.")
        return self.inquiry.job(self.study, answers)


def _question_up(channel: Channel) -> WeightsQuestion:
    if not isinstance(question := channel.question(KIND), WeightsQuestion):
        raise InputError("That question has ended. Ask another.")
    return question


def _subject(asked: Question) -> Snapshot:
    """A lesson's question can stand over one segment, so there the subject is its answer."""
    place = asked.state.lesson
    if place and asked.state.recipe.k == 1:
        asked = asked.but(state=state_at(place.name, place.step, True))
    return asked.snapshot()


def offer() -> Json:
    presenters_channel()
    snapshot = _subject(Question.checked(request.get_json()))
    now, table = snapshot.now, snapshot.study.table
    check_weighable(now)
    reference = choose_reference(now, snapshot.state.analysis.reference)
    influence = now.by_slider(now.influence)
    strongest = sorted(influence, key=lambda name: -influence[name])
    units = [name for name in now.space.scales if not table[name].is_category or name == reference]
    return {
        "sliders": [[name, slider_label(now, name)] for name in influence],
        "ticked": strongest[:SLIDERS_TICKED],
        "priced": next(name for name in strongest if is_priced(now, name, reference)),
        "references": [[name, table[name].shown] for name in units],
        "reference": reference,
        "isPrivate": not snapshot.is_shipped,
    }


def ask() -> Json:
    channel, asked = presenters_channel(), Asked.checked(request.get_json())
    snapshot = _subject(asked)
    inquiry = Inquiry(
        analysis=snapshot.state.analysis,
        way=asked.way,
        sliders=asked.sliders,
        reference=asked.reference,
        is_private=not snapshot.is_shipped,
    )
    with SCHEDULER.foreground():
        form = inquiry.asking(snapshot.study).form()
    printout = Printout(form["question"])
    channel.ask(
        WeightsQuestion(
            kind=KIND,
            key=secrets.token_urlsafe(9),
            public=form,
            checked=partial(checked_reply, form),
            printed=printout.html,
            table=snapshot.key,
            state=snapshot.state,
            inquiry=inquiry,
            printout=printout,
        )
    )
    return {"form": form}


def reveal() -> Json:
    """Closes the question and works for a moment. The page asks until it has `found`."""
    channel = presenters_channel()
    with channel.lock:
        question = _question_up(channel)
        if channel.answers(question.key):
            channel.close(KIND)
    job = question.job(channel)

    def step() -> bool:
        job.step()
        return not job.is_done

    SCHEDULER.take_steps(step)
    if not job.is_done:
        return {"progress": asdict(job.progress)}
    found = findings_of(question.inquiry.asking(question.study), job.result())
    question.printout.keep(found)
    with channel.lock:
        # Every rate depends on the table's spreads, so a private one's stay on the projector.
        if channel.question(KIND) is question and not question.inquiry.is_private:
            channel.publish(KIND, {"words": f"{found['headline']}. {found['detail']}"})
    return {"found": found}


def take() -> Json:
    """The place that has these weights. Work done since the question was put is kept."""
    channel, taken = presenters_channel(), Taken.checked(request.get_json())
    question = _question_up(channel)
    pooled, state = SCHEDULER.finish(question.job(channel)), question.state
    is_same = (taken.table, taken.state.analysis.reading) == (
        question.table,
        state.analysis.reading,
    )
    if is_same and not state.lesson:
        state = taken.state
    recipes: dict[int | str, Recipe] = dict(enumerate(camp.recipe for camp in pooled.camps))
    state = state.with_recipe(recipes.get(taken.what, pooled.opinions.median))
    words = ""
    if taken.what == "ranges":
        ranges = pooled.opinions.ranges(state.analysis.ranges)
        words = ranges_words(pooled, ranges)
        # A lesson plays only on Explore.
        state = state.but(analysis=state.analysis.but(ranges=ranges), lesson=None)
    return {"place": {"table": question.table, "state": state.model_dump()}, "words": words}


def end() -> Json:
    channel = presenters_channel()
    with channel.lock:
        channel.close(KIND)
        channel.withdraw(KIND)
    return {}


def register(app: Dash) -> None:
    for view in (offer, ask, reveal, take, end):
        name = view.__name__
        app.server.add_url_rule(f"/api/opinions/{name}", f"opinions_{name}", view, methods=["POST"])
