package org.overrelax.bench.fleet;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/** A TCP relay on loopback that carries only so many bytes a second each way. */
final class NarrowLink implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  private final Queue<Socket> open = new ConcurrentLinkedQueue<>();
  private volatile double rate;
  private volatile boolean down;

  NarrowLink(HostAndPort target, double rate) throws IOException {
    this.rate = rate;
    Thread.ofPlatform().daemon().start(() -> accept(target));
  }

  String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  void setRate(double bytesPerSecond) {
    rate = bytesPerSecond;
  }

  /** Breaks every connection, and each new one for a while. */
  void cut(Duration outage) throws IOException {
    down = true;
    for (Socket socket; (socket = open.poll()) != null; ) {
      socket.close();
    }
    Uninterruptibles.sleepUninterruptibly(outage);
    down = false;
  }

  private void accept(HostAndPort target) {
    try {
      while (true) {
        Socket near = listener.accept();
        if (down) {
          near.close();
          continue;
        }
        open.add(near);
        Socket far = new Socket(target.getHost(), target.getPort());
        Thread.ofPlatform().daemon().start(() -> carry(near, far));
        Thread.ofPlatform().daemon().start(() -> carry(far, near));
      }
    } catch (IOException closed) {
      // The benchmark is over.
    }
  }

  private void carry(Socket from, Socket to) {
    byte[] buffer = new byte[64 << 10];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      long due = 0;
      for (int size; (size = from.getInputStream().read(buffer)) >= 0; ) {
        due = Math.max(due, System.nanoTime() - 1_000_000) + (long) (1e9 * size / rate);
        LockSupport.parkNanos(due - System.nanoTime());
        to.getOutputStream().write(buffer, 0, size);
      }
    } catch (IOException closed) {
      // One end has gone, and now the other knows.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
