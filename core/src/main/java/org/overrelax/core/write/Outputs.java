package org.overrelax.core.write;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.overrelax.core.picture.Picture;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.FileFault;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Words;

/** The files that a solution goes to. Each is written whole or not at all. */
public final class Outputs {
  @FunctionalInterface
  private interface Format {
    void write(Subject subject, OutputStream out) throws IOException;
  }

  private final List<Path> files;

  /** Throws {@link BadInputException} if one could not be written, so call it before solving. */
  public Outputs(List<Path> files) {
    this.files = List.copyOf(files);
    for (Path file : files) {
      var _ = format(file);
      try {
        if (Files.exists(file) && !(Files.isRegularFile(file) && Files.isWritable(file))) {
          throw new IOException(
              Files.isRegularFile(file) ? "it is read-only" : "it is not a plain file");
        }
        Files.delete(Files.createFile(draft(target(file))));
        if (Words.extension(file).equals("png")) {
          Picture.requireFonts();
        }
      } catch (IOException e) {
        throw new BadInputException(fault(file, e), e);
      }
    }
  }

  /**
   * Throws {@link BadInputException} if a file cannot hold this grid, or would replace an input.
   */
  public void requireFit(Grid grid, List<Path> inputs) {
    for (Path file : files) {
      try {
        if (Words.extension(file).equals("vti")
            && !grid.axes().stream().allMatch(Axis::isUniform)) {
          throw new IOException("a .vti file cannot hold a stretched grid; name it .vtr");
        }
        for (Path input : inputs) {
          if (Files.exists(file) && Files.isSameFile(file, input)) {
            throw new IOException("it is an input of the problem; choose another name");
          }
        }
      } catch (IOException e) {
        throw new BadInputException(fault(file, e), e);
      }
    }
  }

  /** Writes every file that it can before it throws for those that failed. */
  public void write(Subject subject) {
    requireFit(subject.grid(), List.of());
    var faults = new ArrayList<String>();
    for (Path file : files) {
      try {
        write(subject, format(file), target(file));
      } catch (IOException e) {
        faults.add(fault(file, e));
      }
    }
    if (!faults.isEmpty()) {
      String message = String.join("; ", faults);
      throw new UncheckedIOException(message, new IOException(message));
    }
  }

  private static void write(Subject subject, Format format, Path target) throws IOException {
    Path draft = draft(target);
    draft.toFile().deleteOnExit();
    try {
      try (var out =
          new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW))) {
        keepPermissions(target, draft);
        format.write(subject, out);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Before any data, so that a private result is at no time open to others. */
  private static void keepPermissions(Path target, Path draft) throws IOException {
    var view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    if (view != null && Files.exists(target)) {
      var wanted = Files.getPosixFilePermissions(target);
      // A mounted Windows share gives all its files the same, and refuses to set any.
      if (!wanted.equals(view.readAttributes().permissions())) {
        view.setPermissions(wanted);
      }
    }
  }

  private static Format format(Path file) {
    return switch (Words.extension(file)) {
      case "npy" -> NpyWriter::write;
      case "tif", "tiff" -> TiffWriter::write;
      case "csv" -> CsvWriter::write;
      case "vtk" -> (subject, out) -> new VtkWriter(subject, out).legacy();
      case "vti" -> (subject, out) -> new VtkWriter(subject, out).image();
      case "vtr" -> (subject, out) -> new VtkWriter(subject, out).rectilinear();
      case "png" ->
          (subject, out) ->
              new Picture(subject.grid(), subject.u(), subject.outcome(), subject.yDown())
                  .write(out);
      default ->
          throw new BadInputException(
              file + " names no format; end it in .npy, .vtk, .vti, .vtr, .tif, .csv or .png");
    };
  }

  /** A link is written through, not replaced, even if its file is yet to be made. */
  private static Path target(Path file) throws IOException {
    try {
      return file.toRealPath();
    } catch (NoSuchFileException _) {
      return Files.isSymbolicLink(file)
          ? target(file.resolveSibling(Files.readSymbolicLink(file)))
          : file;
    }
  }

  /** In the target's folder, as only there is a rename atomic. */
  private static Path draft(Path target) {
    return target.resolveSibling(
        ".sor-%016x.part".formatted(ThreadLocalRandom.current().nextLong()));
  }

  private static String fault(Path file, IOException cause) {
    return file + " cannot be written: " + FileFault.reason(cause);
  }
}
