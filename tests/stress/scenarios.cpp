// `scenarios NAME [COUNT]` puts the header under strain, on the simulated CUDA.
#include "cucheck.h"
#include "tests/sim/sim.h"

#include <atomic>
#include <csetjmp>
#include <cufft.h>
#include <pthread.h>
#include <string>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

#define REQUIRE(...) ((__VA_ARGS__) ? (void)0 : (printf("line %d: not so: %s\n", __LINE__, #__VA_ARGS__), exit(3)))

static long count;
static char *memory;
static void kernel(char *, char *, int) {}
static void fail() { CHECK(sim_call(cudaErrorMemoryAllocation)); }

template <class Work> static void in_threads(int how_many, Work work) {
  pthread_barrier_t ready;
  pthread_barrier_init(&ready, nullptr, how_many);
  std::vector<std::thread> threads(how_many);
  for (auto &thread : threads)
    thread = std::thread([&] {
      pthread_barrier_wait(&ready);
      work();
    });
  for (auto &thread : threads) thread.join();
}

static void threads_stop() {
  atexit([] { usleep(100000), puts("exit"); });
  in_threads(64, [] { fail(), puts("went on"); });
}

static void threads_meet_fault() {
  CUCHECK_LAUNCH(kernel, 1, 1, 0, 0, memory, nullptr, 0);
  sim_set_fault(cudaErrorIllegalAddress);
  in_threads(64, [] { CHECK(cudaDeviceSynchronize()); });
}

static void threads_warn() {
  in_threads(64, [] {
    for (int i = 0; i < 5; i++) {
      SYNC_CHECK(CUCHECK_LAUNCH(kernel, 1, 1, 0, 0, memory, nullptr, i));
      CUCHECK_POINTER(memory, 1);
      cucheck_set_handler(nullptr, nullptr);
      CUCHECK_WARN(sim_call(cudaErrorIllegalAddress));
    }
  });
}

// Prints how many reports reached the handler; the check inside it goes to stderr.
static void handlers() {
  static thread_local jmp_buf escape;
  static thread_local int way;
  static std::atomic<int> handled;
  cucheck_set_handler(
      [](const cucheck_report *report, const char *, void *) {
        handled++;
        if (way == 0) throw report->code;
        if (way == 2) CUCHECK_WARN(CUFFT_INVALID_PLAN);
        longjmp(escape, 1);
      },
      nullptr);
  in_threads(4, [] {
    static thread_local int round;
    for (round = 0; round < 30; round++) {
      way = round % 3;
      try {
        if (!setjmp(escape)) fail(), puts("went on");
      } catch (int code) {
        REQUIRE(code == cudaErrorMemoryAllocation);
      }
      SYNC_CHECK();
    }
  });
  printf("%d\n", handled.load());
}

static void handler_stops() {
  cucheck_set_handler([](const cucheck_report *, const char *, void *) { puts("handler"), fail(); }, nullptr);
  fail();
}

// Fails the Nth call that the reporter makes, for every N, once and then persistently. Prints how many runs that took.
static void failing_probes() {
  static int reports, library, code;
  static const struct {
    int library, code;
    void (*fail)();
  } failures[] = {
      {CUCHECK_CUDA, 2, [] { CUCHECK_WARN(sim_call(cudaErrorMemoryAllocation)); }},
      {CUCHECK_CUDA, 700, [] { sim_set_fault(700), CUCHECK_WARN(sim_call(cudaErrorIllegalAddress)); }},
      {CUCHECK_CUFFT, 5, [] { sim_set_fault(700), CUCHECK_WARN(CUFFT_INTERNAL_ERROR); }},
      {CUCHECK_CUFFT, 2, [] { CUCHECK_WARN(CUFFT_ALLOC_FAILED); }},
      {CUCHECK_CUDA, 1, [] { CUCHECK_WARN(cudaErrorInvalidValue); }},
      {CUCHECK_CUDA, 1, [] { CUCHECK_WARN((void)sim_call(cudaErrorInvalidValue)); }},
  };
  cucheck_set_handler([](const cucheck_report *report, const char *,
                         void *) { reports++, library = report->library, code = report->code; },
                      nullptr);
  CUCHECK_LAUNCH(kernel, 1, 1, 0, 0, memory, nullptr, 0);
  int runs = 0;
  for (const auto &failure : failures)
    for (int persistent = 0; persistent < 2; persistent++)
      for (long nth = 1, calls = 1; calls >= nth; nth++) {
        sim_set_fault(0);
        sim_fail_call(nullptr, nth, cudaErrorUnknown, persistent);
        failure.fail();
        calls = sim_calls();
        sim_fail_call(nullptr, 0, 0, false);
        REQUIRE(reports == ++runs && library == failure.library && code == failure.code);
        REQUIRE(cudaPeekAtLastError() == cudaSuccess);
      }
  printf("%d\n", runs);
}

#define TEN(text) text text text text text text text text text text
#define CHECK_EXPANDED(...) CUCHECK_WARN(__VA_ARGS__)
static cudaError_t ignore(const char *) { return cudaErrorInvalidValue; }

static void awkward_text() {
  CHECK_EXPANDED(ignore(TEN(TEN(TEN(TEN("%s%n\"\\"))))));
  std::string path;
  for (int i = 0; i < 100000; i++) path += static_cast<char>(i % 255 + 1);
  CUCHECK_AT(ignore("\xff"), (path + "%s%n\"\n\x1b[2J\xc3").c_str(), 7);
}

static long peak_kilobytes() {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

// Prints the growth in memory over `count` reports and ten times as many launches.
static void flat_memory() {
  cucheck_set_handler([](const cucheck_report *, const char *, void *) {}, nullptr);
  long before = 0;
  for (long i = 0; i < count; i++) {
    if (i == 100) before = peak_kilobytes();
    for (int j = 0; j < 10; j++) CUCHECK_LAUNCH(kernel, 1, 1, 0, 0, memory + i % 4096, nullptr, j);
    sim_run_queued_work();
    CUCHECK_WARN(sim_call(i % 100 ? cudaErrorInvalidValue : cudaErrorIllegalAddress));
  }
  printf("%ld\n", peak_kilobytes() - before);
}

static void fork_with_lock_held() {
  cucheck__lock();
  if (!fork()) fail();
  int status = 0;
  wait(&status);
  REQUIRE(WIFEXITED(status) && WEXITSTATUS(status) == 1);
}

#define SCENARIO(name) \
  if (!strcmp(argv[1], #name)) return name(), 0

int main(int argc, char **argv) {
  count = argc > 2 ? strtol(argv[2], nullptr, 10) : 0;
  const size_t sizes[] = {8, 8, 4, 0};
  sim_define_kernel(reinterpret_cast<void *>(kernel), "_Z6kernelPcS_i", sizes);
  CHECK(cudaMalloc(reinterpret_cast<void **>(&memory), 4096));
  SCENARIO(fail);
  SCENARIO(threads_stop);
  SCENARIO(threads_meet_fault);
  SCENARIO(threads_warn);
  SCENARIO(handlers);
  SCENARIO(handler_stops);
  SCENARIO(failing_probes);
  SCENARIO(awkward_text);
  SCENARIO(flat_memory);
  SCENARIO(fork_with_lock_held);
  return 2;
}
