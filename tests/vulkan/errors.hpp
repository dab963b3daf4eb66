#pragma once

#include <gmock/gmock.h>

#include <filesystem>

#include <hipimage/error.hpp>

#define EXPECT_REFUSED(statement, cause) \
  EXPECT_THAT([&] { statement; },        \
              testing::ThrowsMessage<hipimage::Error>(testing::HasSubstr(cause)))

inline size_t open_files() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
}
