#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include <hipimage/error.hpp>

namespace testing_support {

// Whether `action` throws a hipimage::Error whose message holds every one of `parts`.
inline testing::AssertionResult refused(const std::function<void()>& action,
                                        const std::vector<std::string>& parts) {
  try {
    action();
  } catch (const hipimage::Error& error) {
    for (const std::string& part : parts) {
      if (std::string(error.what()).find(part) != std::string::npos) continue;
      return testing::AssertionFailure() << '"' << part << "\" is not in: " << error.what();
    }
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace testing_support

#define EXPECT_REFUSED(expression, ...) \
  EXPECT_TRUE(::testing_support::refused([&] { (void)(expression); }, {__VA_ARGS__}))
