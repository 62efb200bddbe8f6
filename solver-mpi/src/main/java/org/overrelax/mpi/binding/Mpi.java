package org.overrelax.mpi.binding;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;

/**
 * The few MPI calls that we need, on MPI_COMM_WORLD and in bytes. None waits for another rank, but
 * for starting and closing. One thread at a time may call, and the one that started must close.
 */
public final class Mpi implements AutoCloseable {
  private static final int MAX_ERROR_STRING = 512;

  private record Function(String name, MemorySegment address) {}

  private final Library library;
  private final Abi abi;
  private final Launch launch;
  private final Function isend;
  private final Function irecv;
  private final Function test;

  /** Wide enough for any library's request; a narrower one lies in its low bytes. */
  private final MemorySegment request = Arena.global().allocate(JAVA_LONG);

  private final MemorySegment answer = Arena.global().allocate(JAVA_INT);

  private Mpi(Library library, Launch launch) {
    this.library = library;
    this.launch = launch;
    abi = Abi.of(library);
    isend = function("MPI_Isend");
    irecv = function("MPI_Irecv");
    test = function("MPI_Test");
  }

  /** Starts the named library, or else the one that matches the launcher. */
  public static Mpi start(Launch launch, Optional<String> library) {
    var mpi = new Mpi(Library.load(library.map(List::of).orElseGet(launch::libraries)), launch);
    mpi.initialize();
    return mpi;
  }

  private void initialize() {
    if (ask("MPI_Init_thread", 0, 0, abi.serialized(), answer.address()) < abi.serialized()) {
      throw new MpiException(library.name() + " was built without MPI_THREAD_SERIALIZED");
    }
    call(function("MPI_Comm_set_errhandler"), abi.world(), abi.errorsReturn());
    // Under another family's launcher, each process silently becomes a job of one rank.
    int size = ask("MPI_Comm_size", abi.world(), answer.address());
    if (size != size() || ask("MPI_Comm_rank", abi.world(), answer.address()) != rank()) {
      throw new MpiException(
          ("the launcher started %d ranks but %s sees %d, so they do not belong together; use"
                  + " that library's own mpirun, or name the right library with --mpi-library")
              .formatted(size(), library.name(), size));
    }
  }

  public int rank() {
    return launch.rank();
  }

  public int size() {
    return launch.size();
  }

  public String library() {
    return library.name();
  }

  /** Starts sending native memory of under 2 GiB, and returns the request. */
  public long send(MemorySegment bytes, int to, int tag) {
    return transfer(isend, bytes, to, tag);
  }

  public long receive(MemorySegment into, int from, int tag) {
    return transfer(irecv, into, from, tag);
  }

  public long receiveFromAny(MemorySegment into, int tag) {
    return receive(into, abi.anySource(), tag);
  }

  private long transfer(Function function, MemorySegment bytes, int peer, int tag) {
    int count = Math.toIntExact(bytes.byteSize());
    call(function, bytes.address(), count, abi.bytes(), peer, tag, abi.world(), request.address());
    return request.get(JAVA_LONG, 0);
  }

  /** Lets MPI make progress. Once this is true, the request is gone. */
  public boolean isDone(long pending) {
    request.set(JAVA_LONG, 0, pending);
    call(test, request.address(), answer.address(), abi.ignoreStatus());
    return answer.get(JAVA_INT, 0) != 0;
  }

  public void cancelReceive(long pending) {
    request.set(JAVA_LONG, 0, pending);
    call(function("MPI_Cancel"), request.address());
    call(function("MPI_Wait"), request.address(), abi.ignoreStatus());
  }

  /** Ends every rank. */
  public void abort(int status) {
    C.call(library.symbol("MPI_Abort"), abi.world(), status);
    launch.abort(status);
  }

  @Override
  public void close() {
    call(function("MPI_Finalize"));
  }

  private Function function(String name) {
    return new Function(name, library.symbol(name));
  }

  private int ask(String function, long... arguments) {
    call(function(function), arguments);
    return answer.get(JAVA_INT, 0);
  }

  private void call(Function function, long... arguments) {
    int code = (int) C.call(function.address(), arguments);
    if (code != 0) {
      throw new MpiException(
          "%s failed on rank %d: %s".formatted(function.name(), rank(), describe(code)));
    }
  }

  private String describe(int code) {
    try (var arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(MAX_ERROR_STRING + 1);
      C.call(library.symbol("MPI_Error_string"), code, text.address(), answer.address());
      return text.getString(0);
    }
  }
}
