// The command's findings, from constructed incidents: no GPU is needed, and some cases would take two.
#include "tests/support/support.h"
#include "src/writer.h"
#include "tool/diagnose/findings.h"

static incident what;
static story told = {.incident = &what, .program = "./solver"};
static device_fault fault;

// Stack N stands for line 10 N of solver.cu.
static const char *json(void) {
  static cucheck_page page;
  cucheck_report report;
  for (int i = 1; i < MOST_STACKS; i++) {
    told.places[i] = (source_place){.file = "solver.cu", .line = 10 * i};
    told.looked_up[i] = true;
  }
  explain_incident(&report, &told);
  cucheck_write(&page, &report, CUCHECK_JSON);
  return page.text;
}

static memory_facts live(size_t size, size_t offset) {
  return (memory_facts){
      {.address = 0x7f0000000000 + offset, .base = 0x7f0000000000, .size = size}, .recorded = true, .allocated_at = 2};
}
static memory_facts somewhere(cucheck_place place) {
  return (memory_facts){.pointer = {.address = place == CUCHECK_NULL ? 0 : 0x550000000000, .place = place}};
}
static memory_facts freed(void) {
  memory_facts memory = live(64, 0);
  memory.pointer.place = CUCHECK_NOWHERE, memory.freed = true, memory.freed_at = 3;
  return memory;
}

static void fail(incident_kind kind, int status) { what.kind = kind, what.status = status, what.stack = 1; }

// scale(float *, const float *, size_t)
static launch_facts *add_launch(stack_index stack, memory_facts second) {
  launch_facts *launch = &what.launches[what.launch_count++];
  *launch = (launch_facts){.kernel = "_Z5scalePfPKfm",
                           .shape = {{{4, 1, 1}}, {{8, 8, 1}}, 0},
                           .stack = stack,
                           .layout = {3, 3, {0, 8, 16}, {8, 8, 8}},
                           .words = {0x7f0000000000, second.pointer.address, 0},
                           .memory = {live(64, 0), second, somewhere(CUCHECK_NULL)}};
  what.streams_in_flight++;
  return launch;
}

Test(command_findings, one_launch_in_flight_is_the_cause) {
  fail(KERNEL_FAULT, 700);
  add_launch(4, somewhere(CUCHECK_NULL));
  expect_match(json(),
               "\"line\":40,.*\"lost\".*\"faulting_launch\".*scale<<<4, \\(8, 8, 1\\)>>>\\(0x7f0000000000, NULL, 0\\)");
  expect_match(json(), "argument 2 \\(float const\\*\\) is NULL");
  expect_no_match(json(), "argument 3"); // a count of zero is not a NULL
}

Test(command_findings, another_devices_memory_is_named) {
  memory_facts peer = live(64, 0);
  peer.pointer.place = CUCHECK_NO_ACCESS, peer.pointer.owner = 1;
  fail(KERNEL_FAULT, 700);
  add_launch(4, peer);
  expect_match(json(), "\"bad_argument\".*device 1.*device 0.*solver.cu:20");
}

Test(command_findings, of_several_launches_the_one_with_most_against_it_leads) {
  fail(KERNEL_FAULT, 700);
  add_launch(4, live(64, 0));
  add_launch(5, somewhere(CUCHECK_NULL));
  add_launch(6, freed());
  expect_match(json(),
               "\"line\":60,.*\"several_launches\".*solver.cu:60.*freed at solver.cu:30.*solver.cu:50.*solver.cu:40");
  expect_no_finding(json(), "faulting_launch");
}

Test(command_findings, a_launch_is_only_a_suspect_if_progress_is_unknown) {
  fail(KERNEL_FAULT, 700);
  add_launch(4, live(64, 0));
  what.progress_unknown = true;
  expect_no_finding(json(), "faulting_launch");
  expect_finding(json(), "launch");
}

Test(command_findings, a_hardware_error_blames_no_launch) {
  fail(KERNEL_FAULT, 214);
  add_launch(4, somewhere(CUCHECK_NULL));
  expect_no_match(json(), "scale");
  expect_finding(json(), "lost");
}

Test(command_findings, a_graph_shows_its_suspicious_kernel) {
  fail(KERNEL_FAULT, 700);
  add_launch(4, live(64, 0))->kind = GRAPH_LAUNCH;
  add_launch(5, live(64, 0))->kind = GRAPH_KERNEL;
  add_launch(6, somewhere(CUCHECK_HOST))->kind = GRAPH_KERNEL;
  expect_match(json(), "\"line\":40,.*graph launch.*\"graph_kernel\".*solver.cu:60.*host memory");
  expect_no_match(json(), "solver.cu:50");
}

