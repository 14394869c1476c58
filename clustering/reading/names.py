"""What a column's name suggests. The values have the last word."""

import re

ID_WORDS = {"id", "uuid", "guid", "rownames", "rowname", "identifier", "pk", "sk", "ssn"}
# These say how much, so a name with one is not a code, however it ends.
MEASURE_WORDS = set(
    "per of to by avg average mean total sum count amount spend spent revenue sales income price "
    "cost value balance score rate share visits orders purchases calls minutes days months".split()
)
CODE_WORDS = set(
    "code type class group category segment cluster status region channel gender sex education "
    "store branch country state year".split()
)
DATE_WORDS = set("date dt dob joined since born birthdate birthday signup created fecha".split())
_NUMBERING = re.compile(
    r"(no|nr|num|nummer|number|code|key|ref|番号|编号|\bzip|plz|phone|telefon|postal)$"
    r"|^(id|cod|customer$|client$|account$|member$|mobile$|index$|row$)"
    r"|(?<!pa)(?<!val)(?<!qu)(?<!ac)(?<!\bb)(?<!\bk)(?<!lip)id$"
)
_ROW_NUMBERING = re.compile(
    r"(column|unnamed|index level) \d+|index|row ?(id|no|num|number|names?)?|(s|sr|sl)? ?no|x?"
)


def without_unit(name: str) -> str:
    return re.sub(r"\s*[(\[][^()\[\]]*[)\]]$", "", name) or name


def name_words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"[(\[].*", "", name))
    return re.findall(r"[^\W_]+", spaced.replace("/", " per ").lower()) or [""]


def _names_a_measure(name: str) -> bool:
    return bool(MEASURE_WORDS & set(name_words(name)))


def names_an_id(name: str) -> bool:
    words = name_words(name)
    return bool(ID_WORDS & {words[0], words[-1]}) and "per" not in words


def names_a_numbering(name: str) -> bool:
    """Such as Cust#, Kundennr or zip: an ID or a code, if the values agree."""
    numbered = name.endswith("#") or _NUMBERING.search(" ".join(name_words(name)))
    return names_an_id(name) or (bool(numbered) and not _names_a_measure(name))


def names_a_row_number(name: str) -> bool:
    return bool(_ROW_NUMBERING.fullmatch(" ".join(name_words(name))))


def names_a_postcode(name: str) -> bool:
    return bool({"zip", "zipcode", "plz", "postal", "postcode"} & set(name_words(name)))


def names_a_category(name: str) -> bool:
    words = name_words(name)
    return words[-1] in CODE_WORDS and len(words) <= 2 and not _names_a_measure(name)


def names_a_date(name: str) -> bool:
    words = set(name_words(name))
    is_dated = DATE_WORDS & words or name.lower().endswith("datum")
    return bool(is_dated) and not MEASURE_WORDS & (words - {"of", "sales"})
