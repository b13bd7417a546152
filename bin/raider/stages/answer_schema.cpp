#include "stages/answer_schema.h"

#include "common/os/error.h"
#include "common/raider/install.h"
#include "stages/given_file.h"

namespace raider {
namespace {

constexpr double patience_seconds = 10;

/// Models fence their JSON however they are asked, and a request is too dear to spend on that.
std::string_view without_fence(std::string_view answer) {
  answer = trim(answer);
  const std::size_t start = answer.find('\n');
  if (!answer.starts_with("```") || !answer.ends_with("```") || start == std::string_view::npos)
    return answer;
  return trim(answer.substr(start, answer.size() - 3 - start));
}

Outcome misfit(std::string_view problems) {
  return Outcome::failed("schema",
                         fmt::format("the answer does not fit the schema:\n{}", problems));
}

}  // namespace

AnswerSchema::AnswerSchema(const std::string& path, Output& output) {
  if (path.empty()) return;
  try {
    text_ = without_bom(read_given_file(path, MiB));
    const Captured check = validate(std::nullopt);
    if (check.status.code == static_cast<int>(Exit::usage))
      throw Error("{}", trim(replace_all(check.err, "raider-validate: ", "")));
    if (!check.ok()) throw Error("raider-validate {}", check.problem());
    for (const std::string& warning : split(check.out, '\n'))
      output.notice(fmt::format("{}: {}", path, warning));
  } catch (const Error& error) {
    throw UsageError("cannot use the schema '{}': {}", path, error.what());
  }
}

std::string AnswerSchema::instructions() const {
  if (text_.empty()) return "";
  return "\n\n# Form of the answer\nA program reads your final message. Use tools as needed, then "
         "reply with one JSON value and nothing else: no prose, no code fence. It must fit this "
         "JSON Schema:\n" +
         std::string(trim(text_));
}

Outcome AnswerSchema::judge(const std::string& answer) const {
  if (text_.empty()) return Outcome::completed(answer);
  Outcome outcome = Outcome::completed(std::string(without_fence(answer)));
  try {
    outcome.output = Json::parse(outcome.text);
  } catch (const Error& error) {
    return misfit(fmt::format("it is not one JSON value: {}", error.what()));
  }
  const Captured verdict = validate(outcome.text);
  if (verdict.ok()) return outcome;
  if (verdict.out.empty()) throw Outcome::failed("schema", "raider-validate " + verdict.problem());
  return misfit(trim(verdict.out));
}

std::string AnswerSchema::correction(const Outcome& failure) {
  return failure.text + "\nAnswer again, with the whole corrected JSON and nothing else.";
}

Captured AnswerSchema::validate(const std::optional<std::string>& json) const {
  const Fd schema = Fd::in_memory(text_);
  Command command{.argv = {find_program("raider-validate"), "/dev/fd/3"},
                  .descriptors = {{3, schema.get()}}};
  if (!json) command.argv.emplace_back("--check");
  return capture(command, json.value_or(""), {.seconds = patience_seconds});
}

}  // namespace raider
