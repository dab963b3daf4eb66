// Calls of HIP's texture API as data, so that HIP and the drop-in can each be given the same ones.
#pragma once

#include <hip/hip_runtime.h>

#include <memory>
#include <vector>

enum class Function {
  MallocArray,
  Malloc3DArray,
  ArrayCreate,
  Array3DCreate,
  FreeArray,
  ArrayDestroy,
  ArrayGetInfo,
  GetChannelDesc,
  ArrayGetDescriptor,
  Array3DGetDescriptor,
  Memcpy3D,
  Memcpy3DAsync,
  DrvMemcpy3D,
  GraphAddMemcpyNode,
  Memcpy2D,
  Memcpy2DAsync,
  MemcpyParam2D,
  Memcpy1D,
  MemcpyHostAndArray,
  CreateTextureObject,
  TexObjectCreate,
  BindTexture,
  CreateSurfaceObject,
};

enum class Fault {
  None,
  NullResult,
  NullDescription,
  NullArray,
  NullMemory,
  FreedArray,
  ZeroWidth,
  TooWide,
  ThreeChannels,
  UnknownFlag,
  DepthWithoutHeight,
  PastTheEnd,
  ShortPitch,
  WrongKind,
  NoTexels,
  OddAddress,
  ViewOfMemory,
  BlendedIntegers,
  Anisotropy,
};

struct Texels {
  hipChannelFormatKind kind;
  int bits, channels;

  size_t bytes() const { return bits / 8 * channels; }
};

struct Call {
  Function function = {};
  Fault fault = Fault::None;
  int array = 0;  // one of the program's few
  // Of the array, whether it is made by this call or was before.
  Texels texels = {};
  hipExtent extent = {};
  unsigned flags = 0;
  // A copy's box, in texels.
  hipPos at = {};
  hipExtent size = {};
  bool is_upload = false;
  bool is_on_device = false;
  hipResourceType resource = hipResourceTypeArray;
  hipTextureDesc texture = {};
  unsigned seed = 0;  // of the texels in memory
};

struct Outcome {
  hipError_t status = hipSuccess;
  std::vector<unsigned char> bytes;  // all that the call gave, or that kernels read after it
};

class Program {
 public:
  static constexpr int kArrays = 4;

  virtual ~Program() = default;
  virtual Outcome make(const Call& call) = 0;
};

// program.hip is built once for each.
std::unique_ptr<Program> program_on_hip();
std::unique_ptr<Program> program_on_drop_in();
