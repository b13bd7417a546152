#include "html.h"

#include <ctime>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr double max_parse_seconds = 2;
constexpr std::size_t max_parse_memory = 256 * MiB;

/// Not the wall's, so that a busy machine refuses no page.
double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace

std::string_view HtmlNode::own_text() const {
  const GumboNodeType type = node_->type;
  const bool is_text =
      type == GUMBO_NODE_TEXT || type == GUMBO_NODE_WHITESPACE || type == GUMBO_NODE_CDATA;
  return is_text ? node_->v.text.text : "";
}

bool HtmlNode::has(const char* attribute) const {
  return is_element() && gumbo_get_attribute(&node_->v.element.attributes, attribute) != nullptr;
}

std::string_view HtmlNode::operator[](const char* attribute) const {
  return has(attribute) ? gumbo_get_attribute(&node_->v.element.attributes, attribute)->value : "";
}

bool HtmlNode::has_class(std::string_view name) const {
  return is_among(name, split((*this)["class"], ' '));
}

bool HtmlNode::is_hidden() const {
  switch (tag()) {
    case GUMBO_TAG_HEAD:
    case GUMBO_TAG_SCRIPT:
    case GUMBO_TAG_STYLE:
    case GUMBO_TAG_NOSCRIPT:
    case GUMBO_TAG_NOFRAMES:
    case GUMBO_TAG_IFRAME:
    case GUMBO_TAG_SVG:
    case GUMBO_TAG_SELECT: return true;
    default: return (*this)["aria-hidden"] == "true";
  }
}

std::span<void* const> HtmlNode::child_nodes() const {
  if (!is_element()) return {};
  return {node_->v.element.children.data, node_->v.element.children.length};
}

void HtmlNode::walk(const std::function<bool(HtmlNode)>& visit) const {
  std::vector<std::span<void* const>> left;
  if (visit(*this) && !child_nodes().empty()) left.push_back(child_nodes());
  while (!left.empty()) {
    const HtmlNode node = of(left.back().front());
    left.back() = left.back().subspan(1);
    if (left.back().empty()) left.pop_back();
    if (visit(node) && !node.child_nodes().empty()) left.push_back(node.child_nodes());
  }
}

std::optional<HtmlNode> HtmlNode::find(const std::function<bool(HtmlNode)>& fits) const {
  std::optional<HtmlNode> found;
  walk([&](HtmlNode node) {
    if (!found && fits(node)) found = node;
    return !found;
  });
  return found;
}

std::optional<HtmlNode> HtmlNode::find(GumboTag tag) const {
  return find([tag](HtmlNode node) { return node.tag() == tag; });
}

std::string HtmlNode::text() const {
  std::string text;
  walk([&](HtmlNode node) {
    // Highlighters make each line of code a <div>.
    const bool starts_line = node.tag() == GUMBO_TAG_DIV && !text.empty() && text.back() != '\n';
    text += starts_line || node.tag() == GUMBO_TAG_BR ? "\n" : node.own_text();
    return !node.is_hidden();
  });
  return text;
}

HtmlDocument::HtmlDocument(std::string_view utf8) : deadline_(cpu_seconds() + max_parse_seconds) {
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  options.userdata = this;
  options.allocator = [](void* self, std::size_t size) {
    return static_cast<HtmlDocument*>(self)->allocate(size);
  };
  options.deallocator = [](void*, void*) {};
  output_ = gumbo_parse_with_options(&options, utf8.data(), utf8.size());
}

// HTML's rules are quadratic in the nesting, and this is the only place where Gumbo calls back.
// It owns nothing but this memory, so unwinding through it loses nothing.
void* HtmlDocument::allocate(std::size_t size) {
  allocated_ += size;
  if (allocated_ > max_parse_memory || (++allocations_ % 4096 == 0 && cpu_seconds() > deadline_))
    throw Error("the page is too deeply nested to parse");
  return memory_.allocate(size, alignof(void*));
}

}  // namespace raider

// Debian builds Gumbo with its assertions, and some misnested pages trip them. The linker sends
// those here, so that such a page is an error rather than a crash.
extern "C" [[noreturn]] void __wrap___assert_fail(const char*, const char*, unsigned, const char*) {
  throw raider::Error("the page is too broken to parse");
}
