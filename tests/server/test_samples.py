from commensura.components.dashboard import build_app
from commensura.server.store import SURVEY, Store


def test_the_survey_sample_opens_with_a_segment_for_each_planted_type():
    store = Store()
    client = build_app(store).server.test_client()
    client.get("/")
    answer = client.post("/api/answer", json={"table": SURVEY}).json
    planted = store.survey.study(store.survey.first_reading).table.columns[-1]
    assert len(answer["segments"]["sizes"]) == len(planted.levels) == 3
    assert answer["headline"]["count"] == "0"
