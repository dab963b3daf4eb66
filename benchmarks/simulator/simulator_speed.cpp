// The simulator beside lavapipe on one 1080p 4x resolve. Both are times on this machine's CPU.
#include <benchmark/benchmark.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "frame.hpp"
#include "harness.hpp"
#include "kernels.hpp"
#include "simulation.hpp"

namespace {

using namespace hipimage;

// The other process, with a pipe each way.
class Lavapipe {
 public:
  Lavapipe() {
    int answers[2];
    if (pipe(answers) != 0) throw std::runtime_error("cannot make a pipe");
    std::string command =
        "LD_PRELOAD= exec '" LAVAPIPE_RESOLVE "' >/dev/fd/" + std::to_string(answers[1]);
    requests_ = popen(command.c_str(), "w");  // NOLINT(bugprone-command-processor): fixed words
    close(answers[1]);
    answers_ = fdopen(answers[0], "r");
  }
  Lavapipe(const Lavapipe&) = delete;
  Lavapipe& operator=(const Lavapipe&) = delete;
  ~Lavapipe() {
    pclose(requests_);
    std::fclose(answers_);
  }

  double seconds_for_resolve() const {
    char answer[64];
    if (std::fputs("\n", requests_) < 0 || std::fflush(requests_) != 0 ||
        !std::fgets(answer, sizeof answer, answers_)) {
      throw std::runtime_error("lavapipe did not resolve");
    }
    return std::stod(answer);
  }

 private:
  std::FILE *requests_, *answers_;
};

// The two take turns, so that whatever else the machine does slows both.
void resolve_1080p_4x(benchmark::State& state, samples::Merging merging) {
  Image samples({Format::Rgba8Unorm, kWidth, kHeight, 0, 0, 1, kSamples}),
      out({Format::Rgba8Unorm, kWidth, kHeight});
  std::vector<unsigned char> texels(samples.texel_bytes());
  for (int i = 0; i < int(texels.size()); ++i)
    texels[i] = texel(i / 16 % kWidth, i / 16 / kWidth, i / 4 % 4, i % 4);
  samples.upload(texels);
  samples::resolve_color(samples, out, merging);
  if (!is_resolved(out.download<unsigned char>().data()))
    throw std::runtime_error("the simulator's resolve is wrong");

  Lavapipe lavapipe;
  double ours = 0, theirs = 0;
  for (auto _ : state) {
    theirs += lavapipe.seconds_for_resolve();
    double seconds = samples::seconds_of([&] {
      samples::resolve_color(samples, out, merging);
      (void)hipDeviceSynchronize();
    });
    state.SetIterationTime(seconds);
    ours += seconds;
  }
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["lavapipe_ms"] = 1000 * theirs / double(state.iterations());
  state.counters["times_lavapipe"] = ours / theirs;
  state.counters["peak_MiB"] = double(usage.ru_maxrss) / 1024;
}

BENCHMARK_CAPTURE(resolve_1080p_4x, unmerged, samples::Merging::Off)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(resolve_1080p_4x, merged, samples::Merging::On)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace

int main(int argc, char** argv) {
  return samples::run_benchmarks(argc, argv, samples::simulated_gpu().empty());
}
