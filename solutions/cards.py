"""The card trick. Reads n and m, and prints how many deals into m piles always bring one of n cards
to the top.

It takes O(log n) time.
"""

import sys


def main() -> None:
    n, piles = map(int, sys.stdin.read().split())

    # The bottom card is the hardest. Of the cards above it, one in `piles` joins its pile.
    above = n - 1
    deals = 0
    while above > 0:
        above //= piles
        deals += 1
    print(deals)


if __name__ == "__main__":
    main()
