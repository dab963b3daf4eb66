// The C interface's images, transfers, operations and samplers.
#include <hipimage/external_memory.hpp>
#include <hipimage/image.hpp>
#include <hipimage/operations.hpp>

#include "c/boundary.hpp"

using namespace hipimage;
using namespace detail::c;

namespace {

using Imports = Handles<hipimageExternalMemory_t, ExternalMemory>;

ImageDesc to_cpp(const hipimageImageDesc_t* given) {
  const auto& desc = read_struct(given, "desc");
  return {Format(desc.format), desc.width,   desc.height,    desc.depth,         desc.layers,
          desc.levels,         desc.samples, desc.cube != 0, Layout(desc.layout)};
}

ViewDesc to_cpp(const hipimageViewDesc_t* given) {
  const auto& desc = read_struct(given, "desc");
  Swizzle swizzle = {Channel(desc.r), Channel(desc.g), Channel(desc.b), Channel(desc.a)};
  return {Format(desc.format), desc.firstLevel, desc.levels, desc.firstLayer, desc.layers, swizzle};
}

Region to_cpp(const hipimageRegion_t* given, const char* name = "region") {
  if (given == nullptr) return {};
  const auto& box = read_struct(given, name);
  return {box.x,     box.y,     box.z,          box.width, box.height,
          box.depth, box.level, box.firstLayer, box.layers};
}

SamplerDesc to_cpp(const hipimageSamplerDesc_t* given) {
  const auto& desc = read_struct(given, "desc");
  return {Filter(desc.filter),
          Filter(desc.mipFilter),
          {Address(desc.addressX), Address(desc.addressY), Address(desc.addressZ)},
          desc.normalized != 0,
          desc.lodBias,
          desc.minLod,
          desc.maxLod,
          desc.maxAnisotropy,
          Reduction(desc.reduction),
          BorderColor(desc.borderColor),
          Compare(desc.compare),
          desc.seamlessCube != 0};
}

template <class Part>
void create_view(hipimageImage_t* view, hipimageImage_t image, Part part_of) {
  Images::create(view, "view", [&] {
    auto whole = Images::find(image, "image");
    return SharedView{part_of(whole->view), whole->owner};
  });
}

// `move` is copy or convert. Without regions, it takes every level.
template <class Move>
void move_between(hipimageImage_t destination, const hipimageRegion_t* to, hipimageImage_t source,
                  const hipimageRegion_t* from, Move move) {
  auto written = Images::find(destination, "destination"), read = Images::find(source, "source");
  if (to == nullptr && from == nullptr) return move(written->view, read->view);
  move(written->view, to_cpp(to, "to"), read->view, to_cpp(from, "from"));
}

}  // namespace

hipimageStatus_t hipimageCreateImage(hipimageImage_t* image, const hipimageImageDesc_t* desc) {
  return guard(__func__, [&] {
    Images::create(image, "image", [&] {
      std::shared_ptr<const ImageView> owner = std::make_shared<Image>(to_cpp(desc));
      return SharedView{*owner, owner};
    });
  });
}

hipimageStatus_t hipimageCreateImageOverMemory(hipimageImage_t* image,
                                               const hipimageImageDesc_t* desc, void* memory,
                                               size_t rowPitch, size_t slicePitch) {
  return guard(__func__, [&] {
    Images::create(image, "image", [&] {
      return SharedView{ImageView(to_cpp(desc), memory, {rowPitch, slicePitch}), nullptr};
    });
  });
}

hipimageStatus_t hipimageCreateBufferImage(hipimageImage_t* image, hipimageFormat_t format,
                                           void* memory, int texels, hipimageLayout_t layout) {
  return guard(__func__, [&] {
    Images::create(image, "image", [&] {
      return SharedView{ImageView::buffer(Format(format), memory, texels, Layout(layout)), nullptr};
    });
  });
}

hipimageStatus_t hipimageImportMemory(hipimageExternalMemory_t* memory, int fd, size_t bytes,
                                      int isDedicated) {
  return guard(__func__, [&] {
    Imports::create(memory, "memory", [&] { return ExternalMemory(fd, bytes, isDedicated != 0); });
  });
}

