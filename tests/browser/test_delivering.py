from pptx import Presentation
from python_calamine import CalamineWorkbook


def open_dialog(page, name):
    page.click("#export summary")
    page.click(f"#export [data-opens={name}]")


def test_a_title_and_a_number_of_questions_reach_the_files(page):
    open_dialog(page, "opening")
    page.driver.find_element("id", "report-title").send_keys("Who buys <most>")
    page.driver.find_element("id", "report-words").send_keys("Mail the first segment.")
    page.click("#opening [data-export=report]")
    report = page.downloaded("Synthetic sample-report.html").read_text()
    assert "<h1>Who buys &lt;most&gt;</h1>" in report and "Mail the first segment." in report

    open_dialog(page, "opening")
    page.click("#opening [data-export=deck]")
    deck = Presentation(page.downloaded("Synthetic sample-deck.pptx"))
    assert deck.slides[0].shapes.title.text == "Who buys <most>"

    open_dialog(page, "typing")
    page.wait(lambda: page.js("return document.querySelector('#questions')"))
    page.click("#questions option[value='1']")
    page.wait(lambda: page.js("return document.querySelectorAll('#typing li').length") == 1)
    page.click("#typing [data-export]")
    tool = CalamineWorkbook.from_path(page.downloaded("Synthetic sample-typing-tool.xlsx"))
    form = tool.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert form[2][0].startswith("With 1 question,")
