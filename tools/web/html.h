#pragma once

#include <gumbo.h>

#include <functional>
#include <memory_resource>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// An element or a piece of text. Nothing here recurses, so any depth is safe.
class HtmlNode {
 public:
  explicit HtmlNode(const GumboNode* node) : node_(node) {}
  bool operator==(const HtmlNode&) const = default;

  [[nodiscard]] bool is_element() const { return node_->type == GUMBO_NODE_ELEMENT; }
  /// GUMBO_TAG_LAST for what is no element.
  [[nodiscard]] GumboTag tag() const {
    return is_element() ? node_->v.element.tag : GUMBO_TAG_LAST;
  }
  /// Empty for what is no text.
  [[nodiscard]] std::string_view own_text() const;
  [[nodiscard]] bool has(const char* attribute) const;
  [[nodiscard]] std::string_view operator[](const char* attribute) const;
  [[nodiscard]] bool has_class(std::string_view name) const;
  /// Whether a reader of the page would not see it.
  [[nodiscard]] bool is_hidden() const;
  [[nodiscard]] auto children() const { return child_nodes() | std::views::transform(of); }

  /// Visits this node and those below it in the page's order. False skips a node's children.
  void walk(const std::function<bool(HtmlNode)>& visit) const;
  /// The first that fits, of this node and those below it.
  [[nodiscard]] std::optional<HtmlNode> find(const std::function<bool(HtmlNode)>& fits) const;
  [[nodiscard]] std::optional<HtmlNode> find(GumboTag tag) const;
  /// All visible text below, with its white space.
  [[nodiscard]] std::string text() const;

 private:
  static HtmlNode of(void* node) { return HtmlNode(static_cast<const GumboNode*>(node)); }
  [[nodiscard]] std::span<void* const> child_nodes() const;

  const GumboNode* node_;
};

/// A parsed page, which its nodes must not outlive.
class HtmlDocument {
 public:
  /// Throws an Error for a page that is built to make the parser take seconds or gigabytes.
  explicit HtmlDocument(std::string_view utf8);

  [[nodiscard]] HtmlNode root() const { return HtmlNode(output_->root); }

 private:
  void* allocate(std::size_t size);

  std::pmr::monotonic_buffer_resource memory_;
  std::size_t allocated_ = 0;
  std::size_t allocations_ = 0;
  double deadline_;
  const GumboOutput* output_;
};

}  // namespace raider
