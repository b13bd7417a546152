#include "outline.h"
#include "reader.h"
#include "session_id.h"
#include "unit.h"

using namespace raider;

namespace {

Outline outline_of(std::string_view text) {
  JournalReader reader(Fd::in_memory(text));
  reader.skip_to_end();
  return reader.outline();
}

}  // namespace

TEST_CASE("a reference names one session by its start or its end") {
  const std::vector<std::string> ids{"20261028-091500-3f2a", "20251028-091500-2026"};
  CHECK(match_session_id("3f2a", ids) == ids[0]);
  CHECK(match_session_id("2025", ids) == ids[1]);
  CHECK(match_session_id(ids[0], ids) == ids[0]);
  CHECK(contains(error_of([&] { match_session_id("2026", ids); }), "several"));
  CHECK(contains(error_of([&] { match_session_id("2027", ids); }), "no session '2027'"));
  for (const char* wrong : {"", "202", "3F2A", "-3f2a", "202610280", "20261028-091500-3f2a0"})
    CHECK(contains(error_of([&] { match_session_id(wrong, ids); }), "is no session id"));
  CHECK(is_session_id(new_session_id()));
}

TEST_CASE("damaged lines are skipped by number, and blank ones are no damage") {
  JournalReader reader(Fd::in_memory(
      "{\"type\":\"a\"}\n\n[]\n{\"type\":null}\n{\"type\":\"\xff\"}\n{\"ty\n{\"type\":\"b\"}"));
  CHECK(reader.next().value().type == "a");
  CHECK(reader.next().value().type == "b");
  CHECK(!reader.next());
  CHECK(reader.damaged() == std::vector<std::size_t>{3, 4, 5, 6});
}

TEST_CASE("counting goes on from the highest seq and run") {
  const Outline outline = outline_of(R"({"type":"a","seq":7,"run":"r10"}
    {"type":"a","seq":3,"run":"r9"}
    {"type":"a","seq":9.5,"run":"other"}
    {"type":"a","seq":9223372036854775807,"run":"r9223372036854775807"})");
  CHECK(outline.last_seq() == 7);
  CHECK(outline.last_run() == 10);
  CHECK(outline.runs().size() == 4);
}

TEST_CASE("a run has a status, a prompt and its calls without a result") {
  const Outline outline = outline_of(R"(
    {"run":"r1","type":"message","role":"user","content":"job done","notification":1}
    {"run":"r1","type":"message","role":"user","content":"first"}
    {"run":"r1","type":"message","role":"user","content":"second"}
    {"run":"r1","type":"tool.call","call":"c1","name":"answered"}
    {"run":"r1","type":"tool.result","call":"c1"}
    {"run":"r1","type":"message","role":"assistant","content":""}
    {"run":"r1","type":"tool.call","call":"c1","name":"open"}
    {"run":"r2","type":"tool.result","call":"c1"}
    {"run":"r2","type":"run.finished"})");
  const auto& runs = outline.runs();
  REQUIRE(runs.size() == 2);
  CHECK(runs[0].status == "interrupted");
  CHECK(outline.prompt().value() == "first");
  CHECK(runs[0].is_answered);
  REQUIRE(runs[0].unknown_calls.size() == 1);
  CHECK(runs[0].unknown_calls[0].name == "open");
  CHECK(runs[1].status == "unknown");
  CHECK(!runs[1].is_answered);
}
