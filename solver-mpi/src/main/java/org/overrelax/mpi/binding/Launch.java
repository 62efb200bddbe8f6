package org.overrelax.mpi.binding;

import com.google.common.primitives.Ints;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What mpirun or srun has told this process, through its environment. */
public record Launch(int rank, int size, Map<String, String> environment) {
  private static final List<String> OPEN_MPI = List.of("libmpi.so.40");
  private static final List<String> MPICH =
      List.of("libmpich.so.12", "libmpi.so.12", "libmpi_cray.so.12");
  private static final List<String> STANDARD = List.of("libmpi_abi.so.1");

  /** Empty unless an MPI launcher started this process. */
  public static Optional<Launch> of(Map<String, String> environment) {
    return read(environment, "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE")
        .or(() -> read(environment, "PMI_RANK", "PMI_SIZE"))
        .or(() -> read(environment, "PMIX_RANK", "SLURM_STEP_NUM_TASKS"));
  }

  private static Optional<Launch> read(Map<String, String> environment, String rank, String size) {
    return number(environment, rank)
        .flatMap(r -> number(environment, size).map(s -> new Launch(r, s, environment)));
  }

  private static Optional<Integer> number(Map<String, String> environment, String name) {
    return Optional.ofNullable(environment.get(name)).map(Ints::tryParse);
  }

  /**
   * The libraries that may match the launcher, best first: those installed beside it, then those on
   * the dynamic loader's path.
   */
  List<String> libraries() {
    List<String> names =
        (isOpenMpi()
                ? Stream.of(OPEN_MPI, STANDARD)
                : environment.containsKey("PMI_SIZE")
                    ? Stream.of(MPICH, STANDARD, OPEN_MPI)
                    : Stream.of(OPEN_MPI, MPICH, STANDARD))
            .flatMap(List::stream)
            .toList();
    var candidates = new ArrayList<String>();
    for (Path folder : launcherFolders()) {
      names.stream()
          .map(folder::resolve)
          .filter(Files::exists)
          .forEach(path -> candidates.add(path.toString()));
    }
    candidates.addAll(names);
    return candidates;
  }

  private static List<Path> launcherFolders() {
    return ProcessHandle.current()
        .parent()
        .flatMap(parent -> parent.info().command())
        .map(command -> Objects.requireNonNull(Path.of(command).getParent()))
        .stream()
        .flatMap(bin -> Stream.of("lib", "lib64", "lib/release").map(bin::resolveSibling))
        .toList();
  }

  private boolean isOpenMpi() {
    return environment.containsKey("OMPI_COMM_WORLD_SIZE");
  }

  /** Whether Open MPI may have bound this rank to cores though nobody asked it to. */
  public boolean boundByDefault() {
    return isOpenMpi()
        && Stream.of(
                "OMPI_MCA_hwloc_base_binding_policy",
                "OMPI_MCA_hwloc_base_cpu_list",
                "OMPI_MCA_hwloc_base_cpu_set",
                "OMPI_MCA_rmaps_base_mapping_policy",
                "OMPI_MCA_orte_rankfile")
            .noneMatch(environment::containsKey);
  }

  public int ranksOnHost() {
    return number(environment, "OMPI_COMM_WORLD_LOCAL_SIZE").orElse(1);
  }

  /**
   * Ends the whole MPI job from a rank that could not start MPI. Open MPI does so when any rank
   * fails; MPICH's launcher must be told, or it leaves the other ranks waiting for this one.
   */
  public void abort(int status) {
    number(environment, "PMI_FD")
        .ifPresent(socket -> write(socket, "cmd=abort exitcode=" + status));
    Runtime.getRuntime().halt(status);
  }

  private static void write(int descriptor, String line) {
    try (var arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocateFrom(line + "\n");
      C.call(C.function("write"), descriptor, text.address(), text.byteSize() - 1);
    }
  }
}
