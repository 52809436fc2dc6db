// Which launch faulted, and what was wrong with it.
#include "src/diagnose/state.h"
#include "tool/diagnose/buffers.h"
#include "tool/diagnose/fault_ids.h"
#include "tool/diagnose/findings.h"
#include "tool/diagnose/launch_wording.h"

enum { MOST_LISTED = 4 };

typedef struct {
  cucheck_report *report;
  incident_view *view;
  const device_fault *dump; // It is NULL if there is no dump to read.
  int status;
  bool is_bad_address; // In global memory, so that the arguments may have to do with it.

  parsed_launch launches[MOST_LAUNCHES];
  int launch_count;
  const parsed_launch *guilty;        // The one launch that was running, or NULL.
  const parsed_launch *guilty_kernel; // That launch, or the one kernel of its graph, or NULL.
} fault_inquiry;

static bool is_graph_kernel(const fault_inquiry *fault, const parsed_launch *launch) {
  return launch < fault->launches + fault->launch_count && launch->facts->kind == GRAPH_KERNEL;
}

// A graph launch weighs what its most suspicious kernel does.
static cucheck__place weigh(const fault_inquiry *fault, const parsed_launch *launch) {
  if (!fault->is_bad_address) return CUCHECK__REACHABLE;
  cucheck__place weight = weigh_launch(launch);
  if (launch->facts->kind != GRAPH_LAUNCH) return weight;
  for (const parsed_launch *kernel = launch + 1; is_graph_kernel(fault, kernel); kernel++)
    if (weigh_launch(kernel) > weight) weight = weigh_launch(kernel);
  return weight;
}

typedef struct {
  const parsed_launch *members[MOST_LAUNCHES];
  int count;
} ranking;

// The most suspicious come first, and equals keep their order.
static void rank(const fault_inquiry *fault, ranking *into, const parsed_launch *launch) {
  int at = into->count++;
  for (; at && weigh(fault, into->members[at - 1]) < weigh(fault, launch); at--)
    into->members[at] = into->members[at - 1];
  into->members[at] = launch;
}

static ranking rank_running(const fault_inquiry *fault) {
  ranking running = {0};
  for (const parsed_launch *each = fault->launches; each < fault->launches + fault->launch_count;
       each++)
    if (!is_graph_kernel(fault, each)) rank(fault, &running, each);
  return running;
}

static ranking rank_kernels(const fault_inquiry *fault, const parsed_launch *graph) {
  ranking kernels = {0};
  for (const parsed_launch *each = graph + 1; is_graph_kernel(fault, each); each++)
    rank(fault, &kernels, each);
  return kernels;
}

// A kernel may launch others, whose arguments the host never sees.
static bool is_other_kernel(const device_fault *fault, const parsed_launch *launch) {
  if (!fault) return false;
  return fault->dump.launched_by_device ||
         (*fault->dump.kernel && strcmp(fault->dump.kernel, launch->facts->kernel) != 0);
}

static void find_guilty(fault_inquiry *fault) {
  const incident *posted = fault->view->incident;
  ranking running = rank_running(fault);
  if (running.count != 1 || posted->launches_left_out || posted->progress_incomplete) return;
  fault->guilty = running.members[0];
  if (fault->guilty->facts->kind == KERNEL_LAUNCH) fault->guilty_kernel = fault->guilty;
  // Without a dump, the fault may be in one of the graph's other nodes.
  ranking kernels = rank_kernels(fault, fault->guilty);
  if (fault->dump && kernels.count == 1 && !kernels.members[0]->facts->alike &&
      !fault->guilty->facts->kernels_left_out)
    fault->guilty_kernel = kernels.members[0];
  if (fault->guilty_kernel && is_other_kernel(fault->dump, fault->guilty_kernel))
    fault->guilty_kernel = NULL;
}

// Returns false if it looks just like one that is listed already, and so has added no line.
static bool list_suspect(const fault_inquiry *fault, const parsed_launch *launch, const char *id) {
  int lines_before = fault->report->finding_count;
  cucheck__say(fault->report, CUCHECK_SUSPECT, id, "%s%s",
               launch->facts->kind == GRAPH_KERNEL ? "in that graph, " : "",
               describe_placed_launch(fault->view, launch).text);
  if (fault->is_bad_address) explain_bad_arguments(fault->report, fault->view, launch, false);
  return fault->report->finding_count > lines_before;
}

