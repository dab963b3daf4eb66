// The threads that help queues through their dispatches.
#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <list>
#include <mutex>

namespace hipimage::sim {

// Starts a thread that takes none of the program's signals and has the default floating-point mode.
// The result is ready once `body` has returned.
std::future<void> start_thread(const char* name, std::function<void()> body);

// Lives as long as the process.
class ThreadPool {
 public:
  explicit ThreadPool(int helper_count) : helper_count_(helper_count) {}

  int thread_count() const { return helper_count_ + 1; }

  // Calls `work` here and on every helper that is or falls idle, and waits for all those calls.
  // A call must not throw, and must return only when nothing is left for a new call to do.
  void share(const std::function<void()>& work);

 private:
  struct Job {
    const std::function<void()>& work;
    int helpers = 0;
  };

  [[noreturn]] void help();

  int helper_count_;
  int started_ = 0;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  std::list<Job*> jobs_;
};

}  // namespace hipimage::sim
