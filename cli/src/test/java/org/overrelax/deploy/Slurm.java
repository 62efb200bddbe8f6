package org.overrelax.deploy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.overrelax.rig.Installed;
import org.overrelax.rig.Processes;

/** A private Slurm of one node, this one. Closing it cancels its jobs. */
record Slurm(Processes processes) implements AutoCloseable {
  static Slurm start(Processes processes, Path folder) throws IOException {
    Path munged = Installed.program("munged", "munge");
    Path controller = Installed.program("slurmctld", "slurmctld");
    Path node = Installed.program("slurmd", "slurmd");
    Installed.program("sbatch", "slurm-client");
    if (!Processes.isRoot()) {
      Installed.lacking("root, for slurmd");
    }
    processes.run(Installed.program("mungekey", "munge"), "--keyfile", "munge.key");
    processes.start(
        munged,
        "--foreground",
        "--force",
        List.of("key-file", "socket", "pid-file", "seed-file").stream()
            .map(option -> "--" + option + "=" + folder.resolve("munge." + option.split("-", 2)[0]))
            .toList());
    Processes.await(() -> Files.exists(folder.resolve("munge.socket")), () -> "munged is silent");
    String host = processes.run("hostname", "--short").out().strip();
    processes.export(
        "SLURM_CONF",
        Files.writeString(
            folder.resolve("slurm.conf"),
            """
            ClusterName=test
            SlurmctldHost=%2$s(127.0.0.1)
            SlurmctldPort=%3$d
            SlurmdPort=%4$d
            SlurmUser=root
            AuthInfo=socket=%1$s/munge.socket
            StateSaveLocation=%1$s/slurmctld
            SlurmdSpoolDir=%1$s/slurmd
            SlurmctldPidFile=%1$s/slurmctld.pid
            SlurmdPidFile=%1$s/slurmd.pid
            ProctrackType=proctrack/linuxproc
            SchedulerParameters=batch_sched_delay=0
            SlurmdParameters=config_overrides
            NodeName=%2$s NodeAddr=127.0.0.1 CPUs=2
            PartitionName=all Nodes=ALL Default=YES
            """
                .formatted(folder, host, Processes.freePort(), Processes.freePort())));
    var controlling = processes.start(controller, "-D");
    controlling.awaitOutput("Running as primary controller");
    var serving = processes.start(node, "-D");
    var slurm = new Slurm(processes);
    Processes.await(
        () -> slurm.ask("sinfo", "--noheader", "--format=%t").equals("idle"),
        () -> controlling + "\n" + serving);
    return slurm;
  }

  void awaitEmptyQueue() {
    Processes.await(() -> ask("squeue", "--noheader").isEmpty(), () -> ask("squeue"));
  }

  private String ask(Object... command) {
    try {
      return processes.run(command).out().strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    ask("scancel", "--me");
    awaitEmptyQueue();
  }
}
