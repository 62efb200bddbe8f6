package org.overrelax.server.schedule;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.concurrent.Executor;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.server.schedule.JobEntry.Readiness;

/** Gets a job that follows another ready to run, or fails it if that can never be. */
record Successors(
    JobTable jobs, Attempts attempts, Policy policy, Executor events, Executor slowWork) {
  /** A splice may write all of a job's inputs before the disk refuses it. */
  private static final int TICKS_BETWEEN_TRIES = 100;

  boolean isReady(JobEntry job, double now) {
    if (job.readiness == Readiness.WAITING && now >= job.spliceAt) {
      long earlier = job.request().getAfter();
      try {
        if (jobs.find(earlier).isPresent()) {
          job.note("waiting for job " + earlier);
        } else {
          follow(job, jobs.record(earlier));
        }
      } catch (IOException | RuntimeException e) {
        setBack(job, e);
      }
    }
    if (job.readiness == Readiness.SPLICING) {
      job.spliceAt = now + TICKS_BETWEEN_TRIES * policy.tick();
    }
    return job.readiness == Readiness.READY;
  }

  /** Only a guess may come from a result that did not converge: any other field would be wrong. */
  private void follow(JobEntry job, JobRecord earlier) {
    List<String> fields = job.request().getResultAsList();
    String status = Views.status(earlier);
    boolean usable =
        status.equals("converged")
            || (status.equals("iteration-limit") && fields.stream().allMatch("guess"::equals));
    if (!usable) {
      attempts.fail(
          job, "it follows job %d, which ended as %s".formatted(earlier.getId(), status), false);
    } else if (fields.isEmpty()) {
      job.readiness = Readiness.READY;
    } else {
      var work = new ResultSplice(jobs.folder(earlier.getId()), job.folder, fields);
      job.readiness = Readiness.SPLICING;
      job.note("reading the result of job " + earlier.getId());
      slowWork.execute(() -> events.execute(splice(work, job)));
    }
  }

  /** Does the slow work, and returns what the scheduler is to do about it. */
  private Runnable splice(ResultSplice work, JobEntry job) {
    try {
      work.run();
      return () -> job.readiness = Readiness.READY;
    } catch (IOException | RuntimeException | InternalError e) {
      return () -> setBack(job, e);
    }
  }

  private void setBack(JobEntry job, Throwable fault) {
    if (job.hasEnded()) {
      return;
    }
    if (fault instanceof BadInputException) {
      attempts.fail(job, String.valueOf(fault.getMessage()), true);
    } else if (mayPass(fault)) {
      job.readiness = Readiness.WAITING;
      job.note("waiting for the coordinator's disk: " + fault.getMessage());
    } else {
      long earlier = job.request().getAfter();
      attempts.fail(job, "it follows job " + earlier + ", which is unreadable: " + fault, false);
    }
  }

  /**
   * A full disk, too many open files or a shutdown may pass; a damaged or missing file will not.
   */
  private static boolean mayPass(Throwable fault) {
    Throwable cause = Throwables.getRootCause(fault);
    return cause instanceof InternalError // What a mapped file throws on a full disk.
        || (cause instanceof IOException && !(cause instanceof NoSuchFileException));
  }
}