Test(command_findings, a_struct_is_searched_and_a_count_in_it_is_not_host_memory) {
  fail(KERNEL_FAULT, 700);
  launch_facts *launch = add_launch(4, freed());
  strcpy(launch->kernel, "_Z5clear4view");
  launch->layout = (parameter_layout){1, 1, {0}, {24}};
  launch->memory[2].pointer = (cucheck_pointer){.address = 4194304, .place = CUCHECK_HOST};
  expect_match(json(), "byte 8 of argument 1 \\(view\\) holds memory freed");
  expect_no_match(json(), "host memory");
}

Test(command_findings, a_dump_gives_the_users_innermost_line) {
  fail(KERNEL_FAULT, 0);
  fault = (device_fault){
      .dump = {.exception = 6, .kernel = "_Z5scalePfPKfm", .has_thread = true, .whole_warp = true, .block = {3}},
      .code = {"ATOMG.E.ADD R2, [R4]",
               3,
               {{"/usr/local/cuda/include/atomic.hpp", 107}, {"kernel.cu", 2}, {"kernel.cu", 9}}}};
  told.device_fault = &fault;
  expect_match(json(), "\"kernel.cu\",\"line\":2,.*\"code\":716.*\"misaligned\".*atomic on global.*kernel.cu:9.*block "
                       "\\(3, 0, 0\\), in the warp");
}

Test(command_findings, a_missing_dump_is_said) {
  fail(KERNEL_FAULT, 700);
  fault.problem = read_dump("/nonexistent", &fault.dump, NULL);
  told.device_fault = &fault;
  expect_match(json(), "\"severity\":\"error\".*\"no_dump\"");
}

Test(command_findings, copies) {
  fail(FAILED_COPY, 1);
  what.destination = (operand_facts){live(4000, 1000), DEVICE_SIDE, 3001};
  what.source = (operand_facts){somewhere(CUCHECK_HOST), HOST_SIDE, 3001};
  expect_match(json(), "\"overrun\".*3001 bytes.*1000 bytes.*4000 bytes.*solver.cu:20");
  what.destination.bytes = 3000;
  expect_finding(json(), "refused");
  what.destination.expected = HOST_SIDE, what.source.expected = DEVICE_SIDE;
  expect_match(json(), "\"wrong_side\".*cudaMemcpyHostToDevice");
  what.destination.bytes = (size_t)-8;
  expect_match(json(), "\"negative_size\".* -8,");
}

Test(command_findings, frees) {
  fail(FAILED_FREE, 1);
  what.destination = (operand_facts){freed(), DEVICE_SIDE, 0};
  expect_match(json(), "\"double_free\".*solver.cu:30.*solver.cu:20");
  what.destination.memory = live(64, 8);
  expect_finding(json(), "interior_free");
  what.destination.memory = somewhere(CUCHECK_HOST);
  expect_finding(json(), "host_free");
  what.destination = (operand_facts){live(64, 0), HOST_SIDE, 0};
  expect_match(json(), "\"wrong_free\".*with cudaFree\"");
}

Test(command_findings, allocations) {
  fail(FAILED_ALLOCATION, 2);
  what.requested = 3000, what.free_memory = 2000, what.total_memory = 9000, what.largest[0] = live(7000, 0);
  expect_match(json(), "\"shortage\".*3000 bytes.*2000 bytes.*9000 bytes.*\"largest\".*7000 bytes.*solver.cu:20");
  what.requested = (size_t)INT32_MIN;
  expect_match(json(), "\"negative_size\".*-2147483648");
}

Test(command_findings, launches) {
  fail(FAILED_LAUNCH, 720);
  launch_facts *launch = add_launch(1, live(64, 0));
  what.limits =
      (cucheck_limits){{INT32_MAX, 65535, 65535}, {1024, 1024, 64}, 1024, 65536, 99000, 1024, 32, 0, 49152, {0}};
  what.resident_blocks = 3;
  expect_match(json(), "\"not_resident\".* 4 blocks.* 3 ");
  what.status = 1, what.resident_blocks = 0, launch->shape.block.side[2] = 65;
  expect_finding(json(), "side_too_large");
}

Test(command_findings, slack) {
  fail(SLACK_WRITTEN, 0);
  what.destination.memory = live(1000, 0);
  what.first_changed = 1000, what.last_changed = 1003;
  expect_match(json(), "\"line\":20,.*\"overrun\".*1000 to 1003.*solver.cu:10.*--align 8");
}
