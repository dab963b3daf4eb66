#include "contenders.hpp"

#include <filesystem>

namespace timing {
namespace {

using namespace hipimage;
using testing_support::check;

Module load(const char* file) {
  return Module::from_file(std::filesystem::read_symlink("/proc/self/exe").parent_path() / file);
}

std::pair<dim3, dim3> shape_of_launch(const Scene& scene, int rows) {
  const auto [x, y] = scene.block;
  return {dim3((scene.view.width + x - 1) / x, (scene.view.height / rows + y - 1) / y), dim3(x, y)};
}

std::shared_ptr<Memory> seeded_texels(const Scene& scene, const std::string& layout) {
  Source source = scene.source();
  auto memory = std::make_shared<Memory>(source.texel_count * scene.texel_bytes());
  source.texels = memory->data();
  Kernel fill = peer_kernel("fill_" + layout + '_' + scene.format_name());
  fill.launch(source.texel_count / 256 + 1, 256, Bindings(fill).value(0, source));
  return memory;
}

struct Images {
  explicit Images(const Scene& scene)
      : in(scene.input), out({scene.input.format, scene.view.width, scene.view.height}) {
    auto texels = seeded_texels(scene, "rows");
    for (int level = 0; level < in.levels(); ++level) {
      Region region;
      region.level = level;
      in.upload(texels->data() + scene.source().level_start[level] * scene.texel_bytes(),
                in.texel_bytes(region), region);
    }
    clear(out);
  }

  Image in, out;
};

Job job_of(const std::shared_ptr<Images>& images, std::function<void(hipStream_t)> launch) {
  return {std::move(launch),
          [images](const Memory& to) { images->out.download(to.data(), to.bytes()); }};
}

// `input` is kept alive.
Job peer_job(const Scene& scene, const std::string& name, const Source& source, int rows,
             const std::shared_ptr<void>& input) {
  auto out = std::make_shared<Memory>(scene.output_bytes());
  Kernel kernel = peer_kernel(name);
  Bindings bindings(kernel);
  bindings.value(0, source).value(1, out->data()).value(2, scene.view);
  return {[kernel, bindings, input, shape = shape_of_launch(scene, rows)](hipStream_t stream) {
            kernel.launch(shape.first, shape.second, bindings, stream);
          },
          [out](const Memory& to) {
            check(hipMemcpy(to.data(), out->data(), to.bytes(), hipMemcpyDeviceToDevice));
          }};
}

// Over an array, whose layout is the texture unit's own.
class Texture {
 public:
  explicit Texture(const Scene& scene) {
    const ImageDesc& desc = scene.input;
    const FormatInfo info = format_info(desc.format);
    const int rest = info.channels > 1 ? info.bits[0] : 0;
    const bool is_float = info.numeric == Numeric::Float;
    const hipChannelFormatDesc channels = {
        info.bits[0], rest, rest, rest,
        is_float ? hipChannelFormatKindFloat : hipChannelFormatKindUnsigned};
    check(hipMallocMipmappedArray(
        &levels_, &channels, make_hipExtent(desc.width, desc.height, desc.depth), desc.levels, 0));
    auto texels = seeded_texels(scene, "rows");
    hipResourceDesc resource = {};
    for (int level = 0; level < desc.levels; ++level) {
      const size_t width = std::max(desc.width >> level, 1);
      const size_t height = std::max(desc.height >> level, 1);
      hipMemcpy3DParms copy = {};
      check(hipGetMipmappedArrayLevel(&copy.dstArray, levels_, level));
      copy.srcPtr =
          make_hipPitchedPtr(texels->data() + scene.source().level_start[level] * info.bytes,
                             width * info.bytes, width, height);
      copy.extent = make_hipExtent(width, height, std::max(desc.depth, 1));
      copy.kind = hipMemcpyDeviceToDevice;
      check(hipMemcpy3D(&copy));
      resource.res.array.array = copy.dstArray;
    }

    hipTextureDesc sampling = {};
    if (desc.levels > 1) {
      resource.resType = hipResourceTypeMipmappedArray;
      resource.res.mipmap.mipmap = levels_;
      sampling.mipmapFilterMode = hipFilterModeLinear;
      sampling.maxMipmapLevelClamp = float(desc.levels - 1);
      sampling.disableTrilinearOptimization = 1;
    }
    for (auto& mode : sampling.addressMode) {
      mode = desc.levels > 1 ? hipAddressModeWrap : hipAddressModeClamp;
    }
    sampling.filterMode = hipFilterModeLinear;
    sampling.readMode = is_float ? hipReadModeElementType : hipReadModeNormalizedFloat;
    sampling.normalizedCoords = 1;
    check(hipCreateTextureObject(&object, &resource, &sampling, nullptr));
  }
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture() {
    (void)hipDestroyTextureObject(object);
    (void)hipFreeMipmappedArray(levels_);
  }

