// A runner on one line of the terminal, who jumps when Return is pressed. To build and audit it:
//
//   cc -I ../../cpp/include runner.c -o runner
//   feelbench audit game.toml
#define _POSIX_C_SOURCE 200809L

#include <feelbench/protocol.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>

static const double run_m_s = 6;
static const double jump_m_s = 8;
static const double gravity_m_s2 = 20;
static const int columns = 60;
static const int frame_ms = 16;

typedef struct Runner {
  double x_m;
  double y_m;
  double climb_m_s;
  double jump_key;
} Runner;

// The arc is exact, so it is the same at any frame rate.
static void update(Runner* runner, double frame_s) {
  if (runner->jump_key > 0 && runner->y_m == 0) {
    runner->climb_m_s = jump_m_s;
  }
  runner->x_m += run_m_s * frame_s;
  runner->y_m += (runner->climb_m_s - gravity_m_s2 * frame_s / 2) * frame_s;
  runner->climb_m_s -= gravity_m_s2 * frame_s;
  if (runner->y_m <= 0) {
    runner->y_m = 0;
    runner->climb_m_s = 0;
  }
}

static void draw(const Runner* runner) {
  const char poses[] = "_o^";
  const int column = (int)(2 * runner->x_m) % columns;
  printf("\r\033[K%*s%c", column, "", poses[(runner->y_m > 0) + (runner->y_m > 1)]);
  fflush(stdout);
}

static double now_s(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// False when the input has ended.
static bool next_frame_in_terminal(Runner* runner, double* frame_s) {
  const double start_s = now_s();
  struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  const bool is_pressed = poll(&input, 1, frame_ms) > 0;
  char typed[80];
  runner->jump_key = is_pressed;
  *frame_s = now_s() - start_s;
  return !is_pressed || read(STDIN_FILENO, typed, sizeof typed) > 0;
}

int main(void) {
  Runner runner = {0};
  Feelbench link;
  const bool is_driven = feelbench_connect(&link);
  feelbench_add_key(&link, "jump", &runner.jump_key);
  feelbench_add_number(&link, "x", &runner.x_m);
  feelbench_add_number(&link, "y", &runner.y_m);

  double frame_s = 0;
  while (is_driven ? feelbench_next_frame(&link, &frame_s)
                   : next_frame_in_terminal(&runner, &frame_s)) {
    update(&runner, frame_s);
    if (link.must_draw) {
      draw(&runner);
    }
  }
  return 0;
}
