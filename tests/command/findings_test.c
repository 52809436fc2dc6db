// Findings about launches, from constructed incidents.
#include "tests/command/constructed.h"
#include "tool/diagnose/types.h"
#include "tool/protocol/seal.h"

static const uint64_t FIRST = 0x7f0000000000; // Where argument 1 points.
static const uint64_t SECOND = 0x7f1000000000;
static device_fault fault;

static launch_facts *fault_in(memory_facts second_argument) {
  post(KERNEL_FAULT, cudaErrorIllegalAddress);
  return add_launch(4, second_argument);
}

static memory_facts other_buffer(size_t size) {
  memory_facts memory = live(size, 0);
  memory.pointer.address = memory.pointer.base = SECOND;
  memory.allocated_at = 7;
  return memory;
}

// clear(view), where the struct holds these words and a count.
static launch_facts *add_struct_launch(stack_index stack, memory_facts first, memory_facts second) {
  post(KERNEL_FAULT, cudaErrorIllegalAddress);
  launch_facts *launch = add_launch(stack, second);
  strcpy(launch->kernel, "_Z5clear4view");
  launch->layout = (parameter_layout){1, 1, {0}, {24}};
  launch->memory[0] = first;
  launch->memory[2].pointer = (cucheck__pointer){.address = 4194304, .place = CUCHECK__HOST};
  return launch;
}

// Thread N of the faulting warp uses the Nth address.
static void dump_shows(access_kind kind, int count, const uint64_t *addresses) {
  enum { WARP_ILLEGAL_ADDRESS = 14 };
  fault.dump.exception = WARP_ILLEGAL_ADDRESS;
  fault.dump.has_thread = count;
  fault.access = (memory_access){.kind = kind, .space = GLOBAL_SPACE, .bytes = 4, .count = count};
  for (int i = 0; i < count; i++) fault.access.threads[i] = (thread_address){{i}, addresses[i]};
  view.device_fault = &fault;
}

Test(launch_findings, the_one_running_launch_is_the_cause) {
  fault_in(somewhere(CUCHECK__NULL));
  expect_match(json(), "\"line\":40,.*\"lost\".*\"faulting_launch\".*"
                       "scale<<<4, \\(8, 8, 1\\)>>>\\(0x7f0000000000, NULL, 0\\)");
  expect_match(json(), "argument 2 \\(float const\\*\\) is NULL");
  expect_no_match(json(), "argument 3"); // A count of zero is not a NULL.
}

Test(launch_findings, another_devices_memory_is_named) {
  memory_facts peer = live(64, 0);
  peer.pointer.place = CUCHECK__NO_ACCESS;
  peer.pointer.owner = 1;
  fault_in(peer);
  expect_match(json(), "\"bad_argument\".*device 1.*device 0.*solver.cu:20");
}

Test(launch_findings, several_are_headed_by_the_call_that_noticed_and_ranked) {
  fault_in(live(64, 0));
  add_launch(5, somewhere(CUCHECK__NULL));
  add_launch(6, freed());
  expect_match(json(), "\"line\":10,.*\"several_launches\".*solver.cu:60.*freed at solver.cu:30.*"
                       "solver.cu:50.*solver.cu:40");
  expect_no_finding(json(), "faulting_launch");
}

Test(launch_findings, a_launch_is_only_a_suspect_if_others_were_not_followed) {
  fault_in(live(64, 0));
  posted.progress_incomplete = true;
  expect_match(json(), "\"line\":10,.*\"launch\".*\"not_followed\"");
}

Test(launch_findings, a_hardware_error_blames_no_launch) {
  fault_in(somewhere(CUCHECK__NULL));
  posted.status = cudaErrorECCUncorrectable;
  expect_no_match(json(), "scale");
  expect_finding(json(), "lost");
}

Test(launch_findings, a_null_argument_does_not_explain_an_assert) {
  fault_in(somewhere(CUCHECK__NULL));
  posted.status = cudaErrorAssert;
  expect_no_finding(json(), "bad_argument");
}

Test(launch_findings, a_misaligned_argument_explains_only_a_misaligned_address) {
  fault_in(live(64, 2));
  expect_no_finding(json(), "misaligned_argument");
  posted.status = cudaErrorMisalignedAddress;
  expect_match(json(), "argument 2 [^\"]* is 0x7f0000000002, not a multiple of 4");
}

