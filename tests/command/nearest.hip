// The README's kernel, for hipcc and for hiprtc.
#include <hipimage/hipimage.hpp>
using namespace hipimage;

__global__ void nearest(Image2DMS<float> depth, Image2D<float, Access::Write> out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= out.width() || y >= out.height()) return;
  float z = 1;
  for (int s = 0; s < depth.samples(); ++s) z = fminf(z, depth.load({x, y}, s));
  out.store({x, y}, z);
}

__global__ void report_ids(Image2D<float, Access::Write> out, Image2DMS<float> a,
                           Image2DMS<float> b) {
  out.store({0, 0}, float(100 * b.id() + 10 * a.id() + out.id()));
}