// A few kernels of a large graph would mislead, unless something speaks against them.
static void list_graph_kernels(const fault_inquiry *fault, const parsed_launch *graph) {
  ranking kernels = rank_kernels(fault, graph);
  int total = graph->facts->kernels_left_out;
  for (int i = 0; i < kernels.count; i++)
    total += 1 + kernels.members[i]->facts->alike;
  bool has_few_calls = kernels.count <= MOST_LISTED && !graph->facts->kernels_left_out;
  bool lists_all = total <= MOST_LISTED || (has_few_calls && !weigh(fault, graph));
  int unlisted = total;
  for (int i = 0; i < kernels.count && i < MOST_LISTED; i++) {
    if (!lists_all && !weigh(fault, kernels.members[i])) break;
    list_suspect(fault, kernels.members[i], CUCHECK__ID(graph_kernel));
    unlisted -= 1 + kernels.members[i]->facts->alike;
  }
  if (unlisted)
    CUCHECK__SAY(fault->report, NOTE, graph_size, "it may be in any of %d%s kernels of the graph",
                 unlisted, unlisted < total ? " other" : "");
}

static void explain_several(const fault_inquiry *fault) {
  ranking running = rank_running(fault);
  int count = running.count + fault->view->incident->launches_left_out;
  if (count > 1)
    CUCHECK__SAY(fault->report, CAUSE, several_launches,
                 "%d streams were running, and the fault is in one of their launches", count);
  int listed = 0;
  for (int i = 0; i < running.count && listed < MOST_LISTED; i++) {
    listed += list_suspect(fault, running.members[i], CUCHECK__ID(launch));
    if (running.members[i]->facts->kind == GRAPH_LAUNCH && weigh(fault, running.members[i]))
      list_suspect(fault, rank_kernels(fault, running.members[i]).members[0],
                   CUCHECK__ID(graph_kernel));
  }
  if (count > listed)
    CUCHECK__SAY(fault->report, SUSPECT, more_launches, "and %d more", count - listed);
  if (fault->view->incident->progress_incomplete)
    CUCHECK__SAY(fault->report, NOTE, not_followed,
                 "some launches could not be followed, and the fault may be in one of those");
  else if (!count && !fault->dump)
    CUCHECK__SAY(fault->report, CAUSE, unseen_work,
                 "the fault is in earlier work that was no launch, such as a copy or a memset");
}

static void explain_guilty(const fault_inquiry *fault, bool heads_report) {
  const parsed_launch *guilty = fault->guilty;
  const parsed_launch *kernel = fault->guilty_kernel;
  const char *introduction = fault->dump ? "the launch was" : "the fault is in";
  if (!heads_report)
    CUCHECK__SAY(fault->report, CAUSE, faulting_launch, "%s %s", introduction,
                 describe_placed_launch(fault->view, guilty).text);
  else if (!fault->dump || guilty->origin != LIBRARYS_KERNEL) // The dump has said that much.
    CUCHECK__SAY(fault->report, CAUSE, faulting_launch, "%s %s", introduction,
                 describe_parsed_launch(guilty).text);
  if (guilty->facts->kind != GRAPH_LAUNCH) return;
  if (!kernel)
    list_graph_kernels(fault, guilty);
  else
    CUCHECK__SAY(fault->report, CAUSE, graph_kernel, "in that graph, %s",
                 describe_placed_launch(fault->view, kernel).text);
}

// The thread of the faulting warp whose address is known to be bad, and why it is.
typedef struct {
  const thread_address *thread;
  misused_buffer buffer;
} culprit;

static culprit find_culprit(const fault_inquiry *fault) {
  if (!fault->dump) return (culprit){0};
  const memory_access *access = &fault->dump->access;
  culprit found = {.thread = find_bad_address(fault->dump)};
  for (int i = 0; fault->is_bad_address && !found.thread && i < access->count; i++) {
    found.buffer = find_misused_buffer(fault->view->incident, fault->guilty_kernel,
                                       access->threads[i].address);
    if (found.buffer.memory) found.thread = &access->threads[i];
  }
  return found;
}

// No index takes a NULL as far as the addresses that CUDA hands out.
static bool may_come_from_null(const memory_access *access) {
  const uint64_t furthest = 1ULL << 40;
  for (int i = 0; i < access->count; i++)
    if (access->threads[i].address < furthest) return true;
  return !access->count;
}

// A NULL address acquits every argument that is not NULL, and a high one acquits those that are.
static cucheck__place accuse_arguments(const fault_inquiry *fault, bool address_is_null) {
  parsed_launch kernel = *fault->guilty_kernel;
  bool nulls_count = !fault->dump || may_come_from_null(&fault->dump->access);
  for (argument *each = kernel.arguments; each < kernel.arguments + kernel.argument_count; each++) {
    bool is_acquitted = each->evidence == CUCHECK__NULL ? !nulls_count : address_is_null;
    if (is_acquitted) each->evidence = CUCHECK__REACHABLE;
  }
  return explain_bad_arguments(fault->report, fault->view, &kernel, true);
}

