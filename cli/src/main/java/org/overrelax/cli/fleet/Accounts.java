package org.overrelax.cli.fleet;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.Box;
import org.overrelax.core.report.Fingerprint;
import org.overrelax.core.report.Json;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.Share;
import org.overrelax.standalone.Messages;

/** What a fleet adds to a job's report. */
record Accounts(JobRecord job, Job description, MemorySegment planes) {
  List<Result.Share> shares() {
    var shares = new ArrayList<Result.Share>();
    for (Share share : job.getSharesList()) {
      var details = new LinkedHashMap<String, Object>();
      details.put("speed", share.getSpeed());
      details.put("heterogeneity", relativeSpeed(share));
      if (!share.getLeftOut().isEmpty()) {
        details.put("left_out", share.getLeftOut());
      }
      int planes = share.getTo() - share.getFrom();
      shares.add(
          new Result.Share(share.getName(), planes, Messages.decode(share.getSeconds()), details));
    }
    return shares;
  }

  /** The speed-up is over the time that the fastest solver would take for everyone's computing. */
  Map<String, Object> details() {
    double alone = 0;
    double took = 0;
    double ideal = 0;
    double slowest = 1;

    for (Share share : job.getSharesList()) {
      alone += share.getSeconds().getCompute() * relativeSpeed(share);
      took = Math.max(took, share.getSeconds().getSetup() + share.getSeconds().getSolve());
      ideal += relativeSpeed(share);
      slowest = Math.min(slowest, relativeSpeed(share));
    }
    var details = new LinkedHashMap<String, Object>();
    details.put("job", job.getId());
    details.put("attempts", job.getAttempt());
    details.put("spread", 1 / slowest);
    details.put("speedup", alone / took);
    details.put("efficiency", alone / took / ideal);
    if (job.getRequest().getPinsCount() > 0) {
      details.put(
          Result.PARTS,
          job.getSharesList().stream().filter(share -> share.getTo() > 0).map(this::part).toList());
    }
    return details;
  }

  private Json part(Share share) {
    boolean atHome = !share.getSha256().isEmpty();
    int size = share.getTo() - share.getFrom();
    int axis = description.cutAxis();
    Box slab = description.grid().box().slab(axis, share.getFrom(), size);
    return new Json()
        .with("solver", share.getName())
        .with("axis", "xyz".substring(axis, axis + 1))
        .with("from", share.getFrom())
        .with("to", share.getTo())
        .with("at_home", atHome)
        .with(
            "sha256",
            atHome ? share.getSha256() : Fingerprint.of(description.solution(planes), slab));
  }

  private double relativeSpeed(Share share) {
    return share.getSpeed()
        / job.getSharesList().stream().mapToDouble(Share::getSpeed).max().orElseThrow();
  }
}