  hipTextureObject_t object = {};

 private:
  hipMipmappedArray_t levels_ = nullptr;
};

}  // namespace

Source Scene::source() const {
  Source source = {};
  source.width = input.width;
  source.height = input.height;
  source.depth = std::max(input.depth, 1);
  source.samples = input.samples;
  for (int level = 0; level < input.levels; ++level) {
    source.level_start[level] = source.texel_count;
    source.texel_count += std::max(input.width >> level, 1) * std::max(input.height >> level, 1) *
                          source.depth * input.samples;
  }
  return source;
}

Kernel peer_kernel(const std::string& name) {
  static const auto* module = new Module(load("peer_kernels.co"));
  return module->kernel(name);
}

Kernel program_kernel(const std::string& name) {
  static const auto* module = new Module(load("program_kernels.co"));
  return module->kernel(name);
}

Contender with_hipimage(const std::string& name, int rows) {
  return [=](const Scene& scene) {
    static const auto* module = new Module(load("hipimage_kernels.co"));
    Kernel kernel = module->kernel(name);
    auto images = std::make_shared<Images>(scene);
    Bindings bindings(kernel);
    bindings.read_image(0, images->in).write_image(0, images->out);
    if (scene.work != "resolve") {
      SamplerDesc sampler = {Filter::Linear};
      if (scene.input.levels > 1) sampler = {Filter::Linear, Filter::Linear, Address::Repeat};
      bindings.sampler(0, Sampler(sampler)).value(3, scene.view);
    }
    return job_of(images, [=, shape = shape_of_launch(scene, rows)](hipStream_t stream) {
      kernel.launch(shape.first, shape.second, bindings, stream);
    });
  };
}

Contender with_hipimage_resolve() {
  return [](const Scene& scene) {
    auto images = std::make_shared<Images>(scene);
    return job_of(images, [=](hipStream_t stream) {
      resolve(images->out, images->in, Resolve::Average, stream);
    });
  };
}

Contender by_hand(const std::string& kernel, const std::string& layout, int rows) {
  return [=](const Scene& scene) {
    auto texels = seeded_texels(scene, layout);
    Source source = scene.source();
    source.texels = texels->data();
    return peer_job(scene, kernel, source, rows, texels);
  };
}

Contender with_texture(const std::string& kernel) {
  return [=](const Scene& scene) {
    auto texture = std::make_shared<Texture>(scene);
    Source source = scene.source();
    source.texture = texture->object;
    return peer_job(scene, kernel, source, 1, texture);
  };
}

float error_of(const Scene& scene, const Job& job) {
  job.launch(nullptr);
  Memory output(scene.output_bytes());
  job.copy_output_to(output);
  testing_support::DeviceArray<float> worst(1);
  Kernel judge = peer_kernel("judge_" + scene.work + '_' + scene.format_name());
  const auto [grid, block] = shape_of_launch(scene, 1);
  Bindings bindings(judge);
  bindings.value(0, scene.source()).value(1, output.data()).value(2, scene.view);
  judge.launch(grid, block, bindings.value(3, worst.data()));
  return worst.read()[0];
}

}  // namespace timing
