package org.overrelax.mpi;

import com.google.common.io.ByteStreams;
import java.util.BitSet;
import java.util.List;
import org.overrelax.core.exchange.Link;

/**
 * A rank, as it describes itself to rank 0.
 *
 * @param cores those of its host that it may run on
 * @param processors how many of them it may keep busy: fewer under a container's quota
 * @param links to every rank, by rank
 */
record RankProfile(String host, BitSet cores, int processors, List<Link> links) {
  byte[] toBytes() {
    var out = ByteStreams.newDataOutput();
    out.writeUTF(host);
    Codec.writeBytes(out, cores.toByteArray());
    out.writeInt(processors);
    Codec.writeList(out, links, link -> Codec.writeLink(out, link));
    return out.toByteArray();
  }

  static RankProfile fromBytes(byte[] bytes) {
    var in = ByteStreams.newDataInput(bytes);
    return new RankProfile(
        in.readUTF(),
        BitSet.valueOf(Codec.readBytes(in)),
        in.readInt(),
        Codec.readList(in, () -> Codec.readLink(in)));
  }
}
