#include "encode.h"
#include "output.h"
#include "view.h"

namespace raider {
namespace {

class Stream : public Output {
 public:
  Stream(Console& console, Encoding encoding, bool with_deltas)
      : console_(console), encoding_(encoding), view_(with_deltas) {}

  void take(Json event) override {
    if (const auto shown = view_.of(std::move(event)))
      console_.print(encode(*shown, {encoding_, true}));
  }

 private:
  Console& console_;
  Encoding encoding_;
  StreamView view_;
};

class Document : public Output {
 public:
  Document(Console& console, Encoding encoding) : console_(console), encoding_(encoding) {}

  void take(Json event) override {
    if (event["type"] == "run.finished") last_ = std::move(event);
  }

  Exit finish(bool is_whole) override {
    if (!is_whole) throw Error("no document: the input ended in the middle of a run");
    if (!last_.is_null()) console_.print(encode(document_of(std::move(last_)), {encoding_}));
    return Exit::ok;
  }

 private:
  Console& console_;
  Encoding encoding_;
  Json last_;
};

}  // namespace

std::unique_ptr<Output> machine_output(Console& console, Format format, bool with_deltas) {
  if (format.is_stream) return std::make_unique<Stream>(console, format.encoding, with_deltas);
  return std::make_unique<Document>(console, format.encoding);
}

}  // namespace raider
