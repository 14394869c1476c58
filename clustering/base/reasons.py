"""Why a column does not start in the distance."""

from enum import StrEnum, unique

from commensura.clustering.base.limits import MOST_LEVELS


@unique
class Reason(StrEnum):
    NONE = ""
    IDENTIFIER = "identifies a row"
    CODE = "looks like a code"
    CONSTANT = "the same for everyone"
    CASE_WEIGHT = "the case weight"
    FLAG = "yes or no"
    DATE = "date"
    CATEGORY = "category"
    DESCRIBES = "describes the respondent"
    SURVEY_WEIGHT = "looks like a survey weight"
    SPLIT = "split into its options"
    FORMULA = "made by a formula"
    EMPTY = "empty"
    ALMOST_EMPTY = "unnamed and almost empty"
    HIDDEN = "hidden in the workbook"
    PARADATA = "recorded by the form"
    FREE_TEXT = "free text"
    MANY_LEVELS = f"free text, or over {MOST_LEVELS} levels"
    SET_TO_CLUSTER = "set to cluster"
    SET_TO_PROFILE = "set to profile"
    SET_TO_ID = "set to ID"
    SET_TO_IGNORE = "set to ignore"


# How a reason is put after a list of names.
BRIEFLY = {Reason.IDENTIFIER: "identifier", Reason.CODE: "coded", Reason.CONSTANT: "constant"}
