// A handler that throws: the program asks for too much memory, catches the failure, and settles for
// less.
//   nvcc -I../.. exception.cpp -o exception && ./exception
#include "cucheck.h"

#include <memory>
#include <stdexcept>

namespace {

// The report and its text are gone once the handler is left, so this copies what it needs.
struct cuda_error : std::runtime_error {
  cuda_error(const cucheck_report &report, const char *text)
      : std::runtime_error(text), library(report.library), code(report.code) {}
  int library, code;
};

void throw_failure(const cucheck_report *report, const char *text, void * /*user*/) {
  if (report->stops) throw cuda_error(*report, text);
  fputs(text, stderr);
}

// A destructor must not throw, so it only warns.
struct device_free {
  void operator()(void *memory) const { CUCHECK_WARN(cudaFree(memory)); }
};
using device_memory = std::unique_ptr<void, device_free>;

device_memory allocate(size_t bytes) {
  void *memory = nullptr;
  CHECK(cudaMalloc(&memory, bytes));
  return device_memory(memory);
}

} // namespace

int main() {
  cucheck_set_handler(throw_failure, nullptr);
  for (size_t bytes : {size_t{1} << 50, size_t{1} << 20}) {
    try {
      device_memory memory = allocate(bytes);
      SYNC_CHECK(cudaMemset(memory.get(), 0, bytes));
      printf("working with %zu bytes\n", bytes);
      return 0;
    } catch (const cuda_error &error) {
      printf("caught: %s", error.what());
      if (error.library != CUCHECK_CUDA || error.code != cudaErrorMemoryAllocation) break;
    }
  }
  return 2;
}
