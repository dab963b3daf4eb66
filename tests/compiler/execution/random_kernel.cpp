#include "random_kernel.hpp"

#include <algorithm>
#include <random>

namespace {

class Writer {
 public:
  Writer(unsigned seed, int samples)
      : random_(seed), samples_(samples), has_any_order_(seed % 3 == 0) {}

  std::string kernel() {
    std::string text = "const int x = threadIdx.x, y = blockIdx.x, lane = y * 64 + x;\n";
    text += "unsigned h = lane;\n";
    for (int parts = 1 + below(3); parts > 0; --parts) {
      pick_source();
      text += block(0, "");
      if (below(6) == 0) text += "__syncthreads();\n";
    }
    return text + "out[lane] += h;\n";
  }

 private:
  int below(int count) { return static_cast<int>(random_() % count); }
  std::string number_below(int count) { return std::to_string(below(count)); }

  // Loads mostly keep to one pixel and mask for a while, or little would merge.
  void pick_source() {
    static constexpr const char* kSources[] = {
        "colour.load({x, y}, ",         "colour.load({x + 1, y}, ", "layered.load({x, y}, 1, ",
        "layered.load({x, y}, x % 3, ", "halves.load({x, y}, ",     "scratch.load({x, y}, ",
        "bare(colour, x, y, ",          "bare(scratch, x, y, "};
    source_ = kSources[below(std::size(kSources))];
    pick_channels();
  }

  int channel_count() const { return source_.rfind("layered", 0) == 0 ? 2 : 4; }

  void pick_channels() {
    const int count = channel_count();
    channels_ = below(2) == 0 ? 1 << below(count) : 1 + below((1 << count) - 1);
  }

  std::string load(const std::string& sample) {
    if (below(12) == 0) pick_source();
    if (below(6) == 0) pick_channels();
    std::string text = "{ const auto t = " + source_ + sample + ");";
    for (int channel = 0; channel < 4; ++channel) {
      if ((channels_ >> channel & 1) == 0) continue;
      text += std::string(" h = (h ^ h >> 7) * 33 + bits(t.") + "xyzw"[channel] + ");";
    }
    return text + " }\n";
  }

  // Neighbouring samples with masks that differ but have one width, which LLVM's pass confuses.
  std::string loads_with_turning_mask() {
    std::string text;
    for (int sample = 0, count = 2 + below(samples_ - 1); sample < count; ++sample) {
      text += load(std::to_string(sample));
      const int width = channel_count();
      channels_ = (channels_ << 1 | channels_ >> (width - 1)) & ((1 << width) - 1);
    }
    return text;
  }

  std::string condition() {
    static constexpr const char* kTested[] = {"flags", "flags", "x", "(h >> 9)"};
    const std::string tested = kTested[below(std::size(kTested))];
    return "(" + tested + " >> " + number_below(6) + " & 1) == " + number_below(2);
  }

  // As in a filter that skips the samples outside its reach.
  std::string samples_under_own_conditions() {
    std::string text;
    for (int sample = 0; sample < std::min(samples_, 4); ++sample) {
      const std::string limit = below(4) == 0 ? "x" : "(flags & 7)";
      text += "if (" + limit + " != " + number_below(7) + ") ";
      text += load(std::to_string(sample));
    }
    return text;
  }

  // `counter` is that of the innermost loop over samples, if there is one.
  std::string sample(const std::string& counter) {
    if (!counter.empty() && below(8) != 0) return counter;
    if (below(12) == 0) return "x % " + std::to_string(samples_);
    if (samples_ == 8 && below(12) == 0) return "(flags & 4) + " + number_below(4);
    return number_below(samples_);
  }

  std::string loop_in_any_order(const std::string& s, const std::string& start,
                                const std::string& end) {
    const std::string stride = std::to_string(1 + below(3)), last = std::to_string(samples_ - 1);
    switch (below(4)) {
      case 0:
        return "for (int " + s + " = " + end + " - 1; " + s + " >= " + start + "; " + s +
               " -= " + stride + ") {\n";
      case 1:
        return "for (int " + s + " = " + start + "; " + s + " < " + end + "; " + s +
               " += " + stride + ") {\n";
      case 2:
        return "for (int " + s + " = 1; " + s + " < " + end + "; ++" + s + ") {\n" +
               load(s + " - 1");
      default:
        return "for (int i = " + start + "; i < " + end + "; ++i) {\nconst int " + s +
               " = (i * 3 + " + (below(2) == 0 ? "x" : "flags") + ") & " + last + ";\n";
    }
  }

  std::string loop(int depth) {
    const std::string s = "s" + std::to_string(depth);
    const std::string start = below(4) == 0 ? number_below(4) : "0";
    const std::string ends[] = {std::to_string(samples_), "colour.samples()", "colour.samples()",
                                "x % " + std::to_string(samples_ + 1)};
    const std::string end = ends[below(std::size(ends))];
    std::string text =
        "for (int " + s + " = " + start + "; " + s + " < " + end + "; ++" + s + ") {\n";
    if (has_any_order_ && below(4) != 0) text = loop_in_any_order(s, start, end);
    if (below(4) == 0) text += "if (flags >> " + s + " & 1)\n";
    text += load(s);
    if (below(2) == 0) text += block(depth + 1, s);
    if (below(5) == 0) text += "if (" + condition() + ") break;\n";
    return text + "}\n";
  }

  std::string statement(int depth, const std::string& counter) {
    switch (below(depth < 2 ? 14 : 9)) {
      case 0:
        return "log[lane] = h;\n";
      case 1:
        return "out[lane] ^= h;\n";
      case 2:
        return "scratch.store({x, y}, " + sample(counter) + ", uint4(h, ~h, h + 1, h + 2) / 4);\n";
      case 3:
      case 4: {
        const std::string test = condition();
        return "if (" + test + ") " + load(sample(counter));
      }
      case 5:
        return loads_with_turning_mask();
      case 9:
      case 10: {
        std::string text = "if (" + condition() + ") {\n";
        text += block(depth + 1, counter) + "}\n";
        if (below(3) == 0) text += "else {\n" + block(depth + 1, counter) + "}\n";
        return text;
      }
      case 6:
        return samples_under_own_conditions();
      case 11:
      case 12:
      case 13:
        return loop(depth);
      default:
        return load(sample(counter));
    }
  }

  std::string block(int depth, const std::string& counter) {
    std::string text;
    for (int count = 1 + below(depth == 0 ? 5 : 2); count > 0; --count) {
      text += statement(depth, counter);
    }
    return text;
  }

  std::mt19937 random_;
  int samples_;
  bool has_any_order_;  // not for all seeds, so that those which are known to be hard stay so
  std::string source_;
  int channels_ = 1;
};

}  // namespace

int samples_for(unsigned seed) { return seed % 4 == 0 ? 2 : seed % 4 == 1 ? 8 : 4; }

std::string random_kernel(unsigned seed, const std::string& prefix) {
  return "extern \"C\" __global__ " + prefix + std::to_string(seed) + "(PARAMETERS) {\n" +
         Writer(seed, samples_for(seed)).kernel() + "}\n";
}
