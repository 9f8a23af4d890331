"""Proves the generating function of A174249, the tilings of 5 by n with pentominoes."""

import playcount as pc


def pentomino_strip() -> pc.Game[int]:
    """The covered cells from the first column that is not full, five bits to a column."""
    shapes = {frozenset([(0, 0)])}
    for _ in range(4):
        sides = ((0, 1), (1, 0), (0, -1), (-1, 0))
        grown = (shape | {(x + a, y + b)} for shape in shapes for x, y in shape for a, b in sides)
        size = len(next(iter(shapes)))
        shapes = {it for it in grown if len(it) > size and min(it) == (0, 0)}
    masks = [
        [
            sum(1 << 5 * x + y + row for x, y in shape)
            for shape in shapes
            if all(0 <= y + row < 5 for _, y in shape)
        ]
        for row in range(5)
    ]

    def lay(covered: int) -> list[int]:
        row, after = (~covered & covered + 1).bit_length() - 1, []
        for state in (covered | mask for mask in masks[row] if not covered & mask):
            while state & 31 == 31:
                state >>= 5
            after.append(state)
        return after

    return pc.Game(0, lay)


if __name__ == "__main__":
    print(pc.generating_function(pentomino_strip(), goal=[0]))
