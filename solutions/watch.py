"""Lanqiao Cup 2018. Reads n and k, and prints the most presses of +1 and +k that setting a watch
of n minutes may take.

It takes O(n) time.
"""

import sys
from collections import deque

UNREACHED = -1


def main() -> None:
    n, k = map(int, sys.stdin.read().split())

    # Only how far ahead a minute is matters, so one search from minute 0 is enough.
    presses = [UNREACHED] * n
    presses[0] = 0
    queue = deque([0])
    while queue:
        minute = queue.popleft()
        for button in (1, k):
            next_minute = (minute + button) % n
            if presses[next_minute] == UNREACHED:
                presses[next_minute] = presses[minute] + 1
                queue.append(next_minute)
    print(max(presses))


if __name__ == "__main__":
    main()
