#include "common/http/exchange.h"

#include <algorithm>
#include <cmath>

#include "common/os/clock.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/raider/program.h"

namespace raider {
namespace {

/// libcurl sends one buffer per turn of the event loop.
constexpr long upload_buffer_size = 256 * KiB;
constexpr std::size_t max_headers = 1000;

HttpFault fault_of(CURLcode code) {
  switch (code) {
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_URL_MALFORMAT: return HttpFault::bad_url;
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT: return HttpFault::unreachable;
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE: return HttpFault::tls;
    case CURLE_OPERATION_TIMEDOUT: return HttpFault::timed_out;
    default: return HttpFault::broken;
  }
}

}  // namespace

HttpTransfer::Exchange::Exchange(HttpRequest request)
    : request_(std::move(request)), last_progress_(steady_seconds()) {
  if (!handle_) throw Error("cannot start libcurl");
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_QUICK_EXIT, 1L);  // an abort must not wait for a slow name lookup
  set(CURLOPT_ERRORBUFFER, error_text_.data());
  set(CURLOPT_TIMEOUT_MS, std::lround(request_.total_seconds * 1000));
  set(CURLOPT_CONNECTTIMEOUT_MS, std::lround(request_.connect_seconds * 1000));
  set(CURLOPT_HEADERDATA, this);
  set(
      CURLOPT_HEADERFUNCTION, +[](char* bytes, std::size_t, std::size_t size, Exchange* self) {
        return self->take_header({bytes, size}) ? size : 0;
      });
  set(CURLOPT_WRITEDATA, this);
  set(
      CURLOPT_WRITEFUNCTION, +[](char* bytes, std::size_t, std::size_t size, Exchange* self) {
        return self->take_body({bytes, size}) ? size : 0;
      });
  set_route();
  if (!request_.url.starts_with("http:") || request_.max_redirects > 0) set_authorities();
  set_headers();
  set_body();
  if (request_.aws) set_signature();
}

void HttpTransfer::Exchange::set_route() {
  set(CURLOPT_URL, request_.url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_FOLLOWLOCATION, request_.max_redirects > 0 ? 1L : 0L);
  set(CURLOPT_MAXREDIRS, long{request_.max_redirects});
  set(CURLOPT_TCP_KEEPALIVE, 1L);
  set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
  if (!request_.proxy.empty()) set(CURLOPT_PROXY, request_.proxy.c_str());
  const std::string& address = request_.pinned_address;
  if (address.empty()) return;
  const std::string host = contains(address, ":") ? "[" + address + "]" : address;
  route_.reset(curl_slist_append(nullptr, ("::" + host + ":").c_str()));
  set(CURLOPT_CONNECT_TO, route_.get());
  set(CURLOPT_PROXY, "");
}

void HttpTransfer::Exchange::set_authorities() {
  // A bundle is parsed whole, which takes 20 ms; a hashed directory gives just the one needed.
  const char* built_in = nullptr;
  curl_easy_getinfo(handle(), CURLINFO_CAPATH, &built_in);
  const auto directory = get_env("SSL_CERT_DIR");
  const auto file = get_env("SSL_CERT_FILE");
  if (directory) set(CURLOPT_CAPATH, directory->c_str());
  const char* bundle = nullptr;
  if (!directory && built_in == nullptr) curl_easy_getinfo(handle(), CURLINFO_CAINFO, &bundle);
  if (file) bundle = file->c_str();

  // Each of the other programs' variables adds its authorities. A stale one does no harm.
  std::string all;
  for (const char* name : {"CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"})
    if (const auto path = get_env(name); path && is_regular_file(*path))
      all += read_file(*path) + "\n";
  if (all.empty()) return set(CURLOPT_CAINFO, bundle);
  if (bundle != nullptr) all += read_file(bundle);
  curl_blob blob{.data = all.data(), .len = all.size(), .flags = CURL_BLOB_COPY};
  set(CURLOPT_CAINFO_BLOB, &blob);
}

void HttpTransfer::Exchange::set_signature() {
  const AwsSigner& aws = *request_.aws;
  set(CURLOPT_AWS_SIGV4, fmt::format("aws:amz:{}:{}", aws.region, aws.service).c_str());
  set(CURLOPT_USERNAME, aws.key_id.c_str());
  set(CURLOPT_PASSWORD, aws.secret.c_str());
  // libcurl signs only a body that it has in one piece.
  for (const std::string_view piece : request_.body) signed_body_ += piece;
  if (!signed_body_.empty()) set(CURLOPT_POSTFIELDS, signed_body_.c_str());
}

