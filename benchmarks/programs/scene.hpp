// A workload's images, in the form that each contender takes.
#pragma once

#include <hipimage/hipimage.hpp>
#include <map>
#include <memory>

#include "support/device_array.hpp"

namespace programs {

struct InputDesc {
  int axes;
  hipimage::Format format;
  hipimage::Address address;
};

struct Workload {
  std::string name;
  InputDesc first, second;
  int reads;
};

std::vector<Workload> workloads();

// The first is the reference for the others' results.
inline constexpr const char* kContenders[] = {"Simple", "Tuned", "Textures", "Handles"};

class Scene {
 public:
  // It shades `side` by `side` points, which must be a multiple of 16.
  Scene(const Workload& workload, int side);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  void launch(const hipimage::Kernel& kernel, const std::string& contender,
              hipStream_t stream = nullptr);
  // Throws unless the last launch gave what the first one did, but for the precision of weights.
  void check_result();

 private:
  using Bytes = std::vector<char>;
  using Arguments = std::map<std::string, Bytes>;  // by contender

  Arguments add_image(const InputDesc& desc, unsigned seed);

  int side_;
  std::vector<hipimage::Image> images_;
  std::vector<hipArray_t> arrays_;
  std::vector<hipTextureObject_t> textures_;
  std::vector<std::unique_ptr<testing_support::DeviceArray<char>>> memory_;
  Arguments first_, second_;
  std::map<std::string, const char*> tables_;
  testing_support::DeviceArray<float> out_;
  std::vector<float> expected_;
};

}  // namespace programs
