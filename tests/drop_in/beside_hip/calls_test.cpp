// Makes the same seeded sequences of good and bad calls on HIP's own textures and on the drop-in.
#include "calls.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <optional>
#include <sstream>

#include "support/random.hpp"

namespace {

using testing_support::Random;

bool is_creation(Function function) { return function <= Function::Array3DCreate; }
bool is_copy(Function function) {
  return function >= Function::Memcpy3D && function <= Function::MemcpyHostAndArray;
}
bool is_texture(Function function) {
  return function == Function::CreateTextureObject || function == Function::TexObjectCreate;
}

// Where the two may disagree. Each is the start of a row of the manual's table.
std::optional<std::string> intended_difference(const Call& call, hipError_t hips, hipError_t ours) {
  const bool only_we_accept = hips != hipSuccess && ours == hipSuccess;
  const bool only_we_refuse = hips == hipSuccess && ours != hipSuccess;
  if (only_we_accept) {
    if (call.fault == Fault::NoTexels) return "A copy of no bytes";
    if (call.fault == Fault::WrongKind) return "A copy of an unknown or wrong `hipMemcpyKind`";
    if (call.fault == Fault::OddAddress) return "Linear or pitched memory at any address";
    if (call.fault == Fault::Anisotropy) return "`maxAnisotropy`, `mipmapLevelBias`";
    if (call.fault == Fault::NullArray && call.function == Function::FreeArray)
      return "`hipFreeArray` of null";
  }
  if (only_we_refuse) {
    if (call.fault == Fault::ShortPitch) return "A driver-style copy whose rows overlap";
    if (call.fault == Fault::BlendedIntegers)
      return "A linear filter on texels that are read as integers";
  }
  return std::nullopt;
}

class Sequence {
 public:
  explicit Sequence(unsigned seed) : random_(seed) {}

  Call next() {
    const int array = random_.between(0, Program::kArrays - 1);
    Call call = made_[array].value_or(Call());
    call.array = array;
    call.seed = random_.bits();
    if (!made_[array]) {
      choose_array(call);
    } else {
      do {
        call.function =
            Function(random_.between(int(Function::FreeArray), int(Function::CreateSurfaceObject)));
      } while (!suits(call));
      if (is_copy(call.function)) choose_box(call);
      if (call.function >= Function::CreateTextureObject) choose_texture(call);
    }
    call.fault = random_.one_in(3) ? random_.pick(faults_of(call)) : Fault::None;
    if (is_creation(call.function) && call.fault == Fault::None) made_[array] = call;
    const bool frees =
        call.function == Function::FreeArray || call.function == Function::ArrayDestroy;
    if (frees && call.fault != Fault::NullArray) made_[array].reset();
    return call;
  }

 private:
  void choose_array(Call& call) {
    call.function = Function(random_.between(0, int(Function::Array3DCreate)));
    call.texels =
        random_.one_in(2)
            ? Texels{hipChannelFormatKindFloat, 32, random_.pick({1, 1, 2, 4})}
            : Texels{random_.pick({hipChannelFormatKindSigned, hipChannelFormatKindUnsigned}),
                     random_.pick({8, 16, 32}), random_.pick({1, 2, 4})};
    const bool is_3d =
        call.function == Function::Malloc3DArray || call.function == Function::Array3DCreate;
    const int axes = random_.between(1, is_3d ? 3 : 2);
    const auto side = [&](int axis) {
      return axis < axes ? size_t{2} << random_.between(0, 2) : 0;
    };
    call.extent = {side(0), side(1), side(2)};
    call.flags =
        call.function != Function::ArrayCreate && random_.one_in(2) ? hipArraySurfaceLoadStore : 0;
  }

  static bool suits(const Call& call) {
    const bool is_float_2d = call.texels.kind == hipChannelFormatKindFloat &&
                             call.texels.channels == 1 && call.extent.height > 0 &&
                             call.extent.depth == 0;
    if (call.function >= Function::BindTexture) return is_float_2d;
    if (!is_copy(call.function) || call.function <= Function::GraphAddMemcpyNode) return true;
    return call.extent.depth == 0 &&
           (call.function < Function::Memcpy1D || call.extent.height == 0);
  }

  void choose_box(Call& call) {
    const auto choose = [&](size_t side, size_t& at, size_t& size) {
      const int most = std::max(int(side), 1);
      size = random_.between(1, most);
      at = random_.between(0, most - int(size));
    };
    choose(call.extent.width, call.at.x, call.size.width);
    choose(call.extent.height, call.at.y, call.size.height);
    choose(call.extent.depth, call.at.z, call.size.depth);
    // Of less than a row, HIP's copies nothing.
    if (call.function == Function::Memcpy1D) call.at.x = 0, call.size.width = call.extent.width;
    call.is_upload = random_.one_in(2);
    call.is_on_device = call.function != Function::MemcpyHostAndArray && random_.one_in(2);
  }

