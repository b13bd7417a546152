#include "common/raider/notification.h"

#include <fmt/core.h>

#include "common/text/text.h"

namespace raider {

std::string task_notification(const std::vector<std::pair<std::string_view, std::string>>& fields) {
  std::string text = "<task-notification>\n";
  for (const auto& [name, value] : fields)
    if (!value.empty())
      text += fmt::format(
          "<{0}>{1}</{0}>\n", name,
          replace_all(replace_all(replace_all(value, "&", "&amp;"), "<", "&lt;"), ">", "&gt;"));
  return text + "</task-notification>";
}

}  // namespace raider
