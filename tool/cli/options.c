#include "tool/cli/options.h"
#include "tool/cli/output.h"
#include "tool/cli/words.h"

#include <errno.h>
#include <getopt.h>
#include <strings.h>

static const char usage[] =
    "usage: cucheck [OPTIONS] PROGRAM [ARGS]        run a program, and say why its CUDA work "
    "fails\n"
    "       cucheck trace [OPTIONS] PROGRAM [ARGS]  the same, without device lines or guard pages\n"
    "       cucheck explain [LIBRARY] [TEXT]        say what a status or a pasted error means\n"
    "       cucheck --help | --version\n"
    "\n"
    "  --timeout SECONDS    end the program after this long, and say which launch was hanging\n"
    "  --leaks              at exit, total the memory that was never freed\n"
    "  --json               write one JSON object a line, as CUCHECK_FORMAT=json does\n"
    "  --log-file FILE      append reports to FILE; %p is the process, %r its rank, %h the host\n"
    "not for trace:\n"
    "  --guard SIDE         where buffers meet an unmapped page: end (the default), start or none\n"
    "  --guard-all          guard every buffer, however often its line allocates\n"
    "  --align BYTES        align buffers to this, not 512; less makes a shorter overrun fault\n"
    "  --keep-dumps FOLDER  keep the GPU's core dumps there\n"
    "\n"
    "`cucheck line PROGRAM` is another name for `cucheck PROGRAM`.\n"
    "Compile with -g for host lines, and with -lineinfo for device lines.\n";

enum {
  HELP = 'h',
  VERSION = 256,
  TIMEOUT,
  LEAKS,
  JSON,
  LOG_FILE,
  FIRST_NOT_FOR_TRACE,
  GUARD = FIRST_NOT_FOR_TRACE,
  GUARD_ALL,
  ALIGN,
  KEEP_DUMPS
};

static const struct option known[] = {{"help", no_argument, NULL, HELP},
                                      {"version", no_argument, NULL, VERSION},
                                      {"timeout", required_argument, NULL, TIMEOUT},
                                      {"leaks", no_argument, NULL, LEAKS},
                                      {"json", no_argument, NULL, JSON},
                                      {"log-file", required_argument, NULL, LOG_FILE},
                                      {"guard", required_argument, NULL, GUARD},
                                      {"guard-all", no_argument, NULL, GUARD_ALL},
                                      {"align", required_argument, NULL, ALIGN},
                                      {"keep-dumps", required_argument, NULL, KEEP_DUMPS},
                                      {0}};

static _Noreturn void print_and_exit(const char *text) {
  if (fputs(text, stdout) < 0 || fflush(stdout))
    give_up(EXIT_FAILURE, "cannot write to standard output: %s", strerror(errno));
  exit(EXIT_SUCCESS);
}

static guard_side parse_guard(const char *text) {
  if (cucheck__setting_is(text, "end")) return GUARD_END;
  if (cucheck__setting_is(text, "start")) return GUARD_START;
  if (cucheck__setting_is(text, "none")) return GUARD_NOTHING;
  give_up(EXIT_USAGE, "--guard takes end, start or none, not '%s'", text);
}

static size_t parse_alignment(const char *text) {
  long bytes = 0;
  if (!parse_number(text, &bytes) || bytes < 1 || bytes > 1 << 16 || bytes & (bytes - 1))
    give_up(EXIT_USAGE, "--align takes a power of two from 1 to 65536, not '%s'", text);
  return (size_t)bytes;
}

// The units are those of timeout(1).
static double parse_duration(const char *text) {
  static const struct {
    const char *suffix;
    double seconds;
  } units[] = {{"", 1}, {"s", 1}, {"m", 60}, {"h", 60 * 60}, {"d", 24 * 60 * 60}};
  char *suffix = NULL;
  double count = strtod(text, &suffix);
  for (int i = 0; i < CUCHECK__COUNT(units); i++)
    if (count > 0 && cucheck__setting_is(suffix, units[i].suffix)) return count * units[i].seconds;
  give_up(EXIT_USAGE, "--timeout takes a time above zero, such as 30, 2.5 or 10m, not '%s'", text);
}

static void apply(options *chosen, int option, const char *value) {
  switch (option) {
  case HELP:
    print_and_exit(usage);
  case VERSION:
    print_and_exit("cucheck " CUCHECK_VERSION "\n");
  case TIMEOUT:
    chosen->timeout = parse_duration(value);
    break;
  case LEAKS:
    chosen->leaks = true;
    break;
  case JSON:
    setenv("CUCHECK_FORMAT", "json", 1); // The program's own checks read it too.
    break;
  case LOG_FILE:
    chosen->log_file = value;
    break;
  case GUARD:
    chosen->guard = parse_guard(value);
    break;
  case GUARD_ALL:
    chosen->guard_all = true;
    break;
  case ALIGN:
    chosen->alignment = parse_alignment(value);
    break;
  default:
    chosen->dump_folder = value;
  }
}

// Reads options up to the first other word. Returns false if "--" ended them.
static bool read_options(int count, char **words, options *chosen, const char **not_for_trace) {
  for (;;) {
    int at = optind;
    int index = 0;
    int option = getopt_long(count, words, "+:h", known, &index);
    if (option == -1) return optind == at;
    if (option == ':') give_up(EXIT_USAGE, "%s needs a value", words[at]);
    if (option == '?') give_up(EXIT_USAGE, "no such option: %s (see cucheck --help)", words[at]);
    if (option >= FIRST_NOT_FOR_TRACE) *not_for_trace = known[index].name;
    apply(chosen, option, optarg);
  }
}

options parse_options(int count, char **words) {
  options chosen = {.dumps = true, .guard = GUARD_END, .alignment = TEXTURE_ALIGNMENT};
  const char *not_for_trace = NULL;
  if (count < 2) {
    fputs(usage, stderr);
    exit(EXIT_USAGE);
  }
  if (!strcasecmp(words[1], "help")) print_and_exit(usage);

  bool may_be_mode = read_options(count, words, &chosen, &not_for_trace) && optind < count;
  bool trace = may_be_mode && !strcasecmp(words[optind], "trace");
  if (may_be_mode && !strcasecmp(words[optind], "explain"))
    give_up(EXIT_USAGE, "explain takes no options: cucheck explain [LIBRARY] [TEXT]");
  if (trace || (may_be_mode && !strcasecmp(words[optind], "line"))) {
    optind++;
    read_options(count, words, &chosen, &not_for_trace);
  }

  if (optind == count) give_up(EXIT_USAGE, "name a program: cucheck [OPTIONS] PROGRAM [ARGS]");
  if (trace && not_for_trace)
    give_up(EXIT_USAGE, "--%s does not work with trace, which has no guard pages or dumps",
            not_for_trace);
  if (chosen.guard_all && chosen.guard == GUARD_NOTHING)
    give_up(EXIT_USAGE, "--guard-all contradicts --guard none");
  if (trace) {
    chosen.dumps = false;
    chosen.guard = GUARD_NOTHING;
  }
  chosen.program = words + optind;
  return chosen;
}