  void choose_texture(Call& call) {
    call.resource = random_.pick({hipResourceTypeArray, hipResourceTypeArray,
                                  hipResourceTypePitch2D, hipResourceTypeLinear});
    if (call.resource == hipResourceTypePitch2D)
      call.extent.height = std::max<size_t>(call.extent.height, 1);
    hipTextureDesc& desc = call.texture;
    const bool is_float = call.texels.kind == hipChannelFormatKindFloat;
    desc.readMode = !is_float && call.texels.bits < 32 && random_.one_in(2)
                        ? hipReadModeNormalizedFloat
                        : hipReadModeElementType;
    if (call.resource == hipResourceTypeLinear) return;
    // HIP gives every axis the first one's mode.
    std::fill_n(desc.addressMode, 3, hipTextureAddressMode(random_.between(0, 3)));
    desc.normalizedCoords = random_.between(0, 1);
    desc.filterMode = is_float && random_.one_in(2) ? hipFilterModeLinear : hipFilterModePoint;
  }

  // HIP crashes on some others, such as a freed array in a copy.
  static std::vector<Fault> faults_of(const Call& call) {
    using F = Fault;
    const Function function = call.function;
    std::vector<Fault> faults;
    const auto add_if = [&](bool applies, std::initializer_list<Fault> more) {
      if (applies) faults.insert(faults.end(), more);
    };
    const bool has_array = call.resource == hipResourceTypeArray;
    add_if(is_creation(function),
           {F::NullResult, F::NullDescription, F::ZeroWidth, F::TooWide, F::ThreeChannels});
    add_if(is_creation(function) && function != Function::ArrayCreate, {F::UnknownFlag});
    add_if(function == Function::Malloc3DArray || function == Function::Array3DCreate,
           {F::DepthWithoutHeight});
    add_if(!is_creation(function) && has_array, {F::NullArray});
    add_if(function == Function::FreeArray || function == Function::ArrayDestroy, {F::FreedArray});
    add_if(function >= Function::ArrayGetInfo && function <= Function::Array3DGetDescriptor,
           {F::NullResult});
    add_if(is_copy(function) && function < Function::MemcpyParam2D, {F::WrongKind});
    add_if(is_copy(function) && function != Function::GraphAddMemcpyNode,
           {F::PastTheEnd, F::NoTexels});
    add_if(is_copy(function) && function != Function::MemcpyParam2D, {F::NullMemory});
    add_if(is_copy(function) && call.size.height > 1 && call.size.width * call.texels.bytes() > 1,
           {F::ShortPitch});
    add_if(function == Function::Memcpy3D || function == Function::Memcpy3DAsync,
           {F::NullDescription});
    add_if(function >= Function::CreateTextureObject, {F::NullResult, F::NullDescription});
    add_if(function >= Function::CreateTextureObject && function != Function::CreateSurfaceObject &&
               !has_array,
           {F::NullMemory});
    add_if(is_texture(function), {F::Anisotropy});
    add_if(is_texture(function) && !has_array, {F::OddAddress, F::ViewOfMemory});
    add_if(is_texture(function) && call.texels.kind != hipChannelFormatKindFloat,
           {F::BlendedIntegers});
    return faults;
  }

  Random random_;
  std::optional<Call> made_[Program::kArrays];
};

std::string manual() {
  std::ostringstream text;
  text << std::ifstream(MANUAL).rdbuf();
  return text.str();
}

TEST(BesideHip, TheSameCallsGiveTheSameStatusesAndTexels) {
  const char* wanted = std::getenv("SEEDS");
  const unsigned seeds = wanted != nullptr ? std::stoul(wanted) : 8;
  std::map<std::string, int> differences;
  int refused = 0, accepted = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    Sequence sequence(seed);
    const auto hip = program_on_hip(), drop_in = program_on_drop_in();
    for (int step = 0; step < 200; ++step) {
      const Call call = sequence.next();
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step << ": function "
                                      << int(call.function) << ", fault " << int(call.fault));
      const Outcome theirs = hip->make(call);
      testing::internal::CaptureStderr();
      const Outcome ours = drop_in->make(call);
      const std::string said = testing::internal::GetCapturedStderr();
      if (const auto reason = intended_difference(call, theirs.status, ours.status)) {
        ++differences[*reason];
        continue;
      }
      ++(ours.status == hipSuccess ? accepted : refused);
      EXPECT_EQ(ours.status, theirs.status) << said;
      EXPECT_TRUE(call.fault != Fault::None || ours.status == hipSuccess) << said;
      if (ours.status == hipSuccess && theirs.status == hipSuccess) {
        EXPECT_EQ(ours.bytes, theirs.bytes);
      }
    }
  }
  std::printf("Both accepted %d calls and refused %d.\n", accepted, refused);
  for (const auto& [reason, count] : differences) {
    std::printf("%5d: %s\n", count, reason.c_str());
    EXPECT_NE(manual().find("| " + reason), std::string::npos) << "the manual's table lacks it";
  }
}

}  // namespace
