#version 450
// Each operation of query.hpp as Vulkan spells it. The macros come from vulkan_terms.cpp:
//   SAMPLER, SHADOW, IMAGE   the resource's types      VALUE   a texel's type
//   AT, COORD, GRADIENT      swizzles of a query       FORMAT  a storage image's format
//   one of the operations below, and FLOAT, BUFFER or MULTISAMPLE where they apply
layout(local_size_x = 64) in;

struct Query {
  ivec4 at;
  vec4 coord, dx, dy;
  uvec4 value;
  float lod, reference;
  int variant, unused;
};
layout(std430, binding = 1) readonly buffer Queries { Query queries[]; };
layout(std430, binding = 2) writeonly buffer Results { uvec4 results[]; };

#if defined(STORE)
layout(binding = 0) writeonly uniform IMAGE image;
#elif defined(LOAD_WRITABLE) || defined(ATOMIC)
layout(binding = 0, FORMAT) uniform IMAGE image;
#elif defined(COMPARE) || defined(GATHER_COMPARE)
layout(binding = 0) uniform SHADOW image;
#else
layout(binding = 0) uniform SAMPLER image;
#endif

#ifdef MULTISAMPLE
#define TEXEL image, q.at.AT, q.at.w
#else
#define TEXEL image, q.at.AT
#endif

uvec4 bits(vec4 value) { return floatBitsToUint(value); }
uvec4 bits(ivec4 value) { return uvec4(value); }
uvec4 bits(uvec4 value) { return value; }
ivec3 padded(int size) { return ivec3(size, 1, 1); }
ivec3 padded(ivec2 size) { return ivec3(size, 1); }
ivec3 padded(ivec3 size) { return size; }

uvec4 run(Query q) {
#if defined(LOAD) && defined(BUFFER)
  return bits(texelFetch(image, q.at.x));
#elif defined(LOAD)
  return bits(texelFetch(image, q.at.AT, q.at.w));
#elif defined(SIZES) && defined(BUFFER)
  return uvec4(padded(textureSize(image)), 1);
#elif defined(SIZES) && defined(MULTISAMPLE)
  return uvec4(padded(textureSize(image)), textureSamples(image));
#elif defined(SIZES)
  return uvec4(padded(textureSize(image, q.at.w)), textureQueryLevels(image));
#elif defined(SAMPLE)
  return bits(textureLod(image, q.coord.COORD, 0));
#elif defined(SAMPLE_LEVEL)
  return bits(textureLod(image, q.coord.COORD, q.lod));
#elif defined(SAMPLE_GRAD)
  return bits(textureGrad(image, q.coord.COORD, q.dx.GRADIENT, q.dy.GRADIENT));
#elif defined(SAMPLE_OFFSET)
  return bits(textureLodOffset(image, q.coord.COORD, q.lod, OFFSET.GRADIENT));
#elif defined(GATHER)
#define CHANNEL(c) bits(textureGather(image, q.coord.COORD, c))
  return uvec4[](CHANNEL(0), CHANNEL(1), CHANNEL(2), CHANNEL(3))[q.variant];
#elif defined(GATHER_OFFSET)
#define CHANNEL(c) bits(textureGatherOffset(image, q.coord.COORD, OFFSET.xy, c))
  return uvec4[](CHANNEL(0), CHANNEL(1), CHANNEL(2), CHANNEL(3))[q.variant];
#elif defined(COMPARE)
  // In a compute shader, texture() is at level of detail 0.
  return bits(vec4(texture(image, COMPARE_ARGUMENTS), 0, 0, 0));
#elif defined(GATHER_COMPARE)
  return bits(textureGather(image, q.coord.COORD, q.reference));
#elif defined(STORE)
#ifdef FLOAT
  imageStore(TEXEL, uintBitsToFloat(q.value));
#else
  imageStore(TEXEL, VALUE(q.value));
#endif
  return uvec4(0);
#elif defined(LOAD_WRITABLE)
  return bits(imageLoad(TEXEL));
#elif defined(ATOMIC)
  VALUE v = VALUE(q.value), earlier = VALUE(0);
  switch (q.variant) {
    case 0: earlier.x = imageAtomicAdd(TEXEL, v.x); break;
    case 1: earlier.x = imageAtomicAdd(TEXEL, -v.x); break;
    case 2: earlier.x = imageAtomicMin(TEXEL, v.x); break;
    case 3: earlier.x = imageAtomicMax(TEXEL, v.x); break;
    case 4: earlier.x = imageAtomicAnd(TEXEL, v.x); break;
    case 5: earlier.x = imageAtomicOr(TEXEL, v.x); break;
    case 6: earlier.x = imageAtomicXor(TEXEL, v.x); break;
    case 7: earlier.x = imageAtomicExchange(TEXEL, v.x); break;
    default: earlier.x = imageAtomicCompSwap(TEXEL, (v.y & 1) == 0 ? v.y : imageLoad(TEXEL).x, v.x);
  }
  return bits(earlier);
#endif
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index < queries.length()) results[index] = run(queries[index]);
}
