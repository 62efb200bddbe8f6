package org.overrelax.cli.fleet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import org.overrelax.core.job.Engine;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Progress;
import org.overrelax.core.job.Result;
import org.overrelax.core.job.Splice;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Problem;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.Offer;
import org.overrelax.proto.v1.Request;
import org.overrelax.proto.v1.SolverView;
import org.overrelax.standalone.Messages;

/**
 * Solves on a coordinator's fleet.
 *
 * @param news hears what happens to a job, a line at a time
 */
public record FleetEngine(FleetClient client, Request request, Consumer<String> news)
    implements Engine {
  @Override
  public Result solve(Problem problem, Options options, Consumer<Progress> progress) {
    return client.fetch(follow(submit(problem, options), progress));
  }

  /** Queues a job, and returns its number. */
  public long submit(Problem problem, Options options) {
    var filledLater = new ArrayList<>(request.getResultAsList());
    request.getPinsList().forEach(pin -> filledLater.addAll(pin.getFieldsList()));
    Problem sent = Splice.room(problem, filledLater);
    Job job = Job.of(sent, request.getPinsCount() == 0 ? options : onTheOffersTerms(options));
    return client.submit(job, job.inputs(sent), request);
  }

  private Options onTheOffersTerms(Options asked) {
    Options cut = asked.withCutAxis(request.getPins(0).getAxis());
    if (request.getPinsList().stream().allMatch(Offer::getConsent)) {
      return cut;
    }
    news.accept("an offer's owner lets only one plane leave, so the job runs by plain SOR");
    return new Options(
        Method.SOR,
        cut.omega(),
        cut.tolerance(),
        cut.maxIterations(),
        OptionalInt.of(1),
        cut.cutAxis(),
        cut.aim());
  }

  /** Passes on a job's progress and news until it ends. */
  public JobRecord follow(long id, Consumer<Progress> progress) {
    String wayBack =
        "job %d goes on; get back to it with 'sor fetch %d', or stop it with 'sor cancel %d'"
            .formatted(id, id, id);
    try (var _ = new OnSignal(() -> news.accept(wayBack))) {
      return await(id, progress);
    }
  }

  private JobRecord await(long id, Consumer<Progress> progress) {
    Set<String> told = new HashSet<>();
    return client.await(
        id,
        view -> {
          JobRecord job = view.getRecord();
          for (String event : job.getEventsList()) {
            if (told.add(event)) {
              news.accept("job " + id + ": " + event.substring(event.indexOf(' ') + 1));
            }
          }
          if (job.getFinishedMillis() == 0 && !job.getNote().isEmpty() && told.add(job.getNote())) {
            news.accept("job " + id + ": " + job.getNote());
          }
          if (view.getHistoryCount() > 0) {
            progress.accept(Messages.decode(view.getHistoryList().getLast()));
          }
        });
  }

  /** The terms of the named offers, in the order of their planes. */
  public static List<Offer> offers(FleetClient client, List<String> names) {
    List<Offer> present =
        client.survey().getSolversList().stream().map(SolverView::getOffer).distinct().toList();
    var pins = new ArrayList<Offer>();
    for (String name : names) {
      List<Offer> named =
          present.stream()
              .filter(offer -> !name.isEmpty() && offer.getName().equals(name))
              .toList();
      if (named.size() != 1) {
        throw new BadInputException(
            "%d solvers offer a folder named '%s', and one must; see 'sor solvers'"
                .formatted(named.size(), name));
      }
      pins.add(named.getFirst());
    }
    pins.sort(Comparator.comparingInt(Offer::getFrom));
    return pins;
  }
}
