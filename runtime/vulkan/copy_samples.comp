#version 450
// Vulkan cannot copy a multisampled image to a buffer. So this reads each sample, and encodes it again
// in the order row, pixel, sample. IMAGE and VALUE are the types of the image and of a texel.
#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = 64) in;
layout(binding = 0) uniform IMAGE image;
layout(binding = 1) writeonly buffer Rows { uint words[]; };
layout(push_constant) uniform Sizes { uint width, row_words, slice_words; };

// The format, as a FormatInfo has it.
layout(constant_id = 0) const uint kBitsX = 8;
layout(constant_id = 1) const uint kBitsY = 8;
layout(constant_id = 2) const uint kBitsZ = 8;
layout(constant_id = 3) const uint kBitsW = 8;
layout(constant_id = 4) const uint kNumeric = 0;
layout(constant_id = 5) const bool kIsBgra = false;
layout(constant_id = 6) const uint kSamples = 1;
const uint kUnorm = 0, kSnorm = 1, kFloat = 4, kSrgb = 5;

uint encode(int value, uint bits, int channel) { return uint(value); }
uint encode(uint value, uint bits, int channel) { return value; }

uint encode(float value, uint bits, int channel) {
  if (kNumeric == kFloat) {
    if (bits == 32) return floatBitsToUint(value);
    // Floats of 11 and 10 bits are halves without their sign and last bits.
    return bits == 16 ? packHalf2x16(vec2(value, 0)) : packHalf2x16(vec2(value, 0)) >> (15 - bits);
  }
  if (kNumeric == kSnorm) return uint(int(round(value * float((1u << (bits - 1)) - 1))));
  if (kNumeric == kSrgb && channel < 3) {
    value = value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
  }
  return uint(round(value * float((1u << bits) - 1)));
}

// `index` counts the samples of a row.
uvec4 texel_words(uint index) {
  const ivec3 at = ivec3(index / kSamples, gl_GlobalInvocationID.yz);
  VALUE value = texelFetch(image, at, int(index % kSamples));
  if (kIsBgra) value = value.bgra;
  const uvec4 bits = uvec4(kBitsX, kBitsY, kBitsZ, kBitsW);
  uvec4 result = uvec4(0);
  uint first_bit = 0;
  for (int i = 0; i < 4 && bits[i] != 0; first_bit += bits[i++]) {
    result[first_bit / 32] |= (encode(value[i], bits[i], i) & ~0u >> (32 - bits[i])) << first_bit % 32;
  }
  return result;
}

// An invocation writes one texel, or one word of smaller ones.
void main() {
  const uint texel_bits = kBitsX + kBitsY + kBitsZ + kBitsW;
  const uint texels = max(32 / texel_bits, 1), count = max(texel_bits / 32, 1);
  const uvec3 id = gl_GlobalInvocationID;
  if (id.x * texels >= width * kSamples) return;
  uvec4 result = uvec4(0);
  for (uint i = 0; i < texels && id.x * texels + i < width * kSamples; ++i) {
    result |= texel_words(id.x * texels + i) << i * texel_bits;
  }
  for (uint i = 0; i < count; ++i) words[id.z * slice_words + id.y * row_words + id.x * count + i] = result[i];
}