Test(launch_findings, a_graph_leads_with_its_suspicious_kernel) {
  *fault_in(live(64, 0)) = (launch_facts){.kind = GRAPH_LAUNCH, .stack = 4};
  add_launch(5, live(64, 0))->kind = GRAPH_KERNEL;
  add_launch(6, somewhere(CUCHECK__HOST))->kind = GRAPH_KERNEL;
  expect_match(json(), "\"line\":40,.*in a graph.*solver.cu:60.*host memory.*solver.cu:50");
  posted.launches[0].kernels_left_out = 100;
  expect_match(json(), "solver.cu:60.*any of 101 other kernels");
  expect_no_match(json(), "solver.cu:50");
}

Test(launch_findings, a_struct_is_searched_but_its_counts_and_zeros_are_not_evidence) {
  add_struct_launch(4, somewhere(CUCHECK__NULL), freed());
  expect_match(json(), "byte 8 of argument 1 \\(view\\) is memory freed");
  posted.launches[0].memory[1] = somewhere(CUCHECK__NULL);
  expect_no_match(json(), "\"suspect\"");
}

Test(launch_findings, a_host_pointer_in_a_struct_counts_only_without_device_pointers) {
  add_struct_launch(4, somewhere(CUCHECK__NULL), somewhere(CUCHECK__HOST));
  expect_match(json(), "byte 8 of argument 1 \\(view\\) is host memory");
  posted.launches[0].memory[0] = live(64, 0);
  expect_no_match(json(), "host memory");
}

Test(launch_findings, a_struct_never_chooses_between_launches) {
  fault_in(live(64, 0));
  add_struct_launch(5, freed(), freed());
  expect_match(json(), "solver.cu:40.*solver.cu:50");
  expect_no_match(json(), "freed");
}

Test(launch_findings, a_librarys_kernel_and_structs_stay_private) {
  add_struct_launch(4, freed(), somewhere(CUCHECK__HOST));
  strcpy(view.stacks[4].library, "cuFFT");
  expect_match(json(), "the fault is in a kernel of cuFFT");
  expect_no_match(json(), "clear|\"suspect\"|byte|device code");
}

Test(launch_findings, a_librarys_pointer_counts_unless_it_is_null) {
  fault_in(somewhere(CUCHECK__NULL));
  strcpy(view.stacks[4].library, "cuBLAS");
  expect_no_match(json(), "NULL");
  posted.launches[0].memory[1] = somewhere(CUCHECK__HOST);
  expect_match(json(), "a pointer that cuBLAS was given is host memory");
}

Test(launch_findings, a_parameter_without_a_type_is_not_called_null) {
  strcpy(fault_in(somewhere(CUCHECK__NULL))->kernel, "add_kernel");
  expect_no_match(json(), "NULL");
}

Test(launch_findings, python_is_told_how_to_get_its_line) {
  add_struct_launch(4, freed(), freed());
  view.stacks[4].from_python = true;
  expect_match(json(), "\"python_line\".*CUDA_LAUNCH_BLOCKING=1");
  expect_no_match(json(), "\"suspect\"| -g");
}

Test(launch_findings, callers_follow_a_launch_and_an_allocation) {
  fault_in(live(64, 0));
  view.stacks[4] = (user_stack){.count = 2, .frames[1] = {.file = "main.cu", .line = 7}};
  view.stacks[2] = (user_stack){.count = 2, .frames[1] = {.file = "main.cu", .line = 3}};
  expect_match(json(), "was called from main.cu:7\".*made at solver.cu:20, called from main.cu:3");
}

Test(buffer_findings, lengths_stand_beside_the_thread_count) {
  fault_in(live(4000, 1000));
  expect_match(json(), "has 256 threads.*argument 1 \\(float\\*\\) has 16 elements, in an "
                       "allocation of 64 bytes.*has 750 elements, 1000 bytes into");
}

Test(buffer_findings, the_thread_that_left_a_buffer_is_found) {
  fault_in(other_buffer(4000));
  dump_shows(READ_ACCESS, 3, (uint64_t[]){SECOND + 3996, SECOND + 4020, SECOND + 4024});
  expect_match(json(), "thread \\(1, 0, 0\\).*is 20 bytes past the end of argument 2 "
                       "\\(float const\\*\\): element 1005 of 1000.*solver.cu:70");
  expect_no_finding(json(), "thread_count");
}

Test(buffer_findings, an_underrun_has_a_negative_element) {
  fault_in(other_buffer(4000));
  dump_shows(READ_ACCESS, 1, (uint64_t[]){SECOND - 4});
  expect_match(json(), "4 bytes before the start of argument 2 [^\"]*: element -1 of 1000");
}

