// Explains why CUDA cannot start, or cannot run the program's code.
#pragma once
#include "src/model/facts.h"
#include "src/report/report.h"

// Gives "13.0" for 13000.
CUCHECK__COLD cucheck__words cucheck__version(int version) {
  cucheck__words words = {{0}};
  CUCHECK__APPEND(words.text, "%d.%d", version / 1000, version % 1000 / 10);
  return words;
}

CUCHECK__COLD void cucheck__explain_driver(cucheck_report *report, const cucheck__facts *facts) {
  if (!facts->driver_version) {
    CUCHECK__SAY(report, CAUSE, no_driver, "no NVIDIA driver was found");
    CUCHECK__SAY(report, NEXT, install_driver,
                 "install the driver; in a container, pass the GPU in (--gpus all)");
    return;
  }
  cucheck__words driver = cucheck__version(facts->driver_version);
  cucheck__words runtime = cucheck__version(facts->runtime_version);
  CUCHECK__SAY(report, CAUSE, old_driver,
               "the driver supports CUDA %s; this program was built for %s", driver.text,
               runtime.text);
  CUCHECK__SAY(report, NEXT, update_driver, "update the driver, or build with an older toolkit");
}

CUCHECK__COLD void cucheck__explain_no_device(cucheck_report *report, const cucheck__facts *facts) {
  if (!facts->visible_devices) {
    CUCHECK__SAY(report, CAUSE, no_device, "the driver is installed but finds no GPU");
    return;
  }
  CUCHECK__SAY(report, SUSPECT, hidden_devices, "CUDA_VISIBLE_DEVICES is \"%s\"",
               facts->visible_devices);
  CUCHECK__SAY(report, NEXT, show_devices,
               "unset it, or set it to a device that nvidia-smi -L lists");
}

CUCHECK__COLD void cucheck__explain_start_up(cucheck_report *report, const cucheck__facts *facts) {
  int reason = facts->health;
  if (reason == cudaErrorStubLibrary) {
    CUCHECK__SAY(report, NEXT, stub_driver,
                 "take the toolkit's stubs folder off the run-time library path");
  } else if (reason == cudaErrorInsufficientDriver) {
    cucheck__explain_driver(report, facts);
  } else if (reason == cudaErrorNoDevice) {
    cucheck__explain_no_device(report, facts);
  } else if (reason == cudaErrorInitializationError && facts->is_forked) {
    CUCHECK__SAY(report, CAUSE, fork,
                 "this process was forked, and CUDA does not survive a fork once started");
    CUCHECK__SAY(report, NEXT, fork_first,
                 "fork before the first CUDA call, or exec a new program");
  } else if (reason != cucheck__runtime_code(report)) {
    CUCHECK__SAY(report, CAUSE, hidden_status, "%s (%d): %s", cucheck_cuda_name(reason), reason,
                 cucheck_cuda_text(reason));
  }
}

CUCHECK__COLD void cucheck__advise_rebuild(cucheck_report *report, int capability) {
  CUCHECK__SAY(report, NEXT, rebuild, "compile the kernel with -arch=sm_%d, or -arch=native",
               capability);
}

CUCHECK__COLD void cucheck__explain_architecture(cucheck_report *report,
                                                 const cucheck__facts *facts) {
  cucheck__phrase built = {{0}};
  int has_this_gpu = 0;
  for (const char *list = facts->architectures; *list; list += strspn(list, ",")) {
    long capability = strtol(list, NULL, 10) / 10;
    if (capability == facts->capability) has_this_gpu = 1;
    CUCHECK__APPEND(built.text, "%s sm_%ld", *built.text ? "," : ", and this file was compiled for",
                    capability);
    list += strcspn(list, ",");
  }
  // If this file has code for the GPU, the kernel is in another.
  CUCHECK__SAY(report, CAUSE, architecture, "this GPU is sm_%d%s", facts->capability,
               has_this_gpu ? ", and the kernel was compiled without it" : built.text);
  cucheck__advise_rebuild(report, facts->capability);
}

CUCHECK__COLD void cucheck__explain_new_ptx(cucheck_report *report, const cucheck__facts *facts) {
  cucheck__words driver = cucheck__version(facts->driver_version);
  CUCHECK__SAY(report, CAUSE, new_ptx,
               "the kernel must be compiled from PTX for this GPU, and the driver reads PTX only "
               "from CUDA %s and earlier",
               driver.text);
  cucheck__advise_rebuild(report, facts->capability);
}
