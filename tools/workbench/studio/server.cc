#include "tools/workbench/studio/server.h"

#include <httplib.h>

#include <mutex>
#include <nlohmann/json.hpp>
#include <random>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "tools/workbench/studio/assets.h"
#include "tools/workbench/studio/session.h"

namespace wordkin {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

std::string NewKey() {
  std::random_device random;
  std::string key;
  for (int i = 0; i < 4; ++i) absl::StrAppend(&key, absl::Hex(random(), absl::kZeroPad8));
  return key;
}

// Another host is a name that someone has pointed at this machine, and another origin is some other
// page. The key keeps out this machine's other users.
bool IsOurs(const httplib::Request& request, int port, const std::string& key) {
  const std::string host = request.get_header_value("Host");
  const std::string suffix = port == 80 ? "" : absl::StrCat(":", port);
  return (host == kLoopback + suffix || host == "localhost" + suffix) &&
         (!request.has_header("Origin") ||
          request.get_header_value("Origin") == "http://" + host) &&
         (request.method == "GET" || request.get_header_value("Wordkin-Key") == key);
}

void Reply(const absl::StatusOr<Json>& result, httplib::Response& response) {
  if (!result.ok())
    response.status =
        absl::IsAborted(result.status()) ? httplib::Conflict_409 : httplib::BadRequest_400;
  response.set_content(ToLine(result.ok() ? *result : Json{{"error", result.status().message()}}),
                       "application/json");
}

}  // namespace

absl::Status ServeStudio(Project project, int port,
                         absl::FunctionRef<absl::Status(const std::string&)> ready) {
  ABSL_ASSIGN_OR_RETURN(const std::unique_ptr<StudioSession> session,
                        StudioSession::Create(std::move(project)));
  const std::string key = NewKey();
  httplib::Server server;
  server.set_payload_max_length(kMaxRequestBytes);
  server.set_tcp_nodelay(true);
  // By default another process could share the port.
  server.set_socket_options(
      [](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
  // Ace writes its own style sheets.
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; "
        "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; form-action 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    if (IsOurs(request, port, key)) return httplib::Server::HandlerResponse::Unhandled;
    Reply(absl::PermissionDeniedError("open the address that `wordkin studio` printed"), response);
    response.status = httplib::Forbidden_403;
    // The body is left unread, and must not be taken for a further request.
    response.set_header("Connection", "close");
    return httplib::Server::HandlerResponse::Handled;
  });
  server.set_keep_alive_max_count(1);
  for (const Asset& asset : StudioAssets()) {
    server.Get(
        std::string(asset.path), [&asset](const httplib::Request&, httplib::Response& response) {
          response.set_content(reinterpret_cast<const char*>(asset.bytes.data()),
                               asset.bytes.size(), absl::StrCat(asset.type, "; charset=utf-8"));
        });
  }
  std::mutex mutex;
  server.Post("/api/:call", [&](const httplib::Request& request, httplib::Response& response) {
    const std::scoped_lock lock(mutex);
    Reply(session->Call(request.path_params.at("call"), request.body), response);
  });
  const int wanted = port;
  if (wanted == 0) port = server.bind_to_any_port(kLoopback);
  if (wanted == 0 ? port < 0 : !server.bind_to_port(kLoopback, port)) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on port ", wanted, "; name another, or leave out --port"));
  }
  ABSL_RETURN_IF_ERROR(ready(absl::StrCat("http://", kLoopback, ":", port, "/#", key)));
  server.listen_after_bind();
  return absl::InternalError("the server has stopped");
}

}  // namespace wordkin
