package org.overrelax.mpi;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.overrelax.rig.Fleet;
import org.overrelax.rig.Mpirun;
import org.overrelax.rig.ProcessFixture;
import org.overrelax.rig.Processes.Running;

/** Clusters as solvers of a coordinator. */
class ClusterFleetIT extends ProcessFixture {
  @Test
  void twoClustersAndAWorkstationGiveTheBitsOfOneProcess() throws IOException {
    Fleet fleet = Fleet.start(processes, SOR, folder);
    fleet.cluster(Mpirun.OPEN_MPI.ranks(3));
    fleet.cluster(Mpirun.MPICH.ranks(2));
    fleet.solver();
    // The second has fewer planes than there are ranks.
    for (Path problem : List.of(problem(9, 13, 11), problem(5, 5))) {
      for (String method : List.of("--method=multigrid", "--method=sor")) {
        Running job = fleet.submit(problem, 3, method);
        assertEquals(referenceHash(problem, method), job.expect(0).hash());
        assertEquals(3, job.json().getAsJsonArray("solvers").size());
      }
    }
  }
}
