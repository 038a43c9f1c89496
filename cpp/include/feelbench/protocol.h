/// Lets feelbench drive a game of any engine, by docs/reference/protocol.md. This is all of it:
/// C99 that also compiles as C++, with nothing to link. examples/c_game uses it.
#ifndef FEELBENCH_PROTOCOL_H
#define FEELBENCH_PROTOCOL_H

// NOLINTBEGIN(modernize-*, concurrency-mt-unsafe, readability-implicit-bool-conversion): it is C.
#include <locale.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kFeelbenchMostNames = 64, kFeelbenchLongestLine = 1024 };

typedef struct FeelbenchNames {
  int count;
  const char* names[kFeelbenchMostNames];
  double* values[kFeelbenchMostNames];
} FeelbenchNames;

/// A game's link to feelbench. Only `seed` and `must_draw` are for the game to read.
typedef struct Feelbench {
  /// For all of the game's randomness.
  unsigned long long seed;
  /// If false, the game may skip its drawing.
  bool must_draw;

  FILE* requests;
  FILE* answers;
  bool is_in_frame;
  double slept_s;
  FeelbenchNames keys;
  FeelbenchNames numbers;
  /// Those that name no number have a null value.
  FeelbenchNames watches;
} Feelbench;

/// Whether feelbench is driving the game, rather than a person. Call it first.
static inline bool feelbench_connect(Feelbench* link);

/// Has each frame start with that key's state in `value`: 0 for up and 1 for down, or from -1 to 1
/// for an axis. A tap within one frame leaves no trace. Both pointers must outlast the link.
static inline void feelbench_add_key(Feelbench* link, const char* name, double* value);

/// Lets a watch read `value` by that name after each frame. Both pointers must outlast the link.
static inline void feelbench_add_number(Feelbench* link, const char* name, double* value);

/// Ends the frame that is running, if any, and waits for the next one's length and keys. If it
/// gives false, the game should exit.
static inline bool feelbench_next_frame(Feelbench* link, double* frame_s);

/// Takes the place of a sleep, as in a game that caps its rate. The next frame will be no shorter.
static inline void feelbench_sleep(Feelbench* link, double length_s);

// The rest is how they work.

/// printf and strtod use the locale's decimal point, which may be a comma, or several bytes.
static inline void feelbench_replace(char* text, size_t size, const char* old, const char* with) {
  char* found = strstr(text, old);
  if (found) {
    char rest[kFeelbenchLongestLine];
    snprintf(rest, sizeof rest, "%s", found + strlen(old));
    snprintf(found, size - (size_t)(found - text), "%s%s", with, rest);
  }
}

static inline void feelbench_write_number(Feelbench* link, double number) {
  char text[40];
  snprintf(text, sizeof text, "%.17g", number);
  feelbench_replace(text, sizeof text, localeconv()->decimal_point, ".");
  fprintf(link->answers, " %s", text);
}

static inline double feelbench_read_number(const char* word) {
  char text[40];
  snprintf(text, sizeof text, "%.32s", word);
  feelbench_replace(text, sizeof text, ".", localeconv()->decimal_point);
  return strtod(text, NULL);
}

/// Ends `text` at its first `separator`, and gives the rest.
static inline char* feelbench_split(char* text, char separator) {
  char* found = strchr(text, separator);
  if (!found) {
    return text + strlen(text);
  }
  *found = '\0';
  return found + 1;
}

static inline double* feelbench_find(const FeelbenchNames* known, const char* name) {
  for (int i = 0; i < known->count; ++i) {
    if (strcmp(known->names[i], name) == 0) {
      return known->values[i];
    }
  }
  return NULL;
}

static inline void feelbench_add(FeelbenchNames* known, const char* name, double* value) {
  if (known->count == kFeelbenchMostNames) {
    fprintf(stderr, "feelbench/protocol.h takes up to %d keys, numbers or watches\n", known->count);
    exit(EXIT_FAILURE);
  }
  known->names[known->count] = name;
  known->values[known->count++] = value;
}

