#include "handle_program.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "support/random.hpp"

namespace handle_program {
namespace {

using std::to_string;

// A handle's value is its number. Inline sampler n is kInlineSampler + n, and kInlineSampler is a
// multiple of 3.
constexpr int kInlineSampler = 30;

struct Lane {
  int lane, uniform;
  std::map<std::string, int> variables;
  unsigned hash = 0;
};

// The text of an expression or statement, and what it does.
struct Code {
  std::string text;
  std::function<int(Lane&)> run;
};

Code constant(std::string text, int value) {
  return {std::move(text), [value](Lane&) { return value; }};
}

Code variable(const std::string& name) {
  return {name, [name](Lane& lane) { return lane.variables.at(name); }};
}

Code wrapped(const std::string& before, const Code& code, const std::string& after) {
  return {before + code.text + after, code.run};
}

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) { program_.name = "k" + to_string(seed); }

  Program finish() {
    std::string parameters = "int uniform";
    add_parameter(parameters, 0);
    add_parameter(parameters, random_.between(1, 3));
    for (int more = random_.between(0, 3); more > 0; --more) {
      add_parameter(parameters, random_.between(0, 5));
    }
    std::vector<Code> body = {assign("Row ", "a", argument_image()),
                              assign("Row ", "b", argument_image()),
                              assign("Sampler ", "s", argument_sampler())};
    for (int count = random_.between(2, 4); count > 0; --count) body.push_back(statement(2));
    body.push_back(observe_image());

    program_.uniform = random_.between(0, 7);
    program_.source = "extern \"C\" __global__ void " + program_.name + "(" + parameters +
                      ", const Row* stored, unsigned* out) {\n"
                      "const int lane = __builtin_amdgcn_workitem_id_x();\nunsigned hash = 0;\n";
    for (const Code& code : body) program_.source += code.text;
    program_.source += "out[lane] = hash;\n}\n";
    for (int index = 0; index < kLanes; ++index) {
      Lane lane{index, program_.uniform, {}};
      for (const Code& code : body) code.run(lane);
      program_.results.push_back(lane.hash);
    }
    return program_;
  }

 private:
  void add_parameter(std::string& parameters, int kind) {
    const std::string name = "p" + to_string(parameters.size());
    const auto add_sampler = [&](const std::string& text) {
      samplers_.push_back(constant(text, program_.samplers++));
    };
    const auto add_image = [&](const std::string& text) {
      images_.push_back(constant(text, program_.read_images++));
    };
    const auto add_pair = [&](const std::string& text) {
      arrays_.push_back(constant(text + ".rows", program_.read_images));
      add_image(text + ".rows[0]");
      add_image(text + ".rows[1]");
      add_sampler(text + ".sampler");
    };
    const char* types[] = {"Row", "Sampler", "Pair", "Nest", "Row", "Output"};
    parameters += std::string(", ") + types[kind] + " " + name;
    if (kind == 1) {
      add_sampler(name);
    } else if (kind == 2) {
      add_pair(name);
    } else if (kind == 3) {
      ++program_.write_images;
      add_pair(name + ".pair");
      add_image(name + ".last");
    } else if (kind == 5) {
      ++program_.write_images;
    } else {
      add_image(name);
    }
  }

  Code argument_image() { return random_.pick(images_); }
  Code argument_sampler() { return random_.pick(samplers_); }

  // 0 or 1, for the wave or for each lane.
  Code bit() {
    const int shift = random_.between(0, 1);
    const std::string source = random_.one_in(2) ? "lane" : "uniform";
    const std::string round = loops_ > 0 && random_.one_in(2) ? "i" + to_string(loops_) : "0";
    return {"(((" + source + " + " + round + ") >> " + to_string(shift) + ") & 1)", [=](Lane& at) {
              const int value = source == "lane" ? at.lane : at.uniform;
              return (value + (round == "0" ? 0 : at.variables.at(round))) >> shift & 1;
            }};
  }

  Code element(const Code& array) {
    const Code index = bit();
    return {array.text + "[" + index.text + "]",
            [=](Lane& lane) { return array.run(lane) + index.run(lane); }};
  }

  Code either(const Code& one, const Code& other) {
    const Code condition = bit();
    const std::string text =
        random_.one_in(3) ? "pick(" + condition.text + ", " + one.text + ", " + other.text + ")"
                          : "(" + condition.text + " ? " + one.text + " : " + other.text + ")";
    return {text, [=](Lane& lane) { return (condition.run(lane) != 0 ? one : other).run(lane); }};
  }

  Code through_helper(const Code& handle) {
    const char* helper = random_.pick({"inlined(", "by_value(", "by_reference(", "boxed("});
    return wrapped(helper, handle, ")");
  }

  Code image(int depth) {
    switch (random_.between(0, depth > 0 ? 7 : 4)) {
      case 0:
        return argument_image();
      case 1:
        if (!arrays_.empty()) return element(random_.pick(arrays_));
        return argument_image();
      case 2:
        return element(constant("stored", kMostImages));
      case 3:
      case 4:
        return variable(random_.pick({"a", "b"}));
      case 5: {
        const Code one = image(depth - 1);
        return either(one, image(depth - 1));
      }
      default:
        return through_helper(image(depth - 1));
    }
  }

  Code given_sampler() {
    const Code sampler = random_.one_in(2) ? variable("s") : argument_sampler();
    return random_.one_in(3) ? through_helper(sampler) : sampler;
  }

  Code inline_sampler() {
    const int mode = random_.between(0, 2);
    const std::string text = random_.one_in(2) ? "kInline" + to_string(mode)
                                               : "Sampler(addressing(" + to_string(mode) + "))";
    return constant(text, kInlineSampler + mode);
  }

