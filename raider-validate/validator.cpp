#include "validator.h"

#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>
#include <set>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "common/os/error.h"
#include "common/regex/regex.h"
#include "common/text/text.h"
#include "formats.h"

namespace raider {
namespace {

using valijson::adapters::Adapter;
using valijson::constraints::Constraint;

constexpr std::size_t max_problems = 10;

/// A keyword that we check ourselves.
class Check : public valijson::constraints::PolyConstraint {
 public:
  Check(std::string complaint, std::function<bool(const Adapter&)> holds)
      : complaint_(std::move(complaint)), holds_(std::move(holds)) {}

  bool validate(const Adapter& target, const std::vector<std::string>& context,
                valijson::ValidationResults* results) const override {
    if (holds_(target)) return true;
    if (results != nullptr) results->pushError(context, complaint_);
    return false;
  }

 private:
  Constraint* cloneInto(void* place) const override { return new (place) Check(*this); }
  [[nodiscard]] std::size_t sizeOf() const override { return sizeof(Check); }

  std::string complaint_;
  std::function<bool(const Adapter&)> holds_;
};

Check text_check(std::string complaint, std::string_view pattern) {
  return {std::move(complaint), [regex = Regex(pattern)](const Adapter& target) {
            return !target.isString() || regex.occurs_in(target.asString());
          }};
}

Check pattern_check(const Adapter& pattern) {
  return text_check("must match " + pattern.asString(), in_re2_syntax(pattern.asString()));
}

Check format_check(const Adapter& name) {
  return text_check("must have the format " + name.asString(), pattern_of_format(name.asString()));
}

/// 0.07 is a multiple of 0.01 to everyone but a double.
Check multiple_check(const Adapter& divisor) {
  const double step = divisor.asDouble();
  const std::int64_t whole = divisor.isInteger() ? divisor.asInteger() : 0;
  return {fmt::format("must be a multiple of {}", step), [step, whole](const Adapter& target) {
            if (!target.isNumber()) return true;
            if (whole > 0 && target.isInteger()) return target.asInteger() % whole == 0;
            const double times = target.asDouble() / step;
            return std::abs(times - std::round(times)) <= std::abs(times) * 1e-15;
          }};
}

/// The adapter does not give its value away.
nlohmann::json copy_of(const Adapter& value) {
  if (value.isString()) return value.asString();
  if (value.isBool()) return value.asBool();
  if (value.isInteger()) return value.asInteger();
  if (value.isNumber()) return value.asDouble();
  nlohmann::json copy;
  if (value.isArray()) {
    copy = nlohmann::json::array();
    value.applyToArray([&](const Adapter& item) {
      copy.push_back(copy_of(item));
      return true;
    });
  } else if (value.isObject()) {
    copy = nlohmann::json::object();
    value.applyToObject([&](const std::string& name, const Adapter& member) {
      return copy.emplace(name, copy_of(member)).second;
    });
  }
  return copy;
}

/// valijson compares every pair.
Check unique_check(const Adapter& is_wanted) {
  return {"must not hold a value twice", [is_on = is_wanted.asBool()](const Adapter& target) {
            if (!is_on || !target.isArray()) return true;
            std::set<std::string> seen;
            return target.applyToArray([&](const Adapter& item) {
              return seen.insert(Json::from_native(copy_of(item)).dump()).second;
            });
          }};
}

struct Builder : valijson::ConstraintBuilder {
  explicit Builder(Check (*build)(const Adapter&)) : build(build) {}
  [[nodiscard]] Constraint* make(const Adapter& value) const override {
    return new Check(build(value));
  }

  Check (*build)(const Adapter&);
};

}  // namespace

std::vector<std::string> misfits(const Json& schema, const Json& value) {
  using valijson::adapters::NlohmannJsonAdapter;
  valijson::SchemaParser parser;  // it owns the builders
  parser.addConstraintBuilder("raider:pattern", new Builder(pattern_check));
  parser.addConstraintBuilder("raider:format", new Builder(format_check));
  parser.addConstraintBuilder("raider:multipleOf", new Builder(multiple_check));
  parser.addConstraintBuilder("raider:uniqueItems", new Builder(unique_check));
  valijson::Schema parsed;
  parser.populateSchema(NlohmannJsonAdapter(schema.native()), parsed);

  valijson::ValidationResults results;
  if (valijson::Validator().validate(parsed, NlohmannJsonAdapter(value.native()), &results))
    return {};
  std::vector<std::string> problems;
  for (const valijson::ValidationResults::Error& error : results) {
    // These only repeat, level by level, that something further in has failed.
    if (error.description.starts_with("Failed to validate") || problems.size() == max_problems)
      continue;
    const std::string place = replace_all(join(error.context, ""), "<root>", "$");
    problems.push_back(one_line(place + ": " + error.description, 300));
  }
  if (problems.empty()) problems.emplace_back("$: a part of the schema allows no value here");
  return problems;
}

}  // namespace raider
