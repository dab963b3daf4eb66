// A stock program that reads a texture with a kernel from hiprtc or, given a file, through its
// reference.
#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define CHECK(call) \
  if (const int status = (call)) std::printf("%s gave %d\n", #call, status), std::exit(1)

namespace {

constexpr char kSource[] = R"(
extern "C" __global__ void of_object(hipTextureObject_t texture, float* out) {
  *out = tex2D<float>(texture, 1.0f, 0.5f);
}
)";

hipModule_t compile() {
  hiprtcProgram program = nullptr;
  size_t size = 0;
  CHECK(hiprtcCreateProgram(&program, kSource, "read.hip", 0, nullptr, nullptr));
  CHECK(hiprtcCompileProgram(program, 0, nullptr));
  CHECK(hiprtcGetCodeSize(program, &size));
  std::vector<char> code(size);
  CHECK(hiprtcGetCode(program, code.data()));
  hipModule_t module = nullptr;
  CHECK(hipModuleLoadData(&module, code.data()));
  return module;
}

// The arguments go in one block, as many bindings pass them.
template <class Arguments>
void launch(hipModule_t module, const char* name, Arguments arguments) {
  hipFunction_t kernel = nullptr;
  float result = 0;
  size_t size = sizeof arguments;
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &arguments, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   HIP_LAUNCH_PARAM_END};
  CHECK(hipMalloc(&arguments.out, sizeof result));
  CHECK(hipModuleGetFunction(&kernel, module, name));
  CHECK(hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra));
  CHECK(hipMemcpyDtoH(&result, arguments.out, sizeof result));
  std::printf("%s read %g\n", name, result);
}

}  // namespace

int main(int argc, char** argv) {
  float texels[] = {2, 3};
  const HIP_ARRAY_DESCRIPTOR desc = {2, 1, HIP_AD_FORMAT_FLOAT, 1};
  hipArray_t array = nullptr;
  CHECK(hipArrayCreate(&array, &desc));
  CHECK(hipMemcpyHtoA(array, 0, texels, sizeof texels));
  hipModule_t module = nullptr;
  if (argc > 1) {
    textureReference* reference = nullptr;
    struct Arguments {
      float* out;
    };
    CHECK(hipModuleLoad(&module, argv[1]));
    CHECK(hipModuleGetTexRef(&reference, module, "picture"));
    // In the order of CUDA's samples, with the array first.
    CHECK(hipTexRefSetArray(reference, array, HIP_TRSA_OVERRIDE_FORMAT));
    CHECK(hipTexRefSetFilterMode(reference, hipFilterModeLinear));
    launch(module, "of_reference", Arguments());
  } else {
    HIP_RESOURCE_DESC resource = {};
    resource.res.array.hArray = array;
    HIP_TEXTURE_DESC linear = {};
    linear.filterMode = HIP_TR_FILTER_MODE_LINEAR;
    struct {
      hipTextureObject_t texture;
      float* out;
    } arguments = {};
    CHECK(hipTexObjectCreate(&arguments.texture, &resource, &linear, nullptr));
    launch(module = compile(), "of_object", arguments);
  }
  CHECK(hipModuleUnload(module));
}
