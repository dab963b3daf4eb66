// Prints what tracing finds for each traced operation that a kernel reaches.

#include <llvm/Support/raw_ostream.h>

#include "passes/analysis/trace_resources.hpp"
#include "passes/pass_context.hpp"

namespace hipimage::compiler {

bool print_resources(PassContext& context) {
  Summaries summaries;
  for (llvm::Function* kernel : kernels_of(context.module())) {
    KernelResources resources = argument_resources(*kernel);
    const auto print = [&](std::optional<abi::u32> index) {
      constexpr const char* kKindNames[] = {"read_image", "write_image", "read_write_image",
                                            "sampler",    "counter",     "buffer"};
      if (!index) {
        llvm::outs() << " untraced";
        return;
      }
      const abi::ResourceRecord& resource = resources.resources[*index];
      llvm::outs() << (resource.argument == abi::kNoArgument ? " inline " : " ")
                   << kKindNames[static_cast<int>(abi::unpack(resource.type).kind)] << ' '
                   << resource.id;
    };
    llvm::outs() << "kernel " << kernel->getName() << '\n';
    trace_resources(*kernel, resources, summaries,
                    [&](const Operation& operation, auto resource, auto sampler) {
                      llvm::outs()
                          << "  " << operation.call().getCalledFunction()->getName() << ':';
                      if (operation.has(Operand::Type)) print(resource);
                      if (operation.has(Operand::Sampler)) print(sampler);
                      llvm::outs() << '\n';
                    });
  }
  return false;
}

}  // namespace hipimage::compiler
