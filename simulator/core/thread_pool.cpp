#include "core/thread_pool.hpp"

#include <pthread.h>

#include <cfenv>
#include <csignal>
#include <thread>

namespace hipimage::sim {
namespace {

// These threads never end, but wait for more work. At its exit HIP asks after a thread of its own
// that has ended, and crashes if glibc has unmapped its stack, as glibc does once others end too.
class LastingThreads {
 public:
  void start(std::function<void()> body) {
    const std::lock_guard lock(mutex_);
    bodies_.push_back(std::move(body));
    if (bodies_.size() > idle_) std::thread([this] { serve(); }).detach();
    posted_.notify_one();
  }

 private:
  [[noreturn]] void serve() {
    sigset_t blocked;
    sigfillset(&blocked);
    for (const int own : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGPROF}) sigdelset(&blocked, own);
    pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
    for (;;) next_body()();
  }

  std::function<void()> next_body() {
    std::unique_lock lock(mutex_);
    ++idle_;
    posted_.wait(lock, [&] { return !bodies_.empty(); });
    --idle_;
    std::function<void()> body = std::move(bodies_.front());
    bodies_.pop_front();
    return body;
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::list<std::function<void()>> bodies_;
  size_t idle_ = 0;
};

}  // namespace

std::future<void> start_thread(const char* name, std::function<void()> body) {
  static auto* threads = new LastingThreads;
  const auto ended = std::make_shared<std::promise<void>>();
  std::future<void> end = ended->get_future();
  threads->start([name, body = std::move(body), ended] {
    pthread_setname_np(pthread_self(), name);
    std::fesetenv(FE_DFL_ENV);
    body();
    ended->set_value();
  });
  return end;
}

void ThreadPool::share(const std::function<void()>& work) {
  Job job{work};
  std::unique_lock lock(mutex_);
  for (; started_ < helper_count_; ++started_) {
    start_thread("sim-helper", [this] { help(); });
  }
  jobs_.push_back(&job);
  lock.unlock();
  posted_.notify_all();
  work();
  lock.lock();
  jobs_.remove(&job);
  finished_.wait(lock, [&] { return job.helpers == 0; });
}

void ThreadPool::help() {
  std::unique_lock lock(mutex_);
  for (;;) {
    posted_.wait(lock, [&] { return !jobs_.empty(); });
    Job* job = jobs_.front();
    ++job->helpers;
    lock.unlock();
    job->work();
    lock.lock();
    jobs_.remove(job);
    if (--job->helpers == 0) finished_.notify_all();
  }
}

}  // namespace hipimage::sim