static inline void feelbench_end_with_names(Feelbench* link, const FeelbenchNames* known) {
  for (int i = 0; i < known->count; ++i) {
    fprintf(link->answers, "%s %s", i > 0 ? "," : "", known->names[i]);
  }
  fputs("\n", link->answers);
}

static inline void feelbench_end_frame(Feelbench* link) {
  if (link->slept_s > 0) {
    fputs("busy", link->answers);
    feelbench_write_number(link, link->slept_s);
    fputs("\n", link->answers);
    link->slept_s = 0;
  }
  for (int i = 0; i < link->watches.count; ++i) {
    if (!link->watches.values[i]) {
      fprintf(link->answers, "error %d the game's only numbers are", i);
      feelbench_end_with_names(link, &link->numbers);
    }
  }
  fputs("values", link->answers);
  for (int i = 0; i < link->watches.count; ++i) {
    if (link->watches.values[i]) {
      feelbench_write_number(link, *link->watches.values[i]);
    } else {
      fputs(" nan", link->answers);
    }
  }
  fputs("\n", link->answers);
}

static inline void feelbench_set_key(Feelbench* link, char* setting) {
  const char* name = feelbench_split(setting, ' ');
  double* key = feelbench_find(&link->keys, name);
  if (key) {
    *key = feelbench_read_number(setting);
  } else {
    fprintf(link->answers, "fail the game has no key '%s', only", name);
    feelbench_end_with_names(link, &link->keys);
  }
}

static inline void feelbench_list(Feelbench* link) {
  for (int i = 0; i < link->numbers.count; ++i) {
    fputs("number", link->answers);
    feelbench_write_number(link, *link->numbers.values[i]);
    fprintf(link->answers, " %s\n", link->numbers.names[i]);
  }
  for (int i = 0; i < link->keys.count; ++i) {
    fprintf(link->answers, "action %s\n", link->keys.names[i]);
  }
  fputs("end\n", link->answers);
}

static inline bool feelbench_connect(Feelbench* link) {
  const char* requests = getenv("FEELBENCH_IN");
  const char* answers = getenv("FEELBENCH_OUT");
  const char* seed = getenv("FEELBENCH_SEED");
  const char* draw = getenv("FEELBENCH_DRAW");
  memset(link, 0, sizeof *link);
  link->seed = seed ? strtoull(seed, NULL, 10) : 0;
  link->must_draw = !draw || strcmp(draw, "0") != 0;
  if (!requests || !answers) {
    return false;
  }
  link->requests = fopen(requests, "r");
  link->answers = fopen(answers, "w");
  if (!link->requests || !link->answers) {
    perror("feelbench's pipes cannot be opened");
    exit(EXIT_FAILURE);
  }
  return true;
}

static inline void feelbench_add_key(Feelbench* link, const char* name, double* value) {
  feelbench_add(&link->keys, name, value);
}

static inline void feelbench_add_number(Feelbench* link, const char* name, double* value) {
  feelbench_add(&link->numbers, name, value);
}

static inline bool feelbench_next_frame(Feelbench* link, double* frame_s) {
  if (link->is_in_frame) {
    feelbench_end_frame(link);
  } else {
    fputs("feelbench 1\n", link->answers);
  }
  char line[kFeelbenchLongestLine];
  while (fflush(link->answers) == 0 && fgets(line, sizeof line, link->requests)) {
    feelbench_split(line, '\n');
    char* rest = feelbench_split(line, ' ');
    if (strcmp(line, "frame") == 0) {
      *frame_s = feelbench_read_number(rest);
      link->is_in_frame = true;
      return true;
    }
    if (strcmp(line, "key") == 0) {
      feelbench_set_key(link, rest);
    } else if (strcmp(line, "watch") == 0) {
      feelbench_add(&link->watches, "", feelbench_find(&link->numbers, rest));
    } else if (strcmp(line, "list") == 0) {
      feelbench_list(link);
    }
  }
  return false;
}

static inline void feelbench_sleep(Feelbench* link, double length_s) { link->slept_s += length_s; }

// NOLINTEND(modernize-*, concurrency-mt-unsafe, readability-implicit-bool-conversion)
#endif
