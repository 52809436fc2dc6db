// The speed of the checks and the kernels, each in turns with its baseline.
#include "bench/unwatched.h"
#include "cucheck.h"
#include "kernels/conjugate_multiply.h"
#include "kernels/update_points.h"
#include <algorithm>
#include <chrono>
#include <thread>
#include <vector>

constexpr size_t BUFFER_BYTES = size_t{1} << 30;
constexpr int BLOCK = 256;
constexpr int THREADS = 16;
constexpr double NO_TARGET = 0;
static void *out, *a, *b;

__global__ void empty(void *, void *, void *) {}

__global__ void scramble(float *values) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = i * 2654435761U % 100003 / 1e5F;
}

static __device__ float4 operator+(float4 p, float4 q) {
  return make_float4(p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w);
}

// Each bound is a parameter of its own, so the compiler can prove no guard needless.
template <class T, bool guarded>
__global__ void add(T *sum, const T *x, const T *y, size_t count, size_t sums, size_t xs,
                    size_t ys) {
  size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= count) return;
  if (guarded)
    sum[CUCHECK_INDEX(i, sums)] = x[CUCHECK_INDEX(i, xs)] + y[CUCHECK_INDEX(i, ys)];
  else
    sum[i] = x[i] + y[i];
}

struct schedule {
  int rounds, calls;
};
constexpr schedule SHORT_CALLS = {101, 200}, LONG_CALLS = {11, 20};

struct timing {
  double measured, baseline, ratio; // microseconds a call, and the median of the rounds' own ratios
};

template <class Call> static double microseconds(int calls, Call call) {
  auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < calls; i++)
    call();
  CHECK(cudaDeviceSynchronize());
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
             .count() /
         calls;
}

static double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

template <class Measured, class Baseline>
static timing compare(schedule plan, Measured measured, Baseline baseline) {
  std::vector<double> ours, theirs, ratios;
  microseconds(plan.calls, measured); // to warm up
  microseconds(plan.calls, baseline);
  for (int round = 0; round < plan.rounds; round++) {
    if (round % 2) theirs.push_back(microseconds(plan.calls, baseline));
    ours.push_back(microseconds(plan.calls, measured));
    if (round % 2 == 0) theirs.push_back(microseconds(plan.calls, baseline));
    ratios.push_back(ours.back() / theirs.back());
  }
  return {median(ours), median(theirs), median(ratios)};
}

static void print_row(const char *what, timing time, double figure, char unit, double target,
                      bool met) {
  printf("%-48s %8.2f %8.2f %8.*f%c  ", what, time.measured, time.baseline, unit == 'x' ? 3 : 1,
         figure, unit);
  if (target == NO_TARGET)
    puts("no target");
  else
    printf("at %s %g%c: %s\n", unit == 'x' ? "most" : "least", target, unit,
           met ? "met" : "MISSED");
}

static void print_cost(const char *what, double most, timing time) {
  print_row(what, time, time.ratio, 'x', most, time.ratio <= most);
}

// The copy reads and writes half of `moved` each, so it moves as many bytes as the kernel must.
template <class Kernel>
static void print_rate(const char *what, double least, size_t moved, Kernel kernel) {
  timing time = compare(moved < BUFFER_BYTES / 8 ? SHORT_CALLS : LONG_CALLS, kernel, [=] {
    CHECK(cudaMemcpyAsync(out, a, moved / 2, cudaMemcpyDeviceToDevice));
  });
  print_row(what, time, 100 / time.ratio, '%', least, 100 / time.ratio >= least);
}

static void multiply(size_t count) {
  CHECK(conjugate_multiply(static_cast<float2 *>(out), static_cast<float2 *>(a),
                           static_cast<float2 *>(b), count, 0));
}

static void update(size_t nx, size_t ny, size_t nz) {
  CHECK(update_points(static_cast<float4 *>(out), static_cast<float4 *>(a), nx, ny, nz, 0.1F, 0));
}

// The time of one call is that of all the threads' calls, divided among them.
template <class Launch> static void in_threads(Launch launch) {
  std::thread threads[THREADS];
  for (std::thread &thread : threads)
    thread = std::thread([=] {
      for (int i = 0; i < SHORT_CALLS.calls; i++)
        launch();
    });
  for (std::thread &thread : threads)
    thread.join();
}

static void unwatched() { launch_without_header(out, a, b); }

template <class Launch> static void measure_launch(const char *how, Launch launch) {
  char what[64];
  snprintf(what, sizeof what, "%s, 1 thread", how);
  print_cost(what, 1.03, compare(SHORT_CALLS, launch, unwatched));
  timing time = compare(
      {21, 1}, [=] { in_threads(launch); }, [] { in_threads(unwatched); });
  time.measured /= THREADS * SHORT_CALLS.calls;
  time.baseline /= THREADS * SHORT_CALLS.calls;
  snprintf(what, sizeof what, "%s, %d threads", how, THREADS);
  print_cost(what, 1.03, time);
}