  // A use that can be traced, and so gives the sampler an ID if it has none.
  std::pair<Code, int> numbered_inline_sampler() {
    const Code sampler = inline_sampler();
    Lane any{};
    const int next = program_.samplers + static_cast<int>(inline_ids_.size());
    const int id = inline_ids_.try_emplace(sampler.run(any), next).first->second;
    return {random_.one_in(2) ? through_helper(sampler) : sampler, id};
  }

  static Code assign(const std::string& type, const std::string& name, const Code& value) {
    return {type + name + " = " + value.text + ";\n",
            [=](Lane& lane) { return lane.variables[name] = value.run(lane); }};
  }

  static Code observe(const Code& value) {
    return {"hash = 31 * hash + " + value.text + ";\n", [=](Lane& lane) {
              lane.hash = 31 * lane.hash + value.run(lane);
              return 0;
            }};
  }

  Code observe_image() {
    const Code handle = image(2);
    const char* helper = random_.pick({"describe(", "describe_apart("});
    return observe({helper + handle.text + ", lane)", [=](Lane& lane) {
                      const int number = handle.run(lane);
                      return 10000 * (number < kMostImages ? number : -1) +
                             texel(number, lane.lane);
                    }});
  }

  Code observe_sample() {
    const Code handle = image(1);
    Code sampler = given_sampler();
    if (random_.one_in(3)) {
      sampler = numbered_inline_sampler().first;
    } else if (random_.one_in(2)) {
      sampler = either(inline_sampler(), sampler);
    }
    // Texel 5 of 4 is texel 1 if repeated, 2 if mirrored and 3 if clamped.
    return observe({handle.text + ".sample(" + sampler.text + ", 1.375F)", [=](Lane& lane) {
                      return static_cast<int>(texel(handle.run(lane), 1 + sampler.run(lane) % 3));
                    }});
  }

  Code observe_sampler_id() {
    if (random_.one_in(2)) return observe(wrapped("", given_sampler(), ".id()"));
    const auto [sampler, id] = numbered_inline_sampler();
    return observe(constant(sampler.text + ".id()", id));
  }

  Code branch(int depth) {
    const Code condition = bit();
    const Code taken = statement(depth - 1);
    const Code other = statement(depth - 1);
    return {"if " + condition.text + " {\n" + taken.text + "} else {\n" + other.text + "}\n",
            [=](Lane& lane) { return (condition.run(lane) != 0 ? taken : other).run(lane); }};
  }

  Code loop(int depth) {
    const Code extra = bit();
    const std::string i = "i" + to_string(++loops_);
    const Code first = statement(depth - 1);
    const Code leave = random_.one_in(3) ? bit() : constant("(false)", 0);
    const Code second = statement(0);
    --loops_;
    return {"for (int " + i + " = 0; " + i + " < 2 + " + extra.text + "; ++" + i + ") {\n" +
                first.text + "if " + leave.text + " break;\n" + second.text + "}\n",
            [=](Lane& lane) {
              for (int round = 0; round < 2 + extra.run(lane); ++round) {
                lane.variables[i] = round;
                first.run(lane);
                if (leave.run(lane) != 0) break;
                second.run(lane);
              }
              return 0;
            }};
  }

  Code statement(int depth) {
    switch (random_.between(0, depth > 0 ? 8 : 6)) {
      case 0:
      case 1: {
        const char* name = random_.pick({"a", "b"});
        return assign("", name, image(2));
      }
      case 2:
        return {"exchange(a, b);\n", [](Lane& lane) {
                  std::swap(lane.variables["a"], lane.variables["b"]);
                  return 0;
                }};
      case 3:
        return assign("", "s", given_sampler());
      case 4:
        return observe_image();
      case 5:
        return observe_sample();
      case 6:
        return observe_sampler_id();
      case 7:
        return branch(depth);
      default:
        return loop(depth);
    }
  }

  testing_support::Random random_;
  Program program_;
  std::vector<Code> images_, arrays_, samplers_;
  std::map<int, int> inline_ids_;
  int loops_ = 0;
};

}  // namespace

const char* prelude() {
  return R"(
#include <hipimage/device.hpp>
using namespace hipimage;
using Row = Image1D<unsigned>;
using Output = Image2D<float, Access::Write>;
struct Pair { Row rows[2]; Sampler sampler; };
struct Nest { Output output; Pair pair; Row last; };
template <class T> struct Box { char before; T held[1]; };
constexpr SamplerDesc addressing(int mode) { return {Filter::Nearest, Filter::Nearest, Address(mode)}; }
constexpr Sampler kInline0(addressing(0)), kInline1(addressing(1)), kInline2(addressing(2));
#define APART static __device__ __attribute__((noinline))
template <class T> __device__ T inlined(T handle) { return handle; }
template <class T> APART T by_value(T handle) { return handle; }
template <class T> APART T by_reference(const T& handle) { return handle; }
template <class T> __device__ T boxed(const T& handle) { Box<T> box{1, {handle}}; return box.held[0]; }
template <class T> __device__ T pick(int first, const T& one, const T& other) { return first ? one : other; }
inline __device__ void exchange(Row& a, Row& b) { const Row held = a; a = b; b = held; }
inline __device__ unsigned describe(const Row& row, int x) { return 10000 * row.id() + row.load(x); }
APART unsigned describe_apart(Row row, int x) { return describe(row, x); }
)";
}

Program generate(unsigned seed) { return Generator(seed).finish(); }

}  // namespace handle_program