void HttpTransfer::Exchange::set_headers() {
  const auto add = [this](const char* line) {
    headers_.reset(curl_slist_append(headers_.release(), line));
  };
  // Otherwise a large body waits for the server's leave. libcurl 7 would sign the line, unsent.
  if (!request_.aws) add("Expect:");
  for (const auto& [name, value] : request_.headers) {
    const std::string line = value.empty() ? name + ";" : name + ": " + value;
    if (line.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos)
      throw Error("the header '{}' holds a line break or NUL", one_line(name, 80));
    add(line.c_str());
  }
  set(CURLOPT_HTTPHEADER, headers_.get());
  set(CURLOPT_USERAGENT, fmt::format("raider/{}", version()).c_str());
  if (request_.accepts_compression) set(CURLOPT_ACCEPT_ENCODING, "");
}

void HttpTransfer::Exchange::set_body() {
  const std::string& method = request_.method;
  if (method == "HEAD") set(CURLOPT_NOBODY, 1L);
  if (!is_among(method, {"GET", "HEAD", "POST"})) set(CURLOPT_CUSTOMREQUEST, method.c_str());
  if (request_.body.empty() && method != "POST") return;
  curl_off_t size = 0;
  for (const std::string_view piece : request_.body) size += std::ssize(piece);
  set(CURLOPT_POST, 1L);
  set(CURLOPT_POSTFIELDSIZE_LARGE, size);
  set(CURLOPT_UPLOAD_BUFFERSIZE, upload_buffer_size);
  set(CURLOPT_READDATA, this);
  set(
      CURLOPT_READFUNCTION, +[](char* buffer, std::size_t, std::size_t room, Exchange* self) {
        return self->give_body(buffer, room);
      });
  // libcurl starts over when the server has closed a kept connection.
  set(CURLOPT_SEEKDATA, this);
  set(
      CURLOPT_SEEKFUNCTION, +[](Exchange* self, curl_off_t offset, int) {
        self->next_piece_ = self->piece_offset_ = 0;
        return offset == 0 ? CURL_SEEKFUNC_OK : CURL_SEEKFUNC_FAIL;
      });
}

std::size_t HttpTransfer::Exchange::give_body(char* buffer, std::size_t room) {
  note_progress();
  std::size_t given = 0;
  while (given < room && next_piece_ < request_.body.size()) {
    const std::string_view piece = request_.body[next_piece_];
    const std::size_t count = piece.copy(buffer + given, room - given, piece_offset_);
    given += count;
    piece_offset_ += count;
    if (piece_offset_ < piece.size()) break;
    ++next_piece_;
    piece_offset_ = 0;
  }
  return given;
}

bool HttpTransfer::Exchange::take_header(std::string_view line) {
  note_progress();
  if (line.starts_with("HTTP/")) {
    long status = 0;
    curl_easy_getinfo(handle(), CURLINFO_RESPONSE_CODE, &status);
    response_ = {.status = static_cast<int>(status)};
  } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
    response_.headers[lower_case(line.substr(0, colon))] = trim(line.substr(colon + 1));
  }
  if (response_.headers.size() > max_headers)
    fail(HttpFault::too_large, fmt::format("the reply has more than {} headers", max_headers));
  return !finished_;
}

bool HttpTransfer::Exchange::take_body(std::string_view bytes) {
  note_progress();
  const std::string_view allowed = bytes.substr(0, request_.max_bytes - received_);
  response_.body += allowed;
  received_ += allowed.size();
  if (allowed.size() < bytes.size())
    fail(HttpFault::too_large, "the reply is larger than " + size_text(request_.max_bytes));
  return !finished_;
}

void HttpTransfer::Exchange::note_progress() { last_progress_ = steady_seconds(); }

double HttpTransfer::Exchange::silent_seconds() const { return steady_seconds() - last_progress_; }

void HttpTransfer::Exchange::finish(CURLcode code) {
  const char* redirect = nullptr;
  curl_easy_getinfo(handle(), CURLINFO_REDIRECT_URL, &redirect);
  if (redirect != nullptr) response_.redirect = redirect;
  long sent = 0;
  curl_easy_getinfo(handle(), CURLINFO_REQUEST_SIZE, &sent);
  if (code == CURLE_OPERATION_TIMEDOUT && request_.connect_seconds > 0 && sent == 0)
    code = CURLE_COULDNT_CONNECT;
  if (code != CURLE_OK)
    fail(fault_of(code), error_text_[0] != '\0' ? error_text_.c_str() : curl_easy_strerror(code));
  finished_ = true;
}

void HttpTransfer::Exchange::fail(HttpFault fault, std::string error) {
  if (std::exchange(finished_, true)) return;
  response_.fault = fault;
  response_.error = std::move(error);
}

}  // namespace raider
