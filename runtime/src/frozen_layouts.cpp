// What built programs share with this library, beside detail/abi.hpp. A change that fails here
// breaks them, and so needs a new SONAME.
#include <cstddef>

#include <hipimage/hipimage.h>
#include <hipimage/capabilities.hpp>
#include <hipimage/detail/drop_in/objects.hpp>
#include <hipimage/image.hpp>
#include <hipimage/interop.hpp>
#include <hipimage/module.hpp>

namespace hipimage::detail {

// These keep their sizes. A new option is a new function, and a view keeps it in View::reserved.
static_assert(sizeof(ImageDesc) == 36 && sizeof(ViewDesc) == 36 && sizeof(Region) == 36);
static_assert(sizeof(Pitch) == 16 && sizeof(Color) == 32);
static_assert(sizeof(Limits) == 40 && sizeof(FormatCapabilities) == 7);
static_assert(sizeof(ImageView) == 152 && sizeof(Image) == 160 && sizeof(TextureObject) == 8);
static_assert(sizeof(Module) == 16 && sizeof(Kernel) == 16 && sizeof(Bindings) == 8);

// ImageView's inline functions read these.
static_assert(offsetof(View, surface.desc.samples) == 24 && offsetof(View, surface.device) == 44 &&
              offsetof(View, surface.size_bytes) == 56 && offsetof(View, shape) == 80 &&
              offsetof(View, format) == 84 && offsetof(View, levels) == 108);

// These may grow after the member named.
static_assert(offsetof(drop_in::TextureWords, at_lod_zero) == 248 &&
              offsetof(drop_in::TextureWords, lod_at_zero) == 460);
static_assert(offsetof(drop_in::SurfaceWords, texel_bytes) == 100);
static_assert(offsetof(hipimageFormatInfo_t, buffer) == 36);
static_assert(offsetof(hipimageLimits_t, rowPitchAlignment) == 32);
static_assert(offsetof(hipimageImageDesc_t, layout) == 36);
static_assert(offsetof(hipimageViewDesc_t, a) == 36);
static_assert(offsetof(hipimageRegion_t, layers) == 36);
static_assert(offsetof(hipimageSamplerDesc_t, seamlessCube) == 56);

// The C interface casts its enumerators to those of C++.
#define SAME(c_prefix, Enum, name) (int(hipimage##c_prefix##name) == int(Enum::name))
#define SAME_NAME(Enum, name) SAME(Enum, Enum, name)
static_assert(SAME_NAME(Layout, Native) && SAME_NAME(Layout, Plain));
static_assert(SAME_NAME(Channel, Zero) && SAME_NAME(Channel, One) && SAME_NAME(Channel, R) &&
              SAME_NAME(Channel, G) && SAME_NAME(Channel, B) && SAME_NAME(Channel, A));
static_assert(SAME_NAME(Resolve, Average) && SAME_NAME(Resolve, Min) && SAME_NAME(Resolve, Max) &&
              SAME_NAME(Resolve, SampleZero));
static_assert(SAME_NAME(Filter, Nearest) && SAME_NAME(Filter, Linear));
static_assert(SAME_NAME(Address, Repeat) && SAME_NAME(Address, MirroredRepeat) &&
              SAME_NAME(Address, ClampToEdge) && SAME_NAME(Address, MirrorClampToEdge) &&
              SAME_NAME(Address, ClampToBorder));
static_assert(SAME_NAME(Reduction, WeightedAverage) && SAME_NAME(Reduction, Min) &&
              SAME_NAME(Reduction, Max));
static_assert(SAME(Border, BorderColor, TransparentBlack) &&
              SAME(Border, BorderColor, OpaqueBlack) && SAME(Border, BorderColor, OpaqueWhite));
static_assert(SAME_NAME(Compare, None) && SAME_NAME(Compare, Never) && SAME_NAME(Compare, Less) &&
              SAME_NAME(Compare, Equal) && SAME_NAME(Compare, LessOrEqual) &&
              SAME_NAME(Compare, Greater) && SAME_NAME(Compare, NotEqual) &&
              SAME_NAME(Compare, GreaterOrEqual) && SAME_NAME(Compare, Always));

}  // namespace hipimage::detail
