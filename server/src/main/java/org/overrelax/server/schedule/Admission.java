package org.overrelax.server.schedule;

import io.grpc.Status;
import java.io.IOException;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Splice;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Words;
import org.overrelax.proto.Records;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.Offer;
import org.overrelax.proto.v1.Request;

/** Refuses a job that could never run, before any of its inputs are sent. */
record Admission(JobTable jobs, long freeDisk) {
  private static final int MAX_REQUEST_BYTES = 64 << 10;

  void check(Request request, Job job) throws IOException {
    if (jobs.live().size() >= Policy.MAX_QUEUED_JOBS) {
      throw Refusal.of(
          Status.RESOURCE_EXHAUSTED, "the queue is full at %,d jobs", Policy.MAX_QUEUED_JOBS);
    }
    if (request.getSolvers() < 0 || request.getSolvers() > Policy.MAX_SOLVERS) {
      throw new BadInputException("a job can wait for at most " + Policy.MAX_SOLVERS + " solvers");
    }
    if (request.getSerializedSize() > MAX_REQUEST_BYTES) {
      throw new BadInputException("the job's names and pins take more than 64 KiB");
    }
    checkChain(request, job);
    checkPins(request, job);
    checkDisk(job);
  }

  private void checkChain(Request request, Job job) throws IOException {
    if (!Splice.FIELDS.containsAll(request.getResultAsList())
        || (request.getResultAsCount() > 0 && request.getAfter() == 0)) {
      throw new BadInputException("--result-as needs --after, and one of " + Splice.FIELDS);
    }
    if (request.getAfter() == 0) {
      return;
    }
    JobRecord earlier = jobs.record(request.getAfter());
    var cells = job.grid().axes().stream().map(axis -> axis.cells()).toList();
    if (request.getResultAsCount() > 0 && !earlier.getCellsList().equals(cells)) {
      throw new BadInputException(
          "job %d has %s cells and this one %s; its result fits only the same grid"
              .formatted(earlier.getId(), earlier.getCellsList(), cells));
    }
    if (request.getResultAsCount() > 0 && earlier.getRequest().getPinsCount() > 0) {
      throw new BadInputException(
          "job %d is pinned, so its result is not all here to use".formatted(earlier.getId()));
    }
  }

  private static void checkPins(Request request, Job job) {
    int covered = 0;
    for (Offer pin : request.getPinsList()) {
      if (pin.getAxis() != job.cutAxis()
          || pin.getFrom() < covered
          || pin.getTo() <= pin.getFrom()
          || pin.getTo() > job.planes()) {
        throw new BadInputException(
            "the offer '%s' holds planes %d to %d; pinned planes must lie along one axis, within the grid's %d, and not overlap"
                .formatted(pin.getName(), pin.getFrom(), pin.getTo() - 1, job.planes()));
      }
      covered = pin.getTo();
    }
  }

  /** Earlier jobs have a claim to room for their inputs and solutions. */
  private void checkDisk(Job job) {
    long free = freeDisk;
    for (JobEntry entry : jobs.live()) {
      Job earlier = entry.outline;
      free -= Records.offset(earlier.planes(), earlier.solutionBytesPerPlane());
      if (entry.is(JobRecord.State.STATE_UPLOADING)) {
        free -= Records.offset(earlier.planes(), earlier.inputBytesPerPlane());
      }
    }
    long perPlane =
        job.inputBytesPerPlane() + 2 * job.stateBytesPerPlane() + job.solutionBytesPerPlane();
    long needed = Records.offset(job.planes(), perPlane);
    if (needed > free) {
      throw Refusal.of(
          Status.RESOURCE_EXHAUSTED,
          "the job needs %s of the coordinator's disk, and %s is free; make room with 'sor remove'",
          Words.bytes(needed),
          Words.bytes(Math.max(0, free)));
    }
  }
}
