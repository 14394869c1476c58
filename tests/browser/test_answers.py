import numpy as np
import pandas as pd

MEHR = ["nie", "selten", "oft", "immer"]


def test_a_surveys_doubts_are_settled_by_clicks(page):
    rng = np.random.default_rng(0)
    words = {name: rng.choice(MEHR, 80) for name in ("Kino", "Sport", "Lesen")}
    survey = pd.DataFrame({**words, "Service": rng.choice([1, 2, 3, 4, 5, -99], 80)})
    page.upload(survey.to_csv(index=False).encode(), "survey.csv")
    page.open_tab("data")
    for place, word in enumerate(MEHR[:-1], 1):
        page.click(f'#doubts .chip[data-value="{word}"]')
        page.wait(lambda n=place: len(page.all('#doubts [aria-pressed="true"]')) == n)
    page.click('#doubts .chip[data-value="immer"]')
    page.wait(lambda: page.texts("#columns .unfolds").count("Ordered levels") == 3)

    page.click('#doubts [data-value="keep-codes"]')
    page.wait(lambda: not page.all("#doubts .note"))
    assert "−99 to 5" in page.find('#columns [data-column="Service"]').text
