// The matchings of an n by n grid, exactly, in a dense array that is updated in place.
//
// Bit c of an index says that the next cell of column c is covered. A count is held in limbs of 56
// bits, with one array for each limb. A step at most triples a limb, so carries wait for five steps.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

using Limbs = std::vector<std::vector<uint64_t>>;
constexpr int LIMB_BITS = 56;
constexpr uint64_t LIMB_MASK = (uint64_t{1} << LIMB_BITS) - 1;

static void decide_cell(std::vector<uint64_t> &counts, size_t bit, bool is_last_column) {
    for (size_t base = 0; base < counts.size(); base += (is_last_column ? 2 : 4) * bit) {
        uint64_t *__restrict neither = &counts[base], *__restrict own = neither + bit;
        if (is_last_column) {
            for (size_t at = 0; at < bit; at++) {
                const uint64_t free = neither[at];
                neither[at] += own[at];
                own[at] = free;
            }
            continue;
        }
        uint64_t *__restrict next = own + bit, *__restrict both = next + bit;
        for (size_t at = 0; at < bit; at++) {
            const uint64_t free = neither[at], free_before_covered = next[at];
            neither[at] += own[at];
            own[at] = free;
            next[at] += both[at] + free;
            both[at] = free_before_covered;
        }
    }
}

static void carry(Limbs &limbs) {
    const auto is_full = [](uint64_t limb) { return limb > LIMB_MASK / 2; };
    if (std::any_of(limbs.back().begin(), limbs.back().end(), is_full)) {
        limbs.emplace_back(limbs[0].size());
    }
    for (size_t limb = 0; limb + 1 < limbs.size(); limb++) {
        uint64_t *__restrict low = limbs[limb].data(), *__restrict high = limbs[limb + 1].data();
        for (size_t at = 0, size = limbs[0].size(); at < size; at++) {
            high[at] += low[at] >> LIMB_BITS;
            low[at] &= LIMB_MASK;
        }
    }
}

// The count at index 0, in decimal.
static std::string decimal(const Limbs &limbs) {
    std::string digits;
    for (auto limb = limbs.rbegin(); limb != limbs.rend(); ++limb) {
        unsigned __int128 rest = (*limb)[0];
        for (size_t at = 0; at < digits.size() || rest > 0; at++, rest /= 10) {
            digits.resize(std::max(digits.size(), at + 1), '0');
            rest += static_cast<unsigned __int128>(digits[at] - '0') << LIMB_BITS;
            digits[at] = static_cast<char>('0' + rest % 10);
        }
    }
    return {digits.rbegin(), digits.rend()};
}

int main(int count, const char *const *arguments) {
    const int n = count > 1 ? std::atoi(arguments[1]) : 8;
    Limbs limbs(1, std::vector<uint64_t>(size_t{1} << n));
    limbs[0][0] = 1;
    for (int cell = 0; cell < n * n; cell++) {
        for (auto &counts : limbs) {
            decide_cell(counts, size_t{1} << cell % n, cell % n == n - 1);
        }
        if (cell % 5 == 4) {
            carry(limbs);
        }
    }
    std::puts(decimal(limbs).c_str());
}