static void measure_launches() {
  auto over_unwatched = [](const char *what, auto call) {
    print_cost(what, NO_TARGET, compare(SHORT_CALLS, call, unwatched));
  };
  puts("Over a launch of an empty kernel with three pointers, in a file without the header:");
  over_unwatched("the same launch (shows the noise)", unwatched);
  measure_launch("a plain launch", [] { empty<<<1, 1>>>(out, a, b); });
  measure_launch("CHECK(launch)", [] { CHECK(empty<<<1, 1>>>(out, a, b)); });
  measure_launch("CUCHECK_LAUNCH", [] { CUCHECK_LAUNCH(empty, 1, 1, 0, 0, out, a, b); });
  over_unwatched("a launch and CHECK(cudaGetLastError())", [] {
    empty<<<1, 1>>>(out, a, b);
    CHECK(cudaGetLastError());
  });
  over_unwatched("a plain launch, with other pointers each time", [] {
    static int turn;
    empty<<<1, 1>>>(static_cast<char *>(out) + turn++, a, b);
  });
  over_unwatched("CUCHECK_POINTER alone", [] { CUCHECK_POINTER(a, BUFFER_BYTES); });
  over_unwatched("conjugate_multiply, 1000 elements", [] { multiply(1000); });
  over_unwatched("update_points, 8x8x8", [] { update(8, 8, 8); });
}

static void measure_streams_and_waits() {
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  puts("Over that launch in a stream of its own:");
  print_cost("a plain launch", NO_TARGET,
             compare(
                 SHORT_CALLS, [=] { empty<<<1, 1, 0, stream>>>(out, a, b); },
                 [=] { launch_without_header(out, a, b, stream); }));

  auto launch_and_wait = [] {
    unwatched();
    wait_without_header();
  };
  auto launch_and_checked_wait = [] {
    empty<<<1, 1>>>(out, a, b);
    CHECK(cudaDeviceSynchronize());
  };
  auto sync_check = [] { SYNC_CHECK(empty<<<1, 1>>>(out, a, b)); };
  puts("Over that launch and cudaDeviceSynchronize:");
  print_cost("a launch and a checked wait", NO_TARGET,
             compare(SHORT_CALLS, launch_and_checked_wait, launch_and_wait));
  print_cost("SYNC_CHECK(launch)", NO_TARGET, compare(SHORT_CALLS, sync_check, launch_and_wait));
}

template <class T, bool guarded> static void add_buffers() {
  size_t n = BUFFER_BYTES / 4 / sizeof(T);
  add<T, guarded><<<cucheck_grid(n, BLOCK), BLOCK>>>(static_cast<T *>(out), static_cast<T *>(a),
                                                     static_cast<T *>(b), n, n, n, n);
}

static void measure_guards() {
  puts("Over z[i] = x[i] + y[i] without guards:");
  print_cost("CUCHECK_INDEX on each access, float4", 1.03,
             compare(LONG_CALLS, add_buffers<float4, true>, add_buffers<float4, false>));
  print_cost("CUCHECK_INDEX on each access, float", 1.03,
             compare(LONG_CALLS, add_buffers<float, true>, add_buffers<float, false>));
}

static void measure_kernels() {
  static const struct {
    size_t count;
    double least;
  } volumes[] = {{80000000, 98}, {109 * 216 * 116, NO_TARGET}, {100003, NO_TARGET}};
  static const struct {
    size_t nx, ny, nz;
    double least;
  } fields[] = {{480, 240, 240, 90},  {479, 241, 239, 85},    {301, 303, 305, 85},
                {1001, 167, 165, 85}, {67, 641, 643, 85},     {5, 2351, 2351, 85},
                {2003, 1999, 7, 85},  {157, 419, 421, 85},    {911, 29, 1049, 85},
                {1021, 1019, 27, 85}, {601, 599, 77, 85},     {13, 11, 193001, 85},
                {100003, 17, 17, 85}, {64, 64, 64, NO_TARGET}};
  char what[64];
  puts("Bytes moved a second, as a share of a device copy's:");
  for (auto v : volumes) {
    snprintf(what, sizeof what, "conjugate_multiply, %zu elements", v.count);
    print_rate(what, v.least, 3 * v.count * sizeof(float2), [=] { multiply(v.count); });
  }
  for (auto f : fields) {
    snprintf(what, sizeof what, "update_points, %zux%zux%zu", f.nx, f.ny, f.nz);
    print_rate(what, f.least, 2 * f.nx * f.ny * f.nz * sizeof(float4),
               [=] { update(f.nx, f.ny, f.nz); });
  }
  puts("Over update_points:");
  for (auto f : {fields[0], fields[5], fields[6]}) {
    auto plain = [=] {
      CHECK(update_points_plain(static_cast<float4 *>(out), static_cast<float4 *>(a), f.nx, f.ny,
                                f.nz, 0.1F, 0));
    };
    snprintf(what, sizeof what, "update_points_plain, %zux%zux%zu", f.nx, f.ny, f.nz);
    print_cost(what, NO_TARGET, compare(LONG_CALLS, plain, [=] { update(f.nx, f.ny, f.nz); }));
  }
}

int main() {
  int devices = 0;
  cudaError_t status = cudaGetDeviceCount(&devices);
  if (status) {
    printf("\nSpeed was not measured: there is no usable GPU (%s).\n", cucheck_cuda_name(status));
    return 0;
  }
  cudaDeviceProp device;
  CHECK(cudaGetDeviceProperties(&device, 0));
  for (void **buffer : {&out, &a, &b}) {
    CHECK(cudaMalloc(buffer, BUFFER_BYTES));
    SYNC_CHECK(
        scramble<<<BUFFER_BYTES / sizeof(float) / BLOCK, BLOCK>>>(static_cast<float *>(*buffer)));
  }
  printf("\nSpeed on %s: microseconds a call, those of its baseline, and the ratio\n", device.name);
  measure_launches();
  measure_streams_and_waits();
  measure_guards();
  measure_kernels();
  SYNC_CHECK(); // also reports a plain launch that failed
}