Test(buffer_findings, a_proved_overrun_acquits_an_optional_null) {
  fault_in(somewhere(CUCHECK__NULL));
  dump_shows(READ_ACCESS, 1, (uint64_t[]){FIRST + 64});
  expect_match(json(), "just past the end of argument 1");
  expect_no_finding(json(), "bad_argument");
}

Test(buffer_findings, a_write_acquits_a_pointer_to_const) {
  fault_in(somewhere(CUCHECK__NULL));
  dump_shows(WRITE_ACCESS, 0, NULL);
  expect_no_match(json(), "argument 2");
  dump_shows(READ_ACCESS, 0, NULL);
  expect_finding(json(), "bad_argument");
}

Test(buffer_findings, a_buffer_that_is_no_argument_is_found_by_the_registers) {
  fault_in(live(64, 0));
  posted.nearby[posted.nearby_count++] = other_buffer(4000);
  dump_shows(WRITE_ACCESS, 1, (uint64_t[]){SECOND + 4096});
  expect_match(json(), "96 bytes past the end of a buffer.*4000 bytes.*solver.cu:70");
}

Test(buffer_findings, an_address_far_from_every_buffer_blames_none) {
  fault_in(somewhere(CUCHECK__NULL));
  dump_shows(READ_ACCESS, 1, (uint64_t[]){FIRST + (1ULL << 32)});
  expect_match(json(), "the address was 0x7f0100000000.*\"thread_count\"");
  expect_no_match(json(), "outside_buffer|bad_argument");
  dump_shows(READ_ACCESS, 1, (uint64_t[]){1ULL << 32});
  expect_finding(json(), "bad_argument");
}

Test(buffer_findings, the_element_matches_any_index) {
  uint64_t seed = 11;
  launch_facts *launch = fault_in(other_buffer(4));
  for (int i = 0; i < 200; i++) {
    long long length = 1 + (long long)(next_random(&seed) % 100000);
    long long beyond = (long long)(next_random(&seed) % 100000);
    long long index = i % 2 ? length + beyond : -1 - beyond;
    char expected[64];
    launch->memory[1] = other_buffer(4 * length);
    dump_shows(READ_ACCESS, 1, (uint64_t[]){SECOND + 4 * index});
    snprintf(expected, sizeof expected, "element %lld of %lld\"", index, length);
    expect_match(json(), expected);
  }
}

Test(buffer_findings, a_fault_in_shared_memory_gives_its_size_and_no_buffers) {
  launch_facts *launch = fault_in(somewhere(CUCHECK__NULL));
  launch->static_shared = 128;
  launch->shape.shared = 64;
  dump_shows(READ_ACCESS, 0, NULL);
  fault.access.space = SHARED_SPACE;
  expect_match(json(), "128 bytes of static shared memory, and the launch adds 64 bytes");
  expect_no_match(json(), "argument [12]");
}

Test(types, give_the_size_and_alignment_of_an_element) {
  cr_expect_eq(element_of("float3 const*").size, 12);
  cr_expect_eq(element_of("float3 const*").alignment, 4);
  cr_expect_eq(element_of("double4*").alignment, 16);
  cr_expect(element_of("char const* const*").is_const);
  cr_expect_not(element_of("char const**").is_const);
  cr_expect_eq(element_of("void*").size, 0);
  cr_expect_eq(element_of("float5*").size, 0);
}

Test(launch_findings, a_refused_launch_is_held_against_the_limits) {
  fail(FAILED_LAUNCH, cudaErrorCooperativeLaunchTooLarge);
  launch_facts *launch = add_launch(1, live(64, 0));
  posted.has_limits = true;
  posted.limits = (cucheck__limits){.grid = {INT32_MAX, 65535, 65535},
                                    .block = {1024, 1024, 64},
                                    .threads = 1024,
                                    .registers = 65536,
                                    .kernel_threads = 1024};
  posted.resident_blocks = 3;
  expect_match(json(), "\"not_resident\".* 4 blocks.* 3 ");
  launch->shape.block.side[2] = 65;
  expect_finding(json(), "side_too_large");
}

Test(seal, changes_with_any_byte_of_an_incident) {
  uint64_t seed = 5;
  uint64_t intact = seal_of(&posted);
  for (int i = 0; i < 100; i++) {
    unsigned char *byte = (unsigned char *)&posted + next_random(&seed) % offsetof(incident, seal);
    *byte = 1 + next_random(&seed) % 255;
    cr_expect_neq(seal_of(&posted), intact);
    *byte = 0;
  }
}
