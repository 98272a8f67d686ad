"""Codeforces 1866L. Reads N and M, and prints the least stride K <= M that wins the most balls.

It takes O(M^2) time, whatever N is.
"""

import sys
from math import gcd


def score(n: int, stride: int) -> int:
    """The balls that a stride of 2 or more wins from n boxes."""
    # After this many laps the stride lands on box n, and from then on it finds only empty boxes.
    laps = stride // gcd(stride, n)
    balls = 0
    for lap in range(laps):
        # In this lap turn j opens box j * stride - passed, which is full if it lies past box j.
        passed = lap * n
        first_turn = passed // (stride - 1) + 1
        last_turn = (passed + n) // stride
        if first_turn <= last_turn:
            first_box = first_turn * stride - passed
            last_box = last_turn * stride - passed
            balls += (first_box + last_box) * (last_turn - first_turn + 1) // 2
    return balls


def main() -> None:
    n, max_stride = map(int, sys.stdin.read().split())

    # Stride 1 always opens the box that was just emptied.
    best = 1
    most = 0
    for stride in range(2, max_stride + 1):
        balls = score(n, stride)
        if balls > most:
            best = stride
            most = balls
    print(best)


if __name__ == "__main__":
    main()
