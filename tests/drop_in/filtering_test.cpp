// Seeded textures of every shape, against the formulas of CUDA's programming guide.

#include <algorithm>
#include <cmath>

#include "fixture.hpp"

namespace {

struct Encoding {
  const char* name;
  int channels, bits;
  hipChannelFormatKind kind;
  bool srgb;
};

const std::vector<Encoding> kEncodings = {
    {"float4", 4, 32, hipChannelFormatKindFloat, false},
    {"float", 1, 32, hipChannelFormatKindFloat, false},
    {"half2", 2, 16, hipChannelFormatKindFloat, false},
    {"uchar4", 4, 8, hipChannelFormatKindUnsigned, false},
    {"ushort", 1, 16, hipChannelFormatKindUnsigned, false},
    {"char2", 2, 8, hipChannelFormatKindSigned, false},
    {"short4", 4, 16, hipChannelFormatKindSigned, false},
    {"sRGB", 4, 8, hipChannelFormatKindUnsigned, true},
    {"grey sRGB", 1, 8, hipChannelFormatKindUnsigned, true},
};

// Appends a channel's bytes, and returns what it reads as, which is from -1 to 1.
float add_channel(Random& random, const Encoding& encoding, int channel, Bytes& bytes) {
  uint32_t bits = 0;
  float value = 0;
  if (encoding.bits == 32) {
    value = random.real(-1, 1);
    std::memcpy(&bits, &value, sizeof bits);
  } else if (encoding.kind == hipChannelFormatKindFloat) {
    const int exponent = random.between(12, 14), mantissa = random.between(0, 1023);
    bits = exponent << 10 | mantissa;
    value = std::ldexp(float(1024 + mantissa), exponent - 25);
  } else {
    const bool is_signed = encoding.kind == hipChannelFormatKindSigned;
    const int most = (1 << (encoding.bits - is_signed)) - 1;
    const int code = random.between(is_signed ? -most - 1 : 0, most);
    bits = code;
    value = std::max(float(code) / float(most), -1.0F);
  }
  for (int at = 0; at < encoding.bits; at += 8) bytes.push_back(bits >> at);
  if (!encoding.srgb || channel == 3) return value;
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

using Index = std::array<int, 3>;
using Point = std::array<float, 3>;

struct Level {
  Index size;  // the last counts layers, if there are any
  std::vector<Texel> texels;
};

struct Model {
  int axes;
  hipTextureDesc desc;
  std::vector<Level> levels;

  Texel texel(const Level& level, Index at) const {
    for (int axis = 0; axis < axes; ++axis) {
      int& i = at[axis];
      const int size = level.size[axis];
      const auto wrapped = [&](int period) { return (i % period + period) % period; };
      const hipTextureAddressMode mode = desc.addressMode[axis];
      if (mode == hipAddressModeBorder && (i < 0 || i >= size)) {
        return {desc.borderColor[0], desc.borderColor[1], desc.borderColor[2], desc.borderColor[3]};
      }
      if (desc.normalizedCoords && mode == hipAddressModeWrap) i = wrapped(size);
      if (desc.normalizedCoords && mode == hipAddressModeMirror) {
        i = std::min(wrapped(2 * size), 2 * size - 1 - wrapped(2 * size));
      }
      i = std::clamp(i, 0, size - 1);
    }
    return level.texels[(at[2] * level.size[1] + at[1]) * level.size[0] + at[0]];
  }

  float in_texels(const Level& level, Point at, int axis) const {
    return at[axis] * float(desc.normalizedCoords ? level.size[axis] : 1);
  }

  Texel filter(const Level& level, Point at, int layer) const {
    const bool linear = desc.filterMode == hipFilterModeLinear;
    Texel sum = {};
    for (int corner = 0; corner < (linear ? 1 << axes : 1); ++corner) {
      Index index = {0, 0, layer};
      float weight = 1;
      for (int axis = 0; axis < axes; ++axis) {
        const float x = in_texels(level, at, axis) - (linear ? 0.5F : 0);
        const int side = corner >> axis & 1;
        index[axis] = int(std::floor(x)) + side;
        if (linear) weight *= side ? x - std::floor(x) : 1 - (x - std::floor(x));
      }
      for (int c = 0; c < 4; ++c) sum[c] += weight * texel(level, index)[c];
    }
    return sum;
  }

  Texel read(Point at, int layer, float lod) const {
    lod =
        std::clamp(lod + desc.mipmapLevelBias, desc.minMipmapLevelClamp, desc.maxMipmapLevelClamp);
    lod = std::min(lod, float(levels.size() - 1));
    if (desc.mipmapFilterMode == hipFilterModePoint) lod = std::round(lod);
    Texel result = filter(levels[size_t(lod)], at, layer);
    const Texel next = filter(levels[size_t(std::ceil(lod))], at, layer);
    for (int c = 0; c < 4; ++c) result[c] += (lod - std::floor(lod)) * (next[c] - result[c]);
    return result;
  }

  Texel gather(Point at, int channel) const {
    const int x = int(std::floor(in_texels(levels[0], at, 0) - 0.5F));
    const int y = int(std::floor(in_texels(levels[0], at, 1) - 0.5F));
    const auto of = [&](int dx, int dy) { return texel(levels[0], {x + dx, y + dy, 0})[channel]; };
    return {of(0, 1), of(1, 1), of(1, 0), of(0, 0)};
  }

  // Rounding decides a texel where a coordinate is on a multiple of a half.
  bool is_near_a_tie(Point at) const {
    for (const Level& level : levels) {
      for (int axis = 0; axis < axes; ++axis) {
        if (std::abs(std::remainder(in_texels(level, at, axis), 0.5F)) < 0.02F) return true;
      }
    }
    return false;
  }
};

// The guide's table of faces, read backwards.
float4 on_cube(int face, float s, float t, float major) {
  const float4 faces[] = {make_float4(major, -t, -s, 0), make_float4(-major, -t, s, 0),
                          make_float4(s, major, t, 0),   make_float4(s, -major, -t, 0),
                          make_float4(s, -t, major, 0),  make_float4(-s, -t, -major, 0)};
  return faces[face];
}

class Filtering : public DropIn {
 protected:
  struct Subject {
    Encoding encoding;
    Model model;
    hipTextureObject_t texture;
  };

  hipTextureDesc random_desc(Shape shape, const Encoding& encoding, bool mipmapped) {
    hipTextureDesc desc = {};
    for (auto& mode : desc.addressMode) mode = hipTextureAddressMode(random_.between(0, 3));
    if (is_cube(shape)) std::fill_n(desc.addressMode, 3, hipAddressModeClamp);
    desc.filterMode = hipTextureFilterMode(random_.between(0, 1));
    if (encoding.kind != hipChannelFormatKindFloat) desc.readMode = hipReadModeNormalizedFloat;
    desc.sRGB = encoding.srgb;
    desc.normalizedCoords = mipmapped || is_cube(shape) || random_.one_in(2);
    if (!encoding.srgb && random_.one_in(2)) {
      for (float& channel : desc.borderColor) channel = random_.real(0, 1);
    }
    if (!mipmapped) return desc;
    desc.mipmapFilterMode = hipTextureFilterMode(random_.between(0, 1));
    desc.mipmapLevelBias = random_.pick({0.0F, 0.0F, 1.0F, -1.0F});
    desc.minMipmapLevelClamp = random_.pick({0.0F, 0.0F, 0.75F});
    desc.maxMipmapLevelClamp = random_.pick({1.25F, 9.0F, 9.0F});
#if defined(__HIP_PLATFORM_NVIDIA__)
    desc.disableTrilinearOptimization = 1;
#endif
    return desc;
  }

  Bytes add_level(Subject& subject, hipExtent size) {
    Level level = {{int(size.width), int(size.height), int(size.depth)}, {}};
    level.texels.resize(size.width * size.height * size.depth);
    Bytes bytes;
    for (Texel& texel : level.texels) {
      for (int c = 0; c < subject.encoding.channels; ++c) {
        texel[c] = add_channel(random_, subject.encoding, c, bytes);
      }
    }
    subject.model.levels.push_back(level);
    return bytes;
  }

  Subject describe(Shape shape, bool mipmapped) {
    const Encoding encoding = random_.pick(kEncodings);
    const int axes = shape == Shape::Volume                        ? 3
                     : shape == Shape::Row || shape == Shape::Rows ? 1
                                                                   : 2;
    return {encoding, {axes, random_desc(shape, encoding, mipmapped), {}}, {}};
  }

  Subject on_array(Shape shape, bool mipmapped, unsigned flags) {
    Subject subject = describe(shape, mipmapped);
    const auto format =
        channels(subject.encoding.channels, subject.encoding.bits, subject.encoding.kind);
    const hipExtent extent =
        extent_of(shape, random_.between(4, 19), random_.between(1, 9), random_.between(1, 4));
    const auto fill = [&](hipArray_t array) {
      upload(array, add_level(subject, WholeCopy(array).size).data());
      return array;
    };
    flags |= flags_of(shape);
    hipResourceDesc resource = {};
    if (mipmapped) {
      resource = resource_of(make_mipmapped(format, extent, 3, flags));
      for (unsigned level = 0; level < 3; ++level)
        fill(level_of(resource.res.mipmap.mipmap, level));
    } else {
      resource = resource_of(fill(make_array(format, extent, flags)));
    }
    subject.texture = make_texture(resource, subject.model.desc);
    return subject;
  }

  // An aligned pitch and address suit CUDA and the texture unit.
  Subject on_rows(char* memory, bool aligned) {
    Subject subject = describe(Shape::Flat, false);
    hipResourceDesc resource = {};
    resource.resType = hipResourceTypePitch2D;
    auto& rows = resource.res.pitch2D;
    rows.desc = channels(subject.encoding.channels, subject.encoding.bits, subject.encoding.kind);
    rows.width = random_.between(1, 19);
    rows.height = random_.between(1, 9);
    const size_t row = rows.width * texel_size(rows.desc);
    rows.pitchInBytes = aligned ? 512 : row + random_.between(0, 5);
    rows.devPtr = memory + (aligned ? 0 : random_.between(0, 5));
    const Bytes texels = add_level(subject, {rows.width, rows.height, 1});
    for (size_t y = 0; y < rows.height; ++y) {
      check(hipMemcpy(static_cast<char*>(rows.devPtr) + y * rows.pitchInBytes, &texels[y * row],
                      row, hipMemcpyHostToDevice));
    }
    subject.texture = make_texture(resource, subject.model.desc);
    return subject;
  }

  std::pair<Query, Texel> random_query(const Subject& subject, Shape shape, Form form) {
    const Model& model = subject.model;
    const Index size = model.levels[0].size;
    Point at = {};
    do {
      for (int axis = 0; axis < model.axes; ++axis) {
        at[axis] = is_cube(shape)      ? random_.real(0.01F, 0.99F)
                   : random_.one_in(3) ? random_.real(-2, 3)
                                       : random_.real(-0.1F, 1.1F);
        if (!model.desc.normalizedCoords) at[axis] *= float(size[axis]);
      }
    } while (model.is_near_a_tie(at));

    const int slice = model.axes == 3 ? 0 : random_.between(0, size[2] - 1);
    Query query = {subject.texture, at[0], at[1], at[2], slice};
    // Hardware estimates a gradient's level, so those are whole.
    if (form == Form::Lod) query.level = float(random_.between(-1, 6)) / 2 + 0.25F;
    if (form == Form::Grad) query.level = float(random_.between(-1, 3));
    const float step = std::exp2(query.level) / float(model.desc.normalizedCoords ? size[0] : 1);
    float4& longer = random_.one_in(2) ? query.dx : query.dy;
    longer.x = step;
    if (is_cube(shape)) {
      const float length = random_.pick({1.0F, 0.25F, 4.0F});
      const float4 to =
          on_cube(slice % 6, length * (2 * at[0] - 1), length * (2 * at[1] - 1), length);
      longer = on_cube(slice % 6, 2 * length * step, 0, 0);
      query = {query.texture, to.x, to.y, to.z, slice / 6, query.level, query.dx, query.dy};
    }
    if (form != Form::Gather) return {query, model.read(at, slice, query.level)};
    query.layer = random_.between(0, subject.encoding.channels - 1);
    return {query, model.gather(at, query.layer)};
  }

  // Neighbouring lanes read different textures.
  void compare(const std::vector<Subject>& subjects, Shape shape, Form form) {
    std::vector<Query> queries(subjects.size() * 24);
    std::vector<Texel> wanted(queries.size());
    for (size_t i = 0; i < queries.size(); ++i) {
      std::tie(queries[i], wanted[i]) = random_query(subjects[i % subjects.size()], shape, form);
    }
    const std::vector<Texel> got = sample(shape, form, queries);
    for (size_t i = 0; i < queries.size(); ++i) {
      const Subject& subject = subjects[i % subjects.size()];
      const hipTextureDesc& desc = subject.model.desc;
      // Each blend has a weight of eight bits, between values that are up to 2 apart.
      const int blends =
          form == Form::Gather ? 0 : desc.filterMode * subject.model.axes + desc.mipmapFilterMode;
      const bool is_estimated = subject.encoding.srgb || desc.borderColor[0] != 0;
      const double tolerance = blends * 2 / 256.0 + (is_estimated && kIsCuda ? 1e-2 : 1e-5);
      for (int c = 0; c < (form == Form::Gather ? 4 : subject.encoding.channels); ++c) {
        ASSERT_NEAR(got[i][c], wanted[i][c], tolerance)
            << "shape " << int(shape) << ", form " << int(form) << ", " << subject.encoding.name
            << ", channel " << c << " at " << queries[i].x << ", " << queries[i].y << ", "
            << queries[i].z << ", layer " << queries[i].layer << ", level " << queries[i].level
            << ", described as " << testing::PrintToString(desc);
      }
    }
  }

  std::vector<Subject> on_arrays(Shape shape, int mipmapped, unsigned flags = 0) {
    std::vector<Subject> subjects;
    subjects.reserve(24);
    for (int i = 0; i < 24; ++i) subjects.push_back(on_array(shape, i < mipmapped, flags));
    return subjects;
  }
};

TEST_F(Filtering, EveryShapeAndForm) {
  for (const Shape shape : kShapes) {
    const std::vector<Subject> subjects = on_arrays(shape, 12);
    for (const Form form : {Form::Plain, Form::Lod, Form::Grad}) compare(subjects, shape, form);
  }
}

TEST_F(Filtering, Gather) {
  compare(on_arrays(Shape::Flat, 0, hipArrayTextureGather), Shape::Flat, Form::Gather);
}

TEST_F(Filtering, PitchedMemoryOfAnyPitch) {
  constexpr size_t kEach = 8192, kCount = 36;
  const DeviceArray<char> memory(kEach * kCount);
  std::vector<Subject> subjects;
  subjects.reserve(kCount);
  for (size_t i = 0; i < kCount; ++i)
    subjects.push_back(on_rows(memory.data() + i * kEach, kIsCuda || i % 3 == 0));
  compare(subjects, Shape::Flat, Form::Plain);
  if (kIsCuda) return;
  for (const Form form : {Form::Lod, Form::Grad, Form::Gather})
    compare(subjects, Shape::Flat, form);
}

TEST_F(DropIn, APointOnACubesEdgeStaysOnItsFace) {
  hipArray_t array = make_array(hipCreateChannelDesc<float4>(), {2, 2, 6}, hipArrayCubemap);
  std::vector<float4> texels(24, make_float4(1, 1, 1, 1));
  texels.back() = make_float4(2, 2, 2, 2);
  upload(array, texels.data());
  for (const hipTextureAddressMode mode : {hipAddressModeBorder, hipAddressModeWrap}) {
    hipTextureDesc desc = {};
    desc.normalizedCoords = 1;
    std::fill_n(desc.addressMode, 3, mode);
    hipTextureObject_t texture = make_texture(resource_of(array), desc);
    EXPECT_EQ(sample(Shape::Cube, Form::Plain, {{texture, -1, -1, -1}})[0][0], 2);
  }
}

}  // namespace
