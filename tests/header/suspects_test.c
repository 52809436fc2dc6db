// Which launches are kept, and which of them a report names.
#include "finding_ids.h"

static cucheck__kernel kernels[20];

Test(suspects, a_suspect_names_its_place_its_shape_and_its_bad_arguments) {
  cucheck__kernel kernel = {"k<int, 2>", 3, 2, {0, 2}, {"int*", "float*"}};
  cucheck__kept_site site = {.file = "a.cu", .line = 5, .text = "CHECK(k<int, 2><<<g, b>>>(a, 1, b->c))"};
  cucheck__suspect suspect = {.launch = {.kernel = &kernel, .site = &site, .shape = {{{4, 1, 1}}, {{8, 8, 1}}, 0}},
                              .pointers = {{0}, {.place = CUCHECK__NULL}},
                              .evidence = CUCHECK__NULL};
  cucheck__explain_suspect(&report, &suspect);
  cr_expect_str_eq(report.findings[0].text, "a.cu:5: k<int, 2><<<4, (8, 8, 1)>>>, argument 3 (b->c) is NULL");
  suspect.launch.site = NULL;
  cucheck__explain_suspect(&report, &suspect);
  cr_expect_str_eq(report.findings[1].text, "k<int, 2><<<4, (8, 8, 1)>>>, argument 3 (float*) is NULL");
}

Test(suspects, the_strongest_and_the_latest_are_always_named) {
  uint64_t seed = 7;
  for (int round = 0; round < 2000; round++) {
    static cucheck__suspect all[30];
    static cucheck__facts facts;
    size_t count = 1 + next_random(&seed) % CUCHECK__COUNT(all);
    cucheck__place strongest = CUCHECK__REACHABLE;
    for (size_t i = 0; i < count; i++) {
      all[i] = (cucheck__suspect){.launch = {.number = i + 1, .kernel = &kernels[next_random(&seed) % 20]},
                                  .evidence = (cucheck__place)(next_random(&seed) % CUCHECK__FREED)};
      if (all[i].evidence > strongest) strongest = all[i].evidence;
    }
    cucheck__launch latest = all[count - 1].launch;
    facts.suspect_count = 0;
    cucheck__choose_suspects(&facts, all, count);
    if (facts.suspects[0].evidence != strongest || !cucheck__is_listed(&facts, &latest) ||
        facts.suspect_count > CUCHECK__MOST_SUSPECTS)
      cr_assert_fail("round %d", round);
  }
}

Test(suspects, a_loop_does_not_push_out_a_launch_of_another_family) {
  static cucheck__record record;
  for (uint64_t number = 1; number < 1000; number++) {
    uint64_t family = number == 7 ? 2 : 1;
    int slot = cucheck__choose_slot(&record, number, family);
    record.fingerprints[slot] = record.launches[slot].number = number;
    record.families[slot] = family;
  }
  cr_expect_eq(record.fingerprints[6], 7);
  cr_expect_eq(cucheck__choose_slot(&record, 7, 2), 6);
}
