#include "sources.hpp"

#include <string_view>

namespace compile_time {
namespace {

constexpr char kHipHeader[] = "#ifndef __HIPCC_RTC__\n#include <hip/hip_runtime.h>\n#endif\n";
constexpr char kOurHeader[] = "#include <hipimage/device.hpp>\nusing namespace hipimage;\n";

// Each copy has its number in place of every @.
std::string repeated(std::string_view text, int count) {
  std::string result;
  for (int copy = 0; copy < count; ++copy) {
    for (const char letter : text) {
      result += letter == '@' ? std::to_string(copy) : std::string(1, letter);
    }
  }
  return result;
}

constexpr char kFilter[] = R"(
extern "C" __global__ void filter@(PARAMETERS, const float* weights, int taps) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float4 sum = SAMPLE(x + 0.5f, y + @.5f);
  for (int i = 0; i < taps; ++i) {
    sum += weights[i] * (SAMPLE(x + 1.5f * i, y + 0.5f) + SAMPLE(x - 1.5f * i, y + 0.5f));
  }
  STORE(x, y, sum);
})";

std::string call_chain(int depth) {
  return R"(
template <int kLevel>
__device__ float4 level(Input in, float x) {
  if constexpr (kLevel == 1) return SAMPLE(x);
  else return level<kLevel - 1>(in, x) + level<kLevel - 1>(in, x + 1);
}
extern "C" __global__ void chain(Input in, float4* out) { *out = level<)" +
         std::to_string(depth) + ">(in, out->x); }\n";
}

}  // namespace

std::string buffer_kernels(int count) {
  return kHipHeader + std::string(R"(
__device__ inline float4 at(const float4* in, int x, int y, int width) {
  return in[y * width + min(max(x, 0), width - 1)];
})") +
         repeated(R"(
extern "C" __global__ void stencil@(const float4* in, float4* out, const float* weights, int taps,
                                    int width) {
  __shared__ float4 row[256];
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  float4 sum = at(in, x + @, y, width);
  for (int i = 0; i < taps; ++i) {
    sum += weights[i] * (at(in, x + i, y, width) + at(in, x - i, y, width));
  }
  row[threadIdx.x] = sum;
  __syncthreads();
  out[y * width + x] = sum - row[threadIdx.x ^ 1];
})",
                  count);
}

std::string image_kernels(int count) {
  return kOurHeader + std::string(R"(
#define PARAMETERS Image2D<float4> in, Sampler sampler, Image2D<float4, Access::Write> out
#define SAMPLE(u, v) in.sample(sampler, {u, v})
#define STORE(x, y, value) out.store({x, y}, value)
)") + repeated(kFilter, count);
}

std::string texture_kernels(int count) {
  return kHipHeader + std::string(R"(
#define PARAMETERS hipTextureObject_t in, hipSurfaceObject_t out
#define SAMPLE(u, v) tex2D<float4>(in, u, v)
#define STORE(x, y, value) surf2Dwrite(value, out, 16 * x, y)
)") + repeated(kFilter, count);
}

std::string image_call_chain(int depth) {
  return kOurHeader + std::string(R"(
using Input = Image2D<float4>;
#define SAMPLE(x) in.sample(Sampler(), {x, x})
)") + call_chain(depth);
}

std::string texture_call_chain(int depth) {
  return kHipHeader + std::string(R"(
using Input = hipTextureObject_t;
#define SAMPLE(x) tex2D<float4>(in, x, x)
)") + call_chain(depth);
}

std::string written_out_reads(int count) {
  return kHipHeader + std::string(R"(
extern "C" __global__ void reads(hipTextureObject_t in, float* out) {
  const float x = threadIdx.x * 0.01f, y = threadIdx.y * 0.02f;
  float sum = 0;)") +
         repeated("\n  sum += tex2D<float>(in, x * @.5f, y * @.7f);", count) +
         "\n  out[threadIdx.x] = sum;\n}\n";
}

std::string one_long_kernel(int operations) {
  return kOurHeader + std::string(R"(
extern "C" __global__ void everything(Image2D<float> in, Sampler sampler, Image2DMS<float> samples,
                                      Image2D<float, Access::Write> out, float* weights, int y) {
  float sum = 0;)") +
         repeated(R"(
  sum += weights[@] * in.sample(sampler, {@, sum}) + in.query_lod(sampler, {sum, @}).x;
  out.store({@, y}, sum + samples.load({@, y}, 0) + samples.load({@, y}, 1));)",
                  (operations + 4) / 5) +
         "\n}\n";
}

}  // namespace compile_time
