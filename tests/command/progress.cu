// Faults behind streams, events and graphs. Each launch stores a tag by which tests know it. These
// also run on the simulated CUDA, with SIM_HANG=endless.
#include "scenario.h"
#include <fstream>
#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

__global__ void store(int *to, int tag) { *to = tag; }

// It outlasts the fault, but does not hold the GPU for long if a test goes wrong.
__global__ void endless(volatile int *to, int tag) {
  for (long long start = clock64(); clock64() - start < 10000000000;) *to = tag;
}

static int *good() { return allocate<int>(1); }

// It is too large to share its pages, and nothing is allocated afterwards.
static int *freed() {
  int *memory = allocate<int>(16 << 20);
  cudaFree(memory);
  return memory;
}

static cudaStream_t new_stream(unsigned flags = cudaStreamNonBlocking) {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}

// Keeps a stream's work back until `open` is called, so that all of it is queued first. It opens by
// itself in the end, in case the driver makes one of those calls wait for it.
struct gate {
  volatile bool is_open = false;
  explicit gate(cudaStream_t stream) { cudaLaunchHostFunc(stream, wait_for, this); }
  static void wait_for(void *self) {
    for (int ms = 0; ms < 2000 && !static_cast<gate *>(self)->is_open; ms++) usleep(1000);
  }
  void open() { is_open = true; }
};

static void finish() {
  cudaDeviceSynchronize(); // @finish
}

SCENARIO(without_a_fault) { store<<<1, 1>>>(good(), 2); }

SCENARIO(among_many) {
  int *fine = good(), *bad = freed();
  for (int i = 0; i < 10000; i++) store<<<1, 1>>>(i == 9000 ? bad : fine, i);
}

SCENARIO(behind_an_event) {
  int *fine = good();
  cudaStream_t producer = new_stream(), consumer = new_stream();
  cudaEvent_t done = nullptr;
  cudaEventCreate(&done);
  gate start(producer);
  store<<<1, 1, 0, producer>>>(nullptr, 1);
  cudaEventRecord(done, producer);
  cudaStreamWaitEvent(consumer, done);
  store<<<1, 1, 0, consumer>>>(fine, 2);
  start.open();
  finish();
}

static void one_after_the_other(cudaStream_t first, cudaStream_t second) {
  int *fine = good();
  gate start(first);
  store<<<1, 1, 0, first>>>(nullptr, 1);
  store<<<1, 1, 0, second>>>(fine, 2);
  start.open();
  finish();
}

SCENARIO(behind_the_legacy_stream) { one_after_the_other(cudaStreamLegacy, new_stream(0)); }
SCENARIO(before_the_legacy_stream) { one_after_the_other(new_stream(0), cudaStreamLegacy); }

SCENARIO(beside_a_launch_behind_a_gate) {
  cudaStream_t blocked = new_stream(0), faulting = new_stream();
  int *fine = good(), *bad = freed();
  cudaEvent_t done = nullptr;
  cudaEventCreate(&done);
  gate start(faulting);
  store<<<1, 1, 0, faulting>>>(bad, 1);
  cudaEventRecord(done, faulting);
  cudaStreamWaitEvent(blocked, done);
  store<<<1, 1>>>(fine, 2);
  start.open();
  finish();
}

SCENARIO(beside_a_launch_that_was_reported) {
  cudaStream_t reported = new_stream(), faulting = new_stream();
  int *pooled = nullptr;
  int *bad = freed();
  cudaMallocAsync(&pooled, sizeof *pooled, reported);
  cudaFreeAsync(pooled, reported);
  endless<<<1, 1, 0, reported>>>(pooled, 2);
  store<<<1, 1, 0, faulting>>>(bad, 1);
  finish();
}

SCENARIO(beside_a_finished_stream) {
  cudaStream_t finished = new_stream(), faulting = new_stream();
  int *fine = good(), *bad = freed();
  store<<<1, 1, 0, finished>>>(fine, 2);
  cudaStreamSynchronize(finished);
  store<<<1, 1, 0, faulting>>>(bad, 1);
  finish();
}

