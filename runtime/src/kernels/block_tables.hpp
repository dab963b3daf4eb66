// The constants of BC6H and BC7, from the Khronos Data Format Specification.
#pragma once

namespace hipimage::detail::blocks {

// For each partition, the subset of each texel: in one bit, and in two.
__device__ const unsigned short kTwoSubsets[64] = {
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80,
    0xe800, 0xffe8, 0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310,
    0x3100, 0x8cce, 0x088c, 0x3110, 0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa,
    0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696, 0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc,
    0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720, 0xc936, 0x936c, 0x39c6,
    0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22};
__device__ const unsigned kThreeSubsets[64] = {
    0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
    0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
    0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
    0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
    0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
    0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
    0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
    0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254};

// A digit each for the texel with the shorter index: in the second subset of two, and in the second
// and the third of three.
__device__ const unsigned short kAnchors[64] = {
    0xf3f, 0xf38, 0xff8, 0xff3, 0xf8f, 0xf3f, 0xff3, 0xff8, 0xf8f, 0xf8f, 0xf6f, 0xf6f, 0xf6f,
    0xf5f, 0xf3f, 0xf38, 0xf3f, 0x238, 0x88f, 0x2f3, 0x23f, 0x838, 0x86f, 0xfa8, 0x253, 0x88f,
    0x286, 0x26a, 0x88f, 0x85f, 0x2fa, 0x2f8, 0xf8f, 0xff3, 0x63f, 0x85a, 0x26a, 0x8a8, 0xf89,
    0xffa, 0x2f6, 0x83f, 0x2f8, 0x25f, 0x2f3, 0xff6, 0xff6, 0x6f8, 0x63f, 0x2f3, 0x65f, 0x85f,
    0xf5f, 0xf8f, 0x25f, 0x2af, 0xf5f, 0xfaf, 0xf8f, 0xfdf, 0xff3, 0x2cf, 0x23f, 0xf38};

struct Bc7Mode {
  unsigned char subsets, partition_bits, colour_bits, alpha_bits;
  unsigned char low_bits;  // in all; each is the lowest of one end's channels, or of a subset's
  unsigned char index_bits, second_index_bits;
};

__device__ const Bc7Mode kBc7Modes[8] = {
    {3, 4, 4, 0, 6, 3, 0}, {2, 6, 6, 0, 2, 3, 0}, {3, 6, 5, 0, 0, 2, 0}, {2, 6, 7, 0, 4, 2, 0},
    {1, 0, 5, 6, 0, 2, 3}, {1, 0, 7, 8, 0, 2, 2}, {1, 0, 7, 7, 2, 4, 0}, {2, 6, 5, 5, 4, 2, 0}};

// Most bits of a BC6H end have the same place in every mode. These are the places of the others.
struct Bc6hMode {
  unsigned char bits;             // of the first end
  unsigned char later_bits[3];    // of the others, in each channel
  unsigned char high_bits[3][2];  // bits 4 and 5 of the third and fourth green, and the third blue
  unsigned char last_blue[6];
};

// clang-format off
__device__ const Bc6hMode kBc6hModes[14] = {
    {10, { 5,  5,  5}, {{ 2,  0}, {40,  0}, { 3,  0}}, {50, 60, 70, 76,  4,  0}},
    { 7, { 6,  6,  6}, {{24,  2}, { 3,  4}, {14, 22}}, {12, 13, 23, 32, 34, 33}},
    {11, { 5,  4,  4}, {{ 0,  0}, { 0,  0}, { 0,  0}}, {50, 60, 70, 76,  0,  0}},
    {11, { 4,  5,  4}, {{75,  0}, {40,  0}, { 0,  0}}, {69, 60, 70, 76,  0,  0}},
    {11, { 4,  4,  5}, {{ 0,  0}, { 0,  0}, {40,  0}}, {50, 69, 70, 76, 75,  0}},
    { 9, { 5,  5,  5}, {{24,  0}, {40,  0}, {14,  0}}, {50, 60, 70, 76, 34,  0}},
    { 8, { 6,  5,  5}, {{24,  0}, {13,  0}, {14,  0}}, {50, 60, 23, 33, 34,  0}},
    { 8, { 5,  6,  5}, {{24, 23}, {40, 33}, {14,  0}}, {13, 60, 70, 76, 34,  0}},
    { 8, { 5,  5,  6}, {{24,  0}, {40,  0}, {14, 23}}, {50, 13, 70, 76, 34, 33}},
    { 6, { 6,  6,  6}, {{24, 21}, {11, 31}, {14, 22}}, {12, 13, 23, 32, 34, 33}},
    {10, {10, 10, 10}, {{ 0,  0}, { 0,  0}, { 0,  0}}, { 0,  0,  0,  0,  0,  0}},
    {11, { 9,  9,  9}, {{ 0,  0}, { 0,  0}, { 0,  0}}, { 0,  0,  0,  0,  0,  0}},
    {12, { 8,  8,  8}, {{ 0,  0}, { 0,  0}, { 0,  0}}, { 0,  0,  0,  0,  0,  0}},
    {16, { 4,  4,  4}, {{ 0,  0}, { 0,  0}, { 0,  0}}, { 0,  0,  0,  0,  0,  0}},
};
// clang-format on

}  // namespace hipimage::detail::blocks
