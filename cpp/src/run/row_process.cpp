#include "run/row_process.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <tuple>
#include <utility>

#include "core/text.hpp"
#include "core/watch.hpp"

namespace feelbench {
namespace {

/// A row travels as this, and then its metrics, its trace and its error.
struct RowHead {
  std::int64_t steps = 0;
  std::int64_t status = 0;
  std::uint64_t state_hash = 0;
  double wall_s = 0;
  std::size_t metrics = 0;
  std::size_t traced = 0;
  std::size_t error_bytes = 0;
};

using RowRange = std::array<std::int64_t, 2>;

template <class Item>
std::string_view raw_bytes(const Item* items, std::size_t count) {
  return {reinterpret_cast<const char*>(items), count * sizeof(Item)};
}

/// If the other side has gone, the next read tells.
void send_all(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) {
      return;
    }
    bytes.remove_prefix(std::max<ssize_t>(0, sent));
  }
}

std::string packed_row(const std::function<Row(std::int64_t)>& play, std::int64_t index) {
  Row row;
  std::string error;
  try {
    row = play(index);
  } catch (const std::exception& thrown) {
    error = message_of(thrown) + "\n";  // So that it is never empty.
  }
  const auto& [metrics, steps, status, state_hash, trace, of_a_game] = row.result;
  const RowHead head{steps,          static_cast<std::int64_t>(status),
                     state_hash,     row.wall_s,
                     metrics.size(), trace.size(),
                     error.size()};
  std::string bytes(raw_bytes(&head, 1));
  bytes += raw_bytes(metrics.data(), metrics.size());
  bytes += raw_bytes(trace.data(), trace.size());
  return bytes + error;
}

/// It never returns, since all that lies below it on the stack is the parent's to finish.
[[noreturn]] void serve_rows(int socket, pid_t parent, const Interpreter& interpreter,
                             const std::function<Row(std::int64_t)>& play) {
  std::signal(SIGINT, SIG_IGN);  // The parent answers Ctrl-C.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  try {
    const Watch unwatched([] {});
    RowRange range{};
    while (::getppid() == parent) {
      const ssize_t got = ::recv(socket, range.data(), sizeof range, MSG_WAITALL);
      if (got != sizeof range && (got >= 0 || errno != EINTR)) {
        break;
      }
      for (std::int64_t index = range[0]; got > 0 && index < range[1]; ++index) {
        const std::string bytes = packed_row(play, index);
        interpreter.flush();
        send_all(socket, bytes);
      }
    }
  } catch (...) {
    ::_exit(1);
  }
  ::_exit(0);
}

}  // namespace

RowProcess::RowProcess(const Interpreter& interpreter,
                       const std::function<Row(std::int64_t)>& play) {
  std::array<int, 2> ends = {-1, -1};
  const pid_t parent = ::getpid();
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0) {
    process_ = interpreter.fork();
    if (process_ == 0) {
      ::close(ends[0]);
      serve_rows(ends[1], parent, interpreter, play);
    }
    ::close(ends[1]);
  }
  socket_ = ends[0];
  if (process_ < 0) {
    ::close(socket_);
    throw std::runtime_error(
        "the system's limits on memory, files or processes allow no more processes; ask for fewer "
        "threads");
  }
}

RowProcess::~RowProcess() {
  if (process_ > 0) {
    std::ignore = cause_of_death();
  }
  ::close(socket_);
}

void RowProcess::ask_for(std::int64_t first, std::int64_t end) {
  for (std::int64_t index = first; index < end; ++index) {
    asked_.push_back(index);
  }
  const RowRange range = {first, end};
  send_all(socket_, raw_bytes(&range, 1));
}

std::optional<PlayedRow> RowProcess::receive() {
  constexpr std::size_t kBytesAtOnce = 1U << 14U;
  std::array<char, kBytesAtOnce> bytes{};
  while (!asked_.empty()) {
    if (std::optional<PlayedRow> row = take_whole_row()) {
      return row;
    }
    const ssize_t got = ::recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (got > 0) {
      received_.append(bytes.data(), got);
    } else if (got < 0 && (errno == EAGAIN || errno == EINTR)) {
      break;
    } else {
      const std::int64_t index = std::exchange(asked_, {}).front();
      return PlayedRow{.index = index,
                       .error = fmt::format("the process that played row {} {}", index,
                                            process_ > 0 ? cause_of_death() : "had ended")};
    }
  }
  return std::nullopt;
}

std::optional<PlayedRow> RowProcess::take_whole_row() {
  RowHead head;
  if (received_.size() < sizeof head) {
    return std::nullopt;
  }
  std::memcpy(&head, received_.data(), sizeof head);
  const std::size_t error_at = sizeof head + sizeof(double) * (head.metrics + head.traced);
  if (received_.size() < error_at + head.error_bytes) {
    return std::nullopt;
  }
  const auto numbers = [&](std::size_t first, std::size_t count) {
    std::vector<double> values(count);
    received_.copy(reinterpret_cast<char*>(values.data()), count * sizeof(double),
                   sizeof head + first * sizeof(double));
    return values;
  };
  PlayedRow row{asked_.front(),
                {numbers(0, head.metrics), head.steps, static_cast<Status>(head.status),
                 head.state_hash, numbers(head.metrics, head.traced)},
                head.wall_s};
  if (head.error_bytes > 0) {
    row.error = received_.substr(error_at, head.error_bytes - 1);
  }
  asked_.pop_front();
  received_.erase(0, error_at + head.error_bytes);
  return row;
}

/// Ends it first, if it has not ended.
std::string RowProcess::cause_of_death() {
  const pid_t process = std::exchange(process_, -1);
  ::kill(process, SIGKILL);
  int status = 0;
  while (::waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFSIGNALED(status)
             // NOLINTNEXTLINE(concurrency-mt-unsafe)
             ? fmt::format("was ended by a signal: {}", ::strsignal(WTERMSIG(status)))
             : fmt::format("exited with code {}", WEXITSTATUS(status));
}

void RowProcess::wait_for_any(std::span<const std::unique_ptr<RowProcess>> processes) {
  constexpr int kLongestMs = 50;
  std::vector<pollfd> busy;
  for (const auto& process : processes) {
    if (process->rows_left() > 0) {
      busy.push_back({process->socket_, POLLIN, 0});
    }
  }
  ::poll(busy.data(), busy.size(), kLongestMs);
}

}  // namespace feelbench
