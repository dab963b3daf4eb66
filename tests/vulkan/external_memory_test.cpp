// The simulator takes a file in memory for a dma-buf, and the words in its name for the metadata.
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>

#include <fstream>
#include <numeric>

#include <hipimage/hipimage.hpp>

#include "errors.hpp"
#include "external/channel.hpp"
#include "simulation.hpp"
#include "support/device_array.hpp"

namespace {

using namespace hipimage;
using detail::File;
using testing_support::check;
using Words = std::vector<unsigned>;

constexpr size_t kBytes = 1 << 16;
constexpr ImageDesc kRow = {Format::R32Uint, 3, 1, 0, 0, 1, 1, false, Layout::Plain};

// Each word holds its own number.
File exported(size_t bytes = kBytes, const std::string& name = "texels") {
  File file(memfd_create(name.c_str(), 0));
  Words words(bytes / 4);
  std::iota(words.begin(), words.end(), 0);
  EXPECT_EQ(write(file.get(), words.data(), bytes), ssize_t(bytes));
  return file;
}

TEST(External, AViewIsTheExportersMemory) {
  const File file = exported();
  ExternalMemory memory(file.get(), kBytes);
  const ImageView view = memory.view(kRow, 4100);
  EXPECT_EQ(view.download<unsigned>(), (Words{1025, 1026, 1027}));
  EXPECT_EQ(memory.view({Format::R32Uint, 1, 2}, 256, {512}).download<unsigned>(),
            (Words{64, 192}));
  view.upload(Words{7, 8, 9});
  unsigned word = 0;
  ASSERT_EQ(pread(file.get(), &word, 4, 4104), 4);
  EXPECT_EQ(word, 8U);

  const ExternalMemory moved = std::move(memory);
  EXPECT_EQ(moved.size_bytes(), kBytes);
  EXPECT_REFUSED(ExternalMemory().view(kRow), "empty");
}

TEST(External, OutlivesItsFileButItsViewsDoNotOutliveIt) {
  ExternalMemory memory(exported().get(), kBytes);
  const ImageView view = memory.view(kRow);
  EXPECT_EQ(view.download<unsigned>(), (Words{0, 1, 2}));
  check(hipSetDevice(1));
  EXPECT_REFUSED((void)(Image2D<unsigned, Access::Read, Layout::Plain>(view)),
                 "call hipSetDevice(0)");
  check(hipSetDevice(0));
  memory = {};
  EXPECT_REFUSED(view.download<unsigned>(), "ExternalMemory was destroyed");
}

bool is_hip5() {
  int version = 0;
  check(hipRuntimeGetVersion(&version));
  return version < 60000000;
}

TEST(External, APointerThatTheUserImportedAtAnOffsetKeepsIt) {
  // HIP 5 itself gives the start of the memory, whatever the offset.
  const unsigned first = is_hip5() ? 0 : 1024;
  const File file = exported();
  struct {
    hipExternalMemoryHandleDesc source;
    hipExternalMemoryBufferDesc part;
    char room_for_later_versions[128];
  } request = {{hipExternalMemoryHandleTypeOpaqueFd, {file.get()}, kBytes}, {4096, 4096}};
  hipExternalMemory_t import = nullptr;
  void* pointer = nullptr;
  check(hipImportExternalMemory(&import, &request.source));
  check(hipExternalMemoryGetMappedBuffer(&pointer, import, &request.part));
  EXPECT_EQ(ImageView(kRow, pointer).download<unsigned>(), (Words{first, first + 1, first + 2}));
  const Image image({Format::R32Uint, 2, 1});
  image.upload(static_cast<char*>(pointer) + 8, 8);
  EXPECT_EQ(image.download<unsigned>(), (Words{first + 2, first + 3}));
}

struct Held {
  size_t files = open_files();
  size_t heap = mallinfo2().uordblks;
  size_t mappings = [] {
    std::ifstream maps("/proc/self/maps");
    return std::count(std::istreambuf_iterator<char>(maps), {}, '\n');
  }();
};

TEST(External, TenThousandGoodAndBadImportsLeakNothing) {
  const File file = exported(), device(open("/dev/null", O_RDWR));
  constexpr int kClosed = 999;
  const auto import = [&] {
    const ExternalMemory memory(file.get(), kBytes);
    EXPECT_REFUSED(memory.view(kRow, kBytes - 8),
                   "takes 12 bytes from offset 65528, but the imported memory has 65536");
    EXPECT_REFUSED(memory.view(kRow, SIZE_MAX), "but the imported memory has");
    EXPECT_REFUSED(ExternalMemory(kClosed, kBytes), "is 999, which is not open");
    EXPECT_REFUSED(ExternalMemory(device.get(), kBytes), "must be memory that was exported");
    EXPECT_REFUSED(ExternalMemory(file.get(), kBytes + 1), "has 65536");
  };
  for (int i = 0; i < 100; ++i) import();
  const Held before;
  for (int i = 0; i < 10000 && !HasFailure(); ++i) import();
  const Held after;
  EXPECT_EQ(after.files, before.files);
  EXPECT_LE(after.mappings, before.mappings + 10);
  EXPECT_LE(after.heap, before.heap + 100000);
}

// What RADV attaches to a 33x17 image of R8Unorm with 8 samples, but for gfx12's compression.
std::string metadata_for(const std::string& gpu) {
  const std::map<std::string, std::string> by_gpu = {
      {"gfx1030", "100273bf 0 00100000 80040008 e3b30204 0 00400030"},
      {"gfx1100", "1002744c 0 00130000 00040008 e3b30204 0 00400000"},
      {"gfx1151", "10021586 0 00130000 00040008 e3b30204 0 00400000"},
      {"gfx1201", "10027550 0 00023000 00040008 e2118204 0 00400000"}};
  return by_gpu.count(gpu) != 0 ? by_gpu.at(gpu) : "";
}

TEST(External, RadvsImageIsReadInPlaceAndNoOther) {
  const std::string gpu = samples::simulated_gpu().substr(0, samples::simulated_gpu().find(','));
  const std::string radvs = metadata_for(gpu);
  constexpr size_t kRoom = 1 << 19;
  constexpr ImageDesc kDesc = {Format::R8Unorm, 33, 17, 0, 0, 1, 8};
  const auto with = [&](const std::string& words) {
    return ExternalMemory(exported(kRoom, "metadata " + words).get(), kRoom);
  };
  if (is_hip5()) {
    EXPECT_REFUSED(with("1 " + radvs + " 0 0"), "use ROCm 6 or later");
    return;
  }
  if (radvs.empty()) {
    EXPECT_REFUSED(with("1").view_in_place(kDesc), "no texture unit");
    return;
  }
  const std::string plain = radvs + (gpu == "gfx1201" ? " 8000 0" : " 0 0");
  const File file = exported(kRoom, "metadata 1 " + plain);
  const ExternalMemory memory(file.get(), kRoom);
  const ImageView view = memory.view_in_place(kDesc);
  // The order of the tiles is the hardware's to show. Here all bytes are alike.
  const std::vector<unsigned char> grey(kRoom, 77);
  ASSERT_EQ(pwrite(file.get(), grey.data(), kRoom, 0), ssize_t(kRoom));
  EXPECT_EQ(view.download<unsigned char>(), std::vector<unsigned char>(size_t{33} * 17 * 8, 77));
  EXPECT_REFUSED(clear(view, {}), "cannot be written");

  EXPECT_REFUSED(memory.view_in_place({Format::R8Unorm, 33, 17, 0, 0, 1, 4}),
                 "another number of samples");
  EXPECT_REFUSED(memory.view_in_place({Format::R8Uint, 33, 17, 0, 0, 1, 8}), "another format");
  EXPECT_REFUSED(with("").view_in_place(kDesc), "has no descriptor");
  EXPECT_REFUSED(with("2 " + plain).view_in_place(kDesc), "AMDVLK's or another driver's");
  EXPECT_REFUSED(with("1 10020001" + plain.substr(8)).view_in_place(kDesc), "PCI ID 0x1,");
  EXPECT_REFUSED(with("1 " + radvs + " 300000 1234").view_in_place(kDesc), "compressed");
}

}  // namespace