hipimageStatus_t hipimageDestroyExternalMemory(hipimageExternalMemory_t memory) {
  return guard(__func__, [&] { Imports::destroy(memory, "memory"); });
}

hipimageStatus_t hipimageCreateImageOverExternalMemory(hipimageImage_t* image,
                                                       const hipimageImageDesc_t* desc,
                                                       hipimageExternalMemory_t memory,
                                                       size_t offset, size_t rowPitch,
                                                       size_t slicePitch) {
  return guard(__func__, [&] {
    Images::create(image, "image", [&] {
      const auto owner = Imports::find(memory, "memory");
      return SharedView{owner->view(to_cpp(desc), offset, {rowPitch, slicePitch}), owner};
    });
  });
}

hipimageStatus_t hipimageCreateImageInPlace(hipimageImage_t* image, const hipimageImageDesc_t* desc,
                                            hipimageExternalMemory_t memory) {
  return guard(__func__, [&] {
    Images::create(image, "image", [&] {
      const auto owner = Imports::find(memory, "memory");
      return SharedView{owner->view_in_place(to_cpp(desc)), owner};
    });
  });
}

hipimageStatus_t hipimageCreateView(hipimageImage_t* view, hipimageImage_t image,
                                    const hipimageViewDesc_t* desc) {
  return guard(__func__, [&] {
    create_view(view, image, [&](const ImageView& whole) { return whole.view(to_cpp(desc)); });
  });
}

hipimageStatus_t hipimageCreateLayerView(hipimageImage_t* view, hipimageImage_t image, int layer) {
  return guard(__func__, [&] {
    create_view(view, image, [&](const ImageView& whole) { return whole.layer(layer); });
  });
}

hipimageStatus_t hipimageCreateFacesView(hipimageImage_t* view, hipimageImage_t image) {
  return guard(__func__, [&] {
    create_view(view, image, [](const ImageView& whole) { return whole.faces(); });
  });
}

hipimageStatus_t hipimageDestroyImage(hipimageImage_t image) {
  return guard(__func__, [&] { Images::destroy(image, "image"); });
}

hipimageStatus_t hipimageGetImageDesc(hipimageImageDesc_t* desc, hipimageImage_t image) {
  return guard(__func__, [&] {
    ImageDesc has = Images::find(image, "image")->view.desc();
    write_struct(desc, "desc",
                 {0, hipimageFormat_t(has.format), has.width, has.height, has.depth, has.layers,
                  has.levels, has.samples, has.cube, hipimageLayout_t(has.layout)});
  });
}

hipimageStatus_t hipimageGetImageMemory(void** memory, size_t* rowPitch, size_t* slicePitch,
                                        hipimageImage_t image) {
  return guard(__func__, [&] {
    required(memory, "memory"), required(rowPitch, "rowPitch"), required(slicePitch, "slicePitch");
    const ImageView view = Images::find(image, "image")->view;
    *memory = view.data();
    *rowPitch = view.pitch().row;
    *slicePitch = view.pitch().slice;
  });
}

hipimageStatus_t hipimageGetTexelBytes(size_t* bytes, hipimageImage_t image,
                                       const hipimageRegion_t* region) {
  return guard(__func__, [&] {
    *required(bytes, "bytes") = Images::find(image, "image")->view.texel_bytes(to_cpp(region));
  });
}

hipimageStatus_t hipimageUpload(hipimageImage_t image, const hipimageRegion_t* region,
                                const void* source, size_t bytes, size_t rowPitch,
                                size_t slicePitch) {
  return guard(__func__, [&] {
    auto found = Images::find(image, "image");
    found->view.upload(source, bytes, to_cpp(region), {rowPitch, slicePitch});
  });
}

hipimageStatus_t hipimageDownload(hipimageImage_t image, const hipimageRegion_t* region,
                                  void* destination, size_t bytes, size_t rowPitch,
                                  size_t slicePitch) {
  return guard(__func__, [&] {
    auto found = Images::find(image, "image");
    found->view.download(destination, bytes, to_cpp(region), {rowPitch, slicePitch});
  });
}

