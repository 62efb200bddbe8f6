package org.overrelax.server.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.overrelax.core.problem.BadInputException;

/** The folder in which a coordinator keeps all that must outlive it. It admits one at a time. */
public final class StateFolder implements AutoCloseable {
  private static final String FORMAT = "overrelax-state 1";

  /** Closing any channel to a file drops the process's lock on it, so none may open a second. */
  private static final Set<Path> OPEN_IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

  private final Path root;
  private final FileChannel lock;
  private long lastJob;

  public static StateFolder open(Path folder) throws IOException {
    Disk.createPrivateFolder(folder);
    Path root = folder.toRealPath();
    checkFormat(root);
    if (!OPEN_IN_THIS_PROCESS.add(root)) {
      throw inUse(root);
    }
    var state = new StateFolder(root);
    try {
      state.prepare();
      return state;
    } catch (IOException | RuntimeException e) {
      state.close();
      throw e;
    }
  }

  private StateFolder(Path root) throws IOException {
    this.root = root;
    lock = FileChannel.open(file("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }

  private static void checkFormat(Path root) throws IOException {
    Path format = root.resolve("format");
    if (Files.exists(format)) {
      if (!new String(Files.readAllBytes(format), UTF_8).strip().equals(FORMAT)) {
        throw new BadInputException(
            "%s does not say '%s'; run the version of Overrelax that wrote it, or use a new folder"
                .formatted(format, FORMAT));
      }
    } else if (Files.exists(root.resolve("jobs")) || Files.exists(root.resolve("spool"))) {
      throw new BadInputException(
          root + " is not a state folder, yet holds 'jobs' or 'spool'; use a new folder");
    }
  }

  private static BadInputException inUse(Path root) {
    return new BadInputException(
        "another coordinator is using " + root + "; stop it, or use another folder");
  }

  private void prepare() throws IOException {
    if (lock.tryLock() == null) {
      throw inUse(root);
    }
    if (!Files.exists(file("format"))) {
      Disk.replace(file("format"), (FORMAT + "\n").getBytes(UTF_8));
    }
    Disk.createPrivateFolder(file("jobs"));
    Disk.createPrivateFolder(spool());
    for (Path leftover : Disk.list(spool())) {
      if (Files.isDirectory(leftover)) {
        Disk.delete(leftover);
      } else {
        Files.deleteIfExists(leftover); // A coordinator that is stopping may still unlink its own.
      }
    }
    List<Long> jobs = jobs();
    lastJob = jobs.isEmpty() ? 0 : jobs.getLast();
    if (Files.exists(file("last-job"))) {
      Long noted = Longs.tryParse(Files.readString(file("last-job")).strip());
      lastJob = Math.max(lastJob, Objects.requireNonNullElse(noted, 0L));
    }
  }

  public Path spool() {
    return file("spool");
  }

  public long freeBytes() throws IOException {
    return Files.getFileStore(root).getUsableSpace();
  }

  /** The numbers of all jobs, rising. */
  public List<Long> jobs() throws IOException {
    return Disk.list(file("jobs")).stream()
        .map(folder -> Longs.tryParse(String.valueOf(folder.getFileName())))
        .filter(Objects::nonNull)
        .sorted()
        .toList();
  }

  public JobFolder job(long id) {
    return new JobFolder(id, file("jobs").resolve(Long.toString(id)));
  }

  public JobFolder newJob() throws IOException {
    JobFolder job = job(++lastJob);
    Files.createDirectory(job.path());
    Disk.sync(file("jobs"));
    return job;
  }

  /** Deletes the folder of a job that has no record. Its number is never used again. */
  public void remove(JobFolder job) throws IOException {
    Path doomed = spool().resolve("removed-" + job.id());
    if (jobs().getLast() == job.id()) {
      // On a full disk, only the job's own files can make room for its number.
      for (Path file : Disk.list(job.path())) {
        Disk.delete(file);
      }
      Disk.replace(file("last-job"), (lastJob + "\n").getBytes(UTF_8));
    }
    Disk.rename(job.path(), doomed);
    Disk.delete(doomed);
  }

  Path file(String name) {
    return root.resolve(name);
  }

  @Override
  public void close() throws IOException {
    lock.close();
    OPEN_IN_THIS_PROCESS.remove(root);
  }
}
