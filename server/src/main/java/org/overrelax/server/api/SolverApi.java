package org.overrelax.server.api;

import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import org.overrelax.proto.Outbox;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.FromSolver;
import org.overrelax.proto.v1.SolverServiceGrpc;
import org.overrelax.proto.v1.ToSolver;
import org.overrelax.server.relay.Line;
import org.overrelax.server.relay.OverlapSpool;
import org.overrelax.server.schedule.EventLoop;
import org.overrelax.server.schedule.Scheduler;

/** The solvers' streams. Turns are relayed on the thread that read them; the rest is queued. */
public final class SolverApi extends SolverServiceGrpc.SolverServiceImplBase {
  private final EventLoop loop;
  private final Scheduler scheduler;
  private final OverlapSpool spool;

  public SolverApi(EventLoop loop, Scheduler scheduler, OverlapSpool spool) {
    this.loop = loop;
    this.scheduler = scheduler;
    this.spool = spool;
  }

  @Override
  public StreamObserver<FromSolver> serve(StreamObserver<ToSolver> responses) {
    var stream = (ServerCallStreamObserver<ToSolver>) responses;
    stream.setOnReadyThreshold(Protocol.READY_BYTES);
    stream.setOnCancelHandler(() -> {}); // Without one, sending on a cancelled stream throws.
    var line = new Line(new Outbox<>(stream), spool);
    var listener = new Listener(line);
    // gRPC tells the listener nothing when it is this end that closes the stream.
    stream.setOnCloseHandler(listener::onCompleted);
    return listener;
  }

  private final class Listener implements StreamObserver<FromSolver> {
    private final Line line;
    private volatile String session = "";

    Listener(Line line) {
      this.line = line;
    }

    @Override
    public void onNext(FromSolver message) {
      line.hear();
      if (message.hasTurn()) {
        line.take(message.getTurn());
      } else if (message.hasStanding()) {
        loop.post(() -> scheduler.solvers().report(session, line, message.getStanding()));
      } else if (message.hasHello() && session.isEmpty()) {
        session = message.getHello().getSession();
        loop.post(() -> scheduler.solvers().join(message.getHello(), line));
      }
    }

    @Override
    public void onError(Throwable cause) {
      onCompleted();
    }

    @Override
    public void onCompleted() {
      line.ended();
      loop.post(() -> scheduler.solvers().hangUp(session, line));
    }
  }
}
