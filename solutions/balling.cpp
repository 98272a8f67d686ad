// Codeforces 1866L. Reads N and M, and prints the least stride K <= M that wins the most balls.
// It takes O(M^2) time, whatever N is.

#include <iostream>

long long gcd(long long a, long long b) {
    if (b == 0) {
        return a;
    }
    return gcd(b, a % b);
}

// The balls that a stride of 2 or more wins from n boxes.
long long score(long long n, long long stride) {
    // After this many laps the stride lands on box n, and from then on it finds only empty boxes.
    const long long laps = stride / gcd(stride, n);
    long long balls = 0;
    for (long long lap = 0; lap < laps; ++lap) {
        // In this lap turn j opens box j * stride - passed, which is full if it lies past box j.
        const long long passed = lap * n;
        const long long first_turn = passed / (stride - 1) + 1;
        const long long last_turn = (passed + n) / stride;
        if (first_turn <= last_turn) {
            const long long first_box = first_turn * stride - passed;
            const long long last_box = last_turn * stride - passed;
            balls += (first_box + last_box) * (last_turn - first_turn + 1) / 2;
        }
    }
    return balls;
}

int main() {
    long long n = 0;
    long long max_stride = 0;
    std::cin >> n >> max_stride;

    // Stride 1 always opens the box that was just emptied.
    long long best = 1;
    long long most = 0;
    for (long long stride = 2; stride <= max_stride; ++stride) {
        const long long balls = score(n, stride);
        if (balls > most) {
            best = stride;
            most = balls;
        }
    }
    std::cout << best << '\n';
}
