package org.overrelax.cli.fleet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.proto.Records;
import org.overrelax.proto.Storage;
import org.overrelax.proto.v1.FileId;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.Share;
import org.overrelax.standalone.Messages;

/** Brings an ended job's solution into a temporary file, which may be larger than memory. */
record Retrieval(Storage storage, JobRecord record) {
  Result result() {
    requireSolution();
    Job job = Job.fromBytes(storage.description(file()));
    try (var scratch =
        FileChannel.open(
            Files.createTempFile("overrelax-", ".solution"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      for (Share share : record.getSharesList()) {
        download(job, share, scratch);
      }
      MemorySegment planes =
          scratch.map(FileChannel.MapMode.READ_ONLY, 0, scratch.size(), Arena.ofAuto());
      var accounts = new Accounts(record, job, planes);
      return new Result(
          job,
          Messages.decode(record.getEnding()),
          planes,
          accounts.shares(),
          record.getRecoveries(),
          accounts.details(),
          () -> {});
    } catch (Records.DamagedException e) {
      throw new JobLostException(
          record, "the stored solution's " + e.getMessage() + "; submit the job again");
    } catch (IOException e) {
      throw new UncheckedIOException(
          "cannot keep the solution in the temporary folder: " + e.getMessage(), e);
    }
  }

  private void requireSolution() {
    if (record.getBadInput()) {
      throw new BadInputException(record.getNote());
    }
    if (!record.hasEnding()) {
      String how =
          record.getState() == JobRecord.State.STATE_CANCELLED ? "been cancelled" : "failed";
      String why = record.getNote().isEmpty() ? "" : ": " + record.getNote();
      throw new JobLostException(record, "job %d has %s%s".formatted(record.getId(), how, why));
    }
  }

  private FileId file() {
    return FileId.newBuilder().setJob(record.getId()).setKind(FileId.Kind.KIND_SOLUTION).build();
  }

  private void download(Job job, Share share, FileChannel into) throws IOException {
    long bytes = job.solutionBytesPerPlane();
    boolean atHome = !share.getSha256().isEmpty();
    try (var arena = Arena.ofConfined();
        InputStream in =
            storage.download(
                file(),
                Records.offset(share.getFrom(), bytes),
                Records.offset(atHome ? share.getFrom() : share.getTo(), bytes),
                false)) {
      MemorySegment plane = arena.allocate(bytes, Double.BYTES);
      for (int cell = 0; atHome && cell < job.cellsPerPlane(); cell++) {
        plane.setAtIndex(Job.DOUBLE, cell, Double.NaN);
      }
      for (int index = share.getFrom(); index < share.getTo(); index++) {
        if (!atHome) {
          Records.read(index, plane, in);
        }
        for (var buffer = plane.asByteBuffer(); buffer.hasRemaining(); ) {
          into.write(buffer);
        }
      }
    }
  }
}
