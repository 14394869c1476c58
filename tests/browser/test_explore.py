import pytest
from selenium.webdriver import Keys

from tests.examples import CHILDREN, HAND, blobs, segment

INCOME = "Income (£)"


def test_it_opens_on_a_clustered_sample_that_fits_the_screen(page):
    assert (page.stage("rows"), sum(page.sizes), len(page.sizes), page.moved) == (1500, 1500, 4, 0)
    assert "Synthetic" in page.find("#table-name").text
    assert len(page.all(".plot")) == 2
    for part in [
        *page.all(".plot"),
        *page.all("[role=slider]")[:4],
        page.find("[data-testid=moved]"),
    ]:
        assert 0 < part.rect["y"] < part.rect["y"] + part.rect["height"] < 768
    assert len(page.all("#scaler option")) == 8


def test_answers_appear_before_release_and_there_and_back_moves_nobody(page):
    frame = blobs(3000)
    page.upload(frame.to_csv(index=False))
    start = page.sizes
    assert start == list(segment(frame).sizes.values())
    page.mouse().click_and_hold(page.labelled("Weight of a")).perform()
    for _ in range(4):
        answers = page.stage("answers")
        page.mouse().move_by_offset(15, 0).perform()
        page.wait(lambda answers=answers: page.stage("answers") > answers)
    page.settle()
    weight = 10 ** (int(page.value("Weight of a")) / 100)
    assert page.moved > 100
    assert sorted(page.sizes) == sorted(segment(frame, {"a": weight}).sizes.values())
    page.mouse().move_by_offset(-60, 0).release().perform()
    page.settle()
    assert (page.value("Type the weight of a"), page.moved, page.sizes) == ("1", 0, start)


def test_an_arrow_key_moves_one_position(page):
    page.labelled(f"Weight of {INCOME}").send_keys(Keys.ARROW_RIGHT)
    page.settle()
    assert page.value(f"Type the weight of {INCOME}") == "1.02"


def test_a_typed_exchange_rate_sets_the_weight(page):
    page.upload(CHILDREN)
    assert page.value("Exchange rate of children") == "9,459"
    assert page.find(".rate").text.split() == ["1", "child", "=", "£", "of", "income"]
    page.type("Exchange rate of children", "18,918")
    assert (page.value("Type the weight of children"), page.value("Weight of children")) == (
        "2",
        "30",
    )
    assert page.texts(".share") == ["80%", "20%"]


def test_pin_reset_undo_and_reload(page):
    page.drag(INCOME, 45)
    moved, sizes = page.moved, page.sizes
    assert moved > 0
    page.click("#reset")
    assert page.moved == 0
    page.click("#undo")
    assert page.moved == moved
    page.click("#pin")
    assert (page.moved, page.sizes) == (0, sizes)
    page.choose("#scaler", "none")
    moved, sizes = page.moved, page.sizes
    page.reload()
    assert (page.moved, page.sizes, page.find("#scaler").get_property("value")) == (
        moved,
        sizes,
        "none",
    )


def test_one_undo_takes_back_a_whole_drag_or_an_upload(page):
    mouse = page.mouse().click_and_hold(page.labelled(f"Weight of {INCOME}"))
    mouse.move_by_offset(20, 0).pause(0.1).move_by_offset(20, 0).release().perform()
    page.settle()
    page.upload(HAND)
    page.click("#undo")
    assert page.stage("rows") == 1500
    assert page.moved > 0
    page.click("#undo")
    assert (page.moved, page.value(f"Weight of {INCOME}")) == (0, "0")


def test_a_tie_is_announced(page):
    page.upload(HAND)
    assert "This is a tie" in page.find("#notes").text
    page.type("Type the weight of x", "2")
    assert (page.moved, "tie" in page.find("#notes").text) == (2, False)


def test_the_table_lists_sorts_and_follows_the_movers(page):
    page.drag(INCOME, 45)
    page.find(f'#who-moved[data-count="{page.moved}"][data-stale=false]')
    page.click(".flow")
    page.find(f'#who-moved[data-count="{page.texts(".flow .figure")[0]}"][data-stale=false]')
    page.click(".ag-header-cell[col-id=c1]")

    def incomes():
        cells = [page.texts(f'.ag-row[row-index="{row}"] [col-id=c1]') for row in range(8)]
        return [int(cell[0]) for cell in cells if cell and cell[0]]

    page.wait(lambda: len(incomes()) == 8 and incomes() == sorted(incomes()))
    page.click('.ag-row[row-index="0"] [col-id=c1]')
    page.wait(lambda: len(page.all(".marker:not([hidden])")) == 2)


def test_hover_shows_a_customers_own_values_as_typed(page):
    page.upload(
        "who,a.b,<b>%{x}</b>\n<i>Al</i>,0,0\n=1+1,050.0,50\nCy,100,100\nDi,0,100\nEd,100,0\n"
    )
    page.mouse().move_to_element(page.all(".plot canvas")[1]).click().perform()
    page.wait(lambda: page.texts("#customer dd"))
    assert page.texts("#customer :is(h3, dt, dd)") == [
        "who =1+1",
        "a.b",
        "050.0",
        "<b>%{x}</b>",
        "50",
    ]
    assert page.texts(".ytitle") == ["<b>%{x}</b>"] * 2
    page.wait(lambda: page.texts(".ag-row-pinned [col-id=c1]") == ["050.0"])
    assert "<b>%{x}</b>" in page.texts(".ag-header-cell-text")


def test_a_dropped_file_replaces_the_sample(page):
    page.js(
        """const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([arguments[0]], 'dropped.csv'));
        document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));""",
        HAND,
    )
    page.settle()
    assert (page.stage("rows"), page.find("#table-name").text) == (4, "dropped.csv")


def test_no_request_leaves_the_host(page, app):
    page.upload(blobs(200).to_csv(index=False))
    page.drag("a", 30)
    for control in (
        "[data-value=overview]",
        "[data-value=pairs]",
        "#theme",
        "[data-tab=data]",
        "#export summary",
        "#save-picture",
    ):
        page.click(control)
    page.downloaded("customers-segments.png")
    # A request that the page's policy blocked would be in the log, which the fixture checks.
    requests = page.js("return performance.getEntriesByType('resource').map(each => each.name)")
    assert f"{app.link}api/upload" in requests
    assert [name for name in requests if not name.removeprefix("blob:").startswith(app.link)] == []


@pytest.mark.reference
@pytest.mark.parametrize(
    ("name", "rows", "column"),
    [
        ("wholesale.csv", 440, "Fresh"),
        ("marketing_campaign.csv", 2240, "Income"),
        ("bank-full.csv", 45211, "age"),
    ],
)
def test_real_files_recluster_live(page, public, name, rows, column):
    page.upload((public / "tables" / name).read_bytes(), name)
    page.drag(column, 50)
    assert page.stage("rows") == sum(page.sizes) == rows
    assert page.moved > 0


def test_the_log_is_one_click_away_when_a_tail_decides(page):
    page.upload(blobs(400, heavy=True).to_csv(index=False))
    assert "deciding this result" in page.find(".note").text
    page.click(".cures button")
    assert not page.all(".note[data-warning=true]")
    assert min(page.sizes) > 20
