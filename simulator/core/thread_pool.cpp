#include "core/thread_pool.hpp"

#include <pthread.h>

#include <cfenv>
#include <csignal>

namespace hipimage::sim {

std::thread start_thread(const char* name, std::function<void()> body) {
  return std::thread([name, body = std::move(body)] {
    sigset_t blocked;
    sigfillset(&blocked);
    for (const int own : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGPROF}) sigdelset(&blocked, own);
    pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
    pthread_setname_np(pthread_self(), name);
    std::fesetenv(FE_DFL_ENV);
    body();
  });
}

void ThreadPool::share(const std::function<void()>& work) {
  Job job{work};
  std::unique_lock lock(mutex_);
  for (; started_ < helper_count_; ++started_) {
    start_thread("sim-helper", [this] { help(); }).detach();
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
