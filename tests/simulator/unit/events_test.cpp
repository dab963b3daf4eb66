#include "driver/events.hpp"

#include <gtest/gtest.h>

#include <future>

namespace hipimage::sim {
namespace {

// ROCr's thread for handlers may miss a new one before it falls asleep, as well as afterwards.
TEST(Events, RousingEndsThePresentWaitOrElseTheNext) {
  using namespace std::chrono_literals;
  constexpr uint32_t kHour = 3600 * 1000;
  Events events;
  const uint32_t id = events.create(true, true).value_or(0);
  std::promise<void> has_woken;
  events.rouse();
  std::future<Events::Outcome> sleeper = std::async(std::launch::async, [&] {
    EXPECT_EQ(events.wait({id}, false, kHour), Events::Outcome::TimedOut);
    has_woken.set_value();
    return events.wait({id}, false, kHour);
  });
  EXPECT_EQ(has_woken.get_future().wait_for(20s), std::future_status::ready);
  EXPECT_EQ(sleeper.wait_for(100ms), std::future_status::timeout);
  events.rouse();
  EXPECT_EQ(sleeper.wait_for(20s), std::future_status::ready);
  events.set(id);  // so that a failure ends too
  EXPECT_EQ(sleeper.get(), Events::Outcome::TimedOut);
}

}  // namespace
}  // namespace hipimage::sim
