from tests.examples import CAVIAR


def add_step(page, question):
    page.click("#writer-bar [data-writer=add]")
    page.wait(lambda: page.driver.switch_to.active_element.get_attribute("name") == "ask")
    page.driver.switch_to.active_element.send_keys(question, "\tC\nD\tOnly <i>C</i>.\tC")


def test_a_teacher_makes_a_lesson_and_opens_its_file(page):
    page.upload(CAVIAR)
    page.open_tab("learn")
    page.click("#make-lesson")
    add_step(page, "Which groups?")
    page.click("#writer-close")
    page.drag("bread", 70)
    add_step(page, "<b>Who</b> moves?")
    page.click("#writer-steps li:last-child [data-writer=up]")
    page.wait(lambda: page.find("#writer-steps [name=ask]").get_property("value").startswith("<b>"))
    page.find("#writer-title").send_keys("Bread")
    page.click("#writer-table")
    page.click("[data-writer=save]")
    saved = page.downloaded("Bread.lesson.json").read_text()

    page.reload()
    page.from_file_menu("#forget")
    page.upload(saved, "dropped.json")
    page.wait(lambda: page.texts("#lesson-ask") == ["<b>Who</b> moves?"])
    page.click("#message-offer")
    assert len(page.all("#writer-steps li")) == 2
    page.click("#writer-close")
    page.click("#lesson-next")
    assert page.texts("#lesson-tell") == ["Only <i>C</i>."]
    assert page.moved == 1
