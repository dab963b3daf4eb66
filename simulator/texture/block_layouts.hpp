// How BC6H and BC7 arrange a block, after the Khronos Data Format Specification.
#pragma once

#include <cstdint>
#include <string_view>

namespace hipimage::sim {

// The subset of each texel. A capital marks a texel whose index has one bit less.
constexpr std::string_view kOneSubset = "Aaaaaaaaaaaaaaaa";
constexpr std::string_view kTwoSubsets[64] = {
    "AabbaabbaabbaabB", "AaabaaabaaabaaaB", "AbbbabbbabbbabbB", "AaabaabbaabbabbB",
    "AaaaaaabaaabaabB", "AabbabbbabbbbbbB", "AaabaabbabbbbbbB", "AaaaaaabaabbabbB",
    "AaaaaaaaaaabaabB", "AabbabbbbbbbbbbB", "AaaaaaababbbbbbB", "AaaaaaaaaaababbB",
    "AaababbbbbbbbbbB", "AaaaaaaabbbbbbbB", "AaaabbbbbbbbbbbB", "AaaaaaaaaaaabbbB",
    "AaaabaaabbbabbbB", "AbBbaaabaaaaaaaa", "AaaaaaaaBaaabbba", "AbBbaabbaaabaaaa",
    "AaBbaaabaaaaaaaa", "AaaabaaaBbaabbba", "AaaaaaaaBaaabbaa", "AbbbaabbaabbaaaB",
    "AaBbaaabaaabaaaa", "AaaabaaaBaaabbaa", "AbBaabbaabbaabba", "AaBbabbaabbabbaa",
    "AaababbbBbbabaaa", "AaaabbbbBbbbaaaa", "AbBbaaabbaaabbba", "AaBbbaabbaabbbaa",
    "AbababababababaB", "AaaabbbbaaaabbbB", "AbabbaBaababbaba", "AabbaabbBbaabbaa",
    "AaBbbbaaaabbbbaa", "AbabababBabababa", "AbbabaababbabaaB", "AbabbabababaabaB",
    "AbBbaabbbbaabbba", "AaabaabbBbaabaaa", "AaBbaabaabaabbaa", "AaBbbabbbbabbbaa",
    "AbBabaabbaababba", "AabbbbaabbaaaabB", "AbbaabbabaabbaaB", "AaaaabBaabbaaaaa",
    "AbaabbBaabaaaaaa", "AaBaabbbaabaaaaa", "AaaaaaBaabbbaaba", "AaaaabaaBbbaabaa",
    "AbbabbaabaabaabB", "AabbabbabbaabaaB", "AbBaaabbbaabbbaa", "AaBbbaabbbaaabba",
    "AbbabbaabbaabaaB", "AbbaaabbaabbbaaB", "AbbbbbbabaaaaaaB", "AaabbaaabbbaabbB",
    "AaaabbbbaabbaabB", "AaBbaabbbbbbaaaa", "AaBaaababbbabbba", "AbaaabaaabbbabbB"};
constexpr std::string_view kThreeSubsets[64] = {
    "AabBaabbaccbcccC", "AaaBaabbCcbbcccb", "AaaacaabCcbbccbB", "AccCaaccaabbabbB",
    "AaaaaaaaBbccbbcC", "AabBaabbaaccaacC", "AacCaaccbbbbbbbB", "AabbaabbCcbbccbB",
    "AaaaaaaaBbbbcccC", "AaaabbbbBbbbcccC", "AaaabbBbcccccccC", "AabcaaBcaabcaabC",
    "AbbcabBcabbcabbC", "AbccaBccabccabcC", "AabBabbcbbccbccC", "AabBcaabCcaaccca",
    "AaaBaabbabbcbbcC", "AbbBaabbCaabccaa", "AaaabbccBbccbbcC", "AacCaaccaaccbbbB",
    "AbbBabbbacccaccC", "AaaBaaabCccbcccb", "AaaaaaBbabccabcC", "AaaabbaaCcBaccba",
    "AbcCaBccaabbaaaa", "AabcaabcBbcccccC", "AbbabcCbBccbabba", "AaaaabBabcCbbccb",
    "AaccbbacBbacaacC", "AbbaaBbacaaccccC", "AabbabccabCcaabB", "AaaacaaaCcbbcccB",
    "AaaaaaacBbccbccC", "AccCaaccaabcaabB", "AabBaabcaaccaccC", "AbcaaBcaabCaabca",
    "AaaabbBbccCcaaaa", "AbcabcabCaBcabca", "AbcacabcBCababca", "AabbccaabbCcaabB",
    "AabbbbCcccaaaabB", "AbaBababcccccccC", "AaaaaaaaCbcbcbcB", "AaccbBccaaccbbcC",
    "AacCaabbaaccaabB", "AccabcCbaccabccB", "AbabccCcccccabaB", "AaaacbcbCbcbcbcB",
    "AbaBababababcccC", "AccCabbbacccabbB", "AaacbBbcaaacbbbC", "AaaacBbccbbccbbC",
    "AcccaBbbabbbaccC", "AaacbbbcBbbcaaaC", "AbbaaBbaabbacccC", "AaaaaaaacbBccbbC",
    "AbbaaBbacccccccC", "AaccaabbaaBbaacC", "AaccbbccBbccaacC", "AaaaaaaaaaaacBbC",
    "AaaCaaabaaacaaaB", "AcccbcccacccBccC", "AbaBcccccccccccC", "AbbBcabbCcabccca"};

// The fields that follow the mode. Each names a channel, an endpoint from w to z, and its bits.
struct Bc6hLayout {
  uint32_t mode;
  std::string_view fields;
};

// clang-format off
constexpr Bc6hLayout kBc6hLayouts[] = {
    {0, "gy4 by4 bz4 rw0-9 gw0-9 bw0-9 rx0-4 gz4 gy0-3 gx0-4 bz0 gz0-3 bx0-4 bz1 by0-3 ry0-4 bz2 rz0-4 bz3"},
    {1, "gy5 gz4 gz5 rw0-6 bz0 bz1 by4 gw0-6 by5 bz2 gy4 bw0-6 bz3 bz5 bz4 rx0-5 gy0-3 gx0-5 gz0-3 bx0-5 by0-3 ry0-5 rz0-5"},
    {2, "rw0-9 gw0-9 bw0-9 rx0-4 rw10 gy0-3 gx0-3 gw10 bz0 gz0-3 bx0-3 bw10 bz1 by0-3 ry0-4 bz2 rz0-4 bz3"},
    {6, "rw0-9 gw0-9 bw0-9 rx0-3 rw10 gz4 gy0-3 gx0-4 gw10 gz0-3 bx0-3 bw10 bz1 by0-3 ry0-3 bz0 bz2 rz0-3 gy4 bz3"},
    {10, "rw0-9 gw0-9 bw0-9 rx0-3 rw10 by4 gy0-3 gx0-3 gw10 bz0 gz0-3 bx0-4 bw10 by0-3 ry0-3 bz1 bz2 rz0-3 bz4 bz3"},
    {14, "rw0-8 by4 gw0-8 gy4 bw0-8 bz4 rx0-4 gz4 gy0-3 gx0-4 bz0 gz0-3 bx0-4 bz1 by0-3 ry0-4 bz2 rz0-4 bz3"},
    {18, "rw0-7 gz4 by4 gw0-7 bz2 gy4 bw0-7 bz3 bz4 rx0-5 gy0-3 gx0-4 bz0 gz0-3 bx0-4 bz1 by0-3 ry0-5 rz0-5"},
    {22, "rw0-7 bz0 by4 gw0-7 gy5 gy4 bw0-7 gz5 bz4 rx0-4 gz4 gy0-3 gx0-5 gz0-3 bx0-4 bz1 by0-3 ry0-4 bz2 rz0-4 bz3"},
    {26, "rw0-7 bz1 by4 gw0-7 by5 gy4 bw0-7 bz5 bz4 rx0-4 gz4 gy0-3 gx0-4 bz0 gz0-3 bx0-5 by0-3 ry0-4 bz2 rz0-4 bz3"},
    {30, "rw0-5 gz4 bz0 bz1 by4 gw0-5 gy5 by5 bz2 gy4 bw0-5 gz5 bz3 bz5 bz4 rx0-5 gy0-3 gx0-5 gz0-3 bx0-5 by0-3 ry0-5 rz0-5"},
    {3, "rw0-9 gw0-9 bw0-9 rx0-9 gx0-9 bx0-9"},
    {7, "rw0-9 gw0-9 bw0-9 rx0-8 rw10 gx0-8 gw10 bx0-8 bw10"},
    {11, "rw0-9 gw0-9 bw0-9 rx0-7 rw11-10 gx0-7 gw11-10 bx0-7 bw11-10"},
    {15, "rw0-9 gw0-9 bw0-9 rx0-3 rw15-10 gx0-3 gw15-10 bx0-3 bw15-10"},
};
// clang-format on

}  // namespace hipimage::sim
