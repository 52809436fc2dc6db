// The command line.
#include "tool/cli/explain.h"
#include "tool/cli/output.h"
#include "tool/cli/supervise.h"

#include <getopt.h>
#include <strings.h>

static const char usage[] =
    "usage: cucheck trace [OPTIONS] -- PROGRAM [ARGS]   which launch faulted, or which call failed "
    "first\n"
    "       cucheck line [OPTIONS] -- PROGRAM [ARGS]    the same, with the line of device code and "
    "silent overruns\n"
    "       cucheck explain [LIBRARY] CODE              what a status means\n"
    "       cucheck --help | --version\n"
    "\n"
    "  --json              one JSON object a line, as with CUCHECK_FORMAT=json\n"
    "  --log-file FILE     append reports to FILE; %p is the process, %r its rank, %h the host\n"
    "for line:\n"
    "  --guard SIDE        where allocations meet an unmapped page: end (the default), start or "
    "none\n"
    "  --align BYTES       their alignment, 512 by default; less makes a shorter overrun fault\n"
    "  --keep-dumps FOLDER keep the GPU's core dumps there\n"
    "\n"
    "Compile with -g for host lines, and with -lineinfo for device lines.\n";

static guard_side parse_guard(const char *text) {
  if (cucheck_setting_is(text, "end")) return GUARD_END;
  if (cucheck_setting_is(text, "start")) return GUARD_START;
  if (cucheck_setting_is(text, "none")) return GUARD_NOTHING;
  give_up(EXIT_USAGE, "--guard takes end, start or none, not '%s'", text);
}

static size_t parse_alignment(const char *text) {
  long bytes = 0;
  if (!parse_number(text, &bytes) || bytes < 1 || bytes > 1 << 16 || bytes & (bytes - 1))
    give_up(EXIT_USAGE, "--align takes a power of two from 1 to 65536, not '%s'", text);
  return (size_t)bytes;
}

static options parse_options(int count, char **words, bool line) {
  static const struct option known[] = {{"help", no_argument, NULL, 'h'},
                                        {"json", no_argument, NULL, 'j'},
                                        {"log-file", required_argument, NULL, 'l'},
                                        {"guard", required_argument, NULL, 'g'},
                                        {"align", required_argument, NULL, 'a'},
                                        {"keep-dumps", required_argument, NULL, 'k'},
                                        {0}};
  options chosen = {
      .dumps = line, .guard = line ? GUARD_END : GUARD_NOTHING, .alignment = TEXTURE_ALIGNMENT};
  for (int letter, which = 0, at = 1;
       (letter = getopt_long(count, words, "+:h", known, &which)) != -1; at = optind) {
    if (letter == 'h') exit(fputs(usage, stdout) < 0);
    if (letter == ':') give_up(EXIT_USAGE, "%s needs a value", words[at]);
    if (letter == '?') give_up(EXIT_USAGE, "no such option: %s (see cucheck --help)", words[at]);
    if (!line && strchr("gak", letter))
      give_up(EXIT_USAGE, "--%s is for cucheck line", known[which].name);
    if (letter == 'j') setenv("CUCHECK_FORMAT", "json", 1); // for the program's own checks too
    if (letter == 'l') chosen.log_file = optarg;
    if (letter == 'g') chosen.guard = parse_guard(optarg);
    if (letter == 'a') chosen.alignment = parse_alignment(optarg);
    if (letter == 'k') chosen.dump_folder = optarg;
  }
  if (optind == count)
    give_up(EXIT_USAGE, "name a program: cucheck %s -- PROGRAM [ARGS]", words[0]);
  chosen.program = words + optind;
  return chosen;
}

int main(int count, char **words) {
  const char *command = count > 1 ? words[1] : "";
  if (!strcmp(command, "--help") || !strcmp(command, "-h") || !strcasecmp(command, "help"))
    return fputs(usage, stdout) < 0;
  if (!strcmp(command, "--version")) return puts("cucheck " CUCHECK_VERSION) < 0;
  if (!strcasecmp(command, "explain")) return explain(count - 2, words + 2);
  if (!strcasecmp(command, "trace") || !strcasecmp(command, "line")) {
    options chosen = parse_options(count - 1, words + 1, !strcasecmp(command, "line"));
    return supervise(&chosen);
  }
  if (*command)
    give_up(EXIT_USAGE, "no such command: %s; there are trace, line and explain", command);
  fputs(usage, stderr);
  return EXIT_USAGE;
}
