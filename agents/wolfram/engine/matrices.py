"""Operations on matrices. A vector is a matrix of one column."""

from collections.abc import Sequence

import sympy
from sympy import Expr, ImmutableMatrix

from agents.wolfram.engine.readings import Ambiguity, reads
from agents.wolfram.engine.refusals import (
    MOST_ROOTED_DIGITS,
    Mismatch,
    Refusal,
    TooLargeForRoot,
    Undefined,
)

MOST_ENTRIES = 10_000
HIGHEST_POWER = 1000
DOT_PRODUCT = Ambiguity("the product of two vectors", "the dot product", "the cross product")


def is_matrix(value: Expr) -> bool:
    return isinstance(value, sympy.MatrixBase)


def is_vector(value: Expr) -> bool:
    return is_matrix(value) and value.cols == 1


def from_items(items: Sequence[Expr]) -> ImmutableMatrix:
    """A vector of numbers, or a matrix of rows."""
    if not any(map(is_matrix, items)):
        return ImmutableMatrix(list(items))
    if not all(map(is_vector, items)) or len(set(map(len, items))) > 1:
        raise Mismatch("The rows of a matrix must be equally long, as in [[1, 2], [3, 4]].")
    return ImmutableMatrix([list(row) for row in items])


def added(a: Expr, b: Expr) -> Expr:
    if _shape(a) != _shape(b):
        raise Mismatch(f"I cannot add {_shape(a)} and {_shape(b)}: the sizes must be the same.")
    return a + b


def multiplied(a: Expr, b: Expr, sign: str = "*") -> Expr:
    if not (is_matrix(a) and is_matrix(b)):
        return a * b
    if is_vector(a) and is_vector(b):
        is_dot = sign == "·" or (sign != "×" and reads(DOT_PRODUCT))
        return dot(a, b) if is_dot else cross(a, b)
    if is_vector(a) and a.rows == b.rows:  # written on the left, it is meant as a row
        a = a.T
    if a.cols != b.rows:
        raise Mismatch(
            f"I cannot multiply {_shape(a)} by {_shape(b)}: "
            "the first needs as many columns as the second has rows."
        )
    return (a * b).applyfunc(sympy.expand)


def power(base: Expr, exponent: Expr) -> Expr:
    if not exponent.is_Integer or abs(exponent) > HIGHEST_POWER:
        raise Refusal(f"A matrix can be raised to a whole power of up to {HIGHEST_POWER:,}.")
    return (inverse(base) if exponent < 0 else square(base)) ** abs(exponent)


def matrix(value: Expr) -> ImmutableMatrix:
    if not is_matrix(value):
        raise Mismatch("That needs a matrix, such as [[1, 2], [3, 4]].")
    return value


def square(value: Expr) -> ImmutableMatrix:
    if not matrix(value).is_square:
        raise Mismatch(f"That needs a square matrix, and this is {_shape(value)}.")
    return value


def inverse(value: Expr) -> Expr:
    if sympy.simplify(square(value).det()) == 0:
        raise Undefined("the matrix has no inverse, since its determinant is 0")
    return value.inv()


def identity(size: Expr) -> Expr:
    if not (size.is_Integer and 0 < size * abs(size) <= MOST_ENTRIES):
        raise Refusal("The size of an identity matrix is a whole number from 1 to 100.")
    return ImmutableMatrix(sympy.eye(size))


def dot(a: Expr, b: Expr) -> Expr:
    _check_vectors(a, b)
    return a.dot(b)


def cross(a: Expr, b: Expr) -> Expr:
    _check_vectors(a, b)
    if a.rows != 3:
        raise Mismatch("A cross product needs vectors of three entries. Add a 0 to each.")
    return a.cross(b)


def length(vector: Expr) -> Expr:
    _check_vectors(vector)
    check_squares(vector)
    return sympy.sqrt(sum(abs(each) ** 2 if each.is_number else each**2 for each in vector))


def absolute(value: Expr) -> Expr:
    if not is_matrix(value):
        if value.is_number and not value.is_extended_real:
            check_squares(value)
        return sympy.Abs(value)
    return length(value) if value.cols == 1 else square(value).det()


def unit_vector(vector: Expr) -> Expr:
    if length(vector).is_zero:
        raise Undefined("the zero vector has no direction")
    return vector / length(vector)


def cosine_between(a: Expr, b: Expr) -> Expr:
    return sympy.simplify(dot(unit_vector(a), unit_vector(b)))


def projection(a: Expr, onto: Expr) -> Expr:
    return unit_vector(onto) * dot(a, unit_vector(onto))


def check_squares(value: Expr) -> None:
    """For a value whose square goes under a root, as in a length or in cos(asin(x))."""
    longest = max((max(abs(n.p), n.q) for n in value.atoms(sympy.Rational)), default=0)
    if longest**2 > 10**MOST_ROOTED_DIGITS:
        raise TooLargeForRoot


def _check_vectors(*values: Expr) -> None:
    if not all(map(is_vector, values)) or len(set(map(len, values))) > 1:
        raise Mismatch("That needs vectors of one size, such as (1, 2, 3).")


def _shape(value: Expr) -> str:
    if is_vector(value):
        return f"a vector of {value.rows}"
    return f"a {value.rows}×{value.cols} matrix" if is_matrix(value) else "a number"
