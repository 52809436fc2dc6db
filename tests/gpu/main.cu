#include "scenario.h"

static const scenario *scenarios;
scenario::scenario(const char *title, void (*body)()) : name(title), run(body), next(scenarios) { scenarios = this; }

int main(int argc, char **argv) {
  for (const scenario *s = scenarios; s; s = s->next) {
    if (argc < 2) puts(s->name);
    if (argc > 1 && !strcmp(s->name, argv[1])) return s->run(), 0;
  }
  return argc > 1 ? 2 : 0;
}
