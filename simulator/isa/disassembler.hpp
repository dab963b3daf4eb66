// Turns machine code into text with the process's own comgr, which is the LLVM that HIP came with.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>

#include "common/gpu_model.hpp"

namespace hipimage::sim {

struct Disassembly {
  std::string text;  // `.long 0x...` if the bytes are no instruction
  uint64_t bytes = 0;
};

// The handle for dlsym. Throws a Fault if there is no comgr.
void* open_comgr();

class Disassembler {
 public:
  // Throws a Fault if there is no comgr, or it does not know the GPU.
  explicit Disassembler(const GpuModel& model);

  Disassembly read(const uint8_t* code, uint64_t available_bytes);

 private:
  struct Handle {
    uint64_t value;
  };

  std::mutex mutex_;
  Handle handle_{};
  int (*disassemble_)(Handle, uint64_t address, void* context, uint64_t* bytes) = nullptr;
};

}  // namespace hipimage::sim
