"""Every note's code, with its English. `sentences` explains the fields of a template."""

from enum import Enum, unique

_BOTH_WAYS = "A cell that allows both follows those around it, so check it or correct the file."
_SAMPLED = "This method was fitted on a seeded sample of {rows:,} rows. Every row"
_REPEATED = "{column} is the same on every line in {share:percent} of orders with several, so it"
_STATUS = "{count:# line} whose {column} is {levels:quoted 8 or}"
_FAR_OUT = (
    "deciding this result: segment {segment} is just {count:# customer}, far out on {column}."
)
_APART = "{column} has {count:# value} far from the rest, at {reach:run}, where the next is {next}."
_RATES = " That makes its scale, and every exchange rate quoted in it, "


@unique
class Code(Enum):
    # Preparing
    ROWS_NOT_IN_USE = "{count:# row} {count:is|are} left out: {causes:clauses}."
    LEFT_OUT_FOR = "{reason} ({count:,})"
    LEVEL_UNKNOWN = "{column} has no level {level:quoted}, so no row matches it."
    LEVEL_MISSPELT = "{column} has no level {level:quoted}. Did you mean {near:quoted}?"
    OTHER_ROWS_THERE = (
        "{rows:Row|Rows} {rows} {rows:is|are} not what was left out before, "
        "and {rows:stays|stay} in."
    )
    # The file
    TEXT = "Read as {encoding} text, separated by {separator:separator}."
    SPACED_TEXT = "Read as {encoding} text, in columns parted by spaces."
    PARQUET = "Read as Parquet."
    STATISTICAL = "Read as {program} data, with its labels."
    DECLARED_GAPS = "The codes that the file declares missing are gaps, in {columns:column 5}."
    SHEET = "Read the sheet {sheet:quoted}."
    SHEET_OF_SEVERAL = "Read the sheet {sheet:quoted}. The workbook also has {others:quoted}."
    QUOTED_LINES = "The quotes around each line were taken off."
    FORMULA_GUARDS = "The ' that guards against formulas was taken off {count:# cell}."
    GAPS_CLOSED = (
        "The sheet’s long gaps were closed. It reaches as far as row {row:,} and column {letter}."
    )
    MERGED_CELLS = (
        "A merged cell’s value fills each of its rows, in {letters:column|columns} {letters}."
    )
    HIDDEN_ROWS = (
        "The sheet has {count:# hidden row} ({runs:run}). Hidden rows are read like the others."
    )
    HIDDEN_COLUMNS = (
        "The sheet hides {headed:column|columns} {headed:headed}. "
        "A hidden column is ignored until you give it a role."
    )

    # Its rows and its header
    SHORT_HEADER = "The header is one name short, so the first column was read as unnamed."
    SHORT_ROWS = "{count:# row} ended early, first row {row:,}. The missing cells are gaps."
    NO_HEADER = "The first row was read as data, so the columns are numbered."
    EMPTY_ROWS = "{count:# empty row} skipped."
    EMPTY_COLUMNS = "{count:# empty column} skipped."
    REPEATED_NAMES = "Repeated column names were numbered: {names}."
    TITLE_ROWS = "{count:# title row} skipped: {example:quoted}."
    UNITS_ROW = "The row under the header was read as units: {example:quoted}."
    QUESTION_ROWS = (
        "{count:The row|The # rows} under the header {count:describes|describe} the questions, "
        "as in an export from {program}."
    )
    TICKED_OPTIONS = "A blank means no in {columns:column 5}, where an option has its own column."
    TRIAL_RESPONSES = "{count:# response} marked as a preview, a test or spam skipped."
    REPEATED_HEADER = "{count:# repeat} of the header skipped."
    FOOTNOTES = (
        "{count:A footnote was skipped:|# footnotes were skipped, such as} {example:quoted}."
    )
    GROUP_HEADINGS = (
        "{count:A group’s heading was skipped:|# headings of groups were skipped, such as} "
        "{example:quoted}."
    )
    TOTALS = (
        "{count:A totals row was skipped:|# totals rows were skipped, such as} {example:quoted}."
    )
    DOUBTFUL_SKIPPED = (
        "{count:A doubtful row was skipped:|# doubtful rows were skipped, such as} "
        "{example:quoted}."
    )
    DOUBTFUL_KEPT = (
        "{count:The row|# rows such as} {example:quoted} may not be "
        "{count:a customer. It was|customers. They were} kept."
    )

    # A column
    GAPS = "{column}: a gap stands for {count:# cell} with no {what}, such as {cells:examples}."
    EITHER_MARK = (
        "{column}: the mark in {cell:quoted} could be for thousands or decimals. "
        "Read as {taken:figure}."
    )
    DECIMAL_COMMA = "{column}: read with a decimal comma."
    MIXED_MARKS = (
        "{column}: the decimal mark changes: it is a point in {point:quoted}, and a comma in "
        "{comma:quoted}. " + _BOTH_WAYS
    )
    MIXED_PER_CENT = (
        "{column}: some cells have a per cent sign and some do not. {cell:quoted} was read as "
        "{taken:figure}%. If that is wrong, give each cell its sign."
    )
    MIXED_UNITS = "{column}: {units} are mixed, and not converted."
    DURATIONS = "{column}: read as lengths of time, so {cell:quoted} is {minutes:amount} minutes."
    SERIAL_DATES = "{column}: the numbers were read as a spreadsheet’s dates."
    EITHER_DATE_ORDER = (
        "{column}: {cell:quoted} could be day or month first. It was read day first."
    )
    MIXED_DATE_ORDERS = (
        "{column}: the date order changes: the day is first in {day:quoted}, and the month in "
        "{month:quoted}. " + _BOTH_WAYS
    )
    UNLISTED_LEVELS = (
        "{column}: its order leaves out {unlisted:quoted}. "
        "From lowest to highest it is now {levels:plain 12}."
    )
    MERGED_SPELLINGS = "{column}: spellings that differ in case or spaces count as {levels:quoted}."
    SETTLED_WAY = "{column} could be read two ways. It was read with {taken:way}."
    CHANGED_WAY = (
        "{column} changes part of the way through the file, from {before:way} to {after:way}. "
        "Each stretch was read its own way."
    )
    MAY_BE_ID = "{column} could be an ID, but some values repeat, so it counts as a variable."
    DEMOTED = "Left out of the distance: {groups:clauses}."
    DEMOTED_FOR = "{columns:column {most}} ({reason:reason})"

    # A survey's answers
    IN_ORDER = "{columns:column 3}: from lowest to highest, {levels:quoted 11}."
    ORDER_UNKNOWN = (
        "{column}: the order of {levels:quoted 11} cannot be told from the words. "
        "Until it is given, they count as unordered."
    )
    END_NUMBERED = "{column}: {cell:quoted} has no number, and was read as {number:amount}."
    WORDS_AS_GAPS = "{words:quoted 4} {words:is a gap|are gaps} in {columns:column 3}."
    CODES_AS_GAPS = (
        "{codes:plain 5} {codes:looks like a code|look like codes} for no answer in "
        "{columns:column 3}, so {count:# cell} {count:is a gap|are gaps}."
    )
    OPTIONS_SPLIT = "{column} lists several answers. Each has a yes/no column: {options:quoted 6}."
    MAY_BE_CASE_WEIGHT = "{column} looks like a survey weight, so it is not clustered."

    # Transactions
    LOOKS_LIKE_TRANSACTIONS = (
        "This looks like transactions: {customers:,} customers over {lines:,} lines. "
        "Its segments are of lines, not of people."
    )
    RIVALS = "The {setting} could also be {columns:column 4 or}."
    SUMMARISED = (
        "{count:# line} became {rows:# row}, one for each {column}: value from {factors:product}"
        "{refunds:less}; dates from {date:column}; orders from {order:column}."
    )
    WITHOUT_CUSTOMER = "{count:# line} with no {column} left out."
    TOO_LATE = "{count:# line} after {as_of} left out."
    RETURNS = "{count:# line} of returns taken off value, and not counted as orders."
    REPEATING_A_TOTAL = "{count:# line} repeating an order’s total share it equally."
    WITHOUT_AMOUNT = "{count:# line} with no amount counted as worth nothing."
    WITHOUT_DATE = "{count:# line} with no date left out of recency and trend."
    STATUS_LEFT_OUT = _STATUS + " left out."
    STATUS_SUBTRACTED = _STATUS + " taken as returns."
    CUSTOMERS_LOST = "No row for {count:# customer} with every line left out."
    CONVERTED = "{column} was converted: {rates:rate 8}."
    COUNTED_ONCE = _REPEATED + " counts once."
    MAY_BE_ORDER_TOTAL = _REPEATED + " may be their total. Every line was added."
    STRAY_DATES = (
        "{column} is far from the rest on {count:# line}, such as {date}. That counts as no date. "
        "Correct it in the file."
    )
    SPAN = "The dates run from {first}, and recency counts back from {last}."
    SHORT_SPAN = "The file spans under {days} days, so recency and trend say little."

    # The check of the data
    STANDS_APART = _APART
    STRETCHES_SCALE = _APART + _RATES + "{stretch:percent} too high."
    MULTIPLIES_SCALE = _APART + _RATES + "{times:amount} times too high."
    LIKELY_CODES = (
        "{column}: {codes:plain 5}, in {count:# row}, {codes:looks like a code|look like codes} "
        "for no answer. The rest run from {low} to {high}."
    )
    COPIED_ROWS = "{count:# row} {count:is a copy of another|are copies of others}."
    COPIED_BUT_FOR_ID = (
        "{count:# row} {count:is a copy of another|are copies of others}, apart from {column}."
    )
    TWINS = "{columns:column 4} say almost the same thing, so it counts {spare:twice|many times}."
    TOTAL_BESIDE_PARTS = "{column} is the sum of {parts:column 4}, so they count twice."
    LONG_TAILS = (
        "{columns:column 5} {columns:has a long tail|have long tails}: 1% of customers make "
        "{share:percent} of the spread in {column}."
    )
    STRAIGHT_LINERS = (
        "{count:# respondent} gave the same answer to all {questions} questions, "
        "perhaps without reading them."
    )
    JUST_AGREEING = (
        "These segments mostly sort people by how much they agree. Their average "
        "over {questions} questions is {share:percent} of the difference."
    )

    # What was done on the way to the distance
    BLANK_ROWS = "No segment for {count:# row} with no value in any variable in use."
    EXCLUDED = (
        "No segment for {count:# row} beyond {beyond} standard deviations in {columns:column}."
    )
    FILLED = "The median fills {count:# gap} in {columns:column}."
    CAPPED = "Capping pulls in {count:# value} in {columns:column}."
    NO_SPREAD = (
        "Most customers share one value of {columns:column}, so this scaler finds no spread "
        "there. The mean absolute deviation is used instead."
    )
    LOGGED_APART = "After a log, {columns:column} cannot share the scale of unlogged columns."

    # A result
    EXPLAINED = "On held-out rows these segments explain {share:percent} of {column}."
    LEARNED = (
        "On customers that the search never saw, the learned weights explain "
        "{learned:fine_percent} of {column}, equal weights {equal:fine_percent} and a tree "
        "{tree:fine_percent}."
    )
    NOT_LEARNED = (
        "The search found no weights that explain {column} better than {rival}, so nothing was "
        "changed."
    )
    GIVES_AWAY = (
        "{column} alone explains {share:percent} of {outcome:column}, so it may give the outcome "
        "away. Switch it off unless it is known beforehand."
    )
    SEARCH_BLOCKED = (
        "Extreme values of {column} held the search back: most of the promising weights left a "
        "segment under {least:percent}."
    )
    HELD_OUT = (
        "On held-out rows these segments explain {directed:percent} of {column}, and k-means "
        "segments {undirected:percent}."
    )
    TIE = (
        "This is a tie: a different grouping is exactly as good under these weights. "
        "Shown is the one that keeps the earliest rows together."
    )
    EXTREME_VALUES = "A few extreme values are " + _FAR_OUT
    LONG_TAIL = "A long tail is " + _FAR_OUT
    FLATTENED = (
        "An outlier is deciding how much {column} counts: {middle:percent} of customers are "
        "squeezed into {span:percent} of its range."
    )
    IGNORES_WEIGHTS = (
        "This method ignores weights: a slider stretches the picture and moves nobody."
    )
    SUITS_LATENT = (
        "Most of these variables are yes/no, and ellipses fit those badly. "
        "Latent classes are made for them."
    )
    BANDED = "Latent classes need few answers, so {columns:column} went into up to five bands."
    ABOVE_OWN_MEAN = (
        "Latent classes ask only whether a centred answer is above the person’s own mean."
    )
    GAPS_KEPT = "{count:# gap} had no say in any segment. The plots draw a gap at the median."
    IGNORES_CASE_WEIGHTS = (
        "This method cannot use case weights: it finds its segments as if every row counted once. "
        "The scales, shares and profiles are still weighted."
    )
    FEWER_SEGMENTS = "This method found only {count:# segment} here."
    SET_ASIDE = "Set aside, and so fixed: segment {segments:plain 5}."
    SAMPLED_SPLITS = _SAMPLED + " follows its splits."
    SAMPLED_NEIGHBOURS = (
        "This method gathered every row around a seeded sample of {rows:,} rows, and then merged "
        "those small clusters."
    )
    SAMPLED_MEDOIDS = (
        "This method began its search on a seeded sample of {rows:,} rows. Every row joins its "
        "nearest medoid."
    )
    SAMPLED_MIXTURE = _SAMPLED + " joins its likeliest segment."
    SAMPLED_NODES = _SAMPLED + " joins its nearest node."
    SAMPLE_MOVES = (
        "This method draws a sample, and another seed puts {share:percent} of customers in a "
        "different segment ({tries:in one try|the mean of # tries})."
    )

    # A model and a later file
    NEAREST_CENTRE = (
        "The method has no exact rule for new rows, so each goes to the nearest centre. That "
        "agrees with the method for {agreement:fine_percent} of the original customers."
    )
    BOTH_WEIGHTED = "Shares and averages are weighted by {column}, then and now."
    NEITHER_WEIGHTED = (
        "The model was fitted with the case weight {column}. Here every row counts once, in the "
        "old figures too.{cause}"
    )
    OLD_SHARES_BY_RULE = "The old shares are worked out by that rule too."
    PER_CENT_AS_STORED = "The table must hold {columns:column} as 45 for 45%."
    SEGMENT_COLUMN_TAKEN = "The file has a segment column already, so these are in {column}."
    FLAGGED = "{count:# row} flagged “{flag}”."
    MODELS_SHEET = "Read the sheet {sheet:quoted}, as the model was fitted on one of that name."
    RESCALED = "{column} was converted to match the model, which has 45% as {written}."
    OTHER_UNIT = "{column} is in {units}, and the model’s was in {then}. It was not converted."
    OTHER_SIZE = "{column} averages {now:amount}, and the model’s {then:amount}. Check its unit."
    ZERO_SHARE = "{column} is not in the file, and the other shares add up to 100, so it is 0."


