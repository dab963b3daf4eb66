// Which GPUs an AMD code object runs on.
#pragma once

#include <elf.h>

#include <string>
#include <vector>

namespace hipimage::detail {

// The code object's version, 4 to 6. Throws for any other, and if it is not for HIP.
int code_object_version(const Elf64_Ehdr& header);

// The settings that the code needs of its GPU, such as "xnack+". HIP goes by the header, so this
// throws if the header names another GPU than `gpu`.
std::vector<std::string> required_features(const Elf64_Ehdr& header, const std::string& gpu);

// Whether code for a family, such as gfx11-generic, runs on `gpu`.
bool is_generic_for(const std::string& family, const std::string& gpu);

// Makes a family's code pass for that of one member, since HIP 6.3 knows no families.
void label_for_gpu(void* code, const std::string& gpu);

}  // namespace hipimage::detail
