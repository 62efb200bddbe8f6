package org.overrelax.server.state;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import org.overrelax.proto.Records;
import org.overrelax.proto.v1.CheckpointMark;
import org.overrelax.proto.v1.JobRecord;

/**
 * One job's files. Their names are made of numbers that the coordinator chose, and nothing else.
 */
public record JobFolder(long id, Path path) {
  public Path inputs() {
    return path.resolve("inputs");
  }

  public Path solution() {
    return path.resolve("solution");
  }

  public Path checkpoint(CheckpointMark mark) {
    return path.resolve("checkpoint-" + mark.getAttempt() + "-" + mark.getIteration());
  }

  /** Where an attempt's solvers write. No later attempt reads it, so a latecomer harms nothing. */
  public Path drafts(int attempt) {
    return path.resolve("attempt-" + attempt);
  }

  public Path solutionDraft(int attempt) {
    return drafts(attempt).resolve("solution");
  }

  /** Makes an attempt's draft the solution. After a failure it may be called again. */
  public void keepSolution(int attempt) throws IOException {
    if (Files.exists(solutionDraft(attempt))) {
      Disk.rename(solutionDraft(attempt), solution());
    } else {
      Disk.sync(path);
    }
  }

  public boolean hasRecord() {
    return Files.exists(recordFile());
  }

  public JobRecord record() throws IOException {
    return JobRecord.parseFrom(readChecked(recordFile()));
  }

  public void save(JobRecord record) throws IOException {
    writeChecked(recordFile(), record.toByteArray());
  }

  /** A folder with no record is no job, whatever else it holds. */
  public void deleteRecord() throws IOException {
    Files.delete(recordFile());
    Disk.sync(path);
  }

  public void deleteDrafts(int attempt) throws IOException {
    if (Files.exists(drafts(attempt))) {
      Disk.delete(drafts(attempt));
    }
  }

  public byte[] description() throws IOException {
    return readChecked(descriptionFile());
  }

  public void saveDescription(byte[] description) throws IOException {
    writeChecked(descriptionFile(), description);
  }

  /** Deletes every file that a job with this record does not need. */
  public void tidy(JobRecord record) throws IOException {
    var needed = new HashSet<>(List.of(recordFile(), descriptionFile()));
    switch (record.getState()) {
      case STATE_FINISHED -> needed.add(solution());
      case STATE_FAILED, STATE_CANCELLED -> {}
      default -> needed.addAll(List.of(inputs(), checkpoint(record.getCheckpoint())));
    }
    if (record.getState() == JobRecord.State.STATE_RUNNING) {
      needed.add(drafts(record.getAttempt()));
    }
    for (Path file : Disk.list(path)) {
      if (!needed.contains(file)) {
        Disk.delete(file);
      }
    }
  }

  private Path recordFile() {
    return path.resolve("record");
  }

  private Path descriptionFile() {
    return path.resolve("description");
  }

  private static void writeChecked(Path file, byte[] contents) throws IOException {
    var checked = new ByteArrayOutputStream(contents.length + Integer.BYTES);
    Records.write(0, MemorySegment.ofArray(contents), checked);
    Disk.replace(file, checked.toByteArray());
  }

  private static byte[] readChecked(Path file) throws IOException {
    try (var in = Files.newInputStream(file)) {
      byte[] contents = new byte[Math.clamp(Files.size(file) - Integer.BYTES, 1, 1 << 30)];
      Records.read(0, MemorySegment.ofArray(contents), in);
      return contents;
    } catch (Records.DamagedException e) {
      throw new IOException(file + " is damaged", e);
    }
  }
}
