#include "runs/mission.h"

#include "names.h"

namespace raider {

Chat Chat::from_json(const Json& fields) {
  const Json id = fields["chat_id"];
  return {fields["bot"].text(), id.is_integer() ? id.dump() : id.text(),
          fields["message_thread_id"].integer()};
}

Json Chat::to_json() const {
  Json fields = Json::object({{"bot", bot}, {"chat_id", Json::try_parse(id)}});
  return thread == 0 ? fields : fields.set("message_thread_id", thread);
}

std::string Chat::binding() const {
  return "telegram:" + bot + ':' + id + (thread == 0 ? "" : ':' + std::to_string(thread));
}

bool Mission::is_singleton() const { return !is_name(slot); }

Json Mission::summary() const {
  Json fields = Json::object({{"id", id}, {"slot", slot}, {"base_name", base_name_of(slot)}});
  return fields.set_if_any("binding", binding);
}

}  // namespace raider
