// The card trick. Reads n and m, and prints how many deals into m piles always bring one of n cards
// to the top. It takes O(log n) time.

#include <iostream>

int main() {
    int n = 0;
    int piles = 0;
    std::cin >> n >> piles;

    // The bottom card is the hardest. Of the cards above it, one in `piles` joins its pile.
    int above = n - 1;
    int deals = 0;
    while (above > 0) {
        above /= piles;
        ++deals;
    }
    std::cout << deals << '\n';
}
