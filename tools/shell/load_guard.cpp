#include "load_guard.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "common/os/descendants.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "heavy.h"

namespace raider {
namespace {

/// Empty if the kernel has no such file, or the process has gone.
std::string read_proc(const std::string& name) {
  try {
    return read_file("/proc/" + name);
  } catch (const Error&) {
    return "";
  }
}

double number_after(std::string_view text, std::string_view label) {
  const std::size_t place = text.find(label);
  if (place == std::string_view::npos) return 0;
  text = trim(text.substr(place + label.size()));
  return parse_number(text.substr(0, text.find_first_of(" \n"))).value_or(0);
}

struct Process {
  std::string id;
  bool is_raider = false;
};

using Children = std::multimap<std::string, Process>;

Children children_by_parent() {
  Children children;
  for (const std::string& id : list_directory("/proc")) {
    const auto stat = parse_integer(id) ? stat_of_process(std::stoi(id)) : std::nullopt;
    if (!stat) continue;
    // Inside the sandbox raider is out of sight, and each command hangs from a bwrap.
    const bool is_raider = stat->name == "raider" || (stat->name == "bwrap" && stat->parent == 0);
    children.insert({std::to_string(stat->parent), {id, is_raider}});
  }
  return children;
}

std::vector<std::string> words_of(const std::string& id) {
  const std::vector<std::string> words = split(read_proc(id + "/cmdline"), '\0');
  return words.size() == 1 ? split(words[0], ' ') : words;  // npm makes one title of them
}

/// The sum of some fields of /proc/ID/stat that count clock ticks, numbered as in proc(5).
double seconds_in(const std::string& id, std::initializer_list<std::size_t> numbers) {
  const std::string stat = read_proc(id + "/stat");
  const std::vector<std::string> fields = split(stat.substr(stat.rfind(')') + 1), ' ');
  double ticks = 0;
  for (const std::size_t number : numbers)
    if (number - 3 < fields.size()) ticks += parse_number(fields[number - 3]).value_or(0);
  return ticks / static_cast<double>(::sysconf(_SC_CLK_TCK));
}

/// A watcher or a server never ends, so waiting for its slot would be in vain. It is known by its
/// option, or by having run for a while and doing nothing now.
bool is_waiting_for_ever(const std::string& id, const Children& children) {
  constexpr double least_age_seconds = 20;
  constexpr useconds_t sample_microseconds = 200'000;
  std::vector<std::string> tree{id};
  for (std::size_t i = 0; i < tree.size(); ++i) {
    for (const std::string& word : words_of(tree[i]))
      if (word.starts_with("--watch") && !word.ends_with("=false")) return true;
    for (auto [child, end] = children.equal_range(tree[i]); child != end; ++child)
      tree.push_back(child->second.id);
  }
  if (number_after(read_proc("uptime"), "") - seconds_in(id, {22}) < least_age_seconds)
    return false;
  const auto processor_seconds = [&] {
    double sum = 0;
    for (const std::string& member : tree) sum += seconds_in(member, {14, 15, 16, 17});
    return sum;
  };
  const double before = processor_seconds();
  ::usleep(sample_microseconds);
  return std::abs(processor_seconds() - before) < 0.015;
}

/// The topmost heavy processes below any raider.
std::vector<std::string> slot_holders() {
  const Children children = children_by_parent();
  std::vector<std::string> holders;
  std::vector<std::pair<std::string, bool>> open{{"0", false}};
  while (!open.empty()) {
    const auto [parent, is_below_raider] = open.back();
    open.pop_back();
    for (auto [child, end] = children.equal_range(parent); child != end; ++child) {
      const Process& process = child->second;
      const auto heavy = is_below_raider ? heavy_program(words_of(process.id)) : std::nullopt;
      if (!heavy || !heavy->holds_slot)
        open.emplace_back(process.id, is_below_raider || process.is_raider);
      else if (!is_waiting_for_ever(process.id, children))
        holders.push_back(fmt::format("{} (pid {})", heavy->label, process.id));
    }
  }
  return holders;
}

std::optional<std::string> slot_shortage() {
  cpu_set_t usable{};
  ::sched_getaffinity(0, sizeof usable, &usable);
  const int slots =
      env_number("LOADGUARD_HEAVY_SLOTS", std::max(1, CPU_COUNT(&usable) / 2), 1, 4096);
  std::vector<std::string> holders = slot_holders();
  if (std::ssize(holders) < slots) return std::nullopt;
  const std::size_t count = holders.size();
  holders.resize(std::min<std::size_t>(count, 3));
  return fmt::format("{} of {} heavy slots are held, by {} (LOADGUARD_HEAVY_SLOTS)", count, slots,
                     join(holders, ", "));
}

}  // namespace

std::optional<std::string> memory_pressure(std::string_view stalls, std::string_view memory) {
  const double stalled = number_after(stalls, "full avg10=");
  if (const int limit = env_number("LOADGUARD_PSI_FULL", 10, 1, 100); stalled >= limit)
    return fmt::format("the host waits for memory {:g}% of the time (LOADGUARD_PSI_FULL is {})",
                       stalled, limit);
  const double swap = number_after(memory, "SwapTotal:");
  const double used = swap > 0 ? 100 * (swap - number_after(memory, "SwapFree:")) / swap : 0;
  if (const int limit = env_number("LOADGUARD_SWAP_USED", 90, 1, 100); used >= limit)
    return fmt::format("{:.0f}% of the swap is in use (LOADGUARD_SWAP_USED is {})", used, limit);
  return std::nullopt;
}

void guard_load(std::string_view command) {
  if (!env_flag("LOADGUARD_THROTTLE", true)) return;
  const std::optional<Heavy> heavy = heavy_command(command);
  if (!heavy) return;
  auto problem = memory_pressure(read_proc("pressure/memory"), read_proc("meminfo"));
  if (!problem) problem = slot_shortage();
  if (problem)
    throw Error(
        "the load guard refused '{}': {}\n"
        "hint: nothing was run; do lighter work or wait, then try again",
        heavy->label, *problem);
}

}  // namespace raider
