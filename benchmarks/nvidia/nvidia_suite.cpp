// Times resolves and filters on an NVIDIA GPU, beside their peers. docs/nvidia.md has the method.
//
// Besides Google Benchmark's options: --size=WxH of the frame, and --block=WxH of every launch.
#include <algorithm>
#include <cmath>
#include <iostream>

#include "../programs/scene.hpp"
#include "contenders.hpp"
#include "harness.hpp"

namespace timing {
namespace {

using hipimage::Format;
using samples::check;

bool any_failed = false;

// kLaunches launches that take turns among some jobs, as one graph, so that the host adds no time.
class Replay {
 public:
  Replay(const std::vector<Job>& jobs, size_t count) {
    hipStream_t stream = nullptr;
    hipGraph_t graph = nullptr;
    check(hipStreamCreate(&stream));
    check(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    launches_ = int((kLaunches + count - 1) / count * count);
    for (int i = 0; i < launches_; ++i) jobs[i % count].launch(stream);
    check(hipStreamEndCapture(stream, &graph));
    check(hipGraphInstantiate(&replay_, graph, nullptr, nullptr, 0));
    check(hipGraphDestroy(graph));
    check(hipStreamDestroy(stream));
    // An idle GPU takes a while to raise its clocks.
    for (double warm = 0; warm < 0.02;) warm += samples::seconds_of([&] { seconds(); });
  }
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  ~Replay() { (void)hipGraphExecDestroy(replay_); }

  // Of one launch. The first replay keeps the GPU busy while the host queues the timed one.
  double seconds() const {
    check(hipGraphLaunch(replay_, nullptr));
    return samples::device_seconds_of([&] { check(hipGraphLaunch(replay_, nullptr)); }) / launches_;
  }

 private:
  hipGraphExec_t replay_ = nullptr;
  int launches_;
};

void time_jobs(benchmark::State& state, const std::vector<Job>& jobs) {
  const Replay cold(jobs, jobs.size());
  std::vector<double> times;
  for (auto _ : state) state.SetIterationTime(times.emplace_back(cold.seconds()));
  const auto [least, most] = std::minmax_element(times.begin(), times.end());
  state.counters["cold_us"] = 1e6 * samples::median(times);
  state.counters["spread"] = (*most - *least) / samples::median(times);
  const Replay hot(jobs, 1);
  state.counters["hot_us"] = 1e6 * samples::median({hot.seconds(), hot.seconds(), hot.seconds()});
}

// One contender's failure leaves the others to run.
void add(const std::string& name, const std::function<void(benchmark::State&)>& measure) {
  auto guarded = [=](benchmark::State& state) {
    try {
      measure(state);
    } catch (const std::exception& error) {
      any_failed = true;
      state.SkipWithError(error.what());
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), guarded)
      ->Iterations(kRepeats)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

void add(const std::string& name, const Scene& scene, const Contender& contender) {
  add(name, [=](benchmark::State& state) {
    std::vector<Job> jobs = {contender(scene)};
    const float error = error_of(scene, jobs[0]);
    if (!(error <= scene.tolerance)) {
      throw std::runtime_error("a channel is wrong by " + std::to_string(error));
    }
    int cache_bytes = 0;
    check(hipDeviceGetAttribute(&cache_bytes, hipDeviceAttributeL2CacheSize, 0));
    while (int(jobs.size()) < copies_to_outgrow(cache_bytes, scene.bytes())) {
      jobs.push_back(contender(scene));
    }
    time_jobs(state, jobs);
    state.counters["error"] = error;
    if (scene.work == "resolve") state.counters["bytes"] = double(scene.bytes());
  });
}

void add_copy(const std::string& name, Size frame,
              const std::function<void(const Memory&, const Memory&, hipStream_t)>& copy) {
  add("copy/" + name, [=](benchmark::State& state) {
    std::vector<char> bytes(size_t{32} * frame.width * frame.height);
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = char(channel_at(i));
    const Memory in(bytes), out(bytes.size());
    copy(in, out, nullptr);
    if (out.read() != bytes) throw std::runtime_error("the copy is wrong");
    time_jobs(state, {{[&](hipStream_t stream) { copy(in, out, stream); }, nullptr}});
    state.counters["bytes"] = 2.0 * double(bytes.size());
  });
}

void add_copies(Size frame) {
  add_copy("memcpy", frame, [](const Memory& in, const Memory& out, hipStream_t stream) {
    check(hipMemcpyAsync(out.data(), in.data(), in.bytes(), hipMemcpyDeviceToDevice, stream));
  });
  add_copy("kernel", frame, [](const Memory& in, const Memory& out, hipStream_t stream) {
    hipimage::Kernel kernel = peer_kernel("copy");
    kernel.launch(in.bytes() / 16 / 256, 256,
                  hipimage::Bindings(kernel).value(0, in.data()).value(1, out.data()), stream);
  });
}

// Turned about the centre, with `scale` texels from one pixel to the next.
View view_of(Size frame, float degrees, float scale) {
  const float angle = degrees * float(M_PI) / 180;
  const float width = float(frame.width), height = float(frame.height);
  const float cosine = scale * std::cos(angle), sine = scale * std::sin(angle);
  View view = {frame.width, frame.height, {}, {}, {}};
  view.along_x = {cosine / width, sine / height};
  view.along_y = {-sine / width, cosine / height};
  view.origin = {0.5F - (view.along_x.x * width + view.along_y.x * height) / 2,
                 0.5F - (view.along_x.y * width + view.along_y.y * height) / 2};
  return view;
}

std::string value_type_of(const Scene& scene) {
  return scene.input.format == Format::R32Float ? "float" : "float4";
}

void add_resolves(const Scene& scene) {
  const std::string samples = std::to_string(scene.input.samples);
  const std::string name = "resolve/" + scene.format_name() + '/' + samples + "x/";
  const std::string exact = scene.format_name() + '_' + samples, value = value_type_of(scene);
  add(name + "hipimage exact", scene, with_hipimage("resolve_exact_" + exact));
  add(name + "hipimage exact, 2 pixels", scene, with_hipimage("resolve_two_pixels_" + exact, 2));
  add(name + "hipimage exact, unmerged", scene, with_hipimage("resolve_unmerged_" + exact));
  add(name + "hipimage any format", scene, with_hipimage("resolve_value_" + value + '_' + samples));
  add(name + "hipimage any format and count", scene, with_hipimage("resolve_any_" + value));
  add(name + "hipimage::resolve", scene, with_hipimage_resolve());
  add(name + "by hand", scene, by_hand("resolve_rows_" + exact, "rows"));
  add(name + "by hand, 2 pixels", scene, by_hand("resolve_two_pixels_" + exact, "rows", 2));
  add(name + "by hand, planes", scene, by_hand("resolve_planes_" + exact, "planes"));
}

void add_filters(const Scene& scene, const std::string& detail) {
  const std::string format = scene.format_name();
  const std::string name = scene.work + '/' + format + '/' + detail + '/';
  add(name + "hipimage exact", scene, with_hipimage(scene.work + "_exact_" + format));
  add(name + "hipimage any format and sampler", scene,
      with_hipimage(scene.work + "_any_" + value_type_of(scene)));
  add(name + "by hand", scene, by_hand(scene.work + "_rows_" + format, "rows"));
  if (scene.input.levels == 1) {
    add(name + "by hand, tiled", scene, by_hand(scene.work + "_tiles_" + format, "tiles"));
  }
  add(name + "texture", scene, with_texture(scene.work + "_texture_" + format));
}

// Their images are small, so these measure arithmetic and the first cache.
void add_programs(Size frame) {
  for (const programs::Workload& workload : programs::workloads()) {
    for (const std::string contender : programs::kContenders) {
      add("program/" + workload.name + '/' + contender, [=](benchmark::State& state) {
        programs::Scene scene(workload, std::max(frame.height / 32, 1) * 16);
        for (const std::string& by : {std::string(programs::kContenders[0]), contender}) {
          scene.launch(program_kernel(workload.name + '_' + by), by);
          scene.check_result();
        }
        const hipimage::Kernel kernel = program_kernel(workload.name + '_' + contender);
        time_jobs(state, {{[&](hipStream_t stream) { scene.launch(kernel, contender, stream); },
                           nullptr}});
      });
    }
  }
}

// Texels are noise, so a wrong one is off by far more than these, which allow for rounding the
// result to 8 bits, and for each weight having 8 bits or fewer.
constexpr float kRounding = 0.0025F, kWeights = 0.012F, kLevelWeights = 0.03F;

void add_all(Size frame, Size block) {
  const Size rows = block.width > 0 ? block : Size{32, 8};
  const Size square = block.width > 0 ? block : Size{16, 16};
  const View straight = view_of(frame, 0, 1);
  add_copies(frame);
  add_programs(frame);
  for (Format format : {Format::R32Float, Format::Rgba8Unorm, Format::Rgba16Float}) {
    hipimage::ImageDesc desc = {format, frame.width, frame.height};
    for (int degrees : {30, 90}) {
      add_filters({"bilinear", desc, view_of(frame, float(degrees), 0.9F), square, kWeights},
                  std::to_string(degrees) + " degrees");
    }
    for (int samples : {2, 4, 8}) {
      desc.samples = samples;
      add_resolves({"resolve", desc, straight, rows, kRounding});
    }
  }
  hipimage::ImageDesc chain = {Format::Rgba8Unorm, frame.width, frame.height};
  chain.levels = hipimage::full_mip_levels(frame.width, frame.height);
  add_filters({"trilinear", chain, view_of(frame, 10, 1), square, kLevelWeights}, "floor");
  const int side = std::min(frame.height, 256);
  add_filters({"volume",
               {Format::R32Float, side, side, side},
               view_of({frame.width / 2, frame.height / 2}, 10, 1),
               square,
               kWeights},
              "ray march");
}

}  // namespace
}  // namespace timing

int main(int argc, char** argv) try {
  const timing::Size frame = timing::take_frame_size(argc, argv);
  timing::add_all(frame, timing::take_size("--block", {0, 0}, {1, 1}, argc, argv));
  return samples::run_benchmarks(argc, argv, false) != 0 || timing::any_failed ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
