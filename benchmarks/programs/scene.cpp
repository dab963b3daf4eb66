#include <hipimage/drop_in.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "scene.hpp"
#include "support/random.hpp"
#include "workloads.hpp"

namespace programs {
namespace {

using namespace hipimage;
using testing_support::check;
using testing_support::DeviceArray;

template <class In>
InputDesc desc_of() {
  return {In::kAxes, In::kFormat, In::kAddress};
}

template <class... Value>
std::vector<char> bytes_of(const Value&... values) {
  std::vector<char> bytes((sizeof values + ...));
  char* next = bytes.data();
  ((std::memcpy(next, static_cast<const void*>(&values), sizeof values), next += sizeof values),
   ...);
  return bytes;
}

template <class T>
std::vector<char> handle_of(const Image& image, int axes, const Sampler& sampler) {
  if (axes == 1) return bytes_of(Image1D<T>(image), sampler);
  return axes == 2 ? bytes_of(Image2D<T>(image), sampler) : bytes_of(Image3D<T>(image), sampler);
}

// From 0 to 1.
std::vector<char> noise(const Image& image, unsigned seed) {
  testing_support::Random random(seed);
  std::vector<char> bytes(image.texel_bytes());
  const bool is_float = format_info(image.format()).numeric == Numeric::Float;
  for (size_t i = 0; i < bytes.size(); i += 4) {
    const auto word = is_float ? bytes_of(random.real(0, 1)) : bytes_of(unsigned(random.bits()));
    std::copy(word.begin(), word.end(), &bytes[i]);
  }
  return bytes;
}

hipArray_t array_of(const Image& image, const std::vector<char>& texels) {
  const FormatInfo info = format_info(image.format());
  const hipChannelFormatDesc channels = {
      info.bits[0], info.bits[1], info.bits[2], info.bits[3],
      info.numeric == Numeric::Float ? hipChannelFormatKindFloat : hipChannelFormatKindUnsigned};
  const ImageDesc desc = image.desc();
  hipArray_t array = nullptr;
  check(
      hipMalloc3DArray(&array, &channels, make_hipExtent(desc.width, desc.height, desc.depth), 0));
  hipMemcpy3DParms copy = {};
  copy.srcPtr = {const_cast<char*>(texels.data()), size_t(kSide) * info.bytes, kSide,
                 size_t(image.height())};
  copy.dstArray = array;
  copy.extent = make_hipExtent(image.width(), image.height(), image.depth());
  copy.kind = hipMemcpyHostToDevice;
  check(hipMemcpy3D(&copy));
  return array;
}

hipTextureObject_t texture_of(hipArray_t array, const InputDesc& input) {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  hipTextureDesc desc = {};
  desc.filterMode = hipFilterModeLinear;
  desc.normalizedCoords = int(input.address == Address::Repeat);
  if (format_info(input.format).numeric != Numeric::Float)
    desc.readMode = hipReadModeNormalizedFloat;
  std::fill_n(desc.addressMode, 3,
              input.address == Address::Repeat        ? hipAddressModeWrap
              : input.address == Address::ClampToEdge ? hipAddressModeClamp
                                                      : hipAddressModeBorder);
  hipTextureObject_t texture = {};
  check(hipCreateTextureObject(&texture, &resource, &desc, nullptr));
  return texture;
}

}  // namespace

std::vector<Workload> workloads() {
#define WORKLOAD(Work) {#Work, desc_of<Work::First>(), desc_of<Work::Second>(), Work::kReads},
  return {FOR_EACH_WORKLOAD(WORKLOAD)};
#undef WORKLOAD
}

Scene::Scene(const Workload& workload, int side) : side_(side), out_(size_t(side) * side) {
  first_ = add_image(workload.first, 1);
  second_ = add_image(workload.second, 2);
  Arguments tables;
  for (int material = 0; material < kMaterials; ++material) {
    for (const auto& [contender, bytes] : add_image(workload.first, 3 + material)) {
      tables[contender].insert(tables[contender].end(), bytes.begin(), bytes.end());
    }
  }
  for (const auto& [contender, bytes] : tables) {
    tables_[contender] = memory_.emplace_back(std::make_unique<DeviceArray<char>>(bytes))->data();
  }
}

Scene::~Scene() {
  for (hipTextureObject_t texture : textures_) (void)hipDestroyTextureObject(texture);
  for (hipArray_t array : arrays_) (void)hipFreeArray(array);
}

Scene::Arguments Scene::add_image(const InputDesc& desc, unsigned seed) {
  const Image& image = images_.emplace_back(
      ImageDesc{desc.format, kSide, desc.axes > 1 ? kSide : 0, desc.axes > 2 ? kSide : 0});
  const Bytes texels = noise(image, seed);
  image.upload(texels);
  const Memory memory = {memory_.emplace_back(std::make_unique<DeviceArray<char>>(texels))->data(),
                         {image.width(), image.height(), image.depth()}};
  textures_.push_back(texture_of(arrays_.emplace_back(array_of(image, texels)), desc));
  SamplerDesc linear = {Filter::Linear, Filter::Nearest, desc.address};
  linear.normalized = desc.address == Address::Repeat;
  const auto handle = format_info(desc.format).channels == 1 ? handle_of<float> : handle_of<float4>;
  return {{"Simple", bytes_of(memory)},
          {"Tuned", bytes_of(memory)},
          {"Textures", bytes_of(textures_.back())},
          {"Handles", handle(image, desc.axes, Sampler(linear))}};
}

void Scene::launch(const Kernel& kernel, const std::string& contender, hipStream_t stream) {
  constexpr int kBlock = 16;
  float step = 1 / float(side_);
  float* out = out_.data();
  void* arguments[] = {first_.at(contender).data(), second_.at(contender).data(),
                       static_cast<void*>(&tables_.at(contender)), &step, static_cast<void*>(&out)};
  check(hipModuleLaunchKernel(kernel.function(), side_ / kBlock, side_ / kBlock, 1, kBlock, kBlock,
                              1, 0, stream, arguments, nullptr));
}

void Scene::check_result() {
  const std::vector<float> result = out_.read();
  check(hipMemset(out_.data(), 0xff, out_.bytes()));
  if (expected_.empty()) expected_ = result;
  const float most_error = 0.02F * *std::max_element(expected_.begin(), expected_.end());
  for (size_t i = 0; i < result.size(); ++i) {
    if (std::fabs(result[i] - expected_[i]) < most_error) continue;
    throw std::runtime_error("point " + std::to_string(i) + " is " + std::to_string(result[i]) +
                             ", not " + std::to_string(expected_[i]));
  }
}

}  // namespace programs
