package org.overrelax.mpi.binding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LaunchTest {
  private static final Map<String, String> OPEN_MPI =
      Map.of("OMPI_COMM_WORLD_RANK", "2", "OMPI_COMM_WORLD_SIZE", "3");

  @Test
  void eachLauncherIsRecognised() {
    for (var environment :
        List.of(
            OPEN_MPI,
            Map.of("PMI_RANK", "2", "PMI_SIZE", "3"),
            Map.of("PMIX_RANK", "2", "SLURM_STEP_NUM_TASKS", "3"))) {
      assertEquals(Optional.of(new Launch(2, 3, environment)), Launch.of(environment));
    }
  }

  @Test
  void aSlurmAllocationAloneIsNoLaunch() {
    assertEquals(
        Optional.empty(), Launch.of(Map.of("SLURM_PROCID", "0", "SLURM_STEP_NUM_TASKS", "4")));
  }

  @Test
  void aBindingThatWasAskedForIsKept() {
    var environment = new HashMap<>(OPEN_MPI);
    assertTrue(new Launch(2, 3, environment).boundByDefault());
    environment.put("OMPI_MCA_hwloc_base_binding_policy", "core");
    assertFalse(new Launch(2, 3, environment).boundByDefault());
  }

  @Test
  void aLibraryThatIsNotMpiIsNamed() {
    var fault = assertThrows(MpiException.class, () -> Abi.of(Library.load(List.of("libm.so.6"))));
    assertTrue(fault.getMessage().startsWith("libm.so.6 is not Open MPI"), fault.getMessage());
  }
}
