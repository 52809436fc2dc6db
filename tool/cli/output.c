#include "tool/cli/output.h"
#include "tool/cli/options.h"
#include "src/settings.h"

#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *log_pattern;

void give_up(int status, const char *format, ...) {
  char text[2048] = "";
  cucheck_page page = {CUCHECK_PLAIN, ""};
  va_list values;
  va_start(values, format);
  cucheck_vappend(text, sizeof text, format, values);
  va_end(values);
  cucheck_put(&page, "cucheck: ", text);
  fprintf(stderr, "%s\n", page.text);
  exit(status);
}

static void log_path(char path[PATH_MAX], const cucheck_report *report) {
  *path = 0;
  for (const char *at = log_pattern; *at; at++) {
    int field = *at == '%' && at[1] && strchr("prh%", at[1]) ? *++at : 0;
    if (field == 'p')
      cucheck_append(path, PATH_MAX, "%d", report->process);
    else if (field == 'r')
      cucheck_append(path, PATH_MAX, "%d", report->rank < 0 ? 0 : report->rank);
    else if (field == 'h')
      cucheck_append(path, PATH_MAX, "%s", report->host);
    else
      cucheck_append(path, PATH_MAX, "%c", *at);
  }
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

void emit(cucheck_report *report) {
  cucheck_page page;
  char path[PATH_MAX];
  gethostname(report->host, sizeof report->host - 1);
  if (log_pattern) {
    log_path(path, report);
    cucheck_write(&page, report, cucheck_choose_format(report, false));
    int log = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    bool written =
        log >= 0 && write(log, page.text, strlen(page.text)) == (ssize_t)strlen(page.text);
    if (log >= 0 && !close(log) && written) return;
    cucheck_say(report, CUCHECK_NOTE, "no_log_file", "cannot write %s: %s", path, strerror(errno));
  }
  cucheck_write(&page, report, cucheck_choose_format(report, isatty(2)));
  cucheck_write_stderr(page.text);
}

void begin_notice(cucheck_report *report, const char *name, const char *message, bool is_error) {
  cucheck_begin_report(report, "cucheck", 0, "", CUCHECK_CUDA, 0);
  report->name = name;
  report->message = message;
  report->stops = is_error;
  report->process = getpid();
  report->rank = cucheck_rank();
}
