"""From a formula's text to SQLGlot's tree. Only the tokens of our own language reach its parser."""

from sqlglot import Dialect, exp
from sqlglot.errors import ParseError, TokenError
from sqlglot.tokenizer_core import Token, TokenType

from commensura.clustering.base.wording import quoted
from commensura.clustering.tables.formulas.terms import FormulaError, Span
from commensura.clustering.tables.formulas.writing import KEYWORDS

SIGNS = frozenset("+ - * / ( ) , = == <> != < <= > >=".split())
ADVICE = {
    "^": "Write POWER(x, 2) for a power.",
    "**": "Write POWER(x, 2) for a power.",
    "%": "Write 0.45 or 45, as the column has it. A name with % in it needs double quotes.",
    "&": "Write AND.",
    "&&": "Write AND.",
    "|": "Write OR.",
    "||": "Write OR.",
    "!": "Write NOT.",
}
QUOTING = "Put a column’s name in \"double quotes\", and text in 'single quotes'."
DEEPEST = 20
# Before a function's name, so that SQLGlot gives none a syntax or a meaning of its own.
CALL = "call:"
VALUES = (TokenType.IDENTIFIER, TokenType.NUMBER, TokenType.STRING)


def parsed(formula: str) -> exp.Expr:
    dialect, whole = Dialect(), (0, len(formula))
    try:
        # After a bracket, no first word is taken for a command that swallows the rest.
        tokens = dialect.tokenize(f"({formula}")[1:]
    except TokenError:
        raise FormulaError("A quote or a comment is not closed.", whole) from None
    if not tokens:
        raise FormulaError("The formula is empty.", whole)
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        token.start, token.end = token.start - 1, token.end - 1
        _admit(token, following)
    _check_order(tokens)
    try:
        trees = dialect.parser().parse(tokens, formula)
    except ParseError as error:
        place = error.errors[0].get("line"), error.errors[0].get("col")
        token = next((each for each in tokens if (each.line, each.col) == place), tokens[-1])
        problem = (
            f"Something is missing or out of place at {quoted(formula[slice(*_span(token))])}."
        )
        raise FormulaError(problem, _span(token)) from None
    if not (trees and trees[0]):
        raise FormulaError("A formula starts with a column, a value or a function.", whole)
    return trees[0]


def span_of(node: exp.Expr) -> Span:
    """From its first name or value to its last."""
    places = [each.meta for each in node.walk() if "start" in each.meta]
    if not places:
        return span_of(node.parent) if node.parent else (0, 0)
    return min(each["start"] for each in places), max(each["end"] for each in places) + 1


def _span(token: Token) -> Span:
    return token.start, token.end + 1


def _admit(token: Token, following: Token | None) -> None:
    """Any word that is not one of ours is a name, even if SQL reserves it."""
    word, after = token.text.upper(), following.token_type if following else None
    if token.token_type in VALUES or word in SIGNS or word in KEYWORDS:
        return
    if word == "DATE" and after == TokenType.STRING:
        return
    if token.token_type != TokenType.VAR and not word.replace(" ", "_").isidentifier():
        problem = f"{quoted(token.text)} has no meaning in a formula. {ADVICE.get(word, QUOTING)}"
        raise FormulaError(problem, _span(token))
    if after == TokenType.L_PAREN:
        token.token_type, token.text = TokenType.VAR, CALL + word
    else:
        token.token_type = TokenType.IDENTIFIER


def _check_order(tokens: list[Token]) -> None:
    """SQLGlot would take `a b` for an alias, and overlook a stray comma."""
    opened: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        kind, after = token.token_type, following.token_type if following else None
        if kind in (TokenType.L_PAREN, TokenType.CASE):
            opened.append(token)
        elif kind in (TokenType.R_PAREN, TokenType.END):
            opener = TokenType.CASE if kind == TokenType.END else TokenType.L_PAREN
            if not opened:
                raise FormulaError(f"This {quoted(token.text)} closes nothing.", _span(token))
            if opened[-1].token_type != opener:
                break
            opened.pop()
        if len(opened) > DEEPEST:
            raise too_deep(_span(token))
        ends_a_value = kind in (*VALUES, TokenType.R_PAREN, TokenType.END)
        if following and ends_a_value and after in (*VALUES, TokenType.VAR, TokenType.L_PAREN):
            name = quoted(following.text.removeprefix(CALL))
            problem = f"An operator such as + or AND is missing before {name}. {QUOTING}"
            raise FormulaError(problem, (token.start, following.end + 1))
        is_loose = not opened or after in (TokenType.COMMA, TokenType.R_PAREN)
        if kind == TokenType.COMMA and is_loose:
            problem = "This comma is out of place. Write numbers as 1250.5."
            raise FormulaError(problem, _span(token))
    if opened:
        is_case = opened[-1].token_type == TokenType.CASE
        problem = "This CASE has no END." if is_case else "This bracket is not closed."
        raise FormulaError(problem, _span(opened[-1]))


def too_deep(span: Span) -> FormulaError:
    return FormulaError("This is too much for one formula. Make part of it a column first.", span)
