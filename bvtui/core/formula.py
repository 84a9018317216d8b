"""Formulas, read through an allow-list of syntax. Nothing is compiled or passed to `eval`."""

import ast
import operator
import warnings
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Any

import numpy as np

from bvtui.core.errors import BadInput
from bvtui.core.text import counted, listed, quoted

LONGEST = 200

_CONSTANTS = {"pi": np.pi, "e": np.e}
_FUNCTIONS: dict[str, np.ufunc] = {
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "tanh", "exp", "log", "sqrt", "abs")},
    **{name: getattr(np, name) for name in ("sign", "floor", "ceil", "sinh", "cosh", "log10", "log2")},
    "ln": np.log,
    "atan": np.arctan,
    "min": np.minimum,
    "max": np.maximum,
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.Mod: np.mod,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
    ast.Not: np.logical_not,
    ast.And: np.logical_and,
    ast.Or: np.logical_or,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}

Lookup = Callable[[str], Any]
Term = Callable[[Lookup], Any]


@dataclass(frozen=True)
class Formula:
    text: str
    names: frozenset[str]
    _term: Term

    def __call__(self, lookup: Lookup) -> Any:
        with np.errstate(all="ignore"):
            try:
                return self._term(lookup)
            except TypeError:
                raise BadInput(f"{quoted(self.text)} does arithmetic on something that is no number") from None


def parse(text: str, variables: Collection[str], words: bool = False) -> Formula:
    """Read a formula in the given variables. With `words`, quoted text is allowed too."""
    if len(text) > LONGEST:
        raise BadInput(f"the formula {quoted(text)} has {len(text)} characters; the most is {LONGEST}")
    spelled = text.strip().lower().replace("^", "**").replace("−", "-").replace("π", "pi")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(spelled, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise BadInput(f"the formula {quoted(text)} is malformed: check its brackets, and write 2*x for 2x") from None
    builder = _Builder(text, variables, words)
    term = builder.build(tree)
    return Formula(text, frozenset(builder.used), term)


@dataclass
class _Builder:
    """Turns the syntax that a formula may have into a function, and refuses the rest."""

    text: str
    variables: Collection[str]
    words: bool
    used: set[str] = field(default_factory=set)

    def build(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(value=int() | float() as number):
                # As floats, towers of powers overflow at once instead of running for hours.
                return lambda _: np.float64(number)
            case ast.Constant(value=str() as word) if self.words:
                return lambda _: word
            case ast.Name(id=name):
                return self._named(name)
            case ast.UnaryOp(op=op) if type(op) in _OPERATORS:
                return _apply(_OPERATORS[type(op)], self.build(node.operand))
            case ast.BinOp(op=op) if type(op) in _OPERATORS:
                return _apply(_OPERATORS[type(op)], self.build(node.left), self.build(node.right))
            case ast.BoolOp(op=op):
                return reduce(partial(_apply, _OPERATORS[type(op)]), map(self.build, node.values))
            case ast.Compare(ops=ops) if all(type(op) in _OPERATORS for op in ops):
                sides = [self.build(side) for side in (node.left, *node.comparators)]
                tests = (_apply(_OPERATORS[type(op)], *sides[i : i + 2]) for i, op in enumerate(ops))
                return reduce(partial(_apply, np.logical_and), tests)
            case ast.Call(func=ast.Name(id=name), keywords=[]) if name in _FUNCTIONS:
                return self._called(name, node.args)
        raise BadInput(
            f"{quoted(ast.unparse(node))} is not allowed in a formula; use numbers, + - * / ^, "
            f"comparisons and {listed(_FUNCTIONS, most=len(_FUNCTIONS))}"
        )

    def _named(self, name: str) -> Term:
        if name in self.variables:
            self.used.add(name)
            return lambda lookup: _numeric(lookup(name))
        if name in _CONSTANTS:
            return lambda _: _CONSTANTS[name]
        raise BadInput(f"{quoted(name)} in {quoted(self.text)} is unknown; use {listed(self.variables, 'or')}")

    def _called(self, name: str, arguments: list[ast.expr]) -> Term:
        if len(arguments) != (count := _FUNCTIONS[name].nin):
            raise BadInput(f"{name} in {quoted(self.text)} takes {counted(count, 'argument')}")
        return _apply(_FUNCTIONS[name], *map(self.build, arguments))


def _apply(function: Callable[..., Any], *operands: Term) -> Term:
    return lambda lookup: _numeric(function(*(operand(lookup) for operand in operands)))


def _numeric(value: object) -> Any:
    """True and False count as 1 and 0, so that `(x > 3) - (x > 5)` works."""
    return value if value is None or isinstance(value, str) else np.asarray(value, dtype=float)[()]
