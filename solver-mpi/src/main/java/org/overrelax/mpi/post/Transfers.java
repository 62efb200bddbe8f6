package org.overrelax.mpi.post;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.overrelax.mpi.binding.Buffers;
import org.overrelax.mpi.binding.Mpi;

/**
 * Letters as MPI messages. An envelope tells the receiver a letter's address and size, and holds a
 * small body itself; a large one follows straight from the sender's memory, in parts that MPI's int
 * counts can describe.
 *
 * <p>Every letter is received, wanted or not. So every send completes, and an abandoned attempt
 * leaves nothing behind in MPI. Not thread-safe.
 */
final class Transfers {
  static final int ANYONE = -1;

  private static final int ENVELOPE_TAG = 0;
  private static final int BODY_TAG = 1;

  /** An envelope starts with its sender, topic, attempt and body size. */
  private static final int HEADER_BYTES = 24;

  /** Small enough for the libraries to send without a handshake. */
  private static final int INLINE_BYTES = 3072;

  private static final long PART_BYTES = 1L << 30;

  private record Sending(ArrayDeque<Long> requests, MemorySegment envelope, Runnable whenSent) {}

  private record Arriving(long attempt, int topic, Letter letter, ArrayDeque<Long> requests) {}

  private final Mpi mpi;
  private final MemorySegment slot = Arena.global().allocate(HEADER_BYTES + INLINE_BYTES, 8);
  private final List<Sending> outbox = new ArrayList<>();
  private final List<Arriving> inbox = new ArrayList<>();
  private long nextEnvelope;
  private long oldestWanted;

  Transfers(Mpi mpi) {
    this.mpi = mpi;
    nextEnvelope = mpi.receiveFromAny(slot, ENVELOPE_TAG);
  }

  /** The body is native memory, and must stay as it is until {@code whenSent} has run. */
  void send(int to, long attempt, Topic topic, MemorySegment body, Runnable whenSent) {
    long inline = isInline(body) ? body.byteSize() : 0;
    MemorySegment envelope = Buffers.allocate(HEADER_BYTES + inline);
    envelope.set(JAVA_INT, 0, mpi.rank());
    envelope.set(JAVA_INT, 4, code(topic));
    envelope.set(JAVA_LONG, 8, attempt);
    envelope.set(JAVA_LONG, 16, body.byteSize());
    MemorySegment.copy(body, 0, envelope, HEADER_BYTES, inline);
    long first = mpi.send(envelope, to, ENVELOPE_TAG);
    ArrayDeque<Long> requests = inParts(body, part -> mpi.send(part, to, BODY_TAG));
    requests.addFirst(first);
    outbox.add(new Sending(requests, envelope, whenSent));
  }

  /** Moves every transfer along, without waiting. */
  void pump() {
    while (mpi.isDone(nextEnvelope)) {
      inbox.add(openEnvelope());
      nextEnvelope = mpi.receiveFromAny(slot, ENVELOPE_TAG);
    }
    for (Iterator<Sending> each = outbox.iterator(); each.hasNext(); ) {
      Sending sending = each.next();
      if (areDone(sending.requests())) {
        each.remove();
        Buffers.free(sending.envelope());
        sending.whenSent().run();
      }
    }
    for (Iterator<Arriving> each = inbox.iterator(); each.hasNext(); ) {
      Arriving arriving = each.next();
      if (areDone(arriving.requests()) && arriving.attempt() < oldestWanted) {
        each.remove();
        arriving.letter().close();
      }
    }
  }

  /** The next such letter, once all of it is here. */
  @Nullable Letter take(int from, long attempt, Topic topic) {
    for (int i = 0; i < inbox.size(); i++) {
      Arriving arriving = inbox.get(i);
      if (arriving.attempt() == attempt
          && arriving.topic() == code(topic)
          && (from == ANYONE || from == arriving.letter().sender())) {
        return arriving.requests().isEmpty() ? inbox.remove(i).letter() : null;
      }
    }
    return null;
  }

  void discardBefore(long attempt) {
    oldestWanted = attempt;
  }

  boolean isSending() {
    return !outbox.isEmpty();
  }

  boolean isReceiving() {
    for (Arriving arriving : inbox) {
      if (!arriving.requests().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  void close() {
    mpi.cancelReceive(nextEnvelope);
  }

  private Arriving openEnvelope() {
    int from = slot.get(JAVA_INT, 0);
    MemorySegment body = Buffers.allocate(slot.get(JAVA_LONG, 16));
    if (isInline(body)) {
      MemorySegment.copy(slot, HEADER_BYTES, body, 0, body.byteSize());
    }
    return new Arriving(
        slot.get(JAVA_LONG, 8),
        slot.get(JAVA_INT, 4),
        new Letter(from, body),
        inParts(body, part -> mpi.receive(part, from, BODY_TAG)));
  }

  /** MPI matches one sender's messages in order, so parts need no numbers. */
  private static ArrayDeque<Long> inParts(MemorySegment body, ToLongFunction<MemorySegment> start) {
    var requests = new ArrayDeque<Long>(2);
    for (long at = 0; !isInline(body) && at < body.byteSize(); at += PART_BYTES) {
      requests.add(start.applyAsLong(body.asSlice(at, Math.min(PART_BYTES, body.byteSize() - at))));
    }
    return requests;
  }

  private boolean areDone(ArrayDeque<Long> requests) {
    while (!requests.isEmpty() && mpi.isDone(requests.getFirst())) {
      requests.removeFirst();
    }
    return requests.isEmpty();
  }

  private static boolean isInline(MemorySegment body) {
    return body.byteSize() <= INLINE_BYTES;
  }

  @SuppressWarnings("EnumOrdinal") // Every rank runs the same build.
  private static int code(Topic topic) {
    return topic.ordinal();
  }
}
