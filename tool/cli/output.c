#include "tool/cli/output.h"
#include "tool/cli/options.h"
#include "src/base/environment.h"
#include "src/report/settings.h"
#include "tool/diagnose/notes.h"
#include "tool/diagnose/process_ids.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *log_pattern;

void give_up(int status, const char *format, ...) {
  char text[2048] = "";
  cucheck__page page = {CUCHECK__PLAIN, ""};
  va_list values;
  va_start(values, format);
  cucheck__vappend(text, sizeof text, format, values);
  va_end(values);
  cucheck__put(&page, "cucheck: ", text);
  fprintf(stderr, "%s\n", page.text);
  exit(status);
}

// Appends what the letter after a % stands for, and returns false if it stands for nothing.
static bool append_field(char path[PATH_MAX], char letter, const cucheck_report *report) {
  switch (letter) {
  case 'p':
    cucheck__append(path, PATH_MAX, "%d", report->process);
    return true;
  case 'r':
    cucheck__append(path, PATH_MAX, "%d", report->rank < 0 ? 0 : report->rank);
    return true;
  case 'h':
    cucheck__append(path, PATH_MAX, "%s", report->host);
    return true;
  case '%':
    cucheck__append(path, PATH_MAX, "%%");
    return true;
  default:
    return false;
  }
}

static void log_path(char path[PATH_MAX], const cucheck_report *report) {
  *path = 0;
  for (const char *at = log_pattern; *at; at++)
    if (*at == '%' && append_field(path, at[1], report))
      at++;
    else
      cucheck__append(path, PATH_MAX, "%c", *at);
}

void use_log_file(const char *pattern) {
  char path[PATH_MAX];
  cucheck_report example;
  begin_notice(&example, "", "", false);
  gethostname(example.host, sizeof example.host - 1);
  log_pattern = pattern;
  log_path(path, &example);
  struct stat file;
  if (!stat(path, &file) && S_ISDIR(file.st_mode))
    give_up(EXIT_USAGE, "the log file '%s' is a folder", pattern);
  if (access(path, W_OK) && (errno != ENOENT || !*path || access(dirname(path), W_OK)))
    give_up(EXIT_USAGE, "cannot write the log file '%s': %s", pattern, strerror(errno));
}

static void render(cucheck__page *page, cucheck_report *report, bool terminal) {
  cucheck__format format = cucheck__choose_format(report, terminal);
  if (!is_note(report) || format == CUCHECK__JSON) {
    cucheck__write(page, report, format);
    return;
  }
  *page = (cucheck__page){CUCHECK__PLAIN, ""};
  cucheck__put(page, "cucheck: note: ", report->message);
  if (report->rank >= 0) CUCHECK__APPEND(page->text, " (rank %d)", report->rank);
  CUCHECK__APPEND(page->text, "\n");
}

static bool append_to_file(const char *path, const char *text) {
  int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file < 0) return false;
  bool written = write(file, text, strlen(text)) == (ssize_t)strlen(text);
  return !close(file) && written;
}

void emit(cucheck_report *report) {
  cucheck__page page;
  char path[PATH_MAX];
  gethostname(report->host, sizeof report->host - 1);
  if (log_pattern) {
    log_path(path, report);
    render(&page, report, false);
    if (append_to_file(path, page.text)) return;
    CUCHECK__SAY(report, NOTE, no_log_file, "cannot write %s: %s", path, strerror(errno));
  }
  render(&page, report, isatty(STDERR_FILENO));
  cucheck__write_stderr(page.text);
}

void print_note(const char *id, const char *format, ...) {
  cucheck_report report;
  char text[sizeof report.findings->text] = "";
  va_list values;
  va_start(values, format);
  cucheck__vappend(text, sizeof text, format, values);
  va_end(values);
  begin_notice(&report, "", "", false);
  cucheck__say(&report, CUCHECK_NOTE, id, "%s", text);
  make_note(&report);
  emit(&report);
}

void begin_notice(cucheck_report *report, const char *name, const char *message, bool is_error) {
  cucheck__begin_report(report, "cucheck", 0, "", CUCHECK_CUDA, 0);
  report->name = name;
  report->message = message;
  report->stops = is_error;
  report->process = getpid();
  report->rank = cucheck__rank();
}
