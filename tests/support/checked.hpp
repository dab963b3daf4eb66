// The suite also runs in checked mode, which reports the mistakes that some tests make on purpose.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

namespace testing_support {

inline bool is_checked() { return std::getenv("HIPIMAGE_CHECKED") != nullptr; }

}  // namespace testing_support

#define SKIP_IF_CHECKED(mistake) \
  if (testing_support::is_checked()) GTEST_SKIP() << "checked mode rightly reports " mistake
