"""From SQLGlot's tree to a Term. Whatever has no rule here is refused."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from sqlglot import exp

from commensura.clustering.base.limits import LARGEST_NUMBER
from commensura.clustering.base.wording import listed, quoted
from commensura.clustering.tables.formulas import operations
from commensura.clustering.tables.formulas.operations import FUNCTIONS, as_type
from commensura.clustering.tables.formulas.parsing import CALL, parsed, span_of, too_deep
from commensura.clustering.tables.formulas.terms import SMALLEST_NUMBER, FormulaError, Span, Term
from commensura.clustering.tables.reading.levels import BLANK_LEVELS, folded

MOST_OPERATIONS = 2000
MOST_STEPS_DOWN = 50
COMPARISONS = {exp.EQ: "=", exp.NEQ: "<>", exp.LT: "<", exp.LTE: "<=", exp.GT: ">", exp.GTE: ">="}


def checked(formula: str, scope: Mapping[str, Term]) -> Term:
    """`scope` has a term for each column that the formula may use."""
    try:
        return _Checker(scope).term(parsed(formula))
    except RecursionError:
        raise too_deep((0, len(formula))) from None


@dataclass
class _Checker:
    scope: Mapping[str, Term]
    depth: int = field(default=0, init=False)

    def term(self, node: exp.Expr) -> Term:
        span = span_of(node)
        self.depth += 1
        if self.depth > MOST_STEPS_DOWN:
            raise too_deep(span)
        term = replace(self._term(node, span), span=span)
        self.depth -= 1
        if term.size > MOST_OPERATIONS:
            raise too_deep(span)
        return term

    def _term(self, node: exp.Expr, span: Span) -> Term:
        match node:
            case exp.Paren():
                return self.term(node.this)
            case exp.Column() if isinstance(node.this, exp.Identifier) and not node.table:
                return self._column(node.name, span)
            case exp.Literal():
                return _text(node.name) if node.is_string else _number(node.name, span)
            case exp.Null():
                return Term("constant", "gap")
            case exp.Boolean():
                return Term("constant", "condition", value=float(node.this))
            case exp.Cast() if node.this.is_string and node.to.is_type("date"):
                return operations.date_of(node.this.name, span)
            case exp.Neg():
                return operations.negated(self.term(node.this))
            case exp.Add() | exp.Sub():
                return self._sum(node)
            case exp.Mul():
                return operations.product(self.term(node.left), self.term(node.right))
            case exp.Div():
                return operations.quotient(self.term(node.left), self.term(node.right))
            case exp.And() | exp.Or():
                return operations.joined(node.key, list(map(self.term, node.flatten())))
            case exp.Not():
                return operations.opposite(self.term(node.this))
            case exp.Is() if isinstance(node.expression, exp.Null):
                is_gap = Term("is_gap", "condition", (self.term(node.this),))
                return operations.opposite(is_gap) if node.args.get("negate") else is_gap
            case exp.In() if node.expressions:
                return operations.among(
                    self.term(node.this), list(map(self.term, node.expressions))
                )
            case exp.Between() if not node.args.get("symmetric"):
                own, low, high = (self.term(node.args[key]) for key in ("this", "low", "high"))
                ends = [operations.compared(">=", own, low), operations.compared("<=", own, high)]
                return operations.joined("and", ends)
            case exp.Case() if node.args.get("ifs"):
                return self._case(node, span)
            case exp.Anonymous():
                return self._call(node, span)
            case exp.Binary() if type(node) in COMPARISONS:
                if type(node.left) in COMPARISONS or type(node.right) in COMPARISONS:
                    raise FormulaError("Join two comparisons with AND, or use BETWEEN.", span)
                sign = next(sign for kind, sign in COMPARISONS.items() if type(node) is kind)
                return operations.compared(sign, self.term(node.left), self.term(node.right))
        raise FormulaError("A formula cannot say this. Check for a missing value or sign.", span)

    def _column(self, name: str, span: Span) -> Term:
        alike = [each for each in self.scope if each.casefold() == name.casefold()]
        if name in alike or len(alike) == 1:
            return self.scope[name if name in alike else alike[0]]
        if alike:
            names = listed(list(map(quoted, alike)), last="or")
            raise FormulaError(f"{quoted(name)} could be {names}. Match its capitals.", span)
        by_key = {each.casefold(): each for each in self.scope}
        if any(folded(name) in map(folded, each.levels) for each in self.scope.values()):
            cure = f"Text goes in single quotes: '{name}'."
        elif near := get_close_matches(name.casefold(), by_key, n=1):
            cure = f"Did you mean {quoted(by_key[near[0]])}?"
        else:
            cure = "A formula can use the file’s columns and earlier formulas."
        raise FormulaError(f"There is no column called {quoted(name)}. {cure}", span)

    def _sum(self, node: exp.Expr) -> Term:
        """Without recursion, as a total may have hundreds of columns."""
        rest = []
        while isinstance(node, exp.Add | exp.Sub):
            rest.append((isinstance(node, exp.Sub), self.term(node.right)))
            node = node.left
        return operations.summed([(False, self.term(node)), *reversed(rest)])

    def _case(self, node: exp.Case, span: Span) -> Term:
        tests = [self.term(each.this) for each in node.args["ifs"]]
        if node.this:
            subject = self.term(node.this)
            tests = [operations.compared("=", subject, each) for each in tests]
        if not all(each.args.get("true") for each in node.args["ifs"]):
            raise FormulaError("Each WHEN needs a THEN and a value.", span)
        results = [self.term(each.args["true"]) for each in node.args["ifs"]]
        results.append(self.term(node.args.get("default") or exp.Null()))
        return operations.chosen([as_type(each, "condition") for each in tests], results)

    def _call(self, node: exp.Anonymous, span: Span) -> Term:
        name = node.name.removeprefix(CALL)
        if name not in FUNCTIONS:
            near = get_close_matches(name, FUNCTIONS, n=1, cutoff=0.7)
            cure = f"Did you mean {near[0]}?" if near else f"Use {listed([*FUNCTIONS], 25, 'or')}."
            raise FormulaError(f"There is no function called {quoted(name)}. {cure}", span)
        function = FUNCTIONS[name]
        if not function.fewest <= len(node.expressions) <= function.most:
            raise FormulaError(f"Write it as {name}({function.usage}).", span)
        return function.build(*map(self.term, node.expressions))


def _text(spelling: str) -> Term:
    if folded(spelling) in BLANK_LEVELS:
        return Term("constant", "gap")
    return Term("constant", "text", value=spelling, levels=(spelling,))


def _number(digits: str, span: Span) -> Term:
    try:
        value = float(digits)
    except ValueError:
        raise FormulaError(f"{quoted(digits)} is not a number.", span) from None
    if value and not SMALLEST_NUMBER <= value <= LARGEST_NUMBER:
        raise FormulaError("A number must be between 1e-100 and 1e100 in size, or 0.", span)
    return Term("constant", "number", value=value)
