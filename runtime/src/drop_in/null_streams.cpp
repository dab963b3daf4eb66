// The other symbols of each copy that takes a stream, which differ in what a null one means. With
// _spt it is the thread's stream. With no ending it is one more argument, as released programs
// pass.
#include "drop_in/status.hpp"

#define UNWRAP(...) __VA_ARGS__
#define OTHER_SYMBOLS(name, parameters, ...)                                           \
  STAND_IN(name##_v2)(UNWRAP parameters, hipStream_t stream);                          \
  STAND_IN(name)(UNWRAP parameters, hipStream_t stream, hipStream_t for_null) {        \
    return __hipimage_##name##_v2(__VA_ARGS__, stream != nullptr ? stream : for_null); \
  }                                                                                    \
  STAND_IN(name##_spt)(UNWRAP parameters, hipStream_t stream) {                        \
    return __hipimage_##name(__VA_ARGS__, stream, hipStreamPerThread);                 \
  }

// clang-format off
OTHER_SYMBOLS(hipMemcpy3DAsync, (const hipMemcpy3DParms* copy), copy)
OTHER_SYMBOLS(hipDrvMemcpy3DAsync, (const HIP_MEMCPY3D* copy), copy)
OTHER_SYMBOLS(hipMemcpyParam2DAsync, (const hip_Memcpy2D* copy), copy)
OTHER_SYMBOLS(hipMemcpyHtoAAsync, (hipArray_t to, size_t x, const void* from, size_t bytes), to, x, from, bytes)
OTHER_SYMBOLS(hipMemcpyAtoHAsync, (void* to, hipArray_t from, size_t x, size_t bytes), to, from, x, bytes)
OTHER_SYMBOLS(hipMemcpy2DToArrayAsync,
              (hipArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width, size_t height, hipMemcpyKind kind),
              to, x, y, from, pitch, width, height, kind)
OTHER_SYMBOLS(hipMemcpy2DFromArrayAsync,
              (void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y, size_t width, size_t height, hipMemcpyKind kind),
              to, pitch, from, x, y, width, height, kind)
// clang-format on
