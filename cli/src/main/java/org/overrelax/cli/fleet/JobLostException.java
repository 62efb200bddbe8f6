package org.overrelax.cli.fleet;

import org.overrelax.proto.v1.JobRecord;

/** A job has ended with no solution to show: it failed, or was cancelled. */
public final class JobLostException extends RuntimeException {
  private final JobRecord record;

  JobLostException(JobRecord record, String message) {
    super(message);
    this.record = record;
  }

  public JobRecord record() {
    return record;
  }
}
