from sklearn.metrics import adjusted_rand_score

from commensura.clustering.base.codes import Code
from commensura.clustering.explaining.advice import advise
from commensura.clustering.recipes.recipe import Group
from commensura.sample_data import SURVEY_TYPES, sample_survey


def test_latent_classes_of_centred_answers_find_the_planted_types():
    source = sample_survey()
    study = source.study(source.first_reading)
    answers = Group(name="Answers", members=tuple(study.default_columns), centred=True)
    recipe = study.default_recipe().but(k=SURVEY_TYPES, method="latent", groups=(answers,))
    found = study.segment(recipe)
    assert adjusted_rand_score(study.table["Planted type"].values, found.segments) > 0.9
    assert Code.ABOVE_OWN_MEAN in [note.code for note in advise(found)]
