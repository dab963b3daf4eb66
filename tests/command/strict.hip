// Uses much of the headers, to show that they are silent under a user's strict warnings.
#include <hipimage/hipimage.hpp>

using namespace hipimage;

__global__ void strict(Image2D<float4> flat, ImageCube<format::Rgba8Srgb> cube,
                       Image2DMS<uint2> samples, Image3D<format::R32Uint, Access::ReadWrite> volume,
                       Image1D<Half4, Access::Write, Layout::Plain> row, Sampler sampler,
                       Counter counter, float4* out) {
  const float2 at(0.5F, 0.5F);
  out[counter.increment()] =
      flat.sample_grad(sampler, at, at, at) + flat.gather(sampler, at, 1) +
      cube.sample_level(sampler, float3(1.0F), flat.query_lod(sampler, at).x);
  volume.atomic_add({0, 0, 0}, samples.load_samples<4>({0, 0})[2].x);
  row.store(0, {});
}
