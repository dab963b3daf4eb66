// Resolves a Vulkan renderer's frames as they come, and hands each result back. The renderer is
// renderer.cpp, which gets this program's arguments. Lavapipe and HIP cannot share a process.
#include <filesystem>
#include <iostream>

#include <hipimage/frame_receiver.hpp>
#include <hipimage/hipimage.hpp>

#include "simulation.hpp"

using namespace hipimage;

using Frame = Image2DMS<format::Rgba16Float, Access::Read, Layout::Plain>;
using History = Image2D<format::Rgba32Float, Access::ReadWrite>;
using Picture = Image2D<format::Rgba8Unorm, Access::Write, Layout::Plain>;

template <class Choose>
__device__ float3 each(float3 a, float3 b, Choose choose) {
  return {choose(a.x, b.x), choose(a.y, b.y), choose(a.z, b.z)};
}
__device__ float3 lower(float3 a, float3 b) {
  return each(a, b, [](float x, float y) { return fminf(x, y); });
}
__device__ float3 higher(float3 a, float3 b) {
  return each(a, b, [](float x, float y) { return fmaxf(x, y); });
}

// Each sample is tone-mapped before the average, so that one highlight does not own its pixel. The
// history is held within this frame's samples, so that what moves leaves no trail.
__global__ void resolve_frame(Frame frame, History history, Picture picture) {
  const int2 at(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y);
  float3 sum(0, 0, 0), least(1, 1, 1), most(0, 0, 0);
  for (int s = 0; s < frame.samples(); ++s) {
    const float4 colour = frame.load(at, s);
    const float3 mapped =
        float3(colour.x, colour.y, colour.z) / (1 + fmaxf(colour.x, fmaxf(colour.y, colour.z)));
    sum += mapped;
    least = lower(least, mapped);
    most = higher(most, mapped);
  }
  const float4 old = history.load(at);
  const float3 earlier = lower(higher(float3(old.x, old.y, old.z), least), most);
  const float3 mixed = sum * (0.75F / float(frame.samples())) + earlier * 0.25F;
  const float4 result(mixed.x, mixed.y, mixed.z, 1);
  history.store(at, result);
  picture.store(at, result);
}

static void serve(int socket) {
  FrameReceiver receiver(socket);
  Image history;
  while (const FrameReceiver::Frame* frame = receiver.next()) {
    const ImageView& samples = frame->attachments[0];
    if (!history) {
      history = Image({Format::Rgba32Float, samples.width(), samples.height()});
      clear(history, {0, 0, 0, 1});
    }
    const dim3 block(16, 16), grid((samples.width() + 15) / 16, (samples.height() + 15) / 16);
    resolve_frame<<<grid, block>>>(samples, history, frame->results[0]);
  }
}

int main(int argc, char** argv) try {
  std::vector<std::string> command(argv + 1, argv + argc);
#if defined(__HIP_PLATFORM_NVIDIA__)
  command.emplace_back("--cuda");
#else
  if (samples::needs_simulator()) return samples::run_again_in_simulator(command);
#endif
  command.insert(
      command.begin(),
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("temporal_renderer"));
  samples::Partner renderer(command);
  // The renderer may only print its help, or find no driver.
  if (renderer.speaks()) serve(renderer.socket());
  return renderer.finish();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
