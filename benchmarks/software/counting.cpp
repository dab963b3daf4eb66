#include "counting.hpp"

#include <cstdlib>

#include "simulation.hpp"
#include "support/random.hpp"

namespace counting {
namespace {

using namespace hipimage;

bool has_fallen_behind = false;

}  // namespace

Image noise(const ImageDesc& desc, const std::function<unsigned(unsigned)>& shape) {
  testing_support::Random random(1);
  Image image(desc);
  for (int level = 0; level < desc.levels; ++level) {
    std::vector<unsigned> words(image.level(level).texel_bytes() / 4);
    for (unsigned& word : words) word = shape(random.bits());
    image.upload(words, level);
  }
  return image;
}

Counts count(const std::string& kernel, const ImageView& out, int block_side,
             const std::function<void(Bindings&)>& bind) {
  static const Module& module = *new Module(Module::from_file(kCodeFile));
  const Kernel chosen = module.kernel(kernel);
  Bindings bindings(chosen);
  bind(bindings);
  // So that a kernel that writes nothing cannot pass on the texels of the one before.
  out.upload(std::vector<char>(out.texel_bytes()));
  chosen.launch(dim3(out.width() / block_side, out.height() / block_side),
                dim3(block_side, block_side), bindings);
  samples::check(hipDeviceSynchronize());
  const samples::Dispatch dispatch = samples::last_dispatch();
  const auto waves = double(dispatch.waves);
  return {double(dispatch.count()) / waves, double(dispatch.count("global_load")) / waves,
          double(dispatch.count("s_load")) / waves};
}

void compare(benchmark::State& state, Contender ours, Contender peer, double most) {
  const double ratio = ours.counts.instructions / peer.counts.instructions;
  state.counters[ours.name] = ours.counts.instructions;
  state.counters[peer.name] = peer.counts.instructions;
  state.counters["ratio"] = ratio;
  if (ratio > most) fall_behind(state);
}

void fall_behind(benchmark::State& state) {
  state.SetLabel("BEHIND");
  has_fallen_behind = true;
}

}  // namespace counting

int main(int argc, char** argv) {
  counting::register_benchmarks();
  setenv("HIPIMAGE_SIM_GPU", "gfx942", /*overwrite=*/1);
  const int status = samples::run_benchmarks(argc, argv, !samples::is_counting());
  return status != 0 ? status : int(counting::has_fallen_behind);
}
