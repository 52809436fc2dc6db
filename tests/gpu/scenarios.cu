// Mistakes that leave CUDA usable, and correct programs.
#include "scenario.h"

#include <cublas.h>
#include <cuda.h>
#include <cufft.h>
#include <random>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

static __global__ void idle(float *) {}
static __global__ void increment(int *total) { ++*total; }
static __global__ void __launch_bounds__(128) bounded(float *) {}
static __global__ void tiled(float *out) {
  __shared__ float tile[1024];
  if (!out) return;
  tile[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = tile[1023 - threadIdx.x];
}
static __global__ void hungry(float *out) {
  if (!out) return;
  float kept[100];
#pragma unroll
  for (int i = 0; i < 100; i++) kept[i] = ((volatile float *)out)[i];
#pragma unroll
  for (int i = 0; i < 100; i++) ((volatile float *)out)[i] = kept[99 - i];
}
static __device__ float table[100];
static char host[8000];

SCENARIO(limits) {
  CUCHECK_WARN_LAUNCH(idle, dim3(1, 65536), dim3(2, 2, 128), 0, 0, NULL); // @two_sides
  CUCHECK_WARN_LAUNCH(idle, 0, 32, 0, 0, NULL);                           // @zero
  CUCHECK_WARN_LAUNCH(idle, 1, dim3(48, 32), 0, 0, NULL);                 // @product
  CUCHECK_WARN_LAUNCH(bounded, 1, 256, 0, 0, NULL);                       // @bounds
  CUCHECK_WARN_LAUNCH(hungry, 1, 1024, 0, 0, NULL);                       // @registers
  CUCHECK_WARN_LAUNCH(tiled, 1, 32, 49152, 0, NULL);                      // @static_shared
  CUCHECK_WARN_LAUNCH(idle, 1, 32, 1 << 20, 0, NULL);                     // @huge_shared
  CUCHECK_WARN_LAUNCH(idle, 256, 4096, 0, 0, NULL);                       // @swapped
  CUCHECK_WARN_LAUNCH(idle, -5, 32, 0, 0, NULL);                          // @negative
  CUCHECK_WARN_LAUNCH(idle, (1LL << 32) + 1, 32, 0, 0, NULL);             // @wide
  SYNC_CHECK(idle<<<1, 1>>>(NULL));
  CUCHECK_CONFIG(bounded, 1, 129, 0); // @config
}

SCENARIO(mistakes) {
  float *data = allocate<float>(1000), *more;
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  CUCHECK_WARN(cudaMalloc(&more, 1ULL << 40));                        // @too_much
  CUCHECK_WARN(cudaSetDevice(99));                                    // @no_such_device
  CUCHECK_WARN(cudaMemcpy(data, host, 8000, cudaMemcpyHostToDevice)); // @long_copy
  CUCHECK_WARN(cudaFree(data + 1));                                   // @inner_free
  CUCHECK_WARN(idle<<<dim3(1, 65536), 1>>>(NULL));                    // @plain_launch
  CUCHECK_WARN(hungry<<<1, 1024>>>(NULL));                            // @plain_registers
  CUCHECK_WARN(tiled<<<1, 1, 49152>>>(NULL));                         // @plain_shared
  idle<<<1, dim3(2, 2, 128)>>>(NULL);
  CUCHECK_WARN(cudaGetLastError()); // @idiom
  cudaMalloc(&more, 1ULL << 40);
  CUCHECK_WARN(idle<<<1, 1>>>(NULL)); // @left_over
  SYNC_CHECK(idle<<<1, 1>>>(NULL));
  CUCHECK_SYNC_STREAM(stream, cudaMemsetAsync(data, 0, 8000, stream)); // @in_stream
}

// Each marked failure has no reason in the driver's log, and follows one that has.
SCENARIO(other_reasons) {
  float *data = allocate<float>(1000);
  auto overrun = [=] { return cudaMemcpy(data, host, 8000, cudaMemcpyHostToDevice); };
  overrun();
  CUCHECK_WARN(cudaMemcpyToSymbol(table, host, 800)); // @after_unchecked
  overrun();
  CUCHECK_WARN(cudaFree(data + 1)); // @free_after_unchecked
  CUCHECK_WARN(overrun());
  cudaMemcpyToSymbol(table, host, 800);
  CUCHECK_WARN(cudaGetLastError()); // @after_reported
  CUCHECK_ALLOW(overrun(), cudaErrorInvalidValue);
  cudaMemcpyToSymbol(table, host, 800);
  CUCHECK_WARN(cudaGetLastError()); // @after_allowed
  cudaMemcpyToSymbol(table, host, 800);
  std::thread(overrun).join();
  CUCHECK_WARN(cudaGetLastError()); // @after_other_thread
  for (int i = 0; i < 500; i++) overrun();
  CUCHECK_WARN(cudaMemset(data, 0, 8000)); // @after_flood
}

SCENARIO(threads_have_own_reasons) {
  static thread_local unsigned height;
  cucheck_set_handler([](const cucheck_report *report, const char *,
                         void *) { REQUIRE(strstr(report->findings[0].text, std::to_string(height).c_str())); },
                      nullptr);
  std::vector<std::thread> threads;
  for (unsigned t = 0; t < 8; t++)
    threads.emplace_back([t] {
      for (height = 70000 + 10 * t; height % 10 < 5; height++)
        REQUIRE(CUCHECK_WARN(idle<<<dim3(1, height), 1>>>(NULL)));
    });
  for (auto &thread : threads) thread.join();
}

static void scale(float *data, int stride) {
  cublasSgemm('n', 'n', 4, 4, 4, 1, data, stride, data, 4, 0, data + 16, 4);
}
static void nothing() {}

SCENARIO(legacy_cublas) {
  float *data;
  CHECK(nothing());
  CHECK(cublasInit());
  CUCHECK_WARN(cublasAlloc(1 << 30, 1 << 10, (void **)&data)); // @legacy_alloc
  CHECK(nothing());
  CHECK(cublasAlloc(64, sizeof *data, (void **)&data));
  CUCHECK_WARN(cublasSgemm('n', 'n', 4, 4, 4, 1, data, 2, data, 4, 0, data + 16, 4)); // @legacy_void
  CUCHECK_WARN(scale(data, 2));                                                       // @legacy_wrapped
  scale(data, 2);
  CUCHECK_WARN(nothing()); // @legacy_left_over
  SYNC_CHECK(cublasSscal(4, 1, data, 1));
  SYNC_CHECK(idle<<<1, 1>>>(data));
  CHECK(cublasShutdown());
}

SCENARIO(fft_without_context) {
  cufftHandle plan;
  cufftComplex *data = allocate<cufftComplex>(256);
  CUCHECK_WARN(cufftPlan1d(&plan, -1, CUFFT_C2C, 1)); // @fft_size
  CHECK(cufftPlan1d(&plan, 256, CUFFT_C2C, 1));
  std::thread([=] {
    CUCHECK_WARN(cufftExecC2C(plan, data, data, CUFFT_FORWARD)); // @fft_thread
  }).join();
}

SCENARIO(first_call) { allocate<float>(1); }

SCENARIO(forked) {
  allocate<float>(1);
  int status = 0;
  if (!fork()) allocate<float>(1), _exit(0);
  wait(&status);
  REQUIRE(WIFEXITED(status) && WEXITSTATUS(status) == 1);
}

template <class Function> static Function *from_driver(const char *name, Function *) {
  Function *found = nullptr;
  cucheck__find_in_driver(name, &found);
  return found;
}
#define DRIVER(name) from_driver(#name, static_cast<decltype(&name)>(nullptr))

SCENARIO(no_context_is_made) {
  unsigned flags;
  int active = 1;
  CUCHECK_ALLOW(cudaSetDevice(99), cudaErrorInvalidDevice);
  CUCHECK_WARN(cudaSetDevice(99));
  CHECK(DRIVER(cuDevicePrimaryCtxGetState)(0, &flags, &active));
  REQUIRE(!active);
}

// Reserves three pieces, and maps the first two.
static char *map_in_pieces(size_t *piece) {
  CUmemAllocationProp kind = {};
  kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  kind.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  CUmemAccessDesc access = {kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  CUdeviceptr start;
  CHECK(DRIVER(cuMemGetAllocationGranularity)(piece, &kind, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
  CHECK(DRIVER(cuMemAddressReserve)(&start, 3 * *piece, 0, 0, 0));
  for (int i = 0; i < 2; i++) {
    CUmemGenericAllocationHandle handle;
    CHECK(DRIVER(cuMemCreate)(&handle, *piece, &kind, 0));
    CHECK(DRIVER(cuMemMap)(start + i * *piece, *piece, 0, handle, 0));
  }
  CHECK(DRIVER(cuMemSetAccess)(start, 2 * *piece, &access, 1));
  return (char *)start;
}

SCENARIO(bad_pointers) {
  size_t piece;
  char *data = allocate<char>(4000), *page = allocate<char>(4096), *pieces = map_in_pieces(&piece), *none = nullptr;
  char *small = allocate<char>(4000), *large = allocate<char>(64 << 20), *pooled, *managed, *pinned;
  CHECK(cudaMallocManaged(&managed, 4000));
  CHECK(cudaMallocHost(&pinned, 4000));
  CHECK(cudaMallocAsync(&pooled, 4000, 0));
  CUCHECK_WARN_POINTER(pooled, 4001); // @pool_overrun
  SYNC_CHECK(cudaFreeAsync(pooled, 0));
  CHECK(cudaFree(small));
  CHECK(cudaFree(large));
  CUCHECK_WARN_POINTER(none, 4);               // @null
  CUCHECK_WARN_POINTER(host, 4);               // @host
  CUCHECK_WARN_POINTER(small, 4);              // @freed_small
  CUCHECK_WARN_POINTER(large, 4);              // @freed_large
  CUCHECK_WARN_POINTER(pooled, 4);             // @freed_pool
  CUCHECK_WARN_POINTER(data + 100, 3901);      // @overrun
  CUCHECK_WARN_POINTER(page, 4100);            // @into_neighbour
  CUCHECK_WARN_POINTER(data + 1, SIZE_MAX);    // @wrapping
  CUCHECK_WARN_POINTER(managed, 4001);         // @managed_overrun
  CUCHECK_WARN_POINTER(pinned, 4001);          // @pinned_overrun
  CUCHECK_WARN_POINTER(pieces, 2 * piece + 1); // @unmapped
  REQUIRE(cudaPeekAtLastError() == cudaSuccess);
  for (cudaError_t earlier : {cudaErrorInvalidValue, cudaErrorInvalidDevice}) {
    earlier == cudaErrorInvalidValue ? cudaFree(data + 1) : cudaSetDevice(99);
    CUCHECK_WARN_POINTER(large, 4);
    REQUIRE(cudaGetLastError() == earlier);
  }
}

SCENARIO(good_pointers) {
  size_t piece;
  char *data = allocate<char>(4000), *pieces = map_in_pieces(&piece), *pooled, *managed, *pinned, *symbol;
  CHECK(cudaMallocManaged(&managed, 4000));
  CHECK(cudaHostAlloc(&pinned, 4000, cudaHostAllocMapped));
  CHECK(cudaMallocAsync(&pooled, 4000, 0));
  CHECK(cudaHostRegister(host, 4000, cudaHostRegisterMapped));
  CHECK(cudaGetSymbolAddress((void **)&symbol, table));
  auto check_all = [&] {
    for (char *p : {data, pooled, managed, pinned, host}) {
      CUCHECK_POINTER(p, 4000);
      CUCHECK_POINTER(p + 3999, 1);
      CUCHECK_POINTER(p + 4000, 0);
    }
    CUCHECK_POINTER(symbol, sizeof table);
    CUCHECK_POINTER(pieces + 1, 2 * piece - 1);
    CUCHECK_POINTER(nullptr, 0);
    REQUIRE(cudaPeekAtLastError() == cudaSuccess);
  };
  check_all();
  std::thread(check_all).join();
}

// Captures `work`, replays it twice, and returns how often it incremented in one replay.
template <class Work> static int replay(unsigned flags, Work work) {
  int *total = allocate<int>(1), got = 0;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  CHECK(cudaStreamCreateWithFlags(&stream, flags));
  SYNC_CHECK(cudaMemset(total, 0, sizeof *total));
  SYNC_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  work(stream, total);
  SYNC_CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
  for (int i = 0; i < 2; i++) SYNC_CHECK(cudaGraphLaunch(runnable, stream));
  CHECK(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
  return got / 2;
}

SCENARIO(captures) {
  cudaStream_t other;
  CHECK(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  auto any_stream = [=](cudaStream_t stream, int *total) {
    CUCHECK_POINTER(total, sizeof *total);
    CUCHECK_CONFIG(increment, 1, 1, 0);
    CUCHECK_LAUNCH(increment, 1, 1, 0, stream, total);
    CUCHECK_SYNC_STREAM(stream, increment<<<1, 1, 0, stream>>>(total));
    CUCHECK_SYNC_STREAM(other, idle<<<1, 1, 0, other>>>(NULL));
    CHECK(nothing());
  };
  REQUIRE(replay(cudaStreamNonBlocking, any_stream) == 2);
  REQUIRE(replay(cudaStreamDefault, [=](cudaStream_t stream, int *total) {
            any_stream(stream, total);
            SYNC_CHECK(increment<<<1, 1, 0, stream>>>(total));
            std::thread([] { SYNC_CHECK(); }).join();
          }) == 3);
}

SCENARIO(graph_memory) {
  REQUIRE(replay(cudaStreamNonBlocking, [](cudaStream_t stream, int *total) {
            char *memory;
            CHECK(cudaMallocAsync(&memory, 4000, stream));
            CUCHECK_POINTER(memory, 4000);
            CUCHECK_POINTER(memory + 3000, 1000);
            CHECK(cudaFreeAsync(memory, stream));
            CUCHECK_LAUNCH(increment, 1, 1, 0, stream, total);
          }) == 1);
}

SCENARIO(reports_in_capture) {
  char *freed = allocate<char>(64 << 20);
  REQUIRE(replay(cudaStreamDefault, [=](cudaStream_t stream, int *total) {
            CUCHECK_WARN(cudaSetDevice(99));
            CUCHECK_WARN(CUFFT_ALLOC_FAILED);
            CUCHECK_WARN_POINTER(freed + (64 << 20) - 1, 2);
            CUCHECK_WARN_POINTER((char *)4096, 1);
            CUCHECK_WARN_LAUNCH(increment, -1, 1, 0, stream, total);
            CUCHECK_LAUNCH(increment, 1, 1, 0, stream, total);
          }) == 1);
}

SCENARIO(unseen_capture) {
  replay(cudaStreamNonBlocking, [](cudaStream_t, int *) { SYNC_CHECK(); });
}

static struct owner {
  void *memory;
  cudaStream_t stream;
  cufftHandle plan;
  bool copies;
  ~owner() {
    if (!memory) return;
    SYNC_CHECK();
    if (copies) CHECK(cudaMemcpy(host, memory, 4, cudaMemcpyDeviceToHost));
    CHECK(cufftDestroy(plan));
    CHECK(cudaStreamDestroy(stream));
    CHECK(cudaFree(memory));
  }
} late;

SCENARIO(static_destructor) {
  late.memory = allocate<char>(4);
  CHECK(cudaStreamCreate(&late.stream));
  CHECK(cufftPlan1d(&late.plan, 256, CUFFT_C2C, 1));
}

SCENARIO(copy_in_static_destructor) {
  static_destructor();
  late.copies = true;
}

struct alignas(16) record {
  char tag;
  double weight;
};
template <class T, int N>
static __global__ void gather(T *__restrict__ out, const T *__restrict__ unused, const record r, char c, T x,
                              size_t n) {
  *out = N + r.tag + r.weight + c + x + n + !unused;
}
static __global__ void spin(volatile int *go) {
  while (!*go) {
  }
}

SCENARIO(arguments) {
  double *out = allocate<double>(1), got = 0;
  int runs = 0, *go;
  auto once = [&](int value) { return runs++, value; };
  CUCHECK_LAUNCH(gather<double, 1>, once(1), once(1), once(0), 0, out, NULL, {2, 0.5}, once(4), 8, 16);
  CHECK(cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost));
  REQUIRE(got == 32.5 && runs == 4);
  CHECK(cudaMallocHost(&go, sizeof *go));
  *go = 0;
  CUCHECK_CONFIG(idle, 1, 1, 0); // loads it now: a lazy load may wait for the kernel that spins
  CHECK(spin<<<1, 1>>>(go));
  REQUIRE(CUCHECK_ALLOW(cudaStreamQuery(0), cudaErrorNotReady) == cudaErrorNotReady);
  CUCHECK_LAUNCH(idle, 1, 1, 0, 0, nullptr);
  *go = 1;
  REQUIRE(CUCHECK_ALLOW(cudaMalloc(&out, 1ULL << 40), cudaErrorMemoryAllocation) == cudaErrorMemoryAllocation);
  SYNC_CHECK();
}

// CUCHECK_CONFIG, CUCHECK_LAUNCH and CUDA agree on shapes near every limit, and each refusal has its own cause.
SCENARIO(random_shapes) {
  static int causes;
  cucheck_set_handler(
      [](const cucheck_report *report, const char *, void *) {
        causes += report->findings[0].kind == CUCHECK_CAUSE && !cucheck__starts_with(report->findings[0].id, "driver");
        if (report->stops) throw report->code;
      },
      nullptr);
  std::mt19937 random(1);
  auto near = [&](std::initializer_list<unsigned> edges) {
    return random() % 3 ? 1 : edges.begin()[random() % edges.size()] + (unsigned)(random() % 3) - 1;
  };
  void (*kernels[])(float *) = {idle, bounded, tiled, hungry};
  CHECK(cudaFuncSetAttribute(bounded, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
  int refused = 0, rounds = 3000;
  for (int i = 0; i < rounds; i++) {
    auto kernel = kernels[i % 4];
    dim3 grid(near({1, 2, 0x80000001}), near({1, 2, 65535}), near({1, 2, 65535}));
    dim3 block(near({1, 32, 128, 512, 576, 640, 1024}), near({1, 4, 16, 32, 1024}), near({1, 2, 64}));
    size_t shared = near({1, 45056, 49152, 60000, 0x80000000, 0xfffffffe});
    if (grid.y > 60000 && grid.z > 60000) grid.y = 1; // legal, but slow
    kernel<<<grid, block, shared>>>(nullptr);
    bool accepted = cudaGetLastError() == cudaSuccess, configured = true;
    causes = 0;
    try {
      CUCHECK_CONFIG(kernel, grid, block, shared);
    } catch (int) {
      configured = false;
    }
    bool launched = !CUCHECK_WARN_LAUNCH(kernel, grid, block, shared, 0, nullptr);
    refused += !accepted;
    if (configured != accepted || launched != accepted || causes != 2 * !accepted)
      printf("kernel %d, grid %u %u %u, block %u %u %u, shared %zu: CUDA %d, config %d, launch %d, causes %d\n", i % 4,
             grid.x, grid.y, grid.z, block.x, block.y, block.z, shared, accepted, configured, launched, causes);
  }
  REQUIRE(refused > rounds / 5 && refused < rounds * 4 / 5);
  SYNC_CHECK();
}
