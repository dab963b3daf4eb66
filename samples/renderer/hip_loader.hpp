// Opens HIP at run time, so that the program also starts on a machine without it. For that it
// declares the types that it needs itself, as HIP has them from version 6.
#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <stdexcept>
#include <string>

typedef enum hipError_t { hipSuccess = 0 } hipError_t;
typedef struct hipArray* hipArray_t;
typedef struct ihipModule_t* hipModule_t;
typedef struct ihipModuleSymbol_t* hipFunction_t;
typedef unsigned long long hipTextureObject_t;

enum hipArray_Format { HIP_AD_FORMAT_UNSIGNED_INT8 = 1, HIP_AD_FORMAT_FLOAT = 0x20 };
enum hipMemoryType { hipMemoryTypeHost = 1, hipMemoryTypeArray = 10 };
enum HIPresourcetype { HIP_RESOURCE_TYPE_ARRAY = 0, HIP_RESOURCE_TYPE_PITCH2D = 3 };
enum HIPaddress_mode { HIP_TR_ADDRESS_MODE_WRAP = 0, HIP_TR_ADDRESS_MODE_CLAMP = 1 };
enum HIPfilter_mode { HIP_TR_FILTER_MODE_POINT = 0, HIP_TR_FILTER_MODE_LINEAR = 1 };
constexpr unsigned HIP_TRSF_NORMALIZED_COORDINATES = 2;

struct HIP_ARRAY3D_DESCRIPTOR {
  size_t width, height, depth;
  hipArray_Format format;
  unsigned channels, flags;
};

struct HIP_MEMCPY3D {
  struct {
    size_t x, y, z, level;
    hipMemoryType type;
    const void *host, *device;
    hipArray_t array;
    size_t pitch, height;
  } from, to;
  size_t row_bytes, height, depth;
};

// NOLINTNEXTLINE(bugprone-tagged-union-member-count)
struct HIP_RESOURCE_DESC {
  HIPresourcetype type;
  union {
    int reserved[32];
    hipArray_t array;
    struct {
      void* memory;
      hipArray_Format format;
      unsigned channels;
      size_t width, height, pitch;
    } rows;
  };
  unsigned flags;
};

struct HIP_TEXTURE_DESC {
  HIPaddress_mode address[3];
  HIPfilter_mode filter;
  unsigned flags;
  int rest[21];
};

class Hip {
  // Throws if the call fails.
  template <class... Parameters>
  class Function {
   public:
    Function(void* library, const char* name) : name_(name), address_(dlsym(library, name)) {}

    void operator()(Parameters... arguments) const {
      if (address_ == nullptr) throw std::runtime_error("this HIP has no " + name_);
      const hipError_t status =
          reinterpret_cast<hipError_t (*)(Parameters...)>(address_)(arguments...);
      if (status != hipSuccess)
        throw std::runtime_error(name_ + " failed with " + std::to_string(status));
    }

   private:
    std::string name_;
    void* address_;
  };

  void* library_;

 public:
  explicit Hip(const char* file) : library_(dlopen(file, RTLD_NOW)) {
    if (library_ == nullptr) throw std::runtime_error(dlerror());
  }

  Function<void**, size_t> allocate{library_, "hipMalloc"};
  Function<void*, const void*, size_t> upload{library_, "hipMemcpyHtoD"};
  Function<void*, const void*, size_t> download{library_, "hipMemcpyDtoH"};
  Function<hipArray_t*, const HIP_ARRAY3D_DESCRIPTOR*> create_array{library_, "hipArray3DCreate"};
  Function<const HIP_MEMCPY3D*> copy_box{library_, "hipDrvMemcpy3D"};
  Function<hipTextureObject_t*, const HIP_RESOURCE_DESC*, const HIP_TEXTURE_DESC*, const void*>
      create_texture{library_, "hipTexObjectCreate"};
  Function<hipTextureObject_t> destroy_texture{library_, "hipTexObjectDestroy"};
  Function<hipModule_t*, const char*> load_module{library_, "hipModuleLoad"};
  Function<hipFunction_t*, hipModule_t, const char*> find_kernel{library_, "hipModuleGetFunction"};
  Function<void**, size_t*, hipModule_t, const char*> find_variable{library_, "hipModuleGetGlobal"};
  Function<hipFunction_t, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
           void*, void**, void**>
      launch{library_, "hipModuleLaunchKernel"};
};