// The argument is how many other streams are busy.
SCENARIO(beside_busy_streams) {
  std::vector<cudaStream_t> streams(strtoul(program_words[2], nullptr, 10));
  for (cudaStream_t &stream : streams) stream = new_stream();
  cudaStream_t faulting = new_stream();
  int *fine = good(), *bad = freed();
  for (cudaStream_t stream : streams) endless<<<1, 1, 0, stream>>>(fine, 2);
  store<<<1, 1, 0, faulting>>>(bad, 1);
  finish();
}

SCENARIO(ahead_of_deep_queues) {
  cudaStream_t faulting = new_stream();
  std::vector<cudaStream_t> streams(3);
  for (cudaStream_t &stream : streams) stream = new_stream();
  cudaEvent_t done = nullptr;
  cudaEventCreate(&done);
  int *fine = good(), *bad = freed();
  gate start(faulting);
  store<<<1, 1, 0, faulting>>>(bad, 1);
  cudaEventRecord(done, faulting);
  for (cudaStream_t stream : streams) {
    cudaStreamWaitEvent(stream, done);
    for (int i = 0; i < 200; i++) store<<<1, 1, 0, stream>>>(fine, 2);
  }
  start.open();
  finish();
}

SCENARIO(from_threads_that_share_a_stream) {
  int *fine = good(), *bad = freed();
  std::thread threads[4];
  for (int id = 0; id < 4; id++)
    threads[id] = std::thread([=] {
      for (int i = 0; i < 500; i++) {
        bool faults = id == 2 && i == 250;
        store<<<1, 1>>>(faults ? bad : fine, faults ? 1 : 2);
      }
    });
  for (std::thread &thread : threads) thread.join();
  finish();
}

SCENARIO(on_the_second_device) {
  int *first = good();
  endless<<<1, 1>>>(first, 2);
  cudaSetDevice(1);
  store<<<1, 1>>>(first, 1);
  finish();
}

SCENARIO(after_a_reset) {
  store<<<1, 1>>>(good(), 2);
  cudaDeviceReset();
  store<<<1, 1>>>(freed(), 1);
}

SCENARIO(while_the_host_sleeps) {
  store<<<1, 1>>>(freed(), 1);
  sleep(60);
}

// These stand for a cuFFT that is linked statically.
__attribute__((noinline)) static void transform() { store<<<1, 1>>>(nullptr, 1); }
extern "C" __attribute__((noinline)) void cufftCreate() { cudaSetDevice(0); }
extern "C" __attribute__((noinline)) void cufftExecC2C() { transform(); }

SCENARIO(in_a_static_library) {
  cufftCreate();
  cufftExecC2C(); // @static_library
}

// It stands for a stray write: the launch that has been posted is overwritten.
SCENARIO(then_damage_the_mailbox) {
  store<<<1, 1>>>(freed(), 1);
  finish();
  const char *folder = getenv("CUCHECK_RUN_FOLDER");
  REQUIRE(folder);
  std::fstream mailbox(std::string(folder) + "/mailbox");
  std::string bytes(1 << 20, 0);
  mailbox.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  mailbox.seekp(static_cast<std::streamoff>(bytes.find("_Z5store")));
  mailbox << std::string(20000, '\x7f');
}

static void say_host_function(void * /*unused*/) { puts("succeeded"); }

// The argument names a way to wait. It prints a word if that says that all went well.
SCENARIO(then_wait) {
  const char *way = program_words[2];
  int *fine = good(), value = -1;
  cudaEvent_t done = nullptr;
  cudaEventCreate(&done);
  store<<<1, 1>>>(fine, 2);
  store<<<1, 1>>>(freed(), 1);
  cudaError_t status = strcmp(way, "launch") ? cudaErrorNotReady : cudaGetLastError();
  cudaEventRecord(done);
  if (!strcmp(way, "host")) cudaLaunchHostFunc(nullptr, say_host_function, nullptr);
  while (status == cudaErrorNotReady) {
    if (!strcmp(way, "device") || !strcmp(way, "host")) status = cudaDeviceSynchronize();
    if (!strcmp(way, "stream")) status = cudaStreamSynchronize(nullptr);
    if (!strcmp(way, "event")) status = cudaEventSynchronize(done);
    if (!strcmp(way, "stream_query")) status = cudaStreamQuery(nullptr);
    if (!strcmp(way, "event_query")) status = cudaEventQuery(done);
    if (!strcmp(way, "copy")) status = cudaMemcpy(&value, fine, sizeof value, cudaMemcpyDefault);
    if (!strcmp(way, "free")) status = cudaFree(fine);
  }
  REQUIRE(value == -1);
  puts(status ? cudaGetErrorName(status) : "succeeded");
}