static void explain_address(const fault_inquiry *fault, culprit found) {
  const parsed_launch *kernel = fault->guilty_kernel;
  if (found.buffer.memory) {
    explain_misused_buffer(fault->report, fault->view, kernel, found.buffer, found.thread->address);
    return;
  }
  bool address_is_null = found.thread; // It is the only other way for a thread to be convicted.
  if (!address_is_null && fault->dump && fault->dump->access.count == 1)
    CUCHECK__SAY(fault->report, CAUSE, fault_address, "the address was %#zx",
                 (size_t)fault->dump->access.threads[0].address);
  cucheck__place evidence = kernel ? accuse_arguments(fault, address_is_null) : CUCHECK__REACHABLE;
  if (address_is_null || evidence == CUCHECK__NULL)
    explain_earlier_shortage(fault->report, fault->view);
  // A NULL argument may be an optional one, unless the address bears it out.
  if (kernel && !address_is_null && evidence <= CUCHECK__NULL)
    explain_buffer_lengths(fault->report, fault->view, kernel);
}

static void explain_shared_size(cucheck_report *report, const launch_facts *launch) {
  if (launch->static_shared < 0) return;
  CUCHECK__SAY(report, NOTE, launch_shared,
               "each block has %s of static shared memory, and the launch adds %s",
               cucheck__bytes(launch->static_shared).text,
               cucheck__bytes(launch->shape.shared).text);
}

static void explain_memory(const fault_inquiry *fault, culprit found) {
  const parsed_launch *kernel = fault->guilty_kernel;
  if (fault->is_bad_address) explain_address(fault, found);
  if (!kernel || kernel->origin == LIBRARYS_KERNEL) return;
  if (fault->dump && fault->dump->access.space == SHARED_SPACE)
    explain_shared_size(fault->report, kernel->facts);
  else if (fault->status == cudaErrorMisalignedAddress)
    explain_misaligned_arguments(fault->report, kernel);
}

static void gather(fault_inquiry *fault) {
  const incident *posted = fault->view->incident;
  const device_fault *dump = fault->view->device_fault;
  fault->dump = dump && !dump->problem ? dump : NULL;
  fault->status = dump ? status_of_fault(dump, posted->status) : posted->status;
  memory_space space = fault->dump ? dump->access.space : UNKNOWN_SPACE;
  fault->is_bad_address =
      fault->status == cudaErrorIllegalAddress && (space == UNKNOWN_SPACE || space == GLOBAL_SPACE);

  // A failure of the hardware is no launch's doing.
  fault->launch_count = cucheck__is_kernel_fault(fault->status) ? posted->launch_count : 0;
  for (int i = 0; i < fault->launch_count; i++) {
    parse_launch(fault->view, &posted->launches[i], &fault->launches[i]);
    if (fault->dump && dump->access.kind == WRITE_ACCESS)
      keep_writable_arguments(&fault->launches[i]);
  }
  find_guilty(fault);
}

static void explain_end(const fault_inquiry *fault) {
  const device_fault *dump = fault->view->device_fault;
  const parsed_launch *kernel = fault->guilty_kernel;
  if (dump && dump->problem) CUCHECK__SAY(fault->report, NOTE, no_dump, "%s", dump->problem);
  explain_state(fault->report, fault->view, CUCHECK_LOST);
  // An assert has printed its own line, and a library's kernels have none.
  if (!dump && cucheck__is_kernel_fault(fault->status) && fault->status != cudaErrorAssert &&
      !(kernel && kernel->origin == LIBRARYS_KERNEL))
    cucheck__suggest_command(fault->report, fault->view->program, fault->view->has_arguments,
                             "gives the line of device code");
}

void explain_fault(cucheck_report *report, incident_view *view) {
  static fault_inquiry fault;
  memset(&fault, 0, sizeof fault);
  fault.report = report;
  fault.view = view;
  gather(&fault);

  const parsed_launch *kernel = fault.guilty_kernel;
  const char *library = kernel && kernel->origin == LIBRARYS_KERNEL ? kernel->library : NULL;
  bool in_device_code = fault.dump && has_device_line(fault.dump);
  stack_index host_stack = fault.guilty ? fault.guilty->facts->stack : view->incident->stack;
  culprit found = find_culprit(&fault);

  begin_at(report, view, in_device_code ? 0 : host_stack, fault.status);
  if (in_device_code) advise_on_lines(report, view, host_stack);
  if (fault.dump) explain_device_code(report, view, found.thread, library);
  if (fault.guilty)
    explain_guilty(&fault, !in_device_code);
  else if (cucheck__is_kernel_fault(fault.status))
    explain_several(&fault);
  explain_memory(&fault, found);
  explain_end(&fault);
}
