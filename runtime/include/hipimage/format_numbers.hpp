// Formats as the numbers of VkFormat and DXGI_FORMAT, which KTX2 and DDS files hold too.
#pragma once

#include <hipimage/format.hpp>

namespace hipimage {
namespace detail {

struct FormatNumbers {
  Format format;
  unsigned vulkan, dxgi;
};

// clang-format off
inline constexpr FormatNumbers kFormatNumbers[] = {
    {Format::R8Unorm, 9, 61},        {Format::R8Snorm, 10, 63},       {Format::R8Uint, 13, 62},        {Format::R8Sint, 14, 64},
    {Format::Rg8Unorm, 16, 49},      {Format::Rg8Snorm, 17, 51},      {Format::Rg8Uint, 20, 50},       {Format::Rg8Sint, 21, 52},
    {Format::Rgba8Unorm, 37, 28},    {Format::Rgba8Snorm, 38, 31},    {Format::Rgba8Uint, 41, 30},     {Format::Rgba8Sint, 42, 32},
    {Format::R16Unorm, 70, 56},      {Format::R16Snorm, 71, 58},      {Format::R16Uint, 74, 57},       {Format::R16Sint, 75, 59},
    {Format::Rg16Unorm, 77, 35},     {Format::Rg16Snorm, 78, 37},     {Format::Rg16Uint, 81, 36},      {Format::Rg16Sint, 82, 38},
    {Format::Rgba16Unorm, 91, 11},   {Format::Rgba16Snorm, 92, 13},   {Format::Rgba16Uint, 95, 12},    {Format::Rgba16Sint, 96, 14},
    {Format::R16Float, 76, 54},      {Format::Rg16Float, 83, 34},     {Format::Rgba16Float, 97, 10},
    {Format::R32Uint, 98, 42},       {Format::R32Sint, 99, 43},       {Format::R32Float, 100, 41},
    {Format::Rg32Uint, 101, 17},     {Format::Rg32Sint, 102, 18},     {Format::Rg32Float, 103, 16},
    {Format::Rgba32Uint, 107, 3},    {Format::Rgba32Sint, 108, 4},    {Format::Rgba32Float, 109, 2},
    {Format::Rgba8Srgb, 43, 29},     {Format::Bgra8Unorm, 44, 87},    {Format::Bgra8Srgb, 50, 91},
    {Format::Rgb10A2Unorm, 64, 24},  {Format::Rgb10A2Uint, 68, 25},   {Format::Rg11B10Float, 122, 26}, {Format::B5G6R5Unorm, 4, 85},
    {Format::D16Unorm, 124, 55},     {Format::D32Float, 126, 40},
    {Format::R8Srgb, 15, 0},         {Format::Rg8Srgb, 22, 0},
    {Format::Rgb8Unorm, 23, 0},      {Format::Bgr8Unorm, 30, 0},      {Format::Rgb8Srgb, 29, 0},
    {Format::Rgb16Float, 90, 0},     {Format::Rgb32Float, 106, 6},
    {Format::Bc1Unorm, 133, 71},     {Format::Bc1Srgb, 134, 72},      {Format::Bc1RgbUnorm, 131, 0},   {Format::Bc1RgbSrgb, 132, 0},
    {Format::Bc2Unorm, 135, 74},     {Format::Bc2Srgb, 136, 75},      {Format::Bc3Unorm, 137, 77},     {Format::Bc3Srgb, 138, 78},
    {Format::Bc4Unorm, 139, 80},     {Format::Bc4Snorm, 140, 81},     {Format::Bc5Unorm, 141, 83},     {Format::Bc5Snorm, 142, 84},
    {Format::Bc6hUfloat, 143, 95},   {Format::Bc6hSfloat, 144, 96},   {Format::Bc7Unorm, 145, 98},     {Format::Bc7Srgb, 146, 99}};
// clang-format on

template <class Key, class Value>
constexpr Value look_up_format(Key FormatNumbers::* key, Key wanted, Value FormatNumbers::* value) {
  for (const FormatNumbers& numbers : kFormatNumbers) {
    if (wanted != Key() && numbers.*key == wanted) return numbers.*value;
  }
  return Value();
}

}  // namespace detail

// Format::Undefined stands for a number that has no Format, and 0 for a Format that has no number.

constexpr Format format_from_vulkan(unsigned number) {
  return detail::look_up_format(&detail::FormatNumbers::vulkan, number,
                                &detail::FormatNumbers::format);
}
constexpr Format format_from_dxgi(unsigned number) {
  return detail::look_up_format(&detail::FormatNumbers::dxgi, number,
                                &detail::FormatNumbers::format);
}
constexpr unsigned vulkan_number_of(Format format) {
  return detail::look_up_format(&detail::FormatNumbers::format, format,
                                &detail::FormatNumbers::vulkan);
}
constexpr unsigned dxgi_number_of(Format format) {
  return detail::look_up_format(&detail::FormatNumbers::format, format,
                                &detail::FormatNumbers::dxgi);
}

}  // namespace hipimage
