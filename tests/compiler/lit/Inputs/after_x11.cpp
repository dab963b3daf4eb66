#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <hipimage/hipimage.h>
#include <hipimage/hipimage.hpp>

using namespace hipimage;

static_assert(None == 0 && Always == 2);
static_assert(Sampler().desc().compare == Compare::Off);
static_assert(Sampler({.compare = Compare::AlwaysPasses}).desc().compare > Compare::GreaterOrEqual);

Sampler checked_at_run_time(float bias) { return Sampler({.lod_bias = bias}); }
