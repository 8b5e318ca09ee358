"""The inner loops of the kernels, on rows padded to whole blocks of LANES.

numba's own vectoriser leaves rows of under about 128 entries to scalar code, which is most rows of a classroom net.
These state the vector width outright, and LLVM fits it to whichever processor it runs on.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from attractorlab.core.arrays import LANES


def _block_pointer(context: Any, builder: Any, kind: Any, array: Any, start: Any, block: Any) -> Any:
    """Block number ``block`` from the flat position ``start`` of a contiguous array."""
    data = context.make_array(kind)(context, builder, array).data
    first = builder.gep(data, [builder.add(start, builder.mul(block, block.type(LANES)))])
    return builder.bitcast(first, ir.VectorType(context.get_data_type(kind.dtype), LANES).as_pointer())


def _load_as(builder: Any, pointer: Any, wanted: Any) -> Any:
    lanes = builder.load(pointer, align=1)
    return lanes if lanes.type == wanted else builder.sext(lanes, wanted)


def _add_scaled(_: Any, totals: Any, at: Any, rows: Any, start: Any, length: Any, factor: Any) -> Any:
    """totals.flat[at : at + length] += factor × rows.flat[start : start + length]"""
    real = isinstance(totals.dtype, types.Float)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> None:
        totals_value, at, rows_value, start, length, factor = values
        vector = ir.VectorType(factor.type, LANES)
        first_lane = builder.insert_element(vector(ir.Undefined), factor, ir.IntType(32)(0))
        factors = builder.shuffle_vector(first_lane, first_lane, ir.VectorType(ir.IntType(32), LANES)([0] * LANES))
        add, multiply = (builder.fadd, builder.fmul) if real else (builder.add, builder.mul)
        with cgutils.for_range(builder, builder.udiv(length, length.type(LANES))) as loop:
            target = _block_pointer(context, builder, totals, totals_value, at, loop.index)
            row = _load_as(builder, _block_pointer(context, builder, rows, rows_value, start, loop.index), vector)
            builder.store(add(builder.load(target, align=1), multiply(row, factors)), target, align=1)

    return types.void(totals, types.intp, rows, types.intp, types.intp, totals.dtype), generate


def _dot(_: Any, values: Any, at: Any, rows: Any, start: Any, length: Any) -> Any:
    """values.flat[at : at + length] · rows.flat[start : start + length], in int32."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        values_value, at, rows_value, start, length = arguments
        element = ir.IntType(32)
        vector = ir.VectorType(element, LANES)
        # Adding neighbouring products first lets LLVM use one multiply-and-add instruction on 16-bit values.
        in_pairs = values.dtype.bitwidth <= 16
        kept = ir.VectorType(element, LANES // 2 if in_pairs else LANES)
        sums = cgutils.alloca_once_value(builder, kept([0] * kept.count))
        with cgutils.for_range(builder, builder.udiv(length, length.type(LANES))) as loop:
            left = _load_as(builder, _block_pointer(context, builder, values, values_value, at, loop.index), vector)
            row = _load_as(builder, _block_pointer(context, builder, rows, rows_value, start, loop.index), vector)
            products = builder.mul(left, row)
            if in_pairs:
                halves = (builder.shuffle_vector(products, products, kept([*range(odd, LANES, 2)])) for odd in (0, 1))
                products = builder.add(*halves)
            builder.store(builder.add(builder.load(sums), products), sums)
        name = f"llvm.vector.reduce.add.v{kept.count}i32"
        reduce = cgutils.get_or_insert_function(builder.module, ir.FunctionType(element, [kept]), name)
        return builder.call(reduce, [builder.load(sums)])

    return types.int32(values, types.intp, rows, types.intp, types.intp), generate


def _count_bits(_: Any, word: Any) -> Any:
    return word(word), lambda context, builder, _, values: builder.ctpop(values[0])


count_bits = intrinsic(_count_bits)
add_scaled = intrinsic(_add_scaled)
dot = intrinsic(_dot)
