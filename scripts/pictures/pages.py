"""The examples that open the reference pages."""

from scripts.pictures.camera import named, opened
from scripts.pictures.images import save, tiled

PRICES_OF_A_CHILD = ("£2,000", "£9,000", "£40,000")


def sample(link: str) -> None:
    with opened(link) as page:
        page.type(named("Type the weight of Income (£)"), "2")
        save("explore", page.still())
        page.click("#reset")
        page.open_tab("compare")
        page.click("#suggest")
        page.find("[data-testid=candidate] .reason")
        save("compare", page.still())
        page.open_tab("robustness")
        page.expect("#verdict", "All 4 segments hold, but only to ×1.5")
        save("robustness", page.still())
        page.click("#aims summary")
        page.choose("#value", "Yearly spend (£)")
        page.choose("#target", "Loyalty card")
        page.click("#aims summary")
        page.open_tab("segments")
        save("segments", page.still())


def survey(link: str) -> None:
    with opened(link) as page:
        page.click("#files summary", "#use-survey")
        page.expect("#notes", "Centre the answers")
        page.click("#notes .note button")
        save("centring", page.still())


def room(link: str, presenters_link: str) -> None:
    with opened(presenters_link, 1180, 664) as presenter, opened(link, 360, 664) as phone:
        presenter.open_tab("learn")
        presenter.click("[data-testid=lesson-link][href$=child]", "#present")
        phone.click("[data-choice='1']")
        presenter.expect("#vote-status", "1 of 1")
        save("room", tiled([presenter.still(), phone.still()], across=2))
        presenter.click("#lesson-next")
        save("lesson", presenter.still())
        presenter.click("#lesson-rates")
        for price in PRICES_OF_A_CHILD:
            # With no cookie, the same browser is another participant.
            phone.browser.delete_all_cookies()
            phone.browser.get(link)
            phone.click("#opinion-typed")
            phone.type("#opinion-typed", price)
            phone.click("#opinion-send")
            phone.expect("#opinion-status", f"Sent: {price}")
        presenter.expect("#opinions-count", "3 of")
        presenter.click("#opinions-reveal")
        presenter.expect("#opinions-headline", "£2,000 to £40,000")
        presenter.expect("#opinions-camps-title", "3 people")
        save("opinions", presenter.still())