hipimageStatus_t hipimageUploadAsync(hipimageImage_t image, const hipimageRegion_t* region,
                                     const void* source, size_t bytes, size_t rowPitch,
                                     size_t slicePitch, hipStream_t stream) {
  return guard(__func__, [&] {
    auto found = Images::find(image, "image");
    found->view.upload_async(source, bytes, stream, to_cpp(region), {rowPitch, slicePitch});
  });
}

hipimageStatus_t hipimageDownloadAsync(hipimageImage_t image, const hipimageRegion_t* region,
                                       void* destination, size_t bytes, size_t rowPitch,
                                       size_t slicePitch, hipStream_t stream) {
  return guard(__func__, [&] {
    auto found = Images::find(image, "image");
    found->view.download_async(destination, bytes, stream, to_cpp(region), {rowPitch, slicePitch});
  });
}

hipimageStatus_t hipimageCopy(hipimageImage_t destination, const hipimageRegion_t* to,
                              hipimageImage_t source, const hipimageRegion_t* from,
                              hipStream_t stream) {
  return guard(__func__, [&] {
    move_between(destination, to, source, from,
                 [&](const auto&... sides) { copy(sides..., stream); });
  });
}

hipimageStatus_t hipimageConvert(hipimageImage_t destination, const hipimageRegion_t* to,
                                 hipimageImage_t source, const hipimageRegion_t* from,
                                 hipStream_t stream) {
  return guard(__func__, [&] {
    move_between(destination, to, source, from,
                 [&](const auto&... sides) { convert(sides..., stream); });
  });
}

hipimageStatus_t hipimageClear(hipimageImage_t image, const hipimageRegion_t* region,
                               const double rgba[4], hipStream_t stream) {
  return guard(__func__, [&] {
    auto found = Images::find(image, "image");
    Color color = {required(rgba, "rgba")[0], rgba[1], rgba[2], rgba[3]};
    if (region == nullptr) return clear(found->view, color, stream);
    clear(found->view, color, to_cpp(region), stream);
  });
}

hipimageStatus_t hipimageGenerateMips(hipimageImage_t image, hipStream_t stream) {
  return guard(__func__, [&] { generate_mips(Images::find(image, "image")->view, stream); });
}

hipimageStatus_t hipimageResolve(hipimageImage_t destination, hipimageImage_t source,
                                 hipimageResolveMode_t mode, hipStream_t stream) {
  return guard(__func__, [&] {
    auto written = Images::find(destination, "destination"), read = Images::find(source, "source");
    resolve(written->view, read->view, Resolve(mode), stream);
  });
}

hipimageStatus_t hipimageCreateSampler(hipimageSampler_t* sampler,
                                       const hipimageSamplerDesc_t* desc) {
  return guard(__func__, [&] {
    Samplers::create(sampler, "sampler", [&] { return Sampler(to_cpp(desc)); });
  });
}

hipimageStatus_t hipimageDestroySampler(hipimageSampler_t sampler) {
  return guard(__func__, [&] { Samplers::destroy(sampler, "sampler"); });
}

hipimageStatus_t hipimageGetSamplerDesc(hipimageSamplerDesc_t* desc, hipimageSampler_t sampler) {
  return guard(__func__, [&] {
    SamplerDesc has = Samplers::find(sampler, "sampler")->desc();
    write_struct(desc, "desc",
                 {0, hipimageFilter_t(has.filter), hipimageFilter_t(has.mip_filter),
                  hipimageAddress_t(has.address.x), hipimageAddress_t(has.address.y),
                  hipimageAddress_t(has.address.z), has.normalized, has.lod_bias, has.min_lod,
                  has.max_lod, has.max_anisotropy, hipimageReduction_t(has.reduction),
                  hipimageBorderColor_t(has.border_color), hipimageCompare_t(has.compare),
                  has.seamless_cube});
  });
}
