// The command's findings, from constructed incidents: no GPU is needed, and some cases would take two.
#include "tests/command/constructed.h"

Test(command_findings, one_launch_in_flight_is_the_cause) {
  post(KERNEL_FAULT, 700);
  add_launch(4, somewhere(CUCHECK__NULL));
  expect_match(json(),
               "\"line\":40,.*\"lost\".*\"faulting_launch\".*scale<<<4, \\(8, 8, 1\\)>>>\\(0x7f0000000000, NULL, 0\\)");
  expect_match(json(), "argument 2 \\(float const\\*\\) is NULL");
  expect_no_match(json(), "argument 3"); // a count of zero is not a NULL
}

Test(command_findings, another_devices_memory_is_named) {
  memory_facts peer = live(64, 0);
  peer.pointer.place = CUCHECK__NO_ACCESS, peer.pointer.owner = 1;
  post(KERNEL_FAULT, 700);
  add_launch(4, peer);
  expect_match(json(), "\"bad_argument\".*device 1.*device 0.*solver.cu:20");
}

Test(command_findings, of_several_launches_the_one_with_most_against_it_leads) {
  post(KERNEL_FAULT, 700);
  add_launch(4, live(64, 0));
  add_launch(5, somewhere(CUCHECK__NULL));
  add_launch(6, freed());
  expect_match(json(),
               "\"line\":60,.*\"several_launches\".*solver.cu:60.*freed at solver.cu:30.*solver.cu:50.*solver.cu:40");
  expect_no_finding(json(), "faulting_launch");
}

Test(command_findings, a_launch_is_only_a_suspect_if_progress_is_unknown) {
  post(KERNEL_FAULT, 700);
  add_launch(4, live(64, 0));
  posted.progress_incomplete = true;
  expect_no_finding(json(), "faulting_launch");
  expect_finding(json(), "launch");
}

Test(command_findings, a_hardware_error_blames_no_launch) {
  post(KERNEL_FAULT, 214);
  add_launch(4, somewhere(CUCHECK__NULL));
  expect_no_match(json(), "scale");
  expect_finding(json(), "lost");
}

Test(command_findings, a_graph_shows_its_suspicious_kernel) {
  post(KERNEL_FAULT, 700);
  add_launch(4, live(64, 0))->kind = GRAPH_LAUNCH;
  add_launch(5, live(64, 0))->kind = GRAPH_KERNEL;
  add_launch(6, somewhere(CUCHECK__HOST))->kind = GRAPH_KERNEL;
  expect_match(json(), "\"line\":40,.*graph launch.*\"graph_kernel\".*solver.cu:60.*host memory");
  expect_no_match(json(), "solver.cu:50");
}

Test(command_findings, a_struct_is_searched_and_a_count_in_it_is_not_host_memory) {
  post(KERNEL_FAULT, 700);
  launch_facts *launch = add_launch(4, freed());
  strcpy(launch->kernel, "_Z5clear4view");
  launch->layout = (parameter_layout){1, 1, {0}, {24}};
  launch->memory[2].pointer = (cucheck__pointer){.address = 4194304, .place = CUCHECK__HOST};
  expect_match(json(), "byte 8 of argument 1 \\(view\\) holds memory freed");
  expect_no_match(json(), "host memory");
}

Test(command_findings, launches) {
  fail(FAILED_LAUNCH, 720);
  launch_facts *launch = add_launch(1, live(64, 0));
  posted.limits =
      (cucheck__limits){{INT32_MAX, 65535, 65535}, {1024, 1024, 64}, 1024, 65536, 99000, 1024, 32, 0, 49152, {0}, 0};
  posted.has_limits = true;
  posted.resident_blocks = 3;
  expect_match(json(), "\"not_resident\".* 4 blocks.* 3 ");
  posted.status = 1, posted.resident_blocks = 0, launch->shape.block.side[2] = 65;
  expect_finding(json(), "side_too_large");
}