# Notes on rows that held something, and are not in the table.
SKIPPED_ROWS = frozenset(
    {
        Code.TITLE_ROWS,
        Code.UNITS_ROW,
        Code.REPEATED_HEADER,
        Code.TRIAL_RESPONSES,
        Code.FOOTNOTES,
        Code.GROUP_HEADINGS,
        Code.TOTALS,
        Code.DOUBTFUL_SKIPPED,
        Code.ROWS_NOT_IN_USE,
    }
)

# What a note's choice is called. `other` is the value that it would set.
OFFERS = {
    **dict.fromkeys(SKIPPED_ROWS, "Keep such rows as customers"),
    Code.SHEET_OF_SEVERAL: "Read {other:quoted}",
    Code.MODELS_SHEET: "Read {other:quoted}",
    Code.NO_HEADER: "Use it as the header",
    Code.DOUBTFUL_KEPT: "Skip such rows",
    Code.EITHER_MARK: "Read as {rival:figure}",
    Code.SERIAL_DATES: "Read as numbers",
    Code.EITHER_DATE_ORDER: "Read month first",
    Code.MERGED_SPELLINGS: "Keep them apart",
    Code.SETTLED_WAY: "Read it with {other:way}",
    Code.MAY_BE_ID: "Make it an ID",
    Code.CODES_AS_GAPS: "Keep them as numbers",
    Code.LIKELY_CODES: "Treat as no answer",
    Code.OPTIONS_SPLIT: "Keep it as one category",
    Code.MAY_BE_CASE_WEIGHT: "Use it as the case weight",
    Code.DEMOTED: "Bring one in",
    Code.SUITS_LATENT: "Use latent classes",
    Code.STATUS_LEFT_OUT: "Count them",
    Code.COUNTED_ONCE: "Add up every line",
    Code.MAY_BE_ORDER_TOTAL: "Count it once",
}


SEPARATOR_NAMES = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
WAYS = {
    "point": "a decimal point",
    "comma": "a decimal comma",
    "dmy": "the day first",
    "mdy": "the month first",
}
