#include "core/event_loop.h"

#include <csignal>

namespace raider {
namespace {

bool is_ignored(int signal) {
  struct sigaction action{};
  return ::sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

EventLoop::EventLoop() {
  const int hangup = is_ignored(SIGHUP) ? SIGTERM : SIGHUP;  // nohup keeps its promise
  signals_.emplace(poller_, std::initializer_list<int>{SIGINT, SIGTERM, hangup},
                   [this](int signal) { on_signal(signal); });
}

void EventLoop::wait(const std::function<bool()>& done) {
  while (!done()) {
    check();
    poller_.wait_once();
  }
}

void EventLoop::wait(const std::function<bool()>& done, double seconds) {
  poller_.wait_until([&] { return stop_ || done(); }, seconds);
  if (!done()) check();
}

void EventLoop::catch_up() {
  poller_.wait_until([] { return false; }, 0);
}

bool EventLoop::has_signal() {
  catch_up();
  return signal_ != 0;
}

void EventLoop::check() const {
  if (stop_) throw Outcome(*stop_);
}

void EventLoop::wait_briefly(const std::function<bool()>& done, double seconds) {
  poller_.wait_until([&] { return urgent_ || done(); }, seconds);
}

void EventLoop::stop(Outcome outcome) {
  if (!stop_) stop_ = std::move(outcome);
}

void EventLoop::fail(const std::string& reason, const std::string& error) {
  if (failure_.empty()) failure_ = error;
  stop(Outcome::failed(reason, error));
}

void EventLoop::lose_reader() {
  if (signal_ == 0) signal_ = SIGPIPE;
  stop(Outcome::cancelled("signal"));
}

void EventLoop::lose_caller() { on_signal(SIGHUP); }

void EventLoop::on_signal(int signal) {
  if (urgent_) return;
  urgent_ = signal != SIGINT || signal_ == SIGINT;
  signal_ = signal;
  if (urgent_)
    stop_ = Outcome::interrupted(signal);
  else
    stop(Outcome::cancelled("signal"));
}

}  // namespace raider
