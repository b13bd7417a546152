#include "run/budget.h"

#include "unit.h"

using namespace raider;

namespace {

struct BudgetFixture {
  EventLoop event_loop;
  Options limits;
  Usage usage;
  bool lacks_price = false;
  int breaches = 0;
  Budget budget{
      event_loop,
      limits,
      usage,
      {.model_lacks_price = [this] { return lacks_price; }, .on_breach = [this] { ++breaches; }}};
};

}  // namespace

TEST_CASE_METHOD(BudgetFixture, "a budget is crossed just past its tokens, and tells its host") {
  limits.max_tokens = 100;
  usage = {.input_tokens = 60, .output_tokens = 40};
  budget.on_usage();
  CHECK(breaches == 0);
  ++usage.output_tokens;
  budget.on_usage();
  CHECK(breaches == 1);
  CHECK(budget.breach()->text == "101 tokens are past --max-tokens 100");
}

TEST_CASE_METHOD(BudgetFixture, "a budget stops the run that waits past its time") {
  limits.max_seconds = 0.001;
  CHECK_THROWS_AS(budget.during([&] { event_loop.wait([] { return false; }); }), Outcome);
  CHECK(!budget.breach());
}

TEST_CASE_METHOD(BudgetFixture, "a limit on cost needs a price and reported usage") {
  limits.max_cost = 1;
  CHECK_NOTHROW(budget.require_price());
  CHECK_THROWS_AS(budget.after({.has_usage = false}), Outcome);
  lacks_price = true;
  CHECK_THROWS_AS(budget.require_price(), UsageError);
}
