"""A presenter and two phones, on their own and behind a real proxy."""

import subprocess

import pytest
from selenium.webdriver import Keys

from tests.browser.audience import audience_of
from tests.browser.proxy import free_port, nginx
from tests.browser.room_weights import set_weights

PRIVATE = "Surname,Salary,Debt\n" + "".join(f"Oakeshott{n},{n * 7 % 31},{n}\n" for n in range(40))
ATTEMPT_TO_LEAD = """
const headers = {'Content-Type': 'application/json'};
fetch('api/channel/lead', {method: 'POST', headers, body: '{"place": null}'})
  .then(reply => reply.text()).then(arguments[0]);
"""


def says(page, selector, words):
    page.wait(lambda: words in page.find(selector).text)


def are_with(presenter, *phones):
    parts = "#lesson-title, #lesson-ask, #lesson-tell"
    for phone in phones:
        phone.wait(lambda phone=phone: phone.texts(parts) == presenter.texts(parts))


def tally(page):
    return page.texts(".choice-count")


def join(presenter, ann, bob, link):
    """The presenter is on their own file at first, and one phone comes late."""
    ann.visit(link)
    says(ann, "#room-status", "You have joined")
    says(presenter, "#rows", "Salary")
    assert "Salary" not in ann.driver.page_source
    presenter.open_tab("learn")
    presenter.click("[data-testid=lesson-link][href$=hand]")
    presenter.click("#present")
    presenter.click("#show-code")
    says(presenter, "#joined", "1 person")
    assert "presenter=" not in presenter.driver.page_source + presenter.driver.current_url
    presenter.click("#close-invitation")
    bob.visit(link)
    are_with(presenter, ann, bob)


def vote(presenter, ann, bob):
    ann.tap("[data-choice='2']")
    says(presenter, "#vote-status", "1 of 2")
    # A reload is the same browser, and has the same vote.
    ann.reload()
    ann.find("[data-choice='2'][aria-pressed=true]")
    for phone in (ann, bob):
        phone.tap("[data-choice='0']")
        says(phone, "#vote-status", "Counted")
    says(presenter, "#vote-status", "2 of 2")
    ann.mouse().send_keys(Keys.PAGE_DOWN).perform()
    assert "Only the presenter" in ann.driver.execute_async_script(ATTEMPT_TO_LEAD)
    assert not ann.find("#lesson-next").is_displayed()
    assert not any([*tally(presenter), *tally(ann), *ann.texts("#lesson-tell, .choice-mark")])
    presenter.click("#lesson-next")
    are_with(presenter, ann, bob)
    for page in (presenter, ann, bob):
        page.wait(lambda page=page: tally(page) == ["2", "0", "0"])


def wander_and_come_back(presenter, ann, bob):
    ann.tap("#own-pace")
    ann.tap("#lesson-back")
    bob.set_online(False)
    says(bob, "#room-status", "Reconnecting")
    for _ in range(2):
        presenter.click("#lesson-next")
    bob.set_online(True)
    are_with(presenter, bob)
    assert ann.texts("#lesson-ask") != presenter.texts("#lesson-ask")
    ann.tap("#follow")
    are_with(presenter, ann)
    # As the phone's own Back button does, this leaves the lesson for the page before.
    bob.driver.back()
    bob.find("#page[data-lesson=false]")
    bob.tap("#follow")
    are_with(presenter, bob)
    bob.find("#page[data-lesson=true][data-following=true]")


def price_a_child(presenter, ann, bob):
    presenter.mouse().send_keys(Keys.ESCAPE).perform()
    presenter.open_tab("learn")
    presenter.click("[data-testid=lesson-link][href$=child]")
    are_with(presenter, ann, bob)
    set_weights(presenter, [ann, bob])


def finish(audience):
    presenter = audience.presenter
    presenter.visit(audience.private_link)
    says(presenter, "#rows", "Salary")
    presenter.click("#export summary")
    presenter.click("#save-handout")
    handout = presenter.downloaded("handout.html").read_text("utf-8")
    assert "The room’s 2 votes" in handout and "£2,000 to £40,000" in handout
    for phone in audience.phones:
        phone.find("#page[data-following=false]")
        assert "Oakeshott" not in phone.driver.page_source


def run_workshop(audience, link):
    everyone = (audience.presenter, *audience.phones)
    join(*everyone, link)
    vote(*everyone)
    wander_and_come_back(*everyone)
    price_a_child(*everyone)
    finish(audience)


@pytest.fixture
def own_file(tmp_path):
    (tmp_path / "private.csv").write_text(PRIVATE)
    return str(tmp_path / "private.csv")


@pytest.mark.slow
def test_two_phones_follow_vote_and_set_weights(chromium, start_app, own_file, tmp_path):
    app = start_app(own_file, "--room", "--host", "127.0.0.1")
    with audience_of(app, tmp_path) as audience:
        run_workshop(audience, audience.link)


@pytest.mark.proxy
def test_they_join_by_the_qr_code_behind_a_tls_proxy(chromium, start_app, own_file, tmp_path):
    inner, outer = free_port(), free_port()
    address = f"https://127.0.0.1:{outer}/workshop/"
    app = start_app(own_file, "--port", str(inner), "--public-url", address)
    with nginx(outer, inner, tmp_path), audience_of(app, tmp_path) as audience:
        audience.presenter.click("#invite")
        audience.presenter.driver.save_screenshot(tmp_path / "projector.png")
        audience.presenter.click("#close-invitation")
        scan = ["zbarimg", "--quiet", "--raw", "--nodbus", tmp_path / "projector.png"]
        link = subprocess.check_output(scan, text=True).strip()
        assert link.startswith(f"{address}?key=")
        run_workshop(audience, link)
