#include "common/jsonrpc/peer.h"

#include "common/os/error.h"
#include "unit.h"

using namespace raider;

namespace {

struct Recorded {
  explicit Recorded(RpcPeer::Handlers handlers = {})
      : peer([this](const Json& message) { sent.push_back(message); }, std::move(handlers)) {}
  void hears(std::string_view line) { peer.receive(Json::parse(line)); }

  std::vector<Json> sent;
  RpcPeer peer;
};

}  // namespace

TEST_CASE("replies find their requests in any order, once") {
  Recorded end;
  std::string heard;
  const auto note = [&](const RpcReply& reply) {
    heard += (reply.error ? reply.error->message : reply.result.dump()) + ";";
  };
  end.peer.request("a", {}, note);
  end.peer.request("b", Json::object(), note);
  end.peer.request("c", {}, note);
  CHECK(end.sent[1].dump() == R"({"id":2,"jsonrpc":"2.0","method":"b","params":{}})");
  end.hears(R"([{"id":2,"result":null},{"id":2,"result":5},{"id":9,"result":5}])");
  end.hears(R"({"id":"1","error":{"code":1,"message":"no"}})");
  end.peer.give_up_all({0, "gone"});
  CHECK(heard == "null;no;gone;");
  CHECK(end.sent.size() == 3);
}

TEST_CASE("what a handler throws is the answer, and a notification gets none") {
  Recorded end({.on_request = [](const RpcRequest& request) {
    if (request.method == "broken") throw Error("it broke");
    throw RpcError::unknown_method(request.method);
  }});
  end.hears(R"({"id":0,"method":"broken"})");
  end.hears(R"({"method":"broken"})");
  end.hears(R"({"id":"x","method":"other"})");
  REQUIRE(end.sent.size() == 2);
  CHECK(end.sent[0].dump() ==
        R"({"error":{"code":-32603,"message":"it broke"},"id":0,"jsonrpc":"2.0"})");
  CHECK(end.sent[1]["error"]["code"].integer() == -32601);
}

TEST_CASE("what is no JSON-RPC is refused, with its id if it has one") {
  Recorded end;
  for (const char* line : {"[]", "5", R"({"id":{},"method":"a"})", R"({"id":7,"method":1})"})
    end.hears(line);
  REQUIRE(end.sent.size() == 4);
  for (const Json& answer : end.sent) CHECK(answer["error"]["code"].integer() == -32600);
  CHECK(end.sent[2]["id"].is_null());
  CHECK(end.sent[3]["id"].integer() == 7);
}
