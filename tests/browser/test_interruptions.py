import resource
from urllib.parse import urlsplit

import pytest

from tests.examples import CAVIAR, blobs


def restarted(app, start_app):
    return start_app("--port", str(urlsplit(app.link).port))


def test_a_restart_during_a_drag_loses_nothing(page, start_app):
    page.server_may_vanish = True
    app = start_app()
    page.visit(app.link)
    page.mouse().click_and_hold(page.labelled("Weight of Children")).move_by_offset(20, 0).perform()
    app.stop()
    page.mouse().move_by_offset(30, 0).release().perform()
    page.wait(lambda: "not answering" in page.message)
    position = int(page.value("Weight of Children"))
    restarted(app, start_app)
    page.settle()
    assert (page.message, page.moved > 0) == ("", True)
    assert page.value("Type the weight of Children") == f"{10 ** (position / 100):.3g}"


@pytest.mark.slow
def test_a_restart_during_an_upload_is_reported_and_the_file_opens_afterwards(page, start_app):
    page.server_may_vanish = True
    app = start_app()
    page.visit(app.link)
    page.type("Type the weight of Children", "5")
    (page.folder / "big.csv").write_text(blobs(5000).to_csv(index=False))
    page.driver.set_network_conditions(latency=0, download_throughput=-1, upload_throughput=20_000)
    page.find("#file").send_keys(str(page.folder / "big.csv"))
    page.find("#upload[data-phase=busy]")
    app.stop()
    page.driver.delete_network_conditions()
    page.wait(lambda: "big.csv was not opened" in page.message)
    assert page.value("Type the weight of Children") == "5"
    restarted(app, start_app)
    page.upload(CAVIAR)
    assert page.stage("rows") == 4


@pytest.mark.slow
def test_a_full_disk_stops_only_a_workbook_and_says_so(page, start_app):
    app = start_app()
    page.visit(app.link)
    resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, (10_000, 10_000))
    page.upload(blobs(30_000).to_csv(index=False))
    page.ask_for("xlsx")
    page.wait(lambda: "Check the disk" in page.message)
    assert len(page.export("csv", "customers-segments.csv").read_text().splitlines()) == 30_001


def test_two_tabs_keep_their_own_files_and_settings(page, app):
    page.upload(CAVIAR)
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.visit(app.link)
    page.upload(blobs(60).to_csv(index=False))
    page.type("Number of segments", "7")
    page.driver.switch_to.window(first)
    page.type("Type the weight of bread", "0.1")
    assert (page.stage("rows"), page.sizes) == (4, [2, 2])


def test_an_upload_during_background_work_leaves_nothing_of_the_old_table(page):
    page.upload(blobs(60_000).to_csv(index=False))
    page.click("[data-tab=robustness]")
    page.wait(lambda: "Trying" in "".join(page.texts(".working")))
    page.upload(CAVIAR)
    page.fill_cards()
    assert "too few customers" in page.find("#reasons").text
    assert len(page.all("#firmness tbody tr")) == 2
