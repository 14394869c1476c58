"""What a column's name suggests, by its whole words. The values have the last word."""

import re
import unicodedata

ID_WORDS = set("id uuid guid uid pid cid rownames rowname identifier pk sk ssn".split())
# These say how much, so a name with one is not a code, however it ends.
MEASURE_WORDS = set(
    "per of to by avg average mean total sum count amount spend spent revenue sales income price "
    "cost value balance score rate share visits orders purchases calls minutes days months".split()
)
CODE_WORDS = set(
    "code type class group category segment cluster status region channel gender sex education "
    "store branch country state year race ethnicity occupation marital industry department dept "
    "district county province language nationality religion geschlecht sexe sexo sesso geslacht "
    "filiale".split()
)
DATE_WORDS = set("date dt dob joined since born birthdate birthday signup created fecha".split())
# What is usually numbered, and the words for its number. They are often run together, as CUSTNO.
_OWNER = (
    "(customer|cust|client|cliente|kunde|kunden|account|acct|member|user|household|contact|person"
    "|respondent|employee|emp|order|invoice|transaction|product|item|stock|store|card|record|row"
    "|buyer|shopper|visitor|guest|subscriber|donor|patient|student|player|session|case|loan)"
)
_NUMBER = "(id|no|nr|nbr|num|nummer|number|code|cd|key|ref)"
_CUSTOMER_NUMBER = re.compile(
    rf"(customer|cust|client|kunden?|account|acct|member|user) ?{_NUMBER}?"
    r"|(n|no|nr|numero|numer|code|codice|codigo)( d[eiou]| del)? (cliente?|klienta)"
)
_NUMBERING = re.compile(
    rf"(.* )?{_OWNER}{_NUMBER}|(.* )?(?!key){_NUMBER}|.+ key|(id|cod|codigo) ?{_OWNER}|index|row"
    r"|.*(nr|nummer|番号|编号)"  # German, Japanese and Chinese write no space
)
_PHONE = re.compile(
    r"(.* )?(phone|telephone|telefon[eo]?|telefoon|tel|mobile|celular)( no| number)?"
)
_POSTCODE = re.compile(
    r"(.* )?(zip|zipcode|plz|postleitzahl|postal|postale|postcode|postalcode|pincode|cep|pocztowy)"
    r"( ?\d| code| prefix)*"
)
_CODE = re.compile(r"(.* )?(code|cd|cde|mcc|sic|naics|fips)( ?\d| prefix)*")
_ROW_NUMBERING = re.compile(
    r"(column|unnamed|index level) \d+|index|row ?(id|no|num|number|names?)?|(s|sr|sl)? ?no|x?"
)


def without_unit(name: str) -> str:
    return re.sub(r"\s*[(\[][^()\[\]]*[)\]]$", "", name) or name


def name_words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=ID)(?=[A-Z][a-z])", " ", re.sub(r"[(\[].*", "", name))
    return re.findall(r"[^\W_]+", spaced.replace("/", " per ").lower()) or [""]


def plain_words(text: str) -> list[str]:
    """In lower case, without accents."""
    return name_words(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))


def _names_a_measure(name: str) -> bool:
    return bool(MEASURE_WORDS & set(name_words(name)))


def _is_named(name: str, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.fullmatch(" ".join(plain_words(name)))) and not _names_a_measure(name)


def names_an_id(name: str) -> bool:
    words = name_words(name)
    opens_so = words[0] in ID_WORDS and not _names_a_measure(name)
    return opens_so or (words[-1] in ID_WORDS and "per" not in words)


def names_a_numbering(name: str) -> bool:
    """Such as Cust#, Kundennr or zip: an ID or a code, if the values agree."""
    patterns = (_NUMBERING, _PHONE, _POSTCODE, _CODE)
    return (
        names_an_id(name)
        or names_a_customer_number(name)
        or any(_is_named(name, pattern) for pattern in patterns)
    )


def names_a_customer_number(name: str) -> bool:
    return _is_named(name, _CUSTOMER_NUMBER) or (name.endswith("#") and not _names_a_measure(name))


def names_a_phone(name: str) -> bool:
    return _is_named(name, _PHONE)


def names_a_code(name: str) -> bool:
    return _is_named(name, _CODE) or names_a_postcode(name)


def names_a_row_number(name: str) -> bool:
    return bool(_ROW_NUMBERING.fullmatch(" ".join(name_words(name))))


def names_a_postcode(name: str) -> bool:
    return _is_named(name, _POSTCODE)


def names_a_category(name: str) -> bool:
    words = name_words(name)
    return words[-1] in CODE_WORDS and len(words) <= 2 and not _names_a_measure(name)


def names_a_date(name: str) -> bool:
    words = set(name_words(name))
    is_dated = DATE_WORDS & words or name.lower().endswith("datum")
    return bool(is_dated) and not MEASURE_WORDS & (words - {"of", "sales"})
