package org.overrelax.mpi.post;

import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.overrelax.mpi.binding.Buffers;

/** One rank's letters within one attempt. No send waits for its receiver. */
public final class Mailbox {
  private final Post post;
  private final long attempt;
  private Runnable checkAlarm = () -> {};

  Mailbox(Post post, long attempt) {
    this.post = post;
    this.attempt = attempt;
  }

  public int rank() {
    return post.rank();
  }

  public int size() {
    return post.size();
  }

  /** A letter on this topic, from anyone, ends a wait through what the handler throws. */
  public void interruptOn(Topic topic, Consumer<Letter> handler) {
    checkAlarm = () -> drain(topic, handler);
  }

  /** Reads the letters on a topic that are here, from anyone, and waits for none. */
  public void drain(Topic topic, Consumer<Letter> reader) {
    for (Letter letter; (letter = post.take(Transfers.ANYONE, attempt, topic)) != null; ) {
      reader.accept(letter);
    }
  }

  public void send(int to, Topic topic, byte... body) {
    give(to, topic, Buffers.allocate(body.length).copyFrom(MemorySegment.ofArray(body)));
  }

  /** Sends a letter to every other rank. */
  public void announce(Topic topic, byte... body) {
    for (int other = 0; other < size(); other++) {
      if (other != rank()) {
        send(other, topic, body);
      }
    }
  }

  /** Sends a buffer from {@link Buffers}, and frees it afterwards. */
  public void give(int to, Topic topic, MemorySegment buffer) {
    post.send(to, attempt, topic, buffer, () -> Buffers.free(buffer));
  }

  /** Sends native memory without copying it. It must stay as it is until {@link #flush}. */
  public void lend(int to, Topic topic, MemorySegment body) {
    post.send(to, attempt, topic, body, () -> {});
  }

  public void flush() {
    post.flush();
  }

  public Letter receive(int from, Topic topic) {
    return post.await(() -> {
      Letter letter = post.take(from, attempt, topic);
      if (letter == null) {
        checkAlarm.run();
      }
      return letter;
    });
  }
}