static cudaGraph_t capture_one(int *to, int tag) {
  cudaStream_t stream = new_stream();
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  store<<<1, 1, 0, stream>>>(to, tag); // @captured
  cudaStreamEndCapture(stream, &graph);
  return graph;
}

static cudaGraphExec_t instantiate(cudaGraph_t graph) {
  cudaGraphExec_t exec = nullptr;
  OK(cudaGraphInstantiateWithFlags(&exec, graph, 0));
  return exec;
}

static void run_graph(cudaGraphExec_t exec) {
  cudaGraphLaunch(exec, nullptr);
  finish();
}

struct store_node {
  int *to;
  int tag;
  void *arguments[2] = {&to, &tag};
  cudaKernelNodeParams parameters = {reinterpret_cast<void *>(store), 1, 1, 0, arguments, nullptr};
};

static cudaGraphNode_t only_node(cudaGraph_t graph) {
  cudaGraphNode_t node = nullptr;
  size_t count = 1;
  OK(cudaGraphGetNodes(graph, &node, &count));
  return node;
}

SCENARIO(graph_by_hand) {
  cudaGraph_t graph = nullptr;
  cudaGraphNode_t node = nullptr;
  store_node bad{nullptr, 1};
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &bad.parameters)); // @by_hand
  run_graph(instantiate(graph));
}

SCENARIO(graph_cloned) {
  cudaGraph_t original = capture_one(nullptr, 1), clone = nullptr;
  OK(cudaGraphClone(&clone, original));
  OK(cudaGraphDestroy(original));
  run_graph(instantiate(clone));
}

SCENARIO(graph_as_child) {
  cudaGraph_t parent = nullptr;
  cudaGraphNode_t node = nullptr;
  OK(cudaGraphCreate(&parent, 0));
  OK(cudaGraphAddChildGraphNode(&node, parent, nullptr, 0, capture_one(nullptr, 1)));
  run_graph(instantiate(parent));
}

SCENARIO(graph_updated) {
  cudaGraphExec_t exec = instantiate(capture_one(good(), 2));
  cudaGraphExecUpdateResultInfo result;
  OK(cudaGraphExecUpdate(exec, capture_one(nullptr, 1), &result));
  run_graph(exec);
}

SCENARIO(graph_node_updated) {
  cudaGraph_t graph = capture_one(good(), 2);
  cudaGraphExec_t exec = instantiate(graph);
  store_node bad{nullptr, 1};
  OK(cudaGraphExecKernelNodeSetParams(exec, only_node(graph), &bad.parameters)); // @node_updated
  run_graph(exec);
}

SCENARIO(graph_updated_too_late) {
  cudaGraph_t graph = capture_one(nullptr, 1);
  cudaGraphExec_t exec = instantiate(graph);
  store_node fine{good(), 2};
  gate start(nullptr);
  cudaGraphLaunch(exec, nullptr);
  cudaGraphExecKernelNodeSetParams(exec, only_node(graph), &fine.parameters);
  start.open();
  finish();
}

SCENARIO(graph_of_thousands) {
  int *fine = good();
  cudaStream_t stream = new_stream();
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  for (int i = 0; i < 5000; i++) store<<<1, 1, 0, stream>>>(i == 4999 ? nullptr : fine, i);
  cudaStreamEndCapture(stream, &graph);
  run_graph(instantiate(graph));
}
