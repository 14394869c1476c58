import io

import pandas as pd
import pytest
from click.testing import CliRunner

from commensura.command_line import commensura
from tests.examples import blobs

GERMAN = (
    "Kundenliste\nKunde;Umsatz;Stufe;Alter\n007;1.234;b;31\n008;2.500;a;35\n009;950;c;44\n"
    "010;12.000;a;58\n011;700;b;23\nSumme;17.384;;\n"
)


def select(label):
    return f'select[aria-label="{label}"]'


def test_an_ambiguous_number_is_settled_in_one_click_and_can_be_undone(page):
    page.upload(GERMAN)
    assert "“1.234”" in page.find("#notes").text
    rate = page.value("Exchange rate of Alter")
    page.click("#notes .cures button")
    assert "“1.234”" not in page.find("#explore").text
    assert page.value("Exchange rate of Alter") != rate
    page.click("#undo")
    assert page.value("Exchange rate of Alter") == rate


def test_the_data_tab_shows_and_overrules_the_reading(page):
    page.upload(GERMAN)
    page.click("[data-tab=data]")
    page.click(".account summary")
    page.click(".preview summary")
    assert "A totals row was skipped" in page.find("#account").text
    page.wait(lambda: "007" in page.texts("#preview .ag-cell"))
    page.choose(select("Totals and units rows"), "keep")
    assert page.stage("rows") == 6
    page.click("[data-unfolds=Stufe]")
    page.choose(select("Kind of Stufe"), "numeric")
    assert ("No cell of Stufe" in page.message, page.value("Kind of Stufe")) == (True, "nominal")
    page.choose(select("Kind of Stufe"), "ordinal")
    for place, level in enumerate("ab", 1):
        page.click(f'#columns .order .chip[data-value="{level}"]')
        page.wait(lambda n=place: len(page.all('#columns .order [aria-pressed="true"]')) == n)
    page.click('#columns .order .chip[data-value="c"]')
    page.click('[aria-label="Lower c"]')
    page.choose(select("Role of Stufe"), "cluster")
    page.choose(select("Role of Alter"), "ignore")
    page.reload()
    page.click("[data-unfolds=Stufe]")
    assert page.texts(".order button") == ["a", "c", "b"]
    assert page.texts(".variable[data-on=true] .name") == ["Umsatz", "Stufe"]


def test_a_sheet_can_be_chosen(page):
    book = io.BytesIO()
    with pd.ExcelWriter(book, engine="xlsxwriter") as writer:
        for name, rows in (("North", 30), ("South", 45)):
            blobs(rows).to_excel(writer, sheet_name=name, index=False)
    page.upload(book.getvalue(), "misnamed.csv")
    assert page.stage("rows") == 30
    page.click("[data-tab=data]")
    page.choose(select("Sheet"), "South")
    assert page.stage("rows") == 45


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_saved_recipe_gives_the_pages_export_on_the_command_line_and_loads_back(page, ending):
    frame = blobs(600).round(2)
    frame.loc[5, "b"] = 400
    page.upload(frame.to_csv(index=False))
    page.click(".cures button:last-child")
    assert min(page.sizes) > 20
    page.type("Number of segments", "6")
    page.click("#pin")
    page.drag("a", 40)
    moved, sizes = page.moved, page.sizes
    exported = page.export(ending, f"customers-segments.{ending}")
    recipe = page.export("recipe", "customers-recipe.json")
    out = page.folder / f"out.{ending}"
    arguments = ["fit", page.folder / "customers.csv", "--recipe", recipe, "--out", out]
    CliRunner().invoke(commensura, list(map(str, arguments)), catch_exceptions=False)
    read = pd.read_csv if ending == "csv" else lambda path: pd.read_excel(path, engine="calamine")
    pd.testing.assert_frame_equal(read(exported), read(out))
    assert read(exported).groupby("segment").size().tolist() == sizes
    assert (read(exported).moved == "yes").sum() == moved > 0
    page.upload(frame.to_csv(index=False))
    page.click("#message-offer")
    assert page.moved == 0
    page.find("#recipe-file").send_keys(str(recipe))
    page.wait(lambda: (page.moved, page.sizes) == (moved, sizes))


HOLD_EXPORTS = """
const send = window.fetch;
window.held = [];
window.fetch = (to, how) => String(to).includes("export/")
  ? new Promise((release) => held.push(() => release(send(to, how))))
  : send(to, how);
"""


@pytest.mark.parametrize("quicker", [0, 1])
def test_two_exports_that_overlap_both_reach_the_user(page, quicker):
    names = ["Synthetic sample-segments.xlsx", "Synthetic sample-recipe.json"]
    page.js(HOLD_EXPORTS)
    page.ask_for("xlsx")
    page.ask_for("recipe")
    page.wait(lambda: page.js("return held.length") == 2)
    assert page.texts(".download") == [f"Preparing {name}…" for name in names]
    page.js(f"held[{quicker}]()")
    page.downloaded(names[quicker])
    page.js(f"held[{1 - quicker}]()")
    page.labelled(f"Save {names[1 - quicker]}").click()
    assert page.downloaded(names[1 - quicker]).stat().st_size > 0
    assert page.texts(".download") == []


def test_a_button_removes_the_users_data(page):
    page.upload(GERMAN)
    kept = page.js("return sessionStorage.commensura")
    page.from_file_menu("#forget")
    page.wait(lambda: "removed" in page.message)
    assert (page.stage("rows"), "Umsatz" in page.js("return sessionStorage.commensura")) == (
        1500,
        False,
    )
    page.js("sessionStorage.commensura = arguments[0]", kept)
    page.reload()
    assert "no longer has" in page.message


def test_a_file_past_the_limit_is_refused_before_it_is_sent(page):
    with (page.folder / "huge.csv").open("wb") as file:
        file.truncate(1_000_000_001)
    page.find("input[type=file]").send_keys(file.name)
    page.wait(lambda: "limit of 1,000 MB" in page.message)
    assert page.stage("rows") == 1500
