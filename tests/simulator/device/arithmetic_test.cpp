// The GPU's arithmetic against the host's: generated programs, division and the maths library.

#include "../kernels/arithmetic.hpp"

#include <cmath>
#include <cstring>
#include <random>

#include "../kernels/library.hpp"
#include "gpu.hpp"
#include "programs.inc"

namespace {

using namespace arithmetic;

std::mt19937_64 seeded(uint64_t seed) { return std::mt19937_64(seed); }

// Any bits at all, or a moderate number, or one of the values where arithmetic has its edges.
template <class T, class Bits>
T random_real(std::mt19937_64& random) {
  using Limits = std::numeric_limits<T>;
  const T edges[] = {0,
                     1,
                     0.5,
                     2.5,
                     Limits::min(),
                     Limits::denorm_min(),
                     Limits::max(),
                     Limits::infinity(),
                     Limits::quiet_NaN()};
  const T sign = random() % 2 == 0 ? 1 : -1;
  const uint64_t kind = random() % 8;
  if (kind == 0) return sign * edges[random() % std::size(edges)];
  if (kind < 3) return tidy(reinterpret<T>(static_cast<Bits>(random())));
  return sign * std::ldexp(static_cast<T>(random() >> 1), -50 - static_cast<int>(random() % 20));
}

Inputs random_inputs(std::mt19937_64& random) {
  Inputs inputs{};
  for (u64& bits : inputs.bits) {
    bits = random() % 2 == 0 ? random() : (random() >> random() % 64) ^ (0 - random() % 2);
  }
  for (f64& value : inputs.doubles) value = random_real<f64, u64>(random);
  for (f32& value : inputs.floats) value = random_real<f32, u32>(random);
  for (u16& half : inputs.halves) half = reinterpret<u16>(f16(random_real<f32, u32>(random) / 64));
  return inputs;
}

struct Program {
  const char* name;
  void (*on_host)(const Inputs&, const Inputs&, u64*);
};

using Arithmetic = ForEachBuild;

TEST_P(Arithmetic, GeneratedProgramsMatchTheHost) {
#define PROGRAM(name) {#name, name},
  const std::vector<Program> first = {FIRST_PROGRAMS};
  const std::vector<Program> all = {FIRST_PROGRAMS OTHER_PROGRAMS};
  constexpr uint32_t kThreads = 100;  // so that the last wave is not full
  std::mt19937_64 random = seeded(1);
  const DeviceArray<u64> results(kThreads * kResults);
  for (int round = 0; round < 8; ++round) {
    std::vector<Inputs> each(kThreads);
    for (Inputs& inputs : each) inputs = random_inputs(random);
    const DeviceArray<Inputs> on_device(each);
    for (const Program& program : GetParam() == "unoptimised" ? first : all) {
      const Inputs shared = random_inputs(random);
      launch(find_kernel("arithmetic", GetParam(), std::string(program.name) + "_kernel"),
             {1, kThreads}, on_device.data(), shared, results.data());
      const std::vector<u64> got = results.read();
      for (uint32_t thread = 0; thread < kThreads; ++thread) {
        u64 wanted[kResults];
        program.on_host(each[thread], shared, wanted);
        const u64* from_gpu = &got[thread * kResults];
        const auto at = std::mismatch(wanted, wanted + kResults, from_gpu).first - wanted;
        if (at == kResults) continue;
        ADD_FAILURE() << program.name << " v" << at << ", round " << round << ", thread " << thread
                      << std::hex << ": got " << from_gpu[at] << ", wanted " << wanted[at];
        break;
      }
    }
  }
}

// Every pair of exponents is as likely as any other, so most quotients need scaling.
TEST_P(Arithmetic, DivisionIsCorrectlyRounded) {
  constexpr uint32_t kCount = 1 << 16;
  std::mt19937_64 random = seeded(2);
  std::vector<f32> floats(2 * kCount);
  std::vector<f64> doubles(2 * kCount);
  for (uint32_t i = 0; i < 2 * kCount; ++i) {
    floats[i] = i % 7 == 0 ? random_real<f32, u32>(random) : reinterpret<f32>(u32(random()));
    doubles[i] = i % 7 == 0 ? random_real<f64, u64>(random) : reinterpret<f64>(random());
  }
  const DeviceArray<f32> in(floats), out(kCount);
  const DeviceArray<f64> wide_in(doubles), wide_out(kCount);
  launch(find_kernel("execution", GetParam(), "divide"), {kCount / 256, 256}, in.data(),
         wide_in.data(), out.data(), wide_out.data());
  const std::vector<f32> got = out.read();
  const std::vector<f64> wide_got = wide_out.read();
  for (uint32_t i = 0; i < kCount; ++i) {
    ASSERT_EQ(record(got[i]), record(floats[2 * i] / floats[2 * i + 1]))
        << floats[2 * i] << " / " << floats[2 * i + 1];
    ASSERT_EQ(record(wide_got[i]), record(doubles[2 * i] / doubles[2 * i + 1]))
        << doubles[2 * i] << " / " << doubles[2 * i + 1];
  }
}

FOR_EACH_BUILD(Arithmetic, "optimised", "unoptimised", "wave64");

template <class T>
bool is_within(T got, T wanted, int last_places) {
  if (std::isnan(got) || std::isnan(wanted)) return std::isnan(got) && std::isnan(wanted);
  for (int step = 0; step < last_places; ++step) got = std::nextafter(got, wanted);
  return got == wanted;
}

template <class T, class Bits>
void check_library(const char* kernel) {
  constexpr uint32_t kCount = 2048;
  std::mt19937_64 random = seeded(3);
  std::vector<T> inputs(2 * kCount);
  for (T& value : inputs) value = random_real<T, Bits>(random);
  const DeviceArray<T> in(inputs), out(kCount * kFunctionCount);
  launch(find_kernel("library", "optimised", kernel), {kCount / 64, 64}, in.data(), out.data());
  const std::vector<T> results = out.read();
  const T* got = results.data();
  for (uint32_t i = 0; i < kCount && !testing::Test::HasFailure(); ++i) {
    const T x = inputs[2 * i];
    const T y = inputs[2 * i + 1];
    const auto expect = [&](const char* name, T wanted, int last_places) {
      EXPECT_TRUE(is_within(*got, wanted, last_places))
          << name << " of " << x << ", " << y << " is " << *got << ", not " << wanted;
      ++got;
    };
#define EXPECT_UNARY(name, error) expect(#name, T(std::name(1.0L * x)), error);
#define EXPECT_BINARY(name, error) expect(#name, T(std::name(1.0L * x, 1.0L * y)), error);
    MATH_FUNCTIONS(EXPECT_UNARY, EXPECT_BINARY)
  }
}

TEST(MathsLibrary, FloatsMatchTheHost) { check_library<f32, u32>("evaluate_floats"); }
TEST(MathsLibrary, DoublesMatchTheHost) { check_library<f64, u64>("evaluate_doubles"); }

}  // namespace
