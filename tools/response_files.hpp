// Files of arguments, which a compiler's command line names as @FILE.
#pragma once

#include "words.hpp"

namespace hipimage::tool {

// Puts the words of each such file in its place, as clang does. A word that names no file stays.
Words with_response_files_read(const Words& arguments);

// The same command, with its arguments in a response file if there are too many to start it with.
Words within_system_limits(const Words& command);

}  // namespace hipimage::tool
