"""Hadamard matrices, by Sylvester's doubling and Paley's two constructions."""

import itertools

import numpy as np

from attractorlab.core.arrays import Array

_DOUBLING = np.array([[1, 1], [1, -1]], np.int8)


def hadamard(order: int) -> Array | None:
    """``order`` mutually orthogonal ±1 rows, or None where these constructions give none (92 is the first)."""
    if order == 1:
        return np.ones((1, 1), np.int8)
    if order != 2 and order % 4:
        return None
    if (half := hadamard(order // 2)) is not None:
        return np.kron(_DOUBLING, half)
    if (conference := _conference(order - 1)) is not None:
        return conference + np.eye(order, dtype=np.int8)
    if order % 8 and (conference := _conference(order // 2 - 1)) is not None:
        on_diagonal = np.array([[1, -1], [-1, -1]], np.int8)
        return np.kron(conference, _DOUBLING) + np.kron(np.eye(order // 2, dtype=np.int8), on_diagonal)
    return None


def _conference(size: int) -> Array | None:
    """Paley's conference matrix of order ``size`` + 1, where ``size`` is a power of an odd prime."""
    prime = next(factor for factor in range(2, size + 1) if size % factor == 0)
    degree = round(np.log(size) / np.log(prime))
    if prime**degree != size:
        return None
    character = np.zeros(size, np.int8)
    character[_powers_of_a_generator(prime, degree)] = np.resize([1, -1], size - 1)
    differences = np.zeros((size, size), np.int32)
    for place in prime ** np.arange(degree):
        digits = np.arange(size) // place
        differences += (digits[:, None] - digits) % prime * place
    matrix = np.ones((size + 1, size + 1), np.int8)
    matrix[1:, 1:] = character[differences]
    matrix[:, 0] = 1 if size % 4 == 1 else -1
    matrix[0, 0] = 0
    return matrix


def _powers_of_a_generator(prime: int, degree: int) -> list[int]:
    """The non-zero elements of the finite field, as 1, x, x², ..., each written in base ``prime``."""
    for reduction in itertools.product(range(prime), repeat=degree):
        element, powers = [1] + [0] * (degree - 1), []
        for _ in range(prime**degree - 1):
            powers.append(sum(digit * prime**place for place, digit in enumerate(element)))
            element = [(low + element[-1] * r) % prime for low, r in zip([0, *element[:-1]], reduction, strict=True)]
        if reduction[0] and len(set(powers)) == len(powers):
            return powers
    raise AssertionError("Every finite field has a generator.")
