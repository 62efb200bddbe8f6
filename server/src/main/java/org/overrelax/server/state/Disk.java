package org.overrelax.server.state;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;

/** Changes to files that last through a power cut. */
public final class Disk {
  private Disk() {}

  /** Writes a file that only its owner can read, whole or not at all. */
  public static void replace(Path file, byte[] contents) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    Files.deleteIfExists(draft);
    Files.createFile(
        draft, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    Files.write(draft, contents);
    sync(draft);
    rename(draft, file);
  }

  public static void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    sync(Objects.requireNonNull(to.toAbsolutePath().getParent()));
  }

  public static void sync(Path fileOrFolder) throws IOException {
    try (var channel = FileChannel.open(fileOrFolder)) {
      channel.force(true);
    }
  }

  public static void createPrivateFolder(Path folder) throws IOException {
    Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  static List<Path> list(Path folder) throws IOException {
    return MoreFiles.listFiles(folder);
  }

  static void delete(Path fileOrFolder) throws IOException {
    MoreFiles.deleteRecursively(fileOrFolder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
