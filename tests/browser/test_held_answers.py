import pytest
from selenium.webdriver import Keys

from commensura.clustering.recipes.slider import weight_at
from tests.examples import blobs

# Notes which answers arrive early, and which are painted before their own request is answered.
# The clock is slowed, or a busy machine would seem too slow to ask ahead.
WATCH = """
const done = arguments[0];
import('./assets/core/live.mjs').then(({live, onAnswer}) => {
  const [plainly, now] = [fetch, performance.now.bind(performance)];
  Object.assign(window, {live, early: [], painted: [], answered: []});
  const start = now();
  performance.now = () => start + (now() - start) / 8;
  window.fetch = async (address, options) => {
    const response = await plainly(address, options);
    const reply = await response.clone().json();
    if (address == 'api/ahead') early.push(...reply.answers.map(({track}) => track.position));
    if (address == 'api/answer') answered.push(reply.track?.position);
    return response;
  };
  window.answerPlainly = (question) => plainly('api/answer', {
    method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(question),
  }).then((response) => response.json());
  onAnswer((answer) => answer.repeated ||
    painted.push({answer, wasHeld: !answered.includes(answer.track?.position)}));
  done();
});
"""
PLAINLY = """
const [{table, state}, edit, done] = arguments;
answerPlainly({table, state, edit}).then(done);
"""


def content(answer):
    """Without the browser's own marks, and the arrays that are sent only once."""
    rest = {name: part for name, part in answer.items() if name not in ("glides", "isLinked")}
    return rest | {"stage": answer["stage"] | {"arrays": {}}}


def step_through(page, column, positions):
    """The first is reached by hand, and each of the rest once its answer is waiting."""
    slider = page.labelled(f"Weight of {column}")
    page.driver.execute_async_script(WATCH)
    for position in positions:
        if position != positions[0]:
            page.wait(lambda at=position: page.js("return early.includes(arguments[0])", at))
        slider.send_keys(Keys.ARROW_RIGHT)
        page.settle()
    return page.js("return painted")


@pytest.mark.parametrize("mode", ["two", "pairs"])
def test_answers_that_were_waiting_are_the_ones_that_python_gives_step_by_step(page, mode):
    page.click(f"[data-value={mode}]")
    page.type("Type the weight of Children", str(weight_at(39)))
    counted, positions = page.stage("answers"), range(40, 46)
    painted = step_through(page, "Children", positions)
    assert page.stage("answers") - counted == len(positions)
    for before, after, position in zip(painted, painted[1:], positions[1:], strict=False):
        edit = {"kind": "drag", "column": "Children", "value": weight_at(position)}
        plain = page.driver.execute_async_script(PLAINLY, before["answer"], edit)
        assert content(after["answer"]) == content(plain)
    # The match with the baseline flips on the way, and that step must be asked for to get its note.
    kinds = {(each["wasHeld"], bool(each["answer"]["notes"]["step"])) for each in painted[1:]}
    assert kinds >= {(True, False), (False, True)}


def test_only_the_position_that_was_shown_is_saved_and_undone(page):
    table = blobs(300).to_csv(index=False)
    page.upload(table)
    assert step_through(page, "a", [1, 2, 3])[-1]["wasHeld"]
    page.wait(lambda: page.js("return early.includes(4)"))
    saved = page.driver.execute_async_script(
        "answerPlainly({table: live.answer.table}).then(arguments[0])"
    )
    assert saved["state"]["analysis"]["recipe"]["variables"][0]["weight"] == weight_at(3)
    page.click("#undo")
    assert page.value("Weight of a") == "2"
