// Lanqiao Cup 2018. Reads n and k, and prints the most presses of +1 and +k that setting a watch
// of n minutes may take. It takes O(n) time.

#include <iostream>
#include <queue>
#include <vector>

const int UNREACHED = -1;

int main() {
    int n = 0;
    int k = 0;
    std::cin >> n >> k;
    const int buttons[] = {1, k};

    // Only how far ahead a minute is matters, so one search from minute 0 is enough.
    std::vector<int> presses(n, UNREACHED);
    presses[0] = 0;
    std::queue<int> queue;
    queue.push(0);
    int worst = 0;
    // Minutes leave the queue in the order of their presses, so the last is the hardest.
    while (!queue.empty()) {
        const int minute = queue.front();
        queue.pop();
        worst = presses[minute];
        for (const int button : buttons) {
            const int next = (minute + button) % n;
            if (presses[next] == UNREACHED) {
                presses[next] = presses[minute] + 1;
                queue.push(next);
            }
        }
    }
    std::cout << worst << '\n';
}
