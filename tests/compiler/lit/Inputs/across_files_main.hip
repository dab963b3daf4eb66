// Launches across_files: linked into this program, or from the code object that is named.
#include <cstdio>
#include <hipimage/hipimage.hpp>

using namespace hipimage;

extern "C" __global__ void across_files(Image2DMS<float4>, Image2DMS<float4>, float*);

int main(int count, char** words) {
  const Image image({.format = Format::Rgba32Float, .width = 1, .height = 1, .samples = 4});
  image.upload(std::vector<float>{0, 1, 2, 3, 10, 11, 12, 13, 20, 21, 22, 23, 30, 31, 32, 33});
  float* out = nullptr;
  if (hipHostMalloc(&out, 5 * sizeof(float)) != hipSuccess) return 1;
  if (count > 1) {
    const Kernel kernel = Module::from_file(words[1]).kernel("across_files");
    kernel.launch(1, 1, Bindings(kernel).read_image(0, image).read_image(1, image).buffer(0, out));
  } else {
    across_files<<<1, 1>>>(image, image, out);
  }
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  std::printf("%g %g %g %g, id %g\n", out[0], out[1], out[2], out[3], out[4]);
}
