// A faulty kernel stops the program, with the kernel, the instruction and the cause named.

#include "gpu.hpp"

namespace {

template <class... Arguments>
void run(const char* name, Arguments... arguments) {
  launch(find_kernel("execution", "optimised", name), {1, 1}, arguments...);
  check(hipDeviceSynchronize());
}

std::string message(const std::string& kernel, const std::string& cause,
                    const std::string& instruction) {
  return "kernel `" + kernel + "` on " + gpu_name() + ": " + cause +
         ".*instruction: " + instruction + ".*at: +0x[0-9a-f]+ \\(entry \\+ 0x";
}

TEST(Faults, AStoreJustPastAnAllocation) {
  EXPECT_DEATH(run("store_value", DeviceArray<uint32_t>(10).data(), int64_t{10}, 1),
               message("store_value",
                       "address 0x[0-9a-f]+ is outside every allocation, 0 bytes "
                       "past the end of the 40 bytes",
                       "global_store"));
}

TEST(Faults, AStoreToOrdinaryHostMemory) {
  uint32_t on_stack = 0;
  EXPECT_DEATH(run("store_value", &on_stack, int64_t{0}, 1),
               message("store_value", "address 0x[0-9a-f]+ is outside every", "global_store"));
}

TEST(Faults, AStoreOutsideSharedMemory) {
  EXPECT_DEATH(
      run("overrun_shared", DeviceArray<uint32_t>(1).data(), 16),
      message("overrun_shared", "address 0x40 is outside the work-group's 64 bytes", "ds_"));
}

TEST(Faults, AStoreOutsideScratch) {
  EXPECT_DEATH(run("overrun_scratch", DeviceArray<uint32_t>(1).data(), 5000),
               message("overrun_scratch", "address 0x[0-9a-f]+ is outside the lane's", ".*_store"));
}

TEST(Faults, AnInstructionThatIsNotSimulated) {
  EXPECT_DEATH(run("unknown_instruction"),
               message("unknown_instruction", "the instruction .* is not simulated", "v_qsad_pk"));
}

TEST(Faults, AnImageInstructionWithoutATextureUnit) {
  if (!is_instinct()) GTEST_SKIP() << "this GPU has a texture unit";
  EXPECT_DEATH(run("image_instruction"),
               message("image_instruction", "`image_load` needs a texture unit", ".long"));
}

TEST(Faults, BytesThatAreNoInstruction) {
  EXPECT_DEATH(run("no_instruction"),
               message("no_instruction", "these bytes are no instruction", ".long 0xffffffff"));
}

TEST(Faults, ATrapEndsTheRunWithAPlainStatus) {
  EXPECT_EXIT(run("trap"), testing::ExitedWithCode(70), message("trap", "it trapped", "s_trap"));
}

// The process that is to die starts afresh, and so reads the variable.
void expect_refused(const char* variable, const char* value, const std::string& cause) {
  setenv(variable, value, /*overwrite=*/1);
  int devices = 0;
  EXPECT_EXIT(std::_Exit(hipGetDeviceCount(&devices) == hipSuccess ? 0 : 1),
              testing::ExitedWithCode(1), variable + cause);
  unsetenv(variable);
}

TEST(Settings, AnUnknownDefect) {
  expect_refused("HIPIMAGE_SIM_DEFECT", "fliter", " is `fliter`; the choices are atomic ");
}

TEST(Settings, ANumberOutOfRange) {
  expect_refused("HIPIMAGE_SIM_MEMORY_MIB", "1", " is `1`, but must be a number from 64");
}

}  // namespace
