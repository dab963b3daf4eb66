// `hipimage inspect`.
#pragma once

#include <filesystem>
#include <ostream>

namespace hipimage::tool {

void inspect(const std::filesystem::path& file, bool as_json, std::ostream& out);

}  // namespace hipimage::tool
