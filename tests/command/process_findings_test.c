// The reports of hangs and host crashes, from constructed facts.
#include "constructed.h"

static running_threads threads;

static void hang(dump_outcome dump) {
  post(PROCESS_FINDING, 0);
  posted.of_process.kind = HANG;
  posted.of_process.hang = (hang_facts){.seconds = {7.25}, .is_dying = dump != DUMP_WOULD_HARM, .dump = dump};
  add_launch(4, live(64, 0));
}

static thread_place *add_threads(size_t count, int line, int kernel_line) {
  view.threads = &threads;
  threads.places[threads.count] = (thread_place){.file = "kernel.cu",
                                                 .line = line,
                                                 .kernel_file = "kernel.cu",
                                                 .kernel_line = kernel_line,
                                                 .function = "scale",
                                                 .kernel = "scale",
                                                 .threads = count};
  return &threads.places[threads.count++];
}

Test(process_findings, threads_under_one_line_of_the_kernel_put_it_at_the_head) {
  hang(DUMP_TAKEN);
  add_threads(60, 3, 9);
  add_threads(4, 9, 9);
  expect_match(json(), "\"error\",\"file\":\"kernel.cu\",\"line\":9,.*launched at solver.cu:40.*after 7.2 s.*"
                       "60 threads of scale are at kernel.cu:3, called from kernel.cu:9.*4 threads of scale");
}

Test(process_findings, threads_at_two_lines_leave_the_launch_at_the_head) {
  hang(DUMP_TAKEN);
  add_threads(63, 9, 9);
  add_threads(1, 7, 7)->block[0] = 2;
  expect_match(json(),
               "\"file\":\"solver.cu\",\"line\":40,.*thread \\(0, 0, 0\\) of block \\(2, 0, 0\\) of scale is at");
}

Test(process_findings, another_kernels_line_is_never_at_the_head) {
  hang(DUMP_TAKEN);
  strcpy(add_threads(64, 9, 9)->kernel, "next_step");
  expect_match(json(), "\"file\":\"solver.cu\",\"line\":40,");
}

Test(process_findings, a_kernel_without_lines_gets_advice) {
  hang(DUMP_TAKEN);
  add_threads(64, 0, 0);
  expect_match(json(), "\"line\":40,.*64 threads of scale are running\".*-lineinfo");
}

Test(process_findings, launches_that_do_not_fit_are_counted) {
  hang(DUMP_FAILED);
  for (stack_index stack = 5; posted.launch_count < MOST_LAUNCHES; stack++) add_launch(stack, live(64, 0));
  posted.of_process.hang.launches_left_out = 3;
  char expected[64];
  snprintf(expected, sizeof expected, "on %d more streams", MOST_LAUNCHES - 4 + 3);
  expect_match(json(), expected);
}

Test(process_findings, kill_is_advised_only_where_it_would_work) {
  hang(DUMP_WOULD_HARM);
  expect_no_match(json(), "kill|\"error\"");
  posted.of_process.hang.sigterm_is_fatal = true;
  expect_match(json(), "`kill ");
}

Test(process_findings, a_slow_dump_is_announced_in_a_note) {
  hang(DUMP_FAILED);
  posted.of_process.kind = SLOW_DUMP;
  expect_match(json(), "\"warning\".*\"name\":\"note\",\"message\":\"scale<<<");
}

static void crash_in_copy(uint64_t array, uint64_t address) {
  post(PROCESS_FINDING, 0);
  posted.of_process.kind = HOST_CRASH;
  posted.of_process.crash =
      (crash_facts){.address = address, .inside_cuda = true, .culprit = {COPY_SOURCE, 0, array, 1 << 20}};
}

Test(process_findings, a_short_array_ends_before_the_page_that_could_not_be_read) {
  uint64_t seed = 14;
  for (int i = 0; i < 200; i++) {
    uint64_t page = (1ULL << 40) + 4096 * (next_random(&seed) % 1000);
    uint64_t length = 1 + next_random(&seed) % 100000;
    char expected[64];
    crash_in_copy(page - length, page + next_random(&seed) % 4096);
    snprintf(expected, sizeof expected, "holds at most %llu byte", (unsigned long long)length);
    expect_match(json(), expected);
  }
}

Test(process_findings, an_array_that_begins_in_no_memory_is_not_called_short) {
  crash_in_copy(0x7f0010, 0x7f0010);
  expect_match(json(), "the source, 0x7f0010, is not readable");
  expect_no_match(json(), "shorter");
}
